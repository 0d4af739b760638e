"""Putting a price list to the test, on armies that had no say in it."""

from collections.abc import Sequence
from itertools import combinations, product

import numpy as np
from numpy.typing import NDArray

from fairfight.analysis.answer import Cell, Column, Estimate, Table
from fairfight.analysis.estimates import intervals
from fairfight.analysis.lists.arena import Arena, ListArena
from fairfight.analysis.lists.armies import MOST_FIGURES, Army, Costs, Pair, Pick, spent
from fairfight.analysis.matchups.fighters import bought
from fairfight.analysis.questions.cost.pricing import Pricing

EQUAL = 0.03
"""Armies whose points differ by less than this share cost the same."""
CLOSE = 0.6
"""In a close fight, the stronger army wins no more than this share of the games that are won."""
BEST_UNITS, CANDIDATES, FIRST_FIELD, FINALISTS, LAST_FIELD = 5, 20, 4, 4, 16

_RESULTS = [*(Column(name, "share") for name in ("win", "loss", "draw")), Column("n", "count")]


def unseen_armies(pricing: Pricing, count: int) -> dict[str, Table]:
    """How even `count` new pairs of armies of equal points are: at fair costs, and at the file's or by head count."""
    arena, fair, units = pricing.arena, pricing.fair, len(pricing.catalogue.units)
    alike = np.array([*np.full(units, float(np.median(fair[:units]))), *fair[units:]])
    lists = {"fair costs": fair} | (
        {"the file's costs": pricing.charged} if pricing.scale.given else {"head count": alike}
    )
    rows: list[tuple[Cell, ...]] = []
    fights: list[tuple[Cell, ...]] = []
    for name, costs in lists.items():
        pairs = _equal_pairs(arena, costs, pricing.budget_at(costs), pricing.seen.pairs, count)
        counts = arena.both_seats(pairs, 1 if arena.missions[1:] else 2)
        for pair, each in zip(pairs, counts.tolist(), strict=True):
            shares = (intervals.share(games, sum(each)) for games in each)
            fights.append((name, *map(arena.catalogue.name, pair), *shares, sum(each)))
        won = counts[counts[:, :2].any(axis=1), :2]
        if len(won):
            stronger = won.max(axis=1) / won.sum(axis=1)
            rows.append(
                (name, len(won), _mean(stronger, 0.5), intervals.share(int((stronger <= CLOSE).sum()), len(won)))
            )
    columns = [
        Column("costs", title="equal in"),
        Column("pairs", "count", "pairs of armies"),
        Column("stronger", "share", "stronger army's share of wins"),
        Column("close", "share", f"pairs within {CLOSE * 100:.0f}:{100 - CLOSE * 100:.0f}"),
    ]
    each_fight = [*map(Column, ("costs", "army", "against")), *_RESULTS]
    return {
        "unseen": Table("Tried on armies that the fit never saw", columns, rows),
        "unseen_fights": Table("Each of those fights", each_fight, fights, shown=False),
    }


def _equal_pairs(arena: Arena, costs: Costs, budget: float, seen: Sequence[Pair], count: int) -> list[Pair]:
    def unordered(pair: Pair) -> frozenset[Army]:
        return frozenset(tuple(sorted(army)) for army in pair)

    known, pairs = set(map(unordered, seen)), []
    for _ in range(50 * count):
        one = arena.random_army(costs, budget * np.exp(arena.random.uniform(-0.25, 0.25)))
        pair = one, arena.random_army(costs, spent(one, costs) * (1 + EQUAL))
        is_new = len(unordered(pair)) == 2 and unordered(pair) not in known
        if is_new and abs(spent(pair[1], costs) / spent(one, costs) - 1) <= EQUAL:
            known.add(unordered(pair))
            pairs.append(pair)
        if len(pairs) == count:
            break
    return pairs


def single_units(costs: Costs, budget: float) -> list[Army]:
    """As many of each unit as the budget buys."""
    return [(Pick(unit, min(MOST_FIGURES, max(1, bought(budget, cost)))),) for unit, cost in enumerate(costs)]


