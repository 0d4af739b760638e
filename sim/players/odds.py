"""What a player can work out before rolling: what an attack promises, and the best range to fight at."""

import math

from fairfight.sim.engine.fight import KEPT_RANGES, Fight, kind_of, pair_of, weapons_of
from fairfight.sim.engine.formulas import face_nearest, is_table, mean_of
from fairfight.sim.engine.space.measuring import set_range
from fairfight.sim.engine.state import Piece
from fairfight.sim.engine.targets import has_ammo, when_holds
from fairfight.sim.native.compiling import apart, compiled, inlined
from fairfight.sim.players.records import Players, Prospect, habit_of, role_of
from fairfight.sim.rules.records import Pair, Weapon
from fairfight.sim.rules.vocabulary import FAR, HAIR, THOUSANDTHS

SLIM = 1e-6
"""The least that an attack promises if it is rolled die by die, since its odds are not known to be nil."""


@inlined
def promise(fight: Fight, piece: Piece, weapon: Weapon, target: Piece, apart: float) -> float:
    """The harm that an attack can be expected to do from so far, or -1 if it cannot be aimed."""
    pair, scratch = pair_of(fight, weapon, target), fight.scratch
    set_range(fight, apart)
    is_unusual = piece.counters & pair.own_counters | target.counters & pair.targets_counters | fight.state.answering
    if is_unusual or not pair.outlook or scratch.range >= KEPT_RANGES:
        return _work_out_promise(fight, piece, pair, target, apart)
    kept, whole = scratch.promises[pair.outlook], scratch.range
    if not kept[whole]:
        kept[whole] = _work_out_promise(fight, piece, pair, target, apart)
    return kept[whole]


@apart
def _work_out_promise(fight: Fight, piece: Piece, pair: Pair, target: Piece, apart: float) -> float:
    if not when_holds(fight, piece, pair, target, apart):
        return -1.0
    worth = mean_of(fight, pair.worth, piece, target) * pair.worth_scale
    return worth if is_table(fight, pair.worth) else max(worth, SLIM)


@inlined
def usual_move(fight: Fight, piece: Piece) -> float:
    face_nearest(fight, kind_of(fight, piece).move, piece)
    return mean_of(fight, kind_of(fight, piece).move, piece, piece) / THOUSANDTHS if kind_of(fight, piece).move else 0.0


@compiled
def _usual_promise(fight: Fight, piece: Piece, target: Piece, apart: float, minds_ammo: bool) -> float:
    """Standing still, or after a whole move if that is better."""
    own, best = fight.scratch.usual[piece.kind], _promise_as_it_is(fight, piece, target, apart, minds_ammo)
    if kind_of(fight, piece).minds_place and kind_of(fight, piece).move:
        own.moved = mean_of(fight, kind_of(fight, piece).move, own, own) / THOUSANDTHS
        best, own.moved = max(best, _promise_as_it_is(fight, piece, target, apart, minds_ammo)), 0.0
    return best


@compiled
def _promise_as_it_is(fight: Fight, piece: Piece, target: Piece, apart: float, minds_ammo: bool) -> float:
    """For a turn's attacks with its best weapon, between usual figures of these kinds in the first round."""
    own, theirs, best = fight.scratch.usual[piece.kind], fight.scratch.usual[target.kind], 0.0
    now, answering, fight.state.round, fight.state.answering = fight.state.round, fight.state.answering, 1, 0
    for weapon in weapons_of(fight, piece):
        if (
            apart <= weapon.reach + HAIR
            and not weapon.at_friends
            and (not minds_ammo or has_ammo(fight, piece, weapon))
        ):
            worth = promise(fight, own, weapon, theirs, apart)
            best = max(best, worth * mean_of(fight, weapon.attacks, own, own) / weapon.reload)
    fight.state.round, fight.state.answering = now, answering
    return best


@inlined
def prospect_against(fight: Fight, players: Players, piece: Piece, target: Piece) -> Prospect:
    prospect = players.prospects[piece.kind * len(fight.rules.kinds) + target.kind]
    if not prospect.wanted[habit_of(players, piece).role]:
        _work_out(fight, players, piece, target, prospect)
    return prospect


@compiled
def _work_out(fight: Fight, players: Players, piece: Piece, target: Piece, prospect: Prospect) -> None:
    """It wants the longest range at which its attacks promise most, less `stand_off` times the target's.

    Its edge is how much more they promise at best than the target's.
    """
    reach, caution, best = kind_of(fight, piece).reach, role_of(players, piece).stand_off, -FAR
    wanted, mine_at_best, theirs_at_best = (
        max(min(reach, 1.0), HAIR) if len(weapons_of(fight, piece)) else reach or 1.0,
        0.0,
        0.0,
    )
    for whole in range(max(1, math.ceil(reach)), 0, -1):
        apart = max(min(float(whole), reach), HAIR)
        mine, theirs = (
            _usual_promise(fight, piece, target, apart, False),
            _usual_promise(fight, target, piece, apart, False),
        )
        prospect.has_gaps |= mine <= 0 < mine_at_best
        mine_at_best, theirs_at_best = max(mine_at_best, mine), max(theirs_at_best, theirs)
        if mine > 0 and mine - caution * theirs > best + 1e-5:
            best, wanted = mine - caution * theirs, apart
    prospect.wanted[habit_of(players, piece).role] = wanted
    prospect.charges |= _usual_promise(fight, piece, target, wanted, False) > SLIM + _promise_as_it_is(
        fight, piece, target, wanted, False
    )
    prospect.edge = mine_at_best - theirs_at_best if len(weapons_of(fight, piece)) else 0.0


@compiled
def workable_range(fight: Fight, piece: Piece, target: Piece, apart: float) -> float:
    """The nearest to this at which a weapon with ammunition promises anything: a shorter one if there is any."""
    reach, whole = kind_of(fight, piece).reach, max(1, math.ceil(apart - HAIR))
    if _usual_promise(fight, piece, target, apart, True) > 0:
        return apart
    for shorter in range(whole - 1, 0, -1):
        if _usual_promise(fight, piece, target, float(shorter), True) > 0:
            return float(shorter)
    for weapon in weapons_of(fight, piece):
        if weapon.reach < apart and _usual_promise(fight, piece, target, weapon.reach, True) > 0:
            return weapon.reach
    for longer in range(whole + 1, math.ceil(reach) + 1):
        if _usual_promise(fight, piece, target, min(float(longer), reach), True) > 0:
            return min(float(longer), reach)
    return apart
