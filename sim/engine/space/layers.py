"""Listing where the pieces on a table are, so that `nearby.py` can search them.

Each layer lists its pieces in blocks, by place in float32, and more roughly by column and row.
"""

from fairfight.sim.engine.fight import PATCHES, Fight, kind_of
from fairfight.sim.engine.space.measuring import square_at
from fairfight.sim.engine.state import Block, Piece
from fairfight.sim.native.compiling import apart, compiled, inlined
from fairfight.sim.native.instructions import bytes_between, highest_bit, lowest_bit
from fairfight.sim.native.records import Array
from fairfight.sim.rules import vocabulary as v

NOWHERE = 1e15
"""Where the empty slots of a layer are."""
Box = tuple[int, int, int, int]
"""Its first and last column, and its first and last row."""
Groups = tuple[int, int]
"""Of eight pieces each, in a block: the first, and their end."""
PATCH = (v.LAST_CELL + 1) // PATCHES
"""Its width, in columns."""
BITS, LAST = v.BLOCK.bit_length() - 1, v.BLOCK - 1
"""To split a slot into its block and its place."""


@inlined
def blocks_of(fight: Fight, layer: int) -> Array[Block]:
    return fight.blocks[fight.rules.first_block[layer] :]


@compiled
def put_down(fight: Fight, piece: Piece) -> None:
    """List it in its layer, where it stands."""
    _list(fight, fight.state.layer_counts[piece.layer], piece)
    fight.state.layer_counts[piece.layer] += 1
    _take_up_room(fight, piece, 1)


@compiled
def pick_up(fight: Fight, piece: Piece) -> None:
    """The last of its layer takes its slot."""
    last = fight.state.layer_counts[piece.layer] = fight.state.layer_counts[piece.layer] - 1
    block = blocks_of(fight, piece.layer)[last >> BITS]
    _list(fight, piece.slot, fight.pieces[block.number[last & LAST]])
    block.x[last & LAST] = NOWHERE
    _take_up_room(fight, piece, -1)


@inlined
def slide(fight: Fight, piece: Piece, x: float, y: float) -> None:
    """Move a piece that has been put down."""
    _take_up_room(fight, piece, -1)
    piece.x, piece.y = x, y
    _note_place(fight, blocks_of(fight, piece.layer)[piece.slot >> BITS], piece.slot & LAST, x, y)
    _take_up_room(fight, piece, 1)


@inlined
def tidy(fight: Fight) -> None:
    for layer in range(v.LAYERS):
        if fight.state.layer_counts[layer] > 2 * v.BLOCK:
            _sort(fight, layer)


@apart
def _sort(fight: Fight, layer: int) -> None:
    """List a large crowd patch by patch across the table, so that a search finds neighbours side by side."""
    numbers, patches, starts = fight.scratch.found, fight.scratch.caught, fight.scratch.patch_starts
    for patch in range(len(starts)):
        starts[patch] = 0
    for slot in range(fight.state.layer_counts[layer]):
        block, place = blocks_of(fight, layer)[slot >> BITS], slot & LAST
        column, row = block.column[place] & v.LAST_CELL, block.row[place] & v.LAST_CELL
        numbers[slot], patches[slot] = block.number[place], row // PATCH * PATCHES + column // PATCH
        starts[patches[slot] + 1] += 1
    for patch in range(1, len(starts)):
        starts[patch] += starts[patch - 1]
    for slot in range(fight.state.layer_counts[layer]):
        _list(fight, starts[patches[slot]], fight.pieces[numbers[slot]])
        starts[patches[slot]] += 1


@inlined
def _list(fight: Fight, slot: int, piece: Piece) -> None:
    block, place, piece.slot = blocks_of(fight, piece.layer)[slot >> BITS], slot & LAST, slot
    block.number[place], block.squad[place], block.size[place] = piece.number, piece.squad, piece.size
    _note_place(fight, block, place, piece.x, piece.y)


@inlined
def _note_place(fight: Fight, block: Block, place: int, x: float, y: float) -> None:
    block.x[place], block.y[place], block.column[place], block.row[place] = x, y, _cell(fight, x), _cell(fight, y)


@inlined
def _cell(fight: Fight, along: float) -> int:
    return int(min(max(along * fight.rules.ground.cells, 0.0), float(v.LAST_CELL)))


@inlined
def _take_up_room(fight: Fight, piece: Piece, change: int) -> None:
    squad = fight.squads[piece.squad]
    squad.sum_x += change * piece.x
    squad.sum_y += change * piece.y
    if fight.rules.space == v.GRID:
        fight.occupied[square_at(fight, piece.x, piece.y)] += change * kind_of(fight, piece).solid


@inlined
def blocks_in_use(fight: Fight, layer: int) -> Array[Block]:
    return blocks_of(fight, layer)[0 : fight.state.layer_counts[layer] + LAST >> BITS]


@inlined
def box_round(fight: Fight, layer: int, x: float, y: float, x2: float, y2: float, within: float) -> Box:
    """Where the centres are of all the layer's pieces that come so near a line."""
    out = abs(within) + (fight.rules.widest[layer] + fight.rules.ground.slack)
    left, right = _cell(fight, min(x, x2) - out), _cell(fight, max(x, x2) + out)
    return left, right, _cell(fight, min(y, y2) - out), _cell(fight, max(y, y2) + out)


@inlined
def groups_within(block: Block, box: Box) -> Groups:
    """Those that may have a piece in the box."""
    inside = bytes_between(block.column, box[0], box[1]) & bytes_between(block.row, box[2], box[3])
    return (lowest_bit(inside) >> 3, (highest_bit(inside) >> 3) + 1) if inside else (0, 0)
