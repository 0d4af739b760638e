"""The rules of one matchup, as the engine reads them. They never change during play.

A field that holds a formula is its place in `Rules.formulas`, or 0 for none. A set of terrains or layers is a mask.
"""

from typing import Annotated

from fairfight.sim import limits
from fairfight.sim.native.records import Array, Float32, Frozen, Int32, record
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.abilities.records import Deed, Pause, Special


@record
class Point(Frozen):
    x: float
    y: float


@record
class Kind(Frozen):
    """Like pieces of one team."""

    unit: int  # the first kind of its team that is the same unit
    start: int  # gives its health, and then each counter
    turn_start: int
    round_end: int
    turn_end: int
    move: int
    actions: int
    hold: int  # on an objective
    starts_with: int  # the health that it has left, if it starts hurt
    initiative: int  # or its cards
    first_weapon: int
    end_weapon: int
    first_ability: int
    end_ability: int
    moments: int  # a bit for each at which it has one
    squad_moments: int  # those at which all of a squad can use the same, unless one has some of its:
    telling_counters: int
    action_reach: float  # of those that it can aim at enemies in place of attacks; below 0 with none
    heads: int  # a bit for each of `Rules.head_counts` that counts it
    reach: float  # of its longest weapon
    size: float
    coherency: float
    flies: bool
    keeps_clear: bool  # it ends no move on a friend that it could pass through
    fires_blind: bool  # its longest weapon needs no sight
    seeks: bool  # it has an ability whose targets draw it
    minds_place: bool  # its attacks read where it stands, or how it came there
    solid: bool
    base: bool
    prize: bool
    holds: bool
    tends: bool
    friends_pass: bool
    is_choosy: bool  # a `when` can keep its weapons from an enemy that they reach
    usual: Array[int]  # the facts of a fresh figure, leaving luck aside
    footing: int  # the first kind that terrain slows just as it does this one
    affected: int  # terrains, here and below
    barred: int
    kept_to: int
    slowed: int
    risky: int
    speed: Array[float]  # by terrain
    passes: Array[int]


@record
class Weapon(Frozen):
    """In the hands of one kind."""

    number: int
    slot: int  # among its bearer's
    first_pair: int
    attacks: int
    answer: int
    reload: int
    ammo: int
    reach: float
    blast: float
    splash: int  # below 0 for the damage dealt
    at_friends: bool
    opens: bool  # it makes an opening volley
    may_answer_beyond_reach: bool
    misses_below: int  # in a bout, a lower draw does nothing to any target
    volley: int  # its attacks, if a miss by it changes nothing but whose attack is next (`players/misses.py`); else 0
    takes_top_rank: bool  # rank alone picks its target in a bout
    is_ability: bool
    is_at_self: bool
    sight: int
    keeps_to_target: bool  # its damage is not passed on
    first_roll: int  # where hits are given out after it


@record
class Pair(Frozen):
    """One weapon against one kind."""

    attack: int  # 0 if it can never be aimed there
    cell: int  # of the attack, if it reads no facts and always has a value; else 0
    aim: int  # gives `when`, and then a score for each formula of `[bout] target`
    sure_to: int  # the range up to which `when` always holds
    never_past: int
    worth: int  # its mean, times the scale, is the harm or help that an attack promises
    worth_scale: float
    outlook: (
        int  # where its promises are kept, or 0. Between figures without these counters, only the range alters them:
    )
    own_counters: int
    targets_counters: int
    only_wounds: bool  # it does nothing but deal one packet, and perhaps draw an answer
    end_counter: int  # it changes none from this on
    # Only where there are special rules:
    pauses: Array[Pause]  # with `last_stage`, these are `attack` in parts
    last_stage: int
    deeds: Array[Deed]
    attacks: int  # in place of the weapon's
    priority: int
    effect: int  # on the target, after the first roll; 0 if that cannot be told
    advice: int
    prefers: int


@record
class Roster(Frozen):
    """A squad has the pieces from `first` to `end`, and starts with so many `deployed`."""

    kind: int
    team: int
    layer: int
    first: int
    end: int
    deployed: int
    is_summoned: bool
    is_limited: bool  # summons that it has no room for are not made
    comes_on: bool  # it starts off the table, and no ability is needed to bring it on
    arrives: int  # a test, made as each round starts. Without one it comes on as the game does
    aboard: int  # the piece that it starts in, or `NOBODY`
    first_place: int  # of `Mission.places`, where its player picks one. The first is the middle of its zone
    end_place: int
    away: float  # from every enemy, that such a place must be
    first_joined: int  # the squads that are one with it, itself included
    end_joined: int
    top_rank: int  # where its ranks are kept, and how many leaves they have (see `engine/space/line.py`)
    leaves: int


@record
class Go(Frozen):
    """The figures of a team, a squad or a single figure, which are activated together."""

    team: int
    squad: int  # `NOBODY` unless it is one whole squad's
    first: int
    end: int
    turns: int  # in a round: one, or one for each activation that its player gives out


@record
class Army(Frozen):
    first_piece: int
    end_piece: int
    first_squad: int
    end_squad: int
    first_go: int
    end_go: int
    figures: int  # at the start
    foes: int  # layers
    enemy_bases: Array[int]  # pieces
    feared_blast: float  # the widest that its enemies have
    homes: Annotated[Array[Point], limits.SIDES]  # by seat


@record
class Terrain(Frozen):
    delay: int
    height: float
    cover_within: float
    seen_within: float


