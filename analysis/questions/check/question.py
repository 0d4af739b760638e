"""Does the game meet its balance targets, and do real playtests fit it?"""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from fairfight.analysis import provenance
from fairfight.analysis.answer import Answer, Column, Estimate, Table
from fairfight.analysis.estimates import sequences
from fairfight.analysis.estimates.intervals import LEVEL, level_among
from fairfight.analysis.left_out import units_to_name
from fairfight.analysis.matchups.facts import is_skirmish, side_counts, side_names, telling_range, units_in
from fairfight.analysis.matchups.targets import Band, Target, targets
from fairfight.analysis.naming import named_table
from fairfight.analysis.playing.played import Played
from fairfight.analysis.playing.quick import will_solve
from fairfight.analysis.playing.sampling import Sampling, play
from fairfight.analysis.questions.check import playtests
from fairfight.analysis.questions.check.fitting import fit
from fairfight.analysis.wording import brief, brief_percent, counted, listed, percent, written
from fairfight.sim.errors import InputError, Place, TooBigError
from fairfight.sim.gamefile.game import Game
from fairfight.sim.run import Job, Run

MOST_BOUTS, MOST_SKIRMISHES = 2_000_000, 50_000
"""For one target, unless told otherwise."""
FIRST_BOUTS, FIRST_SKIRMISHES = 10_000, 500
STATUS = {"met": 0, "missed": 1, "undecided": 3}
"""The exit status for each verdict on the whole game."""
_ALL = {1: "the one target is", 2: "both targets are"}


def check(game: Game, sampling: Sampling, *, playtests_file: Path | None = None) -> Answer:
    """`sampling.n` is the most games that any one target may take."""
    if sampling.precision is not None:
        raise InputError("a check has no precision: it plays until each target is decided", "Give a cap with -n.")
    wanted = targets(game)
    if not wanted and playtests_file is None:
        name = game.label(next(iter(game.file.units)))
        fix = f'Add one under [matchups], like duel = {{ sides = ["2 {name}", "3 {name}"], win = "..40%" }}.'
        raise InputError("this game has no balance targets", fix, Place(game.id))
    logs, reading = ([], "") if playtests_file is None else playtests.read_playtests(game, playtests_file)
    level = level_among(sum(len(target.bands) for target in wanted))
    played = [settle(target, sampling, level) for target in wanted]
    table = _table(wanted, played, level)
    verdict = next((each for each in ("missed", "undecided") if each in table["verdict"]), "met")
    fights = [*(each.matchup for each in wanted), *(log.matchup for log in logs)]
    units = units_to_name(game, (unit for each in fights for unit in units_in(each)))
    answer = Answer(
        "check",
        _headline(named_table(table, game.names)) if wanted else "",
        {"targets": table} if wanted else {},
        provenance.of_game(game, units, n=sampling.n),
        _notes(table, wanted, played),
        summary={"verdict": verdict, "status": STATUS[verdict]},
        details={"teams": side_counts(fights)},
    )
    if logs:
        fitted = fit(logs, sampling)
        played += fitted.played
        answer = replace(
            answer,
            headline=f"{answer.headline} {fitted.sentence}".strip(),
            tables={**answer.tables, "playtests": fitted.table},
            notes=[*answer.notes, fitted.note, reading],
            summary={**answer.summary, "playtests_fit": fitted.fits},
            provenance=provenance.of_game(game, units, n=sampling.n, playtests=str(playtests_file)),
        )
    return replace(answer, provenance=provenance.sampled(answer.provenance, sampling, provenance.games_in(played)))


