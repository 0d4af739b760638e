"""The kernel of firing lines: figures that only reload, shoot at fixed odds and answer (see `packing/lines.py`).

It takes the same draws in the same order as the figure-by-figure kernel, so it plays the very same bouts. It is quicker
because it seldom branches on luck, and because a set of a squad's figures is one number, with a bit for each.
"""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fairfight.sim import limits, tally
from fairfight.sim.bout.kernel import fight as f
from fairfight.sim.bout.kernel.order import moment_of_go
from fairfight.sim.bout.kernel.quick import ROUNDS, ending_of, find_fixed_order, winner_of
from fairfight.sim.bout.kernel.ranking import OUT, ranked_figure
from fairfight.sim.engine.score import Counts, add_game, note_lead, start_score
from fairfight.sim.native.compiling import entry, inlined, stamp
from fairfight.sim.native.eights import lowest_bit
from fairfight.sim.native.luck import draw, jump_to, start_stream
from fairfight.sim.native.records import record
from fairfight.sim.rules.bout import endings

MOST_IN_A_SQUAD = 63
ROUNDS_AHEAD = 16

_INT = np.int64

SHOT = record(threshold=_INT, damage=_INT, answered=_INT)
"""One outcome of an attack: that of a draw below its threshold, and not below the one before."""

SQUAD = record(
    first=_INT,
    enemy=_INT,
    everyone=_INT,
    armed=_INT,  # everyone, or nobody
    health=_INT,
    volley=_INT,
    reload=_INT,
    answers_free=_INT,
    answers_when_lost=_INT,
    # Through a bout:
    acting=_INT,  # those that are in, or were when the sides began to act together
    went_in=_INT,  # the round of its last go
    loaded=(_INT, ROUNDS_AHEAD),  # by round, counting round and round: those that can next attack then
    # By the target's squad:
    odds=(f.ODDS, f.MOST_SQUADS),
    shots=(_INT, (f.MOST_SQUADS, 2)),  # the first outcome of an attack, and of an answer
)

FIGURE = record(health=_INT, rank=_INT, first_rank=_INT, bit=_INT, squad=_INT, side=_INT)

LINES = record(
    **ROUNDS,
    rank_per_left=_INT,
    figure_starts=(_INT, 3),  # of each side, and then the end
    squads_in=_INT,  # a bit for each
    top_rank=(_INT, 2),
    squads=(SQUAD, f.MOST_SQUADS),
    figures=(FIGURE, f.MOST_FIGURES),
)

Lines = Any
Figure = Any
Squad = Any
Shots = NDArray[Any]


@cache
def line_kernel() -> Callable[[Lines, Shots, int, int, NDArray[np.int8], Counts], None]:
    sources = stamp(Path(__file__).parent, Path(endings.__file__))

    @entry
    def play_lines(
        lines: Lines, shots: Shots, seed: int, first: int, winners: NDArray[np.int8], counts: Counts
    ) -> None:
        _ = sources
        score = lines.score
        for bout in range(len(winners)):
            start_stream(lines.luck, seed, first + bout)
            _line_up(lines)
            round = 0
            while score.health[0] and score.health[1] and round < lines.rounds:
                round += 1
                _play_round(lines, shots, round)
                note_lead(score)
            _count_losses(lines)
            a_out, b_out = score.health[0] == 0, score.health[1] == 0
            winners[bout] = winner = winner_of(a_out, b_out)
            add_game(counts, score, winner, ending_of(a_out, b_out), round)

    return play_lines


@inlined
def _line_up(lines: Lines) -> None:
    lines.squads_in = (1 << lines.score.squad_count) - 1
    for number in range(lines.score.squad_count):
        squad = lines.squads[number]
        for round in range(ROUNDS_AHEAD):
            squad.loaded[round] = 0
        squad.went_in, squad.acting, squad.loaded[1] = 0, squad.everyone, squad.armed
    for side in range(2):
        health = 0
        for figure in range(lines.figure_starts[side], lines.figure_starts[side + 1]):
            me = lines.figures[figure]
            me.health, me.rank = lines.squads[me.squad].health, me.first_rank
            health += me.health
        lines.score.health[side] = health
        _find_top_rank(lines, side)
    start_score(lines.score)


@inlined
def _play_round(lines: Lines, shots: Shots, round: int) -> None:
    for place in range(find_fixed_order(lines, round, lines.squads_in)):
        go = lines.turns[place].go
        jump_to(lines.luck, moment_of_go(round, go))
        for number in range(lines.go_squads[go], lines.go_squads[go + 1]):
            squad = lines.squads[number]
            _fire(lines, shots, number, _take_loaded(squad, round) & squad.acting)
    for figure in range(lines.figure_starts[2] if lines.order == f.SIMULTANEOUS else 0):
        me = lines.figures[figure]
        lines.squads[me.squad].acting &= ~(me.bit * (me.health == 0))


@inlined
def _take_loaded(squad: Squad, round: int) -> int:
    """Those whose weapons are loaded for this go. They start to reload."""
    loaded, squad.loaded[round % ROUNDS_AHEAD] = squad.loaded[round % ROUNDS_AHEAD], 0
    squad.loaded[(round + squad.reload) % ROUNDS_AHEAD] |= loaded
    squad.went_in = round
    return loaded  # type: ignore[no-any-return]


