"""`[names]`: what a game's things are called in front of people. Keys, which programs read, never change."""

import re
from collections.abc import Mapping
from typing import Any

from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.document import found_at

NAMES = "names"
HEAD_COUNT = "number of "
"""What a head count's name starts with."""
_PLACES = dict(zip("abcdef", ("first", "second", "third", "fourth", "fifth", "sixth"), strict=True))
_SECTIONS = ("skirmish", "units", "weapons", "abilities", "counters", "decks", "pools", "steps", "shared")
"""Parts of a path that say where a number is written, and not what it is."""
_AMOUNTS = {"deals": "damage", "heals": "healing"}
_BRACKETED = re.compile(r"(.+) \(([^()]*)\)", re.DOTALL)
_SQUAD = re.compile(r"([0-9]+) (.+)", re.DOTALL)
_STATEMENT = 4
"""An answer of so many words can stand without its question."""
_PLURALS = (
    (r"([sz]|try|lry|lery|foot|horse|cannon|fish|sheep|deer|folk|kin|craft|men|people|children|undead|ai)$", r"\1"),
    (r"(?<!hu)(?<!sha)(?<!ro)(?<!ger)(m)an$", r"\1en"),
    (r"(child)$", r"\1ren"),
    (r"(el|wol|dwar|thie|hal)f$", r"\1ves"),
    (r"([^aeiou])y$", r"\1ies"),
    (r"(x|(?<!ar)ch|sh|hero)$", r"\1es"),
    (r"([a-z]{2})$", r"\1s"),
)


def plural(name: str) -> str:
    """By the usual rules of English. What does not end in a word of it is left as it is."""
    head, *rest = re.split(r"([ -](?:of|at|on|in|with)[ -].*| \(.*)", name, maxsplit=1)
    if re.search(r"(ss|[^aeo]us)$", head, re.IGNORECASE):
        return head + "es" + "".join(rest)
    for ending, made in _PLURALS:
        if re.search(ending, head, re.IGNORECASE) and head.isascii():
            return re.sub(ending, made, head, flags=re.IGNORECASE) + "".join(rest)
    return name


def spoken(key: str) -> str:
    """What a thing with no name of its own is called."""
    return re.sub(r"(?<=[^\W_])_(?=[^\W_])", " ", key) if re.fullmatch(r"\w+(=.*)?", key) else key


