"""The kernel of small plain bouts: one draw settles a squad's whole volley (see `merging.py`).

Many bouts are played in step, each in a lane that the next bout takes over when it ends. Every step is a loop over the
lanes with no branch on luck. The loops that look nothing up are kept apart from those that do, so that the compiler can
work on several lanes with each instruction.

One draw gives the top bits of all of a round's lots. They settle most, and only the others have the rest drawn.
"""

from typing import Annotated

import numpy as np

from fairfight.sim import tally
from fairfight.sim.engine.lead import LEVEL, compare, pass_lead
from fairfight.sim.engine.lots import MOMENTS, moment_of_order
from fairfight.sim.engine.score import Counts, add_course, add_measure, add_side
from fairfight.sim.native.compiling import entry, inlined
from fairfight.sim.native.instructions import lowest_bit
from fairfight.sim.native.luck import first_draw, lot_at, scrambled, stream_key
from fairfight.sim.native.records import Array, Frozen, Int8, Int32, Record, record
from fairfight.sim.shortcuts.fixed_rounds import either, ending_of, winner_of

VECTORISE = True
LANES = 64
"""Each is a bit of one number."""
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
_A_SQUAD, _THE_ORDER = 2**SQUAD_BITS - 1, MOST_SQUADS
_FOR_TOPS = np.uint64(first_draw(moment_of_order(0)))
_A_ROUND, _A_LOT = (np.uint64((first_draw(moments) - first_draw(0)) % 2**64) for moments in (MOMENTS, 1))

ByLane = Annotated[Array[int], LANES]
LuckByLane = Annotated[Array[np.uint64], LANES]
ByBox = Annotated[Array[int], MOST_BOXES]


@record
class Step(Record):
    """The lanes come first, to lie evenly in the processor's cache."""

    # Each lane's bout:
    bout: ByLane  # its place in `winners`, or `IDLE`
    luck: LuckByLane  # where this round's begins
    tops: LuckByLane  # a byte for each squad's lot, and the last for the order's
    round: ByLane  # that it has finished
    order: ByLane
    kept: ByLane  # its order, if that lasts
    boxes: Annotated[Array[ByLane], AS_IT_BEGAN + 2]  # of each side, and again as they were when the round began
    totals: Annotated[Array[ByLane], MOST_SQUADS]  # the outcomes of each squad's volleys, added up
    leader: ByLane
    lead_changes: ByLane
    trailed: ByLane
    is_over: ByLane
    # The draw that each lane is settling:
    firing: ByLane  # in `Merges.cells`
    aimed: ByLane  # its place in `Merges.guide`, once that cell's is added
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
    """By cell, shifted by `GUIDE_BITS`, plus a draw's top bits: twice the first outcome that such a draw could
    pick, plus 1 if it could pick another."""
    thresholds: Array[int]
    outcomes: Array[int]
    losses: Array[Array[Int32]]
    """By box: the figures that its side has in, and then for each squad its dead and the health that it has lost."""


@entry
def play_merged(
    step: Step, merges: Merges, seed: int, first: int, winners: Array[Int8], counts: Counts, log: Array[Array[int]]
) -> None:
    """If `log` has room, it gets the only bout: [round; each squad's totals so far, and last the order]."""
    free, begun, ended = LANES, 0, 0
    for lane in range(LANES):
        step.free[lane] = lane
    while ended < len(winners):
        for lane in step.free[0:free]:
            _line_up(step, lane, begun if begun < len(winners) else IDLE, stream_key(seed, first + begun))
            begun += 1
        _begin_round(step, merges)
        for turn in range(step.squad_count):
            _aim(step, turn)
            _fire(step, merges)
        for squad in range(MOST_SQUADS + 1 if len(log) else 0):
            log[step.round[0]][squad] = step.totals[squad][0] if squad < MOST_SQUADS else step.order[0]
        free = _end_round(step)
        for lane in step.free[0:free]:
            _add_bout(step, lane, winners, counts)
        ended += free
    _add_ends(step, merges, counts)


@inlined
def _line_up(step: Step, lane: int, bout: int, key: np.uint64) -> None:
    step.bout[lane], step.luck[lane], step.round[lane] = bout, key + _FOR_TOPS, 0
    step.boxes[0][lane], step.boxes[1][lane] = step.top[0], step.top[1]
    step.leader[lane], step.lead_changes[lane], step.trailed[lane] = LEVEL, 0, 0
    for squad in range(step.squad_count):
        step.totals[squad][lane] = 0


