"""Starting a game file."""

import json
import os
from pathlib import Path

from fairfight._game import Game, load


def new(path: str | os.PathLike[str], *, from_: str | os.PathLike[str] | None = None) -> Game:
    """Write a commented starter, or a copy of the game `from_`, and load it. Nothing is overwritten.

    >>> ff.new("mygame.toml").units
    ['knight', 'orc', 'goblin']
    """
    from fairfight.analysis.files import write_whole

    file = Path(path).expanduser()
    file = file.with_suffix(".toml") if file.name and not file.suffix and not file.is_dir() else file
    starter = Path(__file__).with_name("starter.toml")
    text = starter.read_bytes() if from_ is None else _copy(os.fspath(from_), file.parent)
    write_whole(file, text, overwrite=False)
    return load(file)


def _copy(game: str, folder: Path) -> bytes:
    """A game that draws on files beside it would not find them from elsewhere, so there it is extended instead."""
    from fairfight.sim.errors import Place
    from fairfight.sim.gamefile.load import find, shipped

    source, called = find(game, Path(), Place())
    drawn_on = set(load(game)._inner.document.paths) - {source.resolve(), *map(Path.resolve, shipped().values())}
    if not drawn_on or source.parent.resolve() == folder.resolve():
        return source.read_bytes()
    base = called if called in shipped() else source.resolve().as_posix()
    return f"# State only what differs.\nformat = 1\nextends = {json.dumps(base, ensure_ascii=False)}\n".encode()
