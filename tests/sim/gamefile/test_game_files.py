"""Game files as people type them, their mistakes, and files that extend others."""

import codecs
import tomllib
from pathlib import Path

import pytest
import quick_toml
from hypothesis import given, settings
from hypothesis import strategies as st

from fairfight.sim.errors import InputError
from fairfight.sim.gamefile.finding import shipped
from fairfight.sim.gamefile.sides import Side, read_side, with_change
from fairfight.sim.loading import load, loads
from fairfight.sim.matchups.engines import bout, engine_of

CLEAN = """format = 1
[units]
"old bär" = { fight = "d6", parry = 4, "hit points" = 1, damage = "2d6+1" }
cub = { fight = "d8", parry = 5, "hit points" = 1, damage = "d4" }

[attack]
hit = "fight >= target.parry"
deals = "hit and damage >= target.hit_points"

[bout]
first = "listed"
"""
BEAR_WINS = (1 / 3) / (1 - 2 / 3 * 3 / 8)  # it starts, and hits on 5 or 6; the cub hits 5 times in 8


def bear_wins(game):
    return bout(game, "1 Old Bär", "cub").exact().wins[0]


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode(),
        codecs.BOM_UTF8 + CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        CLEAN.encode("cp1252"),
        CLEAN.upper().encode(),
        CLEAN.replace(" = ", "\u00a0=\t").encode(),
        CLEAN.replace("ä", "a\u0308").encode(),
        CLEAN.replace('"2d6+1"', '"2D6 + 1"').replace("parry = 4", 'parry = "4+"').encode(),
        CLEAN.replace("target.hit_points", "target.Hit Points").encode(),
    ],
)
def test_a_file_means_the_same_however_it_was_typed_or_saved(saved, tmp_path):
    (tmp_path / "game.toml").write_bytes(saved)
    assert bear_wins(load(tmp_path / "game.toml")) == pytest.approx(BEAR_WINS)


@pytest.mark.parametrize(
    ("right", "wrong", "line", "message"),
    [
        ('fight = "d8"', "fight = d8", 4, 'Write fight = "d8"'),
        ("parry = 4", "parry = 4+", 3, r'Write parry = "4\+"'),
        ('"fight >= target.parry"', "fight >= target.parry", 7, 'Write hit = "fight >= target.parry"'),
        ('"old bär"', "old bär", 3, 'Write "old bär"'),
        ('"d4"', "\u201cd4\u201d", 4, "curly quotes"),
        ("parry = 5,", "parry = 5", 4, "comma is missing"),
        ('"d4" }', '"d4"', 4, "not closed"),
        ('target.parry"', "target.parry", 7, "quote is never closed"),
        ('"listed"', "'listed\nrounds = 3", 11, "quote is never closed"),
        ('hit = "', 'hit = """', 7, "quote is never closed"),
        ("[bout]", "[bout", 10, "heading is not closed"),
        ("first =", "first:", 11, "needs = after it"),
        ('"listed"', "", 11, "value is missing"),
        ('"listed"', '"listed" // or coin', 11, "note starts with #"),
        ('"listed"', '["listed" "coin"]', 11, "lacks a comma"),
        ('"listed"', '"lis\x01ted"', 11, "unseen character"),
        ("[bout]", "[units.cub.more]", 10, "already given|given twice"),
        ("cub =", '"Old  Bär" =', 4, "same name"),
        ('first = "listed"', 'first = "listed"\nfirst = "coin"', 12, "given twice"),
        ("[bout]", "[boat]", 10, 'Did you mean "bout"'),
        ("first =", "frist =", 11, 'Did you mean "first"'),
        ('"listed"', '"lsted"', 11, 'Did you mean "listed"'),
        ('first = "listed"', "rounds = 0", 11, "from 1 to 10,000"),
        ("target.parry", "target.pary", 7, 'Did you mean "parry"'),
        ("[bout]", "```\n[bout]", 10, "no part of the file"),
        ("first =", "turns =", 11, 'Did you mean "rounds"'),
        ('"d4"', '"if parry then 1 else 0"', 4, r"Write if\(test, yes, no\)"),
        ('"d4"', '"=d4"', 4, "does not start with ="),
        ('"d4"', '"IF(AND(1, 2), 1, 0)"', 4, "Write a and b"),
        ("deals =", "deal =", 8, 'Did you mean "deals"'),
        ("hit =", "parry =", 7, "name of a stat"),
        ('"fight >= target.parry"', '"deals"', 7, "not been rolled yet"),
        ('"d4"', '"d0"', 4, "from 1 to 10,000 faces"),
        ('"d4"', "[4]", 4, "a number or a formula"),
        ('"d4"', "nan", 4, "too large"),
        ('"d4"', '"damage + 1"', 4, "its own value"),
        ('"d4"', '"d4", range = 3', 4, "built-in name"),
        ('"d4"', '"d4", health = 1.5', 4, "whole number"),
        ('"d4"', '"d4", health = 0', 4, "from 1 to"),
        ('"d4"', '"d4", attacks = "d3 / 2"', 4, "whole number"),
        ('"hit and damage >= target.hit_points"', '"hit * damage / 2"', 8, "whole number"),
        ("parry = 5", "pary = 5", 7, 'cub has no stat "parry".*\n.*\n.*\nIt has "pary"'),
        ("format = 1", "format = 2\nmagic = 3", 1, "format 2, which is newer than .*\nUpgrade"),
        ("format = 1", "format.a = 1", 1, "must be a number\nWrite format = 1"),
        ("format = 1", "format = 0", 1, "Write format = 1"),
        ("format = 1", 'sheet = "C:\\Users\\units.csv"', 1, "Write a path with /"),
        ('first = "listed"', '[matchups.x]\nwin = "50%"\nsides = ["cub", "cub"]', 12, "Give a band"),
        ("hit =", "gives.scared = 1\nhit =", 7, r"Add a \[counters.scared\]"),
    ],
)
def test_a_mistake_is_reported_with_its_line_and_what_to_do(right, wrong, line, message):
    assert right in CLEAN
    with pytest.raises(InputError, match=message) as refused:
        bear_wins(loads(CLEAN.replace(right, wrong), "bears.toml"))
    assert str(refused.value).startswith(f"bears.toml, line {line}")


