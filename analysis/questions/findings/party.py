"""Findings for a co-operative game, which is not meant to be even: how hard it is, and what each hero does."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from fairfight.analysis.answer import Answer, Estimate
from fairfight.analysis.matchups.camps import Camps, may_be_cooperative
from fairfight.analysis.naming import names_of
from fairfight.analysis.provenance import game_of
from fairfight.analysis.questions.findings.finding import Finding, fight_of, sample
from fairfight.analysis.wording import brief, does, listed, opening, percent, rough_percent
from fairfight.sim.formula.syntax import plain_name

Row = Mapping[str, Any]

DIFFICULTIES = {"a walkover": 0.95, "easy": 0.8, "a fair challenge": 0.5, "hard": 0.25, "brutal": 0}
"""Each from so many of the party's wins up."""
DANGERS = {"a walkover": 0.995, "easy": 0.98, "a fair challenge": 0.95, "hard": 0.8, "deadly": 0}
"""The same for heroes who can be down, as in a role-playing game, where a defeat ends the story."""
_IF_UNMEANT = "Unless that is meant, {} the opposition. Give the fight a target to have the least change found."
_WEAKEN = 0.65, _IF_UNMEANT.format("weaken")
_AMISS = {"a walkover": (0.6, _IF_UNMEANT.format("strengthen")), "brutal": _WEAKEN, "deadly": _WEAKEN}
"""With how much each matters, and what to change."""
CARRIES = 2.0
"""A hero who surely deals so many times an even share carries the party."""
OFTEN_DOWN = 0.1
"""Times in a game, from which it is worth telling who drops."""
OF_RIVALS = ("balance", "seats", "first move", "tactics", "costs", "units")
"""The topics that take two sides to be rivals."""
_DEEDS = {"damage_dealt": "the damage dealt", "damage_taken": "the damage taken", "healed": "the healing received"}


def scale_for(party: Iterable[Row]) -> Mapping[str, float]:
    """From its rows in a table of units."""
    return DANGERS if any(row.get("times_down") for row in party) else DIFFICULTIES


def difficulty(wins: float, scale: Mapping[str, float]) -> str:
    return next(words for words, least in scale.items() if wins >= least)


def as_its_game_is(answer: Answer, found: Iterable[Finding]) -> list[Finding]:
    """In a co-operative game, those of the party take the place of those about rivals."""
    tables = answer.provenance.game_tables
    is_likely = not tables.get("engine") and may_be_cooperative(tables)
    if not (heroes := is_likely and Camps(game_of(answer.provenance)[0]).heroes):
        return list(found)
    own = _of_party(answer, heroes) if answer.kind in ("bout", "skirmish", "run") else ()
    return [*(it for it in found if it.topic not in OF_RIVALS), *own]


def _of_party(answer: Answer, heroes: frozenset[str]) -> Iterator[Finding]:
    names, fight = names_of(answer.provenance), fight_of(answer)
    called = {names.unit(title) for title in answer.provenance.stats if plain_name(title.partition("[")[0]) in heroes}
    party = [row for row in answer.tables["units"].records() if row["unit"] in called and row["figures"]]
    if not party:
        return
    side, where, n = party[0]["side"], names.fight(fight.scenario or fight.name), sample(answer.provenance.n)
    runs = answer.provenance.game_tables.get("runs", {}).values()
    of_runs = {plain_name(names.fight(name)) for run in runs for name in run["fights"]}
    is_one_of_a_run = bool(of_runs & {plain_name(where), plain_name(fight.name)})
    if answer.kind != "run":
        win = next(row["win"] for row in answer.tables["wins"].records() if row["side"] == side)
        importance, change = _AMISS.get(words := difficulty(win.value, scale_for(party)), (0.5, ""))
        alone, importance, change = (", on its own,", 0.25, "") if is_one_of_a_run else ("", importance, change)
        sentence = f"{opening(where)}{alone} is {words}: {does(side, 'wins')} {rough_percent(win)} of the time."
        evidence, subject = f"{percent(win)}, {n}.", f"{fight.name}: win"
        yield Finding(sentence, evidence, importance, "difficulty", subject, change=change, about=fight.name)
    if party[1:]:
        yield from (replace(it, change="") if is_one_of_a_run else it for it in _shares(party, where, n))


