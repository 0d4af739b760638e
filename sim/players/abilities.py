"""How the script uses abilities: it takes the first listed whose advice holds."""

from fairfight.sim.engine.abilities.areas import is_caught
from fairfight.sim.engine.abilities.subjects import (
    can_pick,
    has_subject,
    is_for_squad,
    is_subject,
    preference_for,
    preferred_subject,
)
from fairfight.sim.engine.abilities.using import can_use, face_event, forget_use
from fairfight.sim.engine.fight import Fight, abilities_of, has_moment, health_left, members_of
from fairfight.sim.engine.formulas import roll_alone
from fairfight.sim.engine.preference import preferred
from fairfight.sim.engine.space.measuring import gap
from fairfight.sim.engine.state import IN, PICK_ACTION, PICK_CHANGE, PICK_HIT, PICK_REACTION, PICK_SUBJECT, Piece
from fairfight.sim.engine.targets import can_aim, first_target, is_open
from fairfight.sim.native.compiling import apart, compiled, inlined
from fairfight.sim.native.luck import Luck
from fairfight.sim.players.aiming import appeal_of, best_target
from fairfight.sim.players.odds import promise
from fairfight.sim.players.records import Players, habit_of
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.abilities.records import Ability


@inlined
def choose_in_a_bout(fight: Fight, luck: Luck) -> None:
    if fight.rules.has_special and fight.state.stage > PICK_HIT:
        fight.choice.piece = _follow_advice(fight, luck)
    else:
        piece, weapon = fight.pieces[fight.state.blow.piece], fight.rules.weapons[fight.state.blow.weapon]
        fight.choice.piece = preferred(fight, piece, weapon, luck)


@apart
def choose_specially_on_a_table(fight: Fight, players: Players) -> int:
    stage, use = fight.state.stage, fight.state.special.use
    if stage == PICK_HIT:
        return _give_out(fight, players)
    if stage == PICK_SUBJECT:
        piece, ability = fight.pieces[use.piece], fight.rules.special.abilities[use.ability]
        if fight.scratch.aimed == ability.number + 1:
            return fight.scratch.best_aim
        if ability.aims_at == v.AT_ENEMIES:
            return best_aim(fight, piece, ability)[0] if ability.shape else _best_enemy(fight, players, piece, ability)
    return _follow_advice(fight, players.memory.luck)


@apart
def _follow_advice(fight: Fight, luck: Luck) -> int:
    stage, use = fight.state.stage, fight.state.special.use
    if stage == PICK_CHANGE:
        return 0 if fight.state.blow.is_advised else v.NOBODY
    piece, ability = fight.pieces[use.piece], fight.rules.special.abilities[use.ability]
    if stage == PICK_ACTION:
        return _advised_action(fight, piece, luck)
    if stage == PICK_REACTION:
        return use.ability if _is_advised(fight, piece, ability, luck) else v.NOBODY
    return preferred_subject(fight, piece, ability, ability.is_optional, luck)


@inlined
def _is_advised(fight: Fight, piece: Piece, ability: Ability, luck: Luck) -> bool:
    """Nor does it use an area that would do its own side more harm than the enemy."""
    if ability.shape and not ability.terrain and ability.aims_at == v.AT_ENEMIES:
        aim, worth = best_aim(fight, piece, ability)
        fight.scratch.aimed, fight.scratch.best_aim = ability.number + 1, aim
        if worth <= 0:
            return False
    if ability.is_advised_by_target:
        return has_subject(fight, piece, ability, True)
    return not ability.advice or roll_alone(fight, ability.advice, piece, luck)[0] != 0


@compiled
def _advised_action(fight: Fight, piece: Piece, luck: Luck) -> int:
    for ability in abilities_of(fight, piece):
        if can_use(fight, ability) and _is_advised(fight, piece, ability, luck):
            return ability.number
    return v.NOBODY


@inlined
def has_good_action(fight: Fight, players: Players, piece: Piece) -> bool:
    """From where it stands. With actions, it has just passed over any that it has."""
    if fight.rules.has_actions or not (fight.rules.has_special and has_moment(fight, piece, v.ACTION)):
        return False
    face_event(fight, v.ACTION, piece, v.NOBODY, 0)
    fight.state.special.actions = 1
    has_one = _advised_action(fight, piece, players.memory.luck) != v.NOBODY
    fight.state.special.actions = 0
    forget_use(fight)
    return has_one


@compiled
def best_aim(fight: Fight, piece: Piece, ability: Ability) -> tuple[int, float]:
    """For an area, with what it promises."""
    chosen, best = v.NOBODY, -v.FAR
    for aim in fight.pieces:
        is_an_enemy = aim.state == IN and is_for_squad(fight, piece, ability, fight.squads[aim.squad])
        if is_an_enemy and is_subject(fight, piece, ability, aim, ability.is_optional):
            worth = worth_of_area(fight, piece, ability, aim)
            chosen, best = aim.number if worth > best else chosen, max(worth, best)
    return chosen, best


@compiled
def worth_of_area(fight: Fight, piece: Piece, ability: Ability, aim: Piece) -> float:
    """Harm to a friend counts twice."""
    weapon, worth = fight.rules.weapons[ability.weapon], 0.0
    for squad in fight.squads:
        for other in members_of(fight, squad):
            most = ability.length + other.size + 1 if ability.shape == v.BLAST else v.FAR
            if abs(other.x - aim.x) <= most and is_caught(fight, piece, ability, aim.x, aim.y, other):
                harm = min(promise(fight, piece, weapon, other, gap(fight, piece, other)), health_left(other))
                worth += (0.01 + harm) * (-2 if other.team == piece.team else 1)
    return worth


@inlined
def _best_enemy(fight: Fight, players: Players, piece: Piece, ability: Ability) -> int:
    weapon, chosen, best = fight.rules.weapons[ability.weapon], v.NOBODY, -v.FAR * v.FAR
    for target in fight.pieces:
        if (
            target.state == IN
            and can_pick(fight, target)
            and is_subject(fight, piece, ability, target, ability.is_optional)
        ):
            away, score = gap(fight, piece, target), 1e4 * preference_for(fight, piece, ability, target)
            part, promised = habit_of(players, piece).role, promise(fight, piece, weapon, target, away)
            score += appeal_of(fight, players, piece, part, weapon, target, away, promised)
            chosen, best = target.number if score > best else chosen, max(score, best)
    return chosen


@inlined
def _give_out(fight: Fight, players: Players) -> int:
    """The player who is hit picks the figure with the most health left."""
    piece, weapon = fight.pieces[fight.state.blow.piece], fight.rules.weapons[fight.state.blow.weapon]
    chosen = first_target(fight, piece, weapon)
    if not fight.rules.special.owner_gives_out:
        best = best_target(fight, players, piece, weapon)
        return chosen if best == v.NOBODY else best
    for target in fight.pieces[chosen:]:
        is_better = health_left(target) > health_left(fight.pieces[chosen])
        if is_better and can_aim(fight, piece, weapon, target, True) and is_open(fight, piece, weapon, target):
            chosen = target.number
    return chosen
