"""Each format is known by its content, and its values reach the game file."""

import json
import re

import pytest
from other_formats import (
    CATALOGUE,
    FIGHTERS,
    FORGE_LIST,
    MONSTERS,
    RECORDS,
    ROSTER,
    SAMPLES,
    SYSTEM,
    WAHAPEDIA,
    Imported,
    as_xml,
    body,
    carried,
    chosen,
    gun,
    profile,
    roster,
    write,
    zipped,
)

import fairfight as ff


@pytest.mark.parametrize("sample", SAMPLES)
def test_every_format_makes_a_game_that_plays_and_warns_of_what_it_lacks(tmp_path, sample):
    made = Imported(tmp_path, SAMPLES[sample])
    result = made.game.bout("first", n=50)
    assert result.table["win"].sum() > 0.5
    assert any(note.startswith("Warning: played without") for note in result.notes)
    assert sample == "records" or made.game._warnings() == []
    assert all(len(line) <= 120 or line.startswith("credit") for line in made.text.splitlines())


XML = as_xml(ROSTER)


@pytest.mark.parametrize(
    "files",
    [
        {"a.ros": XML},
        {"a.json": ROSTER},
        {"a.rosz": zipped({"a.ros": XML})},
        {"not zipped.rosz": XML},
        {"no ending": zipped({"a.rosz": zipped({"a.ros": XML}), "__MACOSX/._a": "\0"})},
        {"a.toml": XML},
        {"a.csv": ROSTER},
        {"a.txt": XML.encode("utf-16")},
    ],
    ids=lambda files: next(iter(files)),
)
def test_a_roster(tmp_path, files):
    made = Imported(tmp_path, files)
    figure = {"move": 6, "toughness": 4, "save": "3+"}
    assert made.units == {
        "warden_captain": figure | {"health": 3, "cost": 30, "tags": ["charges"], "weapons": ["Maul"]},
        "warden": figure | {"health": 2, "cost": 20, "squad": 4, "weapons": ["Carbine"]},
        "crawler": figure | {"toughness": 9, "health": 10, "cost": 90, "weapons": ["Pod"]},
    }
    carbine = {"reach": 24, "attacks": 1, "skill": "3+", "strength": 4, "ap": 1, "damage": 1}
    assert made.weapons["carbine"] == carbine | {"abilities": ["Lethal Hits"]}
    assert made.weapons["pod"]["attacks"] == "repeat(2, d6)"
    assert made.left_out["units"] == {
        "warden_captain": ["Grim", "the choice of its Fist"],
        "warden": ["Grim", "Assault on its Carbine"],
    }
    assert made.left_out["game"][-1] == "Hold Fast"
    assert "Secret" not in made.text
    assert "Games Workshop" in made.inner.file.credit


def test_a_folder_of_rosters_is_one_game(tmp_path):
    other = roster(chosen("Crawler", "model", profiles=[body("Crawler", W=12)]))
    made = Imported(tmp_path, {"a.ros": XML, "b.json": other, "c.json": ROSTER}, source=tmp_path)
    assert {name: it["health"] for name, it in made.units.items()} == {
        "warden_captain": 3,
        "warden": 2,
        "crawler": 10,
        "crawler_(2)": 12,
    }
    with pytest.raises(ff.InputError, match="different games"):
        Imported(tmp_path, {"d.json": roster(system="Chess")}, source=tmp_path)


def test_weapons_of_a_whole_squad_are_dealt_to_its_figures(tmp_path):
    weapons = [carried(gun("Rifle"), 4), carried(gun("Flamer"), 1)]
    made = Imported(tmp_path, {"a.json": roster(chosen("Guard", "model", 5, [body("Guard")], weapons))})
    assert {name: (it.get("squad"), it["weapons"]) for name, it in made.units.items()} == {
        "guard": (4, ["Rifle"]),
        "guard_with_flamer": (None, ["Flamer"]),
    }


@pytest.mark.parametrize(
    "files",
    [
        SAMPLES["catalogue"],
        SAMPLES["catalogue in JSON"],
        {"a.catz": zipped({"a.cat": as_xml(CATALOGUE)}), "b.gstz": zipped({"b.gst": as_xml(SYSTEM)})},
        {"b.gst": as_xml(SYSTEM), "a.cat": as_xml(CATALOGUE), "a.ros": XML},
    ],
    ids=lambda files: next(iter(files)),
)
def test_a_catalogue_gives_least_sizes_and_default_gear(tmp_path, files):
    made = Imported(tmp_path, files)
    assert made.units["wardens"] == {
        "move": 6,
        "toughness": 4,
        "save": "3+",
        "health": 2,
        "cost": 18,
        "squad": 5,
        "weapons": ["Carbine", "Knife"],
        "abilities": ["Feel No Pain 5+"],
    }
    assert made.units["hound"]["toughness"] == 3
    assert made.left_out["units"]["wardens"] == ["Grim"]
    assert "The Wardens' club" in made.inner.file.credit


