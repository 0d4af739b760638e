from fairfight import Game, Result
from fairfight._cli.asking import asks


@asks(without=["plot"], warns=False)
def command(game: Game) -> Result:
    """Look for mistakes in a game file.

    Sets up every pair of units, every named matchup and every scenario, and warns of what looks unintended.
    """
    return game.validate()
