"""Moving on a grid: list the squares that a figure can reach, choose among them, and step there."""

from fairfight.sim.engine.outcomes import Book
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.native.luck import uniform
from fairfight.sim.rules.skirmish import vocabulary as v
from fairfight.sim.table.kernel.fields import field_to
from fairfight.sim.table.kernel.nearby import gather
from fairfight.sim.table.kernel.odds import edge_over
from fairfight.sim.table.kernel.pieces import roll_move, shift
from fairfight.sim.table.kernel.shapes import view
from fairfight.sim.table.kernel.space import centre_of, length, measure, square_at
from fairfight.sim.table.kernel.state import FAR, HAIR, THOUSANDTHS, Piece, Table
from fairfight.sim.table.kernel.terrain import follow_link, gets_in, pace, shunned

TIE = 1e-5
"""Squares whose scores differ by less are equally good."""


@compiled
def step(table: Table, book: Book, piece: Piece, move: float) -> None:
    """Go to the best square within `move` for `table.goal`."""
    if _is_content(table, piece):
        return
    chosen = _best_square(table, book, piece, reachable(table, piece, move), move)
    steps, kind, passed = 0, table.kinds[piece.kind], 0
    while chosen:
        table.trail[steps] = table.reached[chosen].square
        chosen, steps = table.reached[chosen].before, steps + 1
    for left in range(steps - 1, -1, -1):
        here, before, entered = square_at(table, piece.x, piece.y), piece.ground, piece.ground & kind.risky
        for way in range(8):
            entered |= table.squares[here].step_enters[way] * (table.squares[here].step_to[way] == table.trail[left])
        if not gets_in(table, book, piece, entered & ~passed & (kind.risky | ~before)):
            return
        passed |= entered
        x, y = centre_of(table, table.trail[left])
        shift(table, piece, x, y, v.MOVE)
        piece.moved += 1
        if piece.ground & ~before & table.rules.leading & kind.affected:
            follow_link(table, piece)
            return


@inlined
def _is_content(table: Table, piece: Piece) -> bool:
    """No square could be better than its own, which spares the search."""
    goal, role = table.goal, table.team[piece.team].role[piece.role]
    if role.random or role.wary or role.cover < 0 or (role.cover and not piece.ground & table.rules.sheltering):
        return False
    away = measure(table, goal.x - piece.x, goal.y - piece.y)
    return _has_arrived(table, piece.x, piece.y, away) and not (goal.backs and away + 1 <= goal.short + HAIR)


@inlined
def _has_arrived(table: Table, x: float, y: float, away: float) -> bool:
    goal = table.goal
    return bool(away <= goal.short + HAIR and (goal.piece < 0 or view(table, x, y, table.pieces[goal.piece]) >= 0))


@compiled
def reachable(table: Table, piece: Piece, move: float) -> int:
    """List in `table.reached` the squares that it can end a move on, its own first. Returns how many."""
    start = table.reached[0]
    start.square, start.before, start.cost = square_at(table, piece.x, piece.y), 0, 0.0
    table.search += 1
    table.squares[start.square].search, table.squares[start.square].listed = table.search, 0
    rules, kind, avoid = table.rules, table.kinds[piece.kind], shunned(table, piece)
    ways, kept, search = 8 if rules.diagonals else 4, piece.ground & kind.kept_to, table.search
    awkward = kind.slowed | (rules.whole_move | rules.stopping) & kind.affected
    count, listed = 1, 0
    while listed < count:
        here, spent, following = table.reached[listed].square, table.reached[listed].cost, listed + 1
        for way in range(ways if spent < move and _may_go_on(table, piece, listed) else 0):
            square, enters = table.squares[here].step_to[way], int(table.squares[here].step_enters[way])
            if square < 0 or table.squares[square].occupied | enters & avoid | kept & ~enters:
                continue
            cost = spent + 1
            if (enters | table.squares[here].ground) & awkward:
                cost = _awkward_cost(table, piece, listed, enters, move)
            known = table.squares[square].search == search
            at = table.squares[square].listed if known else count
            if cost <= move + HAIR and not (known and table.reached[at].cost <= cost):
                there = table.reached[at]
                there.square, there.before, there.cost = square, listed, cost
                table.squares[square].search, table.squares[square].listed = search, at
                count, following = count + (not known), min(following, at)  # a cheaper way in is followed up again
        listed = following
    return count