@record
class Feature(Frozen):
    """One shape of terrain."""

    shape: int
    terrain: int
    bit: int
    seat: int
    leads: bool
    x: float
    y: float
    x2: float
    y2: float
    radius: float
    left: float
    right: float
    bottom: float
    top: float
    to_x: float
    to_y: float


@record
class Boxes(Frozen):
    """Round eight features, with some slack."""

    x: Annotated[Array[Float32], 8]
    y: Annotated[Array[Float32], 8]
    half_width: Annotated[Array[Float32], 8]
    half_height: Annotated[Array[Float32], 8]


@record
class Square(Frozen):
    x: float
    y: float
    ground: int
    step_to: Annotated[Array[Int32], 8]  # by way; below 0 off the map
    step_enters: Annotated[Array[Int32], 8]


@record
class Mark(Frozen):
    """A counter that terrain sets."""

    fact: int
    inside: int
    cover: int


@record
class Spot(Frozen):
    """A place in or behind cover, for figures of one seat."""

    seat: int
    ground: int
    x: float
    y: float


@record
class Ground(Frozen):
    """A table's map."""

    width: float
    height: float
    slack: float  # what a rough measurement may be out by
    cells: float  # to a unit of length (see `engine/space/layers.py`)
    columns: int
    rows: int
    diagonals: bool
    hexes: bool
    ways: int  # to step from a square
    obstacles: int  # terrains, here and below
    obscuring: int
    sight_blockers: int
    hiding: int
    covering: int
    sheltering: int
    stopping: int
    whole_move: int
    delaying: int
    raised: int
    leading: int
    terrains: Array[Terrain]
    features: Array[Feature]
    boxes: Array[Boxes]
    squares: Array[Square]
    corners: Array[Point]
    marks: Array[Mark]
    spots: Array[Spot]


@record
class Aim(Frozen):
    """How one side of a bout picks its targets."""

    is_a_rule: bool
    target_count: int
    target: Annotated[Array[int], limits.TARGET_KEYS]
    rank_per_left: int
    rank_per_health: int
    rank_per_step: int
    rank_decides: bool  # between any two targets
    rank_decides_in_squads: bool  # and either all of a squad can be aimed at or none


@record
class Line(Frozen):
    """A bout's."""

    range: float
    moves: bool
    aims: Annotated[Array[Aim], 2]
    may_stall: bool
    has_answers: bool


@record
class Objectives(Frozen):
    """The ways to win, beside being the last team left."""

    breaks_at: float
    tie_break: int
    has_base: bool
    whole_base: bool
    has_flag: bool
    returns_on_touch: bool
    has_takeover: bool
    flag_within: float
    guards: int
    guard_zone: float
    takeover_within: float
    defended_within: float
    bases: Array[int]  # pieces


@record
class Site(Frozen):
    """An objective."""

    x: float
    y: float
    within: float
    points: int
    most_points: int
    team: int  # that alone can score it, or `NOBODY`
    is_sticky: bool
    is_hill: bool  # only a team that is alone there holds it


@record
class Mission(Frozen):
    wins_at: int
    ending: int  # of a win on points
    rounds_kept: int
    first_points: int  # rows of `Fight.uses`: by team and round
    first_held: int  # by objective and team
    first_scored: int  # by squad
    has_reserves: bool
    sites: Array[Site]
    places: Array[Array[float]]  # x and y in each seat


@record
class Rules(Frozen):
    """docs/rules.md says what the settings mean."""

    space: int
    teams: int
    order: int
    order_lasts: bool
    first: int
    ties: int
    rolls: int
    activations: int
    first_round: int
    rounds: int
    clock: int
    all_first: bool
    all_weapons: bool
    spills: bool
    move_and_attack: bool
    friendly_fire: bool
    crowd: int
    engage: float
    returns: int
    walks_home: bool
    swaps_seats: bool
    shuffles_seats: bool
    # What follows from the rest, so that the engine need not look:
    has_special: bool  # rules that no shortcut knows
    has_actions: bool
    has_turn_starts: bool  # some figure does something before it attacks
    has_round_ends: bool
    opens_alike: bool  # no dice are rolled, and no lots drawn, in setting up
    reads_self: bool  # a formula reads its own figure's facts
    reads_range: bool
    reads_nearest: bool  # a formula with no target reads `range`
    reads_place: bool
    has_waits: bool  # some weapon reloads, runs out or makes an opening volley, or some answer is not free
    most_packets: int  # of one attack
    widest_row: int
    outlooks: int
    layers: int
    solid_layers: int
    first_block: Annotated[Array[int], v.LAYERS + 1]  # of each layer (see `engine/space/layers.py`), and then the end
    widest: Annotated[Array[float], v.LAYERS]  # the largest size in each
    line: Line
    ground: Ground
    objectives: Objectives
    mission: Mission
    special: Special
    formulas: Array[int]  # see `native/layout.py`
    ending_columns: Array[int]  # in the tally
    counter_max: Array[int]
    counters_in_rows: int  # the first so many, which are the file's
    head_counts: Array[int]  # what each counts: `ALLIES`, `ENEMIES` or `NEW_LOSSES`
    kinds: Array[Kind]
    weapons: Array[Weapon]
    pairs: Array[Pair]
    rosters: Array[Roster]
    goes: Array[Go]
    armies: Array[Army]  # by team
    starts: Array[Array[float]]  # for each piece, x and y in each seat
