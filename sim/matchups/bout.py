"""A bout as a matchup."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.game import Game, Value
from fairfight.sim.gamefile.sides import Side, with_change
from fairfight.sim.matchups.matchup import Matchup
from fairfight.sim.rules.bout.endings import ENDINGS
from fairfight.sim.rules.bout.plan import Plan
from fairfight.sim.rules.bout.settings import read_settings
from fairfight.sim.tally import Tally

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from fairfight.sim.bout.packing.figures import Packed
    from fairfight.sim.bout.packing.lines import PackedLines
    from fairfight.sim.bout.packing.merged import Merged
    from fairfight.sim.bout.packing.volleys import PackedVolleys
    from fairfight.sim.record import Record


class Bout(Matchup):
    endings = ENDINGS

    def __init__(self, game: Game, sides: tuple[Side, ...], range: Any = None) -> None:
        self.game, self.sides, self._range = game, sides, range
        self.settings = read_settings(game, range)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.game, self.sides, self._range)

    @cached_property
    def plan(self) -> Plan:
        return Plan(self.game, self.sides, self.settings)

    @cached_property
    def packed(self) -> Packed:
        from fairfight.sim.bout.packing.figures import Packed  # it loads numba, which an exact answer does not need

        return Packed(self.plan)

    @cached_property
    def player(self) -> Merged | PackedVolleys | PackedLines | Packed:
        """The quickest kernel that can play this bout, with its tables."""
        from fairfight.sim.bout.packing.lines import PackedLines, suits_lines
        from fairfight.sim.bout.packing.merged import Merged
        from fairfight.sim.bout.packing.volleys import PackedVolleys, suits_volleys

        if not suits_volleys(self.packed):
            return PackedLines(self.packed) if suits_lines(self.packed) else self.packed
        merged = Merged(self.packed)
        return merged if merged.is_small else PackedVolleys(self.packed)

    def empty_tally(self, exact: bool = False) -> Tally:
        figures, squads = max(side.figures for side in self.sides), len(self.plan.squads)
        return Tally.empty(
            sides=2, endings=len(ENDINGS), rounds=self.settings.rounds, figures=figures, squads=squads, exact=exact
        )

    def play(self, seed: int, first: int, winners: NDArray[np.int8]) -> Tally:
        tally = self.empty_tally()
        self.player.play(seed, first, winners, tally)
        return tally

    def record(self, seed: int, number: int) -> Record:
        from fairfight.sim.bout.recording import record

        return record(self, seed, number)

    def exact(self) -> Tally:
        from fairfight.sim.shortcuts.exact.solve import solve

        return solve(self.plan, self.empty_tally(exact=True))

    def changed(self, path: str, value: Value) -> Self:
        if plain_name(path) == "range":
            return type(self)(self.game, self.sides, value)
        return type(self)(*with_change(self.game, self.sides, path, value), self._range)

    def setup(self) -> dict[str, Any]:
        return {"sides": [side.name for side in self.sides], "range": self.settings.plain_range}

    def conventions(self) -> str:
        return self.settings.in_words()

    def cautions(self) -> list[str]:
        plan, reaches = self.plan, {}
        for squad in () if self.settings.moves else plan.squads:
            arms = [arm for arm in squad.troop.weapons if not arm.aims_at_friends]
            if arms and all(map(plan.must_close, arms)):
                reaches[squad.squad.title] = max(float(arm.reach or 0) for arm in arms)
        if not reaches:
            return []
        short = " and ".join(f"{title} (reach {reach:g})" for title, reach in reaches.items())
        return [
            f"At range {float(self.settings.range):g}, {short} cannot attack, and nobody moves closer."
            ' Give a shorter range, or add a move under [bout], such as move = "move".'
        ]
