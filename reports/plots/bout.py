"""A bout: who wins, with how many left, and after how long."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from fairfight.analysis.answer import Answer
from fairfight.reports.parts import panels


def size(answer: Answer) -> tuple[float, float]:
    return 8, 5


def draw(answer: Answer, ax: Axes) -> None:
    panels.wins(answer, ax)


def compose(answer: Answer, figure: Figure) -> Axes:
    top, bottom = panels.bands(figure, 2, 3)
    main = top.add_subplot()
    draw(answer, main)
    panels.survivors(answer, bottom.add_subplot(1, 2, 1))
    panels.length(answer, bottom.add_subplot(1, 2, 2))
    return main
