"""Which of the rulebook's open questions change the result, and by how much?"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from fairfight.analysis import provenance
from fairfight.analysis.answer import Answer, Column, Table
from fairfight.analysis.matchups import fixtures
from fairfight.analysis.matchups.facts import is_skirmish, names_read, side_counts
from fairfight.analysis.matchups.targets import Target
from fairfight.analysis.naming import named_table
from fairfight.analysis.playing.sampling import Sampling
from fairfight.analysis.playing.shifts import Shift, games_in, shifts
from fairfight.analysis.playing.trying import set_up
from fairfight.analysis.questions.rulings import targeting
from fairfight.analysis.tables import moves
from fairfight.analysis.tables.moves import Move
from fairfight.analysis.wording import counted, listed, some_of, written
from fairfight.sim.errors import InputError, Place
from fairfight.sim.gamefile.game import Game, Value

MATTERS = 0.02
"""A real move smaller than this is slight."""
VERDICTS = ("flips a winner", "matters", "slight", "unresolved", "no effect")
_AIMING_IS_SLIGHT = "Nor does targeting clearly make much difference."


class Choice(NamedTuple):
    """A ruling settled another way, and what that does to each matchup, the largest move first."""

    ruling: str
    value: Value
    moves: list[Move]

    @property
    def name(self) -> str:
        """To follow "if"."""
        return self.moves[0].fixture.matchup.game.names.choice(self.ruling, self.value)

    @property
    def verdict(self) -> str:
        if self.moves[0].real:
            large = self.moves[0].size >= MATTERS
            return "slight" if not large else "flips a winner" if any(m.flips for m in self.moves) else "matters"
        return "no effect" if all(move.shift.is_nothing for move in self.moves) else "unresolved"


def other_choices(game: Game) -> list[tuple[str, Value]]:
    every = ((name, value) for name, ruling in game.file.rulings.items() for value in ruling.alternatives)
    return [(name, value) for name, value in every if value != game.rulings[name]]


def rulings(
    game: Game,
    sampling: Sampling,
    among: Sequence[Target] | None = None,
    only: Sequence[tuple[str, Value]] | None = None,
) -> Answer:
    """Each other choice of each ruling, or `only` some, one at a time, in the matchups `among` or `usual_fixtures`."""
    others = other_choices(game) if only is None else only
    among, notes = (list(among), []) if among is not None else usual_fixtures(game, sampling)
    aiming, aiming_games = targeting.targeting(among, sampling)
    if not others and not aiming.rows:
        fix = "Add one as [rulings.NAME], with a default and its choices."
        raise InputError("this game has no ruling with another choice to try", fix, Place(game.id))
    found = [(each, shift) for each in among if others for shift in _shifts(each, others, sampling, among)]
    judged = moves.judged(found)
    choices = [Choice(*other, sorted(judged[k :: len(others)], key=_order)) for k, other in enumerate(others)]
    choices.sort(key=lambda choice: (-choice.moves[0].size, VERDICTS.index(choice.verdict)))
    tables = {
        "rulings": _largest(game, choices),
        "that_matter": _shown(choices),
        "targeting": aiming,
        "matchups": _every(choices, judged),
    }
    names, aimed = [each.name for each in among], targeting.in_words(named_table(aiming, game.names), MATTERS)
    alone = provenance.of_matchup(among[0].matchup, matchups=names) if len(among) == 1 else None
    origin = alone or provenance.of_game(game, matchups=names)
    origin = provenance.sampled(origin, sampling, games_in([shift for _, shift in found]) + aiming_games or None)
    if not choices:
        headline = f"This game has no rulings to try. {aimed[0] if aimed else _AIMING_IS_SLIGHT}"
        return Answer("rulings", headline, {"targeting": aiming} | tables, origin)
    notes, details = [*aimed, *_notes(choices, among), *notes], {"teams": side_counts(each.matchup for each in among)}
    return Answer("rulings", _headline(game, choices), tables, origin, notes, details=details)


def usual_fixtures(game: Game, sampling: Sampling) -> tuple[list[Target], list[str]]:
    """The file's matchups, or else its fighters in pairs, and its first scenario. With notes on what is missing."""
    among = [*(fixtures.named(game) or fixtures.pairs(game)), *fixtures.scenarios(game, 1)]
    notes = []
    if sampling.exact and any(is_skirmish(each.matchup) for each in among):
        among = [each for each in among if not is_skirmish(each.matchup)]
        notes.append(fixtures.NOT_SOLVED)
    if not among:
        raise InputError("there is no matchup to try the rulings in", "Give two sides.", Place(game.id))
    if absentees := fixtures.absentees(game, among):
        notes.append(f"{absentees} To try the rulings on them, give two sides.")
    return among, notes


