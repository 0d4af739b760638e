"""Sliders under a plot that follows them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from matplotlib.figure import Figure

from fairfight.analysis.answer import Answer
from fairfight.analysis.matchups.sliders import SPECIAL, THE_FIGHT, Slider
from fairfight.analysis.naming import for_people, names_of
from fairfight.analysis.playing.mattering import Weighing
from fairfight.analysis.wording import listed, percent, written
from fairfight.reports import drawing, notebook, style
from fairfight.reports.layout import method_line, printable
from fairfight.reports.parts import panels
from fairfight.sim.errors import InputError
from fairfight.sim.gamefile.game import Value

_LOOK = """<style>
.fairfight-explorer .widget-html-content { line-height: 1.4 }
.fairfight-explorer .widget-readout { min-width: 2.4em; text-align: left }
.fairfight-explorer .widget-label { text-align: left }
.fairfight-moved .widget-label, .fairfight-moved .widget-readout { font-weight: bold; color: var(--jp-brand-color1) }
.fairfight-stale { opacity: 0.25 }
.fairfight-waiting > :nth-child(-n + 2) { opacity: 0.25; transition: opacity 0.2s 0.6s }  /* only if it takes long */
</style>"""


FIRST_SHOWN = 8
_MORE = "Add a slider…"


class Board:
    """`ask` answers for the sliders' values, by path, and `save` writes them to a file. With `live`, `ask` is called
    during a drag as well as after it. With a `weighing`, only the sliders that matter most are shown at first."""

    def __init__(
        self,
        sliders: Sequence[Slider],
        ask: Callable[[Mapping[str, Value]], Answer],
        save: Callable[[Mapping[str, Value], Answer, Path], None],
        weighing: Weighing | None,
        *,
        live: bool,
    ) -> None:
        self.sliders, self._ask, self._save, self._weighing, self._held = sliders, ask, save, weighing, False
        self.controls = {slider.path: _control(slider, live) for slider in sliders}
        self.start = ask(self.values)
        self._offered = weighing.ranked(sliders) if weighing else list(sliders)
        self.shown = self._offered[:FIRST_SHOWN] if weighing else self._offered[:]
        self.shown = [slider for slider in self.shown if not weighing or weighing.effect(slider)]
        self.headline, self.small_print = widgets.HTML(layout={"min_height": "2.6em"}), widgets.HTML()
        self.picture = widgets.Image(format="png", layout={"width": "900px", "max_width": "100%"})
        self.columns = widgets.HBox(layout={"flex_flow": "row wrap", "grid_gap": "0 16px"})
        for control in self.controls.values():
            control.observe(lambda _: self._answer_again(), "index")
        parts = [self.headline, self.picture, self.columns, self._buttons(), self.small_print, widgets.HTML(_LOOK)]
        self.widget = widgets.VBox(parts)
        self.widget.add_class("fairfight-explorer")
        self._lay_out()
        self._show(self.start)

    def _buttons(self) -> Any:
        self.more = widgets.Dropdown(layout={"width": "17em"})
        self.more.observe(lambda change: self._add(change["new"]) if change["new"] else None, "value")
        self.reset = widgets.Button(description="Start again", layout={"flex": "none"})
        self.reset.on_click(lambda _: self.move({slider.path: slider.start for slider in self.sliders}))
        self.file = widgets.Text("explored.toml", layout={"width": "11em"})
        self.saver = widgets.Button(description="Save", layout={"flex": "none"})
        self.saver.on_click(lambda _: self._save_as_typed())
        return widgets.HBox([self.more, self.reset, self.file, self.saver], layout={"flex_flow": "row wrap"})

    def save(self, path: Path) -> None:
        self._save(self.values, self.answer, path)

    def _save_as_typed(self) -> None:
        try:
            self.save(Path(self.file.value.strip()).expanduser())
            self._say(f"Saved {self.file.value}.")
        except InputError as error:
            self._say(f"Not saved: {error}")

    def _add(self, path: str) -> None:
        """Unless it turns out to do nothing."""
        [slider] = [each for each in self._offered if each.path == path]
        if self._weighing and not self._weighing.effect(slider):
            self._offered.remove(slider)
            self._say(f"No value of {_in_full(slider)} changed any game, so it has no slider.")
        else:
            self.shown.append(slider)
        self._lay_out()

    def _say(self, words: str) -> None:
        self.small_print.value = notebook.paragraph(words, small=True)

    @property
    def values(self) -> dict[str, Value]:
        return {slider.path: slider.values[self.controls[slider.path].index] for slider in self.sliders}

    @property
    def moved(self) -> dict[str, Value]:
        values = self.values
        return {slider.path: values[slider.path] for slider in self.sliders if values[slider.path] != slider.start}

    @property
    def answer(self) -> Answer:
        """For the sliders as they stand. It raises what the board shows, if the rules have no place for them."""
        if isinstance(self._shown, InputError):
            raise self._shown
        return self._shown

    def move(self, values: Mapping[str, Value]) -> None:
        """Several sliders, with one answer for them all."""
        self._held = True
        try:
            for slider in self.sliders:
                if slider.path in values:
                    self.controls[slider.path].index = slider.values.index(values[slider.path])
            if hidden := [it for it in self.sliders if it.path in self.moved and it not in self.shown]:
                self.shown += hidden
                self._lay_out()
        finally:
            self._held = False
        self._answer_again()

    def _answer_again(self) -> None:
        if self._held:
            return
        moved = self.moved
        for path, control in self.controls.items():
            (control.add_class if path in moved else control.remove_class)("fairfight-moved")
        self.picture.remove_class("fairfight-stale")
        self.widget.add_class("fairfight-waiting")
        try:
            self._show(self._ask(self.values))
        except InputError as error:
            self._show(error)
        self.widget.remove_class("fairfight-waiting")

    def _show(self, shown: Answer | InputError) -> None:
        """The words go first, since the picture takes longer."""
        self._shown, moved = shown, self.moved
        self.reset.disabled = not moved
        names = names_of(self.start.provenance)
        changes = f"Now {listed(names.setting(*each) for each in moved.items())}. " if moved else ""
        if isinstance(shown, InputError):
            self.headline.value = notebook.paragraph(f"This cannot be played: {shown}", strong=True)
            self._say(changes)
            self.picture.add_class("fairfight-stale")
            return
        side, win = names.side(self.start.table["side"][0]), self.start.table["win"][0]
        before = f"At the start, {side} won {percent(win)}. " if moved else ""
        self.headline.value = notebook.paragraph(shown.headline, strong=True)
        self._say(changes + before + method_line(shown.provenance))
        self.picture.value = drawing.rendered(_figure(for_people(shown), self.start if moved else None), "png")

    def _lay_out(self) -> None:
        """A column for each group. A long one scrolls, so that the picture stays in sight."""
        rest = [(_plain(_in_full(slider)), slider.path) for slider in self._offered if slider not in self.shown]
        self.more.options, self.more.layout.display = [(_MORE, ""), *rest], None if rest else "none"
        self.more.value = ""
        groups = list(dict.fromkeys(slider.group for slider in self.sliders))
        columns = []
        for group, sliders in groupby(sorted(self.shown, key=lambda d: groups.index(d.group)), lambda d: d.group):
            controls = [self.controls[slider.path] for slider in sliders]
            for control in controls:
                longest = max(len(other.description) for other in controls if type(other) is type(control))
                control.style.description_width = f"min({longest * 0.56 + 0.5:.1f}em, 52%)"
            scroller = widgets.VBox(controls, layout={"max_height": "290px", "overflow": "hidden auto"})
            title = widgets.HTML(notebook.paragraph(group, strong=True))
            columns.append(widgets.VBox([title, scroller], layout={"flex": "1 1 250px", "max_width": "440px"}))
        self.columns.children = columns


def _in_full(slider: Slider) -> str:
    return f"{slider.label} ({slider.group})" if slider.group not in (THE_FIGHT, SPECIAL) else slider.label


def _control(slider: Slider, live: bool) -> Any:
    """Its own values are places in the slider's, since a widget takes 1 and true for the same."""
    common = {
        "options": [
            (printable(words), place) for place, words in enumerate(slider.words or map(written, slider.values))
        ],
        "index": slider.values.index(slider.start),
        "description": _plain(slider.label),
        "tooltip": printable(f"{slider.path}: {slider.about}" if slider.about else slider.path),
        "layout": {"width": "auto", "flex": "none"},
    }
    return widgets.SelectionSlider(**common, continuous_update=live) if slider.ordered else widgets.Dropdown(**common)


def _plain(label: str) -> str:
    """A widget's label is typeset as maths between dollar signs, so it gets ones that only look the same."""
    return printable(label).replace("$", "\uff04")


def _figure(answer: Answer, start: Answer | None) -> Figure:
    """Its panels keep their places, which is quicker to draw and holds still under a drag."""
    with style.styled():
        figure = Figure(figsize=(9, 2.1))
        wins = figure.add_axes((0.215, 0.2, 0.44, 0.67))
        panels.wins(answer, wins)
        length = figure.add_axes((0.745, 0.2, 0.24, 0.67))
        panels.length(answer, length)
        length.set_title(length.get_title("left"), loc="right")  # where a long one has room to grow
        length.set_title("", loc="left")
        if start:
            before = [win.value for win in start.table["win"]]
            places = [place - 0.4 for place in range(len(before))]
            marks = wins.plot(before, places, "v", color=style.INK, markersize=5, clip_on=False)
            style.legend(wins, marks, ["at the start"], loc="lower right", bbox_to_anchor=(1, 1), borderaxespad=0)
    return figure
