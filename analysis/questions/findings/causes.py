"""Why a fight goes as it does, from what happens in an average game of it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from fairfight.analysis.answer import Answer, Provenance
from fairfight.analysis.naming import for_people, names_of
from fairfight.analysis.provenance import game_of
from fairfight.analysis.questions.findings.finding import rows_of
from fairfight.analysis.tables.fight import NOBODY
from fairfight.analysis.wording import agreeing, does, listed, opening, rough_percent

EDGE = 1.15
"""A side has an edge in what it has this many times as much of."""
MOSTLY, MUCH_WASTE = 0.5, 0.25
KILLING = ("wiped out", "both out", "last standing", "knockout")


class Output(NamedTuple):
    """What one side does in an average game."""

    side: str
    attacks: float
    dealt: float
    wasted: float
    health: float | None
    """At the start. None if the game has no plain number for it."""
    best: tuple[str, float] | None
    """Its unit that deals most and its share of that, if it has several."""


def why(answer: Answer) -> str:
    """For a bout, a skirmish or a run. It sets the side that wins most against the one that wins least."""
    answer = for_people(answer)
    if answer.kind == "run":
        return " ".join(_of_a_run(answer))
    ranked = sorted(answer.table.records(), key=lambda row: -row["win"].value)
    ahead, behind = (_output(answer, row["side"]) for row in (ranked[0], ranked[-1]))
    return " ".join(map(opening, [*_how_it_is_won(answer, ahead.side, behind.side), *_combat(ahead, behind, answer)]))


def _output(answer: Answer, side: str) -> Output:
    own = [row for row in answer.tables["units"].records() if row["side"] == side]
    attacks, dealt, wasted = (sum(row[it].value for row in own) for it in ("attacks", "damage_dealt", "wasted"))
    by_unit: dict[str, float] = {}
    for row in own:
        unit = row["unit"].partition(" (")[0]
        by_unit[unit] = by_unit.get(unit, 0) + row["damage_dealt"].value / (dealt or 1)
    best = max(by_unit.items(), key=lambda it: it[1]) if len(by_unit) > 1 else None
    return Output(side, attacks, dealt, wasted, _health(answer.provenance, own), best)


def _health(origin: Provenance, squads: Sequence[Mapping[str, Any]]) -> float | None:
    stats, total = {names_of(origin).unit(title): own for title, own in origin.stats.items()}, 0.0
    for row in (it for it in squads if it["figures"]):
        own = stats.get(row["unit"], stats.get(row["unit"].rpartition(" (")[0]))
        health = None if own is None else own.get(str(own.get("health")), own.get("health", 1))
        if origin.game_tables.get("engine") or not isinstance(health, int | float):
            return None
        total += health * row["figures"]
    return total


def _how_it_is_won(answer: Answer, ahead: str, behind: str) -> Iterator[str]:
    """Unless that is by killing."""
    wins = [row for row in answer.tables["endings"].records() if row["winner"] == ahead]
    usual = max(wins, key=lambda row: row["share"].value, default=None)
    if "score" in answer.tables:
        last = {row["side"]: row["points"].value for row in answer.tables["score"].records()}
        score = f"{last[ahead]:.1f} points to {last[behind]:.1f}"
        yield f"On average {does(ahead, 'scores')} {score}{_ground(answer, ahead, behind)}."
    if usual and usual["ending"] not in (*KILLING, "on points"):
        how_often = "always" if len(wins) == 1 else "most often"
        yield f'When {does(ahead, "wins")}, the game {how_often} ends as "{usual["ending"]}".'


def _ground(told: Answer, ahead: str, behind: str) -> str:
    rows = told.tables["objectives"].records() if "objectives" in told.tables else []
    own, other = (sum(row["rounds_held"].value for row in rows if row["side"] == it) for it in (ahead, behind))
    return f", with objectives held for {own:.1f} rounds in all against {other:.1f}" if own > EDGE * other else ""


def _combat(ahead: Output, behind: Output, answer: Answer) -> Iterator[str]:
    if not ahead.dealt and not behind.dealt:
        if any(row["dead"].value or row["fled"].value for row in answer.tables["units"].records()):
            yield from _without_damage(answer, ahead, behind)
        else:
            yield "Neither side ever does any harm." if ahead.attacks or behind.attacks else "Nobody ever attacks."
    elif idle := next((it for it in (behind, ahead) if not it.dealt), None):
        never = "never does any damage, though it attacks" if idle.attacks else "never gets to attack"
        yield f"The side of {idle.side} {never}{answer.details.get('at_range', '')}."
    else:
        is_by_attacks = not _abilities_deal_damage(answer)
        gains, losses = _edges(ahead, behind, is_by_attacks), _edges(behind, ahead, is_by_attacks)
        if gains:
            yield f"In an average game, {ahead.side} {listed(gains)}."
        if losses:
            yield f"{'Against that' if gains else 'In an average game'}, {behind.side} {listed(losses)}."
        if not gains and not losses:
            yield f"The sides {'make about as many attacks, for' if is_by_attacks else 'do'} about as much damage."
        if ahead.best and MOSTLY < ahead.best[1] < 1:
            yield f"One kind of unit, {ahead.best[0]}, does {ahead.best[1]:.0%} of the damage for {ahead.side}."
        if (waste := behind.wasted / (behind.wasted + behind.dealt)) > MUCH_WASTE:
            yield f"Overkill wastes {waste:.0%} of the damage done by {behind.side}."


def _without_damage(answer: Answer, ahead: Output, behind: Output) -> Iterator[str]:
    """Where attacks put figures to flight, each that goes counts as one damage."""
    rows = answer.tables["units"].records()
    out = [
        sum(it["dead"].value + it["fled"].value for it in rows if it["side"] == side.side) for side in (ahead, behind)
    ]
    if not (ahead.attacks and behind.attacks):
        yield f"The side of {(ahead if behind.attacks else behind).side} never gets to attack."
        return
    yield f"In an average game, {does(ahead.side, 'makes')} {_figure(ahead.attacks)} attacks."
    rates = f"{out[1] / ahead.attacks:.0%} put an enemy out, against {out[0] / behind.attacks:.0%}"
    yield f"Of those, {rates} of the {_figure(behind.attacks)} made by {behind.side}."


def _abilities_deal_damage(answer: Answer) -> bool:
    """Of their own, as a spell does. Damage cannot then be shared out over the attacks."""
    used = {row["ability"] for row in rows_of(answer, "abilities") if row["uses"].value}
    if not used or answer.provenance.game_tables.get("engine"):
        return False
    game, _ = game_of(answer.provenance)
    dealing = (name for name, it in game.special.abilities.items() if "deals" in it.steps.named)
    return any(game.names.ability(game.document.spelling("abilities", name)) in used for name in dealing)


def _edges(one: Output, other: Output, is_by_attacks: bool) -> list[str]:
    """The largest first, each to follow the side's name."""
    by_attacks = [
        ("makes more attacks", one.attacks, other.attacks),
        ("does more damage with each attack", one.dealt / (one.attacks or 1), other.dealt / (other.attacks or 1)),
    ]
    measures = by_attacks if is_by_attacks else [("does more damage", one.dealt, other.dealt)]
    measures.append(("starts with more health in all", one.health or 0, other.health or 0))
    edges = sorted((it for it in measures if it[2] and it[1] > EDGE * it[2]), key=lambda it: -it[1] / it[2])
    return [f"{agreeing(one.side, what)} ({_figure(own)} against {_figure(theirs)})" for what, own, theirs in edges]


