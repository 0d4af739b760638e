"""The state: all that a game is at one moment, its place in the turn included. It holds no addresses.

It is a `State`, followed in memory by the arrays that `fight.Fight` lists, each as long as the matchup needs.
"""

from typing import Annotated

import numpy as np

from fairfight.sim import limits
from fairfight.sim.engine.score import Score
from fairfight.sim.engine.special import SpecialState
from fairfight.sim.native.luck import Luck
from fairfight.sim.native.records import TAIL, Array, Float32, Int8, Int16, Int32, Record, record
from fairfight.sim.rules import vocabulary as v

ABSENT, IN, OUT, WALKING_HOME, WAITING, DOWN, ABOARD, IN_RESERVE = range(8)
"""A piece's `state`. Only one that is `IN` is in play."""

(
    PICK_FIGURE, PICK_MOVE, PICK_TARGET, PICK_NEXT_TARGET,
    PICK_HIT, PICK_ACTION, PICK_REACTION, PICK_CHANGE, PICK_SUBJECT, PICK_PLACE, GAME_OVER,
    FIGURE_PICKED, MOVE_PICKED, TARGET_PICKED, NEXT_TARGET_PICKED,
    HIT_PICKED, ACTION_PICKED, REACTION_PICKED, CHANGE_PICKED, SUBJECT_PICKED, PLACE_PICKED,
    GAME_STARTS, RESTED, FIRST_ROUND, ROUND_OPENS, ORDERING, GOES_BEGIN,
    MOVE_ENDS, ACTING, NEXT_ACTION, MOVE_MADE, ATTACKS_MADE, GIVING_OUT, USING, SETTLING,
    ROUND_FADES, ROUND_ABILITIES, ROUND_CLOSES,
    STIRRING, TURN_BEGINS, ABOUT_TO_MOVE, LEAVING, LANDED,
    ROUND_STARTS, ROLLING_OFF, TURN_STARTS, CALLING_UP, MOVING, ATTACKING, STRIKING, NEXT_ATTACK, DECLARED_ATTACKS,
    TURN_ENDS, TRADING_STRIKES, ROUND_ENDS,
) = range(55)  # fmt: skip
"""The stages of play. The engine stops at those up to `GAME_OVER`. `play.py` says what it does in each of the rest,
and `abilities/stages.py` in those from `HIT_PICKED` to `ROUND_CLOSES`."""
PICKED = FIGURE_PICKED - PICK_FIGURE
"""From a stop to the stage that follows it."""


@record
class Fact(Record):
    """A number that formulas can read of a piece or a team."""

    now: Int32
    seen: Int32  # by itself. It lags behind while figures act together
    first: Int32


@record
class Piece(Record):
    """A figure or a structure."""

    number: Int16
    squad: Int16
    kind: Int16
    team: Int8
    layer: Int8
    state: Int8
    acting: bool  # it has been called up, and can go on with its activation
    busy: bool  # it moved or attacked in its last activation
    sheltered: bool  # these three are for a game's own rules: it cannot be harmed, move or attack
    pinned: bool
    was: Int8  # its state when figures began to act together. These six are for special rules
    was_acting: bool  # when it left play
    has_fled: bool
    is_falling: bool  # it is down, and will be destroyed unless an ability saves it
    is_new: bool  # it was summoned in this round
    subject: Int8
    carries: Int8  # whose flag
    bearing: Int8  # the hand to which it is skirting something solid
    slot: Int16  # where its layer lists it; on a line, its place among the ranks
    go: Int16  # that it was last called up in
    carrier: Int16  # its number plus 1; below 0 once that has been lost with it
    carrying: Int16
    move_left: Int16
    last_round: Int16  # in which it was activated
    back_in: Int16  # the round
    strikes: Int16  # left to make this round
    striking_with: Int16
    crowd: Int16  # its attackers in the turn `crowd_turn`, and the last of them
    crowd_last: Int16
    crowd_turn: Int32
    declared: Int32  # attacks on it in that turn
    held_up: Int32  # turns spent on entering terrain
    arrivals: Int32
    ground: Int32  # the terrains that it stands in
    climbed: Float32  # of the edge that it is at
    x: float  # on a line, how far it has advanced
    y: float
    size: float
    from_x: float  # where its last activation began. On a line, where its enemies see it
    from_y: float
    moved: float
    post_x: float  # where it was deployed
    post_y: float
    nearest: float  # its nearest enemy when figures began to act together
    counters: int  # those that it has, or sees itself to have (see `facts.note_counter`)
    facts: Annotated[Array[Fact], TAIL]


