"""How many bouts pairing and racing save over plain sampling. These are counts of games, so the machine has no say."""

from fairfight.analysis.estimates.differences import unpaired
from fairfight.analysis.matchups.fixtures import unnamed
from fairfight.analysis.playing.sampling import Sampling
from fairfight.analysis.playing.shifts import shifts
from fairfight.analysis.questions.tune import Effort, Limits
from fairfight.analysis.questions.tune.question import aimed_at
from fairfight.analysis.questions.tune.racing import USUAL_BOUTS, USUAL_SKIRMISHES
from fairfight.analysis.questions.tune.search import Search
from fairfight.analysis.questions.tune.tunable import tunable_stats
from fairfight.sim.gamefile.game import Value
from fairfight.sim.loading import load
from fairfight.sim.matchups.engines import bout, skirmish
from fairfight.sim.matchups.matchup import Matchup


def pairing(matchup: Matchup, path: str, value: Value, games: int) -> float:
    """How many times the games two independent runs would need, for as narrow an interval on their difference."""
    [shift] = shifts(matchup, [matchup.changed(path, value)], Sampling(n=games))
    return (unpaired(*shift.ends()).change.margin / shift.of().change.margin) ** 2


def racing(matchup: Matchup, target: str, games: int) -> tuple[int, float]:
    """The candidates tried, and how many times the games it would take to play each in full."""
    aims = [aimed_at(unnamed(matchup), target)]
    search = Search(matchup.game, aims, tunable_stats(matchup.game, aims, Limits()), Sampling(n=games), Effort(steps=2))
    search.run()
    return search.tried, (search.tried * games + search.fresh_games) / search.games


def main() -> None:
    teddies, armymen, monsters = map(load, ("teddies", "armymen", "monsters"))
    naughts, rifles = bout(teddies, "3 naught", "8 commando"), bout(armymen, "1 officer", "2 rifle")
    duel, street = bout(monsters, "gravelgut", "zipwing"), skirmish(monsters, "street")
    print("Plain sampling needs this many times the games of pairing:")
    for name, matchup, path, value, games in (
        ("Teddies bout", naughts, "naught.damage", "d10", 100_000),
        ("Teddies bout", naughts, "commando.count", 9, 100_000),
        ("Teddies bout", naughts, "commando.cards", 3, 100_000),
        ("Army Men bout", rifles, "rifle.accuracy", 3, 100_000),
        ("Monsters bout", duel, "gravelgut.belly.dice", 15, 20_000),
        ("Monsters skirmish", street, "gravelgut.belly.dice", 15, 8_000),
    ):
        print(f"  {name:18} {f'{path}={value}':26} {pairing(matchup, path, value, games):5.1f}")
    print("Playing every candidate in full needs this many times the games of racing:")
    for name, matchup, target, games in (
        ("Teddies bout", naughts, "50%", USUAL_BOUTS),
        ("Army Men bout", rifles, "65%", USUAL_BOUTS),
        ("Monsters skirmish", street, "40%", USUAL_SKIRMISHES),
    ):
        tried, saved = racing(matchup, target, games)
        print(f"  {name:18} {f'{tried} candidates':26} {saved:5.1f}")
