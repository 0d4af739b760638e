"""Using an ability: it is offered, its targets are picked, it is paid for, and each target is settled in turn."""

from fairfight.sim import limits
from fairfight.sim.engine import events
from fairfight.sim.engine.abilities.areas import is_caught
from fairfight.sim.engine.abilities.subjects import (
    candidates,
    has_subject,
    is_for_squad,
    is_subject,
    preferred_subject,
    random_subject,
    squads_near,
    suits,
)
from fairfight.sim.engine.cards import set_in_pool, spend_set
from fairfight.sim.engine.counters import change_counter, let_go
from fairfight.sim.engine.fight import (
    LOOPS,
    STAY,
    Fight,
    mates_of,
    members_of,
    pair_of,
    state_as_seen,
    weapons_of,
)
from fairfight.sim.engine.formulas import mean_of, note_roll, roll_alone
from fairfight.sim.engine.moves import is_engaged
from fairfight.sim.engine.space.crossing import nearest_shape
from fairfight.sim.engine.space.measuring import gap
from fairfight.sim.engine.space.shapes import is_there
from fairfight.sim.engine.special import NOT_PICKED, PICKED_IN, PICKED_OUT, Use
from fairfight.sim.engine.state import (
    DOWN,
    IN,
    NEXT_ACTION,
    PICK_MOVE,
    PICK_REACTION,
    PICK_SUBJECT,
    SETTLING,
    STRIKING,
    USING,
    Piece,
)
from fairfight.sim.engine.targets import can_aim, has_ammo, when_holds
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.native.instructions import clear
from fairfight.sim.native.records import Array, size_of
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.abilities.records import Ability, Pause

_SIZE = size_of(Use)


@inlined
def face_event(fight: Fight, moment: int, piece: Piece, other: int, harm: int) -> None:
    use = fight.state.special.use
    use.moment, use.piece, use.other = moment, piece.number, other
    use.shape, fight.held[v.HARM] = (harm + 1, 0) if moment == v.CROSSED else (0, harm)


@inlined
def forget_use(fight: Fight) -> None:
    clear(fight.state.special.use, _SIZE)
    fight.scratch.aimed = 0
    for place in range(v.FIRST_ROLL):
        fight.held[place] = 0


@inlined
def _is_awake(fight: Fight, piece: Piece, ability: Ability, moment: int) -> bool:
    if moment == v.DESTROYED or fight.teams[piece.team].beaten >= 0:
        return moment == v.DESTROYED
    if moment == v.CALLED or moment == v.REST:
        return piece.arrivals > 0
    if moment == v.FALLS or ability.while_down:
        return piece.state == DOWN
    return (state_as_seen(fight, piece) if moment <= v.MOVED else piece.state) == IN


@compiled
def can_use(fight: Fight, ability: Ability) -> bool:
    """At the event that is being faced. The face of the dice that it would spend is left for formulas to read."""
    use = fight.state.special.use
    piece = fight.pieces[use.piece]
    if not (ability.moments >> use.moment & 1 and _is_awake(fight, piece, ability, use.moment)):
        return False
    if use.moment == v.ACTION and ability.takes > fight.state.special.actions:
        return False
    if not roll_alone(fight, ability.ready, piece, fight.scratch.luck)[0]:
        return False
    if use.moment != v.CROSSED:
        use.shape = nearest_shape(fight, piece, ability) + 1 if ability.terrain else 0
    if ability.terrain and not (use.shape and is_there(fight, use.shape - 1)):
        return False
    costs = fight.rules.special.bills[ability.bill].costs
    for cost in range(len(costs)):
        if costs[cost].is_pool:
            width = roll_alone(fight, ability.price, piece, fight.scratch.luck)[cost]
            fight.held[v.FACE] = set_in_pool(fight, costs[cost].number, piece, width)
    has_targets = not ability.targets or mean_of(fight, ability.targets, piece, piece) > 0
    return has_targets and has_subject(fight, piece, ability, False)


@compiled
def take_action(fight: Fight, number: int) -> int:
    special, ability = fight.state.special, fight.rules.special.abilities[number]
    if fight.rules.space != v.LINE:
        events.count_activation(fight, fight.pieces[fight.state.actor])
    special.after_settling, special.last_bill, special.abilities_used = (
        NEXT_ACTION,
        ability.bill,
        special.abilities_used + 1,
    )
    return take_up(fight, number)


@inlined
def offer(fight: Fight, ability: Ability) -> int:
    """One that it can use, at an event."""
    fight.state.special.use.ability = ability.number
    return PICK_REACTION if ability.is_optional else _begin_use(fight, ability)


