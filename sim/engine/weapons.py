"""A figure's attacks in its activation: reloading, and each weapon in turn, aimed afresh for every attack."""

from fairfight.sim.engine import events
from fairfight.sim.engine.fight import Fight, has_moment, kind_of, pair_of, weapons_of
from fairfight.sim.engine.formulas import roll, roll_alone
from fairfight.sim.engine.preference import preferred
from fairfight.sim.engine.state import (
    ACTING,
    ATTACKING,
    ATTACKS_MADE,
    DECLARED_ATTACKS,
    IN,
    NEXT_ATTACK,
    PICK_TARGET,
    ROUND_ENDS,
    STRIKING,
    TARGET_PICKED,
    TRADING_STRIKES,
    Piece,
)
from fairfight.sim.engine.targets import can_aim, first_target, has_ammo, join_crowd
from fairfight.sim.native.compiling import apart, compiled, inlined
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.records import Weapon


@inlined
def use_weapons(fight: Fight, piece: Piece) -> int:
    """A weapon that is reloading counts off one turn, even if the figure may not attack."""
    state, unready = fight.state, _reload(fight, piece) if fight.rules.has_waits else 0
    if not piece.acting:
        if fight.rules.has_special:
            state.special.actions = 0
        return state.after_activation
    state.actor, state.unready = piece.number, unready
    if fight.rules.has_special and (fight.rules.has_actions or has_moment(fight, piece, v.ACTION)) and state.round:
        return ACTING
    return take_first_weapon(fight, piece)


@inlined
def take_first_weapon(fight: Fight, piece: Piece) -> int:
    return _take_weapon(fight, piece, kind_of(fight, piece).first_weapon)


@inlined
def _reload(fight: Fight, piece: Piece) -> int:
    """Returns a bit for each weapon that cannot be used in this activation."""
    state, unready = fight.state, 0
    for weapon in weapons_of(fight, piece):
        load = fight.loads[piece.number][weapon.slot]
        unready |= (load.wait > 0 or not (state.round or weapon.opens)) << weapon.slot
        if load.wait and state.round and (piece.state == IN or state.together):
            events.note(fight, events.RELOADING, piece.number, v.NOBODY, weapon.number, load.wait)
            load.wait -= 1
    return unready


@inlined
def _take_weapon(fight: Fight, piece: Piece, first: int) -> int:
    """The next that is loaded and has ammunition."""
    for number in range(first, kind_of(fight, piece).end_weapon):
        weapon = fight.rules.weapons[number]
        if not fight.rules.has_waits or (not fight.state.unready >> weapon.slot & 1 and has_ammo(fight, piece, weapon)):
            fight.state.weapon, fight.state.attacks_left = number, -1
            return _aim(fight, piece, weapon)
    return fight.state.after_activation


@inlined
def _aim(fight: Fight, piece: Piece, weapon: Weapon) -> int:
    """An attack that has been shared out in a bout is made, whoever is left."""
    state = fight.state
    state.blow.piece, state.blow.weapon = state.actor, state.weapon
    if _rolls_first(fight, weapon) and fight.rules.space != v.LINE:
        fight.choice.piece = first_target(fight, piece, weapon)
        return TARGET_PICKED
    if fight.rules.space != v.LINE or not (fight.rules.line.aims[piece.team].is_a_rule or _rolls_first(fight, weapon)):
        return PICK_TARGET
    is_shared_out = fight.rules.all_first and state.attacks_left > 0 and not weapon.at_friends
    fight.choice.piece = fight.declared[0].target if is_shared_out else preferred(fight, piece, weapon, state.luck)
    return TARGET_PICKED


@inlined
def _rolls_first(fight: Fight, weapon: Weapon) -> bool:
    """Its hits are given out after the roll, and until then a target only shows that it can be used."""
    return fight.rules.has_special and weapon.first_roll != 0


@inlined
def attack_target(fight: Fight) -> int:
    """The first target for a weapon has its attacks worked out. Each spends ammunition, and starts the reloading."""
    rules, state, chosen = fight.rules, fight.state, fight.choice.piece
    piece, weapon = fight.pieces[state.actor], rules.weapons[state.weapon]
    if rules.has_special:
        state.special.has_attacked |= chosen != v.NOBODY and state.after_activation == ATTACKS_MADE
    if chosen == v.NOBODY:
        piece.strikes = 0
        return _take_weapon(fight, piece, weapon.number + 1) if state.attacks_left < 0 else _put_down(fight, piece)
    if state.attacks_left < 0:
        state.attacks_left = _count_attacks(fight, piece, weapon, fight.pieces[chosen])
        if rules.order == v.STRIKES:
            piece.strikes, piece.striking_with = state.attacks_left, weapon.number
        if rules.order == v.STRIKES or not state.attacks_left:
            return _put_down(fight, piece)
    state.attacks_left, state.blow.target, state.after_attack = state.attacks_left - 1, chosen, NEXT_ATTACK
    if rules.has_waits:
        load = fight.loads[piece.number][weapon.slot]
        load.wait, load.spent = max(load.wait, weapon.reload - 1), load.spent + 1
    if rules.space != v.LINE:
        events.count_activation(fight, piece)
    if _rolls_first(fight, weapon):
        return _roll_first(fight, piece, weapon)
    if rules.space != v.LINE:
        join_crowd(fight, piece, fight.pieces[chosen])
    return _declare(fight, piece, weapon) if rules.all_first and not weapon.at_friends else STRIKING


