"""Units and weapons as a grid of text: what each cell shows, and where what is typed into it goes."""

import re
from collections.abc import Mapping
from typing import Any

from fairfight._studio.editing.draft import Draft
from fairfight.analysis.matchups.steps import stepped
from fairfight.analysis.wording import written
from fairfight.sim.errors import InputError
from fairfight.sim.formula.syntax import plain_name, plain_path
from fairfight.sim.gamefile.checking import read_listing, read_value, renumbered
from fairfight.sim.gamefile.document import Origin, found_at
from fairfight.sim.gamefile.game import Game
from fairfight.sim.gamefile.sheets.cells import read_cell
from fairfight.sim.gamefile.sheets.grid import split_tab
from fairfight.sim.gamefile.vocabulary import vocabulary

LISTS = ("weapons", "abilities", "tags")
PART = " \N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK} "
"""Between a unit's name and that of a table of stats within it."""
WRITABLE = (".csv", ".tsv", ".xlsx", ".xlsm")
_NO_STATS = ("about", "uses", "aims_at", "slot")


def grid(game: Game, section: str, pinned: Game | None) -> dict[str, Any]:
    tables, old = game.document.tables, pinned.document.tables.get(section, {}) if pinned else {}
    rows, columns = list[dict[str, Any]](), dict[str, str]()
    for key, row in tables.get(section, {}).items():
        name, was = game.document.spelling(section, key), old.get(key, row)
        called = (game.names.unit if section == "units" else game.names.weapon)(key)
        parts: list[dict[str, Any]] = [
            _row(f"{name}{PART}{part}", it, was.get(part)) | {"isAPart": True}
            for part, it in row.items()
            if isinstance(it, dict) and part != "abilities"
        ]
        rows.append(_row(name, row, was) | {"called": called * (plain_name(called) != key), "parts": parts})
        columns |= {column: "" for it in (rows[-1], *parts) for column in it["cells"]}
    defaults = cells(tables.get("defaults", {})) if section == "units" else None
    columns |= (defaults or {}) | ({"abilities": ""} if game.reads_abilities and section == "units" else {})
    last = [*LISTS, "about"]
    ordered = sorted(columns, key=lambda it: last.index(it) if it in last else -1)
    return {"columns": ordered, "rows": rows, "defaults": defaults}


def _row(name: str, row: Mapping[str, Any], pinned: Any) -> dict[str, Any]:
    """With the cells that differ in the pinned game."""
    now = cells(row)
    was = cells(pinned) if isinstance(pinned, dict) and pinned != row else now
    return {"name": name, "cells": now, "was": {it: was.get(it, "") for it in now | was if now.get(it) != was.get(it)}}


def cells(row: Mapping[str, Any]) -> dict[str, str]:
    listed = row.get("abilities")
    row = {**row, "abilities": [renumbered(*it) for it in listed.items()]} if isinstance(listed, dict) else row
    return {column: shown(value) for column, value in row.items() if not isinstance(value, dict)}


def _key(section: str, name: str) -> tuple[str, ...]:
    """The row "" is the defaults."""
    return (section, *name.strip().split(PART)) if name else ("defaults",)


def _found(game: Game, section: str, name: str) -> Mapping[str, Any]:
    return found_at(game.document.tables, tuple(map(plain_name, _key(section, name)))) or {}


def shown(value: Any) -> str:
    """A word is shown without its quotes."""
    if isinstance(value, list):
        return ", ".join(map(shown, value))
    return re.sub(r"^'([^']*)'$", r"\1", value) if isinstance(value, str) else written(value)


def set_cells(draft: Draft, section: str, rows: Mapping[str, Mapping[str, str]]) -> None:
    """A row or a column that is new is added."""
    tables = draft.game.document.tables
    known = [*tables.get(section, {}).values(), tables.get("defaults", {})]
    columns = {plain_path(column) for row in rows.values() for column in row}
    usual = {
        it: [value for row in known if (value := found_at(row, tuple(it.split(".")))) is not None] for it in columns
    }
    for name, row in rows.items():
        start = _key(section, name)
        if name and plain_name(start[1]) not in tables.get(section, {}):
            draft.own(start, {})
        for column, text in row.items():
            key = (*start, *column.strip().split("."))
            _set_cell(draft, key, text.strip(), _value(draft.game, plain_path(column), text.strip(), usual))


