"""What one faction may field, as numbers that a list can be held to."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from fairfight.analysis.lists.armies import MOST_FIGURES, Catalogue, Pick
from fairfight.analysis.wording import counted, listed
from fairfight.sim.errors import InputError, Place
from fairfight.sim.gamefile.game import Game
from fairfight.sim.gamefile.sides import Squad
from fairfight.sim.rules.names import Fighter, Scope
from fairfight.sim.rules.settings import number_setting, number_stat

OUR_LIMIT = f"at most {MOST_FIGURES} figures, which is fairfight's own limit"


class Limit(NamedTuple):
    """On how many of a list's squads, or figures, have any of some items."""

    items: frozenset[int]
    low: int
    high: int | None
    words: str
    """Such as "exactly 1 leader"."""
    place: Place
    counts_figures: bool = False

    def count(self, pick: Pick) -> int:
        is_counted = pick.unit in self.items or not self.items.isdisjoint(pick.extras)
        return is_counted * (pick.size if self.counts_figures else 1)

    def allows(self, count: int) -> bool:
        return self.low <= count and (self.high is None or count <= self.high)


@dataclass(frozen=True, eq=False)
class Muster:
    """Units and upgrades are items of a catalogue."""

    faction: str
    """Empty in a game with no factions."""
    label: str
    sizes: dict[int, range]
    """Of a squad of each of its units."""
    slots: dict[int, list[list[int]]]
    """By unit: its upgrades, in groups from each of which a squad takes at most one."""
    limits: Sequence[Limit]

    @property
    def items(self) -> list[int]:
        upgrades = {it for slots in self.slots.values() for slot in slots for it in slot}
        return [*self.sizes, *sorted(upgrades)]

    def allows(self, army: Sequence[Pick]) -> bool:
        """Whatever it costs."""
        return bool(army) and all(limit.allows(sum(map(limit.count, army))) for limit in self.limits)


def rule_of(game: Game, faction: str, name: str) -> tuple[Any, tuple[str, ...]]:
    """The faction's own, or else that of `[lists]`; and its key."""
    own = game.file.factions.get(faction)
    if own and name in own.model_fields_set:
        return getattr(own, name), ("factions", faction, name)
    return getattr(game.file.lists, name), ("lists", name)


def takes_of(game: Game, faction: str) -> dict[str, tuple[tuple[int, int | None], tuple[str, ...]]]:
    """By what is counted: how many, and where that is written."""
    own = game.file.factions[faction].takes if faction in game.file.factions else {}
    shared = {name: (band, ("lists", "takes", name)) for name, band in game.file.lists.takes.items()}
    return shared | {name: (band, ("factions", faction, "takes", name)) for name, band in own.items()}


def how_many(low: int, high: int | None, thing: str, things: str = "") -> str:
    if high is None:
        return f"at least {counted(low, thing, things)}"
    if low in (0, high):
        return f"{'exactly' if low else 'at most'} {counted(high, thing, things)}" if high else f"no {things or thing}"
    return f"{low} to {counted(high, thing, things)}"


def musters(catalogue: Catalogue) -> list[Muster]:
    """One for each faction that has a unit in the catalogue; or else one of all its units."""
    game, numbers = catalogue.game, catalogue.numbers
    factions = {
        name: [it for it in units if ("units", it) in numbers] for name, units in game.factions.for_players.items()
    }
    factions = {name: units for name, units in factions.items() if units} or {"": catalogue.units}
    return [_muster(catalogue, name, units) for name, units in factions.items()]


def _muster(catalogue: Catalogue, faction: str, units: Sequence[str]) -> Muster:
    game, numbers = catalogue.game, catalogue.numbers
    slots = {numbers["units", unit]: _slots(catalogue, unit) for unit in units}
    sizes = {numbers["units", unit]: squad_sizes(catalogue, faction, unit) for unit in units}
    return Muster(faction, game.factions.label(faction), sizes, slots, list(_limits(catalogue, faction, units)))


