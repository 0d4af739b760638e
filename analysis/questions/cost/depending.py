"""Units whose worth depends on what else is in the list: on another unit, on any others, or on their own number.

The fit's own games only name suspects. Each is then measured on new pairs of lists, and only those games count.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from fairfight.analysis.answer import Cell, Column, Table
from fairfight.analysis.lists.armies import Army, Pair, contents
from fairfight.analysis.questions.cost.fitting import Model, as_matrix
from fairfight.analysis.questions.cost.pricing import Pricing

if TYPE_CHECKING:
    from scipy.sparse import csr_array

ANYONE = -1
SUSPECT = 2.5
"""Standard errors."""
FEWEST_PAIRS, NEW_PAIRS = 12, 32
LEAST_NEWS = 0.03
"""Of what a bond does to the odds, the share that costs alone must be unable to do."""
LEAST_CHANGE = 0.03
"""For each figure, as a share of the fair cost. Less is not worth telling."""


class Bond(NamedTuple):
    """An item is worth more, or less, for each figure of another that is in its list: of itself, for its copies."""

    item: int
    other: int


def _bonds(army: Army, units: int, for_sale: int) -> Iterator[tuple[Bond, float]]:
    """Each with how many times it counts."""
    counts = {item: count for item, count in contents(army).items() if item < for_sale}
    figures = sum(pick.size for pick in army)
    for item, count in counts.items():
        yield Bond(item, item), count * (count - 1) / 2
        yield Bond(item, ANYONE), figures - count
        yield from ((Bond(item, other), many) for other, many in counts.items() if item != other < units)


def _columns(pricing: Pricing, pairs: Sequence[Pair], places: dict[Bond, int], columns: int) -> list[csr_array]:
    """[pair; bond], for the first armies and for the second."""
    sizes = len(pricing.catalogue.units), pricing.catalogue.for_sale
    rows = (
        [{places[bond]: times for bond, times in _bonds(pair[seat], *sizes) if bond in places} for pair in pairs]
        for seat in (0, 1)
    )
    return [as_matrix(each, columns) for each in rows]


def _suspects(pricing: Pricing, most: int) -> list[Bond]:
    """By a score test. Of the bonds between the same items, only the likeliest."""
    catalogue, pairs, fit = pricing.catalogue, pricing.evidence.pairs, pricing.fit
    every = (_bonds(army, len(catalogue.units), catalogue.for_sale) for pair in pairs for army in pair)
    seen = Counter(bond for bonds in every for bond, times in bonds if times)
    bonds = [bond for bond, count in seen.items() if count >= FEWEST_PAIRS]
    model = Model(pricing.evidence, fit, [*pricing.held.values()])
    gains = model.gains(fit, *_columns(pricing, pairs, {bond: at for at, bond in enumerate(bonds)}, len(bonds)))
    surprises, weights = model.surprises(fit)
    weighed = gains * weights[:, None]
    whole, shared = (gains * weighed).sum(axis=0), (weighed.T @ model.moves(fit)).tocsr()
    news = whole - (shared * (shared @ model.inverse(fit))).sum(axis=1)
    scatter = surprises @ surprises / weights.sum() * fit.pairs / max(1, fit.pairs - len(fit.logs))
    scores = np.abs(gains.T @ surprises) / np.sqrt(scatter * np.maximum(news, 1e-12)) * (news > LEAST_NEWS * whole)
    found: list[Bond] = []
    for bond in (bonds[at] for at in np.argsort(-scores, kind="stable") if scores[at] > SUSPECT):
        if len(found) < most and not any(_overlap(bond, it) for it in found):
            found.append(bond)
    return found


def _overlap(one: Bond, other: Bond) -> bool:
    is_between_two = one.item != one.other and other.item != other.other
    return is_between_two and (one.item == other.item or one == other[::-1])


def depending(pricing: Pricing) -> Table:
    from scipy.sparse import csr_array, hstack

    catalogue, fit, rows = pricing.catalogue, pricing.fit, list[tuple[Cell, ...]]()
    if bonds := _suspects(pricing, 3 + catalogue.for_sale // 12):
        old, new = pricing.evidence, pricing.played([it.item for it in bonds for _ in range(NEW_PAIRS)])
        items, count = len(catalogue.keys), len(bonds)
        places = [{bond: at for at, bond in enumerate(bonds, first)} for first in (0, count)]
        before, after = (_columns(pricing, it.pairs, at, 2 * count) for it, at in zip((old, new), places, strict=True))
        first, second = (
            csr_array(hstack([own, _stacked(*each)]))
            for own, *each in zip((old + new).contents(items), before, after, strict=True)
        )
        again = Model(old + new, fit.with_extras(2 * count), [*pricing.held.values()], (first, second)).fitted()
        found, as_many = (pricing.scale.estimates(again, among)[-count:] for among in (1, count))
        for (item, other), change, sure in zip(bonds, found, as_many, strict=True):
            if sure.low * sure.high > 0 and abs(change.value) > LEAST_CHANGE * pricing.fair[item]:
                kind = "copies" if other == item else "anyone" if other == ANYONE else "unit"
                named = None if other == ANYONE else catalogue.labels[other]
                rows.append((catalogue.labels[item], kind, named, change, len(new.pairs)))
    columns = [
        Column("unit"),
        Column("on", shown=False),
        Column("by", title="for each figure of"),
        Column("change", "amount", "its worth changes by"),
        Column("pairs", "count", shown=False),
    ]
    return Table("Worth that depends on the rest of the list", columns, rows, shown=False)


def _stacked(top: csr_array, bottom: csr_array) -> csr_array:
    from scipy.sparse import csr_array, vstack

    return csr_array(vstack([top, bottom]))
