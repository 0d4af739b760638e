"""How does every unit fare against every other?"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

from fairfight.analysis import provenance
from fairfight.analysis.answer import ROUNDING, Answer, Column, Estimate, Table
from fairfight.analysis.estimates.intervals import averaged
from fairfight.analysis.matchups.choosing import checked_number, checked_range
from fairfight.analysis.matchups.facts import at_range
from fairfight.analysis.matchups.fighters import bought, fighters_among, positive_stat, round_budget, side_of
from fairfight.analysis.naming import named_table
from fairfight.analysis.playing.played import Played
from fairfight.analysis.playing.sampling import Sampling, measure
from fairfight.analysis.tables import fight, grids
from fairfight.analysis.wording import counted, does, listed, number, percent
from fairfight.sim import limits
from fairfight.sim.errors import InputError, Place, unknown
from fairfight.sim.gamefile.game import Game
from fairfight.sim.matchups.engines import engine_of

WAYS = {"one": "one to one", "squads": "squad against squad", "points": "at equal points"}

Pairs = Mapping[tuple[str, str], Played]


def matrix(
    game: Game,
    sampling: Sampling,
    *,
    by: str | None = None,
    points: float | None = None,
    range: float | None = None,
    units: Sequence[str] | None = None,
) -> Answer:
    """`by` is one of `WAYS`. Giving `points` implies that it is by points."""
    points = None if points is None else checked_number(points, "a number of points")
    by = by or ("one" if points is None else "points")
    if by not in WAYS:
        raise unknown("way to match units called", by, WAYS)
    if points is not None and by != "points":
        raise InputError(f"points do not apply {WAYS[by]}", "Leave one of the two out.")
    counts, notes = _head_counts(game, fighters_among(game, units), by, points)
    sides = {unit: side_of(game, unit, count) for unit, count in counts.items()}
    names = {unit: game.label(unit) if by == "one" else side.name for unit, side in sides.items()}
    bouts = [engine_of(game).bout(game, pair, checked_range(range)) for pair in product(sides.values(), sides.values())]
    played = measure(bouts, sampling)
    pairs = dict(zip(product(names.values(), names.values()), played, strict=True))
    ranking = _ranking(list(names.values()), pairs)
    wins, where = _matchups(pairs), at_range(bouts)
    draws = grids.draws_table(wins.columns[:2], pairs)
    tables = {"matchups": wins, **grids.draws_grid(wins), "ranking": ranking, "draws": draws}
    origin = provenance.of_game(game, counts, by=by, points=points, range=bouts[0].setup().get("range"), units=units)
    spent = [count * positive_stat(game, unit, "cost") for unit, count in counts.items() if by == "points"]
    return Answer(
        "matrix",
        _headline(named_table(ranking, game.names), pairs, WAYS[by] + where),
        tables,
        provenance.sampled(replace(origin, conventions=bouts[0].conventions()), sampling, provenance.games_in(played)),
        [*notes, *grids.grid_notes(played, "cell", bare=True)],
        details={"spent": spent or None, "at_range": where},
    )


def _head_counts(game: Game, units: list[str], by: str, points: float | None) -> tuple[dict[str, int], list[str]]:
    """With notes on how they were chosen."""
    if by == "one":
        return dict.fromkeys(units, 1), []
    stat = "squad" if by == "squads" else "cost"
    given = {unit: positive_stat(game, unit, stat) for unit in units if stat in game.stats(unit)}
    lacking = [game.names.unit(game.label(unit), 2) for unit in units if unit not in given]
    if not given:
        fix = f"Give each one in the file, or with --set {game.label(units[0])}.{stat}=5."
        raise InputError(f'no unit has a "{stat}"', fix, Place(game.id))
    if by == "squads":
        notes = [f"No squad size is given for {listed(lacking)}, so one figure fights alone."] if lacking else []
        return {unit: max(1, round(given.get(unit, 1))) for unit in units}, notes
    most = limits.FIGURES * min(given.values())
    budget = min(round_budget(given.values()), most) if points is None else points
    if not max(given.values()) <= budget <= most:
        fix = f"They must buy one of the dearest unit, and at most {limits.FIGURES:,} of the cheapest."
        raise InputError(f"{budget:g} points cannot be spent on each unit", fix, Place(game.id))
    counts = {unit: bought(budget, cost) for unit, cost in given.items()}
    least, thriftiest = min((counts[unit] * cost, unit) for unit, cost in given.items())
    unspent = (
        f", of which {game.names.unit(game.label(thriftiest), 2)} can spend only {number(least)}"
        if least < budget - ROUNDING
        else ""
    )
    left_out = [f"No cost is given for {listed(lacking)}, so they are left out."] if lacking else []
    return counts, [f"Each side has {number(budget)} points{unspent}.", *left_out]


def _matchups(pairs: Pairs) -> Table:
    columns = [
        Column("unit"),
        Column("against"),
        *(Column(name, "share") for name in ("win", "loss", "draw")),
        Column("mean_rounds", "amount"),
        Column("n", "count"),
    ]
    rows = [(*pair, each.win(0), each.win(1), each.draw, each.rounds, each.n) for pair, each in pairs.items()]
    return Table("How often the unit on the left beats the one above", columns, rows, grid=("unit", "against", "win"))


def _ranking(names: list[str], pairs: Pairs) -> Table:
    """Over both seats. Cells share their luck, so the ends of their intervals are averaged, which errs wide."""
    rows = []
    for name in names if len(names) > 1 else ():
        others = [other for other in names if other != name]
        wins = {other: averaged([pairs[name, other].win(0), pairs[other, name].win(1)]) for other in others}
        losses = {other: averaged([pairs[name, other].win(1), pairs[other, name].win(0)]) for other in others}
        beats = sum(wins[other].exceeds(losses[other]) for other in others)
        loses = sum(losses[other].exceeds(wins[other]) for other in others)
        draws = averaged([pairs[pair].draw for other in others for pair in ((name, other), (other, name))])
        rows.append((name, averaged(list(wins.values())), draws, beats, loses))
    columns = [
        Column("unit"),
        Column("mean_win", "share", "mean wins"),
        Column("mean_draw", "share", "mean draws", shown=any(row[2].value for row in rows)),
        Column("beats", "count", "clearly beats"),
        Column("loses_to", "count", "clearly loses to"),
    ]
    return Table("Against all the others", columns, sorted(rows, key=lambda row: -row[1].value))


def _headline(ranking: Table, pairs: Pairs, way: str) -> str:
    if not ranking.rows:
        [((key, _), mirror)] = pairs.items()
        name = mirror.matchup.game.names.side(key)
        rest = fight.the_rest(mirror, [name, "the second"])
        return f"Only {does(name, 'fights')}. Against itself, the side named first wins {percent(mirror.win())}{rest}."
    best, second, *_ = rows = ranking.records()
    worst, among = rows[-1], f"{way.capitalize()}, among {counted(len(rows), 'unit')}"
    leads = {row["unit"]: _lead(row) for row in rows}
    top, bottom = (pick(leads, key=leads.__getitem__) for pick in (max, min))
    if not best["mean_win"].exceeds(worst["mean_win"]):
        if leads[top].exceeds(leads[bottom]):
            return f"{among}, none clearly wins more than another. Counting losses too, {does(top, 'does')} best."
        return f"{among}, none is clearly stronger overall than another."
    is_first, is_last = best["mean_win"].exceeds(second["mean_win"]), rows[-2]["mean_win"].exceeds(worst["mean_win"])
    lead, last = "is the strongest" if is_first else "is among the strongest", "is among the weakest"
    last, ends = "comes last" if is_last else last, []
    if leads[top].exceeds(leads[best["unit"]]):
        lead, ends = "wins most" if is_first else "is among those that win most", [f"{does(top, 'does')} best"]
    if leads[worst["unit"]].exceeds(leads[bottom]):
        last, ends = (
            "wins least" if is_last else "is among those that win least",
            [*ends, f"{does(bottom, 'does')} worst"],
        )
    return (
        f"{among}, {does(best['unit'], lead)}, winning {percent(best['mean_win'])} against the others; "
        f"{does(worst['unit'], last)}, with {percent(worst['mean_win'])}."
    ) + (f" Counting losses too, {listed(ends)}." if ends else "")


def _lead(row: Mapping[str, Any]) -> Estimate:
    """A unit's wins less its losses, which draws can put in another order than its wins."""
    return Estimate(*(2 * win + draw - 1 for win, draw in zip(row["mean_win"], row["mean_draw"], strict=True)))
