"""Unit stats from a CSV or xlsx sheet, as designers keep them."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from fairfight.sim import limits
from fairfight.sim.errors import InputError, Place
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.cells import Cell, read_column
from fairfight.sim.gamefile.checking import Value
from fairfight.sim.gamefile.document import Document, Key, Origin
from fairfight.sim.gamefile.finding import find_sheet
from fairfight.sim.gamefile.grid import Grid, Row, read_grid
from fairfight.sim.gamefile.vocabulary import BUILT_IN

NAME_COLUMNS = ("unit", "units", "name", "unit_name", "id")
NOTE_COLUMNS = ("about", "note", "notes", "remarks", "comment", "comments", "description")
LIST_COLUMNS = ("special_rules", "special", "keywords", "abilities", "traits")
"""They hold tags, unless they hold numbers."""
TEXT_COLUMNS = ("tags", "weapons", "about")
_READ_AS = {"range": "reach"}
_NOTHING = ("", "-", "--", "\u2013", "\u2014", "n/a", "na")
_TOTAL = re.compile(r"((army|grand|sub)[ -]?)?(totals?|sum|average)( (points|pts|cost))?:?", re.IGNORECASE)
MOST_MISTAKES = 10


def read_sheet(written: str, folder: Path, names: Collection[str], asked_at: Place) -> Document:
    """`written` is a file's name, and for a workbook maybe `#` and the name of one of its sheets.

    `names` are those that the game file declares, which a cell may mean as a formula.
    """
    name, _, tab = written.rpartition("#") if re.search(r"\.xls[xm]#", written, re.IGNORECASE) else (written, "", "")
    path = find_sheet(name, folder, asked_at)
    return _units(read_grid(path, tab), path, names)


def _units(grid: Grid, path: Path, names: Collection[str]) -> Document:
    """Every mistake is told at once, since mending a sheet means a trip to another program."""
    file = str(path)
    rows = [row for row in grid if any(row.cells) and not re.match(r"#(\s|$)|//", row.cells[0])]
    header, name_column = _header(rows, file)
    columns = _columns(header, name_column, file)
    mistakes: list[InputError] = []
    named: dict[str, Row] = {}
    origins: dict[Key, Origin] = {}
    for row in rows[rows.index(header) + 1 :]:
        if row.cells == header.cells or not any(cell for at, cell in enumerate(row.cells) if at != name_column):
            continue  # a heading between groups of units
        if _TOTAL.fullmatch(next(filter(None, row.cells))):
            continue
        try:
            label = _label(row, header, name_column, named, file)
        except InputError as mistake:
            mistakes.append(mistake)
            continue
        named[plain_name(label)] = row
        origins["units", plain_name(label)] = Origin(file, row.line, label, _address(row, name_column))

    units: dict[str, dict[str, Any]] = {unit: {} for unit in named}
    for column, stat in columns.items():
        cells = {
            unit: Cell(row.cells[column], Place(file, row.line, header.cells[column], cell=_address(row, column)))
            for unit, row in named.items()
            if _is_filled(row, column)
        }
        if stat in LIST_COLUMNS and all(re.search(r"[^\W\d]", cell.text) for cell in cells.values()):
            stat = "tags"
        values: Mapping[str, Value]
        if stat in TEXT_COLUMNS:
            values = {unit: ", ".join(filter(None, (units[unit].get(stat), cell.text))) for unit, cell in cells.items()}
        else:
            values = read_column(cells, {*names, *columns.values(), *BUILT_IN}, mistakes)
        for unit, value in values.items():
            units[unit][stat] = value
            origins["units", unit, stat] = Origin(file, named[unit].line, stat, cells[unit].place.cell)
    if mistakes:
        raise _together(mistakes)
    if not units:
        raise InputError("there are no units under the header", "Give each unit a row.", Place(file, header.line))
    return Document({"units": units}, file, origins, (path.resolve(),))


def _label(row: Row, header: Row, name_column: int, earlier: Mapping[str, Row], file: str) -> str:
    """The unit's name, provided that the row is a unit's and has no stray cell."""
    for column, cell in enumerate(row.cells):
        if column != name_column and _is_filled(row, column) and not any(header.cells[column : column + 1]):
            fix = "Give its column a name. If it is part of a number or formula with a comma, put that in quotes."
            raise InputError(
                f'"{cell}" is in a column with no name', fix, Place(file, row.line, cell=_address(row, column))
            )
    label = " ".join("".join(row.cells[name_column : name_column + 1]).split())
    place = Place(file, row.line, cell=_address(row, name_column))
    if not label:
        raise InputError("this row has stats but no unit name", "Name it, or take the row out.", place)
    if twin := earlier.get(plain_name(label)):
        raise InputError(f'"{label}" is also in cell {_address(twin, name_column)}', "Give each unit one row.", place)
    return label


def _is_filled(row: Row, column: int) -> bool:
    return column < len(row.cells) and row.cells[column].casefold() not in _NOTHING


def _address(row: Row, column: int) -> str:
    """As a spreadsheet shows it: "D6"."""
    letters = ascii_uppercase[column // 26 - 1] * (column >= 26) + ascii_uppercase[column % 26]
    return f"{letters}{row.line}"


def _together(mistakes: list[InputError]) -> InputError:
    first, *others = sorted(mistakes, key=lambda mistake: mistake.place.line)
    lines = [first.fix]
    for other in others[:MOST_MISTAKES]:
        lines.append(f"Also {InputError(other.cause, other.fix, other.place._replace(file=''))}")
    if len(others) > MOST_MISTAKES:
        lines.append(f"And {len(others) - MOST_MISTAKES} more.")
    return InputError(first.cause, "\n".join(lines), first.place)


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
        stat = "" if cell.startswith("#") else "about" if stat in NOTE_COLUMNS else _READ_AS.get(stat, stat)
        if stat in columns.values() and stat != "about":
            place = Place(file, header.line, cell=_address(header, column))
            raise InputError(f'two columns hold the stat "{stat}"', "Rename one.", place)
        if stat and column != name_column:
            columns[column] = stat
    if len(columns) > limits.STATS:
        raise InputError(f"there are over {limits.STATS} columns", "That is the limit.", Place(file, header.line))
    return columns
