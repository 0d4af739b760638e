"""Loading a game: its files are read, and then checked by the engine that they name."""

import os
from dataclasses import replace

from fairfight.sim.errors import InputError, Place, nearest
from fairfight.sim.gamefile.document import Document
from fairfight.sim.gamefile.game import Game
from fairfight.sim.gamefile.left_out import LEFT_OUT, check_left_out
from fairfight.sim.gamefile.names import NAMES
from fairfight.sim.gamefile.names_schema import check_names
from fairfight.sim.gamefile.reading import read_game, read_text
from fairfight.sim.gamefile.schema import LIST_SECTIONS, GameFile
from fairfight.sim.gamefile.special.schema import SPECIAL_SECTIONS
from fairfight.sim.matchups.engines import engine_of


def load(game: str | os.PathLike[str]) -> Game:
    """A shipped game by its name, or any game file by its path."""
    name = os.fspath(game)
    return from_document(read_game(name), name)


def loads(text: str, name: str = "game.toml") -> Game:
    """A game from the text of its file."""
    return from_document(read_text(text, name), name)


def from_document(document: Document, name: str) -> Game:
    """A checked game from tables that are already whole: nothing more is read from disk."""
    game = Game(document, name, _check)
    engine = engine_of(game)
    game = replace(game, reads_abilities=engine.reads_abilities)
    known = [*GameFile.model_fields, "extends", "sheet", *engine.sections, *SPECIAL_SECTIONS * engine.reads_abilities]
    known += [NAMES]
    known += [] if document.tables.get("engine") else [LEFT_OUT]
    known = [key for key in known if engine.reads_abilities or key not in LIST_SECTIONS or key in engine.sections]
    for key in document.tables:
        if key not in known:
            raise InputError("no such key or table is known", nearest(key, known), document.place(key))
    if not document.tables.get("units"):
        raise InputError("the game has no units", "Add a [units] table: one line for each.", Place(document.file))
    _check(game)
    check_left_out(game)
    if NAMES not in engine.sections:
        check_names(game)
    return game


def _check(game: Game) -> None:
    engine_of(game).check(game)
