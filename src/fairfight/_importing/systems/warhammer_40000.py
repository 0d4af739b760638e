"""Warhammer 40,000, by Games Workshop: the tenth edition, and the like stats of the eleventh."""

import re
from dataclasses import dataclass, field, replace

from fairfight._importing import charging
from fairfight._importing.army import Army, Model, Rule, Weapon
from fairfight._importing.draft import Row, System, Unit, UnreadableError
from fairfight._importing.systems.common import (
    control,
    keyword,
    mostly,
    needed,
    or_none,
    readable,
    rolled,
    rules_beside,
    table_rules,
    written,
)
from fairfight._importing.values import amount, items, mean, slug, stems, times

_AS_THEY_ARE = {"lethal_hits": "Lethal Hits", "devastating_wounds": "Devastating Wounds", "twin_linked": "Twin-linked"}
_TAGS = {"torrent": "torrent", "pistol": "pistol", "close_quarters": "pistol"}
_TESTED = ("melee", "pistol", "sidearm", "torrent", "charges", "on_a_table")
_NUMBERED = re.compile(r"(sustained hits|rapid fire|melta|blast) ?(.*)")
_INVULNERABLE = re.compile(
    r"(?P<who>[^.]{0,60}?) ?(?:ha(?:s|ve) an? )?(?:invulnerable save of )?(?P<on>[2-6])\+\*?(?: invulnerable save)?"
    r"(?: against (?P<against>ranged|melee) attacks(?: only)?)?\.?"
)
_ITSELF = re.compile(r"|(all )?(this|the|models in this|models in the) (model|unit|bearer)")


def recognised(army: Army) -> System | None:
    if not mostly(army, lambda model: model.stats.keys() >= {"m", "t", "sv", "w", "oc"}):
        return None
    is_later = any("insv" in model.stats or "in_sv" in model.stats for it in army.squads for model in it.models)
    return System(
        "Warhammer 40,000 (tenth edition)",
        "Warhammer 40,000 is by Games Workshop.",
        rules_beside(__file__),
        _unit,
        ("strength", "ap", "damage"),
        {"invulnerable": "7+", "move": 0, "control": 1, "sergeants": 0, "skill": "7+", **dict.fromkeys(_TESTED, False)},
        (
            "fighting in the enemy's turn",
            "cover",
            "battle-shock",
            charging.LEFT_OUT,
            *["the eleventh edition's changes"] * is_later,
        ),
        table=table_rules(engage=1),
    )


@dataclass
class _Profile:
    row: Row
    worth: float
    """Its mean damage to a middling target, by which a figure picks between profiles."""
    count: int = 1
    is_hazardous: bool = False
    """Then any other is better, since its price would not be paid."""
    is_extra: bool = False
    left_out: list[str] = field(default_factory=list)
    against: list[str] = field(default_factory=list)


def _unit(model: Model) -> Unit:
    stats, unit = model.stats, Unit(model.name, tags=list(map(keyword, model.keywords)))
    unit.stats = {"move": or_none(stats, "m"), "toughness": needed(stats, "t")}
    unit.stats |= {"save": f"{needed(stats, 'sv')}+", "health": needed(stats, "w"), "control": control(stats, "oc")}
    if found := re.match(r"[2-6]", save := written(stats, "inv_sv insv in_sv")):
        said = written(stats, "inv_sv_descr").casefold() or ("against ranged" if "ranged" in save.casefold() else "")
        against = re.search(r"against (ranged|melee)", said)
        if against or not (said or "*" in save):
            _add_invulnerable(unit, found[0], against[1] if against else "")
        else:
            unit.left_out.append("its conditional invulnerable save")
    unit.left_out += [rule.name for rule in model.rules if not _is_played(rule, unit)]
    _arm(unit, list(readable(unit, model.weapons, _profile)))
    return unit


def _add_invulnerable(unit: Unit, on: str, against: str | None) -> None:
    if against:
        unit.abilities.append(f"Invulnerable {'to shooting' if against == 'ranged' else 'in melee'} {on}+")
    else:
        unit.stats["invulnerable"] = min(f"{on}+", str(unit.stats.get("invulnerable", "7+")))


def _is_played(rule: Rule, unit: Unit) -> bool:
    """If so, it is added to the unit."""
    name, said = rule.name.casefold(), rule.text.casefold()
    if "invulnerable" in name + said and (found := _INVULNERABLE.fullmatch(said or name.strip("invulerabs ():"))):
        if is_its_own := _ITSELF.fullmatch(found["who"]) or {*stems(found["who"])} >= {*stems(unit.name)}:
            _add_invulnerable(unit, found["on"], found["against"])
        return bool(is_its_own)
    if found := re.fullmatch(r"feel no pain:? \(?([2-6])\+\)?", name) or re.fullmatch(
        r"(?:this model|the bearer) has (?:the |a )?feel no pain ([2-6])\+(?: ability)?\.?", said
    ):
        unit.abilities.append(f"Feel No Pain {found[1]}+")
    elif name.startswith("deadly demise") and (harm := amount(name.removeprefix("deadly demise").strip(" ()"))):
        unit.abilities.append(f"Deadly Demise({harm})")
    elif name in ("stealth", "lone operative"):
        unit.abilities.append("Hard to hit" if name == "stealth" else "Stealth(12)")
    else:
        return False
    return True


