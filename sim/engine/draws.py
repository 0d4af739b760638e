"""What is kept of a bout's draws while they are followed: by the exact solver, or to make a chart (see `chance.py`)."""

from typing import Annotated

import numpy as np

from fairfight.sim.native.records import Array, Int32, Record, record

MOST_DRAWS = 256
"""Between two states that can be compared."""
EVENLY, HAPPENS, ROW, CARD, ADDS, SHUFFLES, NEW_DECKS = range(7)
"""A pick of one in `count`; `amount` times out of `count`; a row of the cell at `place`; a card of the deck at `place`,
held by `holder`, whose `kind` it was; `amount` cards of a `kind` added to that; and all spent decks shuffled."""


@record
class Draw(Record):
    """Or a change to a deck."""

    counter: np.uint64  # of the game's luck, before it
    what: Int32
    count: Int32
    amount: Int32
    place: Int32
    holder: Int32
    kind: Int32


@record
class Forks(Record):
    """A path through the draws that follow a state."""

    is_on: bool
    is_noting: bool  # the draws come from the game's luck as usual, and are only written down
    chance: float
    passed: int
    known: int
    taken: Annotated[Array[Int32], MOST_DRAWS]
    ways: Annotated[Array[Int32], MOST_DRAWS]
    noted: Annotated[Array[Draw], MOST_DRAWS]
