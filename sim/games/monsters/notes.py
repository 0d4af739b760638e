"""The kernel's log, which is kept only for a replay."""

from fairfight.sim.games.monsters.layout import Fight, Fighter
from fairfight.sim.native.compiling import apart, inlined

(
    MOVES, DECLARES, LENDS, THUNDERS, LOSES_REACH, ROLLS, STRAINS, STRIKES, DEFENDS, GOBBLES, BOUNCES,
    SCATTERS, SHRUGS, LOSES_DICE, IGNITES, FUMBLES, HINDERS, HELPS, FALLS,
) = range(19)  # fmt: skip
"""What a note says. `story.py` has a teller for each, in this order, whose arguments name the note's facts."""
CAUSES = ("hit", "roll-over", "splash", "area", "fire", "feelings", "bond")
BY_HIT, BY_ROLL_OVER, BY_SPLASH, BY_AREA, BY_FIRE, BY_FEELINGS, BY_BOND = range(len(CAUSES))
NOTE_LENGTH = 9


@inlined
def note(fight: Fight, actor: Fighter, other: Fighter, facts: tuple[int, int, int, int, int, int]) -> None:
    """`facts` starts with the kind of note, and is padded with zeros."""
    if fight.noting:
        _write(fight, actor, other, facts)


@apart
def _write(fight: Fight, actor: Fighter, other: Fighter, facts: tuple[int, int, int, int, int, int]) -> None:
    """A note that there is no room for is only counted."""
    if fight.notes_made < len(fight.notes):
        row = fight.notes[fight.notes_made]
        row[0], row[1], row[2] = fight.now, actor.id, other.id
        row[3], row[4], row[5], row[6], row[7], row[8] = facts
    fight.notes_made += 1
