"""How far does one side get through a run of fights, and in what shape?"""

import math
from dataclasses import replace

from fairfight.analysis import provenance
from fairfight.analysis.answer import Answer, Cell, Column, Estimate, Table
from fairfight.analysis.matchups.facts import sides_called
from fairfight.analysis.playing.played import Played
from fairfight.analysis.playing.sampling import Sampling, measure
from fairfight.analysis.tables import abilities, fight, measures
from fairfight.analysis.wording import counted, does, percent
from fairfight.sim.matchups.run_ledger import OF_A_FIGHT
from fairfight.sim.matchups.run_of_fights import RunOfFights
from fairfight.sim.rules.vocabulary import THOUSANDTHS

WHOLE = "the whole run"


def run_of_fights(run: RunOfFights, sampling: Sampling) -> Answer:
    [played] = measure([run], sampling)
    tables = {
        "wins": fight.wins_table(played),
        "fights": _fights(run, played),
        **({"fight_measures": _measures(run, played)} if run.measure_rows else {}),
        **{name: replace(it, shown=False) for name, it in measures.tables(played).items()},
        "endings": fight.endings_table(played),
        "length": fight.length_table(played),
        "units": fight.units_table(played, "run"),
        **abilities.tables(played, "run"),
        "rounds": fight.rounds_table(played),
        "survivors": fight.survivors_table(played),
    }
    return Answer(
        "run",
        _headline(run, played, tables["fights"]),
        tables,
        provenance.sampled(provenance.of_matchup(run), sampling, played.n),
        [*run.cautions(), *abilities.warnings(played)],
        summary=fight.summary(played),
    )


def _headline(run: RunOfFights, played: Played, fights: Table) -> str:
    count, name = len(run.fights), run.game.names.fight(run.game.document.spelling("runs", run.name))
    every = "the one fight" if count == 1 else "both fights" if count == 2 else f"all {counted(count, 'fight')}"
    said = f"{does(sides_called(run)[0], 'wins')} {every} of {name} in {percent(played.win())} of runs."
    (most, where), *others = sorted(zip(fights["stopped"], fights["fight"], strict=True), reverse=True)
    if others and most.exceeds(others[0][0]):
        said += f" The fight that most often ends a run is {run.game.names.fight(where)}, in {percent(most)}."
    return said


def _fights(run: RunOfFights, played: Played) -> Table:
    extra, rows = played.tally.extra, list[tuple[Cell, ...]]()
    for number, (name, listed) in enumerate(zip(run.fight_names, run.listed, strict=True)):
        reached, won = int(extra["fight_results"][number].sum()), int(extra["fight_results"][number, 0])
        sums = dict(
            zip(OF_A_FIGHT, zip(extra["fights"][number], extra["fight_squares"][number], strict=True), strict=False)
        )
        means = [played.mean(*sums[it], reached) if reached else None for it in ("rounds", "down", "losses")]
        rows.append(
            (
                name,
                ", ".join(run.whole_game.document.spelling("abilities", it) for it in listed.rests),
                played.share(reached) if number else Estimate.exactly(1),
                played.share(won, reached) if reached else None,
                played.share(extra["fight_results"][number, 2], reached) if reached else None,
                played.share(reached - won),
                *means,
                played.mean_share(*sums["health_left"], THOUSANDTHS, won) if won else None,
                reached,
            )
        )
    happened = dict(zip(OF_A_FIGHT, (bool(it.any()) for it in extra["fights"].T), strict=False))
    columns = [
        Column("fight"),
        Column("after", shown=any(it.rests for it in run.listed)),
        Column("reached", "share"),
        Column("win", "share", "won if reached"),
        Column("draw", "share", "drawn", shown=bool(extra["fight_results"][:, 2].any())),
        Column("stopped", "share", shown=False),
        Column("rounds", "amount"),
        Column("down", "amount", "down at its end", shown=happened["down"]),
        Column("losses", "amount", "lost by its end", shown=happened["losses"]),
        Column("health_left", "share", "health left if won"),
        Column("n", "count", shown=False),
    ]
    return Table("Fight by fight, for the first side", columns, rows)


def _measures(run: RunOfFights, played: Played) -> Table:
    """A test has a share, and any other measure a mean."""
    extra, rows = played.tally.extra, list[tuple[Cell, ...]]()
    for place, row in enumerate(run.measure_rows):
        column = len(OF_A_FIGHT) + place
        counts = [
            (name, extra["fights"][n, column], extra["fight_squares"][n, column], extra["fight_results"][n].sum())
            for n, name in enumerate(run.fight_names)
            if any(it.name == row.name for it in run.fights[n].measure_rows)
        ]
        counts.append((WHOLE, extra["measures"][place], extra["measure_squares"][place], played.tally.games))
        for name, total, squares, among in (it for it in counts if it[3]):
            bounds = -math.inf, math.inf
            share = played.share(total / THOUSANDTHS, among) if row.is_a_share else None
            mean = None if share else played.mean(total / THOUSANDTHS, squares / THOUSANDTHS**2, among, bounds)
            rows.append((run.whole_game.document.spelling("measures", row.name), name, share, mean, int(among)))
    shares = [row.is_a_share for row in run.measure_rows]
    columns = [
        Column("measure"),
        Column("fight"),
        Column("share", "share", shown=any(shares)),
        Column("mean", "amount", shown=not all(shares)),
        Column("n", "count", shown=False),
    ]
    return Table("Your measures, as each fight ends", columns, rows)
