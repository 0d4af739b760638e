"""Small random bouts with abilities, made from a seed, most of which can be solved exactly.

A game is a plain attack and a few *themes*, each of which adds one kind of special rule. Seeds take each theme in turn,
and draw the others.
"""

import random
import tomllib

import tomlkit
from random_games import Case, Maker
from umpire import typed

UNITS = ("ant", "bear", "cat")
ROUND_EVENTS = ("game_start", "round_start", "round_end")
TURN_EVENTS = ("turn_start", "turn_end")
BLOW_EVENTS = ("hurt", "destroyed", "kill", "friend_destroyed")
UNTILS = (
    *("next_turn_start", "next_turn_end", "turn_end", "hurt"),
    *("givers_next_turn_start", "givers_next_turn_end", "giver_out"),
)
HOLDERS = ("figure", "squad", "side", "game")
EFFECTS = ({"skill": "skill + 1"}, {"guard": "guard - 2"}, {"power": "power + 1"}, {"guard": "guard + 1"})
LIBRARY_RULES = """tough:2 shrug:5+ damage_reduction resistance dodge:4 shield:1 undying death_saves stealth:1 taunt
    extra_damage deadly blast:2 lifesteal poison bleed burn stun berserk rapid_fire charge cleave first_strike
    counter_attack thorns overwatch:1 last_gasp explodes leader banner:d2 fear healer potion fireball:d2 pack_tactics
    reroll_ones lucky:2 critical:4""".split()  # noqa: SIM905


