"""The game files of format 1 open and play as they always did. Mend the code when one fails, and never a fixture."""

import typing
from functools import cache

import pytest
from judges import ROOT, SIGMAS, assert_known, mean_of

from fairfight.analysis.questions.tune import check_tuning
from fairfight.sim import run
from fairfight.sim.formula.functions import FUNCTIONS
from fairfight.sim.gamefile import schema
from fairfight.sim.gamefile.checking import Section, one_or_more
from fairfight.sim.gamefile.factions import FACTION
from fairfight.sim.gamefile.game import ANALYSIS_STATS, ENGINE_STATS, WEAPON_STATS
from fairfight.sim.gamefile.left_out import LeftOut
from fairfight.sim.gamefile.names_schema import NamesSection
from fairfight.sim.gamefile.sergeants import GOES_WITH
from fairfight.sim.gamefile.sheets.settings import SheetSection
from fairfight.sim.gamefile.special import gathering
from fairfight.sim.gamefile.special.schema import ABILITY_STEPS, SpecialFile
from fairfight.sim.gamefile.toml import read_toml
from fairfight.sim.gamefile.vocabulary import BUILT_IN, OF_A_MISSION, vocabulary
from fairfight.sim.games.monsters import fighters, settings
from fairfight.sim.loading import load
from fairfight.sim.matchups.engines import bout, engine_of, named_matchup, skirmish
from fairfight.sim.odds import volley_odds
from fairfight.sim.rules.skirmish.scenario import CHOICES
from fairfight.sim.rules.skirmish.schema import TableFile
from fairfight.sim.tally import TAKEN

FOLDER = ROOT / "tests" / "fixtures" / "format1" / "games"
ADDED = ROOT / "tests" / "fixtures" / "format1_added"
"""Keys that 1.0.0 did not have."""
OWN_SECTIONS = {"left_out": LeftOut, "names": NamesSection}


@cache
def game(name, **rulings):
    loaded = load(FOLDER / f"{name}.toml")
    for ruling, choice in rulings.items():
        loaded = loaded.changed(ruling, choice)
    return loaded


# Going first, the hare wins (1/2) / (1 - 1/2 * 2/3) = 3/4. Going second it wins 2/3 of that, and so it does when both
# strike at once. It has 2 of the 3 cards, and the higher initiative 3 times in 4, with a tie otherwise.
@pytest.mark.parametrize(
    ("rulings", "hare_wins"),
    [
        ({}, 5 / 8),
        ({"starter": "listed"}, 1 / 2),
        ({"starter": "coin_each_round"}, 5 / 8),
        ({"starter": "listed", "timed": True}, (1 / 3) / (1 - 1 / 6)),
        ({"turn_order": "simultaneous"}, 1 / 2),
        ({"turn_order": "strikes"}, 5 / 8),
        ({"turn_order": "cards"}, 2 / 3 * 3 / 4 + 1 / 3 * 1 / 2),
        ({"turn_order": "initiative"}, 7 / 8 * 3 / 4 + 1 / 8 * 1 / 2),
        ({"turn_order": "initiative", "tie": "reroll", "roller": "squad"}, 3 / 4),
        ({"turn_order": "initiative", "tie": "listed", "roller": "side"}, 3 / 4 * 3 / 4 + 1 / 4 * 1 / 2),
        ({"turn_order": "initiative", "tie": "together", "rolled_each": "round"}, 3 / 4 * 3 / 4 + 1 / 4 * 1 / 2),
    ],
)
def test_order(rulings, hare_wins):
    assert_known(bout(game("order", **rulings), "1 tortoise", "1 hare"), 10_000, second=hare_wins)


@pytest.mark.parametrize(
    ("scenario", "hare_wins"),
    [
        ("inherited", 5 / 8),
        ("strikes", 5 / 8),
        ("initiative", 7 / 8 * 3 / 4 + 1 / 8 * 1 / 2),
        ("rerolled", 3 / 4),
        ("together", 3 / 4 * 3 / 4 + 1 / 4 * 1 / 2),
    ],
)
def test_order_on_a_table(scenario, hare_wins):
    assert_share(run.tally(skirmish(load(ADDED / "table_order.toml"), scenario), 20_000).wins[1], 20_000, hare_wins)


