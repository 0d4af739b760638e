"""Writing a matchup as it has been changed to a copy of its game file."""

from pathlib import Path
from typing import Any

from fairfight.analysis.files import check_writable, write_whole
from fairfight.analysis.matchups.facts import is_skirmish
from fairfight.analysis.questions.tune.writing import copy_of
from fairfight.sim.errors import InputError, Place
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.matchups.matchup import Matchup

KEPT_AS = "explored"


def keep(matchup: Matchup, one_sided: list[str], path: Path) -> None:
    """Stats and rulings are changed where they stand. Head counts, the range and tactics go in a new matchup, and so
    do the `one_sided` changes of a bout."""
    import tomlkit

    check_writable(path)
    if is_skirmish(matchup) and (stats := [it for it in one_sided if not it.endswith(".tactic")]):
        cause = f"{stats[0]} belongs to one team's army, which this cannot write"
        fix = "Save it as .json, or explore the stat for every team, with vary= and UNIT.STAT."
        raise InputError(cause, fix, Place(str(path)))
    document = tomlkit.parse(copy_of(matchup.game, path.parent))
    section = next((key for key in document if plain_name(key) == "matchups"), "matchups")
    fight: Any = tomlkit.inline_table()
    fight.update({key: it for key, it in matchup.setup().items() if key != "swap_seats" and it is not None})
    document.setdefault(section, tomlkit.table())[KEPT_AS] = fight
    write_whole(path, tomlkit.dumps(document).encode(), overwrite=False)
