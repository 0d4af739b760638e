"""What explains a game that is played for points: the score by round, who held what, and how it was won."""

from dataclasses import replace
from typing import Any, cast

import numpy as np

from fairfight.analysis.answer import Column, Estimate, Table
from fairfight.analysis.matchups.facts import side_names
from fairfight.analysis.playing.played import Played
from fairfight.analysis.tables.grids import side_by_side
from fairfight.analysis.wording import listed, rough_percent
from fairfight.sim.matchups.numbering import with_numbers

MOST_ROUNDS_SHOWN = 10
SELDOM = 0.05
"""Of the games that are won: a rarer way to win is not named."""
_SEATS_SWAPPED = (
    "Each team plays every seat in turn, so an objective that lies nearer one seat is held by each in turn."
)


def tables(played: Played) -> dict[str, Table]:
    """None if nothing can score."""
    if "points" not in played.tally.extra:
        return {}
    score, held, names = _score(played), _held(played), played.matchup.game.names
    by_round = side_by_side(score, "round", "points", "The score as each round ends, in an average game", names)
    step = -(-len(by_round.rows) // MOST_ROUNDS_SHOWN)
    found = {
        "score": score,
        "score_by_side": replace(by_round, rows=by_round.rows[::-step][::-1]),
        "objectives": held,
        "objectives_by_side": side_by_side(held, "objective", "rounds_held", held.title, names),
    }
    return {name: table for name, table in found.items() if table.rows}


def _score(played: Played) -> Table:
    """A game that is over keeps its last score."""
    points, squares = played.tally.extra["points"], played.tally.extra["point_squares"]
    rounds = min(points.shape[1], max(1, int(np.flatnonzero(played.tally.rounds).max())))
    rows = [
        (name, number + 1, played.mean(points[side, number], squares[side, number]))
        for side, name in enumerate(side_names(played.matchup))
        for number in range(rounds)
    ]
    columns = [Column("side"), Column("round", "count"), Column("points", "amount")]
    return Table("The score by round", columns, rows, shown=False)


def _held(played: Played) -> Table:
    held, squares = played.tally.extra["held"], played.tally.extra["held_squares"]
    rows = [
        (objective, name, played.mean(held[site, side], squares[site, side]))
        for site, objective in enumerate(with_numbers(cast(Any, played.matchup).objectives))
        for side, name in enumerate(side_names(played.matchup))
    ]
    columns = [Column("objective"), Column("side"), Column("rounds_held", "amount")]
    return Table("Rounds for which each objective is held, in an average game", columns, rows, shown=False)


def notes(played: Played) -> list[str]:
    if "points" not in played.tally.extra:
        return []
    held, kept = played.tally.extra["held"], played.tally.extra["points"].shape[1]
    names = with_numbers(cast(Any, played.matchup).objectives)
    idle = [name for name, rounds in zip(names, held, strict=True) if not rounds.any()]
    return [
        *_how_it_is_won(played),
        *([f"Nobody was seen to hold {listed(idle, 'or', most=5)}."] if idle else []),
        *[_SEATS_SWAPPED] * (len(names) > 1 and played.matchup.games_per_sample > 1),
        *[f"The score is followed for the first {kept} rounds only."] * bool(played.tally.rounds[kept + 1 :].any()),
    ]


def _how_it_is_won(played: Played) -> list[str]:
    wins = played.tally.results[:-1].sum(axis=0)
    if np.count_nonzero(wins) == 1:
        return [f'Every game that was won ended as "{played.matchup.endings[int(wins.argmax())]}".']
    ways: list[tuple[Estimate, str]] = [
        (played.share(count, wins.sum()), ending)
        for count, ending in zip(wins, played.matchup.endings, strict=True)
        if count > SELDOM * wins.sum()
    ]
    said = (f'{rough_percent(share)} end as "{ending}"' for share, ending in sorted(ways, reverse=True))
    return [f"Of the games that are won, {listed(said)}."] if ways else []
