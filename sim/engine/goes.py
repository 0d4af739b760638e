"""A turn: one go, or several that are played together.

On a table, and in goes played together, all its figures move and then all attack. Otherwise each does both in turn.
"""

from fairfight.sim.engine import events
from fairfight.sim.engine.fight import Fight, has_moment, kind_of, members_for, pieces_of
from fairfight.sim.engine.lots import moment_of_go
from fairfight.sim.engine.moves import close_in, offer_move
from fairfight.sim.engine.objectives import try_takeover
from fairfight.sim.engine.order import is_any_left, settle_order_together
from fairfight.sim.engine.pending import end_turns_then, queue, settle_then
from fairfight.sim.engine.pieces import upkeep
from fairfight.sim.engine.preference import queue_targets
from fairfight.sim.engine.special import NOT_PICKED, PICKED_IN
from fairfight.sim.engine.state import (
    ATTACKING,
    CALLING_UP,
    DECLARED_ATTACKS,
    GAME_OVER,
    GIVING_OUT,
    IN,
    MOVING,
    PICK_FIGURE,
    ROUND_ENDS,
    STIRRING,
    TRADING_STRIKES,
    TURN_BEGINS,
    TURN_ENDS,
    TURN_STARTS,
    Piece,
)
from fairfight.sim.engine.together import begin_together, end_together
from fairfight.sim.engine.weapons import use_weapons
from fairfight.sim.engine.winning import judge_if_shaken
from fairfight.sim.native.compiling import apart, compiled, inlined
from fairfight.sim.native.luck import jump_to
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.records import Go


@inlined
def start_turn(fight: Fight) -> int:
    state = fight.state
    state.place = state.acting_count = state.declared_count = 0
    state.go, state.attacking_go, state.turns_played = v.NOBODY, v.NOBODY, state.turns_played + 1
    if state.is_over:
        return GAME_OVER
    if fight.rules.has_special:
        state.is_repeated = state.special.repeats > 0
        state.turn, state.special.repeats = state.turn - state.is_repeated, state.special.repeats - state.is_repeated
    if state.turn == state.turn_count:
        state.turn = 0
        return TRADING_STRIKES if fight.rules.order == v.STRIKES else ROUND_ENDS
    state.turn_end = state.turn + 1
    are_several = fight.turns[state.turn].with_next and settle_order_together(fight)
    if fight.rules.has_special:
        state.special.are_several = are_several
        return STIRRING
    return begin_goes(fight, are_several)


@inlined
def begin_goes(fight: Fight, are_several: bool) -> int:
    if are_several:
        begin_together(fight)
    return CALLING_UP


@inlined
def call_up(fight: Fight) -> int:
    """Settle who is activated. On a table, a player who has only a few activations picks a figure for each."""
    rules, state = fight.rules, fight.state
    while state.turn < state.turn_end:
        number, state.turn = fight.turns[state.turn].go, state.turn + 1
        go = rules.goes[number]
        if rules.space == v.LINE:
            _call_up_in_a_bout(fight, number)
        elif rules.activations and go.team != v.NEUTRAL:
            for piece in pieces_of(fight, go.team):
                if may_activate(fight, piece):
                    return PICK_FIGURE
        else:
            _call_up_on_a_table(fight, number)
    if not state.acting_count:
        return TURN_ENDS
    state.all_have_moved = not (rules.has_turn_starts and state.round)
    is_one_by_one = rules.space == v.LINE and not (state.together or state.all_have_moved or _gives_out(fight))
    is_one_by_one |= rules.has_special and rules.has_actions and state.round > 0
    state.after_activation = MOVING if is_one_by_one else ATTACKING
    if not state.together:
        _begin_attacks(fight, fight.pieces[fight.acting[0]].go)
    return ATTACKING if state.all_have_moved else MOVING


@inlined
def _gives_out(fight: Fight) -> bool:
    """Hits, after the roll."""
    return fight.rules.has_special and fight.rules.special.most_rolls > 0


@inlined
def _is_ready(piece: Piece) -> bool:
    return piece.state == IN and piece.layer <= v.NEUTRAL and not piece.is_new


@inlined
def current_go(fight: Fight) -> Go:
    return fight.rules.goes[fight.turns[fight.state.turn - 1].go]


@inlined
def may_activate(fight: Fight, piece: Piece) -> bool:
    return _is_ready(piece) and piece.last_round < fight.state.round


