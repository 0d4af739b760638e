"""The things that a page is made of, as JSON values. Any answer can be told in them."""

import math
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from statistics import fmean
from typing import Any, NamedTuple

import matplotlib

from fairfight.analysis.answer import Answer, Cell, Column, Estimate, Kind, Table
from fairfight.analysis.wording import opening, written
from fairfight.reports import drawing, fitting, style
from fairfight.reports.layout import Laid, laid_out, printable
from fairfight.sim import notices

Block = dict[str, Any]

PAGE_LETTERS = 122
"""About as many as fit across a table."""
WIDEST_PLOT = 8.8
"""In inches. A wider one is drawn narrower, or its labels would be too small on the page."""
FLAT = 3.2
MOST_ROWS, SHORT_TEXT = 45, 20
_FINE_SHARE = re.compile(r"(?<![\w.])(?<!under )(?<!over )(\d\d?\.\d{2,4})%(?! ?[±(]\d)")
_FINE_NUMBER = re.compile(r"(?<![\w.,])(?<!\w-)([1-9]\d*\.\d|0\.[1-9])\d{3}(?![\d%]| ?[±(]\d)")
_MINUS = re.compile(r"(?<![^\s(])-(?=\d+(?:\.\d| ±| points|$))")
_OPTION = re.compile(r"(^|\s)(-[no]|--[a-z]+)\b|^Try |`|\[left_out]")


class Item(NamedTuple):
    """One of a ranked list."""

    text: str
    lead: str = ""
    small: str = ""
    parts: Sequence[tuple[str, str]] = ()
    """Each under a label."""


def words(text: str) -> str:
    """An exact figure needs few decimals on paper, and a figure stays on one line with its margin."""

    def rounded(found: re.Match[str]) -> str:
        return f"{float(found[1]):.1f}%" if 0.1 <= float(found[1]) <= 99.9 else found[0]

    text = _FINE_NUMBER.sub(lambda found: f"{float(found[0]):.2f}", _FINE_SHARE.sub(rounded, printable(text)))
    return _MINUS.sub("\u2212", text).replace(" ±", "\u00a0±")


def heading(text: str) -> Block:
    return {"kind": "heading", "text": printable(opening(text))}


def lead(text: str) -> Block:
    """An answer in a sentence."""
    return {"kind": "lead", "text": words(opening(text))}


def paragraph(text: str) -> Block:
    return {"kind": "text", "text": words(text)}


def command(text: str) -> Block:
    return {"kind": "command", "text": printable(text)}


def notes(lines: Iterable[str]) -> list[Block]:
    """Without advice on a command's options or a file's keys, which is no use on paper."""
    sentences = (re.split(r"(?<=\.) ", line.replace(" (-n)", "")) for line in lines)
    items = [
        words(opening(kept)) for each in sentences if (kept := " ".join(it for it in each if not _OPTION.search(it)))
    ]
    return [{"kind": "notes", "items": items}] if items else []


def ranked(items: Iterable[Item], *, numbered: bool = True) -> Block:
    said = [
        {
            "mark": str(number) if numbered else "•",
            **{part: words(getattr(item, part)) for part in ("text", "lead", "small")},
            "parts": [(label, words(opening(text))) for label, text in item.parts if text],
        }
        for number, item in enumerate(items, 1)
    ]
    return {"kind": "ranked", "items": said}


def table(whole: Table, *, most: int = MOST_ROWS, without: Collection[str] = (), as_typed: bool = False) -> list[Block]:
    """Nothing if it is empty, and several if it is too wide for the page."""
    if not whole.rows:
        return []
    columns = [replace(column, shown=False) if column.name in without else column for column in whole.columns]
    laid = laid_out(replace(whole, columns=columns, rows=[tuple(map(_rounded, row, columns)) for row in whole.rows]))
    title = laid.title.replace("Your own", "The designer's own")
    title = title if len(laid.rows) <= most else f"{title} (the first {most} of {len(laid.rows):,})"
    rows = [row if as_typed else list(map(words, row)) for row in laid.rows[:most]]
    laid = laid._replace(rows=rows)
    parts = enumerate(fitting.split_to_fit(laid, PAGE_LETTERS))
    return [_table(laid, part, words(f"{title}, continued" if number else title)) for number, part in parts]


