from pathlib import Path
from typing import Annotated

from typer import Option

from fairfight import Game, Result
from fairfight._cli.asking import Sampling, asks

_PLAYTESTS = Option(
    "--playtests", metavar="FILE", help="A .csv or .xlsx of real games, to compare with the simulation."
)


@asks(Game.check, status=lambda result: int(result.summary["status"]))
def command(game: Game, playtests: Annotated[Path | None, _PLAYTESTS] = None, *, sampling: Sampling) -> Result:
    """Pass or fail the game file's balance targets.

    Exits with 0 if all are met, 1 if any is missed, and 3 if any other is undecided after -n games.

    \b
    fairfight check teddies
    fairfight check mygame.toml --playtests games.csv
    """
    return game.check(playtests=playtests, **sampling)
