"""How far does a fight's result hold, under other players, targeting, tactics, rulings and maps?"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, zip_longest
from typing import Any, NamedTuple

from fairfight.analysis import provenance
from fairfight.analysis.answer import Answer, Cell, Column, Table
from fairfight.analysis.matchups.camps import Camps
from fairfight.analysis.matchups.facts import is_skirmish, map_seed, side_counts
from fairfight.analysis.matchups.targets import Target
from fairfight.analysis.playing.sampling import Sampling
from fairfight.analysis.playing.shifts import Shift, games_in, shifts
from fairfight.analysis.playing.trying import if_legal
from fairfight.analysis.questions.rulings import targeting
from fairfight.analysis.tables import moves
from fairfight.analysis.wording import counted
from fairfight.sim.gamefile.game import Game, Value
from fairfight.sim.gamefile.players import EXPERT, RANDOM, SCRIPTS
from fairfight.sim.gamefile.sides import SIDE_LETTERS
from fairfight.sim.matchups.engines import engine_of
from fairfight.sim.matchups.skirmish import MAP_SEED

FACTORS = ("players", "targeting", "tactics", "rulings", "maps")
WATCHED = ("draw", "first_move", "first_seat")
"""The figures of `Played` that are kept beside the wins."""
OTHER_MAPS = 4
OVERRIDING = 10
"""A weight for targets that leaves a tactic's own as tie-breaks."""
_AIMS = {
    "weakest": "both sides attack the weakest enemy first",
    "strongest": "both sides attack the strongest enemy first",
    "random": "both sides pick whom to attack at random",
}
_WEIGHTS = {"weak": "everyone attacks the weakest enemy in reach", "near": "everyone attacks the nearest enemy"}


class Way(NamedTuple):
    """Another way to play a fight."""

    factor: str
    words: str
    """To follow "if"."""
    changes: Mapping[str, Value]


BY_EXPERTS = Way("players", "trained computer players take every side", {})
BY_SCRIPTS = Way("players", "every side follows its script", {})


def ways(fight: Target) -> list[Way]:
    """Each factor in turn, so that the first few cover them all."""
    each = zip_longest(_targeting(fight), _tactics(fight), _maps(fight))
    return list(filter(None, chain.from_iterable(each)))


def _targeting(fight: Target) -> Iterator[Way]:
    if is_skirmish(fight.matchup):
        for weight, words in _WEIGHTS.items():
            yield Way("targeting", words, _for_all(fight, f"tactic.{weight}", OVERRIDING))
    elif targeting.has_a_choice(fight.matchup):
        yield from (Way("targeting", _AIMS[way], {"bout.target": way}) for way in targeting.WAYS)


def _tactics(fight: Target) -> Iterator[Way]:
    played = fight.matchup.setup().get("tactics")
    for tactic in open_tactics(fight):
        if played != [tactic] * len(fight.matchup.sides):
            words = f"every side plays the tactic {fight.matchup.game.names.tactic(tactic)}"
            yield Way("tactics", words, _for_all(fight, "tactic", tactic))


def open_tactics(fight: Target) -> list[str]:
    """The file's own that a player might pick: none written for another scenario, nor in a co-operative game."""
    game, played = fight.matchup.game, fight.matchup.setup().get("tactics")
    if not isinstance(played, list) or "tactics" not in game.document.tables or Camps(game).heroes:
        return []
    _, *later = every = [it for it in engine_of(game).tactics(game) if it != RANDOM]
    taken = (game.names.usual_tactics & set(later)) - set(played)
    return [it for it in every if it not in taken]


def _maps(fight: Target) -> Iterator[Way]:
    own = map_seed(fight.matchup)
    for seed in () if own is None else range(own + 1, own + 1 + OTHER_MAPS):
        yield Way("maps", f"the table is laid out as random map {seed}", {MAP_SEED: seed})


def _for_all(fight: Target, path: str, value: Value) -> dict[str, Value]:
    return {f"{letter}.{path}": value for letter in SIDE_LETTERS[: len(fight.matchup.sides)]}


Tried = tuple[Target, Way, Shift]


def leaves_a_choice(fight: Target) -> bool:
    """Whether it can matter who plays it."""
    matchup = fight.matchup
    return bool(is_skirmish(matchup) or targeting.has_a_choice(matchup) or matchup.scripts or matchup.ability_rows)


