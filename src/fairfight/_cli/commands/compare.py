from typing import Annotated

from typer import Argument, Option

from fairfight import Game, Result
from fairfight._cli.asking import Sampling, asks, open_game
from fairfight._cli.options import MaybeFirst, Range, Scenario, Second, Tactics, names


@asks(Game.compare)
def command(
    old: Annotated[str, Argument(metavar="OLD", help="A shipped game's name, or the path of a game file.")],
    new: Annotated[str, Argument(metavar="NEW", help="Another version of it.")],
    first: MaybeFirst = None,
    second: Second = None,
    *,
    range: Range = None,
    scenario: Scenario = None,
    tactics: Tactics = None,
    set: Annotated[list[str] | None, Option("--set", metavar="UNIT.STAT=VALUE", help="Change a stat of NEW.")] = None,
    rule: Annotated[list[str] | None, Option("--rule", metavar="NAME=VALUE", help="Change a ruling of NEW.")] = None,
    sampling: Sampling,
) -> Result:
    """What really changed between two versions of a game.

    Plays the matchups and scenarios that both have, or the one matchup that you give, on the same luck.

    \b
    fairfight compare v1.toml v2.toml
    fairfight compare armymen armymen --set rifle.damage=3
    """
    before, after = open_game(old, warns=False), open_game(new, set, rule)
    return before.compare(after, first, second, range=range, scenario=scenario, tactics=names(tactics), **sampling)
