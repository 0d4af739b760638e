"""Who wins a whole game on the table, and what kind of game is it?"""

import numpy as np

from fairfight.analysis import provenance
from fairfight.analysis.answer import Answer, Column, Table
from fairfight.analysis.matchups.facts import scenery_of
from fairfight.analysis.playing.played import Played
from fairfight.analysis.playing.sampling import Sampling, measure
from fairfight.analysis.questions.run_of_fights import run_of_fights
from fairfight.analysis.tables import abilities, fight, measures, mission
from fairfight.analysis.wording import percent
from fairfight.sim.matchups.matchup import Matchup
from fairfight.sim.matchups.run_of_fights import RunOfFights
from fairfight.sim.tally import ATTACKS

_SEATS_KEPT = "Each team kept its seat, so a better seat cannot be told from a better team."


def skirmish(matchup: Matchup, sampling: Sampling) -> Answer:
    if isinstance(matchup, RunOfFights):
        return run_of_fights(matchup, sampling)
    [played] = measure([matchup], sampling)
    tables = {
        "wins": fight.wins_table(played),
        **measures.tables(played),
        "seats": _seats(played),
        "endings": fight.endings_table(played),
        **mission.tables(played),
        "length": _length(played),
        "drama": fight.drama_table(played),
        "units": fight.units_table(played, "game"),
        **abilities.tables(played, "game"),
        "rounds": fight.rounds_table(played),
        "survivors": fight.survivors_table(played),
        "falls": _falls(played),
    }
    return Answer(
        "skirmish",
        fight.headline(played) + _advantage(tables["seats"], played),
        tables,
        provenance.sampled(provenance.of_matchup(matchup), sampling, played.n),
        [*mission.notes(played), *abilities.warnings(played), *[_SEATS_KEPT] * (matchup.games_per_sample == 1)],
        summary=fight.summary(played),
        details={"scenery": scenery_of(matchup), "falls_shape": played.tally.extra["falls"].shape},
    )


def _seats(played: Played) -> Table:
    """Every row is one team's chance, so that they can all be held against an even share."""
    extra, teams = played.tally.extra, len(played.matchup.sides)
    rows = [(f"seat {seat + 1}", played.share(wins)) for seat, wins in enumerate(extra["seats"][:teams])]
    if "first_move" in extra and extra["first_move"].any():
        first, later = map(played.share, extra["first_move"])
        each_later = later.times(1 / (teams - 1))
        rows += [("moving first", first), ("moving later (each)" if teams > 2 else "moving later", each_later)]
    return Table("Wins by seat, whoever sits there", [Column("seat"), Column("win", "share", "wins")], rows)


def _advantage(seats: Table, played: Played) -> str:
    """A sentence on the seats or turns, if one is clearly and well ahead of another."""
    teams, rows = len(played.matchup.sides), list(zip(seats["seat"], seats["win"], strict=True))
    if played.matchup.games_per_sample == 1:  # in kept seats, a stronger team's edge would pass for that of its turn
        rows = [] if fight.leader(played) is not None else rows
    for rivals in (rows[teams:], rows[:teams] if played.matchup.games_per_sample > 1 else []):
        ranked = sorted(rivals, key=lambda row: row[1].value)
        if ranked and ranked[-1][1].exceeds(ranked[0][1], fight.EVEN):
            (worst, least), (best, most) = ranked[0], ranked[-1]
            if most.exceeds(ranked[-2][1]):
                return f" {best.capitalize()} is an advantage: it wins {percent(most)}."
            if ranked[1][1].exceeds(least):
                return f" {worst.capitalize()} is a handicap: it wins {percent(least)}."
            return f" Seats are uneven: {best} wins {percent(most)}, and {worst} {percent(least)}."
    return ""


def _length(played: Played) -> Table:
    """Attacks rolled are the measure of time at the table."""
    rounds = fight.length_table(played)
    attacks = played.mean(played.tally.squads[:, ATTACKS].sum(), played.tally.extra["attack_squares"].sum())
    columns = [*rounds.columns, Column("attacks", "amount", "attacks rolled")]
    return Table(rounds.title, columns, [(*rounds.rows[0], attacks)])


def _falls(played: Played) -> Table:
    """Counts, over the squares of the map in which anyone fell. Row 0 is at y = 0."""
    falls = played.tally.extra["falls"]
    rows = [(int(row), int(column), int(falls[row, column])) for row, column in np.argwhere(falls)]
    return Table(
        "Where figures fell", [Column(name, "count") for name in ("row", "column", "falls")], rows, shown=False
    )
