"""Tactic against tactic as a heat map, over who wins under the best play."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from fairfight.analysis.answer import Answer
from fairfight.reports import heatmap, panels, style


def size(answer: Answer) -> tuple[float, float]:
    width, height = heatmap.size(answer.table)
    return max(8, width), height + _below(answer)


def _below(answer: Answer) -> float:
    return 0.9 + 0.45 * len(answer.tables["verdicts"].rows)


def draw(answer: Answer, ax: Axes) -> None:
    teams, mix = answer.details["teams"], answer.tables["mix"].records()
    heatmap.draw(answer.table, ax, f"{teams[0]} wins")
    for team, axis, names in zip(teams, (ax.yaxis, ax.xaxis), heatmap.axes_of(answer.table), strict=True):
        used = {row["tactic"] for row in mix if row["team"] == team and row["share"].value >= 0.005}
        for tick, name in zip(axis.get_ticklabels(), names, strict=False):
            tick.set_fontweight("bold" if name in used else "normal")
        axis.set_label_text(style.label(f"{team} plays", 36))
    ax.set_title("Tactics in bold are in their side's best mix")


def compose(answer: Answer, figure: Figure) -> Axes:
    top, bottom = panels.bands(figure, heatmap.size(answer.table)[1], _below(answer))
    main, ax, verdicts = top.add_subplot(), bottom.add_subplot(), answer.tables["verdicts"]
    draw(answer, main)
    panels.share_bars(ax, verdicts["when"], verdicts["win"], [style.colour(0)] * len(verdicts.rows))
    style.share_axis(ax, "x")
    ax.set_title(style.label(f"How often {answer.details['teams'][0]} wins, when", 60, 1))
    return main