@inlined
def _begin_round(step: Step, merges: Merges) -> None:
    """An order that lasts is kept from the first."""
    unsure = 0
    for lane in range(LANES):
        step.luck[lane] += _A_ROUND
        step.tops[lane] = scrambled(step.luck[lane])
    for lane in range(LANES):
        unsure += unsure + _look_up(merges, _top_bits(step, lane, _THE_ORDER), step.order, lane)
    while unsure:
        lane, unsure = LANES - 1 - lowest_bit(unsure), unsure & unsure - 1
        step.order[lane] = _settle(step, merges, lane, _top_bits(step, lane, _THE_ORDER), _THE_ORDER)
    for lane in range(LANES if step.order_lasts else 0):
        step.order[lane] = step.kept[lane] = either(step.round[lane] > 0, step.order[lane], step.kept[lane])
    for lane in range(LANES if step.firing_from else 0):
        step.boxes[AS_IT_BEGAN][lane], step.boxes[AS_IT_BEGAN + 1][lane] = step.boxes[0][lane], step.boxes[1][lane]


@inlined
def _aim(step: Step, turn: int) -> None:
    """Find whose turn it is, and work out where to look its volley up."""
    second_squads, firing_from = step.second_squads, step.firing_from & AS_IT_BEGAN
    for lane in range(LANES):
        squad = step.order[lane] >> SQUAD_BITS * turn & _A_SQUAD
        a, b = step.boxes[0][lane], step.boxes[1][lane]
        a_fires, b_fires = step.boxes[firing_from][lane], step.boxes[firing_from + 1][lane]
        step.firing[lane] = either(squad >= second_squads, a_fires, b_fires) << SQUAD_BITS | squad
        step.aimed[lane] = either(squad >= second_squads, b, a) << GUIDE_BITS | _top_bits(step, lane, squad)


@inlined
def _fire(step: Step, merges: Merges) -> None:
    unsure = 0
    for lane in range(LANES):
        step.aimed[lane] += merges.cells[step.firing[lane]]
    for lane in range(LANES):
        unsure += unsure + _look_up(merges, step.aimed[lane], step.outcome, lane)
    while unsure:
        lane, unsure = LANES - 1 - lowest_bit(unsure), unsure & unsure - 1
        step.outcome[lane] = _settle(step, merges, lane, step.aimed[lane], step.firing[lane] & _A_SQUAD)
    for squad in range(step.squad_count):
        enemy = int(squad < step.second_squads)
        for lane in range(LANES):
            outcome = step.outcome[lane] * (step.firing[lane] & _A_SQUAD == squad)
            step.totals[squad][lane] += outcome
            step.boxes[enemy][lane] += outcome & FIELD


@inlined
def _top_bits(step: Step, lane: int, squad: int) -> int:
    return int(np.int64(step.tops[lane] >> np.uint64(8 * squad + 8 - GUIDE_BITS))) & (1 << GUIDE_BITS) - 1


@inlined
def _look_up(merges: Merges, place: int, outcomes: Array[int], lane: int) -> int:
    """Its outcome, as far as the top bits of its lot can tell. Returns 1 if they cannot."""
    guided = merges.guide[place]
    outcomes[lane] = merges.outcomes[guided >> 1]
    return guided & 1


@inlined
def _settle(step: Step, merges: Merges, lane: int, place: int, squad: int) -> int:
    """Its outcome, once the rest of its lot is drawn."""
    rest, outcome = lot_at(step.luck[lane] + _A_LOT * np.uint64(squad + 1)), merges.guide[place] >> 1
    lot = _top_bits(step, lane, squad) << 63 - GUIDE_BITS | rest >> GUIDE_BITS & ~1
    outcome += lot >= merges.thresholds[outcome]
    while lot >= merges.thresholds[outcome]:
        outcome += 1
    return merges.outcomes[outcome]


@inlined
def _end_round(step: Step) -> int:
    """Note who leads. Returns how many bouts have ended, whose lanes are then first in `step.free`."""
    top_a, top_b, bottom_a, bottom_b = step.top[0], step.top[1], step.bottom[0], step.bottom[1]
    round_limit = step.round_limit
    full_a, full_b = np.int32(bottom_a - top_a), np.int32(bottom_b - top_b)  # short numbers multiply sooner
    for lane in range(LANES):
        a, b = bottom_a - step.boxes[0][lane], bottom_b - step.boxes[1][lane]
        stronger, trailing = compare(np.int32(a), full_a, np.int32(b), full_b)  # type: ignore[arg-type]
        step.leader[lane], step.lead_changes[lane] = pass_lead(step.leader[lane], step.lead_changes[lane], stronger)
        step.trailed[lane] |= trailing
        step.round[lane] += 1
        step.is_over[lane] = ((a == 0) | (b == 0) | (step.round[lane] == round_limit)) & (step.bout[lane] != IDLE)
    free = 0
    for lane in range(LANES):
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
