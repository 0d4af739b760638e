"""What can be told of any bout or skirmish: who wins, how it ends, how long it takes, and what each unit does."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from fairfight.analysis.answer import Cell, Column, Estimate, Table
from fairfight.analysis.estimates.intervals import LEVEL
from fairfight.analysis.matchups.facts import side_names, sides_called
from fairfight.analysis.playing.played import Played
from fairfight.analysis.wording import brief_percent, does, listed, percent
from fairfight.sim.gamefile.sides import SIDE_LETTERS
from fairfight.sim.matchups.matchup import Matchup
from fairfight.sim.matchups.numbering import with_numbers
from fairfight.sim.rules.plan import TIMES_DOWN
from fairfight.sim.rules.vocabulary import THOUSANDTHS
from fairfight.sim.tally import ATTACKS, DEAD, DEALT, FLED, HEALED, TAKEN, WASTED, Counts

EVEN = 0.02
"""Win rates that surely differ by less than this are called even."""
COMMON_DRAWS = 0.01
NOBODY = "nobody (a draw)"
BLOWOUT, CLOSE = 7, 2
"""In tenths of its health: a winner with this much left had a blowout, and one with less than this a close game."""


def headline(played: Played) -> str:
    names = sides_called(played.matchup)
    ranked = sorted(((played.win(side), name) for side, name in enumerate(names)), key=lambda pair: -pair[0].value)
    (best, leader), (second, _), (worst, _) = ranked[0], ranked[1], ranked[-1]
    each = f"{does(leader, 'wins')} {percent(best)}, " + ", ".join(f"{name} {percent(win)}" for win, name in ranked[1:])
    draws = f", with {percent(played.draw)} drawn" if played.draw.value >= 0.0005 else ""
    if best.value == 0:
        return f"Nobody won: {listed(names)} drew every time."
    if played.draw.value > 0.5:
        return f"Mostly a draw, at {percent(played.draw)}: {each}."
    if best.high - worst.low < EVEN:
        return f"An even fight: {each}{draws}."
    if best.low <= second.high:
        return f"Too close to call: {each}{draws}."
    beaten, rates = listed(name for _, name in ranked[1:]), listed(percent(win) for win, _ in ranked[1:])
    return f"{does(leader, 'beats')} {beaten}: {percent(best)} against {rates}{draws}."


def leader(played: Played, by: float = EVEN, level: float = LEVEL) -> int | None:
    """The side that is surely ahead of every other, by more than this."""
    wins = [played.win(side, level) for side in range(len(played.matchup.sides))]
    best = max(range(len(wins)), key=wins.__getitem__)
    return best if all(wins[best].exceeds(win, by) for side, win in enumerate(wins) if side != best) else None


def the_rest(played: Played, names: Sequence[str]) -> str:
    """To follow the first side's wins, where those do not say how the others do: ", with blue at 30% and 20% drawn"."""
    drawn = [f"{brief_percent(played.draw, interval=False)} drawn"] if played.draw.value >= COMMON_DRAWS else []
    others = [f"{name} at {brief_percent(played.win(side), interval=False)}" for side, name in enumerate(names) if side]
    return f", with {listed([*others, *drawn])}" if drawn or others[1:] else ""


def summary(played: Played) -> dict[str, Any]:
    """The keys that scripts rely on."""
    return summary_of(played.matchup, list(map(played.win, range(len(played.matchup.sides)))), played.draw)


def summary_of(matchup: Matchup, wins: Sequence[Estimate], draw: Estimate) -> dict[str, Any]:
    each = zip(matchup.sides, wins, strict=True)
    sides = [{"name": side.name, "win": win.value, "low": win.low, "high": win.high} for side, win in each]
    return {"sides": sides, "draw": draw.value}


def wins_table(played: Played) -> Table:
    columns = [
        Column("side"),
        Column("win", "share", "wins"),
        Column("draw", "share", "draws"),
        Column("figures", "count"),
        Column("survivors_when_it_wins", "amount"),
        Column("n", "count", shown=False),
    ]
    rows = []
    for number, (side, name) in enumerate(zip(played.matchup.sides, side_names(played.matchup), strict=True)):
        left = played.tally.survivors[number, 1]
        bounds = int(left[0] == 0), max(side.figures, _last(left))
        survivors = played.mean_of(left, bounds) if left.any() else None
        rows.append((name, played.win(number), played.draw, side.figures, survivors, played.n))
    return Table("Who wins", columns, rows)


