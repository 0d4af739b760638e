"""Paw-to-paw, retreats and rallying: the only rules of Beary that its game file cannot state."""

import numpy as np

from fairfight.sim.engine.outcomes import Book
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.native.luck import uniform
from fairfight.sim.native.records import real, whole
from fairfight.sim.rules.skirmish import vocabulary as v
from fairfight.sim.table.kernel import hooks
from fairfight.sim.table.kernel.aiming import choose_target
from fairfight.sim.table.kernel.goes import move_of
from fairfight.sim.table.kernel.log import note
from fairfight.sim.table.kernel.pieces import roll, set_counter, set_fact, shift
from fairfight.sim.table.kernel.shapes import view
from fairfight.sim.table.kernel.space import centre_of, gap, measure, square_at
from fairfight.sim.table.kernel.state import HAIR, Own, Piece, Table
from fairfight.sim.table.kernel.stepping import reachable

RALLY, RETREATS, TAKES_SQUARE, LOCKED = range(v.OWN_NOTES, v.OWN_NOTES + 4)
RIGHT, LEFT, UP, DOWN = range(4)
"""The first four ways to step from a square."""
NO_WAY = -1

OWN = hooks.own_state(
    "beary",
    **whole("retreats melee_costs_step rallying flanking locked_in_melee charging"),  # the rulings
    **whole("rally_rule rally_needs"),
    **whole("scared flanks charges"),  # where a piece's facts have these counters
    heading=np.int64,  # the way that the activated bear has run straight, if it has
    way=np.int64,  # from attacker to defender in the attack being rolled, if it is paw-to-paw
    **real("move move_left"),  # the activated bear's
    is_cannon=(np.int64, v.SQUADS),
    locks=(np.int64, v.PIECES),  # a bit for each way in which it is locked
)


@hooks.game_starts.of(OWN)
def nobody_is_locked(table: Table, book: Book, own: Own) -> None:
    for number in range(table.piece_count):
        own.locks[number] = 0


@hooks.before_move.of(OWN)
def rally_or_set_out(table: Table, book: Book, own: Own, piece: Piece) -> float:
    own.heading, lines_up = NO_WAY, own.flanking | own.charging
    own.move = own.move_left = move_of(table, book, piece) if own.melee_costs_step | lines_up else 0.0
    if own.rallying and piece.facts[0, own.scared] and not _would_rather_attack(table, book, own, piece):
        _rally(table, book, own, piece)
    elif lines_up and own.move and table.goal.piece >= 0 and table.goal.short <= 1 + HAIR:
        _line_up(table, own, piece, table.pieces[table.goal.piece])
    return -1.0


@hooks.after_move.of(OWN)
def note_the_run(table: Table, book: Book, own: Own, piece: Piece) -> None:
    if piece.moved and own.melee_costs_step | own.charging:
        listed = table.squares[_square(table, piece)].listed
        own.heading, own.move_left = _heading(table, listed), own.move - table.reached[listed].cost


@hooks.may_aim.of(OWN)
def size_up(table: Table, book: Book, own: Own, piece: Piece, target: Piece) -> bool:
    """A locked bear attacks only those it is locked with. Paw-to-paw may need a step, and may have advantages."""
    if not own.melee_costs_step | own.flanking | own.locked_in_melee | own.charging:
        return True
    way, answering = _way_to(table, _square(table, piece), target), table.fight[v.ANSWERING]
    if own.locks[piece.number] and (way == NO_WAY or not own.locks[piece.number] >> way & 1):
        return False
    paws = way != NO_WAY and not own.is_cannon[piece.kind]
    set_fact(piece, own.flanks, _flanks(table, piece, piece.x, piece.y, target) if paws and own.flanking else 0)
    set_fact(piece, own.charges, 1 if paws and own.charging and way == own.heading and not answering else 0)
    if answering or not (paws and own.melee_costs_step and piece.moved):
        return True
    return bool(own.move_left >= 1 - HAIR and not _is_slow(table, piece, _square(table, piece), way))


@hooks.rolled.of(OWN)
def run_away(table: Table, book: Book, own: Own, piece: Piece, target: Piece) -> None:
    """A bear that runs is free of its locks. Where it may retreat, and can, it stays in play."""
    own.way = NO_WAY if own.is_cannon[piece.kind] else _way_to(table, _square(table, piece), target)
    if table.blow.routs:
        _unlock(table, own, target)
        if own.retreats and _retreat(table, book, target):
            table.blow.routs = 0


@hooks.after_attack.of(OWN)
def take_square_or_lock(table: Table, book: Book, own: Own, piece: Piece, target: Piece) -> None:
    set_fact(piece, own.flanks, 0)
    set_fact(piece, own.charges, 0)
    if target.state != v.IN:
        _unlock(table, own, target)
    if piece.state != v.IN:
        _unlock(table, own, piece)
    elif own.way != NO_WAY:
        here = _square(table, piece)
        if table.squares[table.squares[here].step_to[own.way]].occupied:
            if own.locked_in_melee:
                _lock(table, own, piece, target, own.way)
        elif not (table.blow.answering or piece.pinned) and _may_step(table, piece, here, own.way):
            note(table, TAKES_SQUARE, piece.number, target.number, 0, 0)
            _jump(table, piece, table.squares[here].step_to[own.way])


@inlined
def _square(table: Table, piece: Piece) -> int:
    return square_at(table, piece.x, piece.y)


@compiled
def _way_between(table: Table, square: int, other: int) -> int:
    """`NO_WAY` unless they are neighbours. A way's opposite is `way ^ 1`."""
    for way in range((8 if table.rules.diagonals else 4) if table.rules.grid else 0):
        if table.squares[square].step_to[way] == other:
            return way
    return NO_WAY


