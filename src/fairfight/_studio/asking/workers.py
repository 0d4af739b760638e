"""The processes that questions are asked of. A long question in one never holds up an edit, and can be stopped."""

import asyncio
import json
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncGenerator, Sequence
from contextlib import suppress
from typing import Any

from fairfight.sim.errors import InputError

MOST_BUSY, MOST_IDLE = 4, 2
LONGEST_ANSWER = 2**28


class Workers:
    def __init__(self) -> None:
        self._idle: list[Process] = []
        self._busy = 0

    async def warm(self) -> None:
        """So that the next question does not wait for Python to start."""
        self._idle = [it for it in self._idle if it.returncode is None]
        if not self._idle:
            command = (sys.executable, "-P", "-m", f"{__package__}.worker")
            started = await asyncio.create_subprocess_exec(
                *command, stdin=PIPE, stdout=PIPE, limit=LONGEST_ANSWER, start_new_session=True
            )
            self._idle.append(started)

    async def run(self, command: Sequence[str]) -> AsyncGenerator[dict[str, Any]]:
        """Its progress, and last its outcome. If this is closed before then, the work is stopped."""
        if self._busy >= MOST_BUSY:
            raise InputError(f"{MOST_BUSY} questions are being answered already", "Stop one, or wait for it.")
        await self.warm()
        worker, is_done = self._idle.pop(), False
        assert worker.stdin and worker.stdout
        self._busy += 1
        try:
            worker.stdin.write(f"{json.dumps(command)}\n".encode())
            while not is_done:
                if not (line := await worker.stdout.readline()):
                    raise InputError("the work was stopped from outside, perhaps for want of memory", "Ask again.")
                is_done = "output" in (news := json.loads(line))
                yield news
        finally:
            self._busy -= 1
            if is_done and len(self._idle) < MOST_IDLE:
                self._idle.append(worker)
            else:
                with suppress(ProcessLookupError):
                    worker.kill()
