"""The order of play: whose go comes when in a round, and which goes are played together."""

from fairfight.sim.engine.chance import pick_below
from fairfight.sim.engine.fight import Fight, joined_with
from fairfight.sim.engine.formulas import roll_alone
from fairfight.sim.engine.lots import fill_place, jump_to_toss, swap
from fairfight.sim.engine.state import DOWN, IN, ROLLING_OFF, TURN_STARTS, Turn
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.native.luck import draw, uniform
from fairfight.sim.native.records import Array
from fairfight.sim.rules import vocabulary as v

REROLLS = 100
LAST = -(2**62)
DECK = 54
"""Cards are numbered in the order of play: the red joker, the black, and then four of each rank from the aces down."""


@inlined
def takes_turns(fight: Fight) -> bool:
    order = fight.rules.order
    return order == v.ALTERNATE or order == v.BY_SQUADS or order >= v.STRIKES


@inlined
def toss_for_first_seat(fight: Fight) -> None:
    if takes_turns(fight) and fight.rules.first != v.LISTED:
        fight.state.first_seat = pick_below(fight, fight.state.luck, fight.rules.teams)


@inlined
def team_in_place(fight: Fight, first_seat: int, place: int) -> int:
    """Play passes round the seats from the first player, and then to whatever is neutral."""
    teams = fight.rules.teams
    return (
        fight.state.seated[first_seat + place - teams * (first_seat + place >= teams)] if place < teams else v.NEUTRAL
    )


@inlined
def find_order(fight: Fight) -> int:
    """Fill `fight.turns`."""
    rules, state = fight.rules, fight.state
    if rules.order_lasts and state.round != rules.first_round:
        return TURN_STARTS
    turns = _list_turns(fight)
    if rules.order == v.CARDS:
        _deal_cards(fight, turns)
    elif rules.order == v.INITIATIVE:
        return roll_initiative(fight)
    elif rules.order in (v.BY_SQUADS, v.BY_FIGURES):
        _sort(turns)
    return TURN_STARTS


@inlined
def is_any_left(fight: Fight, number: int) -> bool:
    """In a squad, or in those that have joined it."""
    left = fight.squads[number].standing
    for squad in joined_with(fight, number) if fight.rules.has_special else fight.squads[0:0]:
        left += squad.standing + squad.down
    return left > 0


@inlined
def _list_turns(fight: Fight) -> Array[Turn]:
    """Each has a score that falls with its place among its team's."""
    rules, state, count = fight.rules, fight.state, 0
    is_tied = rules.order == v.SIMULTANEOUS or rules.order == v.INITIATIVE
    for place in range(rules.teams + (rules.space != v.LINE)):
        army, first = rules.armies[team_in_place(fight, state.first_seat, place)], count
        for number in range(army.first_go, army.end_go):
            go = rules.goes[number]
            is_left = go.squad < 0 or is_any_left(fight, go.squad)
            for _ in range(go.turns if rules.order_lasts or is_left else 0):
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
def _first_of(fight: Fight, turn: Turn, state: int) -> int:
    go = fight.rules.goes[turn.go]
    for piece in fight.pieces[go.first : go.end]:
        if piece.state == state and piece.layer <= v.NEUTRAL:
            return piece.number
    return v.NOBODY


@inlined
def _leader(fight: Fight, turn: Turn) -> int:
    """The go's first figure that is in, or else down. One that was summoned has missed an order that is found once."""
    leader = _first_of(fight, turn, IN)
    if not fight.rules.has_special:
        return leader
    leader = _first_of(fight, turn, DOWN) if leader == v.NOBODY else leader
    is_late = leader >= 0 and fight.rules.order_lasts and fight.rules.rosters[fight.pieces[leader].squad].is_summoned
    return v.NOBODY if is_late else leader


@inlined
def _roll_for(fight: Fight, leader: int) -> int:
    piece = fight.pieces[leader]
    return roll_alone(fight, fight.rules.kinds[piece.kind].initiative, piece, fight.state.luck)[0]


@inlined
def _deal_cards(fight: Fight, turns: Array[Turn]) -> None:
    """A squad always gets at least one."""
    cards = 0
    for turn in turns:
        turn.score = max(1, _roll_for(fight, _leader(fight, turn)))
        cards += turn.score
    for place in range(len(turns) - 1):
        cards -= fill_place(turns, place, pick_below(fight, fight.state.luck, cards))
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
def roll_initiative(fight: Fight) -> int:
    """Highest first. Those who tie roll again among themselves, or toss for it, as the game says."""
    state, ties, turns = fight.state, fight.rules.ties, fight.turns[0 : fight.state.turn_count]
    start, is_tied, by_toss = 0, False, state.roll_offs > (REROLLS if ties == v.REROLL else 0)
    for end in range(1, len(turns) + 1):
        if not turns[end - 1].with_next:
            is_tied |= end - start > 1 and _roll_off(fight, turns[start:end], by_toss)
            start = end
    if is_tied and (ties == v.TOSS or ties == v.REROLL):
        state.roll_offs += not by_toss
        return ROLLING_OFF
    state.roll_offs = 0
    for turn in turns:
        turn.with_next &= ties == v.TOGETHER
    if fight.rules.has_special and fight.rules.order_lasts and ties != v.AS_LISTED:
        _order_latecomers(fight, turns)
    return TURN_STARTS


@inlined
def _order_latecomers(fight: Fight, turns: Array[Turn]) -> None:
    """Those who have missed an order that is found once come last, and tie. A coin settles that side by side."""
    rules, first = fight.rules, len(turns)
    while first and _leader(fight, turns[first - 1]) == v.NOBODY:
        first -= 1
    late = turns[first:]
    if len(late) < 2 or rules.goes[late[0].go].team == rules.goes[late[len(late) - 1].go].team:
        return
    leading = 0 if rules.ties == v.TOGETHER else pick_below(fight, fight.state.luck, rules.teams)
    for place in range(len(late)):
        team = rules.goes[late[place].go].team
        late[place].score = -(team + rules.teams * (team < leading)) if team != v.NEUTRAL else LAST
        late[place].with_next = rules.ties == v.TOGETHER and place < len(late) - 1
    _sort(late[0 : len(late) * (rules.ties != v.TOGETHER)])


@inlined
def _toss(fight: Fight) -> int:
    """A bout's coin has two sides, so that it can be followed every way. Those who tie toss again."""
    return pick_below(fight, fight.state.luck, 2) if fight.rules.space == v.LINE else draw(fight.state.luck)


@inlined
def _roll_off(fight: Fight, turns: Array[Turn], by_toss: bool) -> bool:
    """Returns whether any still tie."""
    for turn in turns:
        leader = _leader(fight, turn)
        turn.score = LAST if leader == v.NOBODY else _toss(fight) if by_toss else _roll_for(fight, leader)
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
    jump_to_toss(state.luck, state.round, state.turn)
    turns, first = fight.turns[state.turn : state.turn_end], pick_below(fight, state.luck, rules.teams)
    live, are_several = v.NOBODY, False
    for turn in turns:
        team = rules.goes[turn.go].team
        place = fight.teams[team].seat - first if team != v.NEUTRAL else v.NEUTRAL
        turn.score = -(place + rules.teams * (place < 0)) * len(rules.goes) - turn.go
        if not are_several and _first_of(fight, turn, IN) != v.NOBODY:
            live, are_several = turn.go, live != v.NOBODY and live != turn.go
    _sort(turns)
    return are_several
