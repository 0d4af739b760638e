"""Measuring: along a line, by ruler, or in squares or hexes."""

import math

from fairfight.sim.engine.fight import Fight
from fairfight.sim.engine.state import Piece
from fairfight.sim.native.compiling import inlined
from fairfight.sim.rules.vocabulary import FAR, GRID, HAIR, HEX_HEIGHT, LINE


@inlined
def gap(fight: Fight, piece: Piece, other: Piece) -> float:
    """From rim to rim. On a line, friends stand together."""
    if fight.rules.space == LINE:
        return max(fight.rules.line.range - piece.x - other.from_x, 0.0) * (piece.team != other.team)
    return measure(fight, other.x - piece.x, other.y - piece.y) - piece.size - other.size


@inlined
def set_range(fight: Fight, distance: float) -> None:
    """For formulas to read. On a table it is rounded up; in a bout they are told how many steps have been closed."""
    told = fight.rules.line.range - distance if fight.rules.space == LINE else distance
    fight.scratch.range = max(0, math.ceil(told - HAIR))


@inlined
def square_of(dx: float, dy: float) -> float:
    """Of a length. `** 2` would be compiled as a loop."""
    return dx * dx + dy * dy


@inlined
def length(dx: float, dy: float) -> float:
    return math.sqrt(square_of(dx, dy))


@inlined
def measure(fight: Fight, dx: float, dy: float) -> float:
    if fight.rules.space == GRID and fight.rules.ground.hexes:
        return max(abs(dy) / HEX_HEIGHT, abs(dx) + abs(dy) / (2 * HEX_HEIGHT))
    if fight.rules.space == GRID:
        return max(abs(dx), abs(dy)) if fight.rules.ground.diagonals else abs(dx) + abs(dy)
    return length(dx, dy)


@inlined
def is_within(fight: Fight, dx: float, dy: float, most: float) -> bool:
    """`measure(...) <= most`, without the wait for a root."""
    if fight.rules.space == GRID:
        return measure(fight, dx, dy) <= most
    return square_of(dx, dy) <= most * abs(most)


@inlined
def is_at(fight: Fight, piece: Piece, x: float, y: float, within: float) -> bool:
    """Whether its rim is that near a point."""
    return is_within(fight, x - piece.x, y - piece.y, within + piece.size + HAIR)


@inlined
def square_at(fight: Fight, x: float, y: float) -> int:
    ground = fight.rules.ground
    if ground.hexes:
        row = min(max(int((y - 0.5) / HEX_HEIGHT + 0.5), 0), ground.rows - 1)
        return row * ground.columns + min(max(int(x - 0.5 * (row & 1)), 0), ground.columns - 1 - (row & 1))
    return min(max(int(y), 0), ground.rows - 1) * ground.columns + min(max(int(x), 0), ground.columns - 1)


@inlined
def centre_of(fight: Fight, square: int) -> tuple[float, float]:
    return fight.rules.ground.squares[square].x, fight.rules.ground.squares[square].y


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
