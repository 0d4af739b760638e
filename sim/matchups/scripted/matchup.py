"""A script's bouts as a matchup, and the engine that makes them."""

from collections.abc import Mapping
from functools import cached_property
from random import Random
from types import MappingProxyType
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from fairfight.sim import limits
from fairfight.sim.errors import InputError, Place
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.game import Game, Value
from fairfight.sim.gamefile.sides import Side, Squad, with_change
from fairfight.sim.matchups.matchup import Matchup
from fairfight.sim.matchups.scripted import script
from fairfight.sim.matchups.scripted.counting import count_events
from fairfight.sim.matchups.standard import RULE_SECTIONS, Engine
from fairfight.sim.record import Piece, Record
from fairfight.sim.rules.bout.settings import read_settings
from fairfight.sim.tally import Tally

_BOUT_KEYS = ("range", "rounds")


class ScriptedEngine(Engine):
    sections = ()
    reads_abilities = False

    def __init__(self, rules: script.Engine) -> None:
        self.rules = rules

    @property
    def code(self) -> type:
        return type(self.rules)

    def check(self, game: Game) -> None:
        unread = [(table,) for table in RULE_SECTIONS if table in game.document.tables]
        for key in (*unread, *(("bout", key) for key in sorted(game.file.bout.model_fields_set - {*_BOUT_KEYS}))):
            cause = f"the {game.file.engine} engine does not read this"
            raise InputError(cause, "Take it out.", game.document.place(*key))
        for unit in game.file.units:
            _checked_stats(self.rules, game, Squad(unit, game.label(unit), 1))

    def warnings(self, game: Game) -> list[InputError]:
        return []

    def fighters(self, game: Game) -> list[str]:
        return list(game.file.units)

    def bout(self, game: Game, sides: tuple[Side, Side], range: float | None) -> Matchup:
        return ScriptedBout(type(self.rules), game, sides, range)


def _checked_stats(rules: script.Engine, game: Game, squad: Squad) -> Mapping[str, Any]:
    tags = (*game.file.defaults.tags, *game.file.units[squad.unit].tags)
    stats = MappingProxyType({"health": 1} | dict.fromkeys(tags, True) | squad.stats(game))
    try:
        if type(stats["health"]) is not int or not 1 <= stats["health"] <= limits.HEALTH:
            raise InputError(f"health cannot be {stats['health']}", f"Give a whole number from 1 to {limits.HEALTH:,}.")
        rules.check(stats)
    except InputError as error:
        raise error.placed(game.document.place("units", squad.unit)) from None
    return stats


class ScriptedBout(Matchup):
    endings = ("wiped out", "both out", "time called", "round limit")
    dearness = 500

    def __init__(self, code: type[script.Engine], game: Game, sides: tuple[Side, ...], range: Any) -> None:
        if game.players.names:
            cause = f"the {game.file.engine} engine makes its own choices, so it has no other players"
            raise InputError(cause, "Leave them out.", Place(key="players"))
        self.game, self.sides, self._range = game, sides, range
        self._rules, self._settings = code(), read_settings(game, range)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (type(self._rules), self.game, self.sides, self._range)

    @cached_property
    def _figures(self) -> list[tuple[Piece, Mapping[str, Any]]]:
        figures: list[tuple[Piece, Mapping[str, Any]]] = []
        for team, side in enumerate(self.sides):
            for squad in side.squads:
                stats, first = _checked_stats(self._rules, self.game, squad), len(figures) + 1
                names = (f"{squad.label} {number}" for number in range(first, first + squad.count))
                figures += [(Piece(name, squad.unit, team, stats["health"]), stats) for name in names]
        return figures

    def record(self, seed: int, number: int) -> Record:
        figures = [script.Figure(place, *figure) for place, figure in enumerate(self._figures)]
        rulings, settings = MappingProxyType(self.game.rulings), self._settings
        bout = script.Bout(figures, Random(seed << 64 | number), rulings, float(settings.range), settings.rounds)
        self._rules.fight(bout)
        standing = [side for side, left in enumerate(bout.sides) if left]
        undecided = "round limit" if bout._round == settings.rounds else "time called"
        ending = ("both out", "wiped out", undecided)[len(standing)]
        pieces = tuple(piece for piece, _ in self._figures)
        return Record(pieces, tuple(bout._events), standing[0] if len(standing) == 1 else None, ending, bout._round)

    def play(self, seed: int, first: int, winners: NDArray[np.int8]) -> Tally:
        squads = [squad for side in self.sides for squad in side.squads]
        squad_of = [number for number, squad in enumerate(squads) for _ in range(squad.count)]
        figures, rounds = max(side.figures for side in self.sides), self._settings.rounds
        tally = Tally.empty(sides=2, endings=len(self.endings), rounds=rounds, figures=figures, squads=len(squads))
        for bout in range(len(winners)):
            record = self.record(seed, first + bout)
            winners[bout] = winner = 2 if record.winner is None else record.winner
            tally.results[winner, self.endings.index(record.ending)] += 1
            tally.rounds[record.rounds] += 1
            count_events(tally, record, squad_of)
        return tally

    def changed(self, path: str, value: Value) -> Self:
        if plain_name(path) == "range":
            return type(self)(type(self._rules), self.game, self.sides, value)
        return type(self)(type(self._rules), *with_change(self.game, self.sides, path, value), self._range)

    def setup(self) -> dict[str, Any]:
        return {"sides": [side.name for side in self.sides], "range": self._settings.plain_range}

    def conventions(self) -> str:
        return f"Played by the {self.game.file.engine} engine; a draw after {self._settings.rounds} rounds."
