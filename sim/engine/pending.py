"""The events that abilities may answer, kept in the order in which they happened until they can be settled."""

from fairfight.sim.engine.fight import LOOPS, Fight, has_moment, kind_of, members_for
from fairfight.sim.engine.special import Pending
from fairfight.sim.engine.state import SETTLING, Piece
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.native.instructions import clear
from fairfight.sim.native.records import size_of
from fairfight.sim.rules import vocabulary as v

_SIZE = size_of(Pending)


@inlined
def pending_at(fight: Fight, place: int) -> Pending:
    return fight.pending[(fight.state.special.first_pending + place) % len(fight.pending)]


@compiled
def queue(fight: Fight, moment: int, piece: Piece, other: int) -> Pending:
    """Only a chain that feeds itself can fill the room."""
    special, kind = fight.state.special, kind_of(fight, piece)
    if special.pending == len(fight.pending):
        fight.scratch.troubled_formula = LOOPS
    else:
        special.pending, special.fresh = special.pending + 1, special.fresh + 1
    event = pending_at(fight, special.pending - 1)
    event.moment, event.piece, event.other, event.harm = moment, piece.number, other, 0
    event.ability, event.end = kind.first_ability, kind.end_ability
    return event


@inlined
def queue_if_heeded(fight: Fight, moment: int, piece: Piece, other: int) -> None:
    if has_moment(fight, piece, moment):
        queue(fight, moment, piece, other)


@inlined
def drop_first(fight: Fight) -> None:
    special = fight.state.special
    clear(pending_at(fight, 0), _SIZE)
    special.pending -= 1
    special.first_pending = (special.first_pending + 1) % len(fight.pending) if special.pending else 0


@compiled
def queue_harm(fight: Fight, piece: Piece, by: int, lost: int) -> Pending:
    """All that one list of steps does to a figure is one event."""
    special, place = fight.state.special, fight.state.special.pending - fight.state.special.fresh
    while place < special.pending and (pending_at(fight, place).piece, pending_at(fight, place).moment) != (
        piece.number,
        v.HURT,
    ):
        place += 1
    event = pending_at(fight, place) if place < special.pending else queue(fight, v.HURT, piece, by)
    event.harm = min(event.harm + lost, piece.facts[v.HEALTH].now)
    return event


@compiled
def queue_death(fight: Fight, piece: Piece, by: int) -> None:
    queue_if_heeded(fight, v.DESTROYED, piece, by)
    if by != v.NOBODY and by != piece.number and piece.layer <= v.NEUTRAL:
        queue_if_heeded(fight, v.KILL, fight.pieces[by], piece.number)
    for squad in fight.squads[0 : len(fight.squads) * (fight.rules.special.moments >> v.FRIEND_DESTROYED & 1)]:
        for friend in members_for(fight, squad, v.FRIEND_DESTROYED):
            if (
                squad.team == piece.team
                and friend.arrivals
                and friend.number != piece.number
                and piece.layer <= v.NEUTRAL
            ):
                queue(fight, v.FRIEND_DESTROYED, friend, by)


@inlined
def is_calm(fight: Fight) -> bool:
    """There is nothing to settle. A bout whose draws are followed goes through every stage all the same."""
    rules, special, scratch = fight.rules.special, fight.state.special, fight.scratch
    waits = special.pending | special.due | special.is_answered | fight.state.shaken | scratch.troubled_formula
    is_stale = special.auras_are_stale * (special.carried | len(rules.auras) | rules.upkept) | rules.auras_drift
    return not waits | is_stale | scratch.forks.is_on


@inlined
def settle_then(fight: Fight, stage: int) -> int:
    special = fight.state.special
    if is_calm(fight):
        special.after_settling = special.fresh = fight.scratch.chain = 0
        return stage
    special.after_settling = stage
    return SETTLING


@inlined
def call_for(fight: Fight, moment: int, piece: Piece) -> None:
    """It is to take its abilities for a moment of its turn or of the round, when all else is settled."""
    special = fight.state.special
    fight.due[special.due], special.due, special.moment = piece.number, special.due + 1, moment


@compiled
def end_turns_then(fight: Fight, stage: int) -> int:
    """Of the figures that have finished their activations."""
    for place in range(fight.state.special.finished):
        call_for(fight, v.TURN_END, fight.pieces[fight.finished[place]])
        fight.finished[place] = 0
    fight.state.special.finished = 0
    return settle_then(fight, stage)
