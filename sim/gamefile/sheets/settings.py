"""What a game file says under `[sheet]`. docs/units.md says what each key means."""

import re
from collections.abc import Iterator, MutableMapping
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, PlainValidator

from fairfight.sim.errors import InputError
from fairfight.sim.gamefile.checking import Section, checked, one_or_more
from fairfight.sim.gamefile.document import Document
from fairfight.sim.gamefile.finding import SHEET_ENDINGS
from fairfight.sim.gamefile.sheets.files.workbook import MOST_COLUMNS
from fairfight.sim.gamefile.sheets.grid import column_number, split_tab

_RANGE = re.compile(r"([A-Z]{1,3})?([1-9][0-9]{0,6})?:([A-Z]{1,3})?([1-9][0-9]{0,6})?")
_LAST_LINE = 10**7


def _check_texts(value: Any) -> tuple[str, ...]:
    if not all(isinstance(item, str | int | float) for item in one_or_more(value)) or value == []:
        raise InputError("this must be text, or a list of texts", 'Write it like "Orcs" or ["Orcs", "Elves"].')
    return tuple(str(item).strip() for item in one_or_more(value))


def _check_range(value: Any) -> tuple[range, range]:
    """Its lines and its columns."""
    if (found := _RANGE.fullmatch(re.sub(r"[\s$]", "", str(value).upper()))) and any(found.groups()):
        left, top, right, bottom = found.groups()
        lines = range(int(top or 1), int(bottom or _LAST_LINE) + 1)
        columns = range(column_number(left or "A"), column_number(right) + 1 if right else MOST_COLUMNS)
        if lines and columns:
            return lines, columns
    raise InputError("this is not a range of cells", 'Write it like "B3:H20", or "B3:H" for every row from 3 down.')


def _check_encoding(value: Any) -> str:
    try:
        b"text".decode(value, "ignore")
    except (LookupError, TypeError, ValueError):
        fix = 'Write one such as "windows-1252", "windows-1251", "macintosh" or "shift_jis".'
        raise InputError("there is no such encoding", fix) from None
    return str(value)


def _check_rows(value: Any) -> tuple[str | int, ...]:
    if not all(type(item) in (str, int) for item in one_or_more(value)):
        raise InputError("this must list names, or numbers of rows", 'Write it like ["Ghost", 14].')
    return tuple(one_or_more(value))


Texts = Annotated[tuple[str, ...], PlainValidator(_check_texts)]


class Part(Section):
    """Where one table is, and how to read it."""

    file: str = ""
    tab: Texts = ()
    range: Annotated[Any, PlainValidator(_check_range)] = None
    direction: Literal["down", "across"] | None = None
    heading_rows: int | None = Field(default=None, ge=0, le=2)
    name: Texts = ()
    columns: dict[str, Texts] = Field(default_factory=dict)
    keep: dict[str, Texts] = Field(default_factory=dict)
    leave_out: Annotated[tuple[str | int, ...], PlainValidator(_check_rows)] = ()
    leave_out_columns: Texts = ()
    encoding: Annotated[str, PlainValidator(_check_encoding)] = ""


def _is_a_file(text: str) -> bool:
    return split_tab(text)[0].lower().endswith(SHEET_ENDINGS)


def _as_part(value: Any) -> Any:
    """A file or a tab may be named alone."""
    if isinstance(value, str):
        return {"file" if _is_a_file(value) else "tab": value}
    return {} if value is True else None if value is False else value


class SheetSection(Part):
    weapons: Annotated[Part | None, BeforeValidator(_as_part)] = None
    upgrades: Annotated[Part | None, BeforeValidator(_as_part)] = None
    more: Annotated[
        tuple[Annotated[Part, BeforeValidator(_as_part)], ...], BeforeValidator(one_or_more), Field(max_length=20)
    ] = ()


def read_settings(document: Document) -> SheetSection:
    written = document.tables["sheet"]
    if not isinstance(written, str | dict):
        raise InputError("this must be the name of a file", "Put it in quotes.", document.place("sheet"))
    settings = checked(SheetSection, {"file": written} if isinstance(written, str) else written, document, "sheet")
    if not settings.file:
        raise InputError("this does not name the sheet's file", 'Add file = "units.xlsx".', document.place("sheet"))
    return settings


def files_named(table: MutableMapping[Any, Any] | list[Any], key: Any) -> Iterator[tuple[Any, Any]]:
    """Where the `sheet` at this key, as it was typed, names a file: each a table or a list, and a key of it."""
    written, name = table[key], str(key).strip().casefold()
    if isinstance(written, str):
        is_a_part = name in ("weapons", "upgrades", "more") or isinstance(key, int)
        yield from [(table, key)] * (name in ("sheet", "file") or (is_a_part and _is_a_file(written)))
    elif isinstance(written, list) and name == "more":
        yield from (found for place in range(len(written)) for found in files_named(written, place))
    elif isinstance(written, MutableMapping) and name not in ("columns", "keep"):
        yield from (found for inner in list(written) for found in files_named(written, inner))
