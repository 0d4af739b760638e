"""Everything in a matchup that a designer might turn up or down, each with the values worth trying."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from fairfight.analysis.matchups.facts import fewest_of, names_read, owners_of, team_name, units_in, weapons_in
from fairfight.analysis.matchups.special import special_name, special_numbers
from fairfight.analysis.matchups.stats import own_stats, stat_name, unit_stats, weapon_stats
from fairfight.analysis.matchups.steps import stepped
from fairfight.analysis.matchups.variations import Variation
from fairfight.analysis.wording import listed
from fairfight.sim import limits
from fairfight.sim.errors import InputError
from fairfight.sim.formula.syntax import plain_path
from fairfight.sim.gamefile.game import Game, Value
from fairfight.sim.gamefile.sides import SIDE_LETTERS, Squad
from fairfight.sim.gamefile.special.gathering import in_its_section
from fairfight.sim.matchups.engines import engine_of
from fairfight.sim.matchups.matchup import Matchup

FEWEST_STEPS, MOST_STEPS = 5, 25
"""Each way from where a slider starts."""
USUAL_RANGE = 12
THE_FIGHT, SPECIAL = "The fight", "Special rules"


class Slider(NamedTuple):
    path: str
    """As `--set` takes it."""
    label: str
    group: str
    """Its side, `THE_FIGHT` or `SPECIAL`."""
    values: Sequence[Value]
    start: Value
    ordered: bool = True
    """False for a choice among words."""
    about: str = ""
    words: Sequence[str] = ()
    """For each of the `values`, where those are keys."""


def sliders(matchup: Matchup) -> list[Slider]:
    """Head counts, stats and tactics side by side; then the range, weapons, rulings and special rules. A bout has
    none that it does not read."""
    every, read = _every_slider(matchup), names_read(matchup)
    return [
        slider
        for slider in every
        if len(slider.values) > 1
        and (read is None or slider.group == SPECIAL or slider.path.rpartition(".")[2] in read)
    ]


def chosen_sliders(matchup: Matchup, variations: Sequence[Variation]) -> list[Slider]:
    """Only these, over their own values. Each starts where the matchup has it, if that is among them."""
    usual = {_meaning(matchup, slider.path): slider for slider in _every_slider(matchup)}
    chosen = []
    for path, values in variations:
        slider = usual.get(_meaning(matchup, path)) or Slider(
            path, matchup.game.names.stat(path), THE_FIGHT, values, values[0]
        )
        start = next((value for value in values if value == slider.start), values[0])
        words = [matchup.game.names.value(path, value) for value in values]
        chosen.append(slider._replace(path=path, values=values, start=start, words=words))
    return chosen


def _meaning(matchup: Matchup, path: str) -> str:
    """The same for `naught.armour` and `A.Naught.armour`, if only that side has naughts."""
    plain = plain_path(path)
    letter, _, rest = plain.partition(".")
    owners = owners_of(matchup, rest.partition(".")[0])
    return rest if owners == [letter] else plain.removeprefix("weapons.").removeprefix("abilities.")


def _every_slider(matchup: Matchup) -> Iterator[Slider]:
    game, setup, names = matchup.game, matchup.setup(), matchup.game.names
    for side in range(len(matchup.sides)):
        name = _group(matchup, side)
        if isinstance(tactics := setup.get("tactics"), list):
            known = list(dict.fromkeys([*engine_of(game).tactics(game), tactics[side]]))
            path, words = f"{SIDE_LETTERS[side]}.tactic", list(map(names.tactic, known))
            yield Slider(path, "tactic", name, known, tactics[side], ordered=False, words=words)
        yield from _side_sliders(matchup, side, name)
    if isinstance(distance := setup.get("range"), int | float):
        yield Slider("range", "range", THE_FIGHT, _ranges(matchup, distance), distance)
    for unit in (unit for unit in units_in(matchup) if not owners_of(matchup, unit)):  # it is summoned
        for stat, value in unit_stats(game, unit).items():
            label = names.stat(f"{game.label(unit)}.{stat}")
            yield Slider(stat_name(game, unit, stat, None), label, THE_FIGHT, _around(value, stat), value)
    for weapon in weapons_in(matchup):
        for stat, value in weapon_stats(game, weapon).items():
            label = names.stat(f"weapons.{game.document.spelling('weapons', weapon)}.{stat}")
            yield Slider(f"weapons.{weapon}.{stat}", label, THE_FIGHT, _around(value, stat), value)
    for name, ruling in game.file.rulings.items():
        choices = list(dict.fromkeys([*ruling.alternatives, game.rulings[name]]))
        answers = [names.answer(name, choice) for choice in choices]
        yield Slider(name, names.question(name), THE_FIGHT, choices, game.rulings[name], False, ruling.why, answers)
    for key, value in special_numbers(matchup).items():
        which = game.special.part_in_words(key)
        label = names.stat(".".join(in_its_section(key)[1 : -1 if which else None]))
        label += f" ({value})" * bool(which)
        yield Slider(special_name(game, key), label, SPECIAL, _around(value, key[-1]), value, about=which)


def _group(matchup: Matchup, side: int) -> str:
    """Without the head counts and tactic, which the sliders change."""
    names, own = matchup.game.names, matchup.sides[side]
    units = dict.fromkeys(names.unit(squad.label, 2) for squad in own.squads)
    return f"Side {SIDE_LETTERS[side]}: {names.side(team_name(own)) if own.title else listed(units)}"


def _side_sliders(matchup: Matchup, side: int, name: str) -> Iterator[Slider]:
    """A stat in which the side's squads of one unit differ has no slider, since one value would replace them all."""
    game, squads = matchup.game, matchup.sides[side].squads
    units = [unit for unit in dict.fromkeys(squad.unit for squad in squads) if unit in game.file.units]
    for unit in units:
        own = [squad for squad in squads if squad.unit == unit]
        first, *others = (_stats(game, squad) for squad in own)
        for stat, value in first.items():
            if any(other.get(stat) != value for other in others):
                continue
            apart = len(owners_of(matchup, unit)) > 1 or any(stat in dict(squad.changes) for squad in own)
            path = stat_name(game, unit, stat, side if apart else None)
            label = game.names.stat(f"{game.label(unit)}.{stat}" if len(units) > 1 else stat)
            if stat == "count":
                counts = [count for count in _around(value, stat) if count or not fewest_of(matchup, side, unit)]
                yield Slider(path, f"{label} (each squad)" if others else label, name, counts, value)
            else:
                yield Slider(path, label, name, _around(value, stat), value)


