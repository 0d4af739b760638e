"""The verdict of a report, in a few words and then in a sentence or two."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from fairfight.analysis.answer import Answer
from fairfight.analysis.left_out import left_out_notes
from fairfight.analysis.matchups.facts import is_skirmish
from fairfight.analysis.naming import for_people
from fairfight.analysis.questions.check.question import distance, in_words
from fairfight.analysis.questions.findings.limits import Limit, limits
from fairfight.analysis.report.gathering import ReportAnswers
from fairfight.analysis.wording import brief_percent, counted, listed, points, some_of

Tone = Literal["good", "bad", "unsure", "plain"]
Row = Mapping[str, Any]
_FACTORS = {
    "players": "how well the sides are played",
    "targeting": "whom figures choose to attack",
    "tactics": "the tactics",
    "rulings": "how the rules are read",
    "maps": "the map",
}


class Verdict(NamedTuple):
    words: str
    reason: str
    tone: Tone


def verdict(report: ReportAnswers) -> Verdict:
    said = _of_rules_played(report)
    if any(left_out_notes(it.provenance) for answers in report.answers.values() for it in answers):
        return said._replace(reason=f"{said.reason} Some of the game's rules were not played: see Method.")
    return said


def _of_rules_played(report: ReportAnswers) -> Verdict:
    if report.old:
        return _of_change(report)
    if not (checked := report.first("targets")):
        return _without_targets(report)
    said = _unless_it_flips(_of_targets(for_people(checked)), how_far(report))
    judges_a_table = any(is_skirmish(it.matchup) for it in report.named if it.bands)
    if said.tone == "good" and report["skirmishes"] and not judges_a_table:
        return said._replace(reason=f"{said.reason} Whole games have no target, so this verdict does not cover them.")
    return said


def how_far(report: ReportAnswers) -> list[Limit]:
    """What each other way of playing does to the fights that the verdict rests on."""
    trials = (row for answer in report["holds"] for row in for_people(answer).table.records())
    return limits([row for row in trials if row["is_judged"]], names_fights=True)


def _unless_it_flips(said: Verdict, found: Sequence[Limit]) -> Verdict:
    if not (flipping := [_FACTORS[it.factor] for it in found if it.state == "flips"]):
        return said
    reason = f"{said.reason} That depends on {listed(flipping)}."
    return (
        Verdict("Balanced, but it depends", reason, "unsure") if said.tone == "good" else said._replace(reason=reason)
    )


def shifted(report: ReportAnswers) -> list[Row]:
    """Every matchup that was compared, with the real shifts first and the largest first among those."""
    rows = [
        row for answer in (*report["shifts"], *report["pairs of units"]) for row in for_people(answer).table.records()
    ]
    return sorted(rows, key=lambda row: -row["size"])


def lopsided(report: ReportAnswers) -> Answer | None:
    """The named bout that is furthest from even, if a side surely leads in any by more than 10 points."""

    def gap(fight: Answer) -> float:
        first, second = fight.table["win"]
        return float(max(first.low - second.high, second.low - first.high))

    return max((fight for fight in report["fights"] if gap(fight) > 0.1), key=gap, default=None)


def _of_targets(checked: Answer) -> Verdict:
    """Only the designer can say what balanced is, so the game is judged by its own targets."""
    rows = checked.table.records()
    missed, undecided = ([row for row in rows if row["verdict"] == word] for word in ("missed", "undecided"))
    if missed:
        joint = ". Furthest out," if len(missed) > 1 else ":"
        reason = f"{_count(missed, rows, 'missed')}{joint} {in_words(max(missed, key=distance))}."
        return Verdict("Not balanced yet", reason, "bad")
    if undecided:
        reason = f"{_count(undecided, rows, 'undecided')}: {in_words(undecided[0])}. None is missed."
        return Verdict("Too close to call", reason, "unsure")
    every = f"{'Both' if len(rows) == 2 else f'All {len(rows)}'} of the game's balance targets are met"
    met = _count(rows, rows, "met") if len(rows) == 1 else every
    return Verdict("Balanced, by its own targets", f"{met}.", "good")


def _count(some: Sequence[Row], rows: Sequence[Row], state: str) -> str:
    if len(rows) == 1:
        return f"The game's one balance target is {state}"
    return f"{len(some)} of the game's {len(rows)} balance targets {'is' if len(some) == 1 else 'are'} {state}"


def _without_targets(report: ReportAnswers) -> Verdict:
    advice = "To have it judged, say in the game file how often a side should win."
    if fight := lopsided(report):
        sides = for_people(fight).table["side"]
        (win, winner), (loss, loser) = sorted(zip(fight.table["win"], sides, strict=True), reverse=True)
        score = f"{brief_percent(win)} to {brief_percent(loss)}"
        state = f"The least even of its fights is {winner} against {loser}: {score}."
    elif report["fights"]:
        state = "In none of its fights is one side clearly more than 10 points ahead."
    else:
        state = next((answer.headline for answer in (*report["skirmishes"], *report["matrix"])), "")
    return Verdict("No balance targets are set", f"{state} {advice}".strip(), "plain")


def _of_change(report: ReportAnswers) -> Verdict:
    rows = shifted(report)
    real, matchups = [row for row in rows if row["size"]], counted(len(rows), "matchup")
    if not real:
        same = all(row["verdict"] == "the same" for row in rows)
        reason = f"The two versions play the same in {matchups}." if same else f"No shift in {matchups} is beyond luck."
        return Verdict("No real change", reason, "plain")
    reason = f"{some_of(len(real), len(rows), 'matchup')} really shifted."
    for change in ("now met", "now missed"):
        if names := [row["matchup"] for row in real if row["target_change"] == change]:
            reason += f" The target is {change} in {listed(names, most=3)}."
    if in_wins := [row for row in real if "win" in row["moved"]]:
        most = max(in_wins, key=lambda row: abs(row["change"].value))
        reason += f" The first side's wins move most in {most['matchup']}: {points(most['change'])} points."
    was, now = (_met(report.first(subject)) for subject in ("old targets", "targets"))
    if was is None or now is None:
        return Verdict("The balance has shifted", reason, "plain")
    reason += f" Balance targets met: {now[0]} of {now[1]} now, and {was[0]} of {was[1]} before."
    gained = (was[1] - was[0]) - (now[1] - now[0])
    if not gained:
        return Verdict("The balance has shifted", reason, "plain")
    return Verdict("Better balanced", reason, "good") if gained > 0 else Verdict("Less well balanced", reason, "bad")


def _met(checked: Answer | None) -> tuple[int, int] | None:
    """How many targets are met, and how many there are."""
    return (checked.table["verdict"].count("met"), len(checked.table.rows)) if checked else None
