"""A go: the figures listed in `table.acting` all move, and then all attack."""

from fairfight.sim.engine.outcomes import Book
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.native.luck import uniform
from fairfight.sim.rules.skirmish import vocabulary as v
from fairfight.sim.table.kernel.aiming import choose_target, is_ready
from fairfight.sim.table.kernel.attacks import attack, can_aim, exchange
from fairfight.sim.table.kernel.goals import choose_goal
from fairfight.sim.table.kernel.hooks import run_after_move, run_before_move, run_may_attack
from fairfight.sim.table.kernel.nearby import gather
from fairfight.sim.table.kernel.objectives import handle_flags, judge, keep_clear_of_flag
from fairfight.sim.table.kernel.pieces import freeze, roll_move, upkeep
from fairfight.sim.table.kernel.roles import take_role
from fairfight.sim.table.kernel.space import gap
from fairfight.sim.table.kernel.state import HAIR, Own, Piece, Squad, Table
from fairfight.sim.table.kernel.stepping import step
from fairfight.sim.table.kernel.walking import walk


@compiled
def call_up(table: Table, squad: Squad) -> None:
    """Add a squad's figures to the coming go."""
    for number in range(squad.first, squad.end if squad.layer <= v.NEUTRAL else 0):
        table.acting[table.acting_count] = number
        table.acting_count += table.pieces[number].state == v.IN


@compiled
def go(table: Table, book: Book, own: Own) -> None:
    count, table.acting_count, table.declared_count = table.acting_count, 0, 0
    table.go += 1
    for listed in range(count):
        if table.ending < 0:
            _start_and_move(table, book, own, table.pieces[table.acting[listed]])
        if table.shaken and table.rules.order != v.SIMULTANEOUS:
            judge(table)
    if table.rules.order == v.SIMULTANEOUS:
        freeze(table)
    for listed in range(count):
        piece = table.pieces[table.acting[listed]]
        if piece.acting and table.ending < 0 and run_may_attack(table, book, own, piece):
            attack(table, book, own, piece)
    for listed in range(table.declared_count):
        piece, target = table.pieces[table.declared[listed, 0]], table.pieces[table.declared[listed, 2]]
        arm, goes_on = table.arms[table.declared[listed, 1]], piece.acting and target.state == v.IN and table.ending < 0
        if goes_on and not target.sheltered and can_aim(table, book, own, piece, arm, target):
            exchange(table, book, own, piece, arm, target)
    for listed in range(count):
        piece = table.pieces[table.acting[listed]]
        piece.acting = 0
        if piece.busy and piece.last_round == table.round:
            table.activations, table.last_stir = table.activations + 1, table.round
    table.frozen = 0


@compiled
def _start_and_move(table: Table, book: Book, own: Own, piece: Piece) -> None:
    kind, rules = table.kinds[piece.kind], table.rules
    piece.busy, piece.moved, piece.from_x, piece.from_y = 0, 0.0, piece.x, piece.y
    piece.turns, piece.last_round = piece.turns + 1, table.round
    piece.acting = piece.state == v.IN and not (kind.turn_start and not upkeep(table, book, piece, kind.turn_start))
    if not piece.acting:
        return
    if table.team[piece.team].roles > 1:
        take_role(table, book, piece)
    move = move_of(table, book, piece)
    if move > 0 and not rules.move_and_attack and _stays_to_attack(table, book, own, piece):
        move = 0.0
    if move > 0:
        choose_goal(table, book, piece, move)
        if rules.has_flag and rules.guard_zone and piece.carries < 0 and table.team[piece.team].flag_home:
            keep_clear_of_flag(table, piece, move)
    given = run_before_move(table, book, own, piece)
    if move > 0 and given != 0 and piece.acting:
        travel(table, book, piece, move if given < 0 else given)
    if piece.moved:
        piece.busy, piece.acting = 1, piece.acting & rules.move_and_attack
    if rules.has_flag and kind.holds and piece.team != v.NEUTRAL:
        handle_flags(table, piece)
    run_after_move(table, book, own, piece)


@inlined
def move_of(table: Table, book: Book, piece: Piece) -> float:
    """How far it may move now: not at all if it is engaged."""
    if piece.pinned or not table.kinds[piece.kind].move or is_engaged(table, piece):
        return 0.0
    return roll_move(table, book, piece)


@inlined
def is_engaged(table: Table, piece: Piece) -> bool:
    return bool(table.rules.engage and _is_held(table, piece))


@compiled
def _is_held(table: Table, piece: Piece) -> bool:
    """The enemy that held it last time is tried first, which spares a search through a crowd."""
    touch = table.rules.engage
    foe = table.pieces[piece.held_by]
    if piece.held_by != piece.number and foe.state == v.IN and gap(table, piece, foe) <= touch + HAIR:
        return True
    is_held = gather(table, table.team[piece.team].foes, piece.x, piece.y, touch + piece.size) > 0
    piece.held_by = table.found[0] if is_held else piece.number
    return is_held


@inlined
def travel(table: Table, book: Book, piece: Piece, move: float) -> None:
    """Toward `table.goal`."""
    if table.rules.grid:
        step(table, book, piece, move)
    else:
        walk(table, book, piece, move)


@compiled
def _stays_to_attack(table: Table, book: Book, own: Own, piece: Piece) -> bool:
    """Where a figure cannot both move and attack, it stays for a good enough attack."""
    kind, role = table.kinds[piece.kind], table.team[piece.team].role[piece.role]
    for number in range(kind.first_arm, kind.first_arm + kind.arm_count * (piece.carries < 0)):
        arm = table.arms[number]
        if is_ready(piece, arm, piece.turns) and choose_target(table, book, own, piece, arm) >= 0:
            return uniform(table.luck) < 0.5 if role.random else bool(table.promised * role.linger >= 1 - 1e-4)
    return False
