"""Playing any bout by a chart of what its games have met, and on the engine where that ends.

The chart is only ever a saving (see `players/following/chart.py`), so all that is settled here is how much work to put
into it: a share of what the engine would have needed for the games so far.
"""

from copy import deepcopy
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fairfight.sim.engine.fight import Fight
from fairfight.sim.engine.score import counts_of
from fairfight.sim.engine.state import State
from fairfight.sim.matchups.arena import Arena, Match
from fairfight.sim.matchups.following import follower_of, set_counts
from fairfight.sim.native import layout
from fairfight.sim.native.records import Room, address_of, as_numpy, fill, shared, size_of
from fairfight.sim.players import playing
from fairfight.sim.players.following.chart import START, UNCHARTED, UNPLAYED, Chart, Effect, Stop, Way
from fairfight.sim.players.following.charting import Entry, Pen
from fairfight.sim.rules.bout.packing import PackedBout
from fairfight.sim.shortcuts import walking
from fairfight.sim.tally import MEASURES, Tally

FIRST_GAMES = 10_000
"""Are left to the engine before each new chart, since fewer would not pay for it."""
BATCH = 256
SHARE = 0.5
WAYS, STOPS, EFFECTS, ENTRIES = 2**20, 2**17, 2**13, 200_000
"""Room that is never touched costs nothing. All of it is 32 MB."""
INDEX = 2**18
KEPT_BYTES = 64 * 2**20
"""Of all the charts that no thread is using."""
FEW_ROUNDS = 12
"""A round limit up to this is likely to be reached, and so is charted."""


class Charted:
    """Any number of threads can play it. Each has a chart of its own meanwhile."""

    def __init__(self, arena: Arena) -> None:
        self.arena, self._games, self._is_worth_it = arena, 0, True

    def play(self, seed: int, first: int, winners: NDArray[np.int8], tally: Tally) -> None:
        """The tally must be empty."""
        charter = _take(self.arena) or self._new_charter(len(winners))
        if not charter:
            self.arena.play(seed, first, winners, tally)
            return
        walked = deepcopy(tally)
        charter.play(seed, first, winners, walked)
        left = winners == UNPLAYED
        is_large = charter.pen.is_full or charter.pen.chart.way_count > WAYS // 8
        if is_large and left.sum() > len(left) / 2 > BATCH:
            self._is_worth_it = False
        else:
            _keep(charter)
        if left.any():
            self.arena.play(seed, first, winners, tally, only=left)
        tally += walked

    def _new_charter(self, games: int) -> "Charter | None":
        self._games += games
        if self._games <= FIRST_GAMES or not self._is_worth_it:
            return None
        self._games = 0
        return Charter(self.arena)


class Charter:
    """One chart, with the means to add to it and to walk it."""

    def __init__(self, arena: Arena) -> None:
        self.arena, self.games, self._fight, packed = arena, 0, Match(arena).fight, arena.packed
        assert isinstance(packed, PackedBout)
        heeded, rounds, room = _heeded(self._fight), packed.plan.settings.rounds, Room(size_of(Pen))
        self._counts = len(self._fight.measures) * len(MEASURES) + len(self._fight.uses)
        of_the_pen = room.reserve(Pen, entries=ENTRIES, index=INDEX, columns=self._counts, copies=(1, len(heeded)))
        of_the_chart = room.reserve(Chart, ways=WAYS, stops=STOPS, effects=EFFECTS)
        self.pen = pen = room.open(Pen)
        room.hand_out(pen, of_the_pen)
        room.hand_out(pen.chart, of_the_chart)
        fill(pen, heeded=heeded, follower=follower_of(packed))
        if rounds <= FEW_ROUNDS:
            pen.follower.last_round = rounds
        last_round = rounds + 1 if pen.follower.last_round >= rounds else rounds - 1
        fill(pen.chart, last_round=last_round, way_count=START + 1, stop_count=1, effect_count=1)
        pen.chart.ways[UNCHARTED].threshold = layout.CERTAIN

    @property
    def size(self) -> int:
        """About how many bytes it has touched."""
        chart = self.pen.chart
        counts = {Entry: self.pen.entry_count, Way: chart.way_count, Stop: chart.stop_count, Effect: chart.effect_count}
        return sum(count * size_of(kind) for kind, count in counts.items()) + 4 * INDEX + 4 * self._fight.state_size

    def play(self, seed: int, first: int, winners: NDArray[np.int8], tally: Tally) -> None:
        """Those that it cannot are left `UNPLAYED`. The tally must be empty."""
        room, pen, counts = Room(size_of(walking.Walk)), self.pen, counts_of(tally)
        shares = room.reserve(walking.Walk, cards=(walking.LANES, len(self._fight.cards) + 1))
        room.hand_out(walk := room.open(walking.Walk), shares)
        walk.decks, start = self._fight.rules.special.decks, 0
        winners[:] = UNPLAYED
        while start < len(winners):
            batch = winners[start : start + max(BATCH, self.games // 8)]
            walking.walk_games(walk, pen.chart, seed, first + start, shared(batch), counts)
            self.games += len(batch)
            work = int(SHARE * self.games * pen.steps / pen.games) if pen.games else 1
            if charted := playing.chart_on(self._fight, pen, seed, first + start, shared(batch), work):
                walking.walk_games(walk, pen.chart, seed, first + start, shared(batch[:charted]), counts)
            start += len(batch)
        set_counts(tally, self.arena.packed.plan, self._by_count(walk.sums).astype(np.int64))
        set_counts(tally, self.arena.packed.plan, self._by_count(walk.squares), are_squares=True)

    def _by_count(self, columns: Any) -> NDArray[np.float64]:
        counts, used = np.zeros(self._counts), self.pen.chart.column_count
        counts[list(self.pen.chart.counted[:used])] = columns[:used]
        return counts


def _heeded(fight: Fight) -> NDArray[np.uint64]:
    """Every bit of the state, but for its luck, its round and its decks."""
    heeded, start = np.zeros(-(-fight.state_size // 8) * 8, np.uint8), address_of(fight.state)
    heeded[: fight.state_size] = 255
    for name in ("luck", "round"):
        field = getattr(State, name)
        heeded[field.offset : field.offset + field.size] = 0
    cards = sum(it.holders * (len(it.cards) + 1) for it in fight.rules.special.decks)
    heeded[fight.cards.address - start :][: as_numpy(fight.cards[:cards]).nbytes if cards else 0] = 0
    return heeded.view(np.uint64)


_idle: list[Charter] = []
_lock = Lock()


def _take(arena: Arena) -> Charter | None:
    with _lock:
        if found := max((it for it in _idle if it.arena is arena), key=lambda it: it.games, default=None):
            _idle.remove(found)
    return found


def _keep(charter: Charter) -> None:
    """The one that has waited longest makes room."""
    with _lock:
        _idle.append(charter)
        while sum(it.size for it in _idle) > KEPT_BYTES:
            del _idle[0]
