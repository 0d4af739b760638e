"""Giving a game a rule for cover. It is written into the steps of its attacks, where Rules shows it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from fairfight._studio.editing.draft import Draft
from fairfight.analysis.wording import written
from fairfight.sim.errors import InputError
from fairfight.sim.gamefile.game import Game
from fairfight.sim.gamefile.names import spoken
from fairfight.sim.gamefile.vocabulary import vocabulary
from fairfight.sim.rules.skirmish.scenario import on_the_table

COVER = "cover"


class Way(NamedTuple):
    """Its words are followed by a number, which is `usual` to start with."""

    key: str
    words: str
    usual: int


def ways(game: Game) -> list[Way]:
    """What cover could do in this game's own terms. None if the game has it already."""
    if COVER in on_the_table(game).file.counters:
        return []
    steps = dict(_steps(game))
    read = (it.casefold() for text in steps.values() for it in re.findall(r"\btarget\.(\w+)", text, re.I))
    found = [Way("roll", "The attack's roll changes by", -1)] * any(key[-1] == "roll" for key in steps)
    for stat in (it for it in dict.fromkeys(read) if it in game.stat_names and it != "health"):
        is_rolled_for = any(str(game.stats(unit).get(stat)).endswith("+") for unit in game.file.units)
        found.append(Way(f"target.{stat}", f"The target's {spoken(stat)} changes by", -1 if is_rolled_for else 1))
    return [*found, Way("deals", "The damage is less by", 1), Way("save", "No damage, on a d6 roll of at least", 5)]


def add(draft: Draft, way: str, number: int) -> None:
    if way not in (it.key for it in ways(draft.game)):
        raise InputError("cover cannot be added to this game in that way", "Write what it does under Rules.")
    amount = f"{abs(number)} * " * (abs(number) != 1) + f"target.{COVER}"
    change = f"{'-' if number < 0 else '+'} {amount}"
    for key, text in _steps(draft.game):
        whole = text if re.fullmatch(r"\w+( [-+] \w+)*", text) else f"({text})"
        changed = {
            ("roll", "roll"): f"{whole} {change}",
            ("deals", "deals"): f"max({whole} - {amount}, 0)",
            ("save", "deals"): f"if(target.{COVER} and d6 >= {number}, 0, {text})",
        }.get((way, key[-1]), text)
        if way.startswith("target."):
            changed = re.sub(rf"\b{re.escape(way)}\b", rf"(\g<0> {change})", text, flags=re.I)
        if changed != text:
            draft.set(key, changed)
    draft.set(("counters", COVER), {})


def _steps(game: Game) -> Iterator[tuple[tuple[str, ...], str]]:
    for key, steps in vocabulary(game).step_lists.items():
        if key[0] in ("attack", "attacks"):
            yield from (((*key, name), it if isinstance(it, str) else written(it)) for name, it in steps.named.items())
