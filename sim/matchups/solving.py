"""The exact answers of a bout that the engine works out itself (see `players/following/every_way.py`)."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fairfight.sim.engine.fight import Fight
from fairfight.sim.errors import TooBigError
from fairfight.sim.matchups.arena import Arena, Match
from fairfight.sim.matchups.following import follower_of, set_counts
from fairfight.sim.native.records import Room, as_numpy, size_of
from fairfight.sim.players import playing
from fairfight.sim.players.following import every_way
from fairfight.sim.players.following.every_way import Search
from fairfight.sim.rules.bout import endings
from fairfight.sim.rules.bout.packing import PackedBout
from fairfight.sim.tally import MEASURES, Tally

WORK = 1_500_000_000
"""About ten seconds."""
NODES, EDGES, WORDS = 1_000_000, 10_000_000, 100_000_000
"""Room that is never touched costs nothing. All of it is some 800 MB."""
NEGLIGIBLE, MOST_DROPPED = 1e-12, 1e-8


class Ways:
    """A search. `nodes` are those that it has come to so far."""

    def __init__(self, packed: PackedBout, asked: int, attack: tuple[int, int, int] = (0, 0, 0)) -> None:
        self.match, room, rules = Match(Arena(packed)), Room(size_of(Search)), packed.rules
        size, gains = -(-self.match.fight.state_size // 4), len(rules.rosters) * len(MEASURES) + rules.special.rows
        shares = room.reserve(
            Search,
            copies=(3, size),
            nodes=NODES,
            words=WORDS,
            edges=EDGES,
            index=2 * NODES + 3,
            queue=NODES,
            gains=(NODES, gains),
        )
        self._search = search = room.open(Search)
        room.hand_out(search, shares)
        search.asked, (search.piece, search.weapon, search.target), search.size = asked, attack, size
        search.follower = follower_of(packed, forgets_the_lost=asked == every_way.WHOLE_BOUT)
        search.work_left, search.node_count = WORK, 1
        search.nodes[0].kind, search.nodes[0].arrived = every_way.RESTS, 1.0

    @property
    def nodes(self) -> NDArray[Any]:
        return as_numpy(self._search.nodes[: self._search.node_count])

    def push_on(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """For each node, the chance that now rests there, and the chance that has just ended there."""
        playing.solve_on(self.match.fight, self._search)
        self.match.raise_trouble()
        if self._search.work_left < 0:
            self.match.begin(0, 0).play_on()  # which names a loop, if that is why
            raise too_big()
        nodes = self.nodes
        return nodes["arrived"] * (nodes["kind"] == every_way.RESTS), nodes["arrived"] * (
            nodes["kind"] == every_way.ENDS
        )

    def fights(self, chances: NDArray[np.float64]) -> Iterator[tuple[Fight, float]]:
        """As it stands at each node that has any. Each lasts until the next is given."""
        for node in np.flatnonzero(chances).tolist():
            playing.go_to_node(self.match.fight, self._search, node)
            yield self.match.fight, float(chances[node])

    def expected(self) -> NDArray[np.float64]:
        """So far: each squad's measures, and then the rows of `Fight.uses`."""
        totals: NDArray[np.float64] = self.nodes["passed"] @ as_numpy(self._search.gains[: self._search.node_count])
        return totals


def too_big() -> TooBigError:
    return TooBigError("this bout can go too many ways to be solved exactly", "Leave out --exact to simulate it.")


def solve_on_the_engine(packed: PackedBout, tally: Tally) -> Tally:
    """Late rounds are all played as one, so the engine may never see the last. Special rules add a start."""
    ways, last, resting = Ways(packed, every_way.WHOLE_BOUT), packed.plan.settings.rounds, np.ones(1)
    for number in range(packed.plan.first_round - packed.plan.needs_engine, last + 1):
        resting, ended = ways.push_on()
        nodes = ways.nodes
        winners, ways_of_ending = nodes["winner"], nodes["ending"]
        if number == last:
            if packed.plan.gauges and resting.sum() > MOST_DROPPED:
                raise too_big()
            winners = np.where(resting > 0, endings.DRAW, winners)
            is_late = (resting > 0) | (ways_of_ending == endings.TIME_CALLED)
            ways_of_ending, ended = np.where(is_late, endings.ROUND_LIMIT, ways_of_ending), ended + resting
        (at,) = np.nonzero(ended)
        _add_endings(tally, nodes[at], winners[at], ways_of_ending[at], ended[at])
        tally.rounds[max(number, 0)] += ended.sum()
        if resting.sum() < NEGLIGIBLE:
            break
    total = tally.results.sum()
    if total < 1 - MOST_DROPPED:
        raise too_big()
    for chances in (tally.results, tally.rounds, tally.survivors, tally.margins):
        chances /= total
    set_counts(tally, packed.plan, ways.expected())
    return tally


def _add_endings(
    tally: Tally, nodes: NDArray[Any], winners: NDArray[Any], ways: NDArray[Any], chances: NDArray[Any]
) -> None:
    np.add.at(tally.results, (winners, ways), chances)
    for side in range(2):
        won = winners == side
        np.add.at(tally.survivors[side], (won.astype(int), nodes["standing"][:, side]), chances)
        np.add.at(tally.margins[side], nodes["margin"][won], chances[won])
