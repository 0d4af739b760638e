"""Win rates against one thing as curves with their bands, or against two as a heat map."""

from collections.abc import Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes

from fairfight.analysis.answer import Answer, Estimate
from fairfight.analysis.wording import written
from fairfight.reports import style
from fairfight.reports.parts import heatmap

_DRAWS = {"color": style.MUTED, "marker": "x", "linestyle": ":"}


def size(answer: Answer) -> tuple[float, float]:
    return heatmap.size(answer.table) if answer.table.grid else style.SIZE


def draw(answer: Answer, ax: Axes) -> None:
    table = answer.table
    varied = [table.column(name) for name in answer.details["varied"]]
    if table.grid:
        heatmap.draw(table, ax, table.column("win").heading)
        ax.set(ylabel=style.label(varied[0].heading, 40), xlabel=style.label(varied[1].heading, 70))
        return
    values = table[varied[0].name]
    shares = [column for column in table.columns if column.kind == "share" and column.shown]
    numbers = all(type(value) in (int, float) for value in values)
    places = values if numbers else list(range(len(values)))
    in_order = len(values) > 1 and (numbers or all(any(map(str.isdigit, str(value))) for value in values))
    handles, colours = [], style.side_colours(answer.details["sides"])
    for number, column in enumerate(shares):
        look = _DRAWS if column.name == "draw" else style.series(number) | {"color": colours[number]}
        beside = 0 if numbers or in_order else 0.12 * (number - (len(shares) - 1) / 2)
        handles.append((_curve if in_order else _dots)(ax, [p + beside for p in places], table[column.name], look))
    if not numbers:
        _name_places(ax, values)
    elif all(type(value) is int for value in values):
        style.whole_numbers(ax)
    style.share_axis(ax, "y", sides=len(colours))
    ax.set_ylim(-0.02, 1.02)
    ax.set(xlabel=style.label(varied[0].heading, 70), ylabel="share of games")
    names = [column.heading for column in shares]
    style.legend(ax, handles, names, loc="lower left", bbox_to_anchor=(0, 1), ncols=3, borderaxespad=0.2)


def _curve(ax: Axes, places: Sequence[float], shares: Sequence[Estimate], look: dict[str, Any]) -> Artist:
    along, ordered = zip(*sorted(zip(places, shares, strict=True)), strict=True)
    values, lows, highs = zip(*ordered, strict=True)
    ax.fill_between(along, lows, highs, color=look["color"], alpha=0.25, linewidth=0)
    return ax.plot(along, values, **look, linewidth=1.6, markersize=4, markevery=1 + len(along) // 50)[0]


def _dots(ax: Axes, places: Sequence[float], shares: Sequence[Estimate], look: dict[str, Any]) -> Artist:
    """For choices that have no order, which a line would suggest."""
    style.whiskers(ax, places, shares, "y")
    look = look | {"linestyle": ""}
    return ax.plot(places, [share.value for share in shares], **look, markersize=8, zorder=1.9)[0]


def _name_places(ax: Axes, values: Sequence[Any]) -> None:
    places = range(0, len(values), 1 + len(values) // 25)
    ax.set_xticks(places, [style.label(written(values[place]), max(5, 76 // len(places)), 3) for place in places])
    ax.set_xlim(-0.5, len(values) - 0.5)
