"""Turning builds, tactics and rulings into the records that the kernel plays on."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import NamedTuple

from fairfight.sim.errors import InputError
from fairfight.sim.gamefile.sides import Squad
from fairfight.sim.games.monsters.fighters import ACTIONS, EXTRAS, SPEED_BY_BIGNESS, Build
from fairfight.sim.games.monsters.layout import NONE, Fighter, PackedRulings, PackedUse, Part, Weights
from fairfight.sim.games.monsters.settings import WEIGHTS, Rulings, Tactic
from fairfight.sim.native.records import fill

_MOST_HARMS = 60


class Entrant(NamedTuple):
    """A squad, as it enters a fight."""

    side: int
    squad: Squad
    build: Build
    tactic: Tactic


def packed_fighters(entrants: Sequence[Entrant]) -> list[Fighter]:
    """On each side, the first kid has the first monster, the second the second, and so on."""
    harms = _harm_bits([entrant.build for entrant in entrants])
    packed = [_packed(number, entrant, harms) for number, entrant in enumerate(entrants)]
    fighters = [copy(one) for one in packed for _ in range(entrants[one.squad].squad.count)]
    for side in range(2):
        members = [(number, it) for number, it in enumerate(fighters) if it.side == side]
        kids, monsters = ([it for _, it in members if it.is_kid == is_kid] for is_kid in (True, False))
        for place, (number, it) in enumerate(members):
            it.id, it.place, it.decides = number, place, not (it.is_kid and monsters)
        for kid, monster in zip(kids, monsters, strict=False):
            kid.partner, monster.partner = monster.id, kid.id
    return fighters


def _harm_bits(builds: Sequence[Build]) -> dict[str, int]:
    """A bit for each kind of harm that somebody is proof against."""
    resisted = (harm for build in builds for location in build.locations.values() for harm in location.immunity)
    harms = dict.fromkeys(("fire", "feelings", *resisted))  # as layout.FIRE and layout.FEELINGS
    if len(harms) > _MOST_HARMS:
        raise InputError(f"these fighters are immune to over {_MOST_HARMS - 2} kinds of harm", "That is the limit.")
    return {harm: 1 << bit for bit, harm in enumerate(harms)}


def _packed(squad: int, entrant: Entrant, harms: Mapping[str, int]) -> Fighter:
    build, names, uses = entrant.build, list(entrant.build.locations), entrant.build.uses
    me = Fighter(side=entrant.side, squad=squad, is_kid=build.is_kid, partner=NONE, full=build.dice)
    me.bigness, me.stride = build.bigness, SPEED_BY_BIGNESS[build.bigness]
    me.out_think, me.thunder_keeps = getattr(build.sheet, "out_think", 0), build.sheet.thunder_keeps
    me.tactic = packed_tactic(entrant.tactic)
    fill(me, part_count=len(names), use_count=len(uses), bonds=[dice for _, dice in build.relationships])
    for at, location in enumerate(build.locations.values()):
        ranks, immune = {it: getattr(location, it) for it in ("dice", *EXTRAS)}, {harms[it] for it in location.immunity}
        me.built[at] = Part(lowest=location.numbers[0], harm=harms.get(location.harm, 0), immune=sum(immune), **ranks)
        for number in location.numbers:
            me.part_at[number] = at
    defences = {use.location: number for number, use in enumerate(uses) if use.action == "defend"}
    for number, use in enumerate(uses):
        action, at, location = ACTIONS.index(use.action), names.index(use.location), build.locations[use.location]
        made = PackedUse(action=action, part=at, skill=getattr(build.sheet, use.skill, 0), reach=use.reach)
        made.defence = defences.get(use.location, NONE) if use.action == "attack" else NONE
        made.extras = (location.gnarly + location.spray + location.splash + location.awesome) * (use.action == "attack")
        me.uses[number] = made
        me.uses_for[action] |= 1 << number
    return me


def packed_tactic(tactic: Tactic) -> Weights:
    return Weights(**{weight: getattr(tactic, weight) for weight in WEIGHTS})


def packed_rulings(rulings: Rulings) -> PackedRulings:
    return PackedRulings(
        full_width=rulings.base_damage == "width",
        monster_out=("helpless", "half_dice", "all_dice").index(rulings.monster_out),
        height_only=rulings.defence_needs == "height_only",
        bounce_margin=rulings.bounce_needs == "beat_both",
        all_sets=rulings.spray == "all_sets",
        splash_one_point=rulings.splash_damage == "one_point",
        smaller_is_nimble=rulings.bigness_effect == "both",
        **rulings.model_dump(include={"hit_spoils_set", "burn_rounds", "thunder_strikes", "spare_dice_pay"}),
    )
