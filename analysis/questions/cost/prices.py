"""What should each unit cost, going by bouts, and what is wrong with what it costs now?"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from fairfight.analysis import provenance
from fairfight.analysis.answer import Answer, Column, Estimate, Table
from fairfight.analysis.lists import choosing
from fairfight.analysis.lists.arena import Arena, ListArena
from fairfight.analysis.lists.armies import MOST_FIGURES, Army, Catalogue, Costs, Pick, spent
from fairfight.analysis.matchups.camps import Camps
from fairfight.analysis.matchups.choosing import checked_range
from fairfight.analysis.matchups.facts import at_range
from fairfight.analysis.matchups.fighters import fighters_among, round_budget, usual_budget
from fairfight.analysis.playing.break_even import HeadCounts
from fairfight.analysis.playing.sampling import Sampling
from fairfight.analysis.questions.cost import telling, trials
from fairfight.analysis.questions.cost.pricing import Pricing, Wave
from fairfight.analysis.questions.cost.rivalries import Rivalries
from fairfight.analysis.wording import does, head_count, listed, number, opening
from fairfight.sim.errors import InputError, Place
from fairfight.sim.gamefile.game import Game
from fairfight.sim.gamefile.names import Names
from fairfight.sim.matchups.engines import engine_of

WAVES = (Wave(3, 16, 0.8), Wave(3, 16, 0.35), Wave(3, 16, 0.2), Wave(20, 120, 0.15))
BRIEF_WAVES = (Wave(2, 12, 0.8), Wave(2, 12, 0.3), Wave(8, 40, 0.2))
UNSEEN_PAIRS = 40
MOST_SOLVED = 20
"""Figures to a side. Larger bouts are quicker to play."""


def prices(
    game: Game,
    sampling: Sampling,
    *,
    points: float | None = None,
    range: float | None = None,
    units: Sequence[str] | None = None,
    against: str | None = None,
    thorough: bool = True,
    brief: bool = False,
) -> Answer:
    """`points` is the size of an army, and `against` the unit in which head counts are given. Unless it is `thorough`,
    it tries the costs on fewer armies, and leaves out dominated units, cycles and the best army. If it is `brief`,
    it fits them to fewer too."""
    points, arena = choosing.checked_points(game, points), _arena(game, sampling, units, against, checked_range(range))
    chosen, given = arena.catalogue.units, arena.catalogue.given
    if isinstance(arena, ListArena):
        choosing.check_known_points(arena, points)
    else:
        _check_points(points, given)

    def budget_at(costs: Costs) -> float:
        least = choosing.least_points(arena, costs) if isinstance(arena, ListArena) and not points else 0
        return points or max(least, usual_budget(costs[: len(chosen)]))

    waves = BRIEF_WAVES if brief else WAVES
    with arena.foreseeing(sum(wave.pairs(arena.catalogue.for_sale) for wave in waves)):
        pricing = Pricing(arena, chosen.index(game.unit_id(against)) if against else None, budget_at, waves)
    fair = pricing.fair[: len(chosen)]
    if not given:
        _check_points(points, dict(enumerate(fair)))
    yardstick = pricing.scale.yardstick_at(fair)
    tables = {
        **pricing.tables(),
        "break_even": _break_even(arena, fair, yardstick, budget_at(pricing.fair), pricing.fit.seat_matters),
        **trials.unseen_armies(pricing, UNSEEN_PAIRS // (4 if brief else 1 if thorough else 2)),
    }
    if thorough:
        usual = budget_at(pricing.charged) if isinstance(arena, ListArena) else round_budget(pricing.charged)
        tables |= _rivals(pricing, points or usual)
    origin = provenance.of_game(game, chosen, points=points, range=range, units=units, against=against)
    duels = [arena.fight((Pick(0, 1),), (Pick(unit, 1),)) for unit, _ in enumerate(chosen)]
    origin, where = replace(origin, conventions=arena.conventions()), at_range(duels)
    notes = list(_notes(pricing, tables))
    if where:
        notes.append(f"Armies start{where}, and these costs may not hold at another. Try one with --range.")
    origin = provenance.sampled(origin, sampling, arena.n)
    headline = telling.of_mistakes(tables, where, game.names) or _headline(tables, where, game.names)
    details = {"at_range": where, "yardstick": arena.catalogue.labels[yardstick]}
    return Answer("cost", headline, tables, origin, notes, pricing.summary(), details)


def _arena(
    game: Game, sampling: Sampling, units: Sequence[str] | None, against: str | None, range: float | None
) -> Arena:
    """With legal lists, if the game says what those are."""
    if sampling.exact or sampling.precision is not None:
        raise InputError("costs are fitted to games played, in a fixed number", "Give -n for each bout, or nothing.")
    listed = choosing.units_for_lists(game, []) if (has_lists := choosing.has_list_rules(game)) else []
    fielded = [unit for unit in engine_of(game).fighters(game) if unit in listed] if listed and not units else []
    chosen = [*fighters_among(game, units or fielded), *([game.unit_id(against)] if against else [])]
    chosen = list(dict.fromkeys(chosen))
    if has_lists:
        chosen = choosing.with_the_required(game, chosen if units else [it for it in chosen if it in listed], listed)
    if len(chosen) < 2:
        cause = f"{game.label(chosen[0])} has no other unit" if chosen else "no list has a unit"
        raise InputError(f"{cause} to be priced against", "Costs need two units that can fight.", Place(game.id))
    if has_lists:
        return ListArena(choosing.catalogue_of(game, chosen), sampling, range=range)
    return Arena(Catalogue(game, chosen), sampling, range)


def _check_points(points: float | None, costs: Mapping[int, float]) -> None:
    if (
        points
        and costs
        and not (dearest := max(costs.values())) <= points <= MOST_FIGURES * float(np.median([*costs.values()]))
    ):
        fix = f"They must buy one of the dearest, at {dearest:.3g}, and at most {MOST_FIGURES} of a middling unit."
        raise InputError(f"{points:g} points do not suit these units", fix)


def _break_even(arena: Arena, fair: Costs, yardstick: int, budget: float, seat_matters: bool) -> Table:
    """For each unit's usual squad, or else for an army of it."""
    rows, catalogue = [], arena.catalogue
    for unit in (int(unit) for unit in np.argsort(-fair, kind="stable") if unit != yardstick):
        squad = arena.game.stats(catalogue.units[unit]).get("squad")
        ratio = float(fair[unit] / fair[yardstick])
        usual = squad if type(squad) is int and squad * ratio >= 2 else round(budget / fair[unit])
        count = min(MOST_FIGURES, max(1, usual))
        army, other = (Pick(unit, count),), (Pick(yardstick, min(MOST_FIGURES, max(1, round(count * ratio)))),)
        even, turned = _even(arena, army, other, 1), _even(arena, other, army, 0) if seat_matters else None
        each = even and even.times(1 / count).rounded(2)
        rows.append((catalogue.labels[unit], catalogue.name(army), catalogue.labels[yardstick], even, each, turned))
    name = arena.game.names.unit(catalogue.labels[yardstick], 2)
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
    bout, sampling = arena.fight(first, second), arena.sampling.fresh()
    if sampling.n is not None or max(each.figures for each in bout.sides) > MOST_SOLVED:
        sampling = replace(sampling, n=10 * arena.games)
    counts = HeadCounts(bout, sampling, side, most=2 * MOST_FIGURES, usual=10 * arena.games)
    found = counts.even().count
    arena.n += counts.n
    return None if found is None or found.value < 1 else found.rounded(2)


