"""From a filled form to an answer or a report, which is kept for a while so that it can be downloaded."""

import re
import secrets
import threading
from collections.abc import AsyncIterator, Mapping
from contextlib import aclosing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

from starlette.concurrency import run_in_threadpool

from fairfight._studio.asking.answers import presented
from fairfight._studio.asking.forms import Given, forms
from fairfight._studio.asking.workers import Workers
from fairfight._studio.snapshot import Snapshot
from fairfight._studio.troubles import told
from fairfight.analysis.answer import Answer
from fairfight.analysis.provenance import as_toml
from fairfight.analysis.saving import from_json
from fairfight.reports import export, replay
from fairfight.sim.errors import InputError, Place, unknown

MOST_KEPT = 40
Ending = Literal["pdf", "html"]


class Questions:
    def __init__(self) -> None:
        self.workers = Workers()
        self._kept: dict[str, Answer | bytes] = {}
        self._drawing = threading.Lock()
        """matplotlib's settings are shared by all threads."""

    async def ask(
        self, now: Snapshot, pinned: Snapshot, question: str, values: Mapping[str, Given], ending: Ending
    ) -> AsyncIterator[dict[str, Any]]:
        """`ending` is that of a report."""
        if (form := forms().get(question)) is None:
            raise unknown("question", question, forms())
        with TemporaryDirectory() as folder:
            report, old = Path(folder, f"report.{ending}"), Path(folder, "pinned.toml")

            def pinned_file() -> Path:
                old.write_text(as_toml(pinned.game.document), encoding="utf-8")
                return old

            command = await run_in_threadpool(form.command, now.path, values, pinned_file)
            command[1:1] = [] if form.has_json else [f"--output={report}"]
            async with aclosing(self.workers.run(command)) as running:
                async for news in running:
                    if "progress" in news:
                        yield news
            remarks = news["remarks"].replace(str(old), "the pinned version").removesuffix(f"Saved {report}\n")
            if news["failed"]:
                complaint = re.sub(r"\s*See: fairfight .*", "", re.split("^Error: ", remarks, flags=re.M)[-1])
                raise _read_back(complaint)
            warnings = {"warnings": [told(_read_back(it)) for it in re.split("^Warning: ", remarks, flags=re.M)[1:]]}
            if form.has_json:
                yield {"answer": await run_in_threadpool(self._answered, news["output"]) | warnings}
            else:
                yield {"answer": {"id": self._keep(report.read_bytes()), "headline": news["output"], **warnings}}

    def file(self, name: str) -> bytes:
        """By its id, with the ending of the kind of file that is wanted."""
        key, _, ending = name.partition(".")
        if (kept := self._kept.get(key)) is None or not ending.isalnum():
            raise InputError("this answer is no longer kept", "Ask again.")
        if isinstance(kept, bytes):
            return kept
        with self._drawing, TemporaryDirectory() as folder:
            (replay.save if kept.kind == "replay" else export.save)(kept, file := Path(folder, f"answer.{ending}"))
            return file.read_bytes()

    def _answered(self, json: str) -> dict[str, Any]:
        return presented(answer := from_json(json)) | {"id": self._keep(answer)}

    def _keep(self, it: Answer | bytes) -> str:
        key = secrets.token_hex(8)
        self._kept = dict([*self._kept.items(), (key, it)][-MOST_KEPT:])
        return key


def _read_back(printed: str) -> InputError:
    cause, _, fix = printed.strip().partition("\n")
    where = re.match(r"(.+?\.(?:toml|csv|tsv|xls[xm]?|ods)\b.*?): ", cause)
    return InputError(cause[where.end() :], fix, Place(where[1])) if where else InputError(cause, fix)
