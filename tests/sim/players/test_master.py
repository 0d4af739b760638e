"""The master searches well, and sees nothing that is to come."""

import math

import numpy as np
import pytest
from small_bouts import Figure, as_game, best_chance
from tricks import FOREST, game_of

from fairfight.sim.engine.state import PICK_ACTION
from fairfight.sim.matchups.arena import Match

BET = """
format = 1
units = { gambler = { abilities = ["high", "low"], attacks = 0 }, house = {} }
attack.deals = 1
bout.first = "listed"
abilities.high = { on = "action", aims_at = "enemies", shared.lot = "LOT", steps.deals = "lot >= 4" }
abilities.low = { on = "action", aims_at = "enemies", shared.lot = "LOT", steps.deals = "lot <= 3" }
"""
"""The gambler has one call, and loses unless it is right. Whoever could see the lot would always win."""
LOTS = {
    "a die": BET.replace("LOT", "d6"),
    "a card": BET.replace("LOT", "draw(pack)") + "decks.pack.cards = [1, 2, 3, 4, 5, 6]",
}
GAMES = 400


@pytest.mark.parametrize("text", LOTS.values(), ids=LOTS)
def test_it_cannot_win_a_game_that_only_a_cheat_could(text):
    won = game_of(text).bout("1 gambler", "1 house", players="master", n=GAMES).table["win"][0]
    assert won == pytest.approx(0.5, abs=4 * 0.5 / math.sqrt(GAMES))


@pytest.mark.parametrize("text", LOTS.values(), ids=LOTS)
def test_a_cheat_does_win_that_game(text):
    arena = game_of(text)._matchup("1 gambler", "1 house").arena
    for number in range(20):
        match = Match(arena).begin(0, number)
        assert match.fight.state.stage == PICK_ACTION
        saved, calls = match.save(), match.choices()
        assert 0 in [match.restore(saved).apply(call).play_on().fight.state.winner for call in calls]


def test_its_choice_does_not_depend_on_the_luck_or_the_cards_to_come():
    """At each choice of a game, it is asked again with other dice ahead and the rest of the round's cards reversed."""
    game = game_of(
        FOREST.replace(
            'unit = "2 archer", at = [[1, 2], [1, 4]] }',
            'unit = "archer", at = [1, 2] }, { unit = "archer", at = [1, 4] }',
        )
    )
    matchup = game.changed({"scenarios.glade.order": "cards"})._played_by("master")._matchup()
    match, reversals = Match(matchup.arena).begin(1, 0), 0
    for _ in range(16):
        saved, state = match.save(), match.fight.state
        honest = bytes(match.ask_player())
        assert match.save().state == saved.state
        match.restore(saved)
        state.luck.key, state.luck.counter = 12345, 678
        to_come = match.fight.turns[state.turn_end : state.turn_count]
        for turn, go in zip(to_come, [turn.go for turn in to_come][::-1], strict=True):
            turn.go = go
        reversals += len(to_come) > 1
        assert bytes(match.ask_player()) == honest
        match.restore(saved).play_on(1)
    assert reversals


def test_it_finds_what_a_barely_trained_expert_has_not():
    """The script drinks its potion at the first scratch, and wins 43%."""
    bout = [Figure(skill=3, health=6, damage=1, heals=5)], [Figure(3, 7, 1)]
    game, winners = game_of(as_game(*bout)), np.empty(200, np.int8)
    won = {
        it: game._played_by([it, "script"])._matchup("case").play(0, 0, winners).wins[0] / 200
        for it in ("expert", "master")
    }
    error = 0.5 / math.sqrt(200)
    assert won["expert"] + 4 * error < won["master"] < best_chance(*bout) + 4 * error
