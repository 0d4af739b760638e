"""How do the odds move as one or two things are changed?"""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, product
from typing import NamedTuple

from fairfight.analysis import provenance
from fairfight.analysis.answer import ROUNDING, Answer, Column, Table
from fairfight.analysis.matchups.facts import told_apart
from fairfight.analysis.matchups.special import which_numbers
from fairfight.analysis.matchups.targets import Band
from fairfight.analysis.matchups.variations import Variation
from fairfight.analysis.playing.played import OWN, Played
from fairfight.analysis.playing.sampling import Sampling, measure
from fairfight.analysis.tables import fight, grids, measures
from fairfight.analysis.wording import brief, counted, does, listed, percent, written
from fairfight.sim.errors import InputError, Place
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.game import Value
from fairfight.sim.gamefile.names import Names
from fairfight.sim.gamefile.sides import SIDE_LETTERS, Side
from fairfight.sim.matchups.matchup import Matchup

MOST_CELLS = 10_000
MOST_TOLD = 2
"""Cells of a grid that are named in a sentence."""


def sweep(matchup: Matchup, variations: Sequence[Variation], sampling: Sampling, bands: Sequence[Band] = ()) -> Answer:
    """`bands` are its targets. Where they ask for more than an even fight, the headline says what meets them."""
    _check(variations)
    paths = [variation.path for variation in variations]
    cells = list(product(*(variation.values for variation in variations)))
    played = measure([_varied(matchup, paths, cell) for cell in cells], sampling)
    keys = _side_names([each.matchup for each in played])
    names = [_called(matchup.game.names, key, side) for key, side in zip(keys, matchup.sides, strict=True)]
    table = _table(paths, cells, played, names)
    table, own = _with_measures(table, played)
    draws = grids.draws_table(table.columns[: len(paths)], dict(zip(cells, played, strict=True)))
    origin = provenance.of_matchup(matchup, vary={path: list(values) for path, values in variations})
    origin = replace(origin, conventions=_common_conventions([each.matchup for each in played]))
    notes = grids.grid_notes(played, "value") if len(paths) == 1 else grids.grid_notes(played, "cell", bare=True)
    bands = [band for band in bands if all(each.takes(band.measure) for each in played)]
    met = _on_target(played, paths, cells, bands) if bands else ""
    is_meant_to_be_even = not any(band.own or (band.measure == "win" and band.miss(1 / len(names))) for band in bands)
    headline = _headline(played, paths, cells, names, "" if is_meant_to_be_even else met)
    notes = notes if met in headline else [met, *notes]
    details = {"varied": [column.name for column in table.columns[: len(paths)]], "sides": keys, "measures": own}
    return Answer(
        "sweep",
        headline,
        {"sweep": table, **grids.draws_grid(table), **_grids_of(table, own), "draws": draws},
        provenance.sampled(origin, sampling, provenance.games_in(played)),
        [*which_numbers(matchup.game, paths), *(_moved(table, it, len(paths)) for it in own), *notes],
        details=details | ({"bands": {band.measure: [band.low, band.high] for band in bands}} if bands else {}),
    )


def _check(variations: Sequence[Variation]) -> None:
    if not 1 <= len(variations) <= 2:
        fix = "Vary one or two, like --vary UNIT.STAT=4..8, and fix any others with --set."
        raise InputError(f"a sweep cannot vary {len(variations) or 'no'} things", fix)
    if len({plain_name(variation.path) for variation in variations}) < len(variations):
        raise InputError(f"{variations[0].path} is varied twice", "List all its values at once, like 1..3,6.")
    if (cells := math.prod(len(variation.values) for variation in variations)) > MOST_CELLS:
        raise InputError(f"that is {cells:,} matchups, and the limit is {MOST_CELLS:,}", "Take longer steps.")


def _varied(matchup: Matchup, paths: Sequence[str], values: Sequence[Value]) -> Matchup:
    for path, value in zip(paths, values, strict=True):
        try:
            matchup = matchup.changed(path, value)
        except InputError as error:
            raise error.placed(Place(key=f"{path}={written(value)}")) from None
    return matchup


def _common_conventions(variants: Sequence[Matchup]) -> str:
    """The clauses that hold for every variant."""
    first, *others = (line.rstrip(".").split("; ") for line in dict.fromkeys(each.conventions() for each in variants))
    line = "; ".join(clause for clause in first if all(clause in other for other in others))
    return line and f"{line[0].upper()}{line[1:]}."


def _side_names(variants: Sequence[Matchup]) -> list[str]:
    """Without whatever in them is varied."""
    names = [_common_name(sides) for sides in zip(*(variant.sides for variant in variants), strict=True)]
    return told_apart([name or f"side {SIDE_LETTERS[number]}" for number, name in enumerate(names)])


