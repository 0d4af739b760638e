from fairfight import Game, Result
from fairfight._cli.asking import asks
from fairfight._sampling import SamplingOptions


@asks(without=["n", "precision", "seed", "threads", "exact", "plot"], warns=False)
def command(game: Game, *, sampling: SamplingOptions) -> Result:
    """Look for mistakes in a game file.

    Sets up every pair of units, every named matchup and every scenario, and warns of what looks unintended.
    """
    return game.validate(progress=sampling["progress"])
