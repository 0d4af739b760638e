from pathlib import Path
from typing import Annotated

from typer import Option

from fairfight import Game, Result, _judging
from fairfight._cli.asking import asks
from fairfight._sampling import SamplingOptions

_PLAYTESTS = Option(
    "--playtests", metavar="FILE", help="A .csv or .xlsx of real games, to compare with the simulation."
)


@asks(without=["precision"], status=lambda result: int(result._answer.summary["status"]))
def command(game: Game, playtests: Annotated[Path | None, _PLAYTESTS] = None, *, sampling: SamplingOptions) -> Result:
    """Pass or fail the game file's balance targets.

    Exits with 0 if all are met, 1 if any is missed, and 3 if any other is undecided after -n games.

    \b
    fairfight check teddies
    fairfight check mygame.toml --playtests games.csv
    """
    return _judging.check(game, playtests=playtests, **sampling)
