"""Finding out which of a matchup's sliders matter, by moving each on the same luck."""

from collections.abc import Sequence
from typing import Literal

from fairfight.analysis.matchups.facts import is_skirmish, names_read
from fairfight.analysis.matchups.sliders import SPECIAL, Slider
from fairfight.analysis.playing.sampling import Sampling
from fairfight.analysis.playing.shifts import Shift, shifts
from fairfight.analysis.playing.trying import if_legal
from fairfight.sim.errors import InputError
from fairfight.sim.gamefile.game import Value
from fairfight.sim.gamefile.vocabulary import vocabulary
from fairfight.sim.matchups.matchup import Matchup

BOUTS, SKIRMISHES = 1_000, 40
"""For each trial."""
MOST_TRIED = {"bout": 120, "slow bout": 24, "skirmish": 10}
"""At the start. A table, or a bout with special rules, is slow to set up."""
LENGTH_WEIGHT = 0.01
"""A slider that only makes games longer comes after any that moves the wins."""


class Weighing:
    """Each slider is tried once, when it is first asked about."""

    def __init__(self, matchup: Matchup, sampling: Sampling) -> None:
        games = SKIRMISHES if is_skirmish(matchup) else BOUTS
        self._matchup, self._sampling = matchup, Sampling(games, seed=sampling.seed, threads=sampling.threads)
        self._effects: dict[str, float] = {}

    def ranked(self, sliders: Sequence[Slider]) -> list[Slider]:
        """Those that were found to matter, the most first, and then those that there was no time to try."""
        likely = sorted(sliders, key=self._unlikeliness)
        tried, untried = likely[: MOST_TRIED[self._kind]], likely[MOST_TRIED[self._kind] :]
        return [*sorted(filter(self.effect, tried), key=lambda it: -self.effect(it)), *untried]

    def effect(self, slider: Slider) -> float:
        """Of one step. If that does nothing, a trace of what its ends do, and 0 only if they do nothing either."""
        if slider.path not in self._effects:
            at, values = slider.values.index(slider.start), slider.values
            near = [*values[at + 1 : at + 2], *values[max(0, at - 1) : at]] if slider.ordered else values
            far = [it for it in (values[0], values[-1]) if it not in near]
            near, far = (near[:1], [*near[1:], *far]) if self._kind == "skirmish" else (near, far)
            self._effects[slider.path] = self._size(slider, near) or LENGTH_WEIGHT * self._size(slider, far)
        return self._effects[slider.path]

    @property
    def _kind(self) -> Literal["bout", "slow bout", "skirmish"]:
        return "skirmish" if is_skirmish(self._matchup) else "slow bout" if self._matchup.ability_rows else "bout"

    def _size(self, slider: Slider, values: Sequence[Value]) -> float:
        changed = (if_legal(self._matchup, {slider.path: it}, self._sampling) for it in values if it != slider.start)
        try:
            found = shifts(self._matchup, variants, self._sampling) if (variants := list(filter(None, changed))) else []
        except InputError:  # it breaks a formula in mid-game, which is an effect
            return LENGTH_WEIGHT
        return max(map(_size_of, found), default=0)

    def _unlikeliness(self, slider: Slider) -> tuple[int, int]:
        """Tactics and head counts first, then what an attack reads. The largest squads' come before the others'."""
        *owners, stat = slider.path.split(".")
        game, squads = self._matchup.game, [squad for side in self._matchup.sides for squad in side.squads]
        in_attacks = {"health", *(names_read(self._matchup) or vocabulary(game).read)}
        rank = 0 if stat == "tactic" else 3 if slider.group == SPECIAL else 1 if stat in (*in_attacks, "count") else 2
        return rank, -sum(squad.count for squad in squads if squad.label in owners)


def _size_of(shift: Shift) -> float:
    if shift.is_nothing:
        return 0
    wins = max(abs(shift.of_side(side).change.value) for side in shift.sides)
    return wins + LENGTH_WEIGHT * (LENGTH_WEIGHT + min(1, abs(shift.of("rounds").change.value)))
