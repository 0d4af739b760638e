"""Answers go to standard output, and everything else to standard error."""

from __future__ import annotations

import os
import shutil
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fairfight.analysis.answer import Answer


def print_answer(answer: Answer, as_json: bool) -> None:
    if as_json:
        from fairfight.analysis.saving import to_json

        print(to_json(answer), end="", flush=True)
        return
    from fairfight.reports.terminal import FILE_WIDTH, as_text

    terminal = sys.stdout.isatty()
    width = shutil.get_terminal_size().columns if terminal or "COLUMNS" in os.environ else FILE_WIDTH
    styled = terminal and (os.name != "nt" or "WT_SESSION" in os.environ)  # older Windows consoles print the codes
    print(as_text(answer, max(width, 20), terminal=styled), flush=True)


def remark(text: str) -> None:
    from fairfight.reports.layout import printable

    print(printable(text), file=sys.stderr, flush=True)


def complain(message: str) -> None:
    remark(f"Error: {message}")
