from typing import Annotated

from typer import Option

from fairfight import Game, Result
from fairfight._cli.asking import Sampling, asks
from fairfight._cli.options import Range, Scenario, ScenarioOrFirst, Second, Tactics, names


@asks(Game.skill)
def command(
    game: Game,
    first: ScenarioOrFirst = None,
    second: Second = None,
    no_master: Annotated[bool, Option("--no-master", help="Leave out the master, who takes most of the time.")] = False,
    range: Range = None,
    scenario: Scenario = None,
    tactics: Tactics = None,
    *,
    sampling: Sampling,
) -> Result:
    """How much good play matters, what it changes, and the tricks that the scripts miss.

    \b
    fairfight skill beary --no-master
    """
    chosen = names(tactics)
    return game.skill(first, second, master=not no_master, range=range, scenario=scenario, tactics=chosen, **sampling)
