from typing import Annotated

from typer import Option

from fairfight import Game, Result
from fairfight._cli.asking import Sampling, asks
from fairfight._cli.options import Range, Units, names


@asks(Game.matrix)
def command(
    game: Game,
    by: Annotated[str | None, Option("--by", metavar="WAY", help="one (the default), squads or points.")] = None,
    points: Annotated[float | None, Option("--points", metavar="P", help="What each side may spend.")] = None,
    units: Units = None,
    range: Range = None,
    *,
    sampling: Sampling,
) -> Result:
    """Every fighting unit against every other.

    \b
    fairfight matrix teddies --by squads --plot matrix.png
    """
    return game.matrix(by=by, points=points, units=names(units), range=range, **sampling)
