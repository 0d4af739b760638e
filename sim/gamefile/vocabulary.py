"""Every formula in a game file, and the names and words that they may use."""

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property, lru_cache

from fairfight.sim.errors import InputError, Place, closest, did_you_mean, unknown
from fairfight.sim.formula.binder import Lookup
from fairfight.sim.formula.operations import FIRST_WORD
from fairfight.sim.formula.syntax import COUNTS, Formula, like_dice, plain_name
from fairfight.sim.gamefile.factions import list_rules
from fairfight.sim.gamefile.game import ENGINE_STATS, WEAPON_STATS, Game, Value
from fairfight.sim.gamefile.lookups import read_lookup
from fairfight.sim.gamefile.schema import BOUT_CHOICES, OF_EACH_UNIT, Steps

BUILT_IN = (
    *("range", "round", "health", "health_left", "unit", "allies", "enemies", "losses", "new_losses"),
    *("place", "attacking", "defending", "answering"),
)
OF_A_TABLE = (
    *("move_left", "score", "objectives", "on_objective", "acted", "card", "height", "from_home", "carrying"),
    *("carried", "neutral", "in_sight", "charged", "opposite", "obstructed"),
)
"""In a bout `in_sight` is 1, `charged` is `moved`, and the rest are 0."""
OF_A_MISSION = (*OF_A_TABLE, "moved", "squad_losses", "friendly", "itself", "won", "actions_left")
"""Built in too, unless a step has that name; but a sheet's cell that has one of these words is no formula."""
RESERVED = ("range", "health_left", "target", "it")


