"""How each round starts and ends."""

from fairfight.sim.engine import events
from fairfight.sim.engine.facts import forget_new_losses
from fairfight.sim.engine.fight import Fight, kind_of, pieces_of
from fairfight.sim.engine.formulas import settle
from fairfight.sim.engine.lots import moment_of_end, moment_of_order
from fairfight.sim.engine.mission import claim_on_points, score_objectives
from fairfight.sim.engine.moves import roll_move, travel
from fairfight.sim.engine.objectives import try_takeover
from fairfight.sim.engine.order import find_order, team_in_place, toss_for_first_seat
from fairfight.sim.engine.pieces import arrive, upkeep
from fairfight.sim.engine.score import note_lead
from fairfight.sim.engine.space.layers import tidy
from fairfight.sim.engine.space.measuring import measure
from fairfight.sim.engine.space.stepping import free_square_near
from fairfight.sim.engine.stalemate import is_stalemate
from fairfight.sim.engine.state import (
    GAME_OVER,
    IN,
    ROUND_FADES,
    ROUND_OPENS,
    ROUND_STARTS,
    WAITING,
    WALKING_HOME,
    Piece,
)
from fairfight.sim.engine.together import begin_together, end_together
from fairfight.sim.engine.winning import call_time, judge_if_shaken
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.native.luck import jump_to
from fairfight.sim.rules import vocabulary as v


@inlined
def start_round(fight: Fight) -> int:
    rules, state = fight.rules, fight.state
    state.round, state.turn = state.round + 1, 0
    jump_to(state.luck, moment_of_order(state.round))
    if rules.space != v.LINE:
        tidy(fight)
    if rules.returns != v.NEVER:
        _bring_back(fight)
    if rules.has_special:
        return ROUND_OPENS
    if state.round == rules.first_round or rules.first == v.COIN_EACH_ROUND:
        toss_for_first_seat(fight)
    return find_order(fight)


@compiled
def _bring_back(fight: Fight) -> None:
    """Figures that are out walk toward home, wait there, and come back."""
    for number in fight.state.seated[0 : fight.rules.teams]:
        team = fight.teams[number]
        for piece in pieces_of(fight, number)[0 : len(pieces_of(fight, number)) * (team.coming > 0)]:
            if piece.state == WALKING_HOME:
                _walk_home(fight, piece)
            elif piece.state == WAITING and piece.back_in <= fight.state.round and team.beaten < 0:
                x, y, team.coming = team.home_x, team.home_y, team.coming - 1
                if fight.rules.space == v.GRID:
                    x, y = free_square_near(fight, piece, x, y)
                arrive(fight, piece, x, y)


@inlined
def _walk_home(fight: Fight, piece: Piece) -> None:
    team, goal, moves = fight.teams[piece.team], fight.choice, kind_of(fight, piece).move != 0
    goal.x, goal.y, goal.short, goal.daring, fight.scratch.reached_count = team.home_x, team.home_y, 0.0, False, 0
    if moves:
        travel(fight, piece, goal, roll_move(fight, piece))
    if not moves or measure(fight, piece.x - goal.x, piece.y - goal.y) <= (fight.rules.space == v.GRID) + v.HAIR:
        piece.state, piece.back_in = WAITING, fight.state.round + fight.rules.returns + 1


@inlined
def end_round(fight: Fight) -> int:
    if fight.state.is_over:
        return GAME_OVER
    jump_to(fight.state.luck, moment_of_end(fight.state.round))
    if fight.rules.has_special:
        return ROUND_FADES
    if fight.rules.has_round_ends and fight.state.round:
        look_after_all(fight)
    return close_round(fight)


@inlined
def close_round(fight: Fight) -> int:
    rules, state, anyone = fight.rules, fight.state, fight.pieces[0]
    if rules.space != v.LINE:
        _score_table(fight)
    judge_if_shaken(fight)
    forget_new_losses(fight)
    if state.is_over:
        return GAME_OVER
    if fight.scratch.troubled_formula or (rules.line.may_stall and is_stalemate(fight)):
        call_time(fight, v.STALEMATE)
    elif rules.clock and 0 < state.round < rules.rounds and settle(fight, rules.clock, anyone, anyone, state.luck)[0]:
        call_time(fight, v.TIME_CALLED)
    else:
        note_lead(state.score)
        if state.round == rules.rounds:
            call_time(fight, v.ROUND_LIMIT)
    return GAME_OVER if state.is_over else ROUND_STARTS


@compiled
def look_after_all(fight: Fight) -> None:
    """Every figure works through `[round_end]`, reading the fight as it stood when the goes ended."""
    begin_together(fight)
    rules = fight.rules
    for place in range(len(rules.armies)):
        is_seated = rules.has_special and place < rules.teams
        army = rules.armies[team_in_place(fight, fight.state.special.first_seat, place) if is_seated else place]
        for squad in fight.squads[army.first_squad : army.end_squad]:
            formula = rules.kinds[squad.kind].round_end
            for piece in fight.pieces[squad.first : squad.end if formula else squad.first]:
                if piece.state == IN:
                    upkeep(fight, piece, formula, events.AT_ROUND_END)
    end_together(fight)


@compiled
def _score_table(fight: Fight) -> None:
    for team in range(fight.rules.teams * (fight.rules.order != v.ALTERNATE)):
        try_takeover(fight, team)
    score_objectives(fight)
    claim_on_points(fight)
    for each in fight.teams:
        each.guards = 0
