"""Balance targets, the confidence sequence behind them, and playtests."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from stand_ins import SeatDecides, duel_text

import fairfight as ff
from fairfight._cli import run
from fairfight.analysis.answer import Estimate
from fairfight.analysis.estimates import intervals, sequences
from fairfight.analysis.matchups.targets import Band, Target, targets
from fairfight.analysis.playing.sampling import Sampling, measure
from fairfight.analysis.questions.check import question as check
from fairfight.analysis.questions.check.playtests import read_playtests
from fairfight.sim.errors import InputError
from fairfight.sim.loading import loads

# At once, on 4+ against 5+: of the 24 in 36 rounds that end it, the ace wins 12, the cub 6, and 6 are draws.
WIN, DRAW, ROUNDS = 1 / 2, 1 / 4, 36 / 24


def duel_with(bands):
    return duel_text({"ace": 4, "cub": 5}) + f'[matchups]\nDuel = {{ sides = ["1 ace", "1 cub"], {bands} }}\n'


def test_targets_are_the_matchups_that_have_bands():
    [target] = targets(loads(duel_with('win = "45%..", rounds = "1..2"') + 'plain = { sides = ["ace", "ace"] }\n'))
    assert (target.name, target.bands) == ("Duel", (Band("win", 0.45, None), Band("rounds", 1, 2)))
    assert [band.in_words() for band in target.bands] == ["at least 45%", "1 to 2"]


@pytest.mark.parametrize(
    ("low", "high", "verdict"),
    [
        (0.45, 0.55, "met"),
        (0.44, 0.5, "undecided"),
        (0.4, 0.6, "undecided"),
        (0.3, 0.44, "missed"),
        (0.56, 1, "missed"),
    ],
)
def test_a_target_is_decided_only_by_a_whole_interval(low, high, verdict):
    assert Band("win", 0.45, 0.55).verdict(Estimate((low + high) / 2, low, high)) == verdict


@pytest.mark.parametrize(
    ("bands", "options", "status", "verdicts"),
    [
        ('win = "45%..55%", draws = "..30%", rounds = "1.4..1.6"', ["-n", "1M"], 0, ["met"] * 3),
        ('win = "55%..", draws = "..30%"', ["-n", "1M"], 1, ["missed", "met"]),
        ('rounds = "2.."', ["-n", "1M"], 1, ["missed"]),
        ('win = "50%.."', ["-n", "30000"], 3, ["undecided"]),
        ('win = "50%..", draws = "..10%"', ["-n", "30000"], 1, ["undecided", "missed"]),
        ('win = "50%.."', [], 0, ["met"]),
    ],
)
def test_the_exit_status_is_the_verdict(tmp_path, capsys, bands, options, status, verdicts):
    (tmp_path / "duel.toml").write_text(duel_with(bands))
    assert run(["check", str(tmp_path / "duel.toml"), "--json", *options]) == status
    rows = json.loads(capsys.readouterr().out)["tables"]["targets"]["rows"]
    assert [row["verdict"] for row in rows] == verdicts
    for row in rows:
        truth = {"win": WIN, "draws": DRAW, "rounds": ROUNDS}[row["measure"]]
        assert row["value_low"] - 1e-9 <= truth <= row["value_high"] + 1e-9


def test_a_clear_target_stops_early_and_a_close_one_at_the_cap():
    def games(bands):
        return ff.Game(loads(duel_with(bands))).check(n=50_001).provenance.n

    assert (games('win = "10%.."'), games('win = "50%.."')) == (check.FIRST_BOUTS, 50_001)


def test_a_game_without_targets_is_told_how_to_add_one():
    with pytest.raises(InputError, match=r"no balance targets[\s\S]*matchups"):
        ff.Game(loads(duel_text({"ace": 4}))).check()


@pytest.mark.parametrize("rate", [0.01, 0.2, 0.5, 0.93])
def test_a_sequence_holds_though_it_is_looked_at_every_few_games(rate):
    """The chance of ever leaving the true rate is worked out over all paths. Ordinary intervals do fail this."""

    def ever_missed(interval):
        alive, step = np.ones(1), 25
        for n in range(step, 401, step):
            alive = np.convolve(alive, stats.binom.pmf(range(step + 1), step, rate))
            for wins in np.flatnonzero(alive > 1e-7):
                _, low, high = interval(wins, n)
                alive[wins] *= low <= rate <= high
        return 1 - alive.sum()

    assert ever_missed(lambda wins, n: sequences.bounded_mean([n - wins, wins])) <= 0.05 < ever_missed(intervals.share)


@given(st.lists(st.integers(0, 10**9), min_size=2, max_size=6).filter(any))
def test_a_sequence_is_symmetric_and_narrows(counts):
    value, low, high = sequences.bounded_mean(counts)
    assert 0 <= low <= value + 1e-12 and value - 1e-12 <= high <= 1
    assert sequences.bounded_mean(counts[::-1]).low == pytest.approx(1 - high, abs=1e-8)
    assert sequences.bounded_mean([4 * count for count in counts]).low >= low - 1e-9


def test_a_sequence_ends_where_the_gamblers_have_40_times_their_money():
    """Each of its two ends may be wrong one time in 40."""
    _, low, high = sequences.bounded_mean([70, 30])
    on_more = [(1 - stake) ** 70 * (1 - stake + stake / low) ** 30 for stake in sequences._STAKES]
    on_fewer = [(1 - stake) ** 30 * (1 - stake + stake / (1 - high)) ** 70 for stake in sequences._STAKES]
    assert [np.mean(on_more), np.mean(on_fewer)] == pytest.approx([40, 40], rel=1e-5)


def test_each_doubling_plays_new_games_and_two_bands_share_the_risk():
    game, n = ff.Game(loads(duel_with('win = "50%..", draws = "..30%"'))), 40_000
    found = game.check(n=n).table.iloc[0]
    wins = round(n * game.bout("duel", n=n).table["win"][0])
    assert found[["value", "value_low", "value_high"]].tolist() == pytest.approx(
        sequences.bounded_mean([n - wins, wins], 0.975)
    )


SEEDS = range(300)
SLACK = 3 * (0.05 * 0.95 / len(SEEDS)) ** 0.5


@pytest.mark.parametrize(("seat", "skill"), [(0, 0.4), (0.8, 0.4)], ids=["luck decides", "the seat decides"])
def test_pitfall_15_the_pair_is_the_sample_without_early_stopping(seat, skill):
    matchup, truth = SeatDecides(seat, skill), seat / 2 + (1 - seat) * skill
    played = [measure([matchup], Sampling(n=800, seed=seed, threads=1))[0] for seed in SEEDS]
    paired = np.mean([each.win().low <= truth <= each.win().high for each in played])
    as_if_apart = [intervals.share(each.tally.wins[0], each.n) for each in played]
    assert abs(paired - 0.95) <= SLACK
    assert abs(np.mean([low <= truth <= high for _, low, high in as_if_apart]) - 0.95) > SLACK


@pytest.mark.parametrize(("seat", "skill"), [(0, 0.4), (0.8, 0.4)], ids=["luck decides", "the seat decides"])
def test_pitfall_15_the_pair_is_the_sample_with_early_stopping(seat, skill, monkeypatch):
    """The truth is on the end of the band, so the run stops early exactly when its interval has lost the truth."""
    monkeypatch.setattr(check, "FIRST_SKIRMISHES", 100)
    matchup, truth = SeatDecides(seat, skill), seat / 2 + (1 - seat) * skill

    def figure(band, seed):
        played = check.settle(Target("yard", matchup, (band,)), Sampling(n=3200, seed=seed, threads=1))
        return check.figure(band, played, 0.95), played.n

    on_edge = [figure(Band("win", truth, None), seed)[0] for seed in SEEDS[:60]]
    assert np.mean([low <= truth <= high for _, low, high in on_edge]) >= 0.95
    clear = [figure(Band("win", truth - 0.15, None), seed) for seed in SEEDS[:20]]
    assert all(found.low >= truth - 0.15 and n < 3200 for found, n in clear)
    assert np.mean([low <= truth <= high for (_, low, high), _ in clear]) >= 0.95


def test_a_pair_that_always_agrees_is_one_game_to_the_sequence():
    [played] = measure([SeatDecides(0, 0.4)], Sampling(n=2000))
    wins = played.tally.wins[0] // 2
    assert check.figure(Band("win", None, None), played, 0.95) == pytest.approx(
        sequences.bounded_mean([1000 - wins, wins])
    )
    limit = len(played.tally.rounds) - 1
    all_last_three = sequences.bounded_mean([1000 * (rounds == 3) for rounds in range(limit + 1)]).times(limit)
    assert check.figure(Band("rounds", None, None), played, 0.95) == pytest.approx(all_last_three)


@pytest.fixture
def sheet(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "games.csv").write_bytes(text.encode(encoding))
        return tmp_path / "games.csv"

    return write


GAME = loads(duel_with('win = "45%..55%"'))


@pytest.mark.parametrize(
    "text",
    [
        "matchup,winner\nduel,a\nDUEL,Ace\nduel,1 cub\nduel,tie\n",
        "Club night\r\n\r\nDate;Winner;Matchup\r\n1.2.26;first;Duel\r\n;1;Duel\r\n;side b;Duel\r\n;draw;Duel\r\n",
        "side a\tside b\twins\tlosses\tdraws\n1 ace\t1 cub\t2\t1\t1\nTotal\t\t2\t1\t1\n",
        "matchup,games,wins,draws\nduel,3,1,1\nduel,1.0,1,\n",
        "matchup,winner,games\nduel,aces,2\nduel,b,1\nduel,draw,\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_playtests_are_read_as_people_log_them(sheet, text, encoding):
    assert [log.results for log in read_playtests(GAME, sheet(text, encoding))[0]] == [[2, 1, 1]]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("who,won what\nme,yes\n", "no row of headings"),
        ("matchup,winner\n", "no games"),
        ("matchup,winner\nduel,a\ndual,a\n", r'line 3[\s\S]*Did you mean "duel"'),
        ("matchup,winner\n1 ace v 1 cub,a\n", r'no matchup or scenario "1 ace v 1 cub"\n.*called "side a"'),
        ("matchup,winner\nduel,Sam\n", "line 2.*neither side"),
        ("matchup,winner\nduel,\n", "no winner"),
        ("side a,side b,winner\n1 ace,2 ace,ace\n", "could be either"),
        ("matchup,wins,losses\nduel,1.000,3\n", "not a number of games"),
        ("matchup,wins,losses\nduel,1.5,3\n", "not a number of games"),
        ("matchup,wins,losses\nduel,-1,3\n", "not a number of games"),
        ("matchup,wins,games\nduel,5,3\n", "do not add up"),
        ("matchup,wins\nduel,5\n", "no losses or games"),
        ("matchup,winner,won by\nduel,a,a\n", "could each be"),
    ],
)
def test_a_doubtful_playtest_is_refused(sheet, text, complaint):
    with pytest.raises(InputError, match=complaint):
        read_playtests(GAME, sheet(text))


@pytest.mark.parametrize("count", ["1200", "1,200", "1.200", "1\u202f200", "1.2E+03", "1200.000000000"])
def test_a_count_is_read_however_a_spreadsheet_writes_it(sheet, count):
    assert read_playtests(GAME, sheet(f"matchup;wins;losses\nduel;{count};0\n"))[0][0].results == [1200, 0, 0]


def test_playtests_get_the_binomial_test(sheet):
    """Ten wins in ten at even odds: twice 1/1024, for each of three outcomes."""
    result = ff.Game(GAME).check(playtests=sheet("matchup,wins,losses\nduel,10,0\n"))
    assert result.tables["playtests"]["p_value"][0] == pytest.approx(3 * 2 / 1024, rel=1e-2)
    assert result.headline.endswith("The playtests of Duel do not fit the simulation.")
    result = ff.Game(GAME).check(playtests=sheet("matchup,wins,losses,draws\nduel,11,5,4\n"))
    assert result.headline.endswith("The results of 20 playtests fit the simulation.")


def test_playtests_at_the_true_rate_fit_a_simulation_that_is_itself_rough(sheet):
    log = sheet("matchup,wins,losses,draws\nduel,5000,2500,2500\n")
    assert all(ff.Game(GAME).check(playtests=log, n=200, seed=seed).summary["playtests_fit"] for seed in range(8))


def test_many_matchups_are_corrected_as_many(sheet):
    """Eight wins in eight would be a misfit alone, at 3 * 2 / 256, and is not among three matchups."""
    rows = "side a,side b,wins,losses,draws\n1 ace,1 cub,8,0,0\n"
    alone = ff.Game(GAME).check(playtests=sheet(rows)).tables["playtests"]
    among = ff.Game(GAME).check(playtests=sheet(rows + "1 ace,1 ace,1,1,1\n1 cub,1 cub,1,1,0\n")).tables["playtests"]
    assert (alone["verdict"][0], among["verdict"][0]) == ("does not fit", "fits")
    assert among["p_value"][0] == pytest.approx(3 * 3 * 2 / 256, rel=1e-2)
