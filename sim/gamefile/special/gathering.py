"""Gathering a game's special rules: its own, those that it takes from the library, and the counters that they need."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from pydantic import Field

from fairfight.sim import limits
from fairfight.sim.errors import InputError, Place, unknown
from fairfight.sim.formula.syntax import parse, plain_name
from fairfight.sim.gamefile.checking import Listing, Section, Value, checked, read_listing
from fairfight.sim.gamefile.document import Document, found_at, merged, with_value
from fairfight.sim.gamefile.schema import Counter, read_face
from fairfight.sim.gamefile.special.library import library
from fairfight.sim.gamefile.special.numbers import numbers_in
from fairfight.sim.gamefile.special.schema import (
    CALLS,
    SPECIAL_SECTIONS,
    Ability,
    Card,
    Deck,
    Measure,
    Pool,
    Run,
    SpecialFile,
)
from fairfight.sim.gamefile.special.slips import refuse_slips, unknown_ability

USES, COOLDOWN, AURA = "{} uses", "{} cooldown", "{} aura"
"""The counters that the engine keeps for an ability. No name in a game file has a space."""
_FORGOTTEN: dict[str, dict[str, Any]] = {"game": {}, "round": {"lasts": 1}, "turn": {"until": "next_turn_start"}}
_UNLESS_GIVEN = {
    **{("abilities", key): Ability.model_fields[key].default for key in ("targets", "cooldown")},
    **{("counters", key): Counter.model_fields[key].default for key in ("max", "start")},
}
_NO_FORMULAS = (
    "about",
    "like",
    "on",
    "aims_at",
    "per",
    "held_by",
    "weapon",
    "scenarios",
    "terrain",
    "terrain_of",
    "summoned",
    "tags",
    "until",
    "needs",
    "ends_at",
    "each",
)
_FOR_THE_TABLE = ("skirmish", "defaults", "abilities")
_PLACE = re.compile("[0-9]{1,4}")


class _Row(Section):
    abilities: Listing = Field(default_factory=dict)


class Special:
    """A unit's `abilities` that is a number or a formula is a stat like any other."""

    def __init__(self, document: Document, is_read: bool) -> None:
        """An engine with rules of its own does not read them, and may give their keys other meanings."""
        self._document, self.tables = document, document.tables
        """The game's tables without the lists of abilities, and with the counters that abilities bring."""
        self.abilities: dict[str, Ability] = {}
        self.decks: Mapping[str, Deck] = {}
        self.pools: Mapping[str, Pool] = {}
        self.measures: Mapping[str, Measure] = {}
        self.runs: Mapping[str, Run] = {}
        self.listed: dict[tuple[str, ...], Mapping[str, Value]] = {}
        """By the key of a unit, weapon, upgrade or faction, or of the defaults. One given no number has True."""
        self.brought_by: dict[str, str] = {}
        """The ability that each such counter comes from."""
        self.taken_at: dict[str, tuple[str, ...]] = {}
        """For each rule that is the library's alone, the list that first names it."""
        self._written: dict[str, Any] = {}
        self._listings: dict[tuple[str, ...], Mapping[str, Value]] = {}
        """With what is granted, each under its whole key."""
        self._is_read = is_read
        if is_read:
            self._read()

    def _read(self) -> None:
        document, written = self._document, {key: self.tables[key] for key in SPECIAL_SECTIONS if key in self.tables}
        refuse_slips(document)
        if isinstance(own := written.get("abilities"), dict):
            written["abilities"] = {name: self._over_library(name, row) for name, row in own.items()}
        file = checked(SpecialFile, written, document) if written else None
        if file:
            self.decks, self.pools, self.measures, self.runs = file.decks, file.pools, file.measures, file.runs
            self.abilities |= file.abilities
            self._written |= written.get("abilities", {})
        bare: dict[str, Any] = {}
        for key, row in _rows(self.tables):
            if isinstance(row.get("abilities"), list | dict):
                self.listed[key] = checked(_Row, {"abilities": row["abilities"]}, document, *key).abilities
                stats = {stat: it for stat, it in row.items() if stat != "abilities"}
                if key[1:]:
                    bare.setdefault(key[0], {})[key[1]] = stats
                else:
                    self.tables = with_value(self.tables, key, stats)
                self._take(self.listed[key], (*key, "abilities"))
        self.tables = {**self.tables, **{section: {**self.tables[section], **rows} for section, rows in bare.items()}}
        for name, counter in _table(document.tables, "counters").items():
            if isinstance(counter, dict) and "grants" in counter:
                self._take(checked(Counter, counter, document, "counters", name).grants, ("counters", name, "grants"))
        for name in file.abilities if file else ():
            self._take_what_it_needs(name)

    def _over_library(self, name: str, row: Any) -> Any:
        if not isinstance(row, dict) or "like" not in row:
            return row
        like = checked(Ability, {"like": row["like"]}, self._document, "abilities", name).like
        if like not in library():
            raise unknown(
                "rule in the library called", like, library(), self._document.place("abilities", name, "like")
            )
        return merged(library()[like], row)

    def _take(self, listed: Mapping[str, Value], key: tuple[str, ...]) -> None:
        self._listings |= {key: listed} if listed else {}
        for name, number in listed.items():
            if name not in self.abilities:
                if name not in library():
                    raise unknown_ability(name, [*self.abilities, *library()], self.place(*key))
                self.abilities[name] = checked(Ability, library()[name], self._document, "abilities", name)
                self._written[name], self.taken_at[name] = library()[name], key
                self._take_what_it_needs(name)
            if self.abilities[name].x is None and number not in (0, 1) and not _is_a_test(number):
                fix = f"Take the number out, or add x = {number} under [abilities.{name}] and read it in a formula."
                fix = f"Take the number out, or write your own [abilities.{name}]." if name in self.taken_at else fix
                raise InputError(f"the ability {name} takes no number", fix, self.place(*key))

    def _take_what_it_needs(self, name: str) -> None:
        ability, written = self.abilities[name], self._written[name]
        self._take(ability.grants, ("abilities", name, "grants"))
        for called in ability.calls(*CALLS):
            if called not in self.abilities and called in library():
                self.abilities[called] = checked(Ability, library()[called], self._document, "abilities", called)
                self._written[called], self.taken_at[called] = library()[called], ("abilities", name)
                self._take_what_it_needs(called)
        for counter, row in ability.counters.items():
            if counter not in _table(self.tables, "counters"):
                self.tables = with_value(self.tables, ("counters", counter), written["counters"][counter])
                self.brought_by[counter] = name
                self._take(row.grants, ("counters", counter, "grants"))
            self._listings |= {("abilities", name, "counters", counter, "grants"): row.grants} if row.grants else {}

    def place(self, *key: str | int) -> Place:
        """Where it is written. A counter may be under the ability that brings it, and a library rule is where it is
        first named."""
        bringer = key[:1] == ("counters",) and key[1:] and self.brought_by.get(str(key[1]))
        key = ("abilities", bringer, *key) if bringer else key
        place = self._document.place(*key)
        named_at = key[:1] == ("abilities",) and key[1:] and self.taken_at.get(str(key[1]))
        return self.place(*named_at)._replace(key=place.key) if named_at else place

    def hidden_counters(self) -> Iterator[tuple[str, Counter]]:
        """Limits on uses, cooldowns and auras are counters, which no formula can name."""
        for name, ability in self.abilities.items():
            if ability.times is not None:
                time = _FORGOTTEN[ability.per]
                yield USES.format(name), _counter(max=limits.COUNTER_MAX, held_by=ability.held_by, **time)
            if ability.cooldown:
                yield COOLDOWN.format(name), _counter(lasts=ability.cooldown + 1, held_by=ability.held_by)
            if ability.is_aura:
                yield AURA.format(name), _counter(max=limits.COUNTER_MAX)

    def added_cards(self, deck: str) -> list[Card]:
        """Those that any ability can shuffle into it."""
        paths = (key[1:] for ability in self.abilities.values() for key in ability.formulas)
        return list(dict.fromkeys(read_face(path[2]) for path in paths if path[:2] == ("adds", deck) and path[2:]))

    @cached_property
    def in_full(self) -> Mapping[str, Any]:
        """The game's tables with the library's rules written out, and each list of abilities as a table."""
        tables = {**self.tables, "abilities": self._written} if self._written else self.tables
        for key, listed in self._listings.items():
            tables = with_value(tables, key, dict(listed))
        for name, row in _table(_table(tables, "skirmish"), "abilities").items() if self._is_read else ():
            if isinstance(row, dict) and (like := plain_name(str(row.get("like")))) in library():
                tables = with_value(tables, ("skirmish", "abilities", name), merged(library()[like], row))
        return tables

    def at(self, key: tuple[str, ...]) -> Any:
        """What an ability, counter, deck or pool has at this key, or has unless given. None if there is nothing."""
        if self.is_part(key):
            whole, place = found_at(self.in_full, key[:-1]), int(key[-1])
            parts = whole if isinstance(whole, list) else [number.value for number in numbers_in(whole)]
            return parts[place - 1] if 1 <= place <= len(parts) else None
        found = found_at(self.in_full, key)
        is_a_key = len(inner := in_its_section(key)) == 3 and found_at(self.in_full, key[:-1]) is not None
        return _UNLESS_GIVEN.get((inner[0], key[-1])) if found is None and is_a_key else found

    def is_part(self, key: tuple[str, ...]) -> bool:
        """Whether it leads to one number of a formula, or to one card of a deck."""
        inner, sections = in_its_section(key), (*SPECIAL_SECTIONS, "counters")
        if not (self._is_read and inner[3:] and inner[0] in sections and _PLACE.fullmatch(key[-1])):
            return False
        kinds = list if key[0] == "decks" else int | float | str
        return inner[2] not in _NO_FORMULAS and isinstance(found_at(self.in_full, key[:-1]), kinds)

    def part_in_words(self, key: tuple[str, ...]) -> str:
        """Which number or card it leads to, or "" for any other key."""
        if not self.is_part(key) or self.at(key) is None:
            return ""
        if key[0] == "decks":
            return f"one card of {self.at(key)} in the deck"
        return numbers_in(found_at(self.in_full, key[:-1]))[int(key[-1]) - 1].in_words()

    def with_value(self, key: tuple[str, ...], value: Value) -> Document:
        """The document with a value set, which may be inside a list of abilities, a formula or a library rule."""
        document, whole = self._document, self._with_part(key, value) if self.is_part(key) else value
        key = key[:-1] if self.is_part(key) else key
        if key[0] == "abilities" and key[1] in self.taken_at:
            document = document.with_value(key[:2], {"like": key[1]})
        elif key[0] == "counters" and key[1] in self.brought_by:
            document = document.with_value(key[:2], self.tables["counters"][key[1]])
        if key[:-1] in self._listings and not isinstance(found_at(document.tables, key[:-1]), dict):
            document = document.with_value(key[:-1], dict(self._listings[key[:-1]]))
        elif key[:-1] == _FOR_THE_TABLE and isinstance(listed := found_at(document.tables, key[:-1]), list):
            document = document.with_value(key[:-1], read_listing(listed))
        return document.with_value(key, whole)

    def _with_part(self, key: tuple[str, ...], value: Value) -> Any:
        whole, place, asked_at = found_at(self.in_full, key[:-1]), int(key[-1]), Place(key=".".join(key))
        if isinstance(whole, list):
            if self.at(key) is None:
                raise InputError(f"there is no card {place}", f"Count them from 1 to {len(whole)}.", asked_at)
            return [*whole[: place - 1], value, *whole[place:]]
        numbers = numbers_in(whole)
        if self.at(key) is None:
            each = ", ".join(f"{number} for the {it.typed}" for number, it in enumerate(numbers, 1))
            fix = f"Give {each}." if each else f"Set the whole formula, as {'.'.join(key[:-1])}."
            raise InputError(f'"{whole}" has {len(numbers) or "no"} number{"s" * (len(numbers) != 1)}', fix, asked_at)
        try:
            return numbers[place - 1].replaced(value)
        except InputError as error:
            raise InputError(error.cause, error.fix, error.place._replace(key=asked_at.key)) from None


def in_its_section(key: tuple[str, ...]) -> tuple[str, ...]:
    """As a table has it, if it leads to an ability or a counter that `[skirmish]` adds."""
    return key[1:] if key[:2] in (("skirmish", "abilities"), ("skirmish", "counters")) else key


def _is_a_test(number: Value) -> bool:
    """Of whether a unit has an ability."""
    return isinstance(number, str) and any(node.kind == "name" for node in parse(number).tree.walk())


def _counter(**keys: Any) -> Counter:
    return Counter.model_validate(keys)


def _table(tables: Mapping[str, Any], name: str) -> Mapping[str, Any]:
    """One that is not a table is refused later, with the rest of the file."""
    found = tables.get(name)
    return found if isinstance(found, dict) else {}


def _rows(tables: Mapping[str, Any]) -> Iterator[tuple[tuple[str, ...], Mapping[str, Any]]]:
    for section in ("units", "weapons", "upgrades", "factions"):
        yield from (((section, name), row) for name, row in _table(tables, section).items() if isinstance(row, dict))
    yield ("defaults",), _table(tables, "defaults")
