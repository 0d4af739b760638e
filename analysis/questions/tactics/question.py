"""Which tactics are best, and does the verdict depend on them?"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from fairfight.analysis import provenance
from fairfight.analysis.answer import Answer, Cell, Column, Estimate, Table
from fairfight.analysis.estimates.intervals import normal_quantile
from fairfight.analysis.matchups.facts import side_names, sides_called, team_names
from fairfight.analysis.naming import named_table
from fairfight.analysis.playing.played import Played
from fairfight.analysis.playing.sampling import Sampling, games_between_plays
from fairfight.analysis.questions.tactics import search
from fairfight.analysis.questions.tactics.equilibrium import convention, dominant, equilibrium, mixes
from fairfight.analysis.questions.tactics.plays import Contest, Meeting, Mix, Play, camps
from fairfight.analysis.tables import fight, grids
from fairfight.analysis.wording import counted, does, listed, percent
from fairfight.sim.errors import InputError, Place
from fairfight.sim.gamefile.names import Names
from fairfight.sim.gamefile.players import RANDOM, SCRIPT
from fairfight.sim.matchups.engines import engine_of
from fairfight.sim.matchups.matchup import Matchup
from fairfight.sim.matchups.training.mentors import is_mirrored

CONFIRMING = 4
"""What was chosen is played again on new luck, in this many times the games."""
RARE = 0.05
"""A tactic with less of a mix than this is left out when the mix is played."""

_WINS = [Column("win", "share"), Column("loss", "share"), Column("draw", "share")]


def tactics(matchup: Matchup, sampling: Sampling, *, searching: bool = True, among: Sequence[str] = ()) -> Answer:
    """For a skirmish, or for a bout of a game whose bouts have tactics. All the game's, unless some are named."""
    contest = Contest(matchup, sampling)
    names = _ways_to_play(contest, among or _tactics(matchup, sampling))
    sides = team_names(matchup)
    called = list(map(matchup.game.names.side, sides))
    teams = camps(sides)
    games = games_between_plays(matchup, sampling)
    pairs = list(product(names[0], names[1]))
    cells = dict(zip(pairs, contest.meet([({Play(a): 1}, {Play(b): 1}) for a, b in pairs], games), strict=True))
    ways = [[name for name in own if name != RANDOM] or own for own in names]
    leads = np.array([[cells[a, b].lead for b in ways[1]] for a in ways[0]])
    errors = np.array([[cells[a, b].error for b in ways[1]] for a in ways[0]])
    is_a_ring = len(sides) > 2 and is_mirrored(matchup) and ways[0] == ways[1]
    shares = mixes(leads, errors, sampling.seed, convention if is_a_ring else equilibrium)
    best = [_as_played(*each) for each in zip(ways, shares, strict=True)]
    [at_best] = contest.meet([(best[0], best[1])], games * CONFIRMING, luck=1)
    tops = [dominant(leads, errors), dominant(leads, errors) if is_a_ring else dominant(-leads.T, errors.T)]
    verdicts = {"each plays its best mix": at_best}
    _, most_played = max(at_best.parts, key=lambda part: part[0])
    grid = _grid(cells, camps(called))
    tables = {
        "tactics": grid,
        **(
            grids.draws_grid(grid)
            if max(cells[pair].wins[2] for pair in product(ways[0], ways[1])).value > RARE
            else {}
        ),
        "mix": _mix_table(teams, ways, shares, tops, cells),
        "seats": _seats(most_played),
    }
    if searching and hasattr(matchup, "tactic_weights"):
        tables["search"], searched = _search(contest, teams, best, games)
        verdicts |= searched
    tables["verdicts"] = _verdicts(verdicts, called)
    origin = provenance.of_matchup(matchup, search=searching)
    origin = replace(origin, conventions=contest.under(*(max(mix, key=mix.__getitem__) for mix in best)).conventions())
    headline = _headline(at_best, called, best, matchup.game.names)
    if is_a_ring:
        headline += _temptation(cells, ways[0], next(iter(best[0])), matchup.game.names)
    return Answer(
        "tactics",
        headline,
        tables,
        provenance.sampled(origin, sampling, contest.n),
        _notes(tables, cells, matchup, ways),
        details={"sides": sides, "seated": side_names(most_played.matchup)},
    )


def _tactics(matchup: Matchup, sampling: Sampling) -> list[str]:
    if sampling.exact:
        raise InputError("tactics cannot be solved exactly", "Leave out --exact.")
    names = engine_of(matchup.game).tactics(matchup.game)
    try:
        matchup.changed("a.tactic", names[0])
    except (InputError, IndexError):
        fix = "To compare ways of picking targets, use sweep with --vary bout.target=weakest,strongest,random."
        raise InputError("this game's bouts have no tactics", fix, Place(matchup.game.id)) from None
    return names


