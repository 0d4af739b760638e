"""Measures that are never taken, that can only come to 0, or that miss a side which is all down."""

from collections.abc import Iterator

from fairfight.sim.errors import InputError
from fairfight.sim.gamefile.game import Game
from fairfight.sim.gamefile.sides import SIDE_LETTERS
from fairfight.sim.gamefile.special.measures import formula_of, is_a_share
from fairfight.sim.gamefile.vocabulary import OF_A_TABLE, vocabulary

_OF_DEFEAT = {"losses", "won", "allies", "health_left"}


def idle_measures(game: Game, has_objectives: bool) -> Iterator[InputError]:
    """The `game` has those of its table too."""
    words, has_table = vocabulary(game), "scenarios" in game.document.tables
    scores = has_objectives or "scores" in words.step_names
    for name, measure in game.special.measures.items():
        read, place = formula_of(game, name).mentions & words.built_in(OF_A_TABLE), game.place("measures", name)
        if read and not has_table:
            cause = f"this measure is never taken, since only a table has {min(read)}"
            yield InputError(cause, "Add a scenario, or take this out.", place)
        elif measure.side and measure.side not in [*SIDE_LETTERS[:2]] and not has_table:
            cause = f"this measure is never taken, since a bout has no side {measure.side}"
            yield InputError(cause, 'Write side = "a" or side = "b".', game.place("measures", name, "side"))
        elif idle := read & {*["score"] * (not scores), *["objectives", "on_objective"] * (not has_objectives)}:
            yield InputError(f"{min(idle)} is always 0 here", "Add objectives to a scenario, or take this out.", place)
        elif "stays_down" in words.step_names and _tests_only_losses(game, name):
            cause = "losses leaves out those who are down, so a side can be beaten with none"
            yield InputError(cause, 'To count a defeat, write it like "losses > 0 or not won".', place)


def _tests_only_losses(game: Game, measure: str) -> bool:
    return formula_of(game, measure).mentions & _OF_DEFEAT == {"losses"} and is_a_share(game, measure)
