"""An answer's tables as charts for the page to draw. A kind of answer with no recipe here has its estimates charted."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from fairfight.analysis.answer import Answer, Estimate, Kind, Table
from fairfight.analysis.wording import opening, written

MOST_BARS, MOST_MARKS, MOST_GUESSED = 40, 2_500, 3
RARE = 0.001
"""Columns this much lower than the highest are left off the ends."""


class Recipe(NamedTuple):
    table: str
    value: str
    labels: tuple[str, ...]
    form: Literal["bars", "columns", "lines", "heat"] = "bars"
    series: str = ""
    """The column that parts the lines, or that goes down a heat map."""
    against: str = ""
    """A column to mark on each bar, such as the cost that a unit has now."""
    title: str = ""


_FIGHT = (
    Recipe("wins", "win", ("side",), title="Who wins"),
    Recipe("fights", "win", ("fight",)),
    Recipe("rounds", "share", ("round",), "columns", title="The round in which it ends"),
    Recipe("score", "points", ("round",), "lines", "side"),
    Recipe("units", "damage_dealt", ("side", "unit"), title="Damage dealt in an average game"),
)
_STEP = ("stat", "old", "new")
_LABELS: Mapping[tuple[str, ...], str] = {_STEP: "{}: {} to {}", ("player", "opponent"): "{} against {}"}
RECIPES: Mapping[str, Sequence[Recipe]] = {
    **dict.fromkeys(("bout", "skirmish", "run"), _FIGHT),
    "odds": [Recipe("chances", "chance", ("value",), "columns")],
    "volley": [Recipe(it, "chance", (it,), "columns") for it in ("damage", "slain")],
    "weights": [Recipe("weights", "change", _STEP, title="What each step does to the first side's wins")],
    "tune": [Recipe("fixes", "win", ("in_words",), title="The first side's wins, with each fix")],
    "rulings": [Recipe("rulings", "change", ("ruling", "choice"), title="What each does to the first side's wins")],
    "compare": [Recipe("matchups", "change", ("matchup",), title="The change in the first side's wins")],
    "cost": [
        Recipe(it, "fair_cost", (thing,), against="cost") for it, thing in (("costs", "unit"), ("upgrades", "upgrade"))
    ],
    "factions": [
        Recipe("factions", "score", ("faction",), title="With typical lists, a draw counting half"),
        Recipe("matchups", "win", ("against",), "heat", "faction", title="How often the faction on the left wins"),
        Recipe("best", "score", ("faction",), title="With each faction's best lists"),
    ],
    "skill": [
        Recipe("ladder", "win", ("player", "opponent"), title="How often the better player wins"),
        Recipe("levels", "win", ("players",), title="The first side's wins, with the same player on every side"),
    ],
    "prices": [Recipe("factions", "score", ("faction", "prices"), title="Each faction's score, now and after")],
    "break_even": [Recipe("tried", "win", ("count",), "lines", "unit")],
    "check": [Recipe("targets", "value", ("matchup", "what"))],
}


def charts(answer: Answer, watches: Mapping[str, Sequence[Any]]) -> list[dict[str, Any]]:
    """`watches` has, for each row of some tables, how to find a game behind it."""
    recipes = _of_a_sweep(answer) if answer.kind == "sweep" else RECIPES.get(answer.kind)
    found = []
    for recipe in list(_guessed(answer))[:MOST_GUESSED] if recipes is None else recipes:
        if not ((table := answer.tables.get(recipe.table)) and table.rows):
            continue
        value, most = table.column(recipe.value), MOST_BARS if recipe.form == "bars" else MOST_MARKS
        kind: Kind = "share" if value.kind == "chance" or answer.kind == "check" else value.kind
        if marks := list(_marks(table, recipe, kind, watches.get(recipe.table, ()))):
            found.append(
                {
                    "form": recipe.form,
                    "title": recipe.title or table.title or opening(value.heading),
                    "kind": kind,
                    "along": table.column(recipe.labels[0]).heading,
                    "down": recipe.series and table.column(recipe.series).heading,
                    "against": recipe.against and table.column(recipe.against).heading,
                    "isOdds": recipe.value in ("win", "mean_win", "score"),
                    "marks": marks[:most],
                    "leftOut": max(0, len(marks) - most),
                }
            )
    return found


def _of_a_sweep(answer: Answer) -> list[Recipe]:
    first, *second = answer.details["varied"]
    wins, *others = (
        Recipe("sweep", it, (first,), "lines", "".join(second), title=opening(answer.table.column(it).heading))
        for it in ("win", *["mean_rounds"] * (not second), *answer.details.get("measures", ()))
    )
    return [wins._replace(labels=tuple(second), form="heat", series=first) if second else wins, *others]


def _guessed(answer: Answer) -> Iterator[Recipe]:
    for name, table in answer.tables.items():
        shown = [it for it in table.columns if it.shown]
        first = next((place for place, it in enumerate(shown) if it.kind in ("share", "points", "amount")), 0)
        if table.grid and table.column(table.grid[2]).kind == "share":
            yield Recipe(name, table.grid[2], (table.grid[1],), "heat", table.grid[0])
        elif table.shown and first and len(table.rows) > 1 and not table.grid:
            title = ": ".join(filter(None, (table.title, shown[first].heading)))
            yield Recipe(name, shown[first].name, tuple(it.name for it in shown[:first][:2]), title=opening(title))


def _marks(table: Table, recipe: Recipe, kind: Kind, watches: Sequence[Any]) -> Iterator[dict[str, Any]]:
    rows = [it for it in enumerate(table.records()) if it[1][recipe.value] is not None]
    rows = [it for it in rows if kind != "share" or it[1].get("is_a_share", True)]
    if recipe.form == "columns" and rows:
        heights = [_estimate(row[recipe.value]).value for _, row in rows]
        least = max(heights) * RARE
        seen = [place for place, it in enumerate(heights) if it >= least]
        rows = rows[seen[0] : seen[-1] + 1]
    is_the_wins = (recipe.table, recipe.labels) == ("wins", ("side",))
    for place, row in rows:
        labels = [written(row[it]) for it in recipe.labels if row[it] is not None]
        pattern = _LABELS.get(recipe.labels) if len(labels) == len(recipe.labels) else None
        label = pattern.format(*labels) if pattern else ", ".join(labels)
        yield _mark(label, row[recipe.value], kind) | {
            "series": written(row[recipe.series]) if recipe.series else "",
            "side": place if is_the_wins else None,
            "against": row[recipe.against] if recipe.against else None,
            "band": [row["band_from"], row["band_to"]] if "band_from" in row else None,
            "games": row.get("n"),
            "watch": watches[place] if watches else None,
        }
    if is_the_wins and (draw := rows[0][1].get("draw")) and draw.value:
        yield _mark("A draw", draw, kind) | {"series": "", "side": -1, "watch": {"winner": "draw"} if watches else None}


def _mark(label: str, cell: Estimate | float, kind: Kind) -> dict[str, Any]:
    value, low, high = estimate = _estimate(cell)
    ends = {"low": low if math.isfinite(low) else value, "high": high if math.isfinite(high) else value}
    brief = written(estimate.rounded({"amount": 2, "points": 4}.get(kind, 3)), kind, interval=False)
    return {"label": label, "value": value, **ends, "text": written(cell, kind), "brief": brief}


def _estimate(cell: Estimate | float) -> Estimate:
    return cell if isinstance(cell, Estimate) else Estimate.exactly(cell)
