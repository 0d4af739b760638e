"""Units that an army list never buys alone, since they come in each squad of another, as a sergeant does."""

from fairfight.sim.errors import InputError, unknown
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.game import Game
from fairfight.sim.gamefile.words import unquoted

GOES_WITH = "goes_with"
"""The stat by which one names that other unit."""


def is_a_sergeant(game: Game, unit: str) -> bool:
    return unit in game.file.units and GOES_WITH in game.file.units[unit].stats


def sergeants(game: Game) -> dict[str, list[str]]:
    """By the unit that they go with."""
    found: dict[str, list[str]] = {}
    by_word = {plain_name(unquoted(unit)): unit for unit in game.file.units}
    for unit in (it for it in game.file.units if is_a_sergeant(game, it)):
        typed, place = str(game.file.units[unit].stats[GOES_WITH]), game.document.place("units", unit, GOES_WITH)
        if (led := by_word.get(plain_name(unquoted(typed)))) is None:
            raise unknown("unit", unquoted(typed), game.file.units, place)
        if is_a_sergeant(game, led):
            raise InputError(f"{game.label(led)} is not bought alone either", "Name the squad's main unit.", place)
        found.setdefault(led, []).append(unit)
    return found
