"""Gathering the findings of many answers into one list."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from fairfight.analysis.answer import Answer, Column, Provenance, Table
from fairfight.analysis.naming import for_people
from fairfight.analysis.questions.findings import choices, fights, units
from fairfight.analysis.questions.findings.finding import Finding, Lead
from fairfight.analysis.wording import counted, listed
from fairfight.sim.formula.syntax import plain_name

READERS: Mapping[str, Callable[[Answer], Iterable[Finding]]] = {
    "bout": fights.of_fight,
    "skirmish": fights.of_fight,
    "run": fights.of_run,
    "check": fights.of_check,
    "cost": units.of_cost,
    "break_even": units.of_break_even,
    "matrix": units.of_matrix,
    "weights": units.of_weights,
    "tactics": choices.of_tactics,
    "rulings": choices.of_rulings,
}
_LEADS = {"tactics": choices.leads_under_tactics, "rulings": choices.leads_under_rulings}
REPEATS = 0.85
"""Each finding on a topic counts for this much of the one before, so that no topic crowds out the rest."""
MOST_SHOWN = 15


def findings_of(answer: Answer) -> list[Finding]:
    """None, for a kind of answer that has no reader."""
    found = READERS[answer.kind](for_people(answer)) if answer.kind in READERS else ()
    return [replace(finding, source=answer.kind) for finding in found]


def ranked(answers: Sequence[Answer]) -> list[Finding]:
    """From answers about one game. A finding that flips under a tactic or a ruling in any of them says so."""
    answers = list(map(for_people, answers))
    leads = [(answer.kind, lead) for answer in answers if answer.kind in _LEADS for lead in _LEADS[answer.kind](answer)]
    crossings = [each for answer in answers if answer.kind == "rulings" for each in choices.crossings(answer)]
    best: dict[str, Finding] = {}
    for finding in sorted((each for answer in answers for each in findings_of(answer)), key=_importance):
        best.setdefault(plain_name(finding.subject or finding.sentence), finding)
    seen: Counter[str] = Counter()
    weighed = []
    for finding in best.values():
        importance = finding.importance * REPEATS ** seen[finding.topic]
        flip = _flip(finding.lead, leads)
        caveat = f"{flip} {_undoing(finding, crossings, flip)}".strip()
        weighed.append(replace(finding, importance=importance, caveat=caveat))
        seen[finding.topic] += 1
    return sorted(weighed, key=_importance)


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
    """The first tactic and the first ruling that put another side ahead."""
    flips: dict[str, str] = {}
    for kind, lead in leads:
        if own and lead.differs_from(own):
            same_scenario = kind == "tactics" and lead.fight.scenario and lead.fight.scenario == own.fight.scenario
            if same_scenario or plain_name(lead.fight.name) == plain_name(own.fight.name):
                flips.setdefault(kind, lead.words)
    return f"The lead flips {listed(flips.values())}." if flips else ""


def summarised(found: Sequence[Finding], origin: Provenance, notes: Sequence[str] = ()) -> Answer:
    """A ranked list as an answer of its own."""
    columns = [
        Column("rank", "count"),
        *map(Column, ("finding", "evidence")),
        *(Column(name, shown=False) for name in ("topic", "source")),
        Column("importance", "number", shown=False),
    ]
    rows = [(rank, f.text, f.evidence, f.topic, f.source, round(f.importance, 3)) for rank, f in enumerate(found, 1)]
    if len(rows) > MOST_SHOWN:
        notes = [*notes, f"{counted(len(rows) - MOST_SHOWN, 'lesser finding')} can be seen with -o FILE.csv."]
    lines = [
        line
        for rank, finding in enumerate(found[:MOST_SHOWN], 1)
        for line in ((str(rank), finding.text), ("", f"Evidence: {finding.evidence}"))
    ]
    tables = {
        "findings": Table("Every finding", columns, rows, shown=False),
        "leading": Table("Findings, the most important first", [Column("rank"), Column("finding")], lines, view=True),
    }
    return Answer("findings", found[0].sentence if found else "Nothing stands out.", tables, origin, notes)
