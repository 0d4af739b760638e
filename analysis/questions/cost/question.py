"""The prices that suit a game best, for whatever asks about all of it at once."""

from collections.abc import Sequence

from fairfight.analysis.answer import Answer
from fairfight.analysis.lists.choosing import two_sided
from fairfight.analysis.matchups.camps import Camps
from fairfight.analysis.playing.sampling import Sampling
from fairfight.analysis.questions.cost.on_the_table import table_prices
from fairfight.analysis.questions.cost.prices import prices
from fairfight.sim.gamefile.game import Game

MOST_MISSIONS = 4


def missions_for(game: Game) -> list[str]:
    """Those that its lists are judged in. A game with no factions has just its first, and a co-operative one none."""
    return [] if Camps(game).heroes else two_sided(game)[: MOST_MISSIONS if game.factions.units else 1]


def fair_prices(game: Game, sampling: Sampling, *, units: Sequence[str] | None = None, thorough: bool = True) -> Answer:
    """From the table if it has one, since bouts give speed and support no worth. `units` limits only bouts."""
    if missions := missions_for(game):
        return table_prices(game, sampling, missions, thorough=thorough)
    return prices(game, sampling, units=units, thorough=thorough)


def has_priced_factions(game: Game) -> bool:
    """Whether `factions` can be asked of it."""
    factions = game.factions.for_players
    is_priced = all("cost" in game.stats(unit) for units in factions.values() for unit in units)
    return game.reads_abilities and len(factions) > 1 and factions == game.factions.units and is_priced
