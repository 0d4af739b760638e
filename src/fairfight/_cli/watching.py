"""`--watch`: answering again each time a game's files are saved."""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from fairfight._cli.printing import complain, remark
from fairfight._cli.streams import output_failure
from fairfight.sim.errors import InputError, Place

POLL_SECONDS = 0.15


def watch(game: str, answer: Callable[[], object]) -> None:
    """Until Ctrl-C, or until nobody is reading. A mistake in the file is shown, and the watch goes on."""
    from fairfight.sim.gamefile.finding import find
    from fairfight.sim.loading import load

    path, called = find(game, Path(), Place())
    files = {path.resolve()}
    while True:
        with suppress(InputError):
            files |= {file.resolve() for file in load(game).document.paths}
        seen = _stamps(files)
        try:
            answer()
        except InputError as error:
            complain(str(error))
            if error.place.file and (faulty := Path(error.place.file).resolve()) not in files:
                files.add(faulty)
                seen |= _stamps([faulty])
        if output_failure():
            return
        remark(f"\nWatching {called}. Save it to answer again, or press Ctrl-C to stop.")
        _wait_for_change(seen)
        remark(f"\n--- {time.strftime('%H:%M:%S')} ---\n")


def _wait_for_change(seen: dict[Path, tuple[int, int] | None]) -> None:
    """And then for quiet, since an editor may save in several steps."""
    before = now = seen
    while now == seen or now != before:
        time.sleep(POLL_SECONDS)
        before, now = now, _stamps(seen)


def _stamps(files: Iterable[Path]) -> dict[Path, tuple[int, int] | None]:
    stamps: dict[Path, tuple[int, int] | None] = {}
    for file in files:
        try:
            facts = file.stat()
            stamps[file] = facts.st_mtime_ns, facts.st_size
        except OSError:
            stamps[file] = None
    return stamps
