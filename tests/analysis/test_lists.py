"""Factions, list rules and upgrades: how they are read and played, and that every list that is drawn is legal."""

from collections import Counter
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from judges import ROOT
from planted_factions import auction

import fairfight as ff
from fairfight.analysis.lists import choosing
from fairfight.analysis.lists.arena import ListArena
from fairfight.analysis.lists.armies import Pick, spent
from fairfight.analysis.lists.drawing import Drawer
from fairfight.analysis.matchups.camps import Camps
from fairfight.analysis.matchups.fixtures import cast
from fairfight.analysis.playing.sampling import Sampling
from fairfight.analysis.questions.cost.prices import prices
from fairfight.sim.gamefile.sides import read_side
from fairfight.sim.loading import load, loads
from fairfight.sim.matchups.engines import bout, warnings_of
from fairfight.sim.matchups.skirmish import Skirmish

SHEET = load(ROOT / "tests" / "fixtures" / "format1_added" / "factions.toml")
ARENA = ListArena(choosing.catalogue_of(SHEET, choosing.units_for_lists(SHEET, [])), Sampling())
COSTS = choosing.file_costs(ARENA.catalogue)
PRICES = {"captain": 30, "trooper": 8, "archer": 10, "chief": 35, "drill": 1, "flag": 5, "mauls": 2}
GAME = """format = 1
attack.deals = "damage"
bout.rounds = 1
weapons = { fist = {}, axe = { damage = "damage + 10" } }
defaults = { health = 100, damage = 1, cost = 10, weapons = ["fist"] }
units = { boss = { tags = ["leader"], cost = 20 }, orc = {}, elf = {}, ogre = {}, post = { attacks = 0 } }
abilities.rage = { on = "always", effects.damage = "2 * damage" }
factions.horde = { units = ["boss", "orc", "ogre"], abilities = ["rage"] }
factions.court.units = ["elf", "ogre", "post"]
upgrades.sharp = { damage = "damage + 2", slot = "arms" }
upgrades.axes = { weapons = ["axe"], replaces = ["fist"], units = ["court"], slot = "arms" }
upgrades.fury = { abilities = ["rage"] }
upgrades.big = { health = "health + 5" }
"""


def assert_legal(army, budget):
    """By the fixture's rules, as they read."""
    squads = ARENA.catalogue.side(army).squads
    units, faction = Counter(it.unit for it in squads), army[0].faction
    assert sum(it.count * sum(PRICES[name] for name in (it.unit, *it.upgrades)) for it in squads) <= budget + 1e-6
    assert set(units) <= {"guard": {"captain", "trooper", "archer"}, "horde": {"chief", "trooper"}}[faction]
    assert 3 <= sum(it.count for it in squads) <= 12 and len(squads) <= 4
    assert units["captain"] + units["chief"] == 1 and units["trooper"] <= 2 and units["archer"] >= (faction == "guard")
    for squad in squads:
        assert squad.count in {"trooper": (2, 4, 6), "archer": (2,)}.get(squad.unit, (1,))
        allowed = {"trooper": [(), ("drill",), ("mauls",)], "archer": [(), ("drill",)]}.get(squad.unit, [(), ("flag",)])
        assert squad.upgrades in allowed


@given(st.integers(0, 1), st.floats(51, 200), st.integers(0, 999), st.sampled_from([None, *range(7)]))
def test_every_list_that_is_drawn_or_changed_is_legal(faction, budget, seed, having):
    drawer = Drawer(ARENA.musters[faction], COSTS, Random(seed))
    assert_legal(army := drawer.draw(budget, having), budget)
    for _ in range(5):
        assert_legal(army := drawer.near(army, budget) or army, budget)


def test_lists_differ_and_spend_their_points():
    armies = [ARENA.random_army(COSTS, 100) for _ in range(100)]
    assert len({tuple(sorted(army)) for army in armies}) > 20
    assert sum(spent(army, COSTS) >= 90 for army in armies) >= 90


def test_a_rule_that_chance_seldom_meets_is_still_met():
    """Only nine mice and one upgraded ox are ten figures for 39 points."""
    units = {"mouse": (1, 1), "ox": (25, 1), **{f"cat_{n}": (2, 1) for n in range(12)}}
    game = loads(
        auction(units, 'lists = { figures = 10, takes.yoke = 1 }\nupgrades.yoke = { cost = 5, units = ["ox"] }')
    )
    arena = ListArena(choosing.catalogue_of(game, list(units)), Sampling())
    army = arena.random_army(choosing.file_costs(arena.catalogue), 39)
    assert arena.catalogue.name(tuple(sorted(army))) == "9 mouse + 1 ox[yoke]"


@pytest.mark.parametrize(
    ("side", "damage"),
    [
        ("elf", 1),
        ("elf[sharp]", 3),
        ("elf[axes]", 11),
        ("elf[Fury, sharp]", 6),
        ("elf[sharp, damage=7]", 7),
        ("orc", 2),
        ("orc[sharp]", 6),
        ("ogre", 1),
    ],
)
def test_upgrades_and_a_factions_abilities_are_played(side, damage):
    assert bout(loads(GAME), side, "post").exact().squads[0, 3] == damage


