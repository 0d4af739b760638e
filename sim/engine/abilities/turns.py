"""The moments of a figure's turn: its start, and its move."""

from fairfight.sim.engine import events
from fairfight.sim.engine.abilities.auras import refresh, strength_of
from fairfight.sim.engine.abilities.sifting import might_use_any
from fairfight.sim.engine.abilities.subjects import has_subject
from fairfight.sim.engine.abilities.using import count
from fairfight.sim.engine.counters import end_at
from fairfight.sim.engine.fight import (
    MOVE,
    Fight,
    abilities_of,
    has_moment,
    kind_of,
    members_for,
    state_as_seen,
)
from fairfight.sim.engine.goes import begin_goes, start_move, start_own_turn
from fairfight.sim.engine.moves import end_move
from fairfight.sim.engine.pending import call_for, is_calm, queue, queue_if_heeded, settle_then
from fairfight.sim.engine.space.measuring import gap, measure
from fairfight.sim.engine.space.terrain import put_at
from fairfight.sim.engine.state import (
    ABOUT_TO_MOVE,
    DOWN,
    GAME_OVER,
    GOES_BEGIN,
    IN,
    MOVE_ENDS,
    MOVE_MADE,
    MOVING,
    USING,
    Piece,
)
from fairfight.sim.native.compiling import apart, compiled, inlined
from fairfight.sim.rules import vocabulary as v


@compiled
def stir(fight: Fight) -> int:
    """As their go begins, those who are down have what there is of a turn."""
    state = fight.state
    for turn in range(state.turn, state.turn_end if state.round and fight.rules.special.moments >> v.FALLS & 1 else 0):
        go = fight.rules.goes[fight.turns[turn].go]
        is_again = state.is_repeated
        for earlier in fight.turns[0 : turn * (go.turns > 1)]:
            is_again |= earlier.go == fight.turns[turn].go
        for piece in fight.pieces[go.first : go.first if is_again else go.end]:
            if piece.state == DOWN:
                _pass_turn_start(fight, piece)
                call_for(fight, v.STIRS, piece)
    return settle_then(fight, GOES_BEGIN) if state.special.due else begin_special_goes(fight)


@compiled
def begin_special_goes(fight: Fight) -> int:
    return GAME_OVER if fight.state.is_over else begin_goes(fight, fight.state.special.are_several)


@inlined
def _pass_turn_start(fight: Fight, piece: Piece) -> None:
    end_at(fight, piece, v.NEXT_TURN_STARTS | v.GIVERS_TURN_STARTS, v.NEXT_TURN_ENDS | v.GIVERS_TURN_ENDS)
    refresh(fight)
    for ability in (
        abilities_of(fight, piece) if has_moment(fight, piece, v.ALWAYS) else fight.rules.special.abilities[0:0]
    ):
        if strength_of(fight, piece, ability) and has_subject(fight, piece, ability, False):
            count(fight, fight.rules.special.bills[ability.bill].tally, 1)


@inlined
def begin_turn(fight: Fight) -> int:
    piece = fight.pieces[fight.state.actor]
    if state_as_seen(fight, piece) == IN:
        piece.moved *= fight.rules.space != v.LINE
        _pass_turn_start(fight, piece)
        if kind_of(fight, piece).turn_start:
            start_own_turn(fight, piece)
        if has_moment(fight, piece, v.TURN_START) and (not is_calm(fight) or might_use_any(fight, piece, v.TURN_START)):
            call_for(fight, v.TURN_START, piece)
    return settle_then(fight, ABOUT_TO_MOVE)


@inlined
def begin_move(fight: Fight) -> int:
    piece = fight.pieces[fight.state.actor]
    before, following = piece.x, start_move(fight, piece)
    if piece.x == before:
        return following
    tell_of_move(fight, piece, before, 0.0)
    return settle_then(fight, following)


@inlined
def leave(fight: Fight) -> int:
    """It has moved on a table. If any enemy can make something of its leaving, it is put back for that."""
    piece, special = fight.pieces[fight.state.actor], fight.state.special
    has_gone, waiting = piece.moved > special.moved_before, special.pending
    if special.use.is_paid:
        if has_gone:
            tell_of_move(fight, piece, special.from_x, special.from_y)
        fight.state.actor, special.use.way = special.use.actor, 0
        return USING
    special.to_x, special.to_y = piece.x, piece.y
    special.has_moved = has_gone or (fight.choice.does == MOVE and piece.held_up > 0)
    if has_gone and piece.state == IN:
        _tell_enemies(fight, piece, v.LEFT, special.from_x, special.from_y)
    if special.pending == waiting:
        return finish_move(fight)
    put_at(fight, piece, special.from_x, special.from_y)
    return settle_then(fight, MOVE_ENDS)


@inlined
def finish_move(fight: Fight) -> int:
    """One that has lost the rest of its activation as it left stays where it was."""
    piece, special = fight.pieces[fight.state.actor], fight.state.special
    following = MOVE_MADE if fight.rules.has_actions else MOVING
    if piece.state != IN:
        return settle_then(fight, following)
    was_put_back = piece.x != special.to_x or piece.y != special.to_y
    if was_put_back and not piece.acting:
        piece.moved = 0.0
        events.note(fight, events.JUMP, piece.number, v.NOBODY, 0, 0)
    elif special.has_moved:
        if was_put_back:
            put_at(fight, piece, special.to_x, special.to_y)
        tell_of_move(fight, piece, special.from_x, special.from_y)
    end_move(fight, piece)
    return settle_then(fight, following)


@inlined
def tell_of_move(fight: Fight, piece: Piece, from_x: float, from_y: float) -> None:
    fight.state.special.auras_are_stale = True
    queue_if_heeded(fight, v.MOVED, piece, v.NOBODY)
    _tell_enemies(fight, piece, v.APPROACHED, from_x, from_y)
    _tell_enemies(fight, piece, v.ENEMY_MOVED, from_x, from_y)


@inlined
def _tell_enemies(fight: Fight, piece: Piece, moment: int, from_x: float, from_y: float) -> None:
    if fight.rules.special.moments >> moment & 1:
        _tell_those_near(fight, piece, moment, from_x, from_y)


@apart
def _tell_those_near(fight: Fight, piece: Piece, moment: int, from_x: float, from_y: float) -> None:
    """Those into whose reach it has come, out of whose reach it has gone, or in whose reach it has ended."""
    for squad in fight.squads:
        for enemy in members_for(fight, squad, moment) if squad.team != piece.team else fight.pieces[0:0]:
            if enemy.state == IN:
                now, before = gap(fight, piece, enemy), _gap_from(fight, piece, enemy, from_x, from_y)
                for ability in abilities_of(fight, enemy):
                    reach = fight.rules.weapons[ability.weapon].reach + v.HAIR
                    has_crossed = now <= reach < before if moment == v.APPROACHED else before <= reach < now
                    has_crossed = now <= reach if moment == v.ENEMY_MOVED else has_crossed
                    if has_crossed and ability.moments >> moment & 1:
                        event = queue(fight, moment, enemy, piece.number)
                        event.ability, event.end = ability.number, ability.number + 1


@inlined
def _gap_from(fight: Fight, piece: Piece, enemy: Piece, x: float, y: float) -> float:
    if fight.rules.space == v.LINE:
        return fight.rules.line.range - x - enemy.from_x
    return measure(fight, enemy.x - x, enemy.y - y) - piece.size - enemy.size
