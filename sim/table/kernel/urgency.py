"""Where a team activates only a few figures a turn: which of them goes next."""

from fairfight.sim.kernel.compiling import compiled, inlined
from fairfight.sim.kernel.luck import uniform
from fairfight.sim.kernel.tables import Book
from fairfight.sim.table import vocabulary as v
from fairfight.sim.table.kernel.aiming import cover_of, is_ready
from fairfight.sim.table.kernel.goals import take_role
from fairfight.sim.table.kernel.goes import move_of
from fairfight.sim.table.kernel.odds import promise, set_range
from fairfight.sim.table.kernel.pieces import look_around
from fairfight.sim.table.kernel.space import gap
from fairfight.sim.table.kernel.state import FAR, HAIR, Piece, Table
from fairfight.sim.table.kernel.stepping import list_foes


@compiled
def most_urgent(table: Table, book: Book, number: int) -> int:
    """Where a team activates only a few figures a turn: the one to activate next, or `NOBODY`."""
    team, chosen, best = table.team[number], v.NOBODY, -FAR
    foes = list_foes(table, number)
    for member in range(team.first_piece, team.end_piece):
        piece = table.pieces[member]
        if piece.state == v.IN and not piece.structure and piece.last_round < table.round:
            if team.roles > 1:
                take_role(table, book, piece)
            role, waited = team.role[piece.role], table.round - piece.last_round
            urgency = uniform(table.luck) if role.random else role.rested * waited - 1e-9 * member
            if role.eager and not role.random:
                urgency += role.eager * _readiness(table, book, piece, foes) - 0.5 * (not piece.busy) / waited
            if urgency > best:
                chosen, best = member, urgency
    return chosen


@inlined
def _readiness(table: Table, book: Book, piece: Piece, foes: int) -> float:
    """Over 1 if it could attack this turn, and more the better its odds; otherwise more the nearer the enemy is."""
    role, move = table.team[piece.team].role[piece.role], 0.0
    if table.rules.move_and_attack and max(role.enemy, role.objective, role.defend) > 0:
        move = move_of(table, book, piece)
    strikes, nearest, best = table.kinds[piece.kind].reach + move + HAIR, FAR, 0.0
    for found in range(foes):
        foe = table.pieces[table.caught[found]]
        apart = gap(table, piece, foe)
        nearest = min(nearest, apart)
        if apart <= strikes:
            promised = _prospect(table, book, piece, foe, apart, move)
            if promised > best and (move or cover_of(table, piece, foe) >= 0):
                best = promised
    return (4 - 2 / (1 + best) if best else 0.0) - 0.001 * int(nearest * 10 + 0.5) if foes else 0.0


@inlined
def _prospect(table: Table, book: Book, piece: Piece, foe: Piece, apart: float, move: float) -> float:
    """What its best weapon would promise on coming within reach, with both figures as they are now."""
    kind, best = table.kinds[piece.kind], 0.0
    if table.rules.head_counts:
        look_around(table, piece)
    for number in range(kind.first_arm, kind.first_arm + kind.arm_count):
        arm = table.arms[number]
        if apart <= arm.reach + move + HAIR and is_ready(piece, arm, piece.turns + 1):
            set_range(table, min(apart, arm.reach))
            best = max(best, promise(table, book, arm.first_pair + foe.kind, piece.facts[0], foe.facts[0]))
    return best
