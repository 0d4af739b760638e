"""Each matchup's win rate in the old version and in the new."""

from matplotlib.axes import Axes

from fairfight.analysis.answer import Answer
from fairfight.reports import style
from fairfight.reports.parts import changes

MOST_ROWS = 24


def size(answer: Answer) -> tuple[float, float]:
    return style.SIZE[0], 1.3 + 0.34 * min(MOST_ROWS, len(answer.table.rows))


def draw(answer: Answer, ax: Axes) -> None:
    rows = answer.table.records()[:MOST_ROWS]
    changes.before_and_after(ax, [row["matchup"] for row in rows], rows, ("old", "new"), style.sides_in(answer))
    style.say_left_out(ax, len(rows), len(answer.table.rows), "matchups", "those that moved most")
