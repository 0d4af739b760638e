"""Reading a game file's TOML, with the line of each key."""

import re
from collections.abc import Iterator
from typing import Any

import tomli  # the standard library's copy reads TOML 1.1 only from Python 3.15, and a file must open on all alike

from fairfight.sim import limits
from fairfight.sim.errors import InputError, Place
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.document import Document, Key, Origin
from fairfight.sim.gamefile.text import cleaned
from fairfight.sim.gamefile.toml_slips import explained


def read_toml(text: str, file: str) -> Document:
    text = cleaned(text)
    lines = _key_lines(text, file)
    try:
        tables = tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        raise explained(str(error), text, file) from None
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
    """The line of each key, which tomli does not give. Also refuses nesting that would be too much for it."""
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
