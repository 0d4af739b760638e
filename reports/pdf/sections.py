"""The sections of a report after page one. One that has nothing to say is left out."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from fairfight.analysis.answer import Answer, Cell, Column, Table
from fairfight.analysis.questions.matrix import WAYS
from fairfight.analysis.report.gathering import ReportAnswers
from fairfight.analysis.tables.fight import COMMON_DRAWS
from fairfight.analysis.wording import counted, number, written
from fairfight.reports.layout import printable
from fairfight.reports.pdf import blocks, front
from fairfight.reports.pdf.blocks import Block, heading, told
from fairfight.reports.pdf.cards import cards
from fairfight.reports.pdf.method import method
from fairfight.reports.replay.log import Line, lines

LOG_LINES, MOST_FINDINGS, MOST_RULES = 10, 12, 80


class Section(NamedTuple):
    title: str
    question: str
    write: Callable[[ReportAnswers], list[Block]]


def findings(report: ReportAnswers) -> list[Block]:
    found = front.findings(report)
    more = [f"These are the first {MOST_FINDINGS} of {len(found)} findings."] if found[MOST_FINDINGS:] else []
    return [blocks.ranked(found[:MOST_FINDINGS]), *blocks.notes(more)] if found else []


def targets(report: ReportAnswers) -> list[Block]:
    said: list[Block] = []
    for answer in report["targets"]:
        said += [*blocks.table(answer.table), *blocks.notes(answer.notes)]
    said += blocks.table(_fights(report["fights"]))
    said += _measures_and_abilities(report["fights"])
    for answer in report["fixes"]:
        said += [
            heading("Fixes" if report["targets"] else "If the least even is meant to be fair"),
            *told(answer, "What each fix does to the matchups that it bears on."),
        ]
    return said


def units(report: ReportAnswers) -> list[Block]:
    tables = report["units"][0].tables
    weapons = blocks.table(tables.get("weapon_lists") or tables["weapons"])
    rules = tables.get("abilities_shown") or tables["abilities"]
    own = blocks.table(tables["measures"], as_typed=True) if "measures" in tables else []
    return [cards(report), *weapons, *blocks.table(rules, most=MOST_RULES, as_typed=True), *own]


def matrices(report: ReportAnswers) -> list[Block]:
    """The first is also ranked."""
    caption = "How often the unit on the left beats the one below, {}. Darker is better for the unit on the left."
    return [
        block
        for place, answer in enumerate(report["matrix"])
        for block in told(answer, caption.format(WAYS[answer.provenance.question["by"]]), [] if place else ["ranking"])
    ]


def costs(report: ReportAnswers) -> list[Block]:
    said: list[Block] = []
    for answer in report["costs"]:
        caption = "Fair costs, and how even they make new armies: the nearer the dots are to 50%, the better."
        said += _each([answer], caption, without=[] if any(answer.table["cost"]) else ["costs"])
    if counts := report["head counts"]:
        rows = [(it.details["name"], *row) for it in counts for row in it.table.rows]
        remarks = any(any(it.table["remark"]) for it in counts)
        columns = [replace(c, shown=remarks) if c.name == "remark" else c for c in counts[0].table.columns]
        table = Table(counts[0].table.title, [Column("fight"), *columns], rows)
        said += [heading("Evening a fight by head count"), blocks.lead(counts[0].headline)]
        said += [*blocks.table(table, without=["side"]), *blocks.notes(counts[0].notes)]
    return said


def range_curves(report: ReportAnswers) -> list[Block]:
    caption = "Who wins, by how far apart the sides start. Bands are 95% intervals."
    return _each(report["range curves"], caption, [])


def stat_weights(report: ReportAnswers) -> list[Block]:
    caption = "What one step of each stat does to the first side's wins. A bar's label starts with the new value."
    return _each(report["stat weights"], caption, without=["by_stat"])


def skirmishes(report: ReportAnswers) -> list[Block]:
    caption = "Wins by side and by seat, the map with where figures fall, how and when games end, and any points."
    tables = ["measures", "score_by_side", "objectives_by_side", "length", "drama", "units", "abilities", "spending"]
    return _each(list(map(_retold, report["skirmishes"])), caption, tables)


def _retold(skirmish: Answer) -> Answer:
    """Where the teams are alike, who wins is no news, and one team's units stand for all."""
    skirmish = replace(skirmish, details={**skirmish.details, "brief": True})
    teams, units, asked = skirmish.table["side"], skirmish.tables["units"], skirmish.provenance.question
    armies = {tuple(row[1:3] for row in units.rows if row[0] == team) for team in teams}
    seats, draw = {row[0]: row[1] for row in skirmish.tables["seats"].rows}, skirmish.table["draw"][0]
    facts = f"A game lasts {number(skirmish.tables['length']['mean'][0], interval=False)} rounds on average"
    wins = skirmish.table["win"]
    if len(armies) > 1 or len(set(asked["tactics"])) > 1 or asked["keep_seats"] or max(wins).exceeds(min(wins)):
        return replace(skirmish, headline=f"{skirmish.headline} {facts}.")
    if first := seats.get("moving first"):
        facts += f", and the team that moves first wins {written(first, 'share')}"
    drawn = f" Draws are {written(draw, 'share')}." if draw.value >= COMMON_DRAWS else ""
    alike = f"The teams have the same army and tactic ({asked['tactics'][0]}), and none is clearly ahead."
    own = {
        name: Table(
            table.title.replace(", in an", " of one team, in an"),
            [replace(table.columns[0], shown=False), *table.columns[1:]],
            [row for row in table.rows if row[0] == teams[0]],
        )
        for name, table in skirmish.tables.items()
        if name in ("units", "abilities", "spending")
    }
    return replace(skirmish, headline=f"{alike} {facts}.{drawn}", tables={**skirmish.tables, **own})


