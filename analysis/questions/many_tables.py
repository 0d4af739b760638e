"""Does a verdict hold over many random tables, or does it depend on the one that is played on?"""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

from fairfight.analysis import provenance
from fairfight.analysis.answer import Answer, Column, Table
from fairfight.analysis.estimates import intervals, spread
from fairfight.analysis.matchups.choosing import checked_number
from fairfight.analysis.matchups.facts import map_seed, scenery_of, side_names, sides_called
from fairfight.analysis.playing.played import Played
from fairfight.analysis.playing.sampling import Sampling, play
from fairfight.analysis.tables import fight
from fairfight.analysis.wording import brief_percent, counted, does, listed, percent
from fairfight.sim.errors import InputError
from fairfight.sim.matchups.matchup import Matchup
from fairfight.sim.matchups.skirmish import MAP_SEED, Skirmish
from fairfight.sim.run import Job

MOST_TABLES, MOST_SHOWN = 1_000, 30
FEWEST_SAMPLES = 10
"""On each table. With fewer, its luck cannot be told from the table."""


def many_tables(matchup: Matchup, sampling: Sampling, count: int) -> Answer:
    """Each table has games of its own, so that their luck is independent."""
    if (asked := checked_number(count, "a number of tables")) not in range(2, MOST_TABLES + 1):
        cause = f"a verdict cannot be tried over {count} table{'s' * (count != 1)}"
        raise InputError(cause, f"Give a whole number from 2 to {MOST_TABLES:,}.")
    count = int(asked)
    if (first := map_seed(matchup)) is None:
        fix = 'Add map.drift = 2 to the scenario, or map.scatter = [{ terrain = "wood", count = 4, size = 3 }].'
        raise InputError("this is always played on the same table", fix)
    seeds, games = range(first, first + count), sampling.games(matchup, count)
    games = max(games, FEWEST_SAMPLES * matchup.games_per_sample)
    variants = [matchup.changed(MAP_SEED, seed) for seed in seeds]
    runs = play([Job([it], sampling.seed, number * games, games) for number, it in enumerate(variants)], sampling)
    played, names, called = list(map(Played.of, variants, runs)), side_names(matchup), sides_called(matchup)
    sums = [[intervals.score_sums(it.outcomes()[side]) for it in played] for side in range(len(names) + 1)]
    *wins, draw = map(spread.over_tables, sums)
    spreads = list(map(spread.spread, sums[:-1]))
    ahead = [fight.leader(it, 0, intervals.level_among(count)) for it in played]
    most = max(range(len(names)), key=lambda side: spreads[side].low)
    ranked = sorted(range(count), key=lambda table: played[table].win(most).value)
    leaders = sorted({it for it in ahead if it is not None})
    matters = spreads[most].low > fight.EVEN / 2 or len(leaders) > 1
    ends = [_clearest(played, ahead, side) for side in leaders] if leaders[1:] else [ranked[-1], ranked[0]]
    if leaders[1:]:
        where = (
            f"{does(called[side], 'is')} ahead on {ahead.count(side)} (most of all with {MAP_SEED}={seeds[end]},"
            f" at {percent(played[end].win(side))})"
            for side, end in zip(leaders, ends, strict=True)
        )
        verdict = f"The verdict depends on the table: {listed(where)}."
    elif matters:
        rates = [f"{percent(played[it].win(most))} with {MAP_SEED}={seeds[it]}" for it in ends]
        verdict = (
            f"The table matters, though none surely reverses the verdict: {does(called[most], 'wins')} {listed(rates)}."
        )
    else:
        at_most = math.ceil(100 * max(it.high for it in spreads))
        verdict = f"There is no sign that the table matters: the spread is at most {counted(at_most, 'point')}."
    odds = listed(f"{does(name, 'wins')} {brief_percent(win)}" for name, win in zip(called, wins, strict=True))
    notes = ["The spread is how far a table's true odds usually lie from the overall ones, with luck taken out."]
    oddest = max(ends, key=lambda table: abs(played[table].win(most).value - wins[most].value))
    origin = provenance.of_matchup(matchup, tables=count)
    conventions = re.sub(rf"; {MAP_SEED} \d+;", f"; {MAP_SEED} {seeds[0]} to {seeds[-1]};", origin.conventions)
    notes += [f"To look at the least usual, add --set {MAP_SEED}={seeds[oddest]} to skirmish or replay."] * matters
    columns = [
        Column("side"),
        Column("win", "share", "wins"),
        Column("draw", "share", "draws"),
        Column("spread", "share"),
        Column("tables_ahead", "count", "tables where it is surely ahead"),
    ]
    rows = [(name, wins[side], draw, spreads[side], ahead.count(side)) for side, name in enumerate(names)]
    drawn = ends[:2] if isinstance(matchup, Skirmish) else []
    return Answer(
        "tables",
        f"Over {counted(count, 'table')}, {odds}. {verdict}",
        {"wins": Table("Who wins, over all tables", columns, rows), "tables": _each(seeds, played, ahead, names)},
        provenance.sampled(replace(origin, conventions=conventions), sampling, count * games),
        notes,
        summary={
            **fight.summary_of(matchup, wins, draw),
            "depends": len(leaders) > 1,
            "map_seeds": [seeds[it] for it in ends] * matters,
        },
        details={"maps": [{"seed": seeds[it], "scenery": scenery_of(variants[it])} for it in drawn]},
    )


def _clearest(played: Sequence[Played], ahead: Sequence[int | None], side: int) -> int:
    return max((table for table, it in enumerate(ahead) if it == side), key=lambda table: played[table].win(side).value)


def _each(seeds: range, played: Sequence[Played], ahead: Sequence[int | None], names: Sequence[str]) -> Table:
    columns = [
        Column("map_seed", "number"),
        *(
            Column(fight.win_column(side), "share", does(it, "wins"))
            for side, it in enumerate(sides_called(played[0].matchup))
        ),
        Column("draw", "share", "draws"),
        Column("ahead", title="surely ahead"),
        Column("n", "count", shown=False),
    ]
    rows = [
        (seed, *map(it.win, range(len(names))), it.draw, None if side is None else names[side], it.n)
        for seed, it, side in zip(seeds, played, ahead, strict=True)
    ]
    return Table("Table by table", columns, rows, shown=len(rows) <= MOST_SHOWN)
