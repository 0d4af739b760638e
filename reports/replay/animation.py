"""A replay as an animated GIF, a turn to a frame."""

import io

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from fairfight.analysis.answer import Answer
from fairfight.analysis.naming import for_people
from fairfight.analysis.wording import opening
from fairfight.reports import style
from fairfight.reports.replay.scenes import by_turn, fights_in
from fairfight.reports.replay.stage import Stage

MOST_FRAMES = 240
WIDTH, DPI = 7.2, 100
FRAME_MS, FIRST_MS, LAST_MS = 600, 1200, 4000
_HEADING = 0.75
"""Inches above the map."""


def as_gif(answer: Answer) -> bytes:
    with style.styled():
        fights = fights_in(for_people(answer))
        frames = [
            it
            for name, fight in fights
            for it in _frames(fight, opening(name), MOST_FRAMES // len(fights), fight is fights[-1][1])
        ]
    first, *rest = (_on_a_sheet(frame, max(it.height for it in frames)) for frame in frames)
    file = io.BytesIO()
    times = [FIRST_MS, *[FRAME_MS] * (len(rest) - 1), LAST_MS]
    first.save(file, "GIF", save_all=True, append_images=rest, duration=times, loop=0, optimize=False)
    return file.getvalue()


def _on_a_sheet(frame: Image.Image, height: int) -> Image.Image:
    """The fights of a run have maps of different shapes, and a GIF has one size."""
    sheet = Image.new("RGB", (frame.width, height), "white")
    sheet.paste(frame)
    return sheet.quantize(128, Image.Quantize.FASTOCTREE)


def _frames(answer: Answer, name: str, most: int, is_last: bool) -> list[Image.Image]:
    """The map and its key are drawn once, and each scene over a copy of them."""
    stage, scenes = Stage(answer), by_turn(answer, max(2, most))
    map_height = min(6.0, WIDTH * 0.96 * stage.aspect)
    key = stage.key_height(WIDTH)
    height = _HEADING + map_height + key
    figure = Figure((WIDTH, height), DPI)
    canvas = FigureCanvasAgg(figure)
    top, foot = figure.subfigures(2, 1, height_ratios=(height - key, key), squeeze=False).flat
    ax = top.add_axes((0.02, 0.01, 0.96, map_height / (height - key)))
    stage.set(ax)
    stage.key(foot, WIDTH)
    title, caption = (
        figure.text(0.02, 1 - down / height, "", size=size, weight=weight)
        for down, size, weight in ((0.28, 11, "bold"), (0.55, 9.5, "normal"))
    )
    style.check_glyphs(figure)
    canvas.draw()  # type: ignore[no-untyped-call]
    backdrop, frames = canvas.copy_from_bbox(figure.bbox), []  # type: ignore[no-untyped-call]
    for scene in scenes:
        canvas.restore_region(backdrop)  # type: ignore[no-untyped-call]
        health = " against ".join(f"{strength:.0%}" for strength in scene.strengths)
        score = f"Score: {scene.score}. " * bool(scene.points)
        when = f"Round {scene.round}. {score}Health left: {health}" if scene.round else "The start"
        title.set_text(f"{style.label(name, 24, 1)}: {when}" if name else when)
        caption.set_text(style.label(answer.headline if is_last and scene is scenes[-1] else scene.caption, 95, 1))
        drawn = stage.show(ax, scene, map_height / stage.aspect * 0.75)
        for artist in (*sorted(drawn, key=lambda artist: artist.zorder), title, caption):
            figure.draw_artist(artist)
        for artist in drawn:
            artist.remove()
        picture = Image.frombytes("RGBA", canvas.get_width_height(), bytes(canvas.buffer_rgba()))  # type: ignore[no-untyped-call]
        frames.append(picture.convert("RGB"))
    return frames
