"""Moving by ruler: round terrain, skirting solid pieces, and stopping at enemies."""

import math

from fairfight.sim.engine import events
from fairfight.sim.engine.fight import Choice, Fight, army_of, kind_of
from fairfight.sim.engine.space.crossing import tell_of_leg
from fairfight.sim.engine.space.measuring import length, way_to_disc
from fairfight.sim.engine.space.nearby import gather_along, gather_roughly
from fairfight.sim.engine.space.placing import clear_place_for, has_room, may_end_at, room_near
from fairfight.sim.engine.space.routes import way_round
from fairfight.sim.engine.space.shapes import crossed, ground_at, has_terrain, shapes_along, span
from fairfight.sim.engine.space.terrain import climb_between, follow_link, gets_in, pace, shift, shunned
from fairfight.sim.engine.state import IN, Piece
from fairfight.sim.native.compiling import apart, compiled, inlined
from fairfight.sim.native.luck import uniform
from fairfight.sim.native.records import Array, Int32
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.records import Kind
from fairfight.sim.rules.vocabulary import FAR, HAIR, NUDGE

LEGS = 16
"""The most straight parts that a move has."""
BERTH = 0.02
"""The room that it leaves when it passes a solid piece."""
BACK = 24
"""Places that it tries on the way back to where it stood."""


@apart
def walk_clear(fight: Fight, piece: Piece, goal: Choice, left: float) -> None:
    """For a figure that must not end on a friend. If it is stopped on one, it is set beside it, or else back."""
    is_taken, x, y = clear_place_for(fight, piece, goal, left)
    if is_taken:
        goal.x, goal.y, goal.short = x, y, 0.0
    from_x, from_y, before = piece.x, piece.y, piece.moved
    walk(fight, piece, goal, left)
    if piece.moved > before and not has_room(fight, piece, piece.x, piece.y):
        x, y = room_near(fight, piece, piece.x, piece.y)
        if length(x - from_x, y - from_y) > left or not may_end_at(fight, piece, x, y):
            for back in range(1, BACK + 1):
                x, y = piece.x + (from_x - piece.x) * back / BACK, piece.y + (from_y - piece.y) * back / BACK
                if has_room(fight, piece, x, y):
                    break
        shift(fight, piece, x, y, events.JUMP)


@compiled
def walk(fight: Fight, piece: Piece, goal: Choice, left: float) -> None:
    """Go up to `left` toward the goal, in straight legs."""
    kind, avoid = kind_of(fight, piece), shunned(fight, piece, goal.daring)
    passed = piece.ground & kind.risky
    if passed and not gets_in(fight, piece, passed):
        return
    for leg in range(LEGS):
        dx, dy = goal.x - piece.x, goal.y - piece.y
        whole = length(dx, dy)
        far = whole - goal.short
        if far <= HAIR:
            return
        x, y = goal.x - dx * goal.short / whole, goal.y - dy * goal.short / whole
        is_clear, speed = True, 1.0
        if has_terrain(fight):
            is_clear, speed = not (avoid and crossed(fight, avoid, piece.x, piece.y, x, y)), pace(kind, piece.ground)
            if not is_clear:
                dx, dy = way_round(fight, piece, goal, avoid)
                far = whole = length(dx, dy)
        dx, dy, far = dx / whole, dy / whole, min(far, left * speed)
        if fight.rules.solid_layers and piece.state == IN:
            dx, dy, far = _skirt(fight, piece, dx, dy, far, left * speed, leg == 0)
            is_clear &= piece.bearing == 0
        free = _room(fight, piece, dx, dy, far)
        stopped, before = free < far, piece.ground
        if has_terrain(fight) and not (is_clear and _edges_that_matter(fight, kind) == avoid):
            free, halted, entered = _to_next_edge(fight, piece, dx, dy, free, passed)
            stopped, passed = halted or (stopped and entered < 0), passed | max(entered, 0)
            if entered > 0 and climb_between(fight, kind, before, entered):
                if halted and free >= 0.001:  # the climb is a move of its own
                    free -= 2 * NUDGE
                else:
                    rise = climb_between(fight, kind, before, entered)
                    free, left, is_up = _climb(fight, piece, rise, free, left, speed)
                    stopped |= not is_up
        if free > HAIR:
            tell_of_leg(fight, piece, piece.x + dx * free, piece.y + dy * free, True)
            shift(fight, piece, piece.x + dx * free, piece.y + dy * free, events.MOVE)
            piece.moved += free
            left -= free / speed
            piece.move_left = int(max(left, 0.0) + 1e-3) * (not stopped)
        if piece.ground & ~before & fight.rules.ground.leading & kind.affected:
            follow_link(fight, piece)
            return
        if stopped or left <= HAIR:
            return


@compiled
def _climb(
    fight: Fight, piece: Piece, rise: float, free: float, left: float, speed: float
) -> tuple[float, float, bool]:
    """At the end of a leg, in as many moves as it takes. Returns the leg, the move for it, and whether it is up."""
    climbed = piece.climbed if free < 0.001 else 0.0
    spare = left - free / speed
    if climbed + spare >= rise - 0.001:
        piece.climbed, piece.held_up = 0.0, 0
        return free, left - max(rise - climbed, 0.0), True
    piece.climbed, piece.held_up = climbed + spare, 1
    events.note(fight, events.CLIMBS, piece.number, v.NOBODY, int(piece.climbed * v.THOUSANDTHS), 0)
    return free - 2 * NUDGE, left, False


