"""The public questions that lead to a change: each is a method of `Game`."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Unpack

from fairfight._result import Result
from fairfight._sampling import SamplingOptions, one_question, read_count, read_sampling
from fairfight.sim.errors import InputError

if TYPE_CHECKING:
    from fairfight._game import Game
    from fairfight.analysis.matchups.targets import Target
    from fairfight.sim.gamefile.game import Value


@one_question()
def weights(
    game: Game,
    first: str | None = None,
    second: str | None = None,
    *,
    stats: str | Sequence[str] | None = None,
    range: float | None = None,
    scenario: str | None = None,
    tactics: str | Sequence[str] | None = None,
    **sampling: Unpack[SamplingOptions],
) -> Result:
    """What one printable step of each stat is worth, up and down, in points of win rate and in figures.

    `stats` keeps only some: units, stats, or stats of units.

    >>> table = ff.load("teddies").weights("3 naught", "8 commando", stats="naught.count").table
    >>> table["to"].tolist(), table["change"].round(3).tolist(), table["worth"].round(1).tolist()
    (['4', '2'], [0.414, -0.319], [2.2, -2.3])
    """
    from fairfight.analysis.matchups.choosing import names_in
    from fairfight.analysis.questions.weights.question import weights

    matchup = game._matchup(first, second, range=range, scenario=scenario, tactics=tactics)
    return Result(weights(matchup, read_sampling(sampling), stats=None if stats is None else names_in(stats)))


@one_question()
def tune(
    game: Game,
    first: str | None = None,
    second: str | None = None,
    *,
    target: float | str | None = None,
    vary: str | Sequence[str] | Mapping[str, str | Iterable[Value] | None] | None = None,
    lock: str | Sequence[str] = (),
    steps: int | None = None,
    write: str | os.PathLike[str] | None = None,
    fix: int = 1,
    range: float | None = None,
    scenario: str | None = None,
    tactics: str | Sequence[str] | None = None,
    **sampling: Unpack[SamplingOptions],
) -> Result:
    """The smallest printable changes that bring one matchup, or else all the file's targets, into their bands.

    `target` is a win rate, give or take 5 points, or a band such as `"48%..52%"`. `vary` names the only stats that may
    change, with their values or without, and `lock` those that may not. A fix has at most `steps` steps in all.
    `write` names a new game file, which gets fix number `fix`.

    >>> ff.load("teddies").tune("3 naught", "8 commando", lock="commando").table["changes"][0]
    'naught.damage=d10'
    """
    from dataclasses import replace
    from pathlib import Path

    from fairfight.analysis.matchups.choosing import names_in
    from fairfight.analysis.matchups.targets import targets
    from fairfight.analysis.questions.tune import Effort, Limits, aimed_at, check_copy, read_varied, tune, write_fix

    one = _one(game, first, second, range, scenario, tactics)
    if one is None and target is not None:
        raise InputError("a target is given, but no matchup", "Give two sides or a scenario, or leave the target out.")
    aims = targets(game._inner) if one is None else [aimed_at(one, target)]
    limits = Limits(read_varied(game._game, vary), names_in(lock))
    effort = Effort() if steps is None else Effort(steps=read_count(steps, "a number of steps"))
    path = None if write is None else Path(write).expanduser()
    if path:
        check_copy(game._inner, limits, path)
    answer = tune(game._game, read_sampling(sampling), aims, limits=limits, effort=effort)
    if path:
        note = write_fix(game._inner, answer, read_count(fix, "the number of a fix"), path)
        answer = replace(answer, notes=[*answer.notes, note])
    return Result(answer)


@one_question()
def rulings(
    game: Game,
    first: str | None = None,
    second: str | None = None,
    *,
    range: float | None = None,
    scenario: str | None = None,
    tactics: str | Sequence[str] | None = None,
    **sampling: Unpack[SamplingOptions],
) -> Result:
    """Which of the rulebook's open questions change the result, in one matchup or else across the game.

    >>> table = ff.load("teddies").rulings("3 naught", "8 commando", n=10_000).table
    >>> table[table["verdict"] == "flips a winner"]["ruling"].tolist()
    ['attack_declaration']
    """
    from fairfight.analysis.questions.rulings.question import rulings

    one = _one(game, first, second, range, scenario, tactics)
    return Result(rulings(game._game if one else game._inner, read_sampling(sampling), [one] if one else None))


@one_question()
def compare(
    game: Game,
    new: Game | str | os.PathLike[str],
    first: str | None = None,
    second: str | None = None,
    *,
    range: float | None = None,
    scenario: str | None = None,
    tactics: str | Sequence[str] | None = None,
    **sampling: Unpack[SamplingOptions],
) -> Result:
    """This game against a `new` version on the same luck, in one matchup or else across the game.

    >>> old = ff.load("snowball")
    >>> old.compare(old.changed({"kid.throw": "d6"}), "1 expert", "1 kid").table["verdict"].tolist()
    ['shifted']
    """
    from fairfight._game import load
    from fairfight.analysis.questions.compare import Versions, compare

    new = load(new) if isinstance(new, str | os.PathLike) else new
    before, after = (_one(each, first, second, range, scenario, tactics) for each in (game, new))
    if before is None or after is None:
        return Result(compare(game._inner, new._inner, read_sampling(sampling)))
    return Result(compare(game._game, new._game, read_sampling(sampling), [Versions(before.matchup, after)]))


def _one(
    game: Game,
    first: str | None,
    second: str | None,
    range: float | None,
    scenario: str | None,
    tactics: str | Sequence[str] | None,
) -> Target | None:
    """The matchup that is asked about, if one is. One of the file's own keeps its name and its bands."""
    from dataclasses import replace

    from fairfight.analysis.matchups.fixtures import unnamed
    from fairfight.analysis.matchups.targets import target
    from fairfight.sim.formula.syntax import plain_name

    if all(each is None for each in (first, second, scenario, tactics)):
        if range is not None:
            raise InputError("a range is given, but no bout", "Give two sides as well, or leave the range out.")
        return None
    matchup = game._matchup(first, second, range=range, scenario=scenario, tactics=tactics)
    if first is not None and second is None and plain_name(first) in game._game.file.matchups:
        return replace(target(game._game, plain_name(first)), matchup=matchup)
    return unnamed(matchup)
