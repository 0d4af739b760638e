"""Tactic against tactic as a heat map, over who wins under the best play."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from fairfight.analysis.answer import Answer
from fairfight.analysis.questions.tactics.plays import camps
from fairfight.analysis.tables.fight import win_column
from fairfight.analysis.wording import does
from fairfight.reports import style
from fairfight.reports.parts import heatmap, panels


def size(answer: Answer) -> tuple[float, float]:
    width, height = heatmap.size(answer.table)
    return max(8, width), height + _below(answer)


def _below(answer: Answer) -> float:
    return 0.9 + 0.45 * len(answer.tables["verdicts"].rows)


def draw(answer: Answer, ax: Axes) -> None:
    teams, mix = camps(answer.details["sides"]), answer.tables["mix"].records()
    heatmap.draw(answer.table, ax, does(teams[0], "wins"))
    for team, axis, names in zip(teams, (ax.yaxis, ax.xaxis), heatmap.axes_of(answer.table), strict=True):
        used = {row["tactic"] for row in mix if row["side"] == team and row["share"].value >= 0.005}
        for tick, name in zip(axis.get_ticklabels(), names, strict=False):
            tick.set_fontweight("bold" if name in used else "normal")
        axis.set_label_text(style.label(does(team, "plays"), 36))
    ax.set_title("Tactics in bold are in their side's best mix")


def compose(answer: Answer, figure: Figure) -> Axes:
    top, bottom = panels.bands(figure, heatmap.size(answer.table)[1], _below(answer))
    main = top.add_subplot()
    draw(answer, main)
    table, sides, below = answer.tables["verdicts"], answer.details["sides"], bottom.add_subplot()
    shares = [table[win_column(side)] for side in range(len(sides))]
    panels.split_bars(below, table["when"], shares, sides, style.side_colours(sides))
    below.set_title("Who wins")
    return main
