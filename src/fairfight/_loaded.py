"""What every question of `Game` starts from: the loaded file, its changes, and the matchup that is asked about."""

from __future__ import annotations

import functools
import os
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Self, TypeVar, cast

from fairfight import _warning
from fairfight._arguments import checked
from fairfight._result import Result, result_of
from fairfight.sim.errors import InputError

if TYPE_CHECKING:
    from fairfight.analysis.answer import Answer
    from fairfight.analysis.matchups.variations import Variation
    from fairfight.sim.gamefile.game import Game as InnerGame
    from fairfight.sim.gamefile.game import Value
    from fairfight.sim.matchups.matchup import Matchup

Question = TypeVar("Question", bound=Callable[..., Any])


def seated(question: Question) -> Question:
    """Ask it of the game as played by its `players`."""

    @functools.wraps(question)
    def asking(game: Loaded, /, *args: Any, **options: Any) -> Any:
        return question(game._played_by(options.get("players")), *args, **options)

    return cast(Question, asking)


class Loaded:
    """A game without its questions. Each family of those is a class on this one, and `Game` is all of them."""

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

    @checked
    def changed(self, changes: Mapping[str, Any]) -> Self:
        """A copy with other stats (`"naught.armour"`, or `"a.naught.armour"` for one side) or rulings.

        >>> softer = ff.load("teddies").changed({"naught.armour": 5, "attack_declaration": "all_first"})
        >>> softer.bout("3 naught", "8 commando", n=1000).provenance.stats["naught"]["armour"]
        5
        """
        from fairfight.reports.layout import printable

        game = self._changed(changes)
        for warning in _warning.newly_warned(self._game, game._game):
            warnings.warn(printable(str(warning)), stacklevel=3)  # past `checked`
        return game

    def _changed(self, changes: Mapping[str, Any]) -> Self:
        from fairfight.analysis.matchups.choosing import is_for_sides, plain_value

        game, for_sides = self._game, list(self._for_sides)
        for path, value in changes.items():
            if is_for_sides(game, path):
                for_sides.append((path, plain_value(value)))
            else:
                game = game.changed(path, plain_value(value))
        return self._of(game, for_sides)

    def _played_by(self, players: str | Sequence[str] | None) -> Self:
        from fairfight.sim.gamefile.players import read_names

        if not (names := read_names(players)):
            return self
        game = self._game
        return self._of(game.played_by(replace(game.players, names=names, asked=game)), self._for_sides)

    @classmethod
    def _load(cls, game: str | os.PathLike[str]) -> Self:
        from fairfight.sim.loading import load

        return cls(load(game))

    @classmethod
    def _of(cls, inner: InnerGame, for_sides: Iterable[tuple[str, Value]]) -> Self:
        game = cls(inner)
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
        warns: bool = True,
    ) -> Matchup:
        """From two sides, or the name of a matchup or scenario, or else the default scenario."""
        from fairfight.analysis.matchups.choosing import choose
        from fairfight.sim.matchups.training.schooling import taken_alone

        sides = [side for side in (first, second) if side is not None]
        matchup = choose(self._game, sides, range=range, scenario=scenario, tactics=tactics, swap_seats=not keep_seats)
        if self._game.players.names or self._for_sides:
            matchup = taken_alone(matchup)
            _warning.of_players(matchup, tactics is not None, [path for path, _ in self._for_sides])
        for path, value in self._for_sides:
            matchup = matchup.changed(path, value)
        if warns:
            _warning.of_fight(matchup, range, keep_seats)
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

    def _result(self, answer: Answer) -> Result[Self]:
        return self._as_result(self._with_changes(answer))

    @classmethod
    def _as_result(cls, answer: Answer) -> Result[Self]:
        """For an answer that has all its changes in it, as one about the whole game does."""
        from fairfight.analysis.left_out import with_left_out

        return result_of(with_left_out(answer), cls._of)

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
