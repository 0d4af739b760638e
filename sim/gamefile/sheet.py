"""Unit stats from a CSV or xlsx sheet, as designers keep them."""

import re
from collections import Counter
from collections.abc import Collection
from pathlib import Path
from typing import Any

from fairfight.sim import limits
from fairfight.sim.errors import InputError, Place
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.document import Document, Key, Origin
from fairfight.sim.gamefile.finding import find_sheet
from fairfight.sim.gamefile.game import read_value
from fairfight.sim.gamefile.grid import Grid, Row, read_grid
from fairfight.sim.gamefile.vocabulary import BUILT_IN

NAME_COLUMNS = ("unit", "units", "name", "unit_name", "id")
NOTE_COLUMNS = ("about", "note", "notes", "remarks", "comment", "comments", "description")
TEXT_COLUMNS = ("tags", "weapons", "about")
_NOTHING = ("", "-", "--", "\u2013", "\u2014", "n/a", "na")
_TRUTHS = {"yes": True, "no": False}


def read_sheet(written: str, folder: Path, names: Collection[str], asked_at: Place) -> Document:
    """`written` is a file's name, and for a workbook maybe `#` and the name of one of its sheets.

    `names` are those that the game file declares, which a cell may mean as a formula.
    """
    name, _, tab = written.rpartition("#") if re.search(r"\.xls[xm]#", written, re.IGNORECASE) else (written, "", "")
    path = find_sheet(name, folder, asked_at)
    return _units(read_grid(path, tab), path, names)


def _units(grid: Grid, path: Path, names: Collection[str]) -> Document:
    file = str(path)
    rows = [row for row in grid if any(row.cells) and not re.match(r"#(\s|$)|//", row.cells[0])]
    header, name_column = _header(rows, file)
    columns = _columns(header, name_column, file)
    units: dict[str, Any] = {}
    origins: dict[Key, Origin] = {}
    for row in rows[rows.index(header) + 1 :]:
        cells = dict(enumerate(row.cells))
        label, place = " ".join(cells.pop(name_column, "").split()), Place(file, row.line)
        filled = {column: cell for column, cell in cells.items() if cell.casefold() not in _NOTHING}
        if row.cells == header.cells or not any(cells.values()):  # a heading between groups of units
            continue
        if stray := [
            cell for column, cell in filled.items() if column >= len(header.cells) or not header.cells[column]
        ]:
            fix = "Give its column a name. If it is part of a number or formula with a comma, put that in quotes."
            raise InputError(f'"{stray[0]}" is in a column with no name', fix, place)
        if not label:
            raise InputError("this row has stats but no unit name", "Name it, or take the row out.", place)
        unit = plain_name(label)
        if unit in ("total", "totals", "sum", "average"):
            raise InputError(
                f'"{label}" does not look like a unit', "Take the row out, or start it with # and a space.", place
            )
        if unit in units:
            raise InputError(
                f'"{label}" is also on line {origins["units", unit].line}',
                f"Units are named in column {name_column + 1}: give each one row.",
                place,
            )
        origins["units", unit] = Origin(file, row.line, label)
        units[unit] = {}
        for column, cell in filled.items():
            if stat := columns.get(column):
                units[unit][stat] = (
                    cell if stat in TEXT_COLUMNS else _value(cell, Place(file, row.line, header.cells[column]))
                )
    if not units:
        raise InputError("there are no units under the header", "Give each unit a row.", Place(file, header.line))
    for stat in set(columns.values()) - set(TEXT_COLUMNS):
        _quote_words([stats for stats in units.values() if stat in stats], stat, {*names, *columns.values(), *BUILT_IN})
    return Document({"units": units}, file, origins, (path.resolve(),))


def _quote_words(units: list[dict[str, Any]], stat: str, names: Collection[str]) -> None:
    """A column of plain text, such as each unit's faction, holds words and not formulas."""

    def is_text(cell: Any) -> bool:
        if not isinstance(cell, str) or re.search(r"[0-9(\[<>=*]|^'|\bd%", cell, re.IGNORECASE):
            return False
        return plain_name(cell) not in names and not any(plain_name(part) in names for part in re.split(r"[-+/]", cell))

    if all(is_text(stats[stat]) for stats in units):
        for stats in units:
            stats[stat] = "'{}'".format(re.sub("['\"\u2018-\u201d]", "", stats[stat])[:200])


def _header(rows: list[Row], file: str) -> tuple[Row, int]:
    """The row of column names, under any titles, and which column names the units."""
    widths = [sum(map(bool, row.cells)) for row in rows]
    for row, width in zip(rows[:30], widths, strict=False):
        names = [plain_name(cell) for cell in row.cells]
        for wanted in NAME_COLUMNS:
            if wanted in names and (width > 1 or max(widths) == 1):
                return row, names.index(wanted)
    usual = Counter(width for width in widths if width > 1).most_common(1)
    for row, width in zip(rows, widths, strict=True):
        if usual and width >= usual[0][0] - 1 and width > 1:
            if any(re.fullmatch(r"[-+]?[0-9.,]+\+?|[0-9]*d[0-9]+", cell, re.IGNORECASE) for cell in row.cells):
                break
            below = [other for other in rows if other.line >= row.line]
            return row, min(next(column for column, cell in enumerate(other.cells) if cell) for other in below)
    raise InputError("no row of column names was found", "Start with one, such as: unit, health, damage.", Place(file))


def _columns(header: Row, name_column: int, file: str) -> dict[int, str]:
    """The stat in each column. One whose name starts with # is left out."""
    columns: dict[int, str] = {}
    for column, cell in enumerate(header.cells):
        stat = plain_name(re.sub(r"[^\w\s-]", " ", cell))  # so that a formula can name "Hit %" or "Move (in)"
        stat = "" if cell.startswith("#") else "about" if stat in NOTE_COLUMNS else stat
        if stat in columns.values() and stat != "about":
            raise InputError(f'two columns are called "{cell}"', "Rename one.", Place(file, header.line))
        if stat and column != name_column:
            columns[column] = stat
    if len(columns) > limits.STATS:
        raise InputError(f"there are over {limits.STATS} columns", "That is the limit.", Place(file, header.line))
    return columns


def _value(cell: str, place: Place) -> Any:
    cell = cell.removeprefix("'") if cell.count("'") == 1 else cell  # how a spreadsheet keeps +1 as text
    if re.fullmatch(r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}", cell):
        fix = f"Write {re.sub('[.,]', '', cell)} for the whole number, or {cell.replace(',', '.')}0 for the fraction."
        raise InputError(f'"{cell}" could be a fraction, or a number in the thousands', fix, place)
    if re.fullmatch(r"[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{2,4}([ T].*)?|[0-9]{1,2}[- ][A-Za-z]{3}", cell):
        raise InputError(
            f'"{cell}" is a date', "The spreadsheet changed it: make the cell text, and type it again.", place
        )
    if cell.startswith(("=", "#")):
        fix = "Save the sheet from a spreadsheet program, so that it holds the result; or type the value."
        raise InputError(f'"{cell}" is a spreadsheet formula or error, not a value', fix, place)
    if re.fullmatch(r"[-+]?[0-9]*,[0-9]+ ?%?", cell):
        cell = cell.replace(",", ".")
    if re.fullmatch(r"[-+]?[0-9]+(\.[0-9]+)?[eE][-+]?[0-9]", cell):
        cell = f"{float(cell):.9f}"
    value = _TRUTHS.get(cell.casefold(), read_value(cell))
    return int(value) if isinstance(value, float) and value.is_integer() else value
