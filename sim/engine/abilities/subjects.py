"""Whom an ability can be used on: its subjects."""

from fairfight.sim.engine.chance import happens, pick_below
from fairfight.sim.engine.facts import mark
from fairfight.sim.engine.fight import Fight, army_of, health_lost, members_of, pair_of
from fairfight.sim.engine.formulas import reads_range, settle
from fairfight.sim.engine.preference import draws_lots, weigh_target
from fairfight.sim.engine.space.measuring import gap
from fairfight.sim.engine.space.nearby import gather_roughly, nearest_enemy
from fairfight.sim.engine.space.shapes import view_with
from fairfight.sim.engine.special import NOT_PICKED
from fairfight.sim.engine.state import ABOARD, DOWN, IN, OUT, Piece, Squad
from fairfight.sim.engine.targets import when_holds
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.native.luck import Luck
from fairfight.sim.native.records import Array
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.abilities.records import Ability


@inlined
def is_for_squad(fight: Fight, piece: Piece, ability: Ability, squad: Squad) -> bool:
    aim, rosters = ability.aims_at, fight.rules.rosters
    if aim == v.AT_SELF:
        return squad.number == piece.squad
    if not fight.rules.pairs[fight.rules.weapons[ability.weapon].first_pair + squad.kind].attack:
        return False
    if aim == v.AT_SQUAD:
        return rosters[squad.number].first_joined == rosters[piece.squad].first_joined
    if aim == v.AT_OTHER or aim >= v.AT_CARRIED or squad.layer > v.NEUTRAL:
        return aim == v.AT_OTHER or aim >= v.AT_CARRIED
    return aim == v.AT_EVERYONE or (army_of(fight, piece).foes >> squad.layer & 1 != 0) == (aim == v.AT_ENEMIES)


@compiled
def squads_near(fight: Fight, piece: Piece, ability: Ability) -> int:
    """A mask of those that may have a piece in play within its reach. Squads that are 64 apart share a bit."""
    rules, reach, near = fight.rules, fight.rules.weapons[ability.weapon].reach, 0
    is_local = ability.aims_at > v.AT_OTHER and ability.aims_at not in (v.AT_FALLEN, v.AT_CARRIED)
    if rules.space == v.LINE or not is_local or 4 * reach > rules.ground.width:
        return -1
    for number in gather_roughly(fight, rules.layers, piece.x, piece.y, reach + piece.size):
        near |= 1 << (fight.pieces[number].squad & 63)
    return near


@inlined
def candidates(fight: Fight, piece: Piece, ability: Ability, squad: Squad, near: int) -> Array[Piece]:
    """Those of a squad that may be subjects. `near` is from `squads_near`."""
    is_near = near >> (squad.number & 63) & 1 or squad.down
    return members_of(fight, squad) if is_near and is_for_squad(fight, piece, ability, squad) else fight.pieces[0:0]


@inlined
def suits(fight: Fight, piece: Piece, ability: Ability, target: Piece) -> bool:
    aim, use = ability.aims_at, fight.state.special.use
    if aim == v.AT_SELF:
        return target.number == piece.number and target.arrivals > 0
    if aim == v.AT_OTHER:
        is_there = target.state == IN or use.moment == v.KILL or use.moment == v.CALLED
        return target.number == use.other and target.arrivals > 0 and is_there
    if aim == v.AT_CARRIED:
        was_its_own = target.carrier == -1 - piece.number and use.moment == v.DESTROYED
        return (target.carrier == piece.number + 1 or was_its_own) and (target.state == IN or target.state == ABOARD)
    if aim == v.AT_FALLEN:
        return target.state == OUT and not target.has_fled
    is_there = target.state == IN or (target.state == DOWN and aim >= v.AT_FRIENDS)
    return is_there and (target.number != piece.number or aim >= v.AT_SQUAD)


@compiled
def is_subject(fight: Fight, piece: Piece, ability: Ability, target: Piece, is_advised: bool) -> bool:
    """For a target in a squad that the ability is for. With `is_advised`, its advice must hold too."""
    if not suits(fight, piece, ability, target):
        return False
    weapon, cover = fight.rules.weapons[ability.weapon], 0
    if ability.aims_at == v.AT_SELF:
        own = pair_of(fight, weapon, target)
        is_read = own.aim != 0 and reads_range(fight, own.aim)
        is_read |= is_advised and own.advice != 0 and reads_range(fight, own.advice)
        apart = nearest_enemy(fight, piece) if is_read else 0.0
    else:
        apart, has_just_come = gap(fight, piece, target), fight.state.special.use.moment in (v.APPROACHED, v.PASSED)
        if (target.sheltered and ability.aura < 0) or (
            apart > weapon.reach + v.HAIR and not (has_just_come and ability.aims_at == v.AT_OTHER)
        ):
            return False
        is_hostile = target.team != piece.team and ability.aura < 0 and ability.aims_at != v.AT_CARRIED
        cover = view_with(fight, piece, weapon, target) if is_hostile or weapon.sight == v.NEEDS_SIGHT else 0
    if cover > 0:
        mark(fight, target, cover)
    pair = pair_of(fight, weapon, target)
    holds = cover >= 0 and when_holds(fight, piece, pair, target, max(apart, 0.0))
    if holds and is_advised and pair.advice:
        holds = settle(fight, pair.advice, piece, target, fight.scratch.luck)[0] != 0
    if cover > 0:
        mark(fight, target, 0)
    return holds