@compiled
def take_up(fight: Fight, number: int) -> int:
    if number == v.NOBODY or not can_use(fight, fight.rules.special.abilities[number]):
        return _end_use(fight)
    return _begin_use(fight, fight.rules.special.abilities[number])


@compiled
def _begin_use(fight: Fight, ability: Ability) -> int:
    """Straight after `can_use`."""
    use = fight.state.special.use
    piece, use.ability = fight.pieces[use.piece], ability.number
    if ability.shape and use.shape:
        return _blast_from_shape(fight, piece, ability)
    if ability.shape or (ability.targets and ability.aims_at > v.AT_OTHER):
        use.wanted = 1 if ability.shape else roll_alone(fight, ability.targets, piece, fight.state.luck)[0]
        return _pick_on(fight, piece, ability)
    if ability.aims_at == v.AT_SELF:  # which `can_use` has checked
        _pick(fight, piece)
        return _commit(fight, piece, ability)
    near = squads_near(fight, piece, ability)
    for squad in fight.squads:
        for target in candidates(fight, piece, ability, squad, near):
            if suits(fight, piece, ability, target) and is_subject(fight, piece, ability, target, False):
                _pick(fight, target)
    return _commit(fight, piece, ability)


@inlined
def _blast_from_shape(fight: Fight, piece: Piece, ability: Ability) -> int:
    """A figure that has crossed it is caught, however far on its move has ended."""
    use = fight.state.special.use
    shape = fight.rules.ground.features[use.shape - 1]
    if use.moment == v.CROSSED and is_for_squad(fight, piece, ability, fight.squads[piece.squad]):
        _pick_if_it_holds(fight, piece, ability, piece)
    _pick_area(fight, piece, ability, (shape.left + shape.right) / 2, (shape.bottom + shape.top) / 2)
    return _commit(fight, piece, ability)


@compiled
def _pick_area(fight: Fight, piece: Piece, ability: Ability, x: float, y: float) -> None:
    for squad in fight.squads:
        for other in members_of(fight, squad):
            if other.subject == NOT_PICKED and is_caught(fight, piece, ability, x, y, other):
                _pick(fight, other)


@compiled
def _pick_if_it_holds(fight: Fight, piece: Piece, ability: Ability, target: Piece) -> None:
    """Its `when`, whatever the reach."""
    pair = pair_of(fight, fight.rules.weapons[ability.weapon], target)
    is_open = target.state == IN and target.subject == NOT_PICKED
    if is_open and when_holds(fight, piece, pair, target, max(gap(fight, piece, target), 0.0)):
        _pick(fight, target)


@inlined
def _pick(fight: Fight, target: Piece) -> None:
    use = fight.state.special.use
    fight.subjects[use.picked], use.picked = target.number, use.picked + 1
    target.subject = PICKED_IN if target.state == IN or target.state == DOWN else PICKED_OUT


@compiled
def _pick_on(fight: Fight, piece: Piece, ability: Ability) -> int:
    """Where a bout's `target` is a rule, it is one for abilities too, unless their advice has a say."""
    use, is_advised = fight.state.special.use, ability.is_optional and ability.is_advised_by_target
    is_a_rule = fight.rules.space == v.LINE and fight.rules.line.aims[piece.team].is_a_rule and not is_advised
    while use.picked < use.wanted and (not use.picked or has_subject(fight, piece, ability, False)):
        if ability.picks_at_random:
            _pick(fight, fight.pieces[random_subject(fight)])
        elif is_a_rule and ability.aims_at == v.AT_ENEMIES:
            _pick(fight, fight.pieces[preferred_subject(fight, piece, ability, False, fight.state.luck)])
        else:
            return PICK_SUBJECT
    return _commit(fight, piece, ability)


@compiled
def take_subject(fight: Fight) -> int:
    use = fight.state.special.use
    piece, ability = fight.pieces[use.piece], fight.rules.special.abilities[use.ability]
    if fight.choice.piece == v.NOBODY:
        return _commit(fight, piece, ability)
    _pick(fight, fight.pieces[fight.choice.piece])
    return _pick_on(fight, piece, ability)


