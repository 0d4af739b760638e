"""Findings on good play: verdicts that flip under it, and exploits."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from fairfight.analysis.answer import Answer
from fairfight.analysis.questions.findings.finding import Fight, Finding, Lead, fight_of, sample
from fairfight.analysis.questions.holds import BY_EXPERTS
from fairfight.analysis.questions.skill.levels import edge_flips
from fairfight.analysis.questions.skill.question import to_see
from fairfight.analysis.tables.fight import win_column
from fairfight.analysis.wording import does, percent, rough_percent
from fairfight.sim.gamefile.players import EXPERT, SCRIPT

WORTH_TELLING = 0.05
_WHY = "A trained computer player finds ways of playing that the designer's fixed plans leave out."
_LIMIT = "It comes from one trained computer player. A person may find other tricks, or an answer to these."
_RETRY = "Playtest it with good players first: a change that evens it for fixed plans may not for them."
_CURE = (
    "If you are happy with this trick, add it to the computer's fixed plans and test again. "
    "If not, change the rule that rewards it."
)
_TOPICS = {"favourite": "good play", "first move": "first move", "draws": "play"}


def of_skill(answer: Answer) -> Iterator[Finding]:
    fight, games = fight_of(answer), {row["players"]: row["n"] for row in answer.tables["levels"].records()}
    for row in answer.tables["changes"].records():
        if row["flips"] or row["after"].value > row["before"].value + 0.2:
            sentence = f"Under good play, {fight.name} goes differently. {row['change']}"
            evidence = f"Each side played by an expert trained on this game, {sample(games[row['players']])}."
            importance = 0.45 + 0.3 * row["flips"] + 0.2 * (row["what"] == "favourite" and row["flips"])
            topic, change = _TOPICS[row["what"]], _RETRY * row["flips"]
            yield Finding(sentence, evidence, importance, topic, why=_WHY, holds=_LIMIT, change=change)
    for row in answer.tables["habits"].records() if "habits" in answer.tables else ():
        if row["change"].value >= WORTH_TELLING:
            gain = f"from {rough_percent(row['before'])} to {rough_percent(row['after'])}"
            sentence = f"The fixed plans miss a trick in {fight.name}. {row['habit']}, which takes their wins {gain}."
            evidence = f"{does(row['side'], 'wins')} {percent(row['after'])} with that habit against fixed plans, "
            see = f": {to_see(answer.provenance, row, answer.provenance.seed or 0)}"
            evidence += f"{sample(row['n'])} on new luck{'.' if 'name' in answer.details else see}"  # a report names it
            importance = min(0.85, 0.4 + row["change"].value)
            yield Finding(sentence, evidence, importance, "exploits", why=_WHY, holds=_LIMIT, change=_CURE)


def unless_experts_undo(finding: Finding, answers: Sequence[Answer]) -> Finding:
    """An edge that good players take away, or reverse, is no reason to help the other side."""
    if not (finding.edge and finding.watches):
        return finding
    (fight, before, sides), (column, words) = finding.edge, finding.watches
    for after in filter(None, (row.get(column) for row in _under_experts(fight, answers))):
        if edge_flips(before, after, sides):
            caveat = f"That is so only with fixed plans: between computer experts, {words} {rough_percent(after)}."
            return replace(finding, caveat=f"{finding.caveat} {caveat}".strip(), change="")
    return finding


def _under_experts(fight: Fight, answers: Sequence[Answer]) -> Iterator[Mapping[str, Any]]:
    """An expert follows no tactic, so all the matchups of one scenario are the same to it."""
    for answer in answers:
        if answer.kind == "skill":
            own = fight_of(answer)
            if (own.scenario or own.name) == (fight.scenario or fight.name):
                yield from (row for row in answer.tables["levels"].records() if row["players"] == EXPERT)
        elif answer.kind == "holds":
            rows = answer.table.records()
            yield from (row for row in rows if (row["matchup"], row["way"]) == (fight.name, BY_EXPERTS.words))


def leads_under_players(answer: Answer) -> Iterator[Lead]:
    sides = answer.details["sides"]
    for row in answer.tables["levels"].records():
        if row["winner"] in sides and row["players"] != SCRIPT:
            side = sides.index(row["winner"])
            wins = row[win_column(side)]
            words = f"between {row['players']}s ({does(row['winner'], 'wins')} {rough_percent(wins)})"
            yield Lead(fight_of(answer), side, words)
