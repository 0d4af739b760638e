"""The kernel of small plain bouts: one draw settles a squad's whole volley (see `merging.py`).

Many bouts are played in step, a round at a time. One bout's volleys each wait on the last, but those of different bouts
do not, so the processor overlaps them. Next to nothing branches on luck, since such a branch is often guessed wrong.
Places are unsigned, which spares each look-up numba's test for counting from the end.
"""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fairfight.sim import tally
from fairfight.sim.bout import endings
from fairfight.sim.bout.kernel import fight as f
from fairfight.sim.kernel.compiling import entry, inlined, stamp
from fairfight.sim.kernel.luck import draw_at, stream_key
from fairfight.sim.kernel.records import record
from fairfight.sim.kernel.score import SCORE, Counts, add_game

IN_STEP = 256
MOST_SQUADS = 7
SQUAD_BITS = 3
"""An order of squads is one number with so many bits for each, the first lowest."""
FIELD_BITS = 21
FIELD = 2**FIELD_BITS - 1
"""A volley's outcome is one number, so that a bout's add up. From the lowest bits: rungs fallen, attacks, waste."""
GUIDE_BITS = 7

LANE = record(
    key=np.uint64,
    rungs=(np.uint32, 4),  # of each side, and then as they were when the round began
    order=np.uint32,
    rounds=np.uint32,
    lead=np.int64,  # the first side's, when it was last not 0
    lead_changes=np.int64,
    best_lead=np.int64,
    worst_lead=np.int64,
    totals=(np.int64, MOST_SQUADS + 1),
)

STEP = record(
    squad_count=np.int64,
    second_squads=np.uint64,  # the first squad of the second side
    firing_from=np.uint64,  # 2 where sides fire together, with the rungs that they began the round on; else 0
    order_lasts=np.int64,
    rounds=np.int64,
    bottom=(np.int64, 2),  # the second side's rungs are numbered after the first's
    live=(np.uint32, IN_STEP),
    lanes=(LANE, IN_STEP),
    score=SCORE,
)

Step = Any
Lane = Any
Log = NDArray[np.int64]


class Volleys(NamedTuple):
    """Cell 0 is the order of a round. The others are each a squad, at some strength, against a rung of the enemy's."""

    cells: NDArray[np.int32]
    """By own rung, shifted by `SQUAD_BITS`, plus squad. Add the enemy's rung to get the cell."""
    guide: NDArray[np.uint32]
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
        """If `log` has room, it gets the first bout: [round; each squad's totals so far, and last the order]."""
        _ = sources
        for start in range(0, len(winners), IN_STEP):
            count = min(IN_STEP, len(winners) - start)
            for lane in range(count):
                _line_up(step, lane, stream_key(seed, first + start + lane))
            live, number = count, 0
            while live and number < step.rounds:
                number += 1
                _play_round(step, volleys, live, number)
                live = _end_round(step, live, number)
                for squad in range(MOST_SQUADS + 1 if len(log) else 0):
                    log[number - 1, squad] = step.lanes[0].totals[squad] if squad < MOST_SQUADS else step.lanes[0].order
            for lane in range(count):
                winners[start + lane] = _add_bout(step, volleys, step.lanes[lane], counts)

    return play_merged_bouts


@inlined
def _line_up(step: Step, place: int, key: np.uint64) -> None:
    lane = step.lanes[place]
    step.live[place], lane.key = place, key
    lane.rungs[0] = lane.rungs[2] = 0
    lane.rungs[1] = lane.rungs[3] = step.bottom[0] + 1
    lane.lead = lane.lead_changes = lane.best_lead = lane.worst_lead = 0
    for squad in range(MOST_SQUADS + 1):
        lane.totals[squad] = 0


