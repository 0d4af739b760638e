"""Sliders for a matchup, in a notebook."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Self

from fairfight._arguments import checked
from fairfight._loaded import Loaded, seated
from fairfight._result import Asked, Result
from fairfight._sampling import read_sampling
from fairfight.sim.errors import InputError, how_to_install, nearest, unknown

if TYPE_CHECKING:
    from fairfight._result import Reopen
    from fairfight.analysis.answer import Answer
    from fairfight.sim.gamefile.game import Value
    from fairfight.sim.matchups.matchup import Matchup

BOUTS, SKIRMISHES = 20_000, 400
"""For each move of a slider, unless told otherwise: bouts this few take less time to play than to draw."""


class Explorer(Generic[Asked]):
    """Sliders, and the odds that follow them, from `Game.explore`. Leave it last in a notebook's cell."""

    def __init__(self, _sliders: object, _reopen: Reopen[Asked] | None = None, /) -> None:
        from fairfight.reports.explorer import Board

        if not isinstance(_sliders, Board) or _reopen is None:
            raise TypeError("An Explorer comes from Game.explore.")
        self._board, self._reopen = _sliders, _reopen

    @property
    def values(self) -> dict[str, Any]:
        """Where every slider stands, under the name that `Game.changed` takes."""
        return self._board.values

    @property
    def result(self) -> Result[Asked]:
        """The whole answer for the sliders as they stand. Its `game` has their changes."""
        return Result(self._board.answer, self._reopen)

    @checked
    def move(self, values: Mapping[str, Any]) -> None:
        """Move sliders from code.

        >>> explorer = ff.load("snowball").explore("1 expert", "1 kid", exact=True)
        >>> explorer.move({"kid.throw": "d8"})
        >>> explorer.result.table["win"].round(2).tolist()
        [0.5, 0.5]
        """
        from fairfight.analysis.matchups.choosing import plain_value
        from fairfight.analysis.wording import written

        sliders, plain = {slider.path: slider for slider in self._board.sliders}, {}
        for path, value in values.items():
            if path not in sliders:
                raise unknown("slider", path, sliders)
            plain[path] = value if value in sliders[path].values else plain_value(value)
            if plain[path] not in sliders[path].values:
                fix = nearest("", map(written, sliders[path].values))
                raise InputError(f"the slider {path} has no value {written(plain[path])}", fix)
        self._board.move(plain)

    @checked
    def save(self, path: str | os.PathLike[str]) -> None:
        """As .toml, a new copy of the game file with the sliders' stats and rulings, in which the matchup `explored`
        has their sides, range and tactics. With any other ending, as `result.save` would.

        >>> explorer = ff.load("snowball").explore("1 expert", "1 kid", vary="kid.throw=d4,d8", exact=True)
        >>> explorer.move({"kid.throw": "d8"})
        >>> explorer.save("even.toml")
        >>> ff.load("even.toml").bout("explored", exact=True).table["win"].round(2).tolist()
        [0.5, 0.5]
        """
        self._board.save(Path(path).expanduser())

    def __repr__(self) -> str:
        return f"<Explorer: its {len(self.values)} sliders need a running notebook>"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        return {**self._board.widget._repr_mimebundle_(**options), "text/plain": repr(self)}


class Exploring(Loaded):
    """`explore` of `Game`."""

    @checked
    @seated
    def explore(
        self,
        first: str | None = None,
        second: str | None = None,
        *,
        vary: str | Sequence[str] | Mapping[str, Any] | None = None,
        range: float | None = None,
        scenario: str | None = None,
        tactics: str | Sequence[str] | None = None,
        players: str | Sequence[str] | None = None,
        n: float | str | None = None,
        precision: float | str | None = None,
        exact: bool = False,
        seed: int = 0,
        threads: int | None = None,
    ) -> Explorer[Self]:
        """Sliders for the head counts, stats, range, tactics and rulings of a bout or a scenario, in a notebook.

        The few that matter most are shown first. `vary` gives your own in their place, written as for `sweep`.
        Every move is played on the same luck.

        >>> ff.load("teddies").explore("3 naught", "8 commando", vary="naught.armour=4..8").values
        {'naught.armour': 6}
        """
        needs_notebook_extra("the explorer", "ipywidgets")
        from fairfight.analysis.explored import keep
        from fairfight.analysis.left_out import with_left_out
        from fairfight.analysis.matchups.facts import is_skirmish
        from fairfight.analysis.matchups.sliders import chosen_sliders, sliders
        from fairfight.analysis.playing.mattering import Weighing
        from fairfight.analysis.questions.bout import bout
        from fairfight.analysis.questions.skirmish import skirmish
        from fairfight.reports import export
        from fairfight.reports.explorer import Board

        matchup = self._matchup(first, second, range=range, scenario=scenario, tactics=tactics)
        skirmishing, how = is_skirmish(matchup), read_sampling(n, precision, exact, seed, threads)
        if how.n is None and how.precision is None:
            how = replace(how, n=SKIRMISHES if skirmishing else BOUTS)
        offered = sliders(matchup) if vary is None else chosen_sliders(matchup, self._variations(vary))
        untouched = {slider.path: slider.start for slider in offered} if vary is None else {}

        def as_moved(values: Mapping[str, Value]) -> tuple[Loaded, Matchup]:
            changes = {path: value for path, value in values.items() if untouched.get(path) != value}
            distance = changes.pop("range", None)
            changed = self._changed(changes)
            moved = changed._matchup(first, second, range=range, scenario=scenario, tactics=tactics, warns=False)
            return changed, moved if distance is None else moved.changed("range", distance)

        def ask(values: Mapping[str, Value]) -> Answer:
            changed, moved = as_moved(values)
            return with_left_out(changed._with_changes(skirmish(moved, how) if skirmishing else bout(moved, how)))

        def save(values: Mapping[str, Value], answer: Answer, path: Path) -> None:
            export.check_output(path, ("toml", *export.ENDINGS))
            if path.suffix.lower() != ".toml":
                return export.save(answer, path)
            changed, moved = as_moved(values)
            return keep(moved, [path for path, _ in changed._for_sides], path)

        weighing = Weighing(matchup, how) if vary is None else None
        return Explorer(Board(offered, ask, save, weighing, live=not skirmishing), self._of)


def needs_notebook_extra(what: str, *modules: str) -> None:
    if missing := [module for module in modules if find_spec(module) is None]:
        fix = f"Install that with: {how_to_install('jupyterlab', 'ipywidgets')}"
        raise InputError(f"{what} needs {' and '.join(missing)}, from the notebook extra", fix)
