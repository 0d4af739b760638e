"""Games with planted truths: the strong faction, the best list, a circle of counters, and prices that level them."""

import json
from collections import Counter
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from counted import Watcher
from planted_factions import auction, score

import fairfight as ff
from fairfight._cli import run
from fairfight.analysis.playing.sampling import Sampling
from fairfight.analysis.questions.factions.question import factions
from fairfight.analysis.questions.factions.search import mixes_within
from fairfight.analysis.questions.factions.standings import over_lists
from fairfight.analysis.questions.findings import findings_of
from fairfight.sim.gamefile.sides import read_side
from fairfight.sim.loading import loads
from fairfight.sim.run import resuming

RED = {"pike": (10, 4), "boy": (7, 1), "ace": (13, 6), "mule": (9, 3), "dog": (4, 1)}
BLUE = {"axe": (10, 4), "lad": (7, 3), "lord": (15, 5), "cart": (11, 3), "cat": (4, 1)}
RULES = f"factions = {{ red.units = {list(RED)}, blue.units = {list(BLUE)} }}\nlists = {{ points = 50, copies = 3 }}"


def every_list(units):
    """Brute force: the coins of each that 50 points buy, with at most three of a unit."""
    lists = (
        {name: n for name, n in zip(units, each, strict=True) if n} for each in product(range(4), repeat=len(units))
    )
    legal = (it for it in lists if it and sum(units[name][0] * n for name, n in it.items()) <= 50)
    return [(sum(units[name][1] * n for name, n in it.items()), it) for it in legal]


def most_coins(units):
    return max(coins for coins, _ in every_list(units))


@pytest.fixture(scope="module")
def found():
    return ff.Game(loads(auction(RED | BLUE, RULES))).factions(progress=False)


def test_the_search_matches_brute_force(found):
    game, mix = found.game._game, found.tables["mix"]
    for faction, units in (("red", RED), ("blue", BLUE)):
        lists, army = every_list(units), mix[mix["faction"] == faction]["army"].iloc[0]
        counts = Counter({squad.unit: squad.count for squad in read_side(game, army).squads})
        assert len(lists) > 200 and (most_coins(units), counts) in lists


def test_the_strong_faction_is_found_with_its_true_odds(found):
    best, truth = found.tables["best"].set_index("faction"), score(most_coins(RED), most_coins(BLUE))
    assert best["verdict"].to_dict() == {"red": "too strong", "blue": "too weak"}
    assert best["score_low"]["red"] < truth < best["score_high"]["red"]
    assert "best lists, red is too strong" in found.headline
    assert "red is too strong" in max(findings_of(found._answer), key=lambda it: it.importance).sentence


def test_what_every_good_list_takes_and_what_none_does(found):
    """Red's best has 22 coins. Without an ace it has 17, and with a mule 19."""
    said = {(row.unit, row.verdict) for row in found.tables["staples"].itertuples() if row.faction == "red"}
    assert {("ace", "every good list takes it"), ("mule", "no good list takes it")} <= said


def test_twins_come_out_level_and_the_json_has_each_factions_wins(tmp_path, capsys):
    units = {"pike": (10, 4), "lad": (7, 3), "axe": (10, 4), "boy": (7, 3)}
    rules = 'factions = { Left.units = ["pike", "lad"], Right.units = ["axe", "boy"] }'
    (file := tmp_path / "twins.toml").write_text(auction(units, rules))
    assert run(["factions", str(file), "--points", "31", "--on", "hall", "--json"]) == 0
    left, right = json.loads(capsys.readouterr().out)["factions"]
    assert (left["name"], left["verdict"], left["best"]["verdict"], right["name"]) == (
        "Left",
        "level",
        "level",
        "Right",
    )
    assert left["low"] < (1 - left["draw"]) / 2 < left["high"]


CIRCLE = auction(
    {
        "rock": (10, '"4 + 2 * enemies(shears)"'),
        "paper": (10, '"4 + 2 * enemies(rock)"'),
        "shears": (10, '"4 + 2 * enemies(paper)"'),
    },
    "lists.points = 10\nFACTIONS",
)


def test_a_game_with_no_scenarios_fights_bouts():
    """At once, a hit on 3+ beats one on 5+ in (2/3 * 2/3) / (1 - 1/3 * 2/3) = 4/7 of duels, and they draw 2/7."""
    text = """format = 1
    units = { ace = { skill = 3, cost = 1, faction = "'Aces'" }, cub = { skill = 5, cost = 1, faction = "'Cubs'" } }
    attack.deals = "d6 >= skill"
    bout.order = "simultaneous"
    """
    aces, _ = ff.Game(loads(text)).factions(points=1, progress=False).summary["factions"]
    assert aces["low"] < 4 / 7 < aces["high"] and aces["draw"] == pytest.approx(2 / 7, abs=0.011)


def test_three_factions_in_a_circle():
    text = CIRCLE.replace(
        "FACTIONS", "\n".join(f'factions.{it}s.units = ["{it}"]' for it in ("rock", "paper", "shears"))
    )
    tables = ff.Game(loads(text)).factions(progress=False).tables
    first, second, third = tables["cycles"].iloc[0][["first", "second", "third"]]
    assert f"{first} {second} {third}" in "rocks shearss papers rocks shearss"
    assert tables["mix"]["free_choice"].tolist() == pytest.approx([1 / 3] * 3, abs=0.08)
    assert tables["factions"]["score"].tolist() == pytest.approx([0.5] * 3, abs=0.03)


