"""Factions' scores against the band that they should be in."""

from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes

from fairfight.reports import style

Rows = Sequence[Mapping[str, Any]]


def height(factions: int) -> float:
    return 1.25 + 0.42 * factions


def draw(
    ax: Axes, series: Mapping[str, Rows], factions: Sequence[str], band: Sequence[float], *, key: bool = True
) -> None:
    """A row for each faction, with a mark in it for each series."""
    marks = []
    for number, rows in enumerate(series.values()):
        places = [factions.index(row["faction"]) + 0.3 * (number - (len(series) - 1) / 2) for row in rows]
        scores = [row["score"] for row in rows]
        look: dict[str, Any] = style.series(number) | {"linestyle": "none"}
        style.whiskers(ax, places, scores, "x")
        marks += ax.plot([it.value for it in scores], places, **look, markersize=6.5, zorder=3, clip_on=False)
    ax.axvspan(band[0], band[1], color=style.BAND, linewidth=0, zorder=0)
    style.name_rows(ax, [style.label(name, 22) for name in factions])
    style.share_axis(ax, "x")
    if key:
        ax.set_xlabel(f"wins against the others, with a draw as half; {band[0]:.0%} to {band[1]:.0%} is shaded")
        style.legend(ax, marks, list(series), loc="lower right", bbox_to_anchor=(1, 1), ncols=2, borderaxespad=0)
