"""Where things are: measuring, finding pieces near a place, and what terrain a line passes through."""

import math

from numba.cpython.unsafe.numbers import trailing_zeros

from fairfight.sim.kernel.compiling import compiled, inlined
from fairfight.sim.table import vocabulary as v
from fairfight.sim.table.kernel.state import CELLS, FAR, HAIR, Feature, Piece, Table

lowest_bit = trailing_zeros


@inlined
def length(dx: float, dy: float) -> float:
    return math.sqrt(dx * dx + dy * dy)


@inlined
def measure(table: Table, dx: float, dy: float) -> float:
    """By ruler, or in squares."""
    if not table.rules.grid:
        return length(dx, dy)
    return max(abs(dx), abs(dy)) if table.rules.diagonals else abs(dx) + abs(dy)


@inlined
def gap(table: Table, piece: Piece, other: Piece) -> float:
    """From rim to rim."""
    return measure(table, other.x - piece.x, other.y - piece.y) - piece.size - other.size  # type: ignore[no-any-return]


@inlined
def square_at(table: Table, x: float, y: float) -> int:
    rules = table.rules
    return min(max(int(y), 0), rules.rows - 1) * rules.columns + min(max(int(x), 0), rules.columns - 1)  # type: ignore[no-any-return]


@inlined
def centre_of(table: Table, square: int) -> tuple[float, float]:
    row = int((square + 0.5) / table.rules.columns)
    return square - row * table.rules.columns + 0.5, row + 0.5


@inlined
def _cell_along(table: Table, distance: float) -> int:
    return int(min(max(distance * table.rules.per_cell, 0.0), CELLS - 1.0))


@compiled
def put_down(table: Table, piece: Piece) -> None:
    """Enter it in the index, where it stands."""
    row, column = _cell_along(table, piece.y), _cell_along(table, piece.x)
    piece.cell = row * CELLS + column
    piece.previous, piece.next = v.NOBODY, table.first_in_cell[piece.layer, piece.cell] - 1
    if piece.next >= 0:
        table.pieces[piece.next].previous = piece.number
    table.first_in_cell[piece.layer, piece.cell] = piece.number + 1
    table.rows_used[piece.layer, row] |= 1 << column
    squad = table.squads[piece.squad]
    squad.sum_x += piece.x
    squad.sum_y += piece.y
    if table.rules.grid:
        table.occupied[square_at(table, piece.x, piece.y)] += piece.solid


@compiled
def pick_up(table: Table, piece: Piece) -> None:
    """Take it out of the index."""
    if piece.next >= 0:
        table.pieces[piece.next].previous = piece.previous
    if piece.previous >= 0:
        table.pieces[piece.previous].next = piece.next
    else:
        table.first_in_cell[piece.layer, piece.cell] = piece.next + 1
        if piece.next < 0:
            table.rows_used[piece.layer, _cell_along(table, piece.y)] &= ~(1 << _cell_along(table, piece.x))
    squad = table.squads[piece.squad]
    squad.sum_x -= piece.x
    squad.sum_y -= piece.y
    if table.rules.grid:
        table.occupied[square_at(table, piece.x, piece.y)] -= piece.solid


@compiled
def gather_box(table: Table, layers: int, x: float, y: float, x2: float, y2: float, margin: float) -> int:
    """List in `table.found` the pieces of these layers within `margin` of a box, and some beyond. Returns how many."""
    count = 0
    while layers:
        layer = lowest_bit(layers)
        layers &= layers - 1
        out = margin + table.rules.widest[layer] + HAIR
        bottom, top = _cell_along(table, min(y, y2) - out), _cell_along(table, max(y, y2) + out)
        columns = (2 << _cell_along(table, max(x, x2) + out)) - (1 << _cell_along(table, min(x, x2) - out))
        for row in range(bottom, top + 1):
            used = table.rows_used[layer, row] & columns
            while used:
                number = table.first_in_cell[layer, row * CELLS + lowest_bit(used)] - 1
                used &= used - 1
                while number >= 0:
                    table.found[count] = number
                    count += 1
                    number = table.pieces[number].next
    return count


@compiled
def gather(table: Table, layers: int, x: float, y: float, within: float) -> int:
    """List in `table.found` just the pieces whose rims are that near a point. Returns how many."""
    count = 0
    for found in range(gather_box(table, layers, x, y, x, y, within)):
        piece = table.pieces[table.found[found]]
        table.found[count] = piece.number
        count += measure(table, piece.x - x, piece.y - y) - piece.size <= within + HAIR
    return count