def test_a_named_matchup():
    assert_known(named_matchup(game("order"), "race"), 10_000, first=5 / 8, rounds=3 / 2)
    race = game("order").file.matchups["race"]
    assert (race.win, race.draws, race.rounds) == ((0.6, 0.65), (None, 0.05), (1, 2))


def test_tuning():
    assert check_tuning(game("targets")) == {("units", "gunner"): ()}
    assert check_tuning(game("order")) == {
        ("units", "hare", "skill"): ("3+", "4+", "5+", "6+"),
        ("units", "hare", "speed"): (0, 1),
        ("units", "tortoise", "skill"): (),
    }


ROW = "1 gunner", "1 medium + 1 large + 1 small"
BATTERY = "2 gunner + 1 gunner[damage=1]", "1 large[health=20]"


@pytest.mark.parametrize(
    ("file", "rulings", "sides", "expected"),
    [
        ("targets", {}, ROW, {"taken": [0, 2, 0, 1], "wasted": [1]}),
        ("targets", {"overkill": "spills"}, ROW, {"taken": [0, 2, 1, 1]}),
        ("targets", {"preference": "strongest"}, ROW, {"taken": [0, 0, 4, 0]}),
        ("targets", {"preference": "strongest", "declaring": "all_first"}, ROW, {"taken": [0, 2, 2, 0]}),
        *(("targets", {"preference": it}, ROW, {"taken": [0, 2, 2, 0]}) for it in ("listed", "nearest", "most_hurt")),
        ("targets", {"preference": "random"}, ROW, {"dead": [0, 1 / 3 + 1 / 9 + 1 / 6, 0, 1 / 3 + 1 / 9 + 1 / 6]}),
        ("targets", {}, BATTERY, {"dealt": [8, 2]}),
        ("targets", {"rolling": "squad"}, BATTERY, {"dealt": [4, 2]}),
        ("targets", {"rolling": "side"}, BATTERY, {"dealt": [4, 0]}),
        ("targets", {"orders": 2}, BATTERY, {"dealt": [8, 0]}),
        ("extending", {}, ROW, {"taken": [0, 0, 4, 0]}),
        # Two shots, and then three rounds to close from 6 to 1.
        ("weapons", {}, ("1 marine", "1 post"), {"dealt": [10 + 10 + 1]}),
        ("weapons", {"charges": False}, ("1 marine", "1 post"), {"dealt": [10 + 10]}),
        ("weapons", {}, ("1 marine", "1 post", 1), {"dealt": [10 + 10 + 5]}),
        ("weapons", {"hands": "all"}, ("1 marine", "1 post", 1), {"dealt": [10 + 10 + 7]}),
        ("weapons", {}, ("1 thrower", "1 post"), {"dealt": [2 * 8]}),
        ("weapons", {}, ("1 brute", "1 post[health=19] + 1 surgeon"), {"taken": [0, 3 * 7], "healed": [0, 2 * 7]}),
        ("effects", {}, ("1 berserker", "1 post"), {"taken": [6, 3]}),
        ("effects", {}, ("1 vampire", "1 plain"), {"healed": [2, 0]}),
        ("effects", {}, ("1 ghost", "1 plain"), {"fled": [0, 1]}),
        ("effects", {}, ("1 coward", "1 plain"), {"fled": [1, 0]}),
        ("effects", {}, ("1 stunner", "1 plain"), {"attacks": [3, 0]}),
        ("effects", {}, ("1 learner", "1 post"), {"dealt": [2 + 3 + 3]}),
        ("effects", {}, ("1 poisoner", "1 post"), {"taken": [0, 3 + 3 + 1]}),
        ("effects", {}, ("1 troll", "1 plain"), {"healed": [3, 0]}),
        ("effects", {}, ("1 plain", "2 skittish"), {"fled": [0, 1], "rounds": 1}),
        ("effects", {}, ("1 post", "1 skittish"), {"fled": [0, 1], "rounds": 3}),
        ("effects", {}, ("1 plain", "1 fencer"), {"attacks": [3, 6]}),
        ("effects", {}, ("1 plain", "1 martyr"), {"attacks": [1, 1]}),
        ("effects", {}, ("1 plain", "1 archer"), {"attacks": [3, 3]}),
        ("effects", {}, ("1 plain", "1 gunner"), {"attacks": [3, 2]}),
        ("sheet", {}, ("1 Bär scout", "1 ogre"), {"first": 1 / 2 * 1 / 2, "second": 3 / 4 * 1 / 4}),
        ("sheet", {}, ("1 Bär scout", "1 ogre", 2), {"first": 1 / 2 * 1 / 2, "second": 0}),
        ("workbook", {}, ("1 Bär scout", "1 ogre"), {"first": 3 / 4 * 3 / 4, "second": 7 / 16, "wasted": [9 / 16]}),
    ],
)
def test_bouts(file, rulings, sides, expected):
    assert_known(bout(game(file, **rulings), *sides), 5_000, **expected)


