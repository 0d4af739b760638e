"""An activation as a number of actions: each is an ability, or else a move, or else the figure's attacks.

Without `actions` there is one, and it comes after the move.
"""

from fairfight.sim import limits
from fairfight.sim.engine.abilities.turns import tell_of_move
from fairfight.sim.engine.abilities.using import can_use, face_event, forget_use
from fairfight.sim.engine.fight import LOOPS, Fight, abilities_of, kind_of, weapons_of
from fairfight.sim.engine.formulas import roll_alone
from fairfight.sim.engine.moves import close_in, offer_move
from fairfight.sim.engine.pending import settle_then
from fairfight.sim.engine.state import ATTACKS_MADE, IN, NEXT_ACTION, PICK_ACTION, Piece
from fairfight.sim.engine.weapons import can_go_on, take_first_weapon
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.rules import vocabulary as v


@compiled
def begin_actions(fight: Fight) -> int:
    state, special, piece = fight.state, fight.state.special, fight.pieces[fight.state.actor]
    actions = kind_of(fight, piece).actions
    special.actions = min(
        max(special.actions + (roll_alone(fight, actions, piece, state.luck)[0] if actions else 1), 0), limits.ATTACKS
    )
    special.after_actions, state.after_activation = state.after_activation, ATTACKS_MADE
    return next_action(fight)


@compiled
def next_action(fight: Fight) -> int:
    """Abilities that take no action are still offered when it has none left."""
    special, piece = fight.state.special, fight.pieces[fight.state.actor]
    if special.abilities_used > limits.ATTACKS:
        fight.scratch.troubled_formula, fight.scratch.chain = LOOPS, limits.CHAIN
        fight.scratch.last_in_chain[special.last_bill] = limits.CHAIN
        return settle_then(fight, _end(fight))
    if not can_go_on(fight, piece):
        return _end(fight)
    face_event(fight, v.ACTION, piece, v.NOBODY, 0)
    for ability in abilities_of(fight, piece):
        if can_use(fight, ability):
            return PICK_ACTION
    return move_or_attack(fight)


@compiled
def move_or_attack(fight: Fight) -> int:
    """In a bout it closes the range if it needs to."""
    special, piece = fight.state.special, fight.pieces[fight.state.actor]
    forget_use(fight)
    if special.actions <= 0:
        return _end(fight)
    if not fight.rules.has_actions:
        return _attack(fight, piece)
    if fight.rules.space != v.LINE:
        return offer_move(fight, piece) if piece.state == IN else _attack(fight, piece)
    before = piece.x
    if kind_of(fight, piece).move:
        close_in(fight, piece)
    if piece.x == before:
        return _attack(fight, piece)
    special.actions -= 1
    tell_of_move(fight, piece, before, 0.0)
    return settle_then(fight, NEXT_ACTION)


@compiled
def after_move(fight: Fight) -> int:
    """One that stays where it is attacks instead."""
    special, piece = fight.state.special, fight.pieces[fight.state.actor]
    special.actions -= special.has_moved
    return next_action(fight) if special.has_moved or not can_go_on(fight, piece) else _attack(fight, piece)


@inlined
def _attack(fight: Fight, piece: Piece) -> int:
    fight.state.special.has_attacked = False
    return take_first_weapon(fight, piece)


@compiled
def after_attacks(fight: Fight) -> int:
    """If it made none, it has nothing more to do. A weapon that must now reload is not used again."""
    state, piece = fight.state, fight.pieces[fight.state.actor]
    if not state.special.has_attacked:
        return _end(fight)
    state.special.actions, state.special.has_attacked = state.special.actions - 1, False
    for weapon in weapons_of(fight, piece):
        state.unready |= (fight.loads[piece.number][weapon.slot].wait > 0) << weapon.slot
    return next_action(fight)


@inlined
def _end(fight: Fight) -> int:
    state, special = fight.state, fight.state.special
    state.after_activation, special.after_actions = special.after_actions, 0
    special.actions = special.abilities_used = special.last_bill = 0
    return state.after_activation
