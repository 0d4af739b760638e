"""Many games: against arithmetic, the referee and the log checker; and what any matchup must do."""

import math
import pickle
import random
import tomllib
from collections import Counter
from dataclasses import replace
from itertools import pairwise, product

import monsters_referee as referee
import numpy as np
import pytest
import quick_toml
from hypothesis import given
from hypothesis import strategies as st

from fairfight.sim import run
from fairfight.sim.gamefile.finding import shipped
from fairfight.sim.loading import load, loads
from fairfight.sim.matchups.engines import bout, engine_of, named_matchup, skirmish
from fairfight.sim.tally import ATTACKS, DEAD, DEALT, TAKEN, WASTED

GAME = load("monsters")
UNITS = tomllib.loads(shipped()["monsters"].read_text(encoding="utf-8"))["units"]
TACTICS = engine_of(GAME).tactics(GAME)
MONSTERS = ["gravelgut", "zipwing", "cinderslop", "mumble"]
SIGMAS = 4.5


def tally(matchup, n, seed=1):
    return run.tally(matchup, n, seed=seed, threads=1)


def assert_share(count, n, chance):
    assert abs(count / n - chance) <= SIGMAS * math.sqrt(chance * (1 - chance) / n)


def game_with(units, rulings=(), **tables):
    game = loads(quick_toml.dumps({"extends": "monsters", "units": units, **tables}))
    for name, choice in dict(rulings).items():
        game = game.changed(name, choice)
    return game


def blob(dice):
    """Any hit takes it out, and any hit of its own takes another out."""
    return {"over_budget": True, "all": {"numbers": "1-10", "dice": dice, "attacks": True, "gnarly": 10}}


@pytest.mark.parametrize(
    ("dice", "chance"), [(2, 0.1), (3, 0.28), (4, 0.496), (5, 0.6976), (6, 0.8488), (10, 0.99963712)]
)
def test_m14_the_chance_of_a_set(dice, chance):
    game = game_with({"blob": blob(dice)}, bout={"rounds": 1})
    assert_share(tally(bout(game, "blob[all.range=1]", "blob", range=2), 200_000).wins[0], 200_000, chance)


def test_a_sudden_death_duel_matches_every_roll_counted():
    def best_sets(dice):
        return Counter(max(referee.sets_in(roll), default=(0, 0)) for roll in product(range(1, 11), repeat=dice))

    won = lost = 0
    for (mine, ways), (theirs, other_ways) in product(best_sets(3).items(), best_sets(4).items()):
        won += ways * other_ways * (mine > theirs)
        lost += ways * other_ways * (mine <= theirs != (0, 0))  # the larger pool wins a tie
    result = tally(bout(game_with({"three": blob(3), "four": blob(4)}), "three", "four"), 200_000)
    assert_share(result.wins[0], 200_000, won / (won + lost))
    assert_share(result.rounds[1], 200_000, (won + lost) / 10**7)


@pytest.mark.parametrize(
    "sides", ["gravelgut v zipwing", "cinderslop v mumble", "kid v kid + kid", "kid + zipwing v kid + cinderslop"]
)
def test_the_kernel_agrees_with_the_referee(sides):
    rng, sheets = random.Random(1), [[UNITS[unit] for unit in side.split(" + ")] for side in sides.split(" v ")]
    winners, rounds = zip(*(referee.play_bout(sheets, GAME.rulings, rng) for _ in range(400)), strict=True)
    result = tally(bout(GAME, *sides.split(" v ")), 40_000)
    assert_share(winners.count(0), 400, result.wins[0] / 40_000)
    assert abs(np.mean(rounds) - result.rounds @ np.arange(201) / 40_000) <= SIGMAS * np.std(rounds) / math.sqrt(400)


@pytest.mark.parametrize(("red", "blue"), list(product(TACTICS, repeat=2)))
def test_the_checker_finds_nothing_wrong_in_the_street(red, blue):
    for first, second in (MONSTERS[::2], MONSTERS[1::2], MONSTERS[2:], MONSTERS[1::-1]):
        game = GAME.changed("scenarios.street.teams.red", f"kid + {first}")
        matchup = skirmish(game.changed("scenarios.street.teams.blue", f"kid + {second}"), "street", [red, blue])
        for number in range(7):
            referee.check(
                matchup.record(10 * TACTICS.index(red) + TACTICS.index(blue), number), UNITS, GAME.rulings, spots=6
            )