def _ways_to_play(contest: Contest, names: Sequence[str]) -> list[Sequence[str]]:
    """For the first side, and for the others."""
    first, *others = contest.players
    if SCRIPT not in contest.players or len(set(others)) > 1:
        fix = "Let the script play the first side, or else all the others, as in --players script,expert."
        raise InputError("only the script follows a tactic", fix, Place(key="players"))
    return [names if player == SCRIPT else [player] for player in (first, others[0])]


def _as_played(names: Sequence[str], shares: Sequence[Estimate]) -> Mix:
    least = min(RARE, max(shares).value)
    kept = {Play(name): share.value for name, share in zip(names, shares, strict=True) if share.value >= least}
    return {play: share / sum(kept.values()) for play, share in kept.items()}


def _grid(cells: Mapping[tuple[str, str], Meeting], teams: Sequence[str]) -> Table:
    columns = [Column("tactic", title=does(teams[0], "plays")), Column("against"), *_WINS, Column("n", "count")]
    rows = [(*pair, *cell.wins, cell.n) for pair, cell in cells.items()]
    title = f"How often {does(teams[0], 'wins')} with the tactic on the left, against {teams[1]} with the one above"
    return Table(title, columns, rows, grid=("tactic", "against", "win"))


def _mix_table(
    teams: Sequence[str],
    ways: Sequence[Sequence[str]],
    shares: Sequence[Sequence[Estimate]],
    tops: Sequence[int | None],
    cells: Mapping[tuple[str, str], Meeting],
) -> Table:
    rows: list[tuple[Cell, ...]] = []
    for side, at, name in ((camp, *each) for camp in range(2) for each in enumerate(ways[camp])):
        faced = {pair[1 - side]: cell for pair, cell in cells.items() if pair[side] == name}
        hardest = min(ways[1 - side], key=lambda other: faced[other].lead * (-1) ** side)
        win, loss = faced[hardest].wins[side], faced[hardest].wins[1 - side]
        yardstick = faced[RANDOM].wins[side] if RANDOM in faced else None
        share = shares[side][at]
        rows.append((teams[side], name, share, _rough(share), hardest, win, loss, yardstick, tops[side] == at))
    columns = [
        *map(Column, ("side", "tactic")),
        Column("share", "share", shown=False),
        Column("how_often"),
        Column("hardest", title="hardest opponent"),
        Column("win", "share", "wins against it"),
        Column("loss", "share", "loses to it"),
        Column("against_random", "share", "wins against random", shown=any(row[7] for row in rows)),
        Column("dominates", shown=False),
    ]
    return Table("The best mix: neither side gains by playing otherwise", columns, rows)


def _rough(share: Estimate) -> str:
    value, low, high = (round(100 * part) for part in share)
    return f"{value}%" if low == high else f"{value}% ({low} to {high})"


def _seats(played: Played) -> Table:
    """Of the games that were won. If teams keep their seats, a seat cannot be told from its team."""
    extra, teams = played.tally.extra, len(played.matchup.sides)
    counts = {}
    if played.matchup.games_per_sample > 1 and "seats" in extra:
        counts = {f"seat {seat + 1}": (wins, extra["seats"].sum()) for seat, wins in enumerate(extra["seats"][:teams])}
    if "first_move" in extra:
        counts["moving first"] = extra["first_move"][0], extra["first_move"].sum()
    rows = [(name, played.share(wins, among)) for name, (wins, among) in counts.items() if among]
    columns = [Column("seat"), Column("share", "share", "share of wins")]
    return Table(f"Seats and the first move, for {listed(sides_called(played.matchup))}", columns, rows)


