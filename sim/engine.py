"""Engines: what makes matchups from a game. The standard one plays any game file; a file can name another."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from fairfight.sim.errors import InputError, Place, unknown
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.finding import shipped
from fairfight.sim.gamefile.proofread import proofread
from fairfight.sim.gamefile.sides import Side, read_side
from fairfight.sim.gamefile.warnings import crowded_out, endless_reach, sheet_doubts, unread

if TYPE_CHECKING:
    from fairfight.sim.gamefile.game import Game
    from fairfight.sim.matchup import Matchup
    from fairfight.sim.table.matchup import Skirmish

TABLE_SECTIONS = ("skirmish", "terrain", "scenarios", "tactics")


class Engine:
    """The standard engine. A game with rules that are truly its own has a subclass, as `ENGINE` in its `engine.py`."""

    sections: tuple[str, ...] = TABLE_SECTIONS
    """The top-level tables that it reads, beside those of every game file."""

    @property
    def code(self) -> type:
        """The class that holds its rules."""
        return type(self)

    def check(self, game: Game) -> None:
        """Raise an `InputError` for a mistake in the file. It runs after every change too, so it is quick."""
        if game.renumbered_from:
            return
        proofread(game)
        if _has_unchecked_table_rules(game):
            from fairfight.sim.table.proofread import proofread_table

            proofread_table(game)

    def warnings(self, game: Game) -> list[InputError]:
        """What is allowed, but is probably not what the designer meant."""
        if not any(section in game.document.tables for section in TABLE_SECTIONS):
            return [*unread(game), *endless_reach(game), *crowded_out(game)]
        from fairfight.sim.table.warnings import table_warnings

        return [*table_warnings(game), *endless_reach(game)]

    def fighters(self, game: Game) -> list[str]:
        """The units that can attack."""
        from fairfight.sim.bout.plan import can_attack

        return [unit for unit in game.file.units if can_attack(game, unit)]

    def bout(self, game: Game, sides: tuple[Side, Side], range: float | None) -> Matchup:
        from fairfight.sim.bout.matchup import Bout

        return Bout(game, sides, range)

    def scenarios(self, game: Game) -> list[str]:
        """The default comes first."""
        return list(game.document.tables.get("scenarios", ()))

    def tactics(self, game: Game) -> list[str]:
        """The last is `random`, an even choice among legal actions."""
        from fairfight.sim.table.tactics import tactics_of

        return list(tactics_of(game)) if self.scenarios(game) else []

    def skirmish(self, game: Game, scenario: str | None, tactics: Sequence[str] | None, swap_seats: bool) -> Matchup:
        """`tactics` has one name for each team."""
        return self.skirmish_type()(game, scenario, tactics, swap_seats)

    def skirmish_type(self) -> type[Skirmish]:
        """A game with table rules of its own gives its subclass."""
        from fairfight.sim.table.matchup import Skirmish

        return Skirmish


def _has_unchecked_table_rules(game: Game) -> bool:
    """A bout does not wait for those of a shipped game, or for those that were checked before a change elsewhere."""
    document = game.document
    if not any(section in document.tables for section in TABLE_SECTIONS):
        return False
    files = {origin.file for key, origin in document.origins.items() if key[0] in TABLE_SECTIONS}
    return not files or ("" in files if game.changes else not files <= shipped().keys())


def warnings_of(game: Game) -> list[InputError]:
    """Those about its sheet, and then its engine's."""
    return [*sheet_doubts(game), *engine_of(game).warnings(game)]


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
    from fairfight.sim.scripted import matchup, script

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
