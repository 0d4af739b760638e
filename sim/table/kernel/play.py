"""Whole games, and the entry kernel that plays a run of them."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from fairfight.sim.engine.outcomes import Book
from fairfight.sim.engine.score import Counts, add_game, note_lead, start_score
from fairfight.sim.native.compiling import compiled, entry, stamp
from fairfight.sim.native.luck import below, jump_to, start_stream
from fairfight.sim.rules.skirmish import vocabulary as v
from fairfight.sim.table.kernel import hooks
from fairfight.sim.table.kernel.goes import call_up, go
from fairfight.sim.table.kernel.log import note
from fairfight.sim.table.kernel.nearby import pick_up
from fairfight.sim.table.kernel.objectives import call_time, judge, score_hill, try_takeover
from fairfight.sim.table.kernel.pieces import muster, number_places, roll
from fairfight.sim.table.kernel.rounds import (
    DECK,
    bring_back,
    call_up_team,
    deal,
    end_round,
    take_turns_by_squad,
    team_in_turn,
    wander,
)
from fairfight.sim.table.kernel.shapes import is_there, set_there
from fairfight.sim.table.kernel.state import Own, Table

STANDARD = hooks.own_state("standard")
"""The own state of a game that has no rules of its own."""


@cache
def table_kernel(*sources: Path) -> Callable[..., None]:
    """The entry kernel. It is compiled for each type of `own`, and again when it or a game's `sources` change."""
    here = Path(__file__).parent
    fingerprint = stamp(here, here.parents[1] / "rules" / "skirmish", *sources)

    def play_games(
        table: Table, book: Book, own: Own, seed: int, first: int, winners: NDArray[np.int8], counts: Counts
    ) -> None:
        _ = fingerprint
        for game in range(len(winners)):
            start_stream(table.luck, seed, first + game)
            _set_up(table, book, (first + game) % table.teams * table.rules.swaps)
            hooks.run_game_starts(table, book, own)
            while table.ending < 0 and not table.luck.troubled_rule:
                _start_round(table, book)
                hooks.run_round_starts(table, book, own)
                if table.rules.order >= v.CARDS:
                    _goes_by_squad(table, book, own)
                else:
                    _goes_by_team(table, book, own)
                _end_round(table, book, own)
            if table.luck.troubled_rule:
                return
            winners[game] = table.winner
            _tally(table, counts)

    return entry(play_games, short_loops=True)


@compiled
def _set_up(table: Table, book: Book, turned: int) -> None:
    """Clear the table, seat each team `turned` places on, and deploy."""
    table.round = table.fight[v.ROUND] = table.go = table.frozen = table.shaken = table.last_stir = 0
    table.attacks = table.activations = table.acting_count = 0
    table.winner = table.ending = table.first_mover = table.first_seat = v.NOBODY
    for number in range(table.squad_count):
        for member in range(table.squads[number].first, table.squads[number].end):
            piece = table.pieces[member]
            if piece.state == v.IN:
                pick_up(table, piece)
            piece.state = v.ABSENT
    for number in range(table.feature_count):
        if not is_there(table, number):
            set_there(table, number, True)
    for number in range(table.spot_count):
        table.spots[number].holder = v.NOBODY
    for card in range(DECK):
        table.deck[card] = card
    for number in range(v.NEUTRAL + 1):
        _seat(table, number, (number + turned) % table.teams if number < table.teams else 0)
    for number in range(table.squad_count):
        squad = table.squads[number]
        squad.end, squad.standing, squad.charge_go, squad.sum_x, squad.sum_y = squad.first, 0, v.NOBODY, 0.0, 0.0
        seat = table.team[squad.team].seat
        for member in range(squad.first, squad.first + squad.deployed):
            muster(table, book, squad, table.starts[member, seat, 0], table.starts[member, seat, 1])
    if table.rules.reads_place:
        number_places(table)
    start_score(table.score)
    note(table, v.START, v.NOBODY, v.NOBODY, turned, 0)


