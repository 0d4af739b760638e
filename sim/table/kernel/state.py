"""The table: all that a skirmish knows, in one record, so that a phase takes one pointer and allocates nothing.

Its arrays are as long as the largest skirmish needs. Memory that is never touched costs nothing. A yes-or-no is 0 or 1,
a rule is its place in the book (0 for none), and a set of terrains, layers or roles is a mask of bits.
"""

from typing import Any

import numpy as np

from fairfight.sim import limits
from fairfight.sim.engine.score import SCORE
from fairfight.sim.native import layout
from fairfight.sim.native.luck import LUCK
from fairfight.sim.native.records import real, record, whole
from fairfight.sim.rules.skirmish import vocabulary as v
from fairfight.sim.rules.skirmish.schema import Weights

Table = Any
Piece = Any
Squad = Any
Kind = Any
Arm = Any
Team = Any
Role = Any
Feature = Any
Layer = Any
Block = Any
Candidate = Any
Own = Any

HAIR = 1e-7
"""Lengths that differ by less are equal, so that rounding favours no seat."""
FAR = 1e9
NOWHERE = 1e15
"""Where the empty slots of a layer are."""
ROUTES = 64
LEGS = 16
"""The most straight parts that a move by ruler has."""
FIELD_ROOM = 8_000_000
FIELD_INDEX = 65_521  # a prime
LOG_PAGE = 4096
DECLARED = 8192
ROW = layout.GIVES + 2 * limits.COUNTERS
THOUSANDTHS = 1000
"""Rules give whole numbers, so lengths and scores are kept in thousandths."""


