"""A Beary skirmish: what its own rules need to know, and how they read in a replay."""

from dataclasses import replace
from typing import Any

from fairfight.sim.engine.events import Noted
from fairfight.sim.engine.fight import OwnRules
from fairfight.sim.errors import InputError
from fairfight.sim.gamefile.checking import Section, Written, checked
from fairfight.sim.gamefile.game import Game
from fairfight.sim.gamefile.sides import Squad
from fairfight.sim.games.beary import rules
from fairfight.sim.matchups.skirmish import Skirmish
from fairfight.sim.matchups.table_story import TableStory
from fairfight.sim.record import Event
from fairfight.sim.rules.names import Scope
from fairfight.sim.rules.rule import Rule
from fairfight.sim.rules.settings import number_setting
from fairfight.sim.rules.skirmish.plan import OwnNeeds
from fairfight.sim.rules.troops import count_rule

SWITCHES = ("melee_costs_step", "rallying", "flanking", "locked_in_melee", "charging")
_NEEDED_BY = {
    "advise_move": ("flanking", "charging"),
    "after_move": ("melee_costs_step", "charging"),
    "may_aim": ("melee_costs_step", "flanking", "locked_in_melee", "charging"),
}


class Rally(Section):
    roll: Written = "d6"
    needs: Written = 4


def is_left_out(game: Game, unit: str) -> bool:
    """A unit tagged `extra` plays only under the house rule `extra_troops`, unless it is asked for by name."""
    return "extra" in game.file.units[unit].tags and not game.rulings["extra_troops"]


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

    def _rally(self) -> tuple[Rule, int]:
        """The roll, and what it needs."""
        game = self.scenario.game
        rally = checked(Rally, game.document.tables.get("rally", {}), game.document, "rally")
        return count_rule(Scope(game), rally.roll, "rally", "roll"), int(
            number_setting(Scope(game), rally.needs, "rally", "needs")
        )

    def own_needs(self) -> OwnNeeds:
        rulings = self.game.rulings
        counters = ["scared", *["flanks"] * bool(rulings["flanking"]), *["charges"] * bool(rulings["charging"])]
        return OwnNeeds(counters, [self._rally()[0]])

    def own_rules(self) -> OwnRules:
        rulings, (roll, needs) = self.game.rulings, self._rally()
        switches = {name: bool(rulings[name]) for name in SWITCHES} | {"retreats": rulings["runs_away"] == "retreats"}
        for name in (name for name, is_on in switches.items() if is_on and not self.board.grid):
            raise InputError(f"{name} needs squares", "Add grid = true to the map.", self.scenario.place("map"))
        own = rules.Own(
            **switches,
            **{name: self.packed.counter(name) for name in ("scared", "flanks", "charges")},
            rally_formula=self.packed.formulas.add(roll),
            rally_needs=needs,
            is_cannon=[kind.fighter.squad.unit == "cannon" for kind in self.plan.kinds],
        )
        idle = tuple(hook for hook, needed in _NEEDED_BY.items() if not any(switches[name] for name in needed))
        return OwnRules(rules, own, {"bears": self.plan.rosters[-1].pieces.stop}, idle)

    def tell(self, story: TableStory, note: Noted) -> Event:
        name = story.name(note.actor)
        if note.what == rules.RALLY:
            text = f"{name} {'rallies' if note.b else 'fails to rally'} (rolled {note.a})."
            return story.event(note, "rally", text, details={"roll": note.a, "recovers": note.b})
        if note.what == rules.RETREATS:
            return story.event(note, "retreat", f"{name} runs toward its own edge.")
        if note.what == rules.TAKES_SQUARE:
            return story.event(note, "advance", f"{name} takes the square.")
        return story.event(note, "lock", f"{name} and {story.name(note.target)} are locked in melee.")
