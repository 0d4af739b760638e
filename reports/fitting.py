"""Fitting a table to a page that is so many letters wide."""

from collections.abc import Iterator

from rich.cells import cell_len

from fairfight.reports.layout import Laid

GAP = 2
TEXT_SHARE = 0.22
"""Text is wrapped to this share of the page before a table is split."""


def _least_width(laid: Laid, column: int, page: int) -> int:
    """Figures are never wrapped; headings and text may be."""
    cells = max(cell_len(row[column]) for row in laid.rows)
    heading = max(map(cell_len, laid.headings[column].split()), default=0)
    longest = max(12, int(page * TEXT_SHARE))
    return max(cells if laid.numeric[column] else min(cells, longest), min(heading, longest), 1)


def split_to_fit(laid: Laid, width: int) -> Iterator[list[int]]:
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


def column_widths(laid: Laid, columns: list[int], width: int) -> list[int]:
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
