"""Wins and losses against a head count, crossing where the fight is even."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from fairfight.analysis.answer import Answer
from fairfight.analysis.wording import head_count
from fairfight.reports import style

MOST_PANELS = 6


def size(answer: Answer) -> tuple[float, float]:
    return 8, 0.5 + 2.6 * ((len(_rows(answer)) + 1) // 2)


def draw(answer: Answer, ax: Axes) -> None:
    _curves(answer, _rows(answer)[0], ax)


def compose(answer: Answer, figure: Figure) -> Axes:
    rows = _rows(answer)
    for number, row in enumerate(rows, 1):
        _curves(answer, row, figure.add_subplot((len(rows) + 1) // 2, 2, number))
    style.say_left_out(figure.axes[-1], len(rows), len(answer.table.rows), "units", "first any that can even it", 44)
    return figure.axes[0]


def _rows(answer: Answer) -> list[dict[str, Any]]:
    return sorted(answer.table.records(), key=lambda row: not row["even_at"])[:MOST_PANELS]


def _curves(answer: Answer, row: dict[str, Any], ax: Axes) -> None:
    tried = [it for it in answer.tables["tried"].records() if (it["side"], it["unit"]) == (row["side"], row["unit"])]
    counts, handles = [each["count"] for each in tried], []
    for number, name in enumerate(("win", "loss")):
        shares = [each[name] for each in tried]
        handles += ax.plot(
            counts, [share.value for share in shares], **style.series(number), markersize=4, clip_on=False
        )
        style.whiskers(ax, counts, shares, "y")
    if even := row["even_at"]:
        ax.axvspan(even.low, min(even.high, counts[-1]), color=style.FAINT, zorder=0)
        ax.axvline(even.value, color=style.MUTED, linewidth=1)
    style.share_axis(ax, "y", sides=style.sides_in(answer))
    style.whole_numbers(ax)
    ax.set_title(f"Even at {head_count(even)}" if even else row["remark"].capitalize())
    ax.set_xlabel(style.label(f"number of {row['unit']}, for {row['side']}", 44))
    options = {"loc": "lower right", "bbox_to_anchor": (1, 1), "ncols": 2, "borderaxespad": 0, "columnspacing": 0.8}
    style.legend(ax, handles, ["wins", "loses" if style.sides_in(answer) == 2 else "best other side"], **options)
