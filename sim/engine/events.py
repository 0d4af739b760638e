"""Events: everything that happens is told here once, and both the tally and the log of a replay come from that.

A note has an actor, a target and two numbers, `a` and `b`:

    GO         a: the go; b: which part of it; under cards, its first number is the card
    ATTACK     a: the weapon                     SPENT      the same, for a declared attack that cannot be made
    UPKEEP     a: 1 at the end of a round        RELOADING  a: the weapon; b: turns to wait
    HURT, HEAL a: health left; b: the change     COUNTER    a: the counter; b: its count
    ARRIVE     a: its health                     CLOSES     a: steps; b: how much of the range is closed
    HELD_UP    a: the terrain                    FLAG_...   a: whose flag
    HILL_POINT a: the team; b: its points        START      play begins
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fairfight.sim import tally
from fairfight.sim.engine.fight import Fight
from fairfight.sim.engine.state import Piece
from fairfight.sim.native import layout
from fairfight.sim.native.compiling import apart, inlined
from fairfight.sim.native.records import Array, as_rows
from fairfight.sim.rules import vocabulary as v

(
    GO, START, UPKEEP, MOVE, CLOSES, RELOADING, ATTACK, SPENT, HURT, HEAL, LOST, FLED, ARRIVE, COUNTER, HELD_UP,
    JUMP, WALK_HOME, FLAG_TAKEN, FLAG_DROPPED, FLAG_RETURNED, STRAY, HILL_POINT, OWN_NOTES,
) = range(23)  # fmt: skip
"""A game numbers its own notes from `OWN_NOTES`."""
WHOLE_GO, ITS_MOVES, ITS_ATTACKS, ITS_STRIKES = range(4)


class Roll(NamedTuple):
    """All that a formula could read, in the order of the sources of facts, and the row that it gave."""

    facts: Sequence[Sequence[int]] = ()
    row: Sequence[int] = ()


class Noted(NamedTuple):
    """A `Note`, as Python reads it."""

    what: int
    round: int
    actor: int
    target: int
    a: int = 0
    b: int = 0
    x: float = 0
    y: float = 0
    roll: Roll = Roll()
    card: int = 0


def read_log(fight: Fight) -> Iterator[Noted]:
    facts, heads = v.FIRST_COUNTER + len(fight.rules.counter_max), len(fight.rules.head_counts)
    for what, round, actor, target, a, b, x, y, numbers in as_rows(fight.log[: fight.noted]):
        roll, card = Roll(), int(numbers[0])
        if what in (ARRIVE, UPKEEP, ATTACK):
            apart, answering, *rest = numbers.tolist()
            own, theirs, counts = rest[:facts], rest[facts : 2 * facts], rest[2 * facts :]
            sources = theirs, own, [apart], [round], [answering], counts[:heads], counts[heads : 2 * heads]
            roll = Roll(sources, counts[2 * heads :])
        yield Noted(what, round, actor, target, a, b, x, y, roll, card)


@inlined
def is_logging(fight: Fight) -> bool:
    return len(fight.log) > 0


@inlined
def note(fight: Fight, what: int, actor: int, target: int, a: int, b: int) -> None:
    """`actor` and `target` are pieces' numbers, or `NOBODY`. Notes that the log has no room for are only counted."""
    if is_logging(fight):
        _write(fight, what, actor, target, a, b)


@inlined
def note_roll(fight: Fight, what: int, piece: Piece, target: Piece, a: int, row: Array[int]) -> None:
    """With all that its formula could read, and its outcome, so that dice can be found to fit."""
    if is_logging(fight):
        _write(fight, what, piece.number, target.number, a, 0)
        _write_roll(fight, piece, target, row)


@inlined
def note_arrival(fight: Fight, piece: Piece) -> None:
    """With its facts."""
    note_roll(fight, ARRIVE, piece, piece, piece.facts[v.HEALTH_LEFT].now, fight.scratch.work)


@inlined
def count_attacks(fight: Fight, piece: Piece, attacks: int) -> None:
    fight.state.attacks += attacks
    fight.measures[piece.squad][tally.ATTACKS] += attacks


@inlined
def count_activation(fight: Fight, piece: Piece) -> None:
    """It has moved or attacked."""
    fight.state.activations += not piece.busy
    piece.busy, fight.state.last_stir = True, fight.state.round


@inlined
def count_waste(fight: Fight, piece: Piece, damage: int) -> None:
    fight.measures[piece.squad][tally.WASTED] += damage


@inlined
def note_hurt(fight: Fight, piece: Piece, by: int, lost: int) -> None:
    fight.measures[piece.squad][tally.TAKEN] += lost
    if by != v.NOBODY and (fight.rules.space == v.LINE or fight.pieces[by].team != piece.team):
        fight.measures[fight.pieces[by].squad][tally.DEALT] += lost
    note(fight, HURT, piece.number, by, piece.facts[v.HEALTH_LEFT].now, lost)


@inlined
def note_healed(fight: Fight, piece: Piece, regained: int) -> None:
    fight.measures[piece.squad][tally.HEALED] += regained
    note(fight, HEAL, piece.number, v.NOBODY, piece.facts[v.HEALTH_LEFT].now, regained)


@inlined
def note_out(fight: Fight, piece: Piece, by: int, fled: bool) -> None:
    fight.measures[piece.squad][tally.FLED if fled else tally.DEAD] += 1
    if len(fight.falls) and piece.layer < v.NEUTRAL:
        row = fight.falls[min(int(piece.y / fight.rules.ground.height * len(fight.falls)), len(fight.falls) - 1)]
        row[min(int(piece.x / fight.rules.ground.width * len(row)), len(row) - 1)] += 1
    note(fight, FLED if fled else LOST, piece.number, by, 0, 0)


@apart
def _write(fight: Fight, what: int, actor: int, target: int, a: int, b: int) -> None:
    line, piece = fight.log[min(fight.noted, len(fight.log) - 1)], fight.pieces[max(actor, 0)]
    line.what, line.round, line.actor, line.target, line.a, line.b = what, fight.state.round, actor, target, a, b
    line.x, line.y = piece.x, piece.y
    if what == GO and fight.rules.goes[a].squad != v.NOBODY:
        line.numbers[0] = fight.squads[fight.rules.goes[a].squad].card
    fight.noted += 1


@apart
def _write_roll(fight: Fight, piece: Piece, target: Piece, row: Array[int]) -> None:
    """The range, whether it is an answer, both pieces' facts, both teams' head counts, and the row."""
    numbers, counters = fight.log[min(fight.noted, len(fight.log)) - 1].numbers, len(fight.rules.counter_max)
    facts, heads = v.FIRST_COUNTER + counters, len(fight.rules.head_counts)
    numbers[0], numbers[1] = fight.scratch.range, fight.state.answering
    for fact in range(facts):
        numbers[2 + fact], numbers[2 + facts + fact] = piece.facts[fact].seen, target.facts[fact].now
    for head in range(heads):
        numbers[2 + 2 * facts + head] = fight.teams[piece.team].heads[head].seen
        numbers[2 + 2 * facts + heads + head] = fight.teams[target.team].heads[head].seen
    for column in range(layout.GIVES + 2 * counters):
        numbers[2 + 2 * (facts + heads) + column] = row[column]
