"""The things that a page is made of, as the JSON that `report.typ` sets. Any answer can be told in them."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import matplotlib

from fairfight.analysis.answer import Answer, Cell, Column, Estimate, Table
from fairfight.reports import drawing, fitting, style
from fairfight.reports.layout import Laid, laid_out, printable
from fairfight.sim import notices

Block = dict[str, Any]

PAGE_LETTERS = 122
"""About as many as fit across a table."""
WIDEST_PLOT = 8.8
"""In inches. A wider one is drawn narrower, or its labels would be too small on the page."""
FLAT = 3.2
TALL = 4.2
"""In inches. A taller plot is not held to the words before it, or they might leave most of a page blank together."""
MOST_ROWS = 45
_FINE_SHARE = re.compile(r"(?<![\w.])(?<!under )(?<!over )(\d\d?\.\d{2,4})%(?! ?[±(]\d)")
_FINE_NUMBER = re.compile(r"(?<![\w.,])(?<!\w-)([1-9]\d*\.\d|0\.[1-9])\d{3}(?![\d%]| ?[±(]\d)")
_MINUS = re.compile(r"(?<![^\s(])-(?=\d+(?:\.\d| ±| points|$))")
_OPTION = re.compile(r"(^|\s)(-[no]|--[a-z]+)\b|^Try ")


class Item(NamedTuple):
    """One of a ranked list."""

    text: str
    lead: str = ""
    small: str = ""


def words(text: str) -> str:
    """An exact figure needs few decimals on paper, and a figure stays on one line with its margin."""

    def rounded(found: re.Match[str]) -> str:
        return f"{float(found[1]):.1f}%" if 0.1 <= float(found[1]) <= 99.9 else found[0]

    text = _FINE_NUMBER.sub(lambda found: f"{float(found[0]):.2f}", _FINE_SHARE.sub(rounded, printable(text)))
    return _MINUS.sub("\u2212", text).replace(" ±", "\u00a0±")


def stat_name(stat: str) -> str:
    """One of a letter or two, such as a sheet's A or WS, would be lost in a sentence. `report.typ` does the same."""
    return stat.upper() if len(stat) <= 2 else stat.replace("_", " ")


def heading(text: str) -> Block:
    return {"kind": "heading", "text": printable(text)}


def lead(text: str, *, sticks: bool = True) -> Block:
    """An answer in a sentence, which `sticks` to what comes next."""
    return {"kind": "lead", "text": words(text), "sticks": sticks}


def paragraph(text: str) -> Block:
    return {"kind": "text", "text": words(text)}


def command(text: str) -> Block:
    return {"kind": "command", "text": printable(text)}


def notes(lines: Iterable[str]) -> list[Block]:
    """Without advice on a command's options, which is no use on paper."""
    sentences = (re.split(r"(?<=\.) ", line.replace(" (-n)", "")) for line in lines)
    items = [words(kept) for each in sentences if (kept := " ".join(it for it in each if not _OPTION.search(it)))]
    return [{"kind": "notes", "items": items}] if items else []


def ranked(items: Iterable[Item], *, numbered: bool = True) -> Block:
    return {"kind": "ranked", "numbered": numbered, "items": [Item(*map(words, item))._asdict() for item in items]}


def table(whole: Table, *, most: int = MOST_ROWS, without: Collection[str] = (), as_typed: bool = False) -> list[Block]:
    """Nothing if it is empty, and several if it is too wide for the page."""
    if not whole.rows:
        return []
    columns = [replace(column, shown=False) if column.name in without else column for column in whole.columns]
    laid = laid_out(replace(whole, columns=columns, rows=[tuple(map(_rounded, row, columns)) for row in whole.rows]))
    title = laid.title if len(laid.rows) <= most else f"{laid.title} (the first {most} of {len(laid.rows):,})"
    rows = [row if as_typed else list(map(words, row)) for row in laid.rows[:most]]
    laid = laid._replace(rows=rows)
    parts = enumerate(fitting.split_to_fit(laid, PAGE_LETTERS))
    return [_table(laid, part, words(f"{title}, continued" if number else title)) for number, part in parts]


def _rounded(cell: Cell, column: Column) -> Cell:
    return (
        cell.rounded(2) if isinstance(cell, Estimate) and column.kind == "amount" and abs(cell.value) >= 0.1 else cell
    )


def _table(laid: Laid, columns: list[int], title: str) -> Block:
    """One with little in it is not stretched across the page."""
    widths = [width + fitting.GAP for width in fitting.column_widths(laid, columns, PAGE_LETTERS)]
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


def picture(answer: Answer, caption: str) -> list[Block]:
    """Its plot as vectors and text, if it has one. A plain chart is made flatter, so that several share a page."""
    if not drawing.has_plot(answer):
        return []
    with notices.listening(lambda _: None):  # missing letters are named once, for the whole report
        figure = drawing.figure(answer, headline=False)
    width, height = map(float, figure.get_size_inches())
    height = FLAT if (width, height) == style.SIZE else height
    figure.set_size_inches(width := max(min(width, WIDEST_PLOT), 0.88 * width), height)
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        svg = drawing.as_svg(figure)
    return [{"kind": "picture", "svg": svg, "width": width, "height": height, "caption": words(caption)}]


def led(sentence: str, drawn: Sequence[Block], tables: Sequence[Block] = ()) -> list[Block]:
    """A sentence with its plot and tables. The tables go before a tall plot, in the room that it may have to leave."""
    if any(each["height"] > TALL for each in drawn):
        return [lead(sentence, sticks=bool(tables)), *tables, *drawn]
    return [lead(sentence, sticks=bool(drawn or tables)), *drawn, *tables]


def worth_showing(tables: Mapping[str, Table]) -> list[str]:
    """A grid is better drawn than listed."""
    return [name for name, each in tables.items() if each.shown and not each.grid]


def told(answer: Answer, caption: str, tables: Sequence[str] | None = None) -> list[Block]:
    """Its headline, plot, tables and notes. Unless `tables` are named, those that are `worth_showing`."""
    drawn, tables = picture(answer, caption), worth_showing(answer.tables) if tables is None else tables
    listed = [block for name in tables if name in answer.tables for block in table(answer.tables[name])]
    return [*led(answer.headline, drawn, listed), *notes(answer.notes)]
