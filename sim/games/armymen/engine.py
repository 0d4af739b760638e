"""The Army Men engine: the standard one, with pilots, towing, wire and mines on the table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fairfight.sim.matchups.standard import Engine

if TYPE_CHECKING:
    from fairfight.sim.matchups.skirmish import Skirmish


class ArmyMen(Engine):
    sections = (*Engine.sections, "special")
    reserves = ("pilot",)

    def skirmish_type(self) -> type[Skirmish]:
        from fairfight.sim.games.armymen.skirmish import ArmyMenSkirmish

        return ArmyMenSkirmish


ENGINE = ArmyMen()
