"""What to vary and over which values, as designers write it: `naught.armour=4..8`, `fight=d4..d12`, `turn_order`."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import Any, NamedTuple

from fairfight.analysis.matchups.choosing import plain_value
from fairfight.sim.errors import InputError, nearest
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.game import Game, Value, read_value

DICE = (2, 3, 4, 6, 8, 10, 12, 20, 100)
"""The dice that a run such as `d4..d12` goes through."""
MOST_VALUES = 1_000

_NUMBER = r"[+-]?[0-9]{1,9}(?:\.[0-9]{1,6})?"
_DIE = r"([0-9]{0,4})d([0-9]{1,5})"
_FORMS = "Write values like 4..8, 1..36:5, d4..d12, 3+..6+ or 1,2,5."


class Variation(NamedTuple):
    path: str
    values: tuple[Value, ...]


def read_variation(game: Game, text: str) -> Variation:
    """From `PATH=VALUES`, or from a ruling's name alone."""
    path, given, values = text.partition("=")
    return variation(game, path, values if given else None)


def variation(game: Game, path: str, values: str | Iterable[Any] | None) -> Variation:
    """With no `values`, it is a ruling over its choices."""
    path = path.strip()
    if values is None:
        if (ruling := game.file.rulings.get(plain_name(path))) is None:
            fix = f"Write it like {path}=1..5."
            if game.file.rulings and "." not in path:
                fix += f" Only a ruling needs none. {nearest(path, game.file.rulings)}"
            raise InputError(f'"{path}" is given no values', fix)
        values = ruling.alternatives
        values = values if isinstance(ruling.default, str | bool) else sorted(values)
    if not isinstance(values, Iterable):
        values = [values]
    every = read_values(values) if isinstance(values, str) else map(plain_value, values)
    distinct: dict[Value, None] = {}
    for value in every:
        distinct[value] = None
        _check_length(len(distinct))
    if not distinct:
        raise InputError(f'"{path}" is given no values', _FORMS)
    return Variation(path, tuple(distinct))


def read_values(text: str) -> list[Value]:
    """Single values and runs, with commas between them.

    A run of dice goes through the usual ones, `DICE`, unless it has a step or an odd die at one end.
    """
    return [value for item in _items(text) for value in (_run(item) if ".." in item else [read_value(item)])]


def _items(text: str) -> list[str]:
    """Commas inside a formula's brackets are its own."""
    items, depth = [""], 0
    for letter in text.replace("\u2026", ".."):
        depth += (letter in "([") - (letter in ")]")
        if letter == "," and not depth:
            items.append("")
        else:
            items[-1] += letter
    return [item.strip() for item in items if item.strip()]


def _run(written: str) -> list[Value]:
    ends, _, step = re.sub(r"\s", "", written.lower()).partition(":")
    if step and not (re.fullmatch(_NUMBER, step) and Decimal(step)):
        raise InputError(f'the step in "{written}" must be a number, and not 0', _FORMS)
    if match := re.fullmatch(rf"({_NUMBER})(\+?)\.\.\.?({_NUMBER})\2", ends):
        numbers = _steps(match[1], match[3], step)
        return [f"{number}+" for number in numbers] if match[2] else list(numbers)
    if match := re.fullmatch(rf"{_DIE}([+-][0-9]{{1,4}}|)\.\.\.?{_DIE}\3", ends):
        count, faces, bonus, last_count, last_faces = match.groups()
        if (count or "1") == (last_count or "1"):
            return [f"{count}d{size}{bonus}" for size in _dice(int(faces), int(last_faces), step)]
        if faces == last_faces:
            return [f"{number}d{faces}{bonus}" for number in _steps(count or "1", last_count or "1", step)]
    raise InputError(f'"{written}" is not a run of values', _FORMS)


def _dice(first: int, last: int, step: str) -> list[int] | list[int | float]:
    if step or first not in DICE or last not in DICE:
        return _steps(str(first), str(last), step)
    return sorted((die for die in DICE if min(first, last) <= die <= max(first, last)), reverse=first > last)


def _steps(first: str, last: str, step: str) -> list[int | float]:
    start, span = Decimal(first), Decimal(last) - Decimal(first)
    stride = Decimal(step or 1).copy_sign(span)
    _check_length(count := int(span / stride) + 1)
    return [float(value) if value % 1 else int(value) for value in (start + stride * k for k in range(count))]


def _check_length(count: int) -> None:
    if count > MOST_VALUES:
        raise InputError(f"that is over {MOST_VALUES:,} values", "Take longer steps, as in 1..5000:100.")
