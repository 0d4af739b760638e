"""Bouts, sweeps, matrices and skirmishes on games that can be worked out by hand."""

import math
from collections import Counter

import pytest
from scipy import stats
from stand_ins import SeatDecides, duel, duel_text

import fairfight as ff
from fairfight.analysis.matchups.variations import Variation
from fairfight.analysis.playing.sampling import Sampling, measure
from fairfight.analysis.questions.cost.prices import prices
from fairfight.analysis.questions.findings import findings_of
from fairfight.analysis.questions.skirmish import skirmish
from fairfight.analysis.questions.sweep import sweep
from fairfight.sim.loading import loads

UNITS = {"ace": 3, "coin": 4, "dud": 6}


def wins(first, second):
    """Both shoot at once until someone is hit; each needs this number on a d6."""
    p, q = (7 - first) / 6, (7 - second) / 6
    return p * (1 - q) / (1 - (1 - p) * (1 - q))


def near(row, name, expected):
    """Within twice its interval, which is four standard errors."""
    return abs(row[name] - expected) <= row[f"{name}_high"] - row[f"{name}_low"] + 1e-9


@pytest.mark.parametrize("how", [{"exact": True}, {"n": 40_000}])
def test_length_has_a_distribution_and_draws_have_a_kind(how):
    """Pitfall 16."""
    tables = duel(UNITS).bout("coin", "coin", **how).tables
    assert near(tables["length"].iloc[0], "mean", 4 / 3)
    assert tables["length"].iloc[0][["median", "nine_in_ten", "ninety_nine_in_a_hundred"]].tolist() == [1, 2, 4]
    assert near(tables["rounds"].set_index("round").loc[2], "longer", 1 / 16)
    assert near(tables["units"].iloc[0], "death_rate", 2 / 3)
    assert near(tables["endings"].set_index("ending").loc["both out"], "share", 1 / 3)
    assert tables["wins"]["side"].tolist() == ["1 coin (a)", "1 coin (b)"]


@pytest.mark.parametrize("how", [{"exact": True}, {"n": 40_000}])
def test_survivors_when_it_wins_counts_wins_only(how):
    """Pitfall 3. Two that never miss kill the one in the first round, and half the time it takes one with it."""
    result = duel({"sure": 1, "coin": 4}).bout("2 sure", "1 coin", **how)
    assert near(result.table.iloc[0], "survivors_when_it_wins", 1.5)
    assert math.isnan(result.table["survivors_when_it_wins"][1])
    assert duel(UNITS).bout("ace", "dud", **how).table["survivors_when_it_wins"].tolist() == [1, 1]


def test_a_fight_that_nobody_can_win_is_a_draw():
    result = duel({"a": 7, "b": 7}).bout("a", "b", n=1000)
    assert result.headline.startswith("Nobody won")
    assert "stalemate" in str(result)


@pytest.mark.parametrize(
    ("sides", "how", "start"),
    [
        (("dud", "ace"), {"n": 1000}, "1 ace beats 1 dud"),
        (("coin", "coin"), {"n": 100}, "Too close to call"),
        (("coin", "coin"), {"exact": True}, "An even fight"),
        (("ace[skill=2]", "ace[skill=2]"), {"exact": True}, "Mostly a draw, at 71.4286%"),
    ],
)
def test_the_headline_claims_no_more_than_is_known(sides, how, start):
    assert duel(UNITS).bout(*sides, **how).headline.startswith(start)


def test_a_precision_is_met_with_fewer_games_when_the_fight_is_lopsided():
    game = duel({"sure": 1, "coin": 4, "never": 7})
    even, lopsided = (game.bout(*sides, precision="0.5%") for sides in (("sure", "coin"), ("sure", "never")))
    assert (even.table["win_high"] - even.table["win"]).max() <= 0.005
    assert 38_416 <= even.provenance.n <= 40_000  # (1.96 * 0.5 / 0.005) squared
    assert lopsided.provenance.n < 4_000
    assert game.bout("sure", "coin", n=even.provenance.n).table.equals(even.table)


def test_a_sweep_of_two_things_has_a_row_for_each_pair():
    table = duel(UNITS).sweep("ace", "coin", vary={"ace.skill": "2+..4+", "b.coin.skill": [5, 6]}, exact=True).table
    assert table["ace.skill"].tolist() == ["2+", "2+", "3+", "3+", "4+", "4+"]
    assert table["win"].tolist() == pytest.approx([wins(a, b) for a in (2, 3, 4) for b in (5, 6)])
    assert (table["win"] + table["win_b"] + table["draw"]).tolist() == pytest.approx([1] * 6)


