"""The rules of a deck, which need no fight.

A holder keeps, for each kind of card, how many are `out` of its deck: below 0 for those that were added. Last comes
whether the deck is to be shuffled as the round ends. For a pool it keeps how many dice show each face.
"""

from fairfight.sim.native.compiling import inlined
from fairfight.sim.native.luck import Luck, below
from fairfight.sim.native.records import Array, Int32
from fairfight.sim.rules.abilities.records import Deck


@inlined
def held_by(cards: Array[Int32], deck: Deck, holder: int) -> Array[Int32]:
    first = deck.first + min(holder, deck.holders - 1) * (len(deck.cards) + 1)
    return cards[first : first + len(deck.cards) + 1]


@inlined
def copies_left(deck: Deck, out: Array[Int32], kind: int, is_real: bool) -> int:
    """A deck that is only imagined is whole."""
    return deck.cards[kind].copies - out[kind] * is_real


@inlined
def make_ready(deck: Deck, out: Array[Int32], is_real: bool) -> int:
    """An empty deck is shuffled. Returns how many cards it then has."""
    left = _count(deck, out, is_real)
    if left:
        return left
    _shuffle(out[0 : len(deck.cards)])
    return _count(deck, out, is_real)


@inlined
def _count(deck: Deck, out: Array[Int32], is_real: bool) -> int:
    left = 0
    for kind in range(len(deck.cards)):
        left += copies_left(deck, out, kind, is_real)
    return left


@inlined
def pick_card(deck: Deck, out: Array[Int32], is_real: bool, luck: Luck) -> int:
    """Returns its kind."""
    place, picked = below(luck, make_ready(deck, out, is_real)), 0
    for kind in range(len(deck.cards)):
        place -= copies_left(deck, out, kind, is_real)
        picked += place >= 0
    return picked


@inlined
def take_card(deck: Deck, out: Array[Int32], kind: int) -> None:
    out[kind] += 1
    out[len(deck.cards)] |= deck.cards[kind].reshuffles


@inlined
def shuffle_spent(cards: Array[Int32], decks: Array[Deck]) -> None:
    for deck in decks:
        for holder in range(deck.holders):
            if held_by(cards, deck, holder)[len(deck.cards)]:
                _shuffle(held_by(cards, deck, holder))


@inlined
def _shuffle(out: Array[Int32]) -> None:
    for kind in range(len(out)):
        out[kind] = min(out[kind], 0)
