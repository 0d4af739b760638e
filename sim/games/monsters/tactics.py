"""Where a fighter moves and what it declares, by its tactic's weights."""

from fairfight.sim.games.monsters import layout
from fairfight.sim.games.monsters.layout import ATTACK, DEFEND, HELP, NONE, PUTDOWN, TANGLE, Fight, Fighter
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.native.instructions import lowest_bit
from fairfight.sim.native.luck import below, uniform

_NOBODY_IS_WEAK = 1 << 40


@inlined
def farness(one: Fighter, other: Fighter) -> int:
    return 1 + abs(one.spot - other.spot)


@inlined
def own_pool(me: Fighter, use: int) -> int:
    """A location's dice, plus a kid's skill."""
    return me.parts[me.uses[use].part].dice + me.uses[use].skill


@inlined
def inclined(fight: Fight, weight: float) -> bool:
    return weight >= 1 or (weight > 0 and uniform(fight.luck) < weight)


@inlined
def _usable(me: Fighter, use: int, round: int) -> bool:
    """It can roll a set, and its location is not tangled."""
    return (own_pool(me, use) >= 2) & (me.parts[me.uses[use].part].tangled_until < round)


@inlined
def _best_use(me: Fighter, action: int, far: int, round: int) -> int:
    """Of the uses that reach, the one with most dice (up to ten); for an attack, plus the extras that add damage."""
    best, uses = 0, me.uses_for[action]
    while uses:
        number, uses = lowest_bit(uses), uses & uses - 1
        score = min(own_pool(me, number), layout.MOST_DICE) + me.uses[number].extras
        best = max(best, (score << 6 | 63 - number) * ((me.uses[number].reach >= far) & _usable(me, number, round)))
    return 63 - (best & 63) if best else NONE


@inlined
def _favourite(fight: Fight, me: Fighter, action: int) -> int:
    return _best_use(me, action, 1, fight.now)


@inlined
def find_weakest(fight: Fight) -> None:
    """On each side, who has the fewest dice left, monsters before kids; of equals, the first listed."""
    for side in range(2):
        least = least_kid = _NOBODY_IS_WEAK
        for me in fight.fighters[fight.second_side :] if side else fight.fighters[: fight.second_side]:
            strength = (me.is_kid << 20 | me.dice) << 8 | me.id if me.standing else _NOBODY_IS_WEAK
            least, least_kid = min(least, strength), min(least_kid, strength if me.is_kid else _NOBODY_IS_WEAK)
        fight.weakest[side] = least & 255 if least < _NOBODY_IS_WEAK else NONE
        fight.weakest_kid[side] = least_kid & 255 if least_kid < _NOBODY_IS_WEAK else NONE


@inlined
def weakest_foe(fight: Fight, me: Fighter, kids_only: bool) -> int:
    """As `find_weakest` last found them."""
    return fight.weakest_kid[1 - me.side] if kids_only else fight.weakest[1 - me.side]


@inlined
def _is_taunted(fight: Fight, me: Fighter) -> bool:
    return me.taunted_until >= fight.now and fight.fighters[me.taunter].standing


@inlined
def _victim(fight: Fight, me: Fighter) -> int:
    """Whom it would attack. Kids cannot hurt monsters, so they pick on kids."""
    if _is_taunted(fight, me):
        return me.taunter if fight.fighters[me.taunter].is_kid >= me.is_kid else NONE
    return weakest_foe(fight, me, me.is_kid)


@inlined
def _stride(fight: Fight, me: Fighter) -> int:
    return me.stride if fight.on_street and me.held_until < fight.now else 0


@inlined
def _walk(fight: Fight, me: Fighter, goal: int) -> None:
    """Towards a spot, as far as it can from where it began the round."""
    stride = _stride(fight, me)
    me.spot = max(0, me.came_from - stride, min(fight.spots - 1, me.came_from + stride, goal))


@inlined
def _close(fight: Fight, me: Fighter, use: int, foe: int) -> bool:
    """Move until the use reaches. Returns whether it does."""
    there, steps = fight.fighters[foe].spot, me.uses[use].reach - 1
    _walk(fight, me, max(there - steps, min(there + steps, me.spot)))
    return abs(me.spot - there) <= steps


@compiled
def _guarded_attack(fight: Fight, me: Fighter) -> int:
    """The attack of its largest location that also defends, if that has dice enough."""
    best, most = NONE, 2
    for number in range(me.use_count):
        if me.uses[number].defence != NONE and _usable(me, number, fight.now):
            dice = min(own_pool(me, number), own_pool(me, me.uses[number].defence))
            if dice > most and dice >= me.tactic.guard_dice:
                best, most = number, dice
    return best


@compiled
def _attack(fight: Fight, me: Fighter) -> None:
    """Close with the chosen attack. While that falls short, use any that reaches, or else only the guard."""
    foe = _victim(fight, me)
    guarded = _guarded_attack(fight, me) if inclined(fight, me.tactic.guards) else NONE
    use = guarded if guarded != NONE else _favourite(fight, me, ATTACK)
    if foe == NONE or use == NONE:
        return
    if _close(fight, me, use, foe):
        me.use, me.target, me.guard = use, foe, NONE if guarded == NONE else me.uses[use].defence
        return
    me.use, me.target = _best_use(me, ATTACK, farness(me, fight.fighters[foe]), fight.now), foe
    if me.use == NONE and guarded != NONE:
        me.use, me.target = me.uses[use].defence, me.id


@compiled
def _best_attack_part(foe: Fighter) -> int:
    """The location worth tangling, whether or not it is tangled now."""
    use = _best_use(foe, ATTACK, 1, 1 << 40)
    return foe.uses[use].part if use != NONE else NONE


