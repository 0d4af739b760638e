"""Monsters of the fifth edition, in the JSON of 5e-bits and of both versions of Open5e.

An action is kept as its text. That is alike in all of them, and its numbers are right where their fields are not.
"""

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from fairfight._importing.army import Army, Model, Rule, Squad, Weapon
from fairfight._importing.files import File, Reading, ends_of
from fairfight._importing.formats.records import records_in
from fairfight._importing.values import Table, label, number, slug, table, tables, text
from fairfight.sim.errors import InputError

SYSTEM = "the fifth edition"
_SCORES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_PARTS = {"api_v2.creatureaction": "actions", "api_v2.creaturetrait": "traits"}
_OTHER_RULES = ("special_abilities", "traits", "bonus_actions", "reactions")


def knows(file: File) -> bool:
    return any(
        it.keys() >= {"hit_points", "armor_class"}
        and it.keys() & {"dexterity", "ability_scores", "ability_score_dexterity"}
        for it in _monsters(file)[:1]
    )


def read(files: Sequence[File], reading: Reading) -> Army:
    army = Army(label(files[0].stem), "a list of 5e monsters", SYSTEM)
    monsters = [monster for file in files for monster in _monsters(file)]
    parts = _parts_beside(reading) if monsters[0].get("model") == "api_v2.creature" else {}
    for monster in monsters:
        model = _model({**monster, **parts.get(text(monster.get("pk")), {})})
        army.add(Squad(model.name, [model], label(monster.get("document__slug")), fielded_by=()))
    is_5e_bits = "index" in monsters[0]
    army.credit = f"The data is from {'5e-bits' if is_5e_bits else 'Open5e'}, and each monster is its publisher's."
    if any(table(file.tree).get("next") for file in files):
        army.notes.append("This is one page of a longer list. For more, import a folder of its pages.")
    return army


def _monsters(file: File) -> list[Table]:
    """Open5e's own data files keep each under `fields`."""
    return [{**it, **table(it.get("fields"))} for it in ([] if file.is_xml else records_in(file.tree))]


def _parts_beside(reading: Reading) -> dict[str, dict[str, list[Table]]]:
    """The data files of Open5e's second version have actions and traits in tables of their own."""
    parts: dict[str, dict[str, list[Table]]] = defaultdict(lambda: defaultdict(list))
    paths = [it for it in reading.near() if any(f'"{model}"' in ends_of(it) for model in _PARTS)]
    for row in (row for path in paths for file in reading.open(path) for row in _monsters(file)):
        parts[text(row.get("parent"))][_PARTS.get(text(row.get("model")), "")].append(row)
    if not any("actions" in own for own in parts.values()):
        raise InputError("these creatures' actions are in another file", "Put CreatureAction.json beside this one.")
    return parts


def _field(monster: Table, key: str) -> Any:
    """The data files of Open5e's first version keep a list as JSON inside a text."""
    try:
        return monster[key] if key in monster else json.loads(monster.get(f"{key}_json", ""))
    except (ValueError, TypeError, RecursionError):
        return None


def _model(monster: Table) -> Model:
    armour, speeds = monster.get("armor_class"), table(_field(monster, "speed")) or monster
    armour = next((it.get("value") for it in tables(armour)), armour)
    stats = {"ac": _first_number(armour), "health": _first_number(monster.get("hit_points"))}
    stats["speed"] = text(max(number(_first_number(speeds.get(way))) for way in ("walk", "fly", "swim")))
    proficient = {
        text(table(it.get("proficiency")).get("index")): it.get("value") for it in tables(monster.get("proficiencies"))
    }
    for score in _SCORES:
        given = (
            monster.get(score)
            or monster.get(f"ability_score_{score}")
            or table(monster.get("ability_scores")).get(score)
        )
        modifier = text((number(given or 10) - 10) // 2)
        saves = (
            proficient.get(f"saving-throw-{score[:3]}"),
            monster.get(f"{score}_save"),
            monster.get(f"saving_throw_{score}"),
        )
        stats[f"{score[:3]}_save"] = next(
            filter(None, map(text, (*saves, table(monster.get("saving_throws")).get(score)))), modifier
        )
        if score == "dexterity":
            stats["initiative"] = text(monster.get("initiative_bonus")) or modifier
    defences = table(monster.get("resistances_and_immunities")) or monster
    for key in ("damage_resistances", "damage_immunities", "damage_vulnerabilities"):
        given = text(defences.get(f"{key}_display")) or defences.get(key)
        stats[key] = (
            "; ".join(text(table(it).get("name", it)) for it in given) if isinstance(given, list) else text(given)
        )
    model = Model(label(monster.get("name")), stats)
    for key in _OTHER_RULES:
        model.rules += (Rule(_bare(it), text(it.get("desc"))) for it in tables(_field(monster, key)))
    model.rules += [Rule("legendary actions")] * bool(tables(_field(monster, "legendary_actions")))
    for action in sorted(tables(_field(monster, "actions")), key=lambda it: number(it.get("order_in_statblock"))):
        kind = slug(text(action.get("action_type")))
        if kind in ("", "action"):
            model.weapons.append(Weapon(_bare(action), {"text": _text(action), **_limit(action)}))
        else:
            model.rules.append(Rule("legendary actions" if kind == "legendary_action" else _bare(action)))
    return model


def _first_number(value: Any) -> str:
    """Of "13 (natural armor)" or "40 ft."."""
    return found[0] if (found := re.match("[0-9]+", text(value))) else ""


def _bare(rule: Table) -> str:
    return label(text(rule.get("name")).partition(" (")[0]).rstrip(".")


def _text(action: Table) -> str:
    """An attack that has only its numbers is put into the usual words."""
    if (said := text(action.get("desc"))) or "attack_bonus" not in action:
        return said
    parts = [
        (text(it.get("damage_dice")), text(table(it.get("damage_type")).get("name")))
        for it in tables(action.get("damage"))
    ]
    damage = " plus ".join(f"0 ({dice}) {kind} damage" for dice, kind in parts[:5])
    return f"Melee Attack: {number(action['attack_bonus']):+.0f}, reach 5 ft. Hit: {damage}."


def _limit(action: Table) -> dict[str, str]:
    """`recharge` is the least roll of a d6 that brings it back, and `uses` how often it can be used in a fight."""
    usage = table(action.get("usage") or action.get("usage_limits"))
    kind = slug(text(usage.get("type") or action.get("uses_type")))
    figure = text(usage.get("min_value") or usage.get("times") or usage.get("param") or action.get("uses_param"))
    if kind not in ("", "at_will"):
        return {"recharge": figure} if kind in ("recharge_on_roll", "recharge") and figure else {"uses": figure or "1"}
    if found := re.search(r"recharge ([2-6])|([0-9]+)/day|recharges? after", text(action.get("name")), re.IGNORECASE):
        return {"recharge": found[1]} if found[1] else {"uses": found[2] or "1"}
    return {}
