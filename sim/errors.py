"""The one error that bad input raises, and the means to say where and what to do."""

import sys
from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple

MOST_LISTED = 50
"""Choices in one message: enough for every key of any table."""


class Place(NamedTuple):
    """Where something was written. Any part may be unknown."""

    file: str = ""
    line: int = 0
    key: str = ""
    formula: str = ""
    column: int = 0
    """Of the formula, counted from 0."""
    cell: str = ""
    """In a sheet, such as "D6"."""

    def at(self, column: int) -> "Place":
        """The same formula, pointing at one of its characters."""
        return Place(self.file, self.line, self.key, self.formula, column, self.cell)

    def heading(self) -> str:
        within = f"cell {self.cell}" if self.cell else f"line {self.line}" if self.line else ""
        return ", ".join(part for part in (self.file, within, self.key) if part)

    def marked_formula(self) -> list[str]:
        """The formula around the place, over a line that points at it."""
        if not self.formula:
            return []
        start = max(0, self.column - 50)
        shown = "".join(" " if letter.isspace() else letter for letter in self.formula[start : start + 72])
        return [f"    {shown}", f"    {' ' * (self.column - start)}^"]


NOWHERE = Place()


class InputError(ValueError):
    """Something the designer gave cannot be used. The message says where, why and what to do."""

    def __init__(self, cause: str, fix: str = "", place: Place = NOWHERE) -> None:
        super().__init__(cause, fix, place)
        self.cause, self.fix, self.place = cause, fix, place

    def __str__(self) -> str:
        heading = self.place.heading()
        lines = [f"{heading}: {self.cause}" if heading else self.cause, *self.place.marked_formula()]
        return "\n".join([*lines, self.fix] if self.fix else lines)

    def _render_traceback_(self) -> list[str]:
        """A notebook shows this in place of a traceback."""
        return [f"InputError: {self}"]

    def placed(self, place: Place) -> "InputError":
        """This error at `place`, unless it already knows where it is."""
        return self if self.place != NOWHERE else type(self)(self.cause, self.fix, place)


class TooBigError(InputError):
    """A legal question that is too much work to answer exactly. Simulation still answers it."""


def how_to_install(*packages: str) -> str:
    """A command that reaches the very Python that is running, whether or not its folder is on the PATH."""
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    return " ".join([python, "-m pip install", *(f'"{package}"' for package in packages)])


def closest(name: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The known name that this may be a misspelling of."""
    choices = {choice.casefold(): choice for choice in known}
    close = get_close_matches(name.casefold()[:100], choices, n=1, cutoff=cutoff)
    return choices[close[0]] if close else None


def did_you_mean(name: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    """The question, or nothing if no name is close."""
    meant = closest(name, known, cutoff)
    return "" if meant is None else f'Did you mean "{meant}"?'


def nearest(name: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    """Advice for a name that is not among `known`: the closest one, or else the choices."""
    listed = list({choice.casefold(): choice for choice in known}.values())
    if not listed:
        return "There are none to choose from."
    choose = f"Choose from: {', '.join(listed[:MOST_LISTED])}{', ...' if len(listed) > MOST_LISTED else '.'}"
    return did_you_mean(name, listed, cutoff) or choose


def unknown(what: str, name: str, known: Iterable[str], place: Place = NOWHERE) -> InputError:
    """The error for a `what` ("unit", "stat") that does not exist."""
    return InputError(f'there is no {what} "{name[:100]}"', nearest(name, known), place)
