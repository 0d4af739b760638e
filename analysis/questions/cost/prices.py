"""What should each unit cost, and what is wrong with what it costs now?"""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from fairfight.analysis import provenance
from fairfight.analysis.answer import Answer, Cell, Column, Estimate, Table
from fairfight.analysis.estimates.intervals import level_among
from fairfight.analysis.matchups.choosing import checked_number, checked_range
from fairfight.analysis.matchups.facts import at_range
from fairfight.analysis.matchups.fighters import fighters_among, positive_stat, round_budget, usual_budget
from fairfight.analysis.playing.break_even import HeadCounts
from fairfight.analysis.playing.sampling import Sampling
from fairfight.analysis.questions.cost import trials
from fairfight.analysis.questions.cost.arena import MOST_FIGURES, Arena, Army, Costs, spent
from fairfight.analysis.questions.cost.fitting import Fit, Numbers, fit_costs
from fairfight.analysis.questions.cost.rivalries import Rivalries
from fairfight.analysis.wording import counted, head_count, listed, number
from fairfight.sim.errors import InputError, Place
from fairfight.sim.gamefile.game import Game

TOLERANCE = 1.1
"""A cost within this factor of the fair one is fair."""
YARDSTICK_COST = 10.0
"""What the yardstick costs, where the file gives no costs."""
POOR_FIT = 0.7
UNSEEN_PAIRS = 40
MOST_SOLVED = 20
"""Figures to a side. Larger bouts are quicker to play."""


