"""Starting a game file."""

import json
import os
import re
from pathlib import Path

from fairfight._game import Game, load_quietly
from fairfight.sim.errors import InputError, Place

_OVER_SHEET = """\
# A game for fairfight. Its units come from the sheet, which is read again for every question.
# "fairfight show" with this file's name lists the units, and what each stat is called.

format = 1
sheet  = {sheet}

# If your sheet has other names for health and cost, say which columns they are:
# [defaults]
# health = "wounds"
# cost   = "pts"

# One attack, step by step. This one is a stand-in: write your own rules, such as hit = "d6 >= skill".
# A bare stat is the attacker's, and target.STAT the defender's. The last step, deals, is the health lost.
[attack]
hit   = "d6 >= 4"
deals = "if(hit, 1, 0)"
"""


def new(path: str | os.PathLike[str], *, from_: str | os.PathLike[str] | None = None) -> Game:
    """Write a commented starter, and load it. Nothing is overwritten.

    `from_` is a game to copy in its place, or a spreadsheet (.xlsx, .csv) for it to take its units from.

    >>> ff.new("mygame.toml").units
    ['knight', 'orc', 'goblin']
    """
    from fairfight.analysis.files import write_whole

    file = Path(path).expanduser()
    file = file.with_suffix(".toml") if file.name and not file.suffix and not file.is_dir() else file
    if from_ is None:
        text = Path(__file__).with_name("starter.toml").read_bytes()
    elif re.search(r"\.(csv|tsv|xlsx|xlsm|xls|ods)(#.*)?$", os.fspath(from_), re.IGNORECASE):
        text = _over_sheet(Path(from_).expanduser(), file.parent)
    else:
        text = _copy(os.fspath(from_), file.parent)
    write_whole(file, text, overwrite=False)
    try:
        return load_quietly(file)
    except InputError:
        file.unlink()  # so that the same command can be given again, once the sheet is mended
        raise


def _over_sheet(sheet: Path, folder: Path) -> bytes:
    sheet, folder = sheet.resolve(), folder.resolve()
    where = sheet.relative_to(folder) if sheet.is_relative_to(folder) else sheet
    return _in_utf8(_OVER_SHEET.format(sheet=_quoted(where.as_posix())))


def _copy(game: str, folder: Path) -> bytes:
    """A game that draws on files beside it would not find them from elsewhere, so there it is extended instead."""
    from fairfight.sim.gamefile.load import find, shipped

    source, called = find(game, Path(), Place())
    drawn_on = set(load_quietly(game)._inner.document.paths) - {
        source.resolve(),
        *map(Path.resolve, shipped().values()),
    }
    if not drawn_on or source.parent.resolve() == folder.resolve():
        return source.read_bytes()
    base = called if called in shipped() else source.resolve().as_posix()
    return _in_utf8(f"# State only what differs.\nformat = 1\nextends = {_quoted(base)}\n")


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _in_utf8(text: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError:
        raise InputError("a file's name is not in this computer's encoding", "Rename the file.") from None
