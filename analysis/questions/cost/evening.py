"""How many of each unit would make one bout or skirmish even?"""

from fairfight.analysis import provenance
from fairfight.analysis.answer import Answer, Cell, Column, Table
from fairfight.analysis.matchups.facts import is_skirmish, side_counts, side_names, sides_called
from fairfight.analysis.playing.break_even import HeadCounts
from fairfight.analysis.playing.sampling import Sampling
from fairfight.analysis.wording import best_of, does, head_count, listed
from fairfight.sim import limits
from fairfight.sim.matchups.matchup import Matchup


def evening(matchup: Matchup, sampling: Sampling) -> Answer:
    """One unit of one side is varied at a time, and the last side's come first."""
    names, n = side_names(matchup), 0
    rows: list[tuple[Cell, ...]] = []
    tried: list[tuple[Cell, ...]] = []
    for place, side in reversed(list(enumerate(matchup.sides))):
        for unit in dict.fromkeys(squad.unit for squad in side.squads if squad.count):
            squads = [squad for squad in side.squads if squad.unit == unit]
            most = 4 * squads[0].count + 4 if is_skirmish(matchup) else limits.FIGURES
            counts = HeadCounts(matchup, sampling, place, unit, most=most)
            found, n = counts.even(), n + counts.n
            label = squads[0].title + (f" in each of {len(squads)} squads" if squads[1:] else "")
            even = found.count.rounded(2) if found.count and found.count.high >= counts.fewest else None
            others = listed(name for other, name in enumerate(names) if other != place)
            remark = "" if even else _why_not(counts)
            rows.append((names[place], label, squads[0].count, even, others, remark))
            for count, played in sorted(counts.played.items()):
                rival = max(played.win(other) for other in range(len(names)) if other != place)
                tried.append((names[place], label, count, played.win(place), rival, played.draw, played.n))
    columns = [
        *map(Column, ("side", "unit")),
        Column("count", "count", "has"),
        Column("even_at", "amount"),
        Column("against"),
        Column("remark", shown=any(row[-1] for row in rows)),
    ]
    curve = [*columns[:2], Column("count", "count"), *(Column(name, "share") for name in ("win", "loss", "draw"))]
    curve.append(Column("n", "count"))
    table = Table("Head counts at which wins equal losses, changing one at a time", columns, rows)
    return Answer(
        "break_even",
        _headline(table, matchup),
        {"break_even": table, "tried": Table("Head counts tried", curve, tried, shown=False)},
        provenance.sampled(provenance.of_matchup(matchup), sampling, n or None),
        ["Half a figure is one more in half of the games. The ratio changes with the size of the armies."],
        details={"teams": side_counts([matchup])},
    )


def _why_not(counts: HeadCounts) -> str:
    most = max(counts.played)
    played = counts.played[most]
    wins = [played.win(side).value for side in range(len(counts.matchup.sides))]
    if wins[counts.side] <= max(wins[: counts.side] + wins[counts.side + 1 :]):
        return f"even {most:,} are not enough"
    return "it is ahead even with " + ("one" if counts.fewest else "none")


def _headline(table: Table, matchup: Matchup) -> str:
    row = next((row for row in table.records() if row["even_at"]), None)
    if row is None:
        return f"No one head count makes {listed(sides_called(matchup))} even."
    names = matchup.game.names
    unit, each_of, squads = row["unit"].partition(" in each of ")
    count, side = (
        f"{head_count(row['even_at'])} {names.unit(unit, row['even_at'].value)}{each_of}{squads}",
        names.side(row["side"]),
    )
    if is_skirmish(matchup) or any(len(side.squads) > 1 for side in matchup.sides):
        against = best_of([names.side(name) for name in side_names(matchup) if name != row["side"]])
        return f"{does(side, 'is')} even with {against}, given {count} in place of {row['count']}."
    [other] = [side for side, name in zip(matchup.sides, side_names(matchup), strict=True) if name != row["side"]]
    each = head_count(row["even_at"].times(1 / other.figures))
    worth = f": at this size, one {names.unit(other.squads[0].title)} is worth {each}" if other.figures > 1 else ""
    return f"{does(names.side(other.name), 'is')} even with {count}{worth}."
