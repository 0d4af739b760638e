"""Findings about tactics and rulings, and the leads that flip under them."""

from collections.abc import Iterator

from fairfight.analysis.answer import Answer
from fairfight.analysis.questions.findings.fights import CLOSE, LOPSIDED, of_seat
from fairfight.analysis.questions.findings.finding import (
    Fight,
    Finding,
    Lead,
    ahead,
    fight_of,
    named_fight,
    roughly,
    sample,
)
from fairfight.analysis.questions.tactics.question import RARE, YARDSTICK
from fairfight.analysis.wording import listed, number, percent, points


def of_tactics(answer: Answer) -> Iterator[Finding]:
    tables, teams, fight = answer.tables, answer.details["teams"], _any_tactics(answer)
    at_best, where = tables["verdicts"].records()[0], fight.name
    rates = at_best["win"], at_best["loss"]
    evidence = f"{teams[0]} {percent(rates[0])} and {teams[1]} {percent(rates[1])}, on new luck."
    if (side := ahead(*rates)) is not None and rates[side].low - rates[1 - side].high > LOPSIDED:
        score = f"{roughly(rates[side])} to {roughly(rates[1 - side])}"
        sentence = f"With both sides' best tactics, {where} favours {teams[side]}, {score}."
        importance = 0.55 + 0.3 * abs(rates[0].value - rates[1].value)
        yield Finding(sentence, evidence, importance, "balance", lead=Lead(fight, side))
    elif max(rates).high - min(rates).low < CLOSE and at_best["draw"].value < 0.5:
        yield Finding(f"With both sides' best tactics, {where} is close.", evidence, 0.25, "balance")
    yield from _mixes(answer, where)
    for row in tables["seats"].records():
        yield from of_seat(fight, row["seat"], row["share"], row["even"], tables["seats"].title.split(", for ", 1)[1:])
    for row in tables["search"].records() if "search" in tables else ():
        if row["verdict"] == "stronger":
            play = f"{row['tactic']} with {row['changes']}"
            sentence = f"{row['team']} can play {where} better than the file's tactics do: {play}."
            evidence = f"It wins {percent(row['after'])} in place of {percent(row['before'])}, on new luck."
            yield Finding(sentence, evidence, min(0.7, 0.35 + row["after"].value - row["before"].value), "tactics")


def _mixes(answer: Answer, where: str) -> Iterator[Finding]:
    rows = answer.tables["mix"].records()
    tops = [row for row in rows if row["remark"]]
    for tactic in dict.fromkeys(row["tactic"] for row in tops):
        own = [row for row in tops if row["tactic"] == tactic]
        teams = listed(row["team"] for row in own)
        sentence = f"In {where}, {tactic} dominates for {teams}: none of the other tactics is worth playing."
        worst = listed(f"{percent(row['worst'])} for {row['team']}" for row in own)
        evidence = f"It does as well as any other against every tactic, and at worst wins {worst}."
        yield Finding(sentence, evidence, 0.55 + 0.1 * len(own), "tactics")
    for team in answer.details["teams"]:
        needed = [row for row in rows if row["team"] == team and row["share"].low > RARE]
        if len(needed) > 1:
            mixed = listed(row["tactic"] for row in needed)
            sentence = f"In {where}, {team} has a real choice: it does best by mixing {mixed}."
            yield Finding(
                sentence, listed(f"{row['tactic']} {row['how_often']}" for row in needed) + ".", 0.3, "tactics"
            )
    for row in answer.table.records():
        side = ahead(row["win"], row["loss"])
        played = row["tactic"], row["against"]
        if side is not None and played[side] == YARDSTICK != played[1 - side]:
            team, rates = answer.details["teams"][1 - side], (row["win"], row["loss"])
            sentence = f"In {where}, {team} playing {played[1 - side]} loses to random play."
            evidence = f"It wins {percent(rates[1 - side])} and loses {percent(rates[side])}, {sample(row['n'])}."
            yield Finding(sentence, evidence, 0.35, "tactics", f"{where}: {played[1 - side]} and random")


def leads_under_tactics(answer: Answer) -> Iterator[Lead]:
    """Good play comes first, since that says most, and then the clearest pairs of tactics."""
    teams, fight = answer.details["teams"], _any_tactics(answer)
    cells = [row for row in answer.table.records() if YARDSTICK not in (row["tactic"], row["against"])]
    cells.sort(key=lambda row: -abs(row["win"].value - row["loss"].value))
    whens = [(row["when"], row) for row in answer.tables["verdicts"].records()]
    whens += [(f"{teams[0]} plays {row['tactic']} against {row['against']}", row) for row in cells]
    for when, row in whens:
        if (side := ahead(row["win"], row["loss"])) is not None:
            yield Lead(fight, side, f"when {when} ({teams[side]} wins {roughly(row['loss' if side else 'win'])})")


def _any_tactics(answer: Answer) -> Fight:
    scenario = answer.provenance.question.get("scenario")
    return Fight(scenario, scenario) if scenario else fight_of(answer)


def of_rulings(answer: Answer) -> Iterator[Finding]:
    rows = answer.tables["rulings"].records()
    for row in rows:
        if row["verdict"] in ("flips a winner", "matters"):
            flipped = [
                each["matchup"]
                for each in answer.tables["matchups"].records()
                if each["flips"] and (each["ruling"], each["choice"]) == (row["ruling"], row["choice"])
            ]
            does = f"changes who wins {listed(flipped)}" if flipped else f"changes how {row['matchup']} goes"
            sentence = f"The ruling {row['ruling']} needs settling: {row['choice']} in place of {row['now']} {does}."
            moved = {
                "win": f"the first side's wins move {points(row['change'])} points",
                "draws": f"draws move {points(row['draws_change'])} points",
                "rounds": f"the length moves by {number(row['rounds_change'])} rounds",
            }
            evidence = (
                f"In {row['matchup']}, {listed(moved[each] for each in row['moved'].split(', '))}, {sample(row['n'])}."
            )
            importance = 0.3 + 0.2 * bool(flipped) + min(0.2, row["size"])
            yield Finding(sentence, evidence, importance, "rulings", f"ruling {row['ruling']}")
    if all(row["verdict"] in ("no effect", "slight") for row in rows):
        evidence = f"{len(rows)} other choices were tried, one at a time, {sample(answer.provenance.n)}."
        yield Finding("No open ruling changes the result much.", evidence, 0.15, "rulings")


def crossings(answer: Answer) -> Iterator[tuple[str, str, str]]:
    """Each matchup whose target is `now met` or `now missed` under another ruling, with the words for that."""
    for row in answer.tables["matchups"].records():
        if row["target"]:
            verb = "meet" if row["target"] == "now met" else "miss"
            yield (
                row["matchup"],
                row["target"],
                f"Under {row['ruling']}={row['choice']}, {row['matchup']} would {verb} its target.",
            )


def leads_under_rulings(answer: Answer) -> Iterator[Lead]:
    for row in answer.tables["matchups"].records():
        if row["flips"]:
            words = f"under {row['ruling']}={row['choice']} (the first side wins {roughly(row['after'])})"
            yield Lead(named_fight(answer.provenance, row["matchup"]), int(row["change"].value < 0), words)
