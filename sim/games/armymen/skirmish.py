"""An Army Men skirmish: what its special rules need on the table, and how they read in a replay."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from fairfight.sim.errors import InputError
from fairfight.sim.gamefile.checking import Section, Written, checked
from fairfight.sim.matchups.skirmish import Skirmish
from fairfight.sim.rules.names import Fighter, Scope
from fairfight.sim.rules.settings import number_setting
from fairfight.sim.rules.skirmish import vocabulary as v
from fairfight.sim.rules.skirmish.armies import Army, Posting

if TYPE_CHECKING:
    from fairfight.sim.record import Event
    from fairfight.sim.table.story import Note, Story

LENGTHS = ("board_within", "keeps_pace", "towed_within", "lifts_mines", "mine_blast")
TESTS = ("has_pilot", "tows", "crushes_wire", "trips_mines")


class Special(Section):
    has_pilot: Written
    disabled_at: Written
    board_within: Written
    keeps_pace: Written
    towed_within: Written
    tows: Written
    crushes_wire: Written
    trips_mines: Written
    lifts_mines: Written
    mine_damage: Written
    mine_blast: Written


def _is_aboard(posting: Posting) -> bool:
    return posting.deployment.reserve and posting.squad.unit == "pilot"


class ArmyMenSkirmish(Skirmish):
    def __init__(self, *given: Any, **named: Any) -> None:
        super().__init__(*given, **named)
        document = self.game.document
        self._special = checked(Special, document.tables.get("special", {}), document, "special")
        if self.board.grid:
            raise InputError("Army Men is played by ruler", "Take out grid = true.", self.scenario.place("map"))
        self.armies = [self._with_pilots(army) for army in self.armies]
        self.sides = tuple(
            replace(side, squads=tuple(posting.squad for posting in army.postings))
            for side, army in zip(self.sides, self.armies, strict=True)
        )

    def _setting(self, name: str, fighter: Fighter) -> float:
        scope, written = Scope(self.scenario.game, fighter), getattr(self._special, name)
        value = float(number_setting(scope, written, "special", name, whole=name not in LENGTHS))
        return min(value, 1) if name in TESTS else value

    def _with_pilots(self, army: Army) -> Army:
        """Its reserve of pilots is as large as its vehicles need, however many of those a question asks for."""
        crews = sum(it.squad.count for it in army.postings if self._setting("has_pilot", Fighter(it.squad)))
        postings = (replace(it, squad=replace(it.squad, count=crews)) if _is_aboard(it) else it for it in army.postings)
        return replace(army, postings=tuple(postings))

    def own_counters(self) -> Collection[str]:
        return ("stance",) if self.game.rulings["crouching_by"] == "action" else ()

    def kernel(self) -> tuple[Callable[..., None], Any]:
        from fairfight.sim.table.kernel.play import table_kernel

        return table_kernel(Path(__file__).with_name("special.py")), self._own.copy()[0]

    @cached_property
    def _own(self) -> Any:
        from fairfight.sim.games.armymen.special import OWN

        plan, own = self.packed.plan, np.zeros(1, OWN)
        kinds, terrains = own["kinds"][0], list(self.scenario.file.terrain)
        for number, kind in enumerate(plan.kinds):
            for name in Special.model_fields:
                kinds[name][number] = self._setting(name, kind.fighter)
            kinds["mends"][number] = any(arm.bearer.weapon == "spanner" for arm in kind.troop.weapons)
        vehicles = np.flatnonzero(kinds["has_pilot"][self.packed.arrays["pieces"]["kind"]])
        own["vehicle_count"], own["vehicles"][0, : len(vehicles)] = len(vehicles), vehicles
        own["stance"], own["pilots"] = self.packed.counter("stance"), v.NOBODY
        own["wire"], own["mine"] = 1 << terrains.index("wire"), 1 << terrains.index("mine")
        for squad, (team, posting) in enumerate(plan.postings):
            if _is_aboard(posting):
                own["pilots"][0, team] = squad
        return own

    def tell(self, story: Story, note: Note) -> Event:
        from fairfight.sim.games.armymen import special

        name = story.name(note.actor)
        if note.what == special.DISABLED:
            return story.event(note, "disabled", f"{name} is disabled.")
        if note.what == special.BOARDS:
            text = f"{name} climbs back into {story.name(note.target)}, which works again."
            return story.event(note, "leave", text, details={"boards": 1})
        if note.what == special.NEW_STANCE:
            text = f"{name} {'crouches' if note.a == special.DOWN else 'gets up'}."
            return story.event(note, "counter", text, details={"counter": "stance", "value": note.a})
        kind, does = {
            special.MINE_GOES_OFF: ("mine", "sets off the mine"),
            special.MINE_LIFTED: ("mine lifted", "lifts the mine"),
            special.WIRE_CRUSHED: ("wire", "crushes the wire"),
        }[note.what]
        left, right, bottom, top = self.board.patches[note.a].bounds
        text = f"{name} {does} at ({(left + right) / 2:g}, {(bottom + top) / 2:g})."
        return story.event(note, kind, text, details={"feature": note.a})