def test_what_sheets_hold_beside_the_odds():
    sheet, workbook = (game(name).file.units["bär_scout"] for name in ("sheet", "workbook"))
    assert (sheet.stats["pts"], sheet.tags, sheet.about) == (7.5, ("light", "quick"), "From the north")
    assert workbook.stats["pts"] == 12.5 and "painted" not in sheet.stats


def test_formulas():
    steps = volley_odds(bout(game("formulas"), "2 roller", "3 dummy")).attacks[0].steps
    assert {name: mean_of(odds) for name, odds in steps.items()} == pytest.approx(
        {
            "arithmetic": 1,
            "logic": (1 - 1 / 2 * 5 / 6) / 2,
            "choosing": 1 + 1 / 2 + 1 + 2 / 3,
            "rounding": 1.5 + 2 + 1.5,
            "notation": 10.5 + 50.5 + 2 * 3.5 + 2.5,
            "kept": 1.75 + 2 * 1.25,
            "bang": 3.5 / (1 - 1 / 6),
            "lucky": 0.6,
            "rerolled": 3.5 + (3.5 - 1) / 6,
            "insisted": 4.5,
            "again": 3 + (3 - 2) / 4,
            "exploded": 3.5 / (1 - 1 / 3),
            "apart": 1.75,
            "least": 2.25,
            "counted": 6 / 3 + 3 / 2,
            "sifted": 3 * (5 + 6) / 6,
            "converted": 2 * (3.5 + 5 / 6),
            "picked": 1.25,
            "joined": 7 + 4.5,
            "cancelled": 3 - 3 / 4 * 1.5,
            "beaten": 15 / 36 + 2 / 6,
            "matched": (1 + 2 + 5.5) / 10,
            "repeated": 1,
            "fudged": 2 / 3,
            "looked_up": (0 + 6 + 12 + 12 + 9 + 3) / 6 + (8 + 16 + 0 + 4) / 4,
            "own": 11_144,
            "theirs": 113,
            "census": 232,
            "fight": 15,
            "deals": 4,
        }
    )


def assert_share(wins, games, chance):
    assert abs(wins - games * chance) <= SIGMAS * (games * chance * (1 - chance)) ** 0.5


def test_a_skirmish_of_chance():
    tally = run.tally(named_matchup(game("table"), "hedged"), 4_000, threads=1)
    assert_share(tally.wins[0], 4_000, (1 / 3) / (1 - 2 / 3 * 1 / 2))


@pytest.mark.parametrize(
    ("scenario", "winner", "rounds"),
    [("bridge", 0, 5), ("hill", 0, 6), ("takeover", 0, 4), ("rout", 0, 3), ("dusk", 1, 3)],
)
def test_skirmishes_without_chance(scenario, winner, rounds):
    tally = run.tally(skirmish(game("table"), scenario), 10, threads=1)
    assert (tally.wins[winner], tally.rounds[rounds]) == (10, 10)


@pytest.mark.parametrize(
    ("scenario", "homes"),
    [("mirrored", [(0.5, 0.5), (5.5, 0.5)]), ("flipped", [(1, 1), (1, 5)])],
)
def test_seats(scenario, homes):
    matchup = skirmish(game("table"), scenario)
    assert [matchup.home(seat, seat) for seat in range(2)] == homes


@pytest.mark.parametrize(
    ("file", "scenario", "figures"),
    [
        ("table", "melee", [4 + 3 + 1 + 1] * 3),
        ("teddies", "two_bases", [36 + 8 + 3 + 4 + 4] * 2),
        ("beary", "village", [7, 7]),
        ("armymen", "patrol", [19 + 2] * 2),
    ],
)
def test_scenarios_are_set_up(file, scenario, figures):
    matchup = skirmish(game(file), scenario)
    assert matchup.packed and [side.figures for side in matchup.sides] == figures


