"""The leading findings, each beside a bar for its importance."""

from matplotlib.axes import Axes

from fairfight.analysis.answer import Answer
from fairfight.reports import style
from fairfight.reports.parts import panels

MOST = 10


def size(answer: Answer) -> tuple[float, float]:
    return 8, 0.8 + 0.55 * max(1, min(MOST, len(answer.table.rows)))


def draw(answer: Answer, ax: Axes) -> None:
    rows = answer.table.records()[:MOST]
    if not rows:
        panels.nothing(ax, "Nothing stands out.")
        return
    ax.barh(range(len(rows)), [row["importance"] for row in rows], 0.5, color=style.colour(0))
    for place, row in enumerate(rows):
        words = style.label(row["finding"], 84, 3)
        ax.text(1.06, place, words, transform=ax.get_yaxis_transform(), va="center", size=8.5)
    ax.set_yticks(range(len(rows)), [row["topic"] for row in rows])
    ax.set(xlim=(0, 1), ylim=(len(rows) - 0.5, -0.5), xlabel="importance")
    ax.set_xticks([0, 1], ["low", "high"])
    style.say_left_out(ax, len(rows), len(answer.table.rows), "findings", "the first", width=24)
    ax.tick_params(axis="y", length=0)