def test_lists_that_counter_each_other_are_mixed():
    every = '["rock", "paper", "shears"]'
    text = CIRCLE.replace("FACTIONS", f"factions = {{ left.units = {every}, right.units = {every} }}")
    mix = ff.Game(loads(text)).factions(n=400, progress=False).tables["mix"]
    assert mix["share"].tolist() == pytest.approx([1 / 3] * 6, abs=0.12)


def test_the_mix_of_three_factions_leaves_none_a_gain():
    random, belongs = np.random.default_rng(0), np.repeat([0, 1, 2], 4)
    leads = random.normal(size=(12, 12)) * (belongs[:, None] != belongs)
    leads -= leads.T
    shares = mixes_within(leads, belongs)
    for own in (belongs == faction for faction in range(3)):
        assert shares[own].sum() == pytest.approx(1)
        assert (leads @ shares)[own].max() == pytest.approx(shares[own] @ (leads @ shares)[own], abs=1e-6)


def test_an_interval_covers_the_choice_of_lists():
    """Lists differ far more than the dice do, and each of three groups has its own mean."""
    random, covered = np.random.default_rng(0), []
    for _ in range(400):
        wins = random.binomial(160, random.beta([[2], [3], [4]], [[4], [3], [2]], (3, 6)))
        win = over_lists(np.stack([wins, 160 - wins, 0 * wins], axis=2)).win
        covered.append(win.low < 0.5 < win.high and win.margin < 0.2)
    assert np.mean(covered) > 0.95 - 3 * (0.05 * 0.95 / 400) ** 0.5


def test_the_suggested_prices_level_a_65_percent_faction(tmp_path, monkeypatch):
    """They are judged by brute force and arithmetic, and so on none of the games that chose them."""
    monkeypatch.chdir(tmp_path)
    red, blue = {"pike": (10, 6), "boy": (7, 3), "ace": (13, 8)}, {"axe": (10, 6), "lad": (7, 4), "lord": (15, 7)}
    assert score(most_coins(red), most_coins(blue)) == pytest.approx(0.65, abs=0.005)
    rules = (
        f"factions = {{ red.units = {list(red)}, blue.units = {list(blue)} }}\nlists = {{ points = 50, copies = 3 }}"
    )
    Path("game.toml").write_text(before := auction(red | blue, rules) + "# the end\n")
    result = ff.load("game.toml").tune(factions=True, write="game.toml", progress=False)
    [(path, price)] = result.summary["fixes"][0]["changes"].items()
    unit, units = path.removesuffix(".cost"), red | blue
    assert Path("game.toml").read_text() == before.replace(
        f"{unit} = {{ cost = {units[unit][0]},", f"{unit} = {{ cost = {price},"
    )
    units[unit] = (price, units[unit][1])
    assert 0.45 <= score(*(most_coins({name: units[name] for name in side}) for side in (red, blue))) <= 0.55
    after = result.tables["factions"].query("prices == 'after'")
    assert after["score"].between(0.45, 0.55).all() and not result.summary["balanced"]


def test_a_run_that_is_cut_short_goes_on_to_the_same_answer(tmp_path, monkeypatch):
    monkeypatch.setenv("FAIRFIGHT_CACHE_DIR", str(tmp_path))
    game = loads(CIRCLE.replace("FACTIONS", 'factions = { left.units = ["rock", "paper"], right.units = ["shears"] }'))
    ask = resuming.question()(lambda **how: factions(game, Sampling(n=20, **how)))
    whole, watcher = ask(threads=1), Watcher()
    monkeypatch.setattr(resuming, "SAVE_SECONDS", 0)
    with pytest.raises(KeyboardInterrupt):
        ask(progress=Watcher(whole.provenance.n // 2))
    assert ask(threads=3, progress=watcher) == whole
    assert watcher.played <= whole.provenance.n / 2


@pytest.mark.parametrize(
    ("question", "options", "message"),
    [
        ("factions", {"points": 3}, "3 points buy no legal list of red\nThe cheapest is 1 dog, at 4"),
        ("factions", {"points": -1}, "cannot have -1 points"),
        ("factions", {"on": "hal"}, 'Did you mean "hall"'),
        ("cost", {"on": "hall", "range": 3}, "not for one fight"),
        ("cost", {"on": "hall", "exact": True}, "in a fixed number"),
        ("cost", {"on": "hall", "against": "dog"}, "only for a game with no costs"),
        ("tune", {"on": "hall"}, "Add --factions"),
        ("tune", {"factions": True, "scenario": "hall"}, "use --on"),
        ("tune", {"factions": True, "target": "60%..70%"}, "They score 50% between them"),
        ("tune", {"factions": True, "lock": "red,blue"}, "no price may change"),
        ("tune", {"factions": True, "vary": "dog.coins"}, "no price to change for"),
        ("tune", {"factions": True, "vary": "dog.cost=0..3"}, "a unit's above 0"),
        ("tune", {"factions": True, "write": "units.csv"}, "no price of this game comes from a .csv sheet"),
    ],
)
def test_what_cannot_be_asked_is_refused(question, options, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ff.InputError, match=message):
        getattr(ff.Game(loads(auction(RED | BLUE, RULES))), question)(**options)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (RULES, "", "has no factions"),
        ("dog = { cost = 4,", "dog = {", "dog has no cost"),
        ("rounds = 1,", 'rounds = 1, teams = 3, seats = "turn",', "two at a time"),
    ],
)
def test_a_game_that_lacks_something_is_told_what(old, new, message):
    with pytest.raises(ff.InputError, match=message):
        ff.Game(loads(auction(RED | BLUE, RULES).replace(old, new))).factions()
