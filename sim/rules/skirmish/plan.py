"""A skirmish's plan."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from fairfight.sim.errors import InputError
from fairfight.sim.formula.terms import Term, constant, term, truth
from fairfight.sim.gamefile.game import Value
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.names import Fighter, Scope
from fairfight.sim.rules.plan import Kind, Pairing, Plan, Roster
from fairfight.sim.rules.rule import Rule
from fairfight.sim.rules.settings import number_setting
from fairfight.sim.rules.skirmish.armies import Army, Posting, seated
from fairfight.sim.rules.skirmish.board import Board
from fairfight.sim.rules.skirmish.scenario import Key, Scenario
from fairfight.sim.rules.skirmish.tactics import NEUTRAL_PART, Orders
from fairfight.sim.rules.steps import attack_rules, clock_rule, dice_free
from fairfight.sim.rules.troops import Weapon, muster
from fairfight.sim.scenery import Point


class Footing(NamedTuple):
    """What one terrain is to one kind of piece."""

    affected: bool = False
    barred: bool = False
    kept_to: bool = False
    speed: float = 1
    risk: Rule | None = None


class OwnNeeds(NamedTuple):
    """What a shipped game's own rules need in the plan."""

    counters: Collection[str] = ()
    """That they set or read."""
    formulas: Sequence[Rule] = ()
    watch: tuple[str, ...] = ()
    reserves: Sequence[Posting] = ()
    """Neutral squads that they bring on."""


