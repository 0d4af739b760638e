from typing import Annotated

from typer import Option

from fairfight import Game, Result
from fairfight._cli.asking import Sampling, asks
from fairfight._cli.options import MaybeFirst, Range, Scenario, Second, Tactics, names

_VARY = "A stat, head count, range or ruling, over 4..8, 1..36:5, d4..d12, 3+..6+ or 1,2,5. Once or twice."


@asks(Game.sweep)
def command(
    game: Game,
    first: MaybeFirst = None,
    second: Second = None,
    *,
    vary: Annotated[list[str], Option("--vary", metavar="WHAT=VALUES", help=_VARY)],
    range: Range = None,
    scenario: Scenario = None,
    tactics: Tactics = None,
    sampling: Sampling,
) -> Result:
    """How the odds move as one or two things change.

    \b
    fairfight sweep teddies "3 naught" "8 commando" --vary naught.armour=4..8 --vary b.commando.count=6..10
    fairfight sweep armymen "1 rifle" "1 sniper" --vary range=1..36 --plot range.png
    fairfight sweep snowball "1 expert" "2 kid" --vary turn_order
    """
    return game.sweep(first, second, vary=vary, range=range, scenario=scenario, tactics=names(tactics), **sampling)
