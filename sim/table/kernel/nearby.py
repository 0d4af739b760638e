"""Finding the pieces near a place.

Each layer lists its pieces that are on the table, in blocks of eight that are measured side by side. That is rough, in
float32, so it errs by `rules.slack` toward finding too many, and whoever asked then measures those found exactly.
"""

import math

from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.native.eights import Eight, eight, least, lowest_bit
from fairfight.sim.rules.skirmish import vocabulary as v
from fairfight.sim.table.kernel.space import is_within, measure, square_at
from fairfight.sim.table.kernel.state import FAR, HAIR, NOWHERE, Block, Layer, Piece, Table


@compiled
def put_down(table: Table, piece: Piece) -> None:
    """List it in its layer, where it stands."""
    layer = table.layers[piece.layer]
    _list(layer, layer.count, piece)
    layer.count += 1
    _take_up_room(table, piece, 1)


@compiled
def pick_up(table: Table, piece: Piece) -> None:
    """The last of its layer takes its slot."""
    layer = table.layers[piece.layer]
    layer.count -= 1
    block, place = layer.blocks[layer.count >> 3], layer.count & 7
    _list(layer, piece.slot, table.pieces[block.number[place]])
    block.x[place] = NOWHERE
    _take_up_room(table, piece, -1)


@inlined
def slide(table: Table, piece: Piece, x: float, y: float) -> None:
    """Move a piece that has been put down."""
    _take_up_room(table, piece, -1)
    block, place = table.layers[piece.layer].blocks[piece.slot >> 3], piece.slot & 7
    piece.x = block.x[place] = x
    piece.y = block.y[place] = y
    _take_up_room(table, piece, 1)


@inlined
def _list(layer: Layer, slot: int, piece: Piece) -> None:
    block, place, piece.slot = layer.blocks[slot >> 3], slot & 7, slot
    block.x[place], block.y[place], block.size[place] = piece.x, piece.y, piece.size
    block.number[place], block.squad[place] = piece.number, piece.squad


@inlined
def _take_up_room(table: Table, piece: Piece, change: int) -> None:
    squad = table.squads[piece.squad]
    squad.sum_x += change * piece.x
    squad.sum_y += change * piece.y
    if table.rules.grid:
        table.squares[square_at(table, piece.x, piece.y)].occupied += change * piece.solid


@inlined
def _add_found(table: Table, layer: Layer, first: int, near: int, count: int) -> int:
    """`near` has a bit for each slot from `first` on."""
    while near:
        slot = first + lowest_bit(near)
        table.found[count] = layer.blocks[slot >> 3].number[slot & 7]
        near, count = near & near - 1, count + 1
    return count


@inlined
def _within(table: Table, block: Block, x: Eight, y: Eight, within: Eight) -> int:
    dx, dy, reach = eight(block.x) - x, eight(block.y) - y, eight(block.size) + within
    if table.rules.grid:
        return measure(table, dx, dy) <= reach  # type: ignore[no-any-return]
    return dx * dx + dy * dy <= reach * reach  # type: ignore[no-any-return]


@inlined
def gather_roughly(table: Table, layers: int, x: float, y: float, within: float) -> int:
    """List in `table.found` the pieces of these layers whose rims are about that near a point. Returns how many."""
    count, across, up, reach = 0, eight(x), eight(y), eight(within + table.rules.slack)
    while layers:
        layer, layers = table.layers[lowest_bit(layers)], layers & layers - 1
        first = near = slot = 0
        while slot < layer.count:
            near, slot = near | _within(table, layer.blocks[slot >> 3], across, up, reach) << (slot & 63), slot + 8
            if not slot & 63:
                count, first, near = _add_found(table, layer, first, near, count), slot, 0
        count = _add_found(table, layer, first, near, count)
    return count


@compiled
def gather(table: Table, layers: int, x: float, y: float, within: float) -> int:
    """The same, exactly."""
    count = 0
    for found in range(gather_roughly(table, layers, x, y, within)):
        piece = table.pieces[table.found[found]]
        table.found[count] = piece.number
        count += is_within(table, piece.x - x, piece.y - y, within + piece.size + HAIR)
    return count


@inlined
def gather_along(table: Table, layers: int, x: float, y: float, dx: float, dy: float, far: float, within: float) -> int:
    """The same, roughly and by ruler, for a line that goes so `far` from a point. (dx, dy) has length 1."""
    count, reach = 0, eight(within + table.rules.slack)
    while layers:
        layer, layers = table.layers[lowest_bit(layers)], layers & layers - 1
        first = near = slot = 0
        while slot < layer.count:
            block = layer.blocks[slot >> 3]
            to_x, to_y, out = eight(block.x) - x, eight(block.y) - y, eight(block.size) + reach
            along = min(max(to_x * dx + to_y * dy, 0.0), far)
            to_x, to_y = to_x - along * dx, to_y - along * dy
            near, slot = near | (to_x * to_x + to_y * to_y <= out * out) << (slot & 63), slot + 8
            if not slot & 63:
                count, first, near = _add_found(table, layer, first, near, count), slot, 0
        count = _add_found(table, layer, first, near, count)
    return count


@inlined
def least_distance(table: Table, layers: int, x: float, y: float, squad: int) -> float:
    """Roughly, from a point to the nearest centre of a piece of these layers, and of this squad unless it is `NOBODY`.

    With no such piece it is at least `FAR`.
    """
    nearest = eight(NOWHERE * NOWHERE)
    while layers:
        layer, layers = table.layers[lowest_bit(layers)], layers & layers - 1
        for number in range(layer.count + 7 >> 3):
            block = layer.blocks[number]
            dx, dy = eight(block.x) - x, eight(block.y) - y
            apart = measure(table, dx, dy) if table.rules.grid else dx * dx + dy * dy
            if squad != v.NOBODY:
                apart = apart + abs(eight(block.squad) - squad) * (NOWHERE * NOWHERE)
            nearest = min(nearest, apart)
    return min(least(nearest) if table.rules.grid else math.sqrt(least(nearest)), FAR)
