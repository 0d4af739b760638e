"""The attacks that an import writes, against odds worked by hand."""

import re
from pathlib import Path
from types import SimpleNamespace

import pytest
from other_formats import (
    BITE,
    SPIT,
    Imported,
    blade,
    body,
    chosen,
    fighter,
    forge_unit,
    forge_weapon,
    gun,
    monster,
    profile,
    roster,
)

from fairfight._importing.systems import stat_blocks
from fairfight.analysis.matchups.stats import unit_stats
from fairfight.sim.loading import loads
from fairfight.sim.matchups.engines import bout
from fairfight.sim.odds import volley_odds


def volley(made, first, second, distance):
    return volley_odds(bout(made.inner, first, second, distance))


def damage(made, first, second, distance):
    return sum(harm * chance for harm, chance in volley(made, first, second, distance).damage.items())


def model(name, *profiles, **more):
    return chosen(name, "model", profiles=profiles, **more)


def said(text):
    return profile("Ward", "Abilities", Description=text)


GUNS = [
    *("Plain", "Lethal Hits", "Sustained Hits 2", "Lethal Hits, Sustained Hits 1", "Devastating Wounds", "Twin-linked"),
    *("Anti-Infantry 2+, Devastating Wounds", "Anti-Vehicle 2+", "Torrent, Lethal Hits", "Melta 2", "Rapid Fire 1"),
    *("Heavy", "Blast", "Pistol", "Lethal Hits, Devastating Wounds"),
]


@pytest.fixture(scope="module")
def forty(tmp_path_factory):
    units = [
        *(model(name, body(name), gun(name, name)) for name in GUNS),
        *(model(f"S{strength}", body("S"), gun("Gun", S=strength)) for strength in (2, 3, 5, 8)),
        model("Tank", body("Tank"), gun("Gun"), keywords=["Vehicle"]),
        model("Turret", body("Turret", M="-"), gun("Gun")),
        model(
            "Officer",
            body("O", M="-"),
            gun("Gun"),
            gun("Pistol", "Pistol"),
            blade("Sword"),
            blade("Tail", "Extra Attacks"),
        ),
        model("Brawler", body("Brawler"), gun("Gun"), blade("Maul", A=6)),
        model("Post", body("Post", W=12), keywords=["Infantry"]),
        model("Bomb", body("Bomb", W=1), rules=["Deadly Demise 2"]),
        *(model(rule, body(rule), rules=[rule]) for rule in ("Feel No Pain 5+", "Stealth", "Lone Operative")),
        model("Warded", body("Warded"), said("This model has a 3+ invulnerable save.")),
        model(
            "Screened", body("Screened", SV="6+"), said("This model has a 3+ invulnerable save against ranged attacks.")
        ),
        model("Fickle", body("Fickle"), said("While it sings, this model has a 3+ invulnerable save.")),
    ]
    return Imported(tmp_path_factory.mktemp("forty"), {"a.json": roster(*units)})


