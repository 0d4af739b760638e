"""Where a shipped game's own rules join in.

Each is an `@entry` of the game's module, named as in `fight.Hooks`. It takes the fight, the game's own record, and then
the arguments that it has here, and it may call any part of the engine that does not stop for a choice.
"""

from fairfight.sim.engine.fight import Fight
from fairfight.sim.engine.state import Piece, Squad
from fairfight.sim.native.compiling import inlined
from fairfight.sim.native.instructions import call_at


@inlined
def tell(fight: Fight, hook: int, piece: Piece, target: Piece) -> None:
    """For these hooks, which take as many of the pieces as they need:

    game_starts   the armies are deployed
    round_starts  before the order of play is found
    round_ends    after `[round_end]`
    do_special    the figure's player has picked what `before_move` offered
    after_move    it has come `piece.moved`, perhaps 0; if by ruler, along `scratch.way`
    rolled        an attack's outcome is in `state.blow`, and may be changed before it lands
    after_attack  it has landed, and has not yet been answered
    """
    if fight.hooks.own and hook:
        call_at(hook, fight, fight.hooks.own, piece, target)


@inlined
def allows(fight: Fight, hook: int, piece: Piece, target: Piece) -> bool:
    """For these, which hold unless the game says otherwise:

    may_attack  false if the figure does something else in place of attacking
    may_aim     asked before an attack is weighed or rolled: the place to set counters that depend on the pair
    """
    return not (fight.hooks.own and hook) or call_at(hook, fight, fight.hooks.own, piece, target)


@inlined
def before_move(fight: Fight, piece: Piece) -> bool:
    """It may change `state.move`. True offers the figure something special in place of its whole activation."""
    return fight.hooks.before_move != 0 and call_at(fight.hooks.before_move, fight, fight.hooks.own, piece, piece)


@inlined
def may_go(fight: Fight, squad: Squad) -> bool:
    """A squad's own go has come. False loses it."""
    return not fight.hooks.may_go or call_at(fight.hooks.may_go, fight, fight.hooks.own, squad, squad)


@inlined
def goes_again(fight: Fight, squad: Squad) -> bool:
    """A squad's own go is over. True gives it another at once."""
    return fight.hooks.goes_again != 0 and call_at(fight.hooks.goes_again, fight, fight.hooks.own, squad, squad)
