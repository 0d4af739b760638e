"""Reading a file as people save it, in whatever encoding their editor or spreadsheet chose."""

import codecs
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from fairfight.sim.errors import InputError, Place

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_UNREADABLE: dict[type, tuple[str, str]] = {
    FileNotFoundError: ("there is no such file", "Check its name and folder."),
    PermissionError: ("this file is locked, or is not yours to read", "Close it in other programs, or use a copy."),
}
_UNSEEN = {0xA0: " ", 0x2007: " ", 0x202F: " ", 0x200B: None, 0x2060: None, 0xFEFF: None}


def cleaned(text: str) -> str:
    """Without the special spaces and unseen marks that come with text pasted from a web page or a PDF."""
    return text.translate(_UNSEEN)


def read_bytes(path: Path, most: int) -> bytes:
    return _reader.get()(path, most)


@contextmanager
def reading_with(reader: Callable[[Path, int], bytes]) -> Iterator[None]:
    """Meanwhile, this thread's files come from `reader`: so an edit can be tried before it is written."""
    before = _reader.set(reader)
    try:
        yield
    finally:
        _reader.reset(before)


def read_from_disk(path: Path, most: int) -> bytes:
    try:
        if path.is_dir():
            raise InputError("this is a folder", "Name the file inside it.", Place(str(path)))
        with path.open("rb") as file:
            data = file.read(most + 1)
    except (OSError, ValueError) as error:
        cause, fix = _UNREADABLE.get(type(error), ("this file cannot be read", "Check its name and folder."))
        raise InputError(cause, fix, Place(str(path))) from None
    if len(data) > most:
        raise InputError(f"this file is over {most // 10**6} MB", "That is the limit.", Place(str(path)))
    return data


_reader = ContextVar[Callable[[Path, int], bytes]]("reader", default=read_from_disk)


def decoded(data: bytes, file: str) -> str:
    """UTF-8, UTF-16 or UTF-32, or else Western Windows text, with plain line ends."""
    encodings = [encoding for mark, encoding in _MARKS if data.startswith(mark)][:1]
    if not encodings and data[:200].count(0) > len(data[:200]) / 4:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    for encoding in encodings or ["utf-8-sig", "cp1252"]:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").rstrip("\x1a")
    raise InputError("this is not a text file", "Save it as plain text, in UTF-8.", Place(file))
