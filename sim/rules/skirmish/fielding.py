"""Putting army lists on a scenario's table, in place of the figures that it has typed."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from fairfight.sim.gamefile.sergeants import is_a_sergeant
from fairfight.sim.gamefile.sides import Side, Squad
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.names import Fighter, Scope
from fairfight.sim.rules.skirmish.armies import Army, Posting, deploy
from fairfight.sim.rules.skirmish.board import Board
from fairfight.sim.rules.skirmish.scenario import Scenario
from fairfight.sim.rules.skirmish.schema import Deployment
from fairfight.sim.scenery import Point

MOST_TRIES = 200
"""For a free spot near a typed one."""


def is_a_thing(scenario: Scenario, squad: Squad) -> bool:
    """A structure or a marker."""
    scope = Scope(scenario.game, Fighter(squad))
    return scenario.holds("structure", scope) or scenario.holds("marker", scope)


def figures_of(scenario: Scenario, army: Army) -> list[Posting]:
    """The squads that a list takes the place of. Structures, markers and reserves belong to the scenario."""
    return [it for it in army.postings if not (it.deployment.reserve or is_a_thing(scenario, it.squad))]


def fielded(scenario: Scenario, board: Board, army: Army, side: Side) -> Army:
    """Its squads are placed in the zone of the typed ones, or else are spread over the spots where those start."""
    typed = figures_of(scenario, army)
    kept = tuple(it for it in army.postings if it not in typed)
    at_start = [it for it in typed if it.deployment.arrives is None and not it.deployment.aboard] or typed or kept
    if zoned := next((it for it in at_start if it.deployment.zone and not it.deployment.joins), None):
        places = [{key: getattr(zoned.deployment, key) for key in ("zone", "at", "spacing")}] * len(side.squads)
    else:
        spots = _spots(scenario, board, [at for each in deploy(board, at_start) for at in each], side.figures, army)
        places = [{"at": tuple(islice(spots, squad.count))} for squad in side.squads]
    postings: list[Posting] = []
    for squad, place in zip(side.squads, places, strict=True):
        joins = bool(postings) and is_a_sergeant(scenario.game, squad.unit)
        ahead = postings[-1].ahead + postings[-1].squad.count if joins and zoned else 0
        deployment = Deployment.model_construct(unit=squad.unit, joins=joins, **place)
        postings.append(Posting(squad, deployment, at_start[0].place, ahead=ahead))
    return replace(army, postings=(*postings, *kept))


def _spots(scenario: Scenario, board: Board, typed: Sequence[Point], figures: int, army: Army) -> Iterator[Point]:
    """As a designer would type them. Figures that would share a spot gather round it, where anyone may stand."""
    typed, taken = typed or [army.home], set[Point]()
    for figure in range(figures):
        anchor = typed[(2 * figure + 1) * len(typed) // (2 * figures)]
        free = (it for it in _around(board, anchor) if it not in taken and _is_open(scenario, board, it))
        taken.add(spot := next(free, anchor) if anchor in taken else anchor)
        column, row = board.square_at(*spot)
        yield (column + 1, row + 1) if board.grid else spot


def _around(board: Board, anchor: Point) -> Iterator[Point]:
    for rank in range(1, MOST_TRIES):
        out, angle = 0.5 * math.sqrt(rank + 0.5), rank * v.GOLDEN_ANGLE
        x, y = anchor[0] + out * math.cos(angle), anchor[1] + out * math.sin(angle)
        if board.is_a_square(*board.square_at(x, y)) if board.grid else board.has(x, y):
            yield board.centre_near(x, y) if board.grid else (x, y)


def _is_open(scenario: Scenario, board: Board, at: Point) -> bool:
    return all(scenario.file.terrain[patch.name].enters is True for patch in board.patches if patch.holds(*at))
