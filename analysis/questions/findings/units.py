"""Findings about units: their costs, their rivalries and their stats."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from fairfight.analysis.answer import Answer, Table
from fairfight.analysis.matchups.camps import Camps
from fairfight.analysis.playing.off_the_die import OFF_THE_DIE
from fairfight.analysis.provenance import game_of
from fairfight.analysis.questions.cost.on_the_table import dependence
from fairfight.analysis.questions.cost.prices import worth_in_words
from fairfight.analysis.questions.cost.pricing import WRONG, how_far_out, printable
from fairfight.analysis.questions.cost.rivalries import Rivalries
from fairfight.analysis.questions.cost.telling import POOR_FIT, every_mistake, mistake
from fairfight.analysis.questions.findings.finding import NAMED, Finding, rows_of, sample
from fairfight.analysis.questions.weights.telling import is_news
from fairfight.analysis.tables.fight import EVEN
from fairfight.analysis.wording import does, listed, number, opening, percent, points, rough_percent

MOST_ALIKE = 3
"""Findings of one sort from one answer."""
_WAYS = {"one": "figure for figure", "squads": "squad for squad", "points": "at equal points"}


def of_cost(answer: Answer) -> Iterator[Finding]:
    """In a game with a table, what bouts say of a unit is no verdict on it."""
    tables, where, is_on_the_table = answer.tables, answer.details["at_range"], "on" in answer.details
    priced, n = any(tables["costs"]["cost"]), sample(answer.provenance.n)
    is_aside = not is_on_the_table and _has_a_table(answer)
    where = f" in bouts{where}" if is_aside else where
    for row in every_mistake(tables):
        evidence = f"Its fair cost is {number(row['fair_cost'])}, going by armies of many kinds {n}."
        importance = 0.3 if is_aside else 0.5 + 0.3 * min(1, how_far_out(row)) + 0.05 * (row["verdict"] == WRONG[0])
        better = "more" if row["verdict"] == WRONG[0] else "less"
        why = f"At equal points, lists that have it win {better} often than those that do not."
        change = f"Change its cost from {number(row['cost'])} to {printable(row['fair_cost'].value, row['cost']):g}."
        sentence = opening(mistake(row, where, NAMED, interval=False))
        holds = f"It comes from {'whole games' if is_on_the_table else 'bouts, which have no map or mission'}."
        yield Finding(sentence, evidence, importance, "costs", why=why, holds=holds, change=change)
    if is_on_the_table:
        yield from _of_table_prices(answer, priced)
    for row in [row for row in rows_of(answer, "break_even") if row["worth"]][:MOST_ALIKE]:
        others = answer.details.get("yardstick", row["against"])
        evidence = f"Wins equal losses at {number(row['even_at'])} {others}; the ratio changes with army size."
        sentence = worth_in_words(row, where, NAMED, others, interval=False)
        yield Finding(sentence, evidence, 0.24, "costs", f"{row['army']} v {row['against']}")
    for row in tables["unseen"].records():
        evidence = (
            f"The stronger takes {percent(row['stronger'])} of the wins, over {row['pairs']} new pairs of armies."
        )
        if row["stronger"].low > POOR_FIT and row["costs"] == "fair costs":
            sentence = "No prices were found that make mixed armies even, so the fair costs are only a rough guide."
            yield Finding(sentence, evidence, 0.45, "costs")
        elif row["stronger"].low > POOR_FIT and priced:
            sentence = (
                f"Equal points are no fair fight: the stronger army takes {rough_percent(row['stronger'])} of the wins."
            )
            yield Finding(sentence, evidence, 0.4 + 0.3 * row["stronger"].value, "costs")
    if "best" in tables and not is_aside:
        yield from _dominated(tables["dominated"], _WAYS["points" if priced else "one"] + where, priced)
        yield from _cycles(tables["cycles"], (_WAYS["points"] if priced else "at equal fair points") + where)
        best = tables["best"].records()[0]
        evidence = f"It wins {percent(best['against_random'])} against new random armies with the same budget."
        sentence = (
            f"The best army found for {number(best['points'])} {'' if priced else 'fair '}points is {best['army']}."
        )
        yield Finding(sentence, evidence, 0.15 + 0.3 * priced * best["against_random"].low, "costs")


def _has_a_table(answer: Answer) -> bool:
    """A game with an engine of its own may mean something else by its scenarios."""
    return bool(answer.provenance.game_tables.get("scenarios")) and not answer.provenance.game_tables.get("engine")


def _of_table_prices(answer: Answer, priced: bool) -> Iterator[Finding]:
    for row in rows_of(answer, "depends")[:MOST_ALIKE]:
        evidence = f"Measured on {row['pairs']} new pairs of lists."
        yield Finding(dependence(row, NAMED), evidence, 0.4, "costs")
    if not priced:
        rows = answer.table.records()
        costs, each = (
            listed((f"{it['unit']} {number(it['fair_cost'], interval=way)}" for it in rows), most=8)
            for way in (False, True)
        )
        evidence = f"{opening(each)}, {sample(answer.provenance.n)}."
        yield Finding(f"Fair costs{answer.details['at_range']} would be {costs}.", evidence, 0.3, "costs")


def of_break_even(answer: Answer) -> Iterator[Finding]:
    if row := next((row for row in answer.table.records() if row["even_at"]), None):
        evidence = f"Wins equal losses at {number(row['even_at'])} figures, {sample(answer.provenance.n)}."
        yield Finding(answer.headline, evidence, 0.25, "costs", f"{row['against']} v {row['unit']}")


def of_matrix(answer: Answer) -> Iterator[Finding]:
    """Only circles, in a game with a table: there a unit that loses every bout may still win the mission."""
    rivalries, by = Rivalries(answer.table), answer.provenance.question["by"]
    how, at_points = _WAYS[by] + answer.details["at_range"], by == "points"
    yield from _cycles(rivalries.cycles(""), how)
    if _has_a_table(answer):
        return
    game = game_of(answer.provenance)[0]
    stand_ins = Camps(game).stand_ins(list(map(game.unit_id, answer.provenance.stats)))
    yield from _dominated(rivalries.dominated("", answer.details["spent"], stand_ins), how, at_points)
    if len(ranking := answer.tables["ranking"].records()) > 2 and ranking[0]["beats"] == len(ranking) - 1:
        top = ranking[0]
        evidence = f"It wins {percent(top['mean_win'])} against the others on average, {sample(answer.provenance.n)}."
        yield Finding(
            f"{does(top['unit'], 'beats')} every other unit {how}.", evidence, 0.7 if at_points else 0.25, "units"
        )


def _dominated(table: Table, how: str, at_points: bool) -> Iterator[Finding]:
    """Only costs make it a fault: without them, a weak unit may be meant to come in numbers."""
    for row in table.records()[:MOST_ALIKE]:
        as_well = does(row["by"], "does as well against").removeprefix(f"{row['by']} ")
        sentence = (
            f"{does(row['unit'], 'is')} dominated {how}: {does(row['by'], 'beats')} it, and {as_well} everyone else."
        )
        others = f" {row['betters']} units outdo it in all." if row["betters"] > 1 else ""
        evidence = f"It wins {percent(row['win'])} against {row['by']}.{others}"
        change = f"Make {row['unit']} cheaper, or give it something that {row['by']} lacks." * at_points
        yield Finding(sentence, evidence, 0.55 if at_points else 0.23, "units", f"{row['unit']} {how}", change=change)


def _cycles(table: Table, how: str) -> Iterator[Finding]:
    for row in table.records()[:1]:
        first, second, third = row["first"], row["second"], row["third"]
        sentence = f"Rock, paper, scissors {how}: {first} beats {second}, which beats {third}, which beats {first}."
        yield Finding(sentence, f"Each wins at least {percent(row['win'])}.", 0.35, "units", f"cycle {how}")


def of_weights(answer: Answer) -> Iterator[Finding]:
    rows, (side, *others) = answer.tables["weights"].records(), answer.details["sides"]
    where = f"{side} against {listed(others)}"
    yield from _abilities(answer, [row for row in rows if row["direction"] == "without"], where)
    rows = [row for row in rows if is_news(row["stat"], row["new"]) and row["direction"] != "without"]
    cliffs = [row for row in rows if row["verdict"] == "cliff"][:MOST_ALIKE]
    levers = [row for row in rows if row["verdict"] == "clear" and not row["off_the_die"]]
    for row in [*cliffs, *(row for row in levers[:1] if abs(row["change"].value) >= EVEN)]:
        which = f" ({row['which']})" if row.get("which") else ""
        step = f"{row['stat']}{which} from {row['old']} to {row['new']}{OFF_THE_DIE * row['off_the_die']}"
        worth = f", worth {number(row['worth'])} {answer.details['yardstick']}" if row["worth"] else ""
        evidence = f"{points(row['change'])} points for {side}{worth}, {sample(row['n'])}."
        if row["verdict"] == "cliff":
            yield Finding(f"In {where}, one side never wins after one small change: {step}.", evidence, 0.45, "stats")
        else:
            sentence = f"In {where}, one step does much: with {step}, {side} would win {rough_percent(row['win'])}."
            yield Finding(sentence, evidence, 0.25 + 0.2 * abs(row["change"].value), "stats")


def _abilities(answer: Answer, gone: Sequence[Mapping[str, Any]], where: str) -> Iterator[Finding]:
    """The one that counts most, and any that does its own side harm."""
    side = answer.details["sides"][0]
    for place, row in enumerate(row for row in gone if row["rank"] and abs(row["change"].value) >= EVEN):
        without = f"without it, {side} would win {rough_percent(row['win'])}"
        evidence = f"{points(row['change'])} points for {side}, {sample(row['n'])}."
        is_harmful = (
            row["side"] and len(answer.details["sides"]) == 2 and (row["side"] == side) == (row["change"].value > 0)
        )
        if is_harmful:
            sentence = f"In {where}, {row['stat']} does its own side harm, as the script uses it: {without}."
            yield Finding(sentence, evidence, 0.45 + 0.2 * abs(row["change"].value), "abilities")
        elif not place:
            sentence = f"In {where}, the ability that counts most is {row['stat']}: {without}."
            yield Finding(sentence, evidence, 0.25 + 0.2 * abs(row["change"].value), "abilities")
