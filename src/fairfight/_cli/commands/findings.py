from fairfight import Game, Result
from fairfight._cli.asking import Sampling, asks


@asks(Game.findings)
def command(game: Game, *, sampling: Sampling) -> Result:
    """What most needs your attention, in plain sentences.

    \b
    fairfight findings teddies
    """
    return game.findings(**sampling)