def endings_table(played: Played) -> Table:
    """Shown if it says more than who wins."""
    results, names = played.tally.results, [*side_names(played.matchup), NOBODY]
    rows = []
    for side, ending in np.argwhere(results):
        only_way = np.count_nonzero(results[side]) == 1
        share = played.win(side) if only_way else played.share(results[side, ending])
        rows.append((names[side], played.matchup.endings[ending], share))
    telling = "points" in played.tally.extra or bool(results[-1].any()) or len({ending for _, ending, _ in rows}) > 1
    return Table("How it ends", [Column("winner"), Column("ending"), Column("share", "share")], rows, shown=telling)


def length_table(played: Played) -> Table:
    rounds = played.tally.rounds
    columns = [
        Column("mean", "amount"),
        Column("median", "count", "half end by"),
        Column("nine_in_ten", "count", "9 in 10 by"),
        Column("ninety_nine_in_a_hundred", "count", "99 in 100 by"),
        Column("longest", "count", "longest seen", shown=played.n is not None),
    ]
    row = (played.rounds, *(quantile(rounds, share) for share in (0.5, 0.9, 0.99)), played.n and _last(rounds))
    return Table("Length in rounds", columns, [row])


def rounds_table(played: Played) -> Table:
    rounds = played.tally.rounds
    longer = np.append(np.cumsum(rounds[::-1])[::-1][1:], 0)
    rows = [
        (number, played.share(rounds[number]), played.share(longer[number]))
        for number in range(0 if rounds[0] else 1, _last(rounds) + 1)
    ]
    columns = [Column("round", "count"), Column("share", "share", "end in it"), Column("longer", "share", "go past it")]
    return Table("When it ends", columns, rows, shown=False)


def survivors_table(played: Played) -> Table:
    rows = []
    for side, name, (lost, won) in zip(
        played.matchup.sides, side_names(played.matchup), played.tally.survivors, strict=True
    ):
        for left in range(max(side.figures, _last(lost + won)) + 1):
            when_won = played.share(won[left], won.sum()) if won.any() else None
            rows.append((name, left, played.share(lost[left] + won[left]), when_won))
    columns = [Column("side"), Column("survivors", "count"), Column("share", "share"), Column("of_its_wins", "share")]
    return Table("Figures left", columns, rows, shown=False)


def drama_table(played: Played) -> Table:
    """Of the games that someone won. Not for exact answers, which do not follow the lead."""
    margins, changes = played.tally.margins.sum(axis=0), played.tally.lead_changes
    kinds = (
        ("blowouts", f"wins with {BLOWOUT}0% or more of the side's health left", margins[BLOWOUT:].sum()),
        ("close games", f"wins with under {CLOSE}0% left", margins[:CLOSE].sum()),
        ("comebacks", "wins from a quarter or more behind", played.tally.comebacks.sum()),
    )
    rows = [(name, meaning, played.share(count, margins.sum())) for name, meaning, count in kinds if margins.any()]
    rows.append(("lead changes", "games in which the lead changes hands", played.share(changes[1:].sum())))
    rows.append(("see-saws", "games in which it does so three times or more", played.share(changes[3:].sum())))
    return Table("What the games are like", [Column("measure"), Column("meaning"), Column("share", "share")], rows)


_AMOUNTS = {"attacks": ATTACKS, "damage_dealt": DEALT, "wasted": WASTED, "damage_taken": TAKEN, "healed": HEALED}


