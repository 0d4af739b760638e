"""What a file says of its units, in its own words and whatever its format."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

from fairfight.sim import limits
from fairfight.sim.errors import InputError


class Rule(NamedTuple):
    name: str
    text: str = ""
    """It is read for its numbers, and never written out."""


@dataclass(frozen=True)
class Weapon:
    name: str
    stats: Mapping[str, str]
    count: int = 1
    rules: Sequence[Rule] = ()


@dataclass
class Model:
    """Like figures. Their weapons and cost are those of one."""

    name: str
    stats: Mapping[str, str]
    weapons: list[Weapon] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)
    keywords: list[str] = field(default_factory=list)
    count: int = 1
    cost: float = 0


class Squad(NamedTuple):
    name: str
    models: Sequence[Model]
    faction: str = ""
    """It tells squads of the same name apart."""
    fielded_by: Sequence[str] | None = None
    """The factions whose lists may have it, if that is not just its own."""


@dataclass
class Army:
    title: str
    kind: str
    """Such as "a BattleScribe roster"."""
    system: str = ""
    """The game's name, where the file gives it."""
    credit: str = ""
    """For the data."""
    squads: list[Squad] = field(default_factory=list)
    rules: list[str] = field(default_factory=list)
    """Those of the whole army."""
    notes: list[str] = field(default_factory=list)
    """What the designer should know of how it was read."""

    def add(self, squad: Squad) -> None:
        if len(self.squads) >= limits.UNITS:
            raise too_many_units()
        self.squads.append(squad)


def too_many_units() -> InputError:
    return InputError(f"this has over {limits.UNITS:,} units", "That is the limit: import a part of it.")


def shared_out(model: Model, weapons: Iterable[Weapon]) -> list[Model]:
    """A squad's weapons dealt round its figures, guns and hand weapons apart. The commonest kind of figure is first."""
    for_all, spans, starts = list(model.weapons), list[tuple[int, int, Weapon]](), {True: 0, False: 0}
    for weapon in sorted(weapons, key=lambda it: -it.count)[: 4 * limits.WEAPONS]:
        each, rest = divmod(weapon.count, model.count)
        for_all += [replace(weapon, count=each)] * bool(each)
        if rest:
            is_gun = weapon.stats.get("range", weapon.stats.get("rng", "")).lstrip("0")[:1].isdigit()
            spans.append((starts[is_gun], rest, replace(weapon, count=1)))
            starts[is_gun] = (starts[is_gun] + rest) % model.count
    edges = sorted({0, model.count, *(edge % model.count for start, n, _ in spans for edge in (start, start + n))})
    kinds = [
        (last - first, [weapon for start, n, weapon in spans if (first - start) % model.count < n])
        for first, last in pairwise(edges)
    ]
    kinds.sort(key=lambda kind: -kind[0])
    usual = [weapon.name for weapon in kinds[0][1]]
    models = []
    for count, own in kinds:
        special = next((weapon.name for weapon in own if weapon.name not in usual), "")
        name = f"{model.name} with {special}" if special else model.name
        models.append(replace(model, name=name, count=count, weapons=[*for_all, *own]))
    return models
