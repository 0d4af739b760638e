"""An army as numbers, and the things that it is bought from."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fairfight.analysis.matchups.fighters import positive_stat
from fairfight.sim.gamefile.game import Game, Value
from fairfight.sim.gamefile.sides import Side, Squad

Costs = NDArray[np.float64]
"""Of one figure with each item of a catalogue."""

MOST_FIGURES = 100


class Pick(NamedTuple):
    """One squad."""

    unit: int
    size: int
    extras: tuple[int, ...] = ()
    """Its upgrades, and any ability that has been taken from it."""
    faction: str = ""


Army = tuple[Pick, ...]
Pair = tuple[Army, Army]


def spent(army: Sequence[Pick], costs: Costs | Sequence[float]) -> float:
    total = 0.0
    for pick in army:
        for item in (pick.unit, *pick.extras):
            total += costs[item] * pick.size
    return float(total)


def contents(army: Army) -> Counter[int]:
    """How many figures have each item."""
    found = Counter[int]()
    for pick in army:
        for item in (pick.unit, *pick.extras):
            found[item] += pick.size
    return found


class Catalogue:
    """Its items are numbered through the units, the upgrades, and then the abilities that may be taken away."""

    def __init__(
        self,
        game: Game,
        units: Sequence[str],
        upgrades: Sequence[str] = (),
        abilities: Sequence[str] = (),
        sergeants: Mapping[str, Sequence[tuple[str, int]]] | None = None,
    ) -> None:
        """`sergeants` are the other figures in each squad of a unit, which are counted and paid for as its own."""
        self.sergeants = sergeants or {}
        self.game, self.units, self.upgrades, self.abilities = game, list(units), list(upgrades), list(abilities)
        self.keys = [
            (section, name)
            for section, names in (("units", units), ("upgrades", upgrades), ("abilities", abilities))
            for name in names
        ]
        self.numbers = {key: item for item, key in enumerate(self.keys)}
        self.labels = [game.document.spelling(*key) for key in self.keys]
        self.for_sale = len(units) + len(upgrades)

    @cached_property
    def given(self) -> dict[int, float]:
        """The costs that the file has."""
        game, first = self.game, len(self.units)
        units = {at: positive_stat(game, it, "cost") for at, it in enumerate(self.units) if "cost" in game.stats(it)}
        return units | {at: game.file.upgrades[name].cost for at, name in enumerate(self.upgrades, first)}

    def path(self, item: int) -> str:
        """By which its cost is changed."""
        section, name = self.keys[item]
        return f"{name}.cost" if section == "units" else f"{section}.{name}.cost"

    def squads(self, pick: Pick) -> Iterator[Squad]:
        """Its own unit, and then its sergeants. All have the abilities of the faction that fields them."""
        game, main, extras = self.game, self.units[pick.unit], [self.keys[it] for it in pick.extras]
        sergeants = self.sergeants.get(main, ())
        for unit, count in ((main, pick.size - sum(count for _, count in sergeants)), *sergeants):
            changes: dict[str, Value] = {}
            if len(game.factions.of(unit)) != 1:
                changes |= game.as_stats(game.special.listed.get(("factions", pick.faction), {}))
            changes |= {game.ability_stat(name): False for section, name in extras if section == "abilities"}
            bought = (name for section, name in extras if section == "upgrades")
            upgrades = tuple(it for it in bought if unit == main or it in game.factions.upgrades_for(unit))
            if count > 0:
                yield Squad(unit, game.label(unit), count, tuple(changes.items()), upgrades)

    def side(self, army: Army) -> Side:
        return Side(tuple(squad for pick in army for squad in self.squads(pick)))

    def gathered(self, army: Army) -> Side:
        """With like figures that were picked one by one in one squad, as a designer would write them."""
        alone = Counter(pick for pick in army if pick.size == 1)
        picks = (pick._replace(size=alone.pop(pick, 0)) if pick.size == 1 else pick for pick in army)
        return self.side(tuple(pick for pick in picks if pick.size))

    def name(self, army: Army) -> str:
        return self.gathered(army).name
