"""The cells of a CSV file or a workbook's sheet, as text."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from fairfight.sim import limits
from fairfight.sim.errors import InputError, Place, unknown
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.text import decoded, read_bytes

MOST_ROWS = 20_000
MOST_COLUMNS = 2 * limits.STATS
SEPARATORS = "\t;|,"


class Row(NamedTuple):
    line: int
    cells: list[str]
    """Without the spaces round them, or the empty ones at the end."""


Grid = list[Row]


def read_grid(path: Path, tab: str = "") -> Grid:
    """A workbook is known by its contents, whatever the file is called.

    Its sheet is the one that `tab` names, or else one called "units", or else the first that holds a table.
    """
    data, file = read_bytes(path, limits.SHEET_BYTES), str(path)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(
            "this is an old or locked Excel file", "Save it as .xlsx or .csv, with no password.", Place(file)
        )
    rows = _workbook_rows(data, tab, file) if data.startswith(b"PK\x03\x04") else _text_rows(decoded(data, file), file)
    grid = []
    for line, cells in rows:
        cells = [re.sub("[\u200b\u2060]", "", cell).strip() for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            grid.append(Row(line, cells))
        if len(grid) > MOST_ROWS or len(cells) > MOST_COLUMNS:
            cause = f"this sheet has over {MOST_ROWS:,} rows or {MOST_COLUMNS} columns"
            raise InputError(cause, "That is the limit.", Place(file, line))
    return grid


def _text_rows(text: str, file: str) -> Iterator[tuple[int, list[str]]]:
    declared = re.match(r'"?sep=(.)"?[^\w\n]*\n', text, re.IGNORECASE)
    text = text[declared.end() - 1 :] if declared else text
    reader = csv.reader(
        io.StringIO(text), delimiter=declared[1] if declared else _separator(text), skipinitialspace=True
    )
    line = 1
    try:
        for cells in reader:
            if any("\n" in cell for cell in cells) and text.count('"') % 2:
                raise InputError(
                    "a quote is never closed", 'Close it. An inch sign in a cell is written "".', Place(file, line)
                )
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"this row cannot be read ({error})", "Save the sheet again as CSV.", Place(file, line)
        ) from None


def _separator(text: str) -> str:
    """The one that cuts the most rows into the same number of cells. A comma may be a decimal one, so it comes last."""

    def evenness(separator: str) -> tuple[int, int]:
        try:
            rows: Iterable[list[str]] = islice(csv.reader(io.StringIO(text[:100_000]), delimiter=separator), 200)
            widths = Counter(len(row) for row in rows if len(row) > 1)
        except csv.Error:
            return 0, 0
        return max(((count, width) for width, count in widths.items()), default=(0, 0))

    return max(SEPARATORS, key=evenness)


def _workbook_rows(data: bytes, tab: str, file: str) -> list[tuple[int, list[str]]]:
    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > 2 * limits.SHEET_BYTES:
            raise InputError(
                "this workbook is too large once unpacked", "Copy the units to one of their own.", Place(file)
            )
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not needed
            results, typed = (_cells(data, tab, file, results_only) for results_only in (True, False))
    except InputError:
        raise
    except Exception:  # a damaged workbook can fail in any way
        raise InputError("this workbook cannot be read", "Save it again as .xlsx or .csv.", Place(file)) from None
    return [
        (line, [_text(formula if value is None else value) for value, formula in zip(values, formulas, strict=True)])
        for line, (values, formulas) in enumerate(zip(results, typed, strict=True), 1)
    ]


def _cells(data: bytes, tab: str, file: str, results_only: bool) -> list[tuple[Any, ...]]:
    """A formula that was never worked out has no result, and must not pass for an empty cell."""
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(data), read_only=True, data_only=results_only)
    sheets: dict[str, Any] = {plain_name(sheet.title): sheet for sheet in book.worksheets}
    if tab and plain_name(tab) not in sheets:
        raise unknown("sheet", tab, book.sheetnames, Place(file))
    named = sheets.get(plain_name(tab) or "units")
    for sheet in [named] if named else [sheet for sheet in sheets.values() if sheet.sheet_state == "visible"]:
        sheet.reset_dimensions()  # some programs write wrong ones
        rows = list(islice(sheet.iter_rows(values_only=True), MOST_ROWS + 1))
        if named or sum(len(row) - row.count(None) > 1 for row in rows) > 1:
            return rows
    return []


def _text(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.9f}"  # so many decimals cannot be taken for thousands
    return "" if value is None else str(value)
