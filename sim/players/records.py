"""What the players of one matchup know: their tactics, which never change, and their memory of a game."""

from typing import Annotated

from fairfight.sim import limits
from fairfight.sim.engine.fight import Fight
from fairfight.sim.engine.state import Piece
from fairfight.sim.native.compiling import inlined
from fairfight.sim.native.luck import Luck
from fairfight.sim.native.records import Array, Frozen, Int8, Int32, Record, Room, address_of, record, size_of
from fairfight.sim.players.expert.records import Mind
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.records import Rules


@record
class Role(Frozen):
    """docs/rules.md says what each weight means."""

    mission: float
    objective: float
    enemy: float
    notice: float
    defend: float
    prize: float
    tend: float
    cover: float
    home: float
    post: float
    flank: float
    stand_off: float
    screen: float
    together: float
    prey: float
    wary: float
    daring: float
    linger: float
    damage: float
    wounded: float
    weak: float
    near: float
    carrier: float
    focus: float
    figures_first: float
    careful: float
    thrift: float
    eager: float
    rested: float
    ahead: float


@record
class Tactic(Frozen):
    is_random: bool
    roles: Array[Role]  # the last is the tactic's own weights


@record
class Tactics(Frozen):
    """A bout has only `teams`. The rows of the last three are by role."""

    teams: Array[Tactic]
    casting: Array[int]  # by piece: a bit for each role that it can play
    tests: Array[Array[int]]  # by kind: the role's `when`
    likings: Array[Array[int]]  # by pair: its `target` formula
    aims_within: Array[Array[float]]  # by weapon: its reach, or less where `thrift` would always hold its fire


@record
class Habit(Record):
    """What is remembered of one piece, since it last arrived."""

    arrivals: Int32
    role: Int32
    role_turn: Int32  # in which it took that role
    spot: Int32
    site: Int32  # the objective that it has been given
    lured: Int32  # how many set out for it as a prize in the turn `lured_turn`
    lured_turn: Int32


@record
class Charge(Record):
    """The enemy squad that a squad made for in a turn."""

    turn: Int32
    squad: Int32


@record
class Memory(Record):
    """It is followed by the arrays that `Players` lists. Like the engine's state, it is copied as so many bytes."""

    luck: Luck
    round: int
    turn: int
    turned: float  # how far round its objective each figure's place is, as a share of a circle
    precedence: Annotated[Array[Int8], v.NEUTRAL + 1]  # of each team in this turn, where two are as good to attack
    last_target: Annotated[Array[Int32], v.NEUTRAL + 1]
    planned: Annotated[Array[Int32], v.NEUTRAL + 1]  # stands for the round and the head count at its last plan
    flank: Annotated[Array[Int8], limits.SIDES + 1]


@record
class Goal(Record):
    """Where a figure wants to go. It is to stop `short` of that, and `backs` away if it is nearer."""

    appeal: float
    x: float
    y: float
    short: float
    piece: int  # that is there
    backs: bool
    is_blind: bool  # it need not see that piece


@record
class Candidate(Record):
    piece: int
    is_seen: bool
    score: float
    promised: float
    apart: float


@record
class Prospect(Record):
    """What has been worked out for one kind against another."""

    wanted: Annotated[Array[float], v.ROLES]  # the range to fight at, or 0 until it is known
    edge: float
    has_gaps: bool  # there is a shorter range at which it could do nothing
    charges: bool  # it does better after a move


@record
class Players(Record):
    tactics: Tactics
    mind: Mind
    # Working space and caches:
    goal: Goal
    promised: float  # by the target that was last chosen
    shortlist: Array[Candidate]
    prospects: Array[Prospect]
    needs: Annotated[Array[int], v.SITES]
    # The memory:
    habits: Array[Habit]
    charges: Array[Charge]
    holders: Array[Int32]  # of each spot in cover
    memory_size: int
    memory: Memory


def new_players(rules: Rules, tactics: Tactics) -> Players:
    room, pieces = Room(size_of(Players)), len(tactics.casting)
    shares = room.reserve(
        Players, habits=pieces, charges=len(rules.rosters) * bool(pieces), holders=len(rules.ground.spots)
    )
    end = room.size
    shares += room.reserve(Players, shortlist=pieces + 1, prospects=len(rules.kinds) ** 2)
    players = room.open(Players)
    players.tactics, players.memory_size = tactics, end - (address_of(players.memory) - address_of(players))
    room.hand_out(players, shares)
    return players


@inlined
def habit_of(players: Players, piece: Piece) -> Habit:
    habit = players.habits[piece.number]
    if habit.arrivals != piece.arrivals:
        habit.arrivals, habit.role, habit.spot = (
            piece.arrivals,
            len(players.tactics.teams[piece.team].roles) - 1,
            v.NOBODY,
        )
        habit.site = v.NOBODY
    return habit


@inlined
def role_of(players: Players, piece: Piece) -> Role:
    return players.tactics.teams[piece.team].roles[habit_of(players, piece).role]


@inlined
def lateness(fight: Fight, players: Players, piece: Piece) -> float:
    """Too little to count but in a tie, which goes to the first listed of the team that has precedence."""
    return 1e-9 * (players.memory.precedence[piece.team] * len(fight.pieces) + piece.number)