def test_a_misspelt_choice_of_a_ruling_is_an_error():
    ruled = CLEAN + '[rulings.weather]\ndefault = "sun"\nchoices = ["sun", "snow"]\n'
    with pytest.raises(InputError, match='Did you mean "snow"'):
        loads(ruled.replace("hit and", "weather != 'snwo' and"))
    with pytest.raises(InputError, match='Did you mean "snow"'):
        loads(ruled).changed("weather", "snwo")


def test_a_stat_that_no_rule_reads_gets_a_warning():
    game = loads(CLEAN.replace('"d4"', '"d4", helth = 3'))
    (warning,) = engine_of(game).warnings(game)
    assert (warning.place.line, warning.fix) == (4, 'Did you mean "health"?')


def test_unread_stats_with_no_advice_of_their_own_share_a_warning():
    game = loads("format = 1\nunits.orc = { ws = 3, w = 2, ld = 7, rng = 12, sv = 5 }\nattack.deals = 1")
    assert [(it.cause.removeprefix("no rule reads the "), it.fix[:20]) for it in engine_of(game).warnings(game)] == [
        ('stat "w"', "If it is the health,"),
        ('stat "rng"', "If it is the reach, "),
        ('stats "ws", "ld" and "sv"', "Use each in a step, "),
    ]


@pytest.mark.parametrize(
    ("setting", "range", "short"),
    [("", 6, "pike (reach 2) and sword (reach 1)"), ("", 2, "sword (reach 1)"), ("", 1, ""), ("bout.move = 1", 6, "")],
)
def test_a_bout_says_who_can_never_come_within_reach(setting, range, short):
    game = loads(f"format = 1\nunits = {{ pike.reach = 2, sword.reach = 1 }}\nattack.deals = 1\n{setting}")
    said = [caution.partition(" cannot attack")[0] for caution in bout(game, "pike", "2 sword", range).cautions()]
    assert said == [f"At range {range}, {short}"] * bool(short)


ARMED = """format = 1
units.guard = { weapons = ["pike", "dagger"] }
weapons.pike = { reach = 2 }
weapons.dagger = { reach = 1 }
attack.deals = 1
"""


@pytest.mark.parametrize(
    ("right", "wrong", "warning"),
    [
        ("", "", "guard never uses its dagger, since its pike comes first and can always attack"),
        ('"pike", "dagger"', '"dagger", "pike"', None),
        ("reach = 2", "reach = 2, reload = 2", None),
        ("reach = 2", "reach = 2, ammo = 3", None),
        ("reach = 2", 'reach = 2, attacks = "d2 - 1"', None),
        ("reach = 2", "reach = 2, attacks = 0", None),
        ("attack.deals", 'attack.when = "range >= reach"\nattack.deals', None),
        ("attack.deals", 'bout.weapons = "all"\nattack.deals', None),
        ('"pike", "dagger"', '"pike"', "no unit has this weapon"),
        ("attack.deals", 'bout.weapons = "all"\nattacks.kick.deals = 2\nattack.deals', "no weapon uses these steps"),
    ],
)
def test_a_weapon_that_can_never_be_used_gets_a_warning(right, wrong, warning):
    game = loads(ARMED.replace(right, wrong))
    assert [it.cause for it in engine_of(game).warnings(game)] == ([warning] if warning else [])