def glance(figure: Estimate, kind: Kind) -> str:
    """As in a table."""
    return written(_rounded(figure, Column("", kind)), kind)


def _rounded(cell: Cell, column: Column) -> Cell:
    """To what a reader can take in at a glance, with the margin rounded up."""
    if not isinstance(cell, Estimate) or column.kind not in ("share", "amount") or not math.isfinite(cell.margin):
        return cell
    if column.kind == "share":
        value, margin = 100 * cell.value, math.ceil(100 * cell.margin)
        is_rough = cell.margin >= 0.005 and 0.05 <= value < 99.95
        return f"{value:.{0 if 1 <= value <= 99 else 1}f}% ±{margin}" if is_rough else cell
    if not cell.margin:
        return cell.rounded(2) if abs(cell.value) >= 0.1 else cell
    decimals = 0 if cell.margin >= 1 else 1 if abs(cell.value) >= 1 or cell.margin >= 0.1 else 2
    return f"{cell.value:z,.{decimals}f} ±{math.ceil(cell.margin * 10**decimals) / 10**decimals:.{decimals}f}"


def _table(laid: Laid, columns: list[int], title: str) -> Block:
    """One with little in it is not stretched across the page."""
    widths = [width + fitting.GAP for width in _shared_out(laid, columns)]
    share = max(1.3 * sum(widths), len(title)) / PAGE_LETTERS
    return {
        "kind": "table",
        "title": title,
        "headings": [laid.headings[column] for column in columns],
        "rows": [[row[column] for column in columns] for row in laid.rows],
        "numeric": [laid.numeric[column] for column in columns],
        "widths": widths,
        "share": 0.6 if share <= 0.6 else 1,
    }


def _shared_out(laid: Laid, columns: list[int]) -> list[float]:
    """Where some text must be wrapped, each column of it gets room by how much it holds."""
    widths = dict(zip(columns, fitting.column_widths(laid, columns, PAGE_LETTERS), strict=True))
    lengths = {it: [len(row[it]) for row in laid.rows] for it in columns if not laid.numeric[it]}
    long = {it: fmean(own) ** 0.7 for it, own in lengths.items() if max(own) > SHORT_TEXT}
    if all(max(lengths[it]) <= widths[it] for it in long):
        return list(widths.values())
    room = sum(widths[it] for it in long)
    return [room * long[it] / sum(long.values()) if it in long else widths[it] for it in columns]


def picture(answer: Answer, caption: str) -> list[Block]:
    """Its plot as vectors and text, if it has one. A plain chart is made flatter, so that several share a page."""
    if not drawing.has_plot(answer):
        return []
    with notices.listening(lambda _: None):  # missing letters are named once, for the whole report
        figure = drawing.figure(replace(answer, details={**answer.details, "brief": True}), headline=False)
    width, height = map(float, figure.get_size_inches())
    height = FLAT if (width, height) == style.SIZE else height
    figure.set_size_inches(width := max(min(width, WIDEST_PLOT), 0.88 * width), height)
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        svg = drawing.as_svg(figure)
    return [{"kind": "picture", "svg": svg, "width": width, "height": height, "caption": words(caption)}]


def worth_showing(tables: Mapping[str, Table]) -> list[str]:
    """A grid is better drawn than listed."""
    return [name for name, each in tables.items() if each.shown and not each.grid]


def told(answer: Answer, caption: str, tables: Sequence[str] | None = None) -> list[Block]:
    """Its headline, plot, tables and notes. Unless `tables` are named, those that are `worth_showing`."""
    tables = worth_showing(answer.tables) if tables is None else tables
    listed = [block for name in tables if name in answer.tables for block in table(answer.tables[name])]
    return [lead(answer.headline), *picture(answer, caption), *listed, *notes(answer.notes)]


def each_told(
    answers: Sequence[Answer], caption: str, tables: Sequence[str] | None = None, without: Collection[str] = ()
) -> list[Block]:
    """Each under its name, `without` the tables that only repeat its plot."""
    said: list[Block] = []
    for answer in answers:
        name, kept = answer.details.get("name"), {key: it for key, it in answer.tables.items() if key not in without}
        said += [heading(name)] if name else []
        about = f"{opening(name)}. {caption}" if name else caption
        said += told(answer, about, worth_showing(kept) if tables is None else tables)
    return said
