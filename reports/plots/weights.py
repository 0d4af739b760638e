"""A tornado: for each stat, a bar for the step down and one for the step up."""

from collections import Counter
from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import Patch

from fairfight.analysis.answer import Answer
from fairfight.analysis.playing.off_the_die import OFF_THE_DIE
from fairfight.analysis.wording import points
from fairfight.reports import style
from fairfight.reports.parts import changes, panels

MOST_STATS = 16
_LOOKS: dict[str, dict[str, Any]] = {"down": {"color": style.colour(1)}, "up": {"color": style.colour(0)}}


def _stats(answer: Answer) -> list[str]:
    return answer.tables["by_stat"]["stat"][:MOST_STATS]


def size(answer: Answer) -> tuple[float, float]:
    return style.SIZE[0], 1.6 + 0.32 * max(2, len(_stats(answer)))


def draw(answer: Answer, ax: Axes) -> None:
    stats = _stats(answer)
    if not stats:
        panels.nothing(ax, "No step changes anything.")
        return
    rows = [row for row in answer.table.records() if row["stat"] in stats]
    sides = Counter((row["stat"], row["change"].value < 0) for row in rows)
    crowded = [sides[row["stat"], row["change"].value < 0] > 1 for row in rows]  # both steps point the same way
    offsets = [
        (0.22 if row["direction"] == "up" else -0.22) * shares for row, shares in zip(rows, crowded, strict=True)
    ]
    places = [stats.index(row["stat"]) + offset for row, offset in zip(rows, offsets, strict=True)]
    for row, place, shares in zip(rows, places, crowded, strict=True):
        alpha = 0.35 if row["verdict"] in ("unresolved", "others only") else 1
        ax.barh(place, row["change"].value, 0.4 if shares else 0.6, **_LOOKS[row["direction"]], alpha=alpha)
        changes.beside(ax, place, row["change"], _words(row), size=8)
    style.whiskers(ax, places, [row["change"] for row in rows], "x")
    now = {row["stat"]: row["old"] for row in rows}
    changes.rows(ax, [f"{stat} ({now[stat]})" for stat in stats], lines=1)
    changes.points_axis(ax, [row["change"] for row in rows], room=0.45)
    side, figures = (style.label(name, 50, 1) for name in (answer.details["sides"][0], answer.details["yardstick"]))
    priced = f"\n(in brackets: worth in {figures})" if any(row["worth"] for row in rows) else ""
    ax.set_xlabel(f"points of win rate for {side}{priced}")
    style.say_left_out(ax, len(stats), len(set(answer.table["stat"])), "stats", "those that do most")
    handles = [Patch(**look) for look in _LOOKS.values()]
    style.legend(ax, handles, ["a step down", "a step up"], loc="lower left", bbox_to_anchor=(0, 1), ncols=2)


def _words(row: dict[str, Any]) -> str:
    """Such as "to d8: +31.7 (1.6)"."""
    step = f"to {row['new']}{OFF_THE_DIE if row.get('off_the_die') else ''}"
    if row["verdict"] not in ("clear", "cliff"):
        return f"{step}: {row['verdict']}"
    change = row["change"]
    words = f"{step}: {points(change, interval=False) if change.margin else f'{100 * change.value:+.1f}'}"
    if row["verdict"] == "cliff":
        return f"{words}, a cliff"
    if worth := row["worth"]:
        return f"{words} ({abs(worth.value):.{1 if abs(worth.value) >= 1 else 2}f})"
    return words
