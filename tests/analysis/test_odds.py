"""What `odds` says of counters, and of a volley that is too much to work out."""

import pytest

import fairfight as ff

WIZARD = """
format = 1
units = { wizard = { attacks = 4 }, ghoul = { health = 45 } }
counters = { scorched = {}, tired = { max = 4 } }

[attack]
when = "not target.scorched and tired < 4"
deals = "%s"
gives.scorched = "%s"
gains.tired = "d6 == 1"
"""


def wizard(tmp_path, deals, scorches):
    (tmp_path / "wizard.toml").write_text(WIZARD % (deals, scorches), encoding="utf-8")
    return ff.load(tmp_path / "wizard.toml")


def test_a_volley_shows_the_counters_that_it_gives_and_gains(tmp_path):
    """It attacks until it has scorched the ghoul, at evens each time: 1 + 1/2 + 1/4 + 1/8 attacks."""
    odds = wizard(tmp_path, "1", "d2 == 1").odds("1 wizard", "1 ghoul")
    means = odds.tables["counters"].set_index(["step", "side"])["mean"].to_dict()
    assert means == pytest.approx({("gives.scorched", "1 ghoul"): 15 / 16, ("gains.tired", "1 wizard"): 15 / 8 / 6})
    assert any("can bar another" in note for note in odds.notes)
    assert not wizard(tmp_path, "1", "0").odds("1 wizard", "1 ghoul").notes


def test_too_large_a_volley_still_shows_its_attacks_and_names_no_option_that_was_not_given(tmp_path):
    odds = wizard(tmp_path, "8d6", "1").odds("1 wizard", "4 ghoul")
    steps = odds.table.set_index("step")["mean"].to_dict()
    assert steps == pytest.approx({"when": 1, "deals": 28, "gives.scorched": 1, "gains.tired": 1 / 6})
    assert "too many ways" in odds.headline and "--exact" not in str(odds)
    odds.save(tmp_path / "odds.png")


def test_too_large_an_attack_is_refused_with_advice_that_can_be_followed(tmp_path):
    with pytest.raises(ff.InputError, match=r"too many ways[\s\S]*play the fight with bout"):
        wizard(tmp_path, "1", "1").odds("1 wizard", "40 ghoul[health=d20]")
