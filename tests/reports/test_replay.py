"""Replays: the game shown is the game that was counted, and the pictures follow its events."""

import json
import shlex
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from stand_ins import AWKWARD_NAMES, SeatDecides, duel

import fairfight as ff
from fairfight import _cli
from fairfight.analysis.playing.sampling import Sampling
from fairfight.analysis.questions import replay as replaying
from fairfight.reports.replay import save, scenes
from fairfight.reports.replay.log import as_log
from fairfight.sim.record import Event, Piece, Record

replay = ff.Game.replay

NAUGHTS = ("3 naught", "8 commando")


class Scripted(SeatDecides):
    """Four kids run at a guard and its hut. The guard is hurt, puts one out, and a kid comes back with the flag."""

    def record(self, seed, number):
        kids = [Piece(f"kid A{k}", "kid", 0, 1, (1, k)) for k in range(1, 5)]
        events = [
            Event(1, "turn", "Red's turn."),
            *(Event(1, "move", f"kid A{k + 1} moves.", k, path=((1, k + 1), (3, k + 1))) for k in range(4)),
            Event(1, "attack", "kid A1 attacks guard.", 0, 4),
            Event(1, "hurt", "guard loses 1 health, and has 3.", 4, health=3),
            Event(2, "turn", "Blue's turn."),
            Event(2, "attack", "guard attacks kid A2.", 4, 1),
            Event(2, "hurt", "kid A2 loses 1 health, and has 0.", 1, health=0),
            Event(2, "lost", "kid A2 is out.", 1, health=0),
            Event(3, "arrive", "kid A2 comes back.", 1, health=1, path=((1, 1),)),
            Event(3, "flag", "kid A2 takes the flag.", 1, details={"does": "takes"}),
        ]
        return Record((*kids, Piece("guard", "guard", 1, 4, (6, 3))), tuple(events), 0, "took the flag", 3)


@pytest.fixture
def scripted():
    return replaying.replay(Scripted(0.5, 0.5), Sampling())


def games_one_by_one(matchup, seed, count):
    return [matchup.record(seed, number) for number in range(count)]


def test_the_log_folds_moves_and_joins_harm_to_its_attack(scripted):
    assert as_log(scripted).splitlines()[2:15] == [
        "red (rush): 4 kids",
        "blue (guard): 1 guard",
        "",
        "Round 1",
        "  Red's turn.",
        "    Kid A1, A2, A3, A4 move, to around (3.0, 2.5).",
        "    Kid A1 attacks guard. Guard loses 1 health, and has 3.",
        "  Figures left: 4 against 1. Health left: 100% against 75%.",
        "",
        "Round 2",
        "  Blue's turn.",
        "    Guard attacks kid A2. Kid A2 is out.",
        "  Figures left: 3 against 1. Health left: 75% against 75%.",
    ]


def test_scenes_follow_moves_falls_and_returns(scripted):
    start, first, second, third = scenes.by_round(scripted)
    assert (start.at[1], first.at[1], second.at.get(1), third.at[1]) == ((1, 2), (3, 2), None, (1, 1))
    assert (first.attacks, second.falls, third.carriers) == ([(0, (3, 1), (6, 3))], [(1, (3, 2))], {1})
    assert [scene.round for scene in scenes.by_round(scripted, 2)] == [0, 3]


def test_an_animation_has_the_start_and_each_turn(scripted, tmp_path):
    save(scripted, tmp_path / "game.gif")
    with Image.open(tmp_path / "game.gif") as gif:
        assert gif.n_frames == 4


def test_replayed_winners_are_those_of_the_run():
    game, winners = ff.load("teddies"), np.empty(12, np.int8)
    game._matchup(*NAUGHTS).play(5, 0, winners)
    shown = [replay(game, *NAUGHTS, number=number, seed=5).headline for number in range(12)]
    assert ["3 Tedd-naughts win" in line for line in shown] == [winner == 0 for winner in winners]
    assert set(winners) == {0, 1}


def test_a_search_finds_the_first_game_that_fits():
    """The naughts start with 9 health, so a close win leaves them 1."""
    game = ff.load("teddies")

    def is_close_win(record):
        health = {event.actor: event.health for event in record.events if event.kind == "hurt"}
        return record.winner == 0 and sum(health.get(naught, 3) for naught in range(3)) == 1

    found = replay(game, *NAUGHTS, winner="naught", like="close", number=3).number
    fits = [is_close_win(record) for record in games_one_by_one(game._matchup(*NAUGHTS), 0, found + 1)]
    assert fits[3:] == [False] * (found - 3) + [True]


def test_a_search_finds_a_draw_or_says_that_there_is_none():
    assert "a draw in round" in replay(duel({"ace": 3, "coin": 4}), "1 ace", "1 coin", winner="draw").headline
    with pytest.raises(ff.InputError, match="among 50 games from number 0 on, there is none that is won by 1 dud"):
        replay(duel({"ace": 3, "dud": 7}), "1 ace", "1 dud", winner="b", n=50)


@pytest.mark.parametrize("ending", ["txt", "png", "svg", "pdf", "gif", "csv", "json"])
def test_awkward_names_are_saved_in_every_form(ending, tmp_path):
    first, second = AWKWARD_NAMES[0], AWKWARD_NAMES[2]
    replay(duel({first: 2, second: 2}), f"1 {first}", f"1 {second}").save(path := tmp_path / f"game.{ending}")
    assert path.stat().st_size > 100
    assert ending not in ("txt", "csv") or first in path.read_text(encoding="utf-8")


@pytest.mark.parametrize("game", ff.games().table["game"])
def test_every_shipped_game_replays_to_its_end(game):
    loaded = ff.load(game)
    for name in list(loaded._game.file.matchups)[:1]:
        played = replay(loaded, name)
        assert f"Round {played._answer.summary['rounds']}\n" in repr(played)


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ("--number -1", "there is no game -1"),
        ("--number seven", "--number needs a whole number"),
        ("--seed -1", "-1 cannot be a seed"),
        ("--winner naugt", 'Did you mean "3 naught"?'),
        ("--like clos", 'Did you mean "close"?'),
        ("--ending wiped", 'Did you mean "wiped out"?'),
        ("-o game.mp4", "End its name in .txt"),
    ],
)
def test_bad_input_gets_one_message(options, complaint, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert _cli.run(["replay", "teddies", *NAUGHTS, *shlex.split(options)]) == 2
    assert complaint in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_the_command_prints_what_it_saves(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    line, printed = ["replay", "teddies", *NAUGHTS, "--number", "7"], []
    for more in ([], ["-o", "game.txt"], ["--json"]):
        assert _cli.run([*line, *more]) == 0
        printed.append(capsys.readouterr().out)
    assert printed[0] == Path("game.txt").read_text(encoding="utf-8")
    assert printed[1].startswith("Game 7 of seed 0: ")
    assert json.loads(printed[2])["number"] == 7
