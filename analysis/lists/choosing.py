"""What a question about lists is played with: which scenarios, which units, and how many points."""

from collections.abc import Sequence
from statistics import fmean, median

import numpy as np

from fairfight.analysis.lists.arena import ListArena
from fairfight.analysis.lists.armies import Catalogue, Costs, spent
from fairfight.analysis.lists.cheapest import cheapest, check_budget
from fairfight.analysis.lists.rules import takes_of, usual_size
from fairfight.analysis.matchups.camps import typed_armies
from fairfight.analysis.matchups.choosing import checked_number
from fairfight.sim.errors import InputError, Place, unknown
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.game import Game
from fairfight.sim.gamefile.schema import LIST_SECTIONS
from fairfight.sim.gamefile.sergeants import is_a_sergeant, sergeants
from fairfight.sim.gamefile.sides import Squad, read_side
from fairfight.sim.matchups.engines import engine_of
from fairfight.sim.rules.settings import is_a_fighter
from fairfight.sim.rules.skirmish.fielding import is_a_thing
from fairfight.sim.rules.skirmish.scenario import Scenario

ALL = "all"
ROOM = 1.3
"""Unless it is given, a budget is at least this many times the cheapest legal list."""
_ADD_A_SCENARIO = (
    "Add one, such as [scenarios.field] with map.size = [44, 30], zone = [[0, 0], [10, 30]] and "
    'army = [{ unit = "UNIT" }]. Each list takes the place of that army.'
)


def has_list_rules(game: Game) -> bool:
    """As against having only a sheet with a column of factions."""
    return game.reads_abilities and any(section in game.document.tables for section in LIST_SECTIONS)


def two_sided(game: Game) -> list[str]:
    """The scenarios in which one list can meet another."""
    scenarios = engine_of(game).scenarios(game) if game.reads_abilities else []
    return [name for name in scenarios if len(Scenario(game, name)["teams"]) == 2]


def missions_of(game: Game, on: Sequence[str] | None) -> list[str]:
    """Those that are named, or else every scenario for two teams. With none named, a game may have only bouts."""
    place, scenarios, usable = Place(game.id), engine_of(game).scenarios(game), two_sided(game)
    if not game.reads_abilities:
        raise InputError("this game's own engine cannot field army lists", "Price it by bouts, without --on.", place)
    if not scenarios and on:
        raise InputError("this game has no scenarios to play lists in", _ADD_A_SCENARIO, place)
    if game.factions.for_players != game.factions.units:
        fix = "Ask findings how hard it is, and what each hero adds."
        raise InputError("this game is co-operative, so no two players' lists meet", fix, place)
    if not on or (list(map(plain_name, on)) == [ALL] and ALL not in scenarios):
        on = usable or scenarios
    for name in on:
        if plain_name(name) in game.special.runs:
            raise InputError(f"{name} is a run of fights, in which no two lists meet", "Name a scenario.", place)
        if plain_name(name) not in scenarios:
            raise unknown("scenario", name, [*scenarios, ALL], place)
        if plain_name(name) not in usable:
            cause = f"lists are played two at a time, and {name} has more teams"
            raise InputError(cause, "Use a scenario with two.", Scenario(game, name).place("teams"))
    return list(dict.fromkeys(map(plain_name, on)))


def units_for_lists(game: Game, missions: Sequence[str]) -> list[str]:
    """Those of its factions. With none, whatever fights, has a cost or is in a scenario's armies."""
    listed = {unit for units in game.factions.for_players.values() for unit in units}
    if not listed:
        listed = {*engine_of(game).fighters(game), *(it for it in game.file.units if "cost" in game.stats(it))}
        listed |= {squad.unit for name in missions for army in typed_armies(game, name) for squad in army}
        scenarios = [Scenario(game, name) for name in missions]
        listed = {
            unit
            for unit in listed & game.file.units.keys()
            if is_a_fighter(game, unit) and not any(is_a_thing(it, Squad(unit, unit, 1)) for it in scenarios)
        }
    return [unit for unit in game.file.units if unit in listed and not is_a_sergeant(game, unit)]


