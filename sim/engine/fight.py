"""A fight: the frozen rules, the state, and scratch space, behind one pointer. Each thread plays on its own."""

from typing import Annotated

import numpy as np

from fairfight.sim import limits
from fairfight.sim.engine.draws import Forks
from fairfight.sim.engine.score import Measures
from fairfight.sim.engine.special import Pending, Timer
from fairfight.sim.engine.state import Block, Declared, Load, Piece, Squad, State, Team, Turn
from fairfight.sim.native import layout
from fairfight.sim.native.compiling import inlined
from fairfight.sim.native.luck import Luck
from fairfight.sim.native.records import (
    TAIL,
    Array,
    Float32,
    Int8,
    Int16,
    Int32,
    Record,
    Room,
    address_of,
    record,
    size_of,
)
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.abilities.records import Ability
from fairfight.sim.rules.records import Army, Kind, Pair, Rules, Weapon

STAY, MOVE = range(2)
"""What a figure `does` with its move."""
IMAGINED = v.NEUTRAL + 1
"""The team of `Scratch.usual`, which counts no heads."""
ROUTES = 64
KEPT_RANGES = 64
PATCHES = 32
"""Along each side of a table, for sorting a crowd."""
FIELD_ROOM = 8_000_000
FIELD_INDEX = 65_521  # a prime
MOST_DECLARED = 8192
LOOPS, CROWDED = -1, -2
"""In place of a troubled formula: abilities set each other off for ever, or a squad has no room for a summons."""


@record
class Choice(Record):
    """A `piece` to activate or to aim at, or the number of an ability or a place; `NOBODY` for none. Or else a move."""

    piece: int
    does: int
    x: float  # it goes by the shortest way toward this point, and stops `short` of it
    y: float
    short: float
    daring: bool  # that way may cross terrain that has a test to pass


@record
class Note(Record):
    """A line of the log. `events.py` says what each kind holds."""

    what: Int32
    round: Int32
    actor: Int32
    target: Int32
    a: int
    b: int
    x: float
    y: float
    numbers: Annotated[Array[int], TAIL]


@record
class Route(Record):
    """Each corner's distance to a goal, round these terrains."""

    avoids: int
    x: float
    y: float
    onward: Annotated[Array[float], TAIL]


@record
class Reached(Record):
    square: Int32
    before: Int32  # in this list
    cost: float


@record
class Visit(Record):
    search: int  # the last that reached the square
    listed: int  # where that listed it
    cost: float


@record
class Sight(Record):
    is_known: bool
    x: float
    y: float
    to_x: float
    to_y: float
    cover: int


@record
class Opening(Record):
    """A state, up to its pieces, as the armies were deployed. Its `stage` is 0 until it is known."""

    state: State
    rest: Annotated[Array[Int8], TAIL]


@record
class Scratch(Record):
    """Working space and caches. No game depends on what was here before."""

    range: int  # as formulas read it
    troubled_formula: int  # the first that had no value, and why
    trouble: int
    luck: Luck  # for dice that are only imagined
    sight: Sight  # the last that was checked
    best: Annotated[Array[int], limits.TARGET_KEYS]
    kept_near: int  # the piece, plus 1, that the move which is being made must end near
    in_the_way: int  # the piece that last left another no room
    routes_avoid: np.uint64  # the `obstacles_gone` that `routes` and `between` were worked out for
    searches: int
    reached_count: int  # 0 unless `reached` is for the move that is being picked
    reached_is_daring: bool
    fields_made: int
    idle: int  # stands for a squad, a turn and a moment at which it has no ability to use (see `abilities/sifting.py`)
    aimed: int  # the area ability, plus 1, that has just been weighed; and where it is best aimed
    best_aim: int
    top_priority: int  # of the targets that could be picked
    chain: int  # uses of abilities since all was last settled
    last_in_chain: Array[int]  # by bill
    under: Array[Array[Int32]]  # by aura and piece
    work: Array[int]  # for formulas that are rolled die by die
    openings: Array[Opening]  # by the turn of the seats
    opening_pieces: Array[Piece]  # for each of those
    usual: Array[Piece]  # a fresh figure of each kind
    promises: Array[Annotated[Array[float], KEPT_RANGES]]  # by outlook and range; 0 until known
    choices: Array[Choice]
    found: Array[Int32]
    caught: Array[Int32]
    held_by: Array[Int32]
    places: Array[Int32]
    patch_starts: Array[Int32]
    met: Array[Int32]
    settled: Array[bool]
    between: Array[Array[Int32]]  # the terrains between two corners, plus 1 once known
    routes: Array[Route]
    reached: Array[Reached]
    visits: Array[Visit]
    trail: Array[Int32]
    field_index: Array[Int32]
    field_keys: Array[int]
    fields: Array[Float32]
    forks: Forks


