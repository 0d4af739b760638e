"""What bouts and skirmishes share as matchups."""

from abc import abstractmethod
from functools import cached_property

import numpy as np

from fairfight.sim.matchups.arena import Arena
from fairfight.sim.matchups.matchup import Matchup
from fairfight.sim.matchups.training import self_play
from fairfight.sim.matchups.training.schooling import schooling_of
from fairfight.sim.players.expert.lessons import Name, Schooling
from fairfight.sim.players.expert.packing import Seating
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.packing import Packed
from fairfight.sim.rules.plan import Plan
from fairfight.sim.tally import SQUARES, AbilityRow, MeasureRow, Tally


class Planned(Matchup):
    stops_at_choices = True
    teach = staticmethod(self_play.teach)

    @property
    @abstractmethod
    def plan(self) -> Plan: ...

    @property
    @abstractmethod
    def arena(self) -> Arena: ...

    @cached_property
    def schooling(self) -> Schooling | None:
        return schooling_of(self)

    def _seating(self, packed: Packed) -> Seating | None:
        players = self.game.players
        seats, fights = players.of_sides(len(self.sides)), len(players.run.listed) if players.run else 1
        return Seating(packed, seats, self.schooling, players.fight, fights) if players.names else None

    @property
    def cue_names(self) -> list[Name]:
        return self.arena.seating.names if self.arena.seating else []

    @property
    def ability_rows(self) -> tuple[AbilityRow, ...]:
        return self.plan.ability_rows if self.whole_game.special.abilities else ()

    @property
    def summoned(self) -> tuple[tuple[int, str], ...]:
        brought = self.plan.summoned.items() if self.whole_game.special.abilities else ()
        return tuple(
            (team, self.whole_game.label(unit))
            for (team, unit), squad in brought
            if team != v.NEUTRAL and squad not in self.plan.drawn_from
        )

    @property
    def measure_rows(self) -> tuple[MeasureRow, ...]:
        return tuple(it.row for it in self.plan.gauges) if self.whole_game.special.measures else ()

    def empty_tally(self, exact: bool = False) -> Tally:
        plan, sides = self.plan, len(self.sides)
        figures = max(sum(len(it.pieces) for it in plan.rosters if it.team == side) for side in range(sides))
        sizes = {"endings": len(self.endings), "rounds": plan.settings.rounds, "squads": len(plan.tally_order)}
        tally = Tally.empty(sides=sides, figures=figures, exact=exact, **sizes)
        for name, shape in plan.tallied_rows.items():
            tally.extra |= {name: np.zeros(shape, tally.squads.dtype), SQUARES[name]: np.zeros(shape)}
        return tally