def _called(names: Names, key: str, side: Side) -> str:
    """A unit whose head count is varied is in the plural."""
    squads = [] if side.title else key.split(" + ")
    if not any(map(names.is_a_unit, squads)):
        return names.side(key)
    return listed(names.unit(it, 2) if names.is_a_unit(it) else names.side(it) for it in squads)


def _common_name(sides: Sequence[Side]) -> str:
    if len({side.name for side in sides}) == 1:
        return sides[0].name
    if sides[0].title:
        return ""
    words = []
    for squads in zip(*(side.squads for side in sides), strict=False):
        count = f"{squads[0].count} " if len({squad.count for squad in squads}) == 1 else ""
        words.append(count + (squads[0].title if len({squad.title for squad in squads}) == 1 else squads[0].label))
    return " + ".join(words)


def _table(paths: list[str], cells: Sequence[Sequence[Value]], played: Sequence[Played], names: list[str]) -> Table:
    measured = [
        *(Column(fight.win_column(side), "share", does(name, "wins")) for side, name in enumerate(names)),
        Column("draw", "share", "draws", shown=any(each.draw.value for each in played)),
        Column("mean_rounds", "amount"),
        Column("n", "count", shown=False),
    ]
    taken = {column.name for column in measured}
    titles = list(map(played[0].matchup.game.names.stat, paths))
    varied = [
        Column(f"{path}_varied" if path in taken else path, title=it) for path, it in zip(paths, titles, strict=True)
    ]
    rows = [
        (*cell, *map(each.win, range(len(names) + 1)), each.rounds, each.n)
        for cell, each in zip(cells, played, strict=True)
    ]
    if len(paths) == 1:
        return Table(f"Who wins, by {titles[0]}", [*varied, *measured], rows)
    title = f"How often {does(names[0], 'wins')}, with {titles[1]} across"
    return Table(title, [*varied, *measured], rows, grid=(varied[0].name, varied[1].name, "win"))


def _with_measures(table: Table, played: Sequence[Played]) -> tuple[Table, list[str]]:
    """With a column for each of the designer's own that every variant takes; and those columns' names."""
    first, columns = played[0].matchup, list(table.columns)
    rows = [row for row in first.measure_rows if all(each.takes(OWN + row.name) for each in played)]
    for row in rows:
        column = Column(row.name, measures.kind_of(row), first.game.names.measure(measures.title_of(first, row)))
        is_taken = any({*column.flat_names} & {*it.flat_names} for it in columns)
        columns.append(replace(column, name=OWN + row.name) if is_taken else column)
    cells = [(*it, *(each.figure(OWN + row.name) for row in rows)) for it, each in zip(table.rows, played, strict=True)]
    return replace(table, columns=columns, rows=cells), [it.name for it in columns[len(table.columns) :]]


def _grids_of(table: Table, own: Sequence[str]) -> dict[str, Table]:
    if not table.grid:
        return {}
    down, across, _ = table.grid
    titles = {name: f"{table.column(name).heading}, with {table.column(across).heading} across" for name in own}
    return {OWN + name: replace(table, title=titles[name], grid=(down, across, name), view=True) for name in own}


def _moved(table: Table, name: str, varied: int) -> str:
    """How far one of the designer's own measures goes over the sweep."""
    column, values = table.column(name), table[name]
    least, most = (pick(range(len(values)), key=lambda cell: values[cell].value) for pick in (min, max))

    def at(cell: int) -> str:
        setting = zip(table.columns[:varied], table.rows[cell], strict=False)
        return f"{brief(values[cell], column.kind)} at {listed(f'{it.heading} {written(to)}' for it, to in setting)}"

    if values[most].value - values[least].value <= ROUNDING:
        return f"{column.heading} is {brief(values[least], column.kind)} throughout."
    luck = ", which may be luck" * (not values[most].exceeds(values[least]))
    return f"{column.heading} goes from {at(least)} to {at(most)}{luck}."


