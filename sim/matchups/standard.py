"""The standard engine, which makes matchups from any game file."""

from collections.abc import Sequence

from fairfight.sim.errors import InputError, Place, unknown
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.finding import shipped
from fairfight.sim.gamefile.game import Game
from fairfight.sim.gamefile.proofread import proofread
from fairfight.sim.gamefile.schema import TABLE_SECTIONS
from fairfight.sim.gamefile.sides import Side
from fairfight.sim.gamefile.special.proofread import proofread_special
from fairfight.sim.gamefile.warnings import crowded_out, endless_reach, unread
from fairfight.sim.ignored.in_files import ignored
from fairfight.sim.matchups.bout import Bout
from fairfight.sim.matchups.matchup import Matchup
from fairfight.sim.matchups.proofread import proofread_table
from fairfight.sim.matchups.run_of_fights import RunOfFights
from fairfight.sim.matchups.skirmish import Skirmish
from fairfight.sim.matchups.warnings import table_warnings
from fairfight.sim.rules.bout.plan import can_attack
from fairfight.sim.rules.settings import is_a_fighter
from fairfight.sim.rules.skirmish.tactics import tactics_of

RULE_SECTIONS = ("weapons", "attack", "attacks", "turn_start", "round_end", "counters", "dice", "tables", "answer")
"""The tables of a game file that only the standard engine reads."""


class Engine:
    """The standard engine. A game with rules that are truly its own has a subclass, as `ENGINE` in its `engine.py`."""

    sections: tuple[str, ...] = TABLE_SECTIONS
    """The top-level tables that it reads, beside those of every game file."""
    reads_abilities = True

    @property
    def code(self) -> type:
        """The class that holds its rules."""
        return type(self)

    def check(self, game: Game) -> None:
        """Raise an `InputError` for a mistake in the file. It runs after every change too, so it is quick."""
        if game.renumbered_from:
            return
        proofread(game)
        proofread_special(game)
        if _has_unchecked_table_rules(game):
            proofread_table(game)
        for name in game.special.runs:
            RunOfFights(game, name)

    def warnings(self, game: Game) -> list[InputError]:
        """What is allowed, but is probably not what the designer meant."""
        if not any(section in game.document.tables for section in TABLE_SECTIONS):
            return [*unread(game), *endless_reach(game), *crowded_out(game), *ignored(game)]
        return [*table_warnings(game), *endless_reach(game), *ignored(game)]

    def fighters(self, game: Game) -> list[str]:
        """The units that can attack, but for those that `[bout] fighters` leaves out."""
        return [unit for unit in game.file.units if is_a_fighter(game, unit) and can_attack(game, unit)]

    def bout(self, game: Game, sides: tuple[Side, Side], range: float | None) -> Matchup:
        return Bout(game, sides, range)

    def scenarios(self, game: Game) -> list[str]:
        """The default comes first."""
        return list(game.document.tables.get("scenarios", ()))

    def tactics(self, game: Game) -> list[str]:
        """The last is `random`, an even choice among legal actions."""
        return list(tactics_of(game)) if self.scenarios(game) else []

    def skirmish(self, game: Game, scenario: str | None, tactics: Sequence[str] | None, swap_seats: bool) -> Matchup:
        """`tactics` has one name for each team. A run of fights is asked for as a scenario is."""
        runs = list(game.special.runs)
        scenario = runs[0] if scenario is None and runs and not self.scenarios(game) else scenario
        if scenario is not None and plain_name(scenario) in runs:
            return RunOfFights(game, scenario, tactics, swap_seats)
        if scenario is not None and runs and plain_name(scenario) not in self.scenarios(game):
            raise unknown("scenario or run called", scenario, [*self.scenarios(game), *runs], Place(game.id))
        return Skirmish(game, scenario, tactics, swap_seats)


def _has_unchecked_table_rules(game: Game) -> bool:
    """A bout does not wait for those of a shipped game, or for those that were checked before a change elsewhere."""
    document = game.document
    if not any(section in document.tables for section in TABLE_SECTIONS):
        return False
    files = {origin.file for key, origin in document.origins.items() if key[0] in TABLE_SECTIONS}
    return not files or ("" in files if game.changes else not files <= shipped().keys())
