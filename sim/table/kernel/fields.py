"""Fields: on a grid, each square's cost of getting to a goal, leaving other pieces aside.

One takes a search of the whole map, so they are kept from game to game. When there is no more room, the oldest goes.
"""

from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.rules.skirmish import vocabulary as v
from fairfight.sim.table.kernel.state import FIELD_INDEX, FIELD_ROOM, Kind, Piece, Table
from fairfight.sim.table.kernel.terrain import pace, shunned

LONGEST_MOVE = 63


@inlined
def field_to(table: Table, piece: Piece, goal: int, move: float) -> int:
    """Where in `table.fields` the field for this figure and goal begins."""
    kind, avoid, squares = table.kinds[piece.kind], shunned(table, piece), table.rules.rows * table.rules.columns
    whole_move = max(1, min(int(move), LONGEST_MOVE)) if table.rules.whole_move & kind.affected else 1
    key = goal + squares * (kind.footing + v.SQUADS * (whole_move + (LONGEST_MOVE + 1) * avoid))
    listed = key % FIELD_INDEX
    if table.field_keys[table.field_index[listed]] != key:
        slot = table.field_index[listed] = table.fields_made % min(FIELD_ROOM // squares, v.SQUARES)
        table.field_keys[slot], table.fields_made = key, table.fields_made + 1
        _spread(table, kind, avoid, whole_move, goal, slot * squares)
    return table.field_index[listed] * squares  # type: ignore[no-any-return]


@compiled
def _spread(table: Table, kind: Kind, avoid: int, whole_move: int, goal: int, field: int) -> None:
    """Outward from the goal. `table.trail` is a ring of the squares that have yet to pass their cost on."""
    rules, squares = table.rules, table.rules.rows * table.rules.columns
    for square in range(squares):
        table.fields[field + square] = 1e6
    table.fields[field + goal], table.trail[0], head, waiting = 0.0, goal, 0, 1
    table.search += 1
    while waiting:
        here = table.trail[head]
        table.squares[here].search, head, waiting = 0, _in_ring(head + 1, squares), waiting - 1
        for way in range(8 if rules.diagonals else 4):
            square = table.squares[here].step_to[way]
            enters = int(table.squares[max(square, 0)].step_enters[way ^ 1])
            if square < 0 or enters & avoid & ~(table.squares[here].ground * (here == goal)):
                continue
            step = 1 / pace(kind, enters) if enters & kind.slowed else 1.0
            cost = table.fields[field + here] + (whole_move if enters & rules.whole_move & kind.affected else step)
            if cost < table.fields[field + square] - 0.01:
                table.fields[field + square] = cost
                if table.squares[square].search != table.search:
                    table.squares[square].search = table.search
                    table.trail[_in_ring(head + waiting, squares)], waiting = square, waiting + 1


@inlined
def _in_ring(place: int, size: int) -> int:
    return place - size if place >= size else place
