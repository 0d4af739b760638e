"""What a step is, and what it is worth."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fairfight as ff
from fairfight.analysis.matchups.steps import height, stepped
from fairfight.sim.errors import InputError
from fairfight.sim.loading import loads

GAME = """format = 1
[units]
axe  = { skill = "4+", damage = 3, health = 6, charm = 2, odd = "damage * 2" }
club = { skill = "4+", damage = 3, health = 6, charm = 2, odd = 1 }
[attack]
deals = "if(d6 >= skill, damage, 0)"
[bout]
first = "listed"
"""


def rows(result):
    return {(row["stat"], row["direction"]): row for row in result.table.to_dict("records")}


def first_wins(hits, enemy_hits, chance=0.5):
    """Two take turns to hit at even odds, and the first goes first."""
    if not hits or not enemy_hits:
        return float(not hits)
    on_a_hit = (
        1
        if hits == 1
        else (first_wins(hits - 1, enemy_hits, chance) + first_wins(hits - 1, enemy_hits - 1, chance)) / 2
    )
    return (chance * on_a_hit + (1 - chance) / 2 * first_wins(hits, enemy_hits - 1, chance)) / (1 - (1 - chance) / 2)


@pytest.mark.parametrize(
    ("value", "down", "up"),
    [
        *[
            ("d6", "d4", "d8"),
            ("d12", "d10", "d20"),
            ("d20", "d12", None),
            ("d7", "d6", "d8"),
            ("2d6!", "2d4!", "2d8!"),
        ],
        *[("d6 + 1", "d6", "d6 + 2"), ("2d6-1", "2d6-2", "2d6"), ("4+", "5+", "3+"), ("2+", "3+", None)],
        *[("60%", "55%", "65%"), ("100%", "95%", None), (3, 2, 4), (0, None, 1), (-1, -2, 0), (70, 65, 75)],
        *[(1.5, 1, 2), (0.3, 0.2, 0.4), (True, False, None), ("d100", None, None), ("skill + d6", None, None)],
    ],
)
def test_steps_can_be_printed(value, down, up):
    assert (stepped(value, -1), stepped(value, 1)) == (down, up)


@given(st.sampled_from(["d6", "3d8", "d6 + 2", "5+", "40%", 7, 2.5, 50]), st.integers(-4, 4))
def test_up_is_higher(value, steps):
    if (new := stepped(value, steps)) is not None:
        assert (height(new) > height(value), height(new) < height(value)) == (steps > 0, steps < 0)


@pytest.mark.parametrize("sampling", [{}, {"n": 20_000}])
def test_a_stat_that_no_rule_reads_weighs_nothing_and_up_and_down_are_apart(sampling):
    result = ff.Game(loads(GAME)).weights("1 axe", "1 club", **sampling)
    table = rows(result)
    for step in (("axe.charm", "up"), ("axe.charm", "down"), ("axe.damage", "up")):
        assert (table[step]["change"], table[step]["verdict"]) == (0, "no effect")
    for step, after in ((("axe.damage", "down"), first_wins(3, 2)), (("axe.skill", "up"), first_wins(2, 2, 2 / 3))):
        row = table[step]
        assert row["change"] == pytest.approx(
            after - first_wins(2, 2), abs=row["change_high"] - row["change_low"] + 1e-9
        )
        assert row["verdict"] == "clear"
    assert any("nobody's chances" in note and "axe charm" in note for note in result.notes)
    assert any("no printable step" in note and "axe odd" in note for note in result.notes)


def test_a_sheets_words_and_its_column_of_costs_are_not_weighed(tmp_path):
    (tmp_path / "army.csv").write_text("unit,faction,pts,skill\naxe,north,9,4\nclub,south,7,4\n")
    rules = 'format = 1\nsheet = "army.csv"\n[defaults]\ncost = "pts"\n[attack]\ndeals = "d6 >= skill"\n'
    (tmp_path / "army.toml").write_text(rules)
    result = ff.load(tmp_path / "army.toml").weights("1 axe", "1 club")
    assert {stat.partition(".")[2] for stat in result.table["stat"]} == {"skill", "health", "attacks", "count"}
    assert "faction" not in " ".join(result.notes)


def test_a_weight_whose_interval_spans_zero_is_unresolved():
    table = ff.Game(loads(GAME)).weights("1 axe", "1 club", n=20).table
    spanning = table[(table["change_low"] <= 0) & (table["change_high"] >= 0)]
    assert set(spanning["verdict"]) == {"unresolved", "no effect"}
    assert spanning["rank"].isna().all()


def test_a_fourth_naught_is_priced_in_points_and_in_commandos_and_equal_odds_are_tied():
    result = ff.load("teddies").weights("3 naught", "8 commando", stats="count,naught.fight,commando.parry")
    table = rows(result)
    assert table["naught.count", "up"]["change"] == pytest.approx(0.414, abs=5e-4)
    assert table["naught.count", "up"]["worth"] == pytest.approx(2.2, abs=0.05)
    assert table["commando.count", "up"]["worth"] == -1
    on_a_d8, on_a_four = table["naught.fight", "up"], table["commando.parry", "down"]  # each hits half the time
    assert on_a_d8["tied"] and on_a_d8["rank"] == on_a_four["rank"]
    assert not table["naught.count", "up"]["tied"]
    assert table["naught.fight", "down"]["verdict"] == "cliff"  # a d4 never reaches parry 5
    assert "3 Tedd-naughts can never win after Tedd-naught Fight d6 to d4" in str(result)
    assert "3 Tedd-naughts are even with 7.4 Commandos" in str(result)


def test_worth_is_found_at_the_size_of_the_army_and_names_it():
    result = ff.load("teddies").weights("30 naught", "68 commando", stats="commando.count")
    assert result.summary["sides"][0]["win"] == pytest.approx(0.489597, abs=1e-6)
    assert any("30 Tedd-naughts are even with 67." in note for note in result.notes)  # and not with 74


def test_a_unit_on_both_sides_is_stepped_for_one_at_a_time():
    table = rows(ff.Game(loads(GAME)).weights("1 axe", "1 axe[damage=2]", stats="damage"))
    assert table["a.axe.damage", "down"]["win"] == pytest.approx(first_wins(3, 3))
    assert table["b.axe.damage", "up"]["win"] == pytest.approx(first_wins(2, 2))


def test_a_step_that_the_rules_have_no_place_for_is_left_out():
    text = GAME.replace("damage, 0", "harm[charm], 0") + "[tables.harm]\n1 = 2\n2 = 3\n"
    assert list(rows(ff.Game(loads(text)).weights("1 axe", "1 club", stats="axe.charm"))) == [("axe.charm", "down")]


def test_a_stat_that_is_not_in_the_fight_is_refused():
    with pytest.raises(InputError, match=r'Did you mean "axe\.damage"'):
        ff.Game(loads(GAME)).weights("1 axe", "1 club", stats="axe.damag")


def test_each_extra_is_set_against_a_die_and_spray_is_weighed_under_both_rules():
    game = ff.load("monsters")
    tables = game.weights("1 gravelgut", "1 zipwing", stats="gravelgut.belly", n=500).tables
    trades = tables["trades"].set_index("stat")
    assert set(trades["against"]) == {"gravelgut.belly.dice"}
    assert trades["verdict"]["gravelgut.belly.spray"] == "better"
    old = game.changed({"spray": "all_sets"})
    before, after = (
        old.bout(side, "1 zipwing", n=500).table["win"][0] for side in ("gravelgut", "gravelgut[belly.spray=1]")
    )
    assert tables["under_rulings"].set_index(["ruling", "choice"])["change"]["spray", "all_sets"] == pytest.approx(
        after - before
    )


def test_a_mirrored_skirmish_is_weighed_for_one_team():
    table = rows(ff.load("monsters").weights(scenario="mirror", stats="blob.gnarly", n=600))
    assert set(table) == {("a.cinderslop.blob.gnarly", "up"), ("a.cinderslop.blob.gnarly", "down")}
    assert table["a.cinderslop.blob.gnarly", "up"]["change_low"] > 0
