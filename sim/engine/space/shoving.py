"""Moves that keep to no path: being pushed or pulled, falling back, drifting, and jumping."""

from fairfight.sim.engine import events
from fairfight.sim.engine.fight import Choice, Fight, kind_of
from fairfight.sim.engine.space.crossing import tell_of_leg
from fairfight.sim.engine.space.measuring import centre_of, length, measure, square_at
from fairfight.sim.engine.space.placing import has_room, may_end_at
from fairfight.sim.engine.space.shapes import crossed, shapes_along, span
from fairfight.sim.engine.space.terrain import shift
from fairfight.sim.engine.space.walking import free_of_solids, to_edge
from fairfight.sim.engine.state import Piece
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.native.luck import uniform
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.vocabulary import FAR, HAIR, NUDGE

TRIES = 20
"""Places along a jump by ruler, from its end back, at which a figure tries to land."""


@compiled
def shove(fight: Fight, piece: Piece, by: Piece, far: float) -> None:
    """Away from the other, or toward it if `far` is below 0. It stops at whatever it could not enter."""
    dx, dy = piece.x - by.x, piece.y - by.y
    apart = length(dx, dy)
    if apart > HAIR:
        dx, dy = (dx / apart, dy / apart) if far > 0 else (-dx / apart, -dy / apart)
        if fight.rules.space == v.GRID:
            _shove_by_squares(fight, piece, by, dx, dy, far)
        else:
            contact = piece.size + by.size + max(fight.rules.engage - NUDGE, NUDGE)
            _shove_by_ruler(fight, piece, dx, dy, far if far > 0 else min(-far, apart - contact))


@inlined
def _shove_by_ruler(fight: Fight, piece: Piece, dx: float, dy: float, far: float) -> None:
    far = free_of_solids(fight, piece, dx, dy, to_edge(fight, piece, dx, dy, max(far, 0.0)))
    for number in shapes_along(
        fight, kind_of(fight, piece).barred & ~piece.ground, piece.x, piece.y, dx * far, dy * far
    ):
        enters, leaves = span(fight.rules.ground.features[number], piece.x, piece.y, dx, dy)
        far = min(far, enters - NUDGE) if 0 <= enters <= leaves else far
    while (
        far > HAIR
        and kind_of(fight, piece).keeps_clear
        and not has_room(fight, piece, piece.x + dx * far, piece.y + dy * far)
    ):
        far -= max(piece.size / 8, 0.01)
    if far > HAIR:
        shift(fight, piece, piece.x + dx * far, piece.y + dy * far, events.JUMP)


@inlined
def _shove_by_squares(fight: Fight, piece: Piece, by: Piece, dx: float, dy: float, far: float) -> None:
    """Each step takes it one further, or one nearer, and as straight as can be."""
    ground, here = fight.rules.ground, square_at(fight, piece.x, piece.y)
    for _ in range(int(abs(far))):
        square, best, onto = ground.squares[here], -FAR, here
        before = measure(fight, square.x - by.x, square.y - by.y)
        for way in range(ground.ways):
            there = ground.squares[max(square.step_to[way], 0)]
            is_onward = (measure(fight, there.x - by.x, there.y - by.y) - before) * far > HAIR
            score = HAIR * uniform(fight.state.luck) - abs((there.x - piece.x) * dy - (there.y - piece.y) * dx)
            if square.step_to[way] >= 0 and is_onward and score > best:
                is_free = not (
                    fight.occupied[square.step_to[way]] or square.step_enters[way] & kind_of(fight, piece).barred
                )
                best, onto = score, square.step_to[way] if is_free else here
        if onto == here:
            break
        here = onto
    if here != square_at(fight, piece.x, piece.y):
        shift(fight, piece, ground.squares[here].x, ground.squares[here].y, events.JUMP)


@compiled
def fall_back(fight: Fight, piece: Piece, far: float) -> bool:
    """Straight toward the edge that is nearest its home. False, and it stays, if it is blocked or would run off."""
    team, ground = fight.teams[piece.team], fight.rules.ground
    right, up = ground.width - team.home_x, ground.height - team.home_y
    is_upright = min(team.home_y, up) <= min(team.home_x, right)
    dx = 0.0 if is_upright else 1.0 if right < team.home_x else -1.0
    dy = (1.0 if up < team.home_y else -1.0) * is_upright
    if fight.rules.space == v.GRID:
        return _fall_back_by_squares(fight, piece, dx, dy, int(far))
    x, y = piece.x + dx * far, piece.y + dy * far
    if crossed(fight, kind_of(fight, piece).barred & ~piece.ground, piece.x, piece.y, x, y):
        return False
    if free_of_solids(fight, piece, dx, dy, to_edge(fight, piece, dx, dy, far)) < far:
        return False
    shift(fight, piece, x, y, events.JUMP)
    return True


