from typing import Annotated

from typer import Argument, Option

from fairfight import Game, Result
from fairfight._cli.asking import Sampling, asks
from fairfight._cli.options import Range, Scenario, ScenarioOrFirst

_SECOND = Argument(metavar="SIDE", help="Where bouts have tactics, two sides can take the scenario's place.")


@asks(Game.tactics)
def command(
    game: Game,
    first: ScenarioOrFirst = None,
    second: Annotated[str | None, _SECOND] = None,
    no_search: Annotated[bool, Option("--no-search", help="Do not look for stronger weights.")] = False,
    range: Range = None,
    scenario: Scenario = None,
    *,
    sampling: Sampling,
) -> Result:
    """Tactic against tactic, and the strongest way to play each side.

    \b
    fairfight tactics monsters street --plot tactics.png
    """
    return game.tactics(first, second, search=not no_search, range=range, scenario=scenario, **sampling)
