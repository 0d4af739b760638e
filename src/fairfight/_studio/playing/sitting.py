"""One game in which a person has a side, and computer players have the rest."""

import threading
from collections.abc import Sequence
from random import Random
from typing import Any

from fairfight._studio.playing.choices import Asking, Option
from fairfight.analysis.matchups.choosing import choose
from fairfight.analysis.matchups.facts import team_name
from fairfight.analysis.naming import for_people
from fairfight.analysis.questions.replay import of_a_game
from fairfight.reports.replay.player import player_data
from fairfight.sim.engine.choices import chooser
from fairfight.sim.engine.fight import MOVE
from fairfight.sim.engine.state import PICK_MOVE
from fairfight.sim.errors import InputError
from fairfight.sim.gamefile.game import Game
from fairfight.sim.gamefile.players import EXPERT, MASTER, SCRIPT, Players, read_names
from fairfight.sim.gamefile.sides import SIDE_LETTERS
from fairfight.sim.matchups.arena import Match, Saved
from fairfight.sim.matchups.bout import Bout
from fairfight.sim.matchups.bout_story import BoutStory
from fairfight.sim.matchups.matchup import Matchup
from fairfight.sim.matchups.skirmish import Skirmish
from fairfight.sim.matchups.table_story import TableStory
from fairfight.sim.record import Record
from fairfight.sim.scenery import Point

MOST_EVENTS = 50_000
MOST_TAKEN_BACK = 50


def seated(game: Game, fight: Sequence[str], side: int, player: str, tactic: str) -> Matchup:
    """With this player on every other side. One that learns takes the person for an expert, and not for a script."""
    count, own = len(choose(game, fight).sides), EXPERT if player in (EXPERT, MASTER) else SCRIPT
    if names := read_names([own if it == side else player for it in range(count)]):
        game = game.played_by(Players(names, game, game))
    matchup = choose(game, fight, swap_seats=False)
    for other in (it for it in range(count) if tactic and player == SCRIPT and it != side):
        matchup = matchup.changed(f"{SIDE_LETTERS[other]}.tactic", tactic)
    return matchup


def teams_called(matchup: Matchup) -> list[str]:
    """Without their tactics."""
    return [matchup.game.names.side(team_name(it) or it.name) for it in matchup.sides]


class Sitting:
    def __init__(self, matchup: Matchup, side: int, seed: int) -> None:
        if not isinstance(matchup, Bout | Skirmish):
            fix = "Choose one fight of a run, or see this one under Watch."
            raise InputError("a run of fights, or a game with its own engine, cannot be played a choice at a time", fix)
        if side >= len(matchup.sides):
            raise InputError(f"this fight has only {len(matchup.sides)} sides", "Take one of those.")
        self._matchup, self._side, self._seed = matchup, side, seed
        self._match = Match(matchup.arena, MOST_EVENTS).begin(seed, 0)
        self._past: list[tuple[Saved, int]] = []
        self.lock, self.turn = threading.Lock(), 0
        """`turn` counts the person's requests, so that one that is sent twice is not obeyed twice."""
        self._play_on()

    def choose(self, number: int) -> None:
        if not 0 <= number < len(choices := self._match.choices()):
            raise InputError("that is not one of the choices", "Choose again.")
        self._remembered().apply(choices[number])
        self._play_on()

    def move_to(self, at: Point) -> None:
        """As far toward it as the rules allow."""
        if self._match.fight.state.stage != PICK_MOVE:
            raise InputError("no figure is waiting to move", "Choose again.")
        assert isinstance(self._matchup, Skirmish)
        goal, board = self._match.choices()[0], self._matchup.board
        if board.grid or not board.has(*at):
            raise InputError("that is no place to move to", "Choose a place on the map.")
        goal.does, goal.daring, (goal.x, goal.y) = MOVE, True, at
        self._remembered().apply(goal)
        self._play_on()

    def hand_over(self, until: str) -> None:
        """To its side's computer player: for one "choice", the "round" or the "game"."""
        match, round = self._remembered(), self._match.fight.state.round
        while not match.is_over and not match.play_on(1).is_over:
            if until == "choice" or (until == "round" and match.fight.state.round != round):
                break
        self._play_on()

    def take_back(self) -> None:
        if self._past:
            saved, self._match.fight.noted = self._past.pop()
            self._match.restore(saved)
            self.turn += 1

    def view(self) -> dict[str, Any]:
        matchup, match, state = self._matchup, self._match, self._match.fight.state
        if match.fight.noted > MOST_EVENTS:
            raise InputError(f"this game has over {MOST_EVENTS:,} events", "Play a smaller or shorter one.")
        dice, sides = Random(f"{self._seed} 0"), teams_called(matchup)
        is_a_bout = isinstance(matchup, Bout)
        story = (
            BoutStory(matchup.packed, matchup.sides, dice)
            if isinstance(matchup, Bout)
            else TableStory(matchup.packed, dice)
        )
        events = tuple(story.events(match.log()))
        if (
            events and events[-1].kind == "turn" and not match.is_over
        ):  # it would be told as a go in which nothing is done
            events = events[:-1]
        so_far = Record(tuple(story.pieces), events, None, "", state.round)
        answer = for_people(of_a_game(matchup, so_far, self._seed, 0, []))
        [fight] = (replay := player_data(answer))["fights"]
        fight["sides"][self._side] = f"{sides[self._side]} (you)"
        view = {"turn": self.turn, "replay": replay, "canTakeBack": bool(self._past), "question": None}
        if match.is_over:
            ending = matchup.endings[matchup.packed.rules.ending_columns[state.ending] if is_a_bout else state.ending]
            outcome = "You win" if state.winner == self._side else "You lose" if state.winner < len(sides) else "A draw"
            return view | {"outcome": f"{outcome} in round {state.round} ({ending})."}
        asking = Asking(match, story, [it["name"] for it in answer.details["pieces"]], sides)
        options: dict[Option, int] = {}
        for number, choice in enumerate(match.choices()):
            options.setdefault(asking.option(choice), number)
        listed = [{"number": number, **option._asdict()} for option, number in options.items()]
        return view | {"question": asking.question() | {"options": listed}}

    def _remembered(self) -> Match:
        self._past = [*self._past[1 - MOST_TAKEN_BACK :], (self._match.save(), self._match.fight.noted)]
        self.turn += 1
        return self._match

    def _play_on(self) -> None:
        """To the person's next choice between two things or more."""
        match = self._match
        while not match.is_over:
            choices = match.choices() if chooser(match.fight) == self._side else []
            if choices[1:]:
                return
            match.apply(choices[0]) if choices else match.play_on(1)