def benched(game: Game) -> set[str]:
    """Units with a cost that no faction, scenario or matchup has, such as the rest of a large import."""
    used = {unit for units in game.factions.units.values() for unit in units}
    if not (game.reads_abilities and used and (rest := {it for it in game.file.units if it not in used})):
        return set()
    used |= {it for unit, found in sergeants(game).items() if unit in used for it in found}
    used |= {it.unit for name in engine_of(game).scenarios(game) for army in typed_armies(game, name) for it in army}
    sides = (side for matchup in game.file.matchups.values() for side in matchup.sides or ())
    used |= {squad.unit for side in sides for squad in read_side(game, side).squads}
    return {unit for unit in rest - used if "cost" in game.stats(unit)}


def with_the_required(game: Game, chosen: Sequence[str], every: Sequence[str]) -> list[str]:
    """These, and any unit that their factions' lists cannot do without."""
    for unit in (it for it in chosen if it not in every):
        fix = "Name the unit that it goes with" if is_a_sergeant(game, unit) else "Add it to a faction"
        cause = f"no list can have {game.label(unit)}" + " alone" * is_a_sergeant(game, unit)
        raise InputError(cause, f"{fix}, or leave it out.", Place(game.id))
    found = list(chosen)
    for faction in {name for unit in chosen for name in game.factions.of(unit) or [""]}:
        wanted = {name for name, ((low, _), _) in takes_of(game, faction).items() if low}
        found += (it for it in game.factions.units.get(faction, every) if wanted & game.factions.names_of(it))
    return [unit for unit in every if unit in found]


def catalogue_of(game: Game, units: Sequence[str], *, abilities: bool = False) -> Catalogue:
    """With the upgrades that they may take, and if asked the abilities that they have."""
    offered = {name for unit in units for name in game.factions.upgrades_for(unit)}
    had = (name for unit in units if abilities for name, number in game.abilities(unit).items() if number)
    priced = [name for name in dict.fromkeys(had) if not game.special.abilities[name].quiet]
    counted = {unit: [(it, usual_size(game, it)) for it in found] for unit, found in sergeants(game).items()}
    return Catalogue(game, units, [name for name in game.file.upgrades if name in offered], priced, counted)


def checked_points(game: Game, points: float | None) -> float | None:
    """Those that are asked for, or else the file's."""
    if points is not None and not 0 < (points := checked_number(points, "a number of points")) < float("inf"):
        raise InputError(f"an army cannot have {points:g} points", "Give a number above 0.")
    return points or game.file.lists.points


def least_points(arena: ListArena, costs: Costs) -> float:
    return ROOM * max(spent(drawer.cheapest, costs) for drawer in arena.drawers(costs))


def usual_points(arena: ListArena, costs: Costs) -> float:
    """What the scenarios' own armies cost, unless that leaves a list no choice."""
    units = dict(zip(arena.catalogue.units, costs.tolist(), strict=False))
    middling, armies = median(units.values()), [it for name in arena.missions for it in typed_armies(arena.game, name)]
    typed = fmean([sum(it.count * units.get(it.unit, middling) for it in army) for army in armies] or [8 * middling])
    return max(typed, least_points(arena, costs), 2 * max(units.values()), 4 * middling)


def file_costs(catalogue: Catalogue) -> Costs:
    """Of all that is for sale."""
    for item in (it for it in range(catalogue.for_sale) if it not in catalogue.given):
        fix = "Give each unit one, such as cost = 10. To be told what they should be, ask cost with --on."
        place = catalogue.game.document.place(*catalogue.keys[item])
        raise InputError(f"{catalogue.labels[item]} has no cost, so lists cannot be of equal points", fix, place)
    return np.array([catalogue.given[item] for item in range(catalogue.for_sale)])


def check_known_points(arena: ListArena, points: float | None) -> None:
    """The rules, and the points too if they and all costs are known."""
    if points and len(arena.catalogue.given) == arena.catalogue.for_sale:
        check_points(arena, file_costs(arena.catalogue), points)
    for muster in arena.musters:
        cheapest(muster, np.ones(arena.catalogue.for_sale))


def check_points(arena: ListArena, costs: Costs, points: float) -> None:
    """Raise unless they buy every faction a legal list."""
    game = arena.game
    place = game.document.place("lists", "points") if points == game.file.lists.points else Place(game.id)
    for muster in arena.musters:
        check_budget(arena.catalogue, muster, costs, points, place)