@st.composite
def monsters(draw):
    cuts = [0, *sorted(draw(st.sets(st.integers(1, 9), min_size=1, max_size=6))), 10]
    rng = random.Random(draw(st.integers(0, 2**32)))
    sheet = {"over_budget": True, "big": rng.choice([0, 0, 0, 1, 2]), "harm": rng.choice(["blunt", "fire", "acid"])}
    extras = [
        "gnarly",
        "tough",
        "spray",
        "awesome",
        "splash",
        "burn",
        "wicked_fast",
        "area",
        "bounce",
        "sweet",
        "range",
    ]
    for low, high in pairwise(cuts):
        row = {"numbers": f"{low + 1}-{high}", "dice": rng.randint(2, 12), "attacks": not low or rng.random() < 0.6}
        row |= {"defends": rng.random() < 0.6, "useful": rng.choice(["fly", "tangle", "hold", "taunt"])}
        row |= {"immunity": rng.choice(["cold", "cold", "cold", "fire", "acid", "feelings"])}
        sheet[f"part{low}"] = row | {extra: rng.randint(1, 4) for extra in rng.sample(extras, 4)}
    return sheet


RULINGS = st.fixed_dictionaries({name: st.sampled_from(it.alternatives) for name, it in GAME.file.rulings.items()})
TEAMS = st.sampled_from(["one", "two", "kid + one", "kid + two", "2 kid + one + two", "2 kid", "3 kid + two"])


@given(
    monsters(),
    monsters(),
    RULINGS,
    TEAMS,
    TEAMS,
    st.lists(st.sampled_from([*TACTICS, "mixed"]), min_size=2, max_size=2),
)
def test_the_checker_finds_nothing_wrong_with_any_monsters_and_rulings(one, two, rulings, red, blue, tactics):
    mixed = dict.fromkeys(["guards", "tangles", "holds", "goads", "ducks", "taunts", "putdowns", "helps", "whim"], 0.3)
    mixed |= {"kid_tangles": 0.3, "kid_holds": 0.3}
    street = {"teams": {"red": red, "blue": blue}, "rounds": 20}
    units = {"one": one, "two": two}
    game = game_with(units, rulings, scenarios={"street": street}, tactics={"mixed": mixed}, bout={"rounds": 20})
    in_the_street, face_to_face = (
        skirmish(game, "street", tactics),
        bout(game, red, blue).changed("a.tactic", tactics[0]),
    )
    for number in range(6):
        referee.check(in_the_street.record(0, number), UNITS | units, rulings, spots=6)
        referee.check(face_to_face.record(0, number), UNITS | units, rulings)


@pytest.mark.parametrize(
    ("kind", "forgery"),
    [
        ("move", lambda event: replace(event, path=(event.path[0], (event.path[0][0] + 2, 0.5)))),
        ("hurt", lambda event: replace(event, details={**event.details, "damage": 99})),
        ("roll", lambda event: replace(event, details={**event.details, "rolled": event.details["rolled"] + " 1"})),
        ("lost", lambda event: replace(event, kind="turn", round=1)),
    ],
)
def test_the_checker_catches_a_forged_log(kind, forgery):
    record = skirmish(GAME).record(0, 0)
    forged = replace(record, events=tuple(forgery(it) if it.kind == kind else it for it in record.events))
    with pytest.raises(AssertionError):
        referee.check(forged, UNITS, GAME.rulings, spots=6)


@pytest.mark.parametrize("tactic", TACTICS)
def test_mirrored_seats_win_equally(tactic):
    result = tally(skirmish(GAME, "mirror", [tactic], swap_seats=False), 20_000)
    assert result.extra["seats"].tolist() == result.wins[:2].tolist()
    assert_share(result.wins[0], result.wins[:2].sum(), 0.5)


@pytest.mark.parametrize("side", ["zipwing", "kid", "2 cinderslop[tactic=guarded]"])
def test_mirrored_bouts_are_even(side):
    result = tally(bout(GAME, side, side), 40_000)
    assert_share(result.wins[0], result.wins[:2].sum(), 0.5)


@pytest.mark.parametrize(("scenario", "tactic"), list(product(["street", "mirror"], TACTICS[:-1])))
def test_every_named_tactic_clearly_beats_random(scenario, tactic):
    assert TACTICS[-1] == "random"
    assert tally(skirmish(GAME, scenario, [tactic, "random"]), 1000).wins[0] > 750
    assert tally(skirmish(GAME, scenario, ["random", tactic]), 1000).wins[1] > 750


