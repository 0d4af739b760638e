"""Packing a bout for the kernel of firing lines."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fairfight.sim.bout.kernel.attacks import FREE, WHEN_LOST
from fairfight.sim.bout.kernel.lines import LINES, MOST_IN_A_SQUAD, ROUNDS_AHEAD, SHOT, line_kernel
from fairfight.sim.bout.kernel.ranking import BASE_RANK
from fairfight.sim.bout.packing.figures import Packed
from fairfight.sim.bout.packing.shortcuts import ANSWERING
from fairfight.sim.engine.score import counts_of
from fairfight.sim.native import layout
from fairfight.sim.native.records import fill
from fairfight.sim.tally import Tally


def suits_lines(packed: Packed) -> bool:
    """Whether it is a drill (see `Shortcuts.is_drill`) in which nothing happens but wounds, answers and reloading."""
    plan, settings = packed.plan, packed.settings
    return bool(
        settings["is_drill"]
        and packed.has_fixed_rounds
        and plan.facts <= {ANSWERING}
        and not (settings["may_stall"] or settings["has_round_end"])
        and all(_is_a_line(packed, number) for number in range(len(plan.squads)))
    )


def _is_a_line(packed: Packed, number: int) -> bool:
    """Its health is fixed, and it is unarmed or can wound any enemy with one draw for as long as it likes."""
    squad, record = packed.plan.squads[number], packed.settings["squads"][number]
    arm = record["arms"][0]
    cells = arm["cells"][[n for n, other in enumerate(packed.plan.squads) if other.side != squad.side]]
    only_wounds = cells.all() and (packed.book.numbers()[cells + layout.OUTCOMES] > 1).all()
    is_simple = squad.volley and arm["answer"] < 0 and not arm["ammo"] and arm["reload"] < ROUNDS_AHEAD
    return bool(
        len(squad.figures) <= MOST_IN_A_SQUAD
        and record["start"] < 0
        and ((only_wounds and is_simple) or not any(squad.pairings))
    )


class PackedLines:
    def __init__(self, packed: Packed) -> None:
        self._settings, self._book, self._numbers = packed.settings, packed.book, packed.book.numbers()
        self._lines, self._outcomes = packed.for_quick_kernel(LINES), list[tuple[int, int, bool]]()
        lines = self._lines[0]
        fill(lines, figure_starts=self._settings["figure_starts"], rank_per_left=self._settings["rank_per_left"])
        for number, squad in enumerate(packed.plan.squads):
            self._line_up(lines["squads"][number], self._settings["squads"][number], number)
            if any(squad.pairings):
                self._arm(lines["squads"][number], self._settings["squads"][number], list(squad.pairings[0]))
        self._shots = np.array(self._outcomes, SHOT)

    def play(self, seed: int, first: int, winners: NDArray[np.int8], tally: Tally) -> None:
        line_kernel()(self._lines.copy()[0], self._shots, seed, first, winners, counts_of(tally))

    def _line_up(self, line: Any, squad: Any, number: int) -> None:
        first, end, side, health = squad["first"], squad["end"], squad["side"], self._numbers[-squad["start"]]
        fill(line, first=first, everyone=2 ** int(end - first) - 1, enemy=1 - side, health=health)
        rank = BASE_RANK + (self._settings["rank_per_left"] + self._settings["rank_per_health"]) * health
        figures = self._lines[0]["figures"][first:end]
        fill(figures, squad=number, side=side, first_rank=rank - np.arange(first, end), bit=1 << np.arange(end - first))

    def _arm(self, line: Any, squad: Any, targets: list[int]) -> None:
        arm = squad["arms"][0]
        answer = self._numbers[-arm["answer"] :]
        fill(line, armed=line["everyone"], volley=squad["volley"], reload=arm["reload"])
        fill(line, odds=arm["odds"], answers_free=answer[FREE] != 0, answers_when_lost=answer[WHEN_LOST] != 0)
        for target in targets:
            line["shots"][target] = [self._add_outcomes(cell) for cell in arm["cells"][target].tolist()]

    def _add_outcomes(self, cell: int) -> int:
        """Returns where they start."""
        thresholds, rows = self._book.outcomes(cell)
        self._outcomes += zip(thresholds, rows[:, layout.DEALS], rows[:, layout.ANSWERED] != 0, strict=True)
        return len(self._outcomes) - len(rows)
