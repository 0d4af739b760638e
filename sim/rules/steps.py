"""From a game file's lists of steps to rules: attacks, the start of a turn and the end of a round."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from fairfight.sim.errors import InputError, Place
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.formula.terms import OWN, TARGET, Fact, Term, constant, read, term, truth
from fairfight.sim.formula.values import Bound, Kind
from fairfight.sim.gamefile.game import Game
from fairfight.sim.gamefile.schema import Steps
from fairfight.sim.kernel import layout
from fairfight.sim.rules.names import Fighter, Scope
from fairfight.sim.rules.rule import Rule

NOTHING = constant(0)


@dataclass
class BoundSteps:
    """A list of steps with its names settled. `scope.steps` has each step's value as later steps see it."""

    scope: Scope
    key: tuple[str, ...]
    steps: Steps
    slots: dict[str, int] = field(default_factory=dict)
    rolled: list[tuple[int, Term]] = field(default_factory=list)
    """The steps that roll dice or read one that does: a slot, and what goes into it."""

    def __post_init__(self) -> None:
        for name, written in self.steps.named.items():
            self.scope.steps[name] = self._rolled_once(name, self.scope.bind(written, *self.key, name))

    def _rolled_once(self, name: str, step: Bound) -> Bound:
        if not step.term.rolls and step.term.reads == step.term.facts:
            return step
        slot = self.slots[name] = next(self.scope.slots)
        self.rolled.append((slot, step.term))
        value = term("whole", read(slot)) if step.term.whole and step.kind is Kind.NUMBER else read(slot)
        die = step.die if step.is_pool else step.die or (step if step.term.rolls else None)
        return Bound(value, step.kind, die, step.fresh or step.term)

    def place(self, name: str) -> Place:
        return self.scope.game.formula(self.steps.named[name], *self.key, name).place

    def when(self) -> Term:
        """Whether the attack can be aimed at this target."""
        if "when" not in self.steps.named:
            return constant(1)
        when = self.scope.steps["when"].number(self.place("when"))
        return truth(dice_free(when, self.place("when")))

    def rule(self, watch: Sequence[str] = ()) -> Rule:
        outputs = self.outputs(watch)
        lists = [column for column in (layout.DEALS_PACKETS, layout.SUFFERS_PACKETS) if outputs[column] is not NOTHING]
        return Rule.of(outputs, self.rolled, lists, harmless=(layout.ANSWERED, layout.SKIPS, layout.FLAGS))

    def outputs(self, watch: Sequence[str] = ()) -> list[Term]:
        """The row of `kernel/layout.py`. Bit k of its flags says whether the step `watch[k]` was true."""
        outputs = [NOTHING] * layout.GIVES
        for column, name in ((layout.DEALS, "deals"), (layout.SUFFERS, "suffers")):
            step = self.scope.steps.get(name)
            if step and step.kind is Kind.PACKETS and step.term is not constant(()):
                outputs[column + 1] = step.term
            outputs[column] = self._amount(name)
        outputs[layout.HEALS], outputs[layout.MENDS] = self._amount("heals"), self._amount("mends")
        tests = {layout.ROUTS: "routs", layout.FLEES: "flees", layout.ANSWERED: "answered", layout.SKIPS: "skips"}
        for column, name in tests.items():
            outputs[column] = self._test(name)
        for bit, name in enumerate(watch):
            outputs[layout.FLAGS] = term(
                "add", term("multiply", self._test(name), constant(1 << bit)), outputs[layout.FLAGS]
            )
        for counter in self.scope.game.file.counters:
            outputs += [self._change("gives", counter), self._change("gains", counter)]
        for column in self._unread_columns():
            outputs[column] = NOTHING
        return outputs

    def _unread_columns(self) -> tuple[int, ...]:
        """A step that the engine does not read in this kind of list is only a step."""
        if self.key[0] in ("attack", "attacks"):
            return (layout.SKIPS,)
        unread = (layout.DEALS, layout.DEALS_PACKETS, layout.MENDS, layout.ROUTS, layout.ANSWERED)
        return unread if self.key[0] == "turn_start" else (*unread, layout.SKIPS)

    def _amount(self, name: str) -> Term:
        return self.scope.steps[name].count(self.place(name)) if name in self.scope.steps else NOTHING

    def _test(self, name: str) -> Term:
        return truth(self.scope.steps[name].number(self.place(name))) if name in self.scope.steps else NOTHING

    def _change(self, way: str, counter: str) -> Term:
        """What the counter really changes by, once it is kept within its bounds."""
        game, written = self.scope.game, getattr(self.steps, way).get(counter)
        row, now = game.file.counters[counter], read(Fact(TARGET if way == "gives" else OWN, "counter", counter))
        change = NOTHING
        if written is not None:
            place = game.formula(written, *self.key, way, counter).place
            change = term("whole", self.scope.bind(written, *self.key, way, counter).number(place), place=place)
        if change is not NOTHING:
            change = term(
                "max", term("min", change, term("subtract", constant(row.max), now)), term("subtract", NOTHING, now)
            )
        if self.key == ("round_end",) and way == "gains" and row.ends is not None:
            place = game.formula(row.ends, "counters", counter, "ends").place
            ends = self.scope.bind(row.ends, "counters", counter, "ends").number(place)
            change = term("if", ends, term("subtract", NOTHING, now), change)
        return change


