"""From a game file's lists of steps to rules: attacks, the start of a turn and the end of a round."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from fairfight.sim.errors import InputError, Place
from fairfight.sim.formula.terms import OWN, TARGET, Fact, Term, constant, read, term, truth
from fairfight.sim.formula.values import Bound, Kind
from fairfight.sim.gamefile.schema import Steps, engine_steps
from fairfight.sim.native import layout
from fairfight.sim.rules.keeping import kept
from fairfight.sim.rules.names import Scope
from fairfight.sim.rules.rule import Rule

NOTHING = constant(0)
_AMOUNTS = {"deals": layout.DEALS, "suffers": layout.SUFFERS, "heals": layout.HEALS, "mends": layout.MENDS}
_PACKETS = {"deals": layout.DEALS_PACKETS, "suffers": layout.SUFFERS_PACKETS}
_TESTS = {"routs": layout.ROUTS, "flees": layout.FLEES, "answered": layout.ANSWERED, "skips": layout.SKIPS}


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
        lists = [column for column in _PACKETS.values() if outputs[column] is not NOTHING]
        return Rule.of(outputs, self.rolled, lists, harmless=(layout.ANSWERED, layout.SKIPS, layout.FLAGS))

    def outputs(self, watch: Sequence[str] = ()) -> list[Term]:
        """The row of `native/layout.py`. Bit k of its flags says whether the step `watch[k]` was true."""
        outputs, read_here = [NOTHING] * layout.GIVES, self.scope.steps.keys() & engine_steps(self.key)
        for name in (name for name in _AMOUNTS if name in read_here):
            outputs[_AMOUNTS[name]] = self.scope.steps[name].count(self.place(name))
        for name in (name for name in _PACKETS if name in read_here):
            if (step := self.scope.steps[name]).kind is Kind.PACKETS and step.term is not constant(()):
                outputs[_PACKETS[name]] = step.term
        for name in (name for name in _TESTS if name in read_here):
            outputs[_TESTS[name]] = self._test(name)
        for bit, name in enumerate(watch):
            outputs[layout.FLAGS] = term(
                "add", term("multiply", self._test(name), constant(1 << bit)), outputs[layout.FLAGS]
            )
        for counter in self.scope.game.file.counters:
            outputs += [self._change("gives", counter), self._change("gains", counter)]
        return outputs

    def _test(self, name: str) -> Term:
        return truth(self.scope.steps[name].number(self.place(name))) if name in self.scope.steps else NOTHING

    def _change(self, way: str, counter: str) -> Term:
        """What the counter really changes by, once it is kept within its bounds."""
        game, written = self.scope.game, getattr(self.steps, way).get(counter)
        row, now = game.file.counters[counter], read(Fact(TARGET if way == "gives" else OWN, "counter", counter))
        change = NOTHING
        if written is not None:
            place = game.formula(written, *self.key, way, counter).place
            change = term("whole", self.scope.number(written, *self.key, way, counter), place=place)
        if change is not NOTHING:
            change = term(
                "max", term("min", change, term("subtract", constant(row.max), now)), term("subtract", NOTHING, now)
            )
        if self.key == ("round_end",) and way == "gains" and row.ends is not None:
            ends = self.scope.number(row.ends, "counters", counter, "ends")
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


@kept
def attack_rules(scope: Scope, watch: tuple[str, ...] = ()) -> tuple[Term, Rule]:
    """An attack's `when` and its rule."""
    steps = attack_steps(scope)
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