def test_files_that_extend_shipped_games():
    assert_known(bout(game("teddies"), "3 naught", "8 commando"), 10_000, first=0.368801)  # icepool's answer
    # An expert hits on 5 faces in 8 at one stick.
    assert volley_odds(bout(game("snowball"), "1 expert", "1 kid", 1)).damage[1] == pytest.approx(5 / 8)


def test_monsters():
    """A mite wins with a pair, unless the other has a pair too and goes first."""
    tally = run.tally(bout(game("monsters"), "mite", "mite"), 40_000, threads=1)
    assert_share(tally.wins[0], 40_000, 1 / 10 * (1 - 1 / 20))
    assert run.tally(skirmish(game("monsters"), "yard"), 200, threads=1).wins.argmax() == 0


def test_the_keys_of_kids_are_read():
    kids = load(ADDED / "monsters_kids.toml")
    assert kids.rulings["thunder_strikes"] == 3
    assert run.tally(skirmish(kids, "yard", ["clinger"]), 200, threads=1).wins.argmax() == 0


@cache
def with_abilities(**rulings):
    loaded = load(ADDED / "abilities.toml")
    for ruling, choice in rulings.items():
        loaded = loaded.changed(ruling, choice)
    return loaded


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("1 ogre", "1 post", {"dealt": [3 * 2 * 3]}),
        # After a round of blows, the side has mana for two bursts, each at the first two enemies.
        ("2 mage", "1 post + 1 frost + 1 post", {"taken": [0, 2 + 2 * 4 + 2, 0, 0]}),
        ("1 gunner", "1 post[health=99]", {"dealt": [3 + 2 * 20]}),
        ("2 drummer + 1 man", "1 post", {"dealt": [0, 3 * (1 + 2 + 2 + 1)]}),
        ("1 man[power=3]", "1 troll", {"healed": [0, 3 * 2]}),
        ("1 witch", "1 post", {"taken": [0, 2 * 3]}),
        ("1 man", "1 egg", {"taken": [2]}),
        ("1 hexer", "1 man", {"taken": [1, 2 * 5 + 2]}),
        ("1 post + 1 post[health=40]", "1 man", {"taken": [0, 3, 0]}),
        # It is up in round 2, and is felled and then destroyed in round 3.
        ("1 man", "1 zombie + 1 post", {"dead": [0, 1, 0], "taken": [0, 2, 1]}),
        ("1 zealot", "1 post", {"taken": [0, 7]}),
        ("1 man", "1 post + 1 victim[health=9]", {"taken": [0, 2, 1]}),
    ],
)
def test_abilities(first, second, expected):
    assert_known(bout(with_abilities(), first, second), 2_000, **expected)


def test_decks():
    """One draw ends on any card but the 5, which comes before that one time in as many as there are cards."""
    game = with_abilities().changed("bout.rounds", 1)
    assert_known(bout(game, "1 gambler", "1 post"), 2_000, dealt=[1 / 2 + 5 / 3])
    assert_known(bout(game, "1 cheat", "1 post"), 2_000, dealt=[31 / 5 + 5 / 6])


def test_who_must_be_hit_on_a_table():
    assert run.tally(skirmish(with_abilities(), "yard"), 2, threads=1).squads[:, TAKEN].tolist() == [0, 0, 2 * 3]


def test_names_that_abilities_have_since_taken_keep_their_meaning():
    game = load(ADDED / "names_of_abilities.toml")
    damage = (2 + 1 + 3 + 1.5 + 5 + 7 + 11) + (1 + 13 + 17 + 1)
    assert_known(bout(game, "1 orc", "1 leader"), 2_000, dealt=[damage, 0])
    for path in ("orc.abilities", "orc.tough", "orc.draw", "leader.abilities"):
        was = game.stats(path.partition(".")[0])[path.partition(".")[2]]
        more = 20 - (1 if was == "tough" else was)
        assert mean_of(volley_odds(bout(game.changed(path, 20), "1 orc", "1 leader")).damage) == damage + more


@cache
def with_missions():
    return load(ADDED / "missions.toml")


def test_points_and_measures():
    """The well is worth 1, 2 and 3, and the mouse 5. The wagon has 1 for its objective and 2 in tax, every round."""
    tally = run.tally(skirmish(with_missions(), "camps"), 1, threads=1)
    assert tally.extra["points"].tolist() == [[5 + 1, 5 + 3, 5 + 6], [3, 6, 9]]
    assert (tally.extra["measures"] / 1000).tolist() == [1, 6, 18 - (10 - 6), 11]
    assert with_missions().file.matchups["hunt"].measures == {"someone_dies": (0.9, None), "health": (3, 5)}


