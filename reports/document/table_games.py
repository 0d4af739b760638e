"""The sections on whole games: factions, missions, tactics, skill, and a game played out."""

import re
from collections.abc import Mapping
from dataclasses import replace

from fairfight.analysis.answer import Answer, Cell, Column, Table
from fairfight.analysis.questions.findings.causes import why
from fairfight.analysis.report.gathering import ReportAnswers
from fairfight.analysis.report.outline import has_a_party
from fairfight.analysis.tables.fight import COMMON_DRAWS
from fairfight.analysis.wording import opening, written
from fairfight.reports.document import blocks
from fairfight.reports.document.blocks import Block, each_told, heading
from fairfight.reports.layout import printable
from fairfight.reports.plots.factions import MOST_MISSIONS
from fairfight.reports.replay.log import Line, lines
from fairfight.reports.replay.player import player_html

LOG_LINES, MOST_USES = 10, 12
_ROLLS = re.compile(r" \((?:[^()]|\([^()]*\))*(?:rolled|[?:])(?:[^()]|\([^()]*\))*\)")
_DULL = re.compile(r"[(\[][0-9.]+, [0-9.]+[)\]]\.$| is no longer ")
"""Lines of a log that give a point of the map, or say that a mark has worn off."""
_PLAYERS = (
    "The script follows the game file's fixed plans. The expert is a computer player that was trained on this game."
)
_TABLES = ("measures", "drama", "units")


def factions(report: ReportAnswers) -> list[Block]:
    caption = "How often each faction wins. The shaded band counts as level."
    is_drawn = all(len(set(it.tables["missions"]["mission"])) <= MOST_MISSIONS for it in report["factions"])
    return each_told(report["factions"], caption, [*["missions"] * (not is_drawn), "mix", "abusive"])


def skill(report: ReportAnswers) -> list[Block]:
    return each_told(report["skill"], _PLAYERS, without=["ladder"])


def missions(report: ReportAnswers) -> list[Block]:
    """All in one table, and then the first few in full."""
    played = [it for it in report["skirmishes"] if it.kind == "skirmish"]
    is_a_partys = has_a_party(report.game)  # its difficulty has such a table, and its hardest fight is of most interest
    played.sort(key=lambda it: it.table["win"][0].value * is_a_partys)
    said = blocks.table(_overview(played)) if played[1:] and not is_a_partys else []
    for place, answer in enumerate(played):
        name, is_in_full = opening(answer.details["name"]), place < report.depth.scenarios
        scenarios = answer.provenance.game_tables["scenarios"]
        about = scenarios[answer.provenance.question["scenario"]].get("about", "")
        said += [heading(name), blocks.lead(_headline(answer))]
        said += [
            blocks.paragraph(text)
            for text in [f"{about} {'' if _is_a_mirror(answer) else why(answer)}".strip()]
            if text
        ]
        if is_in_full:
            said += blocks.picture(answer, f"{name}: who wins, where figures fall, and how and when games end.")
            if "score" in answer.tables:
                said += blocks.picture(replace(answer, kind="mission"), f"{name}: how points are scored.")
            tables = _one_teams(answer) if _is_a_mirror(answer) else answer.tables
            said += [it for key in _TABLES if key in tables for it in blocks.table(tables[key], without=["scored"])]
            said += _uses(tables)
    return said


def _uses(tables: Mapping[str, Table]) -> list[Block]:
    if "abilities" not in tables:
        return []
    table = tables["abilities"]
    rows = [row for _, row in sorted(zip(table["uses"], table.rows, strict=True), key=lambda it: -it[0].value)]
    return blocks.table(replace(table, title=f"{table.title}, the most used first", rows=rows), most=MOST_USES)


def _overview(answers: list[Answer]) -> Table:
    rows: list[tuple[Cell, ...]] = []
    for answer in answers:
        wins = answer.table
        first, best = wins.records()[0], max(wins.records()[1:], key=lambda row: row["win"].value)
        sides = first["side"], first["win"], best["side"], best["win"]
        rows.append((opening(answer.details["name"]), *sides, first["draw"], answer.tables["length"]["median"][0]))
    columns = [
        Column("scenario"),
        Column("side"),
        Column("wins", "share"),
        Column("against"),
        Column("its wins", "share"),
    ]
    return Table("Each scenario", [*columns, Column("draws", "share"), Column("half end by round", "count")], rows)


