"""The Teddies engine: the standard one, with random events on the table."""

from fairfight.sim.games.teddies.skirmish import TeddiesSkirmish
from fairfight.sim.matchups.standard import Engine


class Teddies(Engine):
    sections = (*Engine.sections, "events")
    skirmish_type = TeddiesSkirmish


ENGINE = Teddies()
