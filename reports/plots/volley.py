"""A volley: its damage, the figures that it slays, and the attacks needed to put one out."""

from itertools import accumulate

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from fairfight.analysis.answer import Answer
from fairfight.reports import style
from fairfight.reports.parts import panels

ENOUGH = 0.99
"""A curve of attacks needed ends where it has come this near to its top."""


def size(answer: Answer) -> tuple[float, float]:
    return 8, 5.6 if "damage" in answer.tables else 3.2


def draw(answer: Answer, ax: Axes) -> None:
    if (table := answer.tables.get("damage")) is None:
        to_kill(answer, ax)
        return
    panels.chances(ax, table["damage"], table["chance"], "health lost")
    ax.set_title("Damage from one volley")


def compose(answer: Answer, figure: Figure) -> Axes:
    if "damage" not in answer.tables:
        draw(answer, main := figure.add_subplot())
        return main
    top, bottom = panels.bands(figure, 1, 1)
    main, beside = top.add_subplot(1, 2, 1), top.add_subplot(1, 2, 2)
    draw(answer, main)
    panels.chances(beside, answer.tables["slain"]["slain"], answer.tables["slain"]["chance"], "figures")
    beside.set_title("Figures slain")
    to_kill(answer, bottom.add_subplot())
    return main


def to_kill(answer: Answer, ax: Axes) -> None:
    ax.set_title("Attacks needed to put one figure out")
    rows = answer.tables["to_kill"].records()
    every = list(dict.fromkeys(row["attack"] for row in rows))
    if not (names := every[: len(style.COLOURS)]):
        panels.nothing(ax, "No attack can.")
        return
    lines = []
    for number, name in enumerate(names):
        needed = {row["attacks"]: row["chance"] for row in rows if row["attack"] == name}
        by = list(accumulate(needed.get(attacks, 0) for attacks in range(max(needed) + 1)))
        by = by[: 1 + next(attacks for attacks, chance in enumerate(by) if chance >= ENOUGH * by[-1])]
        lines += ax.plot(by, **style.series(number), markersize=4, markevery=1 + len(by) // 40, clip_on=False)
    ax.set(xlabel="attacks", ylabel="chance that it is out", xlim=(0, None))
    style.say_left_out(ax, len(names), len(every), "kinds of attack", "the first")
    style.share_axis(ax, "y")
    style.whole_numbers(ax)
    style.legend(ax, lines, names, loc="center left", bbox_to_anchor=(1, 0.5))
