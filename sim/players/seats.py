"""Asking whoever sits in a team's seat for its choice, short of a search."""

from fairfight.sim.engine.choices import chooser
from fairfight.sim.engine.fight import Fight
from fairfight.sim.engine.state import PICK_TARGET
from fairfight.sim.native.compiling import apart, inlined
from fairfight.sim.native.luck import below, jump_to
from fairfight.sim.players.abilities import choose_in_a_bout
from fairfight.sim.players.at_random import choose_at_random
from fairfight.sim.players.expert.choosing import choose_as_expert, judge_in_time
from fairfight.sim.players.expert.records import EXPERT, RANDOM
from fairfight.sim.players.records import Players
from fairfight.sim.players.script import follow_tactic
from fairfight.sim.rules import vocabulary as v

CHOICE_WORK = 40
"""What the engine and the script do for one choice."""


@apart
def choose_quickly(fight: Fight, players: Players) -> int:
    """A master chooses as an expert. Returns how many options that had, or 1 for any other player."""
    choose_by_script(fight, players)
    if not players.mind.is_used:
        return 1
    mind, memory, team = players.mind, players.memory, chooser(fight)
    mind.work += CHOICE_WORK
    judge_in_time(fight, mind)
    if mind.seats[team] == RANDOM and fight.rules.space == v.LINE:
        choose_at_random(fight, memory.luck)
    options = choose_as_expert(fight, mind, memory.luck) if mind.seats[team] >= EXPERT else 1
    if options > 1 and fight.state.stage == PICK_TARGET and fight.choice.piece != v.NOBODY:
        memory.last_target[team] = fight.choice.piece
    return options


@inlined
def choose_by_script(fight: Fight, players: Players) -> None:
    if fight.rules.space == v.LINE:
        choose_in_a_bout(fight, players.memory.luck)
    else:
        _choose_on_a_table(fight, players)


@inlined
def _choose_on_a_table(fight: Fight, players: Players) -> None:
    team = chooser(fight)
    if players.memory.turn != fight.state.turns_played:
        _begin_turn(fight, players)
    if players.tactics.teams[team].is_random:
        choose_at_random(fight, players.memory.luck)
    else:
        follow_tactic(fight, players, team)


@apart
def _begin_turn(fight: Fight, players: Players) -> None:
    """Among three teams or more, lots are drawn for precedence, so that none is picked on for its place in the list."""
    memory, teams = players.memory, fight.rules.teams
    if memory.round != fight.state.round:
        jump_to(memory.luck, fight.state.round)
    memory.round, memory.turn, memory.precedence[v.NEUTRAL] = fight.state.round, fight.state.turns_played, teams
    for team in range(teams if teams > 2 or fight.rules.layers >> v.NEUTRAL & 1 else 0):
        other = below(memory.luck, team + 1)
        memory.precedence[team] = memory.precedence[other]
        memory.precedence[other] = team
