"""Who is hit."""

from fairfight.sim.bout.kernel import fight as f
from fairfight.sim.bout.kernel.fight import Fight
from fairfight.sim.bout.kernel.figures import is_in, roll, squad_of
from fairfight.sim.kernel.compiling import compiled
from fairfight.sim.kernel.luck import below
from fairfight.sim.kernel.tables import Book


@compiled
def can_aim(fight: Fight, book: Book, figure: int, arm: int, target: int, needs_reach: bool) -> bool:
    """The target is in, within reach, and passes the attack's `when`."""
    weapon, them = squad_of(fight, figure).arms[arm], fight.figures[target]
    if not is_in(fight, target) or not weapon.attack[them.squad] or target == figure:
        return False
    if needs_reach and fight.figures[figure].advanced + them.seen_advanced < weapon.must_close:
        return False
    return not weapon.aim[them.squad] or book[roll(fight, book, weapon.aim[them.squad], figure, target)] != 0


@compiled
def aim(fight: Fight, book: Book, figure: int, arm: int, queueing: bool) -> int:
    """The best target for a weapon, or `NOBODY`. When `queueing`: the best enemy not yet queued, reachable or not."""
    plan, side = fight.plan, fight.figures[figure].side
    at_friends = squad_of(fight, figure).arms[arm].aims_at_friends
    aimed_side = side if at_friends else 1 - side
    at_random = plan.target[plan.target_count - 1] == f.RANDOM and not at_friends
    chosen, equals = f.NOBODY, 0
    for target in range(plan.figure_starts[aimed_side], plan.figure_starts[aimed_side + 1]):
        if not is_in(fight, target) or (
            fight.queued[target] if queueing else not can_aim(fight, book, figure, arm, target, True)
        ):
            continue
        verdict = _weigh(fight, book, figure, arm, target, chosen == f.NOBODY)
        equals = 1 if verdict > 0 else equals + (verdict == 0)
        if verdict > 0 or (verdict == 0 and at_random and below(fight.luck, equals) == 0):
            chosen = target
    return chosen


@compiled
def _weigh(fight: Fight, book: Book, figure: int, arm: int, target: int, is_first: bool) -> int:
    """1 if the target is the best so far, which it then becomes; 0 if it ties with it; -1 if it is worse."""
    weapon, them = squad_of(fight, figure).arms[arm], fight.figures[target]
    left, formulas, verdict = them.facts[f.NOW, f.HEALTH_LEFT], 0, int(is_first)
    for key in range(1 if weapon.aims_at_friends else fight.plan.target_count):
        rule, score = f.MOST_HURT if weapon.aims_at_friends else fight.plan.target[key], 0
        if rule == f.WEAKEST or rule == f.STRONGEST:
            score = left if rule == f.STRONGEST else -left
        elif rule == f.MOST_HURT:
            score = them.facts[f.NOW, f.HEALTH] - left
        elif rule == f.NEAREST:
            score = min(fight.figures[figure].advanced + them.seen_advanced, fight.plan.most_closed)
        elif rule == f.FORMULA:
            formulas += 1
            score = book[roll(fight, book, weapon.aim[them.squad], figure, target) + formulas]
        if verdict == 0 and score < fight.best[key]:
            return -1
        verdict |= score > fight.best[key]
        fight.best[key] = score
    return verdict


@compiled
def queue_targets(fight: Fight, book: Book, figure: int) -> bool:
    """Put the enemies in the order in which this figure would pick them, if it has a weapon to aim at them."""
    squad, side = squad_of(fight, figure), fight.figures[figure].side
    for arm in range(squad.arm_count):
        if not squad.arms[arm].aims_at_friends:
            for place in range(fight.score.standing[1 - side]):
                fight.queue[place] = aim(fight, book, figure, arm, True)
                fight.queued[fight.queue[place]] = 1
            fight.queue_length, fight.queue_next = fight.score.standing[1 - side], 0
            for place in range(fight.queue_length):
                fight.queued[fight.queue[place]] = 0
            return True
    return False