@inlined
def activate_picked(fight: Fight) -> int:
    state, number = fight.state, fight.turns[fight.state.turn - 1].go
    if state.turn == 1 or fight.turns[state.turn - 2].go != number:
        _announce(fight, number, fight.choice.piece)
    _activate(fight, fight.pieces[fight.choice.piece], number)
    return CALLING_UP


@inlined
def _activate(fight: Fight, piece: Piece, go: int) -> None:
    fight.acting[fight.state.acting_count], piece.go, piece.acting = piece.number, go, True
    fight.state.acting_count += 1
    if fight.rules.space != v.LINE:
        piece.busy, piece.last_round, piece.moved, piece.from_x, piece.from_y = (
            False,
            fight.state.round,
            0.0,
            piece.x,
            piece.y,
        )


@inlined
def _announce(fight: Fight, number: int, first: int) -> None:
    team = fight.rules.goes[number].team
    if fight.state.first_mover < 0 and team != v.NEUTRAL:
        fight.state.first_mover = team
    if not fight.state.together:
        events.note(fight, events.GO, first, v.NOBODY, number, events.WHOLE_GO)


@compiled
def _call_up_on_a_table(fight: Fight, number: int) -> None:
    go = fight.rules.goes[number]
    is_announced, end = False, go.end
    if go.squad != v.NOBODY:
        if is_any_left(fight, go.squad):
            _announce(fight, number, v.NOBODY)
        is_announced, end = True, fight.squads[fight.rules.rosters[go.squad].end_joined - 1].end
    for piece in fight.pieces[go.first : end]:
        if _is_ready(piece):
            if not is_announced:
                _announce(fight, number, piece.number)
            _activate(fight, piece, number)
            is_announced = True


@inlined
def _call_up_in_a_bout(fight: Fight, number: int) -> None:
    go, before = fight.rules.goes[number], fight.state.acting_count
    if fight.rules.activations or fight.rules.rolls != v.EACH_FIGURE or fight.rules.special.has_summons:
        _call_up_some(fight, number)
    else:
        count = before
        for listed in range(go.first, go.end):  # with no branch, which would often be guessed wrong
            piece, fight.acting[count] = fight.pieces[listed], listed
            piece.go, piece.acting, count = number, piece.state == IN, count + (piece.state == IN)
        fight.state.acting_count = count
    if fight.state.acting_count > before:
        _announce(fight, number, fight.acting[before])


@compiled
def _call_up_some(fight: Fight, number: int) -> None:
    """Those that have waited longest; or of those who roll as one, the first still in."""
    rules, go, count = fight.rules, fight.rules.goes[number], 0
    team, size, is_limited = fight.teams[go.team], go.end - go.first, rules.activations > 0 and fight.state.round > 0
    while team.front < rules.armies[go.team].end_piece - 1 and fight.pieces[team.front].state != IN:
        team.front += 1
    start = team.waited_longest if is_limited else min(max(0, team.front - go.first), size)
    for passed in range(size):
        place = start + passed - size * (start + passed >= size)
        piece = fight.pieces[go.first + place]
        if _is_ready(piece) and (rules.rolls == v.EACH_FIGURE or _leads(fight, piece)):
            _activate(fight, piece, number)
            count += 1
            if is_limited:
                team.waited_longest = (place + 1) * (place + 1 < size)
            if rules.rolls == v.EACH_SIDE or (is_limited and count == rules.activations):
                return


@inlined
def _leads(fight: Fight, piece: Piece) -> bool:
    first = fight.squads[piece.squad].first if fight.rules.rolls == v.EACH_SQUAD else fight.teams[piece.team].front
    ahead = piece.number - 1
    while ahead >= first and not _is_ready(fight.pieces[ahead]):
        ahead -= 1
    return ahead < first


@inlined
def next_to_move(fight: Fight) -> int:
    """It works through `[turn_start]`, and then moves."""
    state = fight.state
    if _has_turns_to_end(fight, False):
        return end_turns_then(fight, MOVING)
    if state.place == state.acting_count or state.is_over:
        state.place, state.all_have_moved = 0, True
        return TURN_ENDS if state.after_activation == MOVING else ATTACKING
    piece = fight.pieces[fight.acting[state.place]]
    kind, state.place = kind_of(fight, piece), state.place + (state.after_activation != MOVING)
    if state.together and piece.go != state.go and state.after_activation != MOVING:
        events.note(fight, events.GO, piece.number, v.NOBODY, piece.go, events.ITS_MOVES)
        state.go = piece.go
    if fight.rules.has_special:
        state.actor = piece.number
        return TURN_BEGINS
    if kind.turn_start and piece.acting:
        start_own_turn(fight, piece)
        judge_if_shaken(fight)
    return start_move(fight, piece)