class AbilityMaker(Maker):
    def __init__(self, seed):
        super().__init__(seed)
        units = {name: {"health": self.one(1, 2, 2, 3), "guard": self.one(2, 3, 3, 4)} for name in UNITS}
        units[self.choice(UNITS)]["tags"] = ["quick"]
        units[self.choice(UNITS)] |= self.sometimes(0.4, {"attacks": 2})
        self.file = {"format": 1, "defaults": {"skill": 0, "power": 1, "cost": 1}, "units": units}
        self.file["attack"] = {"roll": "d4", "hit": "roll + skill >= target.guard", "deals": "if(hit, power, 0)"}
        self.file["bout"] = self.order() | {"rounds": self.one(2, 3, 3, 4)}
        self.attack_steps, self.settings = self.file["attack"], self.file["bout"]
        self.squads = [self.one([1], [2], [2], [3], [1, 1], [1, 1], [2, 1]) for _ in range(2)]
        self.fielded = [self.sample(UNITS, len(counts)) for counts in self.squads]
        self.brackets = ""

    # Parts

    def add(self, section, name, row):
        """Put a row in the file, and give the name that it has there."""
        rows = self.file.setdefault(section, {})
        name = f"{name}_{len(rows)}" if name in rows else name
        rows[name] = row
        return name

    def unit_in_play(self):
        return self.file["units"][self.choice(self.choice(self.fielded))]

    def give(self, name, row=None, number="", to=None):
        """Write an ability, unless it is the library's, and list it for a unit that fights, or for all."""
        name = name if row is None else self.add("abilities", name, row)
        bearer = to if to is not None else self.file["defaults"] if self.random() < 0.25 else self.unit_in_play()
        if not any(it.startswith(name) for it in bearer.setdefault("abilities", [])):
            bearer["abilities"].append(f"{name}({number})" if number else name)
        return name

    def limits(self):
        """Nothing, or some `times`, a `cooldown` or a cost."""
        kind = self.one("none", "times", "times", "cooldown", "costs")
        if kind == "times":
            held = self.sometimes(0.5, {"per": self.one("game", "round"), "held_by": self.choice(HOLDERS)})
            return {"times": self.one(1, 1, 2)} | self.one(held, held, held, {"per": "turn"})
        if kind == "costs":
            mana = {"start": 2, "max": 2} | self.sometimes(0.5, {"held_by": self.choice(HOLDERS)})
            return {"costs": {self.add("counters", "mana", mana): self.one(1, 2)}}
        return {"cooldown": self.one(1, 2)} if kind == "cooldown" else {}

    def choice_of_player(self):
        advice = self.one("round > 1", "health_left < health", "target.health_left > 1", "allies <= enemies")
        return self.sometimes(0.7, {"advice": advice}) | {"optional": True} if self.random() < 0.3 else {}

    def how_many(self):
        return self.sometimes(0.6, {"targets": self.one(2, "all")})

    def harm(self):
        return {"deals": self.one("d2 - 1", "d3 == 1", 1, "each(d2, 1)", "2 * (d2 - 1)")}

    def deed(self, *aims):
        """An aim, and steps that suit it."""
        aim = self.one("self", "enemies", "enemies", "friends", "side", "squad", "everyone", *aims)
        if aim == "self":
            return {"steps": self.one({"heals": "d2 - 1"}, {"suffers": "d3 == 1"}, {"mends": 1}, {"flees": "d4 == 1"})}
        row = {"aims_at": aim} | (
            {} if aim == "other" else {"targets": "all"} if aim == "everyone" else self.how_many()
        )
        if aim in ("friends", "side", "squad"):
            row["steps"] = self.one({"mends": 1}, {"mends": "d2 - 1"}, {"deals": "d3 == 1"})
            return row | self.sometimes(0.3, {"when": "target.health_left < target.health"})
        row["steps"] = self.harm() | self.sometimes(0.15, {"suffers": "d3 == 1", "routs": "d4 == 1", "heals": 1})
        return row | self.sometimes(0.2, {"when": self.one("not target.quick", "target.health_left <= health_left")})

    def moment(self):
        return self.one(*ROUND_EVENTS, *TURN_EVENTS, "action")

    def close_from_afar(self):
        self.settings |= {"range": self.one(2, 3), "move": self.one(1, 2, "d2"), "rounds": 4}
        self.settings |= self.sometimes(0.3, {"move_and_attack": False})
        for unit in self.file["units"].values():
            unit["reach"] = self.one(0, 1, 1, 2)

    def arm(self):
        """Give a unit two weapons, and give their names."""
        limits = {"ammo": self.one(1, 2), "reload": 2}
        names = [
            self.add("weapons", "bow", {"power": 2} | self.sometimes(0.6, limits)),
            self.add("weapons", "club", {}),
        ]
        unit = self.unit_in_play()
        unit["weapons"] = names
        return unit, names

    # Themes

    def action(self):
        row = {"on": "action"} | self.deed() | self.limits() | self.choice_of_player()
        row.pop("optional", None)
        self.give("feat", row)

    def burst(self):
        row = {"on": self.moment(), "aims_at": "enemies", "targets": self.one(2, "all"), "x": 1, "tags": ["fire"]}
        row |= {"shared": {"heat": "d2 - 1 + x"}, "steps": {"deals": "if(d2 == 1, heat - 1, heat)"}} | self.limits()
        self.give("burst", row, self.one("", 2, "d2"))
        self.give("ward", {"on": "targeted", "when": "fire", "changes": {"deals": "min(1, deals)"}} | self.limits())

    def timed_event(self):
        moments = [*ROUND_EVENTS, *TURN_EVENTS]
        on = self.sample(moments, 2) if self.random() < 0.2 else self.choice(moments)
        self.give("pulse", {"on": on} | self.deed() | self.limits() | self.choice_of_player())

    def reaction(self, on):
        row = self.deed() if on == "kill" else self.deed("other", "other", "other", "other")
        if on == "hurt":
            row = self.one(row | {"times": 2}, {"aims_at": "other", "steps": {"deals": "harm > 1 or d2 == 1"}})
        self.give("spite", {"on": on} | self.limits() | row)

    def trophy(self):
        self.give("feast", {"on": "kill", "aims_at": "other", "when": "target.health > 1", "steps": {"heals": 1}})

    def movement(self):
        self.close_from_afar()
        if self.random() < 0.4:
            self.give("lunge", {"on": "moved", "aims_at": "enemies", "reach": 1, "steps": self.harm()})
        else:
            watch = self.one({"steps": self.harm()}, {"attacks": 1}, {"steps": {"skips": "d2 == 1"}})
            self.give("watch", {"on": "approached", "aims_at": "other", "reach": self.one(1, 2)} | watch)

    def extra_attacks(self):
        unit, weapons = self.arm()
        on = self.one("action", "turn_end", "hurt", "kill", "destroyed")
        row = {"on": on, "aims_at": "other" if on in ("hurt", "destroyed") else "enemies", "attacks": self.one(1, 2)}
        self.give("flurry", row | {"times": 1} | self.sometimes(0.5, {"weapon": self.choice(weapons)}), to=unit)

    def summons(self):
        row = {"on": self.one(self.moment(), "destroyed", "hurt"), "times": 1, "held_by": "side"}
        self.file["units"]["imp"] = {"guard": 2}
        self.give("call", row | {"steps": {"summons": {"imp": self.one(1, "d2 - 1", "d2")}}})

    def becomes(self):
        self.file["units"]["toad"] = {"guard": 3, "health": self.one(1, 2)}
        when = self.one({"on": "falls"}, {"on": "hurt"}, {"on": "action", "aims_at": "enemies"})
        self.give("shift", when | {"times": 1, "held_by": "side", "steps": {"becomes": {"toad": "d2 == 1"}}})

    def revives(self):
        row = {"on": self.moment(), "aims_at": "fallen", "times": 1}
        self.give("raise", row | {"steps": {"revives": self.one(1, "d2 - 1", 2)}})

    def rises(self):
        self.give("rise", {"on": "destroyed", "times": 1, "steps": {"revives": "d2 - 1"}})

    def destroys(self):
        row = {"on": self.moment(), "aims_at": "enemies", "times": 1}
        self.give("doom", row | {"steps": {"destroys": "d3 >= target.health_left + 1"}})

    def skips(self):
        row = self.one(
            {"on": "turn_start"}, {"on": "hurt", "aims_at": "other"}, {"on": "turn_end", "aims_at": "friends"}
        )
        self.give("daze", row | {"steps": {"skips": "d2 == 1"}})

    def last_stand(self):
        steps = self.one({"heals": "d2 > harm"}, {"heals": "d2 - 1"}, {"revives": "d2 - 1"})
        row = self.one({"steps": steps}, {"steps": steps}, {"aims_at": "other", "steps": self.harm()})
        self.give("grit", {"on": "falls"} | row | self.limits())

    def down(self):
        unit = self.one(self.unit_in_play(), self.file["defaults"])
        self.give("linger", {"on": "falls", "steps": {"stays_down": self.one(True, "d3 > 1")}}, to=unit)
        save = {"on": self.one("turn_start", "turn_start", "round_end"), "while_down": True}
        self.give("save", save | {"steps": {"luck": "d3", "heals": "luck == 3", "destroys": "luck == 1"}}, to=unit)
        if self.random() < 0.5:
            aid = {"on": self.moment(), "aims_at": self.one("friends", "squad", "side"), "steps": {"mends": 1}}
            self.give("aid", aid | {"when": "target.health_left == 0", "times": 1})

    def aura(self):
        aim = self.one("friends", "side", "squad", "enemies", "everyone")
        row = {"aims_at": aim, "targets": "all"} | self.sometimes(0.5, {"stacks": True})
        row |= self.sometimes(0.3, {"when": self.one("target.health_left < target.health", "health_left == health")})
        if self.random() < 0.5:
            self.give("flag", row | {"effects": self.choice(EFFECTS)})
        else:
            name = self.give("flag", row | {"x": 1, "effects": {"skill": "skill + x"}}, to=self.unit_in_play())
            self.give(name, number=2, to=self.unit_in_play())

    def trait(self):
        rage = {"when": self.one("health_left < health", "allies == 1", "round == 2"), "effects": self.choice(EFFECTS)}
        self.give("trait", self.one(rage, rage, {"x": 1, "effects": {"health": "health + x"}}))

    def granted(self):
        spite = self.add("abilities", "barbs", {"on": self.one("hurt", "destroyed"), "aims_at": "other", "x": 1})
        self.file["abilities"][spite]["steps"] = {"deals": "d3 <= x"}
        grants = [self.one(f"{spite}(2)", spite, "Shrug(4+)")]
        if self.random() < 0.5:
            self.give("blessing", {"aims_at": self.one("friends", "side"), "targets": "all", "grants": grants})
        else:
            self.attack_steps.setdefault("gains", {})[self.add("counters", "blessed", {"grants": grants})] = "hit"

    def changed_stat(self):
        on = self.one("attack", "attacked")
        changes = self.one({"target": {"guard": "target.guard - x"}}, {"power": "power + x"}, {"skill": "skill - x"})
        row = {"on": on, "x": 1, "changes": changes} | self.limits() | self.choice_of_player()
        self.give("edge", row | self.sometimes(0.3, {"when": "target.health_left == target.health"}), self.one("", 2))

    def changed_step(self):
        row = self.one(
            {"when": "roll + skill < target.guard", "changes": {"roll": "reroll(roll, it < 3)"}},
            {"changes": {"roll": "reroll(roll, 1)"}},
            {"changes": {"roll": "roll + 1", "deals": "min(1, deals)"}},
            {"when": "deals > 0", "changes": {"deals": "deals - 1"}},
            {"changes": {"deals": "deals + (roll == 4)"}},
            {"shared": {"luck": "d2"}, "changes": {"hit": "hit or luck == 1", "suffers": "suffers + (luck == 1)"}},
            {"when": "hit", "changes": {"heals": "heals + 1"}},
        )
        on = self.one("attack", "attacked", ["attack", "attacked"])
        self.give("knack", {"on": on} | row | self.limits() | self.choice_of_player())

    def changed_aim(self):
        self.give(
            "stance",
            self.one(
                {"on": "attack", "when": "target.health_left > 1", "changes": {"attacks": "attacks + 1"}},
                {"on": "attacked", "changes": {"when": "when and target.allies == 1"}},
                {"on": "attacked", "changes": {"must_target": "must_target + 1"}},
                {"on": "attack", "changes": {"must_target": "target.health_left"}},
            ),
        )

    def cancelling(self):
        hide = self.one({"on": "attacked", "changes": {"deals": "deals - x"}}, {"effects": {"guard": "guard + x"}})
        name = self.give("hide", hide | {"x": 1})
        if self.random() < 0.6:
            self.give("pierce", {"on": "attack", "changes": {"target": {name: 0}}} | self.limits())
        else:
            self.give("hush", {"aims_at": "enemies", "targets": "all", "effects": {name: 0}})

    def on_a_weapon(self):
        _, weapons = self.arm()
        row = self.one(
            {"on": "attack", "changes": {"roll": "roll + x"}},
            {"effects": {"skill": "skill + x"}},
            {"on": "kill", "steps": {"heals": "x"}},
        )
        self.give("keen", row | {"x": 1}, self.one("", 2), to=self.file["weapons"][self.choice(weapons)])

    def from_the_library(self):
        for rule in self.sample(LIBRARY_RULES, 2):
            name, _, number = rule.partition(":")
            self.give(name, number=number)
            if name in ("charge", "overwatch", "rapid_fire", "stealth"):
                self.close_from_afar()

    def altered_rule(self):
        self.give("regeneration")
        self.brackets = self.one("[regeneration=2]", "[regeneration=3]", "[regeneration=0]")
        self.give("scuttle", {"like": "dodge", "times": 1, "about": "Only once."}, "3+")

    def condition(self, until=None):
        timing = self.one(
            {"lasts": self.one(1, 2)},
            {"until": self.sample(UNTILS, 2)},
            {"ends": "d2 == 1", "ends_at": self.one("round_end", "turn_start", "turn_end")},
        )
        timing = {"until": until} if until else timing
        counter = self.add("counters", "marked", {"effects": self.choice(EFFECTS)} | timing)
        verb, aim = self.one(("gives", "enemies"), ("gives", "enemies"), ("gives", "friends"), ("gains", "self"))
        if self.random() < 0.4:
            self.give("venom", {"on": "attack", "changes": {verb: {counter: self.one("hit", "not hit")}}})
        else:
            self.give("mark", {"on": self.moment(), "aims_at": aim, "steps": {verb: {counter: "d2 - 1"}}})

    def concentration(self):
        focus = f"focus_{len(self.file.get('abilities', []))}"
        held = self.add("counters", "held", {"needs": focus, "effects": self.one({"attacks": 0}, *EFFECTS)})
        row = {"on": self.one("action", "turn_end"), "aims_at": "enemies", "costs": {focus: focus}, "cooldown": 1}
        row |= {"counters": {focus: self.sometimes(0.6, {"until": "hurt"})}}
        self.give("hold", row | {"steps": {"gains": {focus: 1}, "gives": {held: "d3 > 1"}}})

    def shared_counter(self):
        row = {"held_by": self.one("squad", "side", "game"), "max": 2, "start": self.one(0, 1, "quick")}
        counter = self.add("counters", "fury", row | self.sometimes(0.5, {"effects": self.choice(EFFECTS), "lasts": 1}))
        self.attack_steps["hit"] += f" or {self.one('', 'target.')}{counter} == 2"
        self.attack_steps.setdefault(self.one("gives", "gains"), {})[counter] = self.one("not hit", "1 - 2 * hit")

    def counting(self):
        test = self.one("health_left < health", "true", "quick or guard > 2")
        count = f"{self.one('', 'target.')}{self.one('allies', 'enemies')}({test}{self.one('', ', 1')})"
        if count.endswith(", 1)"):
            self.close_from_afar()
        self.give("pack", {"on": "attack", "changes": {"skill": f"skill + {count} - 1"}})

    def deck(self):
        row = {"cards": self.one([-1, 0, 1], [0, 2], [-2, 0, 0])} | self.sometimes(
            0.6, {"reshuffles": [1], "again": [1]}
        )
        deck = self.add("decks", "fate", row | self.sometimes(0.7, {"held_by": self.choice(HOLDERS)}))
        self.attack_steps["hit"] = f"draw({deck}) + {self.attack_steps['hit']}"
        if self.random() < 0.5:
            curse = {"on": self.moment(), "aims_at": self.one("enemies", "self"), "times": 1}
            self.give("curse", curse | {"steps": {"adds": {deck: {"3": self.one(1, 2)}}}})

    def dice_pool(self):
        pool = self.add("pools", "omens", {"dice": self.one("3d2", "2d2", "3d3"), "each": self.one("round", "game")})
        smite = {"on": self.moment(), "aims_at": "enemies", "steps": {"deals": "face - 1"}}
        aim = {"on": "attack", "changes": {"skill": "skill + face"}}
        for row in self.sample([smite, aim], self.one(1, 2)):
            self.give("omen", row | {"costs": {pool: self.one(1, 2)}})

    def symbols(self):
        die = self.add("dice", "red", [["hit", "hit"], ["hit", "surge"], []])
        dice = self.one(die, f"pool(2, {die})")
        self.give("surge", {"on": "attack", "changes": {"skill": f"skill - 1 + count({dice}, 'hit')"}})

    def who_is_hit(self):
        rules = ["weakest", "strongest", "listed", "random", "-target.guard"]
        self.settings["target"] = {"attacking": self.choice(rules), "defending": self.choice(rules)}
        self.settings |= self.sometimes(0.6, {"must_target": self.one("target.quick", "target.guard")})

    def after_roll(self):
        if self.settings["order"] != "strikes":
            self.settings |= {"aim": "after_roll"} | self.sometimes(0.5, {"given_by": "owner"})

    # The whole

    def plain_rules(self):
        """Some of the rules that need no ability, for the themes to meet."""
        self.attack_steps |= self.sometimes(0.12, {"answered": "not hit and d2 == 1", "suffers": "roll == 1"})
        if "answered" in self.attack_steps and self.random() < 0.4:
            self.attack_steps["answered"], self.file["answer"] = "hit and not answering", {"when_lost": True}
        upkeep = {
            "turn_start": self.one({"skips": "d3 == 1"}, {"suffers": "d3 == 1"}),
            "round_end": {"suffers": "d3 == 1"},
        }
        self.file |= self.sometimes(0.1, upkeep)
        self.settings |= self.sometimes(0.25, {"excess": "spills", "target": self.one("strongest", "listed", "random")})
        self.settings |= self.sometimes(0.07, {"opening": "quick", "rolls": self.one("squad", "side")})

    def case(self):
        self.plain_rules()
        themes = [THEMES[self.number % len(THEMES)], *self.sample(THEMES, self.one(1, 1, 2, 3))]
        for theme, *details in dict.fromkeys(themes):
            getattr(self, theme)(*details)
        sides = [
            " + ".join(f"{count} {unit}" for count, unit in zip(counts, units, strict=True))
            for counts, units in zip(self.squads, self.fielded, strict=True)
        ]
        return Case(tomlkit.dumps(self.file), (sides[0] + self.brackets, sides[1]))


