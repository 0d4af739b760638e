from fairfight import Game, Result
from fairfight._cli.asking import Sampling, asks
from fairfight._cli.options import First, Range, Second


@asks(Game.bout)
def command(game: Game, first: First, second: Second = None, range: Range = None, *, sampling: Sampling) -> Result:
    """Who wins a fight between two sides, with no table.

    \b
    fairfight bout teddies "3 naught" "8 commando"
    """
    return game.bout(first, second, range=range, **sampling)