@inlined
def _play_round(step: Step, volleys: Volleys, live: int, number: int) -> None:
    moment, second_squads, firing_from = (number + 1) * f.MOMENTS, step.second_squads, step.firing_from
    for place in range(live if number == 1 or not step.order_lasts else 0):
        lane = step.lanes[step.live[np.uint64(place)]]
        lane.order = _outcome(volleys, 0, draw_at(lane.key, moment))
    for turn in range(step.squad_count):
        for place in range(live):
            lane = step.lanes[step.live[np.uint64(place)]]
            squad = np.uint64(lane.order >> SQUAD_BITS * turn & 2**SQUAD_BITS - 1)
            side, enemy = np.uint64(squad >= second_squads), np.uint64(squad < second_squads)
            cell = volleys.cells[np.uint64(lane.rungs[side + firing_from] << SQUAD_BITS) + squad] + lane.rungs[enemy]
            outcome = _outcome(volleys, cell, draw_at(lane.key, moment + 1 + int(squad)))
            lane.totals[squad] += outcome
            lane.rungs[enemy] += outcome & FIELD


@inlined
def _outcome(volleys: Volleys, cell: int, lot: int) -> int:
    outcome = np.uint64(volleys.guide[np.uint64(cell << GUIDE_BITS | lot >> 63 - GUIDE_BITS)])
    outcome += np.uint64(lot >= volleys.thresholds[outcome])
    while lot >= volleys.thresholds[outcome]:
        outcome += np.uint64(1)
    return volleys.outcomes[outcome]  # type: ignore[no-any-return]


@inlined
def _end_round(step: Step, live: int, number: int) -> int:
    """Note who leads, as `score.note_lead` does. Returns how many bouts go on, which are then first in `step.live`."""
    going_on, (bottom_a, bottom_b) = np.uint64(0), step.bottom
    full_a, full_b = bottom_a, bottom_b - bottom_a - 1
    for place in range(live):
        which = step.live[np.uint64(place)]
        lane = step.lanes[which]
        lane.rungs[2], lane.rungs[3], lane.rounds = lane.rungs[0], lane.rungs[1], number
        health_a, health_b = bottom_a - lane.rungs[0], bottom_b - lane.rungs[1]
        lead = health_a * full_b - health_b * full_a
        lane.lead_changes += lead * lane.lead < 0
        lane.lead = lead + lane.lead * (lead == 0)
        lane.best_lead, lane.worst_lead = max(lane.best_lead, lead), min(lane.worst_lead, lead)
        step.live[going_on] = which
        going_on += np.uint64(health_a * health_b > 0)
    return int(going_on)


@inlined
def _add_bout(step: Step, volleys: Volleys, lane: Lane, counts: Counts) -> int:
    """Returns the winner."""
    score, a, b = step.score, lane.rungs[0], lane.rungs[1]
    score.health[0], score.health[1] = step.bottom[0] - a, step.bottom[1] - b
    score.standing[0], score.standing[1] = volleys.losses[a, 0, 2], volleys.losses[b, 0, 2]
    whole = score.full_health[0] * score.full_health[1]
    score.trailed[0], score.trailed[1] = -4 * lane.worst_lead >= whole, 4 * lane.best_lead >= whole
    score.leader, score.lead_changes = -1, lane.lead_changes  # the winner's taking the lead is counted already
    for squad in range(step.squad_count):
        totals, outcome = score.squads[squad], lane.totals[squad]
        totals[tally.DEALT], totals[tally.WASTED] = outcome & FIELD, outcome >> 2 * FIELD_BITS
        totals[tally.ATTACKS] = outcome >> FIELD_BITS & FIELD
        rung = a if squad < step.second_squads else b
        totals[tally.DEAD], totals[tally.TAKEN] = volleys.losses[rung, squad, 0], volleys.losses[rung, squad, 1]
    sides_in = (score.health[0] > 0) + (score.health[1] > 0)
    winner = int(score.health[0] == 0) if sides_in == 1 else endings.DRAW
    ending = endings.WIPED_OUT if sides_in == 1 else endings.ROUND_LIMIT if sides_in else endings.BOTH_OUT
    add_game(counts, score, winner, ending, lane.rounds)
    return winner
