"""Win rates against one thing as curves with their bands, or against two as a heat map; and so for each measure."""

import math
from collections.abc import Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from fairfight.analysis.answer import Answer, Estimate
from fairfight.analysis.playing.played import OWN
from fairfight.analysis.wording import written
from fairfight.reports import style
from fairfight.reports.parts import heatmap, panels

MOST_MEASURES, MOST_CURVES, COLUMNS = 6, 6, 3
_DRAWS = {"color": style.MUTED, "marker": "x", "linestyle": ":"}


def size(answer: Answer) -> tuple[float, float]:
    width, height = heatmap.size(answer.table) if answer.table.grid else style.SIZE
    return width, height + _below(answer)


def _measures(answer: Answer) -> list[str]:
    return list(answer.details.get("measures", ()))


def _below(answer: Answer) -> float:
    return 2.4 * math.ceil(len(_measures(answer)[:MOST_MEASURES]) / COLUMNS)


def compose(answer: Answer, figure: Figure) -> Axes:
    if not (names := _measures(answer)[:MOST_MEASURES]):
        draw(answer, main := figure.add_subplot())
        return main
    top, bottom = panels.bands(figure, size(answer)[1] - _below(answer), _below(answer))
    draw(answer, main := top.add_subplot())
    for place, name in enumerate(names, 1):
        ax = bottom.add_subplot(math.ceil(len(names) / COLUMNS), min(COLUMNS, len(names)), place)
        _measure(answer, name, ax, has_key=place == 1)
    style.say_left_out(ax, len(names), len(_measures(answer)), "measures", "the first", 30)
    return main


def _measure(answer: Answer, name: str, ax: Axes, has_key: bool) -> None:
    """Against the first thing that is varied, with a curve for each of some values of a second."""
    table, (along, *second) = answer.table, answer.details["varied"]
    curves: dict[str, list[dict[str, Any]]] = {}
    for row in table.records():
        curves.setdefault(written(row[second[0]]) if second else "", []).append(row)
    shown, handles = list(curves)[:: math.ceil(len(curves) / MOST_CURVES)], []
    for number, rows in enumerate(map(curves.__getitem__, shown)):
        places, in_order = _places(values := [row[along] for row in rows])
        look = style.series(number) | {"color": style.colour(number + 2)}
        handles.append((_curve if in_order else _dots)(ax, places, [row[name] for row in rows], look))
    _shade(answer, OWN + name.removeprefix(OWN), ax)
    _mark_places(ax, values, 30 if _measures(answer)[1:] else 76)
    if table.column(name).kind == "share":
        style.share_axis(ax, "y", sides=None)
        ax.set_ylim(-0.02, 1.02)
    ax.set(title=style.label(table.column(name).heading, 26, 1), xlabel=style.label(table.column(along).heading, 30))
    if second and has_key:
        title = style.label(table.column(second[0]).heading, 20, 1)
        style.legend(ax, handles, shown, title=title, fontsize=7, title_fontsize=7, ncols=2)


def _shade(answer: Answer, measure: str, ax: Axes) -> list[Artist]:
    """Its band, if it has one. An open end runs to the edge."""
    if measure not in (bands := answer.details.get("bands", {})):
        return []
    (low, high), (bottom, top) = bands[measure], ax.get_ylim()
    ends = min(bottom, 0, high or 0) if low is None else low, max(top, 1, low or 0) if high is None else high
    return [ax.axhspan(*ends, color=style.MUTED, alpha=0.15, linewidth=0, zorder=0)]


def _places(values: Sequence[Any]) -> tuple[Sequence[float], bool]:
    """Where each goes along the bottom, and whether they have an order."""
    numbers = all(type(value) in (int, float) for value in values)
    in_order = len(values) > 1 and (numbers or all(any(map(str.isdigit, str(value))) for value in values))
    return values if numbers else range(len(values)), in_order


def draw(answer: Answer, ax: Axes) -> None:
    table = answer.table
    varied = [table.column(name) for name in answer.details["varied"]]
    if table.grid:
        heatmap.draw(table, ax, table.column("win").heading)
        ax.set(ylabel=style.label(varied[0].heading, 40), xlabel=style.label(varied[1].heading, 70))
        return
    values = table[varied[0].name]
    shares = [it for it in table.columns if it.kind == "share" and it.shown and it.name not in _measures(answer)]
    places, in_order = _places(values)
    handles, colours = [], style.side_colours(answer.details["sides"])
    for number, column in enumerate(shares):
        look = _DRAWS if column.name == "draw" else style.series(number) | {"color": colours[number]}
        beside = 0 if places is values or in_order else 0.12 * (number - (len(shares) - 1) / 2)
        handles.append((_curve if in_order else _dots)(ax, [p + beside for p in places], table[column.name], look))
    _mark_places(ax, values, 76)
    style.share_axis(ax, "y", sides=len(colours))
    ax.set_ylim(-0.02, 1.02)
    ax.set(xlabel=style.label(varied[0].heading, 70), ylabel="share of games")
    band = _shade(answer, "win", ax)
    handles, names = [*handles, *band], [*(column.heading for column in shares), *["wanted"] * len(band)]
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


def _mark_places(ax: Axes, values: Sequence[Any], letters: int) -> None:
    """On an axis that has room for so many `letters`."""
    if _places(values)[0] is not values:
        places = range(0, len(values), 1 + len(values) // (letters // 3))
        ax.set_xticks(places, [style.label(written(values[it]), max(5, letters // len(places)), 3) for it in places])
        ax.set_xlim(-0.5, len(values) - 0.5)
    elif all(type(value) is int for value in values):
        style.whole_numbers(ax)
