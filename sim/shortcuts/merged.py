"""The kernel of small plain bouts: one draw settles a squad's whole volley (see `merging.py`).

Many bouts are played in step, each in a lane that the next bout takes over when it ends. Every step is a loop over the
lanes with no branch on luck. The loops that look nothing up are kept apart from those that do, so that the compiler can
work on several lanes with each instruction.
"""

from typing import Annotated

import numpy as np

from fairfight.sim import tally
from fairfight.sim.engine.lead import LEVEL, compare, pass_lead
from fairfight.sim.engine.lots import moment_of_go, moment_of_order
from fairfight.sim.engine.score import Counts, add_course, add_measure, add_side
from fairfight.sim.native.compiling import entry, inlined
from fairfight.sim.native.luck import draw_at, stream_key
from fairfight.sim.native.records import Array, Frozen, Int8, Int32, Record, record
from fairfight.sim.shortcuts.fixed_rounds import either, ending_of, winner_of

VECTORISE = True
LANES = 64
MOST_SQUADS = 7
MOST_BOXES = 2_000
SQUAD_BITS = 3
"""An order of squads is one number with so many bits for each, the first lowest."""
FIELD_BITS = 21
FIELD = 2**FIELD_BITS - 1
"""A volley's outcome is one number, so that a bout's add up. From the lowest bits: boxes fallen, attacks, waste."""
GUIDE_BITS = 7
AS_IT_BEGAN = 2
IDLE = -1

ByLane = Annotated[Array[int], LANES]
ByBox = Annotated[Array[int], MOST_BOXES]


@record
class Step(Record):
    """The lanes come first, to lie evenly in the processor's cache."""

    # Each lane's bout:
    bout: ByLane  # its place in `winners`, or `IDLE`
    key: Annotated[Array[np.uint64], LANES]
    round: ByLane
    order: ByLane
    boxes: Annotated[Array[ByLane], AS_IT_BEGAN + 2]  # of each side, and again as they were when the round began
    totals: Annotated[Array[ByLane], MOST_SQUADS]  # the outcomes of each squad's volleys, added up
    leader: ByLane
    lead_changes: ByLane
    trailed: ByLane
    is_over: ByLane
    # The draw that each lane is settling:
    lot: ByLane
    squad: ByLane
    firing: ByLane  # in `Merges.cells`
    aimed: ByLane  # what the enemy's box and the lot add to that cell's place in `Merges.guide`
    outcome: ByLane
    # For all lanes:
    free: ByLane  # those whose bouts have just ended
    ends: Annotated[Array[ByBox], 4]  # bouts so far, by whether each side was out, and by each last box
    squad_count: int
    second_squads: int  # the first squad of the second side
    firing_from: int  # `AS_IT_BEGAN` where sides fire together, else 0
    order_lasts: bool
    can_waste: bool
    round_limit: int
    top: Annotated[Array[int], 2]  # each side's first box; the second side's are numbered after the first's
    bottom: Annotated[Array[int], 2]


@record
class Merges(Frozen):
    """Cell 0 is the order of a round. The others are each a squad, at some strength, against a box of the enemy's."""

    cells: Array[Int32]
    """By own box, shifted by `SQUAD_BITS`, plus squad: the cell less the enemy's box, shifted by `GUIDE_BITS`."""
    guide: Array[Int32]
    """By cell, shifted by `GUIDE_BITS`, plus a draw's top bits: the first outcome that such a draw could pick."""
    thresholds: Array[int]
    outcomes: Array[int]
    losses: Array[Array[Int32]]
    """By box: the figures that its side has in, and then for each squad its dead and the health that it has lost."""


@entry
def play_merged(
    step: Step, merges: Merges, seed: int, first: int, winners: Array[Int8], counts: Counts, log: Array[Array[int]]
) -> None:
    """If `log` has room, it gets the only bout: [round; each squad's totals so far, and last the order]."""
    lanes = free = min(LANES, len(winners))
    begun = ended = 0
    for lane in range(lanes):
        step.free[lane] = lane
    while ended < len(winners):
        for lane in step.free[0:free]:
            _line_up(step, lane, begun if begun < len(winners) else IDLE, stream_key(seed, first + begun))
            begun += 1
        _begin_round(step, merges, lanes)
        for turn in range(step.squad_count):
            _aim(step, lanes, turn)
            _fire(step, merges, lanes)
        for squad in range(MOST_SQUADS + 1 if len(log) else 0):
            log[step.round[0] - 1][squad] = step.totals[squad][0] if squad < MOST_SQUADS else step.order[0]
        free = _end_round(step, lanes)
        for lane in step.free[0:free]:
            _add_bout(step, lane, winners, counts)
        ended += free
    _add_ends(step, merges, counts)


@inlined
def _line_up(step: Step, lane: int, bout: int, key: np.uint64) -> None:
    step.bout[lane], step.key[lane], step.round[lane] = bout, key, 0
    step.boxes[0][lane], step.boxes[1][lane] = step.top[0], step.top[1]
    step.leader[lane], step.lead_changes[lane], step.trailed[lane] = LEVEL, 0, 0
    for squad in range(step.squad_count):
        step.totals[squad][lane] = 0


