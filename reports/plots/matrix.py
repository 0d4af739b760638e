"""Every unit against every other, as a heat map."""

from matplotlib.axes import Axes

from fairfight.analysis.answer import Answer
from fairfight.reports.parts import heatmap


def size(answer: Answer) -> tuple[float, float]:
    return heatmap.size(answer.table)


def draw(answer: Answer, ax: Axes) -> None:
    heatmap.draw(answer.table, ax, "the unit on the left wins")
    ax.set_xlabel("against")