def _on_target(
    played: Sequence[Played], paths: list[str], cells: Sequence[Sequence[Value]], bands: Sequence[Band]
) -> str:
    """Where every interval is inside its band; or else where they could be; or else where they are nearest."""
    called = played[0].matchup.game.names
    verdicts = [{it.verdict(each.figure(it.measure)) for it in bands} for each in played]
    about = {"win": "wins", **{it.measure: called.measure(it.own) for it in bands if it.own}}
    wanted = "; ".join(f"{about.get(it.measure, it.measure)} {it.in_words()}" for it in bands)
    subject, are = (f"targets ({wanted})", "are") if bands[1:] else (f"target ({wanted})", "is")

    def at(chosen: Sequence[int]) -> str:
        if paths[1:] or plain_name(paths[0]) in played[0].matchup.game.rulings:
            settings = (listed(map(called.setting, paths, cells[cell])) for cell in chosen[:MOST_TOLD])
            more = len(chosen[MOST_TOLD:])
            return ", or if ".join(settings) + f", or in {counted(more, 'more way')}" * bool(more)
        first, *others = (cells[cell][0] for cell in chosen)
        return listed([called.setting(paths[0], first), *(called.value(paths[0], it) for it in others)], "or", most=6)

    if met := [cell for cell, it in enumerate(verdicts) if it == {"met"}]:
        return f"The {subject} {are} met if {at(met)}."
    if maybe := [cell for cell, it in enumerate(verdicts) if "missed" not in it]:
        return f"The {subject} may be met if {at(maybe)}: more games would tell."
    gaps = [sum(it.distance(each.figure(it.measure).value) for it in bands) for each in played]
    return f"The {subject} {are} never met, and nearest if {at([gaps.index(min(gaps))])}."


def _headline(
    played: Sequence[Played], paths: list[str], cells: Sequence[Sequence[Value]], names: list[str], on_target: str
) -> str:
    called = played[0].matchup.game.names

    def setting(cell: int) -> str:
        return listed(map(called.setting, paths, cells[cell]))

    def value(cell: int) -> str:
        is_a_ruling = plain_name(paths[0]) in played[0].matchup.game.rulings
        return f"if {setting(cell)}" if is_a_ruling else f"at {called.value(paths[0], cells[cell][0])}"

    def span(ends: _Range) -> str:
        rate = {cell: percent(played[cell].win(ends.outcome), interval=False) for cell in (ends.least, ends.most)}
        first, last = sorted((ends.least, ends.most))
        if len(paths) > 1 or not ends.is_clear:
            return f"from {rate[ends.least]} to {rate[ends.most]}"
        return f"{rate[first]} if {setting(first)}, and {rate[last]} {value(last)}"

    own, *rest = ranges = [_range(played, outcome) for outcome in range(len(names) + 1)]
    subject, win = f"Against {listed(names[1:])}, {does(names[0], 'wins')}", percent(played[0].win())
    if len(played) == 1:
        return f"{subject} {win} if {setting(0)}{fight.the_rest(played[0], names)}."
    if not any(each.width for each in ranges):
        lengths = [each.rounds.value for each in played]
        to_what = " to who wins" if max(lengths) - min(lengths) > ROUNDING or played[0].matchup.measure_rows else ""
        varied = listed(map(called.stat, paths), "or")
        return f"{subject} {win} throughout: changing {varied} makes no difference{to_what}."
    said = f"{subject} {span(own) if own.width else f'{win} throughout'}"
    if not any(each.is_clear for each in ranges):
        return f"{said}, {'which' if own.width else 'and the rest'} may be luck: no effect is clear."
    said += "." if own.is_clear or not own.width else ", which may be luck."
    widest = max(rest, key=lambda each: round(each.width, 9) * each.is_clear)
    if widest.is_clear and (not own.is_clear or widest.width > own.width + fight.EVEN):
        who = does(names[widest.outcome], "wins") if widest.outcome < len(names) else "draws are"
        said += f" {'And' if own.is_clear else 'But'} {who} {span(widest)}."
    if on_target:
        return f"{said} {on_target}"
    fairest = min(range(len(played)), key=lambda cell: _unevenness(played[cell]))
    if _unevenness(even := played[fairest]) <= 0.5:
        return f"{said} It is most even if {setting(fairest)}: {percent(even.win())}{fight.the_rest(even, names)}."
    for cell, leaders in enumerate(pairwise(fight.leader(each, 0) for each in played), 1):
        if len(paths) == 1 and None not in leaders and leaders[0] != leaders[1]:
            between = " to ".join(called.value(paths[0], value) for [value] in cells[cell - 1 : cell + 1])
            return f"{said} The lead changes as {called.stat(paths[0])} goes from {between}."
    return f"{said} None is near an even fight."


class _Range(NamedTuple):
    """How far one side's wins go over the sweep. The side after the last is the draws."""

    outcome: int
    least: int
    most: int
    """The cells where they are lowest and highest."""
    width: float
    is_clear: bool


def _range(played: Sequence[Played], outcome: int) -> _Range:
    shares = [each.win(outcome) for each in played]
    least, most = (pick(range(len(shares)), key=lambda cell: shares[cell].value) for pick in (min, max))
    width = shares[most].value - shares[least].value
    return _Range(outcome, least, most, width * (width > ROUNDING), shares[most].exceeds(shares[least]))


def _unevenness(played: Played) -> float:
    """The gap between the best and worst sides, as a share of the games that anyone won."""
    wins = played.tally.wins[:-1]
    return float((wins.max() - wins.min()) / wins.sum()) if wins.any() else 1.0