def test_a_sweep_names_its_most_even_value_and_states_nothing_that_it_varies():
    assert "most even if ace skill is 4" in duel(UNITS).sweep("ace", "coin", vary="ace.skill=2..6", n=5000).headline
    by_range = duel(UNITS).sweep("ace", "coin", vary="range=1..3", n=500)
    assert "makes no difference" in by_range.headline
    assert "range" not in by_range.provenance.conventions
    assert "Against coins," in duel(UNITS).sweep("ace", "coin", vary="coin.count=1..2", n=500).headline


def test_a_matrix_has_every_ordered_pair():
    result = duel(UNITS).matrix(exact=True)
    assert result.table["win"].tolist() == pytest.approx([wins(a, b) for a in UNITS.values() for b in UNITS.values()])
    ranking = result.tables["ranking"]
    assert ranking[["unit", "beats", "loses_to"]].to_numpy().tolist() == [["ace", 2, 0], ["coin", 1, 1], ["dud", 0, 2]]
    assert ranking["mean_win"][0] == pytest.approx((wins(3, 4) + wins(3, 6)) / 2)


def test_a_matrix_by_squads_or_points_has_those_head_counts():
    game = duel(UNITS).changed({"ace.cost": 7, "coin.cost": 4, "ace.squad": 2})
    assert set(game.matrix(by="squads", n=10).table["unit"]) == {"2 ace", "1 coin", "1 dud"}
    assert set(game.matrix(by="points", n=10).table["unit"]) == {"8 ace", "14 coin"}  # the first that both can spend
    at_ten = game.matrix(points=10, n=10)
    assert set(at_ten.table["unit"]) == {"1 ace", "2 coin"}
    assert at_ten.notes[0] == "Each side has 10 points, of which aces can spend only 7."
    assert "dud" in at_ten.notes[1]


def test_a_verdict_on_units_names_its_range_where_range_matters():
    text = duel_text({"ace": "3, cost = 1", "coin": "5, cost = 1"})
    plain, ranged = (ff.Game(loads(each)) for each in (text, text.replace(">= skill", ">= skill + range / 9")))
    assert plain.matrix(n=500).headline.startswith("One to one, among 2 units")
    assert ranged.matrix(range=3, n=500).headline.startswith("One to one at range 3, among 2 units")
    costs = prices(ranged._inner, Sampling(n=20), thorough=False)
    assert "-priced at range 1: it costs 1" in costs.headline
    assert "-priced at range 1: it costs 1" in findings_of(costs)[0].sentence


def test_a_bout_out_of_reach_says_why_nothing_happens():
    game = duel({"pike": "3, reach = 2"})
    assert "pike (reach 2) cannot attack" in game.bout("pike", "pike", range=6, exact=True).notes[0]
    assert (
        " at range 2," in ff.Game(loads(duel_text({"pike": "3, reach = 2", "bow": 5}))).matrix(range=2, n=50).headline
    )


def test_a_sweep_that_steps_over_the_even_fight_says_where():
    headline = duel(UNITS).sweep("3 ace", "1 ace", vary="b.ace.count=1,2,9,10", exact=True).headline
    assert headline.endswith("The lead changes as number of aces (second side) goes from 2 to 9.")


@pytest.mark.parametrize(
    ("ask", "complaint"),
    [
        (lambda game: game.bout(["1 ace"], "1 coin"), "a side must be text"),
        (lambda game: game.bout("1 ace", "1 coin", range="far"), '"far" is not a range'),
        (lambda game: game.matrix(points="lots"), '"lots" is not a number of points'),
        (lambda game: game.cost(points=[9]), "is not a number of points"),
    ],
)
def test_the_wrong_kind_of_thing_is_bad_input(ask, complaint):
    with pytest.raises(ff.InputError, match=complaint):
        ask(duel(UNITS))


@pytest.mark.parametrize("units", [3, 120])
def test_validate_finds_the_one_unit_that_lacks_a_stat(units):
    text = duel_text({f"unit {number}": 4 for number in range(units)}).replace(">= skill", ">= target.skill")
    with pytest.raises(ff.InputError, match=r"(?s)bare.*skill"):
        ff.Game(loads(text.replace("[attack]", "bare = { attacks = 0 }\n[attack]"))).validate()


