"""Each fight's wins under every other way of playing it, a row for each factor, over its target."""

from itertools import groupby
from typing import Any

from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from fairfight.analysis.answer import Answer
from fairfight.analysis.questions.holds import is_a_flip
from fairfight.reports import style

MOST_FIGHTS = 6
_LOOKS: dict[str, dict[str, Any]] = {
    "no clear flip": {
        "marker": "o",
        "color": style.COLOURS[0],
        "markersize": 5,
        "alpha": 0.75,
        "linestyle": "",
    },
    "the verdict flips": {"marker": "X", "color": style.COLOURS[5], "markersize": 8, "linestyle": ""},
}

Rows = list[dict[str, Any]]


def _fights(answer: Answer) -> list[list[Rows]]:
    """Each fight's rows, by factor. Of too many, first those that flip."""
    fights = [list(rows) for _, rows in groupby(answer.table.records(), lambda row: row["matchup"])]
    fights.sort(key=lambda rows: not any(map(is_a_flip, rows)))
    return [[list(own) for _, own in groupby(rows, lambda row: row["factor"])] for rows in fights[:MOST_FIGHTS]]


def size(answer: Answer) -> tuple[float, float]:
    return 8, 1 + 0.2 * sum(len(factors) + 1.3 for factors in _fights(answer))


def draw(answer: Answer, ax: Axes) -> None:
    fights, top, labels = _fights(answer), 0.0, {}
    for factors in fights:
        first, ends = factors[0][0], (top + 0.5, top + len(factors) + 0.5)
        title = style.label(f"{first['matchup']}: wins of {first['side']}", 90, 1)
        look: dict[str, Any] = {"size": 8.5, "weight": "bold", "bbox": {"fc": "white", "ec": "none", "pad": 1}}
        ax.text(0.005, top - 0.1, title, va="center", **look).set_in_layout(False)
        if first["band_from"] is not None:
            ax.fill_betweenx(ends, first["band_from"], first["band_to"], color=style.BAND, linewidth=0)
        ax.plot([first["before"].value] * 2, ends, color=style.MUTED, linewidth=1.6)
        for place, rows in enumerate(factors, 1):
            labels[top + place] = rows[0]["factor"]
            style.whiskers(ax, [top + place] * len(rows), [row["after"] for row in rows], "x")
            for row in rows:
                ax.plot(row["after"].value, top + place, **[*_LOOKS.values()][is_a_flip(row)], zorder=3, clip_on=False)
        top += len(factors) + 1.3
    ax.set_yticks(list(labels), list(labels.values()))
    ax.set_ylim(top - 0.6, -0.7)
    ax.tick_params(axis="y", length=0)
    style.share_axis(ax, "x", sides=None)
    style.say_left_out(ax, len(fights), len(set(answer.table["matchup"])), "fights", "first any that flip")
    handles = [Line2D([], [], **look) for look in _LOOKS.values()]
    style.legend(ax, handles, list(_LOOKS), loc="lower right", bbox_to_anchor=(1, 1), ncols=2, borderaxespad=0)
