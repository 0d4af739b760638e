"""A skirmish's plan."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from fairfight.sim.errors import InputError
from fairfight.sim.formula.terms import Term, constant, term, truth
from fairfight.sim.gamefile.game import Game, Value
from fairfight.sim.gamefile.sides import Squad
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.abilities.borne import barred_to_all, in_play
from fairfight.sim.rules.abilities.packing import ending_of
from fairfight.sim.rules.abilities.summons import summoned
from fairfight.sim.rules.kinds import Kind, Roster
from fairfight.sim.rules.names import Fighter, Scope, dice_free
from fairfight.sim.rules.plan import Plan
from fairfight.sim.rules.rule import Rule, in_thousandths
from fairfight.sim.rules.settings import number_setting
from fairfight.sim.rules.skirmish.armies import Army, Posting, seated
from fairfight.sim.rules.skirmish.board import Board
from fairfight.sim.rules.skirmish.mission import read_sites
from fairfight.sim.rules.skirmish.scenario import Key, Scenario
from fairfight.sim.rules.skirmish.schema import Deployment
from fairfight.sim.rules.skirmish.tactics import NEUTRAL_PART, Orders
from fairfight.sim.rules.steps import clock_rule
from fairfight.sim.rules.troops import Weapon, count_rule, muster
from fairfight.sim.scenery import Point


class Footing(NamedTuple):
    """What one terrain is to one kind of piece."""

    affected: bool = False
    barred: bool = False
    kept_to: bool = False
    speed: float = 1
    risk: Rule | None = None


def endings_of(game: Game) -> tuple[str, ...]:
    """Those of any table, and then one for each ability that wins or loses a game."""
    own = (name for name, it in game.special.abilities.items() if it.steps.named.keys() & {"wins", "loses"})
    return tuple(dict.fromkeys((*v.ENDINGS, *map(ending_of, own))))


class SkirmishPlan(Plan):
    has_a_table = True
    drawn_from: set[int]

    def __init__(
        self,
        scenario: Scenario,
        board: Board,
        armies: Sequence[Army],
        neutrals: Sequence[Posting],
        orders: Sequence[Orders],
        rests: tuple[str, ...] | None = None,
    ) -> None:
        self.scenario, self.board, self.armies, self.orders = scenario, board, armies, orders
        self.game, self.settings = scenario.game, scenario.settings
        self.rests, self.terrains, self.endings = rests, list(scenario.file.terrain), endings_of(self.game)
        teams = {**{team: it.postings for team, it in enumerate(armies)}, v.NEUTRAL: neutrals}
        squads = [[it.squad for it in postings] for postings in teams.values()]
        self.in_play = self._in_play(
            [Fighter(it.squad, team, army=0) for team, each in teams.items() for it in each if it.squad.count]
        )
        self.sites = list(read_sites(scenario, board))
        self.postings, self.summoned, self.drawn_from = list[tuple[int, Posting]](), {}, set[int]()
        for (team, postings), brought in zip(
            teams.items(), summoned(self.game, squads, self.in_play, self._is_a_thing), strict=True
        ):
            self._post(team, postings, brought)
        self.parts = {team: it.parts(self.game) for team, it in enumerate(orders)} | {v.NEUTRAL: [NEUTRAL_PART]}
        fighters, ends = self._fighters(), accumulate(posting.squad.count for _, posting in self.postings)
        distinct = list(dict.fromkeys(fighters))
        self.rosters = [
            Roster(
                distinct.index(fighter),
                team,
                range(end - it.squad.count, end),
                it.deployment.reserve or it.deployment.comes_on,
            )
            for fighter, (team, it), end in zip(fighters, self.postings, ends, strict=True)
        ]
        self.kinds = unpaired = list(map(self._kind, distinct))
        if sum(len(kind.troop.weapons) for kind in unpaired) * len(unpaired) > v.PAIRS:
            raise InputError("this scenario has too many kinds of unit", "Use fewer.", scenario.place("army"))
        self.kinds = kinds = self.paired(unpaired)
        self.footings = list(map(self._footings, kinds))
        """By kind and terrain."""
        self.role_tests = list(map(self._role_tests, kinds))
        """By kind and role."""
        self.arrivals = [self._arrival(it, fighter) for (_, it), fighter in zip(self.postings, fighters, strict=True)]
        """By squad: the test that brings it on."""
        self.clock = clock_rule(scenario.term("ends", self.scope()), scenario.place("ends"))
        terrains = [scenario.file.terrain[patch.name] for patch in board.patches]
        self.marks = frozenset(name for terrain in terrains for name in (terrain.inside, terrain.cover) if name)
        """The counters that terrain sets."""
        self.kinds = self.without_idle_counters(kinds)
        for name in (
            it for it in self.in_play if board.grid and "clears" in self.game.special.abilities[it].steps.named
        ):
            place = self.game.place("abilities", name, "steps", "clears")
            raise InputError("terrain cannot be cleared from a grid", "Play by ruler, or use a marker.", place)

    def _in_play(self, fighters: Sequence[Fighter]) -> tuple[str, ...]:
        """What a ruling turns off leads to nothing."""
        asked = (self.game, [it.squad for it in fighters], self.scenario.name, self.rests or ())
        return in_play(*asked, barred=barred_to_all(self.game, fighters, in_play(*asked)))

    def _post(self, team: int, postings: Sequence[Posting], brought: Sequence[Squad]) -> None:
        """A team's own squads, and then those that it can summon. A reserve with no number is as large as is needed."""
        abilities = [self.game.special.abilities[name] for name in self.in_play]
        from_reserve = {unit for it in abilities if "from_reserve" in it.summoned for unit in it.steps.summons}
        room = {squad.unit: squad for squad in brought}
        for posting in postings:
            if posting.deployment.reserve and posting.squad.unit in from_reserve & room.keys():
                self.summoned[team, posting.squad.unit] = len(self.postings)
                self.drawn_from.add(len(self.postings))
                count = room.pop(posting.squad.unit).count
                posting = posting if posting.is_counted else replace(posting, squad=replace(posting.squad, count=count))
            self.postings.append((team, posting))
        for squad in (it for it in room.values() if it.unit not in from_reserve):
            self.summoned[team, squad.unit] = len(self.postings)
            deployment = Deployment(unit=squad.unit, reserve=True)
            self.postings.append((team, Posting(squad, deployment, self.scenario.place("army"))))

    def joined(self, squad: int) -> range:
        """The squads that are one with it, itself included."""
        first, end = squad, squad + 1
        while self.postings[first][1].deployment.joins:
            first -= 1
        while end < len(self.postings) and self.postings[end][1].deployment.joins:
            end += 1
        return range(first, end)

    def _lacks(self, terrain: str) -> bool:
        return terrain in self.terrains and all(patch.name != terrain for patch in self.board.patches)

    def _may_join(self, kind: int, other: int) -> bool:
        squads = (number for number, it in enumerate(self.rosters) if it.kind == kind)
        return any(self.rosters[it].kind == other for number in squads for it in self.joined(number))

    def _teams(self) -> tuple[str, Sequence[str]]:
        return self.scenario.name, list(self.scenario["teams"])

    def is_a_bystander(self, fighter: Fighter) -> bool:
        setting = self.scenario["bystanders"]
        return fighter.side == v.NEUTRAL and bool(setting) and setting.unit == fighter.squad.unit

    @property
    def decisions(self) -> list[Rule]:
        tests = (*(it.risk for each in self.footings for it in each), *(it for each in self.role_tests for it in each))
        return [*super().decisions, *filter(None, (*tests, *self.arrivals, *(it.points for it in self.sites)))]

    @cached_property
    def needs_engine(self) -> bool:
        scenario, scopes = self.scenario, [self.scope(kind.fighter) for kind in self.kinds]
        return (
            super().needs_engine
            or bool(scenario["objectives"])
            or any(it.deployment.comes_on or it.deployment.joins for _, it in self.postings)
            or any(scenario.holds("flies", it) or scenario.length("coherency", it) for it in scopes)
        )

    @cached_property
    def has_points(self) -> bool:
        return bool(self.sites) or self.does(v.SCORES)

    def does(self, what: int) -> bool:
        return any(deed.what == what for it in self.pairings for deed in it.whole.deeds)

    @property
    def tallied_rows(self) -> dict[str, tuple[int, ...]]:
        teams, rounds = len(self.armies), min(self.settings.rounds, v.ROUNDS_KEPT)
        mission = {"points": (teams, rounds), "held": (len(self.sites), teams), "scored": (len(self.tally_order),)}
        return super().tallied_rows | (mission if self.has_points else {})

    def _catches_friends(self, ability: str) -> bool:
        row = self.game.special.abilities[ability]
        return bool(row.area) and row.aims_at == "enemies" and self.scenario.holds("friendly_fire")

    def _arrival(self, posting: Posting, fighter: Fighter) -> Rule | None:
        if posting.deployment.arrives is None or posting.deployment.joins:
            return None
        return Rule.of([truth(self.scope(fighter).number(posting.deployment.arrives, *posting.key, "arrives"))])

    def scope(self, own: Fighter | None = None, target: Fighter | None = None) -> Scope:
        return Scope(self.game, own, target, in_play=self.in_play)

    @property
    def declares_attacks(self) -> bool:
        return self.settings.aim != "one_at_a_time"

    def home(self, team: int, seat: int) -> Point:
        return seated(self.scenario, self.board, self.armies[team].home, seat)

    def reach(self, weapon: Weapon) -> float:
        """No further than the map is long."""
        if weapon.bearer.ability and weapon.reach is None:
            return self.longest_range
        reach = (
            self.scenario.length("reach", self.scope(weapon.bearer)) if weapon.reach is None else float(weapon.reach)
        )
        return min(reach, self.longest_range)

    @property
    def longest_range(self) -> int:
        return math.ceil(self.board.width + self.board.height)

    def _is_a_thing(self, squad: Squad, team: int = 0) -> bool:
        scope = self.scope(Fighter(squad, team))
        return self.scenario.holds("structure", scope) or self.scenario.holds("marker", scope)

    def _fighters(self) -> list[Fighter]:
        """For each squad."""
        place, figures = self.scenario.place("army"), dict.fromkeys(self.parts, 0)
        if len(self.postings) > v.SQUADS or sum(posting.squad.count for _, posting in self.postings) > v.PIECES:
            raise InputError(
                "this scenario is too large", f"The limits are {v.SQUADS} squads and {v.PIECES:,} pieces.", place
            )
        for team, posting in self.postings:
            is_figure = not self._is_a_thing(posting.squad, team)
            figures[team] += posting.squad.count * (is_figure and not posting.deployment.reserve)
        for team, army in enumerate(self.armies):
            if not figures[team]:
                raise InputError(f"{army.name} starts with no figures", "Give it some.", place)
        figures |= {team: 0 for team, it in self.postings if it.deployment.comes_on or self.rests is not None}
        return [
            Fighter(replace(it.squad, count=1), team, army=figures[team], is_a_thing=self._is_a_thing(it.squad, team))
            for team, it in self.postings
        ]

    def _kind(self, fighter: Fighter) -> Kind:
        scenario, scope, troop = self.scenario, self.scope(fighter), muster(self.scope(fighter), fighter)
        is_structure = scenario.holds("structure", scope)
        if is_structure or scenario.holds("marker", scope) or self.is_a_bystander(fighter):
            idle = replace(troop, weapons=(), turn_start=None, round_end=None, turn_end=None)
            return Kind(idle, v.STRUCTURES if is_structure else v.MARKERS, (), None, None)
        stands_still = scenario["move"] == "move" and not scope.has("move")
        move = constant(0) if stands_still else in_thousandths(term("max", scenario.term("move", scope), constant(0)))
        initiative = None
        if self.settings.order == "cards":
            initiative = Rule.of([term("whole", scenario.term("cards", scope), place=scenario.place("cards"))])
        elif self.settings.order == "initiative":
            initiative = Rule.of([term("score", scenario.term("initiative", scope))])
        actions = (
            None
            if scenario["actions"] is None
            else count_rule(scope, scenario["actions"], *scenario.find("actions")[1])
        )
        hold = dice_free(scenario.term("holds", scope), scenario.place("holds")) if self.sites else None
        return Kind(
            troop,
            fighter.side,
            (),
            None if move is constant(0) else Rule.of([move]),
            initiative,
            actions=actions,
            hold=None if hold is None else Rule.of([in_thousandths(term("max", hold, constant(0)))]),
        )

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

    def _preferences(self, scope: Scope) -> tuple[list[Term], tuple[Rule | None, ...]]:
        assert scope.own
        return [], tuple(it.target and self._liking(scope, *it.target) for it in self.parts[scope.own.side])

    def _must_target(self) -> tuple[Value, Key]:
        return self.scenario.find("must_target")

    def _liking(self, scope: Scope, written: Value, key: Key) -> Rule:
        return Rule.of([in_thousandths(dice_free(scope.number(written, *key), self.game.formula(written, *key).place))])


def _test(value: Term) -> Rule | None:
    """None if it always holds."""
    return None if truth(value) is constant(1) else Rule.of([truth(value)])
