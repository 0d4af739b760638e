"""The Beary engine: the standard one, with squares to take, retreats and house rules on the table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fairfight.sim.matchups.standard import Engine

if TYPE_CHECKING:
    from fairfight.sim.gamefile.game import Game
    from fairfight.sim.matchups.skirmish import Skirmish


def is_left_out(game: Game, unit: str) -> bool:
    """A unit tagged `extra` plays only under the house rule `extra_troops`, unless it is asked for by name."""
    return "extra" in game.file.units[unit].tags and not game.rulings["extra_troops"]


class Beary(Engine):
    sections = (*Engine.sections, "rally")

    def fighters(self, game: Game) -> list[str]:
        return [unit for unit in super().fighters(game) if not is_left_out(game, unit)]

    def skirmish_type(self) -> type[Skirmish]:
        from fairfight.sim.games.beary.skirmish import BearySkirmish

        return BearySkirmish


ENGINE = Beary()
