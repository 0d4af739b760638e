"""Answers as CSV and xlsx. Text stays text: a unit called `=1+1` is never a formula."""

import csv
import io
import math
from typing import Any

from fairfight.analysis.answer import Answer, Table
from fairfight.reports.layout import printable, settings


def as_csv(answer: Answer) -> bytes:
    """The main table, with where it came from on every row. The byte order mark tells Excel that it is UTF-8."""
    origin = {name: value for name, value in _origin(answer).items() if name not in answer.table.flat()}
    headings, *rows = _rows(answer.table)
    page = io.StringIO()
    lines = [[*headings, *origin], *([*row, *origin.values()] for row in rows)]
    csv.writer(page).writerows([_guarded(cell) for cell in line] for line in lines)
    return page.getvalue().encode("utf-8-sig")


def as_xlsx(answer: Answer) -> bytes:
    """A sheet for each table, and one about the run."""
    from openpyxl import Workbook

    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    for name, table in answer.data.items():
        shares = [column for column in table.columns if column.kind in ("chance", "share", "points")]
        _fill(workbook.create_sheet(name[:31]), _rows(table), {flat for column in shares for flat in column.flat_names})
    origin = answer.provenance
    about: list[list[Any]] = [
        ["headline", answer.headline],
        *(["note", note] for note in answer.notes),
        *([name, str(value) if name == "seed" and value else value] for name, value in _origin(answer).items()),
        ["n", origin.n],
        ["question", settings(origin.question)],
        ["conventions", origin.conventions],
        *([unit, settings(stats)] for unit, stats in origin.stats.items()),
    ]
    _fill(workbook.create_sheet("about"), about, set())
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def _origin(answer: Answer) -> dict[str, Any]:
    origin = answer.provenance
    return {
        "game": origin.game,
        "method": origin.method,
        "seed": origin.seed,
        "rulings": settings(origin.rulings),
        "changes": settings(origin.changes),
        "version": origin.version,
    }


def _rows(table: Table) -> list[list[Any]]:
    flat = table.flat()
    return [list(flat), *map(list, zip(*flat.values(), strict=True))]


def _guarded(cell: Any) -> Any:
    """A spreadsheet takes a leading apostrophe to mean text."""
    if not isinstance(cell, str):
        return cell
    return printable(f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell)


def _fill(sheet: Any, rows: list[list[Any]], percentages: set[str]) -> None:
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    for column, values in enumerate(zip(*rows, strict=True), 1):
        for row, value in enumerate(values, 1):
            cell = sheet.cell(row, column)
            if isinstance(value, str):
                cell.value, cell.data_type, cell.quotePrefix = printable(value), "s", value.startswith("=")
            elif value is not None and math.isfinite(value):
                cell.value = value
                cell.number_format = "0.00%" if values[0] in percentages else "General"
        sheet.cell(1, column).font = Font(bold=True)
        longest = max((len(value) for value in values if isinstance(value, str)), default=0)
        sheet.column_dimensions[get_column_letter(column)].width = min(60, max(10, longest + 2))
    sheet.freeze_panes = "A2"
