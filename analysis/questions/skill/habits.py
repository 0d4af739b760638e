"""Exploits: the habits of an expert that gain on the scripts, each tried by itself."""

from collections.abc import Iterator
from typing import NamedTuple

from fairfight.analysis.answer import Cell, Column, Table
from fairfight.analysis.estimates.differences import real_among
from fairfight.analysis.playing.shifts import Shift
from fairfight.analysis.questions.skill.meetings import Meetings
from fairfight.analysis.questions.skill.uses import WATCHED
from fairfight.analysis.questions.skill.words import in_words
from fairfight.analysis.wording import opening
from fairfight.sim.gamefile.players import EXPERT, SCRIPT
from fairfight.sim.matchups.training.schooling import as_taught
from fairfight.sim.matchups.training.watching import Departure, Watch

MOST_SCREENED, MOST_CONFIRMED = 10, 3
"""For each side."""
LEAST_GAIN = 0.02


class _Tried(NamedTuple):
    side: int
    departure: Departure
    shift: Shift
    watch: Watch


def habits(meetings: Meetings) -> Table:
    """The best script is given one habit at a time. Those that seem to gain most are measured again, on new luck."""
    tried = [each for side in meetings.telling_sides for each in _tried(meetings, side)]
    tried.sort(key=lambda each: -each.shift.of_side(each.side).change.value)
    gains, rows = [each.shift.of_side(each.side) for each in tried], list[tuple[Cell, ...]]()
    for (side, departure, shift, watch), (gain, _), is_real in zip(tried, gains, real_among(gains), strict=True):
        if is_real and gain.value >= LEAST_GAIN:
            game, name = meetings.matchup.game, meetings.sides[side]
            words, cue = in_words(departure, meetings.matchup.whole_game, game.names.side(name))
            moments = departure.moments[cue] if cue else max(departure.moments.values(), key=len)
            number, round = next((it for it in moments if watch.winners[it[0]] == side), moments[0])
            wins, players = (shift.before.win(side), shift.after.win(side)), meetings.seats(side, EXPERT, SCRIPT)
            rows.append((name, opening(words), *wins, gain, ",".join(players), number, round, shift.after.n))
    columns = [
        *map(Column, ("side", "habit")),
        Column("before", "share", "wins without it"),
        Column("after", "share", "wins with it"),
        Column("change", "points", "gain, in points"),
        Column("players", shown=False),
        *(Column(name, "count", shown=False) for name in ("number", "round", "n")),
    ]
    return Table("What the scripts miss: each habit by itself, against the script", columns, rows, shown=bool(rows))


def _tried(meetings: Meetings, side: int) -> Iterator[_Tried]:
    matchup, players = meetings.matchup, meetings.seats(side, EXPERT, SCRIPT)
    watch = Watch(matchup, players, side, meetings.sampling.seed, meetings.whole(WATCHED))
    found = sorted(watch.departures(), key=lambda each: -each.departures)[:MOST_SCREENED]
    if not found:
        return
    base = as_taught(matchup, players, habits=frozenset())
    variants = [as_taught(matchup, players, habits=frozenset({each.habit})) for each in found]
    screened = [it.of_side(side).change.value for it in meetings.shifts(base, variants, share=0.5, luck=1)]
    best = sorted(range(len(found)), key=lambda at: -screened[at])[:MOST_CONFIRMED]
    for at, shift in zip(best, meetings.shifts(base, [variants[at] for at in best], share=2, luck=2), strict=True):
        yield _Tried(side, found[at], shift, watch)
