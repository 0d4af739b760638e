"""Gathering an army's units into one game, in which every unit, weapon and ability has a name of its own."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, count
from typing import NamedTuple

from fairfight._importing.army import Army, Squad, too_many_units
from fairfight._importing.charging import choose_to_charge
from fairfight._importing.draft import Row, System, Unit, UnreadableError
from fairfight._importing.values import number
from fairfight.sim import limits
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.checking import read_listing
from fairfight.sim.gamefile.sergeants import GOES_WITH
from fairfight.sim.gamefile.special.library import library
from fairfight.sim.gamefile.words import unquoted

SERGEANTS = "sergeants"
"""A stat, in a system whose rules count a squad's figures: how many of other kinds go with it."""


class Names:
    """An unlike thing that asks for a name that is taken is told apart by a hint, or else by a number."""

    def __init__(self, taken: Iterable[str] = (), hinted: str = "{} ({})", numbered: str = "{} ({})") -> None:
        self._taken, self._hinted, self._numbered = set(taken), hinted, numbered
        self._given: dict[tuple[str, str], str] = {}
        self._numbers: dict[str, count[int]] = {}

    def give(self, name: str, likeness: str, *hints: str) -> tuple[str, bool]:
        """Its name, and whether it is new: things of one name and likeness are one."""
        if is_new := (key := (plain_name(name), likeness)) not in self._given:
            hinted = (self._hinted.format(name, hint) for hint in hints if hint and hint != name)
            numbered = (self._numbered.format(name, it) for it in self._numbers.setdefault(key[0], count(2)))
            self._given[key] = next(it for it in chain([name], hinted, numbered) if plain_name(it) not in self._taken)
            self._taken.add(plain_name(self._given[key]))
        return self._given[key], is_new


class Group(NamedTuple):
    """A squad: how it is typed as a side, and those of its units that no earlier squad has."""

    name: str
    parts: list[str]
    """Each kind of figure with its head count."""
    units: list[Unit]
    can_attack: bool
    size: float
    """Its points, or else its health."""

    @property
    def side(self) -> str:
        return " + ".join(self.parts)

    @property
    def is_mixed(self) -> bool:
        return len(self.parts) > 1


