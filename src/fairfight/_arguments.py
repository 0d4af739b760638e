"""Refusing an argument of the wrong kind, such as a name without its quotes, before it can fail further in."""

import functools
import inspect
import os
import reprlib
from collections.abc import Callable, Collection
from typing import Any, NamedTuple, TypeVar, cast

from fairfight.sim.errors import InputError

Function = TypeVar("Function", bound=Callable[..., Any])


class _Kind(NamedTuple):
    called: str
    fits: Callable[[Any], bool]


def _are_names(value: Any) -> bool:
    return isinstance(value, Collection) and all(isinstance(each, str) for each in value)


def _is_a(name: str) -> Callable[[Any], bool]:
    """By the name of its class, so that nothing need be imported."""
    return lambda value: any(kind.__name__ == name for kind in type(value).__mro__)


_KINDS = {
    "str": _Kind("text in quotes", lambda value: isinstance(value, str)),
    "bool": _Kind("True or False", _is_a("bool")),  # numpy's has that name too
    "os.PathLike[str]": _Kind("a Path", lambda value: isinstance(value, os.PathLike)),
    "Sequence[str]": _Kind("a list of such text", _are_names),
    "Mapping[str, Any]": _Kind(
        'a dictionary with names for keys, like {"knight.armour": ...}',
        lambda value: hasattr(value, "keys") and _are_names(value.keys()),
    ),
    "Self": _Kind("a game from fairfight.load", _is_a("Game")),
    "Axes": _Kind("one matplotlib Axes", _is_a("Axes")),
}
"""By how the annotation is written. Numbers and clusters are not here: what reads them says what is wrong."""

_CHECKED_ELSEWHERE = ("self", "first", "second")
"""The message for a side has an example from the game."""


def checked(function: Function) -> Function:
    """Hold each argument to its annotation, in a module that keeps annotations as text."""
    parameters = inspect.signature(function).parameters
    by_position = [name for name, each in parameters.items() if each.kind is not each.KEYWORD_ONLY]

    @functools.wraps(function)
    def checking(*args: Any, **options: Any) -> Any:
        for name, value in (*zip(by_position, args, strict=False), *options.items()):
            if name in parameters and name not in _CHECKED_ELSEWHERE:
                _check(name, value, parameters[name].annotation.split(" | "))
        return function(*args, **options)

    return cast(Function, checking)


def _check(name: str, value: Any, allowed: list[str]) -> None:
    if (value is None and "None" in allowed) or not set(allowed) <= {*_KINDS, "None"}:
        return
    kinds = [_KINDS[each] for each in allowed if each != "None"]
    if not any(kind.fits(value) for kind in kinds):
        is_plain = value is None or isinstance(value, str | int | float | list | tuple | dict)
        given = reprlib.repr(value) if is_plain else f"this {type(value).__name__}"
        raise InputError(f"`{name}` cannot be {given}", f"Give {', or '.join(kind.called for kind in kinds)}.")
