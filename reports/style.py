"""The one look of every plot: readable in grey and by colour-blind readers, with even odds and intervals marked."""

import re
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Literal

import matplotlib
from matplotlib import font_manager, patheffects
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, to_rgb
from matplotlib.figure import Figure, SubFigure
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator
from matplotlib.typing import ColorType

from fairfight.analysis.answer import Answer, Estimate
from fairfight.reports.layout import printable
from fairfight.sim import notices

SIZE = (8.0, 4.2)
DPI = 150
INK, MUTED, FAINT, DRAWN = "#1f2429", "#5f6870", "#e4e7ea", "#a9afb5"
BAND = "#d5ebe2"
"""Where a target wants a figure to be."""
COLOURS = ("#0b5394", "#f0a030", "#2a9d7c", "#8c2d5c", "#8ecbf0", "#b8500f")
"""One for each side or series. Neighbours differ in lightness as well as hue."""
_TEAM_COLOURS = {
    "blue": COLOURS[0],
    "orange": COLOURS[1],
    "purple": COLOURS[3],
    "red": "#e8634a",
    "green": "#86d0b0",
    "yellow": "#f5dc60",
}
MARKERS = ("o", "s", "^", "D", "v", "P")
DASHES = ("-", "--", "-.", ":")

WIN_RATES = LinearSegmentedColormap.from_list("win_rates", ["#fff3dc", "#f3c583", "#b4b4b0", "#4f86b8", "#0a3563"])
"""From the second side's colour, through grey at even odds, to the first side's: darker all the way."""
HEAT = LinearSegmentedColormap.from_list("heat", ["#ffffff", "#fbd9a0", "#e8862a", "#9c2f1c", "#3d0f1e"])

_SETTINGS: dict[Any, Any] = {
    "font.size": 9.5,
    "text.color": INK,
    "text.usetex": False,
    "text.parse_math": True,
    "figure.facecolor": "white",
    "savefig.facecolor": "white",
    "axes.facecolor": "white",
    "axes.edgecolor": MUTED,
    "axes.labelcolor": INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 10,
    "axes.titleweight": "bold",
    "axes.axisbelow": True,
    "axes.prop_cycle": f"cycler(color={[*COLOURS]})",
    "grid.color": FAINT,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "legend.frameon": False,
    "legend.fontsize": 9,
    "hatch.linewidth": 0.5,
    "svg.hashsalt": "fairfight",
}
_FONT = "DejaVu Sans"
_WIDER_FONTS = (
    *("Noto Sans CJK JP", "Noto Sans CJK SC", "Microsoft YaHei", "Yu Gothic", "Malgun Gothic", "PingFang SC"),
    *("Hiragino Sans", "Arial Unicode MS", "WenQuanYi Zen Hei", "Segoe UI Symbol"),
)
"""Tried, where they are installed, for characters that the main font lacks."""


