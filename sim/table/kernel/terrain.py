"""What terrain does to a move, on a grid or off it."""

from fairfight.sim.engine.outcomes import Book
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.native.eights import lowest_bit
from fairfight.sim.rules.skirmish import vocabulary as v
from fairfight.sim.table.kernel.log import note
from fairfight.sim.table.kernel.pieces import roll, shift
from fairfight.sim.table.kernel.shapes import holds, is_there
from fairfight.sim.table.kernel.space import square_at
from fairfight.sim.table.kernel.state import Kind, Piece, Table


@inlined
def shunned(table: Table, piece: Piece) -> int:
    """The terrains that it plans its way round. It can always leave what it stands in."""
    kind = table.kinds[piece.kind]
    daring = table.team[piece.team].role[piece.role].daring >= 0.5
    return (kind.barred | (0 if daring else kind.risky)) & ~piece.ground  # type: ignore[no-any-return]


@compiled
def pace(kind: Kind, ground: int) -> float:
    """The share of its move that it makes on this ground."""
    speed, slowing = 1.0, ground & kind.slowed
    while slowing:
        speed *= kind.speed[lowest_bit(slowing)]
        slowing &= slowing - 1
    return speed


@compiled
def gets_in(table: Table, book: Book, piece: Piece, entered: int) -> bool:
    """Take the tests, and spend the turns, that entering these terrains asks."""
    kind = table.kinds[piece.kind]
    entered &= kind.risky | (table.rules.delaying & kind.affected)
    while entered:
        terrain = lowest_bit(entered)
        entered &= entered - 1
        piece.held_up += 1
        early = piece.held_up < table.terrain[terrain].delay and not piece.ground >> terrain & 1
        if early or (kind.risk[terrain] and not book[roll(table, book, kind.risk[terrain], piece, piece)]):
            note(table, v.HELD_UP, piece.number, v.NOBODY, terrain, 0)
            return False
        piece.held_up = 0
    return True


@compiled
def follow_link(table: Table, piece: Piece) -> None:
    """It has just entered terrain that leads somewhere else."""
    for number in range(table.feature_count):
        feature = table.features[number]
        if feature.leads and is_there(table, number) and holds(feature, piece.x, piece.y):
            if not (table.rules.grid and table.squares[square_at(table, feature.to_x, feature.to_y)].occupied):
                shift(table, piece, feature.to_x, feature.to_y, v.JUMP)
            return