@pytest.mark.parametrize("sampling", [{"n": 200}, {"precision": 0.04}])
@pytest.mark.parametrize("seat", [0, 0.8])
def test_seat_swapped_runs_cover_the_known_answer(seat, sampling):
    """Pitfall 15. Of 200 runs that each cover 95% of the time, fewer than 180 do so once in a thousand."""
    truth = seat / 2 + (1 - seat) * 0.3
    runs = [measure([SeatDecides(seat, 0.3)], Sampling(seed=seed, threads=1, **sampling))[0] for seed in range(200)]
    assert sum(run.win().low <= truth <= run.win().high for run in runs) >= 180
    assert max(run.margin for run in runs) <= sampling.get("precision", 1)


def test_two_seatings_that_always_agree_are_one_game_to_every_share():
    [played] = measure([SeatDecides(0, 0.4)], Sampling(n=2000))
    blowouts = int(played.tally.margins[0, 10])
    wilson = stats.binomtest(blowouts // 2, 1000).proportion_ci(method="wilson")
    assert played.share(blowouts)[1:] == pytest.approx(tuple(wilson))


def test_the_games_that_count_have_no_say_in_how_many_a_precision_takes():
    games = Counter()

    class Counted(SeatDecides):
        def play(self, seed, first, winners):
            games[seed] += len(winners)
            return super().play(seed, first, winners)

    [played] = measure([Counted(0, 0.3)], Sampling(precision=0.05, seed=7, threads=1))
    assert games.pop(7) == played.n
    assert sum(games.values()) >= 100  # the pilot


def test_a_skirmish_tells_the_seat_from_the_side():
    result = ff.Game._as_result(skirmish(SeatDecides(0.8, 0.5), Sampling(n=3999)))
    tables = result.tables
    assert result.provenance.n == 4000
    assert near(tables["wins"].iloc[0], "win", 0.5)
    assert near(tables["seats"].iloc[0], "win", 0.9)
    assert "Seat 1 is an advantage" in result.headline
    assert "advantage" not in skirmish(SeatDecides(0, 0.9), Sampling(n=400)).headline
    assert tables["length"]["attacks"][0] == 6
    assert tables["drama"].set_index("measure")["share"][["blowouts", "comebacks"]].tolist() == [1, 0]
    assert tables["falls"].to_numpy().tolist() == [[1, 6, 8000]]


def test_a_sweep_of_a_skirmish_plays_far_fewer_games_than_a_bouts():
    table = ff.Game._as_result(sweep(SeatDecides(0, 0), [Variation("skill", (0.2, 0.7))], Sampling())).table
    assert table["n"].tolist() == [2000, 2000]
    assert near(table.iloc[1], "win", 0.7)


def test_a_formulas_odds_have_both_tails():
    table = ff.odds("2d6").table.set_index("value")
    assert table.loc[10].tolist() == pytest.approx([3 / 36, 6 / 36, 33 / 36])
    assert ff.odds("d20").headline == "d20 averages 10.5, and is from 2 to 19 at least 9 times in 10."


def test_a_long_distribution_is_printed_in_part_and_kept_whole():
    result = ff.odds("d1000")
    assert len(result.table) == 1000
    assert len(str(result).splitlines()) < 60


def test_a_volley_shows_its_steps_its_waste_and_the_attacks_needed():
    """Two attacks that hit half the time for 3, on plenty of figures with 2 health."""
    text = duel_text({"coin": 4}).replace('deals = "d6 >= skill"', 'hit = "d6 >= skill"\ndeals = "3 * hit"')
    tables = ff.Game(loads(text)).odds("2 coin", "5 coin[health=2]").tables
    assert tables["steps"]["mean"].tolist() == pytest.approx([0.5, 1.5])
    assert tables["volley"].iloc[0][["attacks", "damage", "wasted", "slain"]].tolist() == pytest.approx([2, 2, 1, 1])
    assert tables["slain"]["chance"].tolist() == pytest.approx([0.25, 0.5, 0.25])
    assert tables["kills"].iloc[0][["mean", "median", "nine_in_ten"]].tolist() == pytest.approx([2, 1, 4])


def test_the_attacks_needed_for_a_great_deal_of_health():
    """The number of attacks that make 500 hits is negative binomial."""
    units = "units = { a.weapons = ['Big Axe'], b.health = 500 }\nweapons.'Big Axe' = {}"
    game = loads(f"format = 1\n{units}\nattack.deals = 'd6 >= 3'")
    needed = ff.Game(game).odds("1 a", "1 b").tables["to_kill"]
    assert needed["chance"].tolist() == pytest.approx(stats.nbinom.pmf(needed["attacks"] - 500, 500, 2 / 3), abs=1e-12)
    assert needed["chance"].sum() == pytest.approx(1) and set(needed["attack"]) == {"a with Big Axe at b"}
