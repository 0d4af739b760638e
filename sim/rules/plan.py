"""A plan: every formula that one matchup needs, for each kind of piece and each pair of kinds."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, TypeVar

from fairfight.sim.formula.terms import FIGHT, Fact, constant
from fairfight.sim.gamefile.game import Game
from fairfight.sim.native import layout
from fairfight.sim.rules.names import Fighter, Scope
from fairfight.sim.rules.order import OrderOfPlay
from fairfight.sim.rules.rule import Rule
from fairfight.sim.rules.settings import number_stat
from fairfight.sim.rules.steps import BoundSteps, attack_steps
from fairfight.sim.rules.troops import Troop, Weapon, columns_that_matter

RANGE = Fact(FIGHT, "range")
CLOSED = Fact(FIGHT, "closed")
"""How much of a bout's starting range two figures have closed between them."""


class Pairing(NamedTuple):
    """One weapon against one kind."""

    attack: Rule
    aim: Rule
    """Its outputs are `when`, and then a score for each formula of `[bout] target`."""
    likings: tuple[Rule | None, ...] = ()
    """On a table: for each role of the tactic, its `target` formula."""

    @property
    def always_holds(self) -> bool:
        return self.aim.outputs[0] is constant(1)


@dataclass(frozen=True)
class Kind:
    """Like pieces of one team."""

    troop: Troop
    layer: int
    pairings: tuple[dict[int, Pairing], ...]
    """For each weapon, by the kinds that it can be aimed at."""
    move: Rule | None
    initiative: Rule | None
    """Its score, or how many cards it is dealt."""

    @property
    def fighter(self) -> Fighter:
        return self.troop.fighter

    @property
    def side(self) -> int:
        return self.troop.fighter.side


class Roster(NamedTuple):
    """A squad."""

    kind: int
    team: int
    pieces: range
    is_reserve: bool = False


AnyKind = TypeVar("AnyKind", bound=Kind)


class Plan(ABC):
    """Squads and pieces are numbered through the teams, and then the neutral ones."""

    game: Game
    settings: OrderOfPlay
    kinds: Sequence[Kind]
    rosters: list[Roster]
    clock: Rule | None
    first_round = 1
    watch: tuple[str, ...] = ()
    """Steps of an attack that a game's own rules ask about. Bit k of its flags says whether the k-th was true."""

    @abstractmethod
    def scope(self, own: Fighter, target: Fighter | None = None) -> Scope: ...

    def attack_steps(self, weapon: Weapon, target: Fighter) -> BoundSteps:
        return attack_steps(self.scope(weapon.bearer, target))

    @property
    def weapons(self) -> list[tuple[int, Weapon, dict[int, Pairing]]]:
        """Each with its bearer's kind."""
        return [
            (n, *it) for n, kind in enumerate(self.kinds) for it in zip(kind.troop.weapons, kind.pairings, strict=True)
        ]

    @property
    def pairings(self) -> list[Pairing]:
        return [pairing for kind in self.kinds for aimed in kind.pairings for pairing in aimed.values()]

    @property
    def effects(self) -> list[Rule]:
        """The rules whose rows are those of an attack."""
        upkeep = (rule for kind in self.kinds for rule in (kind.troop.turn_start, kind.troop.round_end))
        return [*(pairing.attack for pairing in self.pairings), *filter(None, upkeep)]

    @property
    def decisions(self) -> list[Rule]:
        """All other rules but the clock."""
        aims = (rule for pairing in self.pairings for rule in (pairing.aim, *pairing.likings))
        weapons = (rule for kind in self.kinds for it in kind.troop.weapons for rule in (it.attacks, it.answer))
        return list(filter(None, (*aims, *weapons, *(rule for it in self.kinds for rule in (it.move, it.initiative)))))

    @cached_property
    def facts(self) -> frozenset[Fact]:
        """All that any rule but the clock reads."""
        return frozenset(fact for rule in (*self.effects, *self.decisions) for fact in rule.facts)

    @cached_property
    def has_answers(self) -> bool:
        return any(rule.gives(layout.ANSWERED) for rule in self.effects)

    def reads(self, name: str) -> bool:
        return name in self._fact_names

    @cached_property
    def _fact_names(self) -> frozenset[str]:
        return frozenset(fact.name for fact in self.facts)

    def counted(self, tag: str) -> list[bool]:
        """Which kinds a head count takes in."""
        if tag in self.game.tags:
            return [bool(number_stat(self.scope(kind.fighter), tag)) for kind in self.kinds]
        return [tag in ("", kind.fighter.squad.unit) for kind in self.kinds]

    def without_idle_counters(self, kinds: list[AnyKind], kept: Collection[str] = ()) -> list[AnyKind]:
        """Counting what nothing reads would only slow the engine and multiply the solver's states."""
        if not self.game.file.counters:
            return kinds
        columns = columns_that_matter(self.game, self.effects, self.decisions, kept)
        starts = {0, *(1 + (column - layout.GIVES) // 2 for column in columns if column >= layout.GIVES)}

        def upkeep(rule: Rule | None) -> Rule | None:
            left = rule and rule.only(columns)
            return left if left and any(map(left.gives, columns)) else None

        def trimmed(kind: AnyKind) -> AnyKind:
            old = kind.troop
            troop = replace(
                old, start=old.start.only(starts), turn_start=upkeep(old.turn_start), round_end=upkeep(old.round_end)
            )
            pairings = (
                {n: it._replace(attack=it.attack.only(columns)) for n, it in aimed.items()} for aimed in kind.pairings
            )
            return replace(kind, troop=troop, pairings=tuple(pairings))

        return list(map(trimmed, kinds))
