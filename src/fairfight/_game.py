"""The public game: a method for each question. Each imports what it needs when it is asked, so start-up stays quick."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Unpack

from fairfight import _balancing, _exploring, _judging, _showing
from fairfight._result import Result
from fairfight._sampling import SamplingOptions, one_question, read_sampling
from fairfight.sim.errors import InputError

if TYPE_CHECKING:
    from fairfight.analysis.answer import Answer
    from fairfight.analysis.playing.sampling import Progress
    from fairfight.sim.gamefile.game import Game as InnerGame
    from fairfight.sim.gamefile.game import Value
    from fairfight.sim.matchup import Matchup


class Game:
    """A game's units and rules, from `load`. It is never changed in place.

    Wherever two sides are asked for, the name of one of the file's `[matchups]` does too. Questions that play games
    take `n` or `precision`, `seed`, `threads`, `exact` and `progress`.
    """

    def __init__(self, inner: InnerGame, for_sides: Sequence[tuple[str, Value]] = ()) -> None:
        self._game = inner
        self._for_sides = tuple(for_sides)
        """Changes that wait for a matchup, since they are to one side or to a head count."""

    @property
    def name(self) -> str:
        return self._game.name

    @property
    def units(self) -> list[str]:
        """The units' names."""
        return [self._game.label(unit) for unit in self._game.file.units]

    def changed(self, changes: Mapping[str, Value] | None = None, /, **rulings: Value) -> Game:
        """A copy with other stats (`"naught.armour"`, or `"a.naught.armour"` for one side) or rulings.

        >>> softer = ff.load("teddies").changed({"naught.armour": 5}, attack_declaration="all_first")
        >>> softer.bout("3 naught", "8 commando", n=1000).provenance.stats["naught"]["armour"]
        5
        """
        from fairfight.analysis.matchups.choosing import is_for_sides, plain_value

        game, for_sides = self._game, list(self._for_sides)
        for path, value in {**(changes or {}), **rulings}.items():
            if is_for_sides(game, path):
                for_sides.append((path, plain_value(value)))
            else:
                game = game.changed(path, plain_value(value))
        return Game(game, for_sides)

    def bout(
        self, first: str, second: str | None = None, *, range: float | None = None, **sampling: Unpack[SamplingOptions]
    ) -> Result:
        """Who wins a fight with no table, how long it takes, and who is left.

        >>> ff.load("snowball").bout("1 expert", "1 kid").table["win"].round(2).tolist()
        [0.86, 0.14]
        """
        from fairfight.analysis.questions.bout import bout

        return self._result(bout(self._bout(first, second, range), read_sampling(sampling)))

    def skirmish(
        self,
        scenario: str | None = None,
        *,
        tactics: str | Sequence[str] | None = None,
        swap_seats: bool = True,
        **sampling: Unpack[SamplingOptions],
    ) -> Result:
        """Who wins whole games on the table, by side and by seat, and what those games are like.

        `tactics` has one name for each team. Each team plays from every seat on the same luck, unless told otherwise.
        """
        from fairfight.analysis.matchups.choosing import is_named_skirmish
        from fairfight.analysis.questions.skirmish import skirmish

        if scenario is not None and is_named_skirmish(self._game, scenario):
            matchup = self._matchup(scenario, tactics=tactics, swap_seats=swap_seats)
        else:
            matchup = self._matchup(scenario=scenario, tactics=tactics, swap_seats=swap_seats)
        return self._result(skirmish(matchup, read_sampling(sampling)))

    @one_question()
    def matrix(
        self,
        *,
        by: str | None = None,
        points: float | None = None,
        range: float | None = None,
        units: str | Sequence[str] | None = None,
        **sampling: Unpack[SamplingOptions],
    ) -> Result:
        """Every unit that can attack against every other: `by` "one" (the default), "squads" or "points".

        >>> ff.load("teddies").matrix(n=1000).tables["ranking"]["unit"].tolist()
        ['naught', 'commando', 'trooper']
        """
        from fairfight.analysis.matchups.choosing import names_in
        from fairfight.analysis.questions.matrix import matrix

        chosen = None if units is None else names_in(units)
        return Result(matrix(self._inner, read_sampling(sampling), by=by, points=points, range=range, units=chosen))

    @one_question()
    def sweep(
        self,
        first: str | None = None,
        second: str | None = None,
        *,
        vary: str | Sequence[str] | Mapping[str, str | Iterable[Value] | None],
        range: float | None = None,
        scenario: str | None = None,
        tactics: str | Sequence[str] | None = None,
        **sampling: Unpack[SamplingOptions],
    ) -> Result:
        """The odds of a bout or a scenario as one or two things vary: stats, head counts, the range or rulings.

        >>> result = ff.load("teddies").sweep("3 naught", "8 commando", vary={"commando.count": [6, 7, 8]}, n=20_000)
        >>> (result.table["win"] > 0.5).tolist()
        [True, True, False]
        """
        from fairfight.analysis.matchups.variations import read_variation, variation
        from fairfight.analysis.questions.sweep import sweep

        matchup = self._matchup(first, second, range=range, scenario=scenario, tactics=tactics)
        if isinstance(vary, Mapping):
            variations = [variation(self._game, path, values) for path, values in vary.items()]
        else:
            variations = [read_variation(self._game, text) for text in ([vary] if isinstance(vary, str) else vary)]
        return self._result(sweep(matchup, variations, read_sampling(sampling)))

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

    def validate(self, *, progress: bool | Progress = True) -> Result:
        """Set up every pair of units, matchup and scenario. Raises `InputError` at a mistake; `notes` has warnings.

        >>> ff.load("snowball").validate().headline
        'snowball is ready to play.'
        """
        from fairfight.analysis.questions.validate import validate

        return Result(validate(self._inner, read_sampling({"progress": progress}).progress))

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
        swap_seats: bool = True,
    ) -> Matchup:
        """From two sides, or the name of a matchup or scenario, or else the default scenario."""
        from fairfight.analysis.matchups.choosing import choose

        sides = [side for side in (first, second) if side is not None]
        matchup = choose(self._game, sides, range=range, scenario=scenario, tactics=tactics, swap_seats=swap_seats)
        for path, value in self._for_sides:
            matchup = matchup.changed(path, value)
        return matchup

    def _result(self, answer: Answer) -> Result:
        """For an answer about a matchup, which does not know what was changed on its sides."""
        changes = {**answer.provenance.changes, **dict(self._for_sides)}
        return Result(replace(answer, provenance=replace(answer.provenance, changes=changes)))

    def _bout(self, first: str, second: str | None, range: float | None) -> Matchup:
        from fairfight.analysis.matchups.facts import is_skirmish

        matchup = self._matchup(first, second, range=range)
        if is_skirmish(matchup):
            raise InputError(f'"{first}" is a skirmish, not a bout', "Play it with skirmish, or give two sides.")
        return matchup


def load(game: str | os.PathLike[str]) -> Game:
    """A shipped game by its name, or your own by the path of its file.

    >>> ff.load("snowball").units[:3]
    ['expert', 'regular', 'kid']
    """
    from fairfight.sim.gamefile.load import load

    return Game(load(game))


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