def step(draft: Draft, section: str, name: str, column: str, by: int) -> None:
    """To the next value that a designer could print: d6 to d8, or 4+ to 3+."""
    row = cells(_found(draft.game, section, "")) | cells(_found(draft.game, section, name))
    if (value := stepped(row.get(column, ""), by, column, fives=False)) is None:
        raise InputError(f"this has no step {'up' if by > 0 else 'down'}", "Type the value that you want.")
    set_cells(draft, section, {name: {column: shown(value)}})


def _value(game: Game, column: str, text: str, usual: Mapping[str, list[Any]]) -> Any:
    """As a sheet's cell would be read, so that 6" and 7,5 can be pasted. None for an empty cell."""
    if not text:
        return None
    is_a_list = column in LISTS or any(isinstance(it, list) for it in usual[column])
    if is_a_list:
        return [
            item.strip() for item in re.findall(r"(?:\([^()]*(?:\([^()]*\)[^()]*)*\)|[^,;])+", text) if item.strip()
        ]
    if column in _NO_STATS or game.file.engine:
        return text if column in _NO_STATS else read_value(text)
    reading = read_cell(text, vocabulary(game).names)
    if reading.kind == "word" and all(str(it).startswith("'") for it in usual[column]) and "'" not in text:
        return f"'{text}'"
    return reading.value if reading.kind == "value" and not reading.doubt else text


def _set_cell(draft: Draft, key: tuple[str, ...], text: str, value: Any) -> None:
    plain = tuple(map(plain_name, key))
    was = found_at(draft.game.document.tables, plain)
    if (was == value and type(was) is type(value)) or (was is not None and shown(was) == text):
        return
    if draft.writes_sheets and (cell := _cell_of(draft.game, plain)):
        other = {"abilities": "tags", "tags": "abilities"}.get(plain[2], "")
        if other and _cell_of(draft.game, (*plain[:2], other)) == cell:  # one column lists both
            text = ", ".join(filter(None, (text, cells(draft.game.document.tables[plain[0]][plain[1]]).get(other))))
        draft.cells[cell] = text
        draft.expected[plain] = value
    elif value is None:
        draft.remove(key)
    else:
        draft.set(key, value)


def is_as_expected(draft: Draft, game: Game) -> bool:
    def alike(key: tuple[str, ...], wanted: Any, found: Any) -> bool:
        if key[-1] == "abilities" and isinstance(wanted, list):
            return bool(read_listing(wanted) == found)
        return plain_name(shown(wanted)) == plain_name(shown(found))

    return all(alike(key, wanted, found_at(game.document.tables, key)) for key, wanted in draft.expected.items())


def _cell_of(game: Game, key: tuple[str, ...]) -> tuple[str, str] | None:
    """Where a sheet that can be written has a stat, or would have it if that cell were not empty."""
    origins = game.document.origins
    row = origins.get(key[:2])
    if len(key) != 3 or key[0] == "defaults" or not row:
        return None
    if key in origins:
        own = origins[key]
        return (own.file, own.cell) if is_writable(own) and (own.line == row.line or not row.cell) else None
    others = ((origins.get((key[0], it)), origins.get((key[0], it, key[2]))) for it in game.document.tables[key[0]])
    alike = [(name, stat) for name, stat in others if name and stat and is_writable(name) and name.file == row.file]
    for name, stat in sorted(alike, key=lambda it: abs(it[0].line - row.line)) if row.cell else ():
        (across, down), (name_across, name_down), (stat_across, stat_down) = map(_split, (row, name, stat))
        if stat.file == row.file and name_down == stat_down and across == name_across:
            return row.file, stat_across + down
        if stat.file == row.file and name_across == stat_across and down == name_down:
            return row.file, across + stat_down
    return None


def is_writable(origin: Origin) -> bool:
    return bool(origin.cell) and split_tab(origin.file)[0].lower().endswith(WRITABLE)


def _split(origin: Origin) -> tuple[str, str]:
    letters = origin.cell.rstrip("0123456789")
    return letters, origin.cell[len(letters) :]


def give_ability(draft: Draft, section: str, name: str, ability: str, is_taken_away: bool) -> None:
    """`ability` may have its number, as in Tough(3)."""
    listed = _found(draft.game, section, name).get("abilities", [])
    items = [renumbered(*it) for it in listed.items()] if isinstance(listed, dict) else listed
    kept = [it for it in items if read_listing([it]).keys() != read_listing([ability]).keys()]
    set_cells(draft, section, {name: {"abilities": ", ".join([*kept, *[ability] * (not is_taken_away)])}})
