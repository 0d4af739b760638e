"""What terrain does to a move, on a grid or off it."""

from fairfight.sim.engine import events
from fairfight.sim.engine.facts import mark
from fairfight.sim.engine.fight import Fight, kind_of
from fairfight.sim.engine.formulas import roll_alone
from fairfight.sim.engine.space.layers import slide
from fairfight.sim.engine.space.measuring import square_at
from fairfight.sim.engine.space.shapes import ground_at, has_terrain, height_of, holds, is_there
from fairfight.sim.engine.state import IN, Piece
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.native.instructions import lowest_bit
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.records import Kind


@compiled
def shift(fight: Fight, piece: Piece, x: float, y: float, what: int) -> None:
    """Put it somewhere else, and note that as `MOVE` or `JUMP`."""
    put_at(fight, piece, x, y)
    events.note(fight, what if piece.state == IN else events.WALK_HOME, piece.number, v.NOBODY, 0, 0)


@inlined
def put_at(fight: Fight, piece: Piece, x: float, y: float) -> None:
    if piece.state == IN:
        slide(fight, piece, x, y)
    piece.x, piece.y = x, y
    if has_terrain(fight):
        before, piece.ground = piece.ground, ground_at(fight, x, y)
        if (before ^ piece.ground) & fight.rules.ground.sheltering:
            mark(fight, piece, 0)


@inlined
def shunned(fight: Fight, piece: Piece, daring: bool) -> int:
    """The terrains that it plans its way round. It can always leave what it stands in."""
    kind = kind_of(fight, piece)
    return (kind.barred | (0 if daring else kind.risky)) & ~piece.ground


@inlined
def pace(kind: Kind, ground: int) -> float:
    """The share of its move that it makes on this ground."""
    speed, slowing = 1.0, ground & kind.slowed
    while slowing:
        speed *= kind.speed[lowest_bit(slowing)]
        slowing &= slowing - 1
    return speed


@inlined
def climb_between(fight: Fight, kind: Kind, before: int, after: int) -> float:
    """How far up it is from some terrains to others."""
    if not after & ~before & fight.rules.ground.raised & kind.affected:
        return 0.0
    return max(height_of(fight, after & kind.affected) - height_of(fight, before), 0.0)


@compiled
def gets_in(fight: Fight, piece: Piece, entered: int) -> bool:
    """Take the tests, and spend the turns, that entering these terrains asks."""
    kind = kind_of(fight, piece)
    entered &= kind.risky | (fight.rules.ground.delaying & kind.affected)
    while entered:
        terrain, entered = lowest_bit(entered), entered & entered - 1
        piece.held_up += 1
        early = piece.held_up < fight.rules.ground.terrains[terrain].delay and not piece.ground >> terrain & 1
        if early or (kind.passes[terrain] and not roll_alone(fight, kind.passes[terrain], piece, fight.state.luck)[0]):
            events.note(fight, events.HELD_UP, piece.number, v.NOBODY, terrain, 0)
            return False
        piece.held_up = 0
    return True


@compiled
def follow_link(fight: Fight, piece: Piece) -> None:
    """It has just entered terrain that leads somewhere else."""
    for number in range(len(fight.rules.ground.features)):
        feature = fight.rules.ground.features[number]
        if feature.leads and is_there(fight, number) and holds(feature, piece.x, piece.y):
            if not (fight.rules.space == v.GRID and fight.occupied[square_at(fight, feature.to_x, feature.to_y)]):
                shift(fight, piece, feature.to_x, feature.to_y, events.JUMP)
            return
