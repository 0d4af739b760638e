"""For a package that adds a game whose rules need code. docs/engines.md shows how."""

import os

from fairfight.sim.loading import load
from fairfight.sim.matchups import engines
from fairfight.sim.matchups.scripted.script import Bout, Engine, Figure
from fairfight.sim.run import conformance

__all__ = ["Bout", "Engine", "Figure", "conformance_faults"]


def conformance_faults(game: str | os.PathLike[str]) -> list[str]:
    """Play a few of each of the game's named matchups and scenarios, and list what its engine gets wrong.

    >>> conformance_faults("snowball")
    []
    """
    loaded = load(game)
    matchups = {
        **{f"matchup {name}": engines.named_matchup(loaded, name) for name in loaded.file.matchups},
        **{f"scenario {name}": engines.skirmish(loaded, name) for name in engines.engine_of(loaded).scenarios(loaded)},
    }
    found = [f"{name}: {fault}" for name, matchup in matchups.items() for fault in conformance.faults(matchup)]
    return found if matchups else ["the game has no [matchups] or scenarios to play"]
