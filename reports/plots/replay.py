"""One game as a sheet of pictures, over each side's health round by round."""

import math
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure

from fairfight.analysis.answer import Answer
from fairfight.analysis.wording import opening
from fairfight.reports import style
from fairfight.reports.parts import panels
from fairfight.reports.replay.scenes import Scene, by_round, fights_in
from fairfight.reports.replay.stage import Stage

WIDTH, COLUMNS, MOST_FIGHTS = 9.0, 3, 8
_HEALTH = 1.7
"""Inches."""


def size(answer: Answer) -> tuple[float, float]:
    return WIDTH, sum(height for sheet in _sheets(answer) for height in sheet.heights) + _HEALTH


class _Sheet(NamedTuple):
    """The pictures of one fight, and their key."""

    name: str
    stage: Stage
    scenes: list[Scene]

    @property
    def heights(self) -> tuple[float, float]:
        rows = math.ceil(len(self.scenes) / COLUMNS)
        return rows * ((WIDTH / COLUMNS - 0.16) * self.stage.aspect + 0.36), self.stage.key_height(WIDTH)


def _sheets(answer: Answer) -> list[_Sheet]:
    """A run has a row for each fight: of a long one, the first few and the last."""
    fights = fights_in(answer)
    most = 3 if answer.details.get("brief") else MOST_FIGHTS
    stages = [(name, fight, Stage(fight)) for name, fight in [*fights[:-1][: most - 1], fights[-1]]]
    return [
        _Sheet(name, stage, by_round(fight, COLUMNS if fights[1:] else _most_pictures(answer, stage)))
        for name, fight, stage in stages
    ]


def draw(answer: Answer, ax: Axes) -> None:
    """The fights of a run follow each other, a little apart."""
    fights, names = fights_in(answer), answer.details["sides"]
    names = [names[0], "the opposition"] if fights[1:] else names
    start, most, middles = 0, 1.0, []
    for _, fight in fights:
        scenes, lines = by_round(fight), []
        rounds = [start + scene.round for scene in scenes]
        for side, colour in enumerate(style.side_colours(names)):
            look = style.series(side)
            look.update(color=colour, markersize=4, markevery=1 + len(scenes) // 50)
            lines += ax.plot(rounds, [it.strengths[side] for it in scenes], **look, clip_on=False)
        middles.append((start + rounds[-1]) / 2)
        start, most = rounds[-1] + 1, max(most, *(max(scene.strengths) for scene in scenes))
    style.share_axis(ax, "y", whole=most == 1)
    style.whole_numbers(ax)
    ax.set(title="Health left", xlabel="round", ylim=(0, most))
    if fights[1:]:
        ax.set_xticks(middles, [style.label(name, max(6, 80 // len(fights)), 1) for name, _ in fights])
        ax.set_xlabel("round by round, in each fight")
    style.legend(ax, lines, names, loc="center left", bbox_to_anchor=(1.01, 0.5))


def compose(answer: Answer, figure: Figure) -> Axes:
    sheets = _sheets(answer)
    *bands, health = panels.bands(figure, *(height for sheet in sheets for height in sheet.heights), _HEALTH)
    for sheet, pictures, key in zip(sheets, bands[::2], bands[1::2], strict=True):
        _pictures(sheet, pictures)
        sheet.stage.key(key, WIDTH)
    has_a_score = bool(sheets[0].scenes[0].points) and not sheets[1:]
    if has_a_score:
        _score(answer, health.add_subplot(1, 2, 1))
    main = health.add_subplot(1, 2, 2) if has_a_score else health.add_subplot()
    draw(answer, main)
    style.say_left_out(main, len(sheets), len(fights_in(answer)), "fights' pictures", "the first and the last")
    return main


def _pictures(sheet: _Sheet, pictures: SubFigure) -> None:
    name, stage, scenes = sheet
    for number, scene in enumerate(scenes):
        ax = pictures.add_subplot(math.ceil(len(scenes) / COLUMNS), COLUMNS, number + 1)
        stage.set(ax)
        stage.show(ax, scene, WIDTH / COLUMNS)
        left = " v ".join(map(str, scene.figures))
        when = f"Round {scene.round}" if scene.round else "Before play" if number else "The start"
        score = f", score {scene.score}" if scene.points and (scene.round or any(scene.points)) else ""
        when = style.label(opening(name), 24, 1) if name and not number else when
        ax.set_title(f"{when}: {left}{score}", size=9 if len(scene.points) < 3 else 7, pad=4)


def _score(answer: Answer, ax: Axes) -> None:
    scenes = by_round(answer)
    for side, colour in enumerate(style.side_colours(answer.details["sides"])):
        look = style.series(side)
        look.update(color=colour, markersize=4, markevery=1 + len(scenes) // 50)
        ax.plot([it.round for it in scenes], [it.points[side] for it in scenes], **look, clip_on=False)
    style.whole_numbers(ax)
    ax.yaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]
    ax.set(title="The score", xlabel="round", ylim=(0, None))


def _most_pictures(answer: Answer, stage: Stage) -> int:
    """A `brief` sheet is to fit in half a page."""
    rows = 4 if stage.aspect < 0.6 else 3 if stage.aspect < 0.8 else 2
    return COLUMNS * ((2 if stage.aspect < 0.8 else 1) if answer.details.get("brief") else rows)