# The plain gun hits 4 times in 6, wounds 1 in 2, and gets past the save 1 in 2.
@pytest.mark.parametrize(
    ("first", "second", "distance", "mean"),
    [
        ("Plain", "Post", 12, 1 / 6),
        *((f"S{strength}", "Post", 12, 2 / 3 * n / 6 / 2) for strength, n in [(2, 1), (3, 2), (5, 4), (8, 5)]),
        ("Lethal Hits", "Post", 12, (1 / 6 + 3 / 6 / 2) / 2),
        ("Sustained Hits 2", "Post", 12, (4 / 6 + 2 / 6) / 4),
        ("Lethal Hits, Sustained Hits 1", "Post", 12, (1 / 6 + 4 / 6 / 2) / 2),
        ("Devastating Wounds", "Post", 12, 2 / 3 * (1 / 6 + 2 / 6 / 2)),
        ("Lethal Hits, Devastating Wounds", "Post", 12, 1 / 6 / 2 + 3 / 6 * (1 / 6 + 2 / 6 / 2)),
        ("Twin-linked", "Post", 12, 2 / 3 * 3 / 4 / 2),
        ("Anti-Infantry 2+, Devastating Wounds", "Post", 12, 2 / 3 * 5 / 6),
        ("Anti-Vehicle 2+", "Post", 12, 1 / 6),
        ("Torrent, Lethal Hits", "Post", 12, 1 / 4),
        ("Melta 2", "Post", 12, 3 / 6),
        ("Melta 2", "Post", 13, 1 / 6),
        ("Rapid Fire 1", "Post", 12, 2 / 6),
        ("Rapid Fire 1", "Post", 13, 1 / 6),
        ("Heavy", "Post", 24, 5 / 6 / 4),
        ("Heavy", "Post", 26, 1 / 6),
        ("Blast", "4 Post", 12, 1 / 6),
        ("Blast", "5 Post", 12, 2 / 6),
        ("Plain", "Post", 1, 0),
        ("Pistol", "Post", 1, 1 / 6),
        ("Tank", "Post", 1, 3 / 6 / 4),
        ("Brawler", "Post", 17, 6 / 36 * 6 * (1 / 2 * 1 / 2 * 1 / 3)),  # it needs a charge of 10
        ("Officer", "Post", 12, 1 / 6),
        ("Officer", "Post", 1, 1 / 6 + 4 * (1 / 2 * 1 / 2 * 1 / 3)),
        ("Plain", "Feel No Pain 5+", 12, 1 / 6 * 2 / 3),
        ("Plain", "Stealth", 12, 3 / 6 / 4),
        ("Turret", "Lone Operative", 12, 1 / 6),
        ("Turret", "Lone Operative", 13, 0),
        ("Plain", "Warded", 12, 1 / 3 * 1 / 3),
        ("Plain", "Screened", 12, 1 / 3 * 1 / 3),
        ("Officer", "Screened[health=9]", 1, 1 / 3 * 1 / 3 + 4 * (1 / 4 * 5 / 6)),
        ("Plain", "Fickle", 12, 1 / 6),
    ],
)
def test_warhammer_40000(forty, first, second, distance, mean):
    assert damage(forty, first, second, distance) == pytest.approx(mean)


def test_each_sustained_hit_is_shrugged_off_and_given_out_by_itself(forty):
    slain = volley(forty, "Sustained Hits 2", "3 Feel No Pain 5+[health=1]", 12).slain
    assert slain[3] == pytest.approx(1 / 6 * (1 / 4 * 2 / 3) ** 3)


@pytest.mark.parametrize(("troopers", "charges"), [(1, True), (9, False)])
def test_a_squad_charges_together_if_it_fights_far_better_than_it_shoots(tmp_path, troopers, charges):
    leader = model("Leader", body("Leader"), gun("Gun"), blade("Maul", A=6))
    others = model("Trooper", body("Trooper"), gun("Gun"), blade("Knife", A=1), number=troopers)
    made = Imported(tmp_path, {"a.json": roster(chosen("Squad", "unit", parts=[leader, others]))})
    assert [unit.get("tags") == ["charges"] for unit in made.units.values()] == [charges, charges]
    assert ("shooting before it charges" in made.text) == charges


def test_deadly_demise(forty):
    assert volley(forty, "Plain", "Bomb", 6).lost[1] == pytest.approx(1 / 6 * 1 / 6)


CRITS = ["Plain", "Crit (Auto-wound)", "Crit (Mortal)", "Crit (2 Hits)", "Anti-**^^Hero^^** (+1 Rend)"]


@pytest.fixture(scope="module")
def sigmar(tmp_path_factory):
    def unit(name, *weapons, **more):
        return model(name, profile(name, "Unit", Move='5"', Health=9, Save="4+", Control=1), *weapons, **more)

    stats = {"Atk": 1, "Hit": "3+", "Wnd": "4+", "Rnd": 1, "Dmg": 2}
    units = [
        *(unit(f"u{n}", profile("Axe", "Melee Weapon", **stats, Ability=it)) for n, it in enumerate(CRITS)),
        unit("Archer", profile("Bow", "Ranged Weapon", Rng='18"', **stats, Ability="-")),
        unit("Duellist", profile("Dart", "Ranged Weapon", Rng='18"', **stats, Ability="Shoot in Combat")),
        unit(
            "Raider", profile("Bow", "Ranged Weapon", Rng='18"', **stats), profile("Axe", "Melee", **stats | {"Atk": 2})
        ),
        unit("Hero", keywords=["HERO"]),
        unit("Ghost", keywords=["WARD (5+)"]),
    ]
    return Imported(tmp_path_factory.mktemp("sigmar"), {"a.json": roster(*units)})


