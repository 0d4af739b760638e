"""Noting where an answer came from, and getting its game back."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from fairfight.analysis.answer import Provenance
from fairfight.analysis.matchups.choosing import is_for_sides
from fairfight.sim.errors import InputError
from fairfight.sim.gamefile.document import Document, Key, Origin
from fairfight.sim.gamefile.reading import read_game
from fairfight.sim.gamefile.upgrading import upgraded
from fairfight.sim.loading import from_document
from fairfight.sim.version import VERSION

if TYPE_CHECKING:
    from fairfight.analysis.playing.played import Played
    from fairfight.analysis.playing.sampling import Sampling
    from fairfight.sim.gamefile.game import Game, Value
    from fairfight.sim.matchups.matchup import Matchup


def of_game(game: Game, units: Iterable[str] = (), /, **question: Any) -> Provenance:
    return Provenance(
        VERSION,
        game.id,
        game.name,
        rulings=dict(game.rulings),
        changes=dict(game.changes),
        stats={game.label(unit): game.stats(unit) for unit in units},
        question=question | _players(game),
        conventions=game.players.in_words().strip(),
        game_tables=game.document.tables,
        spellings=[[*key, it.spelling] for key, it in game.document.origins.items() if _is_respelt(key, it)],
    )


def _players(game: Game) -> dict[str, Any]:
    return {"players": list(game.players.names)} if game.players.names else {}


def _is_respelt(key: Key, origin: Origin) -> bool:
    return bool(key) and isinstance(key[-1], str) and origin.spelling != key[-1]


def arguments(matchup: Matchup) -> dict[str, Any]:
    """Those that make it again, as the questions take them."""
    setup: dict[str, Any] = matchup.setup()
    return dict(("keep_seats", not value) if name == "swap_seats" else (name, value) for name, value in setup.items())


def of_matchup(matchup: Matchup, /, **question: Any) -> Provenance:
    game = matchup.game
    return replace(
        of_game(game),
        question={**arguments(matchup), **question, **_players(game)},
        stats={squad.title: squad.stats(game) for side in matchup.sides for squad in side.squads},
        conventions=matchup.conventions(),
    )


def sampled(provenance: Provenance, sampling: Sampling, n: int | None) -> Provenance:
    """With the method: `n` games in all, or None if all was solved exactly."""
    if n is None:
        return replace(provenance, method="exact")
    return replace(provenance, method="simulated", seed=sampling.seed, n=n)


def games_in(played: Sequence[Played]) -> int | None:
    return sum(each.n or 0 for each in played) or None


def game_of(provenance: Provenance) -> tuple[Game, list[tuple[str, Value]]]:
    """The game as it was, whatever has become of its file, and the changes that were made to its sides."""
    if not provenance.game_tables:
        raise InputError("this result did not come from a game")
    origins = {tuple(key): Origin(provenance.game, 0, str(typed)) for *key, typed in provenance.spellings}
    document = upgraded(Document(provenance.game_tables, provenance.game, origins), read_game)
    game = from_document(document, provenance.game)
    for ruling, value in provenance.rulings.items():
        game = game if game.rulings.get(ruling) == value else game.changed(ruling, value)
    for_sides = {path: value for path, value in provenance.changes.items() if is_for_sides(game, path)}
    changes = {path: value for path, value in provenance.changes.items() if path not in for_sides}
    return replace(game, changes=changes), list(for_sides.items())


def as_toml(document: Document) -> str:
    """One file with all that the game's files and sheets hold, and its names as they were typed."""
    import tomlkit

    def as_typed(value: Any, *key: str) -> Any:
        if not isinstance(value, Mapping):
            return value
        return {document.spelling(*key, name): as_typed(inner, *key, name) for name, inner in value.items()}

    return tomlkit.dumps(as_typed(document.tables))
