"""The order of play: whose go comes when in a round, and which goes are played together."""

from fairfight.sim.engine.fight import Fight
from fairfight.sim.engine.formulas import roll_alone
from fairfight.sim.engine.lots import order_by_cards, swap, toss_for_first
from fairfight.sim.engine.state import IN, Turn
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.native.luck import below, draw, uniform
from fairfight.sim.native.records import Array
from fairfight.sim.rules import vocabulary as v

REROLLS = 100
LAST = -(2**62)
DECK = 54
"""Cards are numbered in the order of play: the red joker, the black, and then four of each rank from the aces down."""


@inlined
def find_order(fight: Fight) -> None:
    """Fill `fight.turns`. Play passes round the seats from the first player, and then to whatever is neutral."""
    rules, state = fight.rules, fight.state
    takes_turns = rules.order == v.ALTERNATE or rules.order == v.STRIKES or rules.order == v.BY_SQUADS
    if takes_turns and rules.first != v.LISTED and (state.round == rules.first_round or rules.first != v.COIN):
        state.first_seat = below(state.luck, rules.teams)
    turns = _list_turns(fight)
    if rules.order == v.CARDS:
        _deal_cards(fight, turns)
    elif rules.order == v.INITIATIVE:
        _roll_initiative(fight, turns)
    elif rules.order == v.BY_SQUADS:
        _sort(turns)


@inlined
def _list_turns(fight: Fight) -> Array[Turn]:
    """Each has a score that falls with its place among its team's."""
    rules, state, count = fight.rules, fight.state, 0
    is_tied = rules.order == v.SIMULTANEOUS or rules.order == v.INITIATIVE
    for place in range(rules.teams + (rules.space != v.LINE)):
        seat = state.first_seat + place - rules.teams * (state.first_seat + place >= rules.teams)
        army, first = rules.armies[state.seated[seat] if place < rules.teams else v.NEUTRAL], count
        for number in range(army.first_go, army.end_go):
            go = rules.goes[number]
            for _ in range(go.turns if rules.order_lasts or go.squad < 0 or fight.squads[go.squad].standing else 0):
                turn = fight.turns[count]
                turn.go, turn.score, turn.with_next, count = number, first - count, is_tied, count + 1
    state.turn_count, fight.turns[max(count - 1, 0)].with_next = count, False
    return fight.turns[0:count]


@compiled
def _sort(turns: Array[Turn]) -> None:
    """Highest first, keeping the order among equals."""
    for place in range(1, len(turns)):
        while place and turns[place - 1].score < turns[place].score:
            swap(turns[place - 1], turns[place])
            place -= 1


@inlined
def _leader(fight: Fight, turn: Turn) -> int:
    """The go's first figure that is still in."""
    go = fight.rules.goes[turn.go]
    for piece in fight.pieces[go.first : go.end]:
        if piece.state == IN and piece.layer <= v.NEUTRAL:
            return piece.number
    return v.NOBODY


@inlined
def _roll_for(fight: Fight, leader: int) -> int:
    piece = fight.pieces[leader]
    return roll_alone(fight, fight.rules.kinds[piece.kind].initiative, piece, fight.state.luck)[0]


@inlined
def _deal_cards(fight: Fight, turns: Array[Turn]) -> None:
    """A squad always gets at least one."""
    for turn in turns:
        turn.score = max(1, _roll_for(fight, _leader(fight, turn)))
    order_by_cards(turns, fight.state.luck)
    if fight.rules.space != v.LINE:
        _name_best_cards(fight, turns)


@compiled
def _name_best_cards(fight: Fight, turns: Array[Turn]) -> None:
    """Go down the deck, from its best card, to the next that any squad still to go is holding."""
    held, card = 0, 0
    for turn in turns:
        held += turn.score
    deck = max(held, DECK)
    for squad in fight.squads:
        squad.card = DECK
    for turn in turns:
        lot, missed = uniform(fight.state.luck), 1 - held / (deck - card)
        while lot < missed:
            card += 1
            missed *= 1 - held / (deck - card)
        fight.squads[fight.rules.goes[turn.go].squad].card = card * DECK // deck
        held, card = held - turn.score, card + 1


@compiled
def _roll_initiative(fight: Fight, turns: Array[Turn]) -> None:
    """Highest first. Those who tie roll again among themselves, or toss for it, as the game says."""
    ties = fight.rules.ties
    rolls = 1 + (REROLLS if ties == v.REROLL else 0)
    for attempt in range(rolls + (ties == v.TOSS or ties == v.REROLL)):
        start, is_tied = 0, False
        for end in range(1, len(turns) + 1):
            if not turns[end - 1].with_next:
                is_tied |= end - start > 1 and _roll_off(fight, turns[start:end], attempt == rolls)
                start = end
        if not is_tied:
            return
    for turn in turns:
        turn.with_next &= ties == v.TOGETHER


@inlined
def _roll_off(fight: Fight, turns: Array[Turn], by_toss: bool) -> bool:
    """Returns whether any still tie."""
    for turn in turns:
        leader = _leader(fight, turn)
        turn.score = LAST if leader == v.NOBODY else draw(fight.state.luck) if by_toss else _roll_for(fight, leader)
    _sort(turns)
    is_tied = False
    for place in range(len(turns) - 1):
        turns[place].with_next = turns[place].score == turns[place + 1].score and turns[place].score != LAST
        is_tied |= turns[place].with_next
    return is_tied


@compiled
def settle_order_together(fight: Fight) -> bool:
    """The coming turn is tied to the next. A coin says which side is settled first in all the turns that are so tied.

    Returns whether more than one of their goes has anyone in.
    """
    rules, state = fight.rules, fight.state
    while fight.turns[state.turn_end - 1].with_next:
        state.turn_end += 1
    turns, first = (
        fight.turns[state.turn : state.turn_end],
        toss_for_first(state.luck, state.round, state.turn, rules.teams),
    )
    live, are_several = v.NOBODY, False
    for turn in turns:
        team = rules.goes[turn.go].team
        place = fight.teams[team].seat - first if team != v.NEUTRAL else v.NEUTRAL
        turn.score = -(place + rules.teams * (place < 0)) * len(rules.goes) - turn.go
        if not are_several and _leader(fight, turn) != v.NOBODY:
            live, are_several = turn.go, live != v.NOBODY and live != turn.go
    _sort(turns)
    return are_several
