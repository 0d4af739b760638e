"""What a game's rules want of its sheet, as far as its file shows before it is checked."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from fairfight.sim import limits
from fairfight.sim.errors import InputError, did_you_mean, unknown
from fairfight.sim.formula.functions import check_call
from fairfight.sim.formula.operations import BAD_FACES, TOO_MANY_DICE
from fairfight.sim.formula.syntax import Formula, like_dice, parse, plain_name
from fairfight.sim.gamefile.checking import one_or_more
from fairfight.sim.gamefile.schema import BOUT_CHOICES
from fairfight.sim.gamefile.sheets.headings import NUMBER_STATS, stat_of
from fairfight.sim.gamefile.special.library import library
from fairfight.sim.gamefile.vocabulary import BUILT_IN, RESERVED

_NO_FORMULAS = ("about", "name", "credit", "why", "sheet", "abilities_from", "left_out", "matchups", "tags", "rows")
_WORDS = ("on", "aims_at", "per", "held_by", "until", "ends_at", "uses", "weapon", "like", "engine", "extends")
_NAMES_NO_FORMULAS = ("weapons", "uses", "unit", "terrain", "choices")


def columns_named(tables: Mapping[str, Any]) -> list[str]:
    """Those of `abilities_from`, as a sheet's headings are read."""
    names = (name for name in one_or_more(tables.get("abilities_from", [])) if isinstance(name, str))
    return list(dict.fromkeys(stat_of(it.strip()) for name in names for it in re.split("[,;]", name) if it.strip()))