def test_areas_counts_and_hexes():
    """The bully pushes the guard two hexes along its row."""
    assert run.tally(skirmish(with_missions(), "spells"), 1, threads=1).squads[1, TAKEN] == 1 + 2 + 4
    told = [event.text for event in skirmish(with_missions(), "hexes").record(0, 0).events]
    assert {"Guard B1 is moved to [6, 3].", "Guard B1 loses 3 health, and has 6."} <= {*told}


def test_deployment():
    record = skirmish(with_missions(), "landing").record(0, 0)
    last = {record.pieces[it.actor].name: it for it in record.events if it.kind == "arrive"}
    assert [last[name].round for name in ("wagon A1", "sentry B1", "hawk A1", "guard A1")] == [0, 0, 2, 2]
    assert last["wagon A1"].path[0][0] <= 3 and last["hawk B1"].path[0][0] >= 17


def test_an_attack_reads_a_counter_and_its_effects_as_an_ability_changes_it():
    assert_known(bout(load(ADDED / "fighters.toml"), "1 sniper", "1 guard"), 100, dealt=[5, 5 - 1 - 2])


@pytest.mark.parametrize("dragons", [False, True])
def test_a_unit_that_is_no_fighter_is_left_out_of_the_matrix_and_has_no_empty_row(dragons):
    game = load(ADDED / "fighters.toml").changed("dragons", dragons)
    assert engine_of(game).fighters(game) == ["guard", "sniper", *["dragon"] * dragons]
    assert [it.unit for it in skirmish(game).sides[0].squads] == ["guard", *["dragon"] * dragons]


def test_how_a_sheet_is_read():
    watch = load(ADDED / "sheet_settings.toml")
    assert list(watch.file.units) == ["ogre"] and watch.file.weapons[watch.weapons("ogre")[0]].stats == {"damage": 2}
    assert watch.stats("ogre") == {"health": 2, "odds": 0.125, "cost": 3, "regeneration": 2}


@cache
def with_choices():
    return load(ADDED / "choices.toml")


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        # The bomb bursts in round 1, and the man then strikes the mourner twice.
        ("1 man", "1 bomb + 1 mourner", {"taken": [2, 1, 2 + 5 + 2]}),
        ("1 man", "1 post[health=1] + 1 priest", {"taken": [0, 3, 0]}),
        ("1 brute", "1 drummer", {"taken": [0, 3 * 4 + 3]}),
        ("1 crier", "1 post[health=99]", {"dealt": [3 * (3 + 10)]}),
        ("1 guard", "1 post[health=99]", {"dealt": [3 * (2 + 10)]}),
        ("1 brute", "1 guard", {"first": 1, "rounds": 1}),
        # Each is cheered for one turn, and only the chief is drilled, for every turn.
        ("1 chief[attacks=1] + 1 man", "1 post", {"dealt": [3 * (1 + 2) + 1, 3 + 1]}),
        # One of the two has the game's one oath, and one the round's one die.
        ("2 monk", "1 post", {"taken": [0, 3 * 2 + 6 + 3 * 1]}),
    ],
)
def test_events_targets_and_columns(first, second, expected):
    assert_known(bout(with_choices(), first, second), 10, **expected)


@pytest.mark.parametrize(("rounds", "other", "left"), [(1, "post", 3), (2, "post", 1), (1, "brute", 0)])
def test_how_long_a_counter_lasts(rounds, other, left):
    """Of five, two end in its bearer's turn, two in its giver's next, and the last with its giver."""
    tally = run.tally(bout(with_choices().changed("bout.rounds", rounds), "1 hexer + 1 post", f"1 {other}"), 1)
    assert tally.extra["measures"][0] / 1000 == left


def test_events_and_reserves_on_a_table():
    hedge, parting, muster = (run.tally(skirmish(with_choices(), it), 1) for it in ("hedge", "parting", "muster"))
    assert (hedge.squads[0, TAKEN], parting.squads[0, TAKEN]) == (2 + 7, 3)
    assert muster.survivors[0, 1, 1 + 3] == 1