@inlined
def _way_to(table: Table, square: int, target: Piece) -> int:
    return _way_between(table, square, _square(table, target))


@inlined
def _may_step(table: Table, piece: Piece, square: int, way: int) -> bool:
    onto = table.squares[square].step_to[way]
    is_barred = table.squares[square].step_enters[way] & table.kinds[piece.kind].barred
    return bool(onto >= 0 and not (table.squares[onto].occupied or is_barred))


@inlined
def _is_slow(table: Table, piece: Piece, square: int, way: int) -> bool:
    return bool(table.squares[square].step_enters[way] & table.rules.whole_move & table.kinds[piece.kind].affected)


@inlined
def _jump(table: Table, piece: Piece, square: int) -> None:
    x, y = centre_of(table, square)
    shift(table, piece, x, y, v.JUMP)


@compiled
def _retreat(table: Table, book: Book, piece: Piece) -> bool:
    """A full move straight toward its own edge, which slow going cuts short. False if it is blocked, or runs off."""
    way, square = _homeward(table, piece), _square(table, piece)
    steps = int(move_of(table, book, piece))
    for taken in range(steps):
        if not _may_step(table, piece, square, way):
            return False
        is_slow = _is_slow(table, piece, square, way)
        if not (is_slow and taken):
            square = table.squares[square].step_to[way]
        if is_slow:
            break
    if steps:
        note(table, RETREATS, piece.number, v.NOBODY, 0, 0)
        _jump(table, piece, square)
    return steps > 0


@inlined
def _homeward(table: Table, piece: Piece) -> int:
    """A team's own edge is the one nearest its home."""
    team, rules = table.team[piece.team], table.rules
    right, up = rules.width - team.home_x, rules.height - team.home_y
    if min(team.home_y, up) <= min(team.home_x, right):
        return UP if up < team.home_y else DOWN
    return RIGHT if right < team.home_x else LEFT


@compiled
def _would_rather_attack(table: Table, book: Book, own: Own, piece: Piece) -> bool:
    """Than rally: it has an attack from where it stands that is good enough for its tactic to `linger` over."""
    kind, role = table.kinds[piece.kind], table.team[piece.team].role[piece.role]
    if role.random:
        return uniform(table.luck) < 0.5
    can_attack = kind.arm_count > 0 and choose_target(table, book, own, piece, table.arms[kind.first_arm]) >= 0
    return bool(can_attack and table.promised * role.linger >= 1)


@inlined
def _rally(table: Table, book: Book, own: Own, piece: Piece) -> None:
    rolled = book[roll(table, book, own.rally_rule, piece, piece)]
    note(table, RALLY, piece.number, v.NOBODY, rolled, int(rolled >= own.rally_needs))
    if rolled >= own.rally_needs:
        set_counter(table, piece, own.scared, 0)
    piece.acting, piece.busy = 0, 1


@compiled
def _flanks(table: Table, piece: Piece, x: float, y: float, target: Piece) -> int:
    """Attacking from here: 1 if a friend is next to the target too, or 2 if one is directly opposite."""
    flanks = 0
    for number in range(table.team[piece.team].first_piece, table.team[piece.team].end_piece):
        friend = table.pieces[number]
        if friend.state == v.IN and number != piece.number and gap(table, friend, target) <= 1 + HAIR:
            is_opposite = measure(table, friend.x + x - 2 * target.x, friend.y + y - 2 * target.y) < HAIR
            flanks = max(flanks, 1 + is_opposite)
    return flanks


@compiled
def _heading(table: Table, listed: int) -> int:
    """The way of the move to this entry of `table.reached`, if it is 2 or more steps and all that way."""
    heading, steps = NO_WAY, 0
    while listed:
        entry = table.reached[listed]
        way = _way_between(table, table.reached[entry.before].square, entry.square)
        if steps and way != heading:
            return NO_WAY
        heading, steps, listed = way, steps + 1, entry.before
    return heading if steps >= 2 else NO_WAY


@compiled
def _line_up(table: Table, own: Own, piece: Piece, target: Piece) -> None:
    """A bear that is closing to fight paw-to-paw makes for the square that gives it most advantages, if any does."""
    goal, best = table.goal, 0.0
    for listed in range(0 if own.is_cannon[piece.kind] else reachable(table, piece, own.move)):
        entry = table.reached[listed]
        way = _way_to(table, entry.square, target)
        x, y = centre_of(table, entry.square)
        if way == NO_WAY or entry.cost + own.melee_costs_step > own.move + HAIR or view(table, x, y, target) < 0:
            continue
        edge = own.flanking * _flanks(table, piece, x, y, target) + own.charging * (_heading(table, listed) == way)
        score = edge - 0.01 * (entry.cost + 0.5 * uniform(table.luck))
        if score > best:
            best, goal.x, goal.y, goal.short, goal.piece, goal.backs = score, x, y, 0.0, v.NOBODY, 0


@inlined
def _lock(table: Table, own: Own, piece: Piece, target: Piece, way: int) -> None:
    if not own.locks[piece.number] >> way & 1:
        note(table, LOCKED, piece.number, target.number, 0, 0)
    own.locks[piece.number] |= 1 << way
    own.locks[target.number] |= 1 << (way ^ 1)
    piece.pinned = target.pinned = 1


@compiled
def _unlock(table: Table, own: Own, piece: Piece) -> None:
    """Its opponents are freed too, unless they are locked with others."""
    for number in range(table.piece_count if own.locks[piece.number] else 0):
        other = table.pieces[number]
        way = _way_to(table, _square(table, other), piece)
        if way != NO_WAY:
            own.locks[number] &= ~(1 << way)
            other.pinned = own.locks[number] != 0
    own.locks[piece.number] = piece.pinned = 0
