"""Keeping score while a game is played, and adding it to the tally when it ends. Every engine tallies this way."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fairfight.sim import limits
from fairfight.sim.engine import lead
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.native.records import record
from fairfight.sim.tally import MEASURES, MOST_LEAD_CHANGES, Tally

MEASURE_COUNT = len(MEASURES)

compare, pass_lead, _tenths = inlined(lead.compare), inlined(lead.pass_lead), inlined(lead.tenths)

SCORE = record(
    sides=np.int64,
    squad_count=np.int64,
    standing=(np.int64, limits.SIDES),  # figures still in
    health=(np.int64, limits.SIDES),  # what those figures have left
    full_health=(np.int64, limits.SIDES),
    trailed=np.int64,  # a bit for each side that has been far behind
    leader=np.int64,
    lead_changes=np.int64,
    squads=(np.int64, (limits.SIDES * limits.SQUADS, MEASURE_COUNT)),
)
Score = Any
"""The engine sets `sides` and `squad_count` once, and keeps `standing`, `health` and `squads` up to date."""


class Counts(NamedTuple):
    """A tally's arrays, as a kernel takes them."""

    results: NDArray[np.int64]
    rounds: NDArray[np.int64]
    survivors: NDArray[np.int64]
    squads: NDArray[np.int64]
    squares: NDArray[np.float64]
    margins: NDArray[np.int64]
    comebacks: NDArray[np.int64]
    lead_changes: NDArray[np.int64]


def counts_of(tally: Tally) -> Counts:
    return Counts(*(getattr(tally, name) for name in Counts._fields))


@inlined
def start_score(score: Score) -> None:
    """Begin a game, once `standing` and `health` are set."""
    score.leader, score.lead_changes, score.trailed = lead.LEVEL, 0, 0
    for side in range(score.sides):
        score.full_health[side] = max(score.health[side], 1)
    for squad in range(score.squad_count):
        for measure in range(MEASURE_COUNT):
            score.squads[squad, measure] = 0


@inlined
def note_lead(score: Score) -> None:
    """After a round that does not end the game, see who is strongest."""
    leader, trailing = _compare_sides(score, 0, 1) if score.sides == 2 else _compare_all(score)
    score.trailed |= trailing
    score.leader, score.lead_changes = pass_lead(score.leader, score.lead_changes, leader)


@inlined
def _compare_sides(score: Score, first: int, second: int) -> tuple[int, int]:
    return compare(score.health[first], score.full_health[first], score.health[second], score.full_health[second])


@compiled
def _compare_all(score: Score) -> tuple[int, int]:
    """The side that is stronger than every other, and a bit for each that is far behind any."""
    leader, trailing = lead.LEVEL, 0
    for side in range(score.sides):
        weaker_sides = 0
        for other in range(score.sides):
            stronger, behind = _compare_sides(score, side, other)
            weaker_sides += stronger == 0
            trailing |= (behind & 1) << side
        if weaker_sides == score.sides - 1:
            leader = side
    return leader, trailing


@inlined
def add_game(counts: Counts, score: Score, winner: int, ending: int, rounds: int) -> None:
    """`winner` is `score.sides` for a draw. The winner is the last to take the lead."""
    taker = winner if winner < score.sides else lead.LEVEL
    _, lead_changes = pass_lead(score.leader, score.lead_changes, taker)
    counts.results[winner, ending] += 1
    add_course(counts, rounds, lead_changes)
    if winner < score.sides:
        counts.comebacks[winner] += score.trailed >> winner & 1
    for side in range(score.sides):
        add_side(counts, side, side == winner, score.standing[side], score.health[side], score.full_health[side], 1)
    for squad in range(score.squad_count):
        for measure in range(MEASURE_COUNT):
            add_measure(counts, squad, measure, score.squads[squad, measure], 1)


@inlined
def add_course(counts: Counts, rounds: int, lead_changes: int) -> None:
    """How one game went."""
    counts.rounds[rounds] += 1
    counts.lead_changes[min(lead_changes, MOST_LEAD_CHANGES)] += 1


@inlined
def add_side(counts: Counts, side: int, won: bool, standing: int, health: int, full_health: int, games: int) -> None:
    """What a side had left at the end of so many games."""
    counts.survivors[side, int(won), standing] += games
    if won:
        counts.margins[side, _tenths(health, full_health)] += games


@inlined
def add_measure(counts: Counts, squad: int, measure: int, amount: int, games: int) -> None:
    """A squad's total in each of so many games."""
    counts.squads[squad, measure] += amount * games
    counts.squares[squad, measure] += float(amount) * float(amount) * games
