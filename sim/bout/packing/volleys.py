"""Packing a plain bout for the volley kernel."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fairfight.sim.bout.kernel.volleys import DUEL, RUNG, volley_kernel
from fairfight.sim.bout.packing.figures import Packed
from fairfight.sim.engine.score import counts_of
from fairfight.sim.native import layout
from fairfight.sim.native.records import fill
from fairfight.sim.rules.bout.plan import Contingent
from fairfight.sim.rules.compiled import Book
from fairfight.sim.shortcuts.damage_track import DamageTrack, damage_track, track_length
from fairfight.sim.tally import Tally

MOST_RUNGS = 500_000
"""Times the number of squads."""


def suits_volleys(packed: Packed) -> bool:
    """The volley kernel does not look for stalemates: one side must always threaten."""
    plan = packed.plan
    if not plan.is_plain or packed.book.has_programs or not packed.has_fixed_rounds:
        return False

    def threatens(squad: Contingent) -> bool:
        cells = [packed.book.only_cell(pairing.attack) for aimed in squad.pairings for pairing in aimed.values()]
        return bool(cells) and not any(packed.book.numbers()[cell + layout.IDLE] for cell in cells)

    return (track_length(plan, 0) + track_length(plan, 1)) * len(plan.squads) <= MOST_RUNGS and any(
        all(threatens(squad) for squad in plan.squads if squad.side == side) for side in range(2)
    )


class PackedVolleys:
    def __init__(self, packed: Packed) -> None:
        plan, settings = packed.plan, packed.settings
        self.rungs = np.concatenate([self._side(packed, side) for side in range(2)])
        self._book = packed.book.numbers()
        top = [0, track_length(plan, 0)]
        self.rungs["next_squad"][top[1] :] += top[1]
        self._duel = packed.for_quick_kernel(DUEL)
        fill(self._duel[0], top=top, bottom=[top[1] - 1, len(self.rungs) - 1])
        fill(self._duel[0], second_squads=settings["squad_starts"][1])

    def play(self, seed: int, first: int, winners: NDArray[np.int8], tally: Tally) -> None:
        volley_kernel()(self._duel.copy()[0], self.rungs, self._book, seed, first, winners, counts_of(tally))

    def _side(self, packed: Packed, side: int) -> Any:
        plan, ladder = packed.plan, damage_track(packed.plan, side)
        rungs = np.zeros(ladder.standing.shape, RUNG)
        rungs["attacks"] = ladder.standing * [squad.volley for squad in plan.squads]
        rungs["dead"], rungs["taken"] = ladder.standing[0] - ladder.standing, ladder.health[0] - ladder.health
        rungs["standing"], rungs["left"] = ladder.standing.sum(axis=1)[:, None], ladder.left[:, None]
        rungs["squads_in"] = ((ladder.standing > 0) << np.arange(len(plan.squads))).sum(axis=1)[:, None]
        for number, squad in enumerate(plan.squads):
            for target, pairing in squad.pairings[0].items() if squad.side != side and squad.volley else ():
                if plan.squads[target].figures:
                    self._aim(rungs[:, number], ladder, target, packed.book.only_cell(pairing.attack), packed.book)
        return rungs

    def _aim(self, rungs: Any, ladder: DamageTrack, target: int, cell: int, book: Book) -> None:
        (places,) = np.nonzero(ladder.front == target)
        aimed, left = rungs[places[0] : places[-1] + 1], ladder.left[places]
        aimed["cell"], aimed["next_squad"] = cell, places[-1] + 1
        thresholds, rows = book.outcomes(cell)
        if len(rows) == 2 and rows[0, layout.DEALS] == 0:
            damage = rows[1, layout.DEALS]
            stride = min(damage, left[0])
            aimed["stride"] = stride * (left[0] % stride == 0) * (left % stride == 0)
            aimed["waste"], aimed["threshold"] = damage - stride, thresholds[0]