@inlined
def _is_near(fight: Fight, piece: Piece, ability: Ability, target: Piece) -> bool:
    """It is not picked, and may be in reach: a quick test that spares most calls of `is_subject`."""
    most = fight.rules.weapons[ability.weapon].reach + piece.size + target.size + 1
    is_far = fight.rules.space != v.LINE and max(abs(piece.x - target.x), abs(piece.y - target.y)) > most
    return target.subject == NOT_PICKED and not (is_far and ability.aims_at > v.AT_OTHER)


@compiled
def has_subject(fight: Fight, piece: Piece, ability: Ability, is_advised: bool) -> bool:
    """That has not been picked yet."""
    if ability.aims_at <= v.AT_OTHER:
        only = piece.number if ability.aims_at == v.AT_SELF else fight.state.special.use.other
        return (
            only >= 0
            and not fight.pieces[only].subject
            and is_subject(fight, piece, ability, fight.pieces[only], is_advised)
        )
    if ability.aims_at == v.AT_CARRIED and not piece.carrying and fight.state.special.use.moment != v.DESTROYED:
        return False
    near = squads_near(fight, piece, ability)
    for squad in fight.squads:
        for target in candidates(fight, piece, ability, squad, near):
            if _is_near(fight, piece, ability, target) and is_subject(fight, piece, ability, target, is_advised):
                return True
    return False


@compiled
def can_pick(fight: Fight, target: Piece) -> bool:
    """For the ability that is being used."""
    use = fight.state.special.use
    piece, ability = fight.pieces[use.piece], fight.rules.special.abilities[use.ability]
    is_open = target.subject == NOT_PICKED and is_for_squad(fight, piece, ability, fight.squads[target.squad])
    return is_open and is_subject(fight, piece, ability, target, False)


@inlined
def preference_for(fight: Fight, piece: Piece, ability: Ability, target: Piece) -> float:
    """By the ability's `prefers`, once `is_subject` has set the range."""
    formula = pair_of(fight, fight.rules.weapons[ability.weapon], target).prefers
    return settle(fight, formula, piece, target, fight.scratch.luck)[0] / v.THOUSANDTHS if formula else 0.0


@compiled
def random_subject(fight: Fight) -> int:
    """For the ability that is being used, which has one."""
    count = 0
    for squad in fight.squads:
        for target in members_of(fight, squad):
            fight.scratch.caught[count] = target.number
            count += can_pick(fight, target)
    return fight.scratch.caught[pick_below(fight, fight.state.luck, count)]


@compiled
def preferred_subject(fight: Fight, piece: Piece, ability: Ability, is_advised: bool, luck: Luck) -> int:
    """Of those not picked yet: the friend that is most hurt; the enemy that a bout's `target` says, or the nearest."""
    weapon, is_a_bout = fight.rules.weapons[ability.weapon], fight.rules.space == v.LINE
    chosen, equals, best, most = v.NOBODY, 0, -v.FAR, -v.FAR
    near = squads_near(fight, piece, ability)
    for squad in fight.squads:
        for target in candidates(fight, piece, ability, squad, near):
            if _is_near(fight, piece, ability, target) and is_subject(fight, piece, ability, target, is_advised):
                liking = preference_for(fight, piece, ability, target)
                if liking < most:
                    continue
                if liking > most:
                    chosen, best, most = v.NOBODY, -v.FAR, liking
                if is_a_bout:
                    verdict = weigh_target(fight, piece, weapon, target, chosen == v.NOBODY)
                else:
                    score = float(health_lost(target)) if weapon.at_friends else -gap(fight, piece, target)
                    verdict, best = 1 if score > best + v.HAIR else -1, max(score, best)
                equals = 1 if verdict > 0 else equals + (verdict == 0)
                if verdict > 0 or (
                    verdict == 0 and draws_lots(fight, piece, weapon) and happens(fight, luck, 1, equals)
                ):
                    chosen = target.number
    return chosen