@inlined
def _awkward_cost(table: Table, piece: Piece, listed: int, enters: int, move: float) -> float:
    """The move spent after a step, from this entry of `table.reached`, where terrain slows or stops it."""
    rules, kind, here = table.rules, table.kinds[piece.kind], table.reached[listed]
    if enters & rules.whole_move & kind.affected:
        return FAR if listed else move
    cost: float = here.cost + (1 / pace(kind, enters) if enters & kind.slowed else 1.0)
    if (enters ^ table.squares[here.square].ground) & rules.stopping & kind.affected or (
        not listed and cost > move >= 1
    ):
        return max(cost, move) if listed else move
    return cost


@inlined
def _may_go_on(table: Table, piece: Piece, listed: int) -> bool:
    if not (table.rules.engage and listed):
        return True
    x, y = centre_of(table, table.reached[listed].square)
    return gather(table, table.team[piece.team].foes, x, y, table.rules.engage) == 0


@compiled
def _best_square(table: Table, book: Book, piece: Piece, count: int, move: float) -> int:
    goal, role = table.goal, table.team[piece.team].role[piece.role]
    field = field_to(table, piece, square_at(table, goal.x, goal.y), move)
    threats = _threats(table, book, piece) if role.wary else 0
    chosen, best, ties = 0, -FAR, 0
    for listed in range(count):
        square = table.reached[listed].square
        x, y = centre_of(table, square)
        away = measure(table, goal.x - x, goal.y - y)
        shelter = role.cover if table.squares[square].ground & table.rules.sheltering else 0.0
        there, on_the_way = away * goal.backs - 0.01 * table.reached[listed].cost, -1 - table.fields[field + square]
        if role.random and piece.state == v.IN:
            score = uniform(table.luck)
        elif role.wary >= 0 and shelter + (there if away <= goal.short + HAIR else on_the_way) < best - TIE:
            continue
        elif _has_arrived(table, x, y, away):
            score = shelter + there
        else:
            score = shelter + on_the_way - 0.01 * length(goal.x - x, goal.y - y)
        for threat in range(threats):
            foe = table.pieces[table.caught[threat]]
            score -= role.wary * (measure(table, foe.x - x, foe.y - y) <= table.found[threat] / THOUSANDTHS)
        if score > best + TIE:
            chosen, best, ties = listed, score, 1
        elif score >= best - TIE:
            ties += 1  # each of the best is as likely as any other, so that no direction is favoured
            chosen = listed if uniform(table.luck) * ties < 1 else chosen
    return chosen


@inlined
def _list_foes(table: Table, team: int) -> int:
    """List in `table.caught` all the enemy figures in play. Returns how many."""
    count = 0
    for number in range(table.squad_count):
        squad = table.squads[number]
        for member in range(squad.first, squad.end if table.team[team].foes >> squad.layer & 1 else 0):
            table.caught[count] = member
            count += table.pieces[member].state == v.IN
    return count


@compiled
def _threats(table: Table, book: Book, piece: Piece) -> int:
    """List in `table.caught` the enemies that have the edge over it, and in `table.found` how far each can strike."""
    count = 0
    for listed in range(_list_foes(table, piece.team)):
        foe = table.pieces[table.caught[listed]]
        if edge_over(table, book, piece, foe) < -HAIR:
            kind = table.kinds[foe.kind]
            move = int(roll_move(table, book, foe) * THOUSANDTHS + 0.5) * table.rules.move_and_attack
            table.caught[count], table.found[count] = foe.number, move + int(kind.reach * THOUSANDTHS)
            count += 1
    return count


@compiled
def free_square_near(table: Table, piece: Piece, x: float, y: float) -> tuple[float, float]:
    """The centre of the nearest empty square that it may stand on."""
    best, best_x, best_y = FAR, x, y
    for square in range(table.rules.rows * table.rules.columns):
        there = table.squares[square]
        away = length(there.x - x, there.y - y) + HAIR * uniform(table.luck)
        if away < best and not (there.occupied or there.ground & table.kinds[piece.kind].barred):
            best, best_x, best_y = away, there.x, there.y
    return best_x, best_y
