"""What the shortcuts' kernels share. Their bouts have no initiative, no clock and no stalemate."""

from typing import Annotated

from fairfight.sim.engine.lots import jump_to_toss, moment_of_order, order_by_cards
from fairfight.sim.engine.score import Counts, Measures, Score, add_game
from fairfight.sim.engine.state import Turn
from fairfight.sim.native.compiling import inlined
from fairfight.sim.native.luck import Luck, below, jump_to
from fairfight.sim.native.records import Array, Record, record
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.bout import endings

SQUADS = 40
"""The most in a bout that a shortcut plays. Each is a bit of one number."""


@record
class Rounds(Record):
    """What it takes to play a bout round by round."""

    order: int
    first: int
    limit: int
    squad_count: int
    go_squads: Annotated[Array[int], SQUADS + 1]  # the first squad of each go, and then the end
    cards: Annotated[Array[int], SQUADS]
    luck: Luck
    score: Score
    turns: Annotated[Array[Turn], SQUADS]
    measures: Annotated[Array[Measures], SQUADS]


@inlined
def find_order(bout: Rounds, round: int, squads_in: int) -> Array[Turn]:
    """As the engine does. `squads_in` has a bit for each squad that is still in."""
    jump_to(bout.luck, moment_of_order(round))
    if bout.order == v.CARDS:
        hands = 0
        for squad in range(bout.squad_count):
            bout.turns[hands].go, bout.turns[hands].score = squad, bout.cards[squad]
            hands += squads_in >> squad & 1
        order_by_cards(bout.turns[0:hands], bout.luck)
        return bout.turns[0:hands]
    if bout.order == v.SIMULTANEOUS:
        jump_to_toss(bout.luck, round, 0)
        bout.turns[0].go = below(bout.luck, 2)
    elif round == 1 or bout.first == v.COIN_EACH_ROUND:
        bout.turns[0].go = 0 if bout.first == v.LISTED else below(bout.luck, 2)
    bout.turns[1].go = 1 - bout.turns[0].go
    return bout.turns[0:2]


@inlined
def add_bout(bout: Rounds, counts: Counts, rounds: int) -> int:
    """Returns the winner."""
    first_out, second_out = bout.score.health[0] == 0, bout.score.health[1] == 0
    winner = winner_of(first_out, second_out)
    add_game(counts, bout.score, bout.measures[0 : bout.squad_count], winner, ending_of(first_out, second_out), rounds)
    return winner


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
