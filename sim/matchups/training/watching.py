"""Watching an expert play: where it departs from the script, by which cues, and what it takes when it is offered."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fairfight.sim.matchups.matchup import Matchup
from fairfight.sim.matchups.training.schooling import as_taught, schooling_of
from fairfight.sim.players.expert import cues as c
from fairfight.sim.players.expert.lessons import ANYONE, Jotter, Name

FEWEST = 10
"""Departures that it takes to tell anything of them."""
Numbers = NDArray[np.float64]


class Departure(NamedTuple):
    """A unit's choices of one kind in which an expert does not do as the script would."""

    unit: str
    """Or "", where the choice is among figures."""
    skill: str
    choices: int
    departures: int
    toward: Mapping[Name, float]
    """How much more of each cue its choice has than the script's, against how much that cue varies among options."""
    when: Mapping[Name, float]
    """How each cue of the situation goes with departing: a correlation."""
    moments: Mapping[Name, Sequence[tuple[int, int]]]
    """For each of `toward`: the game and round of departures that went its way."""

    @property
    def habit(self) -> tuple[str, int]:
        return self.unit, c.SKILLS.index(self.skill)


class Use(NamedTuple):
    offered: int
    taken: int
    games: int
    """In which it was offered at all."""


class Watch:
    """The first games of a seed, as far as a notebook holds them, for one side."""

    def __init__(self, matchup: Matchup, players: Sequence[str], side: int, seed: int, games: int) -> None:
        jotter, self.winners = Jotter(), np.empty(games, np.int8)
        watched = as_taught(matchup, players, jotter=jotter)
        watched.play(seed, 0, self.winners)
        schooling = schooling_of(watched)
        assert schooling
        self._names = schooling.lessons.names
        pages, self._lines, self._cues = jotter.written
        self._pages = pages[(pages["team"] == side) & (pages["skill"] < c.JUDGING)]

    @cached_property
    def _by_line(self) -> Any:
        """Each line's cues, as a sparse row."""
        from scipy.sparse import csr_array

        starts = np.append(self._lines["first"], len(self._cues))
        shape = len(self._lines), len(self._names)
        return csr_array((self._cues["value"].astype(float), self._cues["row"].copy(), starts), shape=shape)

    def _dense(self, lines: NDArray[Any]) -> Numbers:
        rows: Numbers = self._by_line[lines].toarray()
        return rows

    def departures(self) -> Iterator[Departure]:
        pages = self._pages
        units = np.where(pages["skill"] == c.FIGURE, 0, pages["unit"])
        for unit, skill in sorted(set(zip(units.tolist(), pages["skill"].tolist(), strict=True))):
            own = pages[(units == unit) & (pages["skill"] == skill)]
            if np.count_nonzero(own["chosen"]) >= FEWEST:
                yield self._departure(self._names[unit][1] if unit else ANYONE, skill, own)

    def _departure(self, unit: str, skill: int, pages: NDArray[Any]) -> Departure:
        departs = pages["chosen"] > 0
        own = pages[departs]
        gaps = self._dense(own["first"] + 1 + own["chosen"]) - self._dense(own["first"] + 1)
        usual = self._dense(pages["first"] + pages["options"]) - self._dense(pages["first"] + 1)
        spread = np.sqrt((usual**2).mean(axis=0) + (gaps**2).mean(axis=0))
        toward = {self._names[row]: float(gaps[:, row].mean() / spread[row]) for row in np.flatnonzero(spread)}
        moments = {
            self._names[row]: own[gaps[:, row] * gaps[:, row].mean() > 0][["game", "round"]].tolist()
            for row in np.flatnonzero(spread)
        }
        situations, does = self._dense(pages["first"]), departs
        if skill == c.ABILITY and toward:
            situations, does = self._when_used(pages, toward)
        when = dict(self._correlations(situations, does))
        return Departure(unit, c.SKILLS[skill], len(pages), len(own), toward, when, moments)

    def _when_used(self, pages: NDArray[Any], toward: Mapping[Name, float]) -> tuple[Numbers, NDArray[np.bool_]]:
        """For the ability in which it differs most: the situations that offer it, and whether it then goes its way."""
        name = max(toward, key=lambda name: abs(toward[name]) * (name[0] == "ability"))
        offers, takes = (each[:, 0] for each in self._offers(pages, [self._names.index(name)]))
        return self._dense(pages["first"][offers]), takes[offers] == (toward[name] > 0)

    def _offers(self, pages: NDArray[Any], rows: Sequence[int]) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        """By page and row: whether any option has that cue, and whether the one chosen has."""
        has, offers = (self._by_line[:, rows] != 0).toarray(), np.zeros((len(pages), len(rows)), bool)
        for option in range(int(pages["options"].max())):
            offers |= has[np.minimum(pages["first"] + 1 + option, pages["end"] - 1)]
        return offers, has[pages["first"] + 1 + pages["chosen"]]

    def _correlations(self, situations: Numbers, departs: NDArray[np.bool_]) -> Iterator[tuple[Name, float]]:
        spreads = situations.std(axis=0) * departs.std()
        for row in np.flatnonzero(spreads > 1e-6):
            yield self._names[row], float((departs - departs.mean()) @ situations[:, row] / len(departs) / spreads[row])

    def abilities(self) -> dict[str, Use]:
        """Those that it could choose to use."""
        return self._uses(c.ABILITY, lambda name: name[0] == "ability")

    def activations(self) -> dict[str, Use]:
        """Units, where it picks whom to activate."""
        return self._uses(c.FIGURE, lambda name: name[0] == "unit" and name[2] == c.UNIT_CUES[c.ACTS])

    def _uses(self, skill: int, is_meant: Callable[[Name], bool]) -> dict[str, Use]:
        rows = [row for row, name in enumerate(self._names) if len(name) > 1 and is_meant(name)]
        pages = self._pages[self._pages["skill"] == skill]
        if not (len(pages) and rows):
            return {}
        offers, takes = self._offers(pages, rows)
        taken = takes.sum(axis=0)
        return {
            self._names[row][1]: Use(int(offers[:, at].sum()), int(taken[at]), len(set(pages["game"][offers[:, at]])))
            for at, row in enumerate(rows)
            if offers[:, at].any()
        }
