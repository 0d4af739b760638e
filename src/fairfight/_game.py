"""The public game: a method for each question. Each imports what it needs when it is asked, so start-up stays quick."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from fairfight import _balancing, _exploring, _judging, _showing
from fairfight._arguments import checked
from fairfight._result import Result
from fairfight._sampling import sampling
from fairfight.sim.errors import InputError

if TYPE_CHECKING:
    from fairfight.analysis.answer import Answer
    from fairfight.analysis.matchups.variations import Variation
    from fairfight.sim.gamefile.game import Game as InnerGame
    from fairfight.sim.gamefile.game import Value
    from fairfight.sim.matchups.matchup import Matchup


class Game:
    """A game's units and rules, from `load` or `new`. It is never changed in place.

    `first` and `second` are two sides, such as "3 naught" and "6 commando + 4 trooper". `first` alone is the name of
    one of the file's `[matchups]`. An option means the same wherever it is taken:

    range      how far apart the sides of a bout start
    scenario   a skirmish, in place of two sides
    tactics    one for each team of a skirmish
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

    def __init__(self, _loaded: object, /) -> None:
        from fairfight.sim.gamefile.game import Game as InnerGame

        if not isinstance(_loaded, InnerGame):
            raise TypeError("A Game comes from fairfight.load or fairfight.new.")
        self._game = _loaded
        self._for_sides: tuple[tuple[str, Value], ...] = ()
        """Changes that wait for a matchup, since they are to one side or to a head count."""

    @property
    def name(self) -> str:
        """Its title."""
        return self._game.name

    @property
    def units(self) -> list[str]:
        """The units' names."""
        return [self._game.label(unit) for unit in self._game.file.units]

    @checked
    def changed(self, changes: Mapping[str, Any]) -> Game:
        """A copy with other stats (`"naught.armour"`, or `"a.naught.armour"` for one side) or rulings.

        >>> softer = ff.load("teddies").changed({"naught.armour": 5, "attack_declaration": "all_first"})
        >>> softer.bout("3 naught", "8 commando", n=1000).provenance.stats["naught"]["armour"]
        5
        """
        from fairfight.analysis.matchups.choosing import is_for_sides, plain_value

        game, for_sides = self._game, list(self._for_sides)
        for path, value in changes.items():
            if is_for_sides(game, path):
                for_sides.append((path, plain_value(value)))
            else:
                game = game.changed(path, plain_value(value))
        return Game._of(game, for_sides)

    @checked
    def bout(
        self,
        first: str,
        second: str | None = None,
        *,
        range: float | None = None,
        n: float | str | None = None,
        precision: float | str | None = None,
        exact: bool = False,
        seed: int = 0,
        threads: int | None = None,
        cluster: object = None,
        progress: bool = True,
    ) -> Result:
        """Who wins a fight with no table, how long it takes, and who is left.

        >>> ff.load("snowball").bout("1 expert", "1 kid").table["win"].round(2).tolist()
        [0.86, 0.14]
        """
        from fairfight.analysis.questions.bout import bout

        with sampling(n, precision, exact, seed, threads, cluster, progress) as how:
            return self._result(bout(self._bout(first, second, range), how))

    @checked
    def skirmish(
        self,
        scenario: str | None = None,
        *,
        tactics: str | Sequence[str] | None = None,
        keep_seats: bool = False,
        n: float | str | None = None,
        precision: float | str | None = None,
        seed: int = 0,
        threads: int | None = None,
        cluster: object = None,
        progress: bool = True,
    ) -> Result:
        """Who wins whole games on the table, by side and by seat, and what those games are like.

        Each team plays from every seat on the same luck, unless told to `keep_seats`.

        >>> ff.load("monsters").skirmish("mirror", tactics=["bully", "random"], n=200).tables["wins"]["side"].tolist()
        ['red (bully)', 'blue (random)']
        """
        from fairfight.analysis.matchups.choosing import is_named_skirmish
        from fairfight.analysis.questions.skirmish import skirmish

        if scenario is not None and is_named_skirmish(self._game, scenario):
            matchup = self._matchup(scenario, tactics=tactics, keep_seats=keep_seats)
        else:
            matchup = self._matchup(scenario=scenario, tactics=tactics, keep_seats=keep_seats)
        with sampling(n=n, precision=precision, seed=seed, threads=threads, cluster=cluster, progress=progress) as how:
            return self._result(skirmish(matchup, how))

    @checked
    def matrix(
        self,
        *,
        by: str | None = None,
        points: float | None = None,
        range: float | None = None,
        units: str | Sequence[str] | None = None,
        n: float | str | None = None,
        precision: float | str | None = None,
        exact: bool = False,
        seed: int = 0,
        threads: int | None = None,
        cluster: object = None,
        progress: bool = True,
    ) -> Result:
        """Every unit that can attack against every other: `by` "one" (the default), "squads" or "points".

        >>> ff.load("teddies").matrix(n=1000).tables["ranking"]["unit"].tolist()
        ['naught', 'commando', 'trooper']
        """
        from fairfight.analysis.matchups.choosing import names_in
        from fairfight.analysis.questions.matrix import matrix

        chosen = None if units is None else names_in(units)
        with sampling(n, precision, exact, seed, threads, cluster, progress) as how:
            return Result(matrix(self._inner, how, by=by, points=points, range=range, units=chosen))

    @checked
    def sweep(
        self,
        first: str | None = None,
        second: str | None = None,
        *,
        vary: str | Sequence[str] | Mapping[str, Any],
        range: float | None = None,
        scenario: str | None = None,
        tactics: str | Sequence[str] | None = None,
        n: float | str | None = None,
        precision: float | str | None = None,
        exact: bool = False,
        seed: int = 0,
        threads: int | None = None,
        cluster: object = None,
        progress: bool = True,
    ) -> Result:
        """The odds of a bout or a scenario as one or two things vary: stats, head counts, the range or rulings.

        `vary` is text such as "naught.armour=4..8", a list of such, or a dictionary of values.

        >>> result = ff.load("teddies").sweep("3 naught", "8 commando", vary={"commando.count": [6, 7, 8]}, n=20_000)
        >>> (result.table["win"] > 0.5).tolist()
        [True, True, False]
        """
        from fairfight.analysis.questions.sweep import sweep

        matchup = self._matchup(first, second, range=range, scenario=scenario, tactics=tactics)
        with sampling(n, precision, exact, seed, threads, cluster, progress) as how:
            return self._result(sweep(matchup, self._variations(vary), how))

    def odds(self, first: str, second: str | None = None, *, range: float | None = None) -> Result:
        """Exactly what the first side's attacks do to the second, step by step; or the chances of a formula that uses
        this game's dice and tables.

        >>> ff.load("teddies").odds("1 trooper", "1 trooper").table.set_index("step")["mean"].round(3)["hit"].item()
        0.667
        """
        from fairfight.analysis.matchups.choosing import is_formula
        from fairfight.analysis.questions import odds

        if second is None and range is None and is_formula(self._game, first):
            return Result(odds.formula(first, self._inner))
        return self._result(odds.volley(self._bout(first, second, range)))

    def show(self) -> Result:
        """The units, rules, rulings and named matchups.

        >>> ff.load("snowball").show().table["throw"].tolist()[:3]
        ['d8', 'd6', 'd4']
        """
        from fairfight.analysis.questions.overview import show

        return Result(show(self._inner))

    @checked
    def validate(self, *, progress: bool = True) -> Result:
        """Set up every pair of units, matchup and scenario. Raises `InputError` at a mistake; `notes` has warnings.

        >>> ff.load("snowball").validate().headline
        'snowball is ready to play.'
        """
        from fairfight.analysis.questions.validate import validate

        with sampling(progress=progress) as how:
            return Result(validate(self._inner, how.progress))

    weights = _balancing.weights
    tune = _balancing.tune
    rulings = _balancing.rulings
    compare = _balancing.compare
    cost = _judging.cost
    tactics = _judging.tactics
    check = _judging.check
    findings = _judging.findings
    replay = _showing.replay
    report = _showing.report
    explore = _exploring.explore

    def __repr__(self) -> str:
        changes = "".join(f", {path}={value}" for path, value in (*self._game.changes.items(), *self._for_sides))
        return f"<Game {self._game.id}: {len(self.units)} units{changes}>"

    def _repr_html_(self) -> str:
        return self.show()._repr_html_()

    @staticmethod
    def _of(inner: InnerGame, for_sides: Iterable[tuple[str, Value]]) -> Game:
        game = Game(inner)
        game._for_sides = tuple(for_sides)
        return game

    @property
    def _inner(self) -> InnerGame:
        """For a question about the whole game, which has no sides to change."""
        if self._for_sides:
            fix = "Leave it out here, or change the unit for everyone, as UNIT.STAT."
            raise InputError(f"{self._for_sides[0][0]} changes a side, and this question has no sides", fix)
        return self._game

    def _matchup(
        self,
        first: str | None = None,
        second: str | None = None,
        *,
        range: float | None = None,
        scenario: str | None = None,
        tactics: str | Sequence[str] | None = None,
        keep_seats: bool = False,
    ) -> Matchup:
        """From two sides, or the name of a matchup or scenario, or else the default scenario."""
        from fairfight.analysis.matchups.choosing import choose

        sides = [side for side in (first, second) if side is not None]
        matchup = choose(self._game, sides, range=range, scenario=scenario, tactics=tactics, swap_seats=not keep_seats)
        for path, value in self._for_sides:
            matchup = matchup.changed(path, value)
        return matchup

    def _warnings(self) -> list[str]:
        from fairfight.reports.layout import printable
        from fairfight.sim.matchups.engines import warnings_of

        return [printable(str(warning)) for warning in warnings_of(self._game)]

    def _variations(self, vary: str | Sequence[str] | Mapping[str, Any]) -> list[Variation]:
        from fairfight.analysis.matchups.variations import read_variation, variation

        if isinstance(vary, Mapping):
            return [variation(self._game, path, values) for path, values in vary.items()]
        return [read_variation(self._game, text) for text in ([vary] if isinstance(vary, str) else vary)]

    def _result(self, answer: Answer) -> Result:
        return Result(self._with_changes(answer))

    def _with_changes(self, answer: Answer) -> Answer:
        """For an answer about a matchup, which does not know what was changed on its sides."""
        changes = {**answer.provenance.changes, **dict(self._for_sides)}
        return replace(answer, provenance=replace(answer.provenance, changes=changes))

    def _bout(self, first: str, second: str | None, range: float | None) -> Matchup:
        from fairfight.analysis.matchups.facts import is_skirmish

        matchup = self._matchup(first, second, range=range)
        if is_skirmish(matchup):
            raise InputError(f'"{first}" is a skirmish, not a bout', "Play it with skirmish, or give two sides.")
        return matchup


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
    from fairfight.sim.loading import load

    return Game(load(game))


@checked
def odds(formula: str) -> Result:
    """The exact chances of a dice formula.

    >>> ff.odds("2d6 >= 7").headline
    '2d6 >= 7 is true, or 1, 58.3333% of the time.'
    """
    from fairfight.analysis.questions import odds

    return Result(odds.formula(formula))


def games() -> Result:
    """The games that come with fairfight.

    >>> "teddies" in ff.games().table["game"].tolist()
    True
    """
    from fairfight.analysis.questions.overview import games

    return Result(games())
