"""A formula in words. Arithmetic keeps its signs, which read better than words would."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby

from fairfight.analysis.reading_back import phrases as say
from fairfight.analysis.wording import listed, written
from fairfight.sim.formula.syntax import Syntax, parse
from fairfight.sim.gamefile.checking import Value


@dataclass(frozen=True)
class Voice:
    """How formulas are read in one place: whose the bare names are, and whose `target.NAME` is."""

    stats: Collection[str] = ()
    """Whatever a figure has an amount of."""
    states: Collection[str] = ()
    """Whatever a figure either is or is not."""
    abilities: Collection[str] = ()
    steps: Collection[str] = ()
    """The rule's own, which hide all else."""
    tests: Collection[str] = ()
    """The steps and rulings that are true or false."""
    x: str = "x"
    """Or the ability's number, where all its bearers have the same."""
    own: str = "it"
    target: str = "the target"
    rulings: Collection[str] = ()
    is_a_side: bool = False
    """Whether `own` and `target` are sides, and not figures."""

    def value(self, formula: Value) -> str:
        return self.worth(parse(formula).tree)

    def test(self, formula: Value) -> str:
        """In words that follow "if"."""
        return self.holds(parse(formula).tree)

    def amount(self, formula: Value, thing: str) -> str:
        """Such as "d6 damage", "1 damage if d6 is at least 4" and "damage equal to its strength"."""
        return self.so_much(parse(formula).tree, thing)

    def only_if(self, formula: Value) -> str:
        """To follow what is done if it holds: nothing, if it always does."""
        tree = parse(formula).tree
        return "" if tree.kind == "number" and tree.number else f" if {self.holds(tree)}"

    def so_much(self, node: Syntax, thing: str) -> str:
        if is_call(node, "if", 3):
            test, then, otherwise = node.parts
            other = "" if is_number(otherwise, 0) else f", or else {self.so_much(otherwise, thing)}"
            return f"{self.so_much(then, thing)} if {self.holds(test)}{other}"
        if is_test(node) or self._is_a_state(node):
            return f"1 {thing} if {self.holds(node)}"
        words = self.worth(node)
        is_short = all(it.kind in ("number", "dice") or it.name in ("x", *say.TIGHTNESS) for it in node.walk())
        return f"{words} {thing}" if is_short else f"{thing} equal to {words}"

    def holds(self, node: Syntax, truly: bool = True) -> str:
        name, no = node.name, "" if truly else " not"
        if is_call(node, "not", 1):
            return self.holds(node.parts[0], not truly)
        if node.kind == "number":
            return "always" if bool(node.number) == truly else "never"
        if node.kind == "call" and name in say.COMPARED:
            return self._comparison(name if truly else say.OPPOSITE[name], *node.parts)
        if node.kind == "call" and name in ("and", "or"):
            parts = (
                f"({self.holds(it, truly)})"
                if it.name in ("and", "or") and it.kind == "call"
                else self.holds(it, truly)
                for it in _chained(node)
            )
            return _joined(list(parts), name if truly else "or" if name == "and" else "and")
        if is_call(node, "chance", 1):
            return f"a chance of {self.part(node.parts[0])} {'comes off' if truly else 'fails'}"
        if is_call(node, "gave", 1) or is_call(node, "got", 1):
            giver, taker = (self.own, self.target)[:: 1 if (name == "gave") != node.of_target else -1]
            return f"{giver} has{no} given {taker} {spoken(node.parts[0].name)}"
        if name in say.SO_OR_NOT and self._is_built_in(node):
            return self._filled(say.SO_OR_NOT[name][not truly], node.kind == "target")
        if node.kind in ("name", "target") and (node.kind == "target" or name not in self.steps):
            who = self.own if node.kind == "name" else self.target
            if name in self.abilities:
                return f"{who} {'has' if truly else 'lacks'} {spoken(name)}"
            if name == "answering" and node.kind == "name":
                return f"the attack is{no} made in answer to another"
            if (verb := name.partition("_")[0]) in say.DENIED and "_" in name and name in (*self.states, *self.stats):
                return f"{who} {verb if truly else say.DENIED[verb]}{spoken(name).removeprefix(verb)}"
            if name in self.states or name in say.STATES:
                return f"{who} is{no} {spoken(name)}"
            if name in self.stats:
                return f"{who} has {'any' if truly else 'no'} {spoken(name)}"
        if self._is_a_head_count(node):
            return self._there_is(node, ">" if truly else "==", 0)
        if node.kind == "name" and name == "when":
            return f"the other rules {'allow' if truly else 'bar'} it"
        if node.kind == "name" and name in self.tests:
            return f'"{spoken(name)}" is {"true" if truly else "false"}'
        if is_call(node, "if", 3):
            test, then, otherwise = node.parts
            return f"(where {self.holds(test)}, {self.holds(then, truly)}; otherwise {self.holds(otherwise, truly)})"
        return f"{self.part(node)} is{' not' * truly} 0"

    def _is_built_in(self, node: Syntax) -> bool:
        taken = (self.stats, self.states, self.abilities, self.rulings, self.steps if node.kind == "name" else ())
        return node.kind in ("name", "target") and not any(node.name in names for names in taken)

    def _is_a_state(self, node: Syntax) -> bool:
        return node.name in self.states and (
            node.kind == "target" or (node.kind == "name" and node.name not in self.steps)
        )

    def _filled(self, words: str, is_the_targets: bool) -> str:
        who, other = (self.target, self.own) if is_the_targets else (self.own, self.target)
        side = who if self.is_a_side else f"{whose(who)} side"
        return words.format(who=who, whose=whose(who), other=other, side=side, sides=whose(side))

    def _comparison(self, sign: str, left: Syntax, right: Syntax) -> str:
        if (left.name, right.name, left.kind) == ("health_left", "health", right.kind) and sign in ("<", "=="):
            return f"{self.own if left.kind == 'name' else self.target} is {'hurt' if sign == '<' else 'unhurt'}"
        test = (sign, right.number) if right.kind == "number" else None
        if left.name == "health_left" and left.kind != "call" and test in (*say.SOME, *say.NONE):
            return f"{self.own if left.kind == 'name' else self.target} is {'standing' if test in say.SOME else 'down'}"
        if test and self._is_a_head_count(left):
            return self._there_is(left, sign, right.number)
        if right.name in ("max", "min") and len(right.parts) == 2:
            either = say.CALLS[right.name, 2].format(*(self.part(it, 1) for it in right.parts))
            return f"{self.part(left, 1)} {say.COMPARED[sign]} {either}"
        if (left.kind, left.name) == ("name", "deals") and sign == ">" and is_number(right, 0):
            return f"{self.own} deals damage"
        if is_call(left, "*", 2) and is_number(left.parts[0], 2) and right.kind in ("name", "target"):
            return f"{self.part(left.parts[1])} {say.COMPARED[sign]} half of {self.worth(right)}"
        if left.name in ("losses", "new_losses", "squad_losses") and self._is_built_in(left):
            return f"{self.worth(left)} are{say.COMPARED[sign].removeprefix('is')} {self.part(right, 1)}"
        first, second = (self.worth(it) if _is_plain(it) else self.part(it) for it in (left, right))
        if left.kind == "dice":
            return f"a roll of {first} {say.COMPARED[sign]} {second}"
        return f"{first} {say.COMPARED[sign]} {second}"

    def worth(self, node: Syntax) -> str:
        name, parts = node.name, node.parts
        if node.kind == "number":
            return written(float(node.number) if node.number % 1 else int(node.number))
        if node.kind == "word":
            return f"'{spoken(name)}'"
        if node.kind == "dice":
            count, sides = (self.worth(it) if it.kind == "number" else f"({self.worth(it)})" for it in parts)
            return f"{'' if count == '1' else count}d{sides}"
        if node.kind in ("name", "target"):
            return self._name(node)
        if node.kind == "lookup":
            return f"{name}[{', '.join(map(self.worth, parts))}]"
        if name in say.TIGHTNESS:
            return self._sum(node)
        if is_test(node) or name in ("gave", "got"):
            return f"1 if {self.holds(node)}"
        if is_call(node, "total", 1):
            side = self._filled("{side}", node.of_target)
            return f"the sum, over the figures of {side}, of {self._of_each().part(parts[0])}"
        if is_call(node, "if", 3):
            return f"{self.part(parts[1], 1)} if {self.holds(parts[0])}, or else {self.worth(parts[2])}"
        if name in say.COUNTED and parts:
            return self._head_count(node)
        if name in say.BY_A_TEST and len(parts) == 2:
            dice = self.worth(parts[0]) if name in ("count", "keep") else self.part(parts[0])
            return say.BY_A_TEST[name].format(dice, self.faces(parts[1])).removesuffix(" on any face")
        if name in ("floor", "ceil") and is_call(parts[0], "/", 2) and is_number(parts[0].parts[1], 2):
            return f"half of {self.part(parts[0].parts[0])} (rounded {'down' if name == 'floor' else 'up'})"
        if is_call(node, "pool", 2) and parts[0].kind in ("name", "target"):
            return f"one {self.part(parts[1])} for each point of {self.worth(parts[0])}"
        if name in ("max", "min") and len(parts) == 2 and parts[0].kind == "number":
            return f"{self.part(parts[1], 1)} (at {'least' if name == 'max' else 'most'} {self.worth(parts[0])})"
        if words := say.CALLS.get((name, len(parts))):
            said = words.format(*(self.part(it, 1 if name in say.TAKE_SUMS else 3) for it in parts))
            return re.sub(r"^1 (roll|packet)s", r"1 \1", said)
        return f"{name}({', '.join(map(self.worth, parts))})"

    def _name(self, node: Syntax) -> str:
        name = node.name
        if node.kind == "name" and name in self.steps:
            if name == "x":
                return self.x
            return say.THINGS[name] if name in ("deals", "roll") else f'"{spoken(name)}"'
        if (node.kind, name, self.own, self.target) == ("name", "range", "it", "it"):
            return "the range to its nearest enemy"
        if name in say.OF_A_MISSION and self._is_built_in(node):
            return self._filled(say.OF_A_MISSION[name], node.kind == "target")
        if name in say.SO_OR_NOT and self._is_built_in(node):
            return f"(1 if {self.holds(node)})"
        who = whose(self.own if node.kind == "name" else self.target)
        if name in (*self.stats, *self.states, *self.abilities, "health", "reach") and name != "attacks":
            return f"{who} {spoken(name)}"
        if name in say.OF_A_FIGURE:
            return f"{who} {say.OF_A_FIGURE[name].removeprefix(say.SIDES * self.is_a_side)}"
        return say.THINGS.get(name, spoken(name)) if node.kind == "name" else f"{who} {spoken(name)}"

    def _sum(self, node: Syntax) -> str:
        (left, right), tightness = node.parts, say.TIGHTNESS[node.name]
        if is_signed(node):
            return f"{node.name}{self.part(right, 3)}"
        if node.name == "/" and left.column == right.column:
            return f"{self.worth(left)}%"
        sign = "\u00d7" if node.name == "*" else node.name
        return f"{self.part(left, tightness)} {sign} {self.part(right, tightness + 1)}"

    def part(self, node: Syntax, tightness: int = 3) -> str:
        """In brackets, unless it is one thing or a sum that is at least so tight."""
        if self._is_a_state(node):
            return f"(1 if {self.holds(node)})"
        is_percent = node.name == "/" and node.parts[0].column == node.parts[1].column
        is_whole = (
            node.kind != "call" or node.name == "draw" or is_percent or say.TIGHTNESS.get(node.name, 0) >= tightness
        )
        words = self.worth(node)
        return words if is_whole or words.startswith((f"{node.name}(", "half of ")) else f"({words})"

    def faces(self, test: Syntax) -> str:
        """Which dice, from a face or a test of `it`."""
        if not any(node.name == "it" for node in test.walk()):
            return self.part(test, 1)
        if test.name in say.COMPARED and test.parts[0].name == "it":
            face = self.part(test.parts[1], 1)
            is_any = test.parts[1].name == "it" and test.name == "=="
            return "any face" if is_any else f"{say.COMPARED[test.name]} {face}".removeprefix("is ")
        return f"faces where {self.holds(test)}"

    def _of_each(self, counter: str = "it") -> Voice:
        """For a formula that each figure of a count reads."""
        return replace(self, steps=(), own="that figure", target=counter, is_a_side=False)

    def _head_count(self, node: Syntax) -> str:
        return f"the number of {self._filled(say.COUNTED[node.name], node.of_target)}{self._which(node, is_one=False)}"

    def _is_a_head_count(self, node: Syntax) -> bool:
        is_a_count = node.name in say.COUNTED or (is_call(node, "total", 1) and is_test(node.parts[0]))
        return node.kind == "call" and bool(node.parts) and is_a_count

    def _there_is(self, count: Syntax, sign: str, number: Fraction | int) -> str:
        """A head count against a number: "there is no enemy within 1 of it"."""
        one, many = (self._filled(it, count.of_target) for it in say.FOUND[count.name])
        whose_enemy = f" of {self.target}" * (count.name == "enemies" and count.of_target and not count.parts[1:])
        if (sign, number) in (*say.SOME, *say.NONE):
            how_many = "at least one" if (sign, number) in say.SOME else "no"
            return f"there is {how_many} {one}{whose_enemy}{self._which(count, is_one=True)}"
        how_many = f"{say.COMPARED[sign].removeprefix('is') or ' exactly'} {written(float(number))}"
        verb, noun = ("is", one) if number == 1 else ("are", many)
        return f"there {verb}{how_many} {noun}{whose_enemy}{self._which(count, is_one=number == 1)}"

    def _which(self, node: Syntax, *, is_one: bool) -> str:
        """Where those that are counted stand, and what holds of them."""
        who, (test, *near) = self.target if node.of_target else self.own, node.parts
        origin = self._filled("the line from {who} to {other}", node.of_target) if node.name == "between" else who
        within = f" within {self.part(near[0])} of {origin}" if near else f" on {origin}" * (node.name == "between")
        if test.kind == "number" and test.number:
            return within
        clauses = (said := self._of_each(who).holds(test)).split(" and ")
        if " or " in said or not all(it.startswith("that figure") for it in clauses):
            return f"{within} where {said}"
        said = " and ".join(re.sub("^that figure", "that", re.sub("^that figure's", "whose", it)) for it in clauses)
        return (
            f"{within} {said if is_one else said.replace('that is ', 'that are ').replace('that has ', 'that have ')}"
        )


