"""Panels on a game that is played for points."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import SubFigure

from fairfight.analysis.answer import Answer
from fairfight.reports import style

MOST_BARS = 12


def height(answer: Answer) -> float:
    """In inches. 0 if nothing can score."""
    return max(2.4, 0.9 + 0.2 * len(_units(answer))) if "score" in answer.tables else 0


def draw(answer: Answer, figure: SubFigure) -> None:
    has_objectives = "objectives" in answer.tables
    widths = [3, *[3] * has_objectives, 4.4]
    *parts, by_unit = figure.subfigures(1, len(widths), width_ratios=widths, squeeze=False).flat
    _score(answer, parts[0].add_subplot())
    if has_objectives:
        _held(answer, parts[1].add_subplot())
    points, damage = by_unit.subplots(1, 2, sharey=True)
    _by_unit(answer, points, "scored", "Points scored")
    _by_unit(answer, damage, "damage_dealt", "Damage dealt")
    style.say_left_out(points, len(_units(answer)), len(answer.tables["units"].rows), "squads", "the best", 24)


def _colours(answer: Answer) -> dict[str, str]:
    return dict(zip(answer.table["side"], style.side_colours(answer.table["side"]), strict=True))


def _score(answer: Answer, ax: Axes) -> None:
    lines, colours = [], _colours(answer)
    for number, (side, colour) in enumerate(colours.items()):
        rows = [row for row in answer.tables["score"].records() if row["side"] == side]
        rounds = [0, *(row["round"] for row in rows)]
        values, lows, highs = zip((0, 0, 0), *(row["points"] for row in rows), strict=True)
        ax.fill_between(rounds, lows, highs, color=colour, alpha=0.25, linewidth=0)
        look: dict[str, Any] = style.series(number) | {"color": colour}
        lines += ax.plot(rounds, values, **look, markersize=4)
    style.whole_numbers(ax)
    ax.set(title="The score", xlabel="round", ylabel="mean points", ylim=(0, max(1, ax.get_ylim()[1])))
    style.legend(ax, lines, list(colours), loc="upper left", fontsize=8, borderaxespad=0)


def _held(answer: Answer, ax: Axes) -> None:
    table, colours = answer.tables["objectives"], _colours(answer)
    every = list(dict.fromkeys(table["objective"]))
    names, width = every[:MOST_BARS], 0.8 / len(colours)
    for number, (side, colour) in enumerate(colours.items()):
        held = [row["rounds_held"] for row in table.records() if row["side"] == side][:MOST_BARS]
        places = [place + (number - (len(colours) - 1) / 2) * width for place in range(len(names))]
        ax.barh(places, [it.value for it in held], width, color=colour)
        style.whiskers(ax, places, held, "x")
    _name_rows(ax, names)
    ax.set(title="Who holds what", xlabel="rounds", xlim=(0, max(1, ax.get_xlim()[1])))
    style.say_left_out(ax, len(names), len(every), "objectives", "the first", 30)


def _units(answer: Answer) -> list[dict[str, Any]]:
    """Of too many, those that score most."""
    rows = answer.tables["units"].records()
    best = sorted(range(len(rows)), key=lambda number: -abs(rows[number]["scored"].value))[:MOST_BARS]
    return [rows[number] for number in sorted(best)]


def _by_unit(answer: Answer, ax: Axes, column: str, title: str) -> None:
    rows, colours = _units(answer), _colours(answer)
    amounts = [row[column] for row in rows]
    ax.barh(range(len(rows)), [it.value for it in amounts], 0.7, color=[colours[row["side"]] for row in rows])
    style.whiskers(ax, range(len(rows)), amounts, "x")
    _name_rows(ax, [row["unit"] for row in rows])
    ax.set_xlim(min(0, *(it.low for it in amounts)), max(1, ax.get_xlim()[1]))
    ax.set_title(title)


def _name_rows(ax: Axes, names: Sequence[str]) -> None:
    style.name_rows(ax, [style.label(name, 16, 1) for name in names], size=8)
