"""Warnings about a change or an option that would be accepted and then make no difference."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from fairfight.sim import notices
from fairfight.sim.errors import InputError, Place

if TYPE_CHECKING:
    from fairfight.analysis.matchups.variations import Variation
    from fairfight.sim.gamefile.game import Game
    from fairfight.sim.matchups.matchup import Matchup


def newly_warned(before: Game, after: Game) -> list[InputError]:
    """Sweeps change numbers by the thousand, so then only the stats are looked over."""
    from fairfight.sim.ignored.reads import Reads
    from fairfight.sim.ignored.stats import hidden_stats
    from fairfight.sim.matchups.engines import warnings_of

    def warned(game: Game) -> Iterable[InputError]:
        if after.original is not before.original:
            return warnings_of(game)
        return hidden_stats(Reads(game)) if game.file.weapons else ()

    if not (found := list(warned(after))):
        return []
    known = {(it.place.key, it.cause) for it in warned(before)}
    is_changed = [it.place.key.removeprefix("units.") in after.changes.keys() - before.changes for it in found]
    return [
        it for it, changed in zip(found, is_changed, strict=True) if changed or (it.place.key, it.cause) not in known
    ]


def of_fight(matchup: Matchup, distance: float | None, keep_seats: bool = False) -> None:
    """`distance` is the range that was asked for, if any."""
    from fairfight.analysis.matchups.facts import fights_of, is_skirmish

    first, *others = (_idle_in(fight, distance) for fight in fights_of(matchup))
    found = [it for it in first if all(any(it.place == same.place for same in other) for other in others)]
    if keep_seats and not any(map(is_skirmish, fights_of(matchup))):
        found.append(InputError("a bout has no seats to keep", "Leave that out."))
    _tell_once(matchup.game, found)


def _idle_in(matchup: Matchup, distance: float | None) -> list[InputError]:
    """In one fight. A run is warned only of what is idle in all of its own."""
    from fairfight.sim.ignored import in_questions as idle
    from fairfight.sim.matchups.engines import engine_of
    from fairfight.sim.matchups.standard import Engine

    game, scenario = matchup.game, matchup.setup().get("scenario")
    squads = [squad for side in matchup.sides for squad in side.squads]
    neutrals: Any = getattr(matchup, "neutrals", tuple)
    squads += (it.squad for it in (neutrals() if game.changes else ()))
    found = list(idle.idle_units(matchup.whole_game, squads))
    if type(engine_of(game)).bout is Engine.bout:  # others have rules that no formula shows
        found += idle.idle_stats(matchup.whole_game, matchup.sides, is_bout=scenario is None)
        if scenario is None:
            found += [*idle.idle_in_a_bout(game, distance is not None), *idle.idle_range(game, distance)]
            found += idle.idle_figures(game, matchup.sides)
        elif game.changes:
            found += idle.idle_in_a_skirmish(game, str(scenario))
    return found


def of_sweep(matchup: Matchup, variations: Sequence[Variation], distance: float | None) -> None:
    """It is judged at the last value of each variation."""
    from fairfight.sim.formula.syntax import plain_name

    varied = matchup
    with suppress(InputError):  # the sweep itself says which value is wrong
        for path, values in variations:
            if plain_name(path) == "range" and distance is not None:
                tell([InputError("the range is both given and varied, so the one given is not used", "Leave it out.")])
            varied = varied.changed(path, values[-1])
            distance = float(values[-1]) if plain_name(path) == "range" else distance
        tell(newly_warned(matchup.game, varied.game))
        of_fight(varied, distance)


def of_units(game: Game, units: Sequence[str] | None, distance: float | None) -> None:
    """For bouts among these units, or else all."""
    from fairfight.sim.gamefile.sides import Squad
    from fairfight.sim.ignored import in_questions as idle
    from fairfight.sim.matchups.engines import engine_of
    from fairfight.sim.matchups.standard import Engine

    squads = [Squad(game.unit_id(unit), unit, 1) for unit in units or () if game.changes]
    found = list(idle.idle_units(game, squads)) if squads else []
    if type(engine_of(game)).bout is Engine.bout:
        found += [*idle.idle_in_a_bout(game, distance is not None), *idle.idle_range(game, distance)]
    _tell_once(game, found)


def of_players(matchup: Matchup, has_tactics: bool, changes: Sequence[str]) -> None:
    """Only the script follows a tactic. `changes` are those to the sides."""
    from fairfight.sim.formula.syntax import plain_path
    from fairfight.sim.gamefile.players import SCRIPT
    from fairfight.sim.gamefile.sides import SIDE_LETTERS

    players, fix = matchup.game.players.of_sides(len(matchup.sides)), "Leave it out, or let the script play that side."
    if has_tactics and SCRIPT not in players:
        tell([InputError("only the script follows a tactic, and it plays no side", fix, Place(key="tactics"))])
    for letter, player in zip(SIDE_LETTERS, players, strict=False):
        idle = [it for it in changes if player != SCRIPT and plain_path(it).split(".")[:2] == [letter, "tactic"]]
        tell(InputError(f"that side is played by {player}, who follows no tactic", fix, Place(key=it)) for it in idle)


def of_sampling(exact: bool, **options: object) -> None:
    """`options` are those of `Game`, under the words that messages use for them."""
    if exact and (given := [name.replace("_", " ") for name, it in options.items() if it and name != "threads"]):
        tell([InputError(f"an exact answer plays no games, so it has no {' or '.join(given)}", "Leave one out.")])
    elif options["threads"] and options["cluster"]:
        tell([InputError("a cluster's workers have their own threads", "Leave the number of threads out.")])


def tell(warnings: Iterable[InputError]) -> None:
    for warning in warnings:
        from fairfight.reports.layout import printable

        notices.tell(printable(f"Warning: {warning}"))


def _tell_once(game: Game, found: list[InputError]) -> None:
    """What changes nothing in any fight was told when the change was made."""
    from fairfight.sim.matchups.engines import warnings_of

    told = {it.place.key.removeprefix("units.") for it in warnings_of(game) if not it.place.file} if found else set()
    tell(it for it in found if it.place.key not in told)
