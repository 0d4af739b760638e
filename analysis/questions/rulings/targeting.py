"""Does a bout's result rest on how its figures pick their targets? Rulebooks leave that to the players."""

from collections.abc import Sequence

from fairfight.analysis.answer import Cell, Column, Table
from fairfight.analysis.estimates.differences import real_among, unpaired
from fairfight.analysis.matchups.targets import Target
from fairfight.analysis.playing.sampling import Sampling
from fairfight.analysis.playing.shifts import Shift, games_in, shifts
from fairfight.analysis.playing.trying import if_legal
from fairfight.analysis.wording import brief_percent
from fairfight.sim.matchups.bout import Bout

WAYS = ("weakest", "strongest", "random")


def targeting(among: Sequence[Target], sampling: Sampling) -> tuple[Table, int]:
    """The first side's wins when both sides aim in each way, and the games that it took. Duels have no choice."""
    bouts = [
        each for each in among if isinstance(each.matchup, Bout) and max(s.figures for s in each.matchup.sides) > 1
    ]
    found: list[tuple[str, dict[str, Shift]]] = []
    for bout in bouts:
        variants = {way: if_legal(bout.matchup, {"bout.target": way}, sampling) for way in WAYS}
        if legal := {way: variant for way, variant in variants.items() if variant}:
            played = shifts(bout.matchup, list(legal.values()), sampling, among=4 * len(bouts))
            found.append((bout.name, dict(zip(legal, played, strict=True))))
    real = iter(real_among([shift.of() for _, ways in found for shift in ways.values()]))
    rows: list[tuple[Cell, ...]] = []
    for name, ways in found:
        base = next(iter(ways.values())).before
        written = base.win()
        wins = {way: shift.after.win() for way, shift in ways.items()}
        spread = unpaired(min(written, *wins.values()), max(written, *wins.values())).change
        rows.append((name, written, *map(wins.get, WAYS), spread, sum(next(real) for _ in ways) > 0, base.n))
    columns = [
        Column("matchup"),
        *(Column(way, "share") for way in ("as_written", *WAYS)),
        Column("spread", "points"),
        Column("real", shown=False),
        Column("n", "count", shown=False),
    ]
    table = Table("The first side's wins, by whom both sides aim at", columns, rows)
    return table, games_in([shift for _, ways in found for shift in ways.values()])


def in_words(table: Table, least: float) -> list[str]:
    """A sentence on the widest spread, if it is real and at least this wide."""
    rows = [row for row in table.records() if row["real"] and row["spread"].value >= least]
    if not rows:
        return []
    row = max(rows, key=lambda row: row["spread"].value)
    ways = sorted((row[way], way.replace("_", " ")) for way in ("as_written", *WAYS) if row[way])
    low, high = (f"{brief_percent(win, interval=False)} ({way})" for win, way in (ways[0], ways[-1]))
    return [f"Targeting matters: in {row['matchup']}, the first side wins from {low} to {high}."]
