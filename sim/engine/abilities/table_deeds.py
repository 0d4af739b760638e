"""The steps of an ability that only a table has: scoring, moving a figure, carrying it, and ending the game."""

from fairfight.sim.engine import events
from fairfight.sim.engine.abilities.carrying import set_down, take_on
from fairfight.sim.engine.abilities.turns import tell_of_move
from fairfight.sim.engine.fight import Fight, members_of
from fairfight.sim.engine.mission import score_by
from fairfight.sim.engine.moves import is_engaged, travel
from fairfight.sim.engine.pieces import put_away, remove
from fairfight.sim.engine.space.shapes import is_there, take_away
from fairfight.sim.engine.space.shoving import fall_back, shove, step_to
from fairfight.sim.engine.space.terrain import put_at
from fairfight.sim.engine.state import IN, IN_RESERVE, Piece
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.vocabulary import NUDGE


@compiled
def do_on_a_table(fight: Fight, what: int, piece: Piece, target: Piece, amount: int) -> None:
    use, fight.state.special.auras_are_stale = fight.state.special.use, True
    if what == v.SCORES:
        score_by(fight, piece, amount)
    elif what <= v.FOLLOWS:
        _move(fight, what, piece, target, amount)
    elif what <= v.CARRIES:
        take_on(fight, piece, target, what == v.LOADS)
    elif what == v.DROPS:
        set_down(fight, target)
    elif what == v.WITHDRAWS and target.state == IN:
        put_away(fight, target, IN_RESERVE, v.NOBODY)
    elif what == v.CLEARS and use.shape and is_there(fight, use.shape - 1):
        _clear(fight, piece, use.shape - 1)
    elif what >= v.WINS and piece.team != v.NEUTRAL:
        team, ending = fight.teams[piece.team], fight.rules.special.abilities[use.ability].ending
        team.won, team.gave_up = (ending, team.gave_up) if what == v.WINS else (team.won, ending)
        fight.state.shaken = True


@inlined
def _move(fight: Fight, what: int, piece: Piece, target: Piece, amount: int) -> None:
    """A drift up is told as 1 more, so that it lands even when it is 0."""
    use, far = fight.state.special.use, amount / v.THOUSANDTHS
    mover = piece if what in (v.CLOSES, v.FOLLOWS) else target
    if mover.state != IN or mover.carrier > 0 or mover.layer == v.STRUCTURES:
        return
    if what == v.DRIFTS_ACROSS:
        use.drift = amount
    elif what == v.DRIFTS_UP:
        across, up, use.drift = use.drift / v.THOUSANDTHS, (amount - (amount > 0)) / v.THOUSANDTHS, 0
        if across or up:
            step_to(fight, target, target.x + across, target.y + up, events.MOVE)
    elif what <= v.PULLS:
        shove(fight, target, piece, far if what == v.PUSHES else -far)
    elif what == v.RETREATS:
        if not fall_back(fight, target, far):
            remove(fight, target, piece.number if piece.team != target.team else v.NOBODY, True)
    elif what == v.CLOSES:
        _close(fight, piece, target, far)
    elif what == v.FOLLOWS:
        if target.state != IN or target.x != use.stood_x or target.y != use.stood_y:
            step_to(fight, piece, use.stood_x, use.stood_y, events.JUMP)
    else:
        use.move, use.way = amount, what


@inlined
def _close(fight: Fight, piece: Piece, target: Piece, far: float) -> None:
    goal, x, y = fight.choice, piece.x, piece.y
    near = 1.0 if fight.rules.space == v.GRID else max(fight.rules.engage - NUDGE, NUDGE)
    goal.x, goal.y, goal.short, goal.daring = target.x, target.y, piece.size + target.size + near, False
    fight.scratch.reached_count = 0
    if not is_engaged(fight, piece):
        travel(fight, piece, goal, far)
    if x != piece.x or y != piece.y:
        tell_of_move(fight, piece, x, y)


@inlined
def _clear(fight: Fight, piece: Piece, shape: int) -> None:
    take_away(fight, shape)
    events.note(fight, events.CLEARED, piece.number, v.NOBODY, shape, 0)
    for squad in fight.squads:
        for other in members_of(fight, squad):
            if other.state == IN and other.ground & fight.rules.ground.features[shape].bit:
                put_at(fight, other, other.x, other.y)
