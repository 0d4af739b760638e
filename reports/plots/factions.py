"""How each faction scores with typical lists and with its best, over the same for each mission."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from fairfight.analysis.answer import Answer
from fairfight.analysis.questions.factions.standings import BAND
from fairfight.reports import style
from fairfight.reports.parts import panels, standings

MOST_MISSIONS = 4
_LISTS = {"typical": "factions", "best": "best"}


def _missions(answer: Answer) -> list[str]:
    every = list(dict.fromkeys(answer.tables["missions"]["mission"]))
    return every if every[1:] else []


def _heights(answer: Answer) -> list[float]:
    height = standings.height(len(answer.table.rows))
    return [height, *[0.8 * height] * bool(_missions(answer))]


def size(answer: Answer) -> tuple[float, float]:
    return 8, sum(_heights(answer))


def draw(answer: Answer, ax: Axes) -> None:
    series = {f"{lists} lists": answer.tables[it].records() for lists, it in _LISTS.items() if it in answer.tables}
    standings.draw(ax, series, answer.table["faction"], BAND)


def compose(answer: Answer, figure: Figure) -> Axes:
    top, *below = panels.bands(figure, *_heights(answer))
    draw(answer, main := top.add_subplot())
    rows, missions = answer.tables["missions"].records(), _missions(answer)
    axes = list(below[0].subplots(1, min(len(missions), MOST_MISSIONS), squeeze=False).flat) if below else []
    for ax, mission in zip(axes, missions, strict=False):
        own = [row for row in rows if row["mission"] == mission]
        series = {
            lists: [row for row in own if row["lists"] == lists] for lists in dict.fromkeys(it["lists"] for it in own)
        }
        standings.draw(ax, series, answer.table["faction"], BAND, key=False)
        ax.set_title(style.label(mission, 20), size=9)
        ax.set_xticks([0, 0.5, 1])
        ax.tick_params(labelleft=ax is axes[0])
    for ax in axes[:1]:
        style.say_left_out(ax, len(axes), len(missions), "missions", "the first", 24)
    return main
