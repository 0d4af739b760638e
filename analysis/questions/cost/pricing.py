"""Playing armies against each other until their costs can be fitted, and saying what is wrong with the file's."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from fairfight.analysis.answer import Cell, Column, Estimate, Table
from fairfight.analysis.estimates.intervals import level_among
from fairfight.analysis.lists.arena import Arena, ListArena
from fairfight.analysis.lists.armies import Army, Catalogue, Costs, Pair, Pick, spent
from fairfight.analysis.questions.cost.fitting import Evidence, Fit, Model, Numbers
from fairfight.sim.errors import InputError, Place

TOLERANCE = 1.1
"""A cost within this factor of the fair one is fair."""
YARDSTICK_COST = 10.0
"""What the yardstick costs, where the file gives no costs."""
VAGUE, FEW_POINTS = 2, 5
WRONG = ("under-priced", "over-priced")
SWING, CLOSEST, FURTHEST = 2.2, 0.15, 0.6
"""On a table a list has few figures, and what one more is worth shows only if their points differ widely."""
WITHOUT_AN_ABILITY = 0.4
"""The share of armies that have one taken away, where abilities are priced."""


class Wave(NamedTuple):
    """Each is drawn at the costs that the earlier ones gave. For bouts, the fit that counts is to the last alone."""

    each: int
    """Pairs of armies for each thing that is for sale."""
    fewest: int
    apart: float | None = None
    """How far their points may differ, as a logarithm. Unless given, enough to move the log odds by `SWING`."""

    def pairs(self, for_sale: int) -> int:
        return max(self.fewest, self.each * for_sale)


@dataclass(frozen=True)
class Scale:
    """Fair costs are known only as ratios. This turns them into points."""

    given: Mapping[int, float]
    """The file's costs, by unit."""
    yardstick: int | None

    def yardstick_at(self, costs: Costs) -> int:
        """Unless one was named, the middle unit: the cheaper, if there are two."""
        return (
            int(np.argsort(costs, kind="stable")[(len(costs) - 1) // 2]) if self.yardstick is None else self.yardstick
        )

    def anchor(self, costs: Costs) -> tuple[Numbers, float]:
        """The units that keep their costs on the whole: the middle ones by value for money, so that a bargain does not
        make everything else look dear."""
        weights = np.zeros(len(costs))
        ranked = sorted(self.given, key=lambda unit: costs[unit] / self.given[unit])
        left_out = (len(ranked) + 1) // 4
        middle = {unit: self.given[unit] for unit in ranked[left_out : len(ranked) - left_out]}
        middle = middle or {self.yardstick_at(costs): YARDSTICK_COST}
        weights[list(middle)] = 1 / len(middle)
        return weights, float(np.prod(np.array(list(middle.values())) ** (1 / len(middle))))

    def estimates(self, fit: Fit, among: int = 1) -> list[Estimate]:
        """Of every item, in points, with intervals that hold together for so many."""
        return fit.estimates(*self.anchor(fit.worths[: fit.units]), level_among(among))

    def points(self, fit: Fit) -> Costs:
        weights, scale = self.anchor(fit.worths[: fit.units])
        points: Costs = fit.worths * scale / np.exp(weights @ fit.logs[: fit.units])
        return points


class Pricing:
    """Costs, fitted to the armies of an arena. `budget_at` gives the size of an army, for costs in points."""

    def __init__(
        self, arena: Arena, yardstick: int | None, budget_at: Callable[[Costs], float], waves: Sequence[Wave]
    ) -> None:
        self.arena, self.catalogue, self.budget_at = arena, arena.catalogue, budget_at
        given, units = self.catalogue.given, len(self.catalogue.units)
        self.scale = Scale({item: cost for item, cost in given.items() if item < units}, yardstick)
        self.held = dict(_held(arena, self.scale.given)) if isinstance(arena, ListArena) else {}
        """By the rule that calls for it: see `Model`."""
        self.fit = Fit.guessed(self._first_guess(), units, max(1, len(arena.missions)))
        self.seen = Evidence()
        for wave in waves:
            sale = self.catalogue.for_sale
            self.evidence = self.played([at % sale for at in range(wave.pairs(sale))], wave.apart)
            self.seen += self.evidence
            if not self.seen.counts[:, :2].any():
                fix = "See why with skirmish." if arena.missions else "See why with bout, or try another --range."
                raise InputError("no army ever beat another, so there is nothing to price", fix, Place(arena.game.id))
            self.evidence = self.evidence if wave is waves[-1] and not arena.missions else self.seen
            self.fit = Model(self.evidence, self.fit, [*self.held.values()]).fitted()

    def _first_guess(self) -> Costs:
        """Lists start at the file's costs, at which they are known to be legal."""
        catalogue, is_listed = self.catalogue, isinstance(self.arena, ListArena)
        usual = float(np.median([*self.scale.given.values()] or [YARDSTICK_COST]))
        costs = [catalogue.given.get(item, usual) if is_listed else usual for item in range(catalogue.for_sale)]
        return np.array([*costs, *np.zeros(len(catalogue.abilities))])

    @property
    def fair(self) -> Costs:
        """Of all that is for sale, in points. No upgrade costs less than nothing."""
        return np.maximum(0, self.scale.points(self.fit)[: self.catalogue.for_sale])

    @property
    def charged(self) -> Costs:
        """The file's costs, with fair ones where it has none."""
        return np.array([self.catalogue.given.get(item, cost) for item, cost in enumerate(self.fair)])

    def played(self, items: Sequence[int], apart: float | None = None) -> Evidence:
        """For each item, a pair of armies that are nearly even as far as is known, one of which has it."""
        arena, costs = self.arena, self.fair
        budget, apart = self.budget_at(costs), apart or min(FURTHEST, max(CLOSEST, SWING / self.fit.slope))
        pairs = [self._near_pair(costs, budget, item, apart) for item in items]
        missions = [0] * len(pairs)
        if arena.missions[1:]:
            missions = (arena.random.permutation(len(pairs)) % len(arena.missions)).tolist()
        return Evidence(pairs, missions, arena.counts(pairs, missions=missions))

    def _near_pair(self, costs: Costs, budget: float, item: int, apart: float) -> Pair:
        arena, random = self.arena, self.arena.random
        one = arena.random_army(costs, budget * np.exp(random.uniform(-0.2, 0.2)), having=item)
        lacking = item if random.random() < 0.5 else None
        budget = spent(one, costs) * np.exp(random.uniform(-apart, apart) + 0.03)
        one, other = self._weakened(one), self._weakened(arena.random_army(costs, budget, lacking=lacking))
        return (one, other) if random.random() < 0.5 else (other, one)

    def _weakened(self, army: Army) -> Army:
        """Perhaps with one of its units' abilities taken from all of them."""
        catalogue, random = self.catalogue, self.arena.random
        if not catalogue.abilities or random.random() > WITHOUT_AN_ABILITY:
            return army
        had = [_abilities_of(catalogue, pick.unit) for pick in army]
        if not (every := sorted(set[int]().union(*had))):
            return army
        gone = every[random.integers(len(every))]
        return tuple(
            pick._replace(extras=(*pick.extras, gone)) if gone in own else pick
            for pick, own in zip(army, had, strict=True)
        )

    def tables(self) -> dict[str, Table]:
        """The costs of units, and of any upgrades."""
        catalogue, fair, units = self.catalogue, self.fair, len(self.catalogue.units)
        found, as_many = self.scale.estimates(self.fit), self.scale.estimates(self.fit, len(catalogue.given))

        def table(title: str, thing: str, items: range) -> Table:
            rows: list[tuple[Cell, ...]] = []
            for item in sorted(items, key=lambda item: -fair[item]):
                given = catalogue.given.get(item)
                judged = None if given is None else verdict(as_many[item], given)
                rows.append(
                    (
                        catalogue.labels[item],
                        found[item],
                        given,
                        found[item].times(1 / given) if given else None,
                        judged,
                    )
                )
            is_priced = any(row[-1] for row in rows)
            columns = [
                Column(thing),
                Column("fair_cost", "amount"),
                Column("cost", "number", "cost in the file", shown=is_priced),
                Column("worth_per_point", "amount", "worth for each point", shown=is_priced),
                Column("verdict", shown=is_priced),
            ]
            return Table(title, columns, rows)

        tables = {"costs": table("Fair costs", "unit", range(units))}
        if catalogue.upgrades:
            tables["upgrades"] = table("Upgrades, for each figure", "upgrade", range(units, catalogue.for_sale))
        if isinstance(self.arena, ListArena):
            tables["price_list"] = _price_list(self.arena, found, as_many)
        return tables

    def summary(self) -> dict[str, Any]:
        """Fair costs that can be printed, by the paths that set them; and as a fix, those of what is mispriced."""
        catalogue, as_many = self.catalogue, self.scale.estimates(self.fit, len(self.catalogue.given))
        prices = [printable(cost, catalogue.given.get(item, 0)) for item, cost in enumerate(self.fair.tolist())]
        prices = [price or int(item < len(catalogue.units)) for item, price in enumerate(prices)]
        wrong = [
            it for it, cost in catalogue.given.items() if verdict(as_many[it], cost) in WRONG and prices[it] != cost
        ]
        changes = {catalogue.path(item): prices[item] for item in wrong}
        return {
            "prices": {catalogue.path(item): price for item, price in enumerate(prices)},
            "fixes": [{"changes": changes}] if changes else [],
        }


def _price_list(arena: ListArena, found: Sequence[Estimate], as_many: Sequence[Estimate]) -> Table:
    """As an army book has it: by faction, and for each unit's smallest squad."""
    catalogue, rows = arena.catalogue, list[tuple[Cell, ...]]()
    for muster in arena.musters:
        for unit, (size, *_) in muster.sizes.items():
            squad = " + ".join(f"{it.count} {it.label}" for it in catalogue.squads(Pick(unit, size)))
            given, fair = catalogue.given.get(unit), found[unit].times(size)
            cost, judged = (None, None) if given is None else (_whole(given * size), verdict(as_many[unit], given))
            price = cost if cost and judged not in WRONG else printable(fair.value, cost or 0) or 1
            rows.append((muster.label or None, catalogue.labels[unit], squad, cost, fair, price, judged))
    columns = [
        Column("faction", shown=len(arena.musters) > 1),
        Column("unit", shown=False),
        Column("side", title="squad"),
        Column("cost", "number", "in the file", shown=bool(catalogue.given)),
        Column("fair_cost", "amount"),
        Column("price", "number", "new price"),
        Column("verdict", shown=False),
    ]
    has_squads = any(sizes[0] > 1 for muster in arena.musters for sizes in muster.sizes.values())
    return Table("A price list, which changes only what is surely mispriced", columns, rows, shown=has_squads)


def _whole(cost: float) -> float:
    """A squad's cost that was shared among its figures, such as 3 at 13.33, is whole again."""
    return round(cost) if abs(cost - round(cost)) <= cost / 500 else round(cost, 2)


def _abilities_of(catalogue: Catalogue, unit: int) -> set[int]:
    had = (("abilities", name) for name, number in catalogue.game.abilities(catalogue.units[unit]).items() if number)
    return {catalogue.numbers[key] for key in had if key in catalogue.numbers}


def _held(arena: ListArena, given: Mapping[int, float]) -> Iterator[tuple[str, tuple[Numbers, float]]]:
    """Where every list has exactly one leader, say, no game shows what leaders are worth beside other units. On
    average they keep the file's costs."""
    exact = [{it.words: it for it in muster.limits if it.low == it.high != 0} for muster in arena.musters]
    for words in (it for it in exact[0] if all(it in each for each in exact)):
        inside = frozenset[int]().union(*(each[words].items for each in exact))
        if inside < given.keys():
            weights = np.zeros(len(arena.catalogue.units))
            weights[list(given)] = -1 / (len(given) - len(inside))
            weights[list(inside)] = 1 / len(inside)
            yield words, (weights, float(sum(weights[unit] * np.log(cost) for unit, cost in given.items())))


def printable(fair: float, given: float) -> float:
    """In whole points, or in tenths where the file's cost is not whole or whole ones would be too coarse."""
    return round(max(0, fair), 1 if given % 1 or (0 < fair < FEW_POINTS and round(fair) in (0, given)) else None)


def verdict(fair: Estimate, given: float) -> str:
    if fair.low > given * TOLERANCE:
        return "under-priced"
    if fair.high < given / TOLERANCE:
        return "over-priced"
    if given / TOLERANCE <= fair.low and fair.high <= given * TOLERANCE:
        return "fair"
    return "probably fair" if given / TOLERANCE <= fair.value <= given * TOLERANCE and is_narrow(fair) else "unclear"


def is_narrow(fair: Estimate) -> bool:
    """Enough for its middle to mean something."""
    return fair.high <= VAGUE * fair.low


def how_far_out(row: Mapping[str, Any]) -> float:
    """A cost in a table of them, as a logarithm. A bargain is a little worse than a unit that is dear by as much."""
    worth = max(0.01, row["worth_per_point"].value) if row["worth_per_point"] else 100
    return float(np.log(max(worth * 1.001, 1 / worth)))


def mispriced(costs: Table, verdicts: Collection[str] = WRONG) -> list[dict[str, Any]]:
    """The worst first."""
    return sorted((row for row in costs.records() if row["verdict"] in verdicts), key=how_far_out, reverse=True)