# The axe hits 4 times in 6, wounds 1 in 2, gets past the save 2 in 3, and deals 2.
@pytest.mark.parametrize(
    ("first", "second", "distance", "mean"),
    [
        ("u0", "Hero", 3, 4 / 9),
        ("u1", "Hero", 3, (1 / 6 + 3 / 6 / 2) * 4 / 3),
        ("u2", "Hero", 3, 2 / 6 + 3 / 6 / 2 * 4 / 3),
        ("u3", "Hero", 3, 5 / 6 / 2 * 4 / 3),
        ("u4", "Hero", 3, 1 / 3 * 5 / 6 * 2),
        ("u4", "u0", 3, 4 / 9),
        ("u2", "Ghost", 3, (2 / 6 + 3 / 6 / 2 * 4 / 3) * 2 / 3),
        ("u0", "Hero", 18, 6 / 36 * 4 / 9),  # it needs a charge of 10
        ("Raider", "Hero", 18, 6 / 36 * 2 * 4 / 9),
        ("Archer", "Hero", 4, 4 / 9),
        ("Archer", "Hero", 3, 0),
        ("Duellist", "Hero", 3, 4 / 9),
    ],
)
def test_age_of_sigmar(sigmar, first, second, distance, mean):
    assert damage(sigmar, first, second, distance) == pytest.approx(mean)


RULES = {
    "plain": [],
    "ap": [("AP", 1)],
    "piercing": [("AP", 4)],
    "deadly": [("Deadly", 3)],
    "blast": [("Blast", 3)],
    **{name.lower(): [name] for name in ("Rending", "Bane", "Shred", "Surge", "Reliable")},
    "surging blast": [("Blast", 3), "Surge"],
}


@pytest.fixture(scope="module")
def forge(tmp_path_factory):
    units = [
        *(forge_unit(name, forge_weapon("Gun", rules=rules)) for name, rules in RULES.items()),
        forge_unit("gunner", forge_weapon("Gun"), forge_weapon("Knife", 1, 0, 3), rules=["Relentless", "Immobile"]),
        forge_unit("raider", forge_weapon("Gun"), forge_weapon("Knife", 1, 0, 3)),
        forge_unit("post", rules=[("Tough", 9)]),
        *(forge_unit(name, rules=[name]) for name in ("Regeneration", "Stealth", "Shielded")),
    ]
    return Imported(tmp_path_factory.mktemp("forge"), {"a.json": {"units": units}})


# The plain gun hits 1 time in 2, and is blocked 1 in 2.
@pytest.mark.parametrize(
    ("first", "second", "distance", "mean"),
    [
        ("plain", "post", 12, 1 / 4),
        ("ap", "post", 12, 1 / 2 * 4 / 6),
        ("piercing", "post", 12, 1 / 2 * 5 / 6),
        ("deadly", "post", 12, 3 / 4),
        ("blast", "2 post", 12, 2 / 4),
        ("blast", "4 post", 12, 3 / 4),
        ("surging blast", "4 post", 12, 4 / 6 * 3 / 2),
        ("rending", "Regeneration", 12, 2 / 6 / 2 + 1 / 6 * 5 / 6),
        ("bane", "Regeneration", 12, 1 / 2 * (1 / 2 + 1 / 6 / 2)),
        ("shred", "post", 12, 1 / 2 * 4 / 6),
        ("surge", "post", 12, 4 / 6 / 2),
        ("reliable", "post", 12, 5 / 6 / 2),
        ("gunner", "post", 10, 4 / 6 / 2),
        ("gunner", "post", 9, 1 / 4),
        ("gunner", "post", 1, 3 / 4),
        ("raider", "post", 13, 3 / 4),
        ("raider", "post", 14, 0),
        ("plain", "Regeneration", 12, 1 / 4 * 2 / 3),
        ("plain", "Stealth", 10, 2 / 6 / 2),
        ("plain", "Stealth", 9, 1 / 4),
        ("plain", "Shielded", 12, 1 / 2 * 2 / 6),
    ],
)
def test_one_page_rules(forge, first, second, distance, mean):
    assert damage(forge, first, second, distance) == pytest.approx(mean)


