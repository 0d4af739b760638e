"""Every rule that a skirmish needs, for each kind of piece and each pair of kinds."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from fairfight.sim.errors import InputError
from fairfight.sim.formula.terms import Term, constant, term, truth
from fairfight.sim.gamefile.game import Value
from fairfight.sim.native import layout
from fairfight.sim.rules.names import Fighter, Scope
from fairfight.sim.rules.rule import Rule
from fairfight.sim.rules.settings import number_setting
from fairfight.sim.rules.skirmish import vocabulary as v
from fairfight.sim.rules.skirmish.armies import Posting
from fairfight.sim.rules.skirmish.scenario import Key
from fairfight.sim.rules.skirmish.tactics import NEUTRAL_PART, Part
from fairfight.sim.rules.steps import attack_rules, clock_rule, dice_free
from fairfight.sim.rules.troops import Troop, Weapon, columns_that_matter, muster

if TYPE_CHECKING:
    from fairfight.sim.matchups.skirmish import Skirmish


class Pairing(NamedTuple):
    """One weapon against one kind of piece."""

    attack: Rule
    when: Rule | None
    likings: tuple[Rule | None, ...]
    """For each role, its `target` formula."""


class Footing(NamedTuple):
    """What one terrain is to one kind of piece."""

    affected: bool = False
    barred: bool = False
    kept_to: bool = False
    speed: float = 1
    risk: Rule | None = None


@dataclass(frozen=True)
class Kind:
    """Like pieces of one team."""

    troop: Troop
    layer: int
    move: Rule | None
    cards: Rule | None
    role_tests: tuple[Rule | None, ...]
    footings: tuple[Footing, ...]

    @property
    def fighter(self) -> Fighter:
        return self.troop.fighter


class Plan:
    """Squads are numbered through the teams, and then the neutral ones."""

    def __init__(self, skirmish: Skirmish) -> None:
        self.scenario, self.board = skirmish.scenario, skirmish.board
        self.game, self.watch, self._own_counters = self.scenario.game, skirmish.watch, skirmish.own_counters()
        self.postings: list[tuple[int, Posting]] = [
            *((team, posting) for team, army in enumerate(skirmish.armies) for posting in army.postings),
            *((v.NEUTRAL, posting) for posting in skirmish.neutrals()),
        ]
        if len(self.postings) > v.SQUADS or sum(posting.squad.count for _, posting in self.postings) > v.PIECES:
            fix = f"The limits are {v.SQUADS} squads and {v.PIECES:,} pieces."
            raise InputError("this scenario is too large", fix, self.scenario.place("army"))
        self.parts: dict[int, list[Part]] = {team: it.parts(self.game) for team, it in enumerate(skirmish.orders)}
        self.parts[v.NEUTRAL] = [NEUTRAL_PART]
        self.figures = dict.fromkeys(self.parts, 0)
        """Each team's head count at the start."""
        for team, posting in self.postings:
            is_figure = not self.scenario.holds("structure", self.scope(Fighter(posting.squad, team)))
            self.figures[team] += posting.squad.count * (is_figure and not posting.deployment.reserve)
        for team, army in enumerate(skirmish.armies):
            if not self.figures[team]:
                raise InputError(f"{army.name} starts with no figures", "Give it some.", self.scenario.place("army"))
        fighters = [Fighter(replace(it.squad, count=1), team, army=self.figures[team]) for team, it in self.postings]
        distinct = list(dict.fromkeys(fighters))
        self.kind_of = [distinct.index(fighter) for fighter in fighters]
        self.kinds = [self._kind(fighter) for fighter in distinct]
        self.arms = [(number, arm) for number, kind in enumerate(self.kinds) for arm in kind.troop.weapons]
        if len(self.arms) * len(self.kinds) > v.PAIRS:
            raise InputError("this scenario has too many kinds of unit", "Use fewer.", self.scenario.place("army"))
        self.pairings = [[self._pairing(arm, target) for target in self.kinds] for _, arm in self.arms]

    def scope(self, own: Fighter | None = None, target: Fighter | None = None) -> Scope:
        return Scope(self.game, own, target)

    def reach(self, arm: Weapon) -> float:
        """No further than the map is long."""
        reach = self.scenario.length("reach", self.scope(arm.bearer)) if arm.reach is None else float(arm.reach)
        return min(reach, self.longest_range)

    @property
    def longest_range(self) -> int:
        return math.ceil(self.board.width + self.board.height)

    def _kind(self, fighter: Fighter) -> Kind:
        scenario, scope = self.scenario, self.scope(fighter)
        troop, layer = muster(self.game, fighter, {}), fighter.side
        if scenario.holds("structure", scope):
            return Kind(replace(troop, weapons=()), v.STRUCTURES, None, None, (), ())
        if layer == v.NEUTRAL and scenario["bystanders"] and scenario["bystanders.unit"] == fighter.squad.unit:
            return Kind(replace(troop, weapons=()), v.BYSTANDERS, None, None, (), self._footings(scope))
        stands_still = scenario["move"] == "move" and not scope.has("move")
        move = constant(0) if stands_still else _thousandths(term("max", scenario.term("move", scope), constant(0)))
        cards = None
        if scenario.choice("order") == "cards":
            cards = Rule.of([term("whole", scenario.term("cards", scope), place=scenario.place("cards"))])
        tests = tuple(_test(scope.number(part.role.when, *part.key, "when")) for part in self.parts[layer])
        return Kind(troop, layer, None if move is constant(0) else Rule.of([move]), cards, tests, self._footings(scope))

    def _footings(self, scope: Scope) -> tuple[Footing, ...]:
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

        return tuple(map(footing, self.scenario.file.terrain))

    def _pairing(self, arm: Weapon, kind: Kind) -> Pairing | None:
        own, target = arm.bearer, kind.fighter
        if (target.side == own.side) != arm.aims_at_friends or kind.layer == v.BYSTANDERS:
            return None
        when, attack = attack_rules(self.scope(own, target), tuple(self.watch))
        if when is constant(0):
            return None
        likings = tuple(
            part.target and self._liking(self.scope(own, target), *part.target) for part in self.parts[own.side]
        )
        return Pairing(attack, _test(when), likings)

    def _liking(self, scope: Scope, written: Value, key: Key) -> Rule:
        return Rule.of([_thousandths(dice_free(scope.number(written, *key), self.game.formula(written, *key).place))])

    @cached_property
    def clock(self) -> Rule | None:
        return clock_rule(self.scenario.term("ends", self.scope()), self.scenario.place("ends"))

    @cached_property
    def stray(self) -> Rule | None:
        """Whether a miss hits a bystander that it passes."""
        hit = truth(self.scenario.term("bystanders.hit", self.scope())) if self.scenario["bystanders"] else constant(0)
        return None if hit is constant(0) else Rule.of([hit])

    def effects(self) -> Iterator[Rule]:
        """The rules whose rows are those of an attack."""
        yield from (pairing.attack for row in self.pairings for pairing in row if pairing)
        yield from (rule for kind in self.kinds for rule in (kind.troop.turn_start, kind.troop.round_end) if rule)

    def decisions(self) -> Iterator[Rule]:
        """All other rules."""
        pairings = (rule for row in self.pairings for it in row if it for rule in (it.when, *it.likings))
        kinds = (
            rule for it in self.kinds for rule in (it.move, it.cards, *it.role_tests, *(f.risk for f in it.footings))
        )
        arms = (rule for _, arm in self.arms for rule in (arm.attacks, arm.answer))
        return filter(None, (*pairings, *kinds, *arms, self.clock, self.stray))

    @cached_property
    def columns(self) -> frozenset[int]:
        """Those of an attack's row that anything comes to read."""
        counters = list(self.game.file.counters)
        own = (change + 2 * counters.index(it) for it in self._own_counters for change in (layout.GIVES, layout.GAINS))
        return columns_that_matter(self.game, self.effects(), self.decisions()).union(own)

    def highest_count(self, name: str) -> int:
        """The most that a counter can come to here. Tables need no cells for more."""
        number, most = list(self.game.file.counters).index(name), self.game.file.counters[name].max
        changes = (change + 2 * number for change in (layout.GIVES, layout.GAINS))
        if name in self._own_counters or any(rule.gives(column) for column in changes for rule in self.effects()):
            return most
        starts = [kind.troop.start.outputs[1 + number] for kind in self.kinds]
        terrains = (self.scenario.file.terrain[patch.name] for patch in self.board.patches)
        marked = any(name in (terrain.inside, terrain.cover) for terrain in terrains)
        return max(int(marked), *(int(start.value) if start.is_constant else most for start in starts))


def _test(value: Term) -> Rule | None:
    """None if it always holds."""
    return None if truth(value) is constant(1) else Rule.of([truth(value)])


def _thousandths(value: Term) -> Term:
    return term("round", term("multiply", value, constant(1000)))
