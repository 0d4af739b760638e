"""The cells of a CSV file or of a workbook's tabs, as text."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

from fairfight.sim import limits
from fairfight.sim.errors import InputError, Place, unknown
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.sheets.files import workbook
from fairfight.sim.gamefile.sheets.files.delimited import Delimited
from fairfight.sim.gamefile.sheets.files.workbook import MOST_CELLS, MOST_COLUMNS, MOST_ROWS, Merge, Workbook
from fairfight.sim.gamefile.text import cleaned, read_bytes


class Row(NamedTuple):
    line: int
    cells: list[str]
    """Without the spaces round them, or the empty ones at the end."""
    merged: dict[int, str]
    """By column, what an empty cell shows because it is merged with one above it or to its left."""
    typed: int = 0
    """How many cells its commas part, where a stray comma could have made one more."""
    is_turned: bool = False
    """Then it is really a column, in a table whose units run across."""

    def own(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def shown(self, column: int) -> str:
        return self.own(column) or self.merged.get(column, "")

    def address(self, column: int) -> str:
        """As a spreadsheet shows it: "D6"."""
        across, down = (self.line - 1, column + 1) if self.is_turned else (column, self.line)
        return f"{column_letters(across)}{down}"

    def place(self, file: str, column: int, heading: str = "") -> Place:
        return Place(file, column + 1 if self.is_turned else self.line, heading, "", 0, self.address(column))

    @property
    def called(self) -> str:
        return f"column {column_letters(self.line - 1)}" if self.is_turned else f"row {self.line}"

    def crossing(self, column: int) -> str:
        """What one of its columns is called."""
        return f"row {column + 1}" if self.is_turned else f"column {column_letters(column)}"

    @property
    def filled(self) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if cell]


Grid = list[Row]


class Tab(NamedTuple):
    """A CSV file is one tab with no title."""

    title: str
    grid: Grid
    is_hidden: bool = False
    """Then it is not read, and its grid is empty."""


def column_letters(column: int) -> str:
    return (column_letters(column // 26 - 1) if column >= 26 else "") + ascii_uppercase[column % 26]


def column_number(letters: str) -> int:
    """Counted from 0."""
    return sum((ascii_uppercase.index(it) + 1) * 26**place for place, it in enumerate(letters.upper()[::-1])) - 1


def split_tab(written: str) -> tuple[str, str]:
    """A file's name, and the tab that follows it in "book.xlsx#Orcs", if any."""
    found = re.fullmatch(r"(.*\.(?:xls[xm]?|ods))#(.*)", written, re.IGNORECASE | re.DOTALL)
    return (found[1], found[2]) if found else (written, "")


