"""A tornado: for each stat, a bar for the step down and one for the step up."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import Patch

from fairfight.analysis.answer import Answer
from fairfight.analysis.wording import number, points
from fairfight.reports import changes, panels, style

MOST_STATS = 16
_LOOKS: dict[str, dict[str, Any]] = {"down": {"color": style.colour(1)}, "up": {"color": style.colour(0)}}


def _stats(answer: Answer) -> list[str]:
    return answer.tables["by_stat"]["stat"][:MOST_STATS]


def size(answer: Answer) -> tuple[float, float]:
    return style.SIZE[0], 1.5 + 0.36 * max(2, len(_stats(answer)))


def draw(answer: Answer, ax: Axes) -> None:
    stats = _stats(answer)
    if not stats:
        panels.nothing(ax, "No step changes anything.")
        return
    rows = [row for row in answer.table.records() if row["stat"] in stats]
    places = [stats.index(row["stat"]) + (0.2 if row["step"] == "up" else -0.2) for row in rows]
    for row, place in zip(rows, places, strict=True):
        faint = {"alpha": 0.35} if row["verdict"] == "unresolved" else {}
        ax.barh(place, row["change"].value, 0.38, **_LOOKS[row["step"]], **faint)
        changes.beside(ax, place, row["change"], _words(row, answer.details["figures"]), size=7.5)
    style.whiskers(ax, places, [row["change"] for row in rows], "x")
    now = {row["stat"]: row["from"] for row in rows}
    changes.rows(ax, [f"{stat} ({now[stat]})" for stat in stats], lines=1)
    changes.points_axis(ax, [row["change"] for row in rows], room=0.42)
    ax.set_xlabel(f"points of win rate for {style.label(answer.details['sides'][0], 50, 1)}")
    handles = [Patch(**look) for look in _LOOKS.values()]
    style.legend(ax, handles, ["a step down", "a step up"], loc="lower left", bbox_to_anchor=(0, 1), ncols=2)


def _words(row: dict[str, Any], figures: str) -> str:
    """Such as "d8: +31.7, worth 1.6 commando"."""
    if row["verdict"] in ("no effect", "unresolved"):
        return f"{row['to']}: {row['verdict']}"
    change = row["change"]
    words = f"{row['to']}: {points(change, interval=False) if change.margin else f'{100 * change.value:+.1f}'}"
    if row["verdict"] == "cliff":
        return f"{words}, a cliff"
    if worth := row["worth"]:
        return f"{words}, or {number(round(abs(worth.value), 1 if abs(worth.value) >= 1 else 2))} {figures[:14]}"
    return words
