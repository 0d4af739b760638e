"""What a blow does once it lands: locations, Tough, roll-over, Splash, Area, Burn, and who is out."""

from fairfight.sim.games.monsters import layout, notes
from fairfight.sim.games.monsters.dice import best_face, throw
from fairfight.sim.games.monsters.layout import ATTACK, DEFEND, FIRE, GUTS, NONE, Fight, Fighter, Part, Set
from fairfight.sim.games.monsters.notes import note
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.native.instructions import lowest_bit
from fairfight.sim.tally import DEAD, DEALT, TAKEN, WASTED


@inlined
def speed(me: Fighter, taken: Set) -> int:
    """Width, plus Wicked Fast, plus what the smaller of two fighters gains."""
    return taken.width + me.parts[taken.part].wicked_fast + me.nimble


@inlined
def urgency(fight: Fight, me: Fighter, taken: Set) -> int:
    """Higher resolves sooner: by speed, then defences, then height, then the larger pool, then a coin."""
    defends = int(taken.action >= DEFEND)
    ahead_of_all = defends & fight.rulings.height_only
    rank = (((ahead_of_all << 10 | speed(me, taken)) << 1 | defends) << 4 | taken.height) << 4 | me.pool
    return rank << 32 | me.coin


@inlined
def queue_sets(fight: Fight, me: Fighter) -> None:
    """Find which of its sets comes next, after any has changed. With none left, its urgency is 0."""
    me.urgency = 0
    for number in range(me.set_count):
        rank = urgency(fight, me, me.sets[number]) if me.sets[number].width else 0
        if rank > me.urgency:
            me.urgency, me.next_set = rank, number


@inlined
def narrow(taken: Set, dice: int) -> None:
    """A set cut below two fails."""
    taken.width = taken.width - dice if taken.width - dice >= 2 else 0


@compiled
def _strip(fight: Fight, victim: Fighter, at: int, dice: int, cause: int) -> None:
    """Take dice off a location. Its extras go when it empties."""
    part, by = victim.parts[at], fight.fighters[fight.blow.by]
    part.dice -= dice
    victim.dice -= dice
    fight.score.health[victim.side] -= dice * victim.decides
    fight.squads[victim.squad][TAKEN] += dice
    fight.squads[by.squad][DEALT] += dice * (by.side != victim.side)
    if not part.dice:
        part.gnarly = part.tough = part.wicked_fast = part.bounce = part.sweet = 0
        part.splash = part.area = part.burn = part.immune = part.burns_until = 0
    if not victim.is_hurt:
        victim.is_hurt, fight.hurt[fight.hurt_count] = True, victim.id
        fight.hurt_count += 1
    note(fight, victim, by, (notes.LOSES_DICE, at, dice, part.dice, victim.dice, cause))


@compiled
def _lose(fight: Fight, victim: Fighter, number: int, damage: int, cause: int) -> int:
    """Each point of damage removes a die. When a monster's location empties, so does its kid's at that number.

    Returns the damage that the location could not take.
    """
    at = victim.part_at[number]
    dice = min(damage, victim.parts[at].dice)
    if dice > 0:
        _strip(fight, victim, at, dice, cause)
        if not (victim.parts[at].dice or victim.is_kid or victim.partner == NONE):
            kid = fight.fighters[victim.partner]
            left = kid.parts[kid.part_at[number]].dice
            if kid.standing and left:
                _strip(fight, kid, kid.part_at[number], left, notes.BY_BOND)
    return damage - dice


@inlined
def _waste(fight: Fight, victim: Fighter, damage: int) -> None:
    by = fight.fighters[fight.blow.by]
    fight.squads[by.squad][WASTED] += damage * (by.side != victim.side)


@inlined
def _past_tough(fight: Fight, victim: Fighter, part: Part, damage: int) -> int:
    """Tough, and being the bigger, each take 1 a rank off damage to a location. An empty one has no such guard."""
    tough = part.tough + max(0, victim.bigness - fight.blow.bigness)
    return max(0, damage - tough) if part.dice else damage


@compiled
def _wound(fight: Fight, victim: Fighter, number: int, damage: int, cause: int) -> bool:
    """Damage at a number. What is left rolls over, ignoring Tough, to the next location up; Immunity stops it.

    Returns whether the location hit was open to this kind of harm.
    """
    at = victim.part_at[number]
    if cause != notes.BY_FEELINGS:
        damage = _past_tough(fight, victim, victim.parts[at], damage)
    for step in range(victim.part_count):
        immune = victim.parts[at].immune & fight.blow.harm
        if immune or not damage:
            note(fight, victim, victim, (notes.SHRUGS, at, immune, 0, 0, 0))
            return step > 0 or not immune
        damage = _lose(fight, victim, number, damage, cause)
        if not damage:
            return True
        at = at + 1 if at + 1 < victim.part_count else 0
        number, cause = victim.parts[at].lowest, notes.BY_ROLL_OVER
    _waste(fight, victim, damage)
    return True


@compiled
def _splashed(fight: Fight, victim: Fighter, at: int) -> int:
    """The damage that a splash would do at this location."""
    part, damage = victim.parts[at], 1 if fight.rulings.splash_one_point else fight.blow.damage
    return 0 if part.immune & fight.blow.harm else _past_tough(fight, victim, part, damage)


