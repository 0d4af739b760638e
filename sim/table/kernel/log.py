"""Noting what happens, for a replay. The log holds one page: a longer game is played again for each further page."""

from fairfight.sim.engine.outcomes import Book
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.rules.skirmish import vocabulary as v
from fairfight.sim.table.kernel.state import LOG_PAGE, Piece, Table


@inlined
def _next_line(table: Table) -> int:
    table.noted += 1
    line: int = table.noted - 1 - table.skipped_notes
    return line if line < LOG_PAGE else -1


@compiled
def note(table: Table, what: int, actor: int, target: int, a: int, b: int) -> None:
    """`actor` and `target` are pieces' numbers, or `NOBODY`. The actor's position is noted too."""
    line = _next_line(table) if table.recording else -1
    if line >= 0:
        entry = table.log[line]
        entry.what, entry.round, entry.actor, entry.target, entry.a, entry.b = what, table.round, actor, target, a, b
        piece = table.pieces[max(actor, 0)]
        entry.x, entry.y = piece.x, piece.y


@compiled
def note_attack(table: Table, book: Book, piece: Piece, target: Piece) -> None:
    """With all that it read, and its outcome, so that dice can be found to fit."""
    note(table, v.ATTACK, piece.number, target.number, table.blow.arm, table.blow.answering)
    line = table.noted - 1 - table.skipped_notes
    if 0 <= line < LOG_PAGE:
        entry = table.log[line]
        for fact in range(v.FACTS):
            entry.own[fact], entry.theirs[fact] = piece.facts[table.frozen, fact], target.facts[0, fact]
        for fact in range(v.FIGHT_FACTS):
            entry.fight[fact] = table.fight[fact]
        for column in range(len(entry.row) - 2 * (v.FACTS - v.FIRST_COUNTER - table.rules.counters)):
            entry.row[column] = book[table.blow.row + column]