@compiled
def _lasts(fight: Fight, foe: Fighter, action: int) -> bool:
    """Whether such a hindrance will still hold next round."""
    until = foe.held_until if action == layout.HOLD else foe.taunted_until
    if action == TANGLE:
        until = 0
        for part in foe.parts[: foe.part_count]:
            until = max(until, part.tangled_until)
    return until > fight.now


@compiled
def _hinder(fight: Fight, me: Fighter, action: int, weight: float) -> bool:
    """Tangle, hold or taunt the weakest foe, if that would otherwise lapse. Returns whether it declared that."""
    if not inclined(fight, weight):
        return False
    foe = fight.fighters[weakest_foe(fight, me, False)]
    pointless = _lasts(fight, foe, action) or (action == TANGLE and _best_attack_part(foe) == NONE)
    return not pointless and _try(fight, me, action, foe.id)


@compiled
def _play_monster(fight: Fight, me: Fighter) -> None:
    """Do the first that fits of: tangle, hold, taunt, attack."""
    weights = (me.tactic.tangles, me.tactic.holds, me.tactic.goads)
    for number in range(3):
        if _hinder(fight, me, TANGLE - number, weights[number]):
            return
    _attack(fight, me)


@compiled
def _monster_beside(fight: Fight, kid: Fighter) -> int:
    """Its own monster, or failing that the first of its side that is still in."""
    if kid.partner != NONE and fight.fighters[kid.partner].standing:
        return kid.partner
    for friend in fight.fighters:
        if friend.standing and friend.side == kid.side and not friend.is_kid:
            return friend.id
    return NONE


@inlined
def _try(fight: Fight, me: Fighter, action: int, target: int) -> bool:
    """Declare it, if it can be rolled and can be brought to reach."""
    use, stood = _favourite(fight, me, action), me.spot
    if use != NONE and target != NONE and _close(fight, me, use, target):
        me.use, me.target = use, target
        return True
    me.spot = stood
    return False


@compiled
def _play_kid(fight: Fight, me: Fighter) -> None:
    """Keep behind the monster, and do the first that fits of: duck, tangle, hold, taunt, put down, help, hit."""
    tactic, monster = me.tactic, _monster_beside(fight, me)
    if monster != NONE:
        homeward = 1 if fight.starts[me.seat] > fight.starts[1 - me.seat] else -1
        _walk(fight, me, fight.fighters[monster].spot + homeward * int(max(0.0, tactic.hangs_back) + 0.5))
    defence = layout.BRAVE if me.threat == PUTDOWN else DEFEND
    if me.threat != NONE and inclined(fight, tactic.ducks) and _try(fight, me, defence, me.id):
        return
    weights = (tactic.kid_tangles, tactic.kid_holds)
    for number in range(2):
        if _hinder(fight, me, TANGLE - number, weights[number]):
            return
    taunts = inclined(fight, tactic.taunts) and me.parts[layout.GUTS].dice >= tactic.taunt_guts
    if taunts and _try(fight, me, layout.TAUNT, weakest_foe(fight, me, False)):
        return
    sneers = inclined(fight, tactic.putdowns) and _favourite(fight, me, PUTDOWN) != NONE
    helps = monster != NONE and inclined(fight, tactic.helps)
    victim = _victim(fight, me) if sneers or not helps else NONE
    if victim != NONE:
        if not me.is_set_up and inclined(fight, tactic.sets_up) and _try(fight, me, layout.SET_UP, me.id):
            return
        if sneers and _try(fight, me, PUTDOWN, victim):
            return
    if helps:
        _try(fight, me, HELP, monster)
    else:
        _attack(fight, me)


@compiled
def _may_aim(fight: Fight, me: Fighter, use: int, other: Fighter) -> bool:
    action = me.uses[use].action
    if action >= HELP:
        return other.standing and other.side == me.side and (other.id != me.id) == (action == HELP)
    if not other.standing or other.side == me.side or farness(me, other) > me.uses[use].reach:
        return False
    if action <= PUTDOWN:
        return other.is_kid >= me.is_kid and (other.id == me.taunter or not _is_taunted(fight, me))
    return action != TANGLE or _best_attack_part(other) != NONE


@compiled
def _may_add(fight: Fight, me: Fighter, use: int, guard: int) -> bool:
    """Whether a defence can go with this use, and leave two dice to roll."""
    if me.uses[use].action > PUTDOWN or me.uses[guard].action < DEFEND or not _usable(me, guard, fight.now):
        return False
    return min(own_pool(me, use), own_pool(me, guard)) > 2


@compiled
def _play_at_random(fight: Fight, me: Fighter) -> None:
    """An even choice among the spots it can move to, and then among all that it can declare there."""
    nearest, furthest = max(0, me.spot - _stride(fight, me)), min(fight.spots - 1, me.spot + _stride(fight, me))
    me.spot, seen = nearest + below(fight.luck, furthest - nearest + 1), 0
    for use in range(me.use_count):
        for other in range(len(fight.fighters) * _usable(me, use, fight.now)):
            if _may_aim(fight, me, use, fight.fighters[other]):
                for guard in range(NONE, me.use_count):
                    if guard == NONE or _may_add(fight, me, use, guard):
                        seen += 1
                        if below(fight.luck, seen) == 0:
                            me.use, me.target, me.guard = use, other, guard


@compiled
def choose(fight: Fight, me: Fighter) -> None:
    """Set `spot`, `use`, `guard`, `target` and `aim`."""
    if inclined(fight, me.tactic.whim):
        _play_at_random(fight, me)
    elif me.is_kid:
        _play_kid(fight, me)
    else:
        _play_monster(fight, me)
    if me.use != NONE and me.uses[me.use].action == TANGLE:
        me.aim = _best_attack_part(fight.fighters[me.target])
