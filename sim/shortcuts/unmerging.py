"""Taking the volleys of a merged bout apart again, for a replay.

The kernel logs each volley's outcome. Single attacks that fit it are drawn here, from a side stream.
"""

from collections import defaultdict
from collections.abc import Iterator
from random import Random
from typing import Any

import numpy as np

from fairfight.sim.engine import events
from fairfight.sim.engine.events import Noted
from fairfight.sim.native import layout
from fairfight.sim.rules.vocabulary import NOBODY
from fairfight.sim.shortcuts.merged import FIELD, FIELD_BITS, MOST_SQUADS, SQUAD_BITS
from fairfight.sim.shortcuts.merging import Hit, Merged


def unmerged(merged: Merged, log: Any, rng: Random) -> Iterator[Noted]:
    """The notes that the engine would have made. `log` has a row for each round played."""
    plan, boxes, weapons = merged.plan, [0, 0], [kind for kind, _, _ in merged.plan.weapons]
    for figure, kind in enumerate(plan.squad_of):
        yield Noted(events.ARRIVE, 0, figure, figure, plan.squads[kind].troop.most_health)
    yield Noted(events.START, 0, NOBODY, NOBODY)
    for number, (order, outcomes) in enumerate(
        zip(log[:, MOST_SQUADS], np.diff(log, axis=0, prepend=0), strict=True), 1
    ):
        firing_from, last_go = list(boxes) if plan.settings.order == "simultaneous" else boxes, None
        for turn in range(len(plan.squads)):
            own = int(order) >> SQUAD_BITS * turn & 2**SQUAD_BITS - 1
            squad = plan.squads[own]
            enemy, attacker = merged.tracks[1 - squad.side], _front(merged, own, firing_from[squad.side])
            for made, damage in enumerate(
                _damage_rolled(merged.hits[own], boxes[1 - squad.side], int(outcomes[own]), rng)
            ):
                box, figure = boxes[1 - squad.side], attacker + made // squad.volley
                target, lost = _front(merged, enemy.front[box], box), min(damage, enemy.left[box])
                if last_go != (go := own if plan.settings.goes_by == "squad" else squad.side):
                    yield Noted(events.GO, number, figure, NOBODY, go)
                row = [damage if column == layout.DEALS else 0 for column in range(layout.GIVES)]
                yield Noted(events.ATTACK, number, figure, target, weapons.index(own), roll=events.Roll(row=row))
                if lost:
                    yield Noted(events.HURT, number, target, figure, int(enemy.left[box] - lost), int(lost))
                if lost == enemy.left[box]:
                    yield Noted(events.LOST, number, target, figure)
                boxes[1 - squad.side], last_go = box + int(lost), go


def _front(merged: Merged, squad: int, box: int) -> int:
    """The squad's first figure that is still in."""
    contingent = merged.plan.squads[squad]
    return contingent.figures.stop - int(merged.tracks[contingent.side].standing[box, squad])


def _damage_rolled(possible: list[Hit], box: int, outcome: int, rng: Random) -> list[int]:
    """The damage of each attack of a volley, as likely as it would be given the volley's outcome."""
    fall, attacks, waste = outcome & FIELD, outcome >> FIELD_BITS & FIELD, outcome >> 2 * FIELD_BITS
    reached: list[dict[tuple[int, int], float]] = [{(box, 0): 1.0}]
    for _ in range(attacks):
        reached.append(defaultdict(float))
        for (now, wasted), chance in reached[-2].items():
            for hit in possible:
                if hit.chances[now]:
                    reached[-1][now + hit.lost, wasted + hit.wasted] += chance * hit.chances[now]
    rolled, box = [], box + fall
    for before in reversed(reached[:-1]):
        hits = [hit for hit in possible if (box - hit.lost, waste - hit.wasted) in before]
        weights = [before[box - hit.lost, waste - hit.wasted] * hit.chances[box - hit.lost] for hit in hits]
        (hit,) = rng.choices(hits, weights)
        rolled.append(hit.lost + hit.wasted)
        box, waste = box - hit.lost, waste - hit.wasted
    return rolled[::-1]