def test_an_upgrade_can_add_health():
    game = loads(GAME).changed("elf.damage", 102)
    assert [bout(game, "elf", it).exact().wins[0] for it in ("post", "post[big]")] == [1, 0]


def test_a_shared_unit_has_the_abilities_of_the_faction_that_fields_it():
    arena = ListArena(choosing.catalogue_of(loads(GAME), ["ogre", "post"]), Sampling())
    fights = (arena.fight((Pick(0, 1, (), faction),), (Pick(1, 1, (), "court"),)) for faction in ("horde", "court"))
    assert [it.exact().squads[0, 3] for it in fights] == [2, 1]


def test_a_sheet_gives_factions_and_upgrades():
    assert SHEET.factions.for_players == {"guard": ("captain", "trooper", "archer"), "horde": ("trooper", "chief")}
    assert dict(zip(map(str.lower, ARENA.catalogue.labels), COSTS, strict=True)) == PRICES
    dealt = [
        bout(SHEET.changed("bout.rounds", 1), it, "ghost[attacks=0]").exact().wins[0]
        for it in ("archer", "archer[drill]")
    ]
    assert dealt == pytest.approx([2 / 6, 3 / 6])
    assert warnings_of(SHEET) == []


def test_they_are_read_back_in_sentences():
    tables = ff.Game(SHEET).show().tables
    assert tables["factions"]["rules"][0] == (
        "A list has at most 100 points, exactly 1 leader, at most 1 flag, at least 1 archer, at most 4 squads and 3 to "
        "12 figures. It may take Captain once. It may take Trooper up to 2 times, in squads of 2, 4 or 6. "
        "It may take Archer up to 3 times, in squads of 2. Each of its figures has tough(2). They stand together."
    )
    assert tables["factions"]["rules"][2] == "The game plays it, against all the players."
    rules = dict(zip(tables["upgrades"]["upgrade"], tables["upgrades"]["rule"], strict=True))
    assert rules["mauls"] == "Any trooper may take it, but not with Drill. It gains maul; it loses its club."


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('factions.sea.units = ["ork"]', r'factions.sea.units: there is no unit "ork"\nDid you mean "orc"'),
        ("factions.sea = {}", "this faction has no units"),
        ("lists.takes.leeder = 1", r'takes.leeder: there is no unit, tag, faction or upgrade "leeder"\n.*"leader"'),
        ('lists.figures = "lots"', "not a whole number, or a band"),
        ('lists.squads = "5..2"', "not a whole number, or a band"),
        ("lists.points = 0", "above 0"),
        ('lists.copies = "limit"', '"limit"'),
        ('upgrades.hat = { units = ["wizard"] }', 'no unit, tag or faction "wizard"'),
        ('upgrades.hat = { weapons = ["wand"] }', 'no weapon "wand"'),
        ("upgrades.hat.cost = -1", "at least 0"),
        ("upgrades.damage.cost = 1", "has this name"),
        ("lists = { smallest = 3, largest = 2 }", "at least 3 figures, and so cannot have at most 2"),
        ("lists.takes.leader = 1", r"takes.leader: no list of court can have exactly 1 leader\nIt has no such unit"),
        (
            'factions.horde.takes.leader = 2\nlists = { copies = 1, figures = "..9" }',
            r"no list of horde can have exactly 2 leader and at most 1 boss\nLoosen one",
        ),
        ("lists = { figures = 5, smallest = 2 }", r"no list of horde can have exactly 5 figures\n.*sizes of squad"),
        (
            'factions.horde.takes.leader = 1\nlists = { points = 39, figures = "3.." }',
            r"lists.points: 39 points buy no legal list of horde\nThe cheapest is 1 boss \+ .*, at 40",
        ),
    ],
)
def test_a_bad_rule_or_budget_is_named(line, message):
    horde = 'factions.horde = { units = ["boss", "orc", "ogre"], abilities = ["rage"] }'
    text = GAME.replace(horde, 'factions.horde.units = ["boss", "orc", "ogre"]') + line
    with pytest.raises(ff.InputError, match=message):
        ff.Game(loads(text)).validate(progress=False)


@pytest.mark.parametrize(
    ("side", "message"),
    [
        ("orc[axes]", "orc cannot take axes\nIt is for court"),
        ("elf[axes, sharp]", "share a slot"),
        ("elf[sharpe]", '"sharp"'),
    ],
)
def test_a_side_cannot_take_what_no_list_could(side, message):
    with pytest.raises(ff.InputError, match=message):
        read_side(loads(GAME), side)


def test_what_no_list_can_use_draws_a_warning():
    text = GAME.replace("orc = {}", "orc = {}, imp = { cost = 3 }") + "upgrades.hat.cost = 1"
    causes = [it.cause for it in warnings_of(loads(text)) if "tag" not in it.cause]
    assert causes == ["this unit has a cost but is in no faction, so no list has it", "this upgrade changes nothing"]


