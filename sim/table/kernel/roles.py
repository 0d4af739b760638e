"""Which of its tactic's roles a figure plays."""

from fairfight.sim.engine.outcomes import Book
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.table.kernel.pieces import roll
from fairfight.sim.table.kernel.state import Piece, Table


@compiled
def take_role(table: Table, book: Book, piece: Piece) -> None:
    """The first of its roles that applies now. The last is the tactic's own weights, which always do."""
    team, kind = table.team[piece.team], table.kinds[piece.kind]
    for number in range(team.roles):
        piece.role = number
        is_open = piece.roles >> number & 1 and _is_ahead(table, piece.team, team.role[number].ahead)
        if is_open and (not kind.when[number] or book[roll(table, book, kind.when[number], piece, piece)]):
            return


@inlined
def _is_ahead(table: Table, team: int, times: float) -> bool:
    for other in range(table.teams if times else 0):
        if other != team and table.score.health[team] < times * table.score.health[other]:
            return False
    return True
