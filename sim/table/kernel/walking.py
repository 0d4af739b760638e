"""Moving by ruler: by the shortest way round terrain, skirting solid pieces, and stopping at enemies."""

import math

from fairfight.sim.engine.outcomes import Book
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.native.luck import uniform
from fairfight.sim.rules.skirmish import vocabulary as v
from fairfight.sim.table.kernel.nearby import gather_along, gather_roughly
from fairfight.sim.table.kernel.pieces import shift
from fairfight.sim.table.kernel.shapes import crossed, ground_at, shapes_along, span
from fairfight.sim.table.kernel.space import length, way_to_disc
from fairfight.sim.table.kernel.state import FAR, HAIR, LEGS, ROUTES, Kind, Piece, Table
from fairfight.sim.table.kernel.terrain import follow_link, gets_in, pace, shunned

NUDGE = 1e-5
"""How far short of an edge, or past it, a figure stops."""
BERTH = 0.02
"""The room that it leaves when it passes a solid piece."""


@compiled
def walk(table: Table, book: Book, piece: Piece, left: float) -> None:
    """Go up to `left` toward `table.goal`, in straight legs."""
    goal, kind, avoid = table.goal, table.kinds[piece.kind], shunned(table, piece)
    passed = piece.ground & kind.risky
    table.legs, table.way[0, 0], table.way[0, 1] = 0, piece.x, piece.y
    if table.rules.has_terrain and passed and not gets_in(table, book, piece, passed):
        return
    for leg in range(LEGS):
        dx, dy = goal.x - piece.x, goal.y - piece.y
        whole = length(dx, dy)
        far = whole - goal.short
        if far <= HAIR:
            return
        x, y = goal.x - dx * goal.short / whole, goal.y - dy * goal.short / whole
        is_clear, speed = True, 1.0
        if table.rules.has_terrain:
            is_clear, speed = not (avoid and crossed(table, avoid, piece.x, piece.y, x, y)), pace(kind, piece.ground)
            if not is_clear:
                dx, dy = _way_round(table, piece, avoid)
                far = whole = length(dx, dy)
        dx, dy, far = dx / whole, dy / whole, min(far, left * speed)
        if table.rules.solid_layers and piece.state == v.IN:
            dx, dy, far = _skirt(table, piece, dx, dy, far, left * speed, leg == 0)
            is_clear &= piece.bearing == 0
        free = _room(table, piece, dx, dy, far)
        stopped, before = free < far, piece.ground
        if table.rules.has_terrain and not (is_clear and _edges_that_matter(table, kind) == avoid):
            free, halted, entered = _to_next_edge(table, book, piece, dx, dy, free, passed)
            stopped, passed = halted or (stopped and entered < 0), passed | max(entered, 0)
        if free > HAIR:
            shift(table, piece, piece.x + dx * free, piece.y + dy * free, v.MOVE)
            table.legs += 1
            table.way[table.legs, 0], table.way[table.legs, 1] = piece.x, piece.y
            piece.moved += free
            left -= free / speed
        if table.rules.has_terrain and piece.ground & ~before & table.rules.leading & kind.affected:
            follow_link(table, piece)
            return
        if stopped or left <= HAIR:
            return


@compiled
def _room(table: Table, piece: Piece, dx: float, dy: float, far: float) -> float:
    """How much of a leg it can go before the table's edge, or just inside touching an enemy."""
    rules, x, y = table.rules, piece.x, piece.y
    if not (0 <= x + dx * far <= rules.width and 0 <= y + dy * far <= rules.height):
        across = ((rules.width if dx > 0 else 0.0) - x) / dx if abs(dx) > HAIR else FAR
        far = max(0.0, min(far, across, ((rules.height if dy > 0 else 0.0) - y) / dy if abs(dy) > HAIR else FAR) - HAIR)
        piece.bearing = -piece.bearing
    if rules.engage and piece.state == v.IN:
        foes, touch = table.team[piece.team].foes, rules.engage + piece.size - NUDGE
        for found in range(gather_along(table, foes, x, y, dx, dy, far, touch)):
            foe = table.pieces[table.found[found]]
            enters, leaves = way_to_disc(x - foe.x, y - foe.y, dx, dy, touch + foe.size)
            if leaves > 0:
                far = min(far, max(enters, 0.0))
    return far


@inlined
def _edges_that_matter(table: Table, kind: Kind) -> int:
    special = (table.rules.stopping | table.rules.delaying) & kind.affected
    return kind.barred | kind.kept_to | kind.slowed | kind.risky | special  # type: ignore[no-any-return]


@compiled
def _to_next_edge(
    table: Table, book: Book, piece: Piece, dx: float, dy: float, far: float, passed: int
) -> tuple[float, bool, int]:
    """Cut a leg at the first edge that matters. Returns its length, whether the move ends, and what it enters or -1."""
    rules, kind = table.rules, table.kinds[piece.kind]
    matters, edge, wall = _edges_that_matter(table, kind), FAR, 0
    for met in range(shapes_along(table, matters, piece.x, piece.y, dx * (far + NUDGE), dy * (far + NUDGE))):
        feature = table.features[table.met[met]]
        enters, leaves = span(feature, piece.x, piece.y, dx * (far + NUDGE), dy * (far + NUDGE))
        at = (enters if enters >= 0 else leaves) * (far + NUDGE)
        if enters <= leaves and 0 <= at < edge:
            edge, wall = at, feature.bit * (feature.shape == v.WALL)
    if edge >= far + NUDGE:
        return far, False, -1
    beyond = ground_at(table, piece.x + dx * (edge + NUDGE), piece.y + dy * (edge + NUDGE))
    entered, left_behind = (beyond & ~piece.ground) | wall, piece.ground & ~beyond
    if edge + NUDGE > far or entered & kind.barred or left_behind & kind.kept_to:
        return edge - NUDGE, True, 0
    if not gets_in(table, book, piece, entered & ~passed):
        return edge - NUDGE, True, 0
    return edge + NUDGE, (entered | left_behind) & rules.stopping & kind.affected != 0, entered


