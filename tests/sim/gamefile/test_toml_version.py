"""A game file is TOML 1.1, whichever Python reads it."""

import pytest

import fairfight as ff

GAME = """format = 1
[units]
ace = {
  skill = 2,  # the best
  health = 1,
}
cub = { skill = 6, }
[attack]
deals = "d6 >= skill"
[bout]
order = "simultaneous"
"""


def load(folder, text):
    (folder / "game.toml").write_text(text, encoding="utf-8")
    return ff.load(folder / "game.toml")


def test_a_table_may_run_over_lines_and_end_in_a_comma(tmp_path):
    """The ace alone hits with chance 25/36, and somebody does with 31/36."""
    assert load(tmp_path, GAME).bout("ace", "cub", exact=True).table["win"][0] == pytest.approx(25 / 31)


def test_a_fix_is_written_into_such_a_table(tmp_path):
    game = load(tmp_path, GAME)
    game.tune("ace", "cub", target="42%..48%", vary="ace.skill=2..6", steps=4, exact=True, write=tmp_path / "new.toml")
    written = (tmp_path / "new.toml").read_text(encoding="utf-8")
    assert written == GAME.replace("skill = 2,", "skill = 6,")


@pytest.mark.parametrize(
    ("right", "wrong", "line", "message"),
    [
        ("health = 1,", "health = [[1]],", 5, "health"),
        ("health = 1,", "health = 4+,", 5, r'Write health = "4\+"'),
        ("skill = 2,", "skill = 2", 5, "comma is missing"),
        ("}\ncub", "cub", 3, "not closed"),
        ("6, }", "6,", 7, "not closed"),
        ("6, }", "6 }}", 7, "has no {"),
    ],
)
def test_a_slip_in_one_is_placed_and_named(tmp_path, right, wrong, line, message):
    with pytest.raises(ff.InputError, match=message) as raised:
        load(tmp_path, GAME.replace(right, wrong))
    assert raised.value.place.line == line
