"""A party's fights: who drops, how many monsters meet a target, and what a game master is told."""

import pytest

import fairfight as ff
from fairfight.analysis.matchups import fixtures
from fairfight.analysis.matchups.camps import Camps
from fairfight.analysis.questions.findings import findings_of
from fairfight.analysis.questions.findings.causes import why
from fairfight.analysis.report import balance, cast, duels
from fairfight.reports import drawing
from fairfight.sim.ignored.namesakes import merged_weapons
from fairfight.sim.loading import load, loads

# The troll goes first and fells the weakest hero, the imp. The priest stands it up, and the tank deals 1 a round.
PARTY = """
format = 1
attack.deals = "power"
defaults = { power = 0, reach = 9 }
bout.first = "listed"
abilities.faint = { on = "falls", steps.stays_down = true }
abilities.raise = { on = "action", aims_at = "friends", when = "target.health_left == 0", steps.mends = 1 }
abilities.roar = { on = "action", aims_at = "enemies", steps.deals = 5 }
weapons.tusk = { power = 9 }
left_out.units = { troll = ["Stench"], boar = ["Charge"] }

[units]
imp    = { health = 1, abilities = ["faint"] }
priest = { health = 5, abilities = ["faint", "raise"] }
tank   = { health = 9, power = 1, abilities = ["faint"] }
troll  = { health = 4, power = 1 }
boar   = { weapons = ["tusk"], abilities = ["roar", "faint"] }

[matchups]
bridge = { sides = ["imp + priest + tank", "troll"], win = "90%.." }
beasts = { sides = ["boar", "troll"] }
"""
ON_A_TABLE = """
[scenarios.ford]
seats = "fixed"
map = { size = [4, 3], grid = true }
teams.party.army = [{ unit = "imp", at = [1, 1] }, { unit = "priest", at = [1, 2] }, { unit = "tank", at = [1, 3] }]
teams.foe.army = [{ unit = "troll", at = [4, 2] }]
[skirmish]
first = "listed"
[tactics.cruel]
weak = 9
"""
COINS = """
format = 1
attack.deals = "d2 - 1"
bout.first = "listed"
units = { hero.health = 1, rat = { health = 1 } }
matchups.den = { sides = ["1 hero", "1 rat"], win = "BAND" }
"""


def game(text=PARTY):
    return ff.Game(loads(text))


def times_down(result):
    return result.tables["units"].set_index("unit")["times_down"].dropna().to_dict()


@pytest.mark.parametrize(
    ("ask", "times"),
    [
        (lambda: game().bout("bridge", n=4), 3),
        (lambda: game().bout("bridge", exact=True), 3),
        (lambda: game(PARTY + ON_A_TABLE).skirmish("ford", n=2), 3),
        (lambda: game(f'{PARTY}[runs.day]\nfights = ["bridge", "bridge"]').skirmish("day", n=2), 6),
    ],
    ids=["bout", "solved", "table", "run"],
)
def test_each_hero_has_its_times_down(ask, times):
    """The tank needs four blows, and the troll strikes between them."""
    result = ask()
    assert times_down(result) == {"imp": times, "priest": 0, "tank": 0}
    assert result.tables["abilities"].set_index("ability")["uses"].to_dict() == {"faint": times, "raise": times}


def test_a_fall_counts_only_if_the_figure_stays_down():
    result = game(PARTY.replace("stays_down = true", 'stays_down = "d4 == 1"')).bout("troll", "imp", exact=True)
    assert times_down(result) == {"imp": pytest.approx(1 / 4)}


def test_like_squads_share_no_count_and_a_fight_with_no_falls_has_none():
    assert times_down(game().bout("troll", "imp + imp[health=2] + tank[power=0]", n=2)) == {"tank[power=0]": 1}
    assert "times_down" not in game().bout("troll", "troll", n=2).tables["units"]


def test_a_replay_tells_each_fall_once_and_who_is_wiped_out():
    told = game().replay("bridge")
    assert sum("uses faint" in line for line in told.table["text"]) == 3
    assert told.headline.endswith("win in round 4 (the enemy is wiped out).")


@pytest.mark.parametrize(("formula", "warns"), [("losses > 0", True), ("losses > 0 or not won", False)])
def test_losses_alone_miss_a_party_that_is_all_down(formula, warns):
    text = PARTY.replace("[units]", f'measures.dies = "{formula}"\n[units]')
    assert any("leaves out those who are down" in it for it in game(text).validate().notes) == warns