def _is_a_mirror(skirmish: Answer) -> bool:
    """Where the teams are alike, who wins is no news, and one team's units stand for all."""
    units, asked, wins = skirmish.tables["units"], skirmish.provenance.question, skirmish.table["win"]
    armies = {tuple(row[1:3] for row in units.rows if row[0] == team and row[2]) for team in skirmish.table["side"]}
    is_alike = len(armies) == len(set(asked["tactics"])) == 1
    return is_alike and not asked["keep_seats"] and not max(wins).exceeds(min(wins))


def _headline(skirmish: Answer) -> str:
    facts = f"A game lasts {skirmish.tables['length']['mean'][0].value:.1f} rounds on average"
    if not _is_a_mirror(skirmish):
        return f"{skirmish.headline} {facts}."
    seats, draw = {row[0]: row[1] for row in skirmish.tables["seats"].rows}, skirmish.table["draw"][0]
    if first := seats.get("moving first"):
        facts += f", and the team that moves first wins {written(first, 'share')}"
    drawn = f" Draws are {written(draw, 'share')}." if draw.value >= COMMON_DRAWS else ""
    return f"The teams have the same army and tactic, and none is clearly ahead. {facts}.{drawn}"


def _one_teams(skirmish: Answer) -> dict[str, Table]:
    own = {
        name: Table(
            table.title.replace(", in an", " of one team, in an"),
            [replace(table.columns[0], shown=False), *table.columns[1:]],
            [row for row in table.rows if row[0] == skirmish.table["side"][0]],
        )
        for name, table in skirmish.tables.items()
        if name in ("units", "abilities")
    }
    return {**skirmish.tables, **own}


def tactics(report: ReportAnswers) -> list[Block]:
    said: list[Block] = []
    for answer in report["tactics"]:
        caption = (
            "How often the first team wins, with each tactic against each other. A team's best mix is the tactic, or "
            "the blend of them, that the enemy can do least against."
        )
        said += each_told(
            [replace(answer, notes=[it for it in answer.notes if "games for each" in it])], caption, ["search"]
        )
        written, names = answer.provenance.game_tables.get("tactics", {}), report.game.names
        plans = [(names.tactic(key), it["about"]) for key, it in written.items() if it.get("about")]
        said += blocks.table(Table("What each tactic is", [Column("tactic"), Column("plan")], plans), as_typed=True)
    return said


def sample_game(report: ReportAnswers) -> list[Block]:
    if (answer := report.first("sample game")) is None:
        return []
    told = (line._replace(text=_ROLLS.sub("", line.text)) for line in lines(answer))
    log = [line for line in told if not _DULL.search(line.text)]
    cut = len(log) - LOG_LINES if len(log) > 2 * LOG_LINES else 0
    round_of_cut = [line for line in log[:cut] if not line.depth][-1:]
    shown = [*round_of_cut, Line(1, "…"), *log[cut:]] if cut and log[cut].depth else log[cut:]
    by = "fight by fight" if "fights" in answer.details else "round by round"
    return [
        blocks.lead(_introduced(answer)),
        *blocks.picture(answer, f"One game {by}, with the number of figures that each side has left."),
        heading("How it ends" if cut else "The whole game"),
        {"kind": "log", "rows": [(line.depth, printable(line.text)) for line in shown]},
    ]


def replays(report: ReportAnswers) -> list[Block]:
    """For a web page, in place of the sample game's pictures and log."""
    said: list[Block] = []
    for answer in (every := report["sample game"]):
        player = {"kind": "player", "html": player_html(answer, with_script=answer is every[-1])}
        said += [heading(answer.details["name"]), blocks.paragraph(_introduced(answer)), player]
    return said


def _introduced(answer: Answer) -> str:
    return f"This game of {answer.details['name']} has the commonest result: {answer.headline.partition(': ')[2]}"
