"""Drawing any answer, with the module of `reports/plots` that bears its kind's name."""

from __future__ import annotations

import io
import textwrap
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import TYPE_CHECKING

from fairfight.analysis.answer import Answer
from fairfight.analysis.naming import for_people
from fairfight.reports.layout import method_line, settings
from fairfight.sim.errors import InputError

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_NO_DATES = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}


def has_plot(answer: Answer) -> bool:
    return answer.kind.isidentifier() and find_spec(f"fairfight.reports.plots.{answer.kind}") is not None


def plot(answer: Answer, ax: Axes | None = None) -> Axes:
    """Its main panel on `ax`, or else all of it in a new pyplot figure."""
    from fairfight.reports import style

    module, answer = _module(answer), for_people(answer)
    with style.styled():
        if ax is None:
            from matplotlib import pyplot

            ax = _fill(pyplot.figure(), answer, headline=True)
        else:
            module.draw(answer, ax)
        style.check_glyphs(ax.figure)
    return ax


def figure(answer: Answer, *, headline: bool = True) -> Figure:
    """All of it, in a figure that pyplot knows nothing of. Without the `headline`, it has no small print either."""
    from matplotlib.figure import Figure

    from fairfight.reports import style

    with style.styled():
        whole = Figure()
        _fill(whole, for_people(answer), headline)
        style.check_glyphs(whole)
    return whole


def picture(answer: Answer, ending: str, *, headline: bool = True) -> bytes:
    return rendered(figure(answer, headline=headline), ending)


def rendered(whole: Figure, ending: str) -> bytes:
    """As png, svg or pdf. The same figure gives the same bytes."""
    from fairfight.reports import style

    file = io.BytesIO()
    with style.styled():
        whole.savefig(file, format=ending, dpi=style.DPI, metadata=_NO_DATES.get(ending))
    return file.getvalue()


def as_svg(whole: Figure) -> str:
    """Laid out once and for all, which spares the trial drawing that saving would make. The figure is spent."""
    from matplotlib.backends.backend_svg import FigureCanvasSVG

    from fairfight.reports import style

    FigureCanvasSVG(whole)
    whole.set_dpi(72)  # an SVG's own
    with style.styled():
        if engine := whole.get_layout_engine():
            engine.execute(whole)
        whole.set_layout_engine(None)
    return rendered(whole, "svg").decode()


def _module(answer: Answer) -> ModuleType:
    if not has_plot(answer):
        raise InputError(f"{answer.kind} has no plot", "Save it as .csv, .xlsx or .json.")
    return import_module(f"fairfight.reports.plots.{answer.kind}")


def _fill(whole: Figure, answer: Answer, headline: bool) -> Axes:
    from fairfight.reports import style

    module = _module(answer)
    width, height = module.size(answer) if hasattr(module, "size") else style.SIZE
    whole.set_layout_engine("constrained", h_pad=0.08, w_pad=0.08)
    if headline:
        title = textwrap.wrap(
            answer.headline.replace(" ±", "\u00a0±"), int(width * 9.5), max_lines=4, placeholder=" ..."
        )
        footer = textwrap.wrap(_footer(answer), int(width * 16), max_lines=3, placeholder=" ...")
        whole.suptitle(style.literal("\n".join(title)), x=0.1 / width, ha="left", size=12, weight="bold")
        whole.supxlabel(style.literal("\n".join(footer)), x=0.1 / width, ha="left", size=7.5, color=style.MUTED)
        height += 0.22 * len(title) + 0.14 * len(footer) + 0.3
    whole.set_size_inches(width, height)
    if hasattr(module, "compose"):
        ax: Axes = module.compose(answer, whole)
        return ax
    ax = whole.add_subplot()
    module.draw(answer, ax)
    return ax


def _footer(answer: Answer) -> str:
    origin = answer.provenance
    changes = f"Changed: {settings(origin.changes)}." if origin.changes else ""
    return " ".join(filter(None, (origin.title and f"{origin.title}.", method_line(origin), changes)))
