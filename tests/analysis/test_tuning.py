"""The search for fixes, its limits, and the copy that it writes."""

from itertools import product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from stand_ins import SeatDecides

import fairfight as ff
from fairfight.analysis.matchups.targets import Band, Target
from fairfight.analysis.playing.sampling import Sampling
from fairfight.analysis.questions.tune import Effort, check_tuning, tune
from fairfight.analysis.questions.tune.racing import Track
from fairfight.sim.errors import InputError
from fairfight.sim.loading import loads

GAME = """format = 1  # the first comment
[units]
"Big Ogre" = {{ skill = {}, Armour = {} }}   # the second
imp        = {{ skill = {}, armour = {} }}
[attack]
deals = "d10 <= skill and d10 > target.armour"
[bout]
first = "listed"
[matchups]
duel = {{ sides = ["1 Big Ogre", "1 imp"], win = "{band}" }}
"""
BOUNDS = """[tuning]
big_ogre = { skill = "2..6", armour = "2..6", health = "locked", attacks = "locked" }
imp      = { skill = "2..6", armour = "2..6", health = "locked", attacks = "locked" }
"""
STATS = ("Big Ogre.skill", "Big Ogre.armour", "imp.skill", "imp.armour")


def text(stats=(6, 5, 3, 3), band="48%..52%", more=BOUNDS):
    return GAME.format(*stats, band=band) + more


def game(*args, **options):
    return ff.Game(loads(text(*args, **options)))


def wins(skill, armour, imp_skill, imp_armour):
    mine, theirs = skill * (10 - imp_armour) / 100, imp_skill * (10 - armour) / 100
    return mine / (1 - (1 - mine) * (1 - theirs))


def fixes(result):
    return result._answer.summary["fixes"]


def applied(stats, fix):
    return tuple((dict(zip(STATS, stats, strict=True)) | fix["changes"]).values())


def fewest_steps(stats, low, high):
    good = (other for other in product(range(2, 7), repeat=4) if low - 1e-9 <= wins(*other) <= high + 1e-9)
    return min((sum(abs(a - b) for a, b in zip(stats, other, strict=True)) for other in good), default=None)


@settings(max_examples=8)
@given(st.tuples(*[st.integers(2, 6)] * 4), st.integers(35, 65))
def test_it_finds_the_optimum_that_brute_force_does(stats, low):
    result = game(stats, f"{low}%..{low + 3}%").tune(steps=16)
    fewest = fewest_steps(stats, low / 100, (low + 3) / 100)
    sizes = [fix["steps"] for fix in fixes(result)]
    assert sizes[:1] == ([fewest] if fewest else [])
    assert sizes == sorted(sizes)
    assert len({frozenset(fix["changes"]) for fix in fixes(result)}) == len(sizes)
    for fix, shown in zip(fixes(result), result.table["win"], strict=True):
        assert low - 1e-6 <= 100 * wins(*applied(stats, fix)) <= low + 3 + 1e-6
        assert shown == pytest.approx(wins(*applied(stats, fix)))


def test_racing_finds_that_optimum_too_with_few_games_and_confirms_it_on_other_luck():
    stats, n = (5, 4, 4, 3), 32_000
    result = game(stats).tune(n=n)
    best, row = fixes(result)[0], result.table.iloc[0]
    assert best["steps"] == fewest_steps(stats, 0.48, 0.52)
    assert 0.48 <= wins(*applied(stats, best)) <= 0.52
    assert result.provenance.n < result._answer.summary["tried"] * n / 2
    fixed = game(applied(stats, best))
    assert row["win"] == fixed.bout("duel", n=n, seed=Sampling().fresh().seed).table["win"][0]
    assert row["win"] != fixed.bout("duel", n=n).table["win"][0]
    assert result.table.equals(game(stats).tune(n=n, threads=1).table)


def test_a_first_look_decides_nothing_about_a_candidate_on_the_end_of_its_band():
    """It is meant to be wrong one time in a thousand, which is twice in 100 one time in 200."""
    aim, decided = Target("yard", SeatDecides(0, 0.5), (Band("win", 0.5, None),)), 0
    for seed in range(100):
        track = Track(aim, [], Sampling(n=3200, seed=seed, threads=1))
        track.look([()], track.looks[0])
        decided += track.standing(()) != "undecided"
    assert decided <= 1


def test_a_stat_that_a_bout_never_reads_is_not_tried():
    plain, charming = (
        ff.Game(loads(text(more="").replace("3 }", f"3{more} }}"))).tune(steps=1) for more in ("", ", charm = 2")
    )
    assert charming.summary["tried"] == plain.summary["tried"] == 12  # four stats each way, and four upward