PLAIN_THEMES = """
    action burst timed_event trophy movement extra_attacks summons becomes revives rises destroys skips last_stand
    down aura trait granted changed_stat changed_step changed_aim cancelling on_a_weapon from_the_library altered_rule
    condition concentration shared_counter counting deck dice_pool symbols who_is_hit after_roll
""".split()  # noqa: SIM905
THEMES = [
    *((theme,) for theme in PLAIN_THEMES),
    *(("reaction", on) for on in BLOW_EVENTS),
    *(("condition", until) for until in UNTILS),
]


def random_game(seed):
    """The text of a game file, and two sides for a bout in it."""
    return AbilityMaker(seed).case()


def random_table(seed, tactic):
    """A random game's first side against itself, with room to move."""
    text, (side, _) = random_game(seed)
    file, luck, grid = tomllib.loads(text), random.Random(seed), seed % 2 == 1
    bout, file["defaults"] = file.pop("bout"), file["defaults"] | {"move": 2, "reach": luck.choice([1, 3])}
    squads = [{"unit": squad, "at": [3, 2 + 3 * row]} for row, squad in enumerate(side.split(" + "))]
    kept = ("order", "initiative", "initiative_by", "initiative_each", "aim", "given_by", "must_target", "excess")
    scenario = {"map": {"size": [9, 9], "grid": grid}, "teams": 2, "army": squads, "rounds": 6}
    scenario |= {key: bout[key] for key in kept if key in bout}
    return typed(tomlkit.dumps(file | {"scenarios": {"only": scenario}}), tactic and [tactic], swap=True)
