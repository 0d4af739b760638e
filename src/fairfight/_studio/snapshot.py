"""A game's files at one moment, and the game or the mistake that they make."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from fairfight.sim import limits
from fairfight.sim.errors import InputError
from fairfight.sim.gamefile.game import Game
from fairfight.sim.gamefile.text import decoded, read_from_disk, reading_with
from fairfight.sim.loading import load
from fairfight.sim.matchups.matchup import Matchup

Files = Mapping[Path, bytes]
"""By resolved paths."""


@dataclass(eq=False)
class Snapshot:
    path: Path
    files: Files
    """Every one that was read, byte for byte as it was."""
    loaded: Game | InputError
    matchups: dict[object, Matchup] = field(default_factory=dict)
    """Those that have been set up, which can take a second each."""

    @classmethod
    def read(cls, path: Path, drafts: Files | None = None) -> Snapshot:
        """`drafts` stand in for what is on the disk."""
        files: dict[Path, bytes] = {}

        def reader(file: Path, most: int) -> bytes:
            if (file := file.resolve()) not in files:
                files[file] = drafts[file] if drafts and file in drafts else read_from_disk(file, most)
            return files[file]

        with reading_with(reader):
            try:
                return cls(path, files, load(path))
            except InputError as mistake:
                return cls(path, files, mistake)

    @cached_property
    def version(self) -> str:
        parts = [*self.files.values(), str(self.mistake).encode(errors="replace")]
        return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()[:20]

    @property
    def mistake(self) -> InputError | None:
        return self.loaded if isinstance(self.loaded, InputError) else None

    @property
    def game(self) -> Game:
        if isinstance(self.loaded, InputError):
            raise self.loaded.with_traceback(None)
        return self.loaded

    @property
    def data(self) -> bytes:
        """The game file's."""
        return self.files.get(self.path.resolve(), b"")

    @property
    def text(self) -> str:
        return decoded(self.data, str(self.path))

    def encoded(self, text: str) -> bytes:
        """With the line ends that the game file has, and its mark if it has one."""
        text = text.replace("\n", "\r\n") if b"\r\n" in self.data else text
        try:
            data = text.encode("utf-8-sig" if self.data.startswith(b"\xef\xbb\xbf") else "utf-8")
        except UnicodeEncodeError:
            raise InputError("this has half of a character in it", "Type it again.") from None
        if len(data) > limits.FILE_BYTES:
            raise InputError(f"the game file would be over {limits.FILE_BYTES // 10**6} MB", "That is the limit.")
        return data

    def is_on_disk(self) -> bool:
        try:
            return all(path.read_bytes() == data for path, data in self.files.items())
        except OSError:
            return False
