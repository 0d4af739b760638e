"""A go in which figures only reload and fire one weapon at fixed odds (see `Shortcuts.is_drill`).

It makes the same attacks with the same draws as `activation.play_go`, but the two usual outcomes, a miss and a
plain wound, are told from the draw alone. After a miss, the next attack has the same target and the same odds.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fairfight.sim.bout.kernel import fight as f
from fairfight.sim.bout.kernel.aiming import favourite
from fairfight.sim.bout.kernel.attacks import count_attack, deal_once, exchange
from fairfight.sim.bout.kernel.fight import Arm, Fight, Squad
from fairfight.sim.bout.kernel.figures import has_ammo
from fairfight.sim.engine.outcomes import Book
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.native.luck import draw


@inlined
def drill(fight: Fight, book: Book, go: int) -> None:
    first = fight.figures[fight.plan.go_starts[go]].squad
    last = fight.figures[fight.plan.go_starts[go + 1] - 1].squad
    for number in range(first, last + 1):
        if fight.plan.squads[number].volley and (fight.standing[number] or fight.together):
            _fire(fight, book, fight.plan.squads[number], fight.score.squads[number])


@compiled
def _fire(fight: Fight, book: Book, squad: Squad, totals: NDArray[np.int64]) -> None:
    weapon, view, luck = squad.arms[0], fight.together, fight.luck
    target = favourite(fight, weapon)
    odds = _odds_against(fight, weapon, target)
    for figure in range(squad.first, squad.end):
        me = fight.figures[figure]
        if not me.facts[view, f.IS_IN]:
            continue
        if me.wait[0]:
            me.wait[0] -= 1
            continue
        attacks = squad.volley
        while attacks and target != f.NOBODY and has_ammo(me, squad.arms, 0) and me.facts[view, f.IS_IN]:
            attacks, me.wait[0] = attacks - 1, max(me.wait[0], weapon.reload - 1)
            counter, lot = luck.counter, draw(luck)
            if lot < odds.misses_below:
                count_attack(me, 0, totals)
                continue
            if lot >= odds.wounds_from:
                count_attack(me, 0, totals)
                deal_once(fight, target, odds.damage, totals)
            else:
                luck.counter = counter  # so that it is drawn again
                exchange(fight, book, figure, 0, target)
            target = favourite(fight, weapon)
            odds = _odds_against(fight, weapon, target)


@inlined
def _odds_against(fight: Fight, weapon: Arm, target: int) -> Any:
    """Against `NOBODY` they are not used, and any will do."""
    return weapon.odds[fight.figures[max(target, 0)].squad]