def under_other_players(fight: Target, sampling: Sampling) -> list[Tried]:
    """Experts; or scripts, if it is played by others."""
    matchup, game = fight.matchup, fight.matchup.game
    if game.players.names:
        players, way = SCRIPTS, BY_SCRIPTS
    else:
        players, way = replace(game.players, names=(EXPERT,), asked=game), BY_EXPERTS
    return [(fight, way, shifts(matchup, [matchup.played_by(players)], sampling)[0])]


def tried(fight: Target, chosen: Sequence[Way], sampling: Sampling) -> list[Tried]:
    """Those that the game's rules have a place for."""
    legal = [(way, variant) for way in chosen if (variant := if_legal(fight.matchup, way.changes, sampling))]
    found = shifts(fight.matchup, [variant for _, variant in legal], sampling) if legal else []
    return [(fight, way, shift) for (way, _), shift in zip(legal, found, strict=True)]


def holds(
    game: Game,
    judged: Sequence[Target],
    found: Sequence[Tried],
    quoted: Sequence[Tried],
    ruled: Sequence[Answer],
    sampling: Sampling,
) -> Answer:
    """One table of all that was `found`, and of what the answers on rulings say of the fights that are `judged`.

    What is `quoted` was played for another answer, and its games are not counted again.
    """
    games, found = games_in([shift for *_, shift in found]), [*found, *quoted]
    shifted = moves.judged([(fight, shift) for fight, _, shift in found])
    measured, by_name = moves.columns(shifted), {fight.name: fight for fight in judged}
    trials = [
        (fight, way, move.cells(), tuple(getattr(shift.after, it) for it in WATCHED))
        for (fight, way, shift), move in zip(found, shifted, strict=True)
    ]
    for row in (row for answer in ruled for row in answer.tables["matchups"].records() if row["matchup"] in by_name):
        way = Way("rulings", game.names.choice(row["ruling"], row["choice"]), {})
        trials.append((by_name[row["matchup"]], way, tuple(row[it.name] for it in measured), (None,) * len(WATCHED)))
    order = [*by_name, *(fight.name for fight, *_ in found)]
    trials.sort(key=lambda it: (order.index(it[0].name), FACTORS.index(it[1].factor)))
    rows: list[tuple[Cell, ...]] = [
        (fight.name, way.factor, way.words, *cells, fight.name in by_name, bool(fight.bands), *_band(fight), *watched)
        for fight, way, cells, watched in trials
    ]
    columns = [
        *(Column("matchup"), Column("factor"), Column("way", title="if")),
        *measured,
        *(Column(name, shown=False) for name in ("is_judged", "has_a_target")),
        *(Column(name, "number", shown=False) for name in ("band_from", "band_to")),
        *(Column(name, "share", shown=False) for name in WATCHED),
    ]
    table = Table("Each fight, played in other ways", columns, rows)
    return Answer(
        "holds",
        _headline(table.records()),
        {"trials": table},
        provenance.sampled(provenance.of_game(game), sampling, games or None),
        details={"teams": side_counts(fight.matchup for fight, *_ in trials)},
    )


def _headline(trials: Sequence[Mapping[str, Any]]) -> str:
    flips = sum(map(is_a_flip, trials))
    near = sum(it["is_judged"] and may_flip(it) and not is_a_flip(it) for it in trials)
    said = f"Fights were played in other ways, in {counted(len(trials), 'trial')}. "
    said += f"{counted(flips, 'trial changes', 'trials change') if flips else 'None clearly changes'} a verdict."
    return said + f" {counted(near, 'trial is', 'trials are')} too near the edge of a target to call." * bool(near)


def is_a_flip(trial: Mapping[str, Any]) -> bool:
    """Only its target says what a fight should be. One with none is judged by who is ahead."""
    return bool(trial["target_change"] if trial["has_a_target"] else trial["flips"])


def may_flip(row: Mapping[str, Any]) -> bool:
    """Whether it moves the wins, and seems to cross an end of their band."""
    if row["band_from"] is None or "win" not in row["moved"]:
        return False
    return len({row["band_from"] <= row[it].value <= row["band_to"] for it in ("before", "after")}) == 2


def _band(fight: Target) -> tuple[float | None, float | None]:
    """That on the first side's wins."""
    return next(
        ((it.low or 0, 1 if it.high is None else it.high) for it in fight.bands if it.measure == "win"), (None, None)
    )
