"""Checking `[names]`. docs/format.md says what each key means."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from typing import Annotated, Any

from pydantic import Field, PlainValidator

from fairfight.sim.errors import InputError, nearest
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.checking import Section, checked
from fairfight.sim.gamefile.document import found_at
from fairfight.sim.gamefile.game import ANALYSIS_STATS, WEAPON_STATS, Game
from fairfight.sim.gamefile.names import NAMES
from fairfight.sim.gamefile.sides import SIDE_LETTERS, read_side

LONGEST = 200


def _check_words(words: Any) -> str:
    if not isinstance(words, str) or not words.strip() or len(words) > LONGEST or len(words.splitlines()) > 1:
        raise InputError("this is not a name", f"Give one line of up to {LONGEST} letters, in quotes.")
    return words


def _check_noun(noun: Any) -> list[str]:
    if isinstance(noun, list) and len(noun) != 2:
        raise InputError("this is not a name and its plural", 'Write it like "Archer" or ["Spearman", "Spearmen"].')
    return list(map(_check_words, noun if isinstance(noun, list) else [noun]))


Words = Annotated[str, PlainValidator(_check_words)]


class Question(Section):
    question: Words = ""
    answers: dict[str, Words] = Field(default_factory=dict)


class NamesSection(Section):
    units: dict[str, Annotated[list[str], PlainValidator(_check_noun)]] = Field(default_factory=dict)
    sides: dict[str, Words] = Field(default_factory=dict)
    stats: dict[str, Words] = Field(default_factory=dict)
    weapons: dict[str, Words] = Field(default_factory=dict)
    abilities: dict[str, Words] = Field(default_factory=dict)
    scenarios: dict[str, Words] = Field(default_factory=dict)
    matchups: dict[str, Words] = Field(default_factory=dict)
    tactics: dict[str, Words] = Field(default_factory=dict)
    measures: dict[str, Words] = Field(default_factory=dict)
    rulings: dict[str, Question] = Field(default_factory=dict)


def check_names(game: Game) -> None:
    """Two things of one name could not be told apart in a table or a plot."""
    if NAMES not in game.document.tables:
        return
    given, names = checked(NamesSection, game.document.tables[NAMES], game.document, NAMES), game.names
    called: dict[str, Callable[[str], str]] = {
        "units": names.unit,
        "scenarios": names.fight,
        "matchups": names.fight,
        "tactics": names.tactic,
        "abilities": names.ability,
        "measures": names.measure,
        "sides": names.side,
    }
    for kind, name_of in called.items():
        own, seen = getattr(given, kind), dict[str, str]()
        for key in sorted({*written_in(game, kind), *own}, key=lambda key: (key in own, key)):
            if (other := seen.setdefault(name_of(key), key)) != key and key in own:
                cause = f'{other} is called "{name_of(key)}" too'
                raise InputError(cause, "Give each a name of its own.", game.document.place(NAMES, kind, key))


def unused_names(game: Game, tactics: Collection[str]) -> Iterator[InputError]:
    """Those of things that the game does not have."""
    given = checked(NamesSection, game.document.tables.get(NAMES, {}), game.document, NAMES)
    known = {kind: written_in(game, kind) for kind in NamesSection.model_fields}
    known["stats"] = [*_keys_in([row.stats for row in game.rows.values()]), *game.stat_names, *game.tags]
    known["stats"] += [*ANALYSIS_STATS, *WEAPON_STATS, "range"]
    known["stats"] += (
        key for section in ("counters", "pools", "decks", "defaults") for key in written_in(game, section)
    )
    known["abilities"] += [*game.special.abilities, *_keys_in(found_at(game.document.tables, ("skirmish", "defaults")))]
    known["abilities"] += game.file.upgrades
    known["scenarios"] += written_in(game, "runs")
    known["tactics"] += tactics
    known["sides"] = [*teams(game), *game.factions.units, *map(plain_name, _as_results_have_them(game, given.sides))]
    for kind, keys in known.items():
        for key in (key for key in getattr(given, kind) if key not in keys):
            cause = f"this name is not used, since the game has no such {kind.removesuffix('s').replace('itie', 'ity')}"
            meant = [f'Write its key as "{it}".' for it in _as_results_have_them(game, [key] * (kind == "sides"))]
            fix = "".join(meant) or nearest(key, keys) or "Take it out."
            yield InputError(cause, fix, game.document.place(NAMES, kind, key))
    for name in (name for name in given.rulings if name in game.file.rulings):
        choices = [plain_name(str(choice)) for choice in game.file.rulings[name].alternatives]
        for key in (key for key in given.rulings[name].answers if key not in choices):
            place = game.document.place(NAMES, "rulings", name, "answers", key)
            yield InputError(
                "this answer is not used, since the ruling has no such choice", nearest(key, choices), place
            )


def written_in(game: Game, section: str) -> list[str]:
    tables = (found_at(game.document.tables, key) for key in ((section,), ("skirmish", section)))
    return [key for table in tables if isinstance(table, Mapping) for key in table]


def _keys_in(written: Any) -> Iterator[str]:
    if isinstance(written, Mapping):
        yield from written
    for inner in written.values() if isinstance(written, Mapping) else written if isinstance(written, list) else ():
        yield from _keys_in(inner)


def teams(game: Game) -> list[str]:
    tables = game.document.tables
    places = [("skirmish", "teams"), *(("scenarios", name, "teams") for name in written_in(game, "scenarios"))]
    named = [team for place in places if isinstance(own := found_at(tables, place), Mapping) for team in own]
    return [*(team for team in named if team not in [*SIDE_LETTERS]), *(f"team_{it}" for it in SIDE_LETTERS)]


def _as_results_have_them(game: Game, sides: Collection[str]) -> Iterator[str]:
    for key in sides:
        with suppress(InputError):
            yield read_side(game, game.document.spelling(NAMES, "sides", key)).name
