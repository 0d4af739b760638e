from typing import Annotated

from typer import Option

from fairfight import Game, Result
from fairfight._cli.asking import Sampling, asks
from fairfight._cli.options import MaybeFirst, On, Points, Range, Scenario, Second, Tactics, Units, names


@asks(Game.cost)
def command(
    game: Game,
    first: MaybeFirst = None,
    second: Second = None,
    on: On = None,
    points: Points = None,
    units: Units = None,
    against: Annotated[str | None, Option("--against", metavar="UNIT", help="Give head counts in this unit.")] = None,
    range: Range = None,
    scenario: Scenario = None,
    tactics: Tactics = None,
    *,
    sampling: Sampling,
) -> Result:
    """Fair point costs, from bouts or from whole games; or the head counts that even one fight.

    \b
    fairfight cost teddies --plot costs.png
    fairfight cost warbands.toml --on all
    fairfight cost teddies "30 naught" "80 commando"
    """
    return game.cost(
        first,
        second,
        scenario=scenario,
        tactics=names(tactics),
        on=names(on),
        points=points,
        range=range,
        units=names(units),
        against=against,
        **sampling,
    )
