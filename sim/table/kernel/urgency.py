"""Where a team activates only a few figures a turn: which of them goes next."""

from fairfight.sim.engine.outcomes import Book
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.native.luck import uniform
from fairfight.sim.rules.skirmish import vocabulary as v
from fairfight.sim.table.kernel.aiming import cover_of, is_ready
from fairfight.sim.table.kernel.goes import move_of
from fairfight.sim.table.kernel.nearby import gather_roughly, least_distance
from fairfight.sim.table.kernel.odds import promise, set_range
from fairfight.sim.table.kernel.pieces import look_around
from fairfight.sim.table.kernel.roles import take_role
from fairfight.sim.table.kernel.space import gap
from fairfight.sim.table.kernel.state import FAR, HAIR, Piece, Table


@compiled
def most_urgent(table: Table, book: Book, number: int) -> int:
    """Of this team, or `NOBODY`."""
    team, chosen, best = table.team[number], v.NOBODY, -FAR
    for member in range(team.first_piece, team.end_piece):
        piece = table.pieces[member]
        if piece.state == v.IN and not piece.structure and piece.last_round < table.round:
            if team.roles > 1:
                take_role(table, book, piece)
            role, waited = team.role[piece.role], table.round - piece.last_round
            urgency = uniform(table.luck) if role.random else role.rested * waited - 1e-9 * member
            if role.eager and not role.random:
                urgency += role.eager * _readiness(table, book, piece) - 0.5 * (not piece.busy) / waited
            if urgency > best:
                chosen, best = member, urgency
    return chosen


@inlined
def _readiness(table: Table, book: Book, piece: Piece) -> float:
    """Over 1 if it could attack this turn, and more the better its odds; otherwise more the nearer the enemy is."""
    role, move = table.team[piece.team].role[piece.role], 0.0
    if table.rules.move_and_attack and max(role.enemy, role.objective, role.defend) > 0:
        move = move_of(table, book, piece)
    foes, strikes, best = table.team[piece.team].foes, table.kinds[piece.kind].reach + move + piece.size, 0.0
    nearest = least_distance(table, foes, piece.x, piece.y, v.NOBODY)
    for found in range(gather_roughly(table, foes, piece.x, piece.y, strikes)):
        foe = table.pieces[table.found[found]]
        promised = _prospect(table, book, piece, foe, gap(table, piece, foe), move)
        best = max(best, promised) if move or promised <= best or cover_of(table, piece, foe) >= 0 else best
    return (4 - 2 / (1 + best)) * (best > 0) - 0.001 * int(nearest * 10 + 0.5) if nearest < FAR else 0.0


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
