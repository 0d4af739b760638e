"""Gathering the findings of many answers into one list."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from fairfight.analysis.answer import Answer, Column, Provenance, Table
from fairfight.analysis.naming import for_people
from fairfight.analysis.questions.findings import (
    causes,
    choices,
    factions,
    fights,
    limits,
    party,
    play,
    remedies,
    units,
)
from fairfight.analysis.questions.findings.finding import Finding, Lead, fight_of
from fairfight.analysis.wording import counted, listed
from fairfight.sim.formula.syntax import plain_name

READERS: Mapping[str, Callable[[Answer], Iterable[Finding]]] = {
    "bout": fights.of_fight,
    "skirmish": fights.of_fight,
    "run": fights.of_run,
    "check": fights.of_check,
    "cost": units.of_cost,
    "break_even": units.of_break_even,
    "factions": factions.of_factions,
    "matrix": units.of_matrix,
    "weights": units.of_weights,
    "tactics": choices.of_tactics,
    "rulings": choices.of_rulings,
    "skill": play.of_skill,
}
_LEADS = {
    "tactics": choices.leads_under_tactics,
    "rulings": choices.leads_under_rulings,
    "skill": play.leads_under_players,
}
_FIGHTS = ("bout", "skirmish", "run")
_IF_MEANT = "It has no target, and may be meant so. If not: "
REPEATS = 0.85
"""Each finding on a topic counts for this much of the one before, so that no topic crowds out the rest."""
MAIN = 0.35
"""The least importance of a main finding."""
MOST_SHOWN, MOST_MAIN = 15, 6


def findings_of(answer: Answer) -> list[Finding]:
    """None, for a kind of answer that has no reader."""
    answer = for_people(answer)
    found = party.as_its_game_is(answer, READERS[answer.kind](answer)) if answer.kind in READERS else ()
    return [replace(finding, source=answer.kind) for finding in found]


def ranked(answers: Sequence[Answer]) -> list[Finding]:
    """From answers about one game. A finding that flips under a tactic or a ruling in any of them says so."""
    given, answers = answers, list(map(for_people, answers))
    leads = [(answer.kind, lead) for answer in answers if answer.kind in _LEADS for lead in _LEADS[answer.kind](answer)]
    crossings = [each for answer in answers if answer.kind == "rulings" for each in choices.crossings(answer)]
    best: dict[str, Finding] = {}
    checks = (it.tables["targets"].records() for it in answers if it.kind == "check" and "targets" in it.tables)
    judged = {row["matchup"] for rows in checks for row in rows if row["measure"] == "win"}
    every = (each for answer in _with_all_uses(answers) for each in findings_of(answer))
    for finding in sorted(every, key=lambda it: (bool(it.watches) and it.source == "tactics", _importance(it))):
        fight = finding.lead.fight.name if finding.lead else finding.about
        if finding.topic == "difficulty" and fight in judged:
            finding = replace(finding, change="")
        if finding.topic == "balance" and finding.lead and fight in judged:
            continue  # its target says who should be ahead
        best.setdefault(plain_name(finding.subject or finding.sentence), finding)
    seen: Counter[str] = Counter()
    weighed = []
    for finding in sorted(best.values(), key=_importance):
        importance = finding.importance * REPEATS ** seen[finding.topic]
        flip = _flip(finding.lead, leads)
        caveat = f"{flip} {_undoing(finding, crossings, flip)}".strip()
        finding = play.unless_experts_undo(replace(finding, importance=importance, caveat=caveat), answers)
        weighed.append(_explained(finding, given))
        seen[finding.topic] += 1
    return sorted(weighed, key=_importance)


def _with_all_uses(answers: Sequence[Answer]) -> Iterator[Answer]:
    """An ability that is idle in one fight is no finding if another fight uses it."""
    fights = [it for it in answers if it.kind in _FIGHTS and "abilities" in it.tables]
    used = {row["ability"] for it in fights for row in it.tables["abilities"].records() if row["uses"].value}
    for answer in answers:
        if any(answer is it for it in fights):
            table = answer.tables["abilities"]
            idle = replace(
                table, rows=[row for row, name in zip(table.rows, table["ability"], strict=True) if name not in used]
            )
            answer = replace(answer, tables={**answer.tables, "abilities": idle})
        yield answer


def main_ones(found: Sequence[Finding]) -> list[Finding]:
    """Those that call for a change. No topic but the targets has more than two."""
    main: list[Finding] = []
    for finding in (it for it in found if it.change and (it.importance >= MAIN or it.topic in ("targets", "balance"))):
        if finding.topic == "targets" or sum(it.topic == finding.topic for it in main) < 2:
            main.append(finding)
    return main[:MOST_MAIN]


def _explained(finding: Finding, answers: Sequence[Answer]) -> Finding:
    """With what the other answers say of the fight that it is about."""
    if not finding.about:
        return finding
    if finding.topic == "factions":
        return replace(finding, change=remedies.repricing(finding, answers))
    fights = (it for it in answers if it.kind in _FIGHTS)
    fight = next((it for it in fights if fight_of(it).name == finding.about), None)
    trials = (row for it in answers if it.kind == "holds" for row in for_people(it).table.records())
    own = [row for row in trials if row["matchup"] == finding.about]
    if finding.watches:
        return replace(finding, holds=limits.ranging(own, *finding.watches))
    side = for_people(fight).table["side"][0] if fight else "the first side"
    fixes = (remedies.remedy(it, finding.about, side) for it in answers if it.kind == "tune")
    fix = next(filter(None, fixes), "")
    return replace(
        finding,
        why=finding.why or (causes.why(fight) if fight else ""),
        holds=limits.how_far(own),
        change=(fix and _IF_MEANT * (finding.topic != "targets") + fix) or finding.change,
    )


def _importance(finding: Finding) -> float:
    return -finding.importance


def _undoing(finding: Finding, crossings: Sequence[tuple[str, str, str]], flip: str) -> str:
    """The first ruling that would undo a verdict on a target. One that the `flip` has named is not named again."""
    for name, how, choice in crossings:
        if (name, how) in finding.undone_by:
            when = "Then" if f"if {choice} " in flip else f"If {choice},"
            return f"{when} {name} would {'meet' if how == 'now met' else 'miss'} its target."
    return ""


def _flip(own: Lead | None, leads: Sequence[tuple[str, Lead]]) -> str:
    """The first tactic, ruling and player that put another side ahead."""
    flips: dict[str, str] = {}
    for kind, lead in leads:
        if own and lead.differs_from(own):
            same_scenario = kind == "tactics" and lead.fight.scenario and lead.fight.scenario == own.fight.scenario
            if same_scenario or plain_name(lead.fight.name) == plain_name(own.fight.name):
                flips.setdefault(kind, lead.words)
    return f"The lead flips {listed(flips.values())}." if flips else ""


def _support(finding: Finding, *, is_main: bool) -> list[str]:
    parts = {"Evidence": finding.evidence, **({"Why": finding.why, "Change": finding.change} if is_main else {})}
    return [f"{label}: {words}" for label, words in parts.items() if words]


def summarised(found: Sequence[Finding], origin: Provenance, notes: Sequence[str] = ()) -> Answer:
    """A ranked list as an answer of its own."""
    columns = [
        Column("rank", "count"),
        *map(Column, ("finding", "evidence")),
        *(Column(name, shown=False) for name in ("topic", "source")),
        Column("importance", "number", shown=False),
        *(Column(name, shown=False) for name in ("why", "holds", "change")),
    ]
    rows = [
        (rank, f.text, f.evidence, f.topic, f.source, round(f.importance, 3), f.why, f.holds, f.change)
        for rank, f in enumerate(found, 1)
    ]
    if len(rows) > MOST_SHOWN:
        notes = [*notes, f"{counted(len(rows) - MOST_SHOWN, 'lesser finding')} can be seen with -o FILE.csv."]
    main = main_ones(found)
    lines = [
        line
        for rank, finding in enumerate(found[:MOST_SHOWN], 1)
        for line in ((str(rank), finding.text), *(("", it) for it in _support(finding, is_main=finding in main)))
    ]
    tables = {
        "findings": Table("Every finding", columns, rows, shown=False),
        "leading": Table("Findings, the most important first", [Column("rank"), Column("finding")], lines, view=True),
    }
    return Answer("findings", found[0].sentence if found else "Nothing stands out.", tables, origin, notes)
