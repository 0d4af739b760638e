from pathlib import Path
from typing import Annotated

from typer import Option

from fairfight import Game, Result
from fairfight._cli.asking import Sampling, asks
from fairfight._cli.options import MaybeFirst, On, Points, Range, Scenario, Second, Tactics, names

MISSED = 1
_TARGET = "The first side's wins: 50%, give or take 5 points, or a band like 48%..52%. For a measure, NAME=..20%."
_VARY = "Change only this: UNIT, STAT or UNIT.STAT, or UNIT.STAT=4..8 with its values. May be repeated."
_LOCK = "Leave these alone: UNIT, STAT or UNIT.STAT."
_FACTIONS = "Change prices, to level the factions' best lists. --write may then be a sheet, or the game's own file."


def _status(result: Result) -> int:
    return 0 if result.summary["balanced"] or result.summary["fixes"] else MISSED


@asks(Game.tune, status=_status)
def command(
    game: Game,
    first: MaybeFirst = None,
    second: Second = None,
    *,
    target: Annotated[str | None, Option("--target", metavar="RATE", help=_TARGET)] = None,
    vary: Annotated[list[str] | None, Option("--vary", metavar="WHAT[=VALUES]", help=_VARY)] = None,
    lock: Annotated[list[str] | None, Option("--lock", metavar="A,B", help=_LOCK)] = None,
    steps: Annotated[int | None, Option("--steps", metavar="K", help="The most in one fix: 6 unless given.")] = None,
    write: Annotated[Path | None, Option("--write", metavar="FILE", help="A new game file, with the fix.")] = None,
    fix: Annotated[int | None, Option("--fix", metavar="K", help="Which fix to write: the first unless given.")] = None,
    factions: Annotated[bool, Option("--factions", help=_FACTIONS)] = False,
    on: On = None,
    points: Points = None,
    range: Range = None,
    scenario: Scenario = None,
    tactics: Tactics = None,
    sampling: Sampling,
) -> Result:
    """The smallest changes that bring a matchup into balance.

    With no matchup, it meets all the file's targets at once. It exits with 1 if it finds no fix.

    \b
    fairfight tune teddies "3 naught" "8 commando" --target 50% --lock commando
    fairfight tune teddies --write tuned.toml --fix 2
    fairfight tune warbands.toml --factions --write units.xlsx
    """
    return game.tune(
        first,
        second,
        target=target,
        vary=vary,
        lock=names(lock),
        steps=steps,
        write=write,
        fix=fix,
        factions=factions,
        on=names(on),
        points=points,
        range=range,
        scenario=scenario,
        tactics=names(tactics),
        **sampling,
    )
