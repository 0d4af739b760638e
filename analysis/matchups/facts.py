"""What can be told of a matchup without playing it."""

from fairfight.sim.matchup import Matchup


def is_skirmish(matchup: Matchup) -> bool:
    return "scenario" in matchup.setup()
