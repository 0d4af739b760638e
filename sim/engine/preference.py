"""Who is hit in a bout: the order in which `[bout] target` puts the enemies. A friend to be tended is the most hurt."""

from fairfight.sim.engine.chance import happens, pick_below
from fairfight.sim.engine.fight import Fight, health_left, health_lost, pair_of, weapons_of
from fairfight.sim.engine.formulas import roll
from fairfight.sim.engine.space.line import UNRANKED, is_ranked, rank, set_rank, top_ranked
from fairfight.sim.engine.space.measuring import gap
from fairfight.sim.engine.state import IN, Piece
from fairfight.sim.engine.targets import can_aim, comes_first, has_priorities, narrow
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.native.luck import Luck
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.records import Weapon

FEW = 32
"""Among more figures than this, it is quicker to guess at one that is in than to count along to it."""


@inlined
def preferred(fight: Fight, piece: Piece, weapon: Weapon, luck: Luck) -> int:
    """The best target for a weapon, or `NOBODY`."""
    enemy = fight.rules.armies[1 - piece.team]
    if weapon.takes_top_rank:
        return top_ranked(fight, enemy.first_squad, enemy.end_squad)
    return _look_round(fight, piece, weapon, luck)


@compiled
def _look_round(fight: Fight, piece: Piece, weapon: Weapon, luck: Luck) -> int:
    """Where one guess is likely to be the target, try that before weighing them all."""
    aim, enemy = fight.rules.line.aims[piece.team], fight.rules.armies[1 - piece.team]
    if fight.rules.line.range - piece.x - fight.teams[1 - piece.team].furthest > weapon.reach + v.HAIR:
        return v.NOBODY
    at_random = aim.target[0] == v.AT_RANDOM and not has_priorities(fight)
    guesses = enemy.figures if at_random and enemy.figures > FEW else int(at_random or aim.rank_decides)
    for _ in range(0 if weapon.at_friends else guesses):
        guess = (
            _anyone(fight, 1 - piece.team, luck) if at_random else top_ranked(fight, enemy.first_squad, enemy.end_squad)
        )
        if guess == v.NOBODY or can_aim(fight, piece, weapon, fight.pieces[guess], True):
            return guess
    narrow(fight, piece, weapon)
    return _best_of_all(fight, piece, weapon, luck, False)


@inlined
def _anyone(fight: Fight, team: int, luck: Luck) -> int:
    army, standing = fight.rules.armies[team], fight.state.score.standing[team]
    if army.figures > FEW:
        return army.first_piece + pick_below(fight, luck, army.figures)
    place, picked = pick_below(fight, luck, standing) if standing > 1 else 0, army.first_piece
    for piece in fight.pieces[army.first_piece : army.end_piece]:
        place -= piece.state == IN
        picked += place >= 0
    return picked if standing else v.NOBODY


@compiled
def _best_of_all(fight: Fight, piece: Piece, weapon: Weapon, luck: Luck, is_queueing: bool) -> int:
    """When queueing: the best enemy not yet queued, reachable or not."""
    army = fight.rules.armies[piece.team if weapon.at_friends else 1 - piece.team]
    at_random = draws_lots(fight, piece, weapon)
    chosen, last_weighed, equals = v.NOBODY, v.NOBODY, 0
    for squad in fight.squads[army.first_squad : army.end_squad]:
        first, end = squad.first, squad.end
        if fight.rules.line.aims[piece.team].rank_decides_in_squads and not weapon.at_friends:
            first = top_ranked(fight, squad.number, squad.number + 1)
            end = first + (first != v.NOBODY)
        for number in range(first, end):
            target = fight.pieces[number]
            if not is_ranked(fight, target):
                continue
            if last_weighed >= first and not at_random and _are_alike(fight, target, fight.pieces[last_weighed]):
                continue
            if is_queueing or (
                can_aim(fight, piece, weapon, target, True) and comes_first(fight, piece, weapon, target)
            ):
                verdict, last_weighed = weigh_target(fight, piece, weapon, target, chosen == v.NOBODY), number
                equals = 1 if verdict > 0 else equals + (verdict == 0)
                if verdict > 0 or (verdict == 0 and at_random and happens(fight, luck, 1, equals)):
                    chosen = number
    return chosen


@inlined
def draws_lots(fight: Fight, piece: Piece, weapon: Weapon) -> bool:
    """Between targets that are as good."""
    aim = fight.rules.line.aims[piece.team]
    return aim.target[aim.target_count - 1] == v.AT_RANDOM and not weapon.at_friends


@inlined
def _are_alike(fight: Fight, one: Piece, other: Piece) -> bool:
    """Of two such figures in a squad, only the first can be picked, unless it is at random."""
    fact, facts = 0, v.FIRST_COUNTER + len(fight.rules.counter_max)
    while fact < facts and one.facts[fact].now == other.facts[fact].now:
        fact += 1
    return fact == facts and one.from_x == other.from_x


@inlined
def weigh_target(fight: Fight, piece: Piece, weapon: Weapon, target: Piece, is_first: bool) -> int:
    """1 if the target is the best so far, which it then becomes; 0 if it ties with it; -1 if it is worse."""
    aim, best, formulas, verdict = fight.rules.line.aims[piece.team], fight.scratch.best, 0, int(is_first)
    for key in range(1 if weapon.at_friends else aim.target_count):
        rule, score = v.MOST_HURT if weapon.at_friends else aim.target[key], 0
        if rule == v.WEAKEST or rule == v.STRONGEST:
            score = health_left(target) if rule == v.STRONGEST else -health_left(target)
        elif rule == v.MOST_HURT:
            score = health_lost(target)
        elif rule == v.NEAREST:
            score = -int(gap(fight, piece, target) + 1 - v.HAIR)
        elif rule == v.BY_FORMULA:
            formulas += 1
            score = roll(fight, pair_of(fight, weapon, target).aim, piece, target)[formulas]
        if verdict == 0 and score < best[key]:
            return -1
        verdict |= score > best[key]
        best[key] = score
    return verdict


@compiled
def queue_targets(fight: Fight, piece: Piece) -> bool:
    """Put the enemies in the order in which this figure would pick them, if it has a weapon to aim at them."""
    state = fight.state
    for weapon in weapons_of(fight, piece):
        if not weapon.at_friends:
            state.declared_count, state.declared_next = state.score.standing[1 - piece.team], 0
            for declared in fight.declared[0 : state.declared_count]:
                declared.target = _best_of_all(fight, piece, weapon, state.luck, True)
                set_rank(fight, fight.pieces[declared.target], UNRANKED)
            for declared in fight.declared[0 : state.declared_count]:
                rank(fight, fight.pieces[declared.target])
            return True
    return False
