"""Keeping score while a game is played, and adding it to the tally when it ends. Every engine tallies this way."""

from typing import Annotated

from fairfight.sim import limits
from fairfight.sim.engine.lead import LEVEL, compare, pass_lead, tenths
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.native.records import Array, Frozen, Record, fields_of, record
from fairfight.sim.tally import MEASURES, MOST_LEAD_CHANGES, Tally

MEASURE_COUNT = len(MEASURES)
Measures = Annotated[Array[int], MEASURE_COUNT]
"""One squad's, in the game being played."""


@record
class Score(Record):
    """Whoever plays the game sets `sides`, and keeps `standing` and `health` up to date."""

    sides: int
    standing: Annotated[Array[int], limits.SIDES]  # figures still in
    health: Annotated[Array[int], limits.SIDES]  # what those figures have left
    full_health: Annotated[Array[int], limits.SIDES]
    trailed: int  # a bit for each side that has been far behind
    leader: int
    lead_changes: int


@record
class Counts(Frozen):
    """A tally's arrays, as a kernel adds to them."""

    results: Array[Array[int]]
    rounds: Array[int]
    survivors: Array[Array[int]]  # two rows for each side
    squads: Array[Array[int]]
    squares: Array[Array[float]]
    margins: Array[Array[int]]
    comebacks: Array[int]
    lead_changes: Array[int]


def counts_of(tally: Tally) -> Counts:
    arrays = {name: getattr(tally, name) for name in fields_of(Counts)}
    return Counts(**arrays | {"survivors": tally.survivors.reshape(-1, tally.survivors.shape[2])})


@inlined
def start_score(score: Score, squads: Array[Measures]) -> None:
    """Begin a game, once `standing` and `health` are set."""
    score.leader, score.lead_changes, score.trailed = LEVEL, 0, 0
    for side in range(score.sides):
        score.full_health[side] = max(score.health[side], 1)
    for measures in squads:
        for measure in range(MEASURE_COUNT):
            measures[measure] = 0


@inlined
def note_lead(score: Score) -> None:
    """After a round that does not end the game, see who is strongest."""
    leader, trailing = _compare_sides(score, 0, 1) if score.sides == 2 else _compare_all(score)
    score.trailed |= trailing
    score.leader, score.lead_changes = pass_lead(score.leader, score.lead_changes, leader)


@inlined
def _compare_sides(score: Score, first: int, second: int) -> tuple[int, int]:
    return compare(score.health[first], score.full_health[first], score.health[second], score.full_health[second])


@compiled
def _compare_all(score: Score) -> tuple[int, int]:
    """The side that is stronger than every other, and a bit for each that is far behind any."""
    leader, trailing = LEVEL, 0
    for side in range(score.sides):
        weaker_sides = 0
        for other in range(score.sides):
            stronger, behind = _compare_sides(score, side, other)
            weaker_sides += stronger == 0
            trailing |= (behind & 1) << side
        if weaker_sides == score.sides - 1:
            leader = side
    return leader, trailing


@inlined
def add_game(counts: Counts, score: Score, squads: Array[Measures], winner: int, ending: int, rounds: int) -> None:
    """`winner` is `score.sides` for a draw. The winner is the last to take the lead."""
    taker = winner if winner < score.sides else LEVEL
    _, lead_changes = pass_lead(score.leader, score.lead_changes, taker)
    counts.results[winner][ending] += 1
    add_course(counts, rounds, lead_changes)
    if winner < score.sides:
        counts.comebacks[winner] += score.trailed >> winner & 1
    for side in range(score.sides):
        add_side(counts, side, side == winner, score.standing[side], score.health[side], score.full_health[side], 1)
    for squad in range(len(squads)):
        for measure in range(MEASURE_COUNT):
            add_measure(counts, squad, measure, squads[squad][measure], 1)


@inlined
def add_course(counts: Counts, rounds: int, lead_changes: int) -> None:
    """How one game went."""
    counts.rounds[rounds] += 1
    counts.lead_changes[min(lead_changes, MOST_LEAD_CHANGES)] += 1


@inlined
def add_side(counts: Counts, side: int, won: bool, standing: int, health: int, full_health: int, games: int) -> None:
    """What a side had left at the end of so many games."""
    counts.survivors[2 * side + won][standing] += games
    if won:
        counts.margins[side][tenths(health, full_health)] += games


@inlined
def add_measure(counts: Counts, squad: int, measure: int, amount: int, games: int) -> None:
    """A squad's total in each of so many games."""
    counts.squads[squad][measure] += amount * games
    counts.squares[squad][measure] += float(amount) * float(amount) * games
