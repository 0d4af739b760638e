from typing import Annotated

from typer import Option

from fairfight import Game, Result
from fairfight._cli.asking import asks
from fairfight._cli.options import Range
from fairfight._sampling import SamplingOptions


@asks()
def command(
    game: Game,
    by: Annotated[str | None, Option("--by", metavar="WAY", help="one (the default), squads or points.")] = None,
    points: Annotated[float | None, Option("--points", metavar="P", help="What each side may spend.")] = None,
    units: Annotated[str | None, Option("--units", metavar="A,B,C", help="Only these units.")] = None,
    range: Range = None,
    *,
    sampling: SamplingOptions,
) -> Result:
    """Every fighting unit against every other.

    \b
    fairfight matrix teddies --by squads --plot matrix.png
    """
    return game.matrix(by=by, points=points, units=units, range=range, **sampling)