@inlined
def disc_span(x: float, y: float, dx: float, dy: float, radius: float) -> tuple[float, float]:
    """The `span` of a disc round (0, 0)."""
    square, along = dx * dx + dy * dy, x * dx + y * dy
    room = along * along - square * (x * x + y * y - radius * radius)
    if room <= 0:
        return FAR, -FAR
    return (-along - math.sqrt(room)) / square, (-along + math.sqrt(room)) / square


@inlined
def _slab_span(low: float, high: float, step: float) -> tuple[float, float]:
    if step == 0:
        return (-FAR, FAR) if low <= 0 <= high else (FAR, -FAR)
    return min(low / step, high / step), max(low / step, high / step)


@inlined
def span(feature: Feature, x: float, y: float, dx: float, dy: float) -> tuple[float, float]:
    """After how many steps of (dx, dy) a line enters a feature, and leaves it.

    If its first step comes nowhere near, or it misses, the first number is the greater.
    """
    across = (max(x, x + dx) >= feature.left) & (min(x, x + dx) <= feature.right)
    up = (max(y, y + dy) >= feature.bottom) & (min(y, y + dy) <= feature.top)
    return _exact_span(feature, x, y, dx, dy) if across & up & (feature.gone == 0) else (FAR, -FAR)


@compiled
def _exact_span(feature: Feature, x: float, y: float, dx: float, dy: float) -> tuple[float, float]:
    if feature.shape == v.DISC:
        return disc_span(x - feature.x, y - feature.y, dx, dy, feature.radius)
    if feature.shape == v.BOX:
        x_in, x_out = _slab_span(feature.x - x, feature.x2 - x, dx)
        y_in, y_out = _slab_span(feature.y - y, feature.y2 - y, dy)
        return max(x_in, y_in), min(x_out, y_out)
    wall_x, wall_y, to_x, to_y = feature.x2 - feature.x, feature.y2 - feature.y, feature.x - x, feature.y - y
    slant = dx * wall_y - dy * wall_x
    if slant == 0 or not 0 <= (to_x * dy - to_y * dx) / slant <= 1:
        return FAR, -FAR
    steps = (to_x * wall_y - to_y * wall_x) / slant
    return steps, steps


@inlined
def holds(feature: Feature, x: float, y: float) -> bool:
    is_near = (feature.left <= x) & (x <= feature.right) & (feature.bottom <= y) & (y <= feature.top)
    if not is_near or feature.shape == v.WALL or feature.gone:
        return False
    return bool(feature.shape == v.BOX or (x - feature.x) ** 2 + (y - feature.y) ** 2 <= feature.radius**2)


@compiled
def ground_at(table: Table, x: float, y: float) -> int:
    """The terrains at a point."""
    if table.rules.grid:
        return int(table.square_ground[square_at(table, x, y)])
    ground = 0
    for number in range(table.feature_count):
        if holds(table.features[number], x, y):
            ground |= table.features[number].bit
    return ground


@compiled
def crossed(table: Table, terrains: int, x: float, y: float, x2: float, y2: float) -> int:
    """Which of these terrains a straight line touches."""
    met = 0
    for number in range(table.feature_count):
        feature = table.features[number]
        if feature.bit & terrains & ~met:
            enters, leaves = span(feature, x, y, x2 - x, y2 - y)
            if enters <= leaves and enters <= 1 and leaves >= 0:
                met |= feature.bit
    return met


@compiled
def view(table: Table, x: float, y: float, target: Piece) -> int:
    """The terrains that cover a target from a point, or -1 if it cannot be seen from there.

    What either of them stands in does not block the view.
    """
    rules, cover = table.rules, 0
    dx, dy = target.x - x, target.y - y
    for number in range(table.feature_count):
        feature = table.features[number]
        if feature.bit & (rules.sight_blockers | rules.covering | rules.hiding):
            enters, leaves = span(feature, x, y, dx, dy)
            if enters <= leaves and enters <= 1 and leaves >= 0:
                terrain = table.terrain[feature.terrain]
                if feature.bit & rules.sight_blockers and enters > 0 and leaves < 1:
                    return -1
                if leaves >= 1 and measure(table, dx, dy) > terrain.seen_within + HAIR:
                    return -1
                if (1 - leaves) * length(dx, dy) <= terrain.cover_within + HAIR:
                    cover |= feature.bit & rules.covering
    return cover
