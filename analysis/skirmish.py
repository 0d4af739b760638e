"""Who wins a whole game on the table, and what kind of game is it?"""

from dataclasses import asdict
from typing import Any, cast

import numpy as np

from fairfight.analysis import fight, provenance
from fairfight.analysis.answer import Answer, Cell, Column, Table
from fairfight.analysis.played import Played
from fairfight.analysis.sampling import Sampling, measure
from fairfight.sim.matchup import Matchup
from fairfight.sim.tally import ATTACKS


def skirmish(matchup: Matchup, sampling: Sampling) -> Answer:
    [played] = measure([matchup], sampling)
    tables = {
        "wins": fight.wins_table(played),
        "seats": _seats(played),
        "endings": fight.endings_table(played),
        "length": _length(played),
        "drama": fight.drama_table(played),
        "units": fight.units_table(played, "game"),
        "rounds": fight.rounds_table(played),
        "survivors": fight.survivors_table(played),
        "falls": _falls(played),
    }
    return Answer(
        "skirmish",
        fight.headline(played),
        tables,
        provenance.sampled(provenance.of_matchup(matchup), sampling, played.n),
        summary=fight.summary(played),
        details={"scenery": asdict(cast(Any, matchup).scenery()), "falls_shape": played.tally.extra["falls"].shape},
    )


def _seats(played: Played) -> Table:
    extra, teams = played.tally.extra, len(played.matchup.sides)
    rows: list[tuple[Cell, ...]] = [
        (f"seat {seat + 1}", played.share(wins)) for seat, wins in enumerate(extra["seats"][:teams])
    ]
    if "first_move" in extra and extra["first_move"].any():
        rows += zip(("moving first", "moving later"), map(played.share, extra["first_move"]), strict=True)
    return Table("Wins by seat, whoever sits there", [Column("seat"), Column("win", "share", "wins")], rows)


def _length(played: Played) -> Table:
    """Attacks rolled are the measure of time at the table."""
    rounds = fight.length_table(played)
    attacks = played.mean(played.tally.squads[:, ATTACKS].sum(), played.tally.extra["attack_squares"].sum())
    columns = [*rounds.columns, Column("attacks", "number", "attacks rolled")]
    return Table(rounds.title, columns, [(*rounds.rows[0], attacks)])


def _falls(played: Played) -> Table:
    """Counts, over the squares of the map in which anyone fell. Row 0 is at y = 0."""
    falls = played.tally.extra["falls"]
    rows = [(int(row), int(column), int(falls[row, column])) for row, column in np.argwhere(falls)]
    return Table(
        "Where figures fell", [Column(name, "count") for name in ("row", "column", "falls")], rows, shown=False
    )
