"""A replay's events, gathered into moments that can be drawn."""

import math
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Any

from fairfight.analysis.answer import Answer

Point = tuple[float, float]
Event = Mapping[str, Any]
FILE = 8
"""In a picture of a bout, a side stands in files of at least this many before it forms another."""

_LASTING = ("at", "health", "carriers", "waiting", "carried", "cleared", "held", "points")
_SEEN = ("attack", "hurt", "heal", "lost", "fled", "leave", "score", "cleared")


@dataclass
class Scene:
    """Where everything stands, and what has happened since the scene before. Pieces go by their numbers."""

    round: int = 0
    caption: str = ""
    at: dict[int, Point] = field(default_factory=dict)
    """Of those in play."""
    health: dict[int, int] = field(default_factory=dict)
    carriers: set[int] = field(default_factory=set)
    moves: list[tuple[int, Sequence[Point]]] = field(default_factory=list)
    attacks: list[tuple[int, Point, Point]] = field(default_factory=list)
    """Like `moves`, only those of the scene's own round."""
    falls: list[tuple[int, Point]] = field(default_factory=list)
    figures: list[int] = field(default_factory=list)
    """In play or waiting, for each side."""
    strengths: list[float] = field(default_factory=list)
    """The share of its starting health that each side's figures have."""
    waiting: dict[int, int | None] = field(default_factory=dict)
    """Those off the table that are still to come on, each with the piece that it is aboard, if any."""
    carried: set[int] = field(default_factory=set)
    cleared: set[int] = field(default_factory=set)
    """Features, by their numbers."""
    held: dict[int, tuple[int, int]] = field(default_factory=dict)
    """For each objective by its number, the side that last held it, and as which round ended."""
    scored_to: int = 0
    """The last round whose end has been reached."""
    points: list[int] = field(default_factory=list)
    """For each side. Empty if nothing is scored in the whole game."""

    @property
    def holders(self) -> dict[int, int]:
        return {objective: side for objective, (side, round) in self.held.items() if round == self.scored_to}

    @property
    def score(self) -> str:
        return " to ".join(map(str, self.points))


def fights_in(answer: Answer) -> list[tuple[str, Answer]]:
    """Each fight of a run as a replay of its own, with its name; or else the one game, with none."""
    fights = answer.details.get("fights") or [{"name": "", "details": answer.details}]
    return [(it["name"], replace(answer, details=it["details"])) for it in fights]


def by_round(answer: Answer, most: int | None = None) -> list[Scene]:
    """The start, and the end of each round: or of `most` scenes' worth of them, evenly spread."""
    events = answer.details["events"]
    start = _deployed(events)
    ends = [place for place in range(start + 1, len(events)) if events[place]["round"] != events[place - 1]["round"]]
    if ends and not events[start]["round"]:  # what comes before play is shown only if it moves or harms a piece
        placed, readied = _scenes(answer, [start, ends[0]])
        ends = ends[(placed.at, placed.health) == (readied.at, readied.health) :]
    return _scenes(answer, _thinned([start, *ends, len(events)], most))


def by_turn(answer: Answer, most: int) -> list[Scene]:
    """The start, and the end of each turn in which there was something to see."""
    events, seen = answer.details["events"], False
    ends = [_deployed(events)]
    for place, event in enumerate(events[ends[0] :], ends[0]):
        if seen and (event["kind"] == "turn" or event["round"] != events[place - 1]["round"]):
            ends.append(place)
            seen = False
        seen = seen or bool(event["path"]) or event["kind"] in _SEEN
    return _scenes(answer, _thinned([*ends, len(events)], most))


def after(answer: Answer, counts: Iterable[int], most: int) -> tuple[list[int], list[Scene]]:
    """The start, the scene after each of so many events, and the end. First comes how many events each follows."""
    events = answer.details["events"]
    start = _deployed(events)
    ends = _thinned(sorted({start, *(count for count in counts if count > start), len(events)}), most)
    return ends, _scenes(answer, ends)


def _deployed(events: Sequence[Event]) -> int:
    """How many events it takes for players to place their squads."""
    first = takewhile(lambda it: not it["round"] and it["kind"] in ("start", "arrive", "leave"), events)
    return max((place for place, it in enumerate(first, 1) if {"waited", "waits"} & {*it["details"]}), default=0)


def has_waited(events: Sequence[Event]) -> set[int]:
    """The pieces that are in an army from the first, but come onto the table by an event."""
    return {event["actor"] for event in events if event["details"].get("waited")}


def _thinned(ends: list[int], most: int | None) -> list[int]:
    if most is None or len(ends) <= most:
        return ends
    return [ends[round(step * (len(ends) - 1) / (most - 1))] for step in range(most)]


