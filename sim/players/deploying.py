"""Where a tactic places a squad in its zone."""

from fairfight.sim.engine.choices import list_choices
from fairfight.sim.engine.fight import Fight, pieces_of
from fairfight.sim.engine.formulas import mean_of
from fairfight.sim.engine.mission import hold_of, strength_at
from fairfight.sim.engine.space.measuring import measure
from fairfight.sim.engine.space.nearby import gather, least_distance
from fairfight.sim.engine.space.shapes import ground_at
from fairfight.sim.engine.state import IN, Squad
from fairfight.sim.native.compiling import apart, compiled, inlined
from fairfight.sim.native.luck import uniform
from fairfight.sim.players.records import Players
from fairfight.sim.rules import vocabulary as v

COVER, LUCK = 1.15, 0.01


@apart
def best_place(fight: Fight, players: Players) -> int:
    """Toward an objective that few friends are near, or else at its range from the enemy; in cover; not in a crowd."""
    squad, chosen, best = fight.squads[fight.state.special.placing], v.NOBODY, -v.FAR
    kind, usual, army = fight.rules.kinds[squad.kind], fight.scratch.usual[squad.kind], fight.rules.armies[squad.team]
    pace = max(mean_of(fight, kind.move, usual, usual) / v.THOUSANDTHS if kind.move else 0.0, 1.0)
    _count_claims(fight, players, squad.team)
    for choice in list_choices(fight):
        worth = _for_objectives(fight, players, choice.x, choice.y, pace)
        worth += (0.3 if worth else 1.0) / (1 + abs(_to_enemy(fight, squad, choice.x, choice.y) - kind.reach) / pace)
        if worth * COVER * (1 + LUCK) <= best:
            continue
        worth *= COVER if ground_at(fight, choice.x, choice.y) & fight.rules.ground.sheltering else 1.0
        crowd = len(gather(fight, 1 << squad.layer, choice.x, choice.y, max(army.feared_blast, 1.0) + kind.size))
        worth *= (1 + LUCK * uniform(players.memory.luck)) / (1 + 0.1 * crowd)
        chosen, best = choice.piece if worth > best else chosen, max(worth, best)
    return chosen


@compiled
def _count_claims(fight: Fight, players: Players, team: int) -> None:
    """For each objective, what its friends count for that are nearest it, over what a rival has on it."""
    sites = fight.rules.mission.sites
    for number in range(len(sites)):
        players.needs[number] = 0
        for other in range(fight.rules.teams):
            players.needs[number] += strength_at(fight, other, sites[number], 0.0) * (other != team) // 2
    for piece in pieces_of(fight, team):
        nearest, least = v.NOBODY, v.FAR
        for number in range(len(sites) * (piece.state == IN)):
            apart_by = measure(fight, sites[number].x - piece.x, sites[number].y - piece.y)
            nearest, least = number if apart_by < least - v.HAIR else nearest, min(apart_by, least)
        if nearest >= 0:
            players.needs[nearest] += hold_of(fight, piece)


@inlined
def _for_objectives(fight: Fight, players: Players, x: float, y: float, pace: float) -> float:
    worth, sites = 0.0, fight.rules.mission.sites
    for number in range(len(sites)):
        way = max(measure(fight, sites[number].x - x, sites[number].y - y) - sites[number].within, 0.0)
        worth = max(worth, sites[number].most_points / ((pace + way) * (v.THOUSANDTHS + players.needs[number])))
    return worth * pace * v.THOUSANDTHS


@inlined
def _to_enemy(fight: Fight, squad: Squad, x: float, y: float) -> float:
    """The nearest, or with none on the table the nearest of their homes."""
    nearest = least_distance(fight, fight.rules.armies[squad.team].foes, x, y, v.NOBODY)
    for number in range(fight.rules.teams * (nearest >= v.FAR)):
        if number != squad.team:
            nearest = min(nearest, measure(fight, fight.teams[number].home_x - x, fight.teams[number].home_y - y))
    return nearest
