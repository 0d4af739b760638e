"""Finding the pieces near a place.

They are measured eight at a time, and in a crowd only where any is in the right columns and rows.
That is rough, so it errs by `ground.slack` toward finding too many. Whoever asked then measures those found exactly.
"""

import math

from fairfight.sim.engine.fight import Fight, army_of
from fairfight.sim.engine.space.layers import (
    BITS,
    LAST,
    NOWHERE,
    Groups,
    blocks_in_use,
    blocks_of,
    box_round,
    groups_within,
)
from fairfight.sim.engine.space.measuring import gap, is_within
from fairfight.sim.engine.state import Block, Piece
from fairfight.sim.native.compiling import apart, compiled, inlined
from fairfight.sim.native.instructions import Eight, eight, larger, least, lowest_bit, root, smaller
from fairfight.sim.native.records import Array, Int32
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.vocabulary import FAR, HAIR

Line = tuple[float, float, float, float]
"""Where it starts, and a step of length 1 along it."""


@inlined
def _add_found(fight: Fight, block: Block, near: int, count: int) -> int:
    while near:
        fight.scratch.found[count] = block.number[lowest_bit(near)]
        near, count = near & near - 1, count + 1
    return count


@inlined
def _distances(fight: Fight, block: Block, at: int, x: Eight, y: Eight) -> Eight:
    """By ruler they are squared."""
    dx, dy = eight(block.x[at:]) - x, eight(block.y[at:]) - y
    if fight.rules.space == v.GRID and fight.rules.ground.hexes:
        return larger(abs(dy) * (1 / v.HEX_HEIGHT), abs(dx) + abs(dy) * (0.5 / v.HEX_HEIGHT))
    if fight.rules.space == v.GRID:
        return larger(abs(dx), abs(dy)) if fight.rules.ground.diagonals else abs(dx) + abs(dy)
    return dx * dx + dy * dy


@inlined
def gather_roughly(fight: Fight, layers: int, x: float, y: float, within: float) -> Array[Int32]:
    """The pieces of these layers whose rims are about that near a point. The list lasts until the next search."""
    count = 0
    while layers:
        layer, layers = lowest_bit(layers), layers & layers - 1
        listed = fight.state.layer_counts[layer]
        if listed > v.BLOCK:
            count = _gather_in_a_crowd(fight, layer, x, y, within, count)
        elif listed:
            count = _gather_in(fight, blocks_of(fight, layer)[0], (0, listed + 7 >> 3), x, y, within, count)
    return fight.scratch.found[0:count]


@apart
def _gather_in_a_crowd(fight: Fight, layer: int, x: float, y: float, within: float, count: int) -> int:
    box = box_round(fight, layer, x, y, x, y, within)
    for block in blocks_in_use(fight, layer):
        count = _gather_in(fight, block, groups_within(block, box), x, y, within, count)
    return count


@inlined
def _gather_in(fight: Fight, block: Block, groups: Groups, x: float, y: float, within: float, count: int) -> int:
    reach, near = eight(within + fight.rules.ground.slack), 0
    for group in range(groups[0], groups[1]):
        apart, out = _distances(fight, block, 8 * group, eight(x), eight(y)), eight(block.size[8 * group :]) + reach
        near |= (apart <= (out if fight.rules.space == v.GRID else out * out)) << 8 * group
    return _add_found(fight, block, near, count)


@compiled
def gather(fight: Fight, layers: int, x: float, y: float, within: float) -> Array[Int32]:
    """The same, exactly."""
    count, found = 0, fight.scratch.found
    for number in gather_roughly(fight, layers, x, y, within):
        piece, found[count] = fight.pieces[number], number
        count += is_within(fight, piece.x - x, piece.y - y, within + piece.size + HAIR)
    return found[0:count]


@inlined
def gather_along(fight: Fight, layers: int, line: Line, far: float, within: float, stops: bool) -> Array[Int32]:
    """The same, roughly and by ruler, for a line that goes so `far`.

    If it `stops` at the first piece that it comes so near, those behind that one may be left out.
    """
    count = 0
    while layers:
        layer, layers = lowest_bit(layers), layers & layers - 1
        listed = fight.state.layer_counts[layer]
        if listed > v.BLOCK:
            count = _gather_along_a_crowd(fight, layer, line, far, within, stops, count)
        elif listed:
            count = _gather_along_in(fight, blocks_of(fight, layer)[0], (0, listed + 7 >> 3), line, far, within, count)
    return fight.scratch.found[0:count]


