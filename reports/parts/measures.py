"""A designer's own measures, each on a scale of its own."""

import math

from matplotlib.axes import Axes
from matplotlib.figure import SubFigure

from fairfight.analysis.answer import Answer, Estimate
from fairfight.reports import style

MOST_SHOWN, COLUMNS = 12, 3


def height(answer: Answer) -> float:
    """In inches. 0 if it has none."""
    count = len(answer.tables["measures"].rows) if "measures" in answer.tables else 0
    return 0.95 * math.ceil(min(MOST_SHOWN, count) / COLUMNS) + 0.25 * (count > MOST_SHOWN)


def draw(answer: Answer, figure: SubFigure) -> None:
    every = answer.tables["measures"].records()
    rows = every[:MOST_SHOWN]
    for place, row in enumerate(rows, 1):
        ax = figure.add_subplot(math.ceil(len(rows) / COLUMNS), min(COLUMNS, len(rows)), place)
        _bar(ax, row["value"], row["is_a_share"])
        ax.set_title(f"{style.label(row['measure'], 16, 1)}: {row['found']}", size=9)
    style.say_left_out(ax, len(rows), len(every), "measures", "the first", 50)


def _bar(ax: Axes, value: Estimate, is_a_share: bool) -> None:
    ax.barh(0, value.value, 0.6, color=style.colour(2))
    style.whiskers(ax, [0], [value], "x")
    ax.set(yticks=[], ylim=(-0.5, 0.5))
    ax.tick_params(labelsize=8)
    if is_a_share:
        style.share_axis(ax, "x", sides=None)
    else:
        ax.set_xlim(min(0, 1.15 * value.low), max(1.15 * value.high, 0 if value.low < 0 else 1))
