"""A game's files while an edit is being made to them."""

from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any

import tomli

from fairfight._studio.editing.rewriting import HEADED, renamed, rewritten
from fairfight._studio.snapshot import Files, Snapshot
from fairfight.sim.errors import InputError
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.document import found_at
from fairfight.sim.gamefile.sheets.grid import split_tab
from fairfight.sim.gamefile.sheets.writing import with_cells
from fairfight.sim.gamefile.text import cleaned


class Draft:
    """A key is found however it is spelt in the file."""

    def __init__(self, snapshot: Snapshot, writes_sheets: bool = True) -> None:
        self.snapshot, self.game, self.writes_sheets = snapshot, snapshot.game, writes_sheets
        self.start_from(snapshot.text)
        self.cells: dict[tuple[str, str], str] = {}
        """New text for cells of sheets, by the file or tab as messages call it, and the address."""
        self.expected: dict[tuple[str, ...], Any] = {}
        """What the game should then have, since a sheet may be read otherwise than was foreseen."""

    def start_from(self, text: str) -> None:
        self._text = cleaned(text)
        self.tables = tomli.loads(self._text)

    def file(self) -> Files:
        return {self.snapshot.path.resolve(): self.snapshot.encoded(rewritten(self._text, self.tables))}

    def sheets(self) -> Files:
        by_file: dict[Path, dict[tuple[str, str], str]] = {}
        for (called, address), text in self.cells.items():
            file, tab = split_tab(called)
            by_file.setdefault(Path(file).resolve(), {})[tab, address] = text
        encoding = self.written(("sheet", "encoding")) or ""
        return {path: with_cells(self.snapshot.files[path], it, path.name, encoding) for path, it in by_file.items()}

    def written(self, key: Sequence[str]) -> Any:
        """What this very file has at a key, or None."""
        found: Any = self.tables
        for part in key:
            found = found.get(typed(found, part)) if isinstance(found, dict) else None
        return found

    def own(self, key: Sequence[str], otherwise: Any) -> Any:
        """The list or table at a key, to be changed in place. One that is only inherited is copied into this file."""
        if self.written(key) is None:
            inherited = found_at(self.game.document.tables, tuple(map(plain_name, key)))
            self.set(key, deepcopy(otherwise if inherited is None else inherited))
        return self.written(key)

    def set(self, key: Sequence[str], value: Any, before: str = "") -> None:
        """A new key goes last in its table, or `before` another."""
        table, spelling = self.tables, self.game.document.spelling
        for depth, part in enumerate(key, 1):
            plain = tuple(map(plain_name, key[:depth]))
            name = typed(table, spelling(*plain) if plain in self.game.document.origins else part)
            if depth < len(key):
                table = table.setdefault(name, {})
                if not isinstance(table, dict):
                    raise InputError(f"{name} holds a value, and not a table", "Make this change under File.")
        is_new, table[name] = name not in table, value
        if is_new and before and (following := typed(table, before)) in table:
            for later in list(table)[list(table).index(following) : -1]:
                table[later] = table.pop(later)

    def remove(self, key: Sequence[str]) -> None:
        if self.written(key) is not None:
            table = self.written(key[:-1])
            del table[typed(table, key[-1])]
        elif (plain := tuple(map(plain_name, key))) in self.game.document.origins:
            place = self.game.document.place(*plain)
            raise InputError(f"this comes from {place.file}", "Give it another value here, or take it out there.")

    def forget(self, section: str, name: str) -> None:
        """Take a thing out, with what it is called and any heading that then has nothing under it."""
        self.remove((section, name))
        if self.written(("names", section, name)) is not None:
            self.remove(("names", section, name))
        for key in (("names", section), ("names",), (section,)):
            if key[0] in (*HEADED, "terrain") and self.written(key) == {}:
                self.remove(key)

    def rename(self, key: Sequence[str], name: str) -> None:
        spelt = [typed(self.written(key[:depth]), part) for depth, part in enumerate(key)]
        self.start_from(renamed(rewritten(self._text, self.tables), spelt, name))


def typed(table: dict[str, Any], name: str) -> str:
    """As the table spells it, if it has it."""
    return name if name in table else next((it for it in table if plain_name(it) == plain_name(name)), name)
