"""The kernel's log, which is kept only for a replay."""

from fairfight.sim.games.monsters.layout import PAGE, Fight, Fighter
from fairfight.sim.native.compiling import compiled, inlined


@inlined
def note(fight: Fight, actor: Fighter, other: Fighter, facts: tuple[int, int, int, int, int, int]) -> None:
    """`facts` starts with the kind of note, and is padded with zeros: as one type, it is compiled only once."""
    if fight.noting:
        _write(fight, actor, other, facts)


@compiled
def _write(fight: Fight, actor: Fighter, other: Fighter, facts: tuple[int, int, int, int, int, int]) -> None:
    line = fight.notes_made - fight.first_note
    fight.notes_made += 1
    if 0 <= line < PAGE:
        row = fight.notes[line]
        row[0], row[1], row[2] = fight.now, actor.id, other.id
        row[3], row[4], row[5], row[6], row[7], row[8] = facts
