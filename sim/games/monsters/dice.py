"""Pools and sets. A roll is one number, with four bits for how many dice show each face."""

from fairfight.sim.games.monsters.layout import MOST_SETS, NONE, Fight, Fighter
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.native.instructions import highest_bit
from fairfight.sim.native.luck import draw

_BITS = 59  # as many as can be multiplied by ten
_A_TEN = 1 << 40
_ONE_OF_EACH = 0x111_1111_1110


@inlined
def showing(dice: int, face: int) -> int:
    return (dice >> 4 * face) & 15


@inlined
def _one(face: int) -> int:
    return 1 << 4 * face


@inlined
def throw(fight: Fight, count: int) -> int:
    """Up to ten d10s, from the decimal digits of one draw. Loaded dice come first, while there are any."""
    dice, fraction = 0, draw(fight.luck) >> (63 - _BITS)
    while count and fight.loaded_used < len(fight.loaded):
        dice, count = dice + _one(fight.loaded[fight.loaded_used]), count - 1
        fight.loaded_used += 1
    for _ in range(count):
        fraction = (fraction & (1 << _BITS) - 1) * 10
        dice += _one(1 + (fraction >> _BITS))
    return dice


@inlined
def best_face(dice: int) -> int:
    """The face that most dice show, and of those the highest."""
    faces = _ONE_OF_EACH
    for bit in (3, 2, 1, 0):
        faces = faces & dice >> bit or faces
    return highest_bit(faces) >> 2


@compiled
def _with_a_die_turned(dice: int, actions: int) -> int:
    """Awesome pairs the highest loose die while an action lacks a set, and otherwise widens the best set.

    It turns the lowest loose die, or else one from the worst set, unless that would cost an action its set.
    """
    best, sets, lowest, highest, worst = best_face(dice), 0, 0, 0, 0
    for face in range(1, 11):
        width = showing(dice, face)
        if width == 1:
            lowest, highest = lowest or face, face
        elif width:
            sets += 1
            worst = face if not worst or width < showing(dice, worst) else worst
    can_spare = showing(dice, worst) > 2 or sets > actions
    if sets < actions and lowest != highest:
        return dice - _one(lowest) + _one(highest)
    if sets < actions and highest and can_spare:
        return dice - _one(worst) + _one(highest)
    if sets and lowest:
        return dice - _one(lowest) + _one(best)
    return dice - _one(worst) + _one(best) if can_spare else dice


@inlined
def roll(fight: Fight, me: Fighter) -> tuple[int, int]:
    """Roll the pool, and give the declared action its best set and one more for each rank of Spray.

    An odd rank of Awesome sets a die to 10 first, and each pair of ranks turns one afterwards. A second, defending
    action gets the next set for now: `resolving.choose_guard_set` may give it a better one.
    Returns the dice as they fell, and as they were turned.
    """
    use = me.uses[me.use]
    part, actions = me.parts[use.part], 1 + (me.guard != NONE)
    preset = part.awesome & 1
    dice = rolled = throw(fight, me.pool - preset) + preset * _A_TEN
    for _ in range(min(part.awesome // 2, me.pool)):
        dice = _with_a_die_turned(dice, actions)
    turned, allowed = dice, MOST_SETS if part.spray and fight.rulings.all_sets else 1 + part.spray
    while me.set_count < allowed + actions - 1 and dice & ~_ONE_OF_EACH:
        height = best_face(dice)
        width = showing(dice, height)
        dice -= width * _one(height)
        taken, taker = me.sets[me.set_count], me.uses[me.use if me.set_count < allowed else me.guard]
        taken.width, taken.height, taken.action, taken.part = width, height, taker.action, taker.part
        taken.roller, me.set_count = me.id, me.set_count + 1
    return rolled, turned
