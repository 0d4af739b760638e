"""What an expert never or always uses, and what it costs to go without."""

from collections.abc import Iterator, Sequence

from fairfight.analysis.answer import Cell, Column, Estimate, Table
from fairfight.analysis.estimates import intervals
from fairfight.analysis.estimates.differences import Difference, real_among
from fairfight.analysis.matchups.facts import fewest_of
from fairfight.analysis.playing.trying import if_legal
from fairfight.analysis.questions.skill.meetings import Meetings
from fairfight.sim.gamefile.players import EXPERT
from fairfight.sim.gamefile.sides import SIDE_LETTERS
from fairfight.sim.matchups.matchup import Matchup
from fairfight.sim.matchups.training.schooling import as_taught
from fairfight.sim.matchups.training.watching import Use, Watch

WATCHED = 200
RARELY = 0.02
"""Of its chances. What is taken less often than this is never used, and what is passed up less often always is."""
MOST_TRIED = 12
"""Of abilities, and of units, for each side."""

Row = tuple[str, str, Use | None, Difference]


def uses(meetings: Meetings) -> dict[str, Table]:
    """Between experts. Nobody is trained again for the loss, so each cost is the most that it would be."""
    matchup, abilities, units = meetings.matchup, list[Row](), list[Row]()
    base = as_taught(matchup)
    for side in meetings.telling_sides:
        watch = Watch(matchup, [EXPERT], side, meetings.sampling.seed, meetings.whole(WATCHED))
        offered, picked = dict(list(watch.abilities().items())[:MOST_TRIED]), watch.activations()
        without = dict(list(_without_units(base, side, meetings))[:MOST_TRIED])
        variants = [*(as_taught(matchup, forbidden=(side, name)) for name in offered), *without.values()]
        found = iter(meetings.shifts(base, variants, share=0.5) if variants else ())
        name, game = meetings.sides[side], matchup.game
        abilities += [(name, ability, use, next(found).of_side(side)) for ability, use in offered.items()]
        units += [(name, game.label(unit), picked.get(unit), next(found).of_side(side)) for unit in without]
    return {
        "abilities": _table("Abilities that an expert can choose to use", "ability", "if forbidden", abilities),
        "units": _table("Units in an expert's hands", "unit", "if left out", units),
    }


def _without_units(base: Matchup, side: int, meetings: Meetings) -> Iterator[tuple[str, Matchup]]:
    for unit in dict.fromkeys(squad.unit for squad in base.sides[side].squads):
        if unit in base.game.file.units and not fewest_of(base, side, unit):
            fewer = if_legal(base, {f"{SIDE_LETTERS[side]}.{unit}.count": 0}, meetings.sampling)
            yield from [(unit, fewer)] if fewer else ()


def _table(title: str, thing: str, loss: str, found: Sequence[Row]) -> Table:
    rows: list[tuple[Cell, ...]] = []
    for (side, name, use, change), is_real in zip(found, real_among([row[-1] for row in found]), strict=True):
        share = _share(use) if use else None
        verdict = share and ("never" if share.value < RARELY else "always" if share.value > 1 - RARELY else "sometimes")
        rows.append((side, name, share, verdict, change.change, is_real))
    is_chosen = any(row[2] for row in rows)
    columns = [
        *map(Column, ("side", thing)),
        Column("taken", "share", "picked when it can be", shown=is_chosen),
        Column("used", shown=is_chosen),
        Column("change", "points", f"wins {loss}, in points"),
        Column("real", title="sure"),
    ]
    return Table(title, columns, rows, shown=bool(rows))


def _share(use: Use) -> Estimate:
    """The chances of one game go together, and count as one."""
    return intervals.share(use.taken / use.offered * use.games, use.games)
