"""Applying what a question suggests, given as `--set` would take it."""

from collections.abc import Mapping

from fairfight._studio.editing import grid
from fairfight._studio.editing.draft import Draft
from fairfight.analysis.matchups.choosing import is_for_sides
from fairfight.analysis.questions.tune.writing import copy_of
from fairfight.sim.errors import InputError
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.checking import Value, renumbered


def apply(draft: Draft, changes: Mapping[str, Value]) -> None:
    """A stat or an ability of a unit or a weapon is changed where the grid would change it, which may be a sheet."""
    game, rows = draft.game, list[tuple[tuple[str, ...], Value]]()
    for path, value in changes.items():
        if is_for_sides(game, path):
            raise InputError(f"{path} belongs to one side of a fight", "Change that fight's sides instead.")
        key = () if path in game.rulings else game.key_of(path)
        if key[:1] in (("units",), ("weapons",), ("upgrades",)):
            rows.append((key, value))
        else:
            game = game.changed(path, value)
    if game.changes:
        draft.start_from(copy_of(game, draft.snapshot.path.parent))
    for (section, name, *column), value in rows:
        if column[0] == "abilities" and column[1:]:
            grid.give_ability(draft, section, name, renumbered(column[1], value), is_taken_away=False)
        else:
            stat, stats = ".".join(column), draft.game.stats(name) if section == "units" else {}
            stat = it if (it := plain_name(str(stats.get(stat)))) in stats else stat  # as under cost = "points"
            grid.set_cells(draft, section, {name: {stat: grid.shown(value)}})
