"""A skirmish's map, from the plain form of its `Scenery`."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle, islice
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, Patch, Rectangle

from fairfight.reports import style

_LOOKS: dict[str, dict[str, Any]] = {
    "base": {"edgecolor": style.COLOURS[0], "linewidth": 1.8},
    "objective": {"edgecolor": style.COLOURS[0], "linewidth": 1.8, "linestyle": "--"},
    "blocks": {"edgecolor": style.INK, "facecolor": style.MUTED},
    "hides": {"edgecolor": style.INK, "hatch": "xxx"},
    "covers": {"edgecolor": style.INK, "hatch": "///"},
    "slows": {"edgecolor": style.MUTED, "hatch": "..."},
}
"""By a feature's first effect in this order. Only what blocks is filled, so that what is under the rest shows."""
_SPARE_COLOURS = (*style.COLOURS[2:], style.COLOURS[1])
_SPARE_HATCHES = ("oo", "++", "--", "||", "\\\\\\", "**", "OO")
_SPARE_DASHES = ("-", (0, (2, 1)), (0, (1, 1)), (0, (4, 1, 1, 1)))


def draw_map(ax: Axes, scenery: Mapping[str, Any]) -> None:
    """With a key beneath it."""
    key: dict[str, Artist] = {}
    looks = _looks(scenery["features"])
    for feature in scenery["features"]:
        key.setdefault(feature["name"], _draw_feature(ax, feature, looks[feature["name"], feature["shape"] == "wall"]))
    _name_seats(ax, scenery)
    ax.set(xlim=(0, scenery["width"]), ylim=(0, scenery["height"]), aspect="equal")
    ax.spines[:].set_visible(True)
    ax.tick_params(labelsize=8)
    for along in (ax.xaxis, ax.yaxis):
        along.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]
    if key:
        place = {
            "loc": "upper center",
            "bbox_to_anchor": (0.5, 0),
            "borderaxespad": 2,
            "ncols": 4 - (max(map(len, key)) > 12),
            "fontsize": 8,
        }
        style.legend(ax, list(key.values()), list(key), **place)


def _looks(features: Sequence[Mapping[str, Any]]) -> dict[tuple[str, bool], dict[str, Any]]:
    """For each name, as an area and as a wall. Terrain that would look like an earlier kind gets a spare look."""
    plain = {"facecolor": "none", "edgecolor": style.MUTED, "linewidth": 0.6}
    areas = cycle(plain | {"edgecolor": ink, "hatch": it} for it, ink in _in_turn(_SPARE_HATCHES))
    walls = cycle({"color": ink, "linestyle": it} for it, ink in _in_turn(_SPARE_DASHES))
    looks: dict[tuple[str, bool], dict[str, Any]] = {}
    for feature in features:
        effect, is_wall = next((it for it in _LOOKS if it in feature["effects"]), ""), feature["shape"] == "wall"
        if (feature["name"], is_wall) not in looks:
            look = plain | _LOOKS.get(effect, {})
            if is_wall:
                is_solid = bool({"blocks", "hides"} & set(feature["effects"]))
                look = {"color": look["edgecolor"], "linestyle": _SPARE_DASHES[not is_solid]}
            is_taken = look in looks.values() and effect not in ("base", "objective")
            looks[feature["name"], is_wall] = next(walls if is_wall else areas) if is_taken else look
    return looks


def _in_turn(patterns: Sequence[Any]) -> Iterator[tuple[Any, str]]:
    """Each pattern in each colour, with both changing every time. Their numbers have no common factor."""
    return islice(zip(cycle(patterns), cycle(_SPARE_COLOURS), strict=False), len(patterns) * len(_SPARE_COLOURS))


def _draw_feature(ax: Axes, feature: Mapping[str, Any], look: dict[str, Any]) -> Artist:
    """Returns what stands for it in the key."""
    (x, y), (far_x, far_y) = feature["points"][0], feature["points"][-1]
    if feature["shape"] == "wall":
        return ax.add_line(Line2D([x, far_x], [y, far_y], linewidth=2.2, **look))
    if feature["shape"] == "disc":
        ax.add_patch(Circle((x, y), feature["radius"], **look))
    else:
        ax.add_patch(Rectangle((x, y), far_x - x, far_y - y, **look))
    return Patch(**look)


def _name_seats(ax: Axes, scenery: Mapping[str, Any]) -> None:
    """Beside the first feature that is each seat's own, on the side nearer the middle."""
    owned = {each["seat"]: each for each in reversed(scenery["features"]) if each["seat"] is not None}
    for seat, feature in owned.items():
        xs, ys = zip(*feature["points"], strict=True)
        x, low = sum(xs) / len(xs), sum(ys) / len(ys) <= scenery["height"] / 2
        y = max(ys) + feature["radius"] if low else min(ys) - feature["radius"]
        ax.annotate(
            f"seat {seat + 1}",
            (x, min(max(y, 0.03 * scenery["height"]), 0.93 * scenery["height"])),
            (0, 3 if low else -3),
            textcoords="offset points",
            ha="left" if x < 0.1 * scenery["width"] else "right" if x > 0.9 * scenery["width"] else "center",
            va="bottom" if low else "top",
            size=8,
            bbox={"facecolor": "white", "edgecolor": "none", "alpha": 0.8, "pad": 1},
        )