@record
class Load(Record):
    """One figure's weapon."""

    wait: Int32  # activations that must pass before it is loaded
    spent: Int32


@record
class Squad(Record):
    """It has brought on the pieces from `first` to `end`."""

    number: Int16
    kind: Int16
    team: Int8
    layer: Int8
    first: Int16
    end: Int16
    standing: Int16
    card: Int16
    down: Int16
    is_due: bool  # to come on now
    swept: Int32  # losses whose room has been freed for summons
    sum_x: float
    sum_y: float


@record
class Team(Record):
    seat: Int8
    beaten: Int8  # how, or `NOBODY`
    won: Int8
    gave_up: Int8  # how, or 0
    base_lost: bool
    flag_is_home: bool
    carrier: Int16  # of its flag
    base_left: Int16
    coming: Int16  # figures that will come back
    guards: Int16  # that have stayed by its flag this round
    points: Int16
    front: Int16  # in a bout: no figure listed before this is in
    waited_longest: Int16
    furthest: float  # that any figure still in is seen to have advanced on a line
    was_furthest: float  # when figures began to act together
    home_x: float
    home_y: float
    flag_x: float
    flag_y: float
    heads: Annotated[Array[Fact], TAIL]  # by `Rules.head_counts`


@record
class Turn(Record):
    """A place in a round's order of play."""

    go: Int32
    with_next: bool
    score: int


@record
class Declared(Record):
    piece: Int16
    weapon: Int16
    target: Int16  # or its roll, where hits are given out after that


@record
class Block(Record):
    """Some pieces of a layer, to be measured side by side."""

    column: Annotated[Array[Int8], v.BLOCK]  # with the row, very roughly where each is
    row: Annotated[Array[Int8], v.BLOCK]
    x: Annotated[Array[Float32], v.BLOCK]
    y: Annotated[Array[Float32], v.BLOCK]
    size: Annotated[Array[Float32], v.BLOCK]
    squad: Annotated[Array[Float32], v.BLOCK]
    number: Annotated[Array[Int16], v.BLOCK]


@record
class Blow(Record):
    """The attack that is being aimed, or is landing."""

    piece: int
    weapon: int
    target: int
    answers: int  # how many came before it in this exchange
    left: int  # of the packet that is being dealt
    packet: int
    deals: int
    suffers: int
    heals: int
    mends: int
    routs: bool
    flees: bool
    answered: bool
    pause: Int16  # these five are for special rules
    has_roll: bool
    is_advised: bool
    piece_was_down: bool
    target_was_down: bool


@record
class State(Record):
    stage: int
    luck: Luck
    round: int
    answering: int  # as formulas read it
    together: bool  # figures are acting together, and read the fight as it was when they began
    shaken: bool  # something has happened that may decide the game
    is_over: bool
    winner: int  # for a draw, the number of teams
    ending: int
    # The round:
    first_seat: int
    turn_count: int
    turn: int  # the next in `Fight.turns`
    turn_end: int  # of those that are being played together
    turns_played: int  # in the whole game
    roll_offs: int  # for initiative
    # The turn:
    is_repeated: bool  # an ability has given a squad its go again
    go: int  # that was last begun
    attacking_go: int
    acting_count: int
    place: int  # the next in `Fight.acting`
    all_have_moved: bool
    has_strikes_left: bool
    declared_count: int
    declared_next: int
    # The activation:
    actor: int
    move: float
    weapon: int
    unready: int  # a bit for each of its weapons
    attacks_left: int  # below 0 until they are worked out
    after_activation: int  # the stages that follow
    after_attack: int
    blow: Blow
    # The table:
    seated: Annotated[Array[Int8], limits.SIDES]
    layer_counts: Annotated[Array[Int16], v.LAYERS]
    obstacles_gone: np.uint64  # a fingerprint of which
    # For the tally:
    first_mover: int
    last_stir: int  # the last round with a move or an attack
    attacks: int
    activations: int
    score: Score
    special: SpecialState
