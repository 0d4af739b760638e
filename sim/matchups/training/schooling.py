"""Which lessons a matchup's expert has: those of the file as written, brushed up if the matchup differs from that."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast

from fairfight.sim.errors import InputError
from fairfight.sim.gamefile.names import NAMES
from fairfight.sim.gamefile.players import EXPERT, SCRIPTS, Players, read_names
from fairfight.sim.matchups.matchup import Matchup
from fairfight.sim.matchups.training.keeping import kept
from fairfight.sim.players.expert.lessons import Lessons, Schooling


def schooling_of(matchup: Matchup) -> Schooling | None:
    """None if no player needs any."""
    players = matchup.game.players
    if players.schooling or not players.learn:
        schooling: Schooling | None = players.schooling
        return schooling
    return Schooling(lessons_of(players.run or matchup))


def settled(matchup: Matchup) -> Matchup:
    """With its lessons in it, so that whoever is sent it trains nobody."""
    schooling = schooling_of(matchup)
    return matchup.played_by(Players(matchup.game.players.names, schooling=schooling)) if schooling else matchup


def as_taught(matchup: Matchup, names: Sequence[str] = (EXPERT,), **use: Any) -> Matchup:
    """With its own lessons, put to another `use`, or in other seats."""
    schooling = schooling_of(played_by(matchup, [EXPERT]))
    assert schooling
    return matchup.played_by(Players(tuple(names), schooling=replace(schooling, **use)))


def played_by(matchup: Matchup, names: Sequence[str]) -> Matchup:
    """With other players, who have been taught as its own would be."""
    return matchup.played_by(replace(matchup.game.players, names=read_names(names)))


def taken_alone(matchup: Matchup) -> Matchup:
    """For a question about this one fight: an expert is trained on it, and brushed up on each variant of it."""
    setup, players = matchup.setup(), matchup.game.players
    bout = (tuple(cast(list[str], setup["sides"])), setup["range"]) if "sides" in setup else None
    return matchup.played_by(replace(players, asked=None, bout=players.bout or bout))


def lessons_of(matchup: Matchup) -> Lessons:
    players, kind = matchup.game.players, type(matchup)
    variant = _plain([matchup] if players.asked is None else matchup.syllabus(players.asked, None))
    try:
        written = _plain(matchup.syllabus(players.written or matchup.game, players.bout))
    except InputError:  # the fight is only possible with the changes
        written = variant
    lessons = kept(about := list(map(_content, written)), lambda: kind.teach(written, None))
    if (changed := list(map(_content, variant))) == about:
        return lessons
    return kept([about, changed], lambda: kind.teach(variant, lessons))


def _plain(matchups: Sequence[Matchup]) -> list[Matchup]:
    """Whoever was to play them, and by whichever tactics."""
    plain = (each.played_by(SCRIPTS) for each in matchups)
    return [each.with_tactics(each.scripts[:1] * len(each.sides)) for each in plain]


def _content(matchup: Matchup) -> list[Any]:
    game, squads = matchup.game, [[repr(squad) for squad in side.squads] for side in matchup.sides]
    rules = {key: table for key, table in game.document.tables.items() if key != NAMES}
    return [rules, dict(game.rulings), squads, matchup.setup(), matchup.conventions()]
