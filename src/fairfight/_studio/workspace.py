"""One game file, open for editing. Its files are the state: all that is kept here is the way back, and the pin."""

import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from fairfight._studio.folder import named_outside
from fairfight._studio.snapshot import Files, Snapshot
from fairfight.analysis.files import check_writable, write_whole
from fairfight.sim.errors import InputError

MOST_UNDONE, MOST_BYTES_KEPT = 200, 200_000_000
TYPING = "typing"
TYPING_PAUSE = 3.0
"""Seconds. Text that is saved sooner than this after the last is undone with it."""


class StaleError(InputError):
    def __init__(self) -> None:
        cause = "the game has just been changed in another tab or program, so this was not done"
        super().__init__(cause, "You now see that change. Make yours again if you still want it.")


class Step(NamedTuple):
    label: str
    before: Files
    after: Files
    time: float


class Workspace:
    def __init__(self, path: Path) -> None:
        self._lock = threading.RLock()
        self.done: list[Step] = []
        self.undone: list[Step] = []
        self._trusted: set[str] = set()
        """Files outside the folder that the designer has named with some other program."""
        self._now = self._take_in(Snapshot.read(path))
        self.pinned = None if self._now.mistake else self._now

    def now(self) -> Snapshot:
        """As it is on the disk. A mistake may be a missing file, so it is always looked at afresh."""
        with self._lock:
            if self._now.mistake or not self._now.is_on_disk():
                found = Snapshot.read(self._now.path)
                if found.version != self._now.version:
                    self._now = self._take_in(found)
            self.pinned = self.pinned or (None if self._now.mistake else self._now)
            return self._now

    def at(self, version: str) -> Snapshot:
        if (now := self.now()).version != version:
            raise StaleError
        return now

    def edit(self, version: str, label: str, change: Callable[[Snapshot], Snapshot]) -> None:
        with self._lock:
            was = self.at(version)
            now = change(was)
            after = {path: data for path, data in now.files.items() if was.files.get(path, data) != data}
            if not after:
                return
            step = Step(label, {path: was.files[path] for path in after}, after, time.monotonic())
            self._write(step.before, step.after, now)
            if self.done and label == self.done[-1].label == TYPING and step.time < self.done[-1].time + TYPING_PAUSE:
                step = step._replace(before=self.done.pop().before)
            self.done, self.undone = [*self.done[1 - MOST_UNDONE :], step], []
            while self.done[1:] and sum(len(it) for step in self.done for it in step.before.values()) > MOST_BYTES_KEPT:
                del self.done[0]

    def tried(self, drafts: Files) -> Snapshot:
        """What the game would be with these files."""
        path = self._now.path
        if (data := drafts.get(path.resolve())) is not None:
            for name in named_outside(data, Path.cwd()) - self._trusted:
                raise InputError(
                    f'"{name}" is outside the game\'s folder', "Copy it into that folder, and name it there."
                )
        return Snapshot.read(path, drafts)

    def undo(self, version: str, redo: bool = False) -> None:
        with self._lock:
            self.at(version)
            source, target = (self.undone, self.done) if redo else (self.done, self.undone)
            if source:
                step = source[-1]
                before, after = (step.before, step.after) if redo else (step.after, step.before)
                self._write(before, after, Snapshot.read(self._now.path, after))
                target.append(source.pop()._replace(time=0))

    def _take_in(self, outside_edit: Snapshot) -> Snapshot:
        """Going back from before it would overwrite it."""
        self.done, self.undone = [], []
        self._trusted |= named_outside(outside_edit.data, Path.cwd())
        return outside_edit

    def _write(self, before: Files, after: Files, result: Snapshot) -> None:
        """All the files, or none."""
        for path in after:
            check_writable(path)
        if not Snapshot(result.path, before, result.loaded).is_on_disk():
            raise StaleError
        written: list[Path] = []
        try:
            for path, data in after.items():
                write_whole(path, data)
                written.append(path)
        except InputError:
            for path in written:
                write_whole(path, before[path])
            raise
        self._now = result
