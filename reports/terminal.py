"""Answers as text. Nothing that a designer typed is read as markup."""

import io
from collections.abc import Iterator

from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from fairfight.analysis.answer import Answer
from fairfight.reports.layout import Laid, printable, shown_tables, small_print

FILE_WIDTH = 120
GAP = 2
TEXT_SHARE = 0.22
"""Text is wrapped to this share of the page before a table is split."""


def as_text(answer: Answer, width: int = FILE_WIDTH, *, terminal: bool = False) -> str:
    """For a `terminal`, it has bold and dim text, and sentences are wrapped too."""
    page = io.StringIO()
    console = Console(file=page, width=width, height=25, force_terminal=terminal, force_jupyter=False)

    def say(text: str, style: str = "") -> None:
        console.print(Text(printable(text), style), soft_wrap=not terminal)

    say(answer.headline, "bold")
    for laid in shown_tables(answer):
        for number, columns in enumerate(_blocks(laid, width)):
            console.print()
            if laid.title:
                say(f"{laid.title}, continued" if number else laid.title, "bold")
            console.print(_table(laid, columns, width))
    for lines, style in ((answer.notes, ""), (small_print(answer.provenance), "dim")):
        if lines:
            console.print()
        for line in lines:
            say(line, style)
    return "\n".join(line.rstrip() for line in page.getvalue().splitlines())


def _least_width(laid: Laid, column: int, page: int) -> int:
    """Figures are never wrapped; headings and text may be."""
    cells = max(cell_len(row[column]) for row in laid.rows)
    heading = max(map(cell_len, laid.headings[column].split()), default=0)
    longest = max(12, int(page * TEXT_SHARE))
    return max(cells if laid.numeric[column] else min(cells, longest), min(heading, longest), 1)


def _blocks(laid: Laid, width: int) -> Iterator[list[int]]:
    """A table too wide for the page is split, and each part repeats the columns that name its rows."""
    widths = [_least_width(laid, column, width) + GAP for column in range(len(laid.headings))]
    naming = (
        [0, 1] if laid.numeric[:2] == [False, False] and len({row[0] for row in laid.rows}) < len(laid.rows) else [0]
    )
    block = list(naming)
    for column in range(len(naming), len(widths)):
        if block != naming and sum(widths[each] for each in (*block, column)) - GAP > width:
            yield block
            block = list(naming)
        block.append(column)
    yield block


def _table(laid: Laid, columns: list[int], width: int) -> Table:
    table = Table(box=None, pad_edge=False, padding=(0, GAP, 0, 0), header_style="")
    widths = _widths(laid, columns, width)
    for column, room in zip(columns, widths, strict=True):
        heading = Text(laid.headings[column])
        table.add_column(heading, justify="right" if laid.numeric[column] else "left", overflow="fold", width=room)
    table.add_row(*("-" * room for room in widths), style="dim")
    for row in laid.rows:
        table.add_row(*(Text(row[column]) for column in columns))
    return table


def _widths(laid: Laid, columns: list[int], width: int) -> list[int]:
    """Spare room goes first to the columns that need little to be on one line. Text gives way if there is none."""
    widths = {column: _least_width(laid, column, width) for column in columns}
    wanted = {column: max(cell_len(row[column]) for row in (laid.headings, *laid.rows)) for column in columns}
    spare = width - sum(widths.values()) - GAP * (len(columns) - 1)
    for column in sorted(columns, key=lambda column: wanted[column] - widths[column]):
        if spare > 0:
            more = min(spare, max(0, wanted[column] - widths[column]))
        else:
            more = 0 if laid.numeric[column] else max(spare, min(0, 6 - widths[column]))
        widths[column] += more
        spare -= more
    return list(widths.values())
