"""Who leads, and what a finished game adds to the tally."""

import numpy as np
import pytest

from fairfight.sim.engine.score import SCORE, add_game, counts_of, note_lead, start_score
from fairfight.sim.native.compiling import callable_from_python
from fairfight.sim.native.records import blank, fill, record
from fairfight.sim.tally import Tally


@callable_from_python
def keep_score(score, healths, winner, counts):
    for round in range(len(healths)):
        for side in range(score.sides):
            score.health[side] = healths[round, side]
        if round == 0:
            start_score(score)
        elif round < len(healths) - 1:
            note_lead(score)
    add_game(counts, score, winner, 0, len(healths) - 1)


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
    sides, score = len(healths[0]), blank(SCORE)
    tally = Tally.empty(sides=sides, endings=1, rounds=9, figures=1, squads=1)
    fill(score, sides=sides)
    keep_score(score, np.array(healths), winner, counts_of(tally))
    assert (tally.lead_changes.argmax(), tally.comebacks.sum()) == (changes, comebacks)
    assert np.argwhere(tally.margins).tolist() == ([] if tenths is None else [[winner, tenths]])


def test_numbers_are_aligned_in_records_within_records():
    inner = record(flag=np.int8, number=np.int64, short=np.int32)
    outer = record(flag=np.int8, inners=(inner, 2))
    assert (inner.fields["number"][1], inner.itemsize, outer.fields["inners"][1]) == (8, 24, 8)
