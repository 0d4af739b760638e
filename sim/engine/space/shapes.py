"""The shapes of terrain: which of them a point lies in, or a line passes through, and what can be seen past them."""

from fairfight.sim.engine.fight import Fight
from fairfight.sim.engine.space.measuring import disc_span, is_within, length, square_at, square_of, touches_disc
from fairfight.sim.engine.state import Piece
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.native.instructions import eight, lowest_bit, sharing_bits
from fairfight.sim.native.luck import stream_key
from fairfight.sim.native.records import Array, Int32
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.records import Feature, Weapon
from fairfight.sim.rules.vocabulary import FAR, HAIR


@inlined
def has_terrain(fight: Fight) -> bool:
    return len(fight.rules.ground.features) > 0


@inlined
def shapes_along(fight: Fight, terrains: int, x: float, y: float, dx: float, dy: float) -> Array[Int32]:
    """The features of these terrains that a step of (dx, dy) might touch. The list lasts until the next search."""
    count, half_x, half_y, met = 0, eight(dx / 2), eight(dy / 2), fight.scratch.met
    for number in range(len(fight.present)):
        boxes, near = fight.rules.ground.boxes[number], sharing_bits(fight.present[number], terrains)
        if near:
            to_x, to_y = eight(boxes.x) - (x + dx / 2), eight(boxes.y) - (y + dy / 2)
            wide, high = eight(boxes.half_width), eight(boxes.half_height)
            near &= (abs(to_x) <= wide + abs(half_x)) & (abs(to_y) <= high + abs(half_y))
            near &= abs(to_x * half_y - to_y * half_x) <= wide * abs(half_y) + high * abs(half_x)
        while near:
            met[count], near, count = 8 * number + lowest_bit(near), near & near - 1, count + 1
    return met[0:count]


@inlined
def span(feature: Feature, x: float, y: float, dx: float, dy: float) -> tuple[float, float]:
    """After how many steps of (dx, dy) a line enters a feature, and leaves it. On a miss the first is greater."""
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
def _slab_span(low: float, high: float, step: float) -> tuple[float, float]:
    if step == 0:
        return (-FAR, FAR) if low <= 0 <= high else (FAR, -FAR)
    return min(low / step, high / step), max(low / step, high / step)


@inlined
def touches(feature: Feature, x: float, y: float, dx: float, dy: float) -> bool:
    """Whether a step of (dx, dy) does. It is quicker than finding where."""
    if feature.shape == v.DISC:
        return touches_disc(x - feature.x, y - feature.y, dx, dy, feature.radius)
    across, up = feature.x2 - feature.x, feature.y2 - feature.y
    to_x, to_y = feature.x + feature.x2 - 2 * x - dx, feature.y + feature.y2 - 2 * y - dy  # twice from middle to middle
    beside = abs(to_x * dy - to_y * dx)
    if feature.shape == v.BOX:
        overlaps = (abs(to_x) <= abs(across) + abs(dx)) & (abs(to_y) <= abs(up) + abs(dy))
        return bool(overlaps & (beside <= abs(across * dy) + abs(up * dx)))
    slant = abs(dx * up - dy * across)
    return bool((slant > 0) & (beside <= slant) & (abs(to_x * up - to_y * across) <= slant))


@inlined
def holds(feature: Feature, x: float, y: float) -> bool:
    if feature.shape == v.DISC:
        return square_of(x - feature.x, y - feature.y) <= feature.radius * feature.radius
    return bool(feature.shape == v.BOX and feature.left <= x <= feature.right and feature.bottom <= y <= feature.top)


@compiled
def ground_at(fight: Fight, x: float, y: float) -> int:
    """The terrains at a point."""
    if fight.rules.space == v.GRID:
        return fight.rules.ground.squares[square_at(fight, x, y)].ground
    terrains = 0
    for number in range(len(fight.present)):
        boxes = fight.rules.ground.boxes[number]
        near = (abs(eight(boxes.x) - x) <= eight(boxes.half_width)) & sharing_bits(fight.present[number], -1)
        near &= abs(eight(boxes.y) - y) <= eight(boxes.half_height)
        while near:
            feature, near = fight.rules.ground.features[8 * number + lowest_bit(near)], near & near - 1
            terrains |= feature.bit * holds(feature, x, y)
    return terrains


@compiled
def height_of(fight: Fight, terrains: int) -> float:
    """Of the highest."""
    height, raised = 0.0, terrains & fight.rules.ground.raised
    while raised:
        height, raised = max(height, fight.rules.ground.terrains[lowest_bit(raised)].height), raised & raised - 1
    return height


@compiled
def crossed(fight: Fight, terrains: int, x: float, y: float, x2: float, y2: float) -> int:
    """Which of these terrains a straight line touches."""
    touched = 0
    for number in shapes_along(fight, terrains, x, y, x2 - x, y2 - y):
        feature = fight.rules.ground.features[number]
        touched |= feature.bit * touches(feature, x, y, x2 - x, y2 - y)
    return touched


@inlined
def view(fight: Fight, x: float, y: float, target: Piece) -> int:
    """The terrains that cover a target from a point, or -1 if it cannot be seen from there."""
    if not fight.rules.ground.obscuring:
        return 0
    last = fight.scratch.sight  # a player has often just looked at what the engine is asked to attack
    if not (last.is_known and last.x == x and last.y == y and last.to_x == target.x and last.to_y == target.y):
        last.is_known, last.x, last.y, last.to_x, last.to_y = True, x, y, target.x, target.y
        last.cover = _view_past_terrain(fight, x, y, target.x - x, target.y - y)
    return last.cover


@inlined
def view_with(fight: Fight, piece: Piece, weapon: Weapon, target: Piece) -> int:
    """The same, for a weapon that may need no sight."""
    cover = view(fight, piece.x, piece.y, target)
    return 0 if cover < 0 and weapon.sight == v.NEEDS_NO_SIGHT else cover


@compiled
def _view_past_terrain(fight: Fight, x: float, y: float, dx: float, dy: float) -> int:
    """What either of them stands in does not block the view."""
    ground, cover, low, rise = fight.rules.ground, 0, 0.0, 0.0
    if ground.raised:
        low = height_of(fight, ground_at(fight, x, y))
        rise = height_of(fight, ground_at(fight, x + dx, y + dy)) - low
    for number in shapes_along(fight, ground.obscuring, x, y, dx, dy):
        feature = ground.features[number]
        enters, leaves = span(feature, x, y, dx, dy)
        if max(enters, 0.0) <= min(leaves, 1.0):
            terrain = ground.terrains[feature.terrain]
            is_over_it = 0 < terrain.height <= low + min(rise * enters, rise * leaves) + HAIR
            if feature.bit & ground.sight_blockers and enters > 0 and leaves < 1 and not is_over_it:
                return -1
            if leaves >= 1 and not is_within(fight, dx, dy, terrain.seen_within + HAIR):
                return -1
            if feature.bit & ground.covering and (1 - leaves) * length(dx, dy) <= terrain.cover_within + HAIR:
                cover |= feature.bit
    return cover


@inlined
def is_there(fight: Fight, number: int) -> bool:
    return fight.present[number >> 3][number & 7] != 0


@compiled
def take_away(fight: Fight, number: int) -> None:
    """Take a feature off the table."""
    fight.present[number >> 3][number & 7], fight.scratch.sight.is_known = 0, False
    if fight.rules.ground.features[number].bit & fight.rules.ground.obstacles:
        fight.state.obstacles_gone ^= stream_key(0, number)
