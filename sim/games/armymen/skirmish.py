"""An Army Men skirmish: what its special rules need on the table, and how they read in a replay."""

from dataclasses import replace
from typing import Any

from fairfight.sim.engine.events import Noted
from fairfight.sim.engine.fight import OwnRules
from fairfight.sim.errors import InputError
from fairfight.sim.gamefile.checking import Section, Written, checked
from fairfight.sim.games.armymen import special
from fairfight.sim.matchups.skirmish import Skirmish
from fairfight.sim.matchups.table_story import TableStory
from fairfight.sim.record import Event
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.names import Fighter, Scope
from fairfight.sim.rules.settings import number_setting
from fairfight.sim.rules.skirmish.armies import Army, Posting
from fairfight.sim.rules.skirmish.plan import OwnNeeds

LENGTHS = ("board_within", "keeps_pace", "towed_within", "lifts_mines", "mine_blast")


class SpecialSection(Section):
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
        self._special = checked(SpecialSection, document.tables.get("special", {}), document, "special")
        if self.board.grid:
            raise InputError("Army Men is played by ruler", "Take out grid = true.", self.scenario.place("map"))
        self.armies = [self._with_pilots(army) for army in self.armies]
        self.sides = tuple(
            replace(side, squads=tuple(posting.squad for posting in army.postings))
            for side, army in zip(self.sides, self.armies, strict=True)
        )

    def _setting(self, name: str, fighter: Fighter) -> float:
        scope, written = Scope(self.scenario.game, fighter), getattr(self._special, name)
        value = number_setting(scope, written, "special", name, whole=name not in LENGTHS)
        return float(value) if name in LENGTHS else int(value)

    def _with_pilots(self, army: Army) -> Army:
        """Its reserve of pilots is as large as its vehicles need, however many of those a question asks for."""
        crews = sum(it.squad.count for it in army.postings if self._setting("has_pilot", Fighter(it.squad)))
        postings = (replace(it, squad=replace(it.squad, count=crews)) if _is_aboard(it) else it for it in army.postings)
        return replace(army, postings=tuple(postings))

    def own_needs(self) -> OwnNeeds:
        return OwnNeeds(counters=("stance",) if self.game.rulings["crouching_by"] == "action" else ())

    def own_rules(self) -> OwnRules:
        plan, terrains = self.plan, list(self.scenario.file.terrain)
        kinds = [
            special.Special(
                **{name: self._setting(name, kind.fighter) for name in SpecialSection.model_fields},
                mends=any(weapon.bearer.weapon == "spanner" for weapon in kind.troop.weapons),
            )
            for kind in plan.kinds
        ]
        pilots = {team: squad for squad, (team, posting) in enumerate(plan.postings) if _is_aboard(posting)}
        own = special.Own(
            **{name: 1 << terrains.index(name) for name in ("wire", "mine")},
            stance=self.packed.counter("stance"),
            kinds=kinds,
            pilots=[pilots.get(team, v.NOBODY) for team in range(v.NEUTRAL + 1)],
            vehicles=[piece for roster in plan.rosters if kinds[roster.kind].has_pilot for piece in roster.pieces],
        )
        return OwnRules(special, own, {"partner": plan.rosters[-1].pieces.stop})

    def tell(self, story: TableStory, note: Noted) -> Event:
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