class Gathered:
    def __init__(self, army: Army, system: System, taken: Iterable[str]) -> None:
        """No unit's own ability is given a name that is `taken`."""
        self.groups: list[Group] = []
        self.weapons: list[Row] = []
        self.abilities: dict[str, dict[str, object]] = {}
        self.factions: dict[str, dict[tuple[str, ...], None]] = {}
        """The units of each of their squads, in order."""
        self.passed_over: dict[str, str] = {}
        """Why each unit that is not imported is not."""
        self._system, self._count, self._factions = system, 0, dict[str, str]()
        self._units, self._abilities = Names(), Names((*taken, *library()), "{} of {}", "{} v{}")
        for squad in army.squads:
            self._add(squad)
        self._name_weapons()

    @property
    def units(self) -> list[Unit]:
        return [unit for group in self.groups for unit in group.units]

    def _add(self, squad: Squad) -> None:
        kinds, side, new = self._kinds(squad), dict[str, int](), []
        for unit, figures in kinds:
            unit.stats |= {"squad": min(figures, limits.FIGURES)} if figures > 1 else {}
        is_whole = len({unit.stats.get("cost") for unit, _ in kinds}) == 1  # else each kind is bought at its own cost
        if is_whole:
            kinds.sort(key=lambda kind: -kind[1] * number(kind[0].stats.get("health", 1)))
            if kinds[1:] and SERGEANTS in self._system.defaults:
                kinds[0][0].stats[SERGEANTS] = sum(figures for _, figures in kinds[1:])
        for at, (unit, figures) in enumerate(kinds):
            name, alike = unit.name, [unit]
            if is_whole and at:
                unit.stats[GOES_WITH] = f"'{unquoted(kinds[0][0].name)}'"
            elif is_whole:
                name, alike = squad.name, [it for it, _ in kinds]
            likeness = repr([(_likeness(it), it.left_out) for it in alike])
            unit.name, is_new = self._units.give(name or "unit", likeness, squad.name, squad.faction)
            new += [unit] * is_new
            side[unit.name] = side.get(unit.name, 0) + figures
        for faction in (squad.faction,) if squad.fielded_by is None else squad.fielded_by:
            if side and plain_name(faction):
                spelt = self._factions.setdefault(plain_name(faction), faction)
                self.factions.setdefault(spelt, {})[tuple(side)] = None
        self._count += len(new)
        if self._count > limits.UNITS:
            raise too_many_units()
        if new:
            parts = [f"{figures} {name}" for name, figures in side.items()]
            can_attack = any(unit.stats.get("attacks") != 0 for unit, _ in kinds)
            fits = sum(side.values()) <= 100 and sum(map(len, parts)) < 500
            size = sum(figures * number(it.stats.get("cost", it.stats.get("health", 1))) for it, figures in kinds)
            self.groups.append(Group(squad.name, parts, new, can_attack and fits, size))

    def _kinds(self, squad: Squad) -> list[tuple[Unit, int]]:
        """Each with its head count. Figures of one name that play alike are one kind."""
        kinds: dict[tuple[str, str], tuple[Unit, int]] = {}
        read = []
        for model in squad.models:
            try:
                read.append((self._system.unit(model), model))
            except UnreadableError as why:
                self.passed_over[model.name] = str(why)
        choose_to_charge([(unit, model.count) for unit, model in read])
        for unit, model in read:
            if model.cost > 0:
                cost = round(float(min(model.cost, 10**6)), 2)
                unit.stats["cost"] = int(cost) if cost.is_integer() else cost
            self._settle(unit)
            first, figures = kinds.get(key := (unit.name, _likeness(unit)), (unit, 0))
            first.left_out = list(dict.fromkeys(filter(None, (*first.left_out, *unit.left_out))))
            kinds[key] = first, figures + model.count
        return list(kinds.values())

    def _settle(self, unit: Unit) -> None:
        """Names its own abilities, and holds it to a game's limits."""
        renamed, bearer = {}, " ".join(re.findall(r"[^\W\d_]+", unit.name))
        for name, keys in unit.own_abilities.items():
            renamed[name], _ = self._abilities.give(name, repr(keys), bearer)
            self.abilities[renamed[name]] = keys
        for row in (unit, *unit.weapons):
            once: dict[str, str] = {}
            for listed in (renamed.get(it, it) for it in row.abilities):
                once.setdefault(next(iter(read_listing([listed]))), listed)
            row.abilities, row.tags = list(once.values()), list(dict.fromkeys(row.tags))
            unit.left_out += row.abilities[limits.ABILITIES :]
            del row.abilities[limits.ABILITIES :]
        unit.left_out += (weapon.name for weapon in unit.weapons[limits.WEAPONS :])
        del unit.weapons[limits.WEAPONS :]
        if not (unit.weapons or self._system.is_stand_in):
            unit.stats["attacks"] = 0

    def _name_weapons(self) -> None:
        """The commonest of a name keeps it, and one that has a single bearer is named for that."""
        names, alike = Names(), dict[str, list[tuple[Row, Unit]]]()
        for unit in self.units:
            for weapon in unit.weapons:
                alike.setdefault(repr(weapon), []).append((weapon, unit))
        for (first, unit), *others in sorted(alike.values(), key=len, reverse=True):
            hint = "" if others else unit.name.partition(" (")[0]
            name, is_new = names.give(first.name or "weapon", repr(replace(first, name="")), hint)
            self.weapons += [first] * is_new
            for weapon in (first, *(it for it, _ in others)):
                weapon.name = name
        self.weapons.sort(key=lambda weapon: weapon.name.casefold())


def _likeness(unit: Unit) -> str:
    return repr((unit.stats, sorted(unit.tags), unit.abilities, sorted(map(repr, unit.weapons))))