@record
class Fight(Record):
    rules: Rules
    scratch: Scratch
    choice: Choice  # what `play.accept_choice` is to do
    # Where events go:
    log: Array[Note]
    noted: int
    falls: Array[Array[int]]  # over the map, from game to game
    carried: Array[Array[Int32]]  # by piece: what the first team brings from the last fight (see `carrying_on.py`)
    # The state, which is `state_size` bytes from `state` on:
    loads: Array[Array[Load]]  # by piece and weapon
    squads: Array[Squad]
    measures: Array[Measures]
    teams: Array[Team]
    turns: Array[Turn]
    acting: Array[Int16]
    declared: Array[Declared]
    packets: Array[Array[Int32]]  # for the target, and for the attacker: how many, and then each
    ranks: Array[int]
    blocks: Array[Block]
    occupied: Array[Int16]  # by square
    present: Array[Annotated[Array[Int32], 8]]  # each feature's terrain, or 0 once it is off the table
    timers: Array[Array[Timer]]  # by piece. From here on they are for special rules
    givers: Array[Array[int]]  # by piece: for each counter that remembers them, a bit for every piece
    cards: Array[Int32]
    held: Array[Int32]
    row: Array[int]  # that is landing
    due: Array[Int16]
    finished: Array[Int16]
    subjects: Array[Int16]
    holders: Array[Int8]  # of each objective: its team plus 1, as the last round ended
    uses: Array[int]  # by row of the tally
    pieces: Array[Piece]  # these two are last, since a game seldom fills them
    pending: Array[Pending]
    state_size: int
    opening_size: int
    piece_size: int
    state: State


def new_fight(rules: Rules, notes: int = 0) -> Fight:
    """With room for so many notes. With none, it keeps no log."""
    room, ground = Room(size_of(Fight)), rules.ground
    pieces, kinds, squads, squares = rules.rosters[-1].end, len(rules.kinds), len(rules.rosters), len(ground.squares)
    facts, heads, corners = v.FIRST_COUNTER + len(rules.counter_max), len(rules.head_counts), len(ground.corners)
    special, listed = rules.special, (pieces + 1) * rules.has_special
    shares = room.reserve(
        Fight,
        loads=(pieces, max(kind.end_weapon - kind.first_weapon for kind in rules.kinds)),
        squads=squads,
        measures=squads,
        teams=(IMAGINED + 1 if rules.space != v.LINE else rules.teams, heads),
        turns=sum(go.turns for go in rules.goes),
        acting=pieces + 1,
        declared=(pieces if rules.space == v.LINE else MOST_DECLARED) * rules.all_first + special.most_rolls,
        packets=(2, 1 + rules.most_packets),
        ranks=sum(2 * roster.leaves for roster in rules.rosters),
        blocks=rules.first_block[v.LAYERS],
        occupied=squares,
        present=len(ground.boxes),
        timers=(pieces * bool(special.timed), len(special.timed)),
        givers=(pieces * bool(special.links), special.links * (pieces + 63 >> 6)),
        cards=special.card_room,
        held=v.MOST_HELD * rules.has_special,
        row=rules.widest_row * rules.has_special,
        **dict.fromkeys(("due", "finished", "subjects"), listed),
        holders=len(rules.mission.sites),
        uses=special.rows,
    )
    opening_end = room.size
    shares += room.reserve(Fight, pieces=(pieces, facts), pending=special.most_pending)
    state_end = room.size
    read = 2 + 2 * (facts + heads + len(special.censuses)) + v.MOST_HELD * rules.has_special
    shares += room.reserve(Fight, log=(notes, read + rules.widest_row))
    scratch = room.reserve(
        Scratch,
        work=layout.WORKING_SPACE,
        openings=(rules.teams, opening_end),
        opening_pieces=(rules.teams * pieces, facts),
        usual=(kinds, facts),
        promises=rules.outlooks,
        choices=pieces + squares + 4 * limits.SIDES + v.SITES + v.PLACES + len(special.abilities),
        **dict.fromkeys(("found", "caught", "held_by"), pieces + 1),
        places=kinds,
        patch_starts=(PATCHES**2 + 1) * (rules.space != v.LINE),
        last_in_chain=len(special.bills),
        under=(len(special.auras), pieces),
        met=len(ground.features),
        settled=corners,
        between=(corners, corners),
        routes=(ROUTES, corners),
        **dict.fromkeys(("reached", "visits", "trail"), squares),
        **({"field_index": FIELD_INDEX, "field_keys": v.SQUARES, "fields": FIELD_ROOM} if squares else {}),
    )
    fight = room.open(Fight)
    start = address_of(fight.state) - address_of(fight)
    fight.rules, fight.state_size, fight.opening_size = rules, state_end - start, opening_end - start
    room.hand_out(fight, shares)
    room.hand_out(fight.scratch, scratch)
    fight.piece_size = fight.pieces.stride
    return fight


