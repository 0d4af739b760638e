"""The sections of a report after page one. One that has nothing to say is left out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from fairfight.analysis.answer import Answer, Cell, Column, Table
from fairfight.analysis.questions.findings.causes import why
from fairfight.analysis.questions.findings.ranking import main_ones
from fairfight.analysis.questions.holds import is_a_flip, may_flip
from fairfight.analysis.questions.matrix import WAYS
from fairfight.analysis.report.gathering import ReportAnswers
from fairfight.analysis.wording import counted, opening
from fairfight.reports.document import blocks, front, party, roster, table_games
from fairfight.reports.document.blocks import Block, Item, each_told, heading, told
from fairfight.reports.document.method import method
from fairfight.sim.gamefile.names import HEAD_COUNT

MOST_LESSER, MOST_EXPLAINED = 6, 8
WORTH_A_ROW, MANY_MORE_DRAWS = 0.03, 0.1
_OF_NOTE = ("A cliff", "Worth is")
"""The notes on stat weights that their plot needs."""
_OF_A_FORMULA = ("The formula", "For a name in it")
"""The notes on costs that go with a formula, which is written in the file's keys."""
_UNTRIED = "It was measured only as the game file plays it, and not under other players, rulings or maps."

Writer = Callable[[ReportAnswers], list[Block]]


def findings(report: ReportAnswers) -> list[Block]:
    main = main_ones(report.findings)
    items = [
        Item(
            "",
            opening(it.sentence),
            parts=(
                ("How sure", it.evidence),
                ("Why", it.why),
                ("How far it holds", it.holds or it.caveat or _UNTRIED),
                ("What to change", it.change),
            ),
        )
        for it in main
    ]
    lesser = [
        Item(opening(it.text), small=opening(it.evidence))
        for it in report.findings
        if it not in main and it.topic != "targets"
    ]
    also = [heading("Also worth knowing")] * bool(main) + [blocks.ranked(lesser[:MOST_LESSER], numbered=False)]
    return [blocks.ranked(items)] * bool(main) + also * bool(lesser)


def targets(report: ReportAnswers) -> list[Block]:
    said: list[Block] = []
    for answer in report["targets"]:
        if len(answer.table.rows) > front.MOST_ROWS:  # or page one has them all
            said += blocks.table(answer.table)
    for answer in report["fixes"]:
        said += [
            heading("Fixes" if report["targets"] else "If the least even is meant to be fair"),
            *told(answer, "What each fix does to the fights that it bears on. The shaded band is the target."),
        ]
    if bouts := report["fights"]:
        reasons = [Item(why(it), f"{opening(it.details['name'])}.") for it in bouts[:MOST_EXPLAINED]]
        said += [heading("The designer's bouts, and why they go as they do"), *blocks.table(_bouts(bouts))]
        said += [blocks.ranked(reasons, numbered=False)]
        said += [] if report["skirmishes"] else _measures_and_abilities(bouts)
    return said


def how_far(report: ReportAnswers) -> list[Block]:
    if (answer := report.first("holds")) is None:
        return []
    rows = sorted(answer.table.records(), key=lambda row: (not is_a_flip(row), -row["size"]))
    moved = [
        (row["matchup"], _way(row), row["before"], row["after"], _outcome(row))
        for row in rows
        if is_a_flip(row) or (row["is_judged"] and "win" in row["moved"] and abs(row["change"].value) >= WORTH_A_ROW)
    ]
    columns = [Column("fight"), Column("if")]
    columns += [Column("as it stands", "share"), Column("then", "share"), Column("verdict")]
    caption = "Each mark is a fight played in one other way. The line is how it stands, and the band is its target."
    return [
        blocks.lead(answer.headline),
        *blocks.picture(answer, caption),
        *blocks.table(Table("The first side's wins, where they move most", columns, moved), most=16),
    ]


def _way(trial: Mapping[str, Any]) -> str:
    """Wins can fall far with no change of verdict, if draws take their place."""
    more = trial["draw_change"].value if "draws" in trial["moved"] else 0
    return f"{trial['way']}" + f" ({100 * more:.0f} more games in 100 are drawn)" * (more >= MANY_MORE_DRAWS)


def _outcome(trial: Mapping[str, Cell]) -> str:
    if is_a_flip(trial):
        return f"target {trial['target_change']}" if trial["target_change"] else "other side ahead"
    if not trial["has_a_target"]:
        return "has no target"
    return "too near to call" if may_flip(trial) else "unchanged"


def matrices(report: ReportAnswers) -> list[Block]:
    caption = "How often the unit on the left beats the one below, {}. Darker is better for the unit on the left."
    answers = ((it, WAYS[it.provenance.question["by"]]) for it in report["matrix"])
    return [block for answer, way in answers for block in told(answer, caption.format(way), ["ranking"])]


def costs(report: ReportAnswers) -> list[Block]:
    said: list[Block] = []
    for answer in (*report["table prices"], *report["costs"]):
        caption = "Fair costs, and how even they make new armies: the nearer the dots are to 50%, the better."
        repeated = [] if any(answer.table["cost"]) else ["costs"]
        plain = replace(answer, notes=[it for it in answer.notes if not it.startswith(_OF_A_FORMULA)])
        said += each_told([plain], caption, without=["unseen", "formula", "by_formula", *repeated])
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
    return each_told(list(map(_only_wins, report["range curves"])), caption, [])


