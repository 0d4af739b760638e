"""Keeping score while a game is played, and adding it to the tally when it ends. Every engine tallies this way."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fairfight.sim import limits
from fairfight.sim.kernel.compiling import inlined
from fairfight.sim.kernel.records import record
from fairfight.sim.tally import MEASURES, MOST_LEAD_CHANGES, Tally

MEASURE_COUNT = len(MEASURES)

SCORE = record(
    sides=np.int64,
    squad_count=np.int64,
    standing=(np.int64, limits.SIDES),  # figures still in
    health=(np.int64, limits.SIDES),  # what those figures have left
    full_health=(np.int64, limits.SIDES),
    trailed=(np.int64, limits.SIDES),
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
    score.leader, score.lead_changes = -1, 0
    for side in range(score.sides):
        score.full_health[side], score.trailed[side] = max(score.health[side], 1), 0
    for squad in range(score.squad_count):
        for measure in range(MEASURE_COUNT):
            score.squads[squad, measure] = 0


@inlined
def note_lead(score: Score) -> None:
    """After a round that does not end the game, see who is strongest. Nobody takes the lead by drawing level."""
    if score.sides == 2:  # the same as below, without branches that would be guessed wrong
        lead = score.health[0] * score.full_health[1] - score.health[1] * score.full_health[0]
        whole = score.full_health[0] * score.full_health[1]
        score.trailed[0] |= -4 * lead >= whole
        score.trailed[1] |= 4 * lead >= whole
        _pass_lead(score, int(lead < 0) - int(lead == 0))
        return
    leader, best = -1, -1.0
    for side in range(score.sides):
        strength = score.health[side] / score.full_health[side]
        leader = side if strength > best else -1 if strength == best else leader
        best = max(best, strength)
    for side in range(score.sides):
        score.trailed[side] |= best - score.health[side] / score.full_health[side] >= 0.25 - 1e-12
    _pass_lead(score, leader)


@inlined
def _pass_lead(score: Score, leader: int) -> None:
    score.lead_changes += (leader >= 0) & (score.leader >= 0) & (leader != score.leader)
    score.leader += (leader >= 0) * (leader - score.leader)


@inlined
def add_game(counts: Counts, score: Score, winner: int, ending: int, rounds: int) -> None:
    """`winner` is `score.sides` for a draw. The winner is the last to take the lead."""
    counts.results[winner, ending] += 1
    counts.rounds[rounds] += 1
    for side in range(score.sides):
        counts.survivors[side, int(side == winner), score.standing[side]] += 1
    if winner < score.sides:
        _pass_lead(score, winner)
        counts.margins[winner, min(10, int(10 * score.health[winner] / score.full_health[winner]))] += 1
        counts.comebacks[winner] += score.trailed[winner]
    counts.lead_changes[min(score.lead_changes, MOST_LEAD_CHANGES)] += 1
    for squad in range(score.squad_count):
        for measure in range(MEASURE_COUNT):
            amount = score.squads[squad, measure]
            counts.squads[squad, measure] += amount
            counts.squares[squad, measure] += float(amount) * float(amount)