def test_a_deadly_wound_does_not_carry_over(forge):
    assert volley(forge, "deadly", "3 plain", 12).slain == pytest.approx({0: 3 / 4, 1: 1 / 4})


def test_warcry(tmp_path):
    fighters = [fighter("Even"), fighter("Soft", 3), fighter("Hard", 5), fighter("Bow", min_range=3, max_range=15)]
    made = Imported(tmp_path, {"a.json": fighters})
    # Two actions of three dice. A 6 deals 4, and one, two or three other faces deal 1.
    assert [damage(made, "Even", it, 1) for it in ("Hard", "Even", "Soft")] == pytest.approx([5, 6, 7])
    assert damage(made, "Even", "Even", 6) == pytest.approx(3)
    assert [damage(made, "Bow", "Even", it) for it in (2, 3)] == pytest.approx([0, 6])


JAVELIN = (
    "Melee or Ranged Weapon Attack: +4 to hit, reach 5 ft. or range 30/120 ft., one target. Hit: 3 piercing damage."
)
STING = (
    "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 1 piercing damage, and the target must make a DC 11 "
    "Constitution saving throw, taking 2 (1d4) poison damage on a failed save, or half as much damage on a "
    "successful one."
)


@pytest.fixture(scope="module")
def fifth(tmp_path_factory):
    bite, hide = {"Bite": BITE}, "cold; bludgeoning, piercing, and slashing from nonmagical attacks"
    monsters = [
        monster("Dog", bite),
        monster("Wolf", bite, {"Pack Tactics": ""}),
        monster(
            "Hound",
            {
                "Multiattack": "It makes two bite attacks.",
                "Bite": BITE.replace("damage", "damage plus 2 (1d4) fire damage"),
            },
        ),
        monster("Newer", {"Rend": "Melee Attack Roll: +4, reach 5 ft. Hit: 5 (1d6 + 2) Slashing damage."}),
        monster("Angel", bite, {"Blessed": "Its weapon attacks are magical."}),
        monster("Thrower", {"Javelin": JAVELIN}),
        monster("Wasp", {"Sting": STING}),
        monster("Newt", {"Embers (Recharge 6)": SPIT}),
        monster("Drake", {"Embers (1/Day)": SPIT}),
        monster("Post"),
        monster("Troll", traits={"Regeneration": "It regains 3 hit points at the start of its turn."}),
        monster("Wall", armor_class=30, hit_points=14),
        monster("Golem", damage_immunities=hide),
        monster("Imp", damage_immunities="fire, poison", damage_resistances="piercing"),
        monster("Tree", damage_vulnerabilities="fire", dexterity_save=5),
    ]
    return Imported(tmp_path_factory.mktemp("fifth"), {"a.json": monsters})


# The bite hits on 11 to 19 for d6 + 2, and on 20 for 2d6 + 2. Halving a total that is odd half the time loses 1/4.
BITTEN = 9 / 20 * 5.5 + 1 / 20 * 9


@pytest.mark.parametrize(
    ("first", "second", "distance", "mean"),
    [
        ("Dog", "Post", 1, BITTEN),
        ("Newer", "Post", 1, BITTEN),
        ("Dog", "Wall", 1, 9 / 20),
        ("Dog", "Imp", 1, BITTEN / 2 - 1 / 2 * 1 / 4),
        ("Dog", "Golem", 1, 0),
        ("Angel", "Golem", 1, BITTEN),
        ("Wolf", "Post", 1, BITTEN),
        ("Wolf + Post", "Post", 1, (3 / 4 - 39 / 400) * 5.5 + 39 / 400 * 9),
        ("Hound", "Post", 1, 2 * (BITTEN + 11 / 20 * 2.5)),
        ("Hound", "Tree", 1, 2 * (BITTEN + 11 / 20 * 5)),
        ("Thrower", "Post", 1, 3 / 2),
        ("Thrower", "Post", 6, 3 / 2),
        ("Thrower", "Post", 7, 3 / 4),
        ("Wasp", "Post", 1, 1 / 2 * (1 + 2.5 / 2 + 1 / 2)),
        ("Wasp", "Imp", 1, 0),
        ("Newt", "Post", 1, 21 / 2 + 10.25 / 2),
        ("Newt", "3 Post", 1, 2 * (21 / 2 + 10.25 / 2)),
        ("Newt", "Tree", 1, 2 * (21 / 4 + 10.25 * 3 / 4)),
        ("Newt", "Imp", 1, 0),
    ],
)
def test_the_fifth_edition(fifth, first, second, distance, mean):
    assert damage(fifth, first, second, distance) == pytest.approx(mean)