def tactics(report: ReportAnswers) -> list[Block]:
    return _each(
        report["tactics"], "How often the first team wins, with each tactic against each other.", without=["verdicts"]
    )


def sample_game(report: ReportAnswers) -> list[Block]:
    if (answer := report.first("sample game")) is None:
        return []
    log, sides = list(lines(answer)), " against ".join(answer.details["sides"])
    cut = len(log) - LOG_LINES if len(log) > 3 * LOG_LINES else 0
    round_of_cut = [line for line in log[:cut] if not line.depth][-1:]
    shown = [*round_of_cut, Line(1, "…"), *log[cut:]] if cut and log[cut].depth else log[cut:]
    brief = replace(answer, details={**answer.details, "brief": True})
    drawn = blocks.picture(brief, "The game round by round, with the number of figures that each side has left.")
    return [
        *blocks.led(f"This is {sides}, at a middling length and with the commonest result. {answer.headline}", drawn),
        heading("How it ends, roll by roll" if cut else "The whole game, roll by roll"),
        {"kind": "log", "lines": [(depth, printable(text)) for depth, text, _ in (*shown, Line(0, answer.headline))]},
    ]


def rulings(report: ReportAnswers) -> list[Block]:
    said = _each(report["rulings"], "What settling each ruling another way does, in the matchup where it does most.")
    matter = {
        row["ruling"]: row["why"]
        for answer in report["rulings"]
        for row in answer.table.records()
        if row["verdict"] in ("flips a winner", "matters") and row["why"]
    }
    return said + blocks.table(Table("Why they are open", [Column("ruling"), Column("why")], list(matter.items())))


def edits(report: ReportAnswers) -> list[Block]:
    table = report["shifts"][0].tables["edits"]
    differ = f"The two versions differ in {counted(len(table.rows), 'place')}." if table.rows else "Nothing differs."
    return [blocks.lead(differ), *blocks.table(table, most=200, as_typed=True)]


def shifts(report: ReportAnswers) -> list[Block]:
    return _each(report["shifts"], "The first side's wins in each matchup, before and after.", ["matchups"])


def pairs(report: ReportAnswers) -> list[Block]:
    return _each(report["pairs of units"], "The first side's wins, before and after.", ["matchups"])


def _each(
    answers: Sequence[Answer], caption: str, tables: Sequence[str] | None = None, without: Collection[str] = ()
) -> list[Block]:
    """Each under its name, `without` the tables that only repeat its plot."""
    said: list[Block] = []
    for answer in answers:
        if name := answer.details.get("name"):
            said.append(heading(name))
        kept = {key: table for key, table in answer.tables.items() if key not in without}
        said += told(answer, caption, blocks.worth_showing(kept) if tables is None else tables)
    return said


def _fights(answers: Sequence[Answer]) -> Table:
    rows: list[tuple[Cell, ...]] = []
    for answer in answers:
        wins, length = answer.table, answer.tables["length"]
        measured = *wins["win"], wins["draw"][0], length["median"][0], length["nine_in_ten"][0]
        rows.append(
            (answer.details["name"], " v ".join(wins["side"]), answer.provenance.question.get("range"), *measured)
        )
    columns = [
        *map(Column, ("matchup", "sides")),
        Column("range", "number", shown=len({row[2] for row in rows}) > 1),
        Column("win", "share", "first wins"),
        Column("loss", "share", "second wins"),
        Column("draw", "share", "draws", shown=any(answer.table["draw"][0].value for answer in answers)),
        Column("median", "count", "half end by round"),
        Column("nine_in_ten", "count", "9 in 10 by"),
    ]
    return Table("The named bouts", columns, rows)


def _measures_and_abilities(answers: Sequence[Answer]) -> list[Block]:
    said: list[Block] = []
    for name in ("measures", "abilities", "spending"):
        if tables := [(it.details["name"], it.tables[name]) for it in answers if name in it.tables]:
            rows = [(fight, *row) for fight, table in tables for row in table.rows]
            alike = zip(*(table.columns for _, table in tables), strict=True)
            columns = [max(each, key=lambda column: column.shown) for each in alike]
            said += blocks.table(Table(tables[0][1].title, [Column("matchup"), *columns], rows))
    warnings = (f"{it.details['name']}: {note}" for it in answers if "abilities" in it.tables for note in it.notes)
    return said + blocks.notes(warnings)


_TARGETS = Section("The fights that matter", "Do the game file's own matchups go as the designer wants?", targets)
_UNITS = Section("The units", "Who fights, and with what stats?", units)
_METHOD = Section("Method", "How were these figures found, and how can anyone check them?", method)

BALANCE = (
    Section("Findings", "What most needs attention, and what is the evidence?", findings),
    _TARGETS,
    _UNITS,
    Section("Matchups", "Who beats whom?", matrices),
    Section("Costs and break-even counts", "What is each unit worth?", costs),
    Section("Range", "Who gains from distance?", range_curves),
    Section("Stat weights", "What is one step of each stat worth?", stat_weights),
    Section("Skirmishes", "Who wins whole games on the table, and what are they like?", skirmishes),
    Section("Tactics and seats", "Does the result depend on how each side plays, or where it sits?", tactics),
    Section("A sample game", "What does a typical game look like?", sample_game),
    Section("Rulings", "Which of the rulebook's open questions change the result?", rulings),
    _METHOD,
)
CHANGE = (
    Section("The edits", "What differs between the two files?", edits),
    Section("Shifts", "Which results really moved, and which only by luck?", shifts),
    Section("Unit against unit", "What else did the edits do?", pairs),
    _TARGETS,
    _UNITS,
    _METHOD,
)
