"""The steps that were weighed, as tables."""

from __future__ import annotations

from collections.abc import Sequence

from fairfight.analysis.answer import Cell, Column, Estimate, Table
from fairfight.analysis.matchups.facts import side_names
from fairfight.analysis.matchups.special import which_number
from fairfight.analysis.questions.weights.weighing import Weight, grouped
from fairfight.analysis.questions.weights.worth import Yardstick
from fairfight.analysis.wording import percent, written
from fairfight.sim.matchups.matchup import Matchup

MOST_ROWS = 24


def tidy(matchup: Matchup, weighed: Sequence[Weight], yardstick: Yardstick) -> Table:
    columns = [
        *map(Column, ("stat", "side", "direction", "old", "new")),
        Column("change", "points"),
        Column("win", "share"),
        Column("draw", "share"),
        Column("other_side"),
        Column("other_change", "points"),
        Column("worth", "amount", f"worth in {yardstick.unit}"),
        Column("verdict"),
        Column("off_the_die"),
        Column("rank", "count"),
        Column("tied"),
        Column("n", "count"),
        Column("which"),
    ]
    rows = []
    for weight in weighed:
        step, after = weight.step, weight.shift.after
        what = step.stat, step.side, step.direction, written(step.old), written(step.new)
        other = side_names(step.matchup)[weight.rest.other], weight.rest.change("other")
        measured = weight.change, after.win(), after.draw, *other, weight.worth
        judged = weight.verdict, step.off_the_die, weight.rank, weight.tied
        rows.append((*what, *measured, *judged, after.n, which_number(matchup.game, step.path) or None))
    return Table("One step of each stat", columns, rows, shown=False)


def by_stat(weighed: Sequence[Weight], names: Sequence[str], yardstick: Yardstick) -> Table:
    """The largest. Notes account for the rest."""
    priced = any(weight.worth for weight in weighed)
    columns = [Column("stat"), Column("now")]
    for way in ("down", "up"):
        columns += [Column(way, title=f"{way} to"), Column(f"{way}_change", "points", "points")]
        columns += [Column(f"{way}_worth", "amount", f"worth in {yardstick.unit}", shown=priced)]
    rows = []
    for stat, both in worth_a_row(weighed)[:MOST_ROWS]:
        row: list[Cell] = [stat, written(both[0].step.old)]
        remarks = []
        for way in ("down", "up"):
            weight = next((each for each in both if each.step.direction == way), None)
            row += (
                [written(weight.step.new), _shown(weight), weight.worth and weight.worth.rounded(2)]
                if weight
                else [None] * 3
            )
            remarks += [f"{way}: {weight.verdict}"] if weight and weight.verdict not in ("clear", "no effect") else []
            remarks += [f"{way}: off the die"] if weight and weight.step.off_the_die else []
        rows.append((*row, "; ".join(remarks)))
    base = weighed[0].shift.before.win()
    columns.append(Column("remarks", shown=any(row[-1] for row in rows)))
    return Table(f"Points gained or lost by {names[0]}, from wins of {percent(base)}", columns, rows, view=True)


def by_ability(gone: Sequence[Weight], names: Sequence[str], yardstick: Yardstick) -> Table:
    rows: list[tuple[Cell, ...]] = []
    for weight in gone:
        step, worth = weight.step, weight.worth and weight.worth.rounded(2)
        remark = "" if weight.verdict == "clear" else weight.verdict
        rows.append((step.called, "" if step.old is True else written(step.old), _shown(weight), worth, remark))
    columns = [
        Column("ability"),
        Column("now", shown=any(row[1] for row in rows)),
        Column("change", "points", "points"),
        Column("worth", "amount", f"worth in {yardstick.unit}", shown=any(weight.worth for weight in gone)),
        Column("remarks", shown=any(row[-1] for row in rows)),
    ]
    return Table(f"Points gained or lost by {names[0]} if an ability is taken away", columns, rows, view=True)


def worth_a_row(weighed: Sequence[Weight]) -> list[tuple[str, list[Weight]]]:
    """The stats that have a clear step, or failing that, an unresolved one."""
    groups = list(grouped([weight for weight in weighed if weight.step.direction != "without"]).items())
    clear = [(stat, both) for stat, both in groups if any(weight.rank for weight in both)]
    return clear or [(stat, both) for stat, both in groups if any(w.verdict != "no effect" for w in both)]


def _shown(weight: Weight) -> Estimate:
    return Estimate.exactly(0) if weight.verdict == "no effect" else weight.change
