"""The questions that judge a game: costs, tactics, targets and findings. Each is a method of `Game`."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from fairfight._result import Result
from fairfight._sampling import SamplingOptions, one_question, read_sampling
from fairfight.sim.errors import InputError

if TYPE_CHECKING:
    from fairfight._game import Game


@one_question()
def cost(
    game: Game,
    first: str | None = None,
    second: str | None = None,
    *,
    scenario: str | None = None,
    tactics: str | Sequence[str] | None = None,
    points: float | None = None,
    range: float | None = None,
    units: str | Sequence[str] | None = None,
    against: str | None = None,
    **sampling: Unpack[SamplingOptions],
) -> Result:
    """Fair costs, break-even head counts, dominated units, cycles, and the best army for `points`.

    Head counts are in the unit `against`. Given two sides or a scenario, it finds the head counts that even that fight.

    >>> ff.load("teddies").cost("3 naught", "8 commando").headline
    '3 naught is even with 7.4 commando: at this size, one naught is worth 2.5.'
    """
    from fairfight.analysis.matchups.choosing import names_in
    from fairfight.analysis.questions.cost.evening import evening
    from fairfight.analysis.questions.cost.prices import prices

    how = read_sampling(sampling)
    if first is None and scenario is None and tactics is None:
        chosen = None if units is None else names_in(units)
        return Result(prices(game._inner, how, points=points, range=range, units=chosen, against=against))
    if (points, units, against) != (None, None, None):
        fix = "Leave those out for one fight's head counts, or leave out the fight."
        raise InputError("points, units and a unit to count in are for pricing the whole game", fix)
    return Result(evening(game._matchup(first, second, range=range, scenario=scenario, tactics=tactics), how))


@one_question()
def tactics(
    game: Game,
    scenario: str | None = None,
    second: str | None = None,
    *,
    range: float | None = None,
    search: bool = True,
    **sampling: Unpack[SamplingOptions],
) -> Result:
    """Every tactic against every other, the best mix, seats, and a `search` for stronger weights.

    In a game whose bouts have tactics, two sides can take the scenario's place.

    >>> ff.load("monsters").tactics("mirror", n=200, search=False).tables["mix"]["team"].unique().tolist()
    ['red', 'blue']
    """
    from fairfight.analysis.questions.tactics.question import tactics
    from fairfight.sim.engine import engine_of

    if scenario is None and not engine_of(game._game).scenarios(game._game):
        raise InputError(f"{game.name} has no scenarios, and so no tactics", "Add a scenario to the game file.")
    return Result(tactics(game._matchup(scenario, second, range=range), read_sampling(sampling), searching=search))


@one_question()
def check(
    game: Game, *, playtests: str | os.PathLike[str] | None = None, **sampling: Unpack[SamplingOptions]
) -> Result:
    """Whether each balance target is met, missed or undecided, in at most `n` games; and whether `playtests` fit.

    >>> ff.load("teddies").check().table["verdict"].tolist()[0]
    'missed'
    """
    from fairfight.analysis.questions.check.question import check

    sheet = None if playtests is None else Path(playtests).expanduser()
    return Result(check(game._inner, read_sampling(sampling), playtests_file=sheet))


@one_question()
def findings(game: Game, **sampling: Unpack[SamplingOptions]) -> Result:
    """What most needs a designer's attention, as ranked sentences with their evidence.

    >>> ff.new("skirmishers.toml").findings(n=500).table.columns.tolist()[:3]
    ['rank', 'finding', 'evidence']
    """
    from fairfight.analysis.questions.findings.question import findings

    return Result(findings(game._inner, read_sampling(sampling)))
