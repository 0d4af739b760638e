"""Moving on a grid: the squares that a figure can reach, and stepping to one of them."""

from fairfight.sim.engine import events
from fairfight.sim.engine.fight import Choice, Fight, Reached, army_of, kind_of
from fairfight.sim.engine.space.crossing import tell_of_leg
from fairfight.sim.engine.space.fields import field_to
from fairfight.sim.engine.space.measuring import centre_of, length, measure, square_at
from fairfight.sim.engine.space.nearby import gather
from fairfight.sim.engine.space.terrain import climb_between, follow_link, gets_in, pace, shift, shunned
from fairfight.sim.engine.state import Piece
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.native.instructions import lowest_bit
from fairfight.sim.native.luck import uniform
from fairfight.sim.native.records import Array
from fairfight.sim.rules.records import Square
from fairfight.sim.rules.vocabulary import FAR, HAIR


@compiled
def step(fight: Fight, piece: Piece, goal: Choice, move: float) -> None:
    """Go to the goal's square, or else as near to it as `move` allows."""
    if measure(fight, goal.x - piece.x, goal.y - piece.y) <= goal.short + HAIR:
        return
    reached, squares, trail = (
        reachable(fight, piece, move, goal.daring),
        fight.rules.ground.squares,
        fight.scratch.trail,
    )
    chosen, steps, kind, passed = _nearest_to(fight, piece, reached, goal, move), 0, kind_of(fight, piece), 0
    piece.move_left = int(move - reached[chosen].cost + HAIR) if chosen else piece.move_left
    while chosen:
        trail[steps] = reached[chosen].square
        chosen, steps = reached[chosen].before, steps + 1
    for left in range(steps - 1, -1, -1):
        here, before, entered = squares[square_at(fight, piece.x, piece.y)], piece.ground, piece.ground & kind.risky
        for way in range(8):
            entered |= here.step_enters[way] * (here.step_to[way] == trail[left])
        if not gets_in(fight, piece, entered & ~passed & (kind.risky | ~before)):
            return
        passed |= entered
        tell_of_leg(fight, piece, squares[trail[left]].x, squares[trail[left]].y, True)
        shift(fight, piece, squares[trail[left]].x, squares[trail[left]].y, events.MOVE)
        piece.moved += 1
        if piece.ground & ~before & fight.rules.ground.leading & kind.affected:
            follow_link(fight, piece)
            return


@inlined
def listed_at(fight: Fight, reached: Array[Reached], square: int) -> int:
    """Where a square is among those reached, or -1."""
    listed = fight.scratch.visits[square].listed
    return listed if listed < len(reached) and reached[listed].square == square else -1


@inlined
def _nearest_to(fight: Fight, piece: Piece, reached: Array[Reached], goal: Choice, move: float) -> int:
    square = square_at(fight, goal.x, goal.y)
    chosen, best = listed_at(fight, reached, square), FAR
    if chosen >= 0 and not goal.short:
        return chosen
    field = field_to(fight, piece, square, move, goal.daring)
    for listed in range(len(reached)):
        x, y = centre_of(fight, reached[listed].square)
        away = 1 + field[reached[listed].square] + 0.01 * length(goal.x - x, goal.y - y)
        is_there = measure(fight, goal.x - x, goal.y - y) <= goal.short + HAIR
        score = (0.01 * reached[listed].cost if is_there else away) + 1e-5 * uniform(fight.state.luck)
        if score < best:
            chosen, best = listed, score
    return chosen


@inlined
def reachable(fight: Fight, piece: Piece, move: float, daring: bool) -> Array[Reached]:
    """The squares that it can end this move on, its own first."""
    scratch = fight.scratch
    if not (scratch.reached_count and scratch.reached_is_daring == daring):
        scratch.reached_count, scratch.reached_is_daring = _search(fight, piece, move, daring), daring
    return scratch.reached[0 : scratch.reached_count]