class Names:
    """Each method takes a key as results hold it, and gives it back in words. What it does not know it leaves."""

    def __init__(self, tables: Mapping[str, Any]) -> None:
        self._tables = tables

    def unit(self, title: str, count: float = 1) -> str:
        """From "naught", "rifle[crouching]" or "snake (summoned)". In the plural, unless the `count` is 1."""
        if self._has("units", title):
            one, *many = self._given("units", title) or [spoken(title)]
            return one if count == 1 else many[0] if many else plural(one)
        if self._has("upgrades", title):
            return self.ability(title)
        label, _, changes = title.partition("[")
        if changes.endswith("]") and self._has("units", label):
            each = (change.partition("=") for change in changes[:-1].split(", "))
            said = (f"{self.word(stat)} {_given_as(value)}".strip() for stat, _, value in each)
            return f"{self.unit(label, count)} ({', '.join(said)})"
        found = _BRACKETED.fullmatch(title)
        return f"{self.unit(found[1], count)} ({found[2]})" if found else title

    def is_a_unit(self, title: str) -> bool:
        return any(self._has("units", it) for it in (title, title.partition("[")[0], title.rpartition(" (")[0]))

    def side(self, title: str) -> str:
        """From "6 commando + 4 trooper", or from a team. A usual tactic goes without saying."""
        if given := self._given("sides", title):
            return given[0]
        squads = [_SQUAD.fullmatch(squad) for squad in re.split(r" \+ (?=[0-9]+ )", title)]
        found = _BRACKETED.fullmatch(title)
        if found and not (squads[-1] and self._has("units", squads[-1][2])) and not self._has("units", title):
            is_usual = plain_name(found[2]) in self.usual_tactics or self._is_its_own(found[1], found[2])
            return self.side(found[1]) + f" ({self.tactic(found[2])})" * (not is_usual)
        if all(squads) and not self._has("units", title):
            *more, last = (f"{it[1]} {self.unit(it[2], int(it[1]))}" for it in squads if it)
            return f"{', '.join(more)} and {last}" if more else last
        if self.is_a_unit(title):
            return self.unit(title)
        return "".join(self._name("sides", team) for team in re.split("(, | or | and )", title))

    def fight(self, key: str) -> str:
        """A matchup, a scenario or a run; or a bout that has no name, as "3 naught v 8 commando"."""
        if given := self._given("matchups", key) or self._given("scenarios", key):
            return given[0]
        if any(self._has(section, key) for section in ("matchups", "scenarios", "runs")):
            return spoken(key)
        if " v " in key:
            return " against ".join(map(self.side, key.split(" v ")))
        found = _BRACKETED.fullmatch(key)
        return f"{self.fight(found[1])} ({found[2]})" if found else spoken(key)

    def tactic(self, title: str) -> str:
        """With any weights that follow it, as in "rush, cover=2"."""
        key, *weights = title.split(", ")
        return ", ".join([self._name("tactics", key), *map(spoken, weights)]).replace("=", " ")

    def ability(self, key: str) -> str:
        return self._name("abilities", key)

    def weapon(self, key: str) -> str:
        return self._name("weapons", key)

    def measure(self, key: str) -> str:
        return self._name("measures", key)

    def stat(self, path: str) -> str:
        """Any path that `--set` takes: "naught.armour" is "Tedd-naught armour". A ruling's is its question."""
        if self._has("rulings", path):
            return self.question(path)
        letter, _, rest = path.partition(".")
        if letter in _PLACES and rest and (not self._has("units", letter) or self._unit_in(rest)):
            return f"{self.stat(rest)} ({_PLACES[letter]} side)"
        unit = self._unit_in(path)
        parts = path.removeprefix(f"{unit}." if unit else "").split(".")
        if unit and parts == ["count"]:
            return HEAD_COUNT + self.unit(unit, 2)
        if parts[-2:-1] == ["steps"]:
            parts[-1] = _AMOUNTS.get(parts[-1], parts[-1])
        words = [part for part in parts[:-1] if part not in _SECTIONS] + parts[-1:]
        if len(words) > 2 and words[-2] == "costs":
            words[-2:] = [words[-1], "cost"]
        place = f" (number {words.pop()})" if words[1:] and words[-1].isdigit() else ""
        said = ["usual" if word == "defaults" else self.word(word) for word in words]
        return " ".join([*([self.unit(unit)] if unit else []), *said]) + place

    def setting(self, path: str, value: object) -> str:
        """One thing at one value, to follow "if" or "when": "Tedd-naught armour is 5"."""
        if self._has("rulings", path):
            return self.choice(path, value)
        name = self.stat(path)
        return f"{'the ' * name.startswith(HEAD_COUNT)}{name} is {self.value(path, value)}"

    def value(self, path: str, value: object) -> str:
        """One of the values that a path can have, where the path is named beside it."""
        if self._has("rulings", path):
            return self.answer(path, value)
        text = _as_text(value)
        return self.tactic(text) if path.endswith(".tactic") else spoken(text) if text.isidentifier() else text

    def question(self, ruling: str) -> str:
        given = found_at(self._tables, (NAMES, "rulings", plain_name(ruling), "question"))
        return given if isinstance(given, str) and given else spoken(ruling)

    def answer(self, ruling: str, value: object) -> str:
        text = _as_text(value)
        given = found_at(self._tables, (NAMES, "rulings", plain_name(ruling), "answers", plain_name(text)))
        return given if isinstance(given, str) and given else {"true": "yes", "false": "no"}.get(text, spoken(text))

    def choice(self, ruling: str, value: object) -> str:
        """A ruling settled one way, to follow "if": "a Tedd-naught loses a leg on any hit"."""
        question, answer = self.question(ruling), self.answer(ruling, value)
        if answer != spoken(_as_text(value)) and len(answer.split()) >= _STATEMENT:
            return answer
        if question != spoken(ruling):
            return f'the answer to "{question}" is "{answer}"'
        return f'"{question}" is ' + {"yes": "on", "no": "off"}.get(
            answer, answer if answer.isdigit() else f'"{answer}"'
        )

    @property
    def usual_tactics(self) -> set[str]:
        """For each scenario: the tactic that it gives to all, or else the first that is written or built in."""
        tactics, scenarios = (self._tables.get(it) for it in ("tactics", "scenarios"))
        rows = list(scenarios.values()) if isinstance(scenarios, Mapping) else []
        built_in = "mission" if any(found_at(row, ("objectives",)) for row in rows) else "advance"
        first = str(next(iter(tactics))) if isinstance(tactics, Mapping) and tactics else built_in
        given = (found_at(row, ("tactics",)) for row in rows or [{}])
        return {
            plain_name(str(it[0])) if isinstance(it, list) and len(set(map(str, it))) == 1 else first for it in given
        }

    def _is_its_own(self, team: str, tactic: str) -> bool:
        """Whether a scenario gives that team that tactic."""
        scenarios = self._tables.get("scenarios")
        rows = scenarios.values() if isinstance(scenarios, Mapping) else ()
        return any(
            (plain_name(team), plain_name(tactic)) in zip(teams, tactics, strict=False)
            for teams, tactics in ((found_at(row, ("teams",)), found_at(row, ("tactics",))) for row in rows)
            if isinstance(teams, Mapping) and isinstance(tactics, list)
        )

    def word(self, key: str) -> str:
        """One part of a path. A stat of a letter or two, such as a sheet's WS, would be lost in a sentence."""
        for kind in ("stats", "abilities", "weapons"):
            if given := self._given(kind, key):
                return given[0]
        return key.upper() if len(key) <= 2 and key != "x" else spoken(key)

    def _unit_in(self, path: str) -> str:
        """That which it starts with. A unit's name may have dots in it."""
        heads = (path[:cut] for cut in reversed(range(len(path))) if path[cut] == ".")
        return next((head for head in heads if self._has("units", head.partition("[")[0])), "")

    def _has(self, section: str, key: str) -> bool:
        places = (section, plain_name(key)), ("skirmish", section, plain_name(key))
        return any(found_at(self._tables, place) is not None for place in places)

    def _given(self, kind: str, key: str) -> list[str]:
        given = found_at(self._tables, (NAMES, kind, plain_name(key)))
        return [it for it in (given if isinstance(given, list) else [given]) if isinstance(it, str) and it]

    def _name(self, kind: str, key: str) -> str:
        return next(iter(self._given(kind, key)), spoken(key))


def _given_as(value: str) -> str:
    """A stat that is set by a test, as in `marksman = d6 == 6`, is had if that passes."""
    return f"if {value.replace('==', 'is')}" if re.fullmatch(r"\w+ == \w+", value) else spoken(value)


def _as_text(value: object) -> str:
    return (
        str(value).lower() if isinstance(value, bool) else f"{value:.12g}" if isinstance(value, float) else str(value)
    )
