from typing import Annotated

from typer import Option

from fairfight import Game, Result
from fairfight._cli.asking import Sampling, asks
from fairfight._cli.options import MaybeFirst, Range, Scenario, Second, Tactics, names

_STATS = Option("--stats", metavar="A,B", help="Only these: UNIT, STAT or UNIT.STAT.")


@asks(Game.weights)
def command(
    game: Game,
    first: MaybeFirst = None,
    second: Second = None,
    *,
    stats: Annotated[list[str] | None, _STATS] = None,
    range: Range = None,
    scenario: Scenario = None,
    tactics: Tactics = None,
    sampling: Sampling,
) -> Result:
    """What one step of each stat is worth.

    \b
    fairfight weights teddies "3 naught" "8 commando" --plot tornado.png
    fairfight weights monsters --scenario street --stats gravelgut.belly
    """
    return game.weights(
        first, second, stats=names(stats), range=range, scenario=scenario, tactics=names(tactics), **sampling
    )