def keys_used(kind, written):
    """Each key of a table and of those in it, with the model that declares it, and with each word that it is set to."""
    if isinstance(kind, type) and issubclass(kind, Section):
        for key in written.keys() & kind.model_fields.keys() if isinstance(written, dict) else ():
            yield declared_by(kind, key), key
            value = written[key].get("choices") if isinstance(written[key], dict) else written[key]  # of a ruling
            yield from ((key, word) for word in one_or_more(value) if isinstance(word, str))
            yield from keys_used(kind.model_fields[key].annotation, written[key])
    elif typing.get_origin(kind) in (dict, tuple):
        rows = written.values() if isinstance(written, dict) else written if isinstance(written, list) else ()
        yield from (key for row in rows for inner in typing.get_args(kind) for key in keys_used(inner, row))
    else:
        yield from (key for inner in typing.get_args(kind) for key in keys_used(inner, written))


def declared_by(model, key):
    return next(base for base in reversed(model.__mro__) if key in getattr(base, "model_fields", ()))


def all_models(base=Section):
    return [it for model in base.__subclasses__() for it in (model, *all_models(model))]


def words_of(kind):
    inner = typing.get_args(kind)
    return inner if typing.get_origin(kind) is typing.Literal else [word for it in inner for word in words_of(it)]


def test_every_key_and_each_of_its_words_is_in_a_fixture():
    used = set()
    for file in (*FOLDER.glob("*.toml"), *ADDED.glob("*.toml")):
        tables = read_toml(file.read_text(encoding="utf-8"), file.name).tables
        parts = [(schema.GameFile, tables), (TableFile, tables), (SpecialFile, tables)]
        parts += [(gathering._Row, unit) for unit in tables.get("units", {}).values()]
        parts += [(SheetSection, tables.get("sheet"))]
        parts += [(model, tables.get(name)) for name, model in OWN_SECTIONS.items()]
        if tables.get("engine") == "monsters":
            units = tables["units"].values()
            parts = [(settings._Sections, tables), (settings.Rulings, tables["rulings"])]
            parts += [(model, unit) for model in (fighters._Monster, fighters._Kid) for unit in units]
            parts += [(fighters.Location, part) for unit in units for part in unit.values()]
        used |= {key for model, table in parts for key in keys_used(model, table)}
    keys = {(declared_by(model, key), key) for model in all_models() for key in model.model_fields}
    words = {(key, word) for model, key in keys for word in words_of(model.model_fields[key].annotation)}
    words |= {(key, word) for key in CHOICES for word in CHOICES[key] if word not in schema.BOUT_CHOICES.get(key, ())}
    assert not (missing := (keys | words) - used), f"No fixture has {missing}"


def test_every_stat_that_fairfight_reads_itself_is_in_a_fixture():
    games = [game("weapons"), game("sheet"), load(ADDED / "sergeants.toml"), load(ADDED / "factions.toml")]
    written = {stat for it in (*games, game("teddies_copy")) for row in it.rows.values() for stat in row.stats}
    assert {*ENGINE_STATS, *ANALYSIS_STATS, *WEAPON_STATS, FACTION, GOES_WITH} - written == set()


def test_every_step_choice_function_and_name_is_in_a_fixture():
    games = [game(name) for name in ("order", "targets", "weapons", "effects", "formulas")] + [with_abilities()]
    steps = {(key[0], name) for it in games for key, steps in vocabulary(it).step_lists.items() for name in steps.named}
    assert {(key, name) for key in schema.UPKEEP_STEPS for name in schema.engine_steps((key,))} <= steps
    assert set(schema.ATTACK_STEPS) <= {name for _, name in steps}
    choices = {choice for it in games for ruling in it.file.rulings.values() for choice in ruling.choices}
    assert {choice for setting in schema.BOUT_CHOICES.values() for choice in setting} <= choices
    abilities = [*with_abilities().special.abilities.values(), *with_missions().special.abilities.values()]
    assert {*ABILITY_STEPS} - {*schema.ATTACK_STEPS} <= {name for it in abilities for name in it.steps.named}
    formulas = [*vocabulary(game("formulas")).in_steps(("attack",)), *vocabulary(with_abilities()).stats]
    formulas += vocabulary(with_missions()).in_abilities
    assert {*FUNCTIONS, *BUILT_IN, *OF_A_MISSION} <= {node.name for formula in formulas for node in formula.tree.walk()}