def test_a_list_takes_the_typed_armys_spots_and_leaves_its_structures():
    game = load("teddies")
    fight = Skirmish(game, "two_bases", lists=(read_side(game, "2 naught"), read_side(game, "60 trooper")))
    assert [[(it.unit, it.count) for it in side.squads][1:] for side in fight.sides] == [
        [("tower", 4), ("donut", 4)]
    ] * 2
    typed = {at for squad in Skirmish(game, "two_bases").packed.deployed[:5] for at in squad}
    few, _, _, many, *_ = fight.packed.deployed
    assert set(few) < typed < set(many) and len(set(many)) == 60


def test_on_a_grid_extra_figures_keep_out_of_walls():
    game = load(ROOT / "examples" / "dungeon.toml")
    fight = Skirmish(game, "crypt", lists=(read_side(game, "14 ghoul"), read_side(game, "1 lich")))
    rocks = [patch for patch in fight.board.patches if patch.name == "rock"]
    assert len(spots := set(fight.packed.deployed[0])) == 14
    assert not [at for at in spots if any(rock.holds(*at) for rock in rocks)]


def test_only_units_of_one_faction_and_role_stand_in_for_each_other():
    camps = Camps(load(ROOT / "examples" / "warbands.toml"))
    pairs = [("hound", "stalker"), ("sellsword", "thrall"), ("hound", "thrall"), ("alpha", "hound")]
    assert [camps.stands_in(*pair) for pair in pairs] == [True, True, False, False]


def test_which_games_are_co_operative():
    heroes = {
        it.stem: sorted(Camps(load(it)).heroes)
        for it in Path(ROOT / "examples").glob("*.toml")
        if "scenarios" in it.read_text("utf-8")
    }
    assert {name: it for name, it in heroes.items() if it} == {
        "dungeon": ["knight", "mystic", "priest", "ranger"],
        "adventuring_day": ["cleric", "fighter", "rogue", "wizard"],
    }
    camps = Camps(SHEET)
    assert (camps.can_meet("chief", "ghost"), camps.can_meet("chief", "captain")) == (True, False)


SERGEANTS = ROOT / "tests" / "fixtures" / "format1_added" / "sergeants.toml"


class Bar:
    def __init__(self):
        self.expected, self.done = [], 0

    def expect(self, games):
        self.expected.append(games)

    def advance(self, games):
        self.done += games


def test_a_price_list_has_whole_squads_and_one_stretch_of_progress():
    """The units that no faction has are too many to price, and must not stop it."""
    text = SERGEANTS.read_text(encoding="utf-8")
    bench = "".join(f"[units.spare_{n}]\ncost = 1\n" for n in range(100))
    game, bar = loads(f'{text}[factions.all]\nunits = ["pike", "knight"]\n{bench}'), Bar()
    answer = prices(game, Sampling(n=20, progress=bar), thorough=False, brief=True)
    pike, knight = answer.tables["price_list"].records()
    assert (pike["side"], pike["cost"], knight["side"], knight["cost"]) == ("2 pike + 1 sergeant", 10, "1 knight", 8)
    each = dict(zip(answer.table["unit"], answer.table["fair_cost"], strict=True))
    assert each.keys() == {"pike", "knight"} and pike["fair_cost"].value == pytest.approx(3 * each["pike"].value)
    assert bar.expected[0] >= (12 + 12 + 40) * 20 and bar.done == sum(bar.expected)
    assert cast(game) == ["pike", "sergeant", "knight"] and not warnings_of(game)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("'pike'", "'pikes'", 'no unit "pikes"'),
        ("'pike'", "'sergeant'", "not bought alone either"),
        ("points = 30", "smallest = 1", "needs one more"),
    ],
)
def test_a_sergeant_needs_a_squad(old, new, said):
    with pytest.raises(ff.InputError, match=said):
        ff.Game(loads(SERGEANTS.read_text(encoding="utf-8").replace(old, new))).validate()


def test_a_sheets_upgrades_may_list_their_units_and_near_twins_are_told(tmp_path):
    rows = "Name,Faction,Cost,Health\nPike,T'au,5,1\nBow,Elves,5,1\nLord,Elves.,9,2\n\n"
    (tmp_path / "a.csv").write_text(
        f"{rows}Upgrade,Cost,Units,Slot,Health\nMail,1,Pike,body,+1\nFur,1,Bow,body.,+1\n", encoding="utf-8"
    )
    text = 'format = 1\nattack.deals = 1\nsheet = { file = "a.csv", upgrades = true }\nfactions."T\'au".units = ["Bow"]'
    (tmp_path / "a.toml").write_text(text, encoding="utf-8")
    game = load(tmp_path / "a.toml")
    assert [*game.file.units] == ["pike", "bow", "lord"] and game.factions.upgrades_for("pike") == ["mail"]
    assert {it.cause for it in warnings_of(game)} == {
        '"T\'au" and "Tau" are two factions',
        '"Elves" and "Elves." are two factions',
        '"body" and "body." are two slots',
    }
