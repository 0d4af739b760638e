"""The numbered words that Python and the kernel share. Importing them does not load numba."""

from fairfight.sim import limits

ENDINGS = (
    *("last standing", "army broken", "base destroyed", "flag captured", "base taken", "hill held", "tie-break"),
    *("both out", "stalemate", "time called", "round limit"),
)
(
    LAST_STANDING, ARMY_BROKEN, BASE_DESTROYED, FLAG_CAPTURED, BASE_TAKEN, HILL_HELD, TIE_BREAK,
    BOTH_OUT, STALEMATE, TIME_CALLED, ROUND_LIMIT,
) = range(len(ENDINGS))  # fmt: skip

ORDERS = ("alternate", "simultaneous", "cards", "squads")
ALTERNATE, SIMULTANEOUS, CARDS, BY_SQUADS = range(len(ORDERS))
FIRSTS = ("coin", "listed", "coin_each_round")
COIN, LISTED, COIN_EACH_ROUND = range(len(FIRSTS))
TIE_BREAKS = ("none", "figures", "health")
NO_TIE_BREAK, MOST_FIGURES, MOST_HEALTH = range(len(TIE_BREAKS))
SHAPES = ("disc", "box", "wall")
DISC, BOX, WALL = range(len(SHAPES))

NOBODY = -1
NEVER = -1
NEUTRAL = limits.SIDES
"""The team of pieces that belong to no player."""
STRUCTURES, BYSTANDERS, LAYERS = range(NEUTRAL + 1, NEUTRAL + 4)
"""Pieces are found by layer: one for each team's figures, one for neutral figures that fight, and these two."""

ABSENT, IN, OUT, WALKING_HOME, WAITING = range(5)
"""A piece's state. Only one that is `IN` is on the table."""

HEALTH_LEFT, HEALTH, PLACE, FIRST_COUNTER = range(4)
FACTS = FIRST_COUNTER + limits.COUNTERS
"""A piece's facts. The game's counters come last, in the order of its file."""
RANGE, ROUND, ANSWERING, NEW_LOSSES, FIRST_HEAD_COUNT = range(5)
"""The fight's facts. Head count k, where 0 counts everyone, has allies at `FIRST_HEAD_COUNT + 2 * k`, then enemies."""
HEAD_COUNTS = 8
FIGHT_FACTS = FIRST_HEAD_COUNT + 2 * HEAD_COUNTS

(
    GO, CARD, START, MOVE, ATTACK, HURT, HEAL, LOST, FLED, ARRIVE, COUNTER, HELD_UP, JUMP, WALK_HOME,
    FLAG_TAKEN, FLAG_DROPPED, FLAG_RETURNED, STRAY, HILL_POINT, OWN_NOTES,
) = range(20)  # fmt: skip
"""What the log notes. A game numbers its own notes from `OWN_NOTES`."""

# How large a skirmish may be.
PIECES = limits.SIDES * limits.FIGURES + 500
SQUADS = limits.SIDES * limits.SQUADS
ARMS = SQUADS * limits.WEAPONS
PAIRS = 20_000
TERRAINS = 24
FEATURES = 2_000
CORNERS = 400
SPOTS = 400
SQUARES = 10_000
ROLES = 6  # to a tactic, its own weights being the last
WANDERS = 20
