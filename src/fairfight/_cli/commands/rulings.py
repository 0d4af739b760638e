from fairfight import Game, Result
from fairfight._cli.asking import Sampling, asks
from fairfight._cli.options import MaybeFirst, Range, Scenario, Second, Tactics, names


@asks(Game.rulings)
def command(
    game: Game,
    first: MaybeFirst = None,
    second: Second = None,
    *,
    range: Range = None,
    scenario: Scenario = None,
    tactics: Tactics = None,
    sampling: Sampling,
) -> Result:
    """Which open questions in the rules change the result.

    Tries them in the file's matchups and its first scenario, or in the one matchup that you give.

    \b
    fairfight rulings armymen --plot rulings.png
    fairfight rulings armymen "1 officer" "1 officer"
    """
    return game.rulings(first, second, range=range, scenario=scenario, tactics=names(tactics), **sampling)
