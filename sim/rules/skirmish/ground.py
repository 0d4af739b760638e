"""Laying a map out as the engine reads it."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fairfight.sim.native.records import columns
from fairfight.sim.rules import records
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.skirmish.board import HEX_WAYS, WAYS, Board, Patch
from fairfight.sim.rules.skirmish.plan import SkirmishPlan
from fairfight.sim.scenery import Point

GRAZE = 1e-6
"""On a grid, shapes are made this much smaller, so that a line that only grazes a corner is not blocked."""


def pack_ground(plan: SkirmishPlan, homes: Sequence[Point]) -> records.Ground:
    """`homes` are the seats'."""
    board, terrains = plan.board, plan.scenario.file.terrain
    bits = {name: 1 << number for number, name in enumerate(terrains)}
    present = {patch.name for patch in board.patches}

    def having(key: str, *values: Any) -> int:
        return sum(bits[name] for name in present if getattr(terrains[name], key) in values)

    def giving(key: str, unless: Any) -> int:
        return sum(bits[name] for name in present) & ~having(key, unless)

    footings = (pair for each in plan.footings for pair in zip(terrains, each, strict=False))
    obstacles = {name for name, footing in footings if footing.barred or footing.risk}
    marks = (
        records.Mark(fact=v.FIRST_COUNTER + number, inside=having("inside", name), cover=having("cover", name))
        for number, name in enumerate(plan.game.file.counters)
    )
    spots = [
        records.Spot(seat=seat, x=x, y=y, ground=sum({bits[it.name] for it in board.patches if it.holds(x, y)}))
        for seat, home in enumerate(homes)
        for x, y in board.spots(home)[: v.SPOTS // len(homes)]
    ]
    effects = [
        records.Terrain(
            delay=it.delay,
            height=it.height,
            cover_within=it.cover_within,
            seen_within=v.FAR if it.seen_within is None else it.seen_within,
        )
        for it in terrains.values()
    ]
    slack = 2e-6 * (board.width + board.height)  # some sixteen times what float32 can be out by
    leading = sum({bits[patch.name] for patch in board.patches if patch.leads_to})
    return records.Ground(
        width=board.width,
        height=board.height,
        slack=slack,
        cells=v.LAST_CELL / max(board.width, board.height),
        columns=board.columns,
        rows=board.rows,
        hexes=board.hexes,
        ways=len(HEX_WAYS) if board.hexes else len(WAYS) if plan.scenario.holds("diagonals") else 4,
        diagonals=plan.scenario.holds("diagonals"),
        obstacles=sum(bits[name] for name in obstacles),
        obscuring=having("blocks_sight", True) | giving("seen_within", None) | giving("cover", ""),
        sight_blockers=having("blocks_sight", True),
        hiding=giving("seen_within", None),
        covering=giving("cover", ""),
        sheltering=giving("inside", ""),
        delaying=giving("delay", 0),
        raised=giving("height", 0),
        stopping=(having("edge", "stops") if board.grid else giving("edge", "free")) | leading,
        whole_move=having("edge", "whole_move"),
        leading=leading,
        terrains=effects,
        features=[records.Feature(**_feature(it, bits[it.name], GRAZE * board.grid)) for it in board.patches],
        boxes=_boxes(board.patches, slack),
        squares=_squares(board, bits) if board.grid else [],
        corners=[records.Point(x=x, y=y) for x, y in board.corners(obstacles)],
        marks=[mark for mark in marks if mark.inside | mark.cover],
        spots=spots,
    )


def _feature(patch: Patch, bit: int, graze: float) -> dict[str, Any]:
    (x, y), (x2, y2) = patch.points[0], patch.points[-1]
    trim_x, trim_y = graze * np.sign(x2 - x), graze * np.sign(y2 - y)
    return {
        "shape": v.SHAPES.index(patch.shape),
        "terrain": bit.bit_length() - 1,
        "bit": bit,
        "radius": patch.radius,
        "x": x + trim_x,
        "y": y + trim_y,
        "x2": x2 - trim_x,
        "y2": y2 - trim_y,
        **dict(zip(("left", "right", "bottom", "top"), patch.bounds, strict=True)),
        **dict(zip(("to_x", "to_y"), patch.leads_to or (0, 0), strict=True)),
        "leads": patch.leads_to is not None,
        "seat": v.NOBODY if patch.seat is None else patch.seat,
    }


def _boxes(patches: Sequence[Patch], slack: float) -> NDArray[Any]:
    bounds = [*(patch.bounds for patch in patches), *[(0, 0, 0, 0)] * (-len(patches) % 8)]
    left, right, bottom, top = np.array(bounds).reshape(-1, 8, 4).transpose(2, 0, 1)
    boxes = columns(records.Boxes, len(left))
    boxes["x"], boxes["y"] = (left + right) / 2, (bottom + top) / 2
    boxes["half_width"], boxes["half_height"] = (right - left) / 2 + slack, (top - bottom) / 2 + slack
    return boxes


def _squares(board: Board, bits: Mapping[str, int]) -> NDArray[Any]:
    """Each square's ground, and for each step from it the square that it leads to and the terrains that it enters."""
    width, height, ways = board.columns, board.rows, HEX_WAYS if board.hexes else WAYS
    ground, walls = np.zeros((height, width), np.int32), np.zeros((height, width, len(WAYS)), np.int32)
    for patch in board.patches:
        left, right, bottom, top = patch.bounds
        (first, lowest), (last, highest) = board.square_at(left, bottom), board.square_at(right, top)
        for row in range(max(0, lowest - 1), min(height, highest + 2)):
            for column in range(max(0, first - 2), min(width, last + 3)):
                centre = board.centre(column, row)
                ground[row, column] |= bits[patch.name] * patch.holds(*centre)
                for way, step in enumerate(ways if patch.shape == "wall" else ()):
                    walls[row, column, way] |= bits[patch.name] * _crosses(patch, centre, step)
    rows, across = (it[..., None] for it in np.indices(ground.shape))
    set_in, steps = board.hexes * (rows % 2), np.array([*ways, *[(width, height)] * (len(WAYS) - len(ways))])
    to_row = rows + np.round(steps[:, 1]).astype(int)
    to_column = np.round(across + steps[:, 0] + (set_in - board.hexes * (to_row % 2)) / 2).astype(int)
    on_board = (to_row >= 0) & (to_row < height) & (to_column >= 0) & (to_column < width - board.hexes * (to_row % 2))
    step_to = np.where(on_board, to_row * width + to_column, -1).reshape(-1, len(WAYS))
    squares = columns(records.Square, ground.size)
    squares["x"] = np.where(across < width - set_in, across + 0.5 + set_in / 2, v.FAR).ravel()
    squares["y"] = (rows * (v.HEX_HEIGHT if board.hexes else 1) + 0.5).ravel()
    squares["ground"], squares["step_to"] = ground.ravel(), step_to
    squares["step_enters"] = walls.reshape(step_to.shape) | ground.ravel()[step_to]
    return squares


def _crosses(wall: Patch, start: Point, step: Point) -> bool:
    """A diagonal step cannot slip past a wall's end."""
    (x, y), (x2, y2) = wall.points
    to_x, to_y, slant = x - start[0], y - start[1], step[0] * (y2 - y) - step[1] * (x2 - x)
    along_wall, along_step = to_x * step[1] - to_y * step[0], to_x * (y2 - y) - to_y * (x2 - x)
    return bool(slant) and 0 <= along_wall / slant <= 1 and 0 <= along_step / slant <= 1
