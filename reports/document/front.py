"""Page one: the verdict, the figures that it rests on, how far it holds, and what to change."""

from collections.abc import Mapping, Sequence
from typing import Any

from fairfight.analysis.answer import Answer, Estimate
from fairfight.analysis.matchups.facts import fights_of, is_skirmish
from fairfight.analysis.matchups.targets import Band
from fairfight.analysis.questions.findings.ranking import main_ones
from fairfight.analysis.questions.findings.remedies import remedy
from fairfight.analysis.report.gathering import ReportAnswers
from fairfight.analysis.report.verdict import Tone, how_far, shifted, verdict
from fairfight.analysis.wording import counted, does, listed, opening, percent, written
from fairfight.reports.document import blocks
from fairfight.reports.document.blocks import Block, Item, words

MOST_ROWS, MOST_FINDINGS, MOST_EDITS = 7, 4, 6
_TONES: dict[str, Tone] = {"missed": "bad", "undecided": "unsure", "met": "good"}
"""In the order of the page."""
_STATES: dict[str, tuple[Tone, str]] = {
    "flips": ("bad", "flips"),
    "swings": ("unsure", "matters"),
    "holds": ("good", "holds"),
}


def front(report: ReportAnswers) -> dict[str, Any]:
    said = verdict(report)
    if report.old:
        parts = {"": _shifts(report), "What was changed": _edits(report), "What to change next": _fixes(report)}
    else:
        parts = {"": _standings(report), "How far that holds": _limits(report), "What to change": _advice(report)}
    shown = [{"title": title, "blocks": written} for title, written in parts.items() if written]
    return {"verdict": said.words, "reason": words(said.reason), "tone": said.tone, "parts": shown}


def _limits(report: ReportAnswers) -> list[Block]:
    """What was not tried is said too."""
    rows = [(it.factor, *_STATES[it.state], it.words) for it in how_far(report)]
    tried = {row[0] for row in rows}
    if "players" not in tried and (skill := report.first("skill")):
        said = f"The judged fights leave players no choice. {opening(skill.details['name'])} does. {skill.headline}"
        flips = any(skill.tables["changes"]["flips"])
        rows.append(("players", *_STATES["swings" if flips else "holds"], said))
    elif "players" not in tried:
        rows.append(("players", "plain", "not tried", _no_other_players(report)))
    judged = (fight for each in report.named if each.bands for fight in fights_of(each.matchup))
    if "maps" not in tried and any(map(is_skirmish, judged)):
        rows.append(("maps", "plain", "not tried", "Each scenario was played on the one map that it has."))
    shown = [
        {"factor": opening(factor), "tone": tone, "status": it, "text": words(text)} for factor, tone, it, text in rows
    ]
    return [{"kind": "limits", "rows": shown}]


def _no_other_players(report: ReportAnswers) -> str:
    if names := report.game.players.names:
        return f"All games were played by the computer's {listed(dict.fromkeys(names))} players."
    if report.depth.thorough:
        return "The fights that were judged leave the players no choice to make."
    return "Every side followed a fixed script, and people may do better. A quick report trains no computer players."


def _advice(report: ReportAnswers) -> list[Block]:
    """The verdict and its table have said which targets are missed."""
    items = [
        Item(
            it.change,
            f"To meet the target of {it.about}:" if it.topic == "targets" else opening(it.sentence),
            it.why and f"Why: {it.why}",
        )
        for it in main_ones(report.findings)
    ]
    if items:
        return [blocks.ranked(items[:MOST_FINDINGS])]
    facts = [
        Item(opening(it.sentence), small=it.why or opening(it.evidence))
        for it in report.findings
        if it.topic != "targets"
    ]
    nothing = "Nothing that was found calls for a change." + " These are worth knowing:" * bool(facts)
    return [blocks.paragraph(nothing), blocks.ranked(facts[:MOST_FINDINGS], numbered=False)]


def _fixes(report: ReportAnswers) -> list[Block]:
    """In a change report, for the target that is missed first."""
    missed = [row for it in report["targets"] for row in it.table.records() if row["verdict"] == "missed"]
    said = (remedy(tuned, row["matchup"], "the first side") for tuned in report["fixes"] for row in missed[:1])
    return [blocks.paragraph(f"For {missed[0]['matchup']}: {it}") for it in said if it]


