"""A Teddies skirmish: what its events need on the table, and how they read in a replay."""

from fairfight.sim.engine.events import Noted
from fairfight.sim.engine.fight import OwnRules
from fairfight.sim.gamefile.checking import Section, Written, checked
from fairfight.sim.games.teddies import events
from fairfight.sim.matchups.skirmish import Skirmish
from fairfight.sim.matchups.table_story import TableStory
from fairfight.sim.record import Event
from fairfight.sim.rules.names import Scope
from fairfight.sim.rules.rule import Rule
from fairfight.sim.rules.settings import number_stat
from fairfight.sim.rules.skirmish.armies import read_postings
from fairfight.sim.rules.skirmish.plan import OwnNeeds
from fairfight.sim.rules.skirmish.schema import Deployment
from fairfight.sim.rules.troops import count_rule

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
    def own_needs(self) -> OwnNeeds:
        if not self.game.rulings["random_events"]:
            return OwnNeeds(watch=("hit",))
        reserves = [Deployment(unit=f"{count} {unit}", reserve=True) for unit, count in RESERVES.items()]
        return OwnNeeds(
            COUNTERS, [*self._formulas().values()], ("hit",), read_postings(self.scenario, reserves, ("events",))
        )

    def _formulas(self) -> dict[str, Rule]:
        game = self.scenario.game
        section = checked(Events, game.document.tables.get("events", {}), game.document, "events")
        return {name: count_rule(Scope(game), written, "events", name) for name, written in section}

    def own_rules(self) -> OwnRules | None:
        plan, rulings = self.plan, self.game.rulings
        if not rulings["random_events"]:
            return None
        units = [kind.fighter.squad.unit for kind in plan.kinds]
        is_tough = [number_stat(plan.scope(kind.fighter), "armour", whole=False) >= 6 for kind in plan.kinds]
        own = events.Own(
            **{f"{name}_formula": self.packed.formulas.add(rule) for name, rule in self._formulas().items()},
            **{f"{unit}_squad": squad for squad, unit in enumerate(RESERVES, len(plan.rosters) - len(RESERVES))},
            **{name: self.packed.counter(name) for name in COUNTERS},
            last_a_round=rulings["event_duration"] == "round",
            limbs=2 if rulings["limbless_dies"] == "at_once" else 3,
            is_naught=[unit == "naught" for unit in units],
            is_worth_a_life=[
                it and unit not in ("bomb", "tower", "snowball") for it, unit in zip(is_tough, units, strict=True)
            ],
        )
        return OwnRules(events, own, {"spells": len(plan.rosters), "weather": 1})

    def tell(self, story: TableStory, note: Noted) -> Event:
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
