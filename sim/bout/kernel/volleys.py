"""The kernel of plain bouts (see `Plan.is_plain`) that are too large to merge. A side is still just one number.

That number is its rung (see `rungs.py`). This takes the same draws in the same order as the figure-by-figure kernel, so
it plays the very same bouts, several times faster.
"""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fairfight.sim import tally
from fairfight.sim.bout.kernel import fight as f
from fairfight.sim.bout.kernel.order import moment_of_go
from fairfight.sim.bout.kernel.quick import ROUNDS, either, ending_of, find_fixed_order, winner_of
from fairfight.sim.engine.outcomes import Book, draw_row
from fairfight.sim.engine.score import Counts, add_game, note_lead, start_score
from fairfight.sim.native.compiling import compiled, entry, inlined, stamp
from fairfight.sim.native.luck import count_draws, draw, jump_to, skip_draws, start_stream
from fairfight.sim.native.records import record
from fairfight.sim.rules.bout import endings

DUEL = record(
    **ROUNDS,
    top=(np.int64, 2),  # each side's first rung; the second side's are numbered after the first's
    bottom=(np.int64, 2),
    second_squads=np.int64,  # the first squad of the second side
)

RUNG = record(
    # On a rung of the squad's own side:
    attacks=np.int32,
    dead=np.int32,
    taken=np.int32,
    standing=np.int32,  # of the whole side
    squads_in=np.int64,  # a bit for each of the side's
    # On a rung of the enemy's:
    left=np.int32,  # the health of the figure in front
    next_squad=np.int32,  # the rung on which its squad is gone
    stride=np.int32,  # if an attack either misses or takes this many rungs, all the way to `next_squad`; else 0
    waste=np.int32,  # of such a hit
    threshold=np.int64,  # of such a hit
    cell=np.int64,
)
"""For each rung and each squad."""

Duel = Any
Rungs = NDArray[Any]


@cache
def volley_kernel() -> Callable[[Duel, Rungs, Book, int, int, NDArray[np.int8], Counts], None]:
    sources = stamp(Path(__file__).parent, Path(endings.__file__))

    @entry
    def play_plain_bouts(
        duel: Duel, rungs: Rungs, book: Book, seed: int, first: int, winners: NDArray[np.int8], counts: Counts
    ) -> None:
        _ = sources
        for bout in range(len(winners)):
            start_stream(duel.luck, seed, first + bout)
            winners[bout] = _play(duel, rungs, book, counts)

    return play_plain_bouts


@inlined
def _play(duel: Duel, rungs: Rungs, book: Book, counts: Counts) -> int:
    """Returns the winner."""
    score, a, b = duel.score, duel.top[0], duel.top[1]
    score.health[0], score.health[1] = duel.bottom[0] - a, duel.bottom[1] - b
    start_score(score)
    number = 0
    while score.health[0] and score.health[1] and number < duel.rounds:
        number += 1
        a, b = _play_round(duel, rungs, book, number, a, b)
        score.health[0], score.health[1] = duel.bottom[0] - a, duel.bottom[1] - b
        note_lead(score)
    score.standing[0], score.standing[1] = rungs[a, 0].standing, rungs[b, 0].standing
    for squad in range(score.squad_count):
        score.squads[squad, tally.DEAD] = rungs[a, squad].dead + rungs[b, squad].dead
        score.squads[squad, tally.TAKEN] = rungs[a, squad].taken + rungs[b, squad].taken
    a_out, b_out = a == duel.bottom[0], b == duel.bottom[1]
    winner = winner_of(a_out, b_out)
    add_game(counts, score, winner, ending_of(a_out, b_out), number)
    return winner


@inlined
def _play_round(duel: Duel, rungs: Rungs, book: Book, number: int, a: int, b: int) -> tuple[int, int]:
    a_began, b_began = a, b
    for place in range(find_fixed_order(duel, number, rungs[a, 0].squads_in | rungs[b, 0].squads_in)):
        go = duel.turns[place].go
        jump_to(duel.luck, moment_of_go(number, go))
        for squad in range(duel.go_squads[go], duel.go_squads[go + 1]):
            is_second = squad >= duel.second_squads
            own = either(is_second, a_began, b_began) if duel.order == f.SIMULTANEOUS else either(is_second, a, b)
            enemy = either(is_second, b, a)
            fall = _volley(duel, rungs, book, squad, rungs[own, squad].attacks, enemy) - enemy
            duel.score.squads[squad, tally.DEALT] += fall
            a, b = a + either(is_second, 0, fall), b + either(is_second, fall, 0)
    return a, b


@inlined
def _volley(duel: Duel, rungs: Rungs, book: Book, squad: int, attacks: int, enemy: int) -> int:
    """Returns the enemy's new rung. Where all hits are alike, it is enough to count them."""
    front = rungs[enemy, squad]
    hits = count_draws(duel.luck, attacks, front.threshold)
    if not front.stride or enemy + hits * front.stride >= front.next_squad:
        return _one_by_one(duel, rungs, book, squad, attacks, enemy)
    skip_draws(duel.luck, attacks)
    duel.score.squads[squad, tally.ATTACKS] += attacks
    duel.score.squads[squad, tally.WASTED] += hits * front.waste
    return enemy + hits * front.stride  # type: ignore[no-any-return]


@compiled
def _one_by_one(duel: Duel, rungs: Rungs, book: Book, squad: int, attacks: int, enemy: int) -> int:
    made, wasted = 0, 0
    while made < attacks and rungs[enemy, squad].left:
        front = rungs[enemy, squad]
        if front.stride:
            hits, needed = 0, (front.next_squad - enemy) // front.stride
            while made < attacks and hits < needed:
                made, hits = made + 1, hits + (draw(duel.luck) >= front.threshold)
            wasted, enemy = wasted + hits * front.waste, enemy + hits * front.stride
        else:
            damage = book[draw_row(book, front.cell, duel.luck)]
            lost = min(damage, front.left)
            made, wasted, enemy = made + 1, wasted + damage - lost, enemy + lost
    duel.score.squads[squad, tally.ATTACKS] += made
    duel.score.squads[squad, tally.WASTED] += wasted
    return enemy
