"""What factions and upgrades say that no list would obey."""

import re
from collections.abc import Iterable, Iterator

from fairfight.sim.errors import InputError
from fairfight.sim.gamefile.factions import FACTION
from fairfight.sim.gamefile.game import Game


def idle_in_lists(game: Game) -> Iterator[InputError]:
    factions, file, place = game.factions, game.file, game.document.place
    is_cut_down = 2 * sum(bool(factions.of(it)) for it in file.units) < len(file.units)  # and so on purpose
    yield from (it for it in factions.idle() if not (is_cut_down and it.place.key.startswith("units.")))
    for first, second in _near_twins(factions.units):
        typed, other = factions.label(first), factions.label(second)
        fix = "Spell them alike."
        fix += " A unit's faction loses any apostrophe: put that back under [names]." * ("'" in typed)
        key = ("factions", second) if second in file.factions else ("units", factions.units[second][0], FACTION)
        yield InputError(f'"{typed}" and "{other}" are two factions', fix, place(*key))
    slots = {it.slot: name for name, it in file.upgrades.items() if it.slot}
    for first, second in _near_twins(slots):
        cause = f'"{first}" and "{second}" are two slots'
        yield InputError(cause, "Spell them alike.", place("upgrades", slots[second], "slot"))


def _near_twins(names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Those that differ only in apostrophes, spaces or full stops."""
    firsts: dict[str, str] = {}
    for name in names:
        if (first := firsts.setdefault(re.sub(r"['\u2019._ ]", "", name), name)) != name:
            yield first, name
