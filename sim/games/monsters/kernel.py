"""A round is declare, roll, resolve, and then fires burn. A bout is the same fight with nobody moving."""

from fairfight.sim.engine.score import Counts, add_game, note_lead, start_score
from fairfight.sim.games.monsters import layout, notes
from fairfight.sim.games.monsters.dice import roll
from fairfight.sim.games.monsters.fighters import MOST_FIGHTERS, MOST_RELATIONSHIPS
from fairfight.sim.games.monsters.harm import burn, fall, is_out
from fairfight.sim.games.monsters.layout import ATTACK, DEFEND, MOST_DICE, NONE, PUTDOWN, TANGLE, Fight, Fighter
from fairfight.sim.games.monsters.notes import note
from fairfight.sim.games.monsters.resolving import choose_guard_set, is_over, resolve
from fairfight.sim.games.monsters.tactics import choose, farness, find_weakest, inclined, own_pool, weakest_foe
from fairfight.sim.native.compiling import compiled, entry, inlined
from fairfight.sim.native.luck import draw, jump_to, start_stream
from fairfight.sim.native.records import Array, Int8
from fairfight.sim.tally import ATTACKS

ENDINGS = ("knockout", "both out", "stalemate", "round limit")
KNOCKOUT, BOTH_OUT, STALEMATE, ROUND_LIMIT = range(len(ENDINGS))
_ORDERING, _CHOOSING, _BORROWING, _ROLLING = range(4)


@inlined
def _turn_luck_to(fight: Fight, me: Fighter, purpose: int) -> None:
    """Luck goes by round, seat and fighter, so that two variants of a fight keep meeting the same dice."""
    jump_to(fight.luck, ((fight.now * 2 + me.seat) * MOST_FIGHTERS + me.place) * 4 + purpose)


@compiled
def _set_up(fight: Fight, swapped: int) -> None:
    score = fight.score
    fight.now = fight.hurt_count = fight.burns_until = 0
    for side in range(2):
        fight.deciders[side] = score.standing[side] = score.health[side] = 0
    for me in fight.fighters:
        for at in range(me.part_count):
            me.parts[at] = me.built[at]
        me.standing, me.dice, me.seat, me.is_set_up = True, me.full, me.side ^ swapped, False
        me.spot, me.strikes_left = fight.starts[me.seat], fight.rulings.thunder_strikes
        me.held_until = me.taunted_until = me.help_next = me.bonds_used = me.urgency = 0
        fight.deciders[me.side] += me.decides
        score.standing[me.side] += 1
        score.health[me.side] += me.full * me.decides
    start_score(score, fight.squads)
    for me in fight.fighters:
        if is_out(fight, me):
            fall(fight, me)


@compiled
def _line_up(fight: Fight) -> int:
    """Order the kids, and the monsters that have none: the lowest Brains + Out-Think first, and ties by a coin."""
    length = 0
    for me in fight.fighters:
        me.use = me.guard = me.threat = me.lent = NONE
        me.came_from, me.help, me.help_next, me.set_count, me.thunder = me.spot, me.help_next, 0, 0, 0
        if me.is_kid or me.partner == NONE:
            at = length
            if fight.on_street:
                _turn_luck_to(fight, me, _ORDERING)
                me.turn = (me.is_kid * (me.parts[layout.BRAINS].dice + me.out_think) << 32) | draw(fight.luck) >> 31
                while at and fight.fighters[fight.order[at - 1]].turn > me.turn:
                    fight.order[at] = fight.order[at - 1]
                    at -= 1
            fight.order[at] = me.id
            length += 1
    return length


@inlined
def _announce(fight: Fight, me: Fighter) -> None:
    if me.spot != me.came_from:
        note(fight, me, me, (notes.MOVES, me.came_from, me.spot, 0, 0, 0))
    action = me.uses[me.use].action if me.use != NONE else NONE
    target = fight.fighters[me.target if me.use != NONE else me.id]
    note(fight, me, target, (notes.DECLARES, me.use, me.guard, me.aim, 0, 0))
    me.is_set_up = action == layout.SET_UP
    fight.activations += me.use != NONE or me.spot != me.came_from
    if fight.on_street and ATTACK <= action <= PUTDOWN:
        target.threat = action


@compiled
def _declare(fight: Fight) -> None:
    """A monster goes just after its kid. They plan together, so the kid knows where its monster will stand."""
    find_weakest(fight)
    for turn in range(_line_up(fight)):
        first = fight.fighters[fight.order[turn]]
        pair = (first.id, first.partner)
        if fight.now == 1 and turn == 0:
            fight.first_mover = first.side
        for number in range(2):
            if pair[1 - number] != NONE and fight.fighters[pair[1 - number]].standing:
                me = fight.fighters[pair[1 - number]]
                _turn_luck_to(fight, me, _CHOOSING)
                choose(fight, me)
        for number in range(2):
            if pair[number] != NONE and fight.fighters[pair[number]].standing:
                _announce(fight, fight.fighters[pair[number]])