def _shares(party: Sequence[Row], where: str, n: str) -> Iterator[Finding]:
    shares = {deed: _parts([row[deed] for row in party]) for deed in _DEEDS}

    def told(deed: str) -> str:
        ranked = sorted(zip(shares[deed], (row["unit"] for row in party), strict=True), reverse=True)
        return listed(f"{hero} {rough_percent(share)}" for share, hero in ranked)

    if shares["damage_dealt"]:
        others = [f"Of {words}: {told(deed)}." for deed, words in _DEEDS.items() if shares[deed]][1:]
        margin = math.ceil(100 * max(share.margin for each in shares.values() for share in each))
        sentence = f"In {where}, each hero's share of the damage dealt is {told('damage_dealt')}."
        evidence = " ".join([*others, f"Each share is good to ±{margin}, {n}."])
        yield Finding(sentence, evidence, 0.42, "heroes", f"{where}: shares")
    for row, share in zip(party, shares["damage_dealt"], strict=False):
        if share.low * len(party) > CARRIES:
            sentence = (
                f"In {where}, {does(row['unit'], 'does')} most of the work: {rough_percent(share)} of the damage."
            )
            attacks = (
                f"{row['attacks'].value:.1f} of the party's {sum(it['attacks'].value for it in party):.1f} attacks"
            )
            yield Finding(
                *(sentence, f"{percent(share)}, among {len(party)} heroes, {n}.", 0.55, "heroes"),
                why=f"In an average game, {does(row['unit'], 'deals')} that with {attacks}.",
                change="Unless the others are meant to help in other ways, move some of that damage to them.",
            )
    yield from _who_drops(party, where, n) if scale_for(party) is DANGERS else _who_falls(party, where, n)


def _who_drops(party: Sequence[Row], where: str, n: str) -> Iterator[Finding]:
    first, *others = ranked = sorted((it for it in party if it["times_down"]), key=lambda it: -it["times_down"].value)
    if others and first["times_down"].low >= OFTEN_DOWN:
        most = [it["unit"] for it in ranked if not first["times_down"].exceeds(it["times_down"])]
        who = f"{listed(most)} drop" if most[1:] else does(first["unit"], "drops")
        times = listed(f"{it['unit']} {brief(it['times_down'], 'amount')}" for it in ranked)
        taken = listed(f"{it['unit']} {it['damage_taken'].value:.0f}" for it in ranked)
        importance = 0.3 + 0.2 * min(1, first["times_down"].value)
        yield Finding(
            *(f"In {where}, {who} most often.", f"Times down in an average game: {times}, {n}.", importance, "heroes"),
            why=f"The damage that each takes in an average game is {taken}.",
        )


def _who_falls(party: Sequence[Row], where: str, n: str) -> Iterator[Finding]:
    falls = sorted((row for row in party if row["death_rate"]), key=lambda row: row["death_rate"], reverse=True)
    if falls[1:] and falls[0]["death_rate"].exceeds(falls[1]["death_rate"], 0.1):
        rates = listed(f"{row['unit']} {percent(row['death_rate'])}" for row in falls)
        hero, rate = falls[0]["unit"], rough_percent(falls[0]["death_rate"])
        sentence = f"In {where}, {does(hero, 'falls')} most often: {rate} of the time."
        yield Finding(sentence, f"Lost: {rates}, {n}.", 0.4, "heroes")


def _parts(amounts: Sequence[Estimate]) -> list[Estimate]:
    """Each as a share of them all. An end is set against the others' opposite ends, which errs on the wide side."""
    total, least, most = map(sum, zip(*amounts, strict=True))
    if not total:
        return []
    ends = ((low / max(1e-12, most - high + low), high / max(1e-12, least - low + high)) for _, low, high in amounts)
    return [Estimate(it.value / total, *each) for it, each in zip(amounts, ends, strict=True)]
