"""Each choice that changes something, in the matchup where it does most."""

from typing import Any

from matplotlib.axes import Axes

from fairfight.analysis.answer import Answer
from fairfight.analysis.questions.rulings.targeting import WAYS
from fairfight.reports import style
from fairfight.reports.parts import changes

MOST_ROWS = 16


def _rows(answer: Answer) -> list[dict[str, Any]]:
    """If none does, they are all shown."""
    every = answer.tables["rulings"].records()
    return ([row for row in every if row["moved"]] or every)[:MOST_ROWS]


def size(answer: Answer) -> tuple[float, float]:
    return style.SIZE[0], 1.3 + 0.42 * (len(_rows(answer)) or len(answer.table.rows[:MOST_ROWS]))


def draw(answer: Answer, ax: Axes) -> None:
    if not (rows := _rows(answer)):
        _targeting(answer.table.records()[:MOST_ROWS], ax)
        style.say_left_out(ax, MOST_ROWS, len(answer.table.rows), "matchups", "the first")
        return
    ends = "as it stands", "with that choice"
    changes.before_and_after(ax, [row["ruling"] for row in rows], rows, ends, style.sides_in(answer))
    style.say_left_out(ax, len(rows), len(answer.tables["rulings"].rows), "choices", "those that do most")
    names = ((f"if {row['choice']}", f"in {row['matchup']}") for row in rows)
    ax.set_yticks(range(len(rows)), ["\n".join(style.label(line, 60, 1) for line in name) for name in names], size=8.5)


def _targeting(rows: list[dict[str, Any]], ax: Axes) -> None:
    """For a game that has no rulings."""
    handles = {}
    for number, way in enumerate(WAYS):
        tried = {place + 0.15 * (number - 1): row[way] for place, row in enumerate(rows) if row[way]}
        look: dict[str, Any] = style.series(number) | {"linestyle": "", "zorder": 1.9, "clip_on": False}
        handles[way] = ax.plot([win.value for win in tried.values()], list(tried), **look)[0]
        style.whiskers(ax, list(tried), list(tried.values()), "x")
    changes.rows(ax, [row["matchup"] for row in rows])
    style.share_axis(ax, "x")
    ax.set_xlabel("how often the first side wins, by whom both sides aim at")
    style.legend(ax, list(handles.values()), list(handles), loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3)
