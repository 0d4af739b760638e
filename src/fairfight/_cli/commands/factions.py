from typing import Annotated

from typer import Option

from fairfight import Game, Result
from fairfight._cli.asking import Sampling, asks
from fairfight._cli.options import On, Points, names


@asks(Game.factions)
def command(
    game: Game,
    points: Points = None,
    on: On = None,
    no_search: Annotated[bool, Option("--no-search", help="Play only typical lists.")] = False,
    *,
    sampling: Sampling,
) -> Result:
    """Faction against faction at equal points, with typical lists and with each side's best.

    \b
    fairfight factions warbands.toml
    fairfight factions warbands.toml --points 150 --on treasure --plot factions.png
    """
    return game.factions(points=points, on=names(on), search=not no_search, **sampling)
