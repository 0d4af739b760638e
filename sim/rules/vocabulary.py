"""The numbered words that Python and the engine share."""

import math

from fairfight.sim import limits

ENDINGS = (
    *("last standing", "army broken", "base destroyed", "flag captured", "base taken", "hill held", "on points"),
    "tie-break",
    *("both out", "stalemate", "time called", "round limit"),
)
(
    LAST_STANDING, ARMY_BROKEN, BASE_DESTROYED, FLAG_CAPTURED, BASE_TAKEN, HILL_HELD, ON_POINTS, TIE_BREAK,
    BOTH_OUT, STALEMATE, TIME_CALLED, ROUND_LIMIT,
) = range(len(ENDINGS))  # fmt: skip

LINE, RULER, GRID = range(3)
"""The spaces that a fight can be in. A bout's is a line."""
ORDERS = ("alternate", "simultaneous", "cards", "squads", "initiative", "strikes", "figures")
ALTERNATE, SIMULTANEOUS, CARDS, BY_SQUADS, INITIATIVE, STRIKES, BY_FIGURES = range(len(ORDERS))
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
STRUCTURES, MARKERS, LAYERS = range(NEUTRAL + 1, NEUTRAL + 4)
"""Pieces are found by layer: one for each team's figures, one for neutral figures that fight, and these two."""
BLOCK = 64
"""A layer lists its pieces so many at a time."""
LAST_CELL = 255
"""Of the columns and rows into which a table is cut for searching."""

HEALTH_LEFT, HEALTH, PLACE, FIRST_COUNTER = range(4)
"""A piece's facts. The game's counters come last, in the order of its file."""
LAST_BIT = 62
"""A set of counters is a mask, with a bit for the fact of each. This one stands for all later facts too."""

MOMENTS = (
    *("action", "always", "game_start", "round_start", "turn_start", "turn_end", "round_end"),
    *("moved", "approached", "left", "hurt", "falls", "destroyed", "kill", "friend_destroyed"),
    *("enemy_moved", "passed", "crossed", "go_end", "other_go_end", "called", "rest"),
)
(
    ACTION, ALWAYS, GAME_START, ROUND_START, TURN_START, TURN_END, ROUND_END,
    MOVED, APPROACHED, LEFT, HURT, FALLS, DESTROYED, KILL, FRIEND_DESTROYED,
    ENEMY_MOVED, PASSED, CROSSED, GO_END, OTHER_GO_END, CALLED, REST,
) = range(len(MOMENTS))  # fmt: skip
"""When an ability is used, but for those that change an attack: they are part of its formula."""
STIRS = len(MOMENTS)
"""The `turn_start` of a figure that is down."""
AIMS = ("self", "other", "enemies", "everyone", "friends", "squad", "side", "fallen", "carried", "anything")
(
    AT_SELF, AT_OTHER, AT_ENEMIES, AT_EVERYONE, AT_FRIENDS, AT_SQUAD, AT_SIDE, AT_FALLEN, AT_CARRIED, AT_ANYTHING,
) = range(len(AIMS))  # fmt: skip
WHOSE = ("anyone", "side", "enemies")
ANYONES, OWN_SIDES, ENEMIES_OWN = range(len(WHOSE))
"""A shape of terrain."""
AS_USUAL, NEEDS_SIGHT, NEEDS_NO_SIGHT = range(3)
HOLDERS = (*GROUPS, "game")
UNTILS = (
    *("next_turn_start", "next_turn_end", "turn_end", "hurt"),
    *("givers_next_turn_start", "givers_next_turn_end", "giver_out"),
)
(
    NEXT_TURN_STARTS, NEXT_TURN_ENDS, THIS_TURN_ENDS, IS_HURT, GIVERS_TURN_STARTS, GIVERS_TURN_ENDS, GIVER_IS_OUT,
) = (1 << bit for bit in range(len(UNTILS)))  # fmt: skip
DEEDS = (
    *("used", "used_by_target", "stays_down", "destroys", "revives", "becomes", "summons", "goes_again", "acts"),
    *("scores", "drifts_across", "drifts_up", "pushes", "pulls", "retreats", "closes", "moves", "slips", "jumps"),
    *("follows", "loads", "carries", "drops", "withdraws", "clears", "wins", "loses", "vanishes"),
    *("adds", "attacks", "sets_off", "orders"),
)
(
    USED, USED_BY_TARGET, STAYS_DOWN, DESTROYS, REVIVES, BECOMES, SUMMONS, GOES_AGAIN, ACTS,
    SCORES, DRIFTS_ACROSS, DRIFTS_UP, PUSHES, PULLS, RETREATS, CLOSES, MOVES, SLIPS, JUMPS,
    FOLLOWS, LOADS, CARRIES, DROPS, WITHDRAWS, CLEARS, WINS, LOSES, VANISHES,
    ADDS, MAKES_ATTACKS, SETS_OFF, ORDERS_IT,
) = range(len(DEEDS))  # fmt: skip
"""What a row can say beyond an attack's own steps, in the order in which they land."""
AREAS = ("", "blast", "cone", "line")
NO_AREA, BLAST, CONE, BEAM = range(len(AREAS))
CENSUSES = (
    *("allies", "enemies", "mates", "things", "between", "total", "losses", "squad_losses"),
    *("pool", "moved", "move_left", "score", "objectives", "on_objective", "acted", "card", "height", "from_home"),
    *("carrying", "carried", "won", "actions_left"),
    *("gave", "got", "itself", "in_sight", "charged", "opposite", "obstructed"),
)
(
    NEAR_ALLIES, NEAR_ENEMIES, MATES, THINGS, BETWEEN, TOTAL, LOSSES, SQUAD_LOSSES,
    SET_IN_POOL, HOW_FAR, MOVE_LEFT, POINTS, SITES_HELD, ON_A_SITE, HAS_ACTED, ITS_CARD, HOW_HIGH, FROM_HOME,
    CARRYING, IS_CARRIED, HAS_WON, ACTIONS_LEFT, GAVE, GOT, IS_ITSELF, IN_SIGHT, CHARGED, OPPOSITE, OBSTRUCTED,
) = range(len(CENSUSES))  # fmt: skip
"""Facts that are worked out as they are read. From `GAVE` on they are about two pieces."""
HARM, FACE, FIRST_SHARED = range(3)
FIRST_ROLL = FIRST_SHARED + limits.SHARED_STEPS
TAKEN, FIRST_CARRIED, MOST_HELD = FIRST_ROLL + 1, FIRST_ROLL + 2, FIRST_ROLL + 14
"""Facts that are held from one roll to the next (see `abilities/staging.py`): an ability's, and then an attack's."""

HAIR = 1e-7
"""Lengths that differ by less are equal, so that rounding favours no seat."""
NUDGE = 1e-5
"""How far short of an edge, or past it, a figure stops."""
FAR = 1e9
THOUSANDTHS = 1000
"""Formulas give whole numbers, so lengths on a table are kept in thousandths."""
NUMBER_BITS = (2 * (limits.FIGURES + limits.SUMMONED)).bit_length()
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
PLACES = 64  # that a player can pick from in a zone
SITES = 30
MOST_POINTS = 10_000
ROUNDS_KEPT = 30
"""For which the score is tallied."""
HEX_HEIGHT = 3**0.5 / 2
"""From one row of hexes to the next. Hexes are 1 wide."""
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
"""From each place of a spiral to the next, so that they spread evenly."""
