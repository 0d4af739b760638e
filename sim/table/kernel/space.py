"""Measuring: by ruler, or in squares. Lengths may be single numbers or `eights`."""

import math

from fairfight.sim.native.compiling import inlined
from fairfight.sim.table.kernel.state import FAR, Piece, Table


@inlined
def length(dx: float, dy: float) -> float:
    return math.sqrt(dx * dx + dy * dy)


@inlined
def measure(table: Table, dx: float, dy: float) -> float:
    if table.rules.grid:
        return max(abs(dx), abs(dy)) if table.rules.diagonals else abs(dx) + abs(dy)
    return length(dx, dy)


@inlined
def gap(table: Table, piece: Piece, other: Piece) -> float:
    """From rim to rim."""
    return measure(table, other.x - piece.x, other.y - piece.y) - piece.size - other.size  # type: ignore[no-any-return]


@inlined
def is_within(table: Table, dx: float, dy: float, most: float) -> bool:
    """`measure(...) <= most`, without the wait for a root."""
    if table.rules.grid:
        return measure(table, dx, dy) <= most
    return dx * dx + dy * dy <= most * abs(most)


@inlined
def square_at(table: Table, x: float, y: float) -> int:
    rules = table.rules
    return min(max(int(y), 0), rules.rows - 1) * rules.columns + min(max(int(x), 0), rules.columns - 1)  # type: ignore[no-any-return]


@inlined
def centre_of(table: Table, square: int) -> tuple[float, float]:
    return table.squares[square].x, table.squares[square].y


@inlined
def touches_disc(x: float, y: float, dx: float, dy: float, radius: float) -> bool:
    """Whether a step of (dx, dy) from (x, y) touches a disc round (0, 0): at either end, or on the way."""
    square, along, outside = dx * dx + dy * dy, x * dx + y * dy, x * x + y * y - radius * radius
    on_the_way = (along < 0) & (-along < square) & (along * along > square * outside)
    return (outside < 0) | (outside + 2 * along + square < 0) | on_the_way


@inlined
def way_to_disc(x: float, y: float, dx: float, dy: float, radius: float) -> tuple[float, float]:
    """`disc_span`, for a step of length 1."""
    along = x * dx + y * dy
    room = along * along - (x * x + y * y - radius * radius)
    return (-along - math.sqrt(room), -along + math.sqrt(room)) if room > 0 else (FAR, -FAR)


@inlined
def disc_span(x: float, y: float, dx: float, dy: float, radius: float) -> tuple[float, float]:
    """After how many steps of (dx, dy) from (x, y) a line enters a disc round (0, 0), and leaves it.

    If it misses, the first number is the greater.
    """
    square, along = dx * dx + dy * dy, x * dx + y * dy
    room = along * along - square * (x * x + y * y - radius * radius)
    if room <= 0:
        return FAR, -FAR
    return (-along - math.sqrt(room)) / square, (-along + math.sqrt(room)) / square
