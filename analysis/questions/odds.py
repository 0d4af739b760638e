"""What exactly does this roll, or this attack, do?"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import accumulate
from operator import itemgetter
from typing import Any

from fairfight.analysis import provenance
from fairfight.analysis.answer import Answer, Cell, Column, Provenance, Table
from fairfight.analysis.matchups.facts import side_names, sides_called
from fairfight.analysis.naming import attack_in_words
from fairfight.analysis.wording import counted, listed, number, percent, written
from fairfight.sim.errors import TooBigError
from fairfight.sim.formula.lookalikes import lookalikes
from fairfight.sim.formula.syntax import parse
from fairfight.sim.gamefile.game import Game
from fairfight.sim.gamefile.names import Names
from fairfight.sim.matchups.matchup import Matchup
from fairfight.sim.odds import MOST_ATTACKS, Attack, Odds, attack_odds, formula_odds, volley_odds
from fairfight.sim.version import VERSION

MOST_ROWS = 40
"""Of a distribution that is printed. Exports have them all."""
MOST_IN_LINE = 6
_MEANS = ("attacks", "damage", "wasted", "slain", "fled", "own_losses")


def formula(text: str, game: Game | None = None) -> Answer:
    odds = formula_odds(text, game)
    origin = provenance.of_game(game, formula=text) if game else Provenance(VERSION, question={"formula": text})
    tables, notes = _distribution("chances", "", "value", odds)
    notes += (f"Warning: {it}" for it in lookalikes(parse(text, own=game.like_dice if game else frozenset())))
    return Answer(
        "odds",
        f"{' '.join(text.split())} {_in_brief(odds)}.",
        tables,
        replace(origin, method="exact"),
        notes,
        summary={"mean": _mean(odds)},
    )


def volley(matchup: Matchup) -> Answer:
    """The first side attacks the second, as the bout begins."""
    try:
        odds, (first, second) = volley_odds(matchup), sides_called(matchup)
    except TooBigError as error:
        return _single_attacks(matchup, error)
    attacks = {_title(attack): attack for attack in odds.attacks}
    damage, notes = _distribution("damage", "Damage from the volley", "damage", odds.damage)
    spreads = map(_mean, (odds.slain, odds.fled, odds.lost))
    means = dict(zip(_MEANS, (odds.mean_attacks, _mean(odds.damage), odds.mean_wasted, *spreads), strict=True))
    columns = [
        Column(name, "number", shown=bool(mean) or name not in ("fled", "own_losses")) for name, mean in means.items()
    ]
    tables = {
        **_attack_tables(attacks, matchup.game.names),
        "volley": Table("The whole volley, on average", columns, [tuple(means.values())]),
        "counters": _counters(matchup, odds.counters),
        **damage,
        "slain": _chances(
            "Figures slain", "slain", odds.slain, shown=1 < len(odds.slain) <= MOST_ROWS and odds.slain != odds.damage
        ),
    }
    headline = (
        f"On average, one volley from {first} deals {number(means['damage'] or 0)} damage to {second} "
        f"and slays {number(means['slain'] or 0)}" + (f"; {number(means['fled'])} flee." if means["fled"] else ".")
    )
    origin = replace(provenance.of_matchup(matchup), method="exact")
    notes += (*_attack_notes(attacks, matchup.game.names), *_action_notes(matchup))
    return Answer("volley", headline, tables, origin, notes, summary={"means": means})


def _action_notes(matchup: Matchup) -> Iterator[str]:
    game = matchup.game
    own = dict.fromkeys(row.ability for row in matchup.ability_rows if row.side == 0 and not row.is_granted)
    if names := [game.document.spelling("abilities", it) for it in own if game.special.abilities[it].on == ("action",)]:
        use = listed(map(game.names.ability, names), "or")
        yield f"A figure that can use {use} does so in place of its attacks in the volley, unless advised otherwise."


def _single_attacks(matchup: Matchup, error: TooBigError) -> Answer:
    """What can still be said where the whole volley is too much work."""
    attacks, (first, second) = {_title(attack): attack for attack in attack_odds(matchup)}, sides_called(matchup)
    headline = (
        f"A whole volley from {first} at {second} can go too many ways to be worked out exactly, "
        "so these are the odds of single attacks."
    )
    origin = replace(provenance.of_matchup(matchup), method="exact")
    notes = [*_attack_notes(attacks, matchup.game.names), error.fix]
    return Answer(
        "volley", headline, _attack_tables(attacks, matchup.game.names), origin, notes, {"means": dict.fromkeys(_MEANS)}
    )


def _attack_tables(attacks: Mapping[str, Attack], names: Names) -> dict[str, Table]:
    steps = {(title, step): each for title, attack in attacks.items() for step, each in attack.steps.items()}
    return {
        "steps": _steps(attacks, names),
        "kills": _kills({title: attack for title, attack in attacks.items() if not attack.is_action}),
        "step_chances": _by_attack(["attack", "step", "value"], steps),
        "to_kill": _by_attack(["attack", "attacks"], {(title,): attack.to_kill for title, attack in attacks.items()}),
    }


def _attack_notes(attacks: Mapping[str, Attack], names: Names) -> Iterator[str]:
    for key, attack in attacks.items():
        title = attack_in_words(names, key)
        if not attack.possible:
            yield f"{title} is out of reach, or not allowed, as the bout begins."
        elif attack.bars_another:
            yield f"After one attack by {title}, its `when` can bar another. The attacks needed are counted as if not."


def _counters(matchup: Matchup, changes: Mapping[tuple[str, str], float]) -> Table:
    names = side_names(matchup)
    rows = [(f"{way}.{counter}", names[way == "gives"], mean) for (way, counter), mean in changes.items()]
    columns = [Column("step"), Column("side", title="to"), Column("mean", "number", "mean change")]
    return Table("Counters that a bout reads, added up over a side after the volley", columns, rows, shown=bool(rows))


def _title(attack: Attack) -> str:
    weapon = f" {'using' if attack.is_action else 'with'} {attack.weapon}" if attack.weapon else ""
    return f"{attack.attacker}{weapon} at {attack.target}"


def _cell(value: Any) -> Cell:
    return value if isinstance(value, str) else int(value) if value == int(value) else float(value)


def _mean(odds: Odds) -> float | None:
    """None for words."""
    if any(isinstance(value, str) for value in odds):
        return None
    return float(sum(value * chance for value, chance in odds.items()))


def _in_brief(odds: Odds) -> str:
    likeliest, mean = max(odds, key=odds.__getitem__), _mean(odds)
    if len(odds) == 1:
        return f"is always {written(_cell(likeliest))}"
    if mean is None:
        return (
            f"has {counted(len(odds), 'result')}, and none is likelier than {likeliest}, at {percent(odds[likeliest])}"
        )
    if set(odds) == {0, 1}:
        return f"is true, or 1, {percent(odds[1])} of the time"
    low, high = (number(float(_reached(odds, share))) for share in (0.05 + 1e-9, 0.95))
    return f"averages {number(mean)}, and is from {low} to {high} at least 9 times in 10"


def _reached(odds: Odds, share: float) -> Any:
    """The least value that this share of results do not pass, or None if the chances never add up to so much."""
    so_far = zip(odds, accumulate(odds.values()), strict=True)
    return next((value for value, total in so_far if total >= share - 1e-12), None)


def _chances(title: str, name: str, odds: Odds, *, shown: bool = True) -> Table:
    chances = [float(chance) for chance in odds.values()]
    columns, parts = [Column(name), Column("chance", "chance")], [list(map(_cell, odds)), chances]
    if _mean(odds) is not None:
        columns += [Column("at_least", "chance"), Column("at_most", "chance")]
        parts += [
            [min(1.0, total) for total in accumulate(chances[::-1])][::-1],
            [min(1.0, t) for t in accumulate(chances)],
        ]
    return Table(title, columns, list(zip(*parts, strict=True)), shown)


def _distribution(key: str, title: str, name: str, odds: Odds) -> tuple[dict[str, Table], list[str]]:
    """A long one is printed in part: its likeliest values, or else values spread over the likely ones."""
    whole = _chances(title, name, odds, shown=len(odds) <= MOST_ROWS)
    if whole.shown:
        return {key: whole}, []
    if _mean(odds) is None:
        rows = sorted(whole.rows, key=itemgetter(1), reverse=True)[:MOST_ROWS]
    else:
        rows = [
            row
            for row, *tails in zip(whole.rows, whole["at_least"], whole["at_most"], strict=True)
            if min(tails) >= 1e-4
        ]
        rows = rows[:: 1 + (len(rows) - 1) // MOST_ROWS]
    note = f"{len(rows)} of {len(odds):,} values are shown. A saved .xlsx or .json file has them all."
    return {key: whole, f"some_{key}": replace(whole, rows=rows, shown=True, view=True)}, [note]


def _steps(attacks: Mapping[str, Attack], names: Names) -> Table:
    rows = [
        (title, step, _mean(odds), _in_line(odds))
        for title, attack in attacks.items()
        if attack.possible
        for step, odds in attack.steps.items()
    ]
    columns = [Column("attack", shown=len(attacks) > 1), Column("step"), Column("mean", "number"), Column("chances")]
    only = f": {attack_in_words(names, next(iter(attacks)))}" if len(attacks) == 1 else ""
    return Table(f"One attack, step by step{only}", columns, rows)


def _in_line(odds: Odds) -> str:
    if len(odds) == 1:
        return f"always {written(_cell(next(iter(odds))))}"
    if len(odds) <= MOST_IN_LINE:
        return ", ".join(f"{written(_cell(value))}: {percent(chance)}" for value, chance in odds.items())
    if _mean(odds) is None:
        return counted(len(odds), "result")
    return f"{number(float(min(odds)))} to {number(float(max(odds)))}"


def _kills(attacks: Mapping[str, Attack]) -> Table:
    """The mean is given only where the target is sure to fall."""
    rows = []
    for title, attack in attacks.items():
        needed = attack.to_kill
        ever = min(1.0, sum(needed.values()))
        sure = ever > 1 - 1e-6
        by = (_reached(needed, share) for share in (0.5, 0.9))
        rows.append((title, needed.get(1, 0.0), _mean(needed) if sure else None, *by, 1.0 if sure else ever))
    columns = [
        Column("attack"),
        Column("at_once", "chance", "by the first"),
        Column("mean", "number"),
        Column("median", "count", "half by"),
        Column("nine_in_ten", "count", "9 in 10 by"),
        Column("ever", "chance", f"within {MOST_ATTACKS:,}", shown=any(row[-1] != 1 for row in rows)),
    ]
    return Table("Attacks needed to put one figure out", columns, rows)


def _by_attack(naming: list[str], distributions: Mapping[Any, Odds]) -> Table:
    rows = [
        (*key, _cell(value), float(chance)) for key, odds in distributions.items() for value, chance in odds.items()
    ]
    return Table("", [*map(Column, naming), Column("chance", "chance")], rows, shown=False)
