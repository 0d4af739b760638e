"""Turning builds, tactics and rulings into the record that the kernel plays on."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from fairfight.sim.errors import InputError
from fairfight.sim.games.monsters import layout
from fairfight.sim.games.monsters.fighters import ACTIONS, EXTRAS, SPEED_BY_BIGNESS, Build
from fairfight.sim.games.monsters.layout import NONE, Fight, Fighter
from fairfight.sim.games.monsters.settings import WEIGHTS, Rulings, Tactic
from fairfight.sim.native.records import blank, fill

_MOST_HARMS = 60


class Entrant(NamedTuple):
    """A squad, as it enters a fight."""

    side: int
    figures: int
    build: Build
    tactic: Tactic


def packed_fighters(entrants: Sequence[Entrant]) -> Any:
    """One row for each fighter. On each side, the first kid has the first monster, the second the second, and so on."""
    harms = _harm_bits([entrant.build for entrant in entrants])
    squads = np.zeros(len(entrants), layout.FIGHTER)
    for number, entrant in enumerate(entrants):
        squads[number]["squad"] = number
        _pack(squads[number], entrant, harms)
    fighters = np.repeat(squads, [entrant.figures for entrant in entrants])
    fighters["id"] = np.arange(len(fighters))
    for side in range(2):
        members = np.flatnonzero(fighters["side"] == side)
        kids, monsters = (members[fighters["is_kid"][members] == is_kid] for is_kid in (1, 0))
        pairs = min(len(kids), len(monsters))
        fighters["place"][members] = np.arange(len(members))
        fighters["decides"][monsters if len(monsters) else kids] = 1
        fighters["partner"][kids[:pairs]], fighters["partner"][monsters[:pairs]] = monsters[:pairs], kids[:pairs]
    return fighters


def _harm_bits(builds: Sequence[Build]) -> dict[str, int]:
    """A bit for each kind of harm that somebody is proof against."""
    resisted = (harm for build in builds for location in build.locations.values() for harm in location.immunity)
    harms = dict.fromkeys(("fire", "feelings", *resisted))  # as layout.FIRE and layout.FEELINGS
    if len(harms) > _MOST_HARMS:
        raise InputError(f"these fighters are immune to over {_MOST_HARMS - 2} kinds of harm", "That is the limit.")
    return {harm: 1 << bit for bit, harm in enumerate(harms)}


def _pack(fighter: Fighter, entrant: Entrant, harms: Mapping[str, int]) -> None:
    build, names, uses = entrant.build, list(entrant.build.locations), entrant.build.uses
    fill(fighter, side=entrant.side, is_kid=build.is_kid, partner=NONE, full=build.dice, bigness=build.bigness)
    fill(fighter, stride=SPEED_BY_BIGNESS[build.bigness], part_count=len(names), use_count=len(uses))
    fighter["tactic"] = tuple(getattr(entrant.tactic, weight) for weight in WEIGHTS)
    for stat in ("out_think", "thunder_keeps"):
        fighter[stat] = getattr(build.sheet, stat, 0)
    fighter["bonds"][: len(build.relationships)] = [dice for _, dice in build.relationships]
    for at, location in enumerate(build.locations.values()):
        part = fighter["built"][at]
        fighter["part_at"][location.numbers] = at
        part["lowest"], part["harm"] = location.numbers.start, harms.get(location.harm, 0)
        part["immune"] = sum(harms[harm] for harm in set(location.immunity))
        for stat in ("dice", *EXTRAS):
            part[stat] = getattr(location, stat)
    defences = {use.location: number for number, use in enumerate(uses) if use.action == "defend"}
    for number, use in enumerate(uses):
        twin = defences.get(use.location, NONE) if use.action == "attack" else NONE
        skill = getattr(build.sheet, use.skill, 0)
        action, location = ACTIONS.index(use.action), build.locations[use.location]
        extras = (location.gnarly + location.spray + location.splash + location.awesome) * (use.action == "attack")
        fighter["uses"][number] = action, names.index(use.location), skill, use.reach, twin, extras
        fighter["uses_for"][action] |= 1 << number


def new_fight(fighters: Any, squads: int, rulings: Rulings, **setting: Any) -> Fight:
    """Working space for one thread. `setting` gives other fields of `layout.FIGHT`."""
    fight = blank(layout.FIGHT)
    fight["count"], fight["score"]["sides"], fight["score"]["squad_count"] = len(fighters), 2, squads
    fight["fighters"][: len(fighters)], fight["side_starts"] = fighters, np.searchsorted(fighters["side"], range(3))
    switches = {
        "full_width": rulings.base_damage == "width",
        "monster_out": ("helpless", "half_dice", "all_dice").index(rulings.monster_out),
        "hit_spoils_set": rulings.hit_spoils_set,
        "height_only": rulings.defence_needs == "height_only",
        "bounce_margin": rulings.bounce_needs == "beat_both",
        "all_sets": rulings.spray == "all_sets",
        "splash_one_point": rulings.splash_damage == "one_point",
        "burn_rounds": rulings.burn_rounds,
        "smaller_is_nimble": rulings.bigness_effect == "both",
        "thunder_strikes": rulings.thunder_strikes,
        "spare_dice_pay": rulings.spare_dice_pay,
    }
    fill(fight["rulings"], **switches)
    fill(fight, **setting)
    return fight