class Vocabulary:
    def __init__(self, game: Game) -> None:
        self.game = game

    @cached_property
    def lookups(self) -> Mapping[str, Lookup]:
        return {name: read_lookup(self.game, name) for name in self.game.file.tables}

    @cached_property
    def names(self) -> frozenset[str]:
        """All but steps."""
        game, file = self.game, self.game.file
        affected = (stat for counter in file.counters.values() for stat in counter.effects)
        kinds = (game.stat_names, game.tags, file.counters, file.units, file.rulings, file.dice, affected, BUILT_IN)
        special = game.special.abilities, game.special.decks, set(OF_A_MISSION) - self._steps_written
        return frozenset(name for names in (*kinds, *special) for name in names)

    @cached_property
    def _steps_written(self) -> frozenset[str]:
        abilities = self.game.special.abilities.values()
        lists = (*(it.named for it in self.step_lists.values()), *({**it.shared, **it.steps.named} for it in abilities))
        return frozenset(name for steps in lists for name in steps)

    def built_in(self, names: Collection[str]) -> frozenset[str]:
        """Those of these built-in names that the game has not taken for something of its own."""
        game, file = self.game, self.game.file
        own = (game.stat_names, game.tags, file.counters, file.units, file.rulings, file.dice, game.special.abilities)
        return frozenset(names).intersection(self.names).difference(*own)

    def is_own(self, name: str) -> bool:
        return name in self.names and not self.built_in(OF_A_MISSION) >= {name}

    @cached_property
    def linked(self) -> tuple[str, ...]:
        """The counters whose givers a formula asks about."""
        calls = (it for formula in self._formulas for it in formula.tree.walk() if it.kind == "call")
        asked = {it.parts[0].name for it in calls if it.name in ("gave", "got")}
        return tuple(name for name in self.game.file.counters if name in asked)

    @cached_property
    def step_lists(self) -> Mapping[tuple[str, ...], Steps]:
        file = self.game.file
        lists = {("attack",): file.attack, ("turn_start",): file.turn_start, ("round_end",): file.round_end}
        named = {("attacks", name): steps for name, steps in file.attacks.items()}
        return {key: steps for key, steps in [*lists.items(), *named.items()] if steps is not None}

    @cached_property
    def stats(self) -> list[Formula]:
        """Those that are written as formulas, and the effects of counters."""
        file = self.game.file
        rows = [
            *((key, row.stats) for key, row in self.game.rows.items()),
            *((("counters", name, "effects"), counter.effects) for name, counter in file.counters.items()),
        ]
        written = ((value, (*key, stat)) for key, stats in rows for stat, value in stats.items())
        return [self.game.formula(value, *key) for value, key in written if isinstance(value, str)]

    @cached_property
    def in_abilities(self) -> list[Formula]:
        """With the numbers that they are given, the dice of pools, and measures."""
        game, special = self.game, self.game.special
        listings: dict[tuple[str, ...], Mapping[str, Value]] = {
            **{(*key, "abilities"): listed for key, listed in special.listed.items()},
            **{("counters", name, "grants"): it.grants for name, it in game.file.counters.items()},
            **{("abilities", name, "grants"): it.grants for name, it in special.abilities.items()},
        }
        written = [
            *(
                (("abilities", name, *key), it)
                for name, row in special.abilities.items()
                for key, it in row.formulas.items()
            ),
            *(((*key, name), number) for key, listed in listings.items() for name, number in listed.items()),
            *((("pools", name, "dice"), pool.dice) for name, pool in special.pools.items()),
            *((("measures", name), measure.formula) for name, measure in special.measures.items()),
        ]
        return [game.formula(value, *key) for key, value in written if isinstance(value, str)]

    @cached_property
    def changed_by_abilities(self) -> frozenset[str]:
        """Steps and stats."""
        abilities = self.game.special.abilities.values()
        return frozenset(path.rpartition(".")[2] for it in abilities for path in (*it.changes, *it.effects))

    @cached_property
    def weapons_of_abilities(self) -> tuple[str, ...]:
        """Those that an ability attacks with, which nobody need carry."""
        return tuple(ability.weapon for ability in self.game.special.abilities.values() if ability.weapon)

    @cached_property
    def weapons_in_use(self) -> frozenset[str]:
        """Those of any unit, upgrade or ability, with "" for the plain one."""
        game = self.game
        bought = (it for upgrade in game.file.upgrades.values() for it in upgrade.weapons or ())
        return frozenset(it for unit in game.file.units for it in game.weapons(unit)).union(
            bought, self.weapons_of_abilities
        )

    @cached_property
    def step_names(self) -> frozenset[str]:
        """Of every list and every ability, with those that an ability changes."""
        lists = (*self.step_lists.values(), *(ability.steps for ability in self.game.special.abilities.values()))
        return self.changed_by_abilities.union(name for steps in lists for name in steps.named)

    @cached_property
    def abilities_measure(self) -> bool:
        """Whether a distance can matter to an ability, or to a count of figures, though no formula reads `range`."""
        nodes = (node for formula in self._formulas for node in formula.tree.walk())
        counts_near = any(it.kind == "call" and it.name in COUNTS and it.parts[1:] for it in nodes)
        return (
            counts_near
            or bool(self.built_in(("moved", "charged")) & self.mentioned)
            or any(it.reach is not None or it.area or "moved" in it.on for it in self.game.special.abilities.values())
        )

    @cached_property
    def cells(self) -> list[Formula]:
        return [cell for lookup in self.lookups.values() for row in lookup.cells for cell in row]

    def in_steps(self, key: tuple[str, ...]) -> list[Formula]:
        """Every formula of one list of steps."""
        steps, formula = self.step_lists[key], self.game.formula
        return [
            *(formula(value, *key, name) for name, value in steps.named.items()),
            *(formula(value, *key, "gives", name) for name, value in steps.gives.items()),
            *(formula(value, *key, "gains", name) for name, value in steps.gains.items()),
        ]

    @cached_property
    def read(self) -> frozenset[str]:
        """Every name that can make a difference to a bout: those in formulas, and those that the engine reads itself.

        What only a skirmish's settings read is not among them.
        """
        return self.mentioned.union(ENGINE_STATS, WEAPON_STATS, self.game.file.counters)

    @cached_property
    def mentioned(self) -> frozenset[str]:
        """The names in its formulas."""
        costs = (cost for ability in self.game.special.abilities.values() for cost in ability.costs)
        return frozenset(name for formula in self._formulas for name in formula.mentions).union(costs)

    @cached_property
    def _formulas(self) -> list[Formula]:
        steps = (formula for key in self.step_lists for formula in self.in_steps(key))
        return [*self.stats, *self.cells, *steps, *self.in_abilities, *(it for _, it in self.settings())]

    def settings(self) -> Iterator[tuple[str, Formula]]:
        """The formulas outside stats, tables and steps, each with its key's last part."""
        file = self.game.file
        written = [
            *((("bout", key), value) for key, value in file.bout if key != "target"),
            *((key, value) for values, key in dict.fromkeys(map(file.bout.target_of, (0, 1))) for value in values),
            *((("answer", key), value) for key, value in file.answer),
            *((("counters", name, "start"), counter.start) for name, counter in file.counters.items()),
            *((("counters", name, "ends"), counter.ends) for name, counter in file.counters.items()),
            *(((*key, name), getattr(it, name)) for key, it in list_rules(file).items() for name in OF_EACH_UNIT),
        ]
        for key, value in written:
            setting = key[1] if key[0] == "bout" else key[-1]
            if isinstance(value, str) and plain_name(value) not in BOUT_CHOICES.get(setting, ()):
                yield setting, self.game.formula(value, *key)

    @cached_property
    def words(self) -> Mapping[str, int]:
        """Each word's code. A word must be declared, so that a misspelt one is not silently unequal to everything."""
        file, special = self.game.file, self.game.special
        bands = (band for lookup in self.lookups.values() for band in (*lookup.rows, *lookup.columns))
        steps = (formula for key in self.step_lists for formula in self.in_steps(key))
        declared = [
            *file.units,
            *(choice for ruling in file.rulings.values() for choice in ruling.alternatives),
            *(
                it
                for die in file.dice.values()
                for face, _ in die
                for it in (face if isinstance(face, tuple) else [face])
            ),
            *(
                card
                for name, it in special.decks.items()
                for card in (*it.cards, *it.reshuffles, *special.added_cards(name))
            ),
            *(low for low, _ in bands),
            *(choice for choices in BOUT_CHOICES.values() for choice in choices),
            *(
                word
                for formula in (*self.stats, *self.cells, *steps, *self.in_abilities)
                for word in _words_given(formula)
            ),
        ]
        return {
            word: FIRST_WORD + code for code, word in enumerate(sorted({w for w in declared if isinstance(w, str)}))
        }

    def word(self, text: str, place: Place) -> int:
        if text not in self.words:
            raise unknown("word", text, self.words, place)
        return self.words[text]

    def spelt(self, code: int) -> str:
        return list(self.words)[code - FIRST_WORD]

    def lookup(self, name: str, place: Place) -> Lookup:
        if name not in self.lookups:
            raise unknown("table", name, self.lookups, place)
        return self.lookups[name]

    def check_tag(self, tag: str, place: Place) -> None:
        known = {*self.game.tags, *self.game.file.units}
        if tag not in known:
            raise unknown("tag or unit", tag, sorted(known), place)

    def unknown_name(self, name: str, also: tuple[str, ...], place: Place) -> InputError:
        if name in self.lookups:
            return InputError(f'"{name}" is a table', f"Look a value up in it: {name}[...].", place)
        if like_dice([name]) == {name}:
            return InputError(f'there is no stat or name "{name}"', f"For dice, give their number: 1{name}.", place)
        known = sorted({*self.names, *also})
        error = unknown("stat or name", name, known, place)
        if place.cell:
            return InputError(error.cause, did_you_mean(name, known) or "Write a number or dice in this cell.", place)
        if name in self.words and name not in also:
            return InputError(error.cause, f"If you mean the word, put it in single quotes: '{name}'.", place)
        if place.formula.strip().casefold() == name and not also and not closest(name, known):
            fix = f'For a word, write "\'{name}\'". For a label, write tags = ["{name}"]. For a note, use about.'
            return InputError(error.cause, fix, place)
        return error


def _words_given(formula: Formula) -> Iterator[str]:
    """The words that a formula can have as its value, as against those that it only compares with."""
    waiting = [formula.tree]
    while waiting:
        node = waiting.pop()
        if node.kind == "word":
            yield node.name
        elif node.kind == "call" and node.name == "if":
            waiting += node.parts[1:]


def vocabulary(game: Game) -> Vocabulary:
    return _vocabulary(game.original)


@lru_cache(maxsize=64)
def _vocabulary(game: Game) -> Vocabulary:
    return Vocabulary(game)