def _chained(node: Syntax) -> list[Syntax]:
    """All that one word joins, however it is bracketed."""
    return [
        it
        for part in node.parts
        for it in (_chained(part) if (part.kind, part.name) == ("call", node.name) else [part])
    ]


def _joined(clauses: Sequence[str], word: str) -> str:
    """Neighbours that say what one figure is, or is not, say it together: "it is neither scared nor hidden"."""
    subject = r"(it|the target|the attacker|that figure) is" + (" not" if word == "and" else "(?! not)")
    groups = groupby(clauses, lambda it: found[1] if (found := re.fullmatch(rf"({subject}) [\w ]+", it)) else None)
    said: list[str] = []
    for start, alike in groups:
        states = [it.removeprefix(f"{start} ") for it in alike]
        if start and states[1:]:
            neither = f"{start.removesuffix(' not')} neither {' nor '.join(states)}"
            said.append(neither if word == "and" else f"{start} {listed(states, 'or')}")
        else:
            said += [f"{start} {it}" if start else it for it in states]
    return f" {word} ".join(said)


def spoken(name: str) -> str:
    return name.replace("_", " ")


def whose(who: str) -> str:
    return "its" if who in ("it", "itself") else f"{who}'s"


def series(clauses: Collection[str]) -> str:
    """With semicolons, where a clause's own commas or tests would run into the next."""
    *more, last = clauses = _with_marks_together(clauses)
    if not any(mark in clause for clause in more for mark in (",", " if ", " and ")):
        return listed(clauses)
    return f"{'; '.join(more)}; and {last}"


