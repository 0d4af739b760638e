"""Attacks on a table: sight, cover, weapons, blasts, healing, morale and the order of play."""

from pathlib import Path

import pytest
from umpire import assert_share, events, played, records, track, typed, watched

from fairfight.sim.gamefile.finding import shipped
from fairfight.sim.loading import loads
from fairfight.sim.matchups.engines import bout
from fairfight.sim.tally import DEALT, FLED, HEALED, WASTED

GAME = """
format = 1
[units]
gunner = {{ weapons = ["gun"], health = 9 }}
medic  = {{ weapons = ["kit"], move = 2 }}
dummy  = {{ attacks = 0, health = 9 }}
[weapons]
gun = {{ reach = 6, reload = 1, ammo = 0, damage = 2 }}
kit = {{ reach = 1, aims_at = "friends", uses = "aid" }}
[counters.covered]
[counters.dug_in]
[attack]
deals = "damage - target.covered"
{steps}
[attacks.aid]
when = "target.health_left < target.health"
mends = 1
[skirmish]
first = "listed"
rounds = 4
[terrain]
it = {{ {terrain} }}
[scenarios.only]
seats = "fixed"
map = {{ size = [12, 10], grid = {grid}, shapes = [{shapes}] }}
teams.a.army = [{a}]
teams.b.army = [{b}]
{more}
"""
GUNNER, DUMMY = '{ unit = "gunner", at = [1, 5] }', '{ unit = "dummy", at = [7, 5] }'


def game(a=GUNNER, b=DUMMY, terrain="", shapes="", steps="", more="", grid="false", **changes):
    return typed(GAME.format(a=a, b=b, terrain=terrain, shapes=shapes, steps=steps, more=more, grid=grid), **changes)


def shots(matchup, by=None):
    return [(event.round, event.details["deals"]) for event in events(watched(matchup), "attack", by)]


def wall(x):
    return f'{{ terrain = "it", wall = [[{x}, 0], [{x}, 10]] }}'


def test_reach_is_the_longest_range():
    assert len(shots(game())) == 4
    assert shots(game(gun__reach=5.9)) == []


def test_terrain_between_blocks_sight_but_not_what_either_stands_in():
    def wood(x):
        return f'{{ terrain = "it", disc = [{x}, 5], radius = 1 }}'

    assert [len(shots(game(terrain="blocks_sight = true", shapes=wood(x)))) for x in (1, 4, 7)] == [4, 0, 4]


def test_a_grazed_corner_does_not_block_sight_on_a_grid():
    def with_house_on(square):
        house = f'{{ terrain = "it", squares = {square} }}'
        return game(b='{ unit = "dummy", at = [3, 7] }', terrain="blocks_sight = true", shapes=house, grid="true")

    assert [len(shots(with_house_on(square))) for square in ([2, 5], [2, 6])] == [4, 0]


def test_terrain_can_hide_whoever_is_in_it():
    bush = '{ terrain = "it", disc = [7, 5] }'
    assert [len(shots(game(terrain=f"seen_within = {near}", shapes=bush))) for near in (5, 6)] == [0, 4]


@pytest.mark.parametrize(("x", "damage"), [(5.9, 2), (6.1, 1), (7.5, 2)])
def test_cover_counts_when_the_shot_crosses_it_near_the_target(x, damage):
    assert shots(game(terrain='cover = "covered", cover_within = 1', shapes=wall(x)))[0] == (1, damage)


def test_standing_in_terrain_sets_a_counter():
    trench = '{ terrain = "it", disc = [1, 5] }'
    assert shots(game(terrain='inside = "dug_in"', shapes=trench, gun__damage="2 + dug_in"))[0] == (1, 3)


def test_a_target_in_the_open_is_preferred():
    two = DUMMY + ', { unit = "dummy", at = [1, 9] }'
    record = watched(game(b=two, terrain='cover = "covered"', shapes=wall(6.5)))
    assert {record.pieces[event.target].name for event in events(record, "attack")} == {"dummy B2"}


