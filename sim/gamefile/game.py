"""A game: a checked game file, with any stats and rulings that have been changed since it was read."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any

from fairfight.sim.errors import InputError, Place, nearest, unknown
from fairfight.sim.formula.syntax import Formula, like_dice, parse, plain_name, plain_path
from fairfight.sim.gamefile.checking import Value, check_value, checked, read_value
from fairfight.sim.gamefile.document import Document, Key, found_at
from fairfight.sim.gamefile.factions import FACTION, Factions
from fairfight.sim.gamefile.names import Names
from fairfight.sim.gamefile.players import SCRIPTS, Players
from fairfight.sim.gamefile.schema import BoutSection, Counter, GameFile, Unit, Weapon
from fairfight.sim.gamefile.special.gathering import Special
from fairfight.sim.gamefile.special.library import library
from fairfight.sim.gamefile.special.schema import Ability
from fairfight.sim.gamefile.upgrading import moved_keys

__all__ = ["Game", "Value", "flattened", "read_value"]

ENGINE_STATS = {"health": 1, "attacks": 1}
"""The stats that every unit has, unless it says otherwise."""
ANALYSIS_STATS = ("cost", "squad")
WEAPON_STATS = ("reach", "reload", "ammo")
"""The engine reads them where a weapon or its bearer has them."""
_ALWAYS_STATS = (*ANALYSIS_STATS, *WEAPON_STATS)
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def flattened(table: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """Each value under its dotted path."""
    for name, value in table.items():
        if isinstance(value, dict):
            yield from ((f"{name}.{path}", inner) for path, inner in flattened(value))
        else:
            yield name, value


def _names_in(written: Any) -> Iterator[str]:
    """Every key, and every tag."""
    if isinstance(written, list):
        for inner in written:
            yield from _names_in(inner)
    elif isinstance(written, dict):
        yield from written
        yield from re.findall(r"\w+", plain_name(str(written.get("tags", ""))))
        yield from _names_in([inner for inner in written.values() if isinstance(inner, dict | list)])


@dataclass(frozen=True, eq=False)
class Game:
    """Never changed in place. `load` makes one, and checks it."""

    document: Document
    id: str
    """How it was asked for: a shipped game's name, or a path."""
    check: Callable[[Game], None]
    """Its engine's, which raises an `InputError` for a mistake. It runs after every change."""
    changes: Mapping[str, Value] = field(default_factory=dict)
    """What differs from the file, by path or by a ruling's name."""
    renumbered_from: Game | None = None
    """A checked game from which it differs only by one number for another, so that all its names are the same."""
    reads_abilities: bool = False
    """Whether its engine does."""
    players: Players = SCRIPTS

    @property
    def original(self) -> Game:
        """What is found out about this game's names and formulas holds for every game with the same original."""
        return self.renumbered_from or self

    @cached_property
    def file(self) -> GameFile:
        shared = {name: table for name, table in self.special.tables.items() if name in GameFile.model_fields}
        return checked(GameFile, shared, self.document)

    @cached_property
    def special(self) -> Special:
        return Special(self.document, self.reads_abilities)

    @cached_property
    def counters(self) -> Mapping[str, Counter]:
        """The file's, and then those that are kept for its abilities."""
        return self.file.counters | dict(self.special.hidden_counters())

    @property
    def name(self) -> str:
        return self.file.name or self.id

    @property
    def names(self) -> Names:
        """What its things are called in front of people."""
        return Names(self.document.tables)

    @cached_property
    def rulings(self) -> Mapping[str, Value]:
        """Each ruling as it now stands."""
        return {name: self.changes.get(name, ruling.default) for name, ruling in self.file.rulings.items()}

    @cached_property
    def rows(self) -> Mapping[tuple[str, ...], Unit | Weapon]:
        """Every row of stats, by its key in the file."""
        units = {("units", name): unit for name, unit in self.file.units.items()}
        weapons = {("weapons", name): weapon for name, weapon in self.file.weapons.items()}
        upgrades = {("upgrades", name): upgrade for name, upgrade in self.file.upgrades.items()}
        return dict([*units.items(), (("defaults",), self.file.defaults), *weapons.items(), *upgrades.items()])

    @cached_property
    def factions(self) -> Factions:
        return Factions(self.file, self.document)

    @cached_property
    def tags(self) -> frozenset[str]:
        tagged = (*(row.tags for row in self.rows.values()), *(it.tags for it in self.special.abilities.values()))
        return frozenset(tag for tags in tagged for tag in tags)

    @cached_property
    def stat_names(self) -> frozenset[str]:
        """Every stat that any unit or weapon has."""
        return frozenset(stat for row in self.rows.values() for stat in row.stats) | frozenset(ENGINE_STATS)

    def __getstate__(self) -> dict[str, Any]:
        state = {it.name: getattr(self, it.name) for it in fields(self) if it.name != "renumbered_from"}
        return state if self.players.names else state | {"players": SCRIPTS}

    def played_by(self, players: Players) -> Game:
        """The same in all else, so it starts with all that has been worked out for this."""
        if players is self.players:
            return self
        game = replace(self, players=players, renumbered_from=self.original)
        vars(game).update({name: it for name, it in vars(self).items() if name not in vars(game)})
        return game

    def place(self, *key: str | int) -> Place:
        return self.special.place(*key)

    def formula(self, written: Value, *key: str | int) -> Formula:
        """Read what is written at `key`."""
        if (formula := self.original._formulas.get((written, key))) is None:
            formula = self.original._formulas[written, key] = parse(written, self.place(*key), self.like_dice)
        return formula

    @cached_property
    def like_dice(self) -> frozenset[str]:
        """The words of its own names that could also be dice."""
        if self.renumbered_from:
            return self.renumbered_from.like_dice
        return like_dice(set(_names_in(self.document.tables)))

    @cached_property
    def _formulas(self) -> dict[tuple[Value, Key], Formula]:
        return {}

    def unit_id(self, name: str) -> str:
        """The unit that a designer means, whatever the letter case, and in the plural too."""
        plain = plain_name(name)
        for meant in (plain, plain.removesuffix("s"), plain.removesuffix("es"), re.sub("ies$", "y", plain)):
            if meant in self.file.units:
                return meant
        raise unknown("unit", name, map(self.label, self.file.units), Place(self.id))

    def label(self, unit: str) -> str:
        """The unit's name as the designer typed it."""
        return self.document.spelling("units", unit)

    def stats(self, unit: str) -> dict[str, Any]:
        """The unit's stats by dotted path, with the defaults that it does not override, and then its abilities."""
        own = dict(flattened(self.file.units[unit].stats))
        own |= {stat: value for stat, value in flattened(self.file.defaults.stats) if stat not in own}
        return own | self.as_stats(self.abilities(unit))

    def abilities(self, unit: str) -> dict[str, Value]:
        """Its own, its one faction's and the defaults', but not its weapons'. One taken away has 0 or False."""
        own, usual = (self.special.listed.get(key, {}) for key in (("units", unit), ("defaults",)))
        if self.file.factions and len(factions := self.factions.of(unit)) == 1:
            usual = {**self.special.listed.get(("factions", *factions), {}), **usual}
        return {**own, **{name: number for name, number in usual.items() if name not in own}}

    def as_stats(self, listed: Mapping[str, Value]) -> dict[str, Value]:
        """Abilities under the names by which they are set, each with its number if it takes one."""
        usual = {name: self.special.abilities[name].x for name in listed}
        return {self.ability_stat(name): (usual[name] or it) if it is True else it for name, it in listed.items()}

    def ability_stat(self, name: str) -> str:
        is_taken = any(name in names for names in (self.stat_names, self.tags, self.file.counters, _ALWAYS_STATS))
        return f"abilities.{name}" if is_taken else name

    def ability_at(self, stat: str) -> str:
        """The ability, of the game or the library, that a stat's path stands for; or ""."""
        name = stat.removeprefix("abilities.")
        is_meant = name != stat or self.ability_stat(name) == name
        return (
            name if self.reads_abilities and is_meant and (name in self.special.abilities or name in library()) else ""
        )

    def weapons(self, unit: str) -> tuple[str, ...]:
        """A unit with none listed has the one plain weapon, ""."""
        listed = self.file.units[unit].weapons
        return (listed if listed is not None else self.file.defaults.weapons) or ("",)

    def stat_path(self, unit: str, stat: str) -> str:
        """The plain path of a stat that can be set on this unit. Tags and counters can be set as stats are."""
        path = plain_path(stat)
        if ability := self.ability_at(path):
            return self.ability_stat(ability)
        if path == "health_left" and self.reads_abilities:
            return path
        others = {*self.stat_names, *ANALYSIS_STATS, *WEAPON_STATS, *self.tags, *self.file.counters}
        known = [*self.stats(unit), *sorted(others)]
        nested = "." in path and isinstance(self.file.units[unit].stats.get(path.split(".")[0]), dict)
        if path not in (*known, FACTION) and not nested:  # the engine judges nested stats
            fix = nearest(stat, known)
            if path == "abilities" and self.reads_abilities:
                fix = f"Set one ability at a time, as in {self.label(unit)}.regeneration=1. 0 takes it away."
            elif any(self.is_only_on_the_table(section, path) for section in ("abilities", "defaults")):
                fix = f"Only a table has it. Set it for one side as a.{self.label(unit)}.{path}, or as defaults.{path}."
            raise InputError(f'{self.label(unit)} has no stat "{stat}"', fix, Place(self.id))
        return path

    def split_path(self, path: str) -> tuple[str, str]:
        """A unit and one of its stats, from "unit.stat". A unit's name may have dots in it."""
        cuts = [cut for cut, letter in enumerate(path) if letter == "."]
        if not cuts:
            raise self._no_ruling(path)
        cut = next((cut for cut in reversed(cuts) if plain_name(path[:cut]) in self.file.units), cuts[0])
        unit = self.unit_id(path[:cut])
        return unit, self.stat_path(unit, path[cut + 1 :])

    def _no_ruling(self, name: str) -> InputError:
        error = unknown("ruling", name, self.file.rulings, Place(self.id))
        if (key := plain_name(name)) in BoutSection.model_fields:
            fix = f"The setting is bout.{key}, or for a skirmish skirmish.{key} or scenarios.NAME.{key}."
        elif key in self.stat_names:
            fix = f"For the stat, say whose it is: {self.label(next(iter(self.file.units)))}.{key}."
        else:
            fix = error.fix
        return InputError(error.cause, fix, error.place)

    def changed(self, path: str, value: Value) -> Game:
        """A copy with one thing different: a ruling, `UNIT.STAT`, `WEAPON.STAT`, or any key such as `bout.target`."""
        value = check_value(value)
        if (ruling := plain_name(path)) in self.file.rulings:
            game = self.variant(self.document, {ruling: self._choice(ruling, value)})
        else:
            key = self.key_of(path)
            if key[0] == "units" and key[-1] == "health_left":
                fix = f'Give it to one side, as a.{key[1]}.health_left, or write "1 {key[1]}[health_left=3]".'
                raise InputError("only a squad can start hurt, and not a unit", fix, Place(key=path))
            name = ".".join(self.split_path(".".join(key[1:])) if key[0] == "units" else key)
            was = self.stats(key[1]).get(key[2]) if key[0] == "units" and len(key) == 3 else None
            like = self.original if isinstance(was, int | float) and not isinstance(value, str) else None
            game = self.variant(self.special.with_value(key, value), {name: value}, like)
        self.check(game)
        return game

    def variant(self, document: Document, changes: Mapping[str, Value], renumbered_from: Game | None = None) -> Game:
        """A copy that has not been checked. Its players remember the game as it was written."""
        players, changes = replace(self.players, written=self.players.written or self), {**self.changes, **changes}
        return replace(self, document=document, changes=changes, renumbered_from=renumbered_from, players=players)

    def key_of(self, path: str) -> tuple[str, ...]:
        """Where a path leads in the game file."""
        head, *rest = map(plain_name, path.split("."))
        if rest and head not in self.file.units:
            if moved := moved_keys(self.document.tables, head):
                if ".".join(rest) not in moved:
                    raise unknown(f"key of {head} called", ".".join(rest), moved, Place(self.id))
                return moved[rest[0]]
            if key := self._key_on_the_table(head, rest):
                return key
            if head in self.file.weapons:
                head, rest = "weapons", [head, *rest]
            elif self.is_ability_key(path) and head != "abilities":
                if rest[0] not in Ability.model_fields:
                    raise unknown(f"key of {head} called", rest[0], Ability.model_fields, Place(self.id))
                head, rest = "abilities", [head, *rest]
            if head == "abilities" and self.reads_abilities and rest[0] not in self.special.abilities:
                raise unknown("ability", rest[0], self.special.abilities, Place(self.id))
            if head == "units":
                return self.key_of(path.split(".", 1)[1])
            if head == "weapons" and rest[0] not in self.file.weapons:
                raise unknown("weapon", rest[0], self.file.weapons, Place(self.id))
            if head in ("upgrades", "factions") and rest[0] not in getattr(self.file, head):
                raise unknown(head[:-1], rest[0], getattr(self.file, head), Place(self.id))
            row = 0 if head == "defaults" else 1
            if head in ("weapons", "upgrades", "factions", "defaults") and (
                ability := self.ability_at(".".join(rest[row:]))
            ):
                return (head, *rest[:row], "abilities", ability)
            known = {*self.stat_names, *ANALYSIS_STATS, *WEAPON_STATS, "uses", "aims_at"}
            if head in ("weapons", "defaults") and rest[-1] not in known:
                raise unknown("stat", rest[-1], sorted(known), Place(self.id))
            if head in ("bout", "answer", "defaults", "lists") or isinstance(self.special.tables.get(head), dict):
                return (head, *rest)
            if head == "abilities" and self.reads_abilities:
                return (head, *rest)
            sections = {"counters": self.file.counters, "decks": self.special.decks, "pools": self.special.pools}
            is_a_unit = any(plain_path(path).startswith(f"{unit}.") for unit in self.file.units)
            for section in (section for section, names in sections.items() if head in names and not is_a_unit):
                raise InputError(f'there is no unit "{head}"', f'Did you mean "{section}.{path}"?', Place(self.id))
        unit, stat = self.split_path(path)
        return ("units", unit, *(("abilities", ability) if (ability := self.ability_at(stat)) else stat.split(".")))

    def _key_on_the_table(self, head: str, rest: list[str]) -> tuple[str, ...]:
        """For an ability, a counter or a default that only `[skirmish]` has. Empty for any other path."""
        if head == "defaults":
            if self.is_only_on_the_table("abilities", ability := ".".join(rest).removeprefix("abilities.")):
                return ("skirmish", head, "abilities", ability)
            return ("skirmish", head, *rest) * (rest[0] != "abilities" and self.is_only_on_the_table(head, rest[0]))
        is_short = head not in ("abilities", "counters") and self.is_ability_key(".".join((head, *rest)))
        section, name, *inner = ("abilities", head, *rest) if is_short else (head, *rest)
        if section not in ("abilities", "counters") or not self.is_only_on_the_table(section, name):
            return ()
        if section == "abilities" and inner and inner[0] not in Ability.model_fields:
            raise unknown(f"key of {name} called", inner[0], Ability.model_fields, Place(self.id))
        return ("skirmish", section, name, *inner)

    def is_only_on_the_table(self, section: str, name: str) -> bool:
        """Whether `[skirmish]` adds this to that section."""
        own = self.special.abilities if section == "abilities" else self.special.tables.get(section, ())
        is_added = found_at(self.document.tables, ("skirmish", section, name)) is not None
        return self.reads_abilities and is_added and name not in own

    def is_ability_key(self, path: str) -> bool:
        """Whether it starts with an ability's name, as `burst.targets` does, and not with a unit's or a weapon's."""
        head, _, rest = (path := plain_path(path)).partition(".")
        name = rest.partition(".")[0] if head == "abilities" else head
        is_known = name in self.special.abilities or self.is_only_on_the_table("abilities", name)
        if not is_known or (name == head and head in self.document.tables):
            return False
        return not any(path.startswith(f"{other}.") for other in (*self.file.units, *self.file.weapons))

    def _choice(self, name: str, value: Value) -> Value:
        ruling = self.file.rulings[name]
        value = plain_name(value) if isinstance(value, str) else value
        if isinstance(ruling.default, bool):
            if (truth := _TRUTHS.get(str(value).lower(), value)) in (True, False):
                return bool(truth)
        elif isinstance(value, bool):  # "off" may be one of its words
            words = [word for word in ruling.choices if _TRUTHS.get(str(word)) is value]
            if words:
                return words[0]
        elif value in ruling.choices or not (isinstance(value, str) or isinstance(ruling.default, str)):
            return value
        choices = [str(choice).lower() for choice in ruling.alternatives]
        raise InputError(f'the ruling {name} cannot be "{value}"', nearest(str(value), choices), Place(self.id))
