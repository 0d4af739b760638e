"""The numbered words that Python and the engine share."""

from fairfight.sim import limits

ENDINGS = (
    *("last standing", "army broken", "base destroyed", "flag captured", "base taken", "hill held", "tie-break"),
    *("both out", "stalemate", "time called", "round limit"),
)
(
    LAST_STANDING, ARMY_BROKEN, BASE_DESTROYED, FLAG_CAPTURED, BASE_TAKEN, HILL_HELD, TIE_BREAK,
    BOTH_OUT, STALEMATE, TIME_CALLED, ROUND_LIMIT,
) = range(len(ENDINGS))  # fmt: skip

LINE, RULER, GRID = range(3)
"""The spaces that a fight can be in. A bout's is a line."""
ORDERS = ("alternate", "simultaneous", "cards", "squads", "initiative", "strikes")
ALTERNATE, SIMULTANEOUS, CARDS, BY_SQUADS, INITIATIVE, STRIKES = range(len(ORDERS))
FIRSTS = ("coin", "listed", "coin_each_round")
COIN, LISTED, COIN_EACH_ROUND = range(len(FIRSTS))
TIES = ("coin", "reroll", "listed", "together")
TOSS, REROLL, AS_LISTED, TOGETHER = range(len(TIES))
GROUPS = ("figure", "squad", "side")
EACH_FIGURE, EACH_SQUAD, EACH_SIDE = range(len(GROUPS))
TARGETS = ("weakest", "strongest", "most_hurt", "nearest", "listed", "random", "formula")
WEAKEST, STRONGEST, MOST_HURT, NEAREST, FIRST_LISTED, AT_RANDOM, BY_FORMULA = range(len(TARGETS))
TIE_BREAKS = ("none", "figures", "health")
NO_TIE_BREAK, MOST_FIGURES, MOST_HEALTH = range(len(TIE_BREAKS))
SHAPES = ("disc", "box", "wall")
DISC, BOX, WALL = range(len(SHAPES))
HEAD_COUNTS = ("allies", "enemies", "new_losses")
ALLIES, ENEMIES, NEW_LOSSES = range(len(HEAD_COUNTS))
FREE, WHEN_LOST, NEEDS_REACH = range(3)
"""The outputs of `[answer]`."""

NOBODY = -1
NEVER = -1
NEUTRAL = limits.SIDES
"""The team of pieces that belong to no player."""
STRUCTURES, BYSTANDERS, LAYERS = range(NEUTRAL + 1, NEUTRAL + 4)
"""Pieces are found by layer: one for each team's figures, one for neutral figures that fight, and these two."""

HEALTH_LEFT, HEALTH, PLACE, FIRST_COUNTER = range(4)
"""A piece's facts. The game's counters come last, in the order of its file."""

HAIR = 1e-7
"""Lengths that differ by less are equal, so that rounding favours no seat."""
FAR = 1e9
THOUSANDTHS = 1000
"""Formulas give whole numbers, so lengths on a table are kept in thousandths."""
NUMBER_BITS = (2 * limits.FIGURES).bit_length()
"""Enough for the number of any figure in a bout."""

# How large a fight may be.
PIECES = limits.SIDES * limits.FIGURES + 500
SQUADS = limits.SIDES * limits.SQUADS
PAIRS = 20_000
MOST_HEAD_COUNTS = 60
TERRAINS = 24
FEATURES = 2_000
CORNERS = 400
SPOTS = 400
SQUARES = 10_000
ROLES = 6  # to a tactic, its own weights being the last
WANDERS = 20
