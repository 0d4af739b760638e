"""The last section of a report: all that is needed to make it again."""

import re
import shlex
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from pathlib import PurePath

from fairfight.analysis.answer import Answer, Cell, Column, Estimate, Table
from fairfight.analysis.left_out import left_out_notes
from fairfight.analysis.provenance import as_toml
from fairfight.analysis.report.gathering import ReportAnswers
from fairfight.analysis.wording import counted, listed, written
from fairfight.reports.document import blocks
from fairfight.reports.document.blocks import Block
from fairfight.reports.document.cover import Cover
from fairfight.reports.layout import settings
from fairfight.sim.gamefile.game import Game
from fairfight.sim.version import VERSION

ATTACHED = "game.toml"
_QUICK = "This is a quick report. It plays fewer games, tries no other players, and prices no units on the table."
_SUBJECTS = {
    "fights": "bouts",
    "skirmishes": "whole games",
    "matrix": "unit against unit",
    "table prices": "costs",
    "holds": "how far it holds",
}


def again(report: ReportAnswers, cover: Cover, *, is_chosen: bool) -> list[Block]:
    """What opens the section."""
    origins = [answer.provenance for answers in report.answers.values() for answer in answers]
    games = sum(origin.n or 0 for origin in origins if origin.method == "simulated")
    played = f"{counted(games, 'game')} with seed {report.seed}" if games else "no games, since all could be solved"
    options = {"sections": ",".join(it.key for it in report.sections) * is_chosen, **asdict(cover), "note": ""}
    return [
        blocks.paragraph(f"fairfight {VERSION} played {played}. This command gives the same figures again:"),
        blocks.command(_command(report, {option: value for option, value in options.items() if value})),
    ]


def method(report: ReportAnswers) -> list[Block]:
    game, shown = report.game, report["units"][0]
    stats = [game.names.setting(path, value) for path, value in game.changes.items() if path not in game.rulings]
    return [
        blocks.paragraph(
            "The game's whole file, with every rule and stat as it was analysed, is attached to this report under "
            f"the name {ATTACHED}. Close fights were played more often than one-sided ones, and a target's fight only "
            "until it was clearly met or missed. The seed is a number that fixes every roll of the dice. "
            "Computer players do not bluff, so take the results as a guide to what to playtest."
        ),
        *blocks.table(_samples(report)),
        *blocks.notes(
            [
                *_conventions(report),
                f"Unlike in the file, {listed(stats)}." if stats else "",
                "" if report.depth.thorough else _QUICK,
                *dict.fromkeys(report.left_out),
                *left_out_notes(shown.provenance),
            ]
        ),
        *([blocks.paragraph(f"Credit: {game.file.credit}")] if game.file.credit else []),
    ]


def _conventions(report: ReportAnswers) -> Iterator[str]:
    """Of a table's, only the clauses on how it is played. Those that name it and its tactics are told elsewhere."""
    for answer in (report["fights"] or report["matrix"])[:1]:
        yield f"In bouts: {answer.provenance.conventions[:1].lower()}{answer.provenance.conventions[1:]}".replace(
            "_", " "
        )
    alike: dict[str, list[str]] = {}
    for answer in (it for it in report["skirmishes"] if it.kind == "skirmish"):
        clauses = (it for it in answer.provenance.conventions.split("; ")[2:] if not it.startswith("map."))
        alike.setdefault("; ".join(clauses).replace("_", " "), []).append(answer.details["name"])
    yield from (f"In {listed(names)}: {how}" for how, names in alike.items() if how)


def attachment(game: Game) -> dict[str, str]:
    """With rulings that were changed as their defaults."""
    document = game.document
    for name in game.rulings.keys() & game.changes.keys():
        document = document.with_value(("rulings", name, "default"), game.rulings[name])
    return {"name": ATTACHED, "text": as_toml(document)}


def file_name(game: Game) -> str:
    """Without its folders, which are no business of the report's readers."""
    return PurePath(game.id).name


def _command(report: ReportAnswers, options: Mapping[str, str]) -> str:
    game, old = report.game, report.old
    parts = ["fairfight", "report", file_name(game)]
    parts += [] if report.depth.thorough else ["--quick"]
    parts += (part for option, value in options.items() for part in (f"--{option}", value))
    parts += ["--players", ",".join(game.players.names)] if game.players.names else []
    parts += ["--against", file_name(old)] if old else []
    for path, value in game.changes.items():
        parts += ["--rule" if path in game.rulings else "--set", f"{path}={written(value)}"]
    line = " ".join(part if re.fullmatch(r"[\w.,=+-]+", part) else _quoted(part) for part in parts)
    before = f"   # with {settings(old.changes)} in the old version" if old and old.changes else ""
    return f"{line} --seed {report.seed}{before}"


def _quoted(part: str) -> str:
    """Double quotes work in every shell, unless there is something in them that one would expand."""
    return shlex.quote(part) if re.search(r'["$`\\!]', part) else f'"{part}"'


def _samples(report: ReportAnswers) -> Table:
    rows: list[tuple[Cell, ...]] = []
    solved = []
    for subject, answers in report.answers.items():
        games, widest = sum(answer.provenance.n or 0 for answer in answers), max(map(_widest, answers))
        if games and answers[0].provenance.method in ("simulated", "exact"):
            rows.append((_SUBJECTS.get(subject, subject), games, f"±{widest * 100:.2g} points" if widest else None))
        elif answers[0].provenance.method == "exact" and subject != "holds":  # which may only quote the rulings
            solved.append(_SUBJECTS.get(subject, subject))
    rows += [(listed(solved), "solved exactly", None)] if solved else []
    columns = [Column("subject", title="for"), Column("games", "count"), Column("widest_margin", "number")]
    return Table("Sample sizes", columns, rows)


def _widest(answer: Answer) -> float:
    """Of the shares in its main table."""
    table = answer.table
    cells = (cell for column in table.columns if column.kind in ("share", "points") for cell in table[column.name])
    return max((cell.margin for cell in cells if isinstance(cell, Estimate)), default=0)