@pytest.mark.parametrize(("stat", "wins_in"), [("", [2]), ("reach = 1", [4]), ("reload = 2", [3]), ("ammo = 1", [])])
def test_a_unit_needs_no_weapon_to_have_reach_reload_or_ammo(stat, wins_in):
    """It takes two blows. With reach 1 it walks 5 by twos, and strikes in rounds 3 and 4."""
    rules = "format = 1\nattack.deals = 1\nbout = { range = 6, move = 2 }\nunits.post = { health = 2, attacks = 0 }"
    tally = bout(loads(f"{rules}\nunits.axe = {{ {stat} }}"), "axe", "post").exact()
    assert (tally.rounds * tally.wins[0]).nonzero()[0].tolist() == wins_in


def test_a_default_tag_starts_a_counter_as_a_units_own_does():
    game = loads("format = 1\ndefaults.tags = ['keen']\nunits.cub = {}\ncounters.keen = {}\nattack.deals = 'keen'")
    assert bout(game, "cub", "cub[keen=0]").exact().wins.tolist() == [1, 0, 0]


@pytest.mark.parametrize("name", shipped())
def test_shipped_games_have_no_warnings_and_credit_their_authors(name):
    game = load(name)
    assert engine_of(game).warnings(game) == [] and game.file.credit


def test_a_change_leaves_the_game_as_it_was():
    game = loads(CLEAN)
    assert bear_wins(game.changed("cub.parry", 7)) == 0
    assert bear_wins(game) == pytest.approx(BEAR_WINS)


@pytest.mark.parametrize(("path", "value"), [("cub.parry", "pary + 1"), ("cub.damage", "d0"), ("cub.parry", 10**10)])
def test_a_change_is_proofread(path, value):
    with pytest.raises(InputError):
        loads(CLEAN).changed("cub.parry", 3).changed(path, value)


def test_a_change_to_a_table_rule_is_proofread():
    game = load(Path(__file__).parents[3] / "examples" / "border_raid.toml").changed("spear.move", 3)
    with pytest.raises(InputError, match='Did you mean "bowman"'):
        game.changed("terrain.bog.enters", "bowmen")


def test_a_file_that_extends_another_states_only_its_changes(tmp_path):
    (tmp_path / "base.toml").write_text(CLEAN, encoding="utf-8")
    (tmp_path / "more").mkdir()
    changes = 'extends = "..\\\\base.toml"\nunits.cub.parry = 4\n[attack]\nlucky = "d2 == 2"\ndeals = "hit and lucky"\n'
    (tmp_path / "more" / "mine.toml").write_text(changes)
    assert bear_wins(load(tmp_path / "more" / "mine.toml")) == pytest.approx((1 / 4) / (1 - 3 / 4 * 11 / 16))


def test_a_mistake_is_placed_in_the_file_that_has_it(tmp_path):
    (tmp_path / "base.toml").write_text(CLEAN.replace("target.parry", "target.pary"), encoding="utf-8")
    (tmp_path / "mine.toml").write_text('extends = "base.toml"')
    with pytest.raises(InputError, match=r"base\.toml, line 7"):
        load(tmp_path / "mine.toml")


def test_files_cannot_extend_each_other(tmp_path):
    (tmp_path / "a.toml").write_text('extends = "b.toml"')
    (tmp_path / "b.toml").write_text('extends = "a.toml"')
    with pytest.raises(InputError, match="circle"):
        load(tmp_path / "a.toml")


DOUBLING = "".join(f's{n} = "s{n + 1} + s{n + 1}"\n' for n in range(60))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#" * 10_000_001, "over 10 MB"),
        (CLEAN + "x = " + "[" * 100_000, "nested over 40"),
        (CLEAN + "x." * 100_000 + "x = 1", "nested over 40"),
        (CLEAN + "x = [" + "1," * 400_000 + "]", "over 10,000 items"),
        (CLEAN + "rounds = " + "9" * 10_000, "too long"),
        (CLEAN.replace("[attack]", "".join(f"u{n} = {{}}\n" for n in range(5000)) + "[attack]"), "over 5,000 units"),
        (CLEAN.replace('"d4"', '"s0"') + f'[defaults]\n{DOUBLING}s60 = "d6"', "too long"),
        (CLEAN.replace('"d4"', '"loop[1]"') + '[tables.loop]\nelse = "loop[d6]"', "its own value"),
    ],
    ids=lambda value: value[-20:],
)
def test_limits(text, message):
    with pytest.raises(InputError, match=message):
        bear_wins(loads(text))


