"""Small random games, made from a seed, that mix every formula function and every bout mechanic.

In the templates below, each `<kind>` is replaced by a random formula of that kind.
"""

import random
import re
from typing import NamedTuple

import tomlkit

DICE = {"fudge": [-1, 0, 1], "symbols": {"hit": 3, "eye": 2, "blank": 1}}
TABLES = {
    "bands": {"..1": 0, "2-3": "d2", "4": 1, "5+": 2},
    "grid": {"columns": ["..1", "2..3", "else"], "..2": [0, 1, "d3"], "else": [2, 0, 1]},
    "meaning": {"hit": 2, "eye": "d2", "else": 0},
}

LEAVES = {
    "number": ["d2", "d3", "d4", "d6", "fudge", "1", "2", "2d2kh1", "2d3kl1", "d(1 + 2)"],
    "pool": ["2d3", "3d2", "2d4", "3d3", "pool(3, fudge)", "(d3)d2"],
    "test": ["d6 >= 4", "d% <= 35", "chance(60%)", "d4 != 1", "chance(1 / 3)"],
    "which": ["1", "2", "it >= 3", "it < 2", "it == 2 or it == 4"],
    "symbols": ["pool(2, symbols)", "pool(3, symbols)", "pool(d3, symbols)"],
    "few": ["1", "2", "d2"],
}
BRANCHES = {
    "number": [
        *["(<number> + <number>)", "(<number> - <number>)", "(2 * <number>)", "(-<number> + 3)", "<pool>", "d3!"],
        *[
            "if(<test>, <number>, <number>)",
            "max(<number>, <number>)",
            "min(<number>, <number>, 3)",
            "abs(<number> - 2)",
        ],
        *["floor(<number> / 2)", "ceil(<number> / 3)", "round(<number> / 2)", "repeat(<few>, <number>)", "(<test>)"],
        *["count(<pool>, <which>)", "count(<pool>)", "beats(<pool>, <pool>)", "ties(<pool>, <pool>)"],
        *["sets(<pool>)", "width(<pool>)", "height(<pool>)", "count(<symbols>, 'hit')", "meaning[symbols]"],
        *["bands[<number>]", "grid[<number>, <number>]", "reroll(d4 - 1, <which>)", "explode(d4, it >= 4)"],
    ],
    "pool": [
        *["pool(<few>, <number>)", "highest(<pool>, <few>)", "lowest(<pool>, 2)", "keep(<pool>, <which>)"],
        *["convert(<pool>, <which>, 3)", "convert(<pool>, it < 3, 4, 1)", "pick(<pool>, 2, 2, 1, 3)"],
        *["join(<pool>, <number>)", "cancel(<pool>, <pool>)", "reroll(3d3, <which>)", "reroll_until(2d4, <which>)"],
        *["reroll_all(2d3, it < 4)", "explode(2d3, 3, 1)", "explode_apart(2d2, <which>, 1)"],
    ],
    "test": [
        *["<number> >= <number>", "<number> < <number>", "<number> == <number>", "<number> > 1"],
        *["(<test> and <test>)", "(<test> or <test>)", "(not <test>)", "symbols != 'blank'"],
    ],
    "symbols": [
        *["reroll(pool(2, symbols), 'blank')", "convert(<symbols>, 'eye', 'hit', 1)", "cancel(<symbols>, <symbols>)"],
        *["pick(<symbols>, 2, 'eye', 'hit')", "reroll_all(pool(2, symbols), count(it, 'hit') == 0)"],
    ],
}
READINGS = [
    *["health_left", "health - health_left", "target.health_left", "target.health", "range", "round == 2"],
    *["allies", "enemies", "allies(quick)", "enemies(bear)", "losses", "place", "attacking", "target.defending"],
    *["answering", "quick", "target.quick", "target.cat", "unit == 'ant'", "bonus", "mood == 'grim'"],
    *["new_losses", "target.new_losses", "target.losses", "target.allies", "target.enemies(quick)"],
]
WHENS = [
    *["not target.cat or enemies == 1", "range < 3", "target.health_left <= health + 1"],
    *["range != 2", "range + target.quick < 2", "range >= cost"],
]
TARGETS = ["weakest", "strongest", "most_hurt", "nearest", "listed", "-target.cost", ["target.quick", "strongest"]]