def test_a_catalogue_without_its_system_says_what_it_lacks(tmp_path):
    made = Imported(tmp_path, {"a.cat": as_xml(CATALOGUE)})
    assert "Put the game system (.gst)" in " ".join(made.said)
    assert "Knife" in made.left_out["units"]["wardens"]


def test_an_unknown_system_keeps_its_stats_and_gets_a_stand_in(tmp_path):
    parts = [carried(profile("Bow", "Weapon", Range='24"', Power=3, Notes="Slow, Loud"))]
    archer = chosen("Archer", "model", profiles=[profile("Archer", "Soldier", F="+2", A=11, W=0, H=10)], parts=parts)
    made = Imported(tmp_path, {"a.json": roster(archer, system="Snowfall")})
    assert made.units["archer"] == {"f": 2, "a": 11, "w": 0, "health": 10, "weapons": ["Bow"]}
    assert made.weapons == {"bow": {"reach": 24, "power": 3}}
    assert made.left_out["units"] == {"archer": ["Slow on its Bow", "Loud on its Bow"]}
    assert "rules of Snowfall, so the attack is a stand-in" in made.said[1]
    assert "It took h for health" in made.said[2]
    assert "stand-in" in made.game.bout("first", n=10).notes[-2]


def test_a_unit_or_weapon_that_cannot_be_read_is_named_and_the_rest_are_kept(tmp_path):
    units = [chosen(name, "model", profiles=[body(name, W=w), gun("Ray", S="*")]) for name, w in [("A", "*"), ("B", 1)]]
    made = Imported(tmp_path, {"a.json": roster(*units)})
    assert list(made.units) == ["b"]
    assert made.left_out["units"] == {"b": ['Ray (its s is "*")']}
    assert made.said[-1].endswith("the end of the file: A.")
    assert '# A is not imported, since its w is "*".' in made.text


def test_army_forge(tmp_path):
    made = Imported(tmp_path, {"a.json": FORGE_LIST})
    raider = {"quality": "4+", "defense": "4+", "move": 8, "cost": 25}
    assert made.units["raiders"] == raider | {"squad": 4, "weapons": ["Knife", "Rifle"]}
    assert made.units["raiders_with_melter"] == raider | {"goes_with": "'Raiders'", "weapons": ["Melter", "Knife"]}
    assert made.weapons["melter"] == {"reach": 12, "attacks": 1, "ap": 4, "abilities": ["Deadly(3)"]}
    assert made.weapons["knife"]["reach"] == 1
    assert (made.units["chief"]["abilities"], made.units["chief"]["weapons"]) == (["Tough(6)"], ["Tusks"])
    lacks = ["Fearless", "Regeneration on 1 of its 5", "Odd on its Melter"]
    assert made.left_out["units"]["raiders_with_melter"] == lacks
    assert "check the costs" not in made.text
    assert (
        "come to 225 points, but the list says 300"
        in Imported(tmp_path, {"a.json": FORGE_LIST | {"listPoints": 300}}).text
    )


@pytest.mark.parametrize("shape", MONSTERS)
def test_a_monster_is_the_same_in_every_shape(tmp_path, shape):
    made = Imported(tmp_path, MONSTERS[shape])
    assert made.units["ember_newt"] == {
        "ac": 13,
        "health": 30,
        "move": 8,
        "initiative": -1,
        "str_save": 3,
        "dex_save": -1,
        "con_save": 4,
        "int_save": -4,
        "cha_save": -2,
        "resists_acid": 0.5,
        "resists_nonmagical": 0.5,
        "resists_fire": 1,
        "weapons": ["Bite", "Claw"],
        "abilities": ["Recharge 5+", "Embers"],
    }
    assert made.weapons["claw"] == {
        "attacks": 2,
        "reach": 2,
        "to_hit": 5,
        "dice": "2d4",
        "plus": 2,
        "type": "'slashing'",
    }
    assert made.left_out["units"] == {"ember_newt": ["Warm"]}