@inlined
def start_own_turn(fight: Fight, piece: Piece) -> None:
    if upkeep(fight, piece, kind_of(fight, piece).turn_start, events.AT_TURN_START):
        piece.acting = piece.was_acting = False


@inlined
def _has_turns_to_end(fight: Fight, is_go_over: bool) -> bool:
    """Where attacks wait for each other, so do the ends of turns: for the go, or for all the strikes."""
    rules = fight.rules
    if not (rules.has_special and fight.state.special.finished):
        return False
    return not rules.special.defers_turn_ends or (is_go_over and rules.order != v.STRIKES)


@inlined
def start_move(fight: Fight, piece: Piece) -> int:
    state, kind = fight.state, kind_of(fight, piece)
    if piece.acting and not (state.is_over or (fight.rules.has_special and fight.rules.has_actions)):
        if fight.rules.space != v.LINE:
            return offer_move(fight, piece) if piece.state == IN else MOVING
        if kind.move:
            close_in(fight, piece)
    return ATTACKING if state.after_activation == MOVING else MOVING


@inlined
def next_to_attack(fight: Fight) -> int:
    state = fight.state
    piece, is_done = fight.pieces[fight.acting[state.place]], state.place == state.acting_count or state.is_over
    is_go_over = is_done or piece.go != state.attacking_go
    if is_go_over and state.declared_count and (fight.rules.space != v.LINE or _gives_out(fight)):
        return GIVING_OUT if _gives_out(fight) else DECLARED_ATTACKS
    if _has_turns_to_end(fight, is_go_over):
        return end_turns_then(fight, ATTACKING)
    if is_go_over:
        if is_done:
            return TURN_ENDS
        events.note(
            fight,
            events.GO,
            piece.number,
            v.NOBODY,
            piece.go,
            events.WHOLE_GO if fight.rules.has_actions else events.ITS_ATTACKS,
        )
        _begin_attacks(fight, piece.go)
    state.place += 1
    if fight.rules.has_special and fight.rules.special.has_turn_ends and state.round:
        fight.finished[state.special.finished], state.special.finished = piece.number, state.special.finished + 1
    return use_weapons(fight, piece)


@inlined
def _begin_attacks(fight: Fight, go: int) -> None:
    """In a bout each go has luck of its own, and its first armed figure may share out the targets."""
    state, fight.state.attacking_go = fight.state, go
    if fight.rules.space == v.LINE:
        jump_to(state.luck, moment_of_go(state.round, go))
        for number in fight.acting[state.place : state.acting_count if fight.rules.all_first else state.place]:
            if fight.pieces[number].go != go or queue_targets(fight, fight.pieces[number]):
                return


@inlined
def end_turn(fight: Fight) -> int:
    if fight.state.together:
        end_together(fight)
    if fight.rules.space != v.LINE:
        _end_turn_on_a_table(fight)
    if fight.rules.has_special:
        if fight.rules.special.moments >> v.GO_END & 3 and fight.state.acting_count and fight.state.round:
            _tell_of_go(fight)
        return settle_then(fight, TURN_STARTS)
    judge_if_shaken(fight)
    return TURN_STARTS


@apart
def _tell_of_go(fight: Fight) -> None:
    """First to those who were in it, and then to the rest."""
    acting = fight.acting[0 : fight.state.acting_count]
    for number in acting:
        fight.pieces[number].subject = PICKED_IN
        if has_moment(fight, fight.pieces[number], v.GO_END):
            queue(fight, v.GO_END, fight.pieces[number], v.NOBODY)
    for squad in fight.squads:
        for piece in members_for(fight, squad, v.OTHER_GO_END):
            if piece.state == IN and piece.subject == NOT_PICKED:
                queue(fight, v.OTHER_GO_END, piece, acting[0])
    for number in acting:
        fight.pieces[number].subject = NOT_PICKED


@compiled
def _end_turn_on_a_table(fight: Fight) -> None:
    state, go = fight.state, current_go(fight)
    is_last_of_team = state.turn == state.turn_count or fight.rules.goes[fight.turns[state.turn].go].team != go.team
    if fight.rules.order == v.ALTERNATE and is_last_of_team and go.team != v.NEUTRAL:
        try_takeover(fight, go.team)
