"""Tactic against tactic as a heat map, over who wins under the best play."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from fairfight.analysis.answer import Answer
from fairfight.analysis.questions.tactics.plays import camps
from fairfight.analysis.tables.fight import win_column
from fairfight.analysis.wording import does, percent
from fairfight.reports import style
from fairfight.reports.parts import heatmap, panels

ROOM_FOR_A_FIGURE = 0.14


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
    _verdicts(answer, bottom.add_subplot())
    return main


def _verdicts(answer: Answer, ax: Axes) -> None:
    """The first side's wins grow from the left, and the others' from the right, over the draws."""
    table, sides = answer.tables["verdicts"], answer.details["sides"]
    places, bars, colours = range(len(table.rows)), {}, style.side_colours(sides)
    ax.barh(places, 1, 0.62, color=style.FAINT)
    starts = [1.0] * len(places)
    for side in reversed(range(len(sides))):
        shares = table[win_column(side)]
        starts = [start - share.value if side else 0 for start, share in zip(starts, shares, strict=True)]
        bars[side] = ax.barh(places, [share.value for share in shares], 0.62, starts, color=colours[side])
        for place, start, share in zip(places, starts, shares, strict=True):
            if share.value > ROOM_FOR_A_FIGURE:
                ink = style.ink_on(colours[side])
                ax.text(start + share.value / 2, place, percent(share), ha="center", va="center", color=ink)
    ax.set_yticks(places, [style.label(when, 34) for when in table["when"]])
    ax.set_ylim(len(places) - 0.4, -0.6)
    ax.tick_params(axis="y", length=0)
    style.share_axis(ax, "x", sides=len(sides))
    ax.set_title("Who wins")
    handles = [bars[side] for side in range(len(sides))]
    style.legend(ax, handles, sides, loc="lower right", bbox_to_anchor=(1, 1), ncols=len(sides), borderaxespad=0)
