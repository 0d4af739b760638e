"""Reading real games from the sheet in which they were logged."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from fairfight.analysis.matchups.choosing import choose
from fairfight.analysis.matchups.facts import team_name
from fairfight.analysis.wording import listed
from fairfight.sim.errors import InputError, Place, nearest
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.game import Game
from fairfight.sim.gamefile.grid import Row, read_grid
from fairfight.sim.gamefile.sides import SIDE_LETTERS, read_side
from fairfight.sim.matchup import Matchup

MOST_GAMES = 10**7
"""In one cell."""

_HEADINGS = {
    "matchup": ("matchup", "match_up", "scenario", "fight"),
    "side_a": ("side_a", "side_1", "first_side", "a"),
    "side_b": ("side_b", "side_2", "second_side", "b"),
    "range": ("range",),
    "tactics": ("tactics",),
    "winner": ("winner", "won_by"),
    "wins": ("wins", "won", "a_wins"),
    "losses": ("losses", "lost", "b_wins"),
    "draws": ("draws", "drawn", "ties"),
    "games": ("games", "played", "count"),
}
_NAMING = ("matchup", "side_a", "side_b", "range", "tactics")
_DRAWS = ("draw", "drawn", "tie", "tied", "nobody")
_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth")
_SHAPE = "It needs a matchup column (or side a and side b), and a winner column (or wins and losses)."


@dataclass
class Log:
    name: str
    matchup: Matchup
    results: list[int]
    """[side that won, or last the draws]"""


def read_playtests(game: Game, path: Path) -> list[Log]:
    """A row for each game, or rows of totals. Columns that mean nothing here, such as dates, are passed over."""
    grid = read_grid(path)
    start, columns = _header(grid, str(path))
    logs: dict[tuple[str, ...], Log] = {}
    for row in grid[start + 1 :]:
        cells = {name: row.cells[place] if place < len(row.cells) else "" for name, place in columns.items()}
        if _is_aside(game, row, cells) or row.cells == grid[start].cells:
            continue
        try:
            key = tuple(plain_name(cells.get(name, "")) for name in _NAMING)
            log = logs[key] = logs.get(key) or _new_log(game, cells)
            for outcome, count in _results(log.matchup, cells).items():
                log.results[outcome] += count
        except InputError as error:
            raise InputError(error.cause, error.fix, Place(str(path), row.line)) from None
    if not any(sum(log.results) for log in logs.values()):
        raise InputError("this sheet has no games", "Add a row for each, under the headings.", Place(str(path)))
    return [log for log in logs.values() if sum(log.results)]


def _header(grid: Sequence[Row], file: str) -> tuple[int, dict[str, int]]:
    """Where the headings are, under any title, and which column is which."""
    for number, row in enumerate(grid):
        words = [re.sub(r"\W+", "_", plain_name(cell)).strip("_") for cell in row.cells]
        found = {name: [at for at, word in enumerate(words) if word in known] for name, known in _HEADINGS.items()}
        if (found["matchup"] or (found["side_a"] and found["side_b"])) and (found["winner"] or found["wins"]):
            for name, places in found.items():
                if len(places) > 1:
                    both = listed(f'"{row.cells[place]}"' for place in places)
                    raise InputError(f"{both} could each be the {name} column", "Rename one.", Place(file, row.line))
            return number, {name: places[0] for name, places in found.items() if places}
    raise InputError("this sheet has no row of headings for playtests", _SHAPE, Place(file))


def _is_aside(game: Game, row: Row, cells: Mapping[str, str]) -> bool:
    """A comment, a row of totals, or one with nothing in the columns that are read."""
    first = plain_name(next(cell for cell in row.cells if cell))
    is_total = first in ("total", "totals", "sum") and first not in game.file.matchups
    return is_total or not any(cells.values()) or (len(row.cells) == 1 and row.cells[0].startswith("#"))


def _new_log(game: Game, cells: Mapping[str, str]) -> Log:
    sides = [cells.get("side_a", ""), cells.get("side_b", "")]
    if not all(sides) and not cells.get("matchup"):
        raise InputError("this row does not say what was played", "Give a matchup's name, or both sides.")
    distance = cells.get("range", "").replace(",", ".")
    if distance and not re.fullmatch(r"[0-9]{1,9}(\.[0-9]*)?", distance):
        raise InputError(f'"{distance[:100]}" is not a range', "Give a number, or leave it empty.")
    named = sides if all(sides) else [cells["matchup"]]
    matchup = choose(game, named, range=float(distance) if distance else None, tactics=cells.get("tactics") or None)
    name = " v ".join(side.name for side in matchup.sides) if all(sides) else _spelt(game, cells["matchup"])
    name += f" at range {float(distance):g}" if distance else f" ({cells['tactics']})" if cells.get("tactics") else ""
    return Log(name, matchup, [0] * (len(matchup.sides) + 1))


def _spelt(game: Game, name: str) -> str:
    key = plain_name(name)
    return game.document.spelling("matchups" if key in game.file.matchups else "scenarios", key)


def _results(matchup: Matchup, cells: Mapping[str, str]) -> dict[int, int]:
    """How many games had each outcome."""
    if "winner" in cells:
        return {_winner(matchup, cells["winner"]): _count(cells["games"]) if cells.get("games") else 1}
    if len(matchup.sides) > 2:
        raise InputError("wins and losses cannot say who won among more than two teams", "Use a winner column.")
    wins, losses, draws, games = (_count(cells.get(name) or "0") for name in ("wins", "losses", "draws", "games"))
    if "losses" not in cells and not cells.get("games"):
        raise InputError("this row has wins, but no losses or games", "Give one of the two.")
    if cells.get("games"):
        rest = games - wins - losses - draws
        if rest < 0 or (rest and cells.get("losses") and "draws" in cells):
            raise InputError(f"wins, losses and draws do not add up to {games} games", "Correct one of them.")
        losses, draws = (losses, draws + rest) if cells.get("losses") else (rest, draws)
    return {0: wins, 1: losses, 2: draws}


def _count(text: str) -> int:
    """A count is whole, so "1.200" is 1,200. Only the likes of "1.000" can be read two ways, and are refused."""
    plain = re.sub(r"[\s']", "", unicodedata.normalize("NFKC", text)).removeprefix("+")
    is_doubtful = re.fullmatch(r"[1-9][0-9]{0,2}[.,]000", plain)
    if re.fullmatch(r"[1-9][0-9]{0,2}([.,][0-9]{3}){1,2}", plain):
        plain = re.sub("[.,]", "", plain)
    is_number = re.fullmatch(r"[0-9]{1,9}([.,][0-9]{0,15})?([eE]\+?0?[0-8])?", plain)
    count = Decimal(plain.replace(",", ".")) if is_number else None
    if is_doubtful or count is None or count % 1 or count >= MOST_GAMES:
        raise InputError(f'"{text[:100]}" is not a number of games', "Give a whole number, in plain digits.")
    return int(count)


def _winner(matchup: Matchup, text: str) -> int:
    """By the side's name, by its place, or by a unit that only it has."""
    word, sides = plain_name(text), list(enumerate(matchup.sides))
    found = [n for n, side in sides if word in (plain_name(side.name), plain_name(team_name(side) or "?"))]
    found = found or [n for n, _ in sides if word.removeprefix("side_") in (SIDE_LETTERS[n], str(n + 1), _PLACES[n])]
    if not found and word in _DRAWS:
        return len(sides)
    try:
        units = set() if found else {squad.unit for squad in read_side(matchup.game, text).squads}
    except InputError:
        units = set()
    found = found or [n for n, side in sides if units and units <= {squad.unit for squad in side.squads}]
    if len(found) == 1:
        return found[0]
    choices = [*SIDE_LETTERS[: len(sides)], "draw", *(side.name for _, side in sides)]
    cause = f'the winner "{text[:100]}" {"could be either" if found else "is neither"} side'
    raise InputError(cause if text else "this game has no winner", nearest("" if found else text, choices))
