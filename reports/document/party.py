"""The sections for a game in which one party takes on fight after fight: their difficulty, and what a day drains."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from fairfight.analysis.answer import Answer, Cell, Column, Estimate, Table
from fairfight.analysis.questions.findings import party
from fairfight.analysis.questions.findings.causes import why
from fairfight.analysis.report.gathering import ReportAnswers
from fairfight.analysis.wording import does, opening, rough_percent
from fairfight.reports.document import blocks
from fairfight.reports.document.blocks import Block, heading

MOST_MEASURES = 3


def difficulty(report: ReportAnswers) -> list[Block]:
    """Of each fight by itself, for a party that starts it fresh."""
    fights = [it for it in (*report["skirmishes"], *report["fights"]) if it.kind != "run"]
    fights = [it for it in fights if it.table["figures"][0] > 1] or fights
    if not fights:
        return []
    fights.sort(key=lambda it: -it.table["win"][0].value)
    measures = list(dict.fromkeys(name for it in fights for name in _measures(it)))[:MOST_MEASURES]
    rows, steps = list[tuple[Cell, ...]](), party.scale_for(row for it in fights for row in _heroes(it))
    for fight in fights:
        win, own = fight.table["win"][0], _measures(fight)
        facts = _grade(win, steps), win, fight.table["survivors_when_it_wins"][0], fight.tables["length"]["median"][0]
        rows.append((opening(fight.details["name"]), *facts, *map(own.get, measures)))
    columns = [Column("fight"), Column("grade"), Column("win", "share", "the party wins")]
    columns += [Column("left", "amount", "figures left after a win"), Column("median", "count", "half end by round")]
    columns += (Column(f"measure_{place}", "number", name) for place, name in enumerate(measures))
    hardest, scale = fights[-1], ", ".join(f"{it} from {100 * least:g}%" for it, least in steps.items() if least)
    name, win = hardest.details["name"], hardest.table["win"][0]
    which = f"The hardest fight is {name}, which" if fights[1:] else f"{name} is {_grade(win, steps)}:"
    return [
        blocks.lead(f"{which} a fresh party wins {rough_percent(win)} of the time."),
        *blocks.table(Table("Each fight by itself, the easiest first", columns, rows)),
        *blocks.notes([f"A fight is graded by the party's wins: {scale}, and {[*steps][-1]} below that."]),
        *_each_hero(hardest, f"Each of the party, in an average game of {name}"),
    ]


def _heroes(fight: Answer) -> list[dict[str, Any]]:
    return [row for row in fight.tables["units"].records() if row["side"] == fight.table["side"][0]]


def _each_hero(fight: Answer, title: str) -> list[Block]:
    units, heroes = fight.tables["units"], _heroes(fight)
    names = ("unit", "times_down", "death_rate", "damage_taken", "healed", "damage_dealt")
    columns = [it for name in names for it in units.columns if it.name == name and it.shown]
    rows = [tuple(row[it.name] for it in columns) for row in heroes]
    notes = ["A hero who is down at the end is not counted as dead, even if the party is beaten."]
    notes *= party.scale_for(heroes) is party.DANGERS
    return [*blocks.table(Table(title, columns, rows)), *blocks.notes(notes)] if rows[1:] else []


def _measures(fight: Answer) -> dict[str, str]:
    rows = fight.tables["measures"].records() if "measures" in fight.tables else []
    return {row["measure"]: blocks.glance(row["value"], "share" if row["is_a_share"] else "amount") for row in rows}


def _grade(win: Estimate, steps: Mapping[str, float]) -> str:
    """Both that it may be, where its interval spans two."""
    return " or ".join(dict.fromkeys(party.difficulty(it, steps) for it in (win.high, win.low)))


def drain(report: ReportAnswers) -> list[Block]:
    said: list[Block] = []
    for place, run in enumerate(it for it in report["skirmishes"] if it.kind == "run"):
        name = opening(run.details["name"])
        said += [heading(name), blocks.lead(run.headline), blocks.paragraph(why(run))]
        if place < report.depth.scenarios:
            said += blocks.picture(run, f"{name}: how far the party gets, and what it has left as each fight ends.")
        said += blocks.table(replace(run.tables["fights"], title="Fight by fight, for the party"), without=["rounds"])
        if place < report.depth.scenarios:
            said += [*_spent(run), *_each_hero(run, "Each of the party, in an average run")]
    return said


def _spent(run: Answer) -> list[Block]:
    side = run.table["side"][0]
    rows = [it for it in run.tables["spending"].records() if it["side"] == side] if "spending" in run.tables else []
    on: dict[str, list[str]] = {}
    for row in sorted((row for row in rows if row["spent"].value >= 0.05), key=lambda row: -row["spent"].value):
        on.setdefault(row["cost"], []).append(f"{row['ability']} {blocks.glance(row['spent'], 'amount')}")
    title = f"What {does(side, 'spends')} in an average run"
    return blocks.table(Table(title, [Column("supply"), Column("spent on")], [(it, "; ".join(on[it])) for it in on]))
