"""The public game: a method for each question. Each imports what it needs when it is asked, so start-up stays quick."""

from __future__ import annotations

import os
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from fairfight import _warning
from fairfight._arguments import checked
from fairfight._balancing import Balancing
from fairfight._exploring import Exploring
from fairfight._judging import Judging
from fairfight._loaded import seated
from fairfight._result import Result
from fairfight._sampling import sampling
from fairfight._showing import Showing


class Game(Balancing, Judging, Showing, Exploring):
    """A game's units and rules, from `load` or `new`. It is never changed in place.

    `first` and `second` are two sides, such as "3 naught" and "6 commando + 4 trooper". `first` alone is the name of
    one of the file's `[matchups]`. An option means the same wherever it is taken:

    range      how far apart the sides of a bout start
    scenario   a skirmish, in place of two sides
    tactics    one for each team of a skirmish
    players    "script" (the default), "random", "expert" or "master": one for each side, or one for all
    n          games for each matchup: 5000, 1e6, "2M"
    precision  in place of `n`, the widest margin allowed on a win rate: 0.001, "0.1%"
    exact      solve bouts in place of playing them
    seed       the same seed gives the same result
    threads    all cores, unless given
    cluster    in place of `threads`, a Dask scheduler's address or a `dask.distributed.Client`
    progress   False hides the bar that a long run shows

    >>> ff.load("teddies")
    <Game teddies: ... units>
    """

    @property
    def units(self) -> list[str]:
        """The units' names."""
        return [self._game.label(unit) for unit in self._game.file.units]

    @checked
    @seated
    def bout(
        self,
        first: str,
        second: str | None = None,
        *,
        range: float | None = None,
        players: str | Sequence[str] | None = None,
        n: float | str | None = None,
        precision: float | str | None = None,
        exact: bool = False,
        seed: int = 0,
        threads: int | None = None,
        cluster: object = None,
        progress: bool = True,
    ) -> Result[Self]:
        """Who wins a fight with no table, how long it takes, and who is left.

        >>> ff.load("snowball").bout("1 expert", "1 kid").table["win"].round(2).tolist()
        [0.86, 0.14]
        """
        from fairfight.analysis.questions.bout import bout

        with sampling(n, precision, exact, seed, threads, cluster, progress) as how:
            return self._result(bout(self._bout(first, second, range), how))

    @checked
    @seated
    def skirmish(
        self,
        scenario: str | None = None,
        *,
        tactics: str | Sequence[str] | None = None,
        keep_seats: bool = False,
        tables: int | None = None,
        players: str | Sequence[str] | None = None,
        n: float | str | None = None,
        precision: float | str | None = None,
        seed: int = 0,
        threads: int | None = None,
        cluster: object = None,
        progress: bool = True,
    ) -> Result[Self]:
        """Who wins whole games on the table, by side and by seat, and what those games are like.

        Each team plays from every seat on the same luck, unless told to `keep_seats`. Where the map is random, `tables`
        tries the verdict over so many, with `n` games on each. A run of fights is named as a scenario is.

        >>> ff.load("monsters").skirmish("mirror", tactics=["bully", "random"], n=200).tables["wins"]["side"].tolist()
        ['red (bully)', 'blue (random)']
        """
        from fairfight.analysis.matchups.choosing import is_named_skirmish
        from fairfight.analysis.questions.many_tables import many_tables
        from fairfight.analysis.questions.skirmish import skirmish

        if scenario is not None and is_named_skirmish(self._game, scenario):
            matchup = self._matchup(scenario, tactics=tactics, keep_seats=keep_seats)
        else:
            matchup = self._matchup(scenario=scenario, tactics=tactics, keep_seats=keep_seats)
        with sampling(n=n, precision=precision, seed=seed, threads=threads, cluster=cluster, progress=progress) as how:
            return self._result(skirmish(matchup, how) if tables is None else many_tables(matchup, how, tables))

    @checked
    @seated
    def matrix(
        self,
        *,
        by: str | None = None,
        points: float | None = None,
        range: float | None = None,
        units: str | Sequence[str] | None = None,
        players: str | Sequence[str] | None = None,
        n: float | str | None = None,
        precision: float | str | None = None,
        exact: bool = False,
        seed: int = 0,
        threads: int | None = None,
        cluster: object = None,
        progress: bool = True,
    ) -> Result[Self]:
        """Every unit that can attack against every other: `by` "one" (the default), "squads" or "points".

        >>> ff.load("teddies").matrix(n=1000).tables["ranking"]["unit"].tolist()
        ['naught', 'commando', 'trooper']
        """
        from fairfight.analysis.matchups.choosing import names_in
        from fairfight.analysis.questions.matrix import matrix

        chosen = None if units is None else names_in(units)
        _warning.of_units(self._inner, chosen, range)
        with sampling(n, precision, exact, seed, threads, cluster, progress) as how:
            return self._as_result(matrix(self._inner, how, by=by, points=points, range=range, units=chosen))

    @checked
    @seated
    def sweep(
        self,
        first: str | None = None,
        second: str | None = None,
        *,
        vary: str | Sequence[str] | Mapping[str, Any],
        range: float | None = None,
        scenario: str | None = None,
        tactics: str | Sequence[str] | None = None,
        players: str | Sequence[str] | None = None,
        n: float | str | None = None,
        precision: float | str | None = None,
        exact: bool = False,
        seed: int = 0,
        threads: int | None = None,
        cluster: object = None,
        progress: bool = True,
    ) -> Result[Self]:
        """The odds of a bout or a scenario as one or two things vary: stats, head counts, the range or rulings.

        `vary` is text such as "naught.armour=4..8", a list of such, or a dictionary of values.

        >>> result = ff.load("teddies").sweep("3 naught", "8 commando", vary={"commando.count": [6, 7, 8]}, n=20_000)
        >>> (result.table["win"] > 0.5).tolist()
        [True, True, False]
        """
        from fairfight.analysis.matchups.targets import bands_of
        from fairfight.analysis.questions.sweep import sweep

        matchup = self._matchup(first, second, range=range, scenario=scenario, tactics=tactics, warns=False)
        variations = self._variations(vary)
        _warning.of_sweep(matchup, variations, range)
        bands = () if second else bands_of(self._game, first or str(matchup.setup().get("scenario")))
        with sampling(n, precision, exact, seed, threads, cluster, progress) as how:
            return self._result(sweep(matchup, variations, how, bands))

    def odds(self, first: str, second: str | None = None, *, range: float | None = None) -> Result[Self]:
        """Exactly what the first side's attacks do to the second, step by step; or the chances of a formula that uses
        this game's dice and tables.

        >>> ff.load("teddies").odds("1 trooper", "1 trooper").table.set_index("step")["mean"].round(3)["hit"].item()
        0.667
        """
        from fairfight.analysis.matchups.choosing import is_formula
        from fairfight.analysis.questions import odds

        if second is None and range is None and is_formula(self._game, first):
            return self._as_result(odds.formula(first, self._inner))
        return self._result(odds.volley(self._bout(first, second, range)))

    def show(self) -> Result[Self]:
        """The units, rules, abilities, rulings and named matchups.

        >>> ff.load("snowball").show().table["throw"].tolist()[:3]
        ['d8', 'd6', 'd4']
        """
        from fairfight.analysis.questions.overview import show

        return self._as_result(show(self._inner))

    @checked
    def validate(self, *, progress: bool = True) -> Result[Self]:
        """Set up every pair of units, matchup and scenario. Raises `InputError` at a mistake; `notes` has warnings.

        >>> ff.load("snowball").validate().headline
        'snowball is ready to play.'
        """
        from fairfight.analysis.questions.validate import validate

        with sampling(progress=progress) as how:
            return self._as_result(validate(self._inner, how.progress))

    def __repr__(self) -> str:
        changes = "".join(f", {path}={value}" for path, value in (*self._game.changes.items(), *self._for_sides))
        return f"<Game {self._game.id}: {len(self.units)} units{changes}>"

    def _repr_html_(self) -> str:
        return self.show()._repr_html_()