def attack_steps(scope: Scope) -> BoundSteps:
    """The steps that the scope's figure uses with its weapon."""
    assert scope.own
    file = scope.game.file
    uses = file.weapons[scope.own.weapon].uses if scope.own.weapon else ""
    steps = file.attacks[uses] if uses else file.attack
    assert steps is not None
    return BoundSteps(scope, ("attacks", uses) if uses else ("attack",), steps)


def attack_rules(scope: Scope, watch: tuple[str, ...] = ()) -> tuple[Term, Rule]:
    """An attack's `when` and its rule. They are kept, since analyses pair the same units many times."""
    assert scope.own and scope.target
    own, target = (_without_counts(fighter, scope.game) for fighter in (scope.own, scope.target))
    return _attack_rules(scope.game, own, target, tuple(scope.fixed.items()), watch)


def _without_counts(fighter: Fighter, game: Game) -> Fighter:
    """No formula reads a squad's head count, and only `losses` reads its army's."""
    reads_army = fighter.squad.changes or _mentions_losses(game)
    return replace(fighter, squad=replace(fighter.squad, count=1), army=fighter.army if reads_army else 1)


@lru_cache(maxsize=64)
def _mentions_losses(game: Game) -> bool:
    return "losses" in plain_name(repr(game.document.tables))


@lru_cache(maxsize=4096)
def _attack_rules(
    game: Game, own: Fighter, target: Fighter, fixed: tuple[tuple[str, Term], ...], watch: tuple[str, ...]
) -> tuple[Term, Rule]:
    steps = attack_steps(Scope(game, own, target, dict(fixed)))
    return steps.when(), steps.rule(watch)


def upkeep_rule(scope: Scope, moment: str) -> Rule | None:
    """What happens to a figure at "turn_start" or "round_end", if anything."""
    rule = BoundSteps(scope, (moment,), getattr(scope.game.file, moment) or Steps()).rule()
    return rule if any(map(rule.gives, range(len(rule.outputs)))) else None


def clock_rule(ends: Term, place: Place) -> Rule | None:
    """The test made after each round of whether time is called, if it ever can be."""
    ends = truth(ends)
    if any(fact.name != "round" for fact in ends.facts):
        raise InputError("this can read only the round, dice and rulings", "Take the rest out.", place)
    return None if ends is NOTHING else Rule.of([ends])


def dice_free(value: Term, place: Place) -> Term:
    if value.rolls or value.reads != value.facts:
        raise InputError("this cannot depend on dice", "Work it out from stats, counters and rulings alone.", place)
    return value
