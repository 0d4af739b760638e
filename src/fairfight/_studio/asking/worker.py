"""A process that carries out one command line after another, and that can be killed when an answer is not wanted.

Each line that it reads is a command, and each that it writes is news of it, both as JSON.
"""

import io
import json
import os
import queue
import re
import sys
import threading
import traceback
from contextlib import redirect_stderr, redirect_stdout
from importlib import import_module

from fairfight._cli import BAD_INPUT, run
from fairfight._studio.troubles import fault


class _Terminal(io.StringIO):
    """A line that is ended is a remark. One that is to be written over tells of progress."""

    def isatty(self) -> bool:
        return True

    def write(self, text: str) -> int:
        if not text.startswith("\r"):
            return super().write(text)
        if words := re.sub(r"\[[#.]*\]", "", text).strip():
            _send(progress=words)
        return len(text)


def _send(**news: object) -> None:
    print(json.dumps(news), file=sys.__stdout__, flush=True)


def _listen(commands: queue.Queue[list[str]]) -> None:
    """The end of its input means that the studio has gone, however that came about."""
    for line in sys.stdin.buffer:
        commands.put(json.loads(line))
    os._exit(0)


def main() -> None:
    for module in ("analysis.questions.bout", "analysis.questions.replay", "sim.loading"):
        import_module(f"fairfight.{module}")  # before it is needed
    commands: queue.Queue[list[str]] = queue.Queue()
    threading.Thread(target=_listen, args=(commands,), daemon=True).start()
    while command := commands.get():
        with redirect_stdout(io.StringIO()) as output, redirect_stderr(_Terminal()) as remarks:
            try:
                status = run(command)
            except Exception as error:
                traceback.print_exc(file=sys.__stderr__)
                print(f"Error: {fault(error)}", file=remarks)
                status = BAD_INPUT
        _send(failed=status == BAD_INPUT, output=output.getvalue(), remarks=remarks.getvalue())


if __name__ == "__main__":
    main()
