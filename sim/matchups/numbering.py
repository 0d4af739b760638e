"""Telling apart things that have one name."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import TypeVar

Key = TypeVar("Key", bound=Hashable)


def numbered(keys: Iterable[Key]) -> list[tuple[Key, int]]:
    """Each with how often it has come so far."""
    seen, found = Counter[Key](), []
    for key in keys:
        seen[key] += 1
        found.append((key, seen[key]))
    return found


def with_numbers(names: Sequence[str]) -> list[str]:
    """Such as "cave (1)", "road" and "cave (2)"."""
    return [f"{name} ({number})" if names.count(name) > 1 else name for name, number in numbered(names)]
