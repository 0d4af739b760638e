"""Decks, and pools of rolled dice, in a fight (see `decks.py`)."""

from fairfight.sim.engine import events
from fairfight.sim.engine.chance import fork, is_followed, note_draw, weigh
from fairfight.sim.engine.decks import copies_left, held_by, make_ready, pick_card, shuffle_spent, take_card
from fairfight.sim.engine.draws import ADDS, CARD, NEW_DECKS, SHUFFLES
from fairfight.sim.engine.fight import Fight
from fairfight.sim.engine.state import Piece
from fairfight.sim.native.compiling import apart, compiled, inlined
from fairfight.sim.native.luck import Luck
from fairfight.sim.native.records import Array, Int32
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.abilities.records import Deck


@inlined
def _holder(fight: Fight, deck: Deck, piece: Piece) -> int:
    if deck.holder == v.EACH_FIGURE:
        return piece.number
    return fight.rules.rosters[piece.squad].first_joined if deck.holder == v.EACH_SQUAD else piece.team


@compiled
def hand_of(fight: Fight, deck: Deck, piece: Piece) -> Array[Int32]:
    return held_by(fight.cards, deck, _holder(fight, deck, piece))


@inlined
def _is_noted(fight: Fight) -> bool:
    """A chart leaves decks out of its states, so it is told of every change to one."""
    return fight.scratch.forks.is_on and fight.scratch.forks.is_noting


@apart
def draw_card(fight: Fight, number: int, piece: Piece, luck: Luck) -> int:
    """Returns its kind. Only the game's own luck takes it from the deck; any other imagines a whole one."""
    deck, is_real = fight.rules.special.decks[number], luck.key == fight.state.luck.key
    out = hand_of(fight, deck, piece)
    if not is_followed(fight, luck):
        kind = pick_card(deck, out, is_real, luck)
    elif _is_noted(fight):
        noted = note_draw(fight, luck, CARD)
        noted.place, noted.holder = number, _holder(fight, deck, piece)
        noted.kind = kind = pick_card(deck, out, is_real, luck)
    else:
        kind = _fork_cards(fight, deck, out, is_real)
    if is_real:
        take_card(deck, out, kind)
        events.note(fight, events.DRAWN, piece.number, v.NOBODY, number, kind)
    return kind


@apart
def _fork_cards(fight: Fight, deck: Deck, out: Array[Int32], is_real: bool) -> int:
    left, kinds = make_ready(deck, out, is_real), 0
    for kind in range(len(deck.cards)):
        kinds += copies_left(deck, out, kind, is_real) > 0
    place, picked = fork(fight, kinds) if kinds > 1 else 0, 0
    for kind in range(len(deck.cards)):
        place -= copies_left(deck, out, kind, is_real) > 0
        picked += place >= 0
    weigh(fight, copies_left(deck, out, picked, is_real) / left)
    return picked


@compiled
def add_cards(fight: Fight, number: int, piece: Piece, kind: int, amount: int) -> None:
    deck = fight.rules.special.decks[number]
    hand_of(fight, deck, piece)[kind] -= amount
    events.note(fight, events.ADDED, piece.number, amount, number, kind)
    if _is_noted(fight):
        noted = note_draw(fight, fight.state.luck, ADDS)
        noted.place, noted.holder, noted.kind, noted.amount = number, _holder(fight, deck, piece), kind, amount


@compiled
def shuffle_spent_decks(fight: Fight) -> None:
    shuffle_spent(fight.cards, fight.rules.special.decks)
    if len(fight.rules.special.decks) and _is_noted(fight):
        note_draw(fight, fight.state.luck, SHUFFLES)


@compiled
def take_new_decks(fight: Fight, piece: Piece) -> None:
    for deck in fight.rules.special.decks:
        for kind in range((len(deck.cards) + 1) * (deck.holder == v.EACH_FIGURE)):
            hand_of(fight, deck, piece)[kind] = 0
        if deck.holder == v.EACH_FIGURE and _is_noted(fight):
            note_draw(fight, fight.state.luck, NEW_DECKS)


@compiled
def set_in_pool(fight: Fight, number: int, piece: Piece, width: int) -> int:
    """The face of the smallest set that is large enough, and of those the highest; or 0."""
    pool = fight.rules.special.pools[number]
    dice, best = hand_of(fight, pool, piece), 0
    for face in range(1, len(pool.cards) + 1):
        if dice[face - 1] >= width and (not best or dice[face - 1] <= dice[best - 1]):
            best = face
    return best


@compiled
def spend_set(fight: Fight, number: int, piece: Piece, width: int) -> int:
    """Returns its face."""
    dice, face = hand_of(fight, fight.rules.special.pools[number], piece), set_in_pool(fight, number, piece, width)
    if face:
        dice[face - 1] -= 1 if width == 1 else dice[face - 1]
    return face
