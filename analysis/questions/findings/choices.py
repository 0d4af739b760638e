"""Findings about tactics and rulings, and the leads that flip under them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from fairfight.analysis.answer import Answer, Estimate
from fairfight.analysis.naming import names_of
from fairfight.analysis.questions.findings.fights import LOPSIDED, MANY_DRAWS, is_close, of_seat
from fairfight.analysis.questions.findings.finding import (
    Fight,
    Finding,
    Lead,
    ahead,
    fight_of,
    named_fight,
    sample,
    scenario_called,
)
from fairfight.analysis.questions.rulings.question import MATTERS
from fairfight.analysis.questions.tactics.plays import camps
from fairfight.analysis.questions.tactics.question import RARE
from fairfight.analysis.reading_back.tactics import weights_in_words
from fairfight.analysis.tables.fight import win_column
from fairfight.analysis.wording import counted, does, listed, number, percent, points, rough_percent
from fairfight.sim.gamefile.players import RANDOM
from fairfight.sim.gamefile.sides import SIDE_LETTERS


def of_tactics(answer: Answer) -> Iterator[Finding]:
    tables, fight = answer.tables, _any_tactics(answer)
    if len(set(tables["mix"]["tactic"])) > 1:  # or there is no best to speak of
        yield from _at_best(answer, fight)
    yield from _mixes(answer, fight.name)
    for row in tables["seats"].records():
        yield from of_seat(fight, row["seat"], row["share"], answer.details["seated"])
    for row in tables["search"].records() if "search" in tables else ():
        if row["verdict"] == "stronger":
            play = f"{row['tactic']}, but with {weights_in_words(row['changes'])}"
            sentence = f"{row['side']} can play {fight.name} better than the designer's tactics do: {play}."
            rates = (f"{percent(row[f'{it}after'])} in place of {percent(row[f'{it}before'])}" for it in ("", "loss_"))
            evidence = "It wins {}, and loses {}, in fresh games.".format(*rates)
            yield Finding(sentence, evidence, min(0.7, 0.35 + row["after"].value - row["before"].value), "tactics")


def _at_best(answer: Answer, fight: Fight) -> Iterator[Finding]:
    at_best = answer.tables["verdicts"].records()[0]
    wins, draw, opening = _wins(answer, at_best), at_best["draw"], f"With each side's best tactics, {fight.name}"
    evidence = f"{listed(f'{side} {percent(win)}' for side, win in wins.items())}, in fresh games."
    best, second, *_ = sorted(wins, key=wins.__getitem__, reverse=True)
    if wins[best].exceeds(wins[second], LOPSIDED):
        sentence = f"{opening} favours {best}, {rough_percent(wins[best])} to {rough_percent(wins[second])}."
        importance = 0.55 + 0.3 * (wins[best].value - wins[second].value)
        yield Finding(sentence, evidence, importance, "balance", lead=Lead(fight, list(wins).index(best)))
    elif wins[best].exceeds(wins[worst := min(wins, key=wins.__getitem__)], LOPSIDED):
        score = f"{rough_percent(wins[worst])} to {rough_percent(wins[best])}"
        sentence = f"{opening} leaves {worst} behind {best}, {score}."
        yield Finding(sentence, evidence, 0.55 + 0.3 * (wins[best].value - wins[worst].value), "balance")
    elif is_close(list(wins.values()), draw):
        yield Finding(f"{opening} is close.", evidence, 0.25, "balance")
    if draw.low > MANY_DRAWS:
        sentence = f"{opening} ends in a draw {rough_percent(draw)} of the time."
        yield Finding(sentence, f"{percent(draw)}, in fresh games.", 0.35 + 0.45 * draw.value, "play")


def _wins(answer: Answer, verdict: Mapping[str, Any]) -> dict[str, Estimate]:
    return {side: verdict[win_column(place)] for place, side in enumerate(answer.details["sides"])}


def _mixes(answer: Answer, where: str) -> Iterator[Finding]:
    rows, both = answer.tables["mix"].records(), camps(answer.details["sides"])
    tops = [row for row in rows if row["dominates"]]
    for tactic in dict.fromkeys(row["tactic"] for row in tops):
        own = [row for row in tops if row["tactic"] == tactic]
        teams = listed(row["side"] for row in own)
        sentence = f"In {where}, the tactic {tactic} is always best for {teams}, whatever the enemy plays."
        cells = answer.table.records()
        mine, rival = ("tactic", "against") if own[0]["side"] == both[0] else ("against", "tactic")
        wins = {
            row[rival]: row["win" if mine == "tactic" else "loss"] for row in cells if row[mine] == tactic != row[rival]
        }
        evidence = f"It wins {listed(f'{percent(win)} against {name}' for name, win in wins.items())}."
        written = answer.provenance.game_tables.get("tactics", {}).items()
        about = next((it.get("about") for key, it in written if names_of(answer.provenance).tactic(key) == tactic), "")
        yield Finding(
            sentence,
            evidence,
            0.55 + 0.1 * len(own),
            "tactics",
            why=f'None of the other tactics punishes it. {tactic} means: "{about}"' if about else "",
            holds="Only the tactics in the game file were tried, and a person may find an answer to it.",
            change="Add a rule, a unit or terrain that punishes that plan, so that players have a real choice.",
        )
    for team in both:
        needed = [row for row in rows if row["side"] == team and row["share"].low > RARE]
        if len(needed) > 1:
            mixed = listed(row["tactic"] for row in needed)
            sentence = f"In {where}, there is a real choice for {team}, and the best play is to mix {mixed}."
            yield Finding(
                sentence, listed(f"{row['tactic']} {row['how_often']}" for row in needed) + ".", 0.3, "tactics"
            )
    for row in answer.table.records():
        side = ahead(row["win"], row["loss"])
        played = row["tactic"], row["against"]
        if side is not None and played[side] == names_of(answer.provenance).tactic(RANDOM) != played[1 - side]:
            team, rates = both[1 - side], (row["win"], row["loss"])
            sentence = f"In {where}, the tactic {played[1 - side]} loses to random play for {team}."
            evidence = f"It wins {percent(rates[1 - side])} and loses {percent(rates[side])}, {sample(row['n'])}."
            yield Finding(sentence, evidence, 0.35, "tactics", f"{where}: {played[1 - side]} and random")


def leads_under_tactics(answer: Answer) -> Iterator[Lead]:
    """Good play comes first, since that says most, and then the clearest pairs of tactics."""
    sides, fight = answer.details["sides"], _any_tactics(answer)
    yardstick = names_of(answer.provenance).tactic(RANDOM)
    cells = [row for row in answer.table.records() if yardstick not in (row["tactic"], row["against"])]
    cells.sort(key=lambda row: -abs(row["win"].value - row["loss"].value))
    whens = [(row["when"], _wins(answer, row)) for row in answer.tables["verdicts"].records()]
    for row in cells if len(sides) == 2 else ():  # with more sides, a cell has only the mean of the others
        wins = {sides[0]: row["win"], sides[1]: row["loss"]}
        whens.append((f"{does(sides[0], 'plays')} {row['tactic']} against {row['against']}", wins))
    for when, wins in whens:
        best, second, *_ = sorted(wins, key=wins.__getitem__, reverse=True)
        if wins[best].exceeds(wins[second]):
            yield Lead(fight, sides.index(best), f"when {when} ({does(best, 'wins')} {rough_percent(wins[best])})")


def _any_tactics(answer: Answer) -> Fight:
    scenario = scenario_called(answer.provenance, answer.provenance.question.get("scenario", ""))
    return Fight(scenario, scenario) if scenario else fight_of(answer)


def of_rulings(answer: Answer) -> Iterator[Finding]:
    rows = answer.tables["rulings"].records()
    for row in rows:
        if row["verdict"] in ("flips a winner", "matters"):
            flipped = [
                each
                for each in answer.tables["matchups"].records()
                if each["flips"] and (each["ruling"], each["choice"]) == (row["ruling"], row["choice"])
            ]
            effect = _new_favourite(flipped) if flipped else _largest_move(row)
            sentence = f"A ruling needs settling: if {row['choice']}, {effect}."
            moved = {
                "win": f"the wins of {row['side']} move {points(row['change'])} points",
                "draws": f"draws move {points(row['draw_change'])} points",
                "other": f"the wins of {row['other_side']} move {points(row['other_change'])} points",
                "rounds": f"the length changes by {number(row['rounds_change'])} rounds",
            }
            told = [moved[each] for each in row["moved"].split(", ")]
            evidence = f"In {row['matchup']}, {listed(told[:2])}, {sample(row['n'])}."
            importance = 0.3 + 0.2 * bool(flipped) + min(0.3, 0.5 * row["size"])
            own = [each for each in answer.tables["matchups"].records() if each["choice"] == row["choice"]]
            moved_in = sum(each["size"] >= MATTERS for each in own)
            yield Finding(
                sentence,
                evidence,
                importance,
                "rulings",
                f"ruling {row['ruling']}",
                why=f"{row['why']} All other figures assume that {row['now']}.".lstrip(),
                holds=f"It matters in {moved_in} of the {len(own)} fights tried."
                if own[1:]
                else "Only that fight was tried.",
                change=f"Answer this in the rulebook: {row['ruling'].rstrip('?')}?",
            )
    if rows and all(row["verdict"] in ("no effect", "slight") for row in rows):
        tried = listed(map(names_of(answer.provenance).fight, answer.provenance.question["matchups"]), "or", most=3)
        choices = counted(len(rows), "other choice was", "other choices were")
        evidence = f"{choices} tried, one at a time, {sample(answer.provenance.n)}."
        yield Finding(f"No open ruling changes the result much in {tried}.", evidence, 0.15, "rulings")


def _new_favourite(flipped: Sequence[Mapping[str, Any]]) -> str:
    """With the figures of the first fight."""
    first, *others = flipped
    said = f"the favourite changes in {listed(row['matchup'] for row in flipped)}"
    if "win" not in first["moved"]:
        return said
    rates = " in place of ".join(rough_percent(first[it]) for it in ("after", "before"))
    return f"{said}: {'in the first, ' * bool(others)}{does(first['side'], 'wins')} {rates}"


def _largest_move(row: Mapping[str, Any]) -> str:
    """In the fight where a choice does most."""
    moved, fight = row["moved"].split(", "), row["matchup"]
    makes_draws = "draws" in moved and abs(row["draw_change"].value) > abs(row["change"].value)
    if "win" in moved and not makes_draws and abs(row["change"].value) >= row["size"] / 2:
        rates = " in place of ".join(rough_percent(row[it]) for it in ("after", "before"))
        return f"{does(row['side'], 'wins')} {rates}, in {fight}"
    if "draws" in moved and abs(row["draw_change"].value) >= row["size"] / 2:
        more = row["draw_change"].value
        return f"{100 * abs(more):.0f} {'more' if more > 0 else 'fewer'} games in 100 are drawn in {fight}"
    if "other" in moved:
        return (
            f"{does(row['other_side'], 'wins')} {'more' if row['other_change'].value > 0 else 'less'} often in {fight}"
        )
    longer = row["rounds_change"].value
    return f"a game of {fight} is {abs(longer):.1f} rounds {'longer' if longer > 0 else 'shorter'}"


def crossings(answer: Answer) -> Iterator[tuple[str, str, str]]:
    """Each matchup whose target is `now met` or `now missed` under another ruling, with that choice."""
    for row in answer.tables["matchups"].records():
        if row["target_change"]:
            yield row["matchup"], row["target_change"], row["choice"]


def leads_under_rulings(answer: Answer) -> Iterator[Lead]:
    for row in answer.tables["matchups"].records():
        if row["flips"]:
            side, win = SIDE_LETTERS.index(row["ahead"]), rough_percent(row["after"])
            how = (
                does(row["side"], f"wins {win}")
                if "win" in row["moved"] and side < 2
                else f"side {row['ahead']} is then ahead"
            )
            words = f"if {row['choice']} ({how})"
            yield Lead(named_fight(answer.provenance, row["matchup"]), side, words)
