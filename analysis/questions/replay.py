"""One game of a run, event by event, and the search for one that is worth watching."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from typing import Any, NamedTuple, cast

import numpy as np

from fairfight.analysis import provenance
from fairfight.analysis.answer import Answer, Column, Table
from fairfight.analysis.matchups.facts import is_skirmish, scenery_of, side_names, sides_called, team_name
from fairfight.analysis.playing.sampling import Sampling, measure
from fairfight.analysis.tables import fight
from fairfight.analysis.wording import counted, does, listed
from fairfight.sim import run
from fairfight.sim.errors import InputError, unknown
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.sides import SIDE_LETTERS
from fairfight.sim.matchups.matchup import Matchup
from fairfight.sim.matchups.run_of_fights import RunOfFights
from fairfight.sim.record import Piece, Record
from fairfight.sim.tally import Tally

LIKES = ("typical", "close", "blowout", "comeback")
SKIRMISHES_SEARCHED, BOUTS_SEARCHED = 20_000, 2_000_000
PILOT = 200
"""Games played to learn what is typical."""

Test = Callable[[Tally], Any]
"""How many games of a tally pass."""


class Wanted(NamedTuple):
    """What a game must be like. With nothing given, any will do."""

    winner: str | None = None
    """A side's letter or name, or "draw"."""
    ending: str | None = None
    like: str | None = None
    """One of `LIKES`."""


ANY = Wanted()


def replay(matchup: Matchup, sampling: Sampling, number: int = 0, wanted: Wanted = ANY) -> Answer:
    """The first game that is as `wanted`, from game `number` on. Games are numbered from 0."""
    if not 0 <= number < run.MOST_GAMES:
        raise InputError(f"there is no game {number:,}", f"Give a number from 0 to {run.MOST_GAMES - 1:,}.")
    run.check(run.Job([matchup], sampling.seed, number, 1))
    found = number if wanted == ANY else _find(matchup, sampling, number, wanted)
    notes = [] if wanted == ANY else [f"It is the first game from number {number} on {_in_words(matchup, wanted)}."]
    if isinstance(matchup, RunOfFights):
        return _of_a_run(matchup, sampling.seed, found, notes)
    return of_a_game(matchup, matchup.record(sampling.seed, found), sampling.seed, found, notes)


def _of_a_run(matchup: RunOfFights, seed: int, found: int, notes: list[str]) -> Answer:
    """Its `details` are those of the last fight that was played, with every one under `fights`."""
    records, healths = zip(*matchup.records(seed, found), strict=True)
    names, party = side_names(matchup), sides_called(matchup)[0]
    fights = {
        name: of_a_game(fight, record, seed, found, [])
        for name, fight, record in zip(matchup.fight_names, matchup.fights, records, strict=False)
    }
    (where, last), winner, rounds = [*fights.items()][-1], records[-1].winner, sum(it.rounds for it in records)
    outcome = (
        "wins every fight" if winner == 0 else f"{'loses' if winner else 'draws'} in {matchup.game.names.fight(where)}"
    )
    tables = {
        key: replace(
            table,
            columns=[Column("fight"), *table.columns],
            rows=[(name, *row) for name, it in fights.items() for row in it.tables[key].rows],
        )
        for key, table in last.tables.items()
    }
    told = [
        {"name": name, "result": it.headline.partition(": ")[2], "details": {**it.details, "first_sides_health": full}}
        for (name, it), full in zip(fights.items(), healths, strict=True)
    ]
    return Answer(
        "replay",
        f"Run {found} of seed {seed}: {does(party, outcome)}, after {counted(rounds, 'round')} in all.",
        tables,
        replace(provenance.of_matchup(matchup, number=found), method="replayed", seed=seed, n=1),
        [*notes, *matchup.cautions()],
        summary={**last.summary, "winner": None if winner is None else names[winner], "rounds": rounds},
        details={**cast(Any, told[-1]["details"]), "fights": told},
    )


def of_a_game(matchup: Matchup, record: Record, seed: int, found: int, notes: list[str]) -> Answer:
    names = side_names(matchup)
    record = replace(record, pieces=tuple(_as_typed(matchup, piece) for piece in record.pieces))
    outcome = "a draw" if record.winner is None else does(sides_called(matchup)[record.winner], "wins")
    summary = {"number": found, "winner": None if record.winner is None else names[record.winner]}
    abilities, is_won = matchup.whole_game.special.abilities, record.winner is not None
    ending = "the enemy is wiped out" if is_won and record.ending == "wiped out" else record.ending
    return Answer(
        "replay",
        f"Game {found} of seed {seed}: {outcome} in round {record.rounds} ({ending}).",
        {"log": _log(record), "pieces": _pieces(record, names)},
        replace(provenance.of_matchup(matchup, number=found), method="replayed", seed=seed, n=1),
        [*notes, *matchup.cautions()],
        summary=summary | {"ending": record.ending, "rounds": record.rounds},
        details={
            "sides": names,
            "scenery": scenery_of(matchup) if is_skirmish(matchup) else None,
            "pieces": [asdict(piece) for piece in record.pieces],
            "events": [asdict(event) for event in record.events],
            "within_attacks": [name for name, it in abilities.items() if it.changes_attacks],
        },
    )


def _as_typed(matchup: Matchup, piece: Piece) -> Piece:
    return replace(piece, unit=matchup.game.label(piece.unit)) if piece.unit in matchup.game.file.units else piece