def _standings(report: ReportAnswers) -> list[Block]:
    """The targets, or else the fights that were played, or else how the units rank."""
    if checked := report.first("targets"):
        rows = sorted(checked.table.records(), key=lambda row: list(_TONES).index(row["verdict"]))
        key = "The shaded band is what the designer wants, and the dot is what happens."
        is_far = any(row["range"] not in (None, 1) for row in rows)
        return _board(("Target", "Found", "Wanted", "Verdict"), [_target(row, is_far) for row in rows], key)
    if fights := [*report["fights"], *report["skirmishes"]]:
        return _board(("Fight", "Found", "", ""), list(map(_fight, fights)), "The dot is how often that happens.")
    ranks = [row for answer in report["matrix"][:1] for row in answer.tables["ranking"].records()]
    shown = ranks if len(ranks) <= MOST_ROWS else [*ranks[:4], *ranks[-3:]]
    key = "Mean wins against the other units."
    if shown != ranks:
        key += " These are the strongest and the weakest."
    return _board(("Unit", "Wins", "", ""), [_row(it["unit"], it["mean_win"]) for it in shown], key)


def _board(headings: Sequence[str], rows: Sequence[Block], key: str) -> list[Block]:
    more = f" There are {len(rows) - MOST_ROWS} more." if len(rows) > MOST_ROWS else ""
    return [{"kind": "scoreboard", "headings": headings, "rows": rows[:MOST_ROWS], "key": key + more}] if rows else []


def _row(fight: str, share: Estimate | None, **more: Any) -> Block:
    row = {"fight": words(opening(fight)), "share": share, "figure": words(percent(share)) if share else ""}
    return {**row, "wanted": "", "status": "", "tone": "plain", "band": None, "before": None, **more}


def _target(row: Mapping[str, Any], tells_range: bool) -> Block:
    says_it_all = row["measure"] == "win" and row["what"][:1].isdigit()  # as a bout's head counts do
    fight = row["what"] if says_it_all else f"{row['matchup']}: {row['what']}"
    fight += f" at range {written(row['range'])}" if tells_range and row["range"] is not None else ""
    said = {"figure": words(row["found"]), "wanted": row["band"], "status": row["verdict"]}
    share = None if Band.of_row(row).kind == "amount" else row["value"]
    return _row(fight, share, band=_band(row), tone=_TONES[row["verdict"]], **said)


def _band(target: Mapping[str, Any]) -> tuple[float, float]:
    return target["band_from"] or 0, 1 if target["band_to"] is None else target["band_to"]


def _fight(answer: Answer) -> Block:
    first, second, *_ = answer.table["side"]
    said = (
        f"{does(first, 'beats')} {second}"
        if answer.kind == "bout"
        else f"{answer.details['name']}: {does(first, 'wins')}"
    )
    return _row(said, answer.table["win"][0])


def _shifts(report: ReportAnswers) -> list[Block]:
    rows, targets = [], [row for answer in report["targets"] for row in answer.table.records()]
    bands = {row["matchup"]: _band(row) for row in targets if row["measure"] == "win"}
    for row in shifted(report):
        tone = {"now met": "good", "now missed": "bad"}.get(row["target_change"], "plain")
        said = {"figure": words(percent(row["before"])), "wanted": words(percent(row["after"]))}
        said["status"] = row["target_change"] or row["verdict"]
        drawn = {"before": row["before"].value, "band": bands.get(row["matchup"]), "tone": tone}
        rows.append(_row(row["matchup"], row["after"], **drawn, **said))
    key = "The first side's wins. The ring is the old version, and the dot is the new."
    if bands:
        key += " A shaded band is a target."
    return _board(("Matchup", "Before", "Now", "Verdict"), rows, key)


def edits(report: ReportAnswers) -> list[tuple[str, str | None, str | None]]:
    """What differs between two versions, in words, with its old value and its new."""
    names, rows = report.game.names, []
    for key, *values in report["shifts"][0].tables["edits"].rows:
        path = str(key).removeprefix("rulings.").removesuffix(".default")
        old, new = (names.value(path, it) if it else None for it in values)
        rows.append((opening(names.stat(path)), old, new))
    return rows


def _edits(report: ReportAnswers) -> list[Block]:
    said = [
        f"{what}: from {old} to {new}" if old and new else f"{what}: {'added' if new else 'removed'}"
        for what, old, new in edits(report)
    ]
    more = [f"And {counted(len(said) - MOST_EDITS, 'other edit')}."] if len(said) > MOST_EDITS else []
    return blocks.notes([*(line if len(line) < 200 else f"{line[:199]}…" for line in said[:MOST_EDITS]), *more])
