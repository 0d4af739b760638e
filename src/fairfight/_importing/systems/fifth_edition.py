"""The fifth edition of Dungeons & Dragons, by Wizards of the Coast."""

import re
from collections.abc import Mapping

from fairfight._importing.army import Army, Model, Weapon
from fairfight._importing.draft import Row, System, Unit
from fairfight._importing.formats.monsters import SYSTEM
from fairfight._importing.systems import stat_blocks
from fairfight._importing.systems.common import needed, rules_beside
from fairfight._importing.systems.stat_blocks import TYPES, Attack, Blast, Damage, Routine
from fairfight._importing.values import mean, whole
from fairfight.sim.gamefile.checking import Value

_SAVES = tuple(f"{score}_save" for score in ("str", "dex", "con", "int", "wis", "cha"))
_SHARES = {"damage_vulnerabilities": -1, "damage_resistances": 0.5, "damage_immunities": 1}
"""That are taken off the damage. A default of 0 is a rule that a unit lacks, so `tune` and `weights` pass it over."""
_USUAL_AC = 14


def recognised(army: Army) -> System | None:
    if army.system != SYSTEM:
        return None
    defaults: dict[str, Value] = {"engages": 1, "initiative": 0, "ranged": False, "magical": False, "short": 1}
    defaults |= dict.fromkeys(("dice", "plus", "extra_dice", "extra_plus", "dc", "save_damage", "if_saved", *_SAVES), 0)
    defaults |= dict.fromkeys(("type", "extra_type", "save", "save_type"), "'none'")
    return System(
        "the fifth edition",
        "Dungeons & Dragons and its System Reference Document are by Wizards of the Coast.",
        rules_beside(__file__),
        _unit,
        ("to_hit",),
        defaults | {f"resists_{kind}": 0 for kind in (*TYPES, "nonmagical")},
        ("conditions", "opportunity attacks", "the shapes of areas"),
    )