class Case(NamedTuple):
    text: str
    sides: tuple[str, str]


class Maker(random.Random):
    def __init__(self, seed):
        super().__init__(seed)
        self.number = seed

    def one(self, *choices):
        return self.choice(choices)

    def sometimes(self, chance, table):
        """Each entry of the table, with that chance."""
        return {key: entry for key, entry in table.items() if self.random() < chance}

    def formula(self, template, depth=1):
        def fill(slot):
            deeper = depth > 0 and slot[1] in BRANCHES
            return self.formula(self.choice((BRANCHES if deeper else LEAVES)[slot[1]]), depth - 1)

        return re.sub(r"<(\w+)>", fill, template)

    def unit(self, weapons):
        row = {
            "skill": self.one("d6", "d4 + 1", "d8", "d3 + d3"),
            "guard": self.one(3, 4, "4+", 5),
            "cost": self.randint(1, 3),
        }
        row["health"] = self.one(1, 2, 2, 3, 3, "d3")
        row |= self.sometimes(0.4, {"attacks": self.one(2, "d2", "d3 - 1", "1 + (health_left > 1)"), "power": 2})
        row |= self.sometimes(0.1, {"reach": self.randint(1, 3), "reload": 2, "ammo": self.randint(2, 4)})
        if weapons and self.random() < 0.8:
            row["weapons"] = self.sample(weapons, self.randint(1, len(weapons)))
        return row

    def weapon(self):
        stats = {"skill": "skill + 1", "power": self.one(2, "power + 1", "d2"), "attacks": self.one(1, 2)}
        limits = {"reach": self.randint(0, 3), "reload": self.randint(2, 3), "ammo": self.randint(1, 3)}
        return self.sometimes(0.4, stats | limits)

    def attack(self, counters):
        readings = READINGS + [prefix + name for name in counters for prefix in ("", "target.")] * 3
        roll = self.one("roll", "roll", "reroll(roll, it < 3)")
        steps = {
            "roll": "skill",
            "hit": f"{roll} + min(2, {self.choice(readings)}) > target.guard",
            "extra": f"max(0, min(2, {random_formula(self.number)}))",
        }
        damage = self.one("power", "power + extra", "extra", "each(extra, power)", "each(2, d2) + 1")
        steps["deals"] = f"if(hit, {damage}, 0)"
        steps |= self.sometimes(
            0.2,
            {
                "suffers": self.one("roll <= 2", "if(hit, 0, each(d2, 1))", "2 * (extra == 0)"),
                "heals": "hit and extra > 0",
                "mends": "roll <= 2",
                "routs": self.formula("hit and <test>", 0),
                "flees": "not hit and d4 == 1",
                "when": self.choice(WHENS),
            },
        )
        steps |= self.sometimes(0.4, {"answered": self.one("not hit", "extra == 1", "d3 > 1")})
        changes = {"gives": ("hit", "roll > 2", "extra - 1"), "gains": ("1", "not hit", "1 - extra")}
        for verb, formulas in changes.items():
            if chosen := self.sometimes(0.6, {name: self.choice(formulas) for name in counters}):
                steps[verb] = chosen
        return steps

    def counter(self):
        effects = self.one({"skill": "skill - 1"}, {"guard": "guard - 1"}, {"power": "power + 1"}, {"attacks": 2})
        ends = self.one(True, "d2 == 1", "health_left == 1")
        return self.sometimes(0.5, {"max": 2, "start": self.one(1, "d2 - 1"), "effects": effects, "ends": ends})

    def upkeep(self, counters, **more):
        cause = self.one("d3 == 1", "d2 == 1 and allies > enemies", *counters)
        steps = {"suffers": cause, "heals": "d3 == 1", "flees": "losses > 0 and d3 == 1"} | more
        if counters:
            steps["gains"] = {self.choice(counters): self.one("fudge", "-1", "d2 - 1")}
        return self.sometimes(0.4, steps)

    def order(self):
        order = self.one("alternate", "simultaneous", "strikes", "cards", "initiative", "initiative")
        bout = {"order": order}
        if order in ("alternate", "strikes"):
            bout["first"] = self.one("coin", "listed", "coin_each_round")
        if order in ("alternate", "simultaneous"):
            bout |= self.sometimes(0.4, {"activations": self.randint(1, 2)})
        if order == "cards":
            bout["cards"] = self.one("1 + quick", "cost", "health_left")
        if order == "initiative":
            bout["initiative"] = self.one("d2", "d3 + quick", "cost", "health_left + d2")
            bout["initiative_by"] = self.one("figure", "squad", "side")
            bout["initiative_each"] = self.one("bout", "round")
            bout["ties"] = self.one("coin", "reroll", "listed", "together")
        return bout

    def bout(self):
        bout = self.order() | {"rounds": self.one(3, 6, 12), "range": self.randint(0, 4)}
        bout["target"] = self.one(*TARGETS, "random", "random", "if(bonus > 0, 'strongest', 'listed')")
        if bout["order"] != "strikes":
            bout |= self.sometimes(0.4, {"weapons": "all"})
            bout |= self.sometimes(0.25 * (bout["target"] != "random"), {"aim": "all_first"})
        bout |= self.sometimes(0.5, {"excess": "spills", "move": self.one("1", "1 + quick", "d2")})
        return bout | self.sometimes(
            0.2,
            {
                "rolls": self.one("squad", "side"),
                "opening": self.one("quick", "cost > 1", "attacking"),
                "move_and_attack": False,
                "ends": self.one("d6 == 1", "d4 < round"),
            },
        )

    def game(self):
        counters = self.sample(["dazed", "angry"], self.one(0, 1, 1, 2))
        weapons = {name: self.weapon() for name in self.sample(["sling", "club", "bow"], self.one(0, 1, 2, 2))}
        file = {"format": 1, "dice": DICE, "tables": TABLES, "defaults": {"power": 1}}
        file["rulings"] = {
            "bonus": {"default": self.randint(0, 1), "choices": [0, 1], "why": "To be read."},
            "mood": {"default": self.one("grim", "merry"), "choices": ["grim", "merry"], "why": "To be read."},
        }
        if weapons and self.random() < 0.3:
            weapons["bandage"] = self.sometimes(0.5, {"ammo": 2, "reload": 2}) | {"aims_at": "friends", "uses": "aid"}
            file["attacks"] = {"aid": {"when": "target.health_left < target.health", "mends": "d2"}}
        file["units"] = {name: self.unit(list(weapons)) for name in ("ant", "bear", "cat")}
        file["units"][self.one("ant", "bear")]["tags"] = ["quick"]
        file |= {"weapons": weapons, "counters": {name: self.counter() for name in counters}}
        file |= {"attack": self.attack(counters), "bout": self.bout()}
        file |= self.sometimes(
            0.35,
            {
                "turn_start": self.upkeep(counters, skips=self.one("d3 == 1", *counters)),
                "round_end": self.upkeep(counters, flees="d3 <= new_losses"),
            },
        )
        if "answered" in file["attack"]:
            file["answer"] = self.sometimes(
                0.5, {"free": self.one(False, "quick"), "when_lost": self.one(True, "not cat"), "needs_reach": False}
            )
        return {key: part for key, part in file.items() if part}

    def side(self):
        counts = self.one([1], [2], [2], [3], [1, 1], [1, 1], [2, 1])
        units = self.sample(["ant", "bear", "cat"], len(counts))
        changes = [self.one("", "", "", "[health=2]", "[quick]", "[guard=3, power=2]") for _ in counts]
        return " + ".join(f"{count} {unit}{change}" for count, unit, change in zip(counts, units, changes, strict=True))


def random_game(seed):
    """The text of a game file, and two sides for a bout in it."""
    maker = Maker(seed)
    return Case(tomlkit.dumps(maker.game()), (maker.side(), maker.side()))


def random_formula(seed):
    """A whole-number formula that needs only `DICE` and `TABLES`. Seeds from 0 take each template in turn."""
    templates = [*BRANCHES["number"], *BRANCHES["pool"], *BRANCHES["test"]]
    templates += [f"count({template}, 'hit')" for template in BRANCHES["symbols"]]
    return Maker(seed).formula(templates[seed % len(templates)])
