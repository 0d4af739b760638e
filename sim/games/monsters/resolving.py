"""The resolve phase: sets take effect in order of speed, and defences gobble and bounce."""

from fairfight.sim.games.monsters import layout, notes
from fairfight.sim.games.monsters.harm import hurt_feelings, land, narrow, queue_sets, speed, take_stock, urgency
from fairfight.sim.games.monsters.layout import ATTACK, DEFEND, NONE, PUTDOWN, TANGLE, TAUNT, Fight, Fighter, Set
from fairfight.sim.games.monsters.notes import note
from fairfight.sim.native.compiling import compiled, inlined

NEARBY = 1
"""The most spots between a monster and a kid that it can guard."""


@inlined
def is_over(fight: Fight) -> bool:
    return not (fight.deciders[0] and fight.deciders[1])


@compiled
def _can_gobble(fight: Fight, me: Fighter, defence: int, height: int, foe: Fighter, attack: Set) -> bool:
    """A defence meets sets no higher than itself, aimed at its fighter or at a monster's nearby kid.

    Courage is the defence against Putdowns, and against nothing else.
    """
    if not attack.width or attack.action > TANGLE or attack.height > height:
        return False
    if (attack.action == PUTDOWN) != (defence == layout.BRAVE):
        return False
    guards_kid = not me.is_kid and foe.target == me.partner
    return foe.target == me.id or (guards_kid and abs(fight.fighters[me.partner].spot - me.spot) <= NEARBY)


@compiled
def _would_gobble(fight: Fight, me: Fighter, candidate: Set) -> bool:
    guard = me.uses[me.guard]
    pace = candidate.width + me.parts[guard.part].wicked_fast + me.nimble
    for foe in fight.fighters:
        for attack in foe.sets[: foe.set_count * (foe.side != me.side)]:
            in_time = fight.rulings.height_only or speed(foe, attack) <= pace
            if in_time and _can_gobble(fight, me, guard.action, candidate.height, foe, attack):
                return True
    return False


@compiled
def choose_guard_set(fight: Fight, me: Fighter) -> None:
    """Of two actions, the defence takes the best set, or else the next, if that stops or weakens an attack.

    All choose at once, so each supposes that its foes attack with their best sets.
    """
    me.guard_set = NONE
    for number in range(min(2, me.set_count)):
        if me.guard_set == NONE and _would_gobble(fight, me, me.sets[number]):
            me.guard_set = number


@compiled
def _share_sets(me: Fighter) -> None:
    for number in range(me.set_count):
        taker = me.uses[me.guard if number == me.guard_set else me.use]
        me.sets[number].action, me.sets[number].part = taker.action, taker.part


@inlined
def _ready_blow(fight: Fight, by: Fighter, source: Fighter, width: int, height: int) -> None:
    """A set of `source` as a plain blow, with none of its extras."""
    blow = fight.blow
    blow.by, blow.height, blow.damage = by.id, height, width - 1 + fight.rulings.full_width
    blow.harm, blow.bigness = source.parts[source.uses[source.use].part].harm, source.bigness


@compiled
def _strike(fight: Fight, me: Fighter, taken: Set, width: int) -> None:
    """An attack deals its width less 1, plus Gnarly, plus 1 for each level by which the attacker is the bigger."""
    blow, part, target = fight.blow, me.parts[taken.part], fight.fighters[me.target]
    _ready_blow(fight, me, me, width, taken.height)
    blow.damage += part.gnarly + me.thunder + max(0, me.bigness - target.bigness)
    blow.splash, blow.burn, blow.area = part.splash, part.burn, part.area
    note(fight, me, target, (notes.STRIKES, width, taken.height, blow.damage, me.use, 0))
    if taken.action == PUTDOWN:
        blow.harm = layout.FEELINGS
        hurt_feelings(fight, target)
    else:
        land(fight, target)
    take_stock(fight)