def test_random_chooses_evenly_among_what_is_legal():
    matchup = bout(GAME.changed("bout.rounds", 1), "cinderslop[tactic=random]", "gravelgut")
    plans = Counter(tuple(matchup.record(0, number).events[0].details.values()) for number in range(1200))
    assert len(plans) == 3 * 3 + 2 + 1  # three attacks, alone or with either defence; the defences; the tangle
    for count in plans.values():
        assert_share(count, 1200, 1 / 12)


@pytest.mark.parametrize("scenario", engine_of(GAME).scenarios(GAME))
def test_each_scenario_is_nearly_always_decided(scenario):
    assert tally(skirmish(GAME, scenario), 2000).wins[2] < 2000 / 5


@pytest.mark.parametrize("name", GAME.file.matchups)
def test_the_shipped_targets_are_met(name):
    low, high = GAME.file.matchups[name].win
    assert low < tally(named_matchup(GAME, name), 40_000).wins[0] / 40_000 < high


def test_a_skirmish_set_up_as_a_bout_matches_the_bout():
    duel = {"teams": {"red": "gravelgut", "blue": "zipwing"}, "spots": 1, "starts": [1, 1], "rounds": 200}
    game = game_with({}, scenarios={"duel": duel})
    assert tally(skirmish(game, "duel", swap_seats=False), 5000).rounds.tolist() == (
        tally(bout(game, "gravelgut", "zipwing"), 5000).rounds.tolist()
    )


MATCHUPS = [bout(GAME, "kid + zipwing", "2 mumble[tactic=guarded]"), skirmish(GAME, "street", ["bully", "tangler"])]


@pytest.mark.parametrize("matchup", MATCHUPS)
def test_one_seed_gives_one_result_however_it_is_played(matchup):
    whole = matchup.play(3, 0, np.empty(600, np.int8))
    assert whole == run.tally(pickle.loads(pickle.dumps(matchup)), 600, seed=3, threads=2)
    assert whole != tally(matchup, 600, seed=4)


@pytest.mark.parametrize("matchup", MATCHUPS)
def test_replays_add_up_to_the_tally(matchup):
    winners = np.empty(30, np.int8)
    result, records = matchup.play(5, 10, winners), [matchup.record(5, number) for number in range(10, 40)]
    events = [event for record in records for event in record.events]
    assert [2 if record.winner is None else record.winner for record in records] == winners.tolist()
    assert sum(record.rounds for record in records) == result.rounds @ np.arange(len(result.rounds))
    lost = sum(event.details["damage"] for event in events if event.kind == "hurt")
    assert lost == result.squads[:, TAKEN].sum() >= result.squads[:, DEALT].sum() > 0
    assert sum(event.kind == "lost" for event in events) == result.squads[:, DEAD].sum()


def test_a_skirmish_counts_seats_first_moves_falls_activations_and_attacks():
    matchup, expected = skirmish(GAME), {"seats": [0, 0], "first_move": [0, 0], "falls": [[0] * 6], "activations": [0]}
    for number in range(40):
        record = matchup.record(2, number)
        spots = [int(piece.at[0]) for piece in record.pieces]
        assert (spots[0] == 4) == number % 2
        expected["seats"][spots[2 * record.winner] == 4] += 1
        expected["first_move"][record.pieces[record.events[0].actor].side != record.winner] += 1
        active = {
            (it.round, it.actor) for it in record.events if it.kind == "move" or (it.kind == "turn" and it.details)
        }
        expected["activations"][0] += len(active)
        for event in record.events:
            spots[event.actor] = int(event.path[-1][0]) if event.path else spots[event.actor]
            expected["falls"][0][spots[event.actor]] += event.kind == "lost"
    attacks = [matchup.play(2, number, np.empty(1, np.int8)).squads[:, ATTACKS].sum() for number in range(40)]
    expected["attack_squares"] = [sum(count**2 for count in attacks)]
    assert {name: counts.tolist() for name, counts in tally(matchup, 40, seed=2).extra.items()} == expected


def test_damage_beyond_the_last_die_is_wasted():
    game = game_with({"blob": blob(2)})
    squads = tally(bout(game, "blob[all.range=1]", "blob", range=2), 100).squads
    assert (squads[0, DEALT], squads[0, WASTED], squads[1, DEAD]) == (100 * 2, 100 * (1 + 10 - 2), 100)


def test_a_replay_longer_than_the_kernels_log_is_whole():
    record = bout(GAME, "20 gravelgut", "20 gravelgut").record(0, 0)
    assert len(record.events) > 2048
    referee.check(record, UNITS, GAME.rulings)
