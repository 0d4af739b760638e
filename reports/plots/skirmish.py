"""A skirmish: who wins, where figures fall, how games end, how long they take, and how points are scored."""

from collections.abc import Callable, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import PolyCollection
from matplotlib.colors import PowerNorm
from matplotlib.figure import Figure, SubFigure

from fairfight.analysis.answer import Answer
from fairfight.analysis.wording import does
from fairfight.reports import style
from fairfight.reports.parts import measures, mission, panels, scenery

MOST_ENDINGS = 6
_OF_THE_LOSER = ("army broken", "base destroyed", "flag captured", "base taken")


def size(answer: Answer) -> tuple[float, float]:
    return 10, 6.5 + sum(_parts(answer).values())


def draw(answer: Answer, ax: Axes) -> None:
    panels.wins(answer, ax)


def _parts(answer: Answer) -> dict[Callable[[Answer, SubFigure], None], float]:
    """Further bands, with their heights. A `brief` plot is to fit in half a page, and has none."""
    parts = () if answer.details.get("brief") else (mission, measures)
    return {part.draw: part.height(answer) for part in parts if part.height(answer)}


def compose(answer: Answer, figure: Figure) -> Axes:
    """A long, thin map goes right across the page, and any other beside the last two panels."""
    shown, parts = answer.details["scenery"], _parts(answer)
    if shown["width"] > 2.2 * shown["height"]:
        top, ground, bottom, *more = panels.bands(figure, 1.8, 2.4, 2.3, *parts.values())
        ending, lasting = bottom.subfigures(1, 2, squeeze=False).flat
    else:
        top, bottom, *more = panels.bands(figure, 1.8, 4.7, *parts.values())
        ground, beside = bottom.subfigures(1, 2, width_ratios=(5, 4), wspace=0.03, squeeze=False).flat
        ending, lasting = beside.subfigures(2, 1, squeeze=False).flat
    has_seats = not (answer.details.get("brief") and answer.provenance.question["keep_seats"])
    draw(answer, main := top.add_subplot(1, 1 + has_seats, 1))
    if has_seats:
        seats(answer, top.add_subplot(1, 2, 2))
    falls(answer, ground.add_subplot())
    endings(answer, ending.add_subplot())
    panels.length(answer, lasting.add_subplot())
    for draw_part, band in zip(parts, more, strict=True):
        draw_part(answer, band)
    return main


def seats(answer: Answer, ax: Axes) -> None:
    table = answer.tables["seats"]
    panels.share_bars(ax, table["seat"], table["win"], [style.MUTED] * len(table.rows))
    style.share_axis(ax, "x", sides=len(answer.table.rows))
    ax.set_title("Wins by seat")


def _ending(winner: str, ending: str, sides: Sequence[str]) -> str:
    if winner not in sides:
        return f"a draw: {ending}"
    return f"{does(winner, 'wins')}: {'enemy ' * (ending in _OF_THE_LOSER)}{ending}"


def endings(answer: Answer, ax: Axes) -> None:
    """The commonest, in the colour of the side that won."""
    sides = answer.table["side"]
    rows = sorted(answer.tables["endings"].records(), key=lambda row: -row["share"].value)[:MOST_ENDINGS]
    theirs = dict(zip(sides, style.side_colours(sides), strict=True))
    colours = [theirs.get(row["winner"], style.DRAWN) for row in rows]
    names = [_ending(row["winner"], row["ending"], sides) for row in rows]
    panels.share_bars(ax, names, [row["share"] for row in rows], colours)
    style.share_axis(ax, "x", whole=False)
    ax.set_xlim(0, 1)
    ax.tick_params(labelsize=8)
    ax.set_title("How it ends")
    style.say_left_out(ax, len(rows), len(answer.tables["endings"].rows), "endings", "the commonest", 30)


def falls(answer: Answer, ax: Axes) -> None:
    table, shown = answer.tables["falls"], answer.details["scenery"]
    if table.rows:
        each_game = np.zeros(answer.details["falls_shape"])
        each_game[table["row"], table["column"]] = np.array(table["falls"]) / (answer.provenance.n or 1)
        extent = 0, shown["width"], 0, shown["height"]
        scale = PowerNorm(0.5, 0, each_game.max())  # or a few busy spots would hide the rest
        heat: ScalarMappable
        if shown.get("hexes"):
            centres, seen = scenery.hex_centres(shown), list(zip(table["row"], table["column"], strict=True))
            outlines, amounts = [scenery.hexagon(*centres[at]) for at in seen], [each_game[at] for at in seen]
            ax.add_collection(heat := PolyCollection(outlines, array=amounts, cmap=style.HEAT, norm=scale, zorder=0))
        else:
            heat = ax.imshow(each_game, style.HEAT, scale, origin="lower", extent=extent, interpolation="nearest")
        bar = ax.figure.colorbar(heat, cax=ax.inset_axes((1.02, 0, 0.025, 1)))
        bar.ax.tick_params(labelsize=8)
    scenery.draw_map(ax, shown)
    ax.set_anchor("N")
    ax.set_title("Where figures fall, in an average game" if table.rows else "The map: no figure fell")
