"""Asking, within a modest budget, the questions that findings come from."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from fairfight.analysis import provenance
from fairfight.analysis.answer import Answer
from fairfight.analysis.left_out import units_to_name
from fairfight.analysis.matchups import fixtures
from fairfight.analysis.matchups.camps import Camps
from fairfight.analysis.matchups.facts import is_skirmish
from fairfight.analysis.matchups.targets import Target, targets
from fairfight.analysis.playing.sampling import Sampling
from fairfight.analysis.questions.bout import bout
from fairfight.analysis.questions.check.question import check
from fairfight.analysis.questions.cost.question import fair_prices, has_priced_factions, missions_for
from fairfight.analysis.questions.factions.question import factions
from fairfight.analysis.questions.findings.ranking import ranked, summarised
from fairfight.analysis.questions.matrix import matrix
from fairfight.analysis.questions.rulings.question import rulings
from fairfight.analysis.questions.skill.question import skill
from fairfight.analysis.questions.skirmish import skirmish
from fairfight.analysis.questions.tactics.question import tactics
from fairfight.analysis.questions.weights.question import weights
from fairfight.analysis.wording import listed
from fairfight.sim.errors import InputError
from fairfight.sim.gamefile.game import Game
from fairfight.sim.matchups.engines import engine_of
from fairfight.sim.matchups.matchup import Matchup

USUAL_GAMES = 10_000
"""For each bout. The other questions take their sizes from it."""
SKIRMISH_COST = 20
"""A skirmish gets this many times fewer games."""
MOST_FIGHTS, MOST_PRICED, MOST_IN_MATRIX, MOST_UNDER_EXPERTS = 6, 12, 40, 4


def findings(game: Game, sampling: Sampling) -> Answer:
    if sampling.exact or sampling.precision is not None:
        raise InputError("findings come from many questions, each with its own size", "Scale them all with -n.")
    notes: list[str] = []
    answers = []
    for name, question in _questions(game, sampling, notes):
        try:
            answers.append(question())
        except InputError as error:
            if name == "fight":  # the game itself is at fault
                raise
            notes.append(f"Left out {name}: {error.cause}.")
    n = sum(answer.provenance.n or 0 for answer in answers)
    units = units_to_name(game, fixtures.cast(game))
    origin = provenance.sampled(provenance.of_game(game, units, n=sampling.n), sampling, n or None)
    kinds = listed(dict.fromkeys(answer.kind for answer in answers)) if answers else "nothing"
    return summarised(ranked(answers), origin, [f"Drawn from {kinds}. Each of those commands says more.", *notes])


def _questions(game: Game, sampling: Sampling, notes: list[str]) -> Iterator[tuple[str, Callable[[], Answer]]]:
    games, fighters = sampling.n or USUAL_GAMES, engine_of(game).fighters(game)

    def sized(matchup: Matchup | None, times: float = 1) -> Sampling:
        slow = matchup is not None and is_skirmish(matchup)
        return replace(sampling, n=max(20, round(games * times / (SKIRMISH_COST if slow else 1))))

    fights = _fights(game, notes)
    for each in fights:
        yield "fight", partial(skirmish if is_skirmish(each.matchup) else bout, each.matchup, sized(each.matchup, 4))
    if targets(game):
        yield "check", partial(check, game, sampling)
    is_cooperative, missions = bool(Camps(game).heroes), missions_for(game)
    scenario = next(
        (it.matchup for it in fights if is_skirmish(it.matchup) and it.matchup.setup().get("tactics")), None
    )
    if scenario and not is_cooperative:
        yield "tactics", partial(tactics, scenario, sized(scenario, 0.8), searching=False)
    bouts = [each for each in fights if not is_skirmish(each.matchup)]
    if any(len(ruling.alternatives) > 1 for ruling in game.file.rulings.values()):
        for alike in filter(None, (bouts, [each for each in fights if is_skirmish(each.matchup)][:1])):
            yield "rulings", partial(rulings, game, sized(alike[0].matchup), alike)
    for each in () if game.players.names else fights[:MOST_UNDER_EXPERTS]:
        yield "skill", partial(skill, each.matchup, sized(each.matchup), master=False, thorough=False)
    if bouts:
        yield "weights", partial(weights, bouts[0].matchup, sized(None, 0.4), most_worths=1)
    if is_cooperative:
        notes.append("This is taken to be a co-operative game, so its units are not priced or set against each other.")
        return
    if has_priced_factions(game):
        yield "factions", partial(factions, game, sized(None, 0.004), on=missions, search=False)
    priced = any("cost" in game.stats(unit) for unit in fighters)
    if len(fighters) > 1 and (priced or len(fighters) <= MOST_PRICED):
        yield "cost", partial(fair_prices, game, sized(None, 0.004 if missions else 0.02), thorough=False)
    elif len(fighters) > 1:
        notes.append(
            "Fair costs were not fitted, as the file gives no costs and has many units. Ask for them with cost."
        )
    if 2 < len(fighters) <= MOST_IN_MATRIX and not missions:
        size = sized(None, min(0.4, 40 / len(fighters) ** 2))
        yield "matrix", partial(matrix, game, size, by="points" if priced else "one")


def _fights(game: Game, notes: list[str]) -> list[Target]:
    """The first scenario, and the file's matchups with targets before those without; or else some pairs of squads."""
    named = sorted(fixtures.played_by_people(game), key=lambda each: not each.bands)
    if len(named) > MOST_FIGHTS:
        notes.append(f"Every target was checked, but only {MOST_FIGHTS} of {len(named)} matchups were looked into.")
    return [*fixtures.scenarios(game, 1), *(named or fixtures.pairs(game))[:MOST_FIGHTS]]
