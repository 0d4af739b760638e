"""How each faction's best lists score, at the prices as they are and after the changes."""

from matplotlib.axes import Axes

from fairfight.analysis.answer import Answer
from fairfight.reports.parts import standings

_CALLED = {"now": "prices as they are", "after": "after the changes"}


def _factions(answer: Answer) -> list[str]:
    return list(dict.fromkeys(answer.tables["factions"]["faction"]))


def size(answer: Answer) -> tuple[float, float]:
    return 8, standings.height(len(_factions(answer)))


def draw(answer: Answer, ax: Axes) -> None:
    table = answer.tables["factions"]
    series = {
        _CALLED[it]: [row for row in table.records() if row["prices"] == it] for it in dict.fromkeys(table["prices"])
    }
    standings.draw(ax, series, _factions(answer), answer.details["band"])