@apart
def _gather_along_a_crowd(
    fight: Fight, layer: int, line: Line, far: float, within: float, stops: bool, count: int
) -> int:
    (x, y, dx, dy), blocks = line, blocks_in_use(fight, layer)
    box, first, end, stop = (
        box_round(fight, layer, x, y, x + dx * far, y + dy * far, within),
        len(blocks),
        0,
        eight(far),
    )
    for number in range(len(blocks)):
        groups = groups_within(blocks[number], box)
        for group in range(groups[0], groups[1]):
            stop = smaller(stop, _ways_in(fight, blocks[number], 8 * group, line, within))
            first, end = min(first, number), number + 1
    for number in range(first, end):
        block, most = blocks[number], min(far, least(stop) + fight.rules.ground.slack) if stops else far
        count = _gather_along_in(fight, block, groups_within(block, box), line, most, within, count)
    return count


@inlined
def _ways_in(fight: Fight, block: Block, at: int, line: Line, within: float) -> Eight:
    """How far the line goes until it is surely that near each. One that it misses or has behind it seems very far."""
    x, y, dx, dy = line
    to_x, to_y = eight(block.x[at:]) - x, eight(block.y[at:]) - y
    aside, out = abs(to_x * dy - to_y * dx), eight(block.size[at:]) + (within - fight.rules.ground.slack)
    enters = to_x * dx + to_y * dy - root(larger((out - aside) * (out + aside), 0.0))
    return abs(enters) - smaller(smaller(out - aside, enters), 0.0) * NOWHERE


@inlined
def _gather_along_in(
    fight: Fight, block: Block, groups: Groups, line: Line, far: float, within: float, count: int
) -> int:
    (x, y, dx, dy), reach, near = line, eight(within + fight.rules.ground.slack), 0
    for group in range(groups[0], groups[1]):
        to_x, to_y = eight(block.x[8 * group :]) - x, eight(block.y[8 * group :]) - y
        along, out = smaller(larger(to_x * dx + to_y * dy, 0.0), far), eight(block.size[8 * group :]) + reach
        to_x, to_y = to_x - along * dx, to_y - along * dy
        near |= (to_x * to_x + to_y * to_y <= out * out) << 8 * group
    return _add_found(fight, block, near, count)


@inlined
def least_distance(fight: Fight, layers: int, x: float, y: float, squad: int) -> float:
    """Roughly, from a point to the nearest centre of a piece of these layers, and of this squad unless it is `NOBODY`.

    With no such piece it is `FAR`.
    """
    nearest, across, up = eight(NOWHERE * NOWHERE), eight(x), eight(y)
    while layers:
        layer, layers = lowest_bit(layers), layers & layers - 1
        for group in range(fight.state.layer_counts[layer] + 7 >> 3):
            block, at = blocks_of(fight, layer)[8 * group >> BITS], 8 * group & LAST
            apart = _distances(fight, block, at, across, up)
            if squad != v.NOBODY:
                apart = apart + abs(eight(block.squad[at:]) - squad) * (NOWHERE * NOWHERE)
            nearest = smaller(nearest, apart)
    return min(least(nearest) if fight.rules.space == v.GRID else math.sqrt(least(nearest)), FAR)


@compiled
def nearest_enemy(fight: Fight, piece: Piece) -> float:
    """How far away it is, or 0 with none. Figures that act together see each other where they stood."""
    if fight.rules.space == v.LINE:
        enemy = fight.teams[1 - piece.team]
        ahead = enemy.was_furthest if fight.state.together else enemy.furthest
        return max(fight.rules.line.range - piece.x - ahead, 0.0)
    if fight.state.together and not fight.state.all_have_moved:
        return piece.nearest
    foes, nearest = army_of(fight, piece).foes, FAR
    for number in gather_roughly(
        fight, foes, piece.x, piece.y, least_distance(fight, foes, piece.x, piece.y, v.NOBODY)
    ):
        nearest = min(nearest, gap(fight, piece, fight.pieces[number]))
    return nearest if nearest < FAR else 0.0
