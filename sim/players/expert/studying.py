"""A kernel that reads a notebook of games backward, and finds which way each weight should go.

Judgements are drawn toward what came of them. A choice is made more likely if it did better than was hoped.
"""

import math

from fairfight.sim.native.compiling import compiled, entry, inlined
from fairfight.sim.native.instructions import eight, larger, put, smaller
from fairfight.sim.native.records import Array, Float32, Record, record
from fairfight.sim.players.expert import cues as c
from fairfight.sim.players.expert.network import LEAK, expected, make_chances, score
from fairfight.sim.players.expert.records import PAGES, SHARED, WIDTH, Notebook, Page


@record
class Study(Record):
    weights: Array[Array[Float32]]
    slopes: Array[Array[Float32]]  # of each weight, added up
    rows: int
    teams: int
    judging_patience: float  # how much the rest of a game counts, beside the next judgement
    choosing_patience: float
    loyalty: float  # what it is worth to stay near the priors, which favour the script and leave every option open
    curiosity: float  # and to keep trying options that seem about as good as each other
    has_ended: Array[bool]  # by game
    for_judging: Array[Array[float]]  # by game, and then team or draw: what came of it from here on
    for_choosing: Array[Array[float]]
    shared: Array[Float32]


@entry
def study_games(study: Study, notebook: Notebook) -> None:
    """In a run of fights only the last ending counts."""
    for number in range(notebook.filled[PAGES] - 1, -1, -1):
        page = notebook.pages[number]
        if page.skill == c.ENDED:
            for line in notebook.lines[page.first : page.first if study.has_ended[page.game] else page.end]:
                study.for_judging[page.game][line.option] = study.for_choosing[page.game][line.option] = line.prior
            study.has_ended[page.game] = True
        elif study.has_ended[page.game]:
            chances = score(study.weights[page.skill * study.rows :], notebook, page)
            make_chances(chances)
            if page.skill == c.JUDGING:
                _review_judgement(study, page, chances)
            else:
                _review_choice(study, page, notebook.lines[page.first + 1].prior, chances)
            _pass_back(study, notebook, page, chances)


@inlined
def _review_judgement(study: Study, page: Page, chances: Array[float]) -> None:
    """Here and below, each option's chance gives way to how its score should change."""
    judging, choosing = study.for_judging[page.game], study.for_choosing[page.game]
    for team in range(page.options):
        hoped, chances[team] = chances[team], judging[team] - chances[team]
        judging[team] = hoped + study.judging_patience * (judging[team] - hoped)
        choosing[team] = hoped + study.choosing_patience * (choosing[team] - hoped)


@inlined
def _review_choice(study: Study, page: Page, prior: float, chances: Array[float]) -> None:
    came = study.for_choosing[page.game][0 : study.teams + 1]
    gain, odds, spread = expected(came, page.team) - page.hope, math.exp(prior), 0.0
    for chance in chances:
        spread -= chance * math.log(chance + 1e-30)
    for option in range(page.options):
        chance, usual = chances[option], (1.0 if option else odds) / (odds + page.options - 1)
        chances[option] = gain * ((option == page.chosen) - chance) + study.loyalty * (usual - chance)
        chances[option] -= study.curiosity * chance * (math.log(chance + 1e-30) + spread)


@compiled
def _pass_back(study: Study, notebook: Notebook, page: Page, changes: Array[float]) -> None:
    """A shared line comes before those that share it, so it is reached after them, with the sum of their slopes."""
    output, slopes = study.weights[page.skill * study.rows + c.OUTPUT], study.slopes[page.skill * study.rows :]
    for number in range(page.end - page.first - 1, -1, -1):
        line, hidden = notebook.lines[page.first + number], notebook.hidden[number]
        for at in range(0, WIDTH, 8):
            if line.option == SHARED:
                slope = eight(study.shared[at:])
                put(study.shared[at:], eight(0.0))
            else:
                steepness = smaller(larger(eight(hidden[at:]) * 1e20, LEAK), 1.0) * (changes[line.option] * line.weight)
                slope = steepness * eight(output[at:])
                put(slopes[c.OUTPUT][at:], eight(slopes[c.OUTPUT][at:]) + steepness * eight(hidden[at:]))
                put(study.shared[at:], eight(study.shared[at:]) + slope)
            for cue in notebook.cues[line.first : line.end]:
                put(slopes[cue.row][at:], eight(slopes[cue.row][at:]) + slope * cue.value)
