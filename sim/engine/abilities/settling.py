"""Settling: first the events that wait, then an answer, and then the abilities that are due at this moment."""

from fairfight.sim.engine import events
from fairfight.sim.engine.abilities.auras import refresh
from fairfight.sim.engine.abilities.sifting import might_use_any
from fairfight.sim.engine.abilities.using import can_use, face_event, forget_use, offer
from fairfight.sim.engine.attacks import answer
from fairfight.sim.engine.counters import end_at
from fairfight.sim.engine.fight import Fight, abilities_of, kind_of, state_as_seen
from fairfight.sim.engine.pending import drop_first, pending_at
from fairfight.sim.engine.pieces import destroy, upkeep
from fairfight.sim.engine.state import DOWN, GAME_OVER, IN, SETTLING, STRIKING, Piece
from fairfight.sim.engine.winning import judge_if_shaken
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.rules import vocabulary as v

NOTHING_LEFT = -1


@compiled
def settle_all(fight: Fight) -> int:
    state, special = fight.state, fight.state.special
    if fight.scratch.troubled_formula:
        state.is_over = True
        return GAME_OVER
    special.fresh = 0
    refresh(fight)
    following = _next_event(fight)
    if following != NOTHING_LEFT:
        return following
    fight.scratch.chain = 0
    if special.is_answered and _answer(fight):
        return STRIKING
    judge_if_shaken(fight)
    following = _next_due(fight) if special.due else NOTHING_LEFT
    if following == NOTHING_LEFT:
        following, special.after_settling = special.after_settling, 0
    return following


@inlined
def _next_event(fight: Fight) -> int:
    while fight.state.special.pending:
        event = pending_at(fight, 0)
        piece, moment, other = fight.pieces[event.piece], event.moment, event.other
        face_event(fight, moment, piece, other, event.harm)
        while event.ability < event.end:
            ability, event.ability = fight.rules.special.abilities[event.ability], event.ability + 1
            if can_use(fight, ability):
                return offer(fight, ability)
        forget_use(fight)
        drop_first(fight)
        if moment == v.FALLS and piece.state == DOWN and piece.is_falling:
            destroy(fight, piece, other)
            return SETTLING
    return NOTHING_LEFT


@inlined
def _answer(fight: Fight) -> bool:
    blow, special = fight.state.blow, fight.state.special
    blow.piece, blow.target, blow.answers = special.attacker, special.attacked, special.answers
    special.is_answered, special.attacker, special.attacked, special.answers = False, 0, 0, 0
    if answer(fight):
        return True
    fight.state.answering = blow.answers = 0
    return False


@compiled
def _next_due(fight: Fight) -> int:
    special = fight.state.special
    while special.next_due < special.due and not fight.state.is_over:
        piece = fight.pieces[fight.due[special.next_due]]
        has_turn_to_end = special.moment == v.TURN_END and (special.next_slot > 0 or state_as_seen(fight, piece) == IN)
        if might_use_any(fight, piece, special.moment):
            face_event(fight, special.moment, piece, v.NOBODY, 0)
            for ability in abilities_of(fight, piece)[special.next_slot :]:
                special.next_slot += 1
                if can_use(fight, ability):
                    return offer(fight, ability)
            forget_use(fight)
        fight.due[special.next_due], special.next_due, special.next_slot = 0, special.next_due + 1, 0
        if has_turn_to_end:
            _end_turn(fight, piece)
    special.due = special.next_due = special.next_slot = special.moment = 0
    return NOTHING_LEFT


@inlined
def _end_turn(fight: Fight, piece: Piece) -> None:
    if kind_of(fight, piece).turn_end:
        upkeep(fight, piece, kind_of(fight, piece).turn_end, events.AT_TURN_END)
    end_at(fight, piece, v.THIS_TURN_ENDS | v.NEXT_TURN_ENDS | v.GIVERS_TURN_ENDS, 0)
    refresh(fight)