def _slots(catalogue: Catalogue, unit: str) -> list[list[int]]:
    game, slots = catalogue.game, dict[str, list[int]]()
    for name in game.factions.upgrades_for(unit) if catalogue.upgrades else ():
        slots.setdefault(game.file.upgrades[name].slot or f" {name}", []).append(catalogue.numbers["upgrades", name])
    return list(slots.values())


def _of_unit(game: Game, faction: str, unit: str, name: str, low: int) -> int | None:
    written, key = rule_of(game, faction, name)
    scope = Scope(game, Fighter(Squad(unit, game.label(unit), 1)))
    return None if written is None else int(number_setting(scope, written, *key, low=low))


def usual_size(game: Game, unit: str) -> int:
    with suppress(InputError):  # it has none, or one that is rolled
        return max(1, round(number_stat(Scope(game, Fighter(Squad(unit, game.label(unit), 1))), "squad", whole=False)))
    return 1


def squad_sizes(catalogue: Catalogue, faction: str, unit: str) -> range:
    """With its sergeants."""
    game, sergeants = catalogue.game, sum(count for _, count in catalogue.sergeants.get(unit, ()))
    smallest, largest, step = (_of_unit(game, faction, unit, it, 1) for it in ("smallest", "largest", "grows_by"))
    if smallest is None:
        smallest = usual_size(game, unit) + sergeants
    if smallest <= sergeants:
        cause = (
            f"a squad of {game.label(unit)} has {counted(sergeants, 'figure')} that goes_with it, and needs one more"
        )
        raise InputError(cause, "Make it larger.", game.document.place(*rule_of(game, faction, "smallest")[1]))
    if largest is not None and largest < smallest:
        cause = f"a squad of {game.label(unit)} has at least {smallest} figures, and so cannot have at most {largest}"
        raise InputError(cause, "Change one of the two.", game.document.place(*rule_of(game, faction, "largest")[1]))
    return range(smallest, max(smallest, min(largest or 0, MOST_FIGURES)) + 1, step or 1)


def most_copies(game: Game, faction: str, unit: str) -> int | None:
    return _of_unit(game, faction, unit, "copies", 0)


def squads_in_words(sizes: range) -> str:
    """Such as "in squads of 5 or 10". Nothing, for a unit whose figures are picked one by one."""
    if sizes.step == 1 and len(sizes) > 2:
        return f"in squads of {sizes[0]} to {sizes[-1]}"
    return "" if sizes == range(1, 2) else f"in squads of {listed(map(str, sizes), 'or')}"


def _limits(catalogue: Catalogue, faction: str, units: Sequence[str]) -> Iterator[Limit]:
    game, numbers, place = catalogue.game, catalogue.numbers, catalogue.game.document.place
    every = frozenset(numbers["units", unit] for unit in units)
    for name, (band, key) in takes_of(game, faction).items():
        items = {numbers["units", unit] for unit in units if name in game.factions.names_of(unit)}
        items |= {numbers["upgrades", it] for it in catalogue.upgrades if name in (it, *game.file.upgrades[it].tags)}
        spelt = game.document.spelling(*key)
        yield Limit(frozenset(items), *band, how_many(*band, spelt, spelt), place(*key))
    for unit in units:
        if (most := most_copies(game, faction, unit)) is not None:
            words, key = how_many(0, most, *[game.label(unit)] * 2), rule_of(game, faction, "copies")[1]
            yield Limit(frozenset([numbers["units", unit]]), 0, most, words, place(*key))
    for name in ("squads", "figures"):
        (low, high), key = rule_of(game, faction, name)
        if low or high is not None:
            yield Limit(every, low, high, how_many(low, high, name[:-1]), place(*key), name == "figures")
    yield Limit(every, 0, MOST_FIGURES, OUR_LIMIT, Place(game.id), counts_figures=True)