@compiled
def _search(fight: Fight, piece: Piece, move: float, daring: bool) -> int:
    ground, kind = fight.rules.ground, kind_of(fight, piece)
    reached, visits = fight.scratch.reached, fight.scratch.visits
    search = fight.scratch.searches = fight.scratch.searches + 1
    start = square_at(fight, piece.x, piece.y)
    reached[0].square, reached[0].before, reached[0].cost = start, 0, 0.0
    visits[start].search, visits[start].listed, visits[start].cost = search, 0, 0.0
    kept, avoid = piece.ground & kind.kept_to, shunned(fight, piece, daring)
    awkward = kind.slowed | (ground.whole_move | ground.stopping | ground.raised) & kind.affected
    count, listed = 1, 0
    while listed < count:
        here, spent, following = ground.squares[reached[listed].square], reached[listed].cost, listed + 1
        is_stopped = spent >= move or (listed and _is_beside_enemy(fight, piece, here.x, here.y))
        open_ways = 0 if is_stopped else _open_ways(fight, here, spent, avoid, kept, awkward)
        while open_ways:
            way, open_ways = lowest_bit(open_ways), open_ways & open_ways - 1
            square, enters = here.step_to[way], here.step_enters[way]
            cost = _awkward_cost(fight, piece, listed, enters, move) if (enters | here.ground) & awkward else spent + 1
            known = visits[square].search == search
            at = visits[square].listed if known else count
            if cost <= move + HAIR and not (known and visits[square].cost <= cost):
                reached[at].square, reached[at].before, reached[at].cost = square, listed, cost
                visits[square].search, visits[square].listed, visits[square].cost = search, at, cost
                count, following = count + (not known), min(following, at)  # a cheaper way in is followed up again
        listed = following
    return count


@inlined
def _open_ways(fight: Fight, here: Square, spent: float, avoid: int, kept: int, awkward: int) -> int:
    """A mask of the steps that it may take, but for those to a square that it can already get to as soon."""
    scratch, open_ways = fight.scratch, 0
    for way in range(fight.rules.ground.ways):  # with no branch, which would often be guessed wrong
        square, enters = max(here.step_to[way], 0), here.step_enters[way]
        is_barred = (here.step_to[way] < 0) | (fight.occupied[square] | enters & avoid | kept & ~enters != 0)
        visit, is_plain = scratch.visits[square], (enters | here.ground) & awkward == 0
        is_known = (visit.search == scratch.searches) & (visit.cost <= spent + is_plain)
        open_ways |= (not is_barred | is_known) << way
    return open_ways


@inlined
def _awkward_cost(fight: Fight, piece: Piece, listed: int, enters: int, move: float) -> float:
    """The move spent after a step, from this entry of those reached, where terrain slows or stops it."""
    ground, kind, here = fight.rules.ground, kind_of(fight, piece), fight.scratch.reached[listed]
    if enters & ground.whole_move & kind.affected:
        return FAR if listed else move
    cost = here.cost + (1 / pace(kind, enters) if enters & kind.slowed else 1.0)
    cost += climb_between(fight, kind, ground.squares[here.square].ground, enters)
    if (enters ^ ground.squares[here.square].ground) & ground.stopping & kind.affected or (
        not listed and cost > move >= 1
    ):
        return max(cost, move) if listed else move
    return cost


@inlined
def _is_beside_enemy(fight: Fight, piece: Piece, x: float, y: float) -> bool:
    return fight.rules.engage > 0 and len(gather(fight, army_of(fight, piece).foes, x, y, fight.rules.engage)) > 0


@compiled
def free_square_near(fight: Fight, piece: Piece, x: float, y: float) -> tuple[float, float]:
    """The centre of the nearest empty square that it may stand on."""
    best, best_x, best_y = FAR, x, y
    for square in range(len(fight.occupied)):
        there = fight.rules.ground.squares[square]
        away = length(there.x - x, there.y - y) + HAIR * uniform(fight.state.luck)
        if away < best and not (fight.occupied[square] or there.ground & kind_of(fight, piece).barred):
            best, best_x, best_y = away, there.x, there.y
    return best_x, best_y
