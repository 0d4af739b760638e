"""A progress bar on standard error, which appears only once a run has proved long."""

import shutil
import sys
import time

from fairfight.sim import notices

PATIENCE = 1.0
REDRAW_SECONDS = 0.1
LOG_SECONDS = 5.0
"""Between lines, where standard error is a file."""


class ProgressBar:
    """It keeps no thread and hides no cursor, so a run that is cut short leaves nothing to undo."""

    def __init__(self) -> None:
        self._expected = self._done = self._drawn = 0
        self._started: float | None = None
        self._next_time = 0.0
        self._live = bool(sys.stderr and sys.stderr.isatty()) or notices.in_notebook()

    def expect(self, games: int) -> None:
        self._expected += games

    def advance(self, games: int) -> None:
        now = time.monotonic()
        if self._started is None:  # not before, so that compiling does not count
            self._started, self._next_time = now, now + (PATIENCE if self._live else LOG_SECONDS)
        self._done += games
        if self._done >= self._expected:
            self.clear()
        elif now >= self._next_time and self._done:
            self._next_time = now + (REDRAW_SECONDS if self._live else LOG_SECONDS)
            self._draw(self._done / self._expected, now - self._started)

    def clear(self) -> None:
        if self._drawn:
            print("\r" + " " * self._drawn, end="\r", file=notices.stream(), flush=True)
        self._drawn = 0

    def _draw(self, share: float, seconds: float) -> None:
        words = f"{int(share * 100)}%, {_duration(seconds * (1 - share) / share)} left"
        if not self._live:
            print(words, file=notices.stream(), flush=True)
            return
        width = shutil.get_terminal_size().columns - 1
        length = max(0, min(30, width - len(words) - 3))
        line = f"[{'#' * int(share * length):.<{length}}] {words}".ljust(self._drawn)[:width]
        print("\r" + line, end="", file=notices.stream(), flush=True)
        self._drawn = len(line)


def _duration(seconds: float) -> str:
    if seconds < 100:
        return f"{seconds + 0.5:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:,.1f} h"
