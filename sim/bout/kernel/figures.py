"""What figures know, and what can happen to one."""

from fairfight.sim import tally
from fairfight.sim.bout.kernel import fight as f
from fairfight.sim.bout.kernel.fight import Fight, Figure, Squad
from fairfight.sim.bout.kernel.ranking import OUT, rank_of, set_rank
from fairfight.sim.engine.outcomes import Book, settle
from fairfight.sim.native.compiling import compiled, inlined


@inlined
def is_in(fight: Fight, figure: int) -> bool:
    return bool(fight.figures[figure].facts[f.NOW, f.IS_IN])


@inlined
def can_act(fight: Fight, figure: int) -> bool:
    """While sides act together, whoever was in at the start still acts."""
    return bool(fight.figures[figure].facts[fight.together, f.IS_IN])


@inlined
def squad_of(fight: Fight, figure: int) -> Squad:
    return fight.plan.squads[fight.figures[figure].squad]


@inlined
def is_over(fight: Fight) -> bool:
    return not fight.together and not (fight.score.standing[0] and fight.score.standing[1])


@inlined
def roll(fight: Fight, book: Book, rule: int, figure: int, target: int) -> int:
    """Settle a rule for a figure, and return where its row is. A rule that has only one is packed as minus that."""
    return -rule if rule < 0 else _look_up(fight, book, rule, figure, target)


@compiled
def _look_up(fight: Fight, book: Book, rule: int, figure: int, target: int) -> int:
    me = fight.figures[figure]
    them = fight.figures[figure if target == f.NOBODY else target]
    if fight.plan.moves:
        face(fight, figure, target)
    return settle(book, rule, me.facts[fight.together], them.facts[f.NOW], fight.seen[me.side], fight.luck)


@inlined
def face(fight: Fight, figure: int, target: int) -> None:
    """Set the range that formulas read. With no target, it is to the nearest enemy."""
    me = fight.figures[figure]
    ahead = fight.furthest[1 - me.side] if target == f.NOBODY else fight.figures[target].seen_advanced
    fight.seen[me.side, f.CLOSED] = min(me.advanced + ahead, fight.plan.most_closed)


@compiled
def show_advance(fight: Fight, me: Figure) -> None:
    """Let its enemies see where it now stands."""
    me.seen_advanced = me.advanced
    fight.furthest[me.side] = max(fight.furthest[me.side], me.advanced)
    set_rank(fight, me, rank_of(fight, me))


@compiled
def _find_furthest(fight: Fight, side: int) -> None:
    """After the loss of a figure that was furthest on."""
    before, furthest = fight.furthest[side], 0
    for figure in range(fight.front[side], fight.plan.figure_starts[side + 1]):
        furthest = max(furthest, fight.figures[figure].seen_advanced * is_in(fight, figure))
        if furthest == before:
            break
    fight.furthest[side] = furthest


@compiled
def count_heads(fight: Fight) -> None:
    """Bring up to date the head counts that formulas read, and each figure's place among its unit."""
    plan = fight.plan
    for side in range(2):
        for head in range(plan.head_count):
            counted, total = side ^ plan.heads_of_enemies[head], 0
            for squad in range(plan.squad_starts[counted], plan.squad_starts[counted + 1]):
                total += fight.standing[squad] * (plan.heads_of_squads[head] >> squad & 1)
            fight.seen[side, f.HEAD_COUNTS + head] = total
    for squad in range(plan.squad_starts[2] if plan.counts_places else 0):
        place = 0
        for earlier in range(plan.squads[squad].unit, squad):
            place += fight.standing[earlier] * (plan.squads[earlier].unit == plan.squads[squad].unit)
        for figure in range(plan.squads[squad].first, plan.squads[squad].end):
            place += is_in(fight, figure)
            fight.figures[figure].facts[f.NOW, f.PLACE] = place


@compiled
def begin_together(fight: Fight) -> None:
    fight.together = f.AS_IT_BEGAN
    for figure in range(fight.plan.figure_starts[2]):
        facts = fight.figures[figure].facts
        for fact in range(f.COUNTERS + fight.plan.counter_count):
            facts[f.AS_IT_BEGAN, fact] = facts[f.NOW, fact]