def test_warcry_fighters_lack_the_abilities_that_their_runemarks_give(tmp_path):
    made = Imported(tmp_path, FIGHTERS)
    assert [made.units["thrall"][stat] for stat in ("move", "toughness", "health", "cost")] == [4, 3, 24, 65]
    assert made.left_out["units"] == {"reaver": ["Roar"]}


@pytest.mark.parametrize(
    "content",
    [
        RECORDS,
        {"name": "Woods", "version": 2, "units": RECORDS},
        {"book": {"heroes": RECORDS}},
        [{"name": "Wild", "units": RECORDS}],
        {it["name"]: {key: value for key, value in it.items() if key != "name"} for it in RECORDS},
        "\n".join(map(json.dumps, RECORDS)),
        f"```json\n// by hand\n{json.dumps(RECORDS)[:-1]},\n] /* done */\n```",
    ],
)
def test_any_list_of_records(tmp_path, content):
    made = Imported(tmp_path, {"a.json": content})
    assert made.units["orc"].items() >= {"health": 3, "cost": 7.5, "type": "'brute'", "weapons": ["Axe"]}.items()
    assert made.units["elf"].items() >= {"health": 2, "aim": "3+", "weapons": ["Bow"]}.items()
    assert made.weapons == {"axe": {"reach": 1}, "bow": {"reach": 18, "attacks": "d3"}}
    assert made.left_out["units"] == {"orc": ["Rage"]}


def test_words_among_numbers_never_stop_an_import(tmp_path):
    records = [
        {"Name": "Rat", "Type": "beast", "Health": 1},
        {"Name": "Guard", "Type": "humanoid (any race)", "Health": 2},
    ]
    made = Imported(tmp_path, {"a.json": [*records, {"Name": "Ooze", "Health": "varies"}, {"Name": "Ghost"}]})
    assert made.units["guard"] == {"type": "'humanoid (any race)'", "health": 2}
    assert made.left_out["units"] == {"ooze": ['the health of "varies"']}
    assert made.units["ghost"] == {}


def test_cells_and_dice_as_people_write_them(tmp_path):
    means = {
        "11 (2d8+2)": 11,
        "13 (natural armor)": 13,
        "40 ft.": 40,
        "4++": 4,
        '20+"': 20,
        '20"+': 20,
        "5*": 5,
        "1.0": 1,
        "1d8+3 slashing": 7.5,
        "4d6dl1": 12.2446,
        "4d6k3": 12.2446,
        "4dF": 0,
        "3W6": 10.5,
        "d6!!": 4.2,
        "7 (2d6)": 7,
        "2 d6": 7,
        "2d6min3": 8,
        "d6x10": 35,
    }
    made = Imported(tmp_path, {"a.json": [{"name": f"u{n}", "might": cell} for n, cell in enumerate([*means, ""])]})
    *read, empty = (unit.get("might") for unit in made.units.values())
    assert [ff.odds(str(it)).summary["mean"] for it in read] == pytest.approx([*means.values()], abs=1e-4)
    assert empty is None


def test_what_only_looks_like_dice_is_never_quietly_played(tmp_path):
    cells = ["5d10>=8", "3d6!>5", "d66", "1-6", "2d6r<3", "6/12"]
    made = Imported(tmp_path, {"a.json": [{"name": f"u{n}", "hp": cell} for n, cell in enumerate([*cells, *"1234"])]})
    warned = " ".join(made.game._warnings())
    assert all(it in warned for it in ("count(5d10, it >= 8)", "explode(3d6, it >= 5)", "10 * d6 + d6"))
    assert made.left_out["units"] == {f"u{n}": [f'the health of "{cells[n]}"'] for n in (3, 4, 5)}


def test_a_stat_cannot_clash_with_the_stand_in_and_a_range_of_0_fights(tmp_path):
    orc = {"Name": "Orc", "Hit": "3+", "Range": 0, "deals": 2, "target": 1, "reload": 0, "2nd": 1, "d6": 1}
    made = Imported(tmp_path, {"a.json": [orc]})
    assert made.units["orc"].items() >= {"hit": "3+", "reach": 1, "own_deals": 2, "own_target": 1}.items()
    assert made.game.bout("first", exact=True).table["win"].tolist() == pytest.approx([0.5, 0.5])


@pytest.mark.parametrize("health", ["NaN", "Infinity", "1e30"])
def test_a_number_out_of_range_is_not_dropped_silently(tmp_path, health):
    records = f'[{{"name": "a", "hp": {health}}}, {{"name": "b", "hp": 2}}, {{"name": "c", "hp": 3}}]'
    assert Imported(tmp_path, {"a.json": records}).left_out["units"] == {"a": ['the health of "out of range"']}