def _only_wins(curve: Answer) -> Answer:
    columns = [replace(it, shown=it.shown and it.name in ("win", "win_b", "draw")) for it in curve.table.columns]
    tables = {"sweep": replace(curve.table, columns=columns)}
    return replace(curve, tables=tables, notes=(), details={**curve.details, "measures": []})


def stat_weights(report: ReportAnswers) -> list[Block]:
    caption = "What one step of each stat does to the first side's wins. A bar's label starts with the new value."
    weighed = [
        replace(it, notes=[note for note in it.notes if note.startswith(_OF_NOTE) and HEAD_COUNT not in note])
        for it in report["stat weights"]
    ]
    return each_told(weighed, caption, without=["by_stat", "by_ability"])


def rulings(report: ReportAnswers) -> list[Block]:
    if not report["rulings"]:
        return []
    caption = "What settling a ruling another way does, in the fight where it does most."
    said = each_told([replace(it, notes=()) for it in report["rulings"]], caption, [])
    game, tried = report.game, [row for answer in report["rulings"] for row in answer.table.records()]
    rows = []
    for key, value in game.rulings.items():
        question = game.names.question(key)
        verdicts = {row["verdict"] for row in tried if row["ruling"] == question}
        effect = next((words for verdict, words in _EFFECTS.items() if verdict in verdicts), "was not tried")
        if verdicts == {"no effect"} and report["skirmishes"] and question not in report["rulings"][-1].table["ruling"]:
            effect = "was not tried on the table"
        rows.append((opening(question), game.names.answer(key, value), effect))
    columns = [Column("question"), Column("assumed here"), Column("another answer")]
    return said + blocks.table(Table("Every open ruling", columns, rows))


_EFFECTS = {
    "flips a winner": "changes who wins",
    "matters": "matters",
    "slight": "matters little",
    "unresolved": "has no clear effect",
    "no effect": "changed no game tried",
}
"""The largest first."""


def edits(report: ReportAnswers) -> list[Block]:
    rows = front.edits(report)
    differ = f"The two versions differ in {counted(len(rows), 'place')}." if rows else "Nothing differs."
    table = Table("What differs", list(map(Column, ("what", "old", "new"))), rows)
    return [blocks.lead(differ), *blocks.table(table, most=200, as_typed=True)]


def shifts(report: ReportAnswers) -> list[Block]:
    return each_told(report["shifts"], "The first side's wins in each matchup, before and after.", ["matchups"])


def pairs(report: ReportAnswers) -> list[Block]:
    return each_told(report["pairs of units"], "The first side's wins, before and after.", ["matchups"])


def _bouts(answers: Sequence[Answer]) -> Table:
    rows: list[tuple[Cell, ...]] = []
    for answer in answers:
        wins, length = answer.table, answer.tables["length"]
        measured = *wins["win"], wins["draw"][0], length["median"][0]
        rows.append((" against ".join(wins["side"]), answer.provenance.question.get("range"), *measured))
    columns = [
        Column("sides"),
        Column("range", "number", shown=len({row[1] for row in rows}) > 1),
        Column("win", "share", "first side wins"),
        Column("loss", "share", "second side wins"),
        Column("draw", "share", "draws", shown=any(answer.table["draw"][0].value for answer in answers)),
        Column("median", "count", "half end by round"),
    ]
    return Table("Who wins each bout", columns, rows)


def _measures_and_abilities(answers: Sequence[Answer]) -> list[Block]:
    said: list[Block] = []
    for name in ("measures", "abilities"):
        if tables := [(it.details["name"], it.tables[name]) for it in answers if name in it.tables]:
            rows = [(fight, *row) for fight, table in tables for row in table.rows]
            alike = zip(*(table.columns for _, table in tables), strict=True)
            columns = [max(each, key=lambda column: column.shown) for each in alike]
            said += blocks.table(Table(tables[0][1].title, [Column("matchup", title="bout"), *columns], rows))
    warnings = (f"{it.details['name']}: {note.removeprefix('Warning: ')}" for it in answers for note in it.notes)
    return said + blocks.notes(warnings)


_WRITERS: Mapping[str, Writer] = {
    "findings": findings,
    "difficulty": party.difficulty,
    "drain": party.drain,
    "targets": targets,
    "holds": how_far,
    "factions": table_games.factions,
    "missions": table_games.missions,
    "costs": costs,
    "matchups": matrices,
    "range": range_curves,
    "stats": stat_weights,
    "tactics": table_games.tactics,
    "skill": table_games.skill,
    "replay": table_games.sample_game,
    "rulings": rulings,
    "units": roster.units,
    "method": method,
    "edits": edits,
    "shifts": shifts,
}


def writer(key: str, report: ReportAnswers, *, is_a_page: bool) -> Writer:
    if key == "replay" and is_a_page:
        return table_games.replays
    return pairs if key == "matchups" and report.old else _WRITERS[key]
