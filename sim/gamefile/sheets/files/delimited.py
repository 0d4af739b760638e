"""CSV files, whatever parts their cells and whichever alphabet they were saved in."""

# ruff: noqa: RUF001

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from fairfight.sim.errors import InputError, Place
from fairfight.sim.gamefile.sheets.files.workbook import Line, Merge
from fairfight.sim.gamefile.text import decoded

SEPARATORS = "\t;|,"
WESTERN, MAC = "windows-1252", "macintosh"
_USUAL = (WESTERN, MAC, "windows-1251")
_OTHERS = ("cp1250", "cp1253", "cp932", "gbk", "big5", "cp949")
_ODD = re.compile(
    "[a-zà-ÿа-я][À-ÞŠŽŸА-Я]|[A-Z][À-ÞŠŽŸА-Я][a-z]|[à-ÿ][A-Z]|[À-ÿ]{4}|^[À-ÿ]{3}$|[A-Za-z][Ѐ-ӿ]|[Ѐ-ӿ][A-Za-z]"
    "|[\ufffdƒˆ˜¤¦¨¬¯¸∞≠∂∑∏∫√≈∆◊ıˇ˘˙˚˛˝ﬁﬂ¥]"
    "|[^\\W\\d](?:[^\\w\0-\x7f’´–—‘“”…\xa0]|[¹²³¼½¾ªº])[^\\W\\d]|^[¡-ª¬-´¶-¾][^\\W\\d]{2}"
)
"""What no word has, but text does when it is read in the wrong encoding."""
_UNSURE = re.compile("[šž]|[a-z][–—‘“”•][a-z]")
"""As Western text these are rare, and from an old Mac they are everyday accents."""


class Delimited:
    """One tab, with no title."""

    def __init__(self, data: bytes, file: str, encoding: str = "") -> None:
        self.tabs, self._file = {"": True}, file
        self.doubt: InputError | None = None
        text = self._decoded(data, encoding)
        declared = re.match(r'"?sep=(.)"?[^\w\n]*\n', text, re.IGNORECASE)
        self._text = text[declared.end() - 1 :] if declared else text
        self.separator = declared[1] if declared else _separator(text)

    def rows(self, tab: str) -> Iterator[Line]:
        """Numbered as a spreadsheet would, so a cell of several lines is in one row."""
        is_unclosed, line = self._text.count('"') % 2, 1
        try:
            reader = csv.reader(io.StringIO(self._text), delimiter=self.separator, skipinitialspace=True)
            for row, cells in enumerate(reader, 1):
                if is_unclosed and any("\n" in cell for cell in cells):
                    fix = 'Close it. An inch sign in a cell is written "".'
                    raise InputError("a quote is never closed", fix, Place(self._file, line))
                yield row, cells
                line = reader.line_num + 1
        except csv.Error:
            fix = "Look for a quote that is never closed, or save the sheet again as CSV."
            raise InputError("this row cannot be read", fix, Place(self._file, line)) from None

    def merges(self, tab: str) -> list[Merge]:
        return []

    def _decoded(self, data: bytes, encoding: str) -> str:
        if not encoding and b"\0" not in data and not data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            try:
                data.decode()
            except UnicodeDecodeError:
                encoding = self._guessed(data)
        self.encoding = encoding
        try:
            return decoded(data.decode(encoding).encode() if encoding else data, self._file)
        except UnicodeError:
            fix = "Save it as CSV in UTF-8, or give the right encoding under [sheet]."
            raise InputError(f"this file's text is not in {encoding}", fix, Place(self._file)) from None

    def _guessed(self, data: bytes) -> str:
        """charset-normalizer needs more text than a roster has to tell the usual ones apart."""
        found = (it[0] for it in re.finditer(rb"[A-Za-z\x80-\xff]+", data) if not it[0].isascii())
        words = list(dict.fromkeys(word[:40] for word in islice(found, 2000)))
        odd = {it: sum(bool(_ODD.search(word.decode(it, "replace"))) for word in words) for it in _USUAL}
        unsure = [word for word in words if _UNSURE.search(word.decode(WESTERN, "replace"))]
        odd[WESTERN] += len(unsure) if b"\r" in data and b"\n" not in data else 0  # an old Mac's line ends
        few = len(words) // 10
        ranked = sorted(_USUAL, key=lambda it: 0 if it == WESTERN and odd[it] <= few else odd[it])
        if odd[ranked[0]] > few:
            from charset_normalizer import from_bytes

            matches = from_bytes(data[:1_000_000].rpartition(b"\n")[0] or data, cp_isolation=[*_OTHERS])
            wide = [it.encoding for it in matches if it.multi_byte_usage and len(words) > 1]
            ranked = [*wide[:1], *ranked, *(it.encoding for it in matches)]
        ranked = [it for it in dict.fromkeys(ranked) if _fits(data, it)]
        if ranked[0] != WESTERN or odd[WESTERN] > few or 2 * len(unsure) >= len(words):
            word = max(unsure or words, key=lambda it: bool(_ODD.search(it.decode(WESTERN, "replace"))))
            self.doubt = _two_readings(word, ranked, self._file)
        return ranked[0]


def _fits(data: bytes, encoding: str) -> bool:
    with suppress(UnicodeDecodeError):
        return bool(data.decode(encoding))
    return False


def _two_readings(word: bytes, encodings: list[str], file: str) -> InputError:
    first, *others = ((it, word.decode(it, "replace")) for it in encodings[:4])
    cause = f'this file does not say how its letters are encoded, and is read as {first[0]}, as in "{first[1]}"'
    rivals = "".join(f' In {encoding} that is "{text}".' for encoding, text in others)
    return InputError(cause, f'If that is right, say encoding = "{first[0]}" under [sheet].{rivals}', Place(file))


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
