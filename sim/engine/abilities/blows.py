"""An attack, or an ability's steps on one target, among special rules. It is rolled in stages, and has more to land."""

from fairfight.sim import limits
from fairfight.sim.engine import events
from fairfight.sim.engine.abilities.auras import refresh
from fairfight.sim.engine.abilities.summons import raise_up, replace, summon, vanish
from fairfight.sim.engine.abilities.table_deeds import do_on_a_table
from fairfight.sim.engine.abilities.using import pay
from fairfight.sim.engine.attacks import land
from fairfight.sim.engine.cards import add_cards
from fairfight.sim.engine.counters import let_go
from fairfight.sim.engine.facts import mark
from fairfight.sim.engine.fight import Fight, pair_of
from fairfight.sim.engine.formulas import face_nearest, note_roll, roll, roll_alone, settle
from fairfight.sim.engine.pending import queue, settle_then
from fairfight.sim.engine.pieces import destroy
from fairfight.sim.engine.preference import preferred
from fairfight.sim.engine.space.shapes import view
from fairfight.sim.engine.state import (
    ATTACKING,
    DOWN,
    GIVING_OUT,
    HIT_PICKED,
    IN,
    OUT,
    PICK_CHANGE,
    PICK_HIT,
    STRIKING,
    USING,
    Piece,
)
from fairfight.sim.engine.targets import first_target, join_crowd
from fairfight.sim.engine.weapons import can_go_on
from fairfight.sim.native import layout
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.native.records import Array
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.abilities.records import Deed


@compiled
def give_out(fight: Fight) -> int:
    """The go's lowest roll that is left."""
    state, blow = fight.state, fight.state.blow
    while state.declared_next < state.declared_count:
        declared, state.declared_next = fight.declared[state.declared_next], state.declared_next + 1
        blow.piece, blow.weapon, fight.held[v.FIRST_ROLL] = declared.piece, declared.weapon, declared.target
        piece, weapon, state.special.is_giving_out = fight.pieces[blow.piece], fight.rules.weapons[blow.weapon], True
        declared.piece = declared.weapon = declared.target = 0
        if can_go_on(fight, piece) and first_target(fight, piece, weapon) != v.NOBODY:
            if fight.rules.space != v.LINE or not fight.rules.line.aims[piece.team].is_a_rule:
                return PICK_HIT
            fight.choice.piece = preferred(fight, piece, weapon, state.luck)
            return HIT_PICKED
    state.declared_count, state.declared_next, state.special.is_giving_out = 0, 0, False
    return ATTACKING


@compiled
def take_hit(fight: Fight) -> int:
    state, blow = fight.state, fight.state.blow
    blow.target, blow.has_roll, state.special.is_giving_out, state.after_attack = (
        fight.choice.piece,
        True,
        False,
        GIVING_OUT,
    )
    if fight.rules.space != v.LINE:
        join_crowd(fight, fight.pieces[blow.piece], fight.pieces[blow.target])
    return STRIKING


@inlined
def begin_blow(fight: Fight) -> int:
    blow = fight.state.blow
    piece, weapon = fight.pieces[blow.piece], fight.rules.weapons[blow.weapon]
    events.count_attacks(fight, piece, int(not weapon.is_ability))
    if weapon.first_roll and not blow.has_roll:
        fight.held[v.FIRST_ROLL] = roll_alone(fight, weapon.first_roll, piece, fight.state.luck)[0]
    blow.pause, blow.has_roll = 0, False
    return roll_on(fight)


@compiled
def roll_on(fight: Fight) -> int:
    """Up to the next choice of a change, or else to the end; and land it."""
    blow = fight.state.blow
    piece, weapon, target = fight.pieces[blow.piece], fight.rules.weapons[blow.weapon], fight.pieces[blow.target]
    pair = pair_of(fight, weapon, target)
    cover = 0 if weapon.is_ability and target.team == piece.team else view(fight, piece.x, piece.y, target)
    if cover > 0:
        mark(fight, target, cover)
    is_offered, row = False, fight.row
    while blow.pause < len(pair.pauses) and not is_offered:
        pause, blow.pause = pair.pauses[blow.pause], blow.pause + 1
        row = _roll(fight, pause.formula, piece, target)
        is_offered, blow.is_advised, fight.held[v.TAKEN] = row[0] != 0, row[1] != 0, 0
        for place in range(pause.held):
            fight.held[v.FIRST_CARRIED + place] = row[2 + place]
    if not is_offered:
        row = _roll(fight, pair.last_stage, piece, target)
        note_roll(fight, events.ATTACK, piece, target, blow.weapon, row)
    if cover > 0:
        mark(fight, target, 0)
    return PICK_CHANGE if is_offered else _land(fight, piece, target, row)


@compiled
def _roll(fight: Fight, formula: int, piece: Piece, target: Piece) -> Array[int]:
    if fight.rules.weapons[fight.state.blow.weapon].is_at_self:
        face_nearest(fight, formula, piece)
        return settle(fight, formula, piece, target, fight.state.luck)
    return roll(fight, formula, piece, target)


