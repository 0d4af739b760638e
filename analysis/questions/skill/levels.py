"""The ladder of players, and the verdict at each rung of it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from fairfight.analysis.answer import Cell, Column, Estimate, Table
from fairfight.analysis.estimates.differences import unpaired
from fairfight.analysis.playing.played import Played
from fairfight.analysis.questions.skill.meetings import Meetings
from fairfight.analysis.tables.fight import leader, win_column
from fairfight.analysis.wording import does, percent
from fairfight.sim.gamefile.players import EXPERT, MASTER, SCRIPT

MOVED = 0.05
"""A share that has surely changed by less than this is not remarked on."""


def ladder(meetings: Meetings, rungs: Sequence[str]) -> Table:
    """Each player against the one below, and a master against the script too."""
    pairs = [*((better, worse) for worse, better in pairwise(rungs)), *[(MASTER, SCRIPT)] * (MASTER in rungs)]
    rows: list[tuple[Cell, ...]] = []
    for pair in pairs:
        win, loss, draw, n = meetings.duel(*pair)
        skill = Estimate(win.value - loss.value, win.low - loss.high, win.high - loss.low)
        rows.append((*pair, win, loss, draw, skill, n))
    columns = [
        *map(Column, ("player", "opponent")),
        *(Column(name, "share", title) for name, title in (("win", "wins"), ("loss", "loses"), ("draw", "draws"))),
        Column("skill", "points", "its lead, in points"),
        Column("n", "count", "games"),
    ]
    return Table("The ladder: each player takes each side in turn", columns, rows)


def levels(met: Mapping[str, Played], sides: Sequence[str], called: Sequence[str]) -> Table:
    rows: list[tuple[Cell, ...]] = []
    for player, played in met.items():
        wins, best = map(played.win, range(len(sides) + 1)), leader(played, 0)
        rows.append((player, *wins, None if best is None else sides[best], played.first_move, played.rounds, played.n))
    columns = [
        Column("players"),
        *(Column(win_column(place), "share", does(side, "wins")) for place, side in enumerate(called)),
        Column("draw", "share", "draws"),
        Column("winner", title="favourite"),
        Column("first_move", "share", "first mover's share of wins", shown=any(row[-3] for row in rows)),
        Column("rounds", "amount"),
        Column("n", "count", "games"),
    ]
    return Table("The same player on every side", columns, rows)


def changes(met: Mapping[str, Played], called: Sequence[str]) -> Table:
    """What surely differs between experts, or else between masters, from what it is between scripts."""
    found: dict[str, tuple[Cell, ...]] = {}
    for player in (it for it in (EXPERT, MASTER) if it in met):
        for what, flips, sentence, before, after in _changes(met[SCRIPT], met[player], player, called):
            found.setdefault(what, (what, player, flips, sentence, before, after))
    columns = [
        *(Column(name, shown=False) for name in ("what", "players", "flips")),
        Column("change", title="what changes"),
        *(Column(name, "share", shown=False) for name in ("before", "after")),
    ]
    return Table("Under good play", columns, list(found.values()), shown=bool(found))


def _changes(
    before: Played, after: Played, player: str, called: Sequence[str]
) -> Iterator[tuple[str, bool, str, Estimate, Estimate]]:
    def both(old: Estimate, new: Estimate) -> str:
        return f"{percent(old)} when all follow fixed plans, and {percent(new)} between computer {player}s"

    was, now = leader(before, 0), leader(after, 0)
    side = now if now is not None else was
    if side is not None and _has_moved(old := before.win(side), new := after.win(side)):
        verdict = {
            (True, True): "The favourite changes" if was != now else "The favourite stays, by another margin",
            (True, False): "The favourite's lead goes",
            (False, True): "An even fight gets a favourite",
        }[was is not None, now is not None]
        yield "favourite", was != now, f"{verdict}: {does(called[side], 'wins')} {both(old, new)}.", old, new
    if (first := before.first_move) and (later := after.first_move) and _has_moved(first, later):
        sentence = f"Of the games that are not drawn, the first mover wins {both(first, later)}."
        yield "first move", edge_flips(first, later, len(called)), sentence, first, later
    if _has_moved(old := before.draw, new := after.draw):
        sentence = f"Draws are {both(old, new)}."
        yield "draws", False, sentence, old, new


def edge_flips(before: Estimate, after: Estimate, sides: int) -> bool:
    """Whether a seat's share of the wins has surely moved, and is no longer on the same side of even."""
    even = Estimate.exactly(1 / sides)
    was, now = ((share.exceeds(even), even.exceeds(share)) for share in (before, after))
    return was != now and _has_moved(before, after)


def _has_moved(before: Estimate, after: Estimate) -> bool:
    change = unpaired(before, after).change
    return abs(change.value) >= MOVED and not change.low <= 0 <= change.high
