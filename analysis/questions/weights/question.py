"""What is one step of each stat worth?"""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from fairfight.analysis import provenance
from fairfight.analysis.answer import Answer
from fairfight.analysis.matchups.facts import side_names, sides_called
from fairfight.analysis.matchups.special import which_numbers
from fairfight.analysis.playing.sampling import Sampling, measure
from fairfight.analysis.playing.shifts import Shift, games_in, shifts
from fairfight.analysis.questions.weights import trades
from fairfight.analysis.questions.weights.steps import Step, steps_of
from fairfight.analysis.questions.weights.tables import by_ability, by_stat, tidy
from fairfight.analysis.questions.weights.telling import headline, notes
from fairfight.analysis.questions.weights.weighing import rank, weigh
from fairfight.analysis.questions.weights.worth import Yardstick
from fairfight.analysis.tables import fight
from fairfight.sim.errors import InputError, TooBigError
from fairfight.sim.matchups.matchup import Matchup


def weights(
    matchup: Matchup, sampling: Sampling, *, stats: Collection[str] | None = None, most_worths: int | None = None
) -> Answer:
    """`stats` keeps only those named. `most_worths` limits how many steps are also priced in figures, which is slow."""
    steps, unstepped = steps_of(matchup, sampling, stats)
    steps, found = _played(matchup, steps, sampling)
    weighed = weigh(steps, found)
    weighed.sort(key=lambda weight: -round(abs(weight.change.value), 9))
    clear = [weight for weight in weighed if weight.verdict in ("clear", "cliff")]
    rank(clear)
    base, names = found[0].before, sides_called(matchup)
    yardstick = Yardstick(base, sampling)
    for weight in clear[: yardstick.usual_most if most_worths is None else most_worths]:
        weight.worth = yardstick.worth(weight.shift.after)
    extras, more_games = trades.tables(matchup, steps, found, sampling)
    n = games_in(found) + yardstick.n + more_games
    origin = provenance.of_matchup(matchup, stats=None if stats is None else list(stats))
    tables = {"weights": tidy(matchup, weighed, yardstick), "by_stat": by_stat(weighed, names, yardstick)}
    if gone := [weight for weight in weighed if weight.step.direction == "without"]:
        tables["by_ability"] = by_ability(gone, names, yardstick)
    which = which_numbers(matchup.game, tables["by_stat"]["stat"])
    return Answer(
        "weights",
        headline(clear, weighed, names, yardstick),
        tables | extras,
        provenance.sampled(origin, sampling, n or None),
        [
            *which,
            *notes(weighed, names, list(map(matchup.game.names.stat, unstepped))),
            *yardstick.notes(),
            *trades.notes(extras, matchup.game.names),
        ],
        summary=fight.summary(base),
        details={"sides": side_names(matchup), "yardstick": yardstick.key},
    )


def _played(matchup: Matchup, steps: list[Step], sampling: Sampling) -> tuple[list[Step], list[Shift]]:
    """Without any step that breaks a formula in mid-game, as a divisor that falls to 0 does."""
    try:
        return steps, shifts(matchup, [step.matchup for step in steps], sampling)
    except TooBigError:
        raise
    except InputError:
        sampling = replace(sampling, n=sampling.games(matchup, len(steps) + 1), precision=None)
        steps = [step for step in steps if _plays(step.matchup, sampling)]
        if not steps:
            raise
    return steps, shifts(matchup, [step.matchup for step in steps], sampling)


def _plays(matchup: Matchup, sampling: Sampling) -> bool:
    try:
        measure([matchup], sampling)
    except InputError:
        return False
    return True
