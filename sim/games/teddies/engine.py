"""The Teddies engine: the standard one, with random events on the table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fairfight.sim.matchups.standard import Engine

if TYPE_CHECKING:
    from fairfight.sim.matchups.skirmish import Skirmish


class Teddies(Engine):
    sections = (*Engine.sections, "events")

    def skirmish_type(self) -> type[Skirmish]:
        from fairfight.sim.games.teddies.skirmish import TeddiesSkirmish

        return TeddiesSkirmish


ENGINE = Teddies()