@compiled
def _commit(fight: Fight, piece: Piece, ability: Ability) -> int:
    use, scratch = fight.state.special.use, fight.scratch
    fight.state.special.actions -= ability.takes * (use.moment == v.ACTION)
    if not use.picked:
        return _end_use(fight)
    if ability.shape and not use.shape:
        _pick_area(fight, piece, ability, fight.pieces[fight.subjects[0]].x, fight.pieces[fight.subjects[0]].y)
    for number in fight.subjects[0 : use.picked * ability.takes_whole_squads]:
        for mate in mates_of(fight, fight.pieces[number]):
            _pick_if_it_holds(fight, piece, ability, mate)
    if ability.gives_up_turn and fight.rules.space != v.LINE:
        events.count_activation(fight, piece)
    use.is_paid, scratch.chain = True, scratch.chain + 1
    scratch.last_in_chain[ability.bill] = scratch.chain
    if scratch.chain > limits.CHAIN:
        scratch.troubled_formula = LOOPS
    pay(
        fight,
        piece,
        ability.bill,
        roll_alone(fight, ability.price, piece, scratch.luck) if ability.price else fight.row,
    )
    if ability.shared:
        row = roll_alone(fight, ability.shared, piece, fight.state.luck)
        for place in range(ability.shared_count):
            fight.held[v.FIRST_SHARED + place] = row[place]
        note_roll(fight, events.SHARED, piece, piece, ability.weapon, row)
    return USING


@compiled
def pay(fight: Fight, piece: Piece, number: int, amounts: Array[int]) -> None:
    """And count the use."""
    bill = fight.rules.special.bills[number]
    count(fight, bill.tally, 1)
    events.note(fight, events.USED, piece.number, v.NOBODY, number, 0)
    for place in range(len(bill.costs)):
        cost, amount = bill.costs[place], amounts[place]
        count(fight, cost.tally, amount)
        if cost.is_pool:
            events.note(fight, events.PAID, piece.number, amount, place, spend_set(fight, cost.number, piece, amount))
        elif amount:
            events.note(fight, events.PAID, piece.number, amount, place, 0)
            change_counter(fight, piece, cost.number, -amount, piece, True)
    if len(bill.costs):
        let_go(fight)


@inlined
def count(fight: Fight, row: int, amount: int) -> None:
    if row != v.NOBODY:
        fight.uses[row] += amount


@compiled
def use_on(fight: Fight) -> int:
    """The move that it has given a target, its next attack on that, or else its next target."""
    use, blow = fight.state.special.use, fight.state.blow
    piece, ability = fight.pieces[use.piece], fight.rules.special.abilities[use.ability]
    if use.move and _offer_move(fight, fight.pieces[fight.subjects[use.settled - 1]]):
        return PICK_MOVE
    if use.attacks_left:
        blow.piece, blow.target, use.attacks_left = use.piece, fight.subjects[use.settled - 1], use.attacks_left - 1
        if _is_awake(fight, piece, ability, use.moment) and _arm(fight, piece, ability, fight.pieces[blow.target]):
            return STRIKING
        use.attacks_left = 0
    while use.settled < use.picked:
        target, use.settled = fight.pieces[fight.subjects[use.settled]], use.settled + 1
        if target.subject == PICKED_OUT or target.state == IN or target.state == DOWN:
            blow.piece, blow.weapon, blow.target = use.piece, ability.weapon, target.number
            use.stood_x, use.stood_y = target.x, target.y
            return STRIKING
    return _end_use(fight)


@inlined
def _offer_move(fight: Fight, piece: Piece) -> bool:
    state, use = fight.state, fight.state.special.use
    state.move, use.move = use.move / v.THOUSANDTHS, 0
    if piece.state != IN or piece.pinned or (use.way == v.MOVES and is_engaged(fight, piece)):
        use.way = 0
        return False
    use.actor, state.actor, fight.choice.does, fight.scratch.reached_count = state.actor, piece.number, STAY, 0
    return True


@inlined
def _arm(fight: Fight, piece: Piece, ability: Ability, target: Piece) -> bool:
    """With the weapon that the ability names, or else the first that can be aimed there."""
    named = fight.rules.weapons[max(ability.attacks_with, 0) : ability.attacks_with + 1]
    for weapon in named if len(named) else weapons_of(fight, piece):
        if has_ammo(fight, piece, weapon) and can_aim(fight, piece, weapon, target, True):
            fight.state.blow.weapon = weapon.number
            if weapon.ammo:
                fight.loads[piece.number][weapon.slot].spent += 1
            return True
    return False


@inlined
def _end_use(fight: Fight) -> int:
    for place in range(fight.state.special.use.picked):
        fight.pieces[fight.subjects[place]].subject, fight.subjects[place] = NOT_PICKED, 0
    forget_use(fight)
    return SETTLING


@inlined
def pause_of(fight: Fight) -> Pause:
    """At which an attack has stopped for a choice."""
    blow = fight.state.blow
    return pair_of(fight, fight.rules.weapons[blow.weapon], fight.pieces[blow.target]).pauses[blow.pause - 1]
