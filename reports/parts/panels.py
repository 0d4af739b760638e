"""Panels that the plots of bouts and skirmishes share."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure

from fairfight.analysis.answer import Answer, Estimate
from fairfight.analysis.wording import number, percent
from fairfight.reports import style

MOST_WORDS, ROOM_FOR_A_FIGURE = 24, 0.14
TAIL = 0.002
"""The share of games that may run off the right of a plot of lengths."""


def bands(figure: Figure, *heights: float) -> list[SubFigure]:
    """Parts of a figure, one above another, whose margins do not depend on each other's labels."""
    return list(figure.subfigures(len(heights), 1, height_ratios=heights, squeeze=False).flat)


def share_bars(ax: Axes, names: Sequence[str], shares: Sequence[Estimate], colours: Sequence[str]) -> None:
    """A bar for each name from the top down, with its interval and its figure."""
    places = range(len(names))
    ax.barh(places, [share.value for share in shares], height=0.62, color=colours)
    style.whiskers(ax, places, shares, "x")
    for place, share, colour in zip(places, shares, colours, strict=True):
        inside = share.high > 0.72 and share.low > 0.3
        ax.annotate(
            percent(share),
            (share.low if inside else share.high, place),
            (-6 if inside else 6, 0),
            textcoords="offset points",
            ha="right" if inside else "left",
            va="center",
            color=style.ink_on(colour) if inside else style.INK,
            bbox={"facecolor": colour if inside else "white", "edgecolor": "none", "pad": 1},
        )
    style.name_rows(ax, [style.label(name) for name in names])


def split_bars(
    ax: Axes, rows: Sequence[str], wins: Sequence[Sequence[Estimate]], sides: Sequence[str], colours: Sequence[str]
) -> None:
    """For each row: the first side's wins grow from the left, and the others' from the right, over the draws."""
    places, bars, starts = range(len(rows)), {}, [1.0] * len(rows)
    ax.barh(places, 1, 0.62, color=style.FAINT)
    for side, shares in reversed(list(enumerate(wins))):
        starts = [start - share.value if side else 0 for start, share in zip(starts, shares, strict=True)]
        bars[side] = ax.barh(places, [share.value for share in shares], 0.62, starts, color=colours[side])
        for place, start, share in zip(places, starts, shares, strict=True):
            if share.value > ROOM_FOR_A_FIGURE:
                ink, patch = style.ink_on(colours[side]), {"fc": colours[side], "ec": "none", "pad": 0.5}
                ax.text(start + share.value / 2, place, percent(share), ha="center", va="center", color=ink, bbox=patch)
    style.name_rows(ax, [style.label(row, 34) for row in rows])
    style.share_axis(ax, "x", sides=len(sides))
    handles = [bars[side] for side in range(len(sides))]
    style.legend(ax, handles, sides, loc="lower right", bbox_to_anchor=(1, 1), ncols=len(sides), borderaxespad=0)


def wins(answer: Answer, ax: Axes) -> None:
    table = answer.tables["wins"]
    names, shares, draw = table["side"], table["win"], table["draw"][0]
    colours = style.side_colours(names)
    if draw.value:
        share_bars(ax, [*names, "a draw"], [*shares, draw], [*colours, style.DRAWN])
    else:
        share_bars(ax, names, shares, colours)
    style.share_axis(ax, "x", sides=len(names))
    ax.set_title("Who wins")


def survivors(answer: Answer, ax: Axes) -> None:
    rows, names = answer.tables["survivors"].records(), answer.tables["wins"]["side"]
    bars, winners, width = [], [], 0.84 / len(names)
    for side, name in enumerate(names):
        own = [row for row in rows if row["side"] == name and row["of_its_wins"] and row["of_its_wins"].value]
        if own:
            places = [row["survivors"] + (side - (len(names) - 1) / 2) * width for row in own]
            shares = [row["of_its_wins"] for row in own]
            bars.append(ax.bar(places, [share.value for share in shares], width, color=style.side_colours(names)[side]))
            style.whiskers(ax, places, shares, "y")
            winners.append(name)
    ax.set_title("Survivors when it wins")
    if not bars:
        nothing(ax, "Nobody won.")
        return
    ax.set(xlabel="figures left", ylabel="share of that side's wins")
    top = ax.get_ylim()[1]
    ax.set_ylim(0, top * (1.05 + 0.13 * sum(1 + (len(name) > 28) for name in winners)))
    style.share_axis(ax, "y", whole=False)
    ax.set_yticks([tick for tick in ax.get_yticks() if tick <= min(1.001, ax.get_ylim()[1])])
    style.whole_numbers(ax)
    style.legend(ax, bars, winners, loc="upper right", borderaxespad=0)


def length(answer: Answer, ax: Axes) -> None:
    rows = answer.tables["rounds"].records()
    last = next(index for index, row in enumerate(rows) if row["longer"].value <= TAIL)
    seen = [row for row in rows[: last + 1] if row["share"].value]
    places, shares = [row["round"] for row in seen], [row["share"] for row in seen]
    crowded = len(places) > 60
    ax.bar(places, [share.value for share in shares], 1 if crowded else 0.84, color=style.MUTED, ec=style.MUTED, lw=0.5)
    if len(places) <= 30:
        style.whiskers(ax, places, shares, "y")
    ax.set_title(f"Length: {number(answer.tables['length']['mean'][0])} rounds")
    ax.set(xlabel="round in which it ends", ylabel="share of games")
    ax.set_xlim(rows[0]["round"] - 1, places[-1] * 1.02 + 1)
    style.share_axis(ax, "y", whole=False)
    style.whole_numbers(ax)


def chances(ax: Axes, values: Sequence[Any], shares: Sequence[float], label: str) -> None:
    """An exact distribution, without results too rare to see."""
    seen = [(value, share) for value, share in zip(values, shares, strict=True) if share >= max(shares) / 2000]
    ax.set_xlabel(label)
    if any(isinstance(value, str) for value in values):
        seen = sorted(seen, key=lambda pair: -pair[1])[:MOST_WORDS]
        ax.bar(range(len(seen)), [share for _, share in seen], color=style.colour(0))
        names = [style.label(value, 36, 1) for value, _ in seen]
        ax.set_xticks(range(len(seen)), names, rotation=45, ha="right", rotation_mode="anchor")
        style.say_left_out(ax, len(seen), len(values), "results", "the likeliest")
    else:
        places, heights = zip(*seen, strict=True)
        step = min((after - before for before, after in pairwise(places)), default=1)
        if (places[-1] - places[0]) / step > 150:  # bars would be thinner than a line
            ax.vlines(places, 0, heights, color=style.colour(0), linewidth=1.5)
        else:
            ax.bar(places, heights, 0.84 * min(step, 1 + (places[-1] - places[0]) / 20), color=style.colour(0))
        ax.margins(x=0.03 if len(places) > 1 else 2)
        if all(isinstance(place, int) for place in places):
            style.whole_numbers(ax)
        if len(places) == 1:
            ax.set_xticks(places)
    ax.set(ylabel="chance", ylim=(0, None))
    style.share_axis(ax, "y", whole=False)


def nothing(ax: Axes, why: str) -> None:
    """In place of a panel that has nothing to show."""
    ax.text(0.5, 0.5, why, ha="center", va="center", color=style.MUTED, transform=ax.transAxes)
    ax.set(xticks=[], yticks=[])
