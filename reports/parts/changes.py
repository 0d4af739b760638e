"""Parts that the plots of changes share: named rows, an axis of points gained and lost, and before-and-after arrows."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from fairfight.analysis.answer import Estimate
from fairfight.analysis.wording import number, points
from fairfight.reports import style

_BEFORE: dict[str, Any] = {"marker": "o", "mfc": "white", "mec": style.INK, "linestyle": "", "markersize": 7}
_AFTER: dict[str, Any] = {"marker": "o", "color": style.colour(0), "linestyle": "", "markersize": 6}
_LUCK = _AFTER | {"color": style.DRAWN}


def rows(ax: Axes, names: Sequence[str], lines: int = 2) -> None:
    style.name_rows(ax, [style.label(name, 36, lines) for name in names])
    ax.tick_params(axis="y", pad=6)


def points_axis(ax: Axes, changes: Sequence[Estimate], room: float) -> None:
    """With `room` for words at each end, as a share of the span."""
    low, high = min(-0.005, *(each.low for each in changes)), max(0.005, *(each.high for each in changes))
    ax.set_xlim(low - room * (high - low), high + room * (high - low))
    ticks = MaxNLocator(7, steps=[1, 2, 5, 10]).tick_values(*ax.get_xlim())
    ax.set_xticks([tick for tick in ticks if max(-1, ax.get_xlim()[0]) <= tick <= min(1, ax.get_xlim()[1])])
    ax.xaxis.set_major_formatter(lambda share, _: f"{share * 100:+.6g}" if abs(share) > 1e-9 else "0")
    ax.grid(axis="x", color=style.FAINT)
    ax.axvline(0, color=style.INK, linewidth=0.9)


def beside(ax: Axes, place: float, change: Estimate, words: str, size: float) -> None:
    """At the far end of a bar."""
    left = change.value < 0
    at, offset = (change.low if left else change.high, place), (-4 if left else 4, 0)
    look: dict[str, Any] = {"ha": "right" if left else "left", "va": "center", "size": size}
    ax.annotate(style.literal(words), at, offset, textcoords="offset points", **look).set_in_layout(False)


def before_and_after(
    ax: Axes, names: Sequence[str], moves: Sequence[dict[str, Any]], ends: tuple[str, str], sides: int | None
) -> None:
    """`moves` are rows with the columns of `analysis.tables.moves`. What really moved is written at the right."""
    for place, move in enumerate(moves):
        before, after, real = move["before"].value, move["after"].value, "win" in move["moved"]
        ax.plot([before, after], [place] * 2, color=style.colour(0) if real else style.DRAWN, linewidth=2, zorder=2)
        ax.plot(before, place, **_BEFORE, zorder=3, clip_on=False)
        ax.plot(after, place, **_AFTER if real else _LUCK, zorder=4, clip_on=False)
        ax.annotate(
            _moved(move),
            (1, place),
            (8, 0),
            xycoords=("axes fraction", "data"),
            textcoords="offset points",
            va="center",
        )
    style.whiskers(ax, range(len(moves)), [move["after"] for move in moves], "x")
    rows(ax, names)
    style.share_axis(ax, "x", sides=sides)
    ax.set_xlabel("how often the first side wins")
    looks = {ends[0]: _BEFORE} | {ends[1] + " ": _AFTER}
    looks |= {"no sure change in its wins": _LUCK} if any("win" not in move["moved"] for move in moves) else {}
    handles = [Line2D([], [], **look) for look in looks.values()]
    style.legend(ax, handles, list(looks), loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, columnspacing=1)


def _moved(move: dict[str, Any]) -> str:
    if "other" in move["moved"]:
        own = f"{points(move['change'])} points\n" if "win" in move["moved"] else ""
        return f"{own}{style.label(move['other_side'], 20, 1)} {points(move['other_change'], interval=False)}"
    if "win" in move["moved"]:
        if "draws" in move["moved"] and abs(move["draw_change"].value) > abs(move["change"].value):
            return f"{points(move['change'])} points\ndraws {points(move['draw_change'], interval=False)}"
        return f"{points(move['change'])} points"
    if "draws" in move["moved"]:
        return f"draws {points(move['draw_change'], interval=False)} points"
    if "rounds" in move["moved"]:
        longer = move["rounds_change"].value
        rounds = float(f"{abs(longer):.2g}")
        return f"{number(rounds)} round{'s' * (rounds != 1)} {'longer' if longer > 0 else 'shorter'}"
    return "within luck" if move["change"].margin else "the same"
