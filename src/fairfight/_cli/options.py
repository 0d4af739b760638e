"""Each argument and option that commands share, defined once."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

GameName = Annotated[str, Argument(metavar="GAME", help="A shipped game's name, or the path of a game file.")]

_FIRST = Argument(metavar="SIDE", help='Such as "3 naught", or the name of a matchup in the game file.')
First = Annotated[str, _FIRST]
MaybeFirst = Annotated[str | None, _FIRST]
Second = Annotated[str | None, Argument(metavar="SIDE", help='Such as "6 commando + 4 trooper".')]
Range = Annotated[float | None, Option("--range", metavar="R", help="How far apart the sides of a bout start.")]

ScenarioName = Annotated[str | None, Argument(metavar="SCENARIO", help="The game's first, unless given.")]
Scenario = Annotated[str | None, Option("--scenario", metavar="NAME", help="A skirmish, in place of two sides.")]
ScenarioOrFirst = Annotated[str | None, Argument(metavar="SCENARIO|SIDE", help="The first scenario, unless given.")]
Tactics = Annotated[list[str] | None, Option("--tactics", metavar="A,B", help="One for each team of a skirmish.")]
Players = Annotated[
    list[str] | None,
    Option("--players", metavar="A,B", help="script, random, expert or master: one for each side, or one for all."),
]
KeepSeats = Annotated[bool, Option("--keep-seats", help="Do not let each team of a skirmish play from every seat.")]
Units = Annotated[list[str] | None, Option("--units", metavar="A,B,C", help="Only these units.")]
On = Annotated[
    list[str] | None, Option("--on", metavar="SCENARIO", help='Play drawn lists in these scenarios: A,B or "all".')
]
Points = Annotated[float | None, Option("--points", metavar="P", help="What each army may spend.")]

Set = Annotated[
    list[str] | None,
    Option("--set", metavar="UNIT.STAT=VALUE", help="Change a stat. a.UNIT.STAT changes the first side's alone."),
]
Rule = Annotated[list[str] | None, Option("--rule", metavar="NAME=VALUE", help="Change a ruling.")]
Watch = Annotated[bool, Option("--watch", help="Answer again each time the game file is saved.")]

N = Annotated[str | None, Option("-n", metavar="N", help="Games for each matchup, such as 5000, 1e6 or 2M.")]
Precision = Annotated[
    str | None, Option("--precision", metavar="P", help="In place of -n: the margin wanted on win rates, such as 0.1%.")
]
Seed = Annotated[int, Option("--seed", metavar="S", help="The same seed gives the same result.")]
Threads = Annotated[int | None, Option("--threads", metavar="T", help="All cores, unless given.")]
Cluster = Annotated[
    str | None, Option("--cluster", metavar="ADDRESS", help="Play on a Dask cluster, such as tcp://HOST:8786.")
]
Exact = Annotated[bool, Option("--exact", help="Solve bouts exactly, where they are small enough.")]

Json = Annotated[bool, Option("--json", help="Print JSON in place of tables.")]
Output = Annotated[
    Path | None, Option("-o", "--output", metavar="FILE", help="Also save it: .csv, .xlsx, .json, .png, .svg or .pdf.")
]
Plot = Annotated[Path | None, Option("--plot", metavar="FILE", help="Also save its plot: .png, .svg or .pdf.")]


def names(given: list[str] | None) -> list[str] | None:
    """Of an option that takes a list. `--units A,B` is the same as `--units A --units B`."""
    return [name for each in given for name in each.split(",")] if given else None
