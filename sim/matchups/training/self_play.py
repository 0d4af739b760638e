"""Training by play: a few games, a look at what came of each choice, and a small step for every weight."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import cycle
from typing import NamedTuple

import numpy as np

from fairfight.sim import notices
from fairfight.sim.gamefile.players import EXPERT, SCRIPT, Players
from fairfight.sim.matchups.matchup import Matchup
from fairfight.sim.matchups.training.mentors import SEED, is_mirrored, mentors_for
from fairfight.sim.matchups.training.stepping import Numbers, Stepper, begin
from fairfight.sim.players.expert import cues as c
from fairfight.sim.players.expert.lessons import Jotter, Lessons, Schooling
from fairfight.sim.players.expert.network import DRAW
from fairfight.sim.players.expert.records import WIDTH
from fairfight.sim.players.expert.studying import Study, study_games
from fairfight.sim.rules import vocabulary as v


class Course(NamedTuple):
    work: float
    """In cues. A page and a game each count as some more."""
    steps: float
    pace: float
    early_loyalty: float
    """To the priors. It fades to `LOYALTY`."""
    spans: float
    """A choice is judged by how things stand about one such span of a game later, or `FORESIGHT` rounds if sooner."""

    def times(self, share: float) -> "Course":
        return self._replace(work=self.work * share, steps=self.steps * share**0.5)


ON_A_TABLE = Course(work=1e9, steps=2_500, pace=0.006, early_loyalty=0.001, spans=2)
IN_A_BOUT = Course(work=1.2e8, steps=500, pace=0.012, early_loyalty=0.1, spans=3)
FORESIGHT = 4
FULL_TABLE = 12
"""A table with fewer figures gets a shorter course."""
PAGE_WORK, GAME_WORK = 60, 300
LOYALTY, CURIOSITY, JUDGING_SPANS = 0.0002, 0.001, 3.0
WARMING_UP = 0.03
"""The share of a course in which it only learns to judge."""
BRUSHING_UP = 0.06
"""The share of a course that a variant gets."""
TRUSTS, TRYING_OUT = (-1.5, 2), 0.04
"""Other degrees of trust in the script, and the share of a course that each try-out takes."""


def teach(fights: Sequence[Matchup], start: Lessons | None) -> Lessons:
    scenario = fights[0].setup().get("scenario")
    size = min(sum(side.figures for side in fights[0].sides) / FULL_TABLE, 1) ** 1.5
    course = ON_A_TABLE.times(max(size, 0.1)) if scenario else IN_A_BOUT.times(len(fights) ** 0.5)
    if start:
        course = course.times(BRUSHING_UP)._replace(pace=course.pace / 3, early_loyalty=0)
    title = fights[0].game.names.fight(str(scenario)) if scenario else "this game's bouts"
    is_told = not start and bool(scenario or fights[1:])
    if is_told:
        notices.tell(f"Training the expert on {title}. It is done once for each version of the game.")
    school = _School(fights, start or Lessons(mentors=mentors_for(fights[0])), course)
    for done in school.run(is_new=not start):
        if is_told:
            notices.tell(f"Training the expert on {title}: {done:.0%}")
    return school.tried_out() if scenario and not start else school.lessons


class _School:
    """Every other class is against itself, and the rest are against each of the scripts."""

    def __init__(self, fights: Sequence[Matchup], start: Lessons, course: Course) -> None:
        trial = Players((EXPERT,), schooling=Schooling(start))
        lessons = start.with_rows(name for fight in fights for name in fight.played_by(trial).cue_names)
        self.lessons, self._course, self._jotter = replace(lessons, weights=lessons.weights.copy()), course, Jotter()
        self._schooling = Schooling(self.lessons, jotter=self._jotter, is_training=True)
        self._classes = [each for fight in fights for each in self._classes_of(fight)]
        self._notebook, self._length = self._jotter.notebook(v.PIECES + 3 * v.NEUTRAL), np.zeros(2)
        """Of a usual game of late, in judgements and in rounds."""
        self._costs: dict[Matchup, float] = {}
        """The work of one sample of games, when it was last played."""

    def _classes_of(self, fight: Matchup) -> Iterator[Matchup]:
        sides, alone = len(fight.sides), fight.played_by(Players((EXPERT,), schooling=self._schooling))
        for script in fight.scripts or [""]:
            scripted = fight.with_tactics([script] * sides * bool(script))
            for is_first in (True,) if is_mirrored(fight) else (True, False):
                names = tuple(EXPERT if (side == 0) == is_first else SCRIPT for side in range(sides))
                yield scripted.played_by(Players(names, schooling=self._schooling))
                yield alone

    def run(self, is_new: bool) -> Iterator[float]:
        """It gives the share that is done, at each quarter."""
        scales, course, done, quarters = self._look_round(), self._course, 0.0, 1
        if is_new and self._classes:
            begin(self.lessons.weights, scales)
        stepper = Stepper(self.lessons.weights, scales)
        for step, matchup in enumerate(cycle(self._classes), 1):
            samples = max(1, round(course.work / course.steps / self._costs[matchup]))
            done += self._play(matchup, step, samples) / course.work
            if done >= 1:
                return
            slopes = self._slopes(samples * matchup.games_per_sample, LOYALTY + course.early_loyalty * (1 - done) ** 3)
            pace = course.pace * (1 - done) * min(1, step / 10)
            stepper.step(slopes, pace, c.JUDGING if is_new and done < WARMING_UP else 0)
            if done * 4 > quarters:
                yield quarters / 4
                quarters += 1

    def _look_round(self) -> Numbers:
        """Drop the classes in which it has no choice. Returns each cue's usual size, by skill and row."""
        rows, idle = len(self.lessons.names), set()
        squares, counts = np.zeros((2, len(c.SKILLS) * rows))
        for matchup in dict.fromkeys(self._classes):
            self._play(matchup, 0, 1 if matchup.scripts else 40)
            pages, lines, cues = self._jotter.written
            idle |= set() if (pages["skill"] < c.JUDGING).any() else {matchup}
            skills = np.repeat(np.repeat(pages["skill"], pages["end"] - pages["first"]), lines["end"] - lines["first"])
            places = skills * rows + cues["row"]
            squares += np.bincount(places, cues["value"].astype(float) ** 2, len(squares))
            counts += np.bincount(places, minlength=len(counts))
        self._classes = [each for each in self._classes if each not in idle]
        sizes = np.maximum(np.sqrt(squares / np.maximum(counts, 1)), 0.1)
        return np.where(counts > 0, sizes, 1).astype(np.float32).reshape(-1, rows)

    def _play(self, matchup: Matchup, step: int, samples: int) -> float:
        """Returns the work that it was."""
        self._jotter.filled[:], games = 0, samples * matchup.games_per_sample
        matchup.play(SEED + 1 + step, 0, np.empty(games, np.int8))
        pages, _, cues = self._jotter.written
        length = np.array(
            [np.count_nonzero(pages["skill"] == c.JUDGING), pages["round"][pages["skill"] == c.ENDED].sum()]
        )
        self._length += (np.maximum(length / games, 1) - self._length) * (0.05 if self._length.any() else 1)
        work = len(cues) + PAGE_WORK * len(pages) + GAME_WORK * games
        self._costs[matchup] = work / samples
        return work

    def _slopes(self, games: int, loyalty: float) -> Numbers:
        weights, slopes = self.lessons.weights, np.zeros_like(self.lessons.weights)
        judgements, rounds = self._length.tolist()
        study = Study(
            weights=weights.reshape(-1, WIDTH),
            slopes=slopes.reshape(-1, WIDTH),
            rows=weights.shape[1],
            teams=len(self._classes[0].sides),
            judging_patience=max(0.5, 1 - JUDGING_SPANS / judgements),
            choosing_patience=max(0.5, 1 - max(self._course.spans, rounds / FORESIGHT) / judgements),
            loyalty=loyalty,
            curiosity=CURIOSITY,
            has_ended=np.zeros(games, bool),
            for_judging=np.zeros((games, v.NEUTRAL + 1)),
            for_choosing=np.zeros((games, v.NEUTRAL + 1)),
            shared=np.zeros(WIDTH, np.float32),
        )
        study_games(study, self._notebook)
        return slopes

    def tried_out(self) -> Lessons:
        """Against the scripts. Each skill is kept only if it does better with it, and then its trust is settled."""
        scripted = [each for each in dict.fromkeys(self._classes) if SCRIPT in each.game.players.names]

        @cache
        def score(lessons: Lessons) -> float:
            return sum(self._score(lessons, each, len(scripted)) for each in scripted)

        best = self.lessons
        for skill in (it for it in reversed(range(c.JUDGING)) if best.weights[it, c.OUTPUT].any()):
            best = max(best, replace(best, left_to_script=(*best.left_to_script, skill)), key=score)
        return max(best, *(replace(best, trust=trust) for trust in TRUSTS), key=score)

    def _score(self, lessons: Lessons, matchup: Matchup, among: int) -> float:
        names, samples = (
            matchup.game.players.names,
            1 + int(self._course.work * TRYING_OUT / among / self._costs[matchup]),
        )
        tried = matchup.played_by(Players(names, schooling=Schooling(lessons)))
        *wins, draws = tried.play(SEED - 1, 0, np.empty(samples * matchup.games_per_sample, np.int8)).wins.tolist()
        own = [won + draws * DRAW / len(wins) for won, name in zip(wins, names, strict=True) if name == EXPERT]
        return float(sum(own) / samples)