@pytest.mark.parametrize(("first", "uses"), [("Newt", 1 + 1 / 6), ("Drake", 1)])
def test_recharge_and_daily_uses(fifth, first, uses):
    """In two rounds, the first use always fells one post, and any second use another."""
    game = fifth.game.changed({"bout.rounds": 2, "embers.targets": 1} | {"embers_of_drake.targets": 1})
    result = game.bout(first, "2 Post[health=1]", exact=True)
    assert result.table["win"][0] == pytest.approx(uses - 1)


def test_what_a_monster_does_not_resist_is_no_stat_to_tune(fifth):
    stats = unit_stats(fifth.inner, "imp")
    assert {it for it in stats if it.startswith("resists")} == {"resists_fire", "resists_poison", "resists_piercing"}


def test_the_hero_in_the_files_comment_can_fight(fifth):
    """It hits a post on 8 to 19 for d8 + 4, and on 20 for 2d8 + 4."""
    text = Path(fifth.inner.document.paths[-1]).read_text(encoding="utf-8")
    hero, weapon = re.findall(r"^#   (\w+ += \{.*\n)", text, re.MULTILINE)
    text = text.replace("\n[units]\n", f"\n[units]\n{hero}").replace("\n[weapons]\n", f"\n[weapons]\n{weapon}")
    assert damage(SimpleNamespace(inner=loads(text)), "Wren", "Post", 1) == pytest.approx((12 * 8.5 + 13) / 20)


def test_regeneration_is_the_librarys(fifth):
    assert fifth.units["troll"]["abilities"] == ["Regeneration(3)"]


@pytest.mark.parametrize(
    ("text", "routines", "says_more"),
    [
        ("It makes three attacks: one with its bite and two with its claws.", [{"Bite": 1, "Claw": 2}], False),
        ("It makes two Claw attacks and one Bite attack.", [{"Claw": 2, "Bite": 1}], False),
        ("It makes two melee attacks or two ranged attacks.", [{"melee": 2}, {"ranged": 2}], False),
        ("It makes two claw attacks. Or it makes three with its bow.", [{"Claw": 2}, {"Bow": 3}], False),
        ("It makes two attacks, using Claw or Bow in any combination.", [{"Claw": 2}, {"Bow": 2}], False),
        ("It attacks twice.", [{"any": 2}], False),
        ("It can use its Glare. It then makes two bite attacks.", [{"Bite": 2}], True),
        ("It makes two claw attacks. If both hit, it makes one bite attack.", [{"Claw": 2}], True),
        ("It makes as many bite attacks as it likes.", [], True),
    ],
)
def test_multiattack(text, routines, says_more):
    assert stat_blocks.routines(text, ["Bite", "Claw", "Bow", "Glare"]) == (routines, says_more)


def test_what_an_attack_does_besides_damage_is_listed(tmp_path):
    actions = {"Bite": f"{BITE} The target is grappled.", "Stamp": BITE.replace("one target", "one prone creature")}
    made = Imported(tmp_path, {"a.json": [monster("Ox", actions, damage_resistances="damage from spells")]})
    assert made.left_out["units"]["ox"] == ["one of its damage resistances", "a part of its Bite", "Stamp"]


def test_an_attack_for_each_head(tmp_path):
    actions = {"Multiattack": "It makes as many bite attacks as it has heads.", "Bite": BITE}
    made = Imported(tmp_path, {"a.json": [monster("Snake", actions, {"Heads": "It has three heads."})]})
    assert (made.weapons["bite"]["attacks"], made.left_out["units"]["snake"]) == (3, ["Heads"])
