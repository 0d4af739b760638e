"""Rolling a rule in stages: what is rolled before there is a target, and up to each choice that a player has.

A stage hands what later ones read of its dice to the engine, each as a small number, and they read that as a fact.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from fairfight.sim import limits
from fairfight.sim.errors import NOWHERE, InputError, Place, TooBigError
from fairfight.sim.formula.terms import FIGHT, Fact, Term, constant, from_any_cards, read, term
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.abilities.changing import Pause
from fairfight.sim.rules.attacks import Attack
from fairfight.sim.rules.compiled import CompiledFormulas
from fairfight.sim.rules.outcome_table import Slot, possible_rows
from fairfight.sim.rules.rule import Rule, only_sums

Steps = Sequence[tuple[int, Term]]
MOST_WAYS = 5_000
"""That one step can fall in, if it is to be held."""
FEW_CARDS = 2


class Stage(NamedTuple):
    rule: Rule
    formula: int
    held: int
    """How many of its outputs, which are the last."""
    recalled: Steps
    """The same steps, as later stages read them."""
    are_recalled: Sequence[Term]
    """For each of those, whether dice that are rolled for a replay give what is held."""


def held(position: int, highest: int) -> Term:
    return read(Fact(FIGHT, "held", f"{position} {highest}"))


class Staging:
    def __init__(self, formulas: CompiledFormulas, slot_of: Callable[[Fact], Slot]) -> None:
        self._formulas, self._slot_of = formulas, slot_of

    def ahead(self, attacks: Sequence[Attack], first: int, place: Place) -> Stage | None:
        """What these attacks, on different targets, all roll beforehand. It is held from the position `first` on."""
        if not attacks or not attacks[0].ahead:
            return None
        rests = (Rule.of(it.outputs, it.later, it.rule.lists, it.rule.harmless) for it in attacks)
        users = list({it: None for rest in rests for it in rest.terms})
        return self._stage(attacks[0].ahead, (), users, first, place)

    def rest(self, attack: Attack, ahead: Stage | None) -> Rule:
        """All that is left after that, in one roll."""
        if ahead is None:
            return attack.rule
        return Rule.of(attack.outputs, [*ahead.recalled, *attack.later], attack.rule.lists, attack.rule.harmless)

    def paused(self, rule: Rule, pauses: Iterable[tuple[Pause, Place]]) -> tuple[list[Stage], Rule]:
        """A stage for each pause, whose first outputs say whether it is offered and advised; and then the rest."""
        steps, stages = list(rule.steps), list[Stage]()
        for pause, place in pauses:
            at = [slot for slot, _ in steps].index(pause.taken)
            before, after = steps[:at], steps[at + 1 :]
            first = (read(pause.offered), read(pause.advised))
            stages.append(self._stage(before, first, [*dict(after).values(), *rule.outputs], v.FIRST_CARRIED, place))
            steps = [*stages[-1].recalled, (pause.taken, held(v.TAKEN, 1)), *after]
        return stages, Rule.of(rule.outputs, steps, rule.lists, rule.harmless) if stages else rule

    def cards_first(self, rule: Rule) -> tuple[list[Stage], Rule]:
        """A stage that draws its few cards and offers nothing; and then the rest, whose dice can be one table."""
        drawn = max((number + 1 for number, (_, rolled) in enumerate(rule.steps) if rolled.draws), default=0)
        before, after = rule.steps[:drawn], rule.steps[drawn:]
        if 0 < sum(rolled.rolls for _, rolled in before) <= FEW_CARDS and any(rolled.rolls for _, rolled in after):
            with suppress(InputError):
                users, unoffered = [*dict(after).values(), *rule.outputs], (constant(0), constant(0))
                stage = self._stage(before, unoffered, users, v.FIRST_CARRIED, NOWHERE)
                return [stage], Rule.of(rule.outputs, [*stage.recalled, *after], rule.lists, rule.harmless)
        return [], rule

    def _stage(self, steps: Steps, first: Sequence[Term], users: Sequence[Term], position: int, place: Place) -> Stage:
        codes, recalled, fits, needs_table = list[Term](), list[tuple[int, Term]](), list[Term](), False
        try:
            for slot in (slot for slot, _ in steps if any(slot in user.reads for user in users)):
                is_summed = bool(only_sums(slot, users))
                value = term("sum", read(slot)) if is_summed else read(slot)
                alone = Rule.of([value], [(number, from_any_cards(rolled)) for number, rolled in steps])
                ways = sorted(row[0] for row in possible_rows(alone, tuple(map(self._slot_of, alone.facts)))) or [0]
                if len(ways) > MOST_WAYS or position + len(codes) == v.MOST_HELD:
                    raise TooBigError("")
                code, recall = _coded(value, ways, held_at=position + len(codes))
                codes.append(code)
                fits.append(term("equal", code, read(next(iter(recall.facts)))) if recall.facts else constant(1))
                recalled.append((slot, term("one", recall) if is_summed else recall))
                needs_table |= isinstance(ways[0], tuple)
            rule = Rule.of([*first, *codes] or [constant(0)], steps)
            return Stage(rule, self._formulas.add(rule, needs_table), len(codes), recalled, fits)
        except TooBigError:
            cause = "the dice that are rolled up to here can fall in too many ways to be kept in mind"
            raise InputError(
                cause, "Have a step count or add them up first, and read only that later.", place
            ) from None


def _coded(value: Term, ways: Sequence[Any], held_at: int) -> tuple[Term, Term]:
    """The value as a number from 0 that rises with it, and the value again from that number."""
    if all(type(way) is int for way in ways) and ways[0] >= -limits.NUMBER and ways[-1] - ways[0] <= MOST_WAYS:
        low = constant(ways[0])
        return term("subtract", term("whole", value), low), term("add", held(held_at, ways[-1] - ways[0]), low)
    places = tuple((number, number) for number in range(len(ways)))
    recall = term("lookup", held(held_at, len(ways) - 1), *map(constant, ways), value=places)
    if isinstance(ways[0], tuple):
        return term("which", value, value=tuple(ways)), recall
    return term("lookup", value, *map(constant, range(len(ways))), value=tuple((way, way) for way in ways)), recall
