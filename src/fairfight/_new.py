"""Starting a game file."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from pathlib import Path

from fairfight._arguments import checked
from fairfight._game import Game, load_quietly
from fairfight._new_over_sheet import in_utf8, over_sheet, quoted
from fairfight.sim import notices
from fairfight.sim.errors import InputError, Place

STARTER = Path(__file__).with_name("starter.toml")


@checked
def new(path: str | os.PathLike[str], *, from_: str | os.PathLike[str] | None = None) -> Game:
    """Write a commented starter, and load it. Nothing is overwritten.

    `from_` is a game to copy in its place, a spreadsheet for it to take its units from, or a file to import:
    a roster, a catalogue, an Army Forge list, 5e monsters, Wahapedia's tables or JSON records.

    >>> ff.new("mygame.toml").units
    ['knight', 'orc', 'goblin']
    """
    from fairfight.analysis.files import write_whole
    from fairfight.reports.layout import printable

    file = Path(path).expanduser()
    file = file.with_suffix(".toml") if file.name and not file.suffix and not file.is_dir() else file
    summary = ""
    if from_ is None:
        text = STARTER.read_bytes()
    else:
        text, summary = made_from(os.fspath(from_), file.parent)
    write_whole(file, text, overwrite=False)
    try:
        game = load_quietly(file)
    except InputError:
        file.unlink()  # so that the same command can be given again, once the sheet is mended
        raise
    for line in summary.splitlines():
        notices.tell(printable(line))
    return game


def made_from(name: str, folder: Path) -> tuple[bytes, str]:
    """The file's text, and what to say of an import."""
    from fairfight._importing.recognising import imported, is_a_game_file, is_to_import, unknown_format
    from fairfight.sim.gamefile.finding import SHEET_ENDINGS

    source = _on_disk(name)
    is_a_sheet = bool(re.search(f"({'|'.join(map(re.escape, SHEET_ENDINGS))})(#.*)?$", name, re.IGNORECASE))
    if source and is_to_import(source, is_a_sheet):
        text, summary = imported(source)
        return text.encode(), summary
    if is_a_sheet:
        return over_sheet(Path(name).expanduser(), folder)
    if source and not is_a_game_file(source):
        raise unknown_format(source)
    return _copy(name, folder), ""


def _on_disk(name: str) -> Path | None:
    """The file or folder, unless a game goes by that name."""
    from fairfight.sim.gamefile.finding import shipped

    with suppress(OSError, ValueError, RuntimeError):
        path = Path(name).expanduser()
        if (
            name
            and name.casefold() not in shipped()
            and (path.is_file() or (path.is_dir() and not Path(f"{path}.toml").is_file()))
        ):
            return path
    return None


def _copy(game: str, folder: Path) -> bytes:
    """A game that draws on files beside it would not find them from elsewhere, so there it is extended instead."""
    from fairfight.sim.gamefile.finding import find, shipped

    source, called = find(game, Path(), Place())
    drawn_on = set(load_quietly(game)._inner.document.paths) - {
        source.resolve(),
        *map(Path.resolve, shipped().values()),
    }
    if not drawn_on or source.parent.resolve() == folder.resolve():
        return source.read_bytes()
    base = called if called in shipped() else source.resolve().as_posix()
    return in_utf8(f"# State only what differs.\nformat = 1\nextends = {quoted(base)}\n")
