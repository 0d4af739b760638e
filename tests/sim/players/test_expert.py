"""The expert, against perfect play that a value iteration finds, and against scripts."""

import math
import os
import pickle
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from small_bouts import Figure, as_game, best_chance, drawn
from tricks import FOREST, game_of

import fairfight as ff
from fairfight.sim import source
from fairfight.sim.games.monsters import expert as monsters_expert
from fairfight.sim.matchups.training import keeping, self_play
from fairfight.sim.matchups.training.schooling import schooling_of, settled
from fairfight.sim.players.expert import cues as c
from fairfight.sim.players.expert.lessons import Jotter
from fairfight.sim.players.expert.records import SHARED, WIDTH
from fairfight.sim.players.expert.studying import Study, study_games

POTION = [Figure(skill=3, health=6, damage=1, heals=5)], [Figure(3, 7, 1)]
WHOM_FIRST = [Figure(2, 4, 1)], [Figure(6, 2, 1), Figure(2, 3, 1)]
GAMES = 20_000
BOUTS = int(os.environ.get("FAIRFIGHT_EXPERT_BOUTS", 5))


def error(games):
    return 0.5 / math.sqrt(games)


@pytest.mark.parametrize(("bout", "best"), [(POTION, 0.938974), (WHOM_FIRST, 0.695723)])
def test_the_value_iteration_gives_the_published_cases(bout, best):
    assert best_chance(*bout) == pytest.approx(best, abs=1e-5)


def short_of_perfect(bout):
    won = game_of(as_game(*bout)).bout("case", players="expert,script", n=GAMES, seed=1).table["win"][0]
    gap = best_chance(*bout) - won
    assert gap > -4 * error(GAMES)
    return gap


@pytest.mark.parametrize("bout", [POTION, WHOM_FIRST])
def test_it_comes_within_two_points_of_perfect_play(bout, training):
    training()
    assert short_of_perfect(bout) < 0.02


def test_it_does_so_in_generated_bouts_and_is_never_far_off(training):
    """It may take a fifth more than `BOUTS`, since training now and then settles for a little less."""
    training()
    gaps = []
    while sum(gap < 0.02 for gap in gaps) < BOUTS:
        gaps.append(short_of_perfect(drawn(len(gaps))))
        assert gaps[-1] < 0.06
        assert sum(gap >= 0.02 for gap in gaps) <= BOUTS / 5
    print("Points short of perfect play:", [round(100 * gap, 1) for gap in gaps])


@pytest.mark.parametrize("player", ["random", "expert", "master"])
def test_nobody_picks_a_target_where_that_is_a_rule(player):
    game = game_of(as_game(*WHOM_FIRST)).changed({"bout.target": "listed"})
    exact, won = (game.bout("case", **how).table["win"][0] for how in ({"exact": True}, {"players": player, "n": 4000}))
    assert won == pytest.approx(exact, abs=4 * error(4000))


def test_random_picks_its_target_evenly_in_a_bout():
    """The hero lives only if its one sure blow falls on the killer, who is one of three."""
    game = game_of("""format = 1
        units = { hero = { power = 1 }, killer = { power = 1 }, lamb = { power = 0 } }
        attack.deals = "power"
        bout.first = "listed"
    """)
    won = game.bout("1 hero", "2 lamb + 1 killer", players="random", n=4000).table["win"][0]
    assert won == pytest.approx(1 / 3, abs=4 * error(4000))


def test_on_a_table_it_finds_what_the_script_misses(training):
    training(0.2)
    wins = game_of(FOREST).skirmish(players="expert,script", n=400).tables["wins"]
    assert wins["side"].str.endswith(("(expert)", "(advance)")).all()
    assert wins["win_low"][0] > 0.6


def test_it_beats_the_best_script_of_a_shipped_game(training):
    training(0.08)
    result = ff.load("beary").skirmish(players="expert,script", tactics="matchups", n=400)
    assert result.tables["wins"]["win_low"][0] > 0.55


def test_the_expert_of_monsters_beats_each_script(training, monkeypatch):
    training()
    monkeypatch.setattr(monsters_expert, "GAMES", 200)
    game = ff.load("monsters")
    for tactic in ("all_out", "guarded", "tangler", "bully", "grappler"):
        wins = game.skirmish("mirror", players="expert,script", tactics=tactic, n=4000).tables["wins"]
        assert wins["win_low"][0] > wins["win_high"][1], tactic


@pytest.mark.parametrize("players", ["expert", "master,expert"])
def test_one_seed_gives_one_result_and_a_replay_is_a_game_of_it(players):
    game = game_of(FOREST)
    one, three = (game.skirmish(players=players, n=2, seed=3, threads=threads) for threads in (1, 3))
    assert all(table.equals(three.tables[name]) for name, table in one.tables.items())
    matchup, winners = game._played_by(players)._matchup(), np.empty(2, np.int8)
    matchup.play(3, 0, winners)
    assert [matchup.record(3, number).winner for number in range(2)] == [None if it == 2 else it for it in winners]


def lessons(game, *sides):
    return schooling_of(game._played_by("expert")._matchup(*sides)).lessons


@pytest.fixture
def taught(training, monkeypatch):
    """Whether each course that is given starts from nothing."""
    training(0.01)
    courses, run = [], self_play._School.run
    monkeypatch.setattr(self_play._School, "run", lambda school, is_new: courses.append(is_new) or run(school, is_new))
    return courses


