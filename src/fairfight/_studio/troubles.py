"""A mistake or a warning, as the page takes it."""

from typing import Any

from fairfight.reports.layout import printable
from fairfight.sim.errors import InputError


def told(error: InputError) -> dict[str, Any]:
    place = error.place
    words = {"cause": error.cause, "fix": error.fix, "where": place.heading(), "file": place.file}
    line = 0 if place.cell else place.line
    return {name: printable(it) for name, it in words.items()} | {
        "line": line,
        "formula": place.formula,
        "column": place.column,
    }


def fault(error: Exception) -> InputError:
    """For what is no mistake of the designer's."""
    fix = "Your files are as they were. Please report it, with what the studio's terminal has printed."
    return InputError(f"fairfight has a fault ({type(error).__name__})", fix)