@inlined
def _count_attacks(fight: Fight, piece: Piece, weapon: Weapon, target: Piece) -> int:
    if fight.rules.has_special and pair_of(fight, weapon, target).attacks:
        return roll(fight, pair_of(fight, weapon, target).attacks, piece, target)[0]
    return roll_alone(fight, weapon.attacks, piece, fight.state.luck)[0]


@apart
def _roll_first(fight: Fight, piece: Piece, weapon: Weapon) -> int:
    """The go's rolls are kept in order, lowest first."""
    rolled, place = roll_alone(fight, weapon.first_roll, piece, fight.state.luck)[0], fight.state.declared_count
    if place == len(fight.declared):
        return NEXT_ATTACK
    while place and fight.declared[place - 1].target > rolled:
        fight.declared[place], place = fight.declared[place - 1], place - 1
    declared, fight.state.declared_count = fight.declared[place], fight.state.declared_count + 1
    declared.piece, declared.weapon, declared.target = piece.number, weapon.number, rolled
    return NEXT_ATTACK


@inlined
def next_attack(fight: Fight) -> int:
    piece, weapon = fight.pieces[fight.state.actor], fight.rules.weapons[fight.state.weapon]
    if fight.state.attacks_left and can_go_on(fight, piece) and has_ammo(fight, piece, weapon):
        return _aim(fight, piece, weapon)
    return _put_down(fight, piece)


@inlined
def can_go_on(fight: Fight, piece: Piece) -> bool:
    return piece.acting and not fight.state.is_over


@inlined
def _put_down(fight: Fight, piece: Piece) -> int:
    """A weapon has been used."""
    if fight.rules.all_weapons and can_go_on(fight, piece):
        return _take_weapon(fight, piece, fight.state.weapon + 1)
    return fight.state.after_activation


@compiled
def _declare(fight: Fight, piece: Piece, weapon: Weapon) -> int:
    """A bout's attacks are dealt round the enemies in turn. On a table they wait until all of the go's are known."""
    state = fight.state
    if fight.rules.space == v.LINE:
        if not state.declared_count:
            return NEXT_ATTACK
        state.blow.target = fight.declared[state.declared_next].target
        state.declared_next = (state.declared_next + 1) % state.declared_count
        return STRIKING if _still_stands(fight, True) else NEXT_ATTACK
    if state.declared_count == len(fight.declared):
        return STRIKING
    declared = fight.declared[state.declared_count]
    declared.piece, declared.weapon, declared.target = piece.number, weapon.number, state.blow.target
    fight.pieces[declared.target].declared += 1
    state.declared_count += 1
    return NEXT_ATTACK


@compiled
def next_declared(fight: Fight) -> int:
    state, blow = fight.state, fight.state.blow
    while state.declared_next < state.declared_count:
        declared, state.declared_next = fight.declared[state.declared_next], state.declared_next + 1
        blow.piece, blow.weapon, blow.target = declared.piece, declared.weapon, declared.target
        if can_go_on(fight, fight.pieces[blow.piece]) and _still_stands(fight, False):
            state.after_attack = DECLARED_ATTACKS
            return STRIKING
    state.declared_count = state.declared_next = 0
    return ATTACKING


@inlined
def _still_stands(fight: Fight, needs_reach: bool) -> bool:
    """A declared attack that can no longer be aimed is spent for nothing."""
    blow, piece = fight.state.blow, fight.pieces[fight.state.blow.piece]
    if can_aim(fight, piece, fight.rules.weapons[blow.weapon], fight.pieces[blow.target], needs_reach):
        return True
    events.count_attacks(fight, piece, 1)
    events.note(fight, events.SPENT, blow.piece, blow.target, blow.weapon, 0)
    return False


@compiled
def trade_strikes(fight: Fight) -> int:
    """The sides take turns in which each figure makes one attack, until none has any left."""
    state = fight.state
    while not state.is_over and (state.turn < state.turn_count or state.has_strikes_left):
        if state.turn == state.turn_count:
            state.turn, state.has_strikes_left = 0, False
        number = fight.turns[state.turn].go
        for piece in fight.pieces[fight.rules.goes[number].first + state.place : fight.rules.goes[number].end]:
            state.place += 1
            if piece.strikes and piece.state == IN and has_ammo(fight, piece, fight.rules.weapons[piece.striking_with]):
                if state.attacking_go != number:
                    events.note(fight, events.GO, piece.number, v.NOBODY, number, events.ITS_STRIKES)
                piece.strikes, piece.acting, state.attacking_go = piece.strikes - 1, True, number
                state.has_strikes_left |= piece.strikes > 0
                state.actor, state.weapon, state.attacks_left = piece.number, piece.striking_with, 1
                state.after_activation = TRADING_STRIKES
                return _aim(fight, piece, fight.rules.weapons[state.weapon])
            piece.strikes = 0
        state.turn, state.place, state.turns_played = state.turn + 1, 0, state.turns_played + 1
    return ROUND_ENDS
