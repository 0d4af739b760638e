"""The numbers in a matchup's special rules, which are the same for every side."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from typing import Any

from fairfight.analysis.matchups.facts import in_play
from fairfight.analysis.matchups.steps import stepped
from fairfight.sim.errors import InputError
from fairfight.sim.gamefile.finding import shipped
from fairfight.sim.gamefile.game import Game
from fairfight.sim.gamefile.special.gathering import in_its_section
from fairfight.sim.gamefile.special.in_play import InPlay
from fairfight.sim.gamefile.special.numbers import numbers_in
from fairfight.sim.gamefile.vocabulary import vocabulary
from fairfight.sim.matchups.matchup import Matchup

Key = tuple[str, ...]
_OUTWARD = ("x", "reach", "times", "targets", "attacks", "cooldown")


def special_numbers(matchup: Matchup, asked: Collection[str] = ()) -> dict[Key, Any]:
    """A formula with no step of its own gives each number in it. A 0, or what is not written, must be `asked` for by
    its key's last part; and the workings of a library rule, or of one that is in the background, by its name."""
    game, whole, found = matchup.game, matchup.whole_game, dict[Key, Any]()
    for key in _keys(whole, in_play(matchup), asked):
        if (_is_inside_the_library(whole, key) or _is_in_the_background(whole, key)) and key[1] not in asked:
            continue
        key = ("skirmish", *key) if game.is_only_on_the_table(*key[:2]) else key
        value = number_at(game, key)
        if isinstance(value, str) and stepped(value, 1) is None and stepped(value, -1) is None:
            inside = numbers_in(value) if key[0] != "decks" else ()
            found |= {(*key, str(place)): number.value for place, number in enumerate(inside, 1)}
        else:
            found[key] = value
    return {key: it for key, it in found.items() if not isinstance(it, bool | None) and (it or key[-1] in asked)}


def _is_inside_the_library(game: Game, key: Key) -> bool:
    """As the d6 of a dodge is. Its reach or its uses are not."""
    if key[0] == "counters":
        return game.special.brought_by.get(key[1]) in game.special.taken_at
    return key[0] == "abilities" and key[1] in game.special.taken_at and key[2] not in _OUTWARD


def _is_in_the_background(game: Game, key: Key) -> bool:
    """It only keeps the books, or is one of the many rules of a shipped game's table."""
    return (key[0] == "abilities" and game.special.abilities[key[1]].quiet) or is_of_a_shipped_table(game, *key[:2])


def is_of_a_shipped_table(game: Game, section: str, name: str) -> bool:
    origin = game.document.origins.get(("skirmish", section, name))
    return origin is not None and origin.file in shipped()


def number_at(game: Game, key: Key) -> Any:
    """An ability that is listed with no number has its own x."""
    value = game.special.at(key)
    is_listed = key[-2:-1] in (("abilities",), ("grants",)) and key[-1] in game.special.abilities
    return (game.special.abilities[key[-1]].x or value) if is_listed and value is True else value


def _keys(game: Game, play: InPlay, asked: Collection[str]) -> Iterator[Key]:
    special = game.special
    abilities = {name: special.abilities[name] for name in play.abilities}
    for name, ability in abilities.items():
        unasked = {"x", *{"targets"} - ability.model_fields_set} - {*asked}  # its bearers have the x
        yield from (("abilities", name, *key) for key in ability.formulas if key[0] not in unasked)
        yield from (("abilities", name, *key) for key in [("cooldown",), *(("grants", it) for it in ability.grants)])
    spent = {cost for ability in abilities.values() for cost in ability.costs}
    given = {key[2] for it in abilities.values() for key in it.formulas if key[1:2] in (("gives",), ("gains",))}
    for name, counter in game.file.counters.items():
        if name in (*spent, *given) or (counter.grants and name in play.counters):
            keys: list[Key] = [(key,) for key in ("start", "max", "lasts", "ends") if key in counter.model_fields_set]
            keys += [(table, it) for table in ("effects", "grants") for it in getattr(counter, table)]
            yield from (("counters", name, *key) for key in keys)
    yield from (("pools", name, "dice") for name in special.pools if name in spent)
    for name, deck in special.decks.items():
        for pile in ("cards", "reshuffles", "again") if name in vocabulary(game).mentioned else ():
            cards = getattr(deck, pile)
            yield from (("decks", name, pile, str(cards.index(card) + 1)) for card in dict.fromkeys(cards))


def special_name(game: Game, key: Key) -> str:
    """As `--set` takes it, and as short as may be."""
    section, name, *rest = in_its_section(key)
    if section == "abilities":
        short = ".".join((game.document.spelling(*key[: len(key) - len(rest)]), *rest))
        return short if game.is_ability_key(short) and name != "abilities" else ".".join(key)
    return ".".join(key)


def which_number(game: Game, path: str) -> str:
    """Such as 'the 12 in "d20 >= 12"', for a path that leads into a formula or a deck; or else ""."""
    with suppress(InputError):
        return game.special.part_in_words(game.key_of(path))
    return ""


def which_numbers(game: Game, paths: Iterable[str]) -> list[str]:
    """A note for each such path."""
    return [
        f"{game.names.stat(path)} is {which}. For --set, it is {path}."
        for path in dict.fromkeys(paths)
        if (which := which_number(game, path))
    ]
