"""Writing a page of the notebook, and scoring it."""

import math

from fairfight.sim import limits
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.native.instructions import eight, larger, put, total
from fairfight.sim.native.records import Array, Float32
from fairfight.sim.players.expert import cues as c
from fairfight.sim.players.expert.records import CUES, LINES, PAGES, SHARED, WIDTH, Mind, Notebook, Page

LEAK = 0.25
"""The slope of a hidden unit below 0."""
DRAW = 2 / 3
"""What a draw is worth to all the teams together. At 1, like armies would often wait for each other all game."""


@compiled
def begin_page(mind: Mind, skill: int, team: int, round: int, options: int) -> Page:
    notebook, filled = mind.notebook, mind.notebook.filled
    page = notebook.pages[filled[PAGES]]
    page.skill, page.game, page.round, page.team, page.options = skill, mind.game, round, team, options
    page.first = page.end = filled[LINES]
    page.unit = page.chosen = 0
    return page


@inlined
def begin_line(mind: Mind, page: Page, option: int, weight: float, prior: float) -> None:
    filled = mind.notebook.filled
    line = mind.notebook.lines[filled[LINES]]
    line.first = line.end = filled[CUES]
    line.option, line.weight, line.prior = option, weight, prior
    page.end = filled[LINES] = filled[LINES] + 1


@compiled
def note(mind: Mind, row: int, value: float) -> None:
    if value:
        notebook, filled = mind.notebook, mind.notebook.filled
        cue, mind.work = notebook.cues[filled[CUES]], mind.work + 1
        cue.row, cue.value = row, value
        notebook.lines[filled[LINES] - 1].end = filled[CUES] = filled[CUES] + 1


@compiled
def end_page(mind: Mind, page: Page, is_wanted: bool) -> None:
    """A notebook that is nearly full takes only endings, which have no cues."""
    notebook, filled = mind.notebook, mind.notebook.filled
    share = 1.0 if page.skill == c.ENDED else 0.9
    has_room = filled[PAGES] + 2 < share * len(notebook.pages) and filled[CUES] + notebook.most_cues < len(
        notebook.cues
    )
    has_room &= filled[LINES] + len(notebook.hidden) + limits.SIDES < share * len(notebook.lines)
    if notebook.keeps and is_wanted and has_room:
        filled[PAGES] += 1
    else:
        filled[LINES], filled[CUES] = page.first, notebook.lines[page.first].first


@compiled
def score(weights: Array[Array[Float32]], notebook: Notebook, page: Page) -> Array[float]:
    """`weights` are those of the page's skill."""
    scores, shared, output = notebook.scores[0 : page.options], notebook.hidden[0], weights[c.OUTPUT]
    for option in range(page.options):
        scores[option] = 0.0
    for number in range(page.end - page.first):
        line, hidden = notebook.lines[page.first + number], notebook.hidden[number]
        first = second = third = fourth = eight(0.0)
        if line.option == SHARED:
            shared = hidden
        else:
            first, second, third, fourth = eight(shared), eight(shared[8:]), eight(shared[16:]), eight(shared[24:])
        for cue in notebook.cues[line.first : line.end]:
            row, value = weights[cue.row], eight(cue.value)
            first, second = first + eight(row) * value, second + eight(row[8:]) * value
            third, fourth = third + eight(row[16:]) * value, fourth + eight(row[24:]) * value
        put(hidden, first)
        put(hidden[8:], second)
        put(hidden[16:], third)
        put(hidden[24:], fourth)
        if line.option != SHARED:
            out = eight(0.0)
            for at in range(0, WIDTH, 8):
                out = out + larger(eight(hidden[at:]), eight(hidden[at:]) * LEAK) * eight(output[at:])
            scores[line.option] += line.prior + line.weight * total(out)
    return scores


@inlined
def score_page(mind: Mind, page: Page) -> Array[float]:
    return score(mind.lore.weights[page.skill * mind.lore.rows :], mind.notebook, page)


@compiled
def make_chances(scores: Array[float]) -> None:
    top, whole = scores[0], 0.0
    for each in scores:
        top = max(top, each)
    for option in range(len(scores)):
        scores[option] = math.exp(scores[option] - top)
        whole += scores[option]
    for option in range(len(scores)):
        scores[option] /= whole


@inlined
def expected(chances: Array[float], team: int) -> float:
    """From the chance of each team's win, and last of a draw. Between two teams that is worth a third of a win."""
    return chances[team] + chances[len(chances) - 1] * DRAW / (len(chances) - 1)