def _rivals(pricing: Pricing, budget: float) -> dict[str, Table]:
    """At fair costs no unit should be a waste of points, so a game without costs is judged figure for figure."""
    arena, costs, units = pricing.arena, pricing.charged, pricing.catalogue.units
    priced, stand_ins = bool(pricing.scale.given), Camps(arena.game).stand_ins(units)
    at = f"{number(round(budget, 1))} {'points' if priced else 'fair points'}"
    armies = trials.single_units(costs[: len(units)], budget)
    equal = trials.grid(arena, armies, f"Each unit against each other, at {at}")
    tables, at_points = {"equal_points": equal}, Rivalries(equal)
    if priced:
        title = f"Dominated in bouts at {at}: another does as well against everyone"
        tables["dominated"] = at_points.dominated(title, [spent(army, costs) for army in armies], stand_ins)
    else:
        alone = trials.single_units(costs[: len(units)], 0)
        tables["one_to_one"] = trials.grid(arena, alone, "Each unit against each other")
        title = "Dominated figure for figure: another does as well against everyone"
        tables["dominated"] = Rivalries(tables["one_to_one"]).dominated(title, stand_ins=stand_ins)
    tables["cycles"] = at_points.cycles(f"Rock, paper, scissors at {at}")
    candidates = trials.promising(pricing, budget, at_points.lead.sum(axis=1).tolist())
    return tables | {"best": trials.best_armies(arena, candidates, costs, budget, f"The best armies found for {at}")}


