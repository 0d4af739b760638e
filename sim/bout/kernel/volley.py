"""A go in a plain bout (see `Plan.is_plain`), where a squad's attacks are one volley.

It uses the same draws in the same order as `activation.play_go`, and so gives the very same bout. A recording takes
that slower way, which notes each attack.
"""

from fairfight.sim import tally
from fairfight.sim.bout.kernel import fight as f
from fairfight.sim.bout.kernel.fight import Fight, Figure
from fairfight.sim.kernel import layout
from fairfight.sim.kernel.compiling import inlined
from fairfight.sim.kernel.luck import draw
from fairfight.sim.kernel.tables import Book, draw_row


@inlined
def play_volleys(fight: Fight, book: Book, go: int) -> None:
    figures = fight.figures
    for squad in range(figures[fight.plan.go_starts[go]].squad, figures[fight.plan.go_starts[go + 1] - 1].squad + 1):
        attacks = fight.plan.squads[squad].volley * (fight.stood[squad] if fight.together else fight.standing[squad])
        while attacks and fight.score.standing[1 - fight.plan.squads[squad].side]:
            attacks = _fire(fight, book, squad, _squad_to_hit(fight, 1 - fight.plan.squads[squad].side), attacks)


@inlined
def _front(fight: Fight, squad: int) -> Figure:
    """The record of a squad's first figure stands for whichever is in front."""
    return fight.figures[fight.plan.squads[squad].first]


@inlined
def _squad_to_hit(fight: Fight, side: int) -> int:
    """Only a squad's front figure is ever hurt. It stays the best target until it falls, and so does each one after."""
    chosen = f.NOBODY
    for squad in range(fight.plan.squad_starts[side], fight.plan.squad_starts[side + 1]):
        if fight.standing[squad] and (chosen == f.NOBODY or _is_preferred(fight, squad, chosen)):
            chosen = squad
    return chosen


@inlined
def _is_preferred(fight: Fight, squad: int, other: int) -> bool:
    mine, theirs = _front(fight, squad).facts, _front(fight, other).facts
    for key in range(fight.plan.target_count):
        lead = theirs[f.NOW, f.HEALTH_LEFT] - mine[f.NOW, f.HEALTH_LEFT]
        if fight.plan.target[key] == f.MOST_HURT:
            lead += mine[f.NOW, f.HEALTH] - theirs[f.NOW, f.HEALTH]
        if lead and fight.plan.target[key] != f.LISTED:
            return bool(lead > 0)
    return False


@inlined
def _fire(fight: Fight, book: Book, squad: int, enemy: int, attacks: int) -> int:
    """Attack one squad until it or the attacks run out, with no branch on luck. Returns the attacks left."""
    rule = fight.plan.squads[squad].arms[0].attack[enemy]
    cell = rule + book[rule + book[rule + layout.INDEX]]
    front = _front(fight, enemy).facts
    full, left, standing = int(front[f.NOW, f.HEALTH]), int(front[f.NOW, f.HEALTH_LEFT]), fight.standing[enemy]
    had, made, rolled = (standing - 1) * full + left, 0, 0
    hit_or_miss, rows = book[cell + layout.OUTCOMES] == 2, cell + layout.THRESHOLDS + 2
    threshold, least, most = (
        book[cell + layout.THRESHOLDS],
        book[rows],
        book[rows + hit_or_miss * book[cell + layout.WIDTH]],
    )
    while made < attacks and standing:
        if hit_or_miss:
            damage = least + (most - least) * (threshold <= draw(fight.luck))
        else:
            damage = book[draw_row(book, cell, fight.luck)]
        made, rolled, left = made + 1, rolled + damage, left - damage
        falls = left <= 0
        standing, left = standing - falls, left + falls * (full - left)
    totals, dealt = fight.score.squads[squad], had - (standing - 1) * full - left
    _count_losses(fight, enemy, fight.standing[enemy] - standing, dealt, left)
    totals[tally.ATTACKS] += made
    totals[tally.DEALT] += dealt
    totals[tally.WASTED] += rolled - dealt
    return attacks - made


@inlined
def _count_losses(fight: Fight, squad: int, dead: int, taken: int, left: int) -> None:
    side = fight.plan.squads[squad].side
    fight.standing[squad] -= dead
    fight.score.standing[side] -= dead
    fight.score.health[side] -= taken
    fight.score.squads[squad, tally.DEAD] += dead
    fight.score.squads[squad, tally.TAKEN] += taken
    _front(fight, squad).facts[f.NOW, f.HEALTH_LEFT] = left
