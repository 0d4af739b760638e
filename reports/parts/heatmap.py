"""A grid of win rates."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes

from fairfight.analysis.answer import Estimate, Table
from fairfight.analysis.wording import written
from fairfight.reports import style

MOST_LABELS = 45
MOST_NUMBERED = 20
"""A grid with more columns than this has colours alone."""


def axes_of(table: Table) -> tuple[list[str], list[str]]:
    """What goes down a grid, and what across."""
    assert table.grid
    down, across = (list(dict.fromkeys(map(written, table[name]))) for name in table.grid[:2])
    return down, across


def size(table: Table) -> tuple[float, float]:
    down, across = axes_of(table)
    slanted = 0.055 * min(28, max(map(len, across))) * _is_crowded(across)
    width = 2.2 + 0.075 * min(28, max(map(len, down))) + min(8.5, 0.62 * len(across))
    return max(7.0, width), max(2.8, 1.2 + slanted + min(8.0, 0.46 * len(down)))


def draw(table: Table, ax: Axes, meaning: str) -> None:
    """The table's rows run along the grid's rows, with no cell left out."""
    assert table.grid
    down, across = axes_of(table)
    wins: list[Estimate] = table[table.grid[2]]
    leads = _leads(table)
    shades = [(1 + lead) / 2 for lead in leads] if leads else [win.value for win in wins]
    rows = [shades[start : start + len(across)] for start in range(0, len(wins), len(across))]
    edges = [[place - 0.5 for place in range(len(names) + 1)] for names in (across, down)]
    gap = 1.0 if len(wins) <= 400 else 0.3 if len(wins) <= 2500 else 0.0
    mesh = ax.pcolormesh(*edges, rows, cmap=style.WIN_RATES, vmin=0, vmax=1, edgecolors="white", linewidth=gap)
    ax.set_ylim(len(down) - 0.5, -0.5)
    if len(across) <= MOST_NUMBERED and len(down) <= MOST_LABELS:
        for number, (win, draw) in enumerate(zip(wins, table["draw"], strict=True)):
            drawn = f"\n{_short(draw)} drawn" if draw.value > 0.005 and len(across) <= 10 and len(down) <= 17 else ""
            row, column = divmod(number, len(across))
            ink = style.ink_on(style.WIN_RATES(shades[number]))
            ax.text(
                column, row - 0.12 * bool(drawn), _short(win), ha="center", va="center", color=ink, size=_font(across)
            )
            if drawn:
                ax.text(column, row + 0.24, drawn.strip(), ha="center", va="center", color=ink, size=6)
    slant: dict[str, Any] = {
        "rotation": 45 if len(across) <= MOST_NUMBERED else 90,
        "ha": "right",
        "rotation_mode": "anchor",
    }
    ax.set_xticks(*_ticks(across, 1 if _is_crowded(across) else 2), **(slant if _is_crowded(across) else {}))
    ax.set_yticks(*_ticks(down, 1 if len(down) > 17 else 2))
    ax.tick_params(length=0, labelsize=9 if max(len(down), len(across)) <= MOST_NUMBERED else 7.5)
    ax.spines[:].set_visible(False)
    bar = ax.figure.colorbar(mesh, ax=ax, fraction=0.04, pad=0.02)
    ticks = [0, 0.25, 0.5, 0.75, 1]
    bar.set_ticks(ticks, labels=["-100", "-50", "even", "+50", "+100"] if leads else [f"{tick:.0%}" for tick in ticks])
    margin = max(win.margin for win in wins)
    within = f"\n(within ±{margin * 100:.2g} points)" if margin else ""
    shade = "\nshade: wins less losses" if leads else ""
    bar.set_label(style.label(meaning, 34) + within + shade, size=8.5)
    bar.ax.spines[:].set_visible(False)
    style.mark_even(bar.ax, "y")


def _leads(table: Table) -> list[float]:
    """Wins less losses, where draws or a third side would make an even fight look like a lost one. Otherwise none."""
    others = [it.name for it in table.columns if it.kind == "share" and it.name.startswith(("loss", "win_"))]
    cells = [(row["win"].value, max((row[name].value for name in others), default=1)) for row in table.records()]
    return [win - loss for win, loss in cells] if any(win + loss < 0.95 for win, loss in cells) else []


def _short(share: Estimate) -> str:
    """To the whole percent, but never 0% or 100% for what is not certain."""
    if share.value <= 0.005 and share.high > 0:
        return "<1%" if share.high < 0.01 else f"<{int(share.high * 100) + 1}%"
    if share.value >= 0.995 and share.low < 1 - 1e-11:
        return ">99%" if share.low > 0.99 else f">{int(share.low * 100)}%"
    return f"{share.value:.0%}"


def _font(across: Sequence[str]) -> float:
    return 9.5 if len(across) <= 14 else 7.5


def _is_crowded(across: Sequence[str]) -> bool:
    return max(map(len, across)) > max(3, 48 // len(across), 6 * (len(across) <= 13))


def _ticks(names: Sequence[str], lines: int) -> tuple[range, list[str]]:
    """Names are all given; a long run of numbers is thinned out."""
    numbers = all(name.lstrip("-").replace(".", "").isdigit() for name in names)
    places = range(0, len(names), 1 + (len(names) - 1) // MOST_LABELS if numbers else 1)
    return places, [style.label(names[place], lines=lines) for place in places]
