from typing import Annotated

from typer import Argument, Option

from fairfight import Game, Result, _judging
from fairfight._cli.asking import asks
from fairfight._cli.options import Range, ScenarioName
from fairfight._sampling import SamplingOptions

_SECOND = Argument(metavar="[SIDE]", help="Where bouts have tactics, two sides can take the scenario's place.")


@asks(without=["exact"])
def command(
    game: Game,
    scenario: ScenarioName = None,
    second: Annotated[str | None, _SECOND] = None,
    range: Range = None,
    no_search: Annotated[bool, Option("--no-search", help="Do not look for stronger weights.")] = False,
    *,
    sampling: SamplingOptions,
) -> Result:
    """Tactic against tactic, and the strongest way to play each side.

    \b
    fairfight tactics monsters street --plot tactics.png
    """
    return _judging.tactics(game, scenario, second, range=range, search=not no_search, **sampling)
