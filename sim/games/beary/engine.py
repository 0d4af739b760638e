"""The Beary engine: the standard one, with squares to take, retreats and house rules on the table."""

from fairfight.sim.gamefile.game import Game
from fairfight.sim.games.beary.skirmish import BearySkirmish, is_left_out
from fairfight.sim.matchups.standard import Engine


class Beary(Engine):
    sections = (*Engine.sections, "rally")
    skirmish_type = BearySkirmish

    def fighters(self, game: Game) -> list[str]:
        return [unit for unit in super().fighters(game) if not is_left_out(game, unit)]


ENGINE = Beary()