@dataclass(frozen=True)
class Scale:
    """Fair costs are known only as ratios. This turns them into points."""

    given: Mapping[int, float]
    """The file's costs, by unit."""
    yardstick: int | None

    def yardstick_at(self, costs: Costs) -> int:
        """Unless one was named, the middle unit: the cheaper, if there are two."""
        return (
            int(np.argsort(costs, kind="stable")[(len(costs) - 1) // 2]) if self.yardstick is None else self.yardstick
        )

    def anchor(self, costs: Costs) -> tuple[Numbers, float]:
        """The units that keep their costs on the whole: the middle ones by value for money, so that a bargain does not
        make everything else look dear."""
        weights = np.zeros(len(costs))
        ranked = sorted(self.given, key=lambda unit: costs[unit] / self.given[unit])
        left_out = (len(ranked) + 1) // 4
        middle = {unit: self.given[unit] for unit in ranked[left_out : len(ranked) - left_out]}
        middle = middle or {self.yardstick_at(costs): YARDSTICK_COST}
        weights[list(middle)] = 1 / len(middle)
        return weights, float(np.prod(np.array(list(middle.values())) ** (1 / len(middle))))

    def points(self, costs: Costs) -> Costs:
        weights, scale = self.anchor(costs)
        points: Costs = costs * scale / np.exp(weights @ np.log(costs))
        return points


def prices(
    game: Game,
    sampling: Sampling,
    *,
    points: float | None = None,
    range: float | None = None,
    units: Sequence[str] | None = None,
    against: str | None = None,
    thorough: bool = True,
) -> Answer:
    """`points` is the size of an army, and `against` the unit in which head counts are given. Unless it is `thorough`,
    it tries the costs on fewer armies, and leaves out dominated units, cycles and the best army."""
    points = None if points is None else checked_number(points, "a number of points")
    arena = Arena(game, _chosen(game, sampling, units, against), sampling, checked_range(range))
    given = {at: positive_stat(game, unit, "cost") for at, unit in enumerate(arena.units) if "cost" in game.stats(unit)}
    scale = Scale(given, arena.units.index(game.unit_id(against)) if against else None)
    _check_points(points, given)

    def budget_at(costs: Costs) -> float:
        return usual_budget(costs) if points is None else points * float(costs[0] / scale.points(costs)[0])

    fit, seen = fit_costs(arena, budget_at)
    fair = scale.points(np.exp(fit.logs[:-2]))
    _check_points(points, given or dict(enumerate(fair)))
    charged = np.array([given.get(unit, cost) for unit, cost in enumerate(fair)])
    rival = ("the file's costs", charged) if given else ("head count", np.full(len(fair), float(np.median(fair))))
    lists = {
        name: (costs, budget_at(costs) if points is None else points) for name, costs in (("fair costs", fair), rival)
    }
    tables = {
        "costs": _costs(arena, fit, scale, fair),
        "break_even": _break_even(arena, fair, scale.yardstick_at(fair), lists["fair costs"][1], fit.seat_matters),
        **trials.unseen_armies(arena, lists, seen, UNSEEN_PAIRS if thorough else UNSEEN_PAIRS // 2),
        **(_rivals(arena, charged, points or round_budget(charged), bool(given)) if thorough else {}),
    }
    origin = provenance.of_game(game, arena.units, points=points, range=range, units=units, against=against)
    duels = [arena.bout(((0, 1),), ((unit, 1),)) for unit, _ in enumerate(arena.units)]
    origin, where = replace(origin, conventions=duels[1].conventions()), at_range(duels)
    notes = _notes(arena, tables, scale, fair, fit, lists["fair costs"][1])
    if where:
        notes.append(f"Armies start{where}, and these costs may not hold at another. Try one with --range.")
    origin = provenance.sampled(origin, sampling, arena.n)
    return Answer("cost", _headline(tables, where), tables, origin, notes, details={"at_range": where})


def _chosen(game: Game, sampling: Sampling, units: Sequence[str] | None, against: str | None) -> list[str]:
    if sampling.exact or sampling.precision is not None:
        raise InputError("costs are fitted to games played, in a fixed number", "Give -n for each bout, or nothing.")
    chosen = list(dict.fromkeys([*fighters_among(game, units), *([game.unit_id(against)] if against else [])]))
    if len(chosen) < 2:
        cause = f"{game.label(chosen[0])} has no other unit to be priced against"
        raise InputError(cause, "Costs need two units that can fight.", Place(game.id))
    return chosen


def _check_points(points: float | None, costs: Mapping[int, float]) -> None:
    if points is None:
        return
    if not 0 < points < float("inf"):
        raise InputError(f"an army cannot have {points:g} points", "Give a number above 0.")
    if costs and not (dearest := max(costs.values())) <= points <= MOST_FIGURES * float(np.median([*costs.values()])):
        fix = f"They must buy one of the dearest, at {dearest:.3g}, and at most {MOST_FIGURES} of a middling unit."
        raise InputError(f"{points:g} points do not suit these units", fix)


def _costs(arena: Arena, fit: Fit, scale: Scale, fair: Costs) -> Table:
    anchor = scale.anchor(fair)
    as_many = fit.estimates(*anchor, level_among(len(scale.given)))
    rows: list[tuple[Cell, ...]] = []
    for unit, cost in enumerate(fit.estimates(*anchor)):
        if given := scale.given.get(unit):
            value = cost.times(1 / given)
            rows.append((arena.labels[unit], cost, given, value, _verdict(as_many[unit], given)))
        else:
            rows.append((arena.labels[unit], cost, None, None, None))
    columns = [
        Column("unit"),
        Column("fair_cost", "amount"),
        Column("cost", "number", "cost in the file", shown=bool(scale.given)),
        Column("worth_per_point", "amount", "worth for each point", shown=bool(scale.given)),
        Column("verdict", shown=bool(scale.given)),
    ]
    return Table("Fair costs", columns, [rows[unit] for unit in np.argsort(-fair, kind="stable")])


def _verdict(fair: Estimate, given: float) -> str:
    if fair.low > given * TOLERANCE:
        return "under-priced"
    if fair.high < given / TOLERANCE:
        return "over-priced"
    if given / TOLERANCE <= fair.low and fair.high <= given * TOLERANCE:
        return "fair"
    return "probably fair" if given / TOLERANCE <= fair.value <= given * TOLERANCE else "unclear"


def _break_even(arena: Arena, fair: Costs, yardstick: int, budget: float, seat_matters: bool) -> Table:
    """For each unit's usual squad, or else for an army of it."""
    rows = []
    for unit in (int(unit) for unit in np.argsort(-fair, kind="stable") if unit != yardstick):
        squad = arena.game.stats(arena.units[unit]).get("squad")
        ratio = float(fair[unit] / fair[yardstick])
        usual = squad if type(squad) is int and squad * ratio >= 2 else round(budget / fair[unit])
        count = min(MOST_FIGURES, max(1, usual))
        army, other = ((unit, count),), ((yardstick, min(MOST_FIGURES, max(1, round(count * ratio)))),)
        even, turned = _even(arena, army, other, 1), _even(arena, other, army, 0) if seat_matters else None
        each = even and even.times(1 / count).rounded(2)
        rows.append((arena.labels[unit], arena.side(army).name, arena.labels[yardstick], even, each, turned))
    name = arena.labels[yardstick]
    seats_differ = any(even and turned and _differ(even, turned) for *_, even, _, turned in rows)
    columns = [
        Column("unit", shown=False),
        Column("army"),
        Column("against", shown=False),
        Column("even_at", "amount", f"is even with this many {name}"),
        Column("worth", "amount", "so one is worth"),
        Column("even_at_if_second", "amount", "or this many, if named second", shown=seats_differ),
    ]
    return Table("Break-even head counts, which hold only at these sizes", columns, rows)


def _even(arena: Arena, first: Army, second: Army, side: int) -> Estimate | None:
    """None if it is under one figure or over the most, where it would mean little."""
    bout, sampling = arena.bout(first, second), arena.sampling.fresh()
    if sampling.n is not None or max(each.figures for each in bout.sides) > MOST_SOLVED:
        sampling = replace(sampling, n=10 * arena.games)
    counts = HeadCounts(bout, sampling, side, most=2 * MOST_FIGURES, usual=10 * arena.games)
    found = counts.even().count
    arena.n += counts.n
    return None if found is None or found.value < 1 else found.rounded(2)


def _rivals(arena: Arena, costs: Costs, budget: float, priced: bool) -> dict[str, Table]:
    """At fair costs no unit should be a waste of points, so a game without costs is judged figure for figure."""
    at = f"{number(round(budget, 1))} {'points' if priced else 'fair points'}"
    armies = trials.single_units(costs, budget)
    equal = trials.grid(arena, armies, f"Each unit against each other, at {at}")
    tables, at_points = {"equal_points": equal}, Rivalries(equal)
    if priced:
        title = f"Dominated at {at}: another does as well against everyone"
        tables["dominated"] = at_points.dominated(title, [spent(army, costs) for army in armies])
    else:
        tables["one_to_one"] = trials.grid(arena, trials.single_units(costs, 0), "Each unit against each other")
        title = "Dominated figure for figure: another does as well against everyone"
        tables["dominated"] = Rivalries(tables["one_to_one"]).dominated(title)
    tables["cycles"] = at_points.cycles(f"Rock, paper, scissors at {at}")
    promise = at_points.lead.sum(axis=1).tolist()
    return tables | {"best": trials.best_armies(arena, costs, budget, promise, f"The best armies found for {at}")}


def mispriced(costs: Table, verdicts: Collection[str] = ("under-priced", "over-priced")) -> list[dict[str, Any]]:
    """The worst first, and a bargain before a unit that is dear by as much."""
    rows = [row for row in costs.records() if row["verdict"] in verdicts]
    return sorted(rows, key=lambda row: -max(row["worth_per_point"].value * 1.001, 1 / row["worth_per_point"].value))


def worth_in_words(row: Mapping[str, Any], where: str, *, interval: bool = True) -> str:
    """From a row of break-even head counts."""
    each, even = (head_count(row[it] if interval else Estimate.exactly(row[it].value)) for it in ("worth", "even_at"))
    other = row["against"]
    return f"One {row['unit']} is worth {each} {other}{where}: {row['army']} is even with {even} {other}."


def _headline(tables: Mapping[str, Table], where: str) -> str:
    costs, wrong = tables["costs"], mispriced(tables["costs"])
    if wrong:
        row, more = wrong[0], f" {counted(len(wrong) - 1, 'other unit is', 'other units are')} mispriced too."
        said = f"{row['unit']} is {row['verdict']}{where}: it costs {number(row['cost'])}"
        return f"{said} and is worth {number(row['fair_cost'])}.{more if wrong[1:] else ''}"
    for row in mispriced(costs, ["unclear"])[:1]:
        looks = f"{row['unit']} looks {'under' if row['worth_per_point'].value > 1 else 'over'}-priced{where}"
        said = f"it costs {number(row['cost'])} and is worth {number(row['fair_cost'])}"
        return f"No cost is surely over {TOLERANCE - 1:.0%} out, but {looks}: {said}."
    fine = f"No unit is clearly mispriced{where}. " if any(costs["cost"]) else ""
    worths = [worth_in_words(row, where) for row in tables["break_even"].records() if row["worth"]]
    return fine + (worths[0] if worths else f"{costs['unit'][0]} is worth the most, and {costs['unit'][-1]} the least.")


def _unlike_their_costs(tables: Mapping[str, Table]) -> list[str]:
    """The units whose worth by head count is surely not what their fair costs would say."""
    fair = dict(zip(tables["costs"]["unit"], tables["costs"]["fair_cost"], strict=True))
    rows = [row for row in tables["break_even"].records() if row["worth"]]
    by_heads = {row["unit"]: row["worth"].times(fair[row["against"]].value) for row in rows}
    return [unit for unit, cost in by_heads.items() if _differ(cost, fair[unit])]


def _differ(one: Estimate, other: Estimate) -> bool:
    return one.exceeds(other) or other.exceeds(one)


def _notes(arena: Arena, tables: Mapping[str, Table], scale: Scale, fair: Costs, fit: Fit, budget: float) -> list[str]:
    yardstick = f"{arena.labels[scale.yardstick_at(fair)]} costs {YARDSTICK_COST:g}"
    notes = [
        f"Fitted to bouts between {fit.pairs} pairs of mixed armies of about {budget:,.0f} points, and scaled so that "
        f"{'the middling units keep their costs' if scale.given else yardstick}. What only a table rewards, such as "
        "taking objectives, is not priced."
    ]
    if any(row["costs"] == "fair costs" and row["stronger"].low > POOR_FIT for row in tables["unseen"].records()):
        notes.append("Even fair costs leave these armies uneven: much depends on who meets whom, and in what order.")
    if unmatched := [row["army"] for row in tables["break_even"].records() if row["even_at"] is None]:
        notes.append(f"No head count is even with {listed(unmatched, 'or')}, so take such a unit's cost as rough.")
    if apart := _unlike_their_costs(tables):
        notes.append(
            f"Head counts set one kind of unit against another, and costs hold for mixed armies. The two differ for "
            f"{listed(apart, most=3)}."
        )
    if lacking := [label for unit, label in enumerate(arena.labels) if scale.given and unit not in scale.given]:
        notes.append(f"The file gives no cost for {listed(lacking)}, so the fair one stands in.")
    if "unclear" in tables["costs"]["verdict"]:
        notes.append("More games will not settle an unclear cost. Price fewer units with --units, or even one fight.")
    if tables["break_even"].column("even_at_if_second").shown:
        notes.append("It matters which side is named first, so each cost is a compromise between the two seats.")
    if "best" in tables and (none := [name for name in ("dominated", "cycles") if not tables[name].rows]):
        what = {"dominated": "no unit is dominated", "cycles": "no three units beat each other in a circle"}
        notes.append(listed(what[name] for name in none).capitalize() + ".")
    return notes
