import pytest
from hypothesis import given
from hypothesis import strategies as st

from fairfight import InputError
from fairfight.analysis.matchups.variations import read_values, read_variation
from fairfight.sim.loading import load


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("4..8", [4, 5, 6, 7, 8]),
        ("1..36:10", [1, 11, 21, 31]),
        ("1 .. -1", [1, 0, -1]),
        ("0.1..0.4:0.1", [0.1, 0.2, 0.3, 0.4]),
        ("d4..d12", ["d4", "d6", "d8", "d10", "d12"]),
        ("D20..D10", ["d20", "d12", "d10"]),
        ("d4..d6:1", ["d4", "d5", "d6"]),
        ("2d6+1..2d8+1", ["2d6+1", "2d8+1"]),
        ("d6..3d6", ["1d6", "2d6", "3d6"]),
        ("3+..6+", ["3+", "4+", "5+", "6+"]),
        ("1, 3..4, true, max(d6, d8)", [1, 3, 4, True, "max(d6, d8)"]),
    ],
)
def test_values_as_designers_write_them(text, values):
    assert read_values(text) == values


@pytest.mark.parametrize("text", ["4..", "..4", "1..5:0", "1..5:x", "d4..8", "3+..6", "2d4..3d6", "1..999999999"])
def test_what_is_not_a_run_is_refused(text):
    with pytest.raises(InputError):
        read_values(text)


def test_a_rulings_name_alone_means_its_choices():
    game = load("snowball")
    assert read_variation(game, "Frozen Fingers").values == ("off", "once", "cumulative")
    assert read_variation(game, "six_always_hits").values == (False, True)
    with pytest.raises(InputError, match='Did you mean "turn_order"'):
        read_variation(game, "turn_ordr")


@given(st.text("0123456789d.+-:,( )", max_size=14))
def test_any_text_gives_values_or_our_own_error(text):
    try:
        values = read_values(text)
    except InputError as error:
        assert error.fix
    else:
        assert all(isinstance(value, int | float | str) for value in values)