@inlined
def _begin_round(step: Step, merges: Merges, lanes: int) -> None:
    """An order that lasts is drawn again from the first round's luck."""
    order_lasts = step.order_lasts
    for lane in range(lanes):
        step.round[lane] += 1
        step.lot[lane] = draw_at(step.key[lane], moment_of_order(1 if order_lasts else step.round[lane]))
    for lane in range(lanes):
        step.order[lane] = _outcome(merges, _top_bits(step.lot[lane]), step.lot[lane])
    for lane in range(lanes if step.firing_from else 0):
        step.boxes[AS_IT_BEGAN][lane], step.boxes[AS_IT_BEGAN + 1][lane] = step.boxes[0][lane], step.boxes[1][lane]


@inlined
def _aim(step: Step, lanes: int, turn: int) -> None:
    """Find whose turn it is, draw its lot, and work out where to look that up."""
    second_squads, firing_from = step.second_squads, step.firing_from & AS_IT_BEGAN
    for lane in range(lanes):
        squad = step.order[lane] >> SQUAD_BITS * turn & 2**SQUAD_BITS - 1
        own = either(squad >= second_squads, step.boxes[firing_from][lane], step.boxes[firing_from + 1][lane])
        enemy = either(squad >= second_squads, step.boxes[1][lane], step.boxes[0][lane])
        lot = draw_at(step.key[lane], moment_of_go(step.round[lane], squad))
        step.squad[lane], step.lot[lane] = squad, lot
        step.firing[lane] = own << SQUAD_BITS | squad
        step.aimed[lane] = enemy << GUIDE_BITS | _top_bits(lot)


@inlined
def _fire(step: Step, merges: Merges, lanes: int) -> None:
    for lane in range(lanes):
        place = merges.cells[step.firing[lane]] + step.aimed[lane]
        step.outcome[lane] = _outcome(merges, place, step.lot[lane])
    for squad in range(step.squad_count):
        enemy = int(squad < step.second_squads)
        for lane in range(lanes):
            outcome = step.outcome[lane] * (step.squad[lane] == squad)
            step.totals[squad][lane] += outcome
            step.boxes[enemy][lane] += outcome & FIELD


@inlined
def _top_bits(lot: int) -> int:
    return lot >> 63 - GUIDE_BITS


@inlined
def _outcome(merges: Merges, place: int, lot: int) -> int:
    """From a place in the guide, which seldom falls short."""
    outcome = merges.guide[place]
    while lot >= merges.thresholds[outcome]:
        outcome += 1
    return merges.outcomes[outcome]


@inlined
def _end_round(step: Step, lanes: int) -> int:
    """Note who leads. Returns how many bouts have ended, whose lanes are then first in `step.free`."""
    top_a, top_b, bottom_a, bottom_b = step.top[0], step.top[1], step.bottom[0], step.bottom[1]
    round_limit = step.round_limit
    full_a, full_b = np.int32(bottom_a - top_a), np.int32(bottom_b - top_b)  # short numbers multiply sooner
    for lane in range(lanes):
        a, b = bottom_a - step.boxes[0][lane], bottom_b - step.boxes[1][lane]
        stronger, trailing = compare(np.int32(a), full_a, np.int32(b), full_b)  # type: ignore[arg-type]
        step.leader[lane], step.lead_changes[lane] = pass_lead(step.leader[lane], step.lead_changes[lane], stronger)
        step.trailed[lane] |= trailing
        step.is_over[lane] = ((a == 0) | (b == 0) | (step.round[lane] == round_limit)) & (step.bout[lane] != IDLE)
    free = 0
    for lane in range(lanes):
        step.free[free] = lane
        free += step.is_over[lane]
    return free


@inlined
def _add_bout(step: Step, lane: int, winners: Array[Int8], counts: Counts) -> None:
    """What follows from the last boxes alone is left to `_add_ends`. A winner has taken the lead already."""
    a, b = step.boxes[0][lane], step.boxes[1][lane]
    a_out, b_out = a == step.bottom[0], b == step.bottom[1]
    step.ends[a_out + 2 * b_out][a] += 1
    step.ends[a_out + 2 * b_out][b] += 1
    winners[step.bout[lane]] = winner = winner_of(a_out, b_out)
    add_course(counts, step.round[lane], step.lead_changes[lane])
    counts.comebacks[winner & 1] += step.trailed[lane] >> winner & 1  # a draw has no bit
    for squad in range(step.squad_count):
        totals = step.totals[squad][lane]
        add_measure(counts, squad, tally.DEALT, totals & FIELD, 1)
        add_measure(counts, squad, tally.ATTACKS, totals >> FIELD_BITS & FIELD, 1)
        if step.can_waste:
            add_measure(counts, squad, tally.WASTED, totals >> 2 * FIELD_BITS, 1)


@inlined
def _add_ends(step: Step, merges: Merges, counts: Counts) -> None:
    """Each bout is in `step.ends` once for each side."""
    for out in range(4):
        a_out, b_out = out & 1 != 0, out & 2 != 0
        winner = winner_of(a_out, b_out)
        for box in range(step.bottom[1] + 1):
            bouts, side = step.ends[out][box], int(box >= step.top[1])
            health, full_health = step.bottom[side] - box, step.bottom[side] - step.top[side]
            counts.results[winner][ending_of(a_out, b_out)] += bouts * (side == 0)
            add_side(counts, side, side == winner, merges.losses[box][0], health, full_health, bouts)
            for squad in range(step.squad_count):
                add_measure(counts, squad, tally.DEAD, merges.losses[box][1 + 2 * squad], bouts)
                add_measure(counts, squad, tally.TAKEN, merges.losses[box][2 + 2 * squad], bouts)