@contextmanager
def styled() -> Iterator[None]:
    """Figures are made and saved inside this."""
    with matplotlib.rc_context(_SETTINGS | {"font.family": _fonts()}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not support")
        yield


def literal(text: str) -> str:
    """Text that matplotlib will print as typed."""
    return printable(text).replace("$", r"\$")


def label(text: object, width: int = 28, lines: int = 2) -> str:
    """A name as typed, wrapped to fit. One still too long loses its middle, since names differ at their ends."""
    whole = " ".join(printable(str(text)).split())
    kept, shown = min(len(whole), width * lines), whole
    while len(wrapped := textwrap.wrap(shown, width)) > lines:
        kept -= 1
        shown = f"{whole[: kept - kept // 2]}…{whole[len(whole) - kept // 2 :]}"
    return literal("\n".join(wrapped))


def colour(number: int) -> str:
    return COLOURS[number % len(COLOURS)]


def side_colours(names: Sequence[str]) -> list[str]:
    """One for each side. Teams that are all named after colours get those, so that red is not drawn in blue."""
    words = [re.split(r"\W", name.casefold())[0] for name in names]
    if set(words) <= set(_TEAM_COLOURS) and len(set(words)) == len(words):
        return [_TEAM_COLOURS[word] for word in words]
    return [colour(number) for number in range(len(names))]


def series(number: int) -> dict[str, Any]:
    """How to draw one line among several, so that it is told apart without colour too."""
    return {
        "color": colour(number),
        "marker": MARKERS[number % len(MARKERS)],
        "linestyle": DASHES[number % len(DASHES)],
    }


def ink_on(background: ColorType) -> str:
    red, green, blue = to_rgb(background)
    return "white" if 0.3 * red + 0.59 * green + 0.11 * blue < 0.52 else INK


def share_axis(ax: Axes, axis: Literal["x", "y"], *, whole: bool = True, sides: int | None = 2) -> None:
    """Percentages, from 0% to 100% with an even share among the `sides` marked if it is the `whole` scale."""
    along = ax.xaxis if axis == "x" else ax.yaxis
    along.set_major_formatter(lambda share, _: f"{share * 100:z.6g}%")
    along.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    ax.grid(axis=axis, color=FAINT)
    if whole:
        along.set_ticks([0, 0.25, 0.5, 0.75, 1])
        (ax.set_xlim if axis == "x" else ax.set_ylim)(0, 1)
    if whole and sides:
        mark_even(ax, axis, 1 / sides)


def sides_in(answer: Answer) -> int | None:
    """How many each of its fights has. None if they differ, since no one share is then even."""
    counts = answer.details.get("teams", [2])
    return int(counts[0]) if len(counts) == 1 else None


def name_rows(ax: Axes, labels: Sequence[str], **look: Any) -> None:
    """From the top down."""
    ax.set_yticks(range(len(labels)), labels, **look)
    ax.set_ylim(len(labels) - 0.4, -0.6)
    ax.tick_params(axis="y", length=0)


def say_left_out(ax: Axes, shown: int, total: int, things: str, which: str, width: int = 60) -> None:
    """Under a panel that has no room for all: "Only 16 of 30 stats are shown: those with the largest steps"."""
    if shown < total:
        words = f"Only {shown} of {total:,} {things} are shown: {which}."
        ax.set_xlabel(f"{ax.get_xlabel()}\n{textwrap.fill(words, width)}".lstrip())


def mark_even(ax: Axes, axis: Literal["x", "y"], at: float = 0.5) -> None:
    (ax.axvline if axis == "x" else ax.axhline)(at, color=INK, linewidth=0.9, linestyle=(0, (4, 3)), zorder=1.8)


def whole_numbers(ax: Axes) -> None:
    """Along the bottom."""
    ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))


def whiskers(ax: Axes, places: Sequence[float], estimates: Sequence[Estimate], axis: Literal["x", "y"]) -> None:
    """The intervals of figures that are measured along `axis`. Exact figures have none."""
    if all(each.low == each.high for each in estimates):
        return
    values = [each.value for each in estimates]
    reach = [[max(0, e.value - e.low) for e in estimates], [max(0, e.high - e.value) for e in estimates]]
    capped = len(values) < 30 and max(each.margin for each in estimates) > max(map(abs, values)) / 100
    look: dict[str, Any] = {"fmt": "none", "ecolor": INK, "elinewidth": 0.9, "capsize": 2 * capped}
    look["path_effects"] = [patheffects.withStroke(linewidth=2.2, foreground="white", alpha=0.6)] if capped else []
    if axis == "x":
        ax.errorbar(values, places, xerr=reach, **look)
    else:
        ax.errorbar(places, values, yerr=reach, **look)


def legend(ax: Axes, handles: Sequence[Artist | Any], names: Sequence[object], **options: Any) -> None:
    """Names are given outright, since matplotlib would drop one that starts with an underscore."""
    box = ax.legend(handles, ["-"] * len(names), **options)
    for text, name in zip(box.get_texts(), names, strict=True):
        text.set_text(label(name))


def check_glyphs(figure: Figure | SubFigure) -> None:
    """Say which characters no font here can draw."""
    letters = {letter for text in figure.findobj(Text) for letter in text.get_text() if not letter.isascii()}
    for name in _fonts() if letters else ():
        drawn = font_manager.get_font(font_manager.findfont(font_manager.FontProperties(family=[name]))).get_charmap()
        letters = {letter for letter in letters if ord(letter) not in drawn}
    if letters:
        missing = " ".join(sorted(letters)[:20])
        notices.tell(f"Warning: no font here has {missing}, so the plot shows a box for each. Tables are not affected.")


def _fonts() -> list[str]:
    installed = {font.name for font in font_manager.fontManager.ttflist}
    return [_FONT, *(name for name in _WIDER_FONTS if name in installed)]
