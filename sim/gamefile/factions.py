"""Which units each faction has, and which upgrades each unit may take. docs/factions.md says what each key means."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property

from fairfight.sim.errors import InputError, unknown
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.document import Document
from fairfight.sim.gamefile.schema import GameFile, ListRules

FACTION = "faction"
"""The stat by which a unit can name its own factions, as a sheet's do."""


def list_rules(file: GameFile) -> dict[tuple[str, ...], ListRules]:
    """By their keys."""
    return {("lists",): file.lists, **{("factions", name): it for name, it in file.factions.items()}}


class Factions:
    def __init__(self, file: GameFile, document: Document) -> None:
        self._file, self._document = file, document

    @cached_property
    def _named_by_units(self) -> Mapping[str, list[str]]:
        """By each faction as it is typed in the stat."""
        found: dict[str, list[str]] = {}
        for unit, row in self._file.units.items():
            word = re.fullmatch(r"""['"](.*)['"]""", str(row.stats.get(FACTION, "")).strip())
            for typed in filter(plain_name, map(str.strip, re.split("[,;]", word[1]))) if word else ():
                found.setdefault(typed, []).append(unit)
        return found

    @cached_property
    def units(self) -> Mapping[str, tuple[str, ...]]:
        """Of each faction: those that it lists, and those that name it."""
        found = {name: faction.units for name, faction in self._file.factions.items()}
        for typed, units in self._named_by_units.items():
            found[plain_name(typed)] = (*found.get(plain_name(typed), ()), *units)
        return {name: tuple(dict.fromkeys(units)) for name, units in found.items()}

    @cached_property
    def for_players(self) -> Mapping[str, tuple[str, ...]]:
        """The same, without those that the game plays."""
        automated = {name for name, faction in self._file.factions.items() if faction.automated}
        return {name: units for name, units in self.units.items() if name not in automated}

    @cached_property
    def _of_units(self) -> Mapping[str, tuple[str, ...]]:
        found: dict[str, tuple[str, ...]] = {}
        for name, units in self.units.items():
            found |= {unit: (*found.get(unit, ()), name) for unit in units}
        return found

    def of(self, unit: str) -> tuple[str, ...]:
        return self._of_units.get(unit, ())

    def label(self, faction: str) -> str:
        """As the designer typed it."""
        if faction in self._file.factions:
            return self._document.spelling("factions", faction)
        return next((typed for typed in self._named_by_units if plain_name(typed) == faction), faction)

    def names_of(self, unit: str) -> set[str]:
        """All by which a rule or an upgrade can mean this unit."""
        return {unit, *self._file.units[unit].tags, *self._file.defaults.tags, *self.of(unit)}

    def upgrades_for(self, unit: str) -> list[str]:
        names = self.names_of(unit)
        return [name for name, it in self._file.upgrades.items() if not it.units or names.intersection(it.units)]

    @cached_property
    def named(self) -> frozenset[str]:
        """The units, tags, factions and upgrades that a rule counts or an upgrade is for."""
        counted = (name for rules in list_rules(self._file).values() for name in rules.takes)
        return frozenset(counted).union(*(it.units for it in self._file.upgrades.values()))

    def check_upgrades(self, unit: str, upgrades: Sequence[str]) -> None:
        """Raise unless one squad of the unit may have them all."""
        label, slots = self._document.spelling("units", unit), dict[str, str]()
        for name in upgrades:
            upgrade = self._file.upgrades[name]
            if name not in self.upgrades_for(unit):
                raise InputError(f"{label} cannot take {name}", f"It is for {', '.join(upgrade.units)}.")
            if (slot := upgrade.slot or f" {name}") in slots:
                cause = f"{name} twice" if slots[slot] == name else f"both {slots[slot]} and {name}, which share a slot"
                raise InputError(f"{label} cannot take {cause}", "Leave one out.")
            slots[slot] = name

    def check(self, stats: Collection[str]) -> None:
        """Raise for the first name that means nothing."""
        file, place = self._file, self._document.place
        for name, faction in file.factions.items():
            for unit in (it for it in faction.units if it not in file.units):
                raise unknown("unit", unit, file.units, place("factions", name, "units"))
            if not self.units[name]:
                named = [*self._named_by_units][:10]
                fix = 'List them, as in units = ["guard", "archer"].' + f" Units name: {', '.join(named)}." * bool(
                    named
                )
                raise InputError("this faction has no units", fix, place("factions", name))
        if not self.named and not file.upgrades:
            return
        known = set[str]().union(*map(self.names_of, file.units))
        for name, upgrade in file.upgrades.items():
            if name in (*known, *stats, *file.counters):
                fix = "Rename one: each can be written in a side's brackets, or counted in a list."
                raise InputError("a unit, tag, faction, stat or counter has this name", fix, place("upgrades", name))
            for taker in (it for it in upgrade.units if it not in known):
                raise unknown("unit, tag or faction", taker, sorted(known), place("upgrades", name, "units"))
            for weapon in (it for it in upgrade.replaces if it not in file.weapons):
                raise unknown("weapon", weapon, file.weapons, place("upgrades", name, "replaces"))
        known = known.union(file.upgrades, *(it.tags for it in file.upgrades.values()))
        for key, rules in list_rules(file).items():
            for name in (it for it in rules.takes if it not in known):
                raise unknown("unit, tag, faction or upgrade", name, sorted(known), place(*key, "takes", name))

    def idle(self) -> Iterator[InputError]:
        """Warnings of what no list can use."""
        file, place = self._file, self._document.place
        strays = [it for it, row in file.units.items() if "cost" in row.stats and not self.of(it)]
        if file.factions and strays:
            others = f", nor {'is' if len(strays) == 2 else 'are'} {len(strays) - 1} more" * (len(strays) > 1)
            cause = f"this unit has a cost but is in no faction, so no list has it{others}"
            yield InputError(cause, "Add it to the units of a faction, or of several.", place("units", strays[0]))
        for name, it in file.upgrades.items():
            if not (
                it.stats
                or it.tags
                or it.weapons
                or it.replaces
                or "abilities" in self._document.tables["upgrades"][name]
            ):
                fix = "Give it stats, tags, weapons or abilities."
                yield InputError("this upgrade changes nothing", fix, place("upgrades", name))
