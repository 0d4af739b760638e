"""What should each unit, upgrade and ability cost, going by whole games of some scenarios?"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from fairfight.analysis import provenance
from fairfight.analysis.answer import Answer, Column, Table
from fairfight.analysis.lists import choosing
from fairfight.analysis.lists.arena import ListArena
from fairfight.analysis.lists.armies import Costs
from fairfight.analysis.playing.sampling import Sampling
from fairfight.analysis.questions.cost import telling, trials
from fairfight.analysis.questions.cost.depending import depending
from fairfight.analysis.questions.cost.formula import MEAN, price_formula
from fairfight.analysis.questions.cost.pricing import Pricing, Wave
from fairfight.analysis.wording import does, listed, number, opening
from fairfight.sim.errors import InputError, Place
from fairfight.sim.gamefile.game import Game
from fairfight.sim.gamefile.names import Names

WAVES = (Wave(3, 24), Wave(4, 32), Wave(23, 200))
QUICK_WAVES = (Wave(3, 12), Wave(9, 28))
UNSEEN_PAIRS, FEWEST_UNSEEN = 32, 16
"""Each pair plays every mission, so several missions have fewer."""


def table_prices(
    game: Game,
    sampling: Sampling,
    on: Sequence[str] | None = None,
    *,
    points: float | None = None,
    units: Sequence[str] | None = None,
    against: str | None = None,
    thorough: bool = True,
) -> Answer:
    """Over every scenario for two teams, unless some are named. Unless it is `thorough`, it plays fewer lists, and
    leaves out abilities and what depends on what."""
    missions, points = choosing.missions_of(game, on or [choosing.ALL]), choosing.checked_points(game, points)
    chosen = choosing.units_for_lists(game, missions)
    asked = [*map(game.unit_id, units or chosen), *([game.unit_id(against)] if against else [])]
    chosen = choosing.with_the_required(game, asked, chosen)
    if len(chosen) < 2:
        raise InputError("there are not two units to price against each other", "Add one.", Place(game.id))
    arena = ListArena(choosing.catalogue_of(game, chosen, abilities=thorough), sampling, missions)
    if against and len(arena.catalogue.given) > len(arena.catalogue.upgrades):
        fix = "Leave it out: the file's costs set the scale."
        raise InputError("on a table, a unit to count in is only for a game with no costs", fix, Place(game.id))
    choosing.check_known_points(arena, points)

    def budget_at(costs: Costs) -> float:
        return points or choosing.usual_points(arena, costs)

    waves = WAVES if thorough else QUICK_WAVES
    unseen = max(FEWEST_UNSEEN, UNSEEN_PAIRS // len(missions)) // (1 if thorough else 5)
    with arena.foreseeing(sum(it.pairs(arena.catalogue.for_sale) for it in waves) + 4 * unseen * max(2, len(missions))):
        pricing = Pricing(arena, chosen.index(game.unit_id(against)) if against else None, budget_at, waves)
        tables = pricing.tables()
        if thorough:
            tables |= {"abilities": _abilities(pricing), "depends": depending(pricing)}
        tables |= price_formula(game, chosen, pricing.fair[: len(chosen)])
        tables |= trials.unseen_armies(pricing, unseen)
    scenarios = [game.document.spelling("scenarios", name) for name in missions]
    where = " on the table" if missions[1:] else f" in {game.names.fight(scenarios[0])}"
    origin = provenance.of_game(game, chosen, on=scenarios, points=points, range=None, units=units, against=against)
    origin = provenance.sampled(replace(origin, conventions=arena.conventions()), sampling, arena.n)
    headline = telling.of_mistakes(tables, where, game.names) or _headline(tables["costs"], where, game.names)
    notes = list(_notes(pricing, tables, listed(map(game.names.fight, scenarios), most=5)))
    return Answer("cost", headline, tables, origin, notes, pricing.summary(), {"at_range": where, "on": scenarios})


def _abilities(pricing: Pricing) -> Table:
    """What is fitted is the worth of lacking one."""
    catalogue = pricing.catalogue
    lacks = pricing.scale.estimates(pricing.fit)[catalogue.for_sale :]
    rows = [(name, lack.times(-1)) for name, lack in zip(catalogue.labels[catalogue.for_sale :], lacks, strict=True)]
    columns = [Column("ability"), Column("fair_cost", "amount", "part of its bearer's fair cost")]
    return Table("Abilities, for each figure", columns, sorted(rows, key=lambda row: -row[1].value))


def _headline(costs: Table, where: str, names: Names) -> str:
    top, *_, bottom = costs.records()
    most = f"{opening(does(names.unit(top['unit']), 'is'))} worth the most{where}, at {number(top['fair_cost'])}"
    least = f"{names.unit(bottom['unit'])} the least, at {number(bottom['fair_cost'])}"
    return "No unit is clearly mispriced. " * any(costs["cost"]) + f"{most}, and {least}."


def dependence(row: Mapping[str, Any], names: Names) -> str:
    """From a row of `depends`."""
    unit, change = names.unit(row["unit"]), row["change"]
    amount = f"{number(change.times(np.sign(change.value)))} points {'more' if change.value > 0 else 'less'}"
    if row["on"] == "copies":
        return f"Each {unit} in a list is worth {amount} than the one before."
    other = "other figure" if row["on"] == "anyone" else names.unit(row["by"])
    return f"A list's first {unit} is worth {amount} for each {other} beside it."


def _notes(pricing: Pricing, tables: Mapping[str, Table], scenarios: str) -> Iterator[str]:
    game = pricing.catalogue.game
    if "depends" in tables:
        yield from (dependence(row, game.names) for row in tables["depends"].records())
        if tables["depends"].rows:
            yield "So no one price is right for those. The table has their worth in a list drawn at random."
        else:
            yield "No unit's worth was seen to depend on another, or to change with each copy."
    size = f"{pricing.fit.pairs:,} pairs of legal lists of about {pricing.budget_at(pricing.fair):,.0f} points"
    yield f"Fitted to games of {scenarios} between {size}, and {telling.scaled(pricing)}."
    yield from telling.cautions(pricing, tables)
    if "formula" in tables:
        yield "The formula knows only stats and tags, so add what a new unit's weapons and abilities are worth."
        if MEAN in tables["formula"]["formula"][0]:
            yield f"For a name in it that starts with {MEAN}, put in the mean of those dice."
