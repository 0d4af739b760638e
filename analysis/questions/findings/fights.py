"""Findings from one bout or skirmish, and from a check of targets."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from fairfight.analysis.answer import ROUNDING, Answer, Estimate
from fairfight.analysis.questions.check.question import distance, in_words
from fairfight.analysis.questions.findings.causes import why_drawn
from fairfight.analysis.questions.findings.finding import (
    Edge,
    Fight,
    Finding,
    Lead,
    ahead,
    fight_of,
    named_fight,
    sample,
)
from fairfight.analysis.tables.fight import NOBODY
from fairfight.analysis.wording import best_of, counted, does, listed, number, percent, rough_percent

LOPSIDED, CLOSE = 0.08, 0.15
"""A side that surely leads by more than the first is favoured; otherwise, a lead surely under the second is close."""
CONTESTED = 0.75
"""Where the favourite wins more than this, blowouts and a lack of comebacks go without saying."""
MANY_DRAWS, MANY_BLOWOUTS, FEW_COMEBACKS, FEW_LEAD_CHANGES, MANY_COMEBACKS = 0.1, 0.5, 0.05, 0.25, 0.2
LONG_TAIL, LONG_ENOUGH = 3, 10
"""A tail is long if one game in a hundred lasts this many times the median, and at least this many rounds."""
UNEVEN_SEATS = 0.03
_UNJUDGED = "If it is meant to be even, give it a balance target, and the smallest fix will be searched for."
_SEATS = {
    "first move": "Each army moves first as often as any other, so the edge comes from the order of play alone.",
    "seats": "Each army plays from every seat in turn, so the edge comes from the map or the set-up alone.",
}


def of_fight(answer: Answer) -> Iterator[Finding]:
    fight, wins = fight_of(answer), answer.tables["wins"]
    yield from _who_wins(answer, fight)
    yield from _draws(answer, fight)
    yield from _length(answer, fight)
    yield from _unused_abilities(answer, fight)
    if "drama" in answer.tables and max(wins["win"]).value <= CONTESTED and _is_to_the_last_figure(answer):
        yield from _drama(answer, fight)
    if "seats" in answer.tables and answer.provenance.question.get("keep_seats") is False:
        won = max(ROUNDING, 1 - wins["draw"][0].value)
        for row in answer.tables["seats"].records():
            share = Estimate(*(min(1.0, part / won) for part in row["win"]))
            if not row["seat"].startswith("moving later"):
                yield from of_seat(fight, row["seat"], share, wins["side"])


def of_run(answer: Answer) -> Iterator[Finding]:
    """A run is not meant to be even, so how it goes is only a fact."""
    fight = fight_of(answer)
    evidence = f"From {counted(answer.provenance.n or 0, 'run')}."
    yield Finding(answer.headline, evidence, 0.45, "runs", f"{fight.scenario}: run", about=fight.name)
    yield from _unused_abilities(answer, fight)


def _is_to_the_last_figure(answer: Answer) -> bool:
    """Where a flag or the clock decides most games, the health that is left says nothing of how close they were."""
    wiped_out = sum(row["share"].value for row in answer.tables["survivors"].records() if not row["survivors"])
    return bool(wiped_out >= 0.5)


def of_seat(fight: Fight, seat: str, share: Estimate, sides: Sequence[str]) -> Iterator[Finding]:
    """`share` is of the games that were won. The names of the `sides` say which tactics they played."""
    even, is_turn = 1 / len(sides), seat == "moving first"
    gain, loss = share.low - even, even - share.high if is_turn else 0
    if max(gain, loss) > UNEVEN_SEATS:
        where, effect = fight.scenario or fight.name, "an advantage" if gain > 0 else "a handicap"
        what, who = (seat, "moves first") if is_turn else (f"starting from {seat}", "starts there")
        sentence = f"In {where}, {what} is {effect}: whoever {who} takes {rough_percent(share)} of the wins."
        evidence = f"Whichever side {who} wins {percent(share)} of the games that are not drawn, where {even:.0%} is "
        evidence += f"even. The sides are {listed(sides)}."
        importance = min(0.8, 0.4 + 1.5 * abs(share.value - even))
        topic, column = ("first move", "first_move") if is_turn else ("seats", "first_seat")
        watched = "whoever moves first takes" if is_turn else "whoever starts from seat 1 takes"
        yield Finding(
            *(sentence, evidence, importance, topic, f"{where}: {seat}"),
            why=_SEATS[topic],
            change=_seats(is_turn, gain > 0),
            about=fight.name,
            watches=(column, watched),
            edge=_edge(fight, seat, share, len(sides)),
        )


def _edge(fight: Fight, seat: str, share: Estimate, sides: int) -> Edge | None:
    if seat == "seat 2" and sides == 2:
        return Edge(fight, Estimate(1 - share.value, 1 - share.high, 1 - share.low), sides)
    return Edge(fight, share, sides) if seat in ("moving first", "seat 1") else None


def _seats(is_turn: bool, gains: bool) -> str:
    if not is_turn:
        return "Move the terrain, objectives or starting places until the seats are alike, or have players swap seats."
    weaker = "later" if gains else "first"
    return f"Give the side that moves {weaker} a small bonus, such as a point or a better place to start."


def _who_wins(answer: Answer, fight: Fight) -> Iterator[Finding]:
    """An uneven scenario is a fault. An uneven bout may be meant, and is only a fact."""
    rows = answer.tables["wins"].records()
    best, second, *_ = ranked = sorted(rows, key=lambda row: -row["win"].value)
    worst = ranked[-1]
    rates = listed(f"{row['side']} {percent(row['win'])}" for row in rows)
    evidence, lead = f"Wins: {rates}, {sample(answer.provenance.n)}.", best["win"].value - second["win"].value
    where = f" in {fight.scenario}" if fight.scenario else answer.details.get("at_range", "")
    subject = f"{fight.name}: win"
    if best["win"].exceeds(second["win"], LOPSIDED):
        score = f"{rough_percent(best['win'])} to {rough_percent(second['win'])}"
        sentence = f"{does(best['side'], 'beats')} {best_of([row['side'] for row in ranked[1:]])}{where}, {score}."
        importance = 0.5 + 0.3 * lead if fight.scenario else 0.2 + 0.05 * lead
        ahead_in = Lead(fight, rows.index(best))
        yield Finding(
            sentence,
            evidence,
            importance,
            "balance",
            subject,
            ahead_in,
            change=_UNJUDGED * bool(fight.scenario),
            about=fight.name,
        )
    elif best["win"].exceeds(worst["win"], LOPSIDED):
        score = f"{rough_percent(worst['win'])} to {rough_percent(best['win'])}"
        sentence = f"{does(worst['side'], 'trails')} {best['side']}{where}, {score}."
        importance = 0.5 + 0.3 * (best["win"].value - worst["win"].value)
        yield Finding(sentence, evidence, importance, "balance", subject, change=_UNJUDGED, about=fight.name)
    elif is_close([row["win"] for row in rows], best["draw"]):
        side = rows.index(best) if best["win"].exceeds(second["win"]) else None
        sentence = f"{listed(row['side'] for row in rows)} are closely matched{where}."
        yield Finding(sentence, evidence, 0.15, "balance", subject, None if side is None else Lead(fight, side))


def is_close(wins: Sequence[Estimate], draw: Estimate) -> bool:
    """Among more sides, an even share is smaller, and so is a close gap."""
    return max(wins).high - min(wins).low < CLOSE * 2 / len(wins) and draw.value < 0.5


def _draws(answer: Answer, fight: Fight) -> Iterator[Finding]:
    draw = answer.tables["wins"]["draw"][0]
    if draw.low > MANY_DRAWS:
        kinds = [row for row in answer.tables["endings"].records() if row["winner"] == NOBODY]
        how = listed(
            f"{row['ending']} {percent(row['share'])}" for row in sorted(kinds, key=lambda row: -row["share"].value)
        )
        sentence = f"{_called(answer, fight)} ends in a draw {rough_percent(draw)} of the time."
        evidence = f"Draws: {how}, {sample(answer.provenance.n)}."
        (why, change), importance = why_drawn(answer), 0.35 + 0.45 * draw.value
        found = Finding(sentence, evidence, importance, "play", f"{fight.name}: draws", why=why, change=change)
        yield replace(found, about=fight.name, watches=("draw", "draws are"))


def _length(answer: Answer, fight: Fight) -> Iterator[Finding]:
    [length] = answer.tables["length"].records()
    median, tail = length["median"], length["ninety_nine_in_a_hundred"]
    if tail >= max(LONG_TAIL * median, LONG_ENOUGH):
        sentence = (
            f"{_called(answer, fight)} can drag on: half of its games end by round {median}, "
            f"but one in a hundred reaches round {tail}."
        )
        mean = f"The average is {number(length['mean'])} rounds"
        evidence = f"{mean}, and nine in ten end by round {length['nine_in_ten']}, {sample(answer.provenance.n)}."
        yield Finding(sentence, evidence, min(0.5, 0.2 + 0.03 * tail / max(1, median)), "play", f"{fight.name}: tail")


def _unused_abilities(answer: Answer, fight: Fight) -> Iterator[Finding]:
    rows = answer.tables["abilities"].records() if "abilities" in answer.tables else []
    used = {row["ability"] for row in rows if row["uses"].value}
    if idle := list(dict.fromkeys(row["ability"] for row in rows if row["ability"] not in used)):
        uses = "was seen to use" if answer.provenance.n else "ever uses"
        sentence = f"In {fight.name}, nobody {uses} {listed(idle, 'or', most=4)}."
        why = "Either the right moment never comes, or the scripted players always have something else to do."
        change = "Try it in a playtest. If people do not use it either, make it cheaper or easier to use."
        evidence = f"No use, {sample(answer.provenance.n)}."
        yield Finding(sentence, evidence, 0.45, "abilities", f"{idle}: unused", why=why, change=change)


def _drama(answer: Answer, fight: Fight) -> Iterator[Finding]:
    """Where one blow decides it, every win is a blowout, which says nothing."""
    rows = {row["measure"]: row for row in answer.tables["drama"].records()}
    if "blowouts" not in rows or rows["blowouts"]["share"].value == 1:
        return
    blowouts, comebacks, changes = (rows[name]["share"] for name in ("blowouts", "comebacks", "lead changes"))
    called, weight = _called(answer, fight), 0.1 if fight.scenario else 0

    def found(sentence: str, importance: float, *measures: str) -> Finding:
        shares = "; ".join(f"{rows[name]['meaning']}: {percent(rows[name]['share'])}" for name in measures)
        evidence = f"{shares.capitalize()}, {sample(answer.provenance.n)}."
        return Finding(sentence, evidence, importance + weight, "play", f"{fight.name}: {measures[0]}")

    if blowouts.low > MANY_BLOWOUTS:
        yield found(f"{called} is seldom close: {rough_percent(blowouts)} of wins are blowouts.", 0.3, "blowouts")
    if comebacks.high < FEW_COMEBACKS:
        sentence = f"{called} has few comebacks: {rough_percent(comebacks)} of wins come from well behind."
        yield found(sentence, 0.22, "comebacks")
    elif comebacks.low > MANY_COMEBACKS:
        yield found(f"{called} stays open: {rough_percent(comebacks)} of wins come from well behind.", 0.1, "comebacks")
    if changes.high < FEW_LEAD_CHANGES:
        sentence = f"{called} is settled early: the lead changes hands in only {rough_percent(changes)} of games."
        yield found(sentence, 0.25, "lead changes")


def _called(answer: Answer, fight: Fight) -> str:
    sides = " against ".join(answer.tables["wins"]["side"])
    return fight.scenario or f"The fight of {sides}"


def of_check(answer: Answer) -> Iterator[Finding]:
    rows = answer.tables["targets"].records() if "targets" in answer.tables else []
    for row in rows:
        name = row["matchup"]
        evidence = f"In {name}: {row['found']}, {sample(row['n'])}."
        subject, lead = f"{name}: {row['measure']}", None
        if row["verdict"] == "missed":
            if row["measure"] == "win" and (side := ahead(row["value"], row["rival"])) is not None:
                lead = Lead(named_fight(answer.provenance, name), None if side else 0)
            sentence, importance = f"A target is missed: {in_words(row)}.", min(1, 0.8 + 0.4 * distance(row))
            found = Finding(sentence, evidence, importance, "targets", subject, lead, ((name, "now met"),), about=name)
            yield replace(found, change="Change the stats or the head counts of its sides, or else the target.")
        elif row["verdict"] == "undecided":
            sentence = f"A target is too close to call: {in_words(row)}."
            change = "Widen the band, or move the fight toward the middle of it."
            yield Finding(sentence, evidence, 0.5, "targets", subject, change=change, about=name)
    if met := [row for row in rows if row["verdict"] == "met"]:
        every = (
            "Every balance target is met." if len(met) == len(rows) else f"{len(met)} of {len(rows)} targets are met."
        )
        undone = tuple((row["matchup"], "now missed") for row in met)
        shown = "; ".join(f"{row['what']}: {row['found']}" for row in met[:4])
        yield Finding(every, f"{shown}.", 0.2, "targets", undone_by=undone)
    if "playtests" in answer.tables:
        yield from _playtests(answer)


def _playtests(answer: Answer) -> Iterator[Finding]:
    rows = answer.tables["playtests"].records()
    misfits = [row for row in rows if row["verdict"] != "fits"]
    for row in misfits:
        sentence = (
            f"Playtests of {row['matchup']} do not fit the simulation: {row['outcome']} {row['times']} times "
            f"in {row['games']}, where {rough_percent(row['simulation'])} is expected."
        )
        evidence = f"{percent(row['playtests'])} against {percent(row['simulation'])}; p = {row['p_value']:.2g}."
        gap = abs(row["playtests"].value - row["simulation"].value)
        yield Finding(sentence, evidence, 0.8 + 0.2 * gap, "playtests", f"{row['matchup']}: playtests")
    if not misfits:
        games = sum({row["matchup"]: row["games"] for row in rows}.values())
        evidence = f"The least p-value is {min(row['p_value'] for row in rows):.2g}, {sample(games)}."
        yield Finding("The playtests fit the simulation.", evidence, 0.25, "playtests")