def _squares(feet: int) -> int:
    return max(1, feet // 5)


def _unit(model: Model) -> Unit:
    unit, stats = Unit(model.name), model.stats
    unit.stats = {"ac": needed(stats, "ac"), "health": needed(stats, "health"), "move": needed(stats, "speed", 0) // 5}
    unit.stats |= {stat: whole(stats[stat]) or 0 for stat in ("initiative", *_SAVES)}
    _add_defences(unit, stats)
    for name, text in model.rules:
        regains = re.search(r"regains ([1-9][0-9]{0,2}) hit points at the start", text.casefold())
        if name.casefold() == "pack tactics":
            unit.abilities.append("Pack Tactics")
        elif name.casefold() == "regeneration" and regains:
            unit.abilities.append(f"Regeneration({regains[1]})")
            unit.left_out += ["what stops its Regeneration"] * bool(re.search(r"takes|sunlight|water|only", text))
        elif re.search(r"weapon attacks are magical", text):
            unit.tags.append("magical")
        else:
            unit.left_out.append(name)
    _add_actions(unit, [_with_heads(it, model) for it in model.weapons[:40]])
    return unit


def _with_heads(action: Weapon, model: Model) -> Weapon:
    """A monster that attacks once for each of its heads keeps those that it starts with."""
    each_head = re.search(r"as many ([\w ]{1,30} attacks) as it has heads", action.stats["text"])
    traits = (re.search(r"has (\w+) heads", rule.text) for rule in (model.rules if each_head else ()))
    if each_head and (heads := next(filter(None, traits), None)):
        return Weapon(action.name, {"text": f"It makes {heads[1]} {each_head[1]}."})
    return action


def _add_defences(unit: Unit, stats: Mapping[str, str]) -> None:
    """No monster's weapons are taken to be silvered or adamantine."""
    for key, share in _SHARES.items():
        for clause in filter(None, re.split(r"; ?|, (?=(?:and )?bludgeoning, piercing)", stats[key].casefold())):
            named = {word for word in re.findall("[a-z]+", clause) if word in TYPES}
            if not {*re.findall("[a-z]+", clause)} - {*TYPES, "and"}:
                unit.stats |= {f"resists_{kind}": share for kind in TYPES if kind in named}
            elif (
                named == {*TYPES[:3]} and re.search("non-? ?magic", clause) and not re.search("while|stoneskin", clause)
            ):
                unit.stats["resists_nonmagical"] = share
            else:
                unit.left_out.append(f"one of its {key.replace('_', ' ')}")


def _mean(damage: list[Damage]) -> float:
    return sum(mean(part.dice) + part.plus for part in damage)


def _worth(attack: Attack) -> float:
    """Its mean damage to a middling target."""
    chance = min(19, max(1, 21 + attack.to_hit - _USUAL_AC)) / 20
    return chance * (_mean(attack.damage) + (_mean(attack.save.damage) / 2 if attack.save else 0))


def _add_actions(unit: Unit, actions: list[Weapon]) -> None:
    """A monster has its best routine for a melee and its best at a distance, and one action that beats them."""
    attacks = {
        it.name: found for it in actions if len(it.stats) == 1 and (found := stat_blocks.attack(it.stats["text"]))
    }
    choices: list[Routine] = [{name: 1} for name in attacks]
    played, in_part = set[str](), set[str]()
    for action in (it for it in actions if it.name.casefold() == "multiattack"):
        others = [it.name for it in actions if it is not action]
        routines, says_more = stat_blocks.routines(action.stats["text"], others)
        choices += routines
        played |= {action.name} if routines else set()
        if says_more or any(name not in (*attacks, "melee", "ranged", "any") for it in routines for name in it):
            in_part.add(action.name)
    worth = 0.0
    for is_ranged in (False, True):
        usable = {name: it for name, it in attacks.items() if (it.ranges if is_ranged else it.reach)}
        best = max((_filled(it, usable, is_ranged) for it in choices), key=lambda it: _total(it, attacks), default={})
        unit.weapons += (_weapon(name, attacks[name], count, is_ranged) for name, count in best.items())
        played, worth = played | {*best}, max(worth, _total(best, attacks))
        in_part |= {name for name in best if attacks[name].does_more}
        if not is_ranged:
            unit.stats["engages"] = min((_squares(attacks[name].reach) for name in best), default=0)
    unplayed = ((it, stat_blocks.blast(it.stats["text"])) for it in actions if it.name not in played)
    blasts = [(it, blast) for it, blast in unplayed if blast]
    if blasts:
        action, blast = max(blasts, key=lambda it: _blast_worth(it[1]))
        if _blast_worth(blast) > worth:
            _add_blast(unit, action, blast, worth)
            played.add(action.name)
            in_part |= {action.name} if blast.does_more else set()
    for name in (it.name for it in actions if it.name not in played - in_part):
        unit.left_out.append(f"a part of its {name}" if name in played else name)


def _filled(routine: Routine, usable: Mapping[str, Attack], is_ranged: bool) -> Routine:
    """Only the attacks that are usable, with the best of them wherever any will do."""
    filled: Routine = {}
    for name, count in routine.items():
        if name in ("any", "ranged" if is_ranged else "melee") and usable:
            name = max(usable, key=lambda it: _worth(usable[it]))
        filled |= {name: filled.get(name, 0) + count} if name in usable else {}
    return filled


def _total(routine: Routine, attacks: Mapping[str, Attack]) -> float:
    return sum(count * _worth(attacks[name]) for name, count in routine.items())


def _formula(part: Damage) -> Value:
    return (
        f"{part.dice} {'-' if part.plus < 0 else '+'} {abs(part.plus)}"
        if part.dice and part.plus
        else part.dice or part.plus
    )


def _weapon(name: str, attack: Attack, count: int, is_ranged: bool) -> Row:
    row = Row(name, {"attacks": count, "reach": _squares(attack.reach)})
    if is_ranged and attack.ranges:
        row = Row(f"thrown {name}" if attack.reach else name, row.stats, ["ranged"])
        row.stats |= {"reach": _squares(attack.ranges[1]), "short": _squares(attack.ranges[0])}
    row.stats["to_hit"] = attack.to_hit
    for prefix, part in zip(("", "extra_"), attack.damage, strict=False):
        row.stats |= {f"{prefix}dice": part.dice, f"{prefix}plus": part.plus, f"{prefix}type": f"'{part.type}'"}
    if save := attack.save:
        row.stats |= {"dc": save.dc, "save": f"'{save.score}'", "save_damage": _formula(save.damage[0])}
        row.stats |= {"save_type": f"'{save.damage[0].type}'", "if_saved": 0.5 if save.halves else 0}
    return row


def _blast_worth(blast: Blast, targets: int = 2) -> float:
    return _mean(blast.save.damage) * (0.75 if blast.save.halves else 0.5) * min(targets, blast.targets)


def _add_blast(unit: Unit, action: Weapon, blast: Blast, worth_of_attacks: float) -> None:
    save, keys = blast.save, dict[str, object](on="action", aims_at="enemies", reach=_squares(blast.reach))
    keys |= {"targets": blast.targets} if blast.targets > 1 else {}
    if (recharge := whole(action.stats.get("recharge", ""))) and 2 <= recharge <= 6:
        keys["costs.recharged"] = 1
        unit.abilities.append(f"Recharge {recharge}+")
    elif len(action.stats) > 1:
        keys["times"] = min(100, max(1, whole(action.stats.get("uses", "")) or 1))
    alone = "" if _blast_worth(blast, 1) > worth_of_attacks else " and enemies > 1"
    keys["advice"] = f"target.resists_{save.damage[0].type} < 1{alone}"
    parts = dict(zip(("harm_rolled", "more_rolled"), save.damage, strict=False))
    keys |= {f"shared.{name}": _formula(part) for name, part in parts.items()}
    keys["steps.share"] = f"if(d20 + target.{save.score}_save >= {save.dc}, {'1/2' if save.halves else 0}, 1)"
    keys["steps.deals"] = " + ".join(f"floor(floor(share * {name}) * taken['{it.type}'])" for name, it in parts.items())
    name = " ".join(re.findall(r"[^\W\d_]+", action.name)) or "Special action"
    unit.abilities.append(name)
    unit.own_abilities[name] = keys
