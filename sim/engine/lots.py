"""The luck that is kept for each moment of a round, and drawing lots for the order of play. Shortcuts share these."""

from fairfight.sim.engine.state import Turn
from fairfight.sim.native.compiling import inlined
from fairfight.sim.native.luck import Luck, below, jump_to, skip_draws
from fairfight.sim.native.records import Array

MOMENTS = 4096
"""Places in the random stream for each round: its order, each go of a bout, and its end. The first are for set-up."""


@inlined
def moment_of_order(round: int) -> int:
    return (round + 1) * MOMENTS


@inlined
def moment_of_go(round: int, go: int) -> int:
    return moment_of_order(round) + 1 + go


@inlined
def moment_of_end(round: int) -> int:
    return moment_of_order(round + 1) - 1


@inlined
def jump_to_toss(luck: Luck, round: int, turn: int) -> None:
    """For the seat that is settled first in the goes that are played together from this turn on."""
    jump_to(luck, moment_of_order(round))
    skip_draws(luck, 2**35 + turn * 2**22)


@inlined
def order_by_cards(turns: Array[Turn], luck: Luck) -> None:
    """A turn's score is its cards. Any card is as likely as another to be the best, so one draw fills each place."""
    cards = 0
    for turn in turns:
        cards += turn.score
    for place in range(len(turns) - 1):
        cards -= fill_place(turns, place, below(luck, cards))


@inlined
def fill_place(turns: Array[Turn], place: int, card: int) -> int:
    """With the turn that holds this card, of those still to be placed. Returns how many cards it has."""
    holder, passed = place, 0
    for earlier in range(place, len(turns) - 1):
        passed += turns[earlier].score
        holder += card >= passed
    swap(turns[place], turns[holder])
    return turns[place].score


@inlined
def swap(one: Turn, other: Turn) -> None:
    one.go, one.score, other.go, other.score = other.go, other.score, one.go, one.score
