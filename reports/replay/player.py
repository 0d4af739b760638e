"""A replay for browsers: the data that the player in web/src/player reads, and HTML that carries both."""

import json
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from typing import Any

from fairfight.analysis.answer import Answer
from fairfight.analysis.naming import for_people
from fairfight.reports.layout import printable
from fairfight.reports.replay.log import lines
from fairfight.reports.replay.scenes import Point, Scene, after, fights_in

MOST_FRAMES = 2_000
"""In a longer game, lines of the log share a frame."""


def player_data(answer: Answer) -> dict[str, Any]:
    """JSON values, as web/src/player/types.ts describes them."""
    told = [{"name": printable(name), **_fight(fight)} for name, fight in fights_in(for_people(answer))]
    return {"headline": printable(answer.headline), "fights": told}


def player_html(answer: Answer, *, with_script: bool = True) -> str:
    """It needs no network. A page of several replays can leave the script out of all but the last."""
    data = json.dumps(player_data(answer), separators=(",", ":")).replace("<", "\\u003c")
    unplayed = f"{escape(printable(answer.headline))} To watch it, allow this page's scripts."
    host = f'<div class="fairfight-replay"><script type="application/json">{data}</script>{unplayed}</div>'
    script = Path(__file__).with_name("player.js").read_text(encoding="utf-8")
    return host + f"<script>{script}</script>" * with_script


def _fight(answer: Answer) -> dict[str, Any]:
    details, told = answer.details, [line for line in lines(answer) if line.events or not line.depth]
    ends, scenes = after(answer, [line.events for line in told if line.depth == 2], MOST_FRAMES)
    things = details["scenery"]["structures"] if details["scenery"] else ()
    log, frame = [], len(ends) - 1
    for line in reversed(told):  # a heading goes with what follows it
        frame = min(frame, bisect_left(ends, line.events)) if line.depth == 2 else frame
        log.append({"depth": line.depth, "text": printable(line.text), "frame": frame})
    return {
        "sides": list(map(printable, details["sides"])),
        "scenery": details["scenery"],
        "pieces": [
            {key: piece[key] for key in ("name", "unit", "side", "health")} | {"isThing": piece["unit"] in things}
            for piece in details["pieces"]
        ],
        "frames": list(_frames(scenes)),
        "lines": log[::-1],
    }


def _frames(scenes: Sequence[Scene]) -> Iterator[dict[str, Any]]:
    fallen: dict[int, Point] = {}
    before: dict[int, tuple[Point, int, str]] = {}
    for scene in scenes:
        fallen = {piece: at for piece, at in (*fallen.items(), *scene.falls) if piece not in scene.at}
        states = dict.fromkeys(scene.carriers, "flag") | dict.fromkeys(scene.carried, "carried")
        now = {piece: (at, 0, "out") for piece, at in fallen.items()}
        now |= {piece: (at, scene.health[piece], states.get(piece, "in")) for piece, at in scene.at.items()}
        changes: list[Any] = [[piece, None] for piece in before if piece not in now]
        changes += (
            [piece, {"at": _rounded(it[0]), "health": it[1], "state": it[2]}]
            for piece, it in now.items()
            if before.get(piece) != it
        )
        yield {
            "round": scene.round,
            "changes": changes,
            "moves": [[piece, list(map(_rounded, path))] for piece, path in scene.moves],
            "attacks": [[piece, *map(_rounded, ends)] for piece, *ends in scene.attacks],
            "figures": scene.figures,
            "strengths": [round(strength, 3) for strength in scene.strengths],
            "points": scene.points,
            "holders": list(map(list, scene.holders.items())),
            "cleared": sorted(scene.cleared),
        }
        before = now


def _rounded(point: Sequence[float]) -> list[float]:
    return [round(part, 3) for part in point]
