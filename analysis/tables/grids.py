"""What goes with a table of many matchups: their draws, and notes on their sample sizes."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from fairfight.analysis.answer import Column, Table
from fairfight.analysis.playing.played import Played
from fairfight.analysis.tables.fight import COMMON_DRAWS
from fairfight.analysis.wording import at_most, counted, listed, percent
from fairfight.sim.gamefile.names import Names


def draws_table(naming: Sequence[Column], played: Mapping[Any, Played]) -> Table:
    """The draws of many matchups by kind. Each key has a cell for each of the `naming` columns."""
    rows = [
        (*names, ending, each.share(count))
        for names, each in played.items()
        for ending, count in zip(each.matchup.endings, each.tally.results[-1], strict=True)
        if count
    ]
    return Table("Draws", [*naming, Column("ending"), Column("share", "share")], rows, shown=False)


def draws_grid(wins: Table) -> dict[str, Table]:
    """To go under a grid of wins, if draws are common enough to change how that reads."""
    if not wins.grid or max(wins["draw"]).value < COMMON_DRAWS:
        return {}
    grid = (*wins.grid[:2], "draw")
    rows = list(zip(*(wins[name] for name in grid), strict=True))
    return {"draws_grid": Table("How often it is a draw", list(map(wins.column, grid)), rows, grid=grid, view=True)}


def grid_notes(played: Sequence[Played], each: str, *, bare: bool = False) -> list[str]:
    """What a table of many matchups leaves out: sample sizes, kinds of draw, and intervals if its cells are `bare`."""
    return [*size_note(played, each, bare=bare), *draws_note(played)]


def size_note(played: Sequence[Played], each: str, *, bare: bool) -> list[str]:
    if not (sizes := sorted({one.n for one in played if one.n})):
        return []
    games = counted(sizes[-1], "game") if len(sizes) == 1 else f"From {sizes[0]:,} to {sizes[-1]:,} games"
    widest = f" No win rate's margin is over {at_most(max(one.margin for one in played))}."
    return [f"{games} for each {each}, all on the same luck.{widest if bare else ''}"]


def draws_note(played: Sequence[Played], where: str = "") -> list[str]:
    if not (drawn := [one for one in played if one.draw.value]):
        return []
    endings = (one.matchup.endings[ending] for one in drawn for ending in np.flatnonzero(one.tally.results[-1]))
    most = percent(max(one.draw for one in drawn), interval=False)
    return [f"Draws ({listed(dict.fromkeys(endings))}) are nobody's wins, and reach {most}{where}."]


def side_by_side(table: Table, down: str, inside: str, title: str, names: Names) -> Table:
    """A view of a table whose rows each have a `side`, with a column for each."""
    cells = {(row[down], row["side"]): row[inside] for row in table.records()}
    sides, kind = list(dict.fromkeys(table["side"])), table.column(inside).kind
    columns = [
        table.column(down),
        *(Column(f"side_{number}", kind, names.side(side)) for number, side in enumerate(sides, 1)),
    ]
    rows = [(name, *(cells.get((name, side)) for side in sides)) for name in dict.fromkeys(table[down])]
    return Table(title, columns, rows, view=True)
