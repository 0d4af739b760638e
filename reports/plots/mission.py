"""How a skirmish's points are scored. A report draws this apart from the rest, so that neither is too tall."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from fairfight.analysis.answer import Answer
from fairfight.reports.parts import mission, panels


def size(answer: Answer) -> tuple[float, float]:
    return 10, mission.height(answer)


def compose(answer: Answer, figure: Figure) -> Axes:
    [band] = panels.bands(figure, 1)
    mission.draw(answer, band)
    return figure.axes[0]