class SkirmishPlan(Plan):
    def __init__(
        self,
        scenario: Scenario,
        board: Board,
        armies: Sequence[Army],
        neutrals: Sequence[Posting],
        orders: Sequence[Orders],
        own: OwnNeeds,
    ) -> None:
        self.scenario, self.board, self.armies, self.orders = scenario, board, armies, orders
        self.game, self.settings, self.watch, self.own_counters = (
            scenario.game,
            scenario.settings,
            own.watch,
            own.counters,
        )
        self.postings = [(team, posting) for team, army in enumerate(armies) for posting in army.postings]
        self.postings += ((v.NEUTRAL, posting) for posting in (*neutrals, *own.reserves))
        self.parts = {team: it.parts(self.game) for team, it in enumerate(orders)} | {v.NEUTRAL: [NEUTRAL_PART]}
        fighters, ends = self._fighters(), accumulate(posting.squad.count for _, posting in self.postings)
        distinct = list(dict.fromkeys(fighters))
        self.rosters = [
            Roster(distinct.index(fighter), team, range(end - it.squad.count, end), it.deployment.reserve)
            for fighter, (team, it), end in zip(fighters, self.postings, ends, strict=True)
        ]
        self.kinds = unpaired = list(map(self._kind, distinct))
        if sum(len(kind.troop.weapons) for kind in unpaired) * len(unpaired) > v.PAIRS:
            raise InputError("this scenario has too many kinds of unit", "Use fewer.", scenario.place("army"))
        self.kinds = kinds = [replace(it, pairings=tuple(map(self._aimed, it.troop.weapons))) for it in unpaired]
        self.footings = list(map(self._footings, kinds))
        """By kind and terrain."""
        self.role_tests = list(map(self._role_tests, kinds))
        """By kind and role."""
        self.clock = clock_rule(scenario.term("ends", self.scope()), scenario.place("ends"))
        hit = truth(scenario.term("bystanders.hit", self.scope())) if scenario["bystanders"] else constant(0)
        self.stray = None if hit is constant(0) else Rule.of([hit])
        """Whether a miss hits a bystander that it passes."""
        terrains = [scenario.file.terrain[patch.name] for patch in board.patches]
        self.marks = {name for terrain in terrains for name in (terrain.inside, terrain.cover) if name}
        """The counters that terrain sets."""
        self._own_formulas = own.formulas
        self.kinds = self.without_idle_counters(kinds, own.counters)

    @property
    def decisions(self) -> list[Rule]:
        tests = (*(it.risk for each in self.footings for it in each), *(it for each in self.role_tests for it in each))
        return [*super().decisions, *filter(None, (*tests, self.stray)), *self._own_formulas]

    def scope(self, own: Fighter | None = None, target: Fighter | None = None) -> Scope:
        return Scope(self.game, own, target)

    def home(self, team: int, seat: int) -> Point:
        return seated(self.scenario, self.board, self.armies[team].home, seat)

    def reach(self, weapon: Weapon) -> float:
        """No further than the map is long."""
        reach = (
            self.scenario.length("reach", self.scope(weapon.bearer)) if weapon.reach is None else float(weapon.reach)
        )
        return min(reach, self.longest_range)

    @property
    def longest_range(self) -> int:
        return math.ceil(self.board.width + self.board.height)

    def _fighters(self) -> list[Fighter]:
        """For each squad."""
        place, figures = self.scenario.place("army"), dict.fromkeys(self.parts, 0)
        if len(self.postings) > v.SQUADS or sum(posting.squad.count for _, posting in self.postings) > v.PIECES:
            raise InputError(
                "this scenario is too large", f"The limits are {v.SQUADS} squads and {v.PIECES:,} pieces.", place
            )
        for team, posting in self.postings:
            is_figure = not self.scenario.holds("structure", self.scope(Fighter(posting.squad, team)))
            figures[team] += posting.squad.count * (is_figure and not posting.deployment.reserve)
        for team, army in enumerate(self.armies):
            if not figures[team]:
                raise InputError(f"{army.name} starts with no figures", "Give it some.", place)
        return [Fighter(replace(it.squad, count=1), team, army=figures[team]) for team, it in self.postings]

    def _kind(self, fighter: Fighter) -> Kind:
        scenario, scope, troop = self.scenario, self.scope(fighter), muster(self.game, fighter, {})
        is_structure = scenario.holds("structure", scope)
        is_bystander = (
            fighter.side == v.NEUTRAL and scenario["bystanders"] and scenario["bystanders.unit"] == fighter.squad.unit
        )
        if is_structure or is_bystander:
            idle = replace(troop, weapons=(), turn_start=None, round_end=None)
            return Kind(idle, v.STRUCTURES if is_structure else v.BYSTANDERS, (), None, None)
        stands_still = scenario["move"] == "move" and not scope.has("move")
        move = constant(0) if stands_still else _thousandths(term("max", scenario.term("move", scope), constant(0)))
        initiative = None
        if self.settings.order == "cards":
            initiative = Rule.of([term("whole", scenario.term("cards", scope), place=scenario.place("cards"))])
        elif self.settings.order == "initiative":
            initiative = Rule.of([term("score", scenario.term("initiative", scope))])
        return Kind(troop, fighter.side, (), None if move is constant(0) else Rule.of([move]), initiative)

    def _role_tests(self, kind: Kind) -> list[Rule | None]:
        return [
            _test(self.scope(kind.fighter).number(it.role.when, *it.key, "when"))
            for it in self.parts.get(kind.layer, ())
        ]

    def _footings(self, kind: Kind) -> list[Footing]:
        scope = self.scope(kind.fighter)

        def footing(name: str) -> Footing:
            terrain = self.scenario.file.terrain[name]

            def number(key: str) -> float:
                return float(number_setting(scope, getattr(terrain, key), "terrain", name, key, whole=False))

            if all(patch.name != name for patch in self.board.patches) or not number("affects"):
                return Footing()
            if not (number("enters") and number("speed")):
                return Footing(True, barred=True)
            risk = _test(scope.number(terrain.passes, "terrain", name, "passes"))
            return Footing(True, False, bool(number("keeps")), number("speed"), risk)

        return [] if kind.layer == v.STRUCTURES else list(map(footing, self.scenario.file.terrain))

    def _aimed(self, weapon: Weapon) -> dict[int, Pairing]:
        own, pairings = weapon.bearer, {}
        for number, kind in enumerate(self.kinds):
            if (kind.side == own.side) == weapon.aims_at_friends and kind.layer != v.BYSTANDERS:
                when, attack = attack_rules(self.scope(own, kind.fighter), self.watch)
                if when is not constant(0):
                    parts = () if weapon.aims_at_friends else self.parts[own.side]
                    likings = tuple(
                        it.target and self._liking(self.scope(own, kind.fighter), *it.target) for it in parts
                    )
                    pairings[number] = Pairing(attack, Rule.of([when]), likings)
        return pairings

    def _liking(self, scope: Scope, written: Value, key: Key) -> Rule:
        return Rule.of([_thousandths(dice_free(scope.number(written, *key), self.game.formula(written, *key).place))])


def _test(value: Term) -> Rule | None:
    """None if it always holds."""
    return None if truth(value) is constant(1) else Rule.of([truth(value)])


def _thousandths(value: Term) -> Term:
    return term("round", term("multiply", value, constant(v.THOUSANDTHS)))
