"""Tactic against tactic as a heat map, over who wins under the best play."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from fairfight.analysis.answer import Answer
from fairfight.analysis.wording import percent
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
    main = top.add_subplot()
    draw(answer, main)
    _verdicts(answer, bottom.add_subplot())
    return main


def _verdicts(answer: Answer, ax: Axes) -> None:
    """The first side's wins grow from the left, and its opponent's from the right, over the draws."""
    table, teams = answer.tables["verdicts"], answer.details["teams"]
    places, bars = range(len(table.rows)), []
    ax.barh(places, 1, 0.62, color=style.FAINT)
    for side, (name, colour) in enumerate(zip(("win", "loss"), style.side_colours(teams), strict=True)):
        shares = table[name]
        bars.append(ax.barh(places, [share.value * (-1) ** side for share in shares], 0.62, left=side, color=colour))
        for place, share in zip(places, shares, strict=True):
            ink, align = style.ink_on(colour) if share.value > 0.14 else style.INK, ("left", "right")[side]
            inset = 0.01 + share.value * (share.value <= 0.14)
            ax.text(abs(side - inset), place, percent(share), ha=align, va="center", color=ink)
    ax.set_yticks(places, [style.label(when, 34) for when in table["when"]])
    ax.set_ylim(len(places) - 0.4, -0.6)
    ax.tick_params(axis="y", length=0)
    style.share_axis(ax, "x")
    ax.set_title("Who wins")
    style.legend(ax, bars, teams, loc="lower right", bbox_to_anchor=(1, 1), ncols=2, borderaxespad=0)