@compiled
def _splash(fight: Fight, victim: Fighter) -> None:
    """Each rank spreads to the nearest location with dice, on the side where the target loses least."""
    hit = victim.part_at[fight.blow.height]
    below, above = hit - 1, hit + 1
    for _ in range(fight.blow.splash):
        while below >= 0 and not victim.parts[below].dice:
            below -= 1
        while above < victim.part_count and not victim.parts[above].dice:
            above += 1
        goes_down = below >= 0
        if goes_down and above < victim.part_count:
            loss_below = min(victim.parts[below].dice, _splashed(fight, victim, below))
            goes_down = loss_below <= min(victim.parts[above].dice, _splashed(fight, victim, above))
        elif not goes_down and above >= victim.part_count:
            return
        at = below if goes_down else above
        below, above = below - goes_down, above + (not goes_down)
        left = _lose(fight, victim, victim.parts[at].lowest, _splashed(fight, victim, at), notes.BY_SPLASH)
        _waste(fight, victim, left)


@compiled
def _scatter(fight: Fight, victim: Fighter) -> None:
    """Area: a d10 a rank. Everyone in the target's spot but the attacker takes 1 damage at each number."""
    for _ in range(fight.blow.area):
        number = best_face(throw(fight, 1))
        note(fight, fight.fighters[fight.blow.by], victim, (notes.SCATTERS, number, 0, 0, 0, 0))
        for near in fight.fighters:
            if near.standing and near.spot == victim.spot and near.id != fight.blow.by:
                _wound(fight, near, number, 1, notes.BY_AREA)


@compiled
def land(fight: Fight, victim: Fighter) -> None:
    """`fight.blow` hits the location at its height. Immunity there stops all of it."""
    blow = fight.blow
    if not _wound(fight, victim, blow.height, blow.damage, notes.BY_HIT):
        return
    at = victim.part_at[blow.height]
    part = victim.parts[at]
    if blow.burn and fight.rulings.burn_rounds and part.dice and not part.immune & FIRE:
        part.burns_until = fight.burns_until = fight.now + fight.rulings.burn_rounds - 1
        part.lit_by = blow.by
        note(fight, victim, fight.fighters[blow.by], (notes.IGNITES, at, part.burns_until, 0, 0, 0))
    if blow.splash and blow.bigness == victim.bigness:
        _splash(fight, victim)
    if blow.area:
        _scatter(fight, victim)


@compiled
def hurt_feelings(fight: Fight, kid: Fighter) -> None:
    """A Putdown deals the same damage to the kid's monster, at the same number, ignoring Tough."""
    blow = fight.blow
    _wound(fight, kid, blow.height, blow.damage, notes.BY_FEELINGS)
    if kid.partner != NONE and fight.fighters[kid.partner].standing:
        _wound(fight, fight.fighters[kid.partner], blow.height, blow.damage, notes.BY_FEELINGS)


@compiled
def burn(fight: Fight) -> bool:
    """Each location alight loses a die, ignoring Tough, with no roll-over. Returns whether any did."""
    burnt = False
    for me in fight.fighters:
        for at in range(me.part_count * me.standing):
            if me.parts[at].burns_until >= fight.now:
                fight.blow.by, burnt = me.parts[at].lit_by, True
                _lose(fight, me, me.parts[at].lowest, 1, notes.BY_FIRE)
    take_stock(fight)
    return burnt


@compiled
def is_out(fight: Fight, me: Fighter) -> bool:
    """A kid is out at 0 Guts, and a monster as `monster_out` rules."""
    if me.is_kid:
        return not me.parts[GUTS].dice
    if fight.rulings.monster_out == layout.ALL_DICE:
        return not me.dice
    if fight.rulings.monster_out == layout.HALF_DICE:
        return 2 * me.dice <= me.full
    attacks = me.uses_for[ATTACK]
    while attacks and me.parts[me.uses[lowest_bit(attacks)].part].dice < 2:
        attacks &= attacks - 1
    return not attacks


@compiled
def fall(fight: Fight, me: Fighter) -> None:
    """A fighter who is out loses its unresolved sets at once, and sets aimed at it are lost."""
    me.standing, me.set_count, me.urgency = False, 0, 0
    fight.deciders[me.side] -= me.decides
    fight.falls[me.spot] += 1
    fight.score.standing[me.side] -= 1
    fight.score.health[me.side] -= me.dice * me.decides
    fight.squads[me.squad][DEAD] += 1
    note(fight, me, me, (notes.FALLS, 0, 0, 0, 0, 0))
    for other in fight.fighters:
        if other.urgency and other.target == me.id:
            for held in other.sets[: other.set_count]:
                held.width *= held.action >= DEFEND
            queue_sets(fight, other)


@compiled
def _spoil(fight: Fight, me: Fighter) -> None:
    """Whoever is hurt loses a die from the best set not yet resolved."""
    best = me.sets[0]
    for held in me.sets[1 : me.set_count]:
        if held.width * 16 + held.height > best.width * 16 + best.height:
            best = held
    if best.width:
        note(fight, me, me, (notes.FUMBLES, best.width, best.height, 0, 0, 0))
        narrow(best, 1)


@compiled
def take_stock(fight: Fight) -> None:
    """After a blow, each fighter that lost dice to it is either out or shaken."""
    for number in range(fight.hurt_count):
        me = fight.fighters[fight.hurt[number]]
        if is_out(fight, me):
            fall(fight, me)
    for number in range(fight.hurt_count):
        me = fight.fighters[fight.hurt[number]]
        me.is_hurt = False
        if me.urgency:
            if fight.rulings.hit_spoils_set:
                _spoil(fight, me)
            queue_sets(fight, me)
    fight.hurt_count = 0
