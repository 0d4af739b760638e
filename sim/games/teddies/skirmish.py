"""A Teddies skirmish: what its events need on the table, and how they read in a replay."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from fairfight.sim.gamefile.checking import Section, Written, checked
from fairfight.sim.matchups.skirmish import Skirmish
from fairfight.sim.rules.names import Scope
from fairfight.sim.rules.settings import number_stat
from fairfight.sim.rules.skirmish.armies import Posting, read_postings
from fairfight.sim.rules.skirmish.schema import Deployment
from fairfight.sim.rules.troops import count_rule

if TYPE_CHECKING:
    from fairfight.sim.record import Event
    from fairfight.sim.table.story import Note, Story

EVENTS = (
    "Sugar Bombs (more bombs land)",
    "Snakes (they arrive, and attack whoever is nearest)",
    "Blizzard (snowballs land as obstacles)",
    "Suicide Squad (this turn, a hitter may die to injure for certain)",
    "Bear-zerkers (one more attack each, for good)",
    "Claws (an extra die of damage, for good)",
    "Superior Tactics (it acts twice)",
    "Artillery Barrage (everyone in combat dies on a 1)",
    "Roller Skates (1 more Move, for good)",
    "Rallying Cry (two more events)",
    "Picnic Peace (this turn it does nothing, and cannot be harmed)",
    "Hibernation (squads dealt 8 or lower lose their action)",
    "Assault (this turn, +2 to its Move and its rolls)",
    "Land Mines (this turn, every hit takes a leg)",
    "Infection (this turn, every hit takes an arm)",
    "No Prisoners (this turn, every hit kills)",
    "Air Strike (each figure of an enemy squad is attacked)",
    "Fog of War (an enemy squad loses its action)",
    "Blitzkrieg (one more card from now on)",
    "Teddy-geddon (onlookers eat pieces at random)",
)
COUNTERS = ("berserk", "claws", "skates", "assault", "blitz", "legs_lost", "arms_lost")
RESERVES = {"bomb": 300, "snake": 90, "snowball": 100, "air_strike": 1}
"""The most of each that can arrive in one game."""


class Events(Section):
    bombs: Written = "d6"
    roll: Written = "d20"


class TeddiesSkirmish(Skirmish):
    watch = ("hit",)

    @property
    def has_events(self) -> bool:
        return bool(self.game.rulings["random_events"])

    def own_counters(self) -> Collection[str]:
        return COUNTERS if self.has_events else ()

    def neutrals(self) -> Sequence[Posting]:
        reserves = [Deployment(unit=f"{count} {unit}", reserve=True) for unit, count in RESERVES.items()]
        return [*super().neutrals(), *read_postings(self.scenario, reserves if self.has_events else [], ("events",))]

    def kernel(self) -> tuple[Callable[..., None], Any]:
        from fairfight.sim.table.kernel.play import table_kernel

        if not self.has_events:
            return super().kernel()
        return table_kernel(Path(__file__).with_name("events.py")), self._own.copy()[0]

    @cached_property
    def _own(self) -> Any:
        from fairfight.sim.games.teddies.events import OWN

        game, plan, own = self.scenario.game, self.packed.plan, np.zeros(1, OWN)
        events = checked(Events, game.document.tables.get("events", {}), game.document, "events")
        for name, written in events:
            own[f"{name}_rule"] = self.packed.book.add(count_rule(Scope(game), written, "events", name))
        for squad, unit in enumerate(RESERVES, len(plan.postings) - len(RESERVES)):
            own[f"{unit}_squad"] = squad
        for name in COUNTERS:
            own[name] = self.packed.counter(name)
        own["last_a_round"] = game.rulings["event_duration"] == "round"
        own["limbs"] = 2 if game.rulings["limbless_dies"] == "at_once" else 3
        for squad, kind in enumerate(plan.kind_of):
            fighter = plan.kinds[kind].fighter
            own["is_naught"][0, squad] = fighter.squad.unit == "naught"
            is_tough = number_stat(plan.scope(fighter), "armour", whole=False) >= 6
            own["is_worth_a_life"][0, squad] = is_tough and fighter.squad.unit not in ("bomb", "tower", "snowball")
        return own

    def tell(self, story: Story, note: Note) -> Event:
        from fairfight.sim.games.teddies import events

        if note.what == events.EVENT:
            text = f"{story.squad_name(note.b)} rolls event {note.a}: {EVENTS[note.a - 1]}."
            return story.event(note, "event", text, details={"event": note.a, "squad": note.b})
        if note.what == events.LOST_GO:
            return story.event(
                note, "lost go", f"{story.squad_name(note.a)} loses its action.", details={"squad": note.a}
            )
        if note.what == events.GOES_AGAIN:
            side = story.plan.postings[note.a][0]
            return story.event(
                note, "turn", f"{story.squad_name(note.a)} goes again.", details={"side": side, "squad": note.a}
            )
        if note.what == events.STRAFED:
            text = f"The air strike {'hits' if note.a else 'misses'} {story.name(note.actor)}."
            return story.event(note, "air strike", text, details={"hit": note.a})
        return story.event(
            note, "sacrifice", f"{story.name(note.actor)} gives its life to injure {story.name(note.target)}."
        )
