"""A whole report, from its answers."""

import textwrap
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from fairfight.analysis.naming import for_people
from fairfight.analysis.playing.sampling import Progress
from fairfight.analysis.report.gathering import ReportAnswers
from fairfight.analysis.report.titles import titled
from fairfight.analysis.wording import listed
from fairfight.reports.document import front, method
from fairfight.reports.document.cover import Cover
from fairfight.reports.document.sections import writer
from fairfight.reports.layout import printable
from fairfight.sim import notices
from fairfight.sim.gamefile.names import spoken
from fairfight.sim.version import VERSION

GUIDE = (
    "A computer played this game many thousands of times, by the rules and stats that its designer wrote down. A "
    "target is what the designer wants of a fight, such as that one side wins 45% to 55% of the time.",
    "A bout is a fight between chosen units with no map. On the table, whole armies move on a map and follow a tactic, "
    "which is a fixed plan, or script. An expert is a computer player trained on this game. A seat is where an army "
    "starts. A ruling settles something that the rulebook leaves open.",
    "In 47% ±2, the true figure is within 2 of 47, with 95% confidence. A figure with no ± was worked out exactly. "
    "Each section plays its own games, so one fight's figures may differ a little. A gain of 5 points is from 47% to "
    "52%. Draws are nobody's wins.",
)


def contents(
    report: ReportAnswers, cover: Cover, progress: Progress, *, is_chosen: bool, is_a_page: bool
) -> dict[str, Any]:
    """As JSON values. The sections were `chosen` by the designer, or else they suit the game. Two steps of the
    `progress` are left for setting it."""
    game = report.game
    report = replace(report, answers={name: list(map(for_people, own)) for name, own in report.answers.items()})
    progress.expect(len(report.sections) + 2)
    said: list[dict[str, Any]] = []
    for section in report.sections:
        if blocks := writer(section.key, report, is_a_page=is_a_page)(report):
            said.append({"key": section.key, "title": section.title, "question": section.question, "blocks": blocks})
        elif is_chosen:
            notices.tell(f"Warning: the section {section.key} is left out, since it has nothing to say of this game.")
        progress.advance(1)
    has_method = bool(method_section := next((each for each in said if each["key"] == "method"), None))
    if method_section:
        method_section["blocks"][:0] = method.again(report, cover, is_chosen=is_chosen)
    for number, picture in enumerate((it for each in said for it in each["blocks"] if it["kind"] == "picture"), 1):
        picture["number"] = number
    title = printable(cover.title or game.file.name or titled(spoken(PurePath(game.id).stem)))
    return {
        "title": _shortened(title, 160),
        "short_title": _shortened(title, 70),
        "kind": f"{'Change' if report.old else 'Balance'} report",
        "author": printable(cover.author),
        "file": _shortened(printable(_origin(report)), 90),
        "footer": f"fairfight {VERSION}, seed {report.seed}{'' if report.depth.thorough else ', quick'}",
        "front": {
            "about": _shortened(printable(game.file.about), 300),
            "credit": _shortened(printable(game.file.credit), 300),
            "note": [printable(line) for line in cover.note.splitlines() if line.strip()],
            **front.front(report),
        },
        "guide": GUIDE,
        "sections": said,
        "attached": method.attachment(game) if has_method else None,
    }


def _origin(report: ReportAnswers) -> str:
    """What tells one version of a game from another at a glance."""
    game, old = report.game, report.old
    changes = f", where {listed(game.names.setting(*it) for it in game.changes.items())}" if game.changes else ""
    return method.file_name(game) + changes + (f", against {method.file_name(old)}" if old else "")


def _shortened(text: str, most: int) -> str:
    return "".join(textwrap.wrap(text, most, max_lines=1, placeholder=" …"))
