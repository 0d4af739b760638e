from pathlib import Path
from typing import Annotated

from typer import Option

from fairfight import Game
from fairfight._cli.asking import Sampling, asks
from fairfight._cli.options import Json, KeepSeats, Range, Scenario, ScenarioOrFirst, Second, Tactics, names
from fairfight._cli.printing import print_answer, remark

_FILE = "Save the log (.txt), pictures (.png, .svg, .pdf), an animation (.gif) or the events (.csv, .xlsx, .json)."


@asks(Game.replay, without=["plot"])
def command(
    game: Game,
    first: ScenarioOrFirst = None,
    second: Second = None,
    number: Annotated[int, Option("--number", metavar="K", help="Which game of the run, counted from 0.")] = 0,
    winner: Annotated[str | None, Option("--winner", metavar="SIDE", help="Find one won by a, b, ... or draw.")] = None,
    ending: Annotated[str | None, Option("--ending", metavar="ENDING", help="Find one that ends this way.")] = None,
    like: Annotated[
        str | None, Option("--like", metavar="KIND", help="Find one that is typical, close, a blowout or a comeback.")
    ] = None,
    n: Annotated[str | None, Option("-n", metavar="N", help="The most games to search.")] = None,
    range: Range = None,
    scenario: Scenario = None,
    tactics: Tactics = None,
    keep_seats: KeepSeats = False,
    json: Json = False,
    output: Annotated[Path | None, Option("-o", "--output", metavar="FILE", help=_FILE)] = None,
    *,
    sampling: Sampling,
) -> None:
    """Watch one game, as a log, pictures or an animation.

    \b
    fairfight replay teddies "3 naught" "8 commando" --number 7
    fairfight replay snowball --winner b --like comeback -o game.gif
    """
    from fairfight.reports.export import check_output
    from fairfight.reports.layout import printable
    from fairfight.reports.replay import ENDINGS

    if output:
        check_output(output.expanduser(), ENDINGS)
    played = game.replay(
        first,
        second,
        number=number,
        winner=winner,
        ending=ending,
        like=like,
        range=range,
        scenario=scenario,
        tactics=names(tactics),
        keep_seats=keep_seats,
        n=n,
        **sampling,
    )
    if output:
        played.save(output)
        remark(f"Saved {output}")
    if json:
        print_answer(played._answer, as_json=True)
    else:
        print(printable("\n".join([played.headline, *played.notes])) if output else played, flush=True)
