"""Playing a bout on to where its state can be compared with those that it has been in before."""

from fairfight.sim.engine import state as stage
from fairfight.sim.engine.fight import Fight
from fairfight.sim.engine.play import accept_choice, step
from fairfight.sim.native.compiling import apart
from fairfight.sim.players.abilities import choose_in_a_bout
from fairfight.sim.players.following.forgetting import Follower, forget_turn


@apart
def take_step(fight: Fight, follower: Follower) -> bool:
    """Returns whether it has come to such a place: a turn or a round starts, the bout is over, or a draw may come."""
    if fight.state.stage < stage.GAME_OVER:
        choose_in_a_bout(fight, follower.luck)
        accept_choice(fight)
    step(fight)
    now, rules = fight.state.stage, fight.rules
    if now == stage.TURN_STARTS or now == stage.ROUND_STARTS or now == stage.GAME_OVER:
        forget_turn(fight, follower)
        return True
    if now == stage.NEXT_ATTACK:
        return rules.special.most_rolls > 0
    return now in (stage.STRIKING, stage.ROLLING_OFF, stage.TURN_BEGINS if rules.has_special else stage.MOVING)
