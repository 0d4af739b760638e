"""Who leads, and what a finished game adds to the tally."""

import numpy as np
import pytest

from fairfight.sim.engine.score import Counts, Measures, Score, add_game, counts_of, note_lead, start_score
from fairfight.sim.native.compiling import entry
from fairfight.sim.native.records import Array
from fairfight.sim.tally import Tally


@entry
def keep_score(score: Score, squads: Array[Measures], healths: Array[Array[int]], winner: int, counts: Counts) -> None:
    for round in range(len(healths)):
        for side in range(score.sides):
            score.health[side] = healths[round][side]
        if round == 0:
            start_score(score, squads)
        elif round < len(healths) - 1:
            note_lead(score)
    add_game(counts, score, squads, winner, 0, len(healths) - 1)


@pytest.mark.parametrize(
    ("healths", "winner", "changes", "comebacks", "tenths"),
    [
        ([(8, 20), (6, 20), (6, 0)], 0, 1, 1, 7),  # exactly a quarter behind
        ([(8, 21), (6, 20), (6, 0)], 0, 1, 0, 7),
        ([(20, 8), (20, 6), (0, 1)], 1, 1, 1, 1),
        ([(4, 8), (4, 7), (3, 6), (3, 5), (3, 0)], 0, 0, 0, 7),  # drawing level takes no lead
        ([(4, 8), (4, 7), (3, 6), (2, 6), (2, 3), (0, 0)], 2, 2, 0, None),
        ([(4, 4, 8), (4, 3, 8), (3, 3, 7), (3, 3, 2), (0, 3, 0)], 1, 1, 1, 7),  # two in front are level
        ([(4, 4, 8), (4, 3, 7), (3, 3, 7), (0, 0, 8)], 2, 1, 0, 10),
    ],
)
def test_lead_changes_comebacks_and_margins(healths, winner, changes, comebacks, tenths):
    sides = len(healths[0])
    tally = Tally.empty(sides=sides, endings=1, rounds=9, figures=1, squads=1)
    keep_score(Score(sides=sides), [()], np.array(healths), winner, counts_of(tally))
    assert (tally.lead_changes.argmax(), tally.comebacks.sum()) == (changes, comebacks)
    assert np.argwhere(tally.margins).tolist() == ([] if tenths is None else [[winner, tenths]])