def units_table(played: Played, game_is: str) -> Table:
    """Columns in which nothing happened are not shown."""
    totals, squads = played.tally.squads, list(_squads(played.matchup))
    rows: list[tuple[Cell, ...]] = []
    has_points, downs = "scored" in played.tally.extra, _times_down(played)
    for number, (side, title, figures) in enumerate(squads):
        rates = (_rate(played, number, measure, figures) for measure in (DEAD, FLED))
        amounts = (_amount(played, number, measure) for measure in (DEAD, FLED, *_AMOUNTS.values()))
        last = [*downs[number : number + 1], *([_scored(played, number)] if has_points else [])]
        rows.append((side, title, figures, *rates, *amounts, *last))
    names = side_names(played.matchup)
    is_summoned_lost = any(totals[n, DEAD] or totals[n, FLED] for n, squad in enumerate(squads) if not squad[2])
    happened = [bool(column.any()) for column in totals.T]
    by_rate = not is_summoned_lost and all(row[3] is not None and row[4] is not None for row in rows if row[2])
    alone = len(squads) == len(played.matchup.sides) and not any(side.title for side in played.matchup.sides)
    columns = [
        Column("side"),
        Column("unit", shown=not alone),
        Column("figures", "count", shown=not alone),
        Column("death_rate", "share", shown=by_rate and happened[DEAD]),
        Column("flight_rate", "share", shown=by_rate and happened[FLED]),
        Column("dead", "amount", shown=not by_rate and happened[DEAD]),
        Column("fled", "amount", shown=not by_rate and happened[FLED]),
        *(Column(name, "amount", shown=happened[measure]) for name, measure in _AMOUNTS.items()),
        *[Column("times_down", "amount")] * bool(downs),
        *[Column("scored", "amount", "points scored")] * has_points,
    ]
    rows.sort(key=lambda row: names.index(str(row[0])))
    return Table(f"Each unit, in an average {game_is}", columns, rows, shown=has_points or any(happened))


def quantile(counts: Counts, share: float) -> int:
    """The least number that this share of games do not pass."""
    return int(np.searchsorted(np.cumsum(counts), share * counts.sum() * (1 - 1e-12)))


def _squads(matchup: Matchup) -> Iterator[tuple[str, str, int]]:
    """Each one's side, title and head count. A side's like squads are numbered, and a summoned one starts with none."""
    for side, name in zip(matchup.sides, side_names(matchup), strict=True):
        for title, squad in zip(with_numbers([it.title for it in side.squads]), side.squads, strict=True):
            yield name, title, squad.count
    for number, label in matchup.summoned:
        yield side_names(matchup)[number], f"{label} (summoned)", 0


def _times_down(played: Played) -> list[Estimate | None]:
    """For each squad, if anyone can be down. It is counted by unit, so a side's like squads have none each."""
    matchup, extra = played.matchup, played.tally.extra
    rows = {row[:2]: place for place, row in enumerate(matchup.ability_rows)}
    keys = [(side, TIMES_DOWN.format(it.unit)) for side, own in enumerate(matchup.sides) for it in own.squads]
    keys += ((side, TIMES_DOWN.format(matchup.whole_game.unit_id(label))) for side, label in matchup.summoned)

    def mean(row: int) -> Estimate:
        total = extra["abilities"][row]
        return played.mean(total, extra["ability_squares"][row]) if total else Estimate.exactly(0)

    found = [mean(rows[key]) if key in rows and keys.count(key) == 1 else None for key in keys]
    return [] if rows.keys().isdisjoint(keys) else found


def _rate(played: Played, squad: int, measure: int, figures: int) -> Estimate | None:
    """None where figures come back, so that a squad can lose more than it has."""
    total, squares = played.tally.squads[squad, measure], played.tally.squares[squad, measure]
    if not figures or (played.n and squares > total * figures):
        return None
    return played.mean_share(total, squares, figures)


def _amount(played: Played, squad: int, measure: int) -> Estimate:
    total = played.tally.squads[squad, measure]
    return played.mean(total, played.tally.squares[squad, measure]) if total else Estimate.exactly(0)


def _scored(played: Played, squad: int) -> Estimate:
    total, squares = (played.tally.extra[name][squad] for name in ("scored", "scored_squares"))
    least = 0 if total >= 0 else -math.inf
    mean = played.mean(total / THOUSANDTHS, squares / THOUSANDTHS**2, bounds=(least, math.inf))
    return mean if squares else Estimate.exactly(0)


def _last(counts: Counts) -> int:
    return int(np.flatnonzero(counts).max(initial=0))


def win_column(side: int) -> str:
    """For a table that has a column for each side."""
    return f"win_{SIDE_LETTERS[side]}" if side else "win"
