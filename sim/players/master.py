"""The player `master`: it tries an expert's best options out on copies of the game, and drops the worse half by turns.

A copy gets luck from the players' own stream, and its cards to come are dealt afresh, so nothing hidden is seen.
"""

import math

from fairfight.sim.engine.choices import chooser
from fairfight.sim.engine.fight import Fight
from fairfight.sim.engine.lots import order_by_cards, swap
from fairfight.sim.engine.play import accept_choice, advance, restore
from fairfight.sim.engine.setting_up import set_up
from fairfight.sim.engine.state import GAME_OVER, PICK_TARGET
from fairfight.sim.native.compiling import apart, compiled, inlined
from fairfight.sim.native.instructions import copy_bytes
from fairfight.sim.native.luck import draw, start_stream
from fairfight.sim.players.expert.choosing import judge, share_prize
from fairfight.sim.players.expert.network import expected
from fairfight.sim.players.expert.records import Mind, Trial
from fairfight.sim.players.records import Players
from fairfight.sim.players.seats import choose_quickly
from fairfight.sim.rules import vocabulary as v

BYTES_FOR_WORK = 200
UNKNOWN = 2**60


@apart
def search(fight: Fight, players: Players, options: int) -> None:
    """An expert has just scored so many options. Its own choice is the first trial, and stays in to the end."""
    mind, team, count = players.mind, chooser(fight), _list_trials(players.mind, options)
    if count == 1:
        return
    if not mind.sandbox[0].state.score.sides:
        set_up(mind.sandbox[0], 0, 0)
    seed, tries, squares, compared, horizon = draw(players.memory.luck), 0, 0.0, 0, UNKNOWN
    copy_bytes(mind.spare[1], players.memory, players.memory_size)
    work = mind.effort.work // math.ceil(math.log2(count))
    while count > 1:
        end = mind.work + work
        while mind.work < end:
            tries += 1
            usual, horizon = _try_out(fight, players, mind.trials[0], seed + tries, horizon)
            for trial in mind.trials[1:count]:
                gain = _try_out(fight, players, trial, seed + tries, horizon)[0] - usual
                trial.gain, trial.tries = trial.gain + gain, trial.tries + 1
                squares, compared = squares + gain * gain, compared + 1
        doubt = mind.effort.caution * math.sqrt(squares / compared) + v.HAIR
        _rank(mind, count, doubt)
        fight.choice = mind.trials[int(_promise(mind.trials[1], doubt) > 0)].choice
        count = (count + 1) // 2 if count > 2 else 1
    copy_bytes(players.memory, mind.spare[1], players.memory_size)
    if fight.state.stage == PICK_TARGET and fight.choice.piece != v.NOBODY:
        players.memory.last_target[team] = fight.choice.piece


@inlined
def _list_trials(mind: Mind, options: int) -> int:
    """Best first. Returns how many are worth trying."""
    scores, trials, count = mind.notebook.scores, mind.trials, 0
    for option in range(options):
        place = option
        while place and trials[place - 1].prior < scores[option]:
            trials[place], place = trials[place - 1], place - 1
        trials[place].choice, trials[place].prior = mind.options[option].choice, scores[option]
    best = trials[0].prior
    for trial in trials[0 : min(options, mind.effort.options)]:
        trial.prior, trial.gain, trial.tries = trial.prior - best, 0.0, 0
        count += trial.prior >= -mind.effort.doubt
    return count


@inlined
def _promise(trial: Trial, doubt: float) -> float:
    return trial.gain + doubt * trial.prior


@inlined
def _rank(mind: Mind, count: int, doubt: float) -> None:
    """The challengers, best first. The last place of all is working space."""
    trials, held = mind.trials, mind.trials[len(mind.trials) - 1]
    for listed in range(2, count):
        trials[len(trials) - 1], place = trials[listed], listed
        while place > 1 and _promise(trials[place - 1], doubt) < _promise(held, doubt):
            trials[place], place = trials[place - 1], place - 1
        trials[place] = held


@compiled
def _try_out(fight: Fight, players: Players, trial: Trial, seed: int, horizon: int) -> tuple[float, int]:
    """Returns the team's chance once that turn has begun, and the turn. The first trial of all finds which it is.

    Each activation has luck of its own, so that trials meet the same dice though they have used different amounts.
    """
    mind, copy, team, choices, moment = players.mind, players.mind.sandbox[0], chooser(fight), 0, -1
    state, turn = copy.state, fight.state.turns_played
    restore(copy, fight.state)
    copy_bytes(players.memory, mind.spare[1], players.memory_size)
    start_stream(players.memory.luck, ~seed, 0)
    _deal_afresh(copy, players)
    copy.choice, copy.scratch.chain, mind.work = trial.choice, 0, mind.work + fight.state_size // BYTES_FOR_WORK
    while True:
        now = (2 * state.turns_played + state.all_have_moved) * len(copy.acting) + state.place
        if now > moment:
            moment = now
            start_stream(state.luck, seed, moment)
        accept_choice(copy)
        if advance(copy) == GAME_OVER or copy.scratch.troubled_formula:
            break
        if horizon == UNKNOWN and choices >= mind.effort.depth and state.turns_played > turn:
            horizon = state.turns_played
        if state.turns_played >= horizon:
            break
        choose_quickly(copy, players)
        choices, turn = choices + 1, state.turns_played
    copy.scratch.troubled_formula = 0
    if state.stage == GAME_OVER and (mind.lore.is_last_fight or state.winner):
        return expected(share_prize(copy, mind), team), horizon
    judge(copy, mind, False)
    return mind.hopes[team], horizon


@inlined
def _deal_afresh(copy: Fight, players: Players) -> None:
    """Where cards give the order of play: that of the goes still to come in this round."""
    turns = copy.turns[copy.state.turn_end : max(copy.state.turn_count, copy.state.turn_end)]
    if copy.rules.order == v.CARDS:
        for place in range(len(turns)):  # into the order of the list, so that nothing is left of the real one
            for later in turns[place + 1 :]:
                if later.go < turns[place].go:
                    swap(turns[place], later)
        order_by_cards(turns, players.memory.luck)
