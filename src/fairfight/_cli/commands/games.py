from fairfight import Result, games
from fairfight._cli.asking import asks


@asks(without=["plot"])
def command() -> Result:
    """List the games that come with fairfight."""
    return games()
