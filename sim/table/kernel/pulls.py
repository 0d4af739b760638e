"""How a goal is chosen: each thing that a figure could make for pulls with its weight over one more than its distance.

The strongest pull wins, and is left in `table.goal`.
"""

from fairfight.sim.engine.outcomes import Book
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.rules.skirmish import vocabulary as v
from fairfight.sim.table.kernel.odds import wanted_range
from fairfight.sim.table.kernel.space import gap, measure
from fairfight.sim.table.kernel.state import FAR, HAIR, Piece, Table

INSIDE = 1e-5
"""How far inside a range a figure stops, so that rounding cannot leave it outside."""
URGENT = 1e6


@inlined
def pull(table: Table, piece: Piece, weight: float, x: float, y: float, short: float, target: int) -> None:
    """Make this the goal if it pulls hardest. The figure is to stop `short` of it; `target` is the piece there."""
    goal = table.goal
    strength = weight / (1 + measure(table, x - piece.x, y - piece.y))
    if strength > goal.pull * (1 + HAIR):
        goal.pull, goal.x, goal.y, goal.short, goal.piece = strength, x, y, short, target


@compiled
def pull_to_piece(table: Table, book: Book, piece: Piece, weight: float, number: int) -> None:
    """To the range that it wants to attack from."""
    if number >= 0:
        target = table.pieces[number]
        wanted = wanted_range(table, book, piece, target) if table.kinds[piece.kind].arm_count else 1.0
        short = wanted + piece.size + target.size - INSIDE * (not table.rules.grid)
        pull(table, piece, weight, target.x, target.y, short, number)


@compiled
def nearest_found(table: Table, piece: Piece, count: int) -> int:
    nearest, best = v.NOBODY, FAR
    for found in range(count):
        other = table.pieces[table.found[found]]
        apart = gap(table, piece, other) + 1e-9 * other.number
        if apart < best:
            nearest, best = other.number, apart
    return nearest