def _figure(amount: float) -> str:
    return f"{amount:,.0f}" if amount >= 10 else f"{amount:.2g}"


def _of_a_run(told: Answer) -> Iterator[str]:
    rows = [row for row in told.tables["fights"].records() if row["win"]]
    worst = max(rows, key=lambda row: row["stopped"].value)
    if not worst["stopped"].value:
        yield "No fight of the run was ever lost."
        return
    lost = sum(row["stopped"].value for row in rows)
    yield f"Of the runs that fail, {worst['stopped'].value / lost:.0%} end in {worst['fight']}."
    if (place := rows.index(worst)) and (left := rows[place - 1]["health_left"]):
        rest = f", before any recovery ({worst['after']})" if worst["after"] else ""
        yield f"The fight before it leaves {told.table['side'][0]} with {rough_percent(left)} of full health{rest}."


def why_drawn(answer: Answer) -> tuple[str, str]:
    """The cause of most draws, and what would make them rarer."""
    rows = [row for row in answer.tables["endings"].records() if row["winner"] == NOBODY]
    ending = max(rows, key=lambda row: row["share"].value)["ending"]
    return {
        "round limit": ("Most draws run out of rounds.", "Allow more rounds, or say who wins when time is up."),
        "both out": ("In most draws, both sides fall together.", "Let one side strike first, or add a tie-break."),
        "stalemate": (
            "In most draws, nobody who is left can harm anyone.",
            "Give every unit some way to do harm, or let figures close the range.",
        ),
    }.get(ending, (f'Most draws end as "{ending}".', "Add a tie-break for that ending."))
