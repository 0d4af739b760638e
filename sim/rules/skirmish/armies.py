"""A scenario's teams: their squads, and where each piece starts in each seat."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from fairfight.sim import limits
from fairfight.sim.errors import InputError, Place
from fairfight.sim.gamefile.sides import SIDE_LETTERS, Squad, read_side
from fairfight.sim.rules.names import Scope
from fairfight.sim.rules.settings import number_setting
from fairfight.sim.rules.skirmish.board import Board
from fairfight.sim.rules.skirmish.scenario import Key, Scenario
from fairfight.sim.rules.skirmish.schema import Deployment
from fairfight.sim.scenery import Point

GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


@dataclass(frozen=True)
class Posting:
    """A squad, and how it is deployed."""

    squad: Squad
    deployment: Deployment
    place: Place


@dataclass(frozen=True)
class Army:
    name: str
    postings: tuple[Posting, ...]
    home: Point
    """Like the deployments, as it is in the first seat."""


def read_postings(scenario: Scenario, deployments: Sequence[Deployment], key: Key) -> tuple[Posting, ...]:
    game, postings = scenario.game, []
    for number, deployment in enumerate(deployments):
        place = game.document.place(*key, number)
        try:
            squad, *others = read_side(game, deployment.unit).squads
        except InputError as error:
            raise InputError(error.cause, error.fix, place) from None
        if others:
            raise InputError("this names more than one unit", "Give each its own entry.", place)
        count = max(squad.count, len(deployment.at))
        if deployment.count is not None:
            count = int(number_setting(Scope(game), deployment.count, *key, number, "count", high=limits.FIGURES))
        postings.append(Posting(replace(squad, count=count), deployment, place))
    return tuple(postings)


def read_armies(scenario: Scenario, board: Board) -> list[Army]:
    armies, (teams, teams_key) = [], scenario.find("teams")
    if scenario["seats"] in ("mirror", "flip") and len(teams) > 2:
        raise InputError("only two seats can mirror each other", 'Add seats = "turn".', scenario.place("seats"))
    for name, team in teams.items():
        deployments, key = (team.army, (*teams_key, name, "army")) if team.army else scenario.find("army")
        placed = [(deployment, at) for deployment in deployments or () for at in deployment.at]
        if not placed:
            fix = 'Add one, such as army = [{ unit = "6 archer", at = [2, 5] }].'
            raise InputError(f"team {name} has no army", fix, scenario.game.document.place(*key))
        postings = read_postings(scenario, deployments, key)
        points = [board.point(at, posting.place) for posting in postings for at in posting.deployment.at]
        home = sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)
        if typed := team.home or scenario["home"]:
            home = board.point(typed, scenario.place("teams", name, "home") if team.home else scenario.place("home"))
        elif board.grid:
            home = math.floor(home[0]) + 0.5, math.floor(home[1]) + 0.5
        spelt = scenario.game.document.spelling(*map(str, teams_key), name)
        called = f"team {name.upper()}" if name in [*SIDE_LETTERS] else spelt
        armies.append(Army(called, postings, home))
    return armies


def seated(scenario: Scenario, board: Board, at: Point, seat: int) -> Point:
    """Where a point of the first seat is for another."""
    (x, y), seats = at, scenario["seats"]
    if seat == 0 or seats == "fixed":
        return at
    if seats != "turn":
        return (board.width - x, y) if seats == "mirror" else (x, board.height - y)
    angle, dx, dy = 2 * math.pi * seat / len(scenario["teams"]), x - board.width / 2, y - board.height / 2
    cosine, sine = round(math.cos(angle), 15), round(math.sin(angle), 15)
    x, y = board.width / 2 + dx * cosine - dy * sine, board.height / 2 + dx * sine + dy * cosine
    if not board.has(x, y) or (board.grid and (x % 1, y % 1) != (0.5, 0.5)):
        fix = "Use a square map, and deploy nearer its middle."
        raise InputError(f"turned to seat {seat + 1}, an army does not fit the map", fix, scenario.place("seats"))
    return x, y


def deploy(board: Board, postings: Sequence[Posting]) -> list[list[Point]]:
    """Where each squad's pieces start in the first seat. A reserve starts nowhere."""
    taken: set[Point] = set()
    squads = []
    for posting in postings:
        points = [] if posting.deployment.reserve else _formation(board, posting)
        squads.append([_free_square(board, at, taken, posting.place) for at in points] if board.grid else points)
    return squads


def _formation(board: Board, posting: Posting) -> list[Point]:
    """On its points, along a line, round a ring, or gathered in a spiral."""
    how, count = posting.deployment, posting.squad.count
    anchors = [board.point(at, posting.place) for at in how.at]
    points = []
    for number in range(count):
        x, y = anchors[number % len(anchors)]
        if how.to:
            (x2, y2), share = board.point(how.to, posting.place), number / (count - 1) if count > 1 else 0.5
            x, y = x + (x2 - x) * share, y + (y2 - y) * share
        elif how.ring or (count > len(anchors) and not board.grid):
            rank = number // len(anchors)
            out = how.ring or how.spacing * math.sqrt(rank + 0.5)
            angle = 2 * math.pi * number / count if how.ring else rank * GOLDEN_ANGLE
            x, y = x + out * math.cos(angle), y + out * math.sin(angle)
        points.append((min(max(x, 0.0), board.width), min(max(y, 0.0), board.height)))
    return points


def _free_square(board: Board, at: Point, taken: set[Point], place: Place) -> Point:
    for out in range(1, int(max(board.width, board.height)) + 1):
        around = range(-out, out + 1)
        squares = ((int(at[0]) + x + 0.5, int(at[1]) + y + 0.5) for x in around for y in around)
        if free := [square for square in squares if board.has(*square) and square not in taken]:
            taken.add(nearest := min(free, key=lambda square: math.dist(square, at)))
            return nearest
    raise InputError("there are more pieces than squares", "Use a larger map.", place)
