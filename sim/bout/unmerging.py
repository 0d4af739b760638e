"""Taking the volleys of a merged bout apart again, for a replay.

The kernel logs each volley's outcome. Single attacks that fit it are drawn here, from a side stream.
"""

from collections import defaultdict
from collections.abc import Iterator
from random import Random
from typing import Any

import numpy as np

from fairfight.sim.bout.kernel import fight as f
from fairfight.sim.bout.kernel.merged import FIELD, FIELD_BITS, MOST_SQUADS, SQUAD_BITS
from fairfight.sim.bout.packing.merged import Blow, Merged
from fairfight.sim.native import layout
from fairfight.sim.native.records import blank


def unmerged(merged: Merged, log: Any, rng: Random) -> Iterator[Any]:
    """The notes that the figure-by-figure kernel would have made. `log` has a row for each round played."""
    plan, rungs = merged.plan, [0, 0]
    for number, (order, outcomes) in enumerate(
        zip(log[:, MOST_SQUADS], np.diff(log, axis=0, prepend=0), strict=True), 1
    ):
        firing_from, last_go = list(rungs) if plan.settings.order == "simultaneous" else rungs, None
        for turn in range(len(plan.squads)):
            own = order >> SQUAD_BITS * turn & 2**SQUAD_BITS - 1
            squad = plan.squads[own]
            enemy, attacker = merged.ladders[1 - squad.side], _front(merged, own, firing_from[squad.side])
            for made, damage in enumerate(
                _damage_rolled(merged.blows[own], rungs[1 - squad.side], int(outcomes[own]), rng)
            ):
                rung, figure = rungs[1 - squad.side], attacker + made // squad.volley
                target, lost = _front(merged, enemy.front[rung], rung), min(damage, enemy.left[rung])
                if last_go != (go := own if plan.settings.goes_by == "squad" else squad.side):
                    yield _note(f.GO, number, figure, figure)
                yield _note(f.ATTACK, number, figure, target, damage=damage)
                if lost:
                    yield _note(f.HURT, number, target, target, lost, left=enemy.left[rung] - lost)
                if lost == enemy.left[rung]:
                    yield _note(f.LOST, number, target, target)
                rungs[1 - squad.side], last_go = rung + int(lost), go


def _front(merged: Merged, squad: int, rung: int) -> int:
    """The squad's first figure that is still in."""
    contingent = merged.plan.squads[squad]
    return contingent.figures.stop - int(merged.ladders[contingent.side].standing[rung, squad])


def _note(kind: int, round: int, actor: int, target: int, amount: int = 0, damage: int = 0, left: int = 0) -> Any:
    note = blank(f.EVENT)
    note["kind"], note["actor"], note["target"], note["amount"] = kind, actor, target, amount
    note["fight"][f.ROUND], note["row"][layout.DEALS], note["theirs"][f.HEALTH_LEFT] = round, damage, left
    return note


def _damage_rolled(possible: list[Blow], rung: int, outcome: int, rng: Random) -> list[int]:
    """The damage of each attack of a volley, as likely as it would be given the volley's outcome."""
    fall, attacks, waste = outcome & FIELD, outcome >> FIELD_BITS & FIELD, outcome >> 2 * FIELD_BITS
    reached: list[dict[tuple[int, int], float]] = [{(rung, 0): 1.0}]
    for _ in range(attacks):
        reached.append(defaultdict(float))
        for (now, wasted), chance in reached[-2].items():
            for blow in possible:
                if blow.chances[now]:
                    reached[-1][now + blow.lost, wasted + blow.wasted] += chance * blow.chances[now]
    rolled, rung = [], rung + fall
    for before in reversed(reached[:-1]):
        blows = [blow for blow in possible if (rung - blow.lost, waste - blow.wasted) in before]
        weights = [before[rung - blow.lost, waste - blow.wasted] * blow.chances[rung - blow.lost] for blow in blows]
        (blow,) = rng.choices(blows, weights)
        rolled.append(blow.lost + blow.wasted)
        rung, waste = rung - blow.lost, waste - blow.wasted
    return rolled[::-1]
