"""What the designer adds to page one."""

from dataclasses import dataclass

from fairfight.sim.errors import InputError

LONGEST = {"title": 160, "author": 160, "note": 1200}


@dataclass(frozen=True)
class Cover:
    title: str = ""
    author: str = ""
    note: str = ""

    def __post_init__(self) -> None:
        for part, most in LONGEST.items():
            if len(getattr(self, part)) > most:
                raise InputError(f"the {part} is too long for page one", f"Keep it to {most:,} letters.")
