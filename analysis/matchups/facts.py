"""What can be told of a matchup without playing it."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any, cast

from fairfight.sim.gamefile.sides import SIDE_LETTERS, Side
from fairfight.sim.gamefile.special.in_play import InPlay
from fairfight.sim.gamefile.vocabulary import vocabulary
from fairfight.sim.matchups.bout import Bout
from fairfight.sim.matchups.matchup import Matchup
from fairfight.sim.matchups.run_of_fights import RunOfFights
from fairfight.sim.matchups.skirmish import Skirmish


def is_skirmish(matchup: Matchup) -> bool:
    return "scenario" in matchup.setup()


def fights_of(matchup: Matchup) -> Sequence[Matchup]:
    """Those of a run, or else itself."""
    return matchup.fights if isinstance(matchup, RunOfFights) else [matchup]


def map_seed(matchup: Matchup) -> int | None:
    """That of its first random map, if it has any."""
    return next((it.map_seed for it in fights_of(matchup) if isinstance(it, Skirmish) and it.has_a_random_map), None)


def scenery_of(skirmish: Matchup) -> dict[str, Any]:
    """Its table, as JSON values."""
    scenery = asdict(cast(Any, skirmish).scenery())
    return scenery | {"structures": sorted(scenery["structures"])}


def fewest_of(matchup: Matchup, side: int, unit: str) -> int:
    """1 if the side would have nobody without this unit in some fight, or else 0."""
    return int(any(all(squad.unit == unit for squad in it.sides[side].squads) for it in fights_of(matchup)))


def side_names(matchup: Matchup) -> list[str]:
    return told_apart([side.name for side in matchup.sides])


def sides_called(matchup: Matchup) -> list[str]:
    """For sentences and headings. `side_names` are the keys, for cells."""
    return list(map(matchup.game.names.side, side_names(matchup)))


def side_counts(matchups: Iterable[Matchup]) -> list[int]:
    """Each number of sides that any of them has, which says what an even share is."""
    return sorted({len(matchup.sides) for matchup in matchups})


def told_apart(names: list[str]) -> list[str]:
    """Sides' names, with their letters if any are alike."""
    return names if len(set(names)) == len(names) else [f"{n} ({SIDE_LETTERS[i]})" for i, n in enumerate(names)]


def team_name(side: Side) -> str:
    """Without the tactic that follows it in brackets. A side that is no team has none."""
    return side.title.rpartition(" (")[0] or side.title


def team_names(matchup: Matchup) -> list[str]:
    """For a question in which the sides' tactics or players vary."""
    return told_apart([team_name(side) or side.name for side in matchup.sides])


def in_play(matchup: Matchup) -> InPlay:
    return InPlay(matchup.whole_game, (squad for side in matchup.sides for squad in side.squads))


def units_in(matchup: Matchup) -> list[str]:
    """Those of the file's `[units]`, with any that can be summoned."""
    return [unit for unit in in_play(matchup).units if unit in matchup.game.file.units]


def owners_of(matchup: Matchup, unit: str) -> list[str]:
    """The letters of the sides that have this unit."""
    sides = zip(SIDE_LETTERS, matchup.sides, strict=False)
    return [letter for letter, side in sides if any(squad.unit == unit for squad in side.squads)]


def weapons_in(matchup: Matchup) -> list[str]:
    return in_play(matchup).weapons


def names_read(matchup: Matchup) -> set[str] | None:
    """The stats, rulings and settings that a standard bout can read. None for any other matchup."""
    if not isinstance(matchup, Bout):
        return None
    has_reach = any(weapon.reach is not None for squad in matchup.plan.squads for weapon in squad.troop.weapons)
    game, words = matchup.game, vocabulary(matchup.game)
    read = {*words.read, *game.special.abilities, "count"}
    return read | {"range"} if matchup.settings.moves or has_reach or words.abilities_measure else read


def telling_range(matchup: Matchup) -> float | None:
    """How far apart the sides start, if that can matter."""
    distance, read = matchup.setup().get("range"), names_read(matchup)
    return distance if isinstance(distance, int | float) and (read is None or "range" in read) else None


def at_range(bouts: Iterable[Matchup]) -> str:
    """Such as " at range 6", to follow a verdict on bouts that start alike. Nothing if range cannot matter to them."""
    distance = next((each for each in map(telling_range, bouts) if each is not None), None)
    return "" if distance is None else f" at range {distance:g}"
