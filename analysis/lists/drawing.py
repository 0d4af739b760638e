"""Drawing legal lists at random, from nothing or from another list."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from random import Random

import numpy as np

from fairfight.analysis.answer import ROUNDING
from fairfight.analysis.lists.armies import Army, Costs, Pick, contents, spent
from fairfight.analysis.lists.cheapest import cheapest
from fairfight.analysis.lists.rules import Limit, Muster

FULL = 0.95
"""A list that leaves more of its points than this unspent is drawn again, a few times."""
SPENDING_TRIES, TRIES = 4, 24
KINDS = 2.5
"""About how many of its faction's units a list is keen on."""


class Drawer:
    """Each list has tastes of its own, so that some are mixed and some are mostly one unit."""

    def __init__(self, muster: Muster, costs: Costs, random: Random) -> None:
        self.muster, self.random = muster, random
        self.costs: list[float] = np.maximum(costs, 0).tolist()
        self.least = {unit: self.costs[unit] * sizes[0] for unit, sizes in muster.sizes.items()}
        """What a squad of each unit costs at the least."""
        self._items = muster.items
        self._limits: dict[tuple[int, tuple[int, ...]], list[Limit]] = {}

    @cached_property
    def cheapest(self) -> Army:
        return cheapest(self.muster, np.array(self.costs))

    def draw(self, budget: float, having: int | None = None, lacking: Collection[int] = ()) -> Army:
        """With and without those items if it can be. Where the budget buys nothing, the cheapest list."""
        found = self.find(budget, having, lacking, tries=SPENDING_TRIES) or self.find(budget, tries=SPENDING_TRIES)
        return found or _Draft(self, budget, self.cheapest, ()).filled()

    def find(
        self,
        budget: float,
        having: int | None = None,
        lacking: Collection[int] = (),
        start: Sequence[Pick] = (),
        tries: int = 1,
    ) -> Army:
        """The fullest of so many that are built on `start`. Empty if none was found."""
        found: list[Army] = []
        for attempt in range(TRIES):
            draft = _Draft(self, budget, start, lacking, thrift=1 + attempt // 6)
            if draft.left > -ROUNDING and draft.took(having) and self.muster.allows(army := draft.filled()):
                found.append(army)
                if spent(army, self.costs) >= FULL * budget or len(found) == tries:
                    break
        return max(found, key=lambda army: spent(army, self.costs), default=())

    def near(self, army: Army, budget: float, having: int | None = None, lacking: Collection[int] = ()) -> Army:
        """A little of it is taken out, and the points are spent anew. Empty if no such list was found."""
        random = self.random
        picks = [
            pick._replace(extras=tuple(it for it in pick.extras if it not in lacking))
            for pick in random.sample(army, len(army))
            if pick.unit not in lacking
        ]
        for _ in range(random.choice((1, 1, 2, 3))):
            picks = [*self._lessened(picks.pop()), *picks] if picks else picks
        while picks and spent(picks, self.costs) > budget + ROUNDING:
            picks.pop()
        return self.find(budget, having, lacking, picks)

    def _lessened(self, pick: Pick) -> list[Pick]:
        plainer = [pick._replace(extras=tuple(it for it in pick.extras if it != gone)) for gone in pick.extras]
        smaller = [pick._replace(size=size) for size in self.muster.sizes[pick.unit] if size < pick.size]
        return self.random.choice([[], *([it] for it in (*plainer, *smaller[-1:]))])

    def limits_on(self, pick: Pick) -> list[Limit]:
        if (key := (pick.unit, pick.extras)) not in self._limits:
            self._limits[key] = [limit for limit in self.muster.limits if limit.count(pick)]
        return self._limits[key]

    def tastes(self, lacking: Collection[int], thrift: int) -> dict[int, float]:
        """For a unit, its weight in each draw; for an upgrade, the chance that a squad takes it."""
        sizes, random = self.muster.sizes, self.random
        return {
            item: (random.gammavariate(min(0.7, KINDS / len(sizes)), 1) + 1e-9) / max(self.least[item], 1e-9) ** thrift
            if item in sizes
            else random.choice((0, 0, 0.4, 0.9)) / thrift
            for item in self._items
            if item not in lacking
        }


class _Draft:
    """A list being built. It never has more of anything than the rules allow, but may have too little."""

    def __init__(
        self, drawer: Drawer, budget: float, start: Sequence[Pick], lacking: Collection[int], thrift: int = 1
    ) -> None:
        self.drawer, self.muster, self.random = drawer, drawer.muster, drawer.random
        self.tastes, self.picks, self.left = drawer.tastes(lacking, thrift), list(start), budget
        self.left -= spent(start, drawer.costs)
        self.counts = {id(limit): sum(map(limit.count, start)) for limit in self.muster.limits}

    def took(self, item: int | None) -> bool:
        """Whether it has the item now."""
        return item is None or item in contents(tuple(self.picks)) or self._added({item})

    def filled(self) -> Army:
        every = self.muster.sizes.keys()
        for limit in (it for it in self.muster.limits if it.low and it.items != every):
            while self.counts[id(limit)] < limit.low and self._added(limit.items):
                pass
        units = [unit for unit in every if unit in self.tastes]
        while units := [it for it in units if self.drawer.least[it] <= self.left + ROUNDING]:
            [unit] = self.random.choices(units, [self.tastes[it] for it in units])
            if not any(map(self._put, self._squads(unit))):
                units.remove(unit)
        while any(self._put(pick, at) for at, pick in self._improvements()):
            pass
        return tuple(self.picks)

    def _added(self, items: Collection[int]) -> bool:
        """One more squad, which has one of these."""
        ways: list[tuple[int, tuple[int, ...]]] = [(unit, ()) for unit in self.muster.sizes if unit in items]
        ways += [
            (unit, (it,))
            for unit, slots in self.muster.slots.items()
            for slot in slots
            for it in slot
            if it in items and unit not in items and it in self.tastes
        ]
        ways = [way for way in ways if way[0] in self.tastes]
        ways.sort(key=lambda way: self.random.expovariate(self.tastes[way[0]]))
        return any(self._put(pick) for way in ways for pick in self._squads(*way))

    def _squads(self, unit: int, needed: tuple[int, ...] = ()) -> Iterator[Pick]:
        """One to its taste, and then the plainest."""
        random, sizes = self.random, self.muster.sizes[unit]
        offered = (random.choice(slot) for slot in self.muster.slots[unit] if set(slot).isdisjoint(needed))
        extras = tuple(sorted((*needed, *(it for it in offered if random.random() < self.tastes.get(it, 0)))))
        yield Pick(unit, random.choice(sizes), extras, self.muster.faction)
        yield Pick(unit, sizes[0], needed, self.muster.faction)

    def _improvements(self) -> list[tuple[int, Pick]]:
        """Each squad a size larger, or with one more upgrade, in a random order."""
        found = []
        for at, pick in enumerate(self.picks):
            found += [(at, pick._replace(size=it)) for it in self.muster.sizes[pick.unit] if it > pick.size][:1]
            free = (it for slot in self.muster.slots[pick.unit] if set(slot).isdisjoint(pick.extras) for it in slot)
            wanted = (it for it in free if self.tastes.get(it) and self.drawer.costs[it])
            found += [(at, pick._replace(extras=tuple(sorted((*pick.extras, it))))) for it in wanted]
        self.random.shuffle(found)
        return found

    def _put(self, pick: Pick, at: int | None = None) -> bool:
        """As one more squad, or in place of a lesser one, if the points and the rules allow it."""
        old, costs = self.picks[at : at + 1] if at is not None else [], self.drawer.costs
        if (price := spent([pick], costs) - spent(old, costs)) > self.left + ROUNDING:
            return False
        limits = self.drawer.limits_on(pick)
        counts = [self.counts[id(it)] + it.count(pick) - sum(map(it.count, old)) for it in limits]
        if any(limit.high is not None and count > limit.high for limit, count in zip(limits, counts, strict=True)):
            return False
        self.counts |= dict(zip(map(id, limits), counts, strict=True))
        self.left -= price
        self.picks[slice(len(self.picks), None) if at is None else slice(at, at + 1)] = [pick]
        return True
