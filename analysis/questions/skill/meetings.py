"""One fight under any players."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from fairfight.analysis.answer import Estimate
from fairfight.analysis.estimates.intervals import averaged
from fairfight.analysis.matchups.facts import team_names
from fairfight.analysis.playing.played import Played
from fairfight.analysis.playing.sampling import Sampling, games_between_plays, measure, whole_samples
from fairfight.analysis.playing.shifts import Shift, games_in, shifts
from fairfight.sim.gamefile.players import MASTER
from fairfight.sim.matchups.matchup import Matchup
from fairfight.sim.matchups.training.mentors import is_mirrored
from fairfight.sim.matchups.training.schooling import played_by, taken_alone

MASTERS_SHARE, FEWEST_OF_MASTERS = 0.05, 20
MOST_BOUTS_OF_MASTERS = 400


class Meetings:
    """It counts the games that it plays."""

    def __init__(self, matchup: Matchup, sampling: Sampling) -> None:
        self.games = games_between_plays(matchup, sampling)
        self.matchup, self.sampling, self.n = taken_alone(matchup), replace(sampling, n=self.games, precision=None), 0
        self.met: dict[tuple[str, ...], Played] = {}
        """What has been played, by its players."""
        self.sides = team_names(matchup)

    @cached_property
    def telling_sides(self) -> range:
        """Where all sides are alike, the first stands for them all."""
        return range(1 if is_mirrored(self.matchup) else len(self.sides))

    def whole(self, most: int) -> int:
        """Its games, or fewer, in whole samples."""
        return whole_samples(min(self.games, most), self.matchup)

    def seats(self, side: int, player: str, others: str) -> list[str]:
        return [player if each == side else others for each in range(len(self.sides))]

    def play(self, players: Sequence[str]) -> Played:
        of_masters = min(max(round(self.games * MASTERS_SHARE), FEWEST_OF_MASTERS), MOST_BOUTS_OF_MASTERS)
        sampling = replace(self.sampling, n=min(self.games, of_masters)) if MASTER in players else self.sampling
        [played] = measure([played_by(self.matchup, players)], sampling)
        self.n += played.n or 0
        self.met[tuple(players)] = played
        return played

    def duel(self, player: str, other: str) -> tuple[Estimate, Estimate, Estimate, int]:
        """One side's wins, the mean of its opponents', the draws and the games, with that player on each in turn."""
        met = [(side, self.play(self.seats(side, player, other))) for side in self.telling_sides]
        sides = range(len(self.sides))
        return (
            averaged([played.win(side) for side, played in met]),
            averaged([played.win(rival) for side, played in met for rival in sides if rival != side]),
            averaged([played.draw for _, played in met]),
            sum(played.n or 0 for _, played in met),
        )

    def shifts(self, base: Matchup, variants: Sequence[Matchup], share: float = 1, luck: int = 0) -> list[Shift]:
        """Each number of `luck` is another seed."""
        found = shifts(base, variants, replace(self.sampling.fresh(luck), n=max(2, round(self.games * share))))
        self.n += games_in(found)
        return found
