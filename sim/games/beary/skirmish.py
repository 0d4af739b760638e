"""A Beary skirmish: what its own rules need to know, and how they read in a replay."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from fairfight.sim.errors import InputError
from fairfight.sim.gamefile.checking import Section, Written, checked
from fairfight.sim.games.beary.engine import is_left_out
from fairfight.sim.matchups.skirmish import Skirmish
from fairfight.sim.rules.names import Scope
from fairfight.sim.rules.settings import number_setting
from fairfight.sim.rules.troops import count_rule

if TYPE_CHECKING:
    from fairfight.sim.gamefile.sides import Squad
    from fairfight.sim.record import Event
    from fairfight.sim.table.story import Note, Story

SWITCHES = ("melee_costs_step", "rallying", "flanking", "locked_in_melee", "charging")


class Rally(Section):
    roll: Written = "d6"
    needs: Written = 4


class BearySkirmish(Skirmish):
    def __init__(self, *given: Any, **named: Any) -> None:
        """Extra troops that are switched off get no empty rows in the results."""
        super().__init__(*given, **named)

        def plays(squad: Squad) -> bool:
            return squad.count > 0 or not is_left_out(self.scenario.game, squad.unit)

        self.sides = tuple(replace(side, squads=tuple(filter(plays, side.squads))) for side in self.sides)
        self.armies = [
            replace(army, postings=tuple(it for it in army.postings if plays(it.squad))) for army in self.armies
        ]

    def own_counters(self) -> Collection[str]:
        rulings = self.game.rulings
        return ["scared", *["flanks"] * bool(rulings["flanking"]), *["charges"] * bool(rulings["charging"])]

    def kernel(self) -> tuple[Callable[..., None], Any]:
        from fairfight.sim.table.kernel.play import table_kernel

        return table_kernel(Path(__file__).with_name("rules.py")), self._own.copy()[0]

    @cached_property
    def _own(self) -> Any:
        from fairfight.sim.games.beary.rules import OWN

        game, plan, own = self.scenario.game, self.packed.plan, np.zeros(1, OWN)
        rally = checked(Rally, game.document.tables.get("rally", {}), game.document, "rally")
        own["rally_rule"] = self.packed.book.add(count_rule(Scope(game), rally.roll, "rally", "roll"))
        own["rally_needs"] = number_setting(Scope(game), rally.needs, "rally", "needs")
        switches = {name: bool(game.rulings[name]) for name in SWITCHES}
        for name, is_on in {**switches, "retreats": game.rulings["runs_away"] == "retreats"}.items():
            if is_on and not self.board.grid:
                raise InputError(f"{name} needs squares", "Add grid = true to the map.", self.scenario.place("map"))
            own[name] = is_on
        for name in ("scared", "flanks", "charges"):
            own[name] = self.packed.counter(name)
        for number, kind in enumerate(plan.kinds):
            own["is_cannon"][0, number] = kind.fighter.squad.unit == "cannon"
        return own

    def tell(self, story: Story, note: Note) -> Event:
        from fairfight.sim.games.beary import rules

        name = story.name(note.actor)
        if note.what == rules.RALLY:
            text = f"{name} {'rallies' if note.b else 'fails to rally'} (rolled {note.a})."
            return story.event(note, "rally", text, details={"roll": note.a, "recovers": note.b})
        if note.what == rules.RETREATS:
            return story.event(note, "retreat", f"{name} runs toward its own edge.")
        if note.what == rules.TAKES_SQUARE:
            return story.event(note, "advance", f"{name} takes the square.")
        return story.event(note, "lock", f"{name} and {story.name(note.target)} are locked in melee.")