def test_lessons_are_kept_by_what_the_file_says(taught, tmp_path):
    text = as_game(*POTION)
    first = lessons(game_of(text), "case")
    keeping._in_memory.clear()
    assert np.array_equal(lessons(game_of(f"# Only a remark.\n{text}", "other.toml"), "case").weights, first.weights)
    assert taught == [True]
    [file] = (tmp_path / "cache" / "experts").iterdir()
    file.write_bytes(file.read_bytes()[:-9] + b"damaged!!")
    keeping._in_memory.clear()
    assert np.array_equal(lessons(game_of(text), "case").weights, first.weights)
    lessons(game_of(text.replace("health = 7", "health = 8")), "case")
    assert taught == [True, True, True]


def test_a_process_whose_source_has_changed_shares_no_lessons_with_the_next(taught, monkeypatch):
    game = game_of(as_game(*POTION))
    for loaded in (0, math.inf):
        monkeypatch.setattr(source, "LOADED", loaded)
        monkeypatch.setattr(keeping, "_code", cache(source.fingerprint))
        lessons(game, "case"), lessons(game, "case")
    assert taught == [True, True]


@pytest.mark.parametrize("path", ["fx.health", "b.fx.health", "b.fx.count"])
def test_a_variant_starts_from_the_file_as_written_whatever_was_kept(path, taught, tmp_path, monkeypatch):
    game = game_of(as_game(*POTION))
    cold = lessons(game.changed({path: 2}), "case")
    assert taught == [True, False]
    keeping._in_memory.clear()
    monkeypatch.setenv("FAIRFIGHT_CACHE_DIR", str(tmp_path / "elsewhere"))
    written, _ = lessons(game, "case"), lessons(game.changed({path: 3}), "case")
    assert np.array_equal(lessons(game.changed({path: 2}), "case").weights, cold.weights)
    assert not np.array_equal(cold.weights, written.weights)


def test_a_question_about_many_fights_trains_once(taught):
    game_of(as_game(*WHOM_FIRST)).matrix(players="expert", n=10)
    assert taught == [True]


def test_a_worker_is_sent_the_lessons(taught, monkeypatch):
    matchup = game_of(as_game(*POTION))._played_by("expert")._matchup("case")
    sent = pickle.loads(pickle.dumps(settled(matchup)))
    here = matchup.play(1, 0, np.empty(99, np.int8)).wins.tolist()
    monkeypatch.setattr(keeping, "_read", None)
    keeping._in_memory.clear()
    assert sent.play(1, 0, np.empty(99, np.int8)).wins.tolist() == here
    assert taught == [True]


def test_a_run_of_fights_is_learnt_as_one(taught):
    result = ff.load("tests/fixtures/format1_added/runs.toml").skirmish("day", players="expert,script", n=20)
    assert (taught, result.provenance.question["players"]) == ([True], ["expert", "script"])


@settings(max_examples=10)
@given(st.integers(0, 999))
def test_a_weights_slope_is_how_fast_it_makes_a_winning_choice_likelier(seed):
    """One choice among three, which wins a game that was thought lost. Its chance is worked out here in NumPy."""
    random, rows, jotter = np.random.default_rng(seed), 6, Jotter(4, 9, 99)
    weights = random.normal(0, 0.5, (len(c.SKILLS) * rows, WIDTH)).astype(np.float32)
    values = random.normal(size=(4, rows - 1)).astype(np.float32)
    jotter.cues[:20] = [(row + 1, value) for line in values for row, value in enumerate(line)]
    jotter.lines[:4] = [(5 * at, 5 * at + 5, at - 1 if at else SHARED, 1, at == 1) for at in range(4)]
    jotter.lines[4:7] = [(20, 20, option, 0, option == 0) for option in range(3)]
    jotter.pages[:2] = [(c.FIGURE, 0, 0, 0, 0, 0, 4, 3, 2, 0), (c.ENDED, 0, 0, 0, 0, 4, 7, 3, 0, 0)]
    jotter.filled[:], slopes = (2, 7, 20), np.zeros_like(weights)
    ahead = {name: np.zeros((1, 3)) for name in ("for_judging", "for_choosing")}
    room = {"has_ended": np.zeros(1, bool), "shared": np.zeros(WIDTH, np.float32), **ahead}
    study_games(Study(weights=weights, slopes=slopes, rows=rows, teams=2, **room), jotter.notebook(9))

    def log_chance(weights):
        hidden = (values[1:] + values[0]) @ weights[1:rows]
        scores = np.maximum(hidden, hidden / 4) @ weights[0] + [1, 0, 0]
        return scores[2] - np.log(np.exp(scores).sum())

    nudge = random.normal(0, 1e-7, weights.shape)
    assert (slopes * nudge).sum() == pytest.approx(
        log_chance(weights + nudge) - log_chance(weights + 0.0 * nudge), rel=0.01, abs=1e-9
    )


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda game: game.bout("case", players="exprt"), 'players: there is no player called "exprt".*expert'),
        (lambda game: game.bout("case", players="expert,script,random"), "3 players are given for 2 sides"),
        (lambda game: game.bout("case", players="expert", exact=True), "only the script's play can be solved"),
        (lambda game: game.bout("case", players=3), "`players` cannot be 3"),
        (lambda _: ff.load("monsters").skirmish(players="master"), "has no master"),
        (lambda _: ff.load("monsters").tactics(players="expert"), "only the script follows a tactic"),
    ],
)
def test_players_that_cannot_be_are_refused(ask, message):
    with pytest.raises(ff.InputError, match=f"(?s){message}"):
        ask(game_of(as_game(*POTION)))


def test_a_tactic_that_nobody_would_follow_is_warned_of(capsys):
    game = game_of(FOREST)
    game.skirmish(players="random", tactics="advance", n=2)
    game.changed({"a.tactic.enemy": 2}).skirmish(players="random,script", n=2)
    told = capsys.readouterr().err
    assert "only the script follows a tactic" in told
    assert "a.tactic.enemy: that side is played by random" in told