@inlined
def forget_this_game(fight: Fight) -> None:
    """The caches that hold for one game only, once the state is another's."""
    scratch = fight.scratch
    scratch.reached_count, scratch.idle, scratch.aimed, scratch.sight.is_known = 0, 0, 0, False


@inlined
def kind_of(fight: Fight, piece: Piece) -> Kind:
    return fight.rules.kinds[piece.kind]


@inlined
def weapons_of(fight: Fight, piece: Piece) -> Array[Weapon]:
    kind = kind_of(fight, piece)
    return fight.rules.weapons[kind.first_weapon : kind.end_weapon]


@inlined
def abilities_of(fight: Fight, piece: Piece) -> Array[Ability]:
    kind = kind_of(fight, piece)
    return fight.rules.special.abilities[kind.first_ability : kind.end_ability]


@inlined
def has_moment(fight: Fight, piece: Piece, moment: int) -> bool:
    """Whether it might have an ability for that."""
    return kind_of(fight, piece).moments >> moment & 1 != 0


@inlined
def state_as_seen(fight: Fight, piece: Piece) -> int:
    return piece.was if fight.state.together else piece.state


@inlined
def pair_of(fight: Fight, weapon: Weapon, target: Piece) -> Pair:
    return fight.rules.pairs[weapon.first_pair + target.kind]


@inlined
def army_of(fight: Fight, piece: Piece) -> Army:
    return fight.rules.armies[piece.team]


@inlined
def pieces_of(fight: Fight, team: int) -> Array[Piece]:
    """In play or not."""
    army = fight.rules.armies[team]
    return fight.pieces[army.first_piece : army.end_piece]


@inlined
def members_of(fight: Fight, squad: Squad) -> Array[Piece]:
    return fight.pieces[squad.first : squad.end]


@inlined
def members_for(fight: Fight, squad: Squad, moment: int) -> Array[Piece]:
    """Those that might have an ability for that."""
    return fight.pieces[squad.first : squad.end if fight.rules.kinds[squad.kind].moments >> moment & 1 else squad.first]


@inlined
def joined_with(fight: Fight, squad: int) -> Array[Squad]:
    """The squads that are one with it, itself included."""
    roster = fight.rules.rosters[squad]
    return fight.squads[roster.first_joined : roster.end_joined]


@inlined
def mates_of(fight: Fight, piece: Piece) -> Array[Piece]:
    """Itself included, in play or not."""
    roster = fight.rules.rosters[piece.squad]
    return fight.pieces[fight.squads[roster.first_joined].first : fight.squads[roster.end_joined - 1].end]


@inlined
def health_left(piece: Piece) -> int:
    return piece.facts[v.HEALTH_LEFT].now


@inlined
def health_lost(piece: Piece) -> int:
    return piece.facts[v.HEALTH].now - health_left(piece)