@compiled
def end_together(fight: Fight) -> None:
    fight.together = f.NOW
    for figure in range(fight.plan.figure_starts[2] if fight.plan.moves else 0):
        me = fight.figures[figure]
        if me.seen_advanced != me.advanced and is_in(fight, figure):
            show_advance(fight, me)
        me.seen_advanced = me.advanced
    if fight.plan.counts_heads:
        count_heads(fight)


@inlined
def wound(fight: Fight, figure: int, damage: int) -> int:
    """Take health off a figure that is in, and return how much it had to lose."""
    them = fight.figures[figure]
    lost = min(damage, them.facts[f.NOW, f.HEALTH_LEFT])
    them.facts[f.NOW, f.HEALTH_LEFT] -= lost
    fight.score.health[them.side] -= lost
    fight.score.squads[them.squad, tally.TAKEN] += lost
    note(fight, f.HURT, figure, figure, lost)
    if them.facts[f.NOW, f.HEALTH_LEFT] == 0:
        remove(fight, figure, False)
    else:
        set_rank(fight, them, rank_of(fight, them))
    return lost


@compiled
def remove(fight: Fight, figure: int, fled: bool) -> None:
    them = fight.figures[figure]
    them.facts[f.NOW, f.IS_IN] = 0
    fight.standing[them.squad] -= 1
    fight.score.standing[them.side] -= 1
    fight.score.health[them.side] -= them.facts[f.NOW, f.HEALTH_LEFT]
    fight.score.squads[them.squad, tally.FLED if fled else tally.DEAD] += 1
    set_rank(fight, them, OUT)
    note(fight, f.RAN if fled else f.LOST, figure, figure, 0)
    if them.seen_advanced and them.seen_advanced == fight.furthest[them.side]:
        _find_furthest(fight, them.side)
    if fight.plan.counts_heads and not fight.together:
        count_heads(fight)


@compiled
def heal(fight: Fight, figure: int, amount: int) -> None:
    """Never above the health that it started with."""
    them = fight.figures[figure]
    gained = min(amount, them.facts[f.NOW, f.HEALTH] - them.facts[f.NOW, f.HEALTH_LEFT])
    if gained and is_in(fight, figure):
        them.facts[f.NOW, f.HEALTH_LEFT] += gained
        fight.score.health[them.side] += gained
        fight.score.squads[them.squad, tally.HEALED] += gained
        set_rank(fight, them, rank_of(fight, them))
        note(fight, f.HEAL, figure, figure, gained)


@compiled
def change_counter(fight: Fight, figure: int, counter: int, change: int, its_own_doing: bool) -> None:
    facts, most = fight.figures[figure].facts, fight.plan.counter_max[counter]
    for view in range(2 if its_own_doing else 1):
        facts[view, f.COUNTERS + counter] = max(0, min(facts[view, f.COUNTERS + counter] + change, most))
    note(fight, f.COUNTED, figure, figure, counter)


@inlined
def note(fight: Fight, kind: int, actor: int, target: int, amount: int) -> None:
    if fight.recording:
        _write_down(fight, kind, actor, target, amount)


@compiled
def _write_down(fight: Fight, kind: int, actor: int, target: int, amount: int) -> None:
    if 0 <= fight.events < f.LOG_LENGTH:
        event, me = fight.log[fight.events], fight.figures[actor]
        event.kind, event.actor, event.target, event.amount = kind, actor, target, amount
        for fact in range(f.FIGURE_FACTS):
            event.own[fact] = me.facts[fight.together, fact]
            event.theirs[fact] = fight.figures[target].facts[f.NOW, fact]
        for fact in range(f.FIGHT_FACTS):
            event.fight[fact] = fight.seen[me.side, fact]
        for column in range(len(fight.row)):
            event.row[column] = fight.row[column]
    fight.events += 1


@inlined
def has_ammo(me: Figure, arms: Squad, arm: int) -> bool:
    return bool(arms[arm].ammo == 0 or me.spent[arm] < arms[arm].ammo)
