"""What really changed between two versions of a game?"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from fairfight.analysis import provenance
from fairfight.analysis.answer import Answer, Column, Table
from fairfight.analysis.estimates.differences import FALSE_ALARMS
from fairfight.analysis.matchups import fixtures
from fairfight.analysis.matchups.facts import is_skirmish, side_counts
from fairfight.analysis.matchups.fighters import side_of
from fairfight.analysis.matchups.targets import Target
from fairfight.analysis.playing.sampling import Sampling
from fairfight.analysis.playing.shifts import games_in, shifts
from fairfight.analysis.tables import moves
from fairfight.analysis.tables.moves import Move
from fairfight.analysis.wording import PROSE, at_most, counted, listed, percent, written
from fairfight.sim.errors import InputError
from fairfight.sim.gamefile.game import Game, flattened
from fairfight.sim.gamefile.names import NAMES
from fairfight.sim.gamefile.special.in_play import InPlay
from fairfight.sim.matchups.engines import engine_of
from fairfight.sim.matchups.matchup import Matchup

MOST_EDITS = 20


class Versions(NamedTuple):
    """One matchup, as the old game has it and as the new one does."""

    old: Matchup
    new: Target


def compare(old: Game, new: Game, sampling: Sampling, among: Sequence[Versions] | None = None) -> Answer:
    """In the matchups `among`: unless given, `usual_versions`."""
    among, notes = (list(among), []) if among is not None else usual_versions(old, new, sampling)
    found = []
    for before, after in among:
        alike = sum(is_skirmish(each.old) == is_skirmish(before) for each in among)
        found.append((after, shifts(before, [after.matchup], sampling, among=alike)[0]))
    judged = sorted(moves.judged(found), key=lambda move: (-move.size, move.shift.is_nothing))
    edits, n = _edits(old, new), games_in([shift for _, shift in found])
    columns = [Column("matchup"), Column("verdict"), *moves.columns(judged)]
    rows = [(move.fixture.name, _verdict(move), *move.cells()) for move in judged]
    tables = {
        "matchups": Table("Each matchup, before and after", columns, rows),
        "edits": Table("What differs", list(map(Column, ("key", "old", "new"))), edits, len(edits) <= MOST_EDITS),
    }
    was = {"game": old.id, "rulings": dict(old.rulings), "changes": dict(old.changes), "tables": old.document.tables}
    origin = provenance.of_game(new, matchups=[each.new.name for each in among], old=was)
    if len(among) == 1:
        origin = replace(origin, question={**provenance.arguments(among[0].new.matchup), **origin.question})
    return Answer(
        "compare",
        _headline(judged),
        tables,
        provenance.sampled(origin, sampling, n or None),
        [*_notes(judged, len(edits), n), *notes],
        summary={
            "shifted": [move.fixture.name for move in judged if move.real],
            "false_alarms": FALSE_ALARMS if n else 0.0,
        },
        details={"old": old.id, "new": new.id, "teams": side_counts(each.new.matchup for each in among)},
    )


def usual_versions(old: Game, new: Game, sampling: Sampling) -> tuple[list[Versions], list[str]]:
    """The matchups and scenarios that both have, and bouts for any edited unit that is in none. With notes."""
    before, after = ({each.name.casefold(): each for each in _fixtures(game)} for game in (old, new))
    among = [Versions(before[name].matchup, each) for name, each in after.items() if name in before]
    notes = []
    if alone := [each.name for name, each in (before | after).items() if name not in before or name not in after]:
        notes.append(f"In only one of the two, and so left out: {listed(alone)}.")
    if sampling.exact and any(is_skirmish(each.old) for each in among):
        among = [each for each in among if not is_skirmish(each.old)]
        notes.append(fixtures.NOT_SOLVED)
    bouts = [each.new for each in among if not is_skirmish(each.old)]
    absent = [unit for unit in fixtures.left_out(new, bouts) if unit in old.file.units]
    edited = [unit for unit in absent if not bouts or _makings(old, unit) != _makings(new, unit)]
    among += versions_of(old, fixtures.pairs(new, edited))
    if not among:
        raise InputError(f"{old.id} and {new.id} have no fight in common", "Give two versions of one game.")
    if absentees := fixtures.absentees(new, [each.new for each in among]):
        notes.append(absentees)
    return among, notes


def versions_of(old: Game, pairs: Iterable[Target]) -> Iterator[Versions]:
    """Of those bouts of one unit against another, whose units the old game has too."""
    for pair in pairs:
        first, second = pair.matchup.sides
        if all(side.squads[0].unit in old.file.units for side in (first, second)):
            yield Versions(engine_of(old).bout(old, (first, second), None), pair)


def _makings(game: Game, unit: str) -> object:
    abilities = InPlay(game, side_of(game, unit, 1).squads).abilities
    rules = {name: game.special.abilities[name].model_copy(update={"like": "", "about": ""}) for name in abilities}
    return game.file.units[unit], game.abilities(unit), {name: dict(rule) for name, rule in rules.items()}


def _fixtures(game: Game) -> list[Target]:
    return [*fixtures.scenarios(game), *fixtures.named(game)]


def _edits(old: Game, new: Game) -> list[tuple[str, str | None, str | None]]:
    before, after = _values(old, new), _values(new, old)
    keys = [key for key in before | after if before.get(key) != after.get(key)]
    return [(key.removeprefix("units."), before.get(key), after.get(key)) for key in keys]


def _values(game: Game, other: Game) -> dict[str, str]:
    """A rule of the library is written out only if the other version has one of that name."""
    tables, special = {key: it for key, it in game.special.in_full.items() if key != NAMES}, game.special
    if special.abilities:
        left_out = special.taken_at.keys() - other.special.abilities
        rows = ((name, row) for name, row in tables["abilities"].items() if name not in left_out)
        tables["abilities"] = {name: {key: it for key, it in row.items() if key != "like"} for name, row in rows}
        brought = [name for name, bringer in special.brought_by.items() if bringer in left_out]
        tables["counters"] = {name: row for name, row in tables.get("counters", {}).items() if name not in brought}
    rulings = {f"rulings.{name}.default": value for name, value in game.rulings.items()}
    values: dict[str, Any] = dict(flattened(tables)) | rulings
    return {key: " ".join(written(value).split()) for key, value in values.items() if key.split(".")[-1] not in PROSE}


def _verdict(move: Move) -> str:
    if move.real:
        in_wins = "win" in move.real or "other" in move.real
        return "flipped" if move.flips else "shifted" if in_wins else f"{' and '.join(move.real)} only"
    return "the same" if move.shift.is_nothing else "within luck"


def _headline(judged: Sequence[Move]) -> str:
    top, real, matchups = judged[0], sum(bool(move.real) for move in judged), counted(len(judged), "matchup")
    if real and len(judged) == 1:
        return f"A real shift in {top.fixture.called}: {top.in_words()}."
    if real:
        return f"{real} of {matchups} really shifted. The most is {top.fixture.called}: {top.in_words()}."
    if all(move.shift.is_nothing for move in judged):
        return f"No difference: the two versions play the same in {matchups}."
    changes = (move.shift.of_side(side).change for move in judged for side in move.shift.sides)
    most = max(max(-change.low, change.high) for change in changes)
    return f"No shift can be told from luck in {matchups}. No win rate moved by more than {at_most(most)}."


def _notes(judged: Sequence[Move], edits: int, n: int) -> list[str]:
    notes = []
    for target in ("now missed", "now met"):
        if crossed := [move.fixture.called for move in judged if move.target == target]:
            notes.append(f"The target is {target} in {listed(crossed)}.")
    if edits > MOST_EDITS:
        notes.append(f"The files differ in {edits} keys, which -o FILE.xlsx lists.")
    if n:
        chance = f"The chance of even one false alarm is at most {percent(FALSE_ALARMS)}."
        notes.append(f"Where both versions were played, it was on the same luck. {chance}")
    return notes
