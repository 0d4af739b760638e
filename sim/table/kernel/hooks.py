"""Where a game's own rules join in.

A game declares a record type for its own state, and gives rules for the hooks that it needs:

    OWN = own_state("mygame", fuses=np.int64)

    @hooks.round_starts.of(OWN)
    def light_fuses(table, book, own): ...

The type of `own` picks the rule when the kernel is compiled. So a hook that a game leaves alone costs nothing, and no
function is passed at run time, which would defeat numba's cache. A rule has the arguments of its hook, and may call any
phase that does not lead back to that hook.
"""

from collections.abc import Callable
from typing import Any, Generic, cast

import numba
import numpy as np
from numba.extending import overload

from fairfight.sim.engine.outcomes import Book
from fairfight.sim.native.compiling import OVERLOADED, Function
from fairfight.sim.native.records import record
from fairfight.sim.table.kernel.state import Own, Piece, Squad, Table


def own_state(game: str, **fields: Any) -> np.dtype[Any]:
    """The game's name is among the fields, which keeps its type apart from every other game's."""
    return record(**{f"only_{game}": np.int64}, **fields)


class Hook(Generic[Function]):
    """Kernels call `run`."""

    def __init__(self, standard: Function) -> None:
        self._rules: dict[Any, Function] = {}

        def run(*given: Any) -> Any:
            raise TypeError("only compiled code can run a hook")

        def choose(*given: Any) -> Any:
            return self._rules.get(given[2], standard)

        overload(run, strict=False, jit_options=OVERLOADED)(choose)
        self.run = cast(Function, run)

    def of(self, own: np.dtype[Any]) -> Callable[[Function], Function]:
        def register(rule: Function) -> Function:
            self._rules[numba.from_dtype(own)] = rule
            return rule

        return register


@Hook
def game_starts(table: Table, book: Book, own: Own) -> None:
    """The armies are deployed. Reset `own` here: it is kept from game to game."""


@Hook
def round_starts(table: Table, book: Book, own: Own) -> None:
    """Before the order of play is found."""


@Hook
def round_ends(table: Table, book: Book, own: Own) -> None:
    """After `[round_end]`."""


@Hook
def may_go(table: Table, book: Book, own: Own, squad: Squad) -> bool:
    """A squad's go has come, where squads have goes of their own. False loses it."""
    return True


@Hook
def goes_again(table: Table, book: Book, own: Own, squad: Squad) -> bool:
    """A squad's go is over. True gives it another at once."""
    return False


@Hook
def before_move(table: Table, book: Book, own: Own, piece: Piece) -> float:
    """Its tactic has set `table.goal`, which may be changed. Returns its move, or below 0 for the usual one.

    Clearing `piece.acting` here spends its whole activation.
    """
    return -1.0


@Hook
def after_move(table: Table, book: Book, own: Own, piece: Piece) -> None:
    """It has come `piece.moved`, perhaps 0, from `from_x`, `from_y`; if it moved by ruler, along `table.way`."""


@Hook
def may_attack(table: Table, book: Book, own: Own, piece: Piece) -> bool:
    """False if it does something else in place of attacking."""
    return True


@Hook
def may_aim(table: Table, book: Book, own: Own, piece: Piece, target: Piece) -> bool:
    """Asked before each attack is weighed or rolled: the place to set counters that depend on the pair."""
    return True


@Hook
def rolled(table: Table, book: Book, own: Own, piece: Piece, target: Piece) -> None:
    """An attack's outcome is in `table.blow`, and may be changed before it lands."""


@Hook
def after_attack(table: Table, book: Book, own: Own, piece: Piece, target: Piece) -> None:
    """It has landed, and has not yet been answered."""


run_game_starts, run_round_starts, run_round_ends = game_starts.run, round_starts.run, round_ends.run
run_may_go, run_goes_again = may_go.run, goes_again.run
run_before_move, run_after_move = before_move.run, after_move.run
run_may_attack, run_may_aim, run_rolled, run_after_attack = may_attack.run, may_aim.run, rolled.run, after_attack.run
"""The same under plain names, since compiled code cannot look inside a `Hook`."""
