"""A game file's TOML as nested tables that remember where each key was written."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from fairfight.sim.errors import Place

Key = tuple[str | int, ...]


class Origin(NamedTuple):
    file: str
    line: int
    spelling: str
    """The last part of the key as it was typed."""
    cell: str = ""


@dataclass(frozen=True)
class Document:
    """Keys are plain names, except those of look-up tables and map legends, which stay as typed."""

    tables: Mapping[str, Any]
    file: str = ""
    origins: Mapping[Key, Origin] = field(default_factory=dict)
    paths: tuple[Path, ...] = ()
    """Every file that it was read from."""

    def __reduce__(self) -> tuple[Any, ...]:
        """Plain tuples pickle several times as fast, and every matchup of a long run is pickled."""
        return _unpickled, (
            self.tables,
            self.file,
            list(self.origins),
            list(map(tuple, self.origins.values())),
            self.paths,
        )

    def place(self, *key: str | int) -> Place:
        """Where the key was written, or else the nearest table round it."""
        name = ".".join([str(part + 1) if isinstance(part, int) else part for part in key])
        while key and key not in self.origins:
            key = key[:-1]
        file, line, _, cell = self.origins[key] if key else Origin(self.file, 0, "")
        return Place(file, line, name, cell=cell)

    def spelling(self, *key: str) -> str:
        return self.origins[key].spelling if key in self.origins else key[-1]

    def with_value(self, key: tuple[str, ...], value: Any) -> "Document":
        """A copy with one value set from outside the file."""
        origins = {**self.origins, key: Origin("", 0, self.spelling(*key))}
        return replace(self, tables=with_value(self.tables, key, value), origins=origins)

    def extended_by(self, changes: "Document") -> "Document":
        origins = {**self.origins, **changes.origins}
        return Document(_merged(self.tables, changes.tables), changes.file, origins, self.paths + changes.paths)


def _unpickled(
    tables: Mapping[str, Any], file: str, keys: list[Key], origins: list[Any], paths: tuple[Path, ...]
) -> Document:
    return Document(tables, file, dict(zip(keys, map(Origin._make, origins), strict=True)), paths)


def with_value(tables: Mapping[str, Any], key: tuple[str, ...], value: Any) -> dict[str, Any]:
    inner = tables.get(key[0])
    return {
        **tables,
        key[0]: with_value(inner if isinstance(inner, dict) else {}, key[1:], value) if key[1:] else value,
    }


def _merged(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """A new key goes just before the next changed key that follows it, so that a new step can feed an old one."""
    before: dict[str, list[str]] = {}
    new: list[str] = []
    for key in changes:
        if key in base:
            before[key], new = new, []
        else:
            new.append(key)
    merged = {}
    for key in [*(key for old in base for key in (*before.get(old, ()), old)), *new]:
        both = isinstance(base.get(key), dict) and isinstance(changes.get(key), dict)
        merged[key] = _merged(base[key], changes[key]) if both else changes.get(key, base.get(key))
    return merged
