"""Which faction is too strong, with typical lists and with its best?"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations, product
from typing import Any

import numpy as np

from fairfight.analysis import provenance
from fairfight.analysis.answer import ROUNDING, Answer, Cell, Column, Estimate, Provenance, Table
from fairfight.analysis.lists import choosing
from fairfight.analysis.lists.arena import ListArena
from fairfight.analysis.lists.armies import Army, spent
from fairfight.analysis.playing.sampling import Sampling
from fairfight.analysis.questions.cost.rivalries import Rivalries
from fairfight.analysis.questions.factions import telling
from fairfight.analysis.questions.factions.hunch import Hunch, log_odds
from fairfight.analysis.questions.factions.meetings import Meetings
from fairfight.analysis.questions.factions.search import Search
from fairfight.analysis.questions.factions.standings import Best, Record, Standings, Typical, over_lists
from fairfight.analysis.questions.factions.staples import staples
from fairfight.analysis.questions.tactics.equilibrium import mixes
from fairfight.sim.errors import InputError, Place
from fairfight.sim.gamefile.game import Game

CONFIRMING = 4
"""How many times the games of a match the best lists play, once they have been found."""
MANY_DRAWS = 0.02
MOST_RIVALS = 12
"""With more good lists than this, those of one faction are not played against each other."""
ABUSED = 18
"""Typical lists that the most abusive one meets, as each team."""


def meetings_of(game: Game, sampling: Sampling, on: Sequence[str] | None, points: float | None) -> Meetings:
    """Ready to play, once it is known that there are factions, and that each has a legal list."""
    if len(game.factions.for_players) < 2:
        cause = (
            "this game has only one faction that players can pick"
            if game.factions.units
            else "this game has no factions"
        )
        fix = 'Give it two or more, each as [factions.NAME] with units = ["guard", "archer"].'
        raise InputError(cause, fix, Place(game.id))
    missions, points = choosing.missions_of(game, on), choosing.checked_points(game, points)
    arena = ListArena(choosing.catalogue_of(game, choosing.units_for_lists(game, missions)), sampling, missions)
    costs = choosing.file_costs(arena.catalogue)
    points = points or float(math.ceil(choosing.usual_points(arena, costs) - ROUNDING))
    choosing.check_points(arena, costs, points)
    return Meetings(arena, costs, points)


def origin_of(meetings: Meetings, /, **question: Any) -> Provenance:
    arena = meetings.arena
    origin = provenance.of_game(
        arena.game, arena.catalogue.units, on=[*arena.missions], points=meetings.budget, **question
    )
    return provenance.sampled(replace(origin, conventions=arena.conventions()), arena.sampling, arena.n)


def factions(
    game: Game, sampling: Sampling, *, on: Sequence[str] | None = None, points: float | None = None, search: bool = True
) -> Answer:
    """Without a `search`, it has only typical lists."""
    meetings = meetings_of(game, sampling, on, points)
    typical = Typical(meetings)
    standings: dict[str, Standings] = {"typical": typical}
    tables = {"factions": _standings(typical, "Typical lists, against the other factions")}
    tables["matchups"] = _grid(typical, "Typical lists: how often the faction on the left beats the one above")
    grids, found = {"typical": tables["matchups"]}, Search(meetings, meetings.costs) if search else None
    if found:
        standings["best"] = best = Best(meetings, list(map(found.good, meetings.factions)), CONFIRMING)
        tables["best"] = _standings(best, "Each faction's best lists, against the others' best")
        tables["best_matchups"] = _grid(best, "Best lists: how often the faction on the left beats the one above")
        tables["abusive"] = _most_abusive(found, typical, best)
        tables["mix"], good = _mix(found, best)
        grids |= {"best": tables["best_matchups"], "good": good}
        tables |= {"staples": staples(found), "answers": _answers(found)}
    tables |= {"missions": _by_mission(standings), "cycles": _cycles(grids)}
    notes = telling.notes(tables, game, meetings.budget, found is None or found.is_settled)
    details = {"on": [*meetings.arena.missions], "points": meetings.budget}
    headline = telling.headline(tables, game.names, meetings.budget)
    return Answer("factions", headline, tables, origin_of(meetings, search=search), notes, _summary(tables), details)


def _labels(meetings: Meetings) -> list[str]:
    return [muster.label for muster in meetings.arena.musters]


def _columns(records: Sequence[Record]) -> list[Column]:
    has_draws = any(it.draw.value >= MANY_DRAWS for it in records)
    return [
        Column("win", "share", "wins"),
        Column("loss", "share", shown=False),
        Column("draw", "share", "draws", shown=any(it.draw.value for it in records)),
        Column("score", "share", "with draws as half", shown=has_draws),
        Column("n", "count", shown=False),
    ]


def _standings(standings: Standings, title: str) -> Table:
    """The strongest first."""
    labels, records = _labels(standings.meetings), list(map(standings.record, standings.meetings.factions))
    ranked = sorted(enumerate(records), key=lambda each: -each[1].score.value)
    rows = [(labels[faction], *record, standings.verdict(faction)) for faction, record in ranked]
    return Table(title, [Column("faction"), *_columns(records), Column("verdict")], rows)


def _grid_of(names: Sequence[str], records: Mapping[tuple[int, int], Record], thing: str, title: str) -> Table:
    """What has not been played is taken to be even, as a faction is with itself."""
    even: list[Cell] = [*map(Estimate.exactly, (0.5, 0.5, 0, 0.5)), None]
    every = product(range(len(names)), repeat=2)
    rows = [(names[one], names[other], *records.get((one, other), even)) for one, other in every]
    columns = [Column(thing), Column("against"), *_columns(list(records.values()))]
    return Table(title, columns, rows, shown=len(names) > 2, grid=(thing, "against", "win"))


def _grid(standings: Standings, title: str) -> Table:
    pairs = [(one, other) for one, other in product(standings.meetings.factions, repeat=2) if one != other]
    return _grid_of(_labels(standings.meetings), {pair: standings.record(*pair) for pair in pairs}, "faction", title)


def _by_mission(standings: Mapping[str, Standings]) -> Table:
    meetings = standings["typical"].meetings
    game, labels = meetings.arena.game, _labels(meetings)
    missions = meetings.arena.missions or [telling.BOUTS]
    among, rows, records = len(labels) * len(missions), [], []
    for (lists, each), mission, faction in product(standings.items(), range(len(missions)), meetings.factions):
        records.append(each.record(faction, mission=mission))
        name, judged = game.document.spelling("scenarios", missions[mission]), each.verdict(faction, mission=mission)
        rows.append((lists, name, labels[faction], *records[-1], judged))
    columns = [Column("lists", shown=len(standings) > 1), Column("mission"), Column("faction"), *_columns(records)]
    return Table("By mission", [*columns, Column("verdict")], rows, shown=len(missions) > 1 and among <= 12)


def _described(meetings: Meetings, army: Army) -> tuple[str, str, float]:
    points = round(spent(army, meetings.costs), 6)
    return _labels(meetings)[meetings.faction(army)], meetings.arena.catalogue.name(army), points


_LIST = [Column("faction"), Column("army", title="list"), Column("points", "number")]


def _most_abusive(search: Search, typical: Typical, best: Best) -> Table:
    """The list that is thought to do most harm to players who do not expect it, before and after they answer it."""
    meetings = search.meetings

    def promise(faction: int) -> tuple[float, Army]:
        hunch, known = Hunch(meetings, faction, meetings.typical_field(faction)), search.lists(faction)
        armies = [*known, *hunch.climbed(search.drawers[faction], meetings.budget, known)[:1]]
        gains = hunch.strengths(armies) - hunch.strengths([meetings.typical(faction) for _ in range(ABUSED)]).mean()
        return float(log_odds(typical.record(faction).score.value) + gains.max()), armies[gains.argmax()]

    _, army = max(map(promise, meetings.factions))
    others = [it for it in meetings.factions if it != meetings.faction(army)]
    each = max(2, round(ABUSED / len(others) / len(meetings.missions)))
    counts = meetings.sampled([(lambda: army, partial(meetings.typical, it)) for it in others], each).reshape(
        -1, each, 3
    )
    before, after = over_lists(counts), best.between({army: 1}, search.field(meetings.faction(army)))
    columns = [
        Column("against_typical", "share", "wins against typical lists"),
        Column("against_best", "share", "against the others' best"),
        Column("n", "count", shown=False),
    ]
    row = (*_described(meetings, army), before.win, after.win, before.n + after.n)
    return Table("The most abusive list found", [*_LIST, *columns], [row])


def _mix(search: Search, best: Best) -> tuple[Table, Table]:
    """With the grid of its lists against each other."""
    meetings, shares = search.meetings, {army: share for mix in best.mixes for army, share in mix.items()}
    armies = list(shares)
    places = list(combinations(range(len(armies)), 2))
    if len(armies) > MOST_RIVALS:
        places = [(one, other) for one, other in places if armies[one][0].faction != armies[other][0].faction]
    best.play([(armies[one], armies[other]) for one, other in places])
    places += [(other, one) for one, other in places]
    records = {(one, other): best.between({armies[one]: 1}, {armies[other]: 1}) for one, other in places}
    leads, errors = np.zeros((2, len(armies), len(armies)))
    for place, record in records.items():
        leads[place], errors[place] = 2 * record.score.value - 1, record.score.margin
    chosen = mixes(leads, errors, meetings.arena.sampling.seed)[0]
    wins = [best.between({army: 1}, search.field(meetings.faction(army))).win for army in armies]
    rows = [
        (*_described(meetings, it), round(shares[it], 2), win, free)
        for it, win, free in zip(armies, wins, chosen, strict=True)
    ]
    columns = [
        Column("share", "chance", "of its faction's games"),
        Column("win", "share", "wins"),
        Column("free_choice", "share", "of all games, if players pick any faction", shown=False),
    ]
    grid = _grid_of([str(row[1]) for row in rows], records, "faction", "")
    return Table("The best lists, in the mix that no answer was found to", [*_LIST, *columns], rows), grid


def _answers(search: Search) -> Table:
    rows = [(it.round, *_described(search.meetings, it.army), bool(search.mix.get(it.army))) for it in search.turns]
    columns = [Column("round", "count"), *_LIST, Column("in_the_mix")]
    return Table("Each list that gained on those before it", columns, rows, shown=False)


def _cycles(grids: Mapping[str, Table]) -> Table:
    """Among factions with each sort of list, and among the good lists themselves."""
    found = {lists: Rivalries(grid).cycles("Rock, paper, scissors") for lists, grid in grids.items()}
    rows = [(lists, *row) for lists, table in found.items() for row in table.rows[:3]]
    return Table(found["typical"].title, [Column("lists"), *found["typical"].columns], rows, shown=False)


def _summary(tables: Mapping[str, Table]) -> dict[str, Any]:
    def figures(row: Mapping[str, Any]) -> dict[str, Any]:
        win, low, high = row["win"]
        rest = {"draw": row["draw"].value, "score": row["score"].value, "n": row["n"], "verdict": row["verdict"]}
        return {"win": win, "low": low, "high": high, **rest}

    typical = {row["faction"]: figures(row) for row in tables["factions"].records()}
    best = {row["faction"]: {"best": figures(row)} for row in tables["best"].records()} if "best" in tables else {}
    names = dict.fromkeys(tables["matchups"]["faction"])
    return {"factions": [{"name": name, **typical[name], **best.get(name, {})} for name in names]}