def _profile(weapon: Weapon) -> _Profile:
    stats, row = weapon.stats, Row(weapon.name)
    words = [word.casefold() for word in items(re.sub(r"[\[\]*^]", "", stats.get("keywords", "")))]
    is_melee = "melee" in (stats.get("range", "").casefold(), stats.get("type", "").casefold()) or "ws" in stats
    weapon = replace(weapon, count=1) if is_melee and "extra attacks" not in words else weapon  # it fights with one
    row.tags = ["melee"] * is_melee + [_TAGS[slug(word)] for word in words if slug(word) in _TAGS]
    skill = 1 if "torrent" in row.tags else needed(stats, "bs ws bs_ws")
    strength, ap, damage = needed(stats, "s"), or_none(stats, "ap"), rolled(stats, "d")
    row.stats = {"reach": 1 if is_melee else needed(stats, "range"), "attacks": rolled(stats, "a", weapon.count)}
    row.stats |= {"skill": f"{skill}+"} if "torrent" not in row.tags else {}
    row.stats |= {"strength": strength, "ap": ap, "damage": damage}
    wounds = 5 if strength >= 10 else 4 if strength > 5 else 3 if strength == 5 else 2 if strength > 2 else 1
    profile = _Profile(row, mean(rolled(stats, "a")) * (7 - skill) * wounds * min(6, 2 + ap) * min(3, mean(damage)))
    for word in words:
        if slug(word) not in _TAGS and not _is_a_keyword(word, weapon, profile):
            profile.left_out.append(f"{word.title()} on its {weapon.name}")
    profile.count, profile.is_hazardous = weapon.count, "hazardous" in words
    return profile


def _is_a_keyword(word: str, weapon: Weapon, profile: _Profile) -> bool:
    """If it is one that is played, it is added to the profile."""
    row = profile.row
    if slug(word) in _AS_THEY_ARE or word == "heavy":
        row.abilities.append(_AS_THEY_ARE.get(slug(word), "Heavy"))
    elif (found := _NUMBERED.fullmatch(word)) and (x := amount(found[2] or "1")):
        x = times(weapon.count, x) if found[1] in ("rapid fire", "blast") else x
        row.abilities.append("Blast" if (found[1], x) == ("blast", 1) else f"{found[1].title()}({x})")
    elif found := re.fullmatch(r"anti[- ]+(?!non)([a-z][a-z /]{0,40}) ([2-6])\+", word):
        profile.against += (kinds := [kind.strip() for kind in found[1].split("/") if kind.strip()])
        row.abilities += (f"Anti-{kind.title()} {found[2]}+" for kind in kinds)
    elif word == "one shot":
        if not isinstance(row.stats["attacks"], int):
            raise UnreadableError("one shot", str(row.stats["attacks"]))
        row.stats["ammo"] = row.stats["attacks"]
    else:
        profile.is_extra |= word == "extra attacks"
        return word == "extra attacks"
    return True


def _arm(unit: Unit, profiles: list[_Profile]) -> None:
    """A figure uses one profile of each gun, and one hand weapon beside those that give extra attacks."""
    choices: dict[object, list[_Profile]] = {}
    for it in profiles:
        is_melee, gun = "melee" in it.row.tags, it.row.name.partition(" - ")[0]
        choices.setdefault((is_melee, "" if is_melee and not it.is_extra else gun), []).append(it)
    chosen = []
    for _, among in sorted(choices.items(), key=lambda choice: "melee" in choice[1][0].row.tags):
        chosen.append(best := max(among, key=lambda it: it.worth * (0.01 if it.is_hazardous else 1)))
        unit.weapons.append(best.row)
        unit.left_out += [*best.left_out, *(f"the choice of its {it.row.name}" for it in among if it is not best)]
        for kind in best.against:
            keys = {"on": "attack", "x": 4, "when": f"target.{keyword(kind)}"}
            unit.own_abilities[f"Anti-{kind.title()}"] = keys | {"changes.critical_on": "min(critical_on, x)"}
    guns = [row for row in unit.weapons if "melee" not in row.tags]
    if any("pistol" not in gun.tags for gun in guns) and not {"is_vehicle", "is_monster"} & {*unit.tags}:
        for row in guns:
            row.tags += ["sidearm"] * ("pistol" in row.tags)
    unit.fighting = sum(it.count * it.worth for it in chosen if "melee" in it.row.tags)
    unit.shooting = sum(it.count * it.worth for it in chosen if not {"melee", "sidearm"} & {*it.row.tags})
    unit.abilities += ["Loses its aim"] * any("Heavy" in row.abilities for row in unit.weapons)
