"""The order of a round's goes, and the luck that is kept for each."""

from fairfight.sim.bout.kernel import fight as f
from fairfight.sim.bout.kernel.fight import Fight, Turns
from fairfight.sim.bout.kernel.figures import is_in, roll, squad_of
from fairfight.sim.engine.outcomes import Book
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.native.luck import Luck, below, draw

REROLLS = 100
LAST = -(2**62)
MOMENTS = 4096
"""Places in the random stream for each round: its order, each go, and its end. The first are for lining up."""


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
def find_order(fight: Fight, book: Book) -> int:
    """Fill `fight.turns`, and return how many there are. One marked `with_next` is played together with the next."""
    plan, turns = fight.plan, fight.turns
    for go in range(plan.go_count):
        turns[go].go, turns[go].with_next = go, 0
    if plan.order == f.CARDS:
        return _deal_cards(fight, book)
    if plan.order == f.INITIATIVE:
        _roll_initiative(fight, book)
    elif plan.order == f.SIMULTANEOUS:
        turns[0].with_next = 1
    elif plan.toss_for_first:
        order_by_coin(turns, fight.luck)
    return plan.go_count  # type: ignore[no-any-return]


@inlined
def order_by_coin(turns: Turns, luck: Luck) -> None:
    turns[0].go = below(luck, 2)
    turns[1].go = 1 - turns[0].go


@compiled
def first_in(fight: Fight, go: int) -> int:
    figure, end = int(fight.plan.go_starts[go]), fight.plan.go_starts[go + 1]
    while figure < end and not is_in(fight, figure):
        figure += 1
    return figure if figure < end else f.NOBODY


@inlined
def _deal_cards(fight: Fight, book: Book) -> int:
    """Only squads that are still in have a turn."""
    hands = 0
    for go in range(fight.plan.go_count):
        cards = fight.plan.squads[go].cards
        if cards == 0 and fight.standing[go]:
            cards = max(1, book[roll(fight, book, fight.plan.squads[go].initiative, first_in(fight, go), f.NOBODY)])
        fight.turns[hands].go, fight.turns[hands].score = go, cards
        hands += fight.standing[go] > 0
    order_by_cards(fight.turns, hands, fight.luck)
    return hands


@inlined
def order_by_cards(turns: Turns, count: int, luck: Luck) -> None:
    """A turn's score is its cards. Any card is as likely as another to be the best, so one draw fills each place."""
    cards = 0
    for place in range(count):
        cards += turns[place].score
    for place in range(count - 1):
        card, holder, passed = below(luck, cards), place, 0
        for earlier in range(place, count - 1):
            passed += turns[earlier].score
            holder += card >= passed
        _swap(turns, place, holder)
        cards -= turns[place].score


@inlined
def _swap(turns: Turns, place: int, other: int) -> None:
    one, two = turns[place], turns[other]
    one.go, one.score, two.go, two.score = two.go, two.score, one.go, one.score


@compiled
def _roll_initiative(fight: Fight, book: Book) -> None:
    """Highest first. Those who tie roll again among themselves, or toss for it, as the game says."""
    turns, count, ties = fight.turns, fight.plan.go_count, fight.plan.ties
    for place in range(count - 1):
        turns[place].with_next = 1
    rolls = 1 + (REROLLS if ties == f.REROLL else 0)
    for attempt in range(rolls + (ties == f.TOSS or ties == f.REROLL)):
        start, tied = 0, False
        for end in range(1, count + 1):
            if not turns[end - 1].with_next:
                if end - start > 1:
                    tied |= _rank(fight, book, start, end, attempt == rolls)
                start = end
        if not tied:
            return
    for place in range(count):
        turns[place].with_next &= ties == f.TOGETHER


@inlined
def _rank(fight: Fight, book: Book, start: int, end: int, by_toss: bool) -> bool:
    """Roll for these turns and sort them, keeping the listed order among equals. Returns whether any still tie."""
    turns, tied = fight.turns, False
    for place in range(start, end):
        figure = first_in(fight, turns[place].go)
        if figure == f.NOBODY or by_toss:
            turns[place].score = LAST if figure == f.NOBODY else draw(fight.luck)
        else:
            turns[place].score = book[roll(fight, book, squad_of(fight, figure).initiative, figure, f.NOBODY)]
        while place > start and turns[place - 1].score < turns[place].score:
            _swap(turns, place - 1, place)
            place -= 1
    for place in range(start, end - 1):
        turns[place].with_next = turns[place].score == turns[place + 1].score and turns[place].score != LAST
        tied |= turns[place].with_next != 0
    return tied
