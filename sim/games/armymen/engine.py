"""The Army Men engine: the standard one, with pilots, towing, wire and mines on the table."""

from fairfight.sim.games.armymen.skirmish import ArmyMenSkirmish
from fairfight.sim.matchups.standard import Engine


class ArmyMen(Engine):
    sections = (*Engine.sections, "special")
    skirmish_type = ArmyMenSkirmish
    reserves = ("pilot",)


ENGINE = ArmyMen()
