"""Does a bout's result rest on how its figures pick their targets? Rulebooks leave that to the players."""

from collections.abc import Sequence

from fairfight.analysis.answer import Cell, Column, Table
from fairfight.analysis.estimates.differences import unpaired
from fairfight.analysis.matchups.targets import Target
from fairfight.analysis.playing.sampling import Sampling
from fairfight.analysis.playing.shifts import Shift, games_in, shifts
from fairfight.analysis.playing.trying import if_legal
from fairfight.analysis.tables import moves
from fairfight.analysis.tables.fight import COMMON_DRAWS
from fairfight.analysis.wording import brief_percent, points
from fairfight.sim.matchups.bout import Bout
from fairfight.sim.matchups.matchup import Matchup

WAYS = ("weakest", "strongest", "random")
_OTHER_SPREADS = {"loss_spread": "the second side's wins", "draw_spread": "the draws"}


def targeting(among: Sequence[Target], sampling: Sampling) -> tuple[Table, int]:
    """The first side's wins when both sides aim in each way, and the games that it took. Duels have no choice."""
    bouts = [each for each in among if has_a_choice(each.matchup)]
    found: list[tuple[Target, dict[str, Shift]]] = []
    for bout in bouts:
        variants = {way: if_legal(bout.matchup, {"bout.target": way}, sampling) for way in WAYS}
        if legal := {way: variant for way, variant in variants.items() if variant}:
            tried = shifts(bout.matchup, list(legal.values()), sampling, among=4 * len(bouts))
            found.append((bout, dict(zip(legal, tried, strict=True))))
    judged = iter(moves.judged([(bout, shift) for bout, ways in found for shift in ways.values()]))
    rows: list[tuple[Cell, ...]] = []
    for bout, ways in found:
        base, played = next(iter(ways.values())).before, {way: shift.after for way, shift in ways.items()}
        wins = (played[way].win() if way in played else None for way in WAYS)
        shares = ([each.win(outcome) for each in (base, *played.values())] for outcome in range(3))
        spreads = (unpaired(min(each), max(each)).change for each in shares)
        real = [{*next(judged).real} - {"rounds"} for _ in ways]
        rows.append((bout.name, base.win(), *wins, *spreads, any(real), base.n))
    draws = any(shift.after.draw.value > COMMON_DRAWS for _, ways in found for shift in ways.values())
    columns = [
        Column("matchup"),
        *(Column(way, "share") for way in ("as_written", *WAYS)),
        Column("spread", "points"),
        Column("loss_spread", "points", "spread of losses", shown=draws),
        Column("draw_spread", "points", "of draws", shown=draws),
        Column("real", shown=False),
        Column("n", "count", shown=False),
    ]
    table = Table("The first side's wins, by whom both sides aim at", columns, rows)
    return table, games_in([shift for _, ways in found for shift in ways.values()])


def has_a_choice(bout: Matchup) -> bool:
    return isinstance(bout, Bout) and (max(side.figures for side in bout.sides) > 1 or bool(bout.summoned))


def in_words(table: Table, least: float) -> list[str]:
    """A sentence on the widest spread that is real and at least this wide: of the first side's wins, if one is."""
    real = [row for row in table.records() if row["real"]]
    if wide := [row for row in real if row["spread"].value >= least]:
        row = max(wide, key=lambda row: row["spread"].value)
        ways = sorted((row[way], way.replace("_", " ")) for way in ("as_written", *WAYS) if row[way])
        low, high = (f"{brief_percent(win, interval=False)} ({way})" for win, way in (ways[0], ways[-1]))
        return [f"Targeting matters: in {row['matchup']}, the first side wins from {low} to {high}."]
    others = [(row[column], row["matchup"], what) for row in real for column, what in _OTHER_SPREADS.items()]
    if others and max(others)[0].value >= least:
        spread, matchup, what = max(others)
        return [f"Targeting matters: in {matchup}, it moves {what} by {points(spread).lstrip('+')} points."]
    return []
