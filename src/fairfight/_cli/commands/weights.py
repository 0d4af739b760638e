from typing import Annotated

from typer import Option

from fairfight import Game, Result
from fairfight._balancing import weights
from fairfight._cli.asking import asks
from fairfight._cli.options import MaybeFirst, Range, Scenario, Second, Tactics
from fairfight._sampling import SamplingOptions


@asks()
def command(
    game: Game,
    first: MaybeFirst = None,
    second: Second = None,
    *,
    stats: Annotated[str | None, Option("--stats", metavar="A,B", help="Only these: UNIT, STAT or UNIT.STAT.")] = None,
    range: Range = None,
    scenario: Scenario = None,
    tactics: Tactics = None,
    sampling: SamplingOptions,
) -> Result:
    """What one step of each stat is worth.

    \b
    fairfight weights teddies "3 naught" "8 commando" --plot tornado.png
    fairfight weights monsters --scenario street --stats gravelgut.belly
    """
    return weights(game, first, second, stats=stats, range=range, scenario=scenario, tactics=tactics, **sampling)
