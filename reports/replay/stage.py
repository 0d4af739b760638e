"""Drawing the scenes of a replay."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import same_color
from matplotlib.figure import Figure, SubFigure
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, Patch
from matplotlib.transforms import offset_copy

from fairfight.analysis.answer import Answer
from fairfight.reports import style
from fairfight.reports.parts import scenery
from fairfight.reports.replay.scenes import FILE, Scene, lined_up
from fairfight.reports.replay.shapes import Shape, shapes

MOST_NUMBERED = 24
"""With more pieces than this, only their size shows their health."""
LONGEST_NAME = 24


class Stage:
    """A side has a colour, and a unit a shape."""

    def __init__(self, answer: Answer) -> None:
        self.pieces, self.scenery, self.sides = (answer.details[part] for part in ("pieces", "scenery", "sides"))
        self.colours = style.side_colours(self.sides)
        self._terrain: list[tuple[str, Artist]] = []
        things = self.scenery["structures"] if self.scenery else ()
        units = list(dict.fromkeys(piece["unit"] for piece in self.pieces))
        self.shapes = shapes(units, things)
        self._markers = self.scenery.get("markers", ()) if self.scenery else ()
        self._cleared = {int(it["details"]["feature"]) for it in answer.details["events"] if it["kind"] == "cleared"}

    @property
    def aspect(self) -> float:
        """Height over width."""
        if self.scenery:
            return float(min(1.6, max(0.36, self.scenery["height"] / self.scenery["width"])))
        return min(0.7, 0.25 + 0.05 * len(self.pieces))

    def set(self, ax: Axes) -> None:
        """What is the same in every scene."""
        if self.scenery:
            scenery.draw_map(ax, self.scenery, without=self._cleared)
            self._take_over_map(ax)
            width, height = self.scenery["width"], self.scenery["height"]
            if self.scenery["grid"] and not self.scenery.get("hexes") and max(width, height) <= 40:
                ax.vlines(range(1, int(width)), 0, height, color=style.FAINT, linewidth=0.6, zorder=0)
                ax.hlines(range(1, int(height)), 0, width, color=style.FAINT, linewidth=0.6, zorder=0)
            ax.set_aspect("auto")
        else:
            ax.set(xlim=(0, 1), ylim=(-0.03, 1.03))
            self._name_figures(ax)
        ax.set(xticks=[], yticks=[], box_aspect=self.aspect, autoscale_on=False)
        ax.spines[:].set(visible=True, color=style.DRAWN)

    def show(self, ax: Axes, scene: Scene, inches: float) -> list[Artist]:
        """On axes about this many `inches` wide. Returns all that it adds."""
        size = min(15.0, max(3.0, 15 * inches / max(4.0, len(self.pieces)) ** 0.5))
        size = size if self.scenery else min(size, 55 * inches * self.aspect / min(FILE, len(self.pieces)))
        trails = LineCollection(
            [path for _, path in scene.moves], colors=self._colours(scene.moves), linewidths=size / 7, alpha=0.3
        )
        strikes = LineCollection(
            [ends for _, *ends in scene.attacks], colors=self._colours(scene.attacks), linewidths=0.9, linestyles=":"
        )
        drawn: list[Artist] = [ax.add_collection(trails), ax.add_collection(strikes), *self._ground(ax, scene)]
        if scene.falls:
            xs, ys = zip(*(at for _, at in scene.falls), strict=True)
            drawn.append(ax.scatter(xs, ys, (size * 0.8) ** 2, self._colours(scene.falls), marker="x", zorder=3))
        for unit, shape in reversed(self.shapes.items()):
            alike = [(number, at) for number, at in scene.at.items() if self.pieces[number]["unit"] == unit]
            for is_carried in (False, True):
                if standing := [it for it in alike if (it[0] in scene.carried) == is_carried]:
                    xs, ys = zip(*(at for _, at in standing), strict=True)
                    whole = size**2 * (0.35 if is_carried or unit in self._markers else 1)
                    areas = [whole * (0.55 + 0.45 * min(1, self._health(scene, number))) for number, _ in standing]
                    look: dict[str, Any] = {"edgecolors": style.INK, "linewidths": 0.4, "zorder": 4, "clip_on": False}
                    if not isinstance(shape, str):  # an outline would drown a letter's colour
                        look["linewidths"], areas = 0, [1.3 * area for area in areas]
                    if is_carried:  # on its carrier's shoulder
                        shoulder = offset_copy(ax.transData, ax.figure.figure, -size / 2, size / 2, "points")
                        look |= {"transform": shoulder, "zorder": 5}
                    drawn.append(ax.scatter(xs, ys, areas, self._colours(standing), marker=shape, **look))
        return drawn + self._marks(ax, scene, size)

    def _ground(self, ax: Axes, scene: Scene) -> list[Artist]:
        """Terrain that is yet to be cleared, and each objective that is held in its holder's colour."""
        if not self.scenery:
            return []
        drawn, places = (
            scenery.draw_features(ax, self.scenery, self._cleared - scene.cleared),
            scenery.objectives(self.scenery),
        )
        for number, side in scene.holders.items():
            at, radius = places[number]["points"][0], max(0.5, places[number]["radius"])
            drawn.append(ax.add_patch(Circle(at, radius, color=self.colours[side], alpha=0.3, linewidth=0)))
        return drawn

    def key_height(self, width: float) -> float:
        """The inches that its key needs, in a picture so wide."""
        names = self._names_in_key()
        return 0.3 + 0.17 * math.ceil(len(names) / _columns(names, width))

    def _names_in_key(self) -> list[str]:
        features = self.scenery["features"] if self.scenery else ()
        terrain = dict.fromkeys(feature["name"] for feature in features)
        return [*self.sides, *self.shapes, *terrain, *["move"] * bool(self.scenery), "attack", "out"]

    def key(self, figure: Figure | SubFigure, width: float) -> None:
        """Once a stage has been `set`."""

        def mark(shape: Shape, colour: str, size: float = 7) -> Line2D:
            return Line2D([], [], linestyle="", marker=shape, ms=size, mfc=colour, mec=style.INK, mew=0.6)

        entries: list[tuple[str, Artist]] = [
            (name, Line2D([], [], color=colour, linewidth=7, solid_capstyle="butt"))
            for name, colour in zip(self.sides, self.colours, strict=True)
        ]
        entries += [(unit, mark(it, "white" if isinstance(it, str) else style.INK)) for unit, it in self.shapes.items()]
        entries += self._terrain
        if self.scenery:
            entries.append(("move", Line2D([], [], color=style.DRAWN)))
        entries += [("attack", Line2D([], [], color=style.INK, linestyle=":")), ("out", mark("x", "white", 6))]
        handles, columns = [handle for _, handle in entries], _columns(self._names_in_key(), width)
        box = figure.legend(handles, ["-"] * len(entries), loc="center", ncols=columns, fontsize=8, columnspacing=1.4)
        for text, (name, _) in zip(box.get_texts(), entries, strict=True):
            text.set_text(style.label(name, LONGEST_NAME, 1))

    def _take_over_map(self, ax: Axes) -> None:
        """Its key joins the pieces'. Seats are not named, and no place is drawn in what is now a side's colour."""
        legend = ax.get_legend()
        handles = [handle for handle in legend.legend_handles if handle] if legend else []
        names = dict.fromkeys(feature["name"] for feature in self.scenery["features"])
        self._terrain = list(zip(names, handles, strict=False))
        for patch in (*ax.patches, *handles):
            if isinstance(patch, Patch) and same_color(patch.get_edgecolor(), style.COLOURS[0]):
                patch.set_edgecolor(style.MUTED)
        for extra in (*ax.texts, *filter(None, [legend])):
            extra.remove()

    def _colours(self, things: Sequence[Sequence[Any]]) -> list[str]:
        """Each of the things starts with a piece's number."""
        sides = (self.pieces[thing[0]]["side"] for thing in things)
        return [style.DRAWN if side is None else self.colours[side] for side in sides]

    def _health(self, scene: Scene, number: int) -> float:
        return float(scene.health[number] / (self.pieces[number]["health"] or 1))

    def _marks(self, ax: Axes, scene: Scene, size: float) -> list[Artist]:
        """Health left, where there is room; a pennant on whoever has a flag; and how many are aboard each piece."""
        marks, aboard = list[Artist](), Counter(scene.waiting.values())
        for number, at in scene.at.items():
            has_room = len(self.pieces) <= MOST_NUMBERED and isinstance(self.shapes[self.pieces[number]["unit"]], str)
            has_room = has_room and number not in scene.carried and self.pieces[number]["unit"] not in self._markers
            if aboard[number]:
                beside: dict[str, Any] = {"textcoords": "offset points", "size": max(6, size / 1.8), "zorder": 6}
                marks.append(ax.annotate(f"+{aboard[number]}", at, (size / 2, size / 3), weight="bold", **beside))
            if has_room and size >= 9 and self.pieces[number]["health"] > 1:
                ink, text = style.ink_on(self._colours([(number,)])[0]), str(scene.health[number])
                marks.append(ax.text(*at, text, ha="center", va="center_baseline", size=size / 2.2, c=ink, zorder=5))
            if number in scene.carriers:
                marks.append(ax.annotate("⚑", at, (0, size / 3), textcoords="offset points", size=size + 2, zorder=6))
        return marks

    def _name_figures(self, ax: Axes) -> None:
        for number, (x, y) in lined_up(self.pieces).items():
            piece = self.pieces[number]
            if sum(other["side"] == piece["side"] for other in self.pieces) <= FILE:
                beside, align = (0.05, "left") if piece["side"] else (-0.05, "right")
                ax.text(x + beside, y, style.label(piece["name"], 12, 1), ha=align, va="center", size=6.5)


def _columns(names: Sequence[str], width: float) -> int:
    """As many as fit in so many inches."""
    return max(1, int(width / (0.5 + 0.068 * min(LONGEST_NAME, max(map(len, names))))))
