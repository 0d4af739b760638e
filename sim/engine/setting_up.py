"""Setting a game up: seating the teams, laying the table and deploying the armies."""

from fairfight.sim.engine import events
from fairfight.sim.engine.facts import set_fact, show_counts
from fairfight.sim.engine.fight import IMAGINED, Fight, forget_this_game
from fairfight.sim.engine.pending import drop_first
from fairfight.sim.engine.pieces import muster
from fairfight.sim.engine.score import start_score
from fairfight.sim.engine.space.layers import NOWHERE
from fairfight.sim.engine.state import (
    GAME_STARTS,
    ROUND_STARTS,
)
from fairfight.sim.native.compiling import apart, compiled, inlined
from fairfight.sim.native.instructions import clear, copy_bytes
from fairfight.sim.native.luck import below, jump_to, start_stream
from fairfight.sim.rules import vocabulary as v


@inlined
def set_up(fight: Fight, seed: int, number: int) -> None:
    """Where no luck goes into it, each turn of the seats is deployed only once, and kept."""
    rules, state, turned = fight.rules, fight.state, number % fight.rules.teams if fight.rules.swaps_seats else 0
    opening = fight.scratch.openings[turned].state
    if opening.stage and not len(fight.carried):
        _put_back(fight, turned)
        start_stream(state.luck, seed, number)
    else:
        _deploy(fight, seed, number, turned)
        if rules.opens_alike and not (events.is_logging(fight) or len(fight.carried)):
            copy_bytes(opening, state, fight.opening_size)
            copy_bytes(
                fight.scratch.opening_pieces[turned * len(fight.pieces)],
                fight.pieces[0],
                len(fight.pieces) * fight.piece_size,
            )
    forget_this_game(fight)


@inlined
def _put_back(fight: Fight, turned: int) -> None:
    """On a table, the room for summons is filled from its start, and what no game has used is left alone."""
    opening = fight.scratch.opening_pieces[turned * len(fight.pieces) :]
    while fight.state.special.pending:
        drop_first(fight)
    copy_bytes(fight.state, fight.scratch.openings[turned].state, fight.opening_size)
    for roster in fight.rules.rosters:
        end = roster.first + 1 if roster.is_summoned and fight.rules.space != v.LINE else roster.end
        while end < roster.end and fight.pieces[end].arrivals:
            end += 1
        if roster.first < roster.end:
            copy_bytes(fight.pieces[roster.first], opening[roster.first], (end - roster.first) * fight.piece_size)


@apart
def _deploy(fight: Fight, seed: int, number: int, turned: int) -> None:
    """Clear the state, seat the teams, and bring them on all at once."""
    rules, state = fight.rules, fight.state
    clear(state, fight.state_size)
    state.round, state.first_mover, state.together, state.score.sides = (
        rules.first_round - 1,
        v.NOBODY,
        True,
        rules.teams,
    )
    _seat_teams(fight, seed, number, turned)
    if rules.space != v.LINE:
        _lay_table(fight)
    start_stream(state.luck, seed, number)
    for listed in range(len(rules.rosters)):
        squad, roster = fight.squads[listed], rules.rosters[listed]
        squad.number, squad.kind, squad.team, squad.layer = listed, roster.kind, roster.team, roster.layer
        squad.first = squad.end = roster.first
        fight.teams[squad.team].coming += (roster.end - roster.first) * (roster.comes_on and squad.layer < v.NEUTRAL)
        for at in rules.starts[roster.first : roster.first + roster.deployed]:
            muster(fight, squad, at[2 * fight.teams[squad.team].seat], at[2 * fight.teams[squad.team].seat + 1])
    state.together, state.stage = False, GAME_STARTS if rules.has_special else ROUND_STARTS
    show_counts(fight)
    start_score(state.score, fight.measures[0:0])
    events.note(fight, events.START, v.NOBODY, v.NOBODY, 0, 0)


@inlined
def _seat_teams(fight: Fight, seed: int, number: int, turned: int) -> None:
    """In a sample of games each team has each seat once. Who sits next to whom is drawn for the whole sample."""
    rules, state = fight.rules, fight.state
    for listed in range(rules.teams):
        state.seated[(listed + turned) % rules.teams] = listed
    if rules.shuffles_seats:
        start_stream(state.luck, seed, number - turned)
        jump_to(state.luck, 1)
        for place in range(1, rules.teams):
            one, other = (place + turned) % rules.teams, (below(state.luck, place + 1) + turned) % rules.teams
            state.seated[one], state.seated[other] = state.seated[other], state.seated[one]
    for seat in range(rules.teams):
        fight.teams[state.seated[seat]].seat = seat
    for listed in range(len(rules.armies)):
        team, army = fight.teams[listed], rules.armies[listed]
        team.beaten = team.won = team.carrier = v.NOBODY
        team.home_x = team.flag_x = army.homes[team.seat].x
        team.home_y = team.flag_y = army.homes[team.seat].y
        team.flag_is_home, team.front = True, army.first_piece


@compiled
def _lay_table(fight: Fight) -> None:
    for block in fight.blocks:
        for slot in range(v.BLOCK):
            block.x[slot] = NOWHERE
    for number in range(len(fight.rules.ground.features)):
        fight.present[number >> 3][number & 7] = fight.rules.ground.features[number].bit
    for number in range(len(fight.rules.kinds) * (fight.scratch.usual[0].team != IMAGINED)):
        usual, facts = fight.scratch.usual[number], fight.rules.kinds[number].usual
        usual.kind, usual.team = number, IMAGINED
        for fact in range(len(facts)):
            set_fact(usual, fact, facts[fact])
