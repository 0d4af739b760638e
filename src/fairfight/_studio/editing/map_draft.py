"""Painting a map, and placing and moving what stands on it.

The page speaks in the table's own measures. Only here are those turned into the squares that a game file counts.
"""

import cmath
import math
from collections.abc import Sequence
from itertools import pairwise
from string import ascii_letters
from typing import Any, Literal

from fairfight._studio.editing.draft import Draft, typed
from fairfight._studio.editing.maps import handles, skirmish_of
from fairfight.sim.errors import InputError
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.scenery import Point

Key = Sequence[str | int]
Brush = Literal["squares", "box", "disc", "wall", "erase"]
NEAR = 1 / 60
"""Of a map's longer side: how close to a wall the eraser must be."""


class MapDraft:
    def __init__(self, draft: Draft, scenario: str) -> None:
        self._draft, self._matchup = draft, skirmish_of(draft.game, scenario)
        self._settings, self._board = self._matchup.scenario, self._matchup.board
        self._map = tuple(map(str, self._settings.find("map")[1]))

    def resize(self, size: Point) -> None:
        if self._settings["map"].rows:
            raise InputError("this map is typed as rows, which give its size", "Add or take out rows under File.")
        self._draft.set((*self._map, "size"), list(map(_plain, size)))

    def paint(self, terrain: str, brush: Brush, points: Sequence[Point], is_mirrored: bool) -> None:
        """`points` are all that a stroke passes over, or else the two ends of a drag."""
        for seat in range(len(self._matchup.armies) if is_mirrored and self._settings["seats"] != "fixed" else 1):
            turned = [self._turned(at, seat) for at in points]
            squares = [at for at in turned if self._board.is_a_square(*self._board.square_at(*at))]
            if brush == "erase":
                self._erase(turned, walls_too=True)
            elif brush == "squares" and squares:
                self._erase([self._board.centre_near(*at) for at in squares], walls_too=False)
                self._paint_squares(terrain, squares)
            elif (
                brush != "squares"
                and (shape := self._shape(terrain, brush, turned[0], turned[-1])) not in self._shapes()
            ):
                self._shapes().append(shape)
        if not self._shapes() and not self._settings["map"].shapes:
            self._draft.remove((*self._map, "shapes"))

    def add_squad(self, side: int, unit: str, at: Point) -> None:
        if side >= len(self._matchup.armies):
            raise InputError("this scenario has no such team", "Choose another.")
        army = self._draft.own(list(map(str, self._matchup.armies[side].postings[0].key[:-1])), [])
        army.append({"unit": unit, "at": self._typed(self._inside(self._turned(at, -side)))})

    def add_objective(self, at: Point) -> None:
        objectives = self._draft.own(list(map(str, self._settings.find("objectives")[1])), [])
        objectives.append({"at": self._typed(self._inside(at)), "within": 1 if self._board.grid else 2})

    def move(self, key: Key, side: int, start: Point, end: Point) -> None:
        """By as much as it is dragged. A squad that its player would have placed is given that very place."""
        (x, y), (to_x, to_y) = (self._snapped(self._turned(at, -side)) for at in (start, end))
        thing, place = self._thing(key), self._settings.place("map")

        def moved(point: Any) -> Any:
            if isinstance(point[0], list):
                return list(map(moved, point))
            was_x, was_y = self._board.point(tuple(point), place)
            return self._typed(self._inside((was_x + to_x - x, was_y + to_y - y)))

        if typed(thing, "at") not in thing:
            for name in ("zone", "away"):
                thing.pop(typed(thing, name), None)
            thing["at"] = self._typed(self._inside((to_x, to_y)))
        else:
            thing |= {name: moved(it) for name, it in thing.items() if plain_name(name) in ("at", "to")}

    def change(self, key: Key, field: str, value: Any) -> None:
        thing = self._thing(key)
        thing.pop(typed(thing, field), None) if value == "" else thing.update({typed(thing, field): value})

    def remove(self, key: Key) -> None:
        self._thing(key)
        if isinstance(key[-1], int):
            self._draft.own(list(map(str, key[:-1])), []).pop(key[-1])
        else:
            self._draft.remove(list(map(str, key)))

    def _thing(self, key: Key) -> Any:
        if tuple(key) not in {it["key"] for it in handles(self._matchup)}:
            raise InputError("that is no longer on the map", "Choose something else.")
        if isinstance(key[-1], int):
            return self._draft.own(list(map(str, key[:-1])), [])[key[-1]]
        return self._draft.own(list(map(str, key)), {})

    def _turned(self, at: Point, seat: int) -> Point:
        """As `seated` gives it, for any point at all. A seat below 0 goes back to the first."""
        middle, seats = complex(self._board.width, self._board.height) / 2, self._settings["seats"]
        point = complex(*at) - middle
        if seat and seats == "turn":
            point *= cmath.rect(1, math.tau * seat / len(self._matchup.armies))
        elif seat and seats != "fixed":
            point = point.conjugate() * (-1 if seats == "mirror" else 1)
        return round((point + middle).real, 9), round((point + middle).imag, 9)

    def _inside(self, at: Point) -> Point:
        """The nearest point that is on the map."""
        board, (x, y) = self._board, at
        edge = 0.5 * board.grid
        y = min(max(y, edge), board.height - edge)
        edge += 0.5 * (board.hexes and board.square_at(x, y)[1] % 2)
        return min(max(x, edge), board.width - edge), y

    def _snapped(self, at: Point) -> Point:
        """To the middle of a square, or by ruler to a half; on a small table, to a tenth."""
        parts = 2 if max(self._board.width, self._board.height) > 12 else 10
        return (
            self._board.centre_near(*at)
            if self._board.grid
            else (round(at[0] * parts) / parts, round(at[1] * parts) / parts)
        )

    def _typed(self, at: Point) -> list[float]:
        return (
            [it + 1 for it in self._board.square_at(*at)] if self._board.grid else list(map(_plain, self._snapped(at)))
        )

    def _shapes(self) -> list[dict[str, Any]]:
        shapes: list[dict[str, Any]] = self._draft.own((*self._map, "shapes"), [])
        return shapes

    def _shape(self, terrain: str, brush: Brush, start: Point, end: Point) -> dict[str, Any]:
        if brush == "wall" and self._board.hexes:
            return {"terrain": terrain, "between": [sorted(self._typed(self._inside(at)) for at in (start, end))]}
        is_on_lines = brush == "wall" and self._board.grid
        inside = [(min(max(x, 0), self._board.width), min(max(y, 0), self._board.height)) for x, y in (start, end)]
        ends = [list(map(round, at)) if is_on_lines else self._typed(at) for at in inside]
        if ends[0] == ends[1] or (brush == "box" and any(one == other for one, other in zip(*ends, strict=True))):
            raise InputError(f"this {brush} has no size", "Press where it starts, and drag to where it ends.")
        if brush == "disc":
            return {"terrain": terrain, "disc": ends[0], "radius": _plain(round(math.dist(*ends), 1))}
        corners = [list(map(pick, *ends)) for pick in (min, max)]
        return {"terrain": terrain, brush: corners if brush == "box" else sorted(ends)}

    def _paint_squares(self, terrain: str, points: Sequence[Point]) -> None:
        if self._settings["map"].rows:
            legend = self._draft.own((*self._map, "legend"), {})
            free = (it for it in (terrain[:1].upper(), *ascii_letters) if it not in legend and it in ascii_letters)
            letter = next((it for it, name in legend.items() if plain_name(name) == plain_name(terrain)), "") or next(
                free
            )
            legend.setdefault(letter, terrain)
            return self._type(letter, points)
        alike = (it for it in self._shapes() if {*it} == {"terrain", "squares"})
        shape = next((it for it in alike if plain_name(it["terrain"]) == plain_name(terrain)), None)
        if shape is None:
            self._shapes().append(shape := {"terrain": terrain, "squares": []})
        new = dict.fromkeys(tuple(self._typed(at)) for at in points)
        shape["squares"] = [*_points(shape["squares"]), *map(list, new)]
        return None

    def _type(self, letter: str, points: Sequence[Point]) -> None:
        """Into the map's rows, whose spaces stay as they are."""
        written, scale = self._draft.own((*self._map, "rows"), []), self._settings["map"].scale
        lines = written.split("\n") if isinstance(written, str) else list(written)
        rows = [number for number, line in enumerate(lines) if line.strip()][::-1]
        for x, y in points:
            across, up = self._board.square_at(*((x, y) if self._board.grid else (x / scale, y / scale)))
            line = lines[rows[up]] if 0 <= up < len(rows) else ""
            places = [place for place, it in enumerate(line) if not it.isspace()]
            if 0 <= across < len(places):
                lines[rows[up]] = line[: places[across]] + letter + line[places[across] + 1 :]
        self._draft.set((*self._map, "rows"), "\n".join(lines) if isinstance(written, str) else lines)

    def _erase(self, points: Sequence[Point], walls_too: bool) -> None:
        """Squares one by one, and any other shape whole."""
        board, place = self._board, self._settings.place("map")
        squares, near = [self._typed(at) for at in points], max(board.width, board.height) * NEAR
        if self._settings["map"].rows:
            self._type(".", points)

        def is_touched(name: str, part: Any, shape: dict[str, Any]) -> bool:
            if name == "squares":
                return part in squares
            ends = [tuple(it) if name == "wall" else board.point(tuple(it), place) for it in _points(part)]
            if name == "disc":
                return any(math.dist(ends[0], at) <= shape.get("radius", 0.5) for at in points)
            if name == "box":
                (left, right), (low, high) = map(sorted, zip(*ends, strict=True))
                return any(left <= x <= right and low <= y <= high for x, y in points)
            if name == "between":
                middle = [sum(it) / 2 for it in zip(*ends, strict=True)]
                return walls_too and any(math.dist(middle, at) < 0.4 for at in points)
            return walls_too and any(_distance(at, *leg) <= near for at in points for leg in pairwise(ends))

        for shape in self._shapes():
            if board.grid and "box" in shape:
                (left, right), (low, high) = map(sorted, zip(*shape["box"], strict=True))
                inside = [[x, y] for x in range(int(left), int(right) + 1) for y in range(int(low), int(high) + 1)]
                if any(it in squares for it in inside):
                    whole = [it for it in inside if board.is_a_square(it[0] - 1, it[1] - 1)]
                    shape["squares"] = [*_points(shape.get("squares", [])), *whole]
                    del shape["box"]
            for name in ("squares", "disc", "between", "box", "wall"):
                parts = (
                    _points(shape.get(name, []))
                    if name not in ("box", "wall")
                    else [shape[name]]
                    if name in shape
                    else []
                )
                kept = [part for part in parts if not is_touched(name, part, shape)]
                if kept != parts:
                    shape.update({name: kept}) if kept else shape.pop(name)
        self._shapes()[:] = [it for it in self._shapes() if {"squares", "disc", "between", "box", "wall"} & {*it}]


def _points(written: list[Any]) -> list[Any]:
    """One point may stand for a list of them."""
    return [written] if written and not isinstance(written[0], list) else written


def _plain(number: float) -> float:
    return int(number) if number == int(number) else number


def _distance(at: Point, start: Sequence[float], end: Sequence[float]) -> float:
    """To the nearest point of a line between two ends."""
    point, along = complex(*at) - complex(*start), complex(*end) - complex(*start)
    return abs(point - along * min(1, max(0, (point / along).real)))
