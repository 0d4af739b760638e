"""Judging and ranking steps by what they do to the wins."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from fairfight.analysis.answer import ROUNDING, Estimate
from fairfight.analysis.estimates.differences import real_among
from fairfight.analysis.matchups.targets import Target
from fairfight.analysis.playing.shifts import Shift
from fairfight.analysis.questions.weights.steps import Step
from fairfight.analysis.tables import moves
from fairfight.analysis.tables.moves import Move

CLIFF_FROM = 0.01
"""A side that wins less than this has no cliff left to fall from."""


@dataclass(eq=False)
class Weight:
    step: Step
    shift: Shift
    verdict: str
    """`clear`, `cliff`, `others only`, `unresolved` or `no effect`."""
    moves_first: bool
    """Whether the first side's wins surely move."""
    rest: Move
    """What it surely does to the draws and the other sides."""
    rank: int | None = None
    """By size, among those that are clear. Those that cannot be told apart share one."""
    tied: bool = False
    worth: Estimate | None = None

    @property
    def change(self) -> Estimate:
        return self.shift.of().change


def weigh(steps: Sequence[Step], found: Sequence[Shift]) -> list[Weight]:
    real = real_among([shift.of() for shift in found])
    judged = moves.judged([(Target("", shift.after.matchup, ()), shift) for shift in found])
    weighed = []
    for step, sure, move in zip(steps, real, judged, strict=True):
        rest = replace(move, real=tuple(measure for measure in move.real if measure in ("draws", "other")))
        weighed.append(Weight(step, move.shift, _verdict(move.shift, sure, bool(rest.real)), sure, rest))
    return weighed


def _verdict(shift: Shift, moves_first: bool, moves_rest: bool) -> str:
    if moves_first or moves_rest:
        return "cliff" if shut_out(shift) is not None else "clear" if moves_first else "others only"
    return "no effect" if shift.is_nothing or not shift.of().change.margin else "unresolved"


def shut_out(shift: Shift) -> int | None:
    """The side that had a chance, and now never wins."""
    sides = range(len(shift.before.matchup.sides))
    out = (side for side in sides if shift.before.win(side).low > CLIFF_FROM and not shift.after.win(side).value)
    return next(out, None)


def rank(clear: Sequence[Weight]) -> None:
    """Gains tie only with gains, and losses with losses."""
    leaders: dict[bool, Weight] = {}
    for place, weight in enumerate(clear, 1):
        change, leader = weight.change, leaders.get(weight.change.value > 0)
        if leader and change.low - ROUNDING <= leader.change.high and leader.change.low <= change.high + ROUNDING:
            weight.rank, weight.tied, leader.tied = leader.rank, True, True
        else:
            weight.rank, leaders[change.value > 0] = place, weight


def grouped(weighed: Sequence[Weight]) -> dict[str, list[Weight]]:
    groups: dict[str, list[Weight]] = {}
    for weight in weighed:
        groups.setdefault(weight.step.stat, []).append(weight)
    return groups
