from typing import Annotated

from typer import Option

from fairfight import Game, Result
from fairfight._cli.asking import asks
from fairfight._cli.options import ScenarioName, Tactics
from fairfight._sampling import SamplingOptions


@asks(without=["exact"])
def command(
    game: Game,
    scenario: ScenarioName = None,
    tactics: Tactics = None,
    keep_seats: Annotated[bool, Option("--keep-seats", help="Do not let each team play from every seat.")] = False,
    *,
    sampling: SamplingOptions,
) -> Result:
    """Who wins whole games on the table, and what they are like.

    \b
    fairfight skirmish teddies --plot map.png
    """
    return game.skirmish(scenario, tactics=tactics, swap_seats=not keep_seats, **sampling)
