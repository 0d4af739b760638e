"""Findings about factions and their lists."""

from collections.abc import Iterator, Mapping
from typing import Any

from fairfight.analysis.answer import Answer
from fairfight.analysis.questions.factions import telling
from fairfight.analysis.questions.factions.staples import EVERY
from fairfight.analysis.questions.findings.finding import NAMED, Finding, rows_of, sample
from fairfight.analysis.wording import does, listed, opening, percent, points, rough_percent

MOST_ALIKE = 3


def of_factions(answer: Answer) -> Iterator[Finding]:
    yield from _standings(answer)
    for row in telling.out_of_band(answer.tables["missions"])[:MOST_ALIKE] if answer.details["on"][1:] else ():
        sentence = f"In {row['mission']} {telling.WITH[row['lists']]}, {telling.standing(row, NAMED)}."
        change = f"Change {row['mission']}, or give {row['faction']} a rule for it. A price would move every mission."
        subject, evidence = f"{row['faction']} in {row['mission']}", f"{opening(sample(row['n']))}."
        yield Finding(sentence, evidence, 0.3 + 0.6 * abs(row["score"].value - 0.5), "factions", subject, change=change)
    for row in telling.sure_staples(answer.tables)[:MOST_ALIKE]:
        evidence = f"The best list found {row['tried']} scores {points(row['change'])} points against the same lists."
        change = f"{'Raise' if row['verdict'] == EVERY else 'Lower'} its cost, if it is meant to be a choice."
        yield Finding(f"{telling.staple(row, NAMED)}.", evidence, 0.5, "units", change=change)
    for row in rows_of(answer, "cycles")[:1]:
        yield Finding(telling.cycle(row, NAMED), f"Each wins at least {percent(row['win'])}.", 0.4, "factions")
    for row in rows_of(answer, "abusive"):
        before, after = row["against_typical"], row["against_best"]
        evidence = f"It wins {percent(before)} against typical lists, and {percent(after)} against the others' best."
        yield Finding(
            f"The list that did most harm to typical ones is {row['army']}.",
            evidence,
            0.2 + 0.4 * before.low,
            "factions",
        )


def _standings(answer: Answer) -> Iterator[Finding]:
    for lists, name in (("typical", "factions"), ("best", "best")):
        out = telling.out_of_band(answer.tables[name]) if name in answer.tables else []
        for row in out[: MOST_ALIKE if len(answer.table.rows) > 2 else 1]:
            said = f"{does(row['faction'], 'is')} {row['verdict']}, winning {rough_percent(row['win'])}"
            way = "Raise" if row["verdict"] == telling.OUT[0] else "Lower"
            yield Finding(
                f"{opening(telling.WITH[lists])}, {said} against the others.",
                f"It wins {percent(row['win'])} and draws {percent(row['draw'])}, {sample(row['n'])}.",
                min(0.9, 0.6 + abs(row["score"].value - 0.48)),
                "factions",
                f"{row['faction']} is {row['verdict']}",
                why=_why(answer, row, lists),
                holds=_holds(answer, row, lists),
                change=f"{way} its prices. fairfight can search for the fewest changes that level the factions.",
                about=row["faction"],
            )
    if not telling.out_of_band(answer.table):
        rates = listed((f"{row['faction']} {percent(row['win'])}" for row in answer.table.records()), most=6)
        yield Finding(
            "With typical lists, no faction is surely too strong or weak.", f"Wins: {rates}.", 0.2, "factions"
        )


def _why(answer: Answer, row: Mapping[str, Any], lists: str) -> str:
    """How it does against each, and its best list."""
    faction, grid = row["faction"], rows_of(answer, "matchups" if lists == "typical" else "best_matchups")
    rates = [
        f"{rough_percent(it['win'])} against {it['against']}"
        for it in grid
        if it["faction"] == faction != it["against"]
    ]
    said = [f"{does(faction, 'wins')} {listed(rates, most=4)}."] if rates[1:] else []
    said += [f"Its best list is {it['army']}." for it in rows_of(answer, "mix") if it["faction"] == faction][:1]
    return " ".join(said)


def _holds(answer: Answer, row: Mapping[str, Any], lists: str) -> str:
    """In each mission, and with the other sort of lists."""
    own = [it for it in rows_of(answer, "missions") if (it["faction"], it["lists"]) == (row["faction"], lists)]
    rates = listed((f"{percent(it['win'])} in {it['mission']}" for it in own), most=4)
    said = f"Its wins are {rates}. " if own[1:] else ""
    if "best" not in answer.tables:
        return f"{said}The lists were drawn at random, and a player will pick better ones."
    other, table = ("best", "best") if lists == "typical" else ("typical", "factions")
    [then] = (it for it in rows_of(answer, table) if it["faction"] == row["faction"])
    so = "so too" if then["verdict"] == row["verdict"] else "not surely so"
    return f"{said}It is {so} {telling.WITH[other]}, when it wins {percent(then['win'])}."
