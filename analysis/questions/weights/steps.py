"""Every step up or down that can be taken in a matchup, and every ability taken away. Each is by one side alone."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Literal

from fairfight.analysis.matchups.stats import Stat, is_named, stats_of
from fairfight.analysis.matchups.steps import stepped
from fairfight.analysis.playing.off_the_die import OFF_THE_DIE, is_off_the_die
from fairfight.analysis.playing.sampling import Sampling
from fairfight.analysis.playing.trying import if_legal, set_up
from fairfight.analysis.wording import written
from fairfight.sim.errors import InputError, unknown
from fairfight.sim.formula.syntax import plain_name, plain_path
from fairfight.sim.gamefile.game import Value
from fairfight.sim.matchups.matchup import Matchup


@dataclass(frozen=True)
class Step:
    stat: str
    path: str
    side: str
    old: Value
    new: Value
    direction: Literal["down", "up", "without"]
    matchup: Matchup
    off_the_die: bool
    ability: str = ""
    """That which its unit or weapon has by this stat."""

    @property
    def called(self) -> str:
        return self.matchup.game.names.stat(self.stat)

    def in_words(self) -> str:
        if self.direction == "without":
            return f"{self.called} taken away"
        return f"{self.called} {written(self.old)} to {written(self.new)}{OFF_THE_DIE * self.off_the_die}"


def steps_of(matchup: Matchup, sampling: Sampling, only: Collection[str] | None) -> tuple[list[Step], list[str]]:
    """The steps, and the stats that have none. `only` names units, stats, or stats of units."""
    set_up(matchup, sampling)
    asked = list(map(plain_path, only or ()))
    stats = list(stats_of(matchup, {part for name in asked for part in name.split(".")}))
    for name in asked:
        if not any(_is_asked_for(stat, name) for stat in stats):
            raise unknown("stat in this fight called", name, [stat.name for stat in stats])
    steps, unstepped = [], []
    for stat in (stat for stat in stats if not asked or any(_is_asked_for(stat, name) for name in asked)):
        if own := list(_steps(matchup, stat, sampling)):
            steps += own
        elif stat.value is None or not (stat.path.startswith("weapons.") or _is_another_stat(matchup, stat)):
            unstepped.append(stat.name)
    if not steps:
        raise InputError("none of these stats has a printable step", "Try values of your own with sweep.")
    return steps, unstepped


def _is_asked_for(stat: Stat, name: str) -> bool:
    return is_named(stat.path, name) or (name == "abilities" and bool(stat.ability))


def _is_another_stat(matchup: Matchup, stat: Stat) -> bool:
    """As in `health = "wounds"`. That one has the step."""
    return isinstance(stat.value, str) and plain_name(stat.value) in matchup.game.stat_names


def _steps(matchup: Matchup, stat: Stat, sampling: Sampling) -> Iterator[Step]:
    """Steps are ranked against each other, so every whole number takes the same one."""
    last, what = stat.path.rpartition(".")[2], (stat.name, stat.path, stat.side, stat.value)
    is_gone_at_0 = stat.ability or (
        stat.path.startswith(("abilities.", "skirmish.abilities.")) and last in ("times", "targets")
    )
    for way in (-1, 1):
        is_count = last == "count" and stat.value is not None
        new = stat.value + way if is_count else stepped(stat.value, way, last, fives=False)
        if new is not None and (new or not is_gone_at_0) and (changed := if_legal(matchup, {stat.path: new}, sampling)):
            off = is_off_the_die(changed, stat.path, stat.value, new, sampling)
            yield Step(*what, new, "up" if way > 0 else "down", changed, off, stat.ability)
    none = False if stat.value is True else 0
    if stat.ability and stat.value and (changed := if_legal(matchup, {stat.path: none}, sampling)):
        yield Step(*what, none, "without", changed, False, stat.ability)