def _with_marks_together(clauses: Iterable[str]) -> list[str]:
    """Such as "is marked as hidden and wary"."""
    groups = groupby(
        clauses, lambda it: found[1] if (found := re.fullmatch(r"((?:it )?is marked as )(?!.* if )[\w ]+", it)) else ""
    )
    return [
        said
        for start, alike in groups
        for said in ([start + listed(it.removeprefix(start) for it in alike)] if start else alike)
    ]


def is_signed(node: Syntax) -> bool:
    """Whether it is "-3" or "+3", which is read as 0 - 3."""
    is_sum = node.kind == "call" and node.name in "+-"
    return is_sum and node.parts[0].column == node.column and is_number(node.parts[0], 0)


def is_call(node: Syntax, function: str, values: int) -> bool:
    return node.kind == "call" and node.name == function and len(node.parts) == values


def is_number(node: Syntax, number: int) -> bool:
    return node.kind == "number" and node.number == number


def is_same(node: Syntax, name: Syntax) -> bool:
    """Whether it is that name, of that figure."""
    return (node.kind, node.name) == (name.kind, name.name)


def is_test(node: Syntax) -> bool:
    return node.kind == "call" and node.name in (*say.COMPARED, "and", "or", "not", "chance")


def tests_among(named: Iterable[tuple[str, object]]) -> set[str]:
    """The names that are true or false wherever they are given."""
    kinds = {(name, isinstance(it, bool) or (isinstance(it, str) and is_test(parse(it).tree))) for name, it in named}
    return {name for name, _ in kinds if (name, False) not in kinds}


def _is_plain(node: Syntax) -> bool:
    return node.name in (*say.TIGHTNESS, *say.COUNTED, "total", "count", "max", "min")
