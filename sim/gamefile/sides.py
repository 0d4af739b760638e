"""Sides as designers type them: "6 commando + 4 trooper", "1 rifle[crouching, damage=3]"."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from itertools import groupby, takewhile
from typing import Any

from fairfight.sim import limits
from fairfight.sim.errors import InputError, Place, did_you_mean, nearest
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.checking import check_value
from fairfight.sim.gamefile.game import Game, Value, read_value
from fairfight.sim.gamefile.text import cleaned

SQUAD_LETTERS = 100
"""On average, in a side with as many squads as it can have."""
SIDE_LETTERS = "abcdef"


@dataclass(frozen=True)
class Squad:
    """Like figures."""

    unit: str
    label: str
    """The unit's name as the designer typed it in the game file."""
    count: int
    changes: tuple[tuple[str, Value], ...] = ()
    """Stats, by dotted path, in which it differs from its unit."""
    upgrades: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        """Without its head count."""
        shown = (stat if value is True else f"{stat}={str(value).lower()}" for stat, value in self.changes)
        return f"{self.label}[{', '.join((*self.upgrades, *shown))}]" if self.changes or self.upgrades else self.label

    def stats(self, game: Game) -> dict[str, Any]:
        bought = {stat: it for name in self.upgrades for stat, it in game.file.upgrades[name].stats.items()}
        return game.stats(self.unit) | bought | dict(self.changes)

    def weapons(self, game: Game) -> tuple[str, ...]:
        """Those of an upgrade come before its unit's."""
        weapons = game.weapons(self.unit)
        for upgrade in (game.file.upgrades[name] for name in self.upgrades):
            weapons = (*(upgrade.weapons or ()), *(it for it in weapons if it not in upgrade.replaces))
        return tuple(dict.fromkeys(weapons)) or ("",)

    def abilities(self, game: Game) -> dict[str, Value]:
        """Its unit's, its upgrades', and any that it is given."""
        own = {ability: number for stat, number in self.changes if (ability := game.ability_at(stat))}
        for name, number in own.items():
            place = Place(key=f"{self.label}.{name}")
            if name not in game.special.abilities:
                fix = f'Give it to the unit, as {self.label}.{name}=1, or add [abilities.{name}] with like = "{name}".'
                raise InputError(f"this game does not take {name} from the library", fix, place)
            if game.special.abilities[name].x is None and number not in (0, 1):
                raise InputError(f"the ability {name} takes no number", "Give true or false.", place)
        bought = (game.special.listed.get(("upgrades", name), {}) for name in self.upgrades)
        return game.abilities(self.unit) | {name: it for listed in bought for name, it in listed.items()} | own


@dataclass(frozen=True)
class Side:
    squads: tuple[Squad, ...]
    title: str = ""
    """For a side that has a name of its own, as a scenario's teams do."""

    def __post_init__(self) -> None:
        if not 1 <= self.figures <= limits.FIGURES or len(self.squads) > limits.SQUADS:
            fix = f"A side has from 1 to {limits.FIGURES:,} figures, in at most {limits.SQUADS} squads."
            raise InputError(f'"{self.name[:100]}" is too {"large" if self.figures else "small"} for a side', fix)

    @property
    def name(self) -> str:
        return self.title or " + ".join(f"{squad.count} {squad.title}" for squad in self.squads)

    @property
    def figures(self) -> int:
        return sum(squad.count for squad in self.squads)


def read_side(game: Game, text: str) -> Side:
    """A squad with no number is one figure, and like squads next to each other are one."""
    squads, rest = [], cleaned(text).strip()
    if not rest or len(rest) > limits.SQUADS * SQUAD_LETTERS:
        raise InputError(
            "a side is empty, or far too long", f'Write it like "3 {game.label(next(iter(game.file.units)))}".'
        )
    longest = max(map(len, game.file.units))
    while rest:
        squad, rest = _first_squad(game, rest, text, longest)
        squads.append(squad)
    alike = groupby(squads, lambda squad: replace(squad, count=0))
    return Side(tuple(replace(kind, count=sum(squad.count for squad in run)) for kind, run in alike))


