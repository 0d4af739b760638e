"""The chances of a roll."""

from matplotlib.axes import Axes

from fairfight.analysis.answer import Answer
from fairfight.reports import style
from fairfight.reports.parts import panels


def draw(answer: Answer, ax: Axes) -> None:
    formula = style.label(answer.provenance.question["formula"], 80)
    panels.chances(ax, answer.table["value"], answer.table["chance"], formula)