@checked
def load(game: str | os.PathLike[str]) -> Game:
    """A shipped game by its name, or your own by the path of its file. It warns of what looks unintended.

    >>> ff.load("snowball").units[:3]
    ['expert', 'regular', 'kid']
    """
    loaded = load_quietly(game)
    for warning in loaded._warnings():
        warnings.warn(warning, stacklevel=3)  # past `checked`, to the line that loads
    return loaded


def load_quietly(game: str | os.PathLike[str]) -> Game:
    return Game._load(game)


@checked
def odds(formula: str) -> Result[Game]:
    """The exact chances of a dice formula.

    >>> ff.odds("2d6 >= 7").headline
    '2d6 >= 7 is true, or 1, 58.3333% of the time.'
    """
    from fairfight.analysis.questions import odds

    return Game._as_result(odds.formula(formula))


def games() -> Result[Game]:
    """The games that come with fairfight.

    >>> "teddies" in ff.games().table["game"].tolist()
    True
    """
    from fairfight.analysis.questions.overview import games

    return Game._as_result(games())


@checked
def abilities(name: str | None = None) -> Result[Game]:
    """The library's special rules; or one of them in words, with its lines to copy into a game file.

    >>> ff.abilities("regeneration").headline
    'Regeneration: It regains x health at the start of its turn. Unless given, x is 1.'
    """
    from fairfight.analysis.questions.special_rules import abilities

    return Game._as_result(abilities(name))


@checked
def load_result(path: str | os.PathLike[str]) -> Result[Game]:
    """Read a result that was saved as .json.

    >>> ff.load("snowball").bout("1 expert", "1 kid", n=1000, seed=7).save("duel.json")
    >>> ff.load_result("duel.json").provenance.seed
    7
    """
    from fairfight.analysis.saving import load_answer

    file = Path(path).expanduser()
    return Game._as_result(load_answer(file))._loaded_from(file)
