"""A progress bar on standard error, which appears only once a run has proved long."""

import shutil
import sys
import time

from fairfight.sim import notices

PATIENCE = 1.0
REDRAW_SECONDS = 0.1
NOTEBOOK_SECONDS = 2.0
"""A notebook saves every redraw."""
LOG_SECONDS = 5.0
"""Between lines, where standard error is a file."""


class ProgressBar:
    """It keeps no thread and hides no cursor, so a run that is cut short leaves nothing to undo.

    A question may play in stages, and cannot say how many. A long stage has a bar of its own, and during short ones
    only the time is shown.
    """

    def __init__(self) -> None:
        self._expected = self._done = self._drawn = 0
        self._started: float | None = None
        self._stage_started: float | None = None
        self._next_time = 0.0
        self._live = bool(sys.stderr and sys.stderr.isatty()) or notices.in_notebook()
        self._pause = NOTEBOOK_SECONDS if notices.in_notebook() else REDRAW_SECONDS if self._live else LOG_SECONDS

    def expect(self, games: int) -> None:
        self._expected += games

    def advance(self, games: int) -> None:
        now = time.monotonic()
        if self._started is None:  # not before, so that compiling does not count
            self._started, self._next_time = now, now + max(PATIENCE, self._pause)
        if self._stage_started is None:
            self._stage_started = now
        self._done += games
        if self._done >= self._expected:
            self._expected, self._done, self._stage_started = 0, 0, None
            self.clear()
        elif now >= self._next_time and self._done:
            self._next_time, share, seconds = now + self._pause, self._done / self._expected, now - self._stage_started
            if seconds >= PATIENCE:
                self._draw(f"{int(share * 100)}%, {_duration(seconds * (1 - share) / share)} left", share)
            else:
                self._draw(f"Working, {_duration(now - self._started)} so far", None)

    def clear(self) -> None:
        if self._drawn:
            print("\r" + " " * self._drawn, end="\r", file=notices.stream(), flush=True)
        self._drawn = 0

    def _draw(self, words: str, share: float | None) -> None:
        if not self._live:
            print(words, file=notices.stream(), flush=True)
            return
        width = shutil.get_terminal_size().columns - 1
        length = max(0, min(30, width - len(words) - 3))
        bar = "" if share is None else f"[{'#' * int(share * length):.<{length}}] "
        line = (bar + words).ljust(self._drawn)[:width]
        print("\r" + line, end="", file=notices.stream(), flush=True)
        self._drawn = len(line)


def _duration(seconds: float) -> str:
    if seconds < 100:
        return f"{seconds + 0.5:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:,.1f} h"
