"""The kernel of small plain bouts: one draw settles a squad's whole volley (see `packing/merged.py`).

Many bouts are played in step, each in a lane that the next bout takes over when it ends. Every step is a loop over the
lanes with no branch on luck. The loops that look nothing up are kept apart from those that do, so that the compiler can
work on several lanes with each instruction.
"""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fairfight.sim import tally
from fairfight.sim.bout.kernel.order import moment_of_go, moment_of_order
from fairfight.sim.bout.kernel.quick import either, ending_of, winner_of
from fairfight.sim.engine.lead import LEVEL
from fairfight.sim.engine.score import Counts, add_course, add_measure, add_side, compare, pass_lead
from fairfight.sim.native.compiling import entry, inlined, stamp
from fairfight.sim.native.luck import draw_at, stream_key
from fairfight.sim.native.records import record
from fairfight.sim.rules.bout import endings

LANES = 64
MOST_SQUADS = 7
MOST_RUNGS = 2_000
SQUAD_BITS = 3
"""An order of squads is one number with so many bits for each, the first lowest."""
FIELD_BITS = 21
FIELD = 2**FIELD_BITS - 1
"""A volley's outcome is one number, so that a bout's add up. From the lowest bits: rungs fallen, attacks, waste."""
GUIDE_BITS = 7
AS_IT_BEGAN = 2
IDLE = -1

_BY_LANE = (np.int64, LANES)

STEP = record(
    squad_count=np.int64,
    second_squads=np.int64,  # the first squad of the second side
    firing_from=np.int64,  # `AS_IT_BEGAN` where sides fire together, else 0
    order_lasts=np.int64,
    round_limit=np.int64,
    top=(np.int64, 2),  # each side's first rung; the second side's are numbered after the first's
    bottom=(np.int64, 2),
    # Each lane's bout:
    bout=_BY_LANE,  # its place in `winners`, or `IDLE`
    key=(np.uint64, LANES),
    round=_BY_LANE,
    order=_BY_LANE,
    rungs=(np.int64, (AS_IT_BEGAN + 2, LANES)),  # of each side, and again as they were when the round began
    totals=(np.int64, (MOST_SQUADS, LANES)),  # the outcomes of each squad's volleys, added up
    leader=_BY_LANE,
    lead_changes=_BY_LANE,
    trailed=_BY_LANE,
    is_over=_BY_LANE,
    # The draw that each lane is settling:
    lot=_BY_LANE,
    squad=_BY_LANE,
    firing=_BY_LANE,  # in `Volleys.cells`
    aimed=_BY_LANE,  # what the enemy's rung and the lot add to that cell's place in `Volleys.guide`
    outcome=_BY_LANE,
    # For all lanes:
    free=_BY_LANE,  # those whose bouts have just ended
    ends=(np.int64, (2, 2, MOST_RUNGS)),  # bouts so far, by whether each side was out, and by each side's last rung
)

Step = Any
Log = NDArray[np.int64]


class Volleys(NamedTuple):
    """Cell 0 is the order of a round. The others are each a squad, at some strength, against a rung of the enemy's."""

    cells: NDArray[np.int32]
    """By own rung, shifted by `SQUAD_BITS`, plus squad: the cell less the enemy's rung, shifted by `GUIDE_BITS`."""
    guide: NDArray[np.int32]
    """By cell, shifted by `GUIDE_BITS`, plus a draw's top bits: the first outcome that such a draw could pick."""
    thresholds: NDArray[np.int64]
    outcomes: NDArray[np.int64]
    losses: NDArray[np.int32]
    """[rung; squad; its dead, the health that it has lost, and the figures that the rung's side has in]"""


@cache
def merged_kernel() -> Callable[[Step, Volleys, int, int, NDArray[np.int8], Counts, Log], None]:
    sources = stamp(Path(__file__).parent, Path(endings.__file__))

    @entry
    def play_merged_bouts(
        step: Step, volleys: Volleys, seed: int, first: int, winners: NDArray[np.int8], counts: Counts, log: Log
    ) -> None:
        """If `log` has room, it gets the only bout: [round; each squad's totals so far, and last the order]."""
        _ = sources
        lanes = free = min(LANES, len(winners))
        begun = ended = 0
        for lane in range(lanes):
            step.free[lane] = lane
        while ended < len(winners):
            for place in range(free):
                _line_up(
                    step, step.free[place], begun if begun < len(winners) else IDLE, stream_key(seed, first + begun)
                )
                begun += 1
            _begin_round(step, volleys, lanes)
            for turn in range(step.squad_count):
                _aim(step, lanes, turn)
                _fire(step, volleys, lanes)
            for squad in range(MOST_SQUADS + 1 if len(log) else 0):
                log[step.round[0] - 1, squad] = step.totals[squad, 0] if squad < MOST_SQUADS else step.order[0]
            free = _end_round(step, lanes)
            for place in range(free):
                _add_bout(step, step.free[place], winners, counts)
            ended += free
        _add_ends(step, volleys, counts)

    return play_merged_bouts


@inlined
def _line_up(step: Step, lane: int, bout: int, key: np.uint64) -> None:
    step.bout[lane], step.key[lane], step.round[lane] = bout, key, 0
    step.rungs[0, lane], step.rungs[1, lane] = step.top[0], step.top[1]
    step.leader[lane], step.lead_changes[lane], step.trailed[lane] = LEVEL, 0, 0
    for squad in range(step.squad_count):
        step.totals[squad, lane] = 0