@inlined
def _borrow(fight: Fight, me: Fighter, pool: int) -> int:
    """The dice of the kid's largest unused relationship that fits the pool. A kid with a monster keeps them for it."""
    if me.is_kid == (me.partner != NONE):
        return 0
    kid = fight.fighters[me.id if me.is_kid else me.partner]
    for bond in range(MOST_RELATIONSHIPS * kid.standing):
        dice = kid.bonds[bond]
        if not dice:
            break
        if pool + dice <= MOST_DICE and not kid.bonds_used >> bond & 1:
            if not inclined(fight, kid.tactic.lends):
                break
            kid.bonds_used |= 1 << bond
            me.lender, me.lent = kid.id, bond
            note(fight, kid, me, (notes.LENDS, bond, 0, 0, 0, 0))
            return dice
    return 0


@inlined
def _gather_pool(fight: Fight, me: Fighter) -> None:
    """The smallest pool involved, with help, nimbleness and a relationship; less a second action and Thunder."""
    action, rulings = me.uses[me.use].action, fight.rulings
    foe = me.target if action <= TANGLE else weakest_foe(fight, me, False) if action >= DEFEND else me.id
    me.nimble = max(0, fight.fighters[foe].bigness - me.bigness) * rulings.smaller_is_nimble
    pool = min(own_pool(me, me.use), own_pool(me, me.use if me.guard == NONE else me.guard)) + me.help + me.nimble
    if fight.on_street and action <= TANGLE:
        pool += _borrow(fight, me, pool)
    pool = (pool if rulings.spare_dice_pay else min(pool, MOST_DICE)) - (me.guard != NONE)
    if me.strikes_left and action <= PUTDOWN and pool > me.thunder_keeps:
        me.thunder, pool = pool - me.thunder_keeps, me.thunder_keeps
        me.strikes_left -= 1
        note(fight, me, me, (notes.THUNDERS, me.thunder, 0, 0, 0, 0))
    me.pool = min(pool, MOST_DICE)


@compiled
def _roll_all(fight: Fight) -> bool:
    """An action whose target has since moved out of reach is lost. Returns whether anybody rolled to hurt."""
    attacked = False
    for me in fight.fighters:
        if me.use != NONE and farness(me, fight.fighters[me.target]) > me.uses[me.use].reach:
            note(fight, me, fight.fighters[me.target], (notes.LOSES_REACH, 0, 0, 0, 0, 0))
            me.use, me.guard, me.target = me.guard, NONE, me.id
        if me.use == NONE:
            continue
        _turn_luck_to(fight, me, _BORROWING)
        _gather_pool(fight, me)
        _turn_luck_to(fight, me, _ROLLING)
        me.coin = draw(fight.luck) >> 31
        rolled, turned = roll(fight, me)
        note(fight, me, me, (notes.ROLLS, me.pool, rolled, turned, me.help, me.coin))
        if me.lent != NONE and not me.set_count:
            note(fight, fight.fighters[me.lender], me, (notes.STRAINS, me.lent, 0, 0, 0, 0))
        if me.uses[me.use].action <= PUTDOWN:
            fight.squads[me.squad][ATTACKS] += 1
            attacked = True
    for me in fight.fighters:
        if me.guard != NONE:
            choose_guard_set(fight, me)
    return attacked


@compiled
def _can_go_on(fight: Fight) -> bool:
    """Whether anybody has dice that could ever reach and hurt a foe."""
    find_weakest(fight)
    for me in fight.fighters:
        foe = weakest_foe(fight, me, me.is_kid)
        if me.standing and foe != NONE:
            for use in range(me.use_count):
                reaches = fight.on_street or me.uses[use].reach >= farness(me, fight.fighters[foe])
                if me.uses[use].action <= PUTDOWN and own_pool(me, use) >= 2 and reaches:
                    return True
    return False


@compiled
def _play(fight: Fight) -> int:
    """Returns the ending."""
    while not is_over(fight):
        if fight.now == fight.round_limit:
            return ROUND_LIMIT
        if fight.now:
            note_lead(fight.score)
        fight.now += 1
        _declare(fight)
        attacked = _roll_all(fight)
        resolve(fight)
        if not is_over(fight):
            burnt = fight.burns_until >= fight.now and burn(fight)
            if not (attacked or burnt or _can_go_on(fight)):
                return STALEMATE
    return KNOCKOUT if fight.deciders[0] or fight.deciders[1] else BOTH_OUT


@inlined
def _count_extras(fight: Fight, winner: int, swapped: int) -> None:
    attacks = 0
    for measures in fight.squads:
        attacks += measures[ATTACKS]
    fight.attack_squares += attacks * attacks
    if winner < 2:
        fight.seat_wins[winner ^ swapped] += 1
        if fight.now:
            fight.first_move[int(winner != fight.first_mover)] += 1


@entry
def play_games(fight: Fight, counts: Counts, seed: int, first: int, winners: Array[Int8]) -> None:
    """Add games `first` onward to the counts. With `swaps`, each pair has one stream and both seatings."""
    for game in range(len(winners)):
        swapped = (first + game) & fight.swaps
        start_stream(fight.luck, seed, (first + game) >> fight.swaps)
        _set_up(fight, swapped)
        ending = _play(fight)
        winner = int(fight.deciders[1] > 0) if ending == KNOCKOUT else 2
        winners[game] = winner
        add_game(counts, fight.score, fight.squads, winner, ending, fight.now)
        _count_extras(fight, winner, swapped)