def _log(record: Record) -> Table:
    def name(piece: int | None) -> str | None:
        return None if piece is None else record.pieces[piece].name

    about = (Column(name, shown=False) for name in ("kind", "actor", "target"))
    rows = [(it.round, it.text, it.kind, name(it.actor), name(it.target)) for it in record.events]
    return Table("What happened", [Column("round", "count"), Column("text"), *about], rows)


def _pieces(record: Record, sides: Sequence[str]) -> Table:
    rows = [(it.name, it.unit, None if it.side is None else sides[it.side], it.health) for it in record.pieces]
    columns = [Column("piece"), Column("unit"), Column("side"), Column("health", "count")]
    return Table("Who took part", columns, rows, shown=False)


def _find(matchup: Matchup, sampling: Sampling, first: int, wanted: Wanted) -> int:
    tests = _tests(matchup, sampling, wanted)
    most = sampling.n or (SKIRMISHES_SEARCHED if is_skirmish(matchup) else BOUTS_SEARCHED)
    largest, done = 128 if is_skirmish(matchup) else 16_384, 0
    if sampling.progress:
        sampling.progress.expect(most)
    while done < most:
        count = min(max(8, done), largest, most - done)
        found = _first_among(matchup, sampling.seed, first + done, count, tests)
        if sampling.progress:
            sampling.progress.advance(count if found is None else most - done)
        if found is not None:
            return found
        done += count
    fix = "Search more games with -n, or ask for less."
    searched = f"{counted(most, 'game')} from number {first} on"
    raise InputError(f"among {searched}, there is none {_in_words(matchup, wanted)}", fix)


def _first_among(matchup: Matchup, seed: int, first: int, count: int, tests: Sequence[Test]) -> int | None:
    """A tally says whether any of its games could pass, so a run of games is halved until one is left."""
    tally = matchup.play(seed, first, np.empty(count, np.int8))
    if not all(test(tally) for test in tests):
        return None
    if count == 1:
        return first
    half = count // 2
    found = _first_among(matchup, seed, first, half, tests)
    return _first_among(matchup, seed, first + half, count - half, tests) if found is None else found


def _tests(matchup: Matchup, sampling: Sampling, wanted: Wanted) -> list[Test]:
    sides = slice(None) if wanted.winner is None else slice(side := _side(matchup, wanted.winner), side + 1)
    endings = slice(None) if wanted.ending is None else _ending(matchup, wanted.ending)
    tests: list[Test] = [lambda tally: tally.results[sides, endings].sum()]
    match wanted.like and plain_name(wanted.like):
        case None:
            return tests
        case "typical":
            return [*tests, *_typical(matchup, sampling, any_result=not (wanted.winner or wanted.ending))]
        case "close":
            return [*tests, lambda tally: tally.margins[sides, : fight.CLOSE].sum()]
        case "blowout":
            return [*tests, lambda tally: tally.margins[sides, fight.BLOWOUT :].sum()]
        case "comeback":
            return [*tests, lambda tally: tally.comebacks[sides].sum()]
    raise unknown("kind of game called", str(wanted.like), LIKES)


def _typical(matchup: Matchup, sampling: Sampling, any_result: bool) -> list[Test]:
    """Of middling length, and with the commonest result unless another is asked for."""
    [pilot] = measure([matchup], Sampling(PILOT, seed=sampling.seed, threads=sampling.threads))
    shortest, longest = (fight.quantile(pilot.tally.rounds, share) for share in (0.25, 0.75))
    commonest = np.unravel_index(pilot.tally.results.argmax(), pilot.tally.results.shape)
    tests: list[Test] = [lambda tally: tally.rounds[shortest : longest + 1].sum()]
    return [*tests, lambda tally: tally.results[commonest]] if any_result else tests


def _side(matchup: Matchup, name: str) -> int:
    """A team may be named without its tactic, and a side of one unit without its head count."""
    names, plain = side_names(matchup), plain_name(name)
    if plain in ("draw", "nobody"):
        return len(names)
    letters = list(SIDE_LETTERS[: len(names)])
    teams = list(map(team_name, matchup.sides))
    units = [side.squads[0].label if len(side.squads) == 1 else "" for side in matchup.sides]
    for spellings in (letters, names, teams, units, sides_called(matchup), list(map(matchup.game.names.side, teams))):
        if plain and (plains := list(map(plain_name, spellings))).count(plain) == 1:
            return plains.index(plain)
    raise unknown("side", name, [*letters, *names, "draw"])


def _ending(matchup: Matchup, name: str) -> int:
    endings = list(map(plain_name, matchup.endings))
    if plain_name(name) not in endings:
        raise unknown("ending", name, matchup.endings)
    return endings.index(plain_name(name))


def _in_words(matchup: Matchup, wanted: Wanted) -> str:
    like = wanted.like and plain_name(wanted.like)
    names, side = sides_called(matchup), _side(matchup, wanted.winner or "draw")
    clauses = (
        wanted.winner and ("is a draw" if side == len(names) else f"is won by {names[side]}"),
        wanted.ending and f'ends as "{wanted.ending}"',
        like and (f"is a {like}" if like in ("blowout", "comeback") else f"is {like}"),
    )
    return f"that {listed(filter(None, clauses))}"