class Book:
    """A file of any kind, which is known by its contents. A tab is read when it is first asked for."""

    def __init__(self, path: Path, encoding: str = "") -> None:
        self.path, self.file = path, str(path)
        data = read_bytes(path, limits.SHEET_BYTES)
        with workbook.reading(self.file):
            self._source = opened(data, self.file, encoding)
        self.tabs, self.is_text = self._source.tabs, isinstance(self._source, Delimited)
        self.doubt = self._source.doubt if isinstance(self._source, Delimited) else None
        self._grids: dict[str, Grid] = {}
        self._cells = self._letters = 0

    def titled(self, wanted: str, asked_at: Place) -> str:
        if self.is_text:
            raise InputError("a CSV file has no tabs", "Name the file alone.", asked_at)
        title = next((title for title in self.tabs if plain_name(title) == plain_name(wanted)), None)
        if title is None:
            raise unknown("tab", wanted, self.tabs, asked_at)
        return wanted if wanted in self.tabs else title

    def called(self, title: str) -> str:
        return f"{self.file}#{title}" if len(self.tabs) > 1 else self.file

    def grid(self, title: str) -> Grid:
        if title not in self._grids:
            with workbook.reading(self.file):
                grid = list(self._rows(title))
                self._spread(grid, self._source.merges(title))
            self._grids[title] = grid
        return self._grids[title]

    def _rows(self, title: str) -> Iterator[Row]:
        has_commas, rows, last = isinstance(self._source, Delimited) and self._source.separator == ",", 0, 0
        for line, typed in self._source.rows(title):
            self._letters += sum(map(len, typed))  # one long text can be shared by every cell
            if self._letters > limits.SHEET_BYTES:
                raise workbook.too_large_unpacked(self.file)
            cells = [(cell if cell.isascii() else cleaned(cell)).strip() for cell in typed] if any(typed) else []
            while cells and not cells[-1]:
                cells.pop()
            rows, self._cells = rows + bool(cells), self._cells + max(1, len(cells))
            if rows > MOST_ROWS or len(cells) > MOST_COLUMNS or self._cells > MOST_CELLS:
                raise workbook.too_large(self.called(title), line)
            if line <= last:
                raise ValueError("rows are out of order")
            if cells:
                yield Row(last := line, cells, {}, len(typed) * has_commas)

    def _spread(self, grid: Grid, merges: Sequence[Merge]) -> None:
        """A line with no cell of its own is only the lower half of a tall row, and stays out of the grid."""
        lines, width = [row.line for row in grid], max((len(row.cells) for row in grid), default=0)
        for merge in merges:
            top, bottom = bisect_left(lines, merge.lines.start), bisect_left(lines, merge.lines.stop)
            if top < bottom and lines[top] == merge.lines.start and (text := grid[top].shown(merge.columns.start)):
                columns = range(merge.columns.start, min(width, merge.columns.stop))
                self._cells += len(columns) * (bottom - top)
                self._letters += len(columns) * (bottom - top) * len(text)
                if self._cells > MOST_CELLS or self._letters > limits.SHEET_BYTES:
                    raise workbook.too_large(self.file)
                for row in grid[top:bottom]:
                    row.merged.update(dict.fromkeys(columns, text))


def opened(data: bytes, file: str, encoding: str) -> Workbook:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        from fairfight.sim.gamefile.sheets.files.xls import Xls

        return Xls(data)
    if not data.startswith(b"PK\x03\x04"):
        return Delimited(data, file, encoding)
    archive = workbook.unzipped(data, file)
    if "content.xml" in archive.namelist():
        from fairfight.sim.gamefile.sheets.files.ods import Ods

        return Ods(archive, file)
    from fairfight.sim.gamefile.sheets.files.xlsx import Xlsx

    return Xlsx(data, archive)


def read_tabs(path: Path, wanted: str = "") -> Iterator[Tab]:
    """The `wanted` tab, or else each in turn."""
    book = Book(path)
    for title in [book.titled(wanted, Place(book.file))] if wanted else book.tabs:
        is_hidden = not (wanted or book.tabs[title])
        yield Tab(title, [] if is_hidden else book.grid(title), is_hidden)


def within(grid: Grid, lines: range, columns: range) -> Grid:
    """The other cells are emptied, so that these keep their addresses."""
    kept = []
    for row in (row for row in grid if row.line in lines):
        cells = [cell if column in columns else "" for column, cell in enumerate(row.cells[: columns.stop])]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            kept.append(Row(row.line, cells, {at: text for at, text in row.merged.items() if at in columns}))
    return kept


def turned(grid: Grid, file: str) -> Grid:
    """Each column as a row."""
    width, depth = max((len(row.cells) for row in grid), default=0), grid[-1].line if grid else 0
    if width * depth > MOST_CELLS:
        raise workbook.too_large(file)
    columns = [Row(column + 1, [], {}, is_turned=True) for column in range(width)]
    for row in grid:
        for column in row.filled:
            columns[column].cells.extend([""] * (row.line - 1 - len(columns[column].cells)) + [row.cells[column]])
        for column in row.merged.keys() & range(width) if row.merged else ():
            columns[column].merged[row.line - 1] = row.merged[column]
    return [column for column in columns if column.cells]
