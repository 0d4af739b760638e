"""Guessing which few changes of price would level the factions, without playing a game.

A price decides only which lists are legal. So each faction is as strong as the best of its lists that it can still
afford, and the hunch says how strong each list is.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from fairfight.analysis.answer import ROUNDING
from fairfight.analysis.lists.armies import Army, Costs, contents, spent
from fairfight.analysis.lists.drawing import Drawer
from fairfight.analysis.questions.factions.hunch import Hunch, log_odds
from fairfight.analysis.questions.factions.meetings import Numbers
from fairfight.analysis.questions.factions.search import Search
from fairfight.analysis.questions.factions.standings import Best

Changes = tuple[tuple[int, float], ...]
"""Items in order, each with its new price."""

WIDTH = 8
"""Sets of changes that are built on, at each size."""
AIM = 0.6
"""The middle share of the band that is aimed for, which leaves room for error."""
MOST_CHANGE, MOST_PRICES = 0.6, 24
"""As a share of the old price; and how many new ones are tried for an item."""
OTHER_PRICES = 0.25
"""How far from the present ones are the prices at which lists are drawn in advance, as a logarithm."""
LOOKS = 4
HOPELESS = -20.0


class Guess(NamedTuple):
    """Better ones sort first."""

    miss: float
    size: float
    changes: Changes


def whole_prices(cost: float, least: int) -> list[float]:
    """Those that are worth trying in its place."""
    reach = max(2, cost * MOST_CHANGE)
    steps = np.geomspace(1, reach, MOST_PRICES // 2)
    prices = {round(cost + way * step) for step in steps.tolist() for way in (-1, 1)} | {
        math.floor(cost),
        math.ceil(cost),
    }
    return [float(price) for price in sorted(prices) if price >= least and price != cost]


def repriced(costs: Costs, changes: Changes) -> Costs:
    prices = costs.copy()
    prices[[item for item, _ in changes]] = [price for _, price in changes]
    return prices


class Repricing:
    """From a search at some prices, and how its lists then did. `choices` are each item's other prices."""

    def __init__(
        self, search: Search, best: Best, choices: Mapping[int, Sequence[float]], band: tuple[float, float]
    ) -> None:
        self._meetings = meetings = search.meetings
        self._choices, self._middle, self._reach = choices, sum(band) / 2, AIM * (band[1] - band[0]) / 2
        self._hunches = [Hunch(meetings, faction, search.field(faction)) for faction in meetings.factions]
        self._lists: list[list[Army]] = [list(mix) for mix in best.mixes]
        self._tables: list[tuple[Numbers, Numbers]] = []
        """For each faction: its lists' contents and their strengths, the strongest first."""
        for muster, lists in zip(meetings.arena.musters, self._lists, strict=True):
            for _ in range(2 * len(muster.items)):
                prices = search.costs * np.exp(meetings.arena.random.normal(0, OTHER_PRICES, len(search.costs)))
                drawer = Drawer(muster, prices, meetings.arena.chance)
                drawn = [drawer.find(meetings.budget) for _ in range(3)]
                drawn += [drawer.near(army, meetings.budget) for army in lists[:2] for _ in range(3)]
                lists += (tuple(sorted(army)) for army in drawn if army)
        self._look_round(search.costs)
        self._measured_at, factions = search.costs, meetings.factions
        self._odds = log_odds(
            np.array([[0.5 if it == to else best.record(it, to).score.value for to in factions] for it in factions])
        )

    def _look_round(self, prices: Costs) -> None:
        """For the lists that would be best at these."""
        meetings, self._tables = self._meetings, []
        for hunch, drawer, lists in zip(self._hunches, meetings.arena.drawers(prices), self._lists, strict=True):
            lists[:] = dict.fromkeys([*lists, *hunch.climbed(drawer, meetings.budget, lists[:3])[:40]])
            strengths, counts = hunch.strengths(lists), np.zeros((len(lists), len(prices)))
            for row, army in zip(counts, map(contents, lists), strict=True):
                row[list(army)] = list(army.values())
            order = np.argsort(-strengths.round(9), kind="stable")
            self._tables.append((counts[order], strengths[order]))

    def _strongest(self, faction: int, points: Numbers) -> Numbers:
        """From what each of its lists costs, along the last axis."""
        strengths, is_legal = self._tables[faction][1], points <= self._meetings.budget + ROUNDING
        return np.where(is_legal.any(axis=-1), strengths[is_legal.argmax(axis=-1)], HOPELESS)

    def _strengths(self, prices: Costs) -> Numbers:
        return np.array([self._strongest(at, counts @ prices) for at, (counts, _) in enumerate(self._tables)])

    def _misses(self, gains: Numbers) -> tuple[Numbers, Numbers]:
        """From [guess; faction]: how far the scores are outside what is aimed for, and how far from its middle."""
        odds = self._odds + gains[:, :, None] - gains[:, None, :]
        apart = np.abs(((1 / (1 + np.exp(-odds))).sum(axis=2) - 0.5) / (gains.shape[1] - 1) - self._middle)
        return np.maximum(0, apart - self._reach).sum(axis=1).round(4), apart.max(axis=1)

    def _one_more(self, changes: Changes, failed: Collection[Changes]) -> Iterator[Guess]:
        """The best new price for each item that has none yet."""
        costs = self._meetings.costs
        prices, before = repriced(costs, changes), self._strengths(self._measured_at)
        points, now = [counts @ prices for counts, _ in self._tables], self._strengths(prices)
        size = sum(abs(price - costs[item]) / max(1, costs[item]) for item, price in changes)
        for item in (it for it in self._choices if it not in dict(changes)):
            steps = np.array(self._choices[item]) - costs[item]
            strengths = np.tile(now, (len(steps), 1))
            for faction, (counts, _) in enumerate(self._tables):
                if counts[:, item].any():
                    strengths[:, faction] = self._strongest(faction, points[faction] + np.outer(steps, counts[:, item]))
            misses, apart = self._misses(strengths - before)
            sizes = size + np.abs(steps) / max(1, costs[item]) + 4 * apart
            more = (tuple(sorted((*changes, (item, price)))) for price in self._choices[item])
            guesses = map(Guess, misses.tolist(), sizes.round(9).tolist(), more)
            yield from sorted(it for it in guesses if it.changes not in failed)[:1]

    def _fewest(self, most: int, failed: Collection[Changes]) -> Guess | None:
        """By a beam search. If nothing reaches the aim, what comes nearest."""
        best, beam = None, list[Changes]([()])
        for _ in range(most):
            found = sorted({guess for changes in beam for guess in self._one_more(changes, failed)})
            if found and (best is None or found[0].miss < best.miss):
                best = found[0]
            if not found or not found[0].miss:
                break
            beam = list({tuple(dict(it.changes)): it.changes for it in reversed(found[: 2 * WIDTH])}.values())[-WIDTH:]
        return best

    def suggestion(self, most: int, failed: Collection[Changes]) -> Guess | None:
        """At most so many changes to the file's prices.

        A change that only just rules out a list is seldom enough, so each guess is looked into for a near neighbour.
        """
        guess = self._fewest(most, failed)
        for _ in range(LOOKS if guess else 0):
            assert guess
            self._look_round(repriced(self._meetings.costs, guess.changes))
            before, guess = guess, self._fewest(most, failed) or guess
            if guess.changes == before.changes:
                break
        return guess

    def likeliest(self, prices: Costs) -> list[Army]:
        """For each faction, the list that should be its best."""
        found = []
        for hunch, lists in zip(self._hunches, self._lists, strict=True):
            if legal := [army for army in lists if spent(army, prices) <= self._meetings.budget + ROUNDING]:
                found.append(legal[hunch.strengths(legal).argmax()])
        return found
