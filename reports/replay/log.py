"""A replay as text: round by round, with what an attack did on the attack's own line."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, pairwise, takewhile
from typing import Any, NamedTuple

from fairfight.analysis.answer import Answer
from fairfight.analysis.naming import for_people, names_of
from fairfight.analysis.reading_back.formulas import spoken
from fairfight.reports.layout import printable, small_print
from fairfight.reports.replay.scenes import Event, Scene, by_round, has_waited

MOST_MOVES_TOLD = 3
"""A longer run of moves by like figures is told in one line."""
_CONSEQUENCES = ("hurt", "heal", "lost", "fled", "leave", "counter")


class Line(NamedTuple):
    depth: int
    """0 for a round's heading, 1 for a turn, and 2 for what is done in it."""
    text: str
    events: int = 0
    """How many have happened once it is told. 0 if it tells of none."""


def as_log(answer: Answer) -> str:
    answer = for_people(answer)
    parts = [answer.headline, *answer.notes, ""]
    for number, fight in enumerate(answer.details.get("fights", ()), 1):
        story = _story(replace(answer, details=fight["details"]))
        parts += [f"Fight {number}: {fight['name']}", *story, "", f"End of {fight['name']}: {fight['result']}", ""]
    parts += [] if "fights" in answer.details else [*_story(answer), ""]
    return printable("\n".join([*parts, answer.headline, *small_print(answer.provenance)]))


def _story(answer: Answer) -> list[str]:
    return [*_line_up(answer), *(("  " * line.depth or "\n") + line.text for line in lines(answer))]


def lines(answer: Answer) -> Iterator[Line]:
    changed = {now.round: now for was, now in pairwise(by_round(answer)) if _standing(now) != _standing(was)}
    counted = [{**event, "count": count} for count, event in enumerate(answer.details["events"], 1)]
    for number, events in groupby(_without_rides(counted), lambda event: event["round"]):
        yield Line(0, f"Round {number}" if number else "Before play")
        within_attacks = answer.details.get("within_attacks", ())
        yield from _told(list(_uses_joined(list(events))), answer.details["pieces"], within_attacks)
        if number in changed:
            yield Line(1, _standing(changed[number]))


def _without_rides(events: Sequence[Event]) -> Iterator[Event]:
    """What is carried goes wherever its carrier does, which need not be told."""
    carried: set[int] = set()
    for event in events:
        if event["kind"] == "carry":
            (carried.add if event["details"]["carried"] else carried.discard)(event["actor"])
        if event["kind"] != "jump" or event["actor"] not in carried:
            yield event


def _standing(scene: Scene) -> str:
    health = " against ".join(f"{strength:.0%}" for strength in scene.strengths)
    score = f" Score: {scene.score}." * bool(scene.points)
    return f"Figures left: {' against '.join(map(str, scene.figures))}. Health left: {health}.{score}"


def _line_up(answer: Answer) -> Iterator[str]:
    """For teams, whose names do not say who is in them."""
    late, names = has_waited(answer.details["events"]), names_of(answer.provenance)
    listed = [it for number, it in enumerate(answer.details["pieces"]) if it["at"] or number in late]
    for side, name in enumerate(answer.details["sides"] if answer.details["scenery"] else ()):
        units = Counter(it.get("key", it["unit"]) for it in listed if it["side"] == side)
        yield f"{name}: {', '.join(f'{count} {names.unit(key, count)}' for key, count in units.items())}"
    if not answer.details["scenery"]:
        yield " against ".join(answer.details["sides"])


def _uses_joined(events: Sequence[Event]) -> Iterator[Event]:
    """The use of an ability that has one target and no price is told in one sentence with its steps."""
    is_joined = False
    for place, event in enumerate(events):
        if is_joined:
            is_joined = False
            continue
        name = event["details"].get("ability") if event["kind"] == "ability" else None
        if name and event["text"].endswith(f" {(said := spoken(name))}."):
            same = (it for it in events[place + 1 :] if it["details"].get("ability") == name)
            steps = list(takewhile(lambda it: it["kind"] != "ability", same))
            is_joined = len(steps) == 1 and steps[0] is events[place + 1]
        if is_joined:
            yield {**steps[0], "text": event["text"].removesuffix(f"{said}.") + steps[0]["text"]}
        else:
            yield event


def _told(events: Sequence[Event], pieces: Sequence[Mapping[str, Any]], within_attacks: Collection[str]) -> list[Line]:
    def mover(event: Event) -> tuple[str, int | None] | None:
        is_move = event["kind"] == "move" and event["path"]
        return (pieces[event["actor"]]["unit"], pieces[event["actor"]]["side"]) if is_move else None

    told: list[Line] = []
    involved: tuple[int | None, ...] = ()
    for alike, grouped in groupby(events, mover):
        run = list(grouped)
        if alike and len(run) > MOST_MOVES_TOLD:
            told.append(Line(2, _moves(run, pieces), run[-1]["count"]))
            involved = ()
            continue
        for event, following in zip(run, [*run[1:], None], strict=True):
            if event["kind"] == "hurt" and not event["health"] and _is_out(following, event["actor"]):
                continue
            text = event["text"][:1].upper() + event["text"][1:]
            is_within = event["kind"] == "ability" and event["details"].get("ability") in within_attacks
            if (event["kind"] in _CONSEQUENCES or is_within) and event["actor"] in involved:
                told[-1] = Line(2, f"{told[-1].text} {text}", event["count"])
            else:
                depth = 1 if event["kind"] in ("turn", "round start", "round end") else 2
                told.append(Line(depth, text, event["count"]))
                involved = () if event["kind"] in ("turn", "move") else (event["actor"], event["target"])
    return told


def _is_out(event: Event | None, piece: int) -> bool:
    return event is not None and event["kind"] in ("lost", "leave") and event["actor"] == piece


def _moves(run: Sequence[Event], pieces: Sequence[Mapping[str, Any]]) -> str:
    unit, names = pieces[run[0]["actor"]]["unit"], [pieces[event["actor"]]["name"] for event in run]
    marks = [names[0], *(name.removeprefix(f"{unit} ") for name in names[1:])]
    who = ", ".join(marks) if len(marks) <= 6 else f"{names[0]} and {len(names) - 1} more"
    xs, ys = zip(*(event["path"][-1] for event in run), strict=True)
    return f"{who[:1].upper()}{who[1:]} move, to around ({sum(xs) / len(xs):.1f}, {sum(ys) / len(ys):.1f})."
