"""Every step up or down that can be taken in a matchup. Each is taken by one side alone."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from fairfight.analysis.matchups.steps import if_legal, is_named, plain_path, set_up, stepped, unit_stats, weapons_in
from fairfight.analysis.playing.sampling import Sampling
from fairfight.analysis.tables import fight
from fairfight.analysis.wording import written
from fairfight.sim.errors import InputError, unknown
from fairfight.sim.gamefile.game import Value
from fairfight.sim.gamefile.sides import SIDE_LETTERS
from fairfight.sim.matchup import Matchup


class Stat(NamedTuple):
    name: str
    """As `--set` takes it."""
    path: str
    side: str
    """The name of the side that has it. A weapon's stat is everyone's, and has none."""
    value: Any


@dataclass(frozen=True)
class Step:
    stat: str
    path: str
    side: str
    old: Value
    new: Value
    up: bool
    matchup: Matchup

    def in_words(self) -> str:
        return f"{self.stat} {written(self.old)} to {written(self.new)}"


def steps_of(matchup: Matchup, sampling: Sampling, only: Collection[str] | None) -> tuple[list[Step], list[str]]:
    """The steps, and the stats that have none. `only` names units, stats, or stats of units."""
    set_up(matchup, sampling)
    asked = list(map(plain_path, only or ()))
    stats = list(stats_of(matchup, {name.rpartition(".")[2] for name in asked}))
    for name in asked:
        if not any(is_named(stat.path, name) for stat in stats):
            raise unknown("stat in this fight called", name, [stat.name for stat in stats])
    steps, unstepped = [], []
    for stat in (stat for stat in stats if not asked or any(is_named(stat.path, name) for name in asked)):
        if own := list(_steps(matchup, stat, sampling)):
            steps += own
        elif stat.value is None or not stat.path.startswith("weapons."):
            unstepped.append(stat.name)
    if not steps:
        raise InputError("none of these stats has a printable step", "Try values of your own with sweep.")
    return steps, unstepped


def _steps(matchup: Matchup, stat: Stat, sampling: Sampling) -> Iterator[Step]:
    last = stat.path.rpartition(".")[2]
    for way in (-1, 1):
        new = stat.value + way if last == "count" and stat.value is not None else stepped(stat.value, way, last)
        if new is not None and (changed := if_legal(matchup, {stat.path: new}, sampling)):
            yield Step(stat.name, stat.path, stat.side, stat.value, new, way > 0, changed)


def stats_of(matchup: Matchup, asked: Collection[str]) -> Iterator[Stat]:
    """A stat has no value if the side's squads of that unit differ in it."""
    game, names = matchup.game, fight.side_names(matchup)
    for side in range(1 if _is_mirror(matchup) else len(matchup.sides)):
        letter, squads = SIDE_LETTERS[side], matchup.sides[side].squads
        for unit in dict.fromkeys(squad.unit for squad in squads if squad.unit in game.file.units):
            own = [squad for squad in squads if squad.unit == unit]
            shared = sum(any(squad.unit == unit for squad in other.squads) for other in matchup.sides) > 1
            usual = unit_stats(game, unit, {*asked, *(stat for squad in own for stat, _ in squad.changes)})
            rows = [{"count": squad.count} | usual | dict(squad.changes) for squad in own]
            for stat in dict.fromkeys([*usual, "count"]):
                value = rows[0][stat] if all(row[stat] == rows[0][stat] for row in rows) else None
                apart = shared or any(stat in dict(squad.changes) for squad in own)
                name = f"{letter}." * apart + f"{game.label(unit)}.{stat}"
                yield Stat(name, f"{letter}.{unit}.{stat}", names[side], value)
    for weapon in weapons_in(matchup):
        for stat, value in game.file.weapons[weapon].stats.items():
            yield Stat(f"{game.document.spelling('weapons', weapon)}.{stat}", f"weapons.{weapon}.{stat}", "", value)


def _is_mirror(matchup: Matchup) -> bool:
    """Then the other sides' steps would only repeat the first's."""
    tactics = matchup.setup().get("tactics")
    same_tactics = isinstance(tactics, list) and len(set(tactics)) == 1
    return matchup.games_per_sample > 1 and same_tactics and len({side.squads for side in matchup.sides}) == 1
