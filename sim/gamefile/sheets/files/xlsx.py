"""Excel's workbooks, through openpyxl."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import Any

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.worksheet import _reader

from fairfight.sim.gamefile.sheets.files.workbook import MOST_COLUMNS, Line, Merge, as_text


class _Parser(_reader.WorkSheetParser):
    """openpyxl's public readers give a cell's formula or its result but not both, and make objects of empty cells."""

    def parse_cell(self, element: Any) -> Any:
        formula = element.find(_reader.FORMULA_TAG)
        return {**super().parse_cell(element), "formula": None if formula is None else f"={formula.text or ''}"}


class Xlsx:
    def __init__(self, data: bytes, archive: zipfile.ZipFile) -> None:
        reader: Any = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        reader.read_manifest()  # `read` would also parse each tab that does not state its size
        reader.read_strings()
        reader.read_workbook()
        apply_stylesheet(reader.archive, reader.wb)
        sheets = [
            it
            for it in reader.parser.find_sheets()
            if "chartsheet" not in it[1].Type and it[1].target in reader.valid_files
        ]
        self._archive, self._reader = archive, reader
        self.main_part: str = reader.parser.workbook_part_name
        self.parts: dict[str, str] = {sheet.name: link.target for sheet, link in sheets}
        # openpyxl reports this flag as set wherever it is left out
        flag = re.search(rb"fullCalcOnLoad=.(1|true)", archive.read(self.main_part))
        self._is_unworked = flag is not None
        self._merges: dict[str, list[Any]] = {}
        self.tabs = {sheet.name: sheet.state in (None, "visible") for sheet, _ in sheets}

    def rows(self, tab: str) -> Iterator[Line]:
        book = self._reader.wb
        with self._archive.open(self.parts[tab]) as part:
            parser = _Parser(
                part, self._reader.shared_strings, True, book.epoch, book._date_formats, book._timedelta_formats
            )
            for line, cells in parser.parse():
                if texts := {min(it["column"], MOST_COLUMNS + 1): text for it in cells if (text := self._text(it))}:
                    yield line, [texts.get(column, "") for column in range(1, max(texts) + 1)]
            self._merges[tab] = list(parser.merged_cells.mergeCell) if parser.merged_cells else []

    def merges(self, tab: str) -> list[Merge]:
        merges = self._merges[tab]
        return [Merge(range(it.min_row, it.max_row + 1), range(it.min_col - 1, it.max_col)) for it in merges]

    def _text(self, cell: dict[str, Any]) -> str:
        """A program that cannot work formulas out stores no result, or else 0 and a flag that asks for them all."""
        result = cell["value"]
        is_unworked = cell["data_type"] != "str" if result is None else self._is_unworked and result == 0
        return as_text(cell["formula"] if cell["formula"] and is_unworked else result)
