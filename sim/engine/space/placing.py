"""Finding room for a piece that is set down."""

import math

from fairfight.sim.engine.fight import Choice, Fight, kind_of
from fairfight.sim.engine.space.measuring import is_within, length, square_at
from fairfight.sim.engine.space.nearby import gather_roughly
from fairfight.sim.engine.space.shapes import ground_at
from fairfight.sim.engine.space.stepping import free_square_near
from fairfight.sim.engine.state import IN, Piece
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.native.luck import uniform
from fairfight.sim.rules import vocabulary as v

COSINE, SINE = math.cos(v.GOLDEN_ANGLE), math.sin(v.GOLDEN_ANGLE)
TRIES = 400
RINGS, ROUND_A_RING = 6, 11
"""Of places about a goal that a figure tries."""


@compiled
def has_room(fight: Fight, piece: Piece, x: float, y: float) -> bool:
    """By ruler: it is on the table, in nothing that it cannot enter, and on nothing solid."""
    ground, kind = fight.rules.ground, kind_of(fight, piece)
    if not (0 <= x <= ground.width and 0 <= y <= ground.height):
        return False
    if _would_be_on(fight, piece, x, y, fight.pieces[fight.scratch.in_the_way]):  # as at the last place tried
        return False
    for number in gather_roughly(fight, fight.rules.solid_layers, x, y, kind.size):
        if _would_be_on(fight, piece, x, y, fight.pieces[number]):
            fight.scratch.in_the_way = number
            return False
    return not (kind.barred and ground_at(fight, x, y) & kind.barred)


@inlined
def _would_be_on(fight: Fight, piece: Piece, x: float, y: float, other: Piece) -> bool:
    rims, is_itself = kind_of(fight, piece).size + other.size, other.number == piece.number and piece.state == IN
    is_solid = other.state == IN and kind_of(fight, other).solid and rims > 0 and not is_itself
    return is_solid and is_within(fight, other.x - x, other.y - y, rims - 2 * v.HAIR)


@compiled
def room_near(fight: Fight, piece: Piece, x: float, y: float) -> tuple[float, float]:
    """The point itself, if the piece can stand there."""
    if fight.rules.space == v.GRID:
        square = fight.rules.ground.squares[square_at(fight, x, y)]
        is_taken = fight.occupied[square_at(fight, x, y)] > 0 and kind_of(fight, piece).solid
        if is_taken or square.ground & kind_of(fight, piece).barred:
            return free_square_near(fight, piece, x, y)
        return square.x, square.y
    if fight.rules.space == v.LINE or has_room(fight, piece, x, y):
        return x, y
    return _spiral_out(fight, piece, x, y)


@inlined
def share_of_way(dx: float, dy: float, short: float, move: float) -> float:
    """How much of the way to a goal a straight move covers, if it is to stop `short` of that."""
    return min(max(length(dx, dy) - short, 0.0), move) / max(length(dx, dy), v.HAIR)


@compiled
def may_end_at(fight: Fight, piece: Piece, x: float, y: float) -> bool:
    """There is room, and it would be with its squad."""
    mate = fight.pieces[max(fight.scratch.kept_near - 1, 0)]
    apart_by = length(x - mate.x, y - mate.y) - piece.size - mate.size
    is_with_it = not fight.scratch.kept_near or apart_by <= kind_of(fight, piece).coherency + v.HAIR
    return is_with_it and has_room(fight, piece, x, y)


@compiled
def clear_place_for(fight: Fight, piece: Piece, goal: Choice, move: float) -> tuple[bool, float, float]:
    """Whether a straight move to the goal would end on another figure; and if so, a free place near that."""
    dx, dy = goal.x - piece.x, goal.y - piece.y
    share = share_of_way(dx, dy, goal.short, move)
    x, y = piece.x + dx * share, piece.y + dy * share
    if share <= v.HAIR or ground_at(fight, x, y) & kind_of(fight, piece).barred or has_room(fight, piece, x, y):
        return False, x, y
    size, hand = max(piece.size, 0.1), -1.0 if uniform(fight.state.luck) < 0.5 else 1.0
    out, angle = max(length(x - goal.x, y - goal.y), size), math.atan2(-dy, -dx)
    for _ in range(RINGS):
        for tried in range(ROUND_A_RING):
            turn = angle + hand * ((tried + 1) // 2) * (1 if tried & 1 else -1) * min(size / out, 0.5)
            x, y = goal.x + out * math.cos(turn), goal.y + out * math.sin(turn)
            if length(x - piece.x, y - piece.y) <= move + v.HAIR and may_end_at(fight, piece, x, y):
                return True, x, y
        out += size
    return False, x, y


@inlined
def _spiral_out(fight: Fight, piece: Piece, x: float, y: float) -> tuple[float, float]:
    turn, step = 2 * math.pi * uniform(fight.state.luck), max(kind_of(fight, piece).size, 0.5) / 2
    dx, dy = math.cos(turn), math.sin(turn)
    for tried in range(1, TRIES):
        dx, dy, out = dx * COSINE - dy * SINE, dx * SINE + dy * COSINE, step * math.sqrt(tried)
        if has_room(fight, piece, x + out * dx, y + out * dy):
            return x + out * dx, y + out * dy
    return x, y