def settle(target: Target, sampling: Sampling, level: float = LEVEL) -> Played:
    """Double the games until every band is decided, or the cap is reached. With no cap given, try solving it then."""
    matchup, together = target.matchup, target.matchup.games_per_sample
    if will_solve(matchup, sampling):
        return Played(matchup, matchup.exact())
    first, most = (FIRST_SKIRMISHES, MOST_SKIRMISHES) if is_skirmish(matchup) else (FIRST_BOUTS, MOST_BOUTS)
    most, done = max(1, (sampling.n or most) // together) * together, 0
    total: Run | None = None
    while done < most:
        more = min(done or first // together * together, most - done)
        [run] = play([Job([matchup], sampling.seed, done, more)], sampling)
        if total is not None:
            run += total
        total, done, played = run, done + more, Played.of(matchup, run)
        if all(band.verdict(figure(band, played, level)) != "undecided" for band in target.bands):
            return played
    if sampling.n is None:
        with suppress(TooBigError):
            return Played(matchup, matchup.exact())
    return played


def figure(band: Band, played: Played, level: float) -> Estimate:
    """What the band is on, with an interval that stopping early cannot spoil.

    Lengths are tallied by game, so each bet on them is shared among the games of a sample. That never pays more than a
    bet on the sample's mean would, as the logarithm is concave. The round limit bounds them.
    """
    if band.own:
        return _own(band, played, level)
    if band.measure != "rounds":
        return _win(played, 0 if band.measure == "win" else len(played.matchup.sides), level)
    if played.samples is None:
        return played.rounds
    counts = played.tally.rounds / played.matchup.games_per_sample
    return sequences.bounded_mean(counts, level).times(len(counts) - 1)


def _own(band: Band, played: Played, level: float) -> Estimate:
    """It too is tallied by game."""
    if played.n is None:
        return played.figure(band.measure)
    (total, squares, is_a_share), together = played.sums(band.measure), played.matchup.games_per_sample
    if is_a_share:
        return sequences.bounded_mean([(played.n - total) / together, total / together], level)
    return sequences.unbounded_mean(total / together, squares / together, played.n / together, level)


def _win(played: Played, side: int, level: float) -> Estimate:
    """The side after the last is the draws. A sample, with all its seatings, is one score."""
    return played.win(side) if played.samples is None else sequences.bounded_mean(played.samples[side], level)


def _table(wanted: Sequence[Target], played: Sequence[Played], level: float) -> Table:
    rows = []
    for target, each in zip(wanted, played, strict=True):
        names = side_names(target.matchup)
        rival = max(_win(each, side, level) for side in range(1, len(names)))
        for band in target.bands:
            found = figure(band, each, level)
            what = {"win": f"{names[0]} beats {listed(names[1:])}", "draws": "draws", "rounds": "mean rounds"}
            said = band.own or what[band.measure], band.in_words(), written(found, band.kind), band.verdict(found)
            measured = band.measure, found, band.low, band.high, rival, telling_range(target.matchup)
            rows.append((target.name, *said, each.n, *measured, band.kind == "share"))
    columns = [
        *map(Column, ("matchup", "what")),
        Column("band", title="wanted"),
        *map(Column, ("found", "verdict")),
        Column("n", "count", "games", shown=any(each.n for each in played)),
        Column("measure", shown=False),
        Column("value", "amount", shown=False),
        *(Column(name, "number", shown=False) for name in ("band_from", "band_to")),
        Column("rival", "share", "the best other side wins", shown=False),
        Column("range", "number", shown=False),
        Column("is_a_share", shown=False),
    ]
    return Table("Balance targets", columns, rows)


def distance(row: Mapping[str, Any]) -> float:
    """How far a row of the table is outside its band."""
    return Band.of_row(row).distance(row["value"].value)


def in_words(row: Mapping[str, Any]) -> str:
    """What a row of the table found, and what was wanted. The row is in the game's own words."""
    value, name = row["value"], row["matchup"]
    if row["measure"] == "win":
        where = f"in {name}, " if not row["what"][:1].isdigit() else ""  # teams alone do not say which scenario it is
        found = f"{where}{row['what']} {brief_percent(value, interval=False)} of the time"
    elif row["measure"] == "draws":
        found = f"{brief_percent(value, interval=False)} of games in {name} are drawn"
    elif (band := Band.of_row(row)).own:
        found = f'in {name}, "{band.own}" is {brief(value, band.kind, interval=False)}'
    else:
        found = f"a game of {name} lasts {value.value:.1f} rounds"
    return f"{found}, where {row['band']} is wanted"


def _headline(table: Table) -> str:
    verdicts, rows = Counter(table["verdict"]), table.records()

    def naming(verdict: str) -> str:
        names = dict.fromkeys(row["matchup"] for row in rows if row["verdict"] == verdict)
        return f"{verdicts[verdict]} {verdict} ({listed(names, most=3)})"

    if verdicts["met"] == len(rows):
        return f"Passed: {_ALL.get(len(rows), f'all {len(rows)} targets are')} met."
    if len(rows) == 1:
        opening = "Failed" if verdicts["missed"] else "Undecided"
        return f"{opening}: the one target, {rows[0]['matchup']}, is {rows[0]['verdict']}."
    parts = [naming(verdict) for verdict in ("missed", "undecided") if verdicts[verdict]]
    parts += [f"{verdicts['met']} met"] if verdicts["met"] else []
    return f"{'Failed' if verdicts['missed'] else 'Undecided'}: of {counted(len(rows), 'target')}, {listed(parts)}."


def _notes(table: Table, wanted: Sequence[Target], played: Sequence[Played]) -> list[str]:
    notes = [
        f"{target.called} is mostly a draw ({brief_percent(each.draw)}), and a draw is nobody's win."
        for target, each in zip(wanted, played, strict=True)
        if each.draw.value > 0.5
    ]
    if any(table["n"]):
        solved = "" if all(table["n"]) else " Those with no games were solved exactly."
        notes.append(
            f"Each matchup was played until it was decided. The intervals allow for that, and all hold together with "
            f"{percent(LEVEL)} confidence, so they are wider than usual.{solved}"
        )
    if "undecided" in table["verdict"]:
        notes.append("An undecided target's interval still spans an end of its band. Raise -n, or widen the band.")
    if any(target.matchup.games_per_sample > 1 for target in wanted):
        notes.append("Skirmishes are played from every seat, with the tactics named in brackets.")
    return notes
