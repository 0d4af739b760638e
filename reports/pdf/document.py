"""A whole report, from its answers."""

import json
import re
import textwrap
from typing import Any

from fairfight.analysis.playing.sampling import Progress
from fairfight.analysis.report.gathering import QUICK, ReportAnswers
from fairfight.analysis.wording import written
from fairfight.reports.layout import printable, settings
from fairfight.reports.pdf import PAPERS, front, method, sections
from fairfight.reports.pdf.typesetting import typeset
from fairfight.sim.gamefile.game import ENGINE_STATS, Game
from fairfight.sim.matchups.engines import engine_of
from fairfight.sim.version import VERSION

GUIDE = (
    "A bout is a fight between chosen units with no table. A skirmish is a whole game, with a map and tactics.",
    "A figure such as 47.2% ±0.5 comes from simulated games, and the ± is its 95% interval. Each section plays its own "
    "games, so one fight's figures may differ by that much. Small bouts are solved exactly. Points are percentage "
    "points, and draws are nobody's wins.",
)


def as_pdf(report: ReportAnswers, paper: str, progress: Progress) -> bytes:
    game, planned = report.game, sections.CHANGE if report.old else sections.BALANCE
    progress.expect(len(planned) + 2)
    said: list[dict[str, Any]] = []
    for section in planned:
        if blocks := section.write(report):
            said.append({"title": section.title, "question": section.question, "blocks": blocks})
        progress.advance(1)
    for number, picture in enumerate((it for each in said for it in each["blocks"] if it["kind"] == "picture"), 1):
        picture["number"] = number
    title = printable(game.file.name or method.file_name(game))
    contents = {
        "title": _shortened(title, 160),
        "short_title": _shortened(title, 70),
        "kind": f"{'Change' if report.old else 'Balance'} report",
        "file": _shortened(printable(_origin(report)), 90),
        "footer": f"fairfight {VERSION}, seed {report.seed}{', quick' if report.depth == QUICK else ''}",
        "paper": PAPERS[paper],
        "front": {
            "about": _shortened(printable(game.file.about), 300),
            "credit": _shortened(printable(game.file.credit), 300),
            **front.front(report),
        },
        "guide": GUIDE,
        "sections": said,
        "attached": method.attachment(game),
    }
    words = json.dumps([contents["front"], said])
    pdf = typeset(
        contents | {"keys": _keys(game, words), "choices": _choices(game, words), "stats": _stats(game, words)}
    )
    progress.advance(2)
    return pdf


def _origin(report: ReportAnswers) -> str:
    """What tells one version of a game from another at a glance."""
    game, old = report.game, report.old
    changes = f" with {settings(game.changes)}" if game.changes else ""
    return method.file_name(game) + changes + (f", against {method.file_name(old)}" if old else "")


def _keys(game: Game, words: str) -> str:
    """A pattern for the names of several words, apart from any that a unit's name has in it. Those stay as typed."""
    engine, file = engine_of(game), game.file
    choices = (choice for ruling in file.rulings.values() for choice in ruling.alternatives)
    names = map(str, (*file.rulings, *choices, *file.matchups, *engine.scenarios(game), *engine.tactics(game)))
    units = " ".join(map(game.label, file.units))
    keys = {name for name in names if re.fullmatch(r"[a-z0-9]+(_[a-z0-9]+)+", name) and name not in units}
    return _any_of({key for key in keys if key in words})


def _choices(game: Game, words: str) -> str:
    """A pattern for one choice of a ruling in place of another, where even a name of one word is surely a name."""
    pairs = (
        (written(it), written(game.rulings[name]))
        for name, each in game.file.rulings.items()
        for it in each.alternatives
    )
    phrases = {f"{one} in place of {other}" for one, other in pairs if re.fullmatch(r"[a-z_]+", one + other)}
    return _any_of({phrase for phrase in phrases if phrase in words})


def _stats(game: Game, words: str) -> str:
    """A pattern for the paths of plainly named units' stats. One that listed every path would be too large to use."""
    units = {label for label in map(game.label, game.file.units) if re.fullmatch(r"[A-Za-z]{2,}", label)}
    stats = {stat for unit in game.file.units for stat in (*game.stats(unit), *ENGINE_STATS, "count")}
    plain = {stat.replace(".", r"\.") for stat in stats if re.fullmatch(r"[a-z_.]+", stat) and stat in words}
    return rf"\b([a-f]\.)?{_any_of(units)}\.{_any_of(plain)}"


def _any_of(patterns: set[str]) -> str:
    return rf"\b({'|'.join(sorted(patterns, reverse=True))})\b" if patterns else r"[^\s\S]"


def _shortened(text: str, most: int) -> str:
    return "".join(textwrap.wrap(text, most, max_lines=1, placeholder=" …"))