@inlined
def _begin_round(step: Step, volleys: Volleys, lanes: int) -> None:
    """An order that lasts is drawn again from the first round's luck."""
    order_lasts = step.order_lasts
    for lane in range(lanes):
        step.round[lane] += 1
        step.lot[lane] = draw_at(step.key[lane], moment_of_order(1 if order_lasts else step.round[lane]))
    for lane in range(lanes):
        step.order[lane] = _outcome(volleys, _top_bits(step.lot[lane]), step.lot[lane])
    for lane in range(lanes if step.firing_from else 0):
        step.rungs[AS_IT_BEGAN, lane], step.rungs[AS_IT_BEGAN + 1, lane] = step.rungs[0, lane], step.rungs[1, lane]


@inlined
def _aim(step: Step, lanes: int, turn: int) -> None:
    """Find whose turn it is, draw its lot, and work out where to look that up."""
    second_squads, firing_from = step.second_squads, step.firing_from & AS_IT_BEGAN
    for lane in range(lanes):
        squad = step.order[lane] >> SQUAD_BITS * turn & 2**SQUAD_BITS - 1
        own = either(squad >= second_squads, step.rungs[firing_from, lane], step.rungs[firing_from + 1, lane])
        enemy = either(squad >= second_squads, step.rungs[1, lane], step.rungs[0, lane])
        lot = draw_at(step.key[lane], moment_of_go(step.round[lane], squad))
        step.squad[lane], step.lot[lane] = squad, lot
        step.firing[lane] = own << SQUAD_BITS | squad
        step.aimed[lane] = enemy << GUIDE_BITS | _top_bits(lot)


@inlined
def _fire(step: Step, volleys: Volleys, lanes: int) -> None:
    for lane in range(lanes):
        place = volleys.cells[step.firing[lane]] + step.aimed[lane]
        step.outcome[lane] = _outcome(volleys, place, step.lot[lane])
    for squad in range(step.squad_count):
        enemy = int(squad < step.second_squads)
        for lane in range(lanes):
            outcome = step.outcome[lane] * (step.squad[lane] == squad)
            step.totals[squad, lane] += outcome
            step.rungs[enemy, lane] += outcome & FIELD


@inlined
def _top_bits(lot: int) -> int:
    return lot >> 63 - GUIDE_BITS


@inlined
def _outcome(volleys: Volleys, place: int, lot: int) -> int:
    """From a place in the guide, which seldom falls short."""
    outcome = volleys.guide[place]
    while lot >= volleys.thresholds[outcome]:
        outcome += 1
    return volleys.outcomes[outcome]  # type: ignore[no-any-return]


@inlined
def _end_round(step: Step, lanes: int) -> int:
    """Note who leads. Returns how many bouts have ended, whose lanes are then first in `step.free`."""
    (top_a, top_b), (bottom_a, bottom_b), round_limit = step.top, step.bottom, step.round_limit
    full_a, full_b = np.int32(bottom_a - top_a), np.int32(bottom_b - top_b)  # short numbers multiply sooner
    for lane in range(lanes):
        a, b = bottom_a - step.rungs[0, lane], bottom_b - step.rungs[1, lane]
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
def _add_bout(step: Step, lane: int, winners: NDArray[np.int8], counts: Counts) -> None:
    """What follows from the last rungs alone is left to `_add_ends`. A winner has taken the lead already."""
    a, b = step.rungs[0, lane], step.rungs[1, lane]
    a_out, b_out = a == step.bottom[0], b == step.bottom[1]
    step.ends[int(a_out), int(b_out), a] += 1
    step.ends[int(a_out), int(b_out), b] += 1
    winners[step.bout[lane]] = winner = winner_of(a_out, b_out)
    add_course(counts, step.round[lane], step.lead_changes[lane])
    for side in range(2):
        counts.comebacks[side] += step.trailed[lane] >> side & (side == winner)
    for squad in range(step.squad_count):
        totals = step.totals[squad, lane]
        add_measure(counts, squad, tally.DEALT, totals & FIELD, 1)
        add_measure(counts, squad, tally.ATTACKS, totals >> FIELD_BITS & FIELD, 1)
        add_measure(counts, squad, tally.WASTED, totals >> 2 * FIELD_BITS, 1)


@inlined
def _add_ends(step: Step, volleys: Volleys, counts: Counts) -> None:
    """Each bout is in `step.ends` once for each side."""
    for out in range(4):
        a_out, b_out = out & 1 != 0, out & 2 != 0
        winner = winner_of(a_out, b_out)
        for rung in range(step.bottom[1] + 1):
            bouts, side = step.ends[int(a_out), int(b_out), rung], int(rung >= step.top[1])
            health, full_health = step.bottom[side] - rung, step.bottom[side] - step.top[side]
            counts.results[winner, ending_of(a_out, b_out)] += bouts * (side == 0)
            add_side(counts, side, side == winner, volleys.losses[rung, 0, 2], health, full_health, bouts)
            for squad in range(step.squad_count):
                add_measure(counts, squad, tally.DEAD, volleys.losses[rung, squad, 0], bouts)
                add_measure(counts, squad, tally.TAKEN, volleys.losses[rung, squad, 1], bouts)
