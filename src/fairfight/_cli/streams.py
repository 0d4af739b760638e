"""Standard output and error that take any letter, and whose failure cannot cut a command short."""

import codecs
import errno
import io
import os
import sys
import unicodedata


class _Stream(io.TextIOWrapper):
    """It notes a failure and drops what follows, so files are still saved and the exit status is still the answer's."""

    failure: OSError | None = None

    def write(self, text: str) -> int:
        try:
            return super().write(text)
        except OSError as error:
            self._give_up(error)
            return len(text)

    def flush(self) -> None:
        try:
            super().flush()
        except OSError as error:
            self._give_up(error)

    def _give_up(self, error: OSError) -> None:
        self.failure = error
        os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno())  # or Python tries again as it exits


def prepare() -> None:
    codecs.register_error("fairfight", _spelt_out)
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if isinstance(stream, io.TextIOWrapper):
            setattr(sys, name, _Stream(stream.buffer, stream.encoding, "fairfight", line_buffering=True))
        elif stream is None:
            setattr(sys, name, io.StringIO())


def output_failure() -> OSError | None:
    return sys.stdout.failure if isinstance(sys.stdout, _Stream) else None


def is_closed_pipe(error: OSError) -> bool:
    """The reader has left, as `head` does. Windows calls that an invalid argument."""
    return isinstance(error, BrokenPipeError) or error.errno == errno.EINVAL


def _spelt_out(error: UnicodeError) -> tuple[str, int]:
    """For a character that the terminal's encoding lacks: the letter without its accent, or else its code."""
    assert isinstance(error, UnicodeEncodeError)
    letter = error.object[error.start]
    bare = unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode()
    return "+/-" if letter == "±" else bare or ascii(letter)[1:-1], error.start + 1
