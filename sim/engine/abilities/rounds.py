"""The moments that all figures share: the start of the game, and the start and end of a round."""

from fairfight.sim.engine import events
from fairfight.sim.engine.abilities.auras import refresh
from fairfight.sim.engine.abilities.reserves import bring_on_reserves, call_on_reserves, come_on
from fairfight.sim.engine.abilities.summons import sweep
from fairfight.sim.engine.cards import hand_of, shuffle_spent_decks
from fairfight.sim.engine.chance import pick_below
from fairfight.sim.engine.counters import age_counters
from fairfight.sim.engine.fight import Fight, members_for, pieces_of
from fairfight.sim.engine.formulas import roll_alone
from fairfight.sim.engine.order import find_order, takes_turns, team_in_place, toss_for_first_seat
from fairfight.sim.engine.pending import call_for, end_turns_then, settle_then
from fairfight.sim.engine.pieces import lay_out_the_fallen
from fairfight.sim.engine.rounds import close_round, look_after_all
from fairfight.sim.engine.state import (
    DOWN,
    FIRST_ROUND,
    GAME_OVER,
    IN,
    ORDERING,
    PICK_PLACE,
    RESTED,
    ROUND_ABILITIES,
    ROUND_CLOSES,
    ROUND_FADES,
    ROUND_STARTS,
)
from fairfight.sim.engine.together import begin_together, end_together
from fairfight.sim.engine.winning import judge_if_shaken
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.rules import vocabulary as v


@compiled
def start_game(fight: Fight) -> int:
    fight.state.round, fight.scratch.chain = 0, 0
    toss_for_first_seat(fight)
    return _call_on(fight)


@inlined
def _call_on(fight: Fight) -> int:
    if fight.rules.mission.has_reserves:
        _pick_first(fight, 1)
        call_on_reserves(fight)
    return _bring_on(fight)


@compiled
def take_place(fight: Fight) -> int:
    come_on(fight, fight.squads[fight.state.special.placing], fight.choice.piece)
    return _bring_on(fight)


@compiled
def _bring_on(fight: Fight) -> int:
    """The reserves that are due, and then begin the game or the round."""
    if fight.rules.mission.has_reserves and bring_on_reserves(fight):
        return PICK_PLACE
    if len(fight.carried):
        lay_out_the_fallen(fight)
    if fight.state.round:
        _roll_pools(fight, True)
        return _all_take(fight, v.ROUND_START, ORDERING)
    return _all_take(fight, v.REST, RESTED) if fight.rules.special.moments >> v.REST & 1 else after_rest(fight)


@compiled
def after_rest(fight: Fight) -> int:
    if _is_decided(fight):
        return GAME_OVER
    _roll_pools(fight, False)
    return _all_take(fight, v.GAME_START, FIRST_ROUND)


@compiled
def start_first_round(fight: Fight) -> int:
    if _is_decided(fight):
        return GAME_OVER
    fight.state.round = fight.rules.first_round - 1
    return ROUND_STARTS


@compiled
def open_round(fight: Fight) -> int:
    """Whatever came before the first round counts as one, but only to the limits on abilities."""
    if not fight.state.round:
        return ORDERING
    if fight.state.round == 1:
        age_counters(fight, fight.rules.counters_in_rows)
    if fight.rules.special.has_summons:
        sweep(fight)
    if fight.rules.first == v.COIN_EACH_ROUND:
        toss_for_first_seat(fight)
    fight.state.special.goes_given = 0
    return _call_on(fight)


@compiled
def order_round(fight: Fight) -> int:
    return GAME_OVER if _is_decided(fight) else find_order(fight)


@compiled
def fade_round(fight: Fight) -> int:
    """The goes are over."""
    if fight.state.special.finished:
        return end_turns_then(fight, ROUND_FADES)
    if fight.state.is_over or not fight.state.round:
        return GAME_OVER if fight.state.is_over else close_round(fight)
    if fight.rules.has_round_ends:
        _pick_first(fight, fight.rules.special.moments >> v.HURT)
        events.note(fight, events.MOMENT, v.NOBODY, v.NOBODY, v.ROUND_END, 0)
        look_after_all(fight)
    return settle_then(fight, ROUND_ABILITIES)


@compiled
def take_round_abilities(fight: Fight) -> int:
    return _all_take(fight, v.ROUND_END, ROUND_CLOSES)


@compiled
def close_special_round(fight: Fight) -> int:
    if _is_decided(fight):
        return GAME_OVER
    events.note(fight, events.MOMENT, v.NOBODY, v.NOBODY, v.ROUND_END, 0)
    age_counters(fight, 0)
    shuffle_spent_decks(fight)
    refresh(fight)
    return close_round(fight)


@inlined
def _pick_first(fight: Fight, matters: int) -> None:
    """The side that goes first; or where there is none, by a coin."""
    rules, state = fight.rules, fight.state
    by_coin = matters != 0 and not takes_turns(fight) and (rules.order == v.SIMULTANEOUS or rules.first != v.LISTED)
    state.special.first_seat = pick_below(fight, state.luck, rules.teams) if by_coin else state.first_seat


@compiled
def _all_take(fight: Fight, moment: int, then: int) -> int:
    rules = fight.rules
    refresh(fight)
    if rules.special.moments >> moment & 1 and not fight.state.is_over:
        _pick_first(fight, 1)
        events.note(fight, events.MOMENT, v.NOBODY, v.NOBODY, moment, 0)
        if rules.order == v.SIMULTANEOUS:
            begin_together(fight)
        for place in range(rules.teams + (rules.space != v.LINE)):
            army = rules.armies[team_in_place(fight, fight.state.special.first_seat, place)]
            for squad in fight.squads[army.first_squad : army.end_squad]:
                for piece in members_for(fight, squad, moment):
                    if piece.state == IN or piece.state == DOWN or moment == v.REST:
                        call_for(fight, moment, piece)
    fight.state.special.first_seat = 0
    return settle_then(fight, then)


@inlined
def _is_decided(fight: Fight) -> bool:
    """Once all have taken their abilities."""
    if fight.state.together:
        end_together(fight)
        refresh(fight)
        judge_if_shaken(fight)
    return fight.state.is_over


@compiled
def _roll_pools(fight: Fight, each_round: bool) -> None:
    """A side's first figure rolls for it."""
    pools = fight.rules.special.pools
    for number in range(len(pools)):
        pool = pools[number]
        for team in range(len(fight.rules.armies) * (pool.each_round == each_round and len(pool.rolls) > 0)):
            army = fight.rules.armies[team]
            for roller in pieces_of(fight, team)[0 : min(1, army.end_go - army.first_go)]:
                row = roll_alone(fight, pool.rolls[roller.kind], roller, fight.state.luck)
                for face in range(len(pool.cards) * (roller.arrivals > 0)):
                    hand_of(fight, pool, roller)[face] = row[face]
                events.note_facts(fight, events.POOL, roller, roller, number, row[0 : len(pool.cards)])