def test_it_undoes_an_imbalance_planted_in_a_bout():
    fair = ff.load("teddies").changed({"commando.armour": 3})
    result = fair.changed({"naught.armour": 7}).tune("3 naught", "8 commando", target="51%..52%", steps=1)
    assert {"naught.armour": 6} in [fix["changes"] for fix in fixes(result)]


def test_it_undoes_an_imbalance_planted_in_a_skirmish(tmp_path):
    shipped = ff.load("monsters")._game.document.tables["units"]["cinderslop"]
    parts = {name: part for name, part in shipped.items() if isinstance(part, dict)}
    lines = [
        f"{name}.{stat} = {str(v).lower() if isinstance(v, bool) else repr(v)}"
        for name, part in parts.items()
        for stat, v in part.items()
    ]
    twin = "\n".join(lines).replace("blob.gnarly = 2", "blob.gnarly = 4")
    scenario = '[scenarios.twins]\nteams = { red = "kid + twin", blue = "kid + cinderslop" }'
    (file := tmp_path / "twins.toml").write_text(
        f'extends = "monsters"\n[units.twin]\nharm = "fire"\nover_budget = true\n{twin}\n{scenario}', encoding="utf-8"
    )
    result = ff.load(file).tune(scenario="twins", target="47%..53%", vary="gnarly,tough", lock="cinderslop,kid", n=1600)
    assert result.tables["matchups"]["verdict"][0] == "missed"
    assert fixes(result)[0]["changes"] == {"twin.blob.gnarly": 2}
    assert result.table["win_low"][0] < 0.5 < result.table["win_high"][0]  # the twins are alike again


def test_a_fix_keeps_to_the_budget_that_the_file_is_held_to(tmp_path):
    copy = tmp_path / "copy.toml"
    result = ff.load("monsters").tune(
        "armour_v_speed", target="65%", vary="gravelgut.belly", steps=2, n=800, write=copy
    )
    assert all(fix["steps"] == 2 for fix in fixes(result))  # one step up alone would be over budget
    assert ff.load(copy).bout("armour_v_speed", n=4000).table["win"][0] > 0.57


def test_all_targets_are_met_at_once_and_one_alone_shows_what_it_breaks():
    more = 'crowd = { sides = ["1 imp", "1 Big Ogre"], win = "50%.." }\n' + BOUNDS
    start = (4, 4, 5, 4)
    for fix in fixes(together := game(start, "53%..70%", more).tune()):
        skill, armour, imp_skill, imp_armour = applied(start, fix)
        assert wins(skill, armour, imp_skill, imp_armour) >= 0.53 and wins(imp_skill, imp_armour, skill, armour) >= 0.5
    assert fixes(together)
    alone = game(start, "70%..80%", more).tune("duel")
    broken = [wins(*after[2:], *after[:2]) < 0.5 for after in (applied(start, fix) for fix in fixes(alone))]
    assert (alone.table["breaks"] == "crowd").tolist() == broken
    assert any(broken)
    skill, armour, imp_skill, imp_armour = applied(start, fixes(alone)[0])
    effects = alone.tables["matchups"].set_index(["version", "matchup"])["value"]
    assert effects["fix 1", "crowd"] == pytest.approx(wins(imp_skill, imp_armour, skill, armour))


def test_locks_and_bounds_are_kept():
    limits = '[tuning]\nimp = "locked"\nbig_ogre = { skill = "4..", armour = [5, 1], health = "locked" }'
    result = game(band="40%..62%", more=limits).tune(lock="attacks")
    assert [fix["changes"] for fix in fixes(result)] == [{"Big Ogre.skill": 4, "Big Ogre.armour": 1}]
    assert wins(5, 1, 3, 3) > 0.62 > wins(4, 1, 3, 3)


def test_it_says_when_no_fix_exists_and_gives_the_nearest():
    result = game().tune(vary="imp.skill=2..5")
    assert result.table.empty
    assert "No fix exists within the limits. The nearest is imp skill 3 to 5." in result.headline


def test_it_claims_no_more_than_it_tried():
    assert "No fix of up to 1 step exists" in game().tune(steps=1).headline
    assert "was found" in tune(loads(text()), Sampling(), effort=Effort(steps=2, width=4)).headline


def test_a_balanced_game_is_left_alone():
    assert game(band="70%..90%").tune().headline.endswith("nothing needs changing.")


def test_it_climbs_out_of_a_fight_that_is_never_won():
    lopsided = (
        'format = 1\n[units]\nelf = { health = 9, hit = 6 }\norc = { health = 2, hit = 6 }\n[attack]\ndeals = "hit > 0"'
    )
    result = ff.Game(loads(lopsided)).tune("1 orc", "1 elf", vary="health", steps=8, n=2000)
    assert fixes(result)[0]["steps"] == 7


def test_a_head_count_changes_only_if_asked():
    result = ff.load("teddies").tune("3 naught", "12 commando", target="55%..60%", vary="b.commando.count=4..12")
    assert [fix["changes"] for fix in fixes(result)] == [{"b.commando.count": 7}]


