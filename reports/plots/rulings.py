"""Each choice that changes something, in the matchup where it does most."""

from typing import Any

from matplotlib.axes import Axes

from fairfight.analysis.answer import Answer
from fairfight.reports import changes, style

MOST_ROWS = 16


def _rows(answer: Answer) -> list[dict[str, Any]]:
    """If none does, they are all shown."""
    every = answer.table.records()
    return ([row for row in every if row["moved"]] or every)[:MOST_ROWS]


def size(answer: Answer) -> tuple[float, float]:
    return style.SIZE[0], 1.3 + 0.42 * len(_rows(answer))


def draw(answer: Answer, ax: Axes) -> None:
    rows = _rows(answer)
    changes.before_and_after(ax, [row["ruling"] for row in rows], rows, ("as it stands", "with that choice"))
    names = ((f"{row['ruling']}={row['choice']}", f"in {row['matchup']}") for row in rows)
    ax.set_yticks(range(len(rows)), ["\n".join(style.label(line, 36, 1) for line in name) for name in names])
