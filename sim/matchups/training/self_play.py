"""Training by play: a few games, a look at what came of each choice, and a small step for every weight."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle

import numpy as np
from numpy.typing import NDArray

from fairfight.sim import notices
from fairfight.sim.gamefile.players import EXPERT, SCRIPT, Players
from fairfight.sim.matchups.matchup import Matchup
from fairfight.sim.matchups.training.mentors import SEED, is_mirrored, mentors_for
from fairfight.sim.players.expert import cues as c
from fairfight.sim.players.expert.lessons import Jotter, Lessons, Schooling
from fairfight.sim.players.expert.records import WIDTH
from fairfight.sim.players.expert.studying import Study, study_games
from fairfight.sim.rules import vocabulary as v

WORK_ON_A_TABLE, WORK_IN_BOUTS = 800_000_000, 60_000_000
"""In cues. A page and a game each count as some more."""
PAGE_WORK, GAME_WORK = 60, 300
BRUSHING_UP = 0.05
"""The share of that for a variant."""
STEPS = 2_500
PACE, WARMING_UP = 0.004, 0.03
FORESIGHT = {"judging": 3.0, "choosing": 5.0}
DECAY = 0.0
LOYALTY = 0.0005
SPREAD = 0.3


def teach(fights: Sequence[Matchup], start: Lessons | None) -> Lessons:
    is_on_a_table = "scenario" in fights[0].setup()
    share = BRUSHING_UP if start else 1.0
    work = share * (WORK_ON_A_TABLE if is_on_a_table else WORK_IN_BOUTS * len(fights) ** 0.5)
    title = fights[0].setup().get("scenario", "bouts")
    if is_on_a_table and not start:
        notices.tell(f"Training the expert on {title}. It is done once for each version of the game.")
    course = _Course(fights, start or Lessons(mentors=mentors_for(fights[0])))
    for done in course.run(work, max(100, int(STEPS * share**0.5 / (1 if is_on_a_table else 5))), bool(start)):
        if is_on_a_table and not start:
            notices.tell(f"Training the expert on {title}: {done:.0%}")
    return course.lessons


class _Course:
    """Every other lesson is against itself, and the rest are against each of the scripts."""

    def __init__(self, fights: Sequence[Matchup], start: Lessons) -> None:
        trial = Players((EXPERT,), schooling=Schooling(start))
        lessons = start.with_rows(name for fight in fights for name in fight.played_by(trial).cue_names)
        self.lessons, self._jotter = replace(lessons, weights=lessons.weights.copy()), Jotter()
        self._schooling = Schooling(self.lessons, jotter=self._jotter, is_training=True)
        self._classes = [each for fight in fights for each in self._classes_of(fight)]
        self._notebook, self._judgements = self._jotter.notebook(v.PIECES + 3 * v.NEUTRAL), 0.0

    def _classes_of(self, fight: Matchup) -> Iterator[Matchup]:
        sides, alone = len(fight.sides), fight.played_by(Players((EXPERT,), schooling=self._schooling))
        for script in fight.scripts or [""]:
            for is_first in (True,) if is_mirrored(fight) else (True, False):
                names = tuple(EXPERT if (side == 0) == is_first else SCRIPT for side in range(sides))
                yield fight.with_tactics([script] * sides * bool(script)).played_by(
                    Players(names, schooling=self._schooling)
                )
                yield alone

    def run(self, work: float, steps: int, is_brushing_up: bool) -> Iterator[float]:
        """It gives the share that is done, at each quarter."""
        scales = self._scales()
        if not scales[: c.JUDGING].any():
            return  # nobody has a choice to make
        scales[scales == 0] = 1
        if not is_brushing_up:
            self._begin(scales)
        stepper, costs, done, quarters = _Stepper(self.lessons.weights, scales), dict[int, float](), 0.0, 1
        for step, matchup in enumerate(cycle(self._classes)):
            games = max(1, round(work / steps / costs.get(id(matchup), work)))
            games, cost = self._play(matchup, step, games * matchup.games_per_sample)
            costs[id(matchup)], done = cost * matchup.games_per_sample / games, done + cost / work
            if done >= 1:
                return
            pace = PACE * (1 - done) * (0.3 * min(1, step / 10) if is_brushing_up else 1)
            stepper.step(self._slopes(games), pace, chooses=is_brushing_up or done > WARMING_UP)
            if done * 4 > quarters:
                yield quarters / 4
                quarters += 1

    def _play(self, matchup: Matchup, step: int, games: int) -> tuple[int, float]:
        """Returns the games, and the work that they were."""
        self._jotter.filled[:] = 0
        matchup.play(SEED + 1 + step, 0, np.empty(games, np.int8))
        pages, _, cues = self._jotter.filled.tolist()
        judged = max(np.count_nonzero(self._jotter.pages["skill"][:pages] == c.JUDGING) / games, 1)
        self._judgements += (judged - self._judgements) * (0.05 if self._judgements else 1)
        return games, cues + PAGE_WORK * pages + GAME_WORK * games

    def _slopes(self, games: int) -> NDArray[np.float32]:
        weights, slopes = self.lessons.weights, np.zeros_like(self.lessons.weights)
        study = Study(
            weights=weights.reshape(-1, WIDTH),
            slopes=slopes.reshape(-1, WIDTH),
            rows=weights.shape[1],
            loyalty=LOYALTY,
            has_ended=np.zeros(games, bool),
            for_judging=np.zeros((games, v.NEUTRAL + 1)),
            for_choosing=np.zeros((games, v.NEUTRAL + 1)),
            shared=np.zeros(WIDTH, np.float32),
            teams=len(self._classes[0].sides),
            judging_patience=max(0.5, 1 - FORESIGHT["judging"] / self._judgements),
            choosing_patience=max(0.5, 1 - FORESIGHT["choosing"] / self._judgements),
        )
        study_games(study, self._notebook)
        return slopes

    def _scales(self) -> NDArray[np.float32]:
        """By skill and row: how large that cue is where it is there at all, in a few games; or else 0."""
        rows = len(self.lessons.names)
        squares, counts = np.zeros((2, len(c.SKILLS) * rows))
        for matchup in dict.fromkeys(self._classes):
            self._play(matchup, -1, matchup.games_per_sample * (1 if matchup.scripts else 20))
            pages, lines, cues = self._jotter.written
            skills = np.repeat(np.repeat(pages["skill"], pages["end"] - pages["first"]), lines["end"] - lines["first"])
            places = skills * rows + cues["row"]
            squares += np.bincount(places, cues["value"].astype(float) ** 2, len(squares))
            counts += np.bincount(places, minlength=len(counts))
        sizes = np.sqrt(squares / np.maximum(counts, 1))
        return np.where(counts > 0, np.maximum(sizes, 0.1), 0).astype(np.float32).reshape(-1, rows)

    def _begin(self, scales: NDArray[np.float32]) -> None:
        """With no output yet, it starts out as its mentor."""
        weights = self.lessons.weights
        weights[:] = np.random.default_rng(0).uniform(-SPREAD, SPREAD, weights.shape) / scales[..., None]
        weights[:, len(c.CUES) :] *= 0.3
        weights[:, c.OUTPUT] = 0


class _Stepper:
    """Adam (Kingma and Ba, 2015), with longer steps for smaller cues."""

    def __init__(self, weights: NDArray[np.float32], scales: NDArray[np.float32]) -> None:
        self._weights, self._lengths, self._steps = weights, 1 / scales[..., None], 0
        self._mean, self._square = np.zeros_like(weights), np.zeros_like(weights)

    def step(self, slopes: NDArray[np.float32], pace: float, chooses: bool) -> None:
        self._steps += 1
        self._mean += 0.1 * (slopes - self._mean)
        self._square += 0.005 * (slopes * slopes - self._square)
        noise = np.sqrt(self._square / (1 - 0.995**self._steps))
        noise += 0.03 * noise.mean(axis=(1, 2), keepdims=True) + 1e-9  # or a rare cue would be thrown about
        skills = slice(0 if chooses else c.JUDGING, None)
        self._weights[: c.JUDGING, c.OUTPUT] *= 1 - DECAY * pace
        self._weights[skills] += (pace / (1 - 0.9**self._steps) * self._lengths * self._mean / noise)[skills]