@pytest.mark.parametrize(
    ("band", "said"),
    [
        ("60%..70%", "The target (wins 60% to 70%) is met if the number of rats is 1."),
        ("..20%", "The target (wins at most 20%) is met if the number of rats is 2 or 3."),
        ("90%..", "The target (wins at least 90%) is never met, and nearest if the number of rats is 1."),
    ],
)
def test_a_sweep_says_what_meets_the_matchups_band(band, said):
    """Striking first at even odds, the hero beats one rat 2/3 of the time, and two 4/7 * 1/3 = 19%."""
    swept = game(COINS.replace("BAND", band)).sweep("den", vary="rat.count=1..3", exact=True)
    assert swept.headline.endswith(said)


def test_a_sweep_of_an_even_fight_keeps_its_headline_and_its_plot_shades_the_band():
    swept = game(COINS.replace("BAND", "45%..67%")).sweep("den", vary="rat.count=1..2", n=40)
    assert "most even" in swept.headline and any("may be met if the number of rats is 1" in it for it in swept.notes)
    [band] = drawing.figure(swept._answer).axes[0].patches
    assert (band.get_y(), band.get_y() + band.get_height()) == pytest.approx((0.45, 0.67))


def test_a_party_is_known_in_bouts_and_the_rest_of_its_bestiary_is_left_out():
    inner = loads(PARTY)
    assert Camps(inner).heroes == {"imp", "priest", "tank"}
    assert [it.name for it in fixtures.played_by_people(inner)] == ["bridge"]
    tables = cast.shown(inner).tables
    assert (list(tables["units"]["unit"]), tables["weapons"].rows) == (["imp", "priest", "tank", "troll"], [])
    assert {row[0]: row[2] for row in tables["abilities"].rows} == {"faint": "imp, priest, tank", "raise": "priest"}
    assert [it for it in game().check(n=200).notes if "played" in it and "Warning" in it] == [
        "Warning: troll is played without Stench."
    ]


def test_bands_of_single_figures_that_fight_each_other_are_no_party():
    assert not Camps(loads(PARTY.replace('"troll"], win', '"troll + boar + imp"], win'))).heroes


def test_where_heroes_can_be_down_one_defeat_in_ten_is_hard_and_who_drops_is_told():
    """A troll of 4 health loses, and one of 400 wins."""
    text = PARTY.replace("health = 4,", 'health = "if(d10 == 1, 400, 4)",')
    said = [it.sentence for it in findings_of(game(text).bout("bridge", n=400)._answer)]
    assert any(it.startswith("Bridge is hard:") for it in said)
    assert "In bridge, imp drops most often." in said


def test_the_damage_of_a_spell_is_not_shared_out_over_attacks():
    assert "does more damage (4 against 1)." in why(game().bout("troll", "boar[health=4]", n=2)._answer)


def test_a_sides_name_under_the_wrong_key_is_given_the_right_one():
    notes = game(f'{PARTY}[names.sides]\n"imp + priest + tank" = "the party"').validate().notes
    assert any('Write its key as "1 imp + 1 priest + 1 tank".' in it for it in notes)


@pytest.mark.parametrize(("stats", "warns"), [("power = 2, reach = 1, attacks = 2", True), ("power = 2", False)])
def test_a_new_weapon_with_the_name_of_a_monsters_draws_a_warning(tmp_path, stats, warns):
    (tmp_path / "beasts.toml").write_text(PARTY, encoding="utf-8")
    own = f'extends = "beasts.toml"\nunits.bard.weapons = ["tusk"]\nweapons.tusk = {{ {stats} }}'
    (tmp_path / "own.toml").write_text(own, encoding="utf-8")
    said = [it.cause for it in merged_weapons(load(tmp_path / "own.toml"))]
    assert [it.startswith("boar has a weapon of this name in") for it in said] == [True] * warns


def test_a_report_shows_each_hero_and_a_quick_one_weighs_no_crowd_of_stats(tmp_path, monkeypatch):
    monkeypatch.setattr(duels, "MOST_QUICK_STATS", 5)
    wanted = ("units", "fights", "stat weights")
    monkeypatch.setattr(balance, "SUBJECTS", [it for it in balance.SUBJECTS if it.name in wanted])
    text = PARTY.replace("power = 0, reach = 9", "power = 0, reach = 9, edge = \"'none'\"")
    game(text).report(tmp_path / "bridge.html", quick=True)
    page = (tmp_path / "bridge.html").read_text(encoding="utf-8")
    assert "Each of the party, in an average game of Bridge" in page and "no time to weigh each stat" in page
    assert ">Troll<" in page and ">Boar<" not in page and ">edge<" not in page and ">power<" in page