def _first_squad(game: Game, text: str, side: str, longest: int) -> tuple[Squad, str]:
    """A unit's name may hold digits, brackets and plus signs, so the longest reading that names a unit wins."""
    counts = (re.match(rf"([0-9]{{1,9}})\s*{times}(?=\S)", text) for times in ("", r"[x\u00d7*]\s+(?![+,\[])"))
    readings = [(1, text), *((int(counted[1]), text[counted.end() :]) for counted in counts if counted)]
    for count, rest in readings:
        names = ((end.start(), plain_name(rest[: end.start()])) for end in re.finditer(r"[+,\[]|$", rest))
        for end, name in reversed(list(takewhile(lambda it: len(it[1]) <= longest, names))):
            if name in game.file.units:
                return _squad(game, count, rest[:end], rest[end:], side)
    count, rest = readings[-1]
    if re.match(r"[-.,][0-9]|[0-9]", rest):
        raise InputError(f'"{side}" has no whole head count and unit', 'Write it like "3 archer".')
    name = re.split(r"[+,\[]", rest)[0]
    if not name.strip():
        raise InputError(f'a unit\'s name is missing in "{side}"', 'Write it like "2 archer + 1 knight".')
    if re.search(r"\s(and|&|with)\s+[0-9]", name, re.IGNORECASE):
        raise InputError(f'"{side}" cannot be read', 'Join its squads with +, as in "2 archer + 1 knight".')
    return _squad(game, count, name.strip(), rest[len(name) :], side)


def _squad(game: Game, count: int, name: str, rest: str, side: str) -> tuple[Squad, str]:
    unit = game.unit_id(name)
    match = re.fullmatch(r"(?:\[((?:[^\[\]]|\[[^\[\]]*\])*)\])?\s*(?:[+,]\s*(\S.*))?", rest, re.DOTALL)
    if match is None:
        raise InputError(f'"{side}" cannot be read', f'Write it like "2 {name} + 1 {name}[health=3]".')
    changes, upgrades = {}, []
    for change in re.findall(r"(?:\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\]|[^,])+", match[1] or ""):
        stat, given, value = change.partition("=")
        if not given and plain_name(stat) in game.file.upgrades:
            upgrades.append(plain_name(stat))
        else:
            changes[_stat_path(game, unit, stat.strip())] = check_value(read_value(value)) if given else True
    game.factions.check_upgrades(unit, upgrades)
    return Squad(unit, game.label(unit), count, tuple(changes.items()), tuple(upgrades)), match[2] or ""


def _stat_path(game: Game, unit: str, stat: str) -> str:
    try:
        return game.stat_path(unit, stat)
    except InputError as error:
        raise InputError(error.cause, did_you_mean(stat, game.file.upgrades, 0.8) or error.fix, error.place) from None


def with_change(game: Game, sides: tuple[Side, ...], path: str, value: Value) -> tuple[Game, tuple[Side, ...]]:
    """Apply a change that may be for one side alone (`a.rifle.damage`), or a head count (`b.commando.count`)."""
    letter, _, rest = path.strip().partition(".")
    chosen = SIDE_LETTERS[: len(sides)].find(letter.casefold()) if len(letter) == 1 else -1
    if chosen < 0 or "." not in rest:
        chosen, rest = -1, path
    name, _, last = rest.rpartition(".")
    first, _, second = name.partition(".")
    if chosen < 0 and plain_name(second) in game.file.units and any(_is_called(side, first) for side in sides):
        fix = f"Sides are a, b and so on, in the order listed: a.{second}.{last}."
        raise InputError(f'a side cannot be named as "{first}" here', fix, Place(key=path))
    if game.is_ability_key(rest):
        if chosen >= 0:
            fix = f"Leave out the {letter}. For one side alone, give the ability an x, and set {letter}.UNIT.ABILITY."
            raise InputError("an ability's keys are the same for every side", fix, Place(key=path))
        return game.changed(path, value), sides
    if plain_name(last) == "count" and name and "count" not in game.stat_names:
        unit, stat = game.unit_id(name), ""
        if type(value) is not int or value < 0:
            raise InputError(f"a head count cannot be {value}", "Give a whole number.", Place(key=path))
    elif chosen < 0:
        return game.changed(path, value), sides
    else:
        unit, stat = game.split_path(rest)

    def changed(squad: Squad) -> Squad:
        if squad.unit != unit:
            return squad
        if stat:
            return replace(squad, changes=tuple({**dict(squad.changes), stat: check_value(value)}.items()))
        return replace(squad, count=int(value))

    among = [number for number in range(len(sides)) if chosen in (-1, number)]
    present = [squad for number in among for squad in sides[number].squads]
    if all(squad.unit != unit for squad in present):
        where = "this fight" if chosen < 0 else f"side {letter} ({sides[chosen].name})"
        raise InputError(
            f"{where} has no {game.label(unit)}", nearest(unit, (s.label for s in present)), Place(key=path)
        )
    return game, tuple(
        replace(side, squads=tuple(map(changed, side.squads))) if number in among else side
        for number, side in enumerate(sides)
    )


def _is_called(side: Side, name: str) -> bool:
    """A team's title has its tactic after its name."""
    return plain_name(side.title.partition(" (")[0]) == plain_name(name)
