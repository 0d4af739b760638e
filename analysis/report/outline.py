"""Which sections a report has, and in what order: those that suit the game, unless the designer chooses."""

from collections.abc import Sequence
from typing import NamedTuple

from fairfight.analysis.matchups import fixtures
from fairfight.analysis.matchups.camps import Camps
from fairfight.sim.errors import InputError, unknown
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.game import Game
from fairfight.sim.matchups.engines import engine_of


class Section(NamedTuple):
    key: str
    """As `--sections` takes it."""
    title: str
    question: str
    subjects: tuple[str, ...] = ()
    """Those that are asked for it alone. Page one has its own."""


_TARGETS = Section("targets", "Targets and fixes", "Do the fights that the designer cares about go as intended?")
_UNITS = Section("units", "The units", "Who fights, and with what stats?")
_METHOD = Section("method", "Method", "How were these figures found, and how can anyone check them?")
BALANCE = (
    Section("findings", "Findings", "What most needs attention, why, and what would mend it?"),
    Section("difficulty", "Difficulty", "How hard is each fight for the party?"),
    Section("drain", "The day's drain", "What does a run of fights take out of the party?"),
    _TARGETS,
    Section("holds", "How far it holds", "Would other players, readings of the rules or maps change the verdict?"),
    Section("factions", "Factions", "Does any faction beat the others, whatever list it brings?", ("factions",)),
    Section("missions", "Whole games", "Who wins on the table, and what are those games like?"),
    Section("costs", "What each unit is worth", "What should each cost?", ("table prices", "costs", "head counts")),
    Section("matchups", "Unit against unit", "Who beats whom?", ("matrix",)),
    Section("range", "Range", "Who gains from distance?", ("range curves",)),
    Section("stats", "Stats and abilities", "What is one step of each worth?", ("stat weights",)),
    Section("tactics", "Tactics", "Does the result depend on how each side plays?", ("tactics",)),
    Section("skill", "Skill and luck", "How much does playing well count for?", ("skill",)),
    Section("replay", "A sample game", "What does a typical game look like?", ("sample game",)),
    Section("rulings", "Open rulings", "Which of the rulebook's open questions change the result?"),
    _UNITS,
    _METHOD,
)
CHANGE = (
    Section("edits", "The edits", "What differs between the two files?"),
    Section("shifts", "Shifts", "Which results really moved, and which only by luck?"),
    Section("matchups", "Unit against unit", "What else did the edits do?", ("pairs of units",)),
    _TARGETS,
    _UNITS,
    _METHOD,
)


def outline(game: Game, asked: Sequence[str] | None, *, is_a_change: bool) -> list[Section]:
    every = {section.key: section for section in (CHANGE if is_a_change else BALANCE)}
    if asked is None:
        unsuited = () if is_a_change else _unsuited(game)
        return [section for key, section in every.items() if key not in unsuited]
    keys = [plain_name(key) for key in asked if key.strip()]
    for key in keys:
        if key not in every:
            raise unknown("section called", key, every)
        if keys.count(key) > 1:
            raise InputError(f"the section {key} is asked for twice", "Name each once, in the order that you want.")
    return [every[key] for key in keys]


def _unsuited(game: Game) -> list[str]:
    if has_a_party(game):
        return ["matchups", "costs", "tactics", "skill"]
    return ["difficulty", *([] if has_duels(game) else ["matchups"])]


def has_a_party(game: Game) -> bool:
    """Whether one band of heroes takes on its fights, as in a role-playing or a co-operative game."""
    return bool(game.special.runs or Camps(game).heroes)


def has_costs(game: Game) -> bool:
    return any("cost" in game.stats(unit) for unit in game.file.units)


def has_duels(game: Game) -> bool:
    """Whether one kind of unit against another tells a designer anything. It does not for the members of a party, for
    factions that meet on a table, or for parts of armies that have no cost or squad size to make the fight fair."""
    if has_a_party(game) or (game.factions.units and engine_of(game).scenarios(game)):
        return False
    named = fixtures.named(game)
    are_duels = [all(len(side.squads) == 1 and not side.title for side in each.matchup.sides) for each in named]
    has_sizes = has_costs(game) or any("squad" in game.stats(unit) for unit in game.file.units)
    return has_sizes or not engine_of(game).scenarios(game) or 2 * sum(are_duels) > len(named)
