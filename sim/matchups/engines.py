"""Finding the engine that a game file names, and asking it for matchups."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from fairfight.sim.errors import InputError, Place, unknown
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.finding import shipped
from fairfight.sim.gamefile.names import NAMES
from fairfight.sim.gamefile.names_schema import unused_names
from fairfight.sim.gamefile.sides import read_side
from fairfight.sim.gamefile.warnings import sheet_doubts
from fairfight.sim.matchups.standard import Engine

if TYPE_CHECKING:
    from fairfight.sim.gamefile.game import Game
    from fairfight.sim.matchups.matchup import Matchup


def engine_of(game: Game) -> Engine:
    name = game.document.tables.get("engine", "")
    try:
        return _engine(plain_name(str(name)))
    except InputError as error:
        raise error.placed(game.document.place("engine")) from None


@cache
def _engine(name: str) -> Engine:
    """A shipped game's engine, or one that another package offers under the entry point `fairfight.engines`."""
    if not name:
        return Engine()
    ours = [game for game, file in shipped().items() if file.with_name("engine.py").exists()]
    if name in ours:
        engine: Engine = import_module(f"fairfight.sim.games.{name}.engine").ENGINE
        return engine
    from importlib.metadata import entry_points

    offered = entry_points(group="fairfight.engines")
    if name not in offered.names:
        raise unknown("engine installed called", name, [*ours, *offered.names])
    from fairfight.sim.matchups.scripted import matchup, script

    try:
        rules = offered[name].load()
    except (ImportError, AttributeError) as error:
        raise InputError(f"the engine {name} cannot be loaded ({error})", "Install its package again.") from None
    if isinstance(rules, Engine):  # one with kernels of its own, built on parts that are not promised
        return rules
    if not (isinstance(rules, type) and issubclass(rules, script.Engine)):
        raise InputError(f"{offered[name].value} is not an engine", "Offer a subclass of fairfight.engines.Engine.")
    return matchup.ScriptedEngine(rules())


def bout(game: Game, first: str, second: str, range: float | None = None) -> Matchup:
    return engine_of(game).bout(game, (read_side(game, first), read_side(game, second)), range)


def skirmish(
    game: Game, scenario: str | None = None, tactics: Sequence[str] | None = None, swap_seats: bool = True
) -> Matchup:
    return engine_of(game).skirmish(game, scenario, tactics, swap_seats)


def scenarios_and_runs(game: Game) -> list[str]:
    """All that `skirmish` can be asked for by name."""
    return [*engine_of(game).scenarios(game), *game.special.runs]


def named_matchup(game: Game, name: str) -> Matchup:
    """One of the game file's `[matchups]`."""
    key = plain_name(name)
    if key not in game.file.matchups:
        raise unknown("matchup", name, game.file.matchups, Place(game.id))
    named = game.file.matchups[key]
    try:
        if named.sides:
            return bout(game, named.sides[0], named.sides[1], named.range)
        return skirmish(game, named.scenario, named.tactics)
    except InputError as error:
        place = error.place if error.place.line else game.document.place("matchups", key)
        raise InputError(error.cause, error.fix, place) from None


def warnings_of(game: Game) -> list[InputError]:
    """Those about its sheet, its engine's, and those about its names."""
    engine = engine_of(game)
    has_names = NAMES in game.document.tables and NAMES not in engine.sections
    return [
        *sheet_doubts(game),
        *engine.warnings(game),
        *(unused_names(game, engine.tactics(game)) if has_names else ()),
    ]
