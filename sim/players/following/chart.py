"""A chart of a bout: each draw that its games have come to, and all that the engine then did up to the next.

A game that keeps to ways that are charted needs no engine (see `shortcuts/walking.py`). It takes the same draws, so it
is the very game that the engine would play, and no result depends on how much has been charted.

A draw is a run of `Way`s, one for each thing that it can give. Decks are left out of the states, which would otherwise
seldom come again: whoever walks the chart keeps them, and it stops wherever one is touched.
"""

from typing import Annotated

import numpy as np

from fairfight.sim.engine.draws import NEW_DECKS
from fairfight.sim.native.records import Array, Float32, Int8, Int16, Int32, Record, record

UNCHARTED, START = range(2)
"""The first two ways."""
ROUND_OVER, GAME_OVER = range(NEW_DECKS + 1, NEW_DECKS + 3)
"""What a stop can be for, besides a deck."""
COLUMNS = 64
UNPLAYED = -1
"""In place of a game's winner."""


@record
class Way(Record):
    threshold: int  # it is the first of its draw's that the lot falls short of
    to: Int32  # the first way of the next draw, or minus a stop, or `UNCHARTED`
    effect: Int32


@record
class Effect(Record):
    """What happens along a way. The luck's counter moves by `jump`: from where it is, or from the last round's own."""

    stays: np.uint64  # every bit if from where it is, and else none
    jump: np.uint64
    gains: Annotated[Array[Float32], COLUMNS]  # to the counts of the tally


@record
class Stop(Record):
    what: Int8
    leader: Int8  # as this round alone would have it
    trailed: Int8
    winner: Int8
    ending: Int8
    rounds: Int16  # since the last of these two kinds of stop
    way: Int32  # that leads on. For a card there is one for each kind
    standing: Annotated[Array[Int16], 2]
    health: Annotated[Array[Int32], 2]
    full_health: Annotated[Array[Int32], 2]
    deck: Int16
    holder: Int16
    kind: Int32
    amount: Int32


@record
class Chart(Record):
    last_round: int  # after which the engine must play on, since the round limit is not on the chart
    way_count: int
    stop_count: int
    effect_count: int
    column_count: int
    counted: Annotated[Array[Int32], COLUMNS]  # by column: which of the squads' measures, and then of `Fight.uses`
    ways: Array[Way]
    stops: Array[Stop]
    effects: Array[Effect]
