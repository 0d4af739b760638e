from fairfight import Game, Result, _judging
from fairfight._cli.asking import asks
from fairfight._sampling import SamplingOptions


@asks(without=["precision", "exact"])
def command(game: Game, *, sampling: SamplingOptions) -> Result:
    """What most needs your attention, in plain sentences.

    \b
    fairfight findings teddies
    """
    return _judging.findings(game, **sampling)
