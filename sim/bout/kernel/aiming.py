"""Who is hit."""

from fairfight.sim.bout.kernel import fight as f
from fairfight.sim.bout.kernel.fight import Arm, Fight, Figure
from fairfight.sim.bout.kernel.figures import is_in, roll, squad_of
from fairfight.sim.bout.kernel.ranking import OUT, favourite_of, rank_of, ranked_figure, set_rank
from fairfight.sim.engine.outcomes import Book
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.native.luck import below


@compiled
def can_aim(fight: Fight, book: Book, figure: int, weapon: Arm, target: int, needs_reach: bool) -> bool:
    """The target is in, within reach, and passes the attack's `when`."""
    them = fight.figures[target]
    if not is_in(fight, target) or not weapon.attack[them.squad] or target == figure:
        return False
    if needs_reach and fight.figures[figure].advanced + them.seen_advanced < weapon.must_close:
        return False
    return not weapon.aim[them.squad] or book[roll(fight, book, weapon.aim[them.squad], figure, target)] != 0


@compiled
def aim(fight: Fight, book: Book, figure: int, weapon: Arm) -> int:
    """The best target for a weapon, or `NOBODY`."""
    return favourite(fight, weapon) if weapon.takes_the_favourite else _look_round(fight, book, figure, weapon)


@inlined
def favourite(fight: Fight, weapon: Arm) -> int:
    """The highest in rank of the squads that the weapon can be aimed at."""
    best, squad = OUT, 0
    while weapon.finals[squad]:
        best, squad = max(best, fight.ranks[weapon.finals[squad]]), squad + 1
    return ranked_figure(best)


@compiled
def _look_round(fight: Fight, book: Book, figure: int, weapon: Arm) -> int:
    """Where one guess is likely to be the target, try that before weighing them all."""
    plan, me = fight.plan, fight.figures[figure]
    if me.advanced + fight.furthest[1 - me.side] < weapon.must_close:
        return f.NOBODY
    first, end = plan.figure_starts[1 - me.side], plan.figure_starts[2 - me.side]
    at_random = plan.target[0] == f.RANDOM
    for _ in range(0 if weapon.aims_at_friends else end - first if at_random else plan.rank_decides):
        guess = first + below(fight.luck, end - first) if at_random else favourite(fight, weapon)
        if guess == f.NOBODY or can_aim(fight, book, figure, weapon, guess, True):
            return guess
    return _best_of_all(fight, book, figure, weapon, False)


@compiled
def _best_of_all(fight: Fight, book: Book, figure: int, weapon: Arm, queueing: bool) -> int:
    """When `queueing`: the best enemy not yet queued, reachable or not."""
    plan, at_friends = fight.plan, weapon.aims_at_friends
    side = fight.figures[figure].side ^ (1 - at_friends)
    at_random = plan.target[plan.target_count - 1] == f.RANDOM and not at_friends
    chosen, last_weighed, equals = f.NOBODY, f.NOBODY, 0
    for number in range(plan.squad_starts[side], plan.squad_starts[side + 1]):
        first, end = plan.squads[number].first, plan.squads[number].end
        if plan.rank_decides_in_squads and not at_friends:
            first = favourite_of(fight, plan.squads[number])
            end = first + (first != f.NOBODY)
        for target in range(first, end):
            them = fight.figures[target]
            if fight.ranks[them.tree + them.leaf] == OUT:
                continue
            if last_weighed >= first and not at_random and _are_alike(fight, them, fight.figures[last_weighed]):
                continue
            if queueing or can_aim(fight, book, figure, weapon, target, True):
                verdict, last_weighed = _weigh(fight, book, figure, weapon, target, chosen == f.NOBODY), target
                equals = 1 if verdict > 0 else equals + (verdict == 0)
                if verdict > 0 or (verdict == 0 and at_random and below(fight.luck, equals) == 0):
                    chosen = target
    return chosen


@inlined
def _are_alike(fight: Fight, one: Figure, other: Figure) -> bool:
    """Of two such figures in a squad, only the first can be picked, unless it is at random."""
    fact, facts = 0, f.COUNTERS + fight.plan.counter_count
    while fact < facts and one.facts[f.NOW, fact] == other.facts[f.NOW, fact]:
        fact += 1
    return bool(fact == facts and one.seen_advanced == other.seen_advanced)


@inlined
def _weigh(fight: Fight, book: Book, figure: int, weapon: Arm, target: int, is_first: bool) -> int:
    """1 if the target is the best so far, which it then becomes; 0 if it ties with it; -1 if it is worse."""
    them = fight.figures[target]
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
    squad = squad_of(fight, figure)
    for arm in range(squad.arm_count):
        if not squad.arms[arm].aims_at_friends:
            fight.queue_length, fight.queue_next = fight.score.standing[1 - squad.side], 0
            for place in range(fight.queue_length):
                fight.queue[place] = _best_of_all(fight, book, figure, squad.arms[arm], True)
                set_rank(fight, fight.figures[fight.queue[place]], OUT)
            for place in range(fight.queue_length):
                them = fight.figures[fight.queue[place]]
                set_rank(fight, them, rank_of(fight, them))
            return True
    return False
