"""A game file's TOML as nested tables that remember where each key was written."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from fairfight.sim import limits
from fairfight.sim.errors import InputError, Place
from fairfight.sim.formula.syntax import plain_name

Key = tuple[str | int, ...]


class Origin(NamedTuple):
    file: str
    line: int
    spelling: str
    """The last part of the key as it was typed."""


@dataclass(frozen=True)
class Document:
    """Keys are plain names, except those of look-up tables and map legends, which stay as typed."""

    tables: Mapping[str, Any]
    file: str = ""
    origins: Mapping[Key, Origin] = field(default_factory=dict)
    paths: tuple[Path, ...] = ()
    """Every file that it was read from."""

    def place(self, *key: str | int) -> Place:
        """Where the key was written, or else the nearest table round it."""
        origin = next((self.origins[key[:n]] for n in range(len(key), 0, -1) if key[:n] in self.origins), None)
        name = ".".join(str(part + 1) if isinstance(part, int) else part for part in key)
        return Place(origin.file, origin.line, name) if origin else Place(self.file, 0, name)

    def spelling(self, *key: str) -> str:
        return self.origins[key].spelling if key in self.origins else key[-1]

    def with_value(self, key: tuple[str, ...], value: Any) -> "Document":
        """A copy with one value set from outside the file."""
        origins = {**self.origins, key: Origin("", 0, self.spelling(*key))}
        return replace(self, tables=with_value(self.tables, key, value), origins=origins)

    def extended_by(self, changes: "Document") -> "Document":
        origins = {**self.origins, **changes.origins}
        return Document(_merged(self.tables, changes.tables), changes.file, origins, self.paths + changes.paths)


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


def read_toml(text: str, file: str) -> Document:
    text = re.sub("[\u00a0\u2007\u202f]", " ", text).replace("\u200b", "")
    lines = _key_lines(text, file)
    try:
        tables = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise _explained(str(error), text, file) from None
    except ValueError:
        raise InputError("a number in this file is far too long", "Shorten it.", Place(file)) from None
    origins: dict[Key, Origin] = {}

    def plain(value: Any, typed: Key, key: Key) -> Any:
        if isinstance(value, list):
            for index in range(len(value)):
                if line := lines.get((*typed, index)):
                    origins[(*key, index)] = Origin(file, line, "")
            return [plain(item, (*typed, index), (*key, index)) for index, item in enumerate(value)]
        if not isinstance(value, dict):
            return value
        as_typed = (len(key) == 2 and key[0] == "tables") or key[-1:] == ("legend",)
        table = {}
        for spelling, inner in value.items():
            name = spelling.strip() if as_typed and spelling.strip() else spelling if as_typed else plain_name(spelling)
            origin = Origin(file, lines.get((*typed, spelling), 0), spelling.strip())
            if name in table:
                cause = f'"{spelling}" and "{origins[(*key, name)].spelling}" are the same name'
                raise InputError(cause, "Letter case and spaces do not count: rename one.", Place(file, origin.line))
            origins[(*key, name)] = origin
            table[name] = plain(inner, (*typed, spelling), (*key, name))
        return table

    return Document(plain(tables, (), ()), file, origins)


_PIECE = re.compile(
    r'''\#[^\n]* | """(?:\\.|[^\\])*?"{3,5} | \'\'\'.*?'{3,5} | "(?:\\.|[^"\\\n])*"? | '[^'\n]*'?
      | [\w+:-]+ | \S | \n''',
    re.VERBOSE | re.DOTALL,
)


def _pieces(text: str) -> Iterator[tuple[str, int]]:
    line = 1
    for match in _PIECE.finditer(text):
        if not match[0].startswith("#"):
            yield match[0], line
        line += match[0].count("\n")


def _key_lines(text: str, file: str) -> dict[Key, int]:
    """The line of each key, which tomllib does not give. Also refuses nesting that would be too much for it."""
    lines: dict[Key, int] = {}
    repeats: dict[Key, int] = {}  # the last index of each [[array of tables]]
    header: Key = ()
    opened: list[Key] = []  # the tables and lists that are open; a list's key ends in its index
    key: Key = ()
    state = "key"
    for piece, line in _pieces(text):
        if max(len(opened), len(key)) > limits.NESTING:
            raise InputError(f"this is nested over {limits.NESTING} deep", "That is the limit.", Place(file, line))
        if piece == "\n":
            if not opened:
                header = key if state == "header" else header
                key, state = header, "key"
        elif state == "key" and piece == "[" and not opened:
            key, state = (), "header"
        elif state == "header" and piece == "[":
            state = "repeated header"
        elif state == "repeated header" and piece == "]":
            repeats[key] = repeats.get(key, -1) + 1
            key, state = (*key, repeats[key]), "header"
            lines[key] = line
        elif state != "value" and piece not in ".=]}":
            key = (*key, repeats[key]) if key in repeats and state != "key" else key
            key = (*key, piece.strip("\"'"))
            lines.setdefault(key, line)
        elif piece == "=":
            state = "value"
        elif piece in "[{":
            lines.setdefault(key, line)
            key, state = ((*key, 0), "value") if piece == "[" else (key, "key")
            opened.append((*key, "{") if piece == "{" else key)
        elif piece in "]}" and opened:
            opened.pop()
            state = "value"
        elif piece == "," and opened:
            *outer, last = opened[-1]
            if isinstance(last, int):
                key = opened[-1] = (*outer, last + 1)
                if last >= limits.FACES:  # no list needs more items than a die has faces
                    raise InputError(
                        f"this list has over {limits.FACES:,} items", "That is the limit.", Place(file, line)
                    )
            else:
                key, state = tuple(outer), "key"
        elif state == "value":
            lines.setdefault(key, line)
    return lines


_PLAIN_VALUE = re.compile(r"""["'\[{].*|true|false|[+-]?(0|[1-9][\d_]*)(\.\d+)?""")


def _explained(complaint: str, text: str, file: str) -> InputError:
    """tomllib's complaint, in a designer's words where the slip is a common one."""
    where = re.search(r" \(at (?:line (\d+), column (\d+)|end of document)\)$", complaint)
    rows = text.rstrip("\n").split("\n")
    number = min(int(where[1]), len(rows)) if where and where[1] else len(rows)
    row = rows[number - 1]
    column = min(int(where[2]) - 1, len(row)) if where and where[2] else len(row)
    place = Place(file, number, "", row, column)
    complaint = complaint[: where.start()] if where else complaint
    near = row[max(0, column - 200) : column + 200]
    bare = re.sub(r"""("[^"]*"|'[^']*')|#.*""", lambda found: '"' * len(found[1] or ""), near)

    if curly := re.search("[\u2018\u2019\u201c\u201d\u201e]", bare):
        fix = 'Type straight ones ("). A plain text editor will not change them.'
        return InputError("these are curly quotes", fix, place.at(row.index(curly[0])))
    if "overwrite" in complaint or "twice" in complaint or "Duplicate" in complaint:
        return InputError("this name is given twice", "Keep one of them.", place.at(0))
    if comma := re.search(r"=\s*(\d+),(\d+)\s*([,}]|$)", bare):
        return InputError("a number has a decimal comma", f"Write {comma[1]}.{comma[2]}.", place)
    for name in re.finditer(r"(?:^|[{,\[])\s*([^\s=,{}\[\]\"][^=,{}\[\]\"]*?)\s*(?:=|\]\s*$)", bare):
        if not re.fullmatch(r"[A-Za-z0-9_-]+(\s*\.\s*[A-Za-z0-9_-]+)*\.?", name[1]):
            quoted = ".".join(
                part if re.fullmatch(r"[A-Za-z0-9_-]+", part) else f'"{part}"' for part in name[1].split(".")
            )
            return InputError("a name with spaces, accents or signs needs quotes", f"Write {quoted}.", place)
        if "{" not in bare:
            break
    pairs = r"([\w-]+)\s*=\s*((?:\([^)]*\)|[^,{}])+|{)" if "{" in bare else r"([\w-]+)\s*=\s*(.+)"
    for pair in re.finditer(pairs, bare):
        value = near[pair.start(2) : pair.end(2)].strip()
        if value in ("True", "False", "TRUE", "FALSE"):
            return InputError(f"{value} must be in small letters", f"Write {pair[1]} = {value.lower()}.", place)
        if re.match(r"""("+|\d+)\s+[\w"-]+\s*=""", pair[2]) and "{" in bare:
            return InputError("a comma is missing", "Put one between each stat and the next.", place)
        if value and not _PLAIN_VALUE.fullmatch(value):
            return InputError(f"{value} is missing its quotes", f'Write {pair[1]} = "{value}".', place)
    if bare.count("{") != bare.count("}") or re.search(r",\s*}", bare):
        return InputError(
            "a { ... } table is not closed properly", "Keep it on one line, with no comma at the end.", place
        )
    fix = 'Each line is a [heading] or name = value, with text and formulas in "quotes" and lists in [brackets].'
    return InputError(f"this is not valid TOML ({complaint[:1].lower()}{complaint[1:200]})", fix, place)
