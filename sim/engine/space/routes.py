"""The shortest way round terrain, by ruler. Routes are kept from game to game."""

from fairfight.sim.engine.fight import ROUTES, Choice, Fight, Route
from fairfight.sim.engine.space.measuring import length
from fairfight.sim.engine.space.shapes import crossed, ground_at
from fairfight.sim.engine.state import Piece
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.native.luck import uniform
from fairfight.sim.rules.vocabulary import FAR, HAIR, NOBODY, NUDGE


@compiled
def way_round(fight: Fight, piece: Piece, goal: Choice, avoid: int) -> tuple[float, float]:
    """The step to the first corner of the shortest way to the goal; or straight at it, if there is no way."""
    route, corners = _route(fight, goal, avoid), fight.rules.ground.corners
    best, way_x, way_y, ties = FAR, goal.x - piece.x, goal.y - piece.y, 1
    for corner in range(len(corners)):
        x, y = corners[corner].x, corners[corner].y
        leg = length(x - piece.x, y - piece.y)
        total = leg + route.onward[corner]
        if leg > NUDGE and total < min(best + HAIR, FAR) and not crossed(fight, avoid, piece.x, piece.y, x, y):
            ties = ties + 1 if total > best - HAIR else 1
            if ties == 1 or uniform(fight.state.luck) * ties < 1:
                best, way_x, way_y = total, x - piece.x, y - piece.y
    return way_x, way_y


@compiled
def _route(fight: Fight, goal: Choice, avoid: int) -> Route:
    """Found by Dijkstra's method, unless it is among those kept."""
    scratch, corners = fight.scratch, fight.rules.ground.corners
    if scratch.routes_avoid != fight.state.obstacles_gone:
        _forget_routes(fight)
    route = scratch.routes[(int(goal.x * 7919.0 + goal.y * 104729.0) + avoid) & (ROUTES - 1)]
    if route.avoids == avoid and route.x == goal.x and route.y == goal.y:
        return route
    route.avoids, route.x, route.y = avoid, goal.x, goal.y
    last = avoid & ~ground_at(fight, goal.x, goal.y)  # a goal inside terrain is approached as far as its edge
    for corner in range(len(corners)):
        x, y = corners[corner].x, corners[corner].y
        route.onward[corner] = FAR if crossed(fight, last, x, y, goal.x, goal.y) else length(goal.x - x, goal.y - y)
        scratch.settled[corner] = False
    while True:
        nearest, best = NOBODY, FAR
        for corner in range(len(corners)):
            if route.onward[corner] < best and not scratch.settled[corner]:
                nearest, best = corner, route.onward[corner]
        if nearest == NOBODY:
            return route
        scratch.settled[nearest] = True
        for corner in range(len(corners)):
            if route.onward[corner] > best and not _between(fight, nearest, corner) & avoid:
                leg = length(corners[corner].x - corners[nearest].x, corners[corner].y - corners[nearest].y)
                route.onward[corner] = min(route.onward[corner], best + leg)


@inlined
def _between(fight: Fight, one: int, other: int) -> int:
    known, start, end = fight.scratch.between[one], fight.rules.ground.corners[one], fight.rules.ground.corners[other]
    if not known[other]:
        known[other] = 1 + crossed(fight, fight.rules.ground.obstacles, start.x, start.y, end.x, end.y)
    return known[other] - 1


@compiled
def _forget_routes(fight: Fight) -> None:
    fight.scratch.routes_avoid = fight.state.obstacles_gone
    for route in fight.scratch.routes:
        route.avoids = 0
    for known in fight.scratch.between:
        for other in range(len(known)):
            known[other] = 0
