"""Warhammer Age of Sigmar, by Games Workshop: the fourth edition."""

import re

from fairfight._importing import charging
from fairfight._importing.army import Army, Model, Weapon
from fairfight._importing.draft import Row, System, Unit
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
)
from fairfight._importing.values import items, mean, slug, whole

_CRITS = {"crit_auto_wound": ["Lethal Hits"], "crit_mortal": ["Lethal Hits", "Rending"], "crit_2_hits": ["Two Hits"]}


def recognised(army: Army) -> System | None:
    stats = {"move", "health", "save"}
    if not mostly(army, lambda model: model.stats.keys() > stats and bool({"control", "banishment"} & {*model.stats})):
        return None
    return System(
        "Warhammer Age of Sigmar (fourth edition)",
        "Warhammer Age of Sigmar is by Games Workshop.",
        rules_beside(__file__),
        _unit,
        ("to_hit", "to_wound", "rend", "damage"),
        {"move": 0, "control": 1, "save": "7+", "melee": False, "shoots_in_combat": False, "charges": False},
        ("fighting in the enemy's turn", "champions", "commands", "cover", charging.LEFT_OUT),
        table=table_rules(engage=3),
    )


def _unit(model: Model) -> Unit:
    unit = Unit(model.name, tags=list(map(keyword, model.keywords)), left_out=[rule.name for rule in model.rules])
    move, save = whole(model.stats["move"]), or_none(model.stats, "save")
    unit.left_out += [f"its move of {model.stats['move'][:20]}"] * (
        move is None and bool(model.stats["move"].strip("-"))
    )
    unit.stats = {"move": max(0, move or 0), "health": needed(model.stats, "health"), "save": f"{max(2, save or 7)}+"}
    unit.stats["control"] = control(model.stats, "control")
    wards = (re.fullmatch(r"ward_([2-6])", slug(word)) for word in model.keywords)
    unit.abilities += sorted(f"Shrug {ward[1]}+" for ward in wards if ward)[:1]
    unit.weapons = list(readable(unit, model.weapons, lambda weapon: _weapon(weapon, unit)))
    return unit


def _weapon(weapon: Weapon, unit: Unit) -> Row:
    stats, row = weapon.stats, Row(weapon.name, tags=[] if "rng" in weapon.stats else ["melee"])
    row.stats = {"reach": 3 if row.tags else needed(stats, "rng"), "attacks": rolled(stats, "atk", weapon.count)}
    row.stats |= {"to_hit": f"{needed(stats, 'hit')}+", "to_wound": f"{needed(stats, 'wnd')}+"}
    row.stats |= {"rend": or_none(stats, "rnd"), "damage": rolled(stats, "dmg")}
    hits = weapon.count * mean(rolled(stats, "atk")) * (7 - needed(stats, "hit")) * (7 - needed(stats, "wnd"))
    worth = max(1, hits * min(6, 3 + or_none(stats, "rnd")) * mean(rolled(stats, "dmg")))
    unit.fighting += worth if row.tags else 0
    unit.shooting += 0 if row.tags else worth
    for word in items(re.sub(r"[*^]", "", stats.get("ability", ""))):
        if slug(word) in _CRITS:
            row.abilities += _CRITS[slug(word)]
        elif slug(word) == "shoot_in_combat":
            row.tags.append("shoots_in_combat")
        elif found := re.fullmatch(r"anti_(?!charge)([a-z_]+)_1_rend", slug(word)):
            row.abilities.append(name := f"Anti-{found[1].replace('_', ' ').title()}")
            keys = {"on": "attack", "when": f"target.{keyword(found[1])}", "changes.rend": "rend + 1"}
            unit.own_abilities[name] = dict(keys)
        elif slug(word) != "companion":  # it only bars abilities, which are not played
            unit.left_out.append(f"{word} on its {weapon.name}")
    return row