@inlined
def _land(fight: Fight, piece: Piece, target: Piece, row: Array[int]) -> int:
    """The abilities that changed it are paid for first."""
    blow, weapon = fight.state.blow, fight.rules.weapons[fight.state.blow.weapon]
    fight.row[layout.SKIPS], fight.state.special.fresh = row[layout.SKIPS], 0
    for deed in pair_of(fight, weapon, target).deeds:
        fight.row[deed.column] = row[deed.column]
        if deed.what <= v.USED_BY_TARGET and row[deed.column]:
            pay(fight, piece if deed.what == v.USED else target, deed.number, row[deed.column + 1 :])
    blow.piece_was_down = weapon.is_ability and piece.state == DOWN
    blow.target_was_down = weapon.is_ability and target.state == DOWN
    return land(fight, piece, target, row)


@inlined
def end_blow(fight: Fight) -> int:
    """What only abilities do lands last. An attack's events are then settled, and after them it is answered."""
    state, blow, special = fight.state, fight.state.blow, fight.state.special
    piece, weapon, target = fight.pieces[blow.piece], fight.rules.weapons[blow.weapon], fight.pieces[blow.target]
    if blow.piece_was_down and piece.state == DOWN:
        raise_up(fight, piece, blow.heals)
    if blow.target_was_down and target.state == DOWN:
        raise_up(fight, target, blow.mends)
    if fight.row[layout.SKIPS]:
        target.acting, target.was_acting, target.strikes = False, False, 0
    for deed in pair_of(fight, weapon, target).deeds:
        if deed.what > v.USED_BY_TARGET and fight.row[deed.column]:
            _do(fight, deed, piece, target, fight.row[deed.column])
    state.answering = 0
    if special.use.is_paid:
        if weapon.is_ability:
            let_go(fight)
        else:
            refresh(fight)
        return USING
    if blow.answered:
        special.is_answered, special.attacker, special.attacked, special.answers = (
            True,
            blow.piece,
            blow.target,
            blow.answers,
        )
    blow.answers = 0
    return settle_then(fight, state.after_attack)


@inlined
def _do(fight: Fight, deed: Deed, piece: Piece, target: Piece, amount: int) -> None:
    is_there = target.state == IN or target.state == DOWN
    if deed.what == v.STAYS_DOWN:
        target.is_falling = False
        fight.state.special.auras_are_stale = True
    elif deed.what == v.DESTROYS and is_there:
        destroy(fight, target, piece.number)
    elif deed.what == v.REVIVES and (target.state == DOWN or (target.state == OUT and not target.has_fled)):
        raise_up(fight, target, amount)
    elif deed.what == v.BECOMES and is_there and deed.number != v.NOBODY:
        replace(fight, target, fight.squads[deed.number])
    elif deed.what == v.SUMMONS and deed.number != v.NOBODY:
        for _ in range(amount):
            if not summon(fight, piece, fight.squads[deed.number]):
                return
    elif deed.what == v.ADDS:
        add_cards(fight, deed.number, target, deed.card, amount)
    elif deed.what == v.MAKES_ATTACKS:
        fight.state.special.use.attacks_left = min(amount, limits.ATTACKS)
    elif deed.what == v.ACTS and target.number == fight.state.actor:
        _add_actions(fight, amount)
    elif deed.what == v.GOES_AGAIN and _is_in_this_go(fight, target):
        fight.state.special.repeats = min(fight.state.special.repeats + amount, limits.ATTACKS)
    elif deed.what == v.VANISHES and is_there:
        vanish(fight, target)
    elif deed.what >= v.SETS_OFF and deed.number != v.NOBODY:
        user, other = (piece, target) if deed.what == v.SETS_OFF else (target, piece)
        call = queue(fight, v.CALLED, user, other.number)
        call.ability, call.end, call.harm = deed.number, deed.number + 1, min(amount, limits.NUMBERED)
    elif v.SCORES <= deed.what <= v.LOSES and fight.rules.space != v.LINE:
        do_on_a_table(fight, deed.what, piece, target, amount)


@inlined
def _add_actions(fight: Fight, amount: int) -> None:
    """What it gains or loses as its turn starts is kept until its own are worked out."""
    special = fight.state.special
    if special.after_actions:
        special.actions = min(max(special.actions + amount, 0), limits.ATTACKS)
    elif special.due and special.moment == v.TURN_START and fight.rules.has_actions:
        special.actions = min(max(special.actions + amount, -limits.ATTACKS), limits.ATTACKS)


@inlined
def _is_in_this_go(fight: Fight, piece: Piece) -> bool:
    """Which is being played alone. Only so many goes can be given in a round, so that it ends."""
    state, is_in = fight.state, False
    for number in fight.acting[0 : state.acting_count * (state.round > 0 and not state.special.are_several)]:
        is_in |= number == piece.number
    state.special.goes_given += is_in
    return is_in and state.special.goes_given <= limits.ANSWERS
