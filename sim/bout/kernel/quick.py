"""What the quick kernels share. Their bouts have no initiative, no clock and no stalemate."""

from typing import Any

import numpy as np

from fairfight.sim.bout.kernel import fight as f
from fairfight.sim.bout.kernel.order import moment_of_order, order_by_cards, order_by_coin
from fairfight.sim.engine.score import SCORE
from fairfight.sim.native.compiling import inlined
from fairfight.sim.native.luck import LUCK, jump_to
from fairfight.sim.rules.bout import endings

ROUNDS: dict[str, Any] = {
    "luck": LUCK,
    "order": np.int64,
    "order_lasts": np.int64,
    "toss_for_first": np.int64,
    "rounds": np.int64,
    "go_squads": (np.int64, f.MOST_SQUADS + 1),  # the first squad of each go, and then the end
    "cards": (np.int64, f.MOST_SQUADS),
    "turns": (f.TURN, f.MOST_SQUADS),
    "score": SCORE,
}
"""The fields with which a record plays a bout round by round. `Packed.for_quick_kernel` fills them."""


@inlined
def find_fixed_order(bout: Any, round: int, squads_in: int) -> int:
    """As `order.find_order`, where no formula has a say. `squads_in` has a bit for each squad that is still in."""
    if bout.order_lasts and round > 1:
        return 2
    jump_to(bout.luck, moment_of_order(round))
    if bout.order == f.CARDS:
        return _deal_cards(bout, squads_in)
    bout.turns[0].go, bout.turns[1].go = 0, 1
    if bout.order == f.ALTERNATE and bout.toss_for_first:
        order_by_coin(bout.turns, bout.luck)
    return 2


@inlined
def _deal_cards(bout: Any, squads_in: int) -> int:
    hands = 0
    for squad in range(bout.score.squad_count):
        bout.turns[hands].go, bout.turns[hands].score = squad, bout.cards[squad]
        hands += squads_in >> squad & 1
    order_by_cards(bout.turns, hands, bout.luck)
    return hands


@inlined
def either(test: bool, if_false: int, if_true: int) -> int:
    """A choice without a branch, which would often be guessed wrong where it turns on luck."""
    return if_false ^ -int(test) & (if_false ^ if_true)


@inlined
def winner_of(first_out: bool, second_out: bool) -> int:
    return either(first_out == second_out, int(first_out), endings.DRAW)


@inlined
def ending_of(first_out: bool, second_out: bool) -> int:
    if_any_out = either(first_out & second_out, endings.WIPED_OUT, endings.BOTH_OUT)
    return either(first_out | second_out, endings.ROUND_LIMIT, if_any_out)