def _shifts(
    fixture: Target, others: Sequence[tuple[str, Value]], sampling: Sampling, among: Sequence[Target]
) -> list[Shift]:
    """A ruling that a bout never reads needs no games."""
    variants, read = [], names_read(fixture.matchup)
    for name, value in others:
        try:
            variants.append(fixture.matchup.changed(name, value) if read is None or name in read else fixture.matchup)
            set_up(variants[-1], sampling)
        except InputError as error:
            raise InputError(f"with {name}={written(value)}, {error.cause}", error.fix, error.place) from None
    alike = sum(is_skirmish(each.matchup) == is_skirmish(fixture.matchup) for each in among)
    return shifts(fixture.matchup, variants, sampling, among=alike)


def _order(move: Move) -> tuple[float, bool, float]:
    return -move.size, move.shift.is_nothing, move.shift.of().p


def _largest(game: Game, choices: Sequence[Choice]) -> Table:
    columns = [*map(Column, ("ruling", "now", "choice", "verdict", "matchup")), *moves.columns([]), Column("why")]
    rows = []
    for choice in choices:
        what = choice.ruling, written(game.rulings[choice.ruling]), written(choice.value), choice.verdict
        move = choice.moves[0]
        rows.append((*what, move.fixture.name, *move.cells(), game.file.rulings[choice.ruling].why))
    return Table("Each other choice, where it does most", columns, rows, shown=False)


def _shown(choices: Sequence[Choice]) -> Table:
    real = [(choice, choice.moves[0]) for choice in choices if choice.moves[0].real]
    measured = moves.columns([move for _, move in real])
    columns = [
        *(Column("choice", title="if"), Column("verdict"), Column("matchup", title="most in")),
        *(replace(each, shown=False) if each.name in ("before", "target_change") else each for each in measured),
    ]
    rows = [(choice.name, choice.verdict, move.fixture.name, *move.cells()) for choice, move in real]
    return Table("Choices that change something, and what they do to the first side", columns, rows, view=True)


def _every(choices: Sequence[Choice], judged: Sequence[Move]) -> Table:
    columns = [Column("ruling"), Column("choice"), Column("matchup"), *moves.columns(judged)]
    rows = [(c.ruling, written(c.value), move.fixture.name, *move.cells()) for c in choices for move in c.moves]
    return Table("Each choice in each matchup", columns, rows, shown=False)


def _headline(game: Game, choices: Sequence[Choice]) -> str:
    matter, top = {choice.ruling for choice in choices if choice.verdict in VERDICTS[:2]}, choices[0]
    tried = len({choice.ruling for choice in choices})
    if not top.moves[0].real:
        return (
            f"None of the {counted(tried, 'ruling')} clearly changes the result."
            if tried > 1
            else f"The one ruling does not clearly change the result: {game.names.question(top.ruling).rstrip('?')}."
        )
    count = f"{some_of(len(matter), tried, 'ruling')} {'matters' if len(matter) == 1 else 'matter'}"
    largest = f"The largest change is in {top.moves[0].fixture.called}, if {top.name}: {top.moves[0].in_words()}."
    return f"{count if matter else 'No ruling matters much'}. {largest}"


def _notes(choices: Sequence[Choice], among: Sequence[Target]) -> list[str]:
    notes = []
    for choice in choices:
        flipped = [move.fixture.called for move in choice.moves if move.flips and move.size >= MATTERS]
        effects = [f"changes who is ahead in {listed(flipped)}"] if flipped else []
        for target, verb in (("now missed", "breaks"), ("now met", "meets")):
            crossed = [move.fixture.called for move in choice.moves if move.target == target]
            effects += [f"{verb} the target of {listed(crossed)}"] if crossed else []
        notes += [f"If {choice.name}, that {', and '.join(effects)}."] if effects else []
    if idle := [choice.name for choice in choices if choice.verdict == "no effect"]:
        notes.append(f"No game here goes otherwise if {'; or if '.join(idle)}.")
    if unresolved := [choice.name for choice in choices if choice.verdict == "unresolved"]:
        notes.append(f"Not to be told from luck without more games (-n): the effect if {'; or if '.join(unresolved)}.")
    tried = listed(each.called for each in among) if len(among) < 7 else counted(len(among), "matchup")
    return [*notes, f"Rulings were changed one at a time, in {tried}."]
