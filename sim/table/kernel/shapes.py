"""The shapes of terrain: which of them a point lies in, or a line passes through, and what can be seen past them."""

from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.native.eights import eight, lowest_bit, sharing_bits
from fairfight.sim.rules.skirmish import vocabulary as v
from fairfight.sim.table.kernel.space import disc_span, is_within, length, square_at, touches_disc
from fairfight.sim.table.kernel.state import FAR, HAIR, ROUTES, Feature, Piece, Table


@inlined
def shapes_along(table: Table, terrains: int, x: float, y: float, dx: float, dy: float) -> int:
    """List in `table.met` the features of these terrains that a step of (dx, dy) might touch. Returns how many."""
    count, half_x, half_y = 0, eight(dx / 2), eight(dy / 2)
    for number in range(table.feature_count + 7 >> 3):
        boxes = table.boxes[number]
        near = sharing_bits(boxes.bit, terrains)
        if near & near - 1:  # one alone is as soon tried exactly
            to_x, to_y = eight(boxes.x) - (x + dx / 2), eight(boxes.y) - (y + dy / 2)
            wide, high = eight(boxes.half_width), eight(boxes.half_height)
            near &= (abs(to_x) <= wide + abs(half_x)) & (abs(to_y) <= high + abs(half_y))
            near &= abs(to_x * half_y - to_y * half_x) <= wide * abs(half_y) + high * abs(half_x)
        while near:
            table.met[count], near, count = 8 * number + lowest_bit(near), near & near - 1, count + 1
    return count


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
        return bool((x - feature.x) ** 2 + (y - feature.y) ** 2 <= feature.radius**2)
    return bool(feature.shape == v.BOX and feature.left <= x <= feature.right and feature.bottom <= y <= feature.top)


@compiled
def ground_at(table: Table, x: float, y: float) -> int:
    """The terrains at a point."""
    if not table.rules.has_terrain:
        return 0
    if table.rules.grid:
        return int(table.squares[square_at(table, x, y)].ground)
    ground = 0
    for number in range(table.feature_count + 7 >> 3):
        boxes = table.boxes[number]
        near = (abs(eight(boxes.x) - x) <= eight(boxes.half_width)) & sharing_bits(boxes.bit, -1)
        near &= abs(eight(boxes.y) - y) <= eight(boxes.half_height)
        while near:
            feature, near = table.features[8 * number + lowest_bit(near)], near & near - 1
            ground |= feature.bit * holds(feature, x, y)
    return ground


@compiled
def crossed(table: Table, terrains: int, x: float, y: float, x2: float, y2: float) -> int:
    """Which of these terrains a straight line touches."""
    touched = 0
    for met in range(shapes_along(table, terrains, x, y, x2 - x, y2 - y)):
        feature = table.features[table.met[met]]
        touched |= feature.bit * touches(feature, x, y, x2 - x, y2 - y)
    return touched


@inlined
def view(table: Table, x: float, y: float, target: Piece) -> int:
    """The terrains that cover a target from a point, or -1 if it cannot be seen from there."""
    if table.rules.has_terrain and table.rules.obscuring:
        return _view_past_terrain(table, x, y, target)
    return 0


@compiled
def _view_past_terrain(table: Table, x: float, y: float, target: Piece) -> int:
    """What either of them stands in does not block the view."""
    rules, cover = table.rules, 0
    dx, dy = target.x - x, target.y - y
    for met in range(shapes_along(table, rules.obscuring, x, y, dx, dy)):
        feature = table.features[table.met[met]]
        enters, leaves = span(feature, x, y, dx, dy)
        if max(enters, 0.0) <= min(leaves, 1.0):
            terrain = table.terrain[feature.terrain]
            if feature.bit & rules.sight_blockers and enters > 0 and leaves < 1:
                return -1
            if leaves >= 1 and not is_within(table, dx, dy, terrain.seen_within + HAIR):
                return -1
            if feature.bit & rules.covering and (1 - leaves) * length(dx, dy) <= terrain.cover_within + HAIR:
                cover |= feature.bit
    return cover


@inlined
def is_there(table: Table, number: int) -> bool:
    return bool(table.boxes[number >> 3].bit[number & 7])


@compiled
def set_there(table: Table, number: int, there: bool) -> None:
    """Take a feature off the table, or put it back. Routes that were planned round it are forgotten."""
    bit = table.features[number].bit
    table.boxes[number >> 3].bit[number & 7] = bit * there
    if bit & table.rules.obstacles:
        for route in range(ROUTES):
            table.routes[route].barred = 0
        for corner in range(table.corner_count):
            for other in range(table.corner_count):
                table.between[corner, other] = 0
