"""The engine stops at every choice, and a copy of its state is the whole game."""

import random
from functools import cache

import pytest
import tomlkit
from hypothesis import given, settings
from hypothesis import strategies as st
from random_games import random_game
from random_skirmishes import FEATURES, random_skirmish
from umpire import played, shipped, typed

from fairfight.sim.engine import state as stage
from fairfight.sim.engine.fight import MOVE
from fairfight.sim.loading import loads
from fairfight.sim.matchups.arena import Match
from fairfight.sim.matchups.engines import bout
from fairfight.sim.rules.vocabulary import GRID, NOBODY

HOUSE_RULES = dict.fromkeys(("rallying", "flanking", "locked_in_melee", "charging", "melee_costs_step"), True)
SHIPPED = {
    "armymen": ("armymen", None, "full", {}),
    "beary": ("beary", None, None, {}),
    "beary with house rules": ("beary", None, None, HOUSE_RULES),
    "snowball": ("snowball", None, None, {}),
    "teddies": ("teddies", None, "three_bases", {}),
    "teddies at random": ("teddies", ["random"], None, {}),
}
ORDERS = [
    {},
    {"order": "strikes"},
    {"order": "initiative", "initiative": "d3", "ties": "together"},
    {"aim": "all_first"},
]


@cache
def shipped_arena(name):
    game, tactics, scenario, changes = SHIPPED[name]
    return shipped(game, tactics, scenario, swap=True, **changes).arena


@cache
def random_table(seed):
    feature = FEATURES[seed % len(FEATURES)]
    file = random_skirmish(seed, 2 if feature == "grid" else 2 + seed % 3, feature)
    file["attack"]["deals"] = "2 * (roll >= skill)"
    file["scenarios"]["melee"] |= {"excess": "spills"} | (
        {} if feature == "activations" else ORDERS[seed % len(ORDERS)]
    )
    return typed(tomlkit.dumps({"format": 1} | file), swap=True).arena


@cache
def random_bout(seed):
    text, sides = random_game(seed)
    return bout(loads(text), *sides).arena


arenas = st.one_of(
    st.sampled_from(list(SHIPPED)).map(shipped_arena),
    st.integers(0, 27).map(random_table),
    st.integers(0, 39).map(random_bout),
)
games = st.integers(0, 10**6)


def length_of(arena, number):
    match, choices = Match(arena).begin(1, number), 0
    while not match.is_over:
        choices += not match.play_on(1).is_over
    return choices


@settings(max_examples=120)
@given(arenas, games, st.floats(0, 1))
def test_a_game_that_is_stopped_copied_and_continued_is_the_game_that_never_stopped(arena, number, share):
    """The copy goes on in the scratch space of another game, itself stopped half-way, and its log is compared too."""
    whole = Match(arena, notes=200_000).begin(1, number).play_on()
    stopped = Match(arena, notes=200_000).begin(1, number).play_on(int(share * length_of(arena, number)))
    other = Match(arena, notes=200_000).begin(2, number + 1).play_on(7)
    other.fight.noted = 0
    other.restore(stopped.save()).play_on()
    assert other.save() == whole.save()
    assert [note[:8] for note in stopped.log() + other.log()] == [note[:8] for note in whole.log()]


@settings(max_examples=30)
@given(arenas, games)
def test_a_player_picks_from_the_listed_choices_and_listing_changes_nothing(arena, number):
    """By ruler a player may name any goal, so the list of moves is only a handful of them."""
    match = Match(arena).begin(1, number)
    for _ in range(300):
        if match.is_over:
            break
        listed, chosen = match.choices(), match.ask_player()
        if match.fight.state.stage != stage.PICK_MOVE:
            assert chosen.piece in [it.piece for it in listed]
        elif match.fight.rules.space == GRID and chosen.does == MOVE:
            assert (chosen.x, chosen.y) in [(it.x, it.y) for it in listed]
        match.apply(chosen)
    assert match.play_on().save().state == Match(arena).begin(1, number).play_on().save().state


@settings(max_examples=20)
@given(st.one_of(st.integers(0, 27).map(random_table), st.integers(0, 39).map(random_bout)), games)
def test_any_listed_choice_leads_on_to_an_end(arena, number):
    match, luck = Match(arena).begin(1, number), random.Random(number)
    while not match.is_over:
        match.apply(luck.choice(match.choices()))
    assert match.choices() == [] and 0 <= match.fight.state.winner <= arena.packed.teams


YARD = """format = 1
units = { archer = { move = 1, reach = 3 }, post = { move = 0, attacks = 0, health = 9 } }
attack.deals = "d6"
[scenarios.yard]
map = { size = [9, 9], grid = true }
seats = "fixed"
first = "listed"
teams.a.army = [{ unit = "archer", at = [1, 1] }]
teams.b.army = [{ unit = "post", at = [[1, 4], [5, 1], [9, 9]] }]
"""


def test_the_choices_are_those_that_the_rules_allow():
    match = Match(typed(YARD).arena).begin(0, 0)
    stay, *moves = match.choices()
    assert [(it.x + 0.5, it.y + 0.5) for it in (stay, *moves)] == [(1, 1), (2, 1), (1, 2)]
    saved = match.save()
    assert [it.piece for it in match.apply(stay).choices()] == [1, NOBODY]
    assert [it.piece for it in match.restore(saved).apply(moves[0]).choices()] == [2, NOBODY]


@pytest.mark.parametrize("tactic", ["advance", "random"])
def test_players_use_none_of_the_games_luck(tactic):
    match = Match(typed(YARD, [tactic]).arena).begin(0, 0)
    for _ in range(20):
        before, choice = match.save().state, match.ask_player()
        assert match.save().state == before
        match.apply(choice)


def test_a_case_that_a_player_only_imagines_stops_no_game():
    """It weighs ranges between figures that have no allies. In play, this `when` always holds."""
    divides = YARD.replace("[scenarios", 'attack.when = "6 / allies >= 1"\n[scenarios')
    assert played(typed(divides), 20) == played(typed(YARD), 20)
