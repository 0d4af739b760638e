"""The sides of a plain bout (see `BoutPlan.is_plain`) as damage tracks.

Such a side falls in one fixed order, so its track has a box for each point of health, and a last one for none left.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fairfight.sim.rules.bout.plan import BoutPlan


class DamageTrack(NamedTuple):
    """Each is by box, from full health on."""

    front: NDArray[np.int64]
    """The squad that is being hit; -1 in the last box."""
    left: NDArray[np.int64]
    """The health of the figure that is being hit."""
    standing: NDArray[np.int64]
    """[box; squad]. The other side's squads have 0, here and in `health`."""
    health: NDArray[np.int64]


def track_length(plan: BoutPlan, side: int) -> int:
    return 1 + sum(squad.troop.most_health * len(squad.figures) for squad in plan.squads if squad.side == side)


def damage_track(plan: BoutPlan, side: int) -> DamageTrack:
    full = np.array([squad.troop.most_health for squad in plan.squads])
    own = [number for number, squad in enumerate(plan.squads) if squad.side == side]
    if "weakest" in plan.settings.target:  # figures that are unhurt differ in nothing else
        own.sort(key=lambda number: full[number])
    boxes = np.arange(track_length(plan, side))
    front, left, health = np.full(len(boxes), -1), np.zeros_like(boxes), np.zeros((len(boxes), len(full)), np.int64)
    end = 0
    for number in own:
        start, end = end, end + full[number] * len(plan.squads[number].figures)
        health[:, number] = np.clip(end - boxes, 0, end - start)
        front[start:end], left[start:end] = number, (health[start:end, number] - 1) % full[number] + 1
    return DamageTrack(front, left, -(-health // full), health)
