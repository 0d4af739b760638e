"""Telling a bout that can never change again from one that is merely slow."""

from fairfight.sim.bout.kernel import fight as f
from fairfight.sim.bout.kernel.activation import gap_to_close
from fairfight.sim.bout.kernel.aiming import can_aim
from fairfight.sim.bout.kernel.fight import Fight
from fairfight.sim.bout.kernel.figures import face, has_ammo, is_in, squad_of
from fairfight.sim.engine.outcomes import Book, is_idle
from fairfight.sim.native.compiling import compiled


@compiled
def is_stalemate(fight: Fight, book: Book) -> bool:
    """No figure has a step, a move, an attack or an answer that could change anything."""
    lively = False
    for figure in range(fight.front[0], fight.plan.figure_starts[2]):
        squad = squad_of(fight, figure)
        if is_in(fight, figure):
            lively = _is_lively(fight, book, squad.turn_start, figure, f.NOBODY)
            lively |= _is_lively(fight, book, squad.round_end, figure, f.NOBODY)
            lively |= _is_lively(fight, book, squad.move, figure, f.NOBODY) and gap_to_close(fight, figure) > 0
            for arm in range(squad.arm_count):
                lively = lively or (
                    has_ammo(fight.figures[figure], squad.arms, arm) and _can_harm(fight, book, figure, arm)
                )
        if lively:
            break
    fight.seen[0, f.ANSWERING] = fight.seen[1, f.ANSWERING] = 0
    return not lively


@compiled
def _can_harm(fight: Fight, book: Book, figure: int, arm: int) -> bool:
    weapon = squad_of(fight, figure).arms[arm]
    side = fight.figures[figure].side ^ (1 - weapon.aims_at_friends)
    for answering in range(1 + fight.plan.has_answers):
        fight.seen[0, f.ANSWERING] = fight.seen[1, f.ANSWERING] = answering
        if answering or _is_lively(fight, book, weapon.attacks, figure, f.NOBODY):
            for target in range(fight.front[side], fight.plan.figure_starts[side + 1]):
                needs_reach = not (answering and weapon.answers_beyond_reach)
                attack = weapon.attack[fight.figures[target].squad]
                if can_aim(fight, book, figure, weapon, target, needs_reach) and _is_lively(
                    fight, book, int(attack), figure, target
                ):
                    return True
    fight.seen[0, f.ANSWERING] = fight.seen[1, f.ANSWERING] = 0
    return False


@compiled
def _is_lively(fight: Fight, book: Book, rule: int, figure: int, target: int) -> bool:
    if rule <= 0:
        return bool(rule and book[-rule])
    me, them = fight.figures[figure], fight.figures[figure if target == f.NOBODY else target]
    if fight.plan.moves:
        face(fight, figure, target)
    return not is_idle(book, rule, me.facts[f.NOW], them.facts[f.NOW], fight.seen[me.side])
