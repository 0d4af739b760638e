"""Working out whom each weapon and ability can be aimed at, and what it does to them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from fairfight.sim.formula.solver import Solver
from fairfight.sim.formula.terms import Term, constant, outermost, replaced, term, truth
from fairfight.sim.gamefile.game import Game, Value
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.abilities.borne import advice_reads_target, borne_by
from fairfight.sim.rules.abilities.changing import MUST_TARGET, ChangedSteps
from fairfight.sim.rules.attacks import Attack, ability_scope, attack_rules, attack_steps
from fairfight.sim.rules.kinds import AnyKind, Kind, Pairing
from fairfight.sim.rules.names import Fighter, Scope, dice_free
from fairfight.sim.rules.order import OrderOfPlay
from fairfight.sim.rules.outcome_table import WORK
from fairfight.sim.rules.rule import Rule, in_thousandths
from fairfight.sim.rules.troops import Weapon

_ANY_SIDE = ("other", "everyone", "carried", "anything")
_ANY_PIECE = ("self", "other", "carried", "anything")
"""The aims that take in every side, and those that take in structures and markers."""


class Pairer(ABC):
    """The part of a plan that sets its kinds against each other."""

    game: Game
    settings: OrderOfPlay
    in_play: tuple[str, ...]

    @abstractmethod
    def scope(self, own: Fighter, target: Fighter | None = None) -> Scope: ...

    @abstractmethod
    def _preferences(self, scope: Scope) -> tuple[list[Term], tuple[Rule | None, ...]]:
        """What the script makes of an enemy: the scores of a bout, and the likings of a table."""

    @abstractmethod
    def _must_target(self) -> tuple[Value, tuple[str | int, ...]]:
        """The setting, and its key."""

    def attack_steps(self, weapon: Weapon, target: Fighter) -> ChangedSteps:
        return attack_steps(self._scope_of(weapon, target), self._is_after_roll(weapon))

    def _scope_of(self, weapon: Weapon, target: Fighter) -> Scope:
        ability = self.game.special.abilities.get(weapon.bearer.ability)
        is_at_self = ability and ability.aims_at == "self"
        return replace(self.scope(weapon.bearer), target=target) if is_at_self else self.scope(weapon.bearer, target)

    def _is_after_roll(self, weapon: Weapon) -> bool:
        return self.settings.aim == "after_roll" and not (weapon.bearer.ability or weapon.aims_at_friends)

    def paired(self, kinds: Sequence[AnyKind], keeps_barred: bool = False) -> list[AnyKind]:
        """With their abilities, and what each of those and each weapon does to each kind."""

        def one(number: int, kind: AnyKind) -> AnyKind:
            abilities = borne_by(self.scope(kind.fighter), kind.fighter) if self.in_play else ()
            abilities = tuple(it for it in abilities if not self._lacks(it.ability.terrain))
            return replace(
                kind,
                pairings=tuple(self._aimed(it, number, kinds, keeps_barred) for it in kind.troop.weapons),
                abilities=abilities,
                lent=tuple((it.lent, self._aimed(it.lent, number, kinds, False)) for it in abilities if it.lent),
                uses=tuple(self._aimed(it.weapon, number, kinds, False) for it in abilities),
            )

        return [one(number, kind) for number, kind in enumerate(kinds)]

    def _aimed(self, weapon: Weapon, own: int, kinds: Sequence[Kind], keeps_barred: bool) -> dict[int, Pairing]:
        name, pairings, priorities = weapon.bearer.ability, dict[int, Pairing](), dict[int, Term]()
        aims_at = self.game.special.abilities[name].aims_at if name else ""
        for number, kind in enumerate(kinds):
            is_fit = aims_at in _ANY_SIDE or (kind.side == weapon.bearer.side) == weapon.aims_at_friends
            is_fit |= bool(name) and self._catches_friends(name)
            is_fit = (
                number == own if aims_at == "self" else self._may_join(own, number) if aims_at == "squad" else is_fit
            )
            is_fit &= kind.layer <= v.NEUTRAL or aims_at in _ANY_PIECE or (not name and kind.layer == v.STRUCTURES)
            if is_fit:
                scope = self._scope_of(weapon, kind.fighter)
                attack = attack_rules(scope, self._is_after_roll(weapon))
                if attack.when is not constant(0) or keeps_barred:
                    is_picked = (
                        kind.side != weapon.bearer.side
                        and (aims_at == "enemies" or not name)
                        and kind.layer != v.MARKERS
                    )
                    scores, likings = self._preferences(scope) if is_picked else ([], ())
                    aim, advice = Rule.of([attack.when, *scores]), self._advice(scope) if name else None
                    pairings[number] = Pairing(attack.rule, aim, likings, attack, None, advice, self._prefers(scope))
                    priorities |= {number: self._priority(scope, attack)} if is_picked and not name else {}
        if len(set(priorities.values())) > 1 or any(it.facts for it in priorities.values()):
            return {n: it._replace(priority=Rule.of([term("score", priorities[n])])) for n, it in pairings.items()}
        return pairings

    def _lacks(self, terrain: str) -> bool:
        """Whether an ability names a terrain that is not on the map."""
        return False

    def _may_join(self, kind: int, other: int) -> bool:
        """Whether figures of these kinds can be in one squad."""
        return kind == other

    def _prefers(self, scope: Scope) -> Rule | None:
        assert scope.own
        ability = self.game.special.abilities.get(name := scope.own.ability)
        if not ability or ability.prefers is None or ability.picks_at_random:
            return None
        key = ("abilities", name, "prefers")
        liking = _on_average(ability_scope(scope).number(ability.prefers, *key))
        return Rule.of([in_thousandths(dice_free(liking, self.game.formula(ability.prefers, *key).place))])

    def _catches_friends(self, ability: str) -> bool:
        return False

    def _advice(self, scope: Scope) -> Rule | None:
        assert scope.own
        name = scope.own.ability
        if not advice_reads_target(self.game, name):
            return None
        advice = self.game.special.abilities[name].advice
        return Rule.of([truth(ability_scope(scope).fixed_test(advice, "abilities", name, "advice"))])

    def _priority(self, scope: Scope, attack: Attack) -> Term:
        written, key = self._must_target()
        usual = scope.fixed_test(written, *map(str, key)) if written else constant(0)
        return usual if attack.must_target is MUST_TARGET else replaced(attack.must_target, {MUST_TARGET: usual})


def _on_average(value: Term) -> Term:
    """With each roll that nothing in play can change at its mean."""
    means = {}
    for roll in outermost(value, lambda part: bool(part.rolls) and not part.reads):
        spread = Solver(WORK).spread(roll, {})
        if not any(isinstance(it, tuple) for it in spread):
            mean = sum(number * chance for number, chance in spread.items())
            means[roll] = constant(Fraction(mean).limit_denominator(v.THOUSANDTHS))
    return replaced(value, means)
