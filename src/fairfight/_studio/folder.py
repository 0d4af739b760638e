"""The folder that the studio was started in, outside which no request may reach. It is the current directory."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from fairfight.sim.errors import InputError
from fairfight.sim.gamefile.finding import shipped
from fairfight.sim.gamefile.sheets.grid import split_tab
from fairfight.sim.gamefile.sheets.settings import files_named
from fairfight.sim.gamefile.text import decoded
from fairfight.sim.gamefile.toml import read_toml

MOST_LISTED = 200
_NO_PLAIN_NAME = re.compile(r'^[.~\s]|[\\/:*?"<>|\x00-\x1f\ud800-\udfff]|^$|.{150}')
_A_GAME = re.compile(rb"""^(\xef\xbb\xbf)?\s*["']?(format|extends)["']?\s*=""", re.MULTILINE | re.IGNORECASE)


def plain_file_name(name: str) -> str:
    if _NO_PLAIN_NAME.search(name):
        raise InputError(f'"{name[:100]}" cannot be the name of a file here', "Use letters, digits and spaces.")
    return name


def file_here(name: str, endings: Collection[str]) -> Path:
    """One that need not exist."""
    path = Path(plain_file_name(name))
    if path.suffix.lower() not in endings or path.resolve().parent != Path.cwd():
        raise InputError(f'"{name}" is not a {" or ".join(endings)} file in the studio\'s folder', "Choose another.")
    return path


def files_here(endings: Collection[str]) -> list[Path]:
    """The newest first."""
    found = []
    for path in Path().iterdir():
        with suppress(InputError, OSError):
            found += [(path.stat().st_mtime, file_here(path.name, endings))] * path.is_file()
    return [path for _, path in sorted(found, reverse=True)[:MOST_LISTED]]


def games_here() -> Iterator[Path]:
    for path in files_here([".toml"]):
        with suppress(OSError), path.open("rb") as file:
            yield from [path] * bool(_A_GAME.search(file.read(20_000)))


def free_name(name: str) -> Path:
    """Numbered, if it is taken."""
    path = Path(plain_file_name(name))
    numbered = (path.with_stem(f"{path.stem} {number}") if number > 1 else path for number in count(1))
    return next(it for it in numbered if not (it.exists() or it.is_symlink()))


def named_outside(data: bytes, folder: Path) -> set[str]:
    """The sheets and games that a game file draws on, and that are not in the folder. None if it is not TOML."""
    try:
        tables = dict(read_toml(decoded(data, ""), "").tables)
    except InputError:
        return set()
    names = [split_tab(table[key])[0] for table, key in files_named(tables, "sheet")] if "sheet" in tables else []
    if isinstance(base := tables.get("extends"), str) and base.casefold() not in shipped():
        names.append(base)
    spellings = (
        (name, it + ending) for name in names for it in (name, name.replace("\\", "/")) for ending in ("", ".toml")
    )
    return {name for name, spelling in spellings if not _is_inside(spelling, folder)}


def _is_inside(name: str, folder: Path) -> bool:
    try:
        return (folder / Path(name).expanduser()).resolve().is_relative_to(folder)
    except (OSError, ValueError, RuntimeError):
        return False
