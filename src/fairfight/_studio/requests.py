"""What the page may send, and how much of it."""

from typing import Annotated, Literal

from pydantic import Base64Bytes, BaseModel, ConfigDict, Field

from fairfight._studio.asking.questions import Ending
from fairfight._studio.editing.edits import AnyEdit, Name, Point
from fairfight.sim import limits

MOST_BYTES = 2 * limits.FILE_BYTES
MOST_UPLOADED = limits.SHEET_BYTES * 4 // 3 + 100_000
"""In base 64."""


class Sent(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Copy(Sent):
    source: Name


class Upload(Sent):
    files: Annotated[dict[Name, Base64Bytes], Field(min_length=1, max_length=100)]
    tab: Name = ""
    stats: Annotated[dict[Name, Name], Field(max_length=10)] = {}


class OfAGame(Sent):
    game: Name
    version: Name = ""
    """The one that the page shows."""


class Poll(OfAGame):
    pinned: Name | None = None


class Text(OfAGame):
    text: str


class Edits(OfAGame):
    label: Name = ""
    edits: Annotated[list[AnyEdit], Field(max_length=limits.UNITS)]


class OfAScenario(OfAGame):
    scenario: Name


class Question(OfAGame):
    question: Name
    values: Annotated[dict[Name, Name | bool | Annotated[list[Name], Field(max_length=200)]], Field(max_length=50)]
    ending: Ending = "pdf"


class OfAFight(OfAGame):
    first: Name
    second: Name = ""

    @property
    def sides(self) -> list[str]:
        return [it for it in (self.first, self.second) if it]


class Seat(OfAFight):
    side: Annotated[int, Field(ge=0)]
    player: Name = "script"
    tactic: Name = ""
    seed: Annotated[int, Field(ge=0, lt=2**63)]


class Move(Sent):
    sitting: Name
    turn: int
    choice: int | Point | Literal["choice", "round", "game", "back"]
    """The number of one, a place to move to, how long the computer is to choose for, or the last taken back."""