@inlined
def _fall_back_by_squares(fight: Fight, piece: Piece, dx: float, dy: float, steps: int) -> bool:
    """A step that would take a whole move is its first or is not made, and ends it."""
    ground, kind, here = fight.rules.ground, kind_of(fight, piece), square_at(fight, piece.x, piece.y)
    for taken in range(steps):
        square, way, best = ground.squares[here], v.NOBODY, 0.8
        for other in range(ground.ways):
            there = ground.squares[max(square.step_to[other], 0)]
            along = ((there.x - square.x) * dx + (there.y - square.y) * dy) / max(
                length(there.x - square.x, there.y - square.y), HAIR
            )
            along += HAIR * uniform(fight.state.luck) if ground.hexes else 0.0
            if square.step_to[other] >= 0 and along > best:
                way, best = other, along
        if way < 0 or fight.occupied[square.step_to[way]] or square.step_enters[way] & kind.barred:
            return False
        is_slow = square.step_enters[way] & ground.whole_move & kind.affected != 0
        here = here if is_slow and taken else square.step_to[way]
        if is_slow:
            break
    if steps:
        shift(fight, piece, ground.squares[here].x, ground.squares[here].y, events.JUMP)
    return True


@compiled
def step_to(fight: Fight, piece: Piece, x: float, y: float, what: int) -> None:
    """Straight there, unless that is off the table or taken, or the way is barred. `what` is the note."""
    ground, barred = fight.rules.ground, kind_of(fight, piece).barred
    if not (0 <= x <= ground.width and 0 <= y <= ground.height):
        return
    if fight.rules.space == v.GRID:
        square = square_at(fight, x, y)
        x, y = centre_of(fight, square)
        is_free = not fight.occupied[square]
    else:
        is_free = has_room(fight, piece, x, y)
    barred |= kind_of(fight, piece).risky * (what == events.MOVE)
    if is_free and not crossed(fight, barred, piece.x, piece.y, x, y):
        shift(fight, piece, x, y, what)


@compiled
def leap(fight: Fight, piece: Piece, goal: Choice, most: float) -> None:
    """Over everything, to as near the goal as it can stand."""
    x, y = (
        _square_to_land_on(fight, piece, goal, most)
        if fight.rules.space == v.GRID
        else _place_to_land(fight, piece, goal, most)
    )
    if length(x - piece.x, y - piece.y) > HAIR:
        piece.moved += measure(fight, x - piece.x, y - piece.y)
        piece.move_left = int(most - measure(fight, x - piece.x, y - piece.y) + 1e-3)
        tell_of_leg(fight, piece, x, y, False)
        shift(fight, piece, x, y, events.MOVE)


@inlined
def _place_to_land(fight: Fight, piece: Piece, goal: Choice, most: float) -> tuple[float, float]:
    apart = max(length(goal.x - piece.x, goal.y - piece.y), HAIR)
    dx, dy = (goal.x - piece.x) / apart, (goal.y - piece.y) / apart
    far = to_edge(fight, piece, dx, dy, max(min(apart - goal.short, most), 0.0))
    for left in range(TRIES, 0, -1):
        x, y = piece.x + dx * far * left / TRIES, piece.y + dy * far * left / TRIES
        if may_end_at(fight, piece, x, y):
            return x, y
    return piece.x, piece.y


@inlined
def _square_to_land_on(fight: Fight, piece: Piece, goal: Choice, most: float) -> tuple[float, float]:
    x, y, best, own = piece.x, piece.y, FAR, square_at(fight, piece.x, piece.y)
    for number in range(len(fight.occupied)):
        there = fight.rules.ground.squares[number]
        far = measure(fight, there.x - piece.x, there.y - piece.y)
        is_free = number == own or not (fight.occupied[number] or there.ground & kind_of(fight, piece).barred)
        if is_free and far <= most + HAIR:
            lacking = max(measure(fight, goal.x - there.x, goal.y - there.y) - goal.short, 0.0)
            score = lacking + 0.01 * far + 1e-5 * uniform(fight.state.luck)
            if score < best:
                x, y, best = there.x, there.y, score
    return x, y
