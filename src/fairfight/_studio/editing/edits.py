"""Each edit that the page can ask for, as it is sent and as it is made."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, JsonValue

from fairfight._studio.editing import cover, fixes, grid, maps, references
from fairfight._studio.editing.draft import Draft
from fairfight._studio.editing.map_draft import Brush, MapDraft
from fairfight._studio.snapshot import Snapshot
from fairfight._studio.workspace import Workspace
from fairfight.sim import limits
from fairfight.sim.errors import InputError
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.checking import Value, read_value
from fairfight.sim.matchups import engines
from fairfight.sim.rules.vocabulary import SQUARES

Name = Annotated[str, Field(max_length=limits.FORMULA_LETTERS)]
Key = Annotated[list[Name], Field(min_length=1, max_length=10)]
Measure = Annotated[float, Field(ge=-limits.RANGE, le=limits.RANGE)]
Point = tuple[Measure, Measure]
Section = Literal["units", "weapons", "upgrades"]
_USERS = {
    **dict.fromkeys(("attack", "attacks", "turn start", "round end"), ("the step", "Rules")),
    "units": ("the unit", "Units"),
    "weapons": ("the weapon", "Units"),
    "abilities": ("the ability", "Abilities"),
    "scenarios": ("the map", "Map"),
    "matchups": ("the fight", "Who wins"),
    "runs": ("the run", "File"),
}
"""What each section's things are called, and where they are changed."""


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
        if self.value is not None:
            draft.set(self.key, self.value, self.before)
        else:
            draft.forget(*self.key) if len(self.key) == 2 else draft.remove(self.key)

    def check(self, result: Snapshot) -> None:
        if self.value is None and result.mistake and f'"{plain_name(self.key[-1])}"' in result.mistake.cause:
            _check_unneeded(self.key[-1], result)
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
        references.rename_row(draft, self.section, self.row, self.name)


class RemoveRow(OfARow):
    op: Literal["removeRow"]

    def make(self, draft: Draft) -> None:
        references.remove_row(draft, self.section, self.row)

    def check(self, result: Snapshot) -> None:
        _check_unneeded(self.row, result)


class RenameStat(Edit):
    op: Literal["renameStat"]
    stat: Name
    name: Name

    def make(self, draft: Draft) -> None:
        references.rename_stat(draft, plain_name(self.stat), self.name)


class RemoveStat(Edit):
    op: Literal["removeStat"]
    stat: Name

    def make(self, draft: Draft) -> None:
        references.remove_stat(draft, plain_name(self.stat))

    def check(self, result: Snapshot) -> None:
        _check_unneeded(self.stat, result)


class AddCover(Edit):
    op: Literal["addCover"]
    way: Name
    number: Annotated[int, Field(ge=-limits.NUMBER, le=limits.NUMBER)]

    def make(self, draft: Draft) -> None:
        cover.add(draft, self.way, self.number)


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


class RemoveScenario(Edit):
    op: Literal["removeScenario"]
    scenario: Name

    def make(self, draft: Draft) -> None:
        maps.remove_scenario(draft, self.scenario)

    def check(self, result: Snapshot) -> None:
        _check_unneeded(self.scenario, result)


class Settle(OfAMap):
    """One of the settings that the layout gives. With no text, it is as the rest of the game has it."""

    op: Literal["settle"]
    setting: maps.Setting
    text: Name

    def make(self, draft: Draft) -> None:
        key = ("scenarios", self.scenario, self.setting)
        draft.set(key, read_value(self.text)) if self.text.strip() else draft.remove(key)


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
    (Set | Cells | Step | Rename | RemoveRow | RenameStat | RemoveStat | Give | Fix | AddCover)
    | (AddScenario | RemoveScenario | Settle | Resize | Paint | Place | Move | Change | Lift),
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


def _check_unneeded(name: str, result: Snapshot) -> None:
    """Of something that has been taken out, whose absence would otherwise be told as a misspelling."""
    if result.mistake and (key := result.mistake.place.key):
        section, *rest = key.replace("_", " ").split(".")
        kind, screen = _USERS.get(section, (section, "File"))
        user = " ".join([kind, *(rest[-1:] if screen == "Rules" else rest[:1])])
        screen = "File" if rest[-1:] == ["like"] else screen
        raise InputError(f"{name.replace('_', ' ')} is still needed by {user}", f"Change that first, under {screen}.")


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