@compiled
def _in_the_way(table: Table, piece: Piece, count: int, dx: float, dy: float, far: float) -> int:
    """The first solid piece among those found that a leg runs into."""
    first = v.NOBODY
    for found in range(count):
        other = table.pieces[table.found[found]]
        enters, _ = way_to_disc(piece.x - other.x, piece.y - other.y, dx, dy, other.size + piece.size)
        is_met = -HAIR <= enters < far and other.solid and other.number != piece.number
        if is_met and not (other.team == piece.team and table.kinds[other.kind].friends_pass):
            first, far = other.number, enters
    return first


@compiled
def _skirt(
    table: Table, piece: Piece, dx: float, dy: float, far: float, most: float, setting_out: bool
) -> tuple[float, float, float]:
    """Turn a leg aside, always to the same hand, until it clears every solid piece."""
    x, y, layers = piece.x, piece.y, table.rules.solid_layers
    count = gather_along(table, layers, x, y, dx, dy, far, piece.size)
    for turns in range(8):
        number = _in_the_way(table, piece, count, dx, dy, far)
        if number < 0:
            piece.bearing *= turns > 0 or not setting_out
            return dx, dy, far
        other = table.pieces[number]
        to_x, to_y, radius = other.x - x, other.y - y, other.size + piece.size + BERTH
        apart = length(to_x, to_y)
        if piece.bearing == 0:
            lean = to_x * dy - to_y * dx
            piece.bearing = 1 if (lean if abs(lean) > HAIR else uniform(table.luck) - 0.5) > 0 else -1
        sine = min(radius / apart, 1.0) * piece.bearing
        cosine = math.sqrt(1 - sine * sine)
        dx, dy = (to_x * cosine - to_y * sine) / apart, (to_x * sine + to_y * cosine) / apart
        far = min(most, apart * cosine + 0.6 * radius)
        if turns == 0:
            count = gather_roughly(table, layers, x, y, most + piece.size)
    return dx, dy, 0.0


@compiled
def _way_round(table: Table, piece: Piece, avoid: int) -> tuple[float, float]:
    """The step to the first corner of the shortest way to the goal; or straight at it, if there is no way."""
    route = table.routes[_route(table, avoid)]
    best, way_x, way_y, ties = FAR, route.x - piece.x, route.y - piece.y, 1
    for corner in range(table.corner_count):
        x, y = table.corners[corner, 0], table.corners[corner, 1]
        leg = length(x - piece.x, y - piece.y)
        total = leg + route.onward[corner]
        if leg > NUDGE and total < min(best + HAIR, FAR) and not crossed(table, avoid, piece.x, piece.y, x, y):
            ties = ties + 1 if total > best - HAIR else 1
            if ties == 1 or uniform(table.luck) * ties < 1:
                best, way_x, way_y = total, x - piece.x, y - piece.y
    return way_x, way_y


@compiled
def _route(table: Table, avoid: int) -> int:
    """Which of the kept routes has each corner's distance to the goal, found by Dijkstra's method if need be."""
    goal, corners = table.goal, table.corners
    slot = (int(goal.x * 7919.0 + goal.y * 104729.0) + avoid) & (ROUTES - 1)
    route = table.routes[slot]
    if route.barred == avoid and route.x == goal.x and route.y == goal.y:
        return slot
    route.barred, route.x, route.y = avoid, goal.x, goal.y
    last = avoid & ~ground_at(table, goal.x, goal.y)  # a goal inside terrain is approached as far as its edge
    for corner in range(table.corner_count):
        x, y = corners[corner, 0], corners[corner, 1]
        route.onward[corner] = FAR if crossed(table, last, x, y, goal.x, goal.y) else length(goal.x - x, goal.y - y)
        table.settled[corner] = 0
    while True:
        nearest, best = v.NOBODY, FAR
        for corner in range(table.corner_count):
            if route.onward[corner] < best and not table.settled[corner]:
                nearest, best = corner, route.onward[corner]
        if nearest < 0:
            return slot
        table.settled[nearest] = 1
        for corner in range(table.corner_count):
            if route.onward[corner] > best and not _between(table, nearest, corner) & avoid:
                leg = length(corners[corner, 0] - corners[nearest, 0], corners[corner, 1] - corners[nearest, 1])
                route.onward[corner] = min(route.onward[corner], best + leg)


@inlined
def _between(table: Table, one: int, other: int) -> int:
    if not table.between[one, other]:
        at = table.corners
        table.between[one, other] = 1 + crossed(table, -1, at[one, 0], at[one, 1], at[other, 0], at[other, 1])
    return table.between[one, other] - 1  # type: ignore[no-any-return]