def _scenes(answer: Answer, ends: Iterable[int]) -> list[Scene]:
    pieces, events, scenery = (answer.details[part] for part in ("pieces", "events", "scenery"))
    places = {n: tuple(it["at"]) for n, it in enumerate(pieces) if it["at"]} if scenery else lined_up(pieces)
    late = _summoned(events) if not scenery else set()
    start = {number: place for number, place in places.items() if number not in late}
    things = scenery["structures"] if scenery else ()
    armies = [
        [number for number, it in enumerate(pieces) if it["side"] == side and it["unit"] not in things]
        for side in range(len(answer.details["sides"]))
    ]
    waiting: dict[int, int | None] = dict.fromkeys(has_waited(events))
    full = [sum(pieces[number]["health"] for number in army if number in start or number in waiting) for army in armies]
    full[0] = answer.details.get("first_sides_health", full[0])  # in a run, it may start hurt
    scenes, done = [], 0
    scene = Scene(at=start, health={number: it["health"] for number, it in enumerate(pieces)}, waiting=waiting)
    scene.points = [0] * len(armies) * any(it["kind"] == "score" and "points" in it["details"] for it in events)
    for end in ends:
        lasting = {name: copy(getattr(scene, name)) for name in _LASTING}
        scene = replace(scene, caption="", moves=[], attacks=[], falls=[], **lasting)
        for event in events[done:end]:
            _happen(scene, event, places)
        if end < len(events) and events[end]["round"] > scene.round:
            scene.scored_to = scene.round
        left = [[number for number in army if number in scene.at or number in scene.waiting] for army in armies]
        scene.figures = list(map(len, left))
        scene.strengths = [sum(map(scene.health.__getitem__, it)) / (n or 1) for it, n in zip(left, full, strict=True)]
        scenes.append(scene)
        done = end
    return scenes


def _summoned(events: Sequence[Event]) -> set[int]:
    """The pieces of a bout that arrive without having been in it."""
    comings = (it for it in reversed(events) if it["kind"] in ("arrive", "leave", "lost", "fled"))
    return {actor for actor, first in {it["actor"]: it["kind"] for it in comings}.items() if first == "arrive"}


def _happen(scene: Scene, event: Event, places: dict[int, Point]) -> None:
    """`places` keeps where each piece was last seen, since the fallen may still strike or be struck."""
    kind, actor, target = event["kind"], event["actor"], event["target"]
    if event["round"] != scene.round:
        scene.round, scene.caption, scene.moves, scene.attacks = event["round"], "", [], []
        scene.scored_to = scene.round - 1
    if kind == "turn":
        scene.caption = event["text"]
    _to_the_mission(scene, event)
    if actor is None:
        return
    if event["health"] is not None:
        scene.health[actor] = max(0, event["health"])
    if event["path"]:
        places[actor] = tuple(event["path"][-1])
        if actor in scene.at or kind == "arrive":
            scene.at[actor] = places[actor]
            if len(event["path"]) > 1 and actor not in scene.carried:
                scene.moves.append((actor, event["path"]))
    elif kind == "arrive" and actor in places:
        scene.at[actor] = places[actor]
    if kind == "attack" and actor in places and target in places:
        scene.attacks.append((actor, places[actor], places[target]))
    elif (kind in ("lost", "fled") or (kind, event["health"]) == ("leave", 0)) and actor in scene.at:
        scene.falls.append((actor, scene.at.pop(actor)))
    elif kind == "arrive":
        scene.falls = [fall for fall in scene.falls if fall != (actor, scene.at.get(actor))]
    elif kind == "leave":
        scene.at.pop(actor, None)
    elif kind == "flag":
        (scene.carriers.add if event["details"].get("does") == "takes" else scene.carriers.discard)(actor)


def _to_the_mission(scene: Scene, event: Event) -> None:
    kind, actor, details = event["kind"], event["actor"], event["details"]
    if kind == "round end":
        scene.scored_to = scene.round
    elif kind == "score" and "points" in details:
        scene.points[int(details["side"])] = int(details["points"])
        if "site" in details:
            scene.held[int(details["site"])] = int(details["side"]), scene.round
    elif kind == "cleared":
        scene.cleared.add(int(details["feature"]))
    elif kind == "carry":
        (scene.carried.add if details["carried"] else scene.carried.discard)(actor)
    elif details.get("waits"):
        scene.waiting[actor] = event["target"]
    elif kind in ("arrive", "lost", "fled", "leave"):
        scene.waiting.pop(actor, None)


def lined_up(pieces: Sequence[Mapping[str, Any]]) -> dict[int, Point]:
    """A bout has no map, so its two sides face each other across a square 1 wide."""
    places = {}
    for side in (0, 1):
        own = [number for number, piece in enumerate(pieces) if piece["side"] == side]
        files = math.ceil(len(own) / max(FILE, math.sqrt(3 * len(own))))
        deep = math.ceil(len(own) / files)
        for place, number in enumerate(own):
            file, rank = divmod(place, deep)
            back = 0.33 - file * min(0.1, 0.3 / files)
            places[number] = (1 - back if side else back, 1 - (rank + 0.5) / deep)
    return places
