"""The game's rules as read from the file, the figures on the table, and what each name in a formula means."""

import re
from dataclasses import dataclass, field, replace
from types import SimpleNamespace

from referee.dice import own_die, packets, single, value, work_out
from referee.syntax import parse, plain

MEASURES = ("dead", "fled", "attacks", "dealt", "wasted", "taken", "healed")


def tidy(table):
    return {plain(key): entry for key, entry in table.items()}


def flat_steps(steps):
    """Steps in order, with `gives = {scared = ...}` spelt as `gives.scared`."""
    flat = {}
    for name, step in tidy(steps).items():
        parts = {f"{name}.{key}": part for key, part in tidy(step).items()} if isinstance(step, dict) else {name: step}
        flat |= {key: parse(part) for key, part in parts.items()}
    return flat


class Rules:
    def __init__(self, file, rulings):
        def rows(key):
            return {name: tidy(row) for name, row in tidy(file.get(key, {})).items()}

        self.units, self.weapons, self.counters = rows("units"), rows("weapons"), rows("counters")
        self.defaults, self.dice, self.tables = (tidy(file.get(key, {})) for key in ("defaults", "dice", "tables"))
        for weapon in self.weapons.values():
            for tag in map(plain, weapon.get("tags", [])):
                weapon[tag] = 1
                self.defaults.setdefault(tag, 0)
        self.bout, self.answer = file.get("bout", {}), file.get("answer", {})
        self.attacks = {name: flat_steps(steps) for name, steps in rows("attacks").items()}
        self.attack, self.turn_start, self.round_end = (
            flat_steps(file.get(key, {})) for key in ("attack", "turn_start", "round_end")
        )
        self.effects = [(name, tidy(row["effects"])) for name, row in self.counters.items() if "effects" in row]
        self.labels = {*self.units, *(plain(tag) for unit in self.units.values() for tag in unit.get("tags", []))}
        chosen = {name: ruling["default"] for name, ruling in rows("rulings").items()} | rulings
        self.rulings = {name: plain(it) if isinstance(it, str) else parse(it)[1] for name, it in chosen.items()}


@dataclass(eq=False)
class Weapon:
    stats: dict
    steps: dict
    heals_friends: bool
    ammo: float = 0
    wait: int = 0  # turns in which it still cannot be used


@dataclass(eq=False)
class Figure:
    side: int
    squad: int  # counted through both sides
    unit: str
    stats: dict
    labels: set
    weapons: list
    counters: dict = field(default_factory=dict)
    health: int = 1
    health_left: int = 1
    fled: bool = False
    advanced: int = 0
    last_activated: int = 0

    @property
    def is_in(self):
        return self.health_left > 0 and not self.fled

    def as_it_stands(self):
        return replace(self, counters=dict(self.counters))


def squads_of(side):
    """`"2 rifle[damage=3] + 1 medic"` as (count, unit, changes) for each squad."""
    for count, unit, brackets in re.findall(r"(\d+)\s+([^+\[]+)(?:\[([^\]]*)\])?", side):
        changes = (change.partition("=") for change in brackets.split(",") if change)
        yield int(count), plain(unit), {plain(name): written.strip() or 1 for name, _, written in changes}


def new_figure(rules, side, squad, unit, changes):
    stats = {key: rules.defaults[key] for key in rules.defaults.keys() & {"weapons"}} | rules.units[unit] | changes
    labels = {unit, *map(plain, stats.get("tags", []))}
    for label in changes.keys() & rules.labels:
        labels = labels | {label} if parse(stats.pop(label))[1] else labels - {label}
    rows = [rules.weapons[plain(name)] for name in stats.get("weapons", [])] or [{}]
    weapons = [
        Weapon(
            row, rules.attacks[plain(row["uses"])] if "uses" in row else rules.attack, row.get("aims_at") == "friends"
        )
        for row in rows
    ]
    return Figure(side, squad, unit, stats, labels, weapons)