def worth_in_words(row: Mapping[str, Any], where: str, names: Names, others: str, *, interval: bool = True) -> str:
    """From a row of break-even head counts, which are of `others`."""
    each, even = (head_count(row[it] if interval else Estimate.exactly(row[it].value)) for it in ("worth", "even_at"))
    army = does(names.side(row["army"]), "is")
    return f"One {names.unit(row['unit'])} is worth {each} {others}{where}: {army} even with {even} {others}."


def _headline(tables: Mapping[str, Table], where: str, names: Names) -> str:
    costs = tables["costs"]
    fine = f"No unit is clearly mispriced{where}. " if any(costs["cost"]) else ""
    rows = (row for row in tables["break_even"].records() if row["worth"])
    worths = [worth_in_words(row, where, names, names.unit(row["against"], 2)) for row in rows]
    top, bottom = (names.unit(costs["unit"][at]) for at in (0, -1))
    return fine + (worths[0] if worths else f"{opening(does(top, 'is'))} worth the most, and {bottom} the least.")


def _unlike_their_costs(tables: Mapping[str, Table]) -> list[str]:
    """The units whose worth by head count is surely not what their fair costs would say."""
    fair = dict(zip(tables["costs"]["unit"], tables["costs"]["fair_cost"], strict=True))
    rows = [row for row in tables["break_even"].records() if row["worth"]]
    by_heads = {row["unit"]: row["worth"].times(fair[row["against"]].value) for row in rows}
    return [unit for unit, cost in by_heads.items() if _differ(cost, fair[unit])]


def _differ(one: Estimate, other: Estimate) -> bool:
    return one.exceeds(other) or other.exceeds(one)


def _notes(pricing: Pricing, tables: Mapping[str, Table]) -> Iterator[str]:
    game, armies = pricing.arena.game, "legal lists" if isinstance(pricing.arena, ListArena) else "mixed armies"
    points = pricing.budget_at(pricing.fair)
    yield (
        f"Fitted to bouts between {pricing.fit.pairs} pairs of {armies} of about {points:,.0f} "
        f"points, and {telling.scaled(pricing)}. What only a table rewards, such as taking objectives, is not priced"
        + (": ask with --on all for that." if choosing.two_sided(game) else ".")
    )
    if game.reads_abilities and len(game.factions.units) > 1 and not isinstance(pricing.arena, ListArena):
        yield "These armies mix factions. To keep each to one, add a [lists] table to the game file, even an empty one."
    yield from telling.cautions(pricing, tables)
    if unmatched := [game.names.side(row["army"]) for row in tables["break_even"].records() if row["even_at"] is None]:
        yield f"No head count is even with {listed(unmatched, 'or')}, so take such a unit's cost as rough."
    if apart := _unlike_their_costs(tables):
        yield (
            f"Head counts set one kind of unit against another, and costs hold for mixed armies. The two differ for "
            f"{listed(map(game.names.unit, apart), most=3)}."
        )
    if tables["break_even"].column("even_at_if_second").shown:
        yield "It matters which side is named first, so each cost is a compromise between the two seats."
    if "best" in tables and (none := [name for name in ("dominated", "cycles") if not tables[name].rows]):
        what = {"dominated": "no unit is dominated", "cycles": "no three units beat each other in a circle"}
        yield opening(listed(what[name] for name in none)) + "."
