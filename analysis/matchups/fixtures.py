"""The matchups that stand for a whole game, when a question names none."""

from collections.abc import Collection
from itertools import combinations, islice

from fairfight.analysis.lists.choosing import benched
from fairfight.analysis.matchups.camps import Camps
from fairfight.analysis.matchups.facts import units_in
from fairfight.analysis.matchups.fighters import side_of
from fairfight.analysis.matchups.targets import Target, target
from fairfight.analysis.wording import listed
from fairfight.sim.gamefile.game import Game
from fairfight.sim.gamefile.sides import Side
from fairfight.sim.matchups.engines import engine_of, scenarios_and_runs
from fairfight.sim.matchups.matchup import Matchup

MOST_PAIRS = 28
MOST_NAMED = 7
NOT_SOLVED = "Skirmishes cannot be solved exactly, and are left out."


def named(game: Game) -> list[Target]:
    """The file's matchups, with bands or without."""
    return [target(game, name) for name in game.file.matchups]


def played_by_people(game: Game) -> list[Target]:
    """The same, but for any of a co-operative game that has no band and no hero, as between two of a bestiary."""
    heroes = Camps(game).heroes
    return [it for it in named(game) if it.bands or not heroes or heroes.intersection(units_in(it.matchup))]


def scenarios(game: Game, most: int | None = None) -> list[Target]:
    """Of the first `most`, those that no named matchup plays. Runs of fights come last."""
    played = {each.scenario for each in game.file.matchups.values()}
    return [scenario(game, name) for name in scenarios_and_runs(game)[:most] if name not in played]


def cast(game: Game) -> list[str]:
    """The units that matter: those of its factions and fights, and not the rest of an army book or a bestiary."""
    if not Camps(game).heroes:
        unused = benched(game)
        return [unit for unit in game.file.units if unit not in unused]
    met = {unit for it in (*played_by_people(game), *scenarios(game)) for unit in units_in(it.matchup)}
    return [unit for unit in game.file.units if unit in met or not met]


def scenario(game: Game, name: str) -> Target:
    spelt = game.document.spelling("runs" if name in game.special.runs else "scenarios", name)
    return Target(spelt, engine_of(game).skirmish(game, name, None, True), ())


def pairs(game: Game, units: Collection[str] | None = None) -> list[Target]:
    """Squad against squad, for the first pairs of fighters that can meet, and have one of `units` in them."""
    engine = engine_of(game)
    fighters = engine.fighters(game)
    every = combinations(fighters, 2) if len(fighters) > 1 else [(unit, unit) for unit in fighters]
    camps, wanted = Camps(game), (pair for pair in every if units is None or set(pair) & set(units))
    chosen = islice((pair for pair in wanted if camps.can_meet(*pair)), MOST_PAIRS)
    return [unnamed(engine.bout(game, (_squad(game, one), _squad(game, other)), None)) for one, other in chosen]


def left_out(game: Game, fixtures: Collection[Target]) -> list[str]:
    """The fighters that are in none of these."""
    present = {unit for each in fixtures for unit in units_in(each.matchup)}
    return [unit for unit in engine_of(game).fighters(game) if unit not in present]


def absentees(game: Game, fixtures: Collection[Target]) -> str:
    """A sentence on the fighters that are in none of these, if there are any."""
    names = [game.names.unit(game.label(unit), 2) for unit in left_out(game, fixtures)]
    return f"No matchup here has {listed(names, 'or', most=MOST_NAMED)}." if names else ""


def unnamed(matchup: Matchup) -> Target:
    name = matchup.setup().get("scenario") or " v ".join(side.name for side in matchup.sides)
    return Target(str(name), matchup, ())


def _squad(game: Game, unit: str) -> Side:
    size = game.stats(unit).get("squad")
    return side_of(game, unit, size if type(size) is int and size > 0 else 1)