def _stats(game: Game, squad: Squad) -> dict[str, Any]:
    """Those of one part of the unit, such as `belly.dice` and `belly.tough`, stand together."""
    stats = {"count": squad.count} | unit_stats(game, squad.unit, game.stats(squad.unit)) | own_stats(game, squad)
    parts = [stat.rpartition(".")[0] for stat in stats]
    return dict(sorted(stats.items(), key=lambda item: parts.index(item[0].rpartition(".")[0])))


def _around(value: Any, stat: str) -> list[Value]:
    """Printable steps either way: for a number, to about twice it. A formula has only itself."""
    size = math.ceil(abs(value)) if isinstance(value, int | float) else 0
    reach = min(MOST_STEPS, max(FEWEST_STEPS, size))
    steps = (stepped(value, step, stat) if step else value for step in range(-reach, reach + 1))
    values = [each for each in dict.fromkeys(steps) if each is not None]
    least, most = -math.inf if size and value < 0 else 0, limits.FIGURES if stat == "count" else math.inf
    return [each for each in values if isinstance(each, str) or least <= each <= most]


def _ranges(matchup: Matchup, now: float) -> list[Value]:
    """Out to the longest reach that is written as a number."""
    reaches = (matchup.game.file.weapons[weapon].stats.get("reach") for weapon in weapons_in(matchup))
    furthest = math.ceil(max([USUAL_RANGE, 2 * now, *(each for each in reaches if isinstance(each, int | float))]))
    distances = sorted({*range(0, furthest + 1, math.ceil(furthest / (2 * MOST_STEPS))), now})
    return [distance for distance in distances if _allows(matchup, distance)]


def _allows(matchup: Matchup, distance: float) -> bool:
    try:
        matchup.changed("range", distance)
    except InputError:
        return False
    return True
