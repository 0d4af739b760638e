from typing import Annotated

from typer import Option

from fairfight import Game, Result, _judging
from fairfight._cli.asking import asks
from fairfight._cli.options import MaybeFirst, Range, Scenario, Second, Tactics
from fairfight._sampling import SamplingOptions


@asks()
def command(
    game: Game,
    first: MaybeFirst = None,
    second: Second = None,
    points: Annotated[float | None, Option("--points", metavar="P", help="What each army may spend.")] = None,
    units: Annotated[str | None, Option("--units", metavar="A,B,C", help="Only these units.")] = None,
    against: Annotated[str | None, Option("--against", metavar="UNIT", help="Give head counts in this unit.")] = None,
    range: Range = None,
    scenario: Scenario = None,
    tactics: Tactics = None,
    *,
    sampling: SamplingOptions,
) -> Result:
    """Fair point costs, or the head counts that even one fight.

    \b
    fairfight cost teddies --plot costs.png
    fairfight cost teddies "30 naught" "80 commando"
    """
    return _judging.cost(
        game,
        first,
        second,
        scenario=scenario,
        tactics=tactics,
        points=points,
        range=range,
        units=units,
        against=against,
        **sampling,
    )