@pytest.mark.parametrize(
    ("line", "key", "words"),
    [
        ('imps2.skill = "1..3"', "imps2.skill", 'Did you mean "imp"'),
        ('imp.skil = "1..3"', "imp.skil", 'Did you mean "skill"'),
        ('imp.skill = "lockd"', "imp.skill", "neither a lock nor a bound"),
        ("imp.skill = true", "imp.skill", "neither a lock nor a bound"),
        ('imp.skill = "1..d6"', "imp.skill", "not a run"),
        ("imp.skill = []", "imp.skill", "no value is allowed"),
        ('imp.skill = ["d6 +"]', "imp.skill", ""),
        ('imp = "1..3"', "imp", "many stats"),
        ('troll = "locked"', "troll", "no unit or weapon"),
    ],
)
def test_a_mistake_in_the_tuning_table_has_its_place(line, key, words):
    with pytest.raises(InputError, match=words or None) as raised:
        check_tuning(loads(text(more=f"[tuning]\n{line}")))
    assert (raised.value.place.line, raised.value.place.key) == (12, f"tuning.{key}")


@pytest.mark.parametrize(
    ("now", "bound", "allowed"),
    [
        (3, "2-4", (2, 3, 4)),
        (3, "..4", (0, 1, 2, 3, 4)),
        ("'4+'", "3..5", ("3+", "4+", "5+")),
        ("'d6'", "d10..", ("d10", "d12", "d20")),
    ],
)
def test_bounds_are_read_as_designers_write_them(now, bound, allowed):
    assert check_tuning(loads(text((6, 5, now, 3), more=f'[tuning]\nimp.skill = "{bound}"'))) == {
        ("units", "imp", "skill"): allowed
    }


def test_the_copy_differs_only_in_the_fix(tmp_path):
    (file := tmp_path / "game.toml").write_text(text(band="72%..74%"), encoding="utf-8")
    ff.load(file).tune(vary="Big Ogre.armour=0..5", write=tmp_path / "copy.toml")
    assert (tmp_path / "copy.toml").read_text(encoding="utf-8") == text((6, 1, 3, 3), "72%..74%")
    with pytest.raises(InputError, match="already exists"):
        ff.load(file).tune(write=file)
    assert file.read_text(encoding="utf-8") == text(band="72%..74%")


def test_a_copy_elsewhere_overrides_its_sheet_and_the_game_it_extends_and_keeps_earlier_changes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("out").mkdir()
    Path("base.toml").write_text(text(more="[rulings.hats]\ndefault = false"), encoding="utf-8")
    Path("units.csv").write_text("unit,skill\nimp,2\n", encoding="utf-8")
    Path("game.toml").write_text('extends = "base.toml"  # mine\nsheet = "units.csv"\n', encoding="utf-8")
    changed = ff.load("game.toml").changed({"Big Ogre.armour": 2, "hats": True})
    changed.tune(vary="imp.skill=1..9", steps=7, write="out/copy.toml")
    copy = ff.load("out/copy.toml").bout("duel", exact=True)
    assert copy.table["win"][0] == pytest.approx(wins(6, 2, 9, 3))
    assert copy.provenance.rulings == {"hats": True}
    assert "# mine" in Path("out/copy.toml").read_text(encoding="utf-8")


def test_a_file_that_was_edited_meanwhile_is_not_copied(tmp_path):
    (file := tmp_path / "game.toml").write_text(text(), encoding="utf-8")
    loaded = ff.load(file)
    file.write_text(text(band="1%..2%"), encoding="utf-8")
    with pytest.raises(InputError, match="changed since"):
        loaded.tune("duel", target="62%", vary="imp.skill=3,9", write=tmp_path / "copy.toml")
    assert not (tmp_path / "copy.toml").exists()


def test_a_step_that_breaks_a_formula_in_mid_game_is_passed_over_by_tune_and_weights():
    risky = ff.Game(
        loads("""format = 1
    [units]
    elf = { skill = 5, nerve = 1 }
    orc = { skill = 2, nerve = 1 }
    [attack]
    deals = "d6 <= skill / if(round > 1, target.nerve, 1)"
    """)
    )
    with pytest.raises(InputError, match="divide by 0"):
        risky.changed({"orc.nerve": 0}).bout("elf", "orc", n=1000)
    assert set(risky.weights("elf", "orc", stats="nerve", n=1000).table["new"]) == {"2"}
    # The elf wins 25/36 in the first round, and 1/9 go on: if the fight is then even, that makes 3/4.
    result = risky.tune("elf", "orc", target="74%..76%", vary="nerve", steps=1, n=40_000)
    assert [fix["changes"] for fix in fixes(result)] == [{"orc.nerve": 2}]