@compiled
def _room(fight: Fight, piece: Piece, dx: float, dy: float, far: float) -> float:
    """How much of a leg it can go before the table's edge, or just inside touching an enemy."""
    x, y, wanted, far = piece.x, piece.y, far, to_edge(fight, piece, dx, dy, far)
    if far < wanted:
        piece.bearing = -piece.bearing
    if fight.rules.engage and piece.state == IN:
        foes, touch = army_of(fight, piece).foes, fight.rules.engage + piece.size - NUDGE
        slips = fight.rules.has_special and fight.state.special.use.way == v.SLIPS
        for number in gather_along(fight, foes, (x, y, dx, dy), far, touch, not slips):
            foe = fight.pieces[number]
            enters, leaves = way_to_disc(x - foe.x, y - foe.y, dx, dy, touch + foe.size)
            if leaves > 0 and not (slips and enters <= NUDGE):
                far = min(far, max(enters, 0.0))
    return far


@inlined
def to_edge(fight: Fight, piece: Piece, dx: float, dy: float, far: float) -> float:
    """How much of a straight line it can go and stay on the table."""
    ground, x, y = fight.rules.ground, piece.x, piece.y
    if 0 <= x + dx * far <= ground.width and 0 <= y + dy * far <= ground.height:
        return far
    across = ((ground.width if dx > 0 else 0.0) - x) / dx if abs(dx) > HAIR else FAR
    return max(0.0, min(far, across, ((ground.height if dy > 0 else 0.0) - y) / dy if abs(dy) > HAIR else FAR) - HAIR)


@inlined
def free_of_solids(fight: Fight, piece: Piece, dx: float, dy: float, far: float) -> float:
    """How much of it before it runs into a solid piece."""
    near = gather_along(fight, fight.rules.solid_layers, (piece.x, piece.y, dx, dy), far, piece.size, False)
    number = _in_the_way(fight, piece, near, dx, dy, far)
    if number == v.NOBODY:
        return far
    other = fight.pieces[number]
    return way_to_disc(piece.x - other.x, piece.y - other.y, dx, dy, other.size + piece.size)[0] - NUDGE


@inlined
def _edges_that_matter(fight: Fight, kind: Kind) -> int:
    special = (fight.rules.ground.stopping | fight.rules.ground.delaying | fight.rules.ground.raised) & kind.affected
    return kind.barred | kind.kept_to | kind.slowed | kind.risky | special


@compiled
def _to_next_edge(fight: Fight, piece: Piece, dx: float, dy: float, far: float, passed: int) -> tuple[float, bool, int]:
    """Cut a leg at the first edge that matters. Returns its length, whether the move ends, and what it enters or -1."""
    ground, kind = fight.rules.ground, kind_of(fight, piece)
    matters, edge, wall = _edges_that_matter(fight, kind), FAR, 0
    for number in shapes_along(fight, matters, piece.x, piece.y, dx * (far + NUDGE), dy * (far + NUDGE)):
        feature = ground.features[number]
        enters, leaves = span(feature, piece.x, piece.y, dx * (far + NUDGE), dy * (far + NUDGE))
        at = (enters if enters >= 0 else leaves) * (far + NUDGE)
        if enters <= leaves and 0 <= at < edge:
            edge, wall = at, feature.bit * (feature.shape == v.WALL)
    if edge >= far + NUDGE:
        return far, False, -1
    beyond = ground_at(fight, piece.x + dx * (edge + NUDGE), piece.y + dy * (edge + NUDGE))
    entered, left_behind = (beyond & ~piece.ground) | wall, piece.ground & ~beyond
    if edge + NUDGE > far or entered & kind.barred or left_behind & kind.kept_to:
        return edge - NUDGE, True, 0
    if not gets_in(fight, piece, entered & ~passed):
        return edge - NUDGE, True, 0
    return edge + NUDGE, (entered | left_behind) & ground.stopping & kind.affected != 0, entered


@compiled
def _in_the_way(fight: Fight, piece: Piece, near: Array[Int32], dx: float, dy: float, far: float) -> int:
    """The first solid piece among those near that a leg runs into."""
    first = v.NOBODY
    for number in near:
        other = fight.pieces[number]
        enters, _ = way_to_disc(piece.x - other.x, piece.y - other.y, dx, dy, other.size + piece.size)
        is_met = -HAIR <= enters < far and kind_of(fight, other).solid and other.number != piece.number
        if is_met and not (other.team == piece.team and kind_of(fight, other).friends_pass):
            first, far = other.number, enters
    return first


@compiled
def _skirt(
    fight: Fight, piece: Piece, dx: float, dy: float, far: float, most: float, setting_out: bool
) -> tuple[float, float, float]:
    """Turn a leg aside, always to the same hand, until it clears every solid piece."""
    x, y, layers = piece.x, piece.y, fight.rules.solid_layers
    near = gather_along(fight, layers, (x, y, dx, dy), far, piece.size, False)
    for turns in range(8):
        number = _in_the_way(fight, piece, near, dx, dy, far)
        if number < 0:
            piece.bearing *= turns > 0 or not setting_out
            return dx, dy, far
        other = fight.pieces[number]
        to_x, to_y, radius = other.x - x, other.y - y, other.size + piece.size + BERTH
        apart = length(to_x, to_y)
        if piece.bearing == 0:
            lean = to_x * dy - to_y * dx
            piece.bearing = 1 if (lean if abs(lean) > HAIR else uniform(fight.state.luck) - 0.5) > 0 else -1
        sine = min(radius / apart, 1.0) * piece.bearing
        cosine = math.sqrt(1 - sine * sine)
        dx, dy = (to_x * cosine - to_y * sine) / apart, (to_x * sine + to_y * cosine) / apart
        far = min(most, apart * cosine + 0.6 * radius)
        if turns == 0:
            near = gather_roughly(fight, layers, x, y, most + piece.size)
    return dx, dy, 0.0
