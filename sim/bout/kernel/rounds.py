"""A bout from its first round to its end, and the kernel that plays many."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from fairfight.sim.bout.kernel import fight as f
from fairfight.sim.bout.kernel.activation import play_go, trade_strikes
from fairfight.sim.bout.kernel.attacks import upkeep
from fairfight.sim.bout.kernel.drill import drill
from fairfight.sim.bout.kernel.fight import Fight
from fairfight.sim.bout.kernel.figures import begin_together, count_heads, end_together, is_in, is_over, roll, squad_of
from fairfight.sim.bout.kernel.order import find_order, first_in, moment_of_end, moment_of_go, moment_of_order
from fairfight.sim.bout.kernel.ranking import rank_of, set_rank
from fairfight.sim.bout.kernel.stalemate import is_stalemate
from fairfight.sim.engine.outcomes import Book
from fairfight.sim.engine.score import Counts, add_game, note_lead, start_score
from fairfight.sim.native.compiling import compiled, entry, inlined, stamp
from fairfight.sim.native.luck import jump_to, start_stream
from fairfight.sim.rules.bout import endings


@cache
def bout_kernel() -> Callable[[Fight, Book, int, int, NDArray[np.int8], Counts], None]:
    sources = stamp(Path(__file__).parent, Path(endings.__file__))

    @entry
    def play_bouts(fight: Fight, book: Book, seed: int, first: int, winners: NDArray[np.int8], counts: Counts) -> None:
        _ = sources
        for bout in range(len(winners)):
            start_stream(fight.luck, seed, first + bout)
            _line_up(fight, book)
            ending = _play_rounds(fight, book)
            winner = int(fight.score.standing[0] == 0) if ending == endings.WIPED_OUT else endings.DRAW
            winners[bout] = winner
            add_game(counts, fight.score, winner, ending, fight.seen[0, f.ROUND])
            if fight.luck.troubled_rule:
                return

    return play_bouts


@inlined
def _line_up(fight: Fight, book: Book) -> None:
    plan, score = fight.plan, fight.score
    for side in range(2):
        score.standing[side] = plan.figure_starts[side + 1] - plan.figure_starts[side]
        score.health[side] = fight.waited_longest[side] = fight.furthest[side] = 0
        fight.front[side] = plan.figure_starts[side]
    for number in range(plan.squad_starts[2]):
        squad = plan.squads[number]
        fight.standing[number] = squad.end - squad.first
        for figure in range(squad.first, squad.end):
            score.health[squad.side] += _start_figure(fight, book, figure)
    if plan.counts_heads:
        count_heads(fight)
    start_score(score)


@inlined
def _start_figure(fight: Fight, book: Book, figure: int) -> int:
    """Returns its health."""
    me, squad = fight.figures[figure], squad_of(fight, figure)
    me.advanced = me.seen_advanced = me.strikes = 0
    row = roll(fight, book, squad.start, figure, figure)
    me.facts[f.NOW, f.IS_IN] = 1
    me.facts[f.NOW, f.HEALTH_LEFT] = me.facts[f.NOW, f.HEALTH] = book[row]
    for counter in range(fight.plan.counter_count):
        me.facts[f.NOW, f.COUNTERS + counter] = book[row + 1 + counter]
    for arm in range(squad.arm_count):
        me.wait[arm] = me.spent[arm] = 0
    set_rank(fight, me, rank_of(fight, me))
    return book[row]  # type: ignore[no-any-return]


@inlined
def _play_rounds(fight: Fight, book: Book) -> int:
    """Returns the ending."""
    plan, standing, turn_count = fight.plan, fight.score.standing, 0
    for number in range(plan.first_round, plan.rounds + 1):
        fight.seen[0, f.ROUND] = fight.seen[1, f.ROUND] = number
        began = standing[0], standing[1]
        if number == plan.first_round or not plan.order_lasts:
            jump_to(fight.luck, moment_of_order(number))
            turn_count = find_order(fight, book)
        _play_goes(fight, book, number, turn_count)
        jump_to(fight.luck, moment_of_end(number))
        if plan.has_round_end and number > 0 and not is_over(fight):
            _end_round(fight, book, began[0] - standing[0], began[1] - standing[1])
        if is_over(fight):
            return endings.WIPED_OUT if standing[0] or standing[1] else endings.BOTH_OUT
        if fight.luck.troubled_rule or (plan.may_stall and is_stalemate(fight, book)):
            return endings.STALEMATE
        if plan.clock and 0 < number < plan.rounds and book[roll(fight, book, plan.clock, 0, 0)]:
            return endings.TIME_CALLED
        note_lead(fight.score)
    return endings.ROUND_LIMIT


@inlined
def _play_goes(fight: Fight, book: Book, round: int, turn_count: int) -> None:
    for place in range(turn_count):
        turn = fight.turns[place]
        if turn.with_next and not fight.together and _goes_in_band(fight, place) > 1:
            begin_together(fight)
        jump_to(fight.luck, moment_of_go(round, turn.go))
        if fight.plan.is_drill and not fight.recording:
            drill(fight, book, turn.go)
        else:
            play_go(fight, book, turn.go)
        if fight.together and not turn.with_next:
            end_together(fight)
        if is_over(fight):
            return
    if fight.plan.order == f.STRIKES:
        trade_strikes(fight, book)


@compiled
def _goes_in_band(fight: Fight, place: int) -> int:
    """Of the goes that are to be played together from here, those that still have anyone in."""
    count = int(first_in(fight, fight.turns[place].go) != f.NOBODY)
    while fight.turns[place].with_next:
        place += 1
        count += first_in(fight, fight.turns[place].go) != f.NOBODY
    return count


@compiled
def _end_round(fight: Fight, book: Book, first_lost: int, second_lost: int) -> None:
    fight.seen[0, f.NEW_LOSSES], fight.seen[1, f.NEW_LOSSES] = first_lost, second_lost
    begin_together(fight)
    for figure in range(fight.plan.figure_starts[2]):
        if is_in(fight, figure) and squad_of(fight, figure).round_end:
            upkeep(fight, book, figure, squad_of(fight, figure).round_end, True)
    end_together(fight)
    fight.seen[0, f.NEW_LOSSES] = fight.seen[1, f.NEW_LOSSES] = 0