@compiled
def _bounce(fight: Fight, me: Fighter, attacks: int, spare: int) -> None:
    """Returned attacks land at once. Spare ranks carry back the attacker's Gnarly, then Splash, Burn and Area."""
    blow = fight.blow
    for attack in fight.bounced[:attacks]:
        foe, width = fight.fighters[attack.roller], attack.width
        if foe.standing and not is_over(fight):
            part = foe.parts[foe.uses[foe.use].part]
            _ready_blow(fight, me, foe, width, attack.height)
            gnarly = min(spare, part.gnarly + foe.thunder)
            blow.damage += gnarly
            blow.splash = min(spare - gnarly, part.splash)
            blow.burn = min(spare - gnarly - blow.splash, part.burn, 1)
            blow.area = min(spare - gnarly - blow.splash - blow.burn, part.area)
            spare -= gnarly + blow.splash + blow.burn + blow.area
            note(fight, me, foe, (notes.BOUNCES, width, blow.height, blow.damage, 0, 0))
            land(fight, foe)
            take_stock(fight)


@compiled
def _fastest_threat(fight: Fight, me: Fighter, defence: Set) -> tuple[int, int]:
    """A fighter and one of its sets. Any that was too fast for the defence has been resolved already."""
    soonest, who, which = 0, NONE, NONE
    for foe in fight.fighters:
        for held in range(foe.set_count * (foe.side != me.side)):
            attack = foe.sets[held]
            if _can_gobble(fight, me, defence.action, defence.height, foe, attack):
                rank = urgency(fight, foe, attack)
                if rank > soonest:
                    soonest, who, which = rank, foe.id, held
    return who, which


@compiled
def _defend(fight: Fight, me: Fighter, defence: Set, width: int) -> None:
    """Gobble dice go to the fastest attack first, only as many as break it. Bounce returns those that it beats."""
    gobble, ranks, returned, margin = width, me.parts[defence.part].bounce, 0, fight.rulings.bounce_margin
    while gobble:
        who, which = _fastest_threat(fight, me, defence)
        if who == NONE:
            break
        foe = fight.fighters[who]
        attack = foe.sets[which]
        beaten = width >= attack.width + margin and defence.height >= attack.height + margin
        if beaten and attack.action == ATTACK and returned < ranks:
            fight.bounced[returned] = attack
            returned += 1
        dice = min(gobble, attack.width - 1)
        note(fight, me, foe, (notes.GOBBLES, width, defence.height, attack.width, attack.height, dice))
        gobble -= dice
        narrow(attack, dice)
        queue_sets(fight, foe)
    if gobble == width:
        note(fight, me, me, (notes.DEFENDS, width, defence.height, 0, 0, 0))
    _bounce(fight, me, returned, ranks - returned)


@compiled
def _hinder(fight: Fight, me: Fighter, taken: Set, width: int) -> None:
    """A taunt, hold or tangle starts next round and lasts its width less 1, plus Sweet. It cuts no other short."""
    foe, until = fight.fighters[me.target], fight.now + width - 1 + me.parts[taken.part].sweet
    if taken.action == TAUNT:
        until = max(until, foe.taunted_until) if foe.taunter == me.id else until
        foe.taunter, foe.taunted_until = me.id, until
    elif taken.action == layout.HOLD:
        until = foe.held_until = max(until, foe.held_until)
    else:
        until = foe.parts[me.aim].tangled_until = max(until, foe.parts[me.aim].tangled_until)
    note(fight, me, foe, (notes.HINDERS, width, taken.height, taken.action, me.aim, until))


@compiled
def resolve(fight: Fight) -> None:
    """Every set in turn, until none is left or a side is beaten."""
    for me in fight.fighters:
        if me.guard != NONE and me.guard_set != NONE:
            _share_sets(me)
        queue_sets(fight, me)
    while not is_over(fight):
        soonest, who = 0, 0
        for other in fight.fighters:
            if other.urgency > soonest:
                soonest, who = other.urgency, other.id
        if not soonest:
            return
        me = fight.fighters[who]
        taken = me.sets[me.next_set]
        width, taken.width = taken.width, 0
        queue_sets(fight, me)
        if taken.action <= PUTDOWN:
            _strike(fight, me, taken, width)
        elif taken.action <= TANGLE:
            _hinder(fight, me, taken, width)
        elif taken.action >= DEFEND:
            _defend(fight, me, taken, width)
        else:
            fight.fighters[me.target].help_next += width
            note(fight, me, fight.fighters[me.target], (notes.HELPS, width, taken.height, 0, 0, 0))