@compiled
def _seat(table: Table, number: int, seat: int) -> None:
    team = table.team[number]
    team.seat, team.flank, team.flag_home = seat, 0.0, 1
    team.coming = team.base_left = team.base_lost = team.points = 0
    team.beaten = team.won = team.last_target = team.carrier = v.NOBODY
    team.home_x = team.flag_x = team.homes[seat, 0]
    team.home_y = team.flag_y = team.homes[seat, 1]
    for count in range(v.HEAD_COUNTS):
        table.heads[0, number, count] = 0
    if number < table.teams:
        table.seated[seat], table.score.standing[number], table.score.health[number] = number, 0, 0


@compiled
def _start_round(table: Table, book: Book) -> None:
    rules = table.rules
    table.round += 1
    table.fight[v.ROUND] = table.round
    jump_to(table.luck, table.round)
    if table.first_seat < 0 or rules.first == v.COIN_EACH_ROUND or rules.order == v.SIMULTANEOUS:
        listed = rules.first == v.LISTED and rules.order != v.SIMULTANEOUS
        table.first_seat = 0 if listed else below(table.luck, table.teams)
    for number in range(v.NEUTRAL + 1):
        table.team[number].new_losses = table.team[number].guards = 0
    if rules.has_returns:
        bring_back(table, book)
    if rules.wanders:
        wander(table)


@compiled
def _goes_by_team(table: Table, book: Book, own: Own) -> None:
    rules, together = table.rules, table.rules.order == v.SIMULTANEOUS
    for turn in range(table.teams + 1):
        team = team_in_turn(table, turn)
        if table.first_mover < 0:
            table.first_mover = team
        for activation in range(max(rules.activations, 1) if team != v.NEUTRAL else 1):
            before = table.acting_count
            if table.ending < 0:
                call_up_team(table, book, team)
            if table.acting_count > before and not activation:
                note(table, v.GO, v.NOBODY, v.NOBODY, team, v.NOBODY)
            if table.acting_count and (team == v.NEUTRAL or not together):
                go(table, book, own)
        if rules.has_takeover and team != v.NEUTRAL and not together:
            try_takeover(table, team)
        if table.shaken:
            judge(table)


@compiled
def _goes_by_squad(table: Table, book: Book, own: Own) -> None:
    by_cards = table.rules.order == v.CARDS
    for listed in range(deal(table, book) if by_cards else take_turns_by_squad(table)):
        squad = table.squads[table.queue[listed]]
        if not squad.standing or table.ending >= 0:
            continue
        if table.first_mover < 0 and squad.team != v.NEUTRAL:
            table.first_mover = squad.team
        note(
            table,
            v.CARD if by_cards else v.GO,
            v.NOBODY,
            v.NOBODY,
            squad.card if by_cards else squad.team,
            squad.number,
        )
        going = hooks.run_may_go(table, book, own, squad)
        while going and table.ending < 0:
            call_up(table, squad)
            go(table, book, own)
            going = hooks.run_goes_again(table, book, own, squad)
        if table.shaken:
            judge(table)


@compiled
def _end_round(table: Table, book: Book, own: Own) -> None:
    rules, anyone = table.rules, table.pieces[0]
    if table.ending >= 0:
        return
    if rules.upkeep:
        end_round(table, book)
    hooks.run_round_ends(table, book, own)
    for team in range(table.teams if rules.has_takeover and rules.order != v.ALTERNATE else 0):
        try_takeover(table, team)
    if rules.has_hill:
        score_hill(table)
    judge(table)
    if table.ending < 0 and table.round == rules.rounds:
        call_time(table, v.ROUND_LIMIT)
    elif table.ending < 0 and rules.clock and book[roll(table, book, rules.clock, anyone, anyone)]:
        call_time(table, v.TIME_CALLED)
    if table.ending < 0:
        note_lead(table.score)


@compiled
def _tally(table: Table, counts: Counts) -> None:
    add_game(counts, table.score, table.winner, table.ending, table.round)
    table.totals[0] += table.activations
    table.totals[1] += table.attacks**2
    if table.winner < table.teams:
        table.seat_wins[table.team[table.winner].seat] += 1
        table.first_move[int(table.winner != table.first_mover)] += 1