def grid(arena: Arena, armies: Sequence[Army], title: str) -> Table:
    """Every army against every other, over both seats. Against itself, an army is taken to be even."""
    places = list(combinations(range(len(armies)), 2))
    counts = arena.both_seats([(armies[one], armies[other]) for one, other in places], 5 if len(armies) <= 10 else 1)
    cells: dict[tuple[int, int], list[Cell]] = {}
    for (one, other), each in zip(places, counts.tolist(), strict=True):
        win, loss, draw = (intervals.share(count, sum(each)) for count in each)
        cells[one, other], cells[other, one] = [win, loss, draw, sum(each)], [loss, win, draw, sum(each)]
    names, even = list(map(arena.catalogue.name, armies)), [*map(Estimate.exactly, (0.5, 0.5, 0)), None]
    every = product(range(len(armies)), repeat=2)
    rows: list[tuple[Cell, ...]] = [(names[i], names[j], *cells.get((i, j), even)) for i, j in every]
    columns = [Column("unit"), Column("against"), *_RESULTS]
    return Table(title, columns, rows, shown=False)


def promising(pricing: Pricing, budget: float, promise: Sequence[float]) -> list[Army]:
    """Armies of the units with the most `promise`; or where there are list rules, the lists that are worth most."""
    arena, costs, fair = pricing.arena, pricing.charged, pricing.fair
    if isinstance(arena, ListArena):
        lists = {tuple(sorted(arena.random_army(costs, budget))) for _ in range(20 * CANDIDATES)}
        return sorted(lists, key=lambda army: (-spent(army, fair), army))[:CANDIDATES]
    affordable = [unit for unit in range(len(costs)) if costs[unit] <= budget * (1 + 1e-9)]
    among = sorted(affordable, key=lambda unit: -promise[unit])[:BEST_UNITS]
    singles = single_units(costs, budget)
    drawn = [arena.mix(costs, budget, among) for _ in range(3 * CANDIDATES)]
    return list(dict.fromkeys([*(singles[unit] for unit in among), *drawn]))[:CANDIDATES]


def best_armies(arena: Arena, candidates: Sequence[Army], costs: Costs, budget: float, title: str) -> Table:
    """The candidates race against random armies, and the best of them play each other.

    The figures shown are from new games and new random armies, after the order has been settled.
    """
    leads = _lead(_against_field(arena, candidates, costs, budget, FIRST_FIELD)).mean(axis=1)
    finalists = [candidates[at] for at in np.argsort(-leads, kind="stable")[:FINALISTS]]
    order = np.argsort(-_lead(_among_themselves(arena, finalists)), kind="stable")
    finalists = [finalists[at] for at in order]
    field, rivals = _against_field(arena, finalists, costs, budget, LAST_FIELD), _among_themselves(arena, finalists)
    rows = [
        (
            arena.catalogue.name(army),
            round(spent(army, costs), 1),
            intervals.share(int(own[0]), int(own.sum())) if own.any() else None,
            _mean(counts[:, 0] / counts.sum(axis=1)),
        )
        for army, own, counts in zip(finalists, rivals, field, strict=True)
    ]
    columns = [
        Column("army"),
        Column("points", "number"),
        Column("against_these", "share", "wins against the others here"),
        Column("against_random", "share", "against random armies"),
    ]
    return Table(title, columns, rows)


def _against_field(arena: Arena, armies: Sequence[Army], costs: Costs, budget: float, size: int) -> NDArray[np.int64]:
    """[army; random army; wins, losses and draws]. It is named first against half of the field."""
    field = [arena.random_army(costs, budget) for _ in range(size)]
    first = arena.counts(list(product(armies, field[::2])))
    second = arena.counts([(other, army) for army, other in product(armies, field[1::2])])[:, [1, 0, 2]]
    return np.concatenate([each.reshape(len(armies), -1, 3) for each in (first, second)], axis=1)


def _among_themselves(arena: Arena, armies: Sequence[Army]) -> NDArray[np.int64]:
    places, totals = list(combinations(range(len(armies)), 2)), np.zeros((len(armies), 3), np.int64)
    counts = arena.both_seats([(armies[one], armies[other]) for one, other in places], 3)
    for (one, other), each in zip(places, counts, strict=True):
        totals[one] += each
        totals[other] += each[[1, 0, 2]]
    return totals


def _lead(counts: NDArray[np.int64]) -> NDArray[np.int64]:
    return counts[..., 0] - counts[..., 1]


def _mean(shares: NDArray[np.float64], least: float = 0.0) -> Estimate:
    """Over armies, which are the sample, of shares that cannot be below `least`."""
    scores = (shares - least) / (1 - least)
    mean = intervals.mean_score(float(scores.sum()), float(scores @ scores), len(scores))
    return Estimate(*(least + part * (1 - least) for part in mean))
