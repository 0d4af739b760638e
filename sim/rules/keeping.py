"""Keeping rules from one matchup to the next. An analysis plays many games that differ in a stat or two."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from fairfight.sim.gamefile.game import Game
from fairfight.sim.gamefile.sides import Squad
from fairfight.sim.gamefile.special.schema import CALLS
from fairfight.sim.gamefile.vocabulary import vocabulary
from fairfight.sim.rules.layers import listed_by
from fairfight.sim.rules.names import Fighter, Scope
from fairfight.sim.rules.vocabulary import NEUTRAL

MOST_KEPT = 16_384
_SHARED = (
    "defaults",
    "weapons",
    "attack",
    "attacks",
    "turn_start",
    "round_end",
    "counters",
    "dice",
    "tables",
    "answer",
    "abilities",
    "decks",
    "pools",
    "measures",
    "upgrades",
)

Options = ParamSpec("Options")
Built = TypeVar("Built")


def kept(build: Callable[Concatenate[Scope, Options], Built]) -> Callable[Concatenate[Scope, Options], Built]:
    """Build once for all scopes that are alike in what the game's steps, stats, counters and `[answer]` can read."""

    @lru_cache(maxsize=MOST_KEPT)
    def once(like: _Like, *options: Any, **named: Any) -> Built:
        return build(like.scope, *options, **named)

    @wraps(build)
    def look_up(scope: Scope, /, *options: Options.args, **named: Options.kwargs) -> Built:
        scope = Scope(scope.game, scope.own, scope.target, scope.fixed, _in_reach(scope))
        return once(_Like(_likeness(scope), scope), *options, **named)  # type: ignore[arg-type]

    return look_up


@dataclass(frozen=True)
class _Like:
    likeness: Hashable
    scope: Scope = field(compare=False)


def _in_reach(scope: Scope) -> tuple[str, ...]:
    """The abilities in play, but for those of other figures that cannot touch these. Armies differ in those."""
    if not scope.in_play:
        return ()
    own = frozenset[str]().union(*(_listed(scope.game, it.squad) for it in (scope.own, scope.target) if it))
    return tuple(name for name in scope.in_play if name in own or name not in _private(scope.game.original))


@lru_cache(maxsize=1024)
def _listed(game: Game, squad: Squad) -> frozenset[str]:
    return frozenset(listed_by(game, squad))


@lru_cache(maxsize=64)
def _private(game: Game) -> frozenset[str]:
    """The abilities that only a figure which lists them can have, and that change no rule of anyone else's."""
    special, given = game.special, set[str]()
    for counter in game.file.counters.values():
        given |= {*counter.grants, *counter.effects}
    for name, it in special.abilities.items():
        given |= {*it.grants, *(path.rpartition(".")[2] for path in (*it.effects, *it.changes))}
        given |= {*special.listed.get(("weapons", it.weapon), ())}
        given |= {name} if it.is_aura or it.adds_figures or "called" in it.on or it.calls(*CALLS) else set()
    return frozenset(special.abilities) - given


def _likeness(scope: Scope) -> Hashable:
    fighters = [fighter for fighter in (scope.own, scope.target) if fighter]
    reads_more = any(isinstance(value, str) for fighter in fighters for _, value in fighter.squad.changes)
    return (
        _of_game(scope.game.original, reads_more),
        tuple(scope.fixed.items()),
        scope.in_play,
        len({fighter.side for fighter in fighters}),
        *(_of_fighter(scope.game, fighter, reads_more) for fighter in fighters),
    )


def _read(game: Game, reads_more: bool) -> frozenset[str]:
    """A squad that is given a formula of its own, as in "1 rifle[damage=move]", can read any name."""
    return vocabulary(game).names if reads_more else vocabulary(game).read


@lru_cache(maxsize=64)
def _of_game(game: Game, reads_more: bool) -> str:
    """A rule's errors say where it was written, so the lines count too. It is text, which is hashed only once."""
    document, read = game.document, _read(game, reads_more)
    tables = [document.tables.get(name) for name in _SHARED]
    lines = [(origin.file, origin.line) for key, origin in document.origins.items() if key[0] in _SHARED]
    rulings = {name: value for name, value in game.rulings.items() if name in read}
    names: tuple[list[str], ...] = (
        sorted(game.stat_names),
        sorted(game.tags),
        list(game.file.units),
        list(vocabulary(game).words),
    )
    names += (list(game.special.abilities), list(game.file.counters))
    return repr((game.id, tables, lines, rulings, names))


@lru_cache(maxsize=1024)
def _of_fighter(game: Game, fighter: Fighter, reads_more: bool) -> Hashable:
    squad, read = fighter.squad, _read(game, reads_more)
    unit = game.file.units[squad.unit]
    stats = [
        (value, game.document.place("units", squad.unit, stat)) for stat, value in unit.stats.items() if stat in read
    ]
    return (
        replace(squad, count=1),
        fighter.weapon,
        fighter.ability,
        fighter.is_a_thing,
        repr(game.abilities(squad.unit)),
        fighter.side if read & {"attacking", "defending"} else None,
        fighter.side == NEUTRAL and "neutral" in read,
        fighter.army if "losses" in read else None,
        (*stats, unit.tags, unit.weapons),
    )