@pytest.mark.parametrize(
    ("side", "name"),
    [
        ("3 naughts", "3 naught"),
        ("Naught", "1 naught"),
        ("2x naught, 4TROOPER", "2 naught + 4 trooper"),
        ("1 naught + 2 naught", "3 naught"),
        ("1 naught[Armour=5, fight=max(d6, d8)] + 0 trooper", "1 naught[armour=5, fight=max(d6, d8)] + 0 trooper"),
    ],
)
def test_sides_as_people_type_them(side, name):
    assert bout(load("teddies"), side, "1 trooper").sides[0].name == name


@pytest.mark.parametrize(
    ("side", "message"),
    [
        ("3 nought", 'Did you mean "naught"'),
        ("3 naught[armor=5]", 'Did you mean "armour"'),
        ("0 naught", "too small"),
        ("1001 naught", "too large"),
        ("2.5 naught", "whole head count"),
        ("-1 naught", "whole head count"),
        ("3 naught +", "cannot be read"),
        ("1 naught and 2 trooper", r"Join its squads with \+"),
        ("", "empty"),
    ],
)
def test_a_side_that_cannot_be_read(side, message):
    with pytest.raises(InputError, match=message):
        bout(load("teddies"), side, "1 trooper")


@pytest.mark.parametrize(
    ("path", "advice"), [("rounds", "The setting is bout.rounds"), ("armour", r"whose it is: \w+\.armour")]
)
def test_a_change_to_nothing_says_what_may_be_meant(path, advice):
    with pytest.raises(InputError, match=advice):
        load("teddies").changed(path, 3)


def test_a_team_is_changed_by_its_letter_and_not_its_name():
    game = load("teddies")
    teams = tuple(Side(read_side(game, "2 naught").squads, f"{name} (charge)") for name in ("Red", "Blue"))
    with pytest.raises(InputError, match=r"a\.naught\.count"):
        with_change(game, teams, "red.naught.count", 3)


def test_steps_that_do_no_damage_say_which_name_is_read():
    game = loads(CLEAN.replace("deals =", "flees = false\nwounds ="))
    assert "call it deals" in engine_of(game).warnings(game)[0].fix


def test_any_name_can_be_a_unit():
    names = ["#strong[x]", "$5 bear_1", "熊", "2nd a+b", "Mk. 2"]
    game = loads("format = 1\nattack.deals = 1\n[units]\n" + "".join(f'"{name}" = {{}}\n' for name in names))
    side = " + ".join(f"2 {name}" for name in names)
    assert bout(game, side, "2nd a+b").sides[0].name == side
    assert game.changed("Mk. 2.health", 3).stats("mk._2") == {"health": 3}


def places(table, path=()):
    for key, value in table.items() if isinstance(table, dict) else enumerate(table):
        yield (*path, key)
        if isinstance(value, dict | list):
            yield from places(value, (*path, key))


TEXTS = {name: path.read_text(encoding="utf-8") for name, path in shipped().items()}
ANYTHING = st.recursive(
    st.sampled_from([0, -1, 2, 10**12, 0.5, float("inf"), True, "", "d6", "x", "range", "target.health", "1/0", "'a'"]),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["a", "max", "2", ""]), inner, max_size=2)
    ),
    max_leaves=3,
)


def plays_or_is_refused(text):
    try:
        game = loads(text)
        first, *_, last = [*game.file.units] * 2
        matchup = bout(game, first, last)
        assert matchup.conventions()
        if hasattr(matchup, "plan"):
            assert matchup.plan.squads
    except InputError as error:
        assert error.cause and error.fix


@settings(max_examples=120)
@given(st.sampled_from(sorted(TEXTS)), st.data())
def test_any_value_anywhere_gives_a_game_or_our_own_error(name, data):
    tables = inner = tomllib.loads(TEXTS[name])
    *path, last = data.draw(st.sampled_from(list(places(tables))))
    for key in path:
        inner = inner[key]
    inner[last] = data.draw(ANYTHING)
    plays_or_is_refused(quick_toml.dumps(tables))


@settings(max_examples=400)
@given(st.integers(0, len(CLEAN)), st.integers(0, 6), st.text("[]{}\"'=,.#\n \\ad6é", max_size=5) | st.text(max_size=3))
def test_any_slip_of_the_keys_gives_a_game_or_our_own_error(at, cut, typed):
    plays_or_is_refused(CLEAN[:at] + typed + CLEAN[at + cut :])
