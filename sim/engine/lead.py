"""Who leads a game, and by how much. A side's strength is the share of its full health that is still in the fight.

These are plain functions of whole numbers, so that Python and the kernels judge alike.
They do not branch, since a branch on luck is often guessed wrong.
"""

from fairfight.sim.native.compiling import inlined

LEVEL = -1
"""In place of the side that leads."""


@inlined
def compare(first: int, first_full: int, second: int, second_full: int) -> tuple[int, int]:
    """The stronger of two sides, given their health, and a bit for each that is a quarter or more behind the other."""
    lead, whole = first * second_full - second * first_full, first_full * second_full
    return int(lead < 0) - int(lead == 0), int(-4 * lead >= whole) | int(4 * lead >= whole) << 1


@inlined
def pass_lead(holder: int, changes: int, stronger: int) -> tuple[int, int]:
    """Who holds the lead now, and how often it has changed hands. Nobody takes it by drawing level."""
    taker = holder if stronger == LEVEL else stronger
    return taker, changes + ((holder != LEVEL) & (taker != holder))


@inlined
def tenths(health: int, full: int) -> int:
    """A winner's margin: its strength, rounded down."""
    return min(10, 10 * health // full)
