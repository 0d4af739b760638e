"""What an expert knows, and the notebook in which it writes down its options to score them."""

from typing import Annotated

from fairfight.sim import limits
from fairfight.sim.engine.fight import Choice, Fight
from fairfight.sim.native.records import TAIL, Array, Float32, Frozen, Int32, Record, record
from fairfight.sim.rules import vocabulary as v

SCRIPT, RANDOM, EXPERT, MASTER = range(4)
"""In the order of `gamefile.players.NAMES`."""
WIDTH = 32
"""Of a network's hidden layer."""
MOST_OPTIONS = 24
MOST_FOES = 6
"""That one figure reckons with: the nearest."""
SHARED = -1
"""The `option` of a line whose cues count toward each of the lines after it."""
PAGES, LINES, CUES = range(3)


@record
class Cue(Record):
    row: Int32
    value: Float32


@record
class Line(Record):
    """Its cues' score, times its `weight`, and its `prior` are added to the score of its option."""

    first: Int32
    end: Int32
    option: Int32
    weight: Float32
    prior: Float32


@record
class Page(Record):
    """One choice, with the script's as option 0; or a judgement or an ending, with the teams and a draw."""

    skill: Int32
    game: Int32
    round: Int32
    team: Int32
    unit: Int32  # the row of the figure that it is about
    first: Int32
    end: Int32
    options: Int32
    chosen: Int32
    hope: Float32  # what the team could expect, as last judged


@record
class Notebook(Record):
    """Copies of it share its arrays. Unless it `keeps` them, each page is written over the last."""

    keeps: bool
    filled: Array[int]  # by `PAGES`, `LINES` and `CUES`
    pages: Array[Page]
    lines: Array[Line]
    cues: Array[Cue]
    hidden: Array[Array[Float32]]  # by line, of the page that was scored last
    scores: Array[float]  # by option
    most_cues: int  # on a page


@record
class Lore(Frozen):
    """What has been learnt, and the rows that it has for the things of one matchup."""

    weights: Array[Array[Float32]]  # skill after skill
    rows: int  # to a skill
    fight: int
    units: Array[int]  # by kind
    counters: Array[int]
    abilities: Array[int]
    bills: Array[int]
    weapons: Array[int]
    terrains: Array[int]
    skills: Array[int]  # by kind: a bit for each in which it may depart from the script
    forbidden: int  # the row of an ability that the next may not choose, or 0
    forbidden_to: int
    trust: float  # the prior of the script's choice
    explores: bool  # it picks by lot, as likely as the scores say
    judges_every: int  # choices; 0 for never
    is_last_fight: bool


@record
class Option(Record):
    choice: Choice
    x: float  # where a move is expected to end
    y: float
    way: float


@record
class Foe(Record):
    piece: int
    apart: float
    pace: float


@record
class Pace(Record):
    look: int  # at which it was worked out
    move: float


@record
class Bytes(Record):
    words: Annotated[Array[int], TAIL]


@record
class Trial(Record):
    """An option that a master is trying out, against the one that an expert would take."""

    choice: Choice
    prior: float
    gain: float
    tries: int


@record
class Effort(Frozen):
    """How a master searches."""

    work: int  # on one choice
    options: int
    doubt: float  # an option whose score is further than this behind the best is not tried
    depth: int  # choices that are played out before it judges
    caution: float  # how much the expert's scores count against the trials


@record
class Mind(Record):
    """All that a player who is no script needs. Nothing here is remembered from one choice to the next in play."""

    is_used: bool
    seats: Annotated[Array[int], v.NEUTRAL + 1]  # each team's player
    lore: Lore
    notebook: Notebook
    work: int  # done so far, in about the time that one cue takes
    game: int
    until_judged: int
    hopes: Annotated[Array[float], limits.SIDES]
    options: Annotated[Array[Option], MOST_OPTIONS]
    foes: Annotated[Array[Foe], MOST_FOES]
    foe_count: int
    paces: Array[Pace]  # by piece
    looks: int  # at the table, so far
    wanting: Annotated[Array[int], v.SITES]  # the hold that a team lacks there, to match its strongest rival
    effort: Effort
    trials: Annotated[Array[Trial], MOST_OPTIONS]
    sandbox: Array[Fight]  # one, with no log
    spare: Array[Bytes]  # room for a piece, and for the players' memory
