"""What the engine does in the stages that only special rules have, but for those of every activation."""

from fairfight.sim.engine import state as stage
from fairfight.sim.engine.abilities import actions, rounds, turns
from fairfight.sim.engine.abilities.blows import give_out, roll_on, take_hit
from fairfight.sim.engine.abilities.settling import settle_all
from fairfight.sim.engine.abilities.using import take_action, take_subject, take_up, use_on
from fairfight.sim.engine.fight import Fight
from fairfight.sim.native.compiling import apart, inlined
from fairfight.sim.rules import vocabulary as v


@apart
def play_special(fight: Fight, now: int) -> int:
    """Returns the next."""
    if now == stage.SETTLING:
        return settle_all(fight)
    if now == stage.USING:
        return use_on(fight)
    if now <= stage.PLACE_PICKED:
        return _after_choice(fight, now)
    return _in_a_turn(fight, now) if stage.GOES_BEGIN <= now <= stage.GIVING_OUT else _in_a_round(fight, now)


@inlined
def _after_choice(fight: Fight, now: int) -> int:
    if now == stage.HIT_PICKED:
        return take_hit(fight)
    if now == stage.ACTION_PICKED:
        return (
            actions.move_or_attack(fight) if fight.choice.piece == v.NOBODY else take_action(fight, fight.choice.piece)
        )
    if now == stage.REACTION_PICKED:
        return take_up(fight, fight.choice.piece)
    if now == stage.SUBJECT_PICKED:
        return take_subject(fight)
    if now == stage.PLACE_PICKED:
        return rounds.take_place(fight)
    fight.held[v.TAKEN] = int(fight.choice.piece != v.NOBODY)
    return roll_on(fight)


@inlined
def _in_a_turn(fight: Fight, now: int) -> int:
    if now == stage.GOES_BEGIN:
        return turns.begin_special_goes(fight)
    if now == stage.MOVE_ENDS:
        return turns.finish_move(fight)
    return give_out(fight) if now == stage.GIVING_OUT else _among_actions(fight, now)


@inlined
def _among_actions(fight: Fight, now: int) -> int:
    if now == stage.ACTING:
        return actions.begin_actions(fight)
    if now == stage.NEXT_ACTION:
        return actions.next_action(fight)
    return actions.after_move(fight) if now == stage.MOVE_MADE else actions.after_attacks(fight)


@inlined
def _in_a_round(fight: Fight, now: int) -> int:
    if now == stage.GAME_STARTS:
        return rounds.start_game(fight)
    if now <= stage.FIRST_ROUND:
        return rounds.after_rest(fight) if now == stage.RESTED else rounds.start_first_round(fight)
    if now == stage.ROUND_OPENS:
        return rounds.open_round(fight)
    if now == stage.ORDERING:
        return rounds.order_round(fight)
    if now == stage.ROUND_FADES:
        return rounds.fade_round(fight)
    return rounds.take_round_abilities(fight) if now == stage.ROUND_ABILITIES else rounds.close_special_round(fight)
