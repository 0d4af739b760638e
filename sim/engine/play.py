"""The engine as its clients see it: it runs to the next choice and stops, and its state can be copied there.

set_up(fight, seed, number)
while advance(fight) != GAME_OVER:
    fight.choice = ...           # one of `choices.list_choices`, or any goal for a move
    accept_choice(fight)
"""

from fairfight.sim.engine import state as stage
from fairfight.sim.engine.abilities.blows import begin_blow, end_blow
from fairfight.sim.engine.abilities.stages import play_special
from fairfight.sim.engine.abilities.turns import begin_move, begin_turn, leave, stir
from fairfight.sim.engine.attacks import deal_on, strike
from fairfight.sim.engine.fight import Fight, forget_this_game
from fairfight.sim.engine.gauges import read_gauges
from fairfight.sim.engine.goes import activate_picked, call_up, end_turn, next_to_attack, next_to_move, start_turn
from fairfight.sim.engine.moves import make_move
from fairfight.sim.engine.order import roll_initiative
from fairfight.sim.engine.rounds import end_round, start_round
from fairfight.sim.engine.state import State
from fairfight.sim.engine.weapons import attack_target, next_attack, next_declared, trade_strikes
from fairfight.sim.native.compiling import apart, inlined
from fairfight.sim.native.instructions import copy_bytes


@inlined
def advance(fight: Fight) -> int:
    """Play on until a player has a choice to make, or the game is over. Returns that stage."""
    while fight.state.stage > stage.GAME_OVER:
        step(fight)
    return fight.state.stage


@inlined
def advance_plainly(fight: Fight) -> int:
    """The same, with no special rules, and as part of its caller."""
    now = fight.state.stage
    while now > stage.GAME_OVER:
        now = _play_stage(fight, now, False)
    fight.state.stage = now
    return now


@apart
def step(fight: Fight) -> None:
    """A stage, or a few."""
    now = fight.state.stage
    is_special = fight.rules.has_special and stage.HIT_PICKED <= now <= stage.ROUND_CLOSES
    fight.state.stage = play_special(fight, now) if is_special else _play_stage(fight, now, fight.scratch.forks.is_on)
    if len(fight.rules.special.gauges) and fight.state.stage in (stage.GAME_OVER, stage.ROUND_STARTS):
        read_gauges(fight, fight.state.stage == stage.GAME_OVER)


@inlined
def accept_choice(fight: Fight) -> None:
    fight.state.stage += stage.PICKED


@inlined
def _play_stage(fight: Fight, first: int, is_followed: bool) -> int:
    """Returns the next. Those that most often follow each other are in that order, so the compiler joins them up.

    A bout whose draws are followed stops wherever its states can be compared (see `players/following`).
    """
    has_special = fight.rules.has_special
    now = attack_target(fight) if first == stage.TARGET_PICKED else first
    if is_followed and now != first:
        return now
    if now == stage.STRIKING:
        now = begin_blow(fight) if has_special else strike(fight, is_followed)
    now = end_blow(fight) if has_special and now == stage.LANDED else now
    now = next_attack(fight) if now == stage.NEXT_ATTACK else now
    now = end_turn(fight) if now == stage.TURN_ENDS else now
    if is_followed and now != first:
        return now
    now = start_turn(fight) if now == stage.TURN_STARTS else now
    now = stir(fight) if has_special and now == stage.STIRRING else now
    now = call_up(fight) if now == stage.CALLING_UP else now
    now = make_move(fight) if now == stage.MOVE_PICKED else now
    if is_followed and now != first:
        return now
    now = leave(fight) if has_special and now == stage.LEAVING else now
    now = next_to_move(fight) if now == stage.MOVING else now
    if is_followed and now == stage.TURN_BEGINS != first:
        return now
    now = begin_turn(fight) if has_special and now == stage.TURN_BEGINS else now
    now = begin_move(fight) if has_special and now == stage.ABOUT_TO_MOVE else now
    if now == stage.ATTACKING:
        return next_to_attack(fight)
    now = end_round(fight) if now == stage.ROUND_ENDS else now
    if now == stage.ROUND_STARTS:
        return now if is_followed and now != first else start_round(fight)
    if now == stage.ROLLING_OFF:
        return roll_initiative(fight)
    now = activate_picked(fight) if now == stage.FIGURE_PICKED else now
    now = deal_on(fight) if now == stage.NEXT_TARGET_PICKED else now
    now = next_declared(fight) if now == stage.DECLARED_ATTACKS else now
    return trade_strikes(fight) if now == stage.TRADING_STRIKES else now


@inlined
def save(fight: Fight, copy: State) -> None:
    """`copy` is the start of `fight.state_size` bytes."""
    copy_bytes(copy, fight.state, fight.state_size)


@inlined
def restore(fight: Fight, copy: State) -> None:
    """From any fight of the same matchup."""
    copy_bytes(fight.state, copy, fight.state_size)
    forget_this_game(fight)
