"""Starting a game: from a shipped one, from a template, or from files that are dropped on the page."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import tomli

from fairfight import sim
from fairfight._new import STARTER, made_from
from fairfight._studio.editing.grid import grid
from fairfight._studio.editing.rewriting import rewritten
from fairfight._studio.folder import free_name, games_here, named_outside, plain_file_name
from fairfight._studio.snapshot import Snapshot
from fairfight._studio.troubles import told
from fairfight.analysis.files import write_whole
from fairfight.sim import limits
from fairfight.sim.errors import InputError, unknown
from fairfight.sim.gamefile.finding import SHEET_ENDINGS, shipped
from fairfight.sim.gamefile.sheets.grid import Book
from fairfight.sim.gamefile.text import decoded, read_bytes
from fairfight.sim.gamefile.toml import read_toml
from fairfight.sim.matchups.engines import warnings_of

KNOWN_STATS = ("health", "attacks", "cost", "squad", "reach")
"""The stats that fairfight itself reads, whose columns a designer is asked to confirm."""
ROWS_SHOWN = 50


@cache
def sources() -> dict[str, Path]:
    examples = Path(sim.__file__).resolve().parents[1] / "examples"
    return {"my game": STARTER, **shipped(), **{it.stem: it for it in sorted(examples.glob("*.toml"))}}


def choices() -> dict[str, Any]:
    return {
        "folder": str(Path.cwd()),
        "games": [{"key": it.name, **_summary(it)} for it in games_here()],
        "sources": [{"key": key, "isShipped": key in shipped(), **_summary(file)} for key, file in sources().items()],
    }


def _summary(file: Path) -> dict[str, Any]:
    tables: Mapping[str, Any] = {}
    with suppress(InputError):
        tables = read_toml(decoded(read_bytes(file, limits.FILE_BYTES // 50), ""), "").tables
    about = {"title": str(tables.get("name", file.stem)), "about": str(tables.get("about", ""))}
    return about | {"hasMap": "scenarios" in tables}


def copy(source: str) -> Path:
    """Under a name that is free."""
    if source not in sources():
        raise unknown("game or template", source, sources())
    write_whole(path := free_name(f"{source}.toml"), sources()[source].read_bytes(), overwrite=False)
    return path


def preview(files: Mapping[str, bytes], tab: str, stats: Mapping[str, str]) -> dict[str, Any]:
    """How the files would be read. Nothing is written to the designer's folder."""
    with _staged(files) as main:
        is_a_workbook = main.suffix.lower() in SHEET_ENDINGS[2:]
        tabs = [title for title, is_shown in Book(main).tabs.items() if is_shown] if is_a_workbook else []
        try:
            tried, summary = _tried(main, tab, stats)
            game, units = tried.game, grid(tried.game, "units", None)
        except InputError as mistake:
            return {"tabs": tabs, "mistake": told(_without_folder(mistake, main.parent)), "reading": None}
        is_a_sheet, defaults = bool(game.document.readings), game.document.tables.get("defaults", {})
        reading = {
            "summary": _plainly(summary, main.parent).splitlines(),
            "warnings": [
                told(_without_folder(it, main.parent))
                for it in warnings_of(game)
                if is_a_sheet and "no rule" not in it.cause
            ],
            "count": len(units["rows"]),
            "units": units | {"rows": units["rows"][:ROWS_SHOWN]},
            "stats": {
                it: it if it in units["columns"] and it not in defaults else str(defaults.get(it, ""))
                for it in KNOWN_STATS * is_a_sheet
            },
        }
        return {"tabs": tabs, "mistake": None, "reading": reading}


def take_in(files: Mapping[str, bytes], tab: str, stats: Mapping[str, str]) -> Path:
    """A sheet is copied beside its new game file, unless that very file is there already."""
    files = {name if _is_here(name, data) else free_name(name).name: data for name, data in files.items()}
    with _staged(files) as main:
        tried, _ = _tried(main, tab, stats)
        sheets = [it for it in tried.game.document.paths if it != tried.path and it.parent == main.parent]
    for sheet in (it for it in sheets if not Path(it.name).exists()):
        write_whole(Path(sheet.name), tried.files[sheet], overwrite=False)
    write_whole(path := free_name(f"{main.stem}.toml"), tried.data, overwrite=False)
    return path


def _is_here(name: str, data: bytes) -> bool:
    """Or is something that will not be kept."""
    path = Path(plain_file_name(name))
    is_kept = path.suffix.lower() in SHEET_ENDINGS
    return not is_kept or (path.is_file() and not path.is_symlink() and path.read_bytes() == data)


@contextmanager
def _staged(files: Mapping[str, bytes]) -> Iterator[Path]:
    """In a folder of their own. Gives the one that the others are likeliest to serve."""
    with TemporaryDirectory() as folder:
        paths = [Path(folder).resolve() / plain_file_name(name) for name in files]
        for path, data in zip(paths, files.values(), strict=True):
            write_whole(path, data)
        try:
            yield min(paths, key=lambda it: (it.suffix != ".toml", it.suffix.startswith(".gst")))
        except InputError as mistake:
            raise _without_folder(mistake, paths[0].parent) from None


def _tried(main: Path, tab: str, stats: Mapping[str, str]) -> tuple[Snapshot, str]:
    for file in main.parent.iterdir():
        for name in named_outside(file.read_bytes(), main.parent) if file.suffix.lower() not in SHEET_ENDINGS else ():
            raise InputError(
                f'{file.name} draws on "{name}", in another folder', "Open it where it is, with: fairfight studio FILE"
            )
    data, summary = made_from(f"{main}#{tab}" if tab else str(main), main.parent)
    if stats:
        tables = tomli.loads(text := data.decode())
        kept = {name: it for name, it in tables.get("defaults", {}).items() if name not in stats}
        chosen = {name: column for name, column in stats.items() if column not in ("", name)}
        data = rewritten(text, tables | {"defaults": kept | chosen}).encode()
    path = main.with_name(f"{main.name}.toml")
    path.write_bytes(data)
    return Snapshot.read(path), summary


def _without_folder(error: InputError, folder: Path) -> InputError:
    place = error.place._replace(file=_plainly(error.place.file, folder))
    return InputError(_plainly(error.cause, folder), _plainly(error.fix, folder), place)


def _plainly(text: str, folder: Path) -> str:
    return re.sub(rf"{re.escape(str(folder))}[\\/]", "", text)