def test_reloading_and_ammunition():
    assert [when for when, _ in shots(game(gun__reload=3))] == [1, 4]
    assert [when for when, _ in shots(game(gun__ammo=2))] == [1, 2]


def test_answers_are_free_or_use_the_next_shot():
    duel = {
        "b": '{ unit = "gunner", at = [7, 5] }',
        "steps": 'answered = "attacking and not answering"',
        "gun__damage": 1,
    }
    assert len(shots(game(**duel), "gunner B")) == 8
    assert len(shots(game(**duel, answer__free=False), "gunner B")) == 4


def test_a_blast_harms_everything_round_its_target():
    crowd = '{ unit = "dummy", at = [[7, 5], [7.9, 5], [8.1, 5]] }'
    record = watched(game(b=crowd, skirmish__blast=1, skirmish__splash=1, skirmish__rounds=1))
    assert [(record.pieces[hurt.actor].name, hurt.health) for hurt in events(record, "hurt")] == [
        ("dummy B1", 7),
        ("dummy B2", 8),
    ]


def test_a_blast_is_withheld_near_friends_and_may_spare_them():
    near = {"a": GUNNER + ', { unit = "dummy", at = [7, 5.5] }', "skirmish__blast": 1}
    assert shots(game(**near)) == []
    assert len(events(watched(game(**near, a__tactic__careful=0)), "hurt", "dummy A")) == 4
    spared = watched(game(**near, skirmish__friendly_fire=False))
    assert len(events(spared, "attack")) == 4 and not events(spared, "hurt", "dummy A")


@pytest.mark.parametrize(("excess", "dealt", "wasted"), [("lost", 9, 2), ("spills", 11, 0)])
def test_excess_damage(excess, dealt, wasted):
    two = '{ unit = "dummy", at = [[7, 5], [6, 5]] }'
    squads = played(game(b=two, gun__damage=11, skirmish__rounds=1, skirmish__excess=excess)).squads
    assert (squads[0, DEALT], squads[0, WASTED]) == (dealt, wasted)


def test_packets_go_on_to_the_next_target():
    two = '{ unit = "dummy", at = [[7, 5], [6, 5]] }'
    assert played(game(b=two, attack__deals="each(3, 5)", skirmish__rounds=1)).squads[0, DEALT] == 14


def test_a_medic_goes_to_the_hurt_and_heals():
    matchup = game(b=DUMMY + ', { unit = "medic", at = [11, 5] }')
    assert track(watched(matchup), "medic") == [(9, 5), (8, 5)]
    assert played(matchup).squads[1, HEALED] == 3


def test_a_rout_is_worth_attacking_for():
    assert played(game(attack__deals=0, steps='routs = "d6 > 0"')).squads[1, FLED] == 1


def test_morale_reads_the_fight_as_it_stood_when_the_goes_ended():
    three = '{ unit = "dummy", at = [[7, 5], [6, 5], [5, 5]] }'
    morale = '[round_end]\nflees = "new_losses == 1 and allies == 2 and place == 1"'
    record = watched(game(b=three, gun__damage=9, more=morale, skirmish__rounds=1))
    assert [record.pieces[event.actor].name for event in events(record, "fled")] == ["dummy B2"]


def test_a_figure_can_skip_its_turn():
    assert [when for when, _ in shots(game(more='[turn_start]\nskips = "round == 2"'))] == [1, 3, 4]


def test_limited_activations_go_to_different_figures_that_can_attack():
    four = '{ unit = "gunner", at = [[0, 0], [0, 10], [2, 5], [3, 5], [4, 5]] }'
    record = watched(game(a=four, skirmish__activations=2, gun__damage=1))
    attackers = [(event.round, event.actor) for event in events(record, "attack")]
    assert len(set(attackers)) == len(attackers) == 8


def test_teams_can_take_turns_squad_by_squad():
    record = watched(game(a=f"{GUNNER}, {GUNNER}, {GUNNER}", b=f"{DUMMY}, {DUMMY}", skirmish__order="squads"))
    assert [event.details["side"] for event in events(record, "turn") if event.round == 1] == [0, 1, 0, 1, 0]


