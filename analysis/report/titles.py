"""Capitals for a report's fights, teams and tactics. Unnamed, they would be lost in its sentences as plain words."""

import re
from dataclasses import replace

from fairfight.sim.gamefile.document import found_at, with_value
from fairfight.sim.gamefile.game import Game
from fairfight.sim.gamefile.names import NAMES, spoken
from fairfight.sim.gamefile.names_schema import teams, written_in
from fairfight.sim.matchups.engines import engine_of

_SMALL = ("v", "vs", "against", "a", "an", "the", "of", "and", "or", "at", "on", "in", "with")


def with_titles(game: Game) -> Game:
    """The same game, in which `five_points` is called "Five Points" unless it is called something else."""
    tables, engine = game.document.tables, engine_of(game)
    keys = {
        "scenarios": [*written_in(game, "scenarios"), *written_in(game, "runs")],
        "matchups": written_in(game, "matchups"),
        "tactics": engine.tactics(game),
        "sides": [*teams(game), *written_in(game, "factions")],
    }
    typed = {str(key[-1]): it.spelling for key, it in game.document.origins.items() if key and key[0] != NAMES}
    for kind, own in keys.items() if NAMES not in engine.sections else ():
        taken = [*(found_at(tables, (NAMES, kind)) or {}).values()]
        for key in (key for key in own if typed.get(key, key) == key and not _is_named(game, kind, key)):
            if (title := titled(spoken(key))) not in taken:
                tables = with_value(tables, (NAMES, kind, key), title)
    return replace(game, document=replace(game.document, tables=tables))


def _is_named(game: Game, kind: str, key: str) -> bool:
    """A matchup that has its scenario's key has its name too."""
    kinds = ("matchups", "scenarios") if kind in ("matchups", "scenarios") else (kind,)
    return any(found_at(game.document.tables, (NAMES, it, key)) for it in kinds)


def titled(words: str) -> str:
    def capital(word: re.Match[str]) -> str:
        is_small = word[0] in _SMALL and word.start() and word.end() < len(words)
        return word[0] if is_small else word[0].capitalize()

    return re.sub(r"\w+", capital, words)