def test_the_bout_that_is_suggested_is_between_units_of_like_cost(tmp_path):
    records = [
        {"name": name, "points": points} for name, points in {"Giant": 400, "Elf": 11, "Rat": 1, "Orc": 10}.items()
    ]
    assert 'sides = ["1 Elf", "1 Orc"]' in Imported(tmp_path, {"a.json": records}).text


def test_names_stay_text_and_each_is_its_own(tmp_path):
    names = ['Big "Al"\n[attack]\x1b', "Orc", "ORC", "orc\u200b", "\ud800 1 + 1", "Orc"]
    records = [{"name": name, "hp": n, "faction": "Reds" * (n == 3)} for n, name in enumerate(names, 1)]
    made = Imported(tmp_path, {"a.json": records})
    assert made.game.units == ["Big 'Al' (attack)", "Orc", "ORC (Reds)", "orc (2)", "1 + 1", "Orc (3)"]


def resaved(table):
    """As a spreadsheet would save it: with a title, commas and quotes, and no zeros before its ids."""
    rows = re.sub(r"is\r\n", "is ", table.lstrip("\ufeff")).splitlines()
    cells = ([cell.lstrip("0") or cell for cell in row.replace('"', '""').split("|")] for row in rows)
    return "Export\n" + "".join(",".join(f'"{cell}"' for cell in row) + "\n" for row in cells)


@pytest.mark.parametrize("way", ["first table", "another table", "folder", "zip", "resaved", "quoted"])
def test_wahapedia(tmp_path, way):
    files = {
        "zip": {"all.zip": zipped(WAHAPEDIA)},
        "resaved": {f"{n}.csv": resaved(it) for n, it in enumerate(WAHAPEDIA.values())},
        "quoted": {name: it.replace('|6"|', '| "6""" |') for name, it in WAHAPEDIA.items()},
    }.get(way, WAHAPEDIA)
    made = Imported(tmp_path, files, {"another table": tmp_path / "Datasheets_models.csv", "folder": tmp_path}.get(way))
    figure = {"move": 6, "toughness": 5, "save": "5+", "cost": 8.5}
    figure["control"] = 2
    boss = {"health": 2, "goes_with": "'Grunts'", "tags": ["charges"], "weapons": ["Cleaver"]}
    assert made.units["boss"] == figure | boss
    assert made.units["grunts"] == figure | {"health": 1, "invulnerable": "5+", "squad": 9, "weapons": ["Popper"]}
    assert made.units["wagon"] == {
        "move": 20,
        "toughness": 9,
        "save": "3+",
        "health": 11,
        "control": 3,
        "invulnerable": "6+",
        "tags": ["is_vehicle"],
        "weapons": ["Lobber - shell"],
        "abilities": ["Feel No Pain 6+"],
    }
    assert (made.weapons["popper"]["attacks"], made.weapons["popper"]["abilities"]) == (2, ["Rapid Fire(2)"])
    assert made.left_out["units"] == {
        "boss": ["Mob"],
        "grunts": ["Mob"],
        "wagon": ["its damaged profile", "the choice of its Lobber - shot"],
    }


def test_wahapedias_ninth_edition_has_its_weapons_in_a_third_table(tmp_path):
    tables = {
        "a.csv": "id|name|faction_id|source_id|role|unit_composition|\n"
        "1|Grunts|G|1|Line|Every model is equipped with: popper.|",
        "b.csv": "datasheet_id|line|name|M|WS|W|A|Cost|models_per_unit|\n1|1|Grunt|5|3+|1|2|9|10-30|",
        "c.csv": "datasheet_id|line|wargear_id|\n1|1|7|",
        "d.csv": 'wargear_id|line|name|Range|S|\n7|1|Popper|12"|4|',
    }
    made = Imported(tmp_path, tables)
    assert made.units["grunts"].items() >= {"attacks": 2, "cost": 9, "squad": 10, "weapons": ["Popper"]}.items()
    assert made.weapons == {"popper": {"reach": 12, "s": 4}}
    assert "Datasheets_abilities.csv" in " ".join(made.said)


def test_one_of_wahapedias_tables_alone_is_a_sheet(tmp_path):
    sheet = write(tmp_path, {"models.csv": "datasheet_id|line|name|M|W\n1|1|Grunt|6|1\n"})
    assert ff.new(tmp_path / "game.toml", from_=sheet).units == ["Grunt"]
    assert "models.csv" in (tmp_path / "game.toml").read_text(encoding="utf-8")
