"""Each edit that the page can ask for, as it is sent and as it is made."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, JsonValue

from fairfight._studio.editing import fixes, grid, maps
from fairfight._studio.editing.draft import Draft
from fairfight._studio.editing.map_draft import Brush, MapDraft
from fairfight._studio.snapshot import Snapshot
from fairfight._studio.workspace import Workspace
from fairfight.sim import limits
from fairfight.sim.errors import InputError
from fairfight.sim.gamefile.checking import Value, read_value
from fairfight.sim.matchups import engines
from fairfight.sim.rules.vocabulary import SQUARES

Name = Annotated[str, Field(max_length=limits.FORMULA_LETTERS)]
Key = Annotated[list[Name], Field(min_length=1, max_length=10)]
Measure = Annotated[float, Field(ge=-limits.RANGE, le=limits.RANGE)]
Point = tuple[Measure, Measure]
Section = Literal["units", "weapons", "upgrades"]


class Edit(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    def make(self, draft: Draft) -> None:
        raise NotImplementedError

    def check(self, result: Snapshot) -> None:
        """Raise what would otherwise show only when the game is played."""


class Set(Edit):
    """Of any key. With no value, it is taken out."""

    op: Literal["set"]
    key: Key
    value: JsonValue = None
    before: Name = ""

    def make(self, draft: Draft) -> None:
        if not all(part.strip() for part in self.key):
            raise InputError("the name is empty", "Give it one.")
        draft.remove(self.key) if self.value is None else draft.set(self.key, self.value, self.before)

    def check(self, result: Snapshot) -> None:
        if self.key[0] == "matchups" and self.key[1:] and self.value is not None:
            engines.named_matchup(result.game, self.key[1])


class Cells(Edit):
    op: Literal["cells"]
    section: Section
    rows: Annotated[dict[Name, Annotated[dict[Name, Name], Field(max_length=300)]], Field(max_length=limits.UNITS)]

    def make(self, draft: Draft) -> None:
        grid.set_cells(draft, self.section, self.rows)


class OfARow(Edit):
    section: Section
    row: Name


class Step(OfARow):
    op: Literal["step"]
    column: Name
    by: Literal[-1, 1]

    def make(self, draft: Draft) -> None:
        grid.step(draft, self.section, self.row, self.column, self.by)


class Rename(OfARow):
    op: Literal["rename"]
    name: Name

    def make(self, draft: Draft) -> None:
        grid.rename_row(draft, self.section, self.row, self.name)


class RemoveRow(OfARow):
    op: Literal["removeRow"]

    def make(self, draft: Draft) -> None:
        grid.remove_row(draft, self.section, self.row)

    def check(self, result: Snapshot) -> None:
        if result.mistake and (place := result.mistake.place).key:
            cause = f"{self.row} is still needed by {place.key.replace('.', ', ').replace('_', ' ')}"
            raise InputError(cause, "Take it out there first: under Map if that is an army, or else under File.")


class Give(OfARow):
    op: Literal["give", "take"]
    ability: Name

    def make(self, draft: Draft) -> None:
        grid.give_ability(draft, self.section, self.row, self.ability, self.op == "take")


class Fix(Edit):
    op: Literal["fix"]
    changes: Annotated[dict[Name, Value], Field(max_length=limits.UNITS)]

    def make(self, draft: Draft) -> None:
        fixes.apply(draft, self.changes)


class OfAMap(Edit):
    scenario: Name

    def check(self, result: Snapshot) -> None:
        maps.layout(result.game, self.scenario)


class AddScenario(OfAMap):
    op: Literal["addScenario"]
    ground: maps.Ground

    def make(self, draft: Draft) -> None:
        maps.add_scenario(draft, self.scenario, self.ground)


class Resize(OfAMap):
    op: Literal["resize"]
    size: Point

    def make(self, draft: Draft) -> None:
        MapDraft(draft, self.scenario).resize(self.size)


class Paint(OfAMap):
    op: Literal["paint"]
    terrain: Name
    brush: Brush
    points: Annotated[list[Point], Field(min_length=1, max_length=SQUARES)]
    mirrored: bool

    def make(self, draft: Draft) -> None:
        MapDraft(draft, self.scenario).paint(self.terrain, self.brush, self.points, self.mirrored)


class Place(OfAMap):
    """A squad, or with no unit an objective."""

    op: Literal["place"]
    at: Point
    side: Annotated[int, Field(ge=0)] = 0
    unit: Name = ""

    def make(self, draft: Draft) -> None:
        drawn = MapDraft(draft, self.scenario)
        drawn.add_squad(self.side, self.unit, self.at) if self.unit else drawn.add_objective(self.at)


class OfAHandle(OfAMap):
    key: Annotated[list[Name | int], Field(min_length=1, max_length=10)]


class Move(OfAHandle):
    op: Literal["move"]
    side: Annotated[int, Field(ge=0, lt=limits.SIDES)]
    start: Point
    end: Point

    def make(self, draft: Draft) -> None:
        MapDraft(draft, self.scenario).move(self.key, self.side, self.start, self.end)


class Change(OfAHandle):
    op: Literal["change"]
    field: Name
    text: Name

    def make(self, draft: Draft) -> None:
        value = self.text if self.field in ("name", "unit") else read_value(self.text)
        MapDraft(draft, self.scenario).change(self.key, self.field, value)


class Lift(OfAHandle):
    op: Literal["lift"]

    def make(self, draft: Draft) -> None:
        MapDraft(draft, self.scenario).remove(self.key)


AnyEdit = Annotated[
    Set | Cells | Step | Rename | RemoveRow | Give | Fix | AddScenario | Resize | Paint | Place | Move | Change | Lift,
    Field(discriminator="op"),
]


def edited(workspace: Workspace, was: Snapshot, edits: Sequence[Edit]) -> Snapshot:
    """The game with these made, which is not yet written. What a sheet will not take goes in the game file."""
    result = _tried(workspace, Draft(was), edits) or _tried(workspace, Draft(was, writes_sheets=False), edits)
    assert result
    for edit in edits:
        edit.check(result)
    if result.mistake:
        raise result.mistake
    return result


def _tried(workspace: Workspace, draft: Draft, edits: Sequence[Edit]) -> Snapshot | None:
    """None if a sheet cannot be written, or would then be read otherwise than is meant."""
    for edit in edits:
        edit.make(draft)
    try:
        sheets = draft.sheets()
    except InputError:
        return None
    result = workspace.tried({**draft.file(), **sheets})
    return result if result.mistake or grid.is_as_expected(draft, result.game) else None
