"""The records that a fight is played on. Python fills them, and the kernel plays."""

from typing import TYPE_CHECKING, Annotated

from fairfight.sim.engine.score import Measures, Score
from fairfight.sim.games.monsters.fighters import ACTIONS, FURTHEST, MOST_FIGHTERS, MOST_RELATIONSHIPS
from fairfight.sim.games.monsters.settings import WEIGHTS, Tactic
from fairfight.sim.native.luck import Luck
from fairfight.sim.native.records import Array, Frozen, Record, record

NONE = -1
MOST_DICE = 10
MOST_SETS = MOST_DICE // 2

ACTION_COUNT = len(ACTIONS)
ATTACK, PUTDOWN, TAUNT, HOLD, TANGLE, HELP, SET_UP, DEFEND, BRAVE = range(ACTION_COUNT)
"""Those up to `TANGLE` are aimed at a foe, and those from `DEFEND` are defences."""
HELPLESS, HALF_DICE, ALL_DICE = range(3)
FEET, GUTS, HANDS, BRAINS, FACE = range(5)
FIRE, FEELINGS = 1, 2
"""Each kind of harm is a bit, and these two are in every fight."""

Pair = Annotated[Array[int], 2]

if TYPE_CHECKING:  # a tactic's weights are declared once, where the game file is checked
    Weights = Tactic
else:
    Weights = record(type("Weights", (Frozen,), {"__annotations__": dict.fromkeys(WEIGHTS, float)}))


@record
class Part(Record):
    """A hit location. An effect holds up to and including the round that its `until` gives."""

    lowest: int  # of its numbers
    dice: int
    harm: int
    immune: int
    burns_until: int
    lit_by: int
    tangled_until: int
    gnarly: int
    tough: int
    spray: int
    awesome: int
    splash: int
    burn: int
    wicked_fast: int
    area: int
    bounce: int
    sweet: int


@record
class PackedUse(Frozen):
    """Something that a fighter can roll for."""

    action: int
    part: int
    skill: int
    reach: int
    defence: int  # for an attack, the use with which the same location defends
    extras: int  # for an attack, the ranks that add damage


@record
class Set(Record):
    """Matching dice that an action has taken. Its width is 0 once it is resolved or broken."""

    roller: int
    width: int
    height: int
    action: int
    part: int


@record
class Fighter(Record):
    id: int
    side: int
    squad: int
    place: int  # within its side
    is_kid: bool
    decides: bool  # a side is beaten when all who decide are out
    partner: int  # a kid's monster, or a monster's kid
    bigness: int
    stride: int
    out_think: int
    thunder_keeps: int
    full: int  # its dice at the start
    part_count: int
    use_count: int
    # Through a fight:
    standing: bool
    is_set_up: bool
    is_hurt: bool  # by the blow that is landing
    dice: int
    seat: int
    spot: int
    held_until: int
    taunted_until: int
    taunter: int
    help: int
    help_next: int
    strikes_left: int
    bonds_used: int
    # Through a round:
    turn: int
    came_from: int
    use: int
    guard: int  # any second, defending use
    target: int
    aim: int  # the location that it would tangle
    threat: int  # the action declared against it
    pool: int
    nimble: int
    thunder: int
    lender: int
    lent: int  # which of the lender's bonds
    coin: int
    set_count: int
    guard_set: int
    urgency: int  # of its next set
    next_set: int
    tactic: Weights
    sets: Annotated[Array[Set], MOST_SETS]
    part_at: Annotated[Array[int], 11]  # for each number
    bonds: Annotated[Array[int], MOST_RELATIONSHIPS]
    uses_for: Annotated[Array[int], ACTION_COUNT]  # for each action, a bit for each of its uses
    parts: Annotated[Array[Part], 10]
    built: Annotated[Array[Part], 10]
    uses: Annotated[Array[PackedUse], 50]


@record
class PackedRulings(Frozen):
    full_width: bool
    monster_out: int
    hit_spoils_set: bool
    height_only: bool
    bounce_margin: int
    all_sets: bool
    splash_one_point: bool
    burn_rounds: int
    smaller_is_nimble: bool
    thunder_strikes: int
    spare_dice_pay: bool


@record
class Blow(Record):
    """The attack that is landing."""

    by: int
    height: int
    damage: int
    harm: int
    bigness: int
    splash: int
    burn: int
    area: int


@record
class Fight(Record):
    fighters: Array[Fighter]
    squads: Array[Measures]
    rulings: PackedRulings
    round_limit: int
    on_street: bool  # not in a bout
    spots: int
    swaps: int  # 1 if each game is played from both seats
    starts: Pair  # the spot of each seat
    second_side: int  # where its fighters begin
    # Through a game:
    now: int  # the round
    luck: Luck
    score: Score
    blow: Blow
    first_mover: int
    burns_until: int
    deciders: Pair
    weakest: Pair
    weakest_kid: Pair
    hurt_count: int
    hurt: Annotated[Array[int], 2 * MOST_FIGHTERS]
    order: Annotated[Array[int], 2 * MOST_FIGHTERS]
    bounced: Annotated[Array[Set], MOST_DICE]
    # Over all games:
    activations: int
    attack_squares: int
    seat_wins: Pair
    first_move: Pair
    falls: Annotated[Array[int], FURTHEST]
    # For a replay:
    noting: bool
    notes_made: int
    notes: Array[Array[int]]
    loaded_used: int
    loaded: Array[int]