PIECE = record(
    **whole("number squad kind team state layer structure solid"),
    slot=np.int64,  # where its layer lists it
    ground=np.int64,  # the terrains that it stands in
    **real("x y size post_x post_y from_x from_y moved"),
    **whole("acting turns last_round busy role roles spot carries back_in held_up held_by bearing"),
    **whole("lured lured_go"),  # how many have set out for it as a prize, and in which go
    **whole("sheltered pinned"),  # for a game's own rules: it cannot be targeted or harmed; it cannot move
    **whole("crowd crowd_go crowd_last declared"),  # attackers in this go, the last of them, and attacks declared on it
    facts=(np.int32, (2, v.FACTS)),  # now, and as they were frozen
    first_facts=(np.int32, v.FACTS),
    ready=(np.int32, limits.WEAPONS),  # the turn of its own on which each weapon is loaded
    spent=(np.int32, limits.WEAPONS),
)
BLOCK = record(**dict.fromkeys(("x", "y", "size", "squad"), (np.float32, 8)), number=(np.int32, 8))
LAYER = record(count=np.int64, blocks=(BLOCK, v.PIECES // 8 + 1))
SQUAD = record(
    **whole("number kind team layer standing card charges charge_go"),
    **whole("first deployed end stop"),  # it has the pieces from `first` to `stop`, and has used those before `end`
    **real("sum_x sum_y"),
)
KIND = record(
    **whole("start turn_start round_end move cards first_arm arm_count heads base prize holds tends friends_pass"),
    footing=np.int64,  # the first kind that terrain slows just as it does this one
    **whole("barred kept_to slowed risky affected"),  # terrains
    **real("reach sure_move"),  # that is below 0 unless its move is always the same
    when=(np.int64, v.ROLES),
    speed=(np.float64, v.TERRAINS),
    risk=(np.int64, v.TERRAINS),
    usual=(np.int32, v.FACTS),  # the facts of a fresh figure, leaving luck aside
)
ARM = record(
    **whole("number slot attacks reload ammo friends answer splash first_pair"),
    sure_attacks=np.int64,  # below 0 unless they are always as many
    **real("reach blast"),
    aims_within=(np.float64, v.ROLES),  # its reach, or less where a role's thrift would always hold its fire
)
PAIR = record(
    **whole("attack when worth"),
    **whole("sure_to never_past"),  # the ranges up to which `when` always holds, and can hold
    **real("worth_scale edge"),
    liking=(np.int64, v.ROLES),
    wanted=(np.float64, v.ROLES),
)
ROLE = record(**whole("random"), **real(" ".join(Weights.model_fields)), ahead=np.float64)
TEAM = record(
    **whole("seat first_squad end_squad first_piece end_piece foes roles figures coming new_losses"),
    **whole("base_left base_lost beaten won points guards last_target carrier flag_home"),
    **real("home_x home_y flag_x flag_y flank"),
    role=(ROLE, v.ROLES),
    homes=(np.float64, (limits.SIDES, 2)),
)
TERRAIN = record(delay=np.int64, **real("cover_within seen_within"))
FEATURE = record(**whole("shape terrain bit seat leads"), **real("x y x2 y2 radius left right bottom top to_x to_y"))
BOXES = record(**dict.fromkeys(("x", "y", "half_width", "half_height"), (np.float32, 8)), bit=(np.int32, 8))
"""Round eight features, with some slack. The `bit` is 0 for one that is not on the table."""
SQUARE = record(
    **real("x y"),
    **whole("ground occupied"),
    **whole("search listed"),  # the last search that reached it, and where that listed it
    step_to=(np.int32, 8),  # by way; below 0 off the map
    step_enters=(np.int32, 8),
)
MARK = record(**whole("fact inside cover"))
SPOT = record(**whole("seat ground holder"), **real("x y"))
GOAL = record(**whole("piece backs"), **real("x y short pull"))
BLOW = record(**whole("row deals suffers routs flees answered flags arm answering"))
NOTE = record(
    **whole("what round actor target a b"),
    **real("x y"),
    own=(np.int32, v.FACTS),
    theirs=(np.int32, v.FACTS),
    fight=(np.int32, v.FIGHT_FACTS),
    row=(np.int32, ROW),
)
ROUTE = record(barred=np.int64, **real("x y"), onward=(np.float64, v.CORNERS))
CANDIDATE = record(**whole("piece looked cover"), **real("score promised apart"))
REACHED = record(**whole("square before"), cost=np.float64)

SETTINGS = record(
    **whole("order first activations rounds clock all_first all_weapons spills move_and_attack crowd friendly_fire"),
    **whole("has_returns returns walks_home tie_break whole_base has_base has_flag returns_on_touch guards"),
    **whole("has_takeover has_hill hill_points wanders stray stray_is_final swaps grid diagonals columns rows"),
    **whole("counters counts_change head_counts reads_place upkeep has_terrain layers solid_layers"),
    **whole("obstacles obscuring sight_blockers hiding covering stopping whole_move delaying leading sheltering"),
    **real("width height slack engage breaks_at flag_within guard_zone takeover_within defended_within"),
    **real("hill_x hill_y hill_within stray_within"),
    wander=(np.float64, (v.WANDERS, 2)),
    most=(np.int64, limits.COUNTERS),
)
TABLE = record(
    **whole("teams piece_count squad_count feature_count mark_count corner_count spot_count base_count"),
    **whole("round go first_seat first_mover frozen shaken winner ending last_stir attacks activations"),
    **whole("legs cover acting_count declared_count search recording noted skipped_notes fall_rows fall_columns"),
    promised=np.float64,
    rules=SETTINGS,
    luck=LUCK,
    goal=GOAL,
    blow=BLOW,
    way=(np.float64, (LEGS + 1, 2)),  # where the last move by ruler began, and where each of its `legs` ended
    fight=(np.int32, v.FIGHT_FACTS),
    spare_fight=(np.int32, v.FIGHT_FACTS),
    heads=(np.int64, (2, v.NEUTRAL + 1, v.HEAD_COUNTS)),  # now, and as they were frozen
    team=(TEAM, v.NEUTRAL + 1),
    seated=(np.int64, limits.SIDES),
    seat_wins=(np.int64, limits.SIDES),
    first_move=(np.int64, 2),
    totals=(np.int64, 2),  # activations, and each game's attacks squared
    deck=(np.int64, 54),
    places=(np.int64, v.SQUADS),
    queue=(np.int64, v.SQUADS),
    terrain=(TERRAIN, v.TERRAINS),
    marks=(MARK, limits.COUNTERS),
    score=SCORE,
    squads=(SQUAD, v.SQUADS),
    kinds=(KIND, v.SQUADS),
    arms=(ARM, v.ARMS),
    pairs=(PAIR, v.PAIRS),
    pieces=(PIECE, v.PIECES),
    starts=(np.float64, (v.PIECES, limits.SIDES, 2)),
    layers=(LAYER, v.LAYERS),
    found=(np.int64, v.PIECES),
    bases=(np.int64, v.PIECES),
    packets=(np.int64, limits.DICE),
    shortlist=(CANDIDATE, v.PIECES),
    caught=(np.int64, v.PIECES),
    acting=(np.int64, v.PIECES),
    declared=(np.int64, (DECLARED, 3)),
    falls=(np.int64, v.SQUARES),
    features=(FEATURE, v.FEATURES),
    boxes=(BOXES, v.FEATURES // 8 + 1),
    met=(np.int64, v.FEATURES),
    spots=(SPOT, v.SPOTS),
    corners=(np.float64, (v.CORNERS, 2)),
    between=(np.int32, (v.CORNERS, v.CORNERS)),  # the terrains between two corners, plus 1 once known
    settled=(np.int64, v.CORNERS),
    routes=(ROUTE, ROUTES),
    squares=(SQUARE, v.SQUARES),
    reached=(REACHED, v.SQUARES),
    trail=(np.int64, v.SQUARES),
    fields_made=np.int64,
    field_index=(np.int32, FIELD_INDEX),
    field_keys=(np.int64, v.SQUARES),
    fields=(np.float32, FIELD_ROOM),
    log=(NOTE, LOG_PAGE),
)