def test_a_tactic_can_choose_its_target_by_a_formula():
    two = '{ unit = "dummy", at = [7, 5] }, { unit = "dummy[dug_in]", at = [6, 5] }'
    record = watched(game(b=two, more='[tactics.picky]\ntarget = "target.dug_in"'))
    assert {record.pieces[event.target].name for event in events(record, "attack")} == {"dummy B2"}


def test_random_play_picks_targets_evenly():
    three = '{ unit = "dummy", at = [[7, 5], [6, 5], [5, 5]] }'
    aimed = [event.target for it in records(game(b=three, a__tactic="random"), 100) for event in events(it, "attack")]
    assert_share(aimed.count(1), len(aimed), 1 / 3)


AS_A_BOUT = """
[skirmish]
move = 0
rounds = 200
[scenarios.only]
seats = "fixed"
map.size = [20, 2]
teams.a.army = [{{ unit = "{}", at = [0, 1], spacing = 0 }}]
teams.b.army = [{{ unit = "{}", at = [{}, 1], spacing = 0 }}]
[tactics.as_in_a_bout]
damage = 0
wounded = 0
weak = 1
eager = 0
rested = 1
"""


def without_table_rules(name):
    """A shipped game's bout rules: its file without the tables for skirmishes."""
    kept, lines = True, []
    for line in Path(shipped()[name]).read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            kept = line.strip("[]").split("]")[0].split(".")[0] in (
                *(
                    "units",
                    "defaults",
                    "weapons",
                    "attack",
                    "attacks",
                    "answer",
                    "bout",
                    "counters",
                    "tables",
                    "rulings",
                ),
            )
        lines += [line] * (kept and not line.startswith("engine"))
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("name", "first", "second", "apart", "rulings"),
    [
        ("teddies", "3 naught", "8 commando", 1, {}),
        ("teddies", "2 naught", "5 commando", 1, {"attack_declaration": "all_first"}),
        ("snowball", "2 expert", "3 regular", 2, {"frozen_fingers": "once", "home_time": "2d6"}),
        ("snowball", "1 expert", "2 kid", 1, {"turn_order": "simultaneous"}),
        ("snowball", "2 expert", "3 kid", 1, {"turn_order": "roll_each_turn"}),
        ("armymen", "1 officer", "2 rifle", 6, {}),
        ("armymen", "1 pistol", "1 sniper", 7, {"return_fire": "uses_shot"}),
        ("beary", "1 foot", "1 horse", 1, {}),
    ],
)
def test_a_skirmish_set_up_as_a_bout_matches_the_exact_solver(name, first, second, apart, rulings):
    text = without_table_rules(name) + AS_A_BOUT.format(first, second, apart)
    rules = loads(text)
    for ruling, choice in rulings.items():
        rules = rules.changed(ruling, choice)
    exact, games = bout(rules, first, second, apart).exact(), 40_000
    for wins, chance in zip(played(typed(text, **rulings), games).wins, exact.wins, strict=True):
        assert_share(wins, games, min(max(chance, 1e-6), 1 - 1e-6))


@pytest.mark.parametrize(("crowd", "attackers"), [(0, 3), (1, 1), (2, 2), (4, 3)])
def test_only_a_crowd_can_attack_one_target_in_a_go(crowd, attackers):
    gunners = '{ unit = "gunner", at = [[3, 4], [3, 5], [3, 6]] }'
    assert len(shots(game(gunners, skirmish__crowd=crowd, skirmish__rounds=1))) == attackers


def test_the_rested_are_activated_in_turn():
    gunners, more = '{ unit = "gunner", at = [[3, 4], [3, 5], [3, 6]] }', "[tactics.shifts]\neager = 0\nrested = 1"
    record = watched(game(gunners, more=more, skirmish__activations=1, dummy__health=99))
    assert [event.actor for event in events(record, "attack")] == [0, 1, 2, 0]
