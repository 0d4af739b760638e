"""Changing some cells of a CSV file or an Excel workbook, and leaving every other byte of its contents as it was.

A library that loads a workbook and saves it again would drop its charts, and the saved results of its formulas.
"""

import codecs
import io
import re
import zipfile
from collections.abc import Mapping
from xml.sax.saxutils import escape

from fairfight.sim.errors import InputError, Place
from fairfight.sim.gamefile.sheets.files import workbook
from fairfight.sim.gamefile.sheets.files.delimited import Delimited
from fairfight.sim.gamefile.sheets.files.workbook import Workbook
from fairfight.sim.gamefile.sheets.grid import column_letters, column_number, opened

Cells = Mapping[tuple[str, str], str]
"""By tab and address, such as ("Units", "D6"). No tab is the first."""

_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]{1,9})?")
_WIDE = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_AFTER_CALCULATION = (
    rb"<(\w+:)?(oleSize|customWorkbookViews|pivotCaches|smartTag\w+|webPublish\w+|fileRecoveryPr|extLst)\b"
    rb"|</(\w+:)?workbook>"
)
"""The elements that follow `calcPr` in a workbook, where it has them."""


def with_cells(data: bytes, cells: Cells, file: str, encoding: str = "") -> bytes:
    """Their rows must be there already. What is written is read back, and refused unless only they have changed."""
    from fairfight.sim.gamefile.sheets.files.xlsx import Xlsx

    with workbook.reading(file):
        book = opened(data, file, encoding)
        cells = {(tab or next(iter(book.tabs)), address): text for (tab, address), text in cells.items()}
        if isinstance(book, Delimited):
            versions = [_as_text(data, book, cells, file)]
        elif isinstance(book, Xlsx):
            parts = {book.parts[tab]: {at: it for (own, at), it in cells.items() if own == tab} for tab, _ in cells}
            versions = [_as_workbook(data, parts, file, recalculated) for recalculated in (book.main_part, "")]
        else:
            fix = "Save it as .xlsx or .csv and name that in the game file, or write to the game file."
            raise InputError("only .csv and .xlsx sheets can be written to", fix, Place(file))
        expected = {at: text for at, text in (_texts(book) | cells).items() if text}
        for version in versions:
            if _texts(opened(version, file, book.encoding if isinstance(book, Delimited) else "")) == expected:
                return version
    raise InputError(
        "this sheet cannot be changed safely", "Change it by hand, or write to the game file.", Place(file)
    )


def _texts(book: Workbook) -> dict[tuple[str, str], str]:
    rows = ((tab, line, row) for tab in book.tabs for line, row in book.rows(tab))
    return {(tab, f"{column_letters(at)}{line}"): it for tab, line, row in rows for at, it in enumerate(row) if it}


def _as_text(data: bytes, book: Delimited, cells: Cells, file: str) -> bytes:
    wide = next((name for mark, name in _WIDE.items() if data.startswith(mark)), "")
    if not wide and b"\0" in data:
        wide = "utf-16-be" if data[0] == 0 else "utf-16-le"
    encoding, separator = wide or book.encoding.removesuffix("-sig") or "utf-8", re.escape(book.separator)
    field = re.compile(rf'(\ufeff? *)((?:"(?:[^"]|"")*")?[^{separator}\r\n]*)({separator}|\r\n|\r|\n|\Z)')
    line, column, pieces = 1, 0, []
    for before, typed, end in field.findall(data.decode(encoding)):
        if (text := cells.get(("", f"{column_letters(column)}{line}"))) is not None:
            is_quoted = typed.startswith('"') or re.search(rf'["\r\n{separator}]|^ ', text)
            typed = '"{}"'.format(text.replace('"', '""')) if is_quoted else text
        pieces.append(before + typed + end)
        line, column = (line, column + 1) if end == book.separator else (line + 1, 0)
    try:
        return "".join(pieces).encode(encoding)
    except UnicodeError:
        raise InputError(f"this file's {encoding} lacks a letter", "Save it as CSV in UTF-8.", Place(file)) from None


def _as_workbook(data: bytes, parts: Mapping[str, Mapping[str, str]], file: str, recalculated: str) -> bytes:
    """`recalculated` is the part in which to ask that formulas be worked out again when it is next opened."""
    written = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(written, "w") as new:
        tabs = (old.read(name) for name in old.namelist() if "worksheets/" in name)
        has_formulas = any(re.search(rb"<(\w+:)?f[ >/]", tab) for tab in tabs)
        for part in old.infolist():
            content = old.read(part)
            for address, text in parts.get(part.filename, {}).items():
                content = _with_cell(content, address, text, file)
            new.writestr(part, _to_recalculate(content) if has_formulas and part.filename == recalculated else content)
    return written.getvalue()


def _with_cell(tab: bytes, address: str, text: str, file: str) -> bytes:
    pattern = rf"""<(\w+:|)c\b([^>]*?\sr=["']{re.escape(address)}["'][^>]*?)(?:/>|>(.*?)</\1c>)"""
    if not re.search(pattern.encode(), tab, re.DOTALL):
        tab = _with_empty_cell(tab, address)
    if (cell := re.search(pattern.encode(), tab, re.DOTALL)) is None:
        return tab
    if re.search(rb"<(\w+:)?f[ >/]", cell[3] or b""):
        fix = "Change what it is worked out from, or write to the game file."
        raise InputError("this cell is a formula, which would be lost", fix, Place(file, cell=address))
    tag, looks = cell[1].decode(), re.sub(r"""\st=["']\w*["']""", "", cell[2].decode()).rstrip()
    if _NUMBER.fullmatch(text) or not text:
        made = f"<{tag}c{looks}>{f'<{tag}v>{text}</{tag}v>' * bool(text)}</{tag}c>"
    else:
        words = f'<{tag}is><{tag}t xml:space="preserve">{escape(text)}</{tag}t></{tag}is>'
        made = f'<{tag}c{looks} t="inlineStr">{words}</{tag}c>'
    return tab[: cell.start()] + made.encode() + tab[cell.end() :]


def _with_empty_cell(tab: bytes, address: str) -> bytes:
    """A workbook leaves out the cells that have nothing, and keeps the rest of a row in order."""
    letters = address.rstrip("0123456789")
    cells = re.finditer(rf"""<(\w+:|)c\b[^>]*?\sr=["']([A-Z]+){address[len(letters) :]}["']""".encode(), tab)
    if not (row := list(cells)):
        return tab
    later = (it.start() for it in row if column_number(it[2].decode()) > column_number(letters))
    place = next(later, None) or tab.index(b"</%srow>" % row[0][1], row[0].start())
    return tab[:place] + b'<%sc r="%s"/>' % (row[0][1], address.encode()) + tab[place:]


def _to_recalculate(book: bytes) -> bytes:
    book = re.sub(rb"""\sfullCalcOnLoad=["']\w*["']""", b"", book)
    if re.search(rb"<(\w+:)?calcPr\b", book):
        return re.sub(rb"<(\w+:)?calcPr\b", rb'\g<0> fullCalcOnLoad="1"', book, count=1)
    return re.sub(_AFTER_CALCULATION, rb'<\1\3calcPr fullCalcOnLoad="1"/>\g<0>', book, count=1)