@dataclass
class Reader:
    """A formula's point of view: who reads it, at whom, with what, and after which steps."""

    fight: object
    me: Figure | None = None
    target: Figure | None = None
    weapon: Weapon | None = None
    answering: bool = False
    steps: dict = field(default_factory=dict)  # name: (value, formula)
    up_to_date: bool = False  # true for what is read of a target
    beneath: tuple = (None, 0)  # inside a stat's formula: its name, and the layers that its own name can read
    it: object = None

    def __post_init__(self):
        self.rules, self.luck = self.fight.rules, self.fight.luck

    def __call__(self, written):
        return value(parse(written), self)

    def with_it(self, it):
        return replace(self, it=it)

    def as_target(self):
        return Reader(self.fight, self.target, self.me, answering=self.answering, up_to_date=True)

    def afresh(self, tree):
        """A new roll of a formula. That of a named step uses the step's dice."""
        if tree[0] == "name" and tree[1] in self.steps:
            return self.afresh(self.steps[tree[1]][1])
        return work_out(tree, self)

    def work_through(self, steps):
        """Roll each step once, and give the results by name."""
        for name, tree in steps.items():
            self.steps[name] = (work_out(tree, self), tree)
        results = {name: result for name, (result, _) in self.steps.items()}
        return {name: packets(it) if name in ("deals", "suffers") else it for name, it in results.items()}

    def own(self):
        return self.me if self.up_to_date else self.fight.as_read(self.me)

    def layers(self, name):
        """Every formula for a stat, from the default up to the last effect."""
        rows = [self.rules.defaults, self.me.stats, self.weapon.stats if self.weapon else {}]
        rows += [effects for counter, effects in self.rules.effects if self.own().counters.get(counter)]
        given = [row[name] for row in rows if name in row]
        return [1, *given] if name == "attacks" else given

    def ever_attacks(self):
        """A weapon whose `attacks` are always 0 counts as no weapon."""
        boosted = any("attacks" in effects for _, effects in self.rules.effects)
        return boosted or self.layers("attacks")[-1] not in (0, "0")

    def stat(self, name, otherwise=None):
        layers = self.layers(name)
        if self.beneath[0] == name:
            layers = layers[: self.beneath[1]]
        if not layers:
            return otherwise
        tree = parse(layers[-1])
        if tree[0] == "value":
            return tree[1]
        return work_out(tree, replace(self, steps={}, beneath=(name, len(layers) - 1)))

    def number(self, name, otherwise):
        return single(self.stat(name, otherwise))

    def read(self, name):
        if name in self.steps:
            return self.steps[name][0]
        if name == "it":
            return self.it
        if self.me:
            if name == "health":
                return self.me.health
            if name in self.rules.counters:
                return self.own().counters[name]
            if (stat := self.stat(name)) is not None:
                return stat
            if name in self.rules.labels:
                return int(name in self.me.labels)
        if name in self.rules.rulings:
            return self.rules.rulings[name]
        if name in self.rules.dice:
            return own_die(self.rules.dice[name], self.luck)
        return BUILT_IN[name](self)

    def still_in(self, side):
        return [figure for figure in self.fight.sides[side] if self.fight.as_read(figure).is_in]

    def head_count(self, side, label=None):
        return sum(label is None or label in figure.labels for figure in self.still_in(side))

    def losses(self):
        return len(self.fight.sides[self.me.side]) - self.head_count(self.me.side)

    def place(self):
        side = self.fight.sides[self.me.side]
        so_far = side[: side.index(self.me) + 1]
        return sum(figure.unit == self.me.unit and self.fight.as_read(figure).is_in for figure in so_far)


BUILT_IN = {
    "range": lambda reader: reader.fight.distance(reader.me, reader.target),
    "round": lambda reader: reader.fight.round,
    "health_left": lambda reader: reader.own().health_left,
    "unit": lambda reader: reader.me.unit,
    "allies": lambda reader: reader.head_count(reader.me.side),
    "enemies": lambda reader: reader.head_count(1 - reader.me.side),
    "losses": Reader.losses,
    "new_losses": lambda reader: reader.losses() - reader.fight.earlier_losses[reader.me.side],
    "place": Reader.place,
    "attacking": lambda reader: int(reader.me.side == 0),
    "defending": lambda reader: int(reader.me.side == 1),
    "answering": lambda reader: int(reader.answering),
}


def roll(formula, luck, file=None):
    """One roll of a formula by itself, with the dice, tables and rulings of a game file if one is given."""
    return Reader(SimpleNamespace(rules=Rules(file or {}, {}), luck=luck))(formula)
