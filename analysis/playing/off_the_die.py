"""Telling a step that takes a number off the die that is rolled against it, as 6+ to 7+ does with a d6.

Such a step does not adjust a rule, but takes it away.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from fairfight.analysis.playing.sampling import Sampling
from fairfight.analysis.playing.shifts import shifts
from fairfight.analysis.playing.trying import if_legal
from fairfight.analysis.wording import PROSE
from fairfight.sim.errors import InputError
from fairfight.sim.formula.syntax import Syntax, parse
from fairfight.sim.gamefile.document import found_at, with_value
from fairfight.sim.gamefile.game import Game, Value, flattened
from fairfight.sim.gamefile.special.numbers import numbers_in
from fairfight.sim.matchups.matchup import Matchup

OFF_THE_DIE = " (off the die)"
MEANING = "Off the die, the roll against a number always goes the same way, so the rule is as good as gone."
FAR, GAMES = 100, 400
_THE_NUMBER = "the_number_that_is_stepped"

Formulas = Mapping[str, Sequence[Syntax]]
"""All that each name stands for, anywhere in a game."""


def is_off_the_die(matchup: Matchup, path: str, old: Value, new: Value, sampling: Sampling) -> bool:
    """The matchup has the `new` value already.

    The step must pass an end of some dice that the stat is compared with. Bonuses and other dice may still reach it, so
    the fight must then go just as it does with a far more extreme value.
    """
    was, now = _number(old), _number(new)
    if was is None or now is None or not _passes_an_end(matchup.game, path, was, now):
        return False
    quiet = replace(sampling, n=GAMES, precision=None, progress=None)
    if (extreme := if_legal(matchup, {path: now + FAR if now > was else now - FAR}, quiet)) is None:
        return False
    with suppress(InputError):
        return shifts(matchup, [extreme], quiet)[0].is_nothing
    return False


def _number(value: Value) -> int | None:
    """Of a whole number, or of a target such as "4+"."""
    digits = str(value).removesuffix("+").strip()
    return int(digits) if digits.isdecimal() else None


def _passes_an_end(game: Game, path: str, was: int, now: int) -> bool:
    stat, tables = path.rpartition(".")[2], game.special.in_full
    if game.special.is_part(key := tuple(path.split("."))) and key[0] != "decks":
        number = numbers_in(found_at(tables, key[:-1]))[int(stat) - 1]
        stat, tables = _THE_NUMBER, with_value(tables, key[:-1], number.replaced(_THE_NUMBER))
    elif stat in game.special.abilities and (game.ability_at(stat) or key[-2] in ("abilities", "grants")):
        stat, tables = "x", {**tables, "abilities": {stat: tables["abilities"][stat]}}
    for top, above in _rolls_against(_formulas(tables), stat):
        if was + above <= top < now + above or now + above <= 1 < was + above:
            return True
    return False


def _rolls_against(formulas: Formulas, stat: str) -> Iterator[tuple[int, bool]]:
    """The highest roll of each die that the stat is compared with, and whether a tie counts as under the stat."""
    for node in (node for trees in formulas.values() for tree in trees for node in tree.walk()):
        if node.kind == "call" and node.name in ("<", "<=", ">", ">="):
            for (roll, number), strict in ((node.parts, (">", "<=")), (node.parts[::-1], ("<", ">="))):
                if any(each.name == stat and each.kind in ("name", "target") for each in _within(formulas, number)):
                    yield from ((top, node.name in strict) for top in _tops(formulas, roll))


def _tops(formulas: Formulas, roll: Syntax) -> set[int]:
    """Of one die, and of all the dice added up."""
    dice = [node.parts for node in _within(formulas, roll) if node.kind == "dice"]
    return {int(many * sides.number) for count, sides in dice for many in (1, count.number or 1)}


def _within(formulas: Formulas, tree: Syntax) -> Iterator[Syntax]:
    """Its nodes, and those of whatever it names."""
    waiting, seen = [tree], set()
    while waiting:
        for node in waiting.pop().walk():
            yield node
            if node.kind in ("name", "target") and node.name not in seen:
                seen.add(node.name)
                waiting += formulas.get(node.name, ())


def _formulas(tables: Mapping[str, Any]) -> Formulas:
    """`it`, a die of a pool that is being counted or rolled again, may be any of the game's dice."""
    formulas: dict[str, list[Syntax]] = defaultdict(list)
    written = ((key.rpartition(".")[2], value) for key, value in flattened(tables))
    for name, text in {(name, value) for name, value in written if isinstance(value, str) and name not in PROSE}:
        with suppress(InputError):
            formulas[name].append(parse(text).tree)
    nodes = [node for trees in formulas.values() for tree in trees for node in tree.walk()]
    return {**formulas, "it": [node for node in nodes if node.kind == "dice"]}