class Rules:
    def __init__(self, tables: Mapping[str, Any]) -> None:
        self.tables = tables
        self.mentioned: set[str] = set()
        """The names in its formulas."""
        self.worded: set[str] = set()
        """Those that a formula compares with a word."""
        self.steps: dict[str, set[str]] = {}
        """Each with the names that it reads."""
        self.of_targets: set[str] = set()
        self.rows = [*self._each("units"), *self._each("weapons"), *self._each("upgrades"), self.table("defaults")]
        self._stats = {stat for row in self.rows for stat in row}
        self._wanted = {*NUMBER_STATS, *self.table("defaults"), *["move"] * ("scenarios" in tables)}
        self._wanted |= {stat for unit in self._each("tuning") for stat in unit}
        tags = (
            it for row in self.rows for tag in one_or_more(row.get("tags", [])) for it in re.split("[,;]", str(tag))
        )
        own = (name for key in ("dice", "rulings", "defaults", "counters") for name in self.table(key))
        self.declared = {*own, *BUILT_IN}
        """A cell of plain text that is one of these is a formula."""
        self.names = {*self.declared, *self._stats, *map(plain_name, tags), "it"}
        self.names |= {name for key in ("units", "abilities", "decks") for name in self.table(key)}
        self.ability_columns = set(columns_named(tables))
        self.weapons_named: set[str] = set()
        self._taken: set[str] = set()
        for steps in (*map(self.table, ("attack", "turn_start", "round_end")), *self._each("attacks")):
            for name, written in steps.items():
                if not isinstance(written, dict):
                    self.steps.setdefault(name, set()).update(*(it.mentions for it in _formula(written)))
        self._look_over(tables)

    def table(self, key: str) -> Mapping[str, Any]:
        found = self.tables.get(key)
        return found if isinstance(found, dict) else {}

    def _each(self, key: str) -> list[Mapping[str, Any]]:
        return [row for row in self.table(key).values() if isinstance(row, dict)]

    @property
    def needed(self) -> set[str]:
        """The names that are read or changed."""
        return self.mentioned | self._wanted

    def reads(self, stat: str) -> bool:
        """An engine's own code may read any stat that the file's units have, or any at all if it has none."""
        is_an_engines = bool(self.tables.get("engine")) and (stat in self._stats or not self._stats)
        return stat in self.mentioned or stat in self._wanted or is_an_engines

    def gives(self, section: str, name: str, stat: str) -> bool:
        """Whether the file has its own value for this unit or weapon."""
        row = self.table(section).get(name)
        return isinstance(row, dict) and stat in row

    def clash(self, name: str) -> str:
        """What already has this name, which a stat or a tag therefore cannot."""
        kinds = {"a built-in name": RESERVED, "a step": self.steps, "a ruling": self.table("rulings")}
        return next((kind for kind, names in {**kinds, "a die": self.table("dice")}.items() if name in names), "")

    def take_abilities(self, names: Iterable[str]) -> None:
        """Those of the library read names too."""
        for name in set(names) & library().keys() - self._taken:
            self._taken.add(name)
            self.names |= {name, *library()[name].get("counters", ())}
            self._look_over(library()[name])

    def _look_over(self, written: Any, key: str = "") -> None:
        if key in ("abilities", "grants", "like"):
            typed = [str(it) for it in (written if isinstance(written, dict) else one_or_more(written))]
            self.take_abilities(plain_name(re.split(r"\(| [0-9]| d[0-9]", it)[0]) for it in typed)
            for number in (it for item in typed for it in re.findall(r"\((.*)\)", item[:200])):
                self.take_number(number)
        if key in ("weapon", "weapons") and not isinstance(written, dict):
            self.weapons_named |= {
                plain_name(it) for each in one_or_more(written) for it in re.split("[,;]", str(each))
            }
        if isinstance(written, dict):
            if key in ("effects", "changes"):
                self._wanted |= written.keys()
                self.names |= written.keys() if key == "effects" else set()
            for name, inner in written.items():
                if name not in _NO_FORMULAS or key in ("units", "weapons"):
                    self._look_over(inner, name)
        elif isinstance(written, list):
            for inner in written if key not in (*_NAMES_NO_FORMULAS, *_WORDS) else ():
                self._look_over(inner)
        elif key not in _WORDS and written not in BOUT_CHOICES.get(key, ()):
            for formula in _formula(written):
                self.take_formula(formula)

    def take_number(self, written: str) -> None:
        """An ability's, which may be a formula."""
        self._look_over(written)

    def take_formula(self, formula: Formula) -> None:
        self.mentioned |= formula.mentions
        for node in formula.tree.walk():
            if node.kind == "target":
                self.of_targets.add(node.name)
            elif node.name in ("==", "!=") and any(part.kind == "word" for part in node.parts):
                self.worded |= {part.name for part in node.parts if part.kind in ("name", "target")}

    def fault_in(self, text: str, names: Collection[str]) -> InputError | None:
        """What proofreading would refuse a cell's formula for. `names` are those that the sheet adds."""
        formula = parse(text)
        if maybe_dice := like_dice(formula.mentions):
            try:
                formula = parse(text, own=frozenset(it for it in maybe_dice if it in names or it in self.names))
            except InputError as error:
                return error
        for node in formula.tree.walk():
            if node.kind in ("name", "target") and node.name not in names and node.name not in self.names:
                is_short = len(text) < 40 and len(names) < 1000  # guessing is slow
                guess = did_you_mean(node.name, (*self.names, *names), cutoff=0.8) if is_short else ""
                return InputError(f'"{text[:100]}" is not a number or dice', guess or "Write it like 3, 4+ or 2d6 + 1.")
            if node.kind == "lookup" and node.name not in self.table("tables"):
                return unknown("table", node.name, self.table("tables"))
            if node.kind == "call":
                try:
                    check_call(node, formula.place.at(node.column))
                except InputError as error:
                    return error
            if node.kind == "dice":
                count, sides = node.parts
                if sides.kind == "number" and not 1 <= sides.number <= limits.FACES:
                    return InputError(*BAD_FACES)
                if count.number > limits.DICE:
                    return InputError(*TOO_MANY_DICE)
        return None


def _formula(written: Any) -> Iterator[Formula]:
    """None if it does not read as one."""
    with suppress(InputError):
        yield from [parse(written)] if isinstance(written, str) else []