def _search(
    contest: Contest, teams: Sequence[str], best: Sequence[Mix], games: int
) -> tuple[Table, dict[str, Meeting]]:
    """What each side's search gains against the other's best mix, and how the game goes with what was found."""
    rows: list[tuple[Cell, ...]] = []
    verdicts, played, draws = {}, list(best), False
    for side, team in enumerate(teams):
        if contest.players[side] != SCRIPT:
            continue
        start = max(best[side], key=best[side].__getitem__)
        found = search.strongest(contest, side, start, best[1 - side], games)
        plays = list(dict.fromkeys([start, found]))
        met = search.facing(contest, side, plays, best[1 - side], games * CONFIRMING, luck=2)
        before, after = met[0], met[-1]
        draws |= any(each.wins[2].value >= fight.COMMON_DRAWS for each in (before, after))
        margin = normal_quantile(0.975) * math.hypot(before.error, after.error)  # there are two searches
        stronger = (after.lead - before.lead) * (-1) ** side > margin
        verdict = "stronger" if stronger else "not clearly stronger" if found.weights else "nothing better found"
        rates = (each.wins[whose] for whose in (side, 1 - side) for each in (before, after))
        rows.append((team, start.tactic, found.changes or None, *rates, verdict))
        if stronger:
            verdicts[f"only {team} plays {found.tactic} with {found.changes}"], played[side] = after, {found: 1}
    if len(verdicts) == 2:
        [verdicts["each plays the strongest weights found"]] = contest.meet(
            [(played[0], played[1])], games * CONFIRMING, luck=3
        )
    columns = [
        *map(Column, ("side", "tactic", "changes")),
        Column("before", "share", "wins before"),
        Column("after", "share", "wins after"),
        Column("loss_before", "share", "loses before", shown=draws),
        Column("loss_after", "share", "loses after", shown=draws),
        Column("verdict"),
    ]
    return Table("A search over weights, against the other side's best mix, tried on new luck", columns, rows), verdicts


def _verdicts(verdicts: Mapping[str, Meeting], sides: Sequence[str]) -> Table:
    outcomes = range(len(sides) + 1)
    rows: list[tuple[Cell, ...]] = [(when, *map(each.win, outcomes), each.n) for when, each in verdicts.items()]
    columns = [
        Column("when"),
        *(Column(fight.win_column(place), "share", does(side, "wins")) for place, side in enumerate(sides)),
        Column("draw", "share", "draws", shown=any(each.win(len(sides)).value for each in verdicts.values())),
        Column("n", "count", shown=False),
    ]
    return Table("Who wins, on new luck", columns, rows)


def _headline(at_best: Meeting, sides: Sequence[str], best: Sequence[Mix], names: Names) -> str:
    plays = [
        listed(names.tactic(play.tactic) + f" {share:.0%}" * (len(mix) > 1) for play, share in mix.items())
        for mix in best
    ]
    *wins, draws = map(at_best.win, range(len(sides) + 1))
    drawn = f", with {percent(draws)} drawn" if draws.value >= fight.COMMON_DRAWS else ""
    if len(sides) == 2:
        first, second = (f"{side} ({play})" for side, play in zip(sides, plays, strict=True))
        score = f"{does(first, 'wins')} {percent(wins[0])} and {second} {percent(wins[1])}"
        return f"With the best of the file's tactics, {score}{drawn}."
    others = (f"{side} {percent(win)}" for side, win in zip(sides[1:], wins[1:], strict=True))
    score = f"{listed([does(sides[0], f'wins {percent(wins[0])}'), *others])}{drawn}"
    if plays[0] == plays[1]:
        return f"When every team plays {plays[0]}, the best of the file's tactics, {score}."
    return (
        f"With the best of the file's tactics, {score}. That is {plays[0]} for {sides[0]}, and {plays[1]} for the rest."
    )


def _temptation(cells: Mapping[tuple[str, str], Meeting], ways: Sequence[str], common: Play, names: Names) -> str:
    """What one team would gain by leaving the tactic that all play."""
    wins = {name: cells[name, common.tactic].wins[0] for name in ways}
    best = max(wins, key=wins.__getitem__)
    if not wins[best].exceeds(wins[common.tactic]):
        return " No team surely gains by switching alone."
    return f" But one that switches alone to {names.tactic(best)} wins {percent(wins[best])}."


def _notes(
    tables: Mapping[str, Table],
    cells: Mapping[tuple[str, str], Meeting],
    matchup: Matchup,
    ways: Sequence[Sequence[str]],
) -> list[str]:
    notes = [
        f"Warning: {row['tactic']} dominates for {row['side']}, so that side has no real choice of tactic."
        for row in named_table(tables["mix"], matchup.game.names).records()
        if row["dominates"]
    ]
    if any(share.high - share.low > 0.5 for share in tables["mix"]["share"]):
        notes.append(
            "A share with a wide range is that of a tactic which does about as well as another against the mix."
        )
    played = {pair: cell.parts[0][1] for pair, cell in cells.items()}
    has_yardstick = len(played) > len(ways[0]) * len(ways[1])
    notes += grids.size_note(list(played.values()), "pair of tactics", bare=True)
    notes += grids.draws_note([played[pair] for pair in product(ways[0], ways[1])], ", random aside" * has_yardstick)
    if has_yardstick:
        notes.append("random is a yardstick, and has no part in the best mix.")
    if len(matchup.sides) > 2:
        others = counted(len(matchup.sides) - 1, "other team")
        notes.append(f"The {others} play alike. Where they are named together, wins are the mean for one of them.")
    return notes