@inlined
def _fire(lines: Lines, shots: Shots, number: int, ready: int) -> None:
    """Each of these figures makes its attacks, while it can and anybody is left to aim at."""
    squad, attacks = lines.squads[number], lines.squads[number].volley
    while ready and lines.top_rank[squad.enemy] != OUT:
        target = lines.figures[ranked_figure(lines.top_rank[squad.enemy])]
        ready, attacks, lot = _fire_at(lines, number, target, ready, attacks)
        if ready:
            me = lines.figures[squad.first + lowest_bit(ready)]
            _exchange(lines, shots, me, target, lot)
            ready, attacks = _next_attack(squad, ready, attacks if squad.acting & me.bit else 1)


@inlined
def _fire_at(lines: Lines, number: int, target: Figure, ready: int, attacks: int) -> tuple[int, int, int]:
    """Add up misses and plain wounds, until an attack is something else or might make another figure the favourite.

    Returns who is then still to attack, how many attacks the first of them has, and the draw of the unsettled attack.
    """
    squad, odds = lines.squads[number], lines.squads[number].odds[target.squad]
    misses_below, wounds_from, wound = odds.misses_below, odds.wounds_from, odds.damage
    bearable, made, damage, lot = (target.health - 1) * (lines.rank_per_left <= 0), 0, 0, 0
    while ready:
        made, lot = made + 1, draw(lines.luck)
        more = damage + wound * (lot >= wounds_from)
        if _is_between(misses_below, lot, wounds_from) or more > bearable:
            break
        damage = more
        ready, attacks = _next_attack(squad, ready, attacks)
    lines.score.squads[number, tally.ATTACKS] += made
    _graze(lines, number, target, damage)
    return ready, attacks, lot


@inlined
def _next_attack(squad: Squad, ready: int, attacks: int) -> tuple[int, int]:
    """After its last, the first figure leaves those that are ready."""
    return (ready, attacks - 1) if attacks > 1 else (ready & ready - 1, squad.volley)


@inlined
def _is_between(start: int, number: int, end: int) -> bool:
    """In one comparison, where two would be two branches."""
    return bool(np.uint64(number - start) < np.uint64(end - start))


@inlined
def _graze(lines: Lines, squad: int, target: Figure, damage: int) -> None:
    """Take no more health than the target has."""
    target.health -= damage
    target.rank -= damage * lines.rank_per_left
    lines.top_rank[target.side] = max(lines.top_rank[target.side], target.rank)
    lines.score.health[target.side] -= damage
    lines.score.squads[squad, tally.DEALT] += damage


@inlined
def _exchange(lines: Lines, shots: Shots, me: Figure, target: Figure, lot: int) -> None:
    """An attack that has made its draw, and every answer to it."""
    for answers in range(limits.ANSWERS + 1):
        outcome = lines.squads[me.squad].shots[target.squad, int(answers > 0)]
        while lot >= shots[outcome].threshold:
            outcome += 1
        _hit(lines, me.squad, target, shots[outcome].damage)
        me, target = target, me
        if not (shots[outcome].answered and answers < limits.ANSWERS and target.health and _readies_answer(lines, me)):
            return
        lines.score.squads[me.squad, tally.ATTACKS] += 1
        lot = draw(lines.luck)


@inlined
def _hit(lines: Lines, squad: int, target: Figure, damage: int) -> None:
    lost = min(damage, target.health)
    _graze(lines, squad, target, lost)
    if not target.health:
        lines.score.squads[squad, tally.WASTED] += damage - lost
        lines.squads[target.squad].acting &= ~(target.bit * (lines.order != f.SIMULTANEOUS))
        lines.squads_in &= ~(int(lines.squads[target.squad].acting == 0) << target.squad)
        target.rank = OUT
    if not target.health or lines.rank_per_left > 0:
        _find_top_rank(lines, target.side)


@inlined
def _readies_answer(lines: Lines, me: Figure) -> bool:
    """Whether it can answer. An answer that is not free is the shot of its next go."""
    squad = lines.squads[me.squad]
    if not (squad.armed and (me.health or squad.answers_when_lost)):
        return False
    if squad.answers_free:
        return True
    shot = squad.loaded[(squad.went_in + 1) % ROUNDS_AHEAD] & me.bit
    squad.loaded[(squad.went_in + 1) % ROUNDS_AHEAD] ^= shot
    squad.loaded[(squad.went_in + 1 + squad.reload) % ROUNDS_AHEAD] |= shot
    return bool(shot)


@inlined
def _find_top_rank(lines: Lines, side: int) -> None:
    top = OUT
    for figure in range(lines.figure_starts[side], lines.figure_starts[side + 1]):
        top = max(top, lines.figures[figure].rank)
    lines.top_rank[side] = top


@inlined
def _count_losses(lines: Lines) -> None:
    score = lines.score
    score.standing[0] = score.standing[1] = 0
    for figure in range(lines.figure_starts[2]):
        me = lines.figures[figure]
        score.standing[me.side] += me.health > 0
        score.squads[me.squad, tally.DEAD] += me.health == 0
        score.squads[me.squad, tally.TAKEN] += lines.squads[me.squad].health - me.health
