"""A run of fights: how many runs get past each fight, the health that is left after it, and the designer's measures."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from fairfight.analysis.answer import Answer, Estimate
from fairfight.reports import style
from fairfight.reports.parts import panels

MOST_MEASURES = 4


def size(answer: Answer) -> tuple[float, float]:
    return 10, _band(answer) * (1 + (len(_measures(answer)) + 1) // 2)


def draw(answer: Answer, ax: Axes) -> None:
    table = answer.tables["fights"]
    past = [*table["reached"][1:], answer.table["win"][0]]
    _shares(ax, table["fight"], past, style.side_colours(answer.table["side"])[0])
    ax.set_title("Runs that get past each fight")


def compose(answer: Answer, figure: Figure) -> Axes:
    measures, table = _measures(answer), answer.tables["fights"]
    main, health, *others = (
        figure.add_subplot(1 + (len(measures) + 1) // 2, 2, place + 1) for place in range(2 + len(measures))
    )
    draw(answer, main)
    won = [row for row in table.records() if row["health_left"]]
    if won:
        _shares(health, [row["fight"] for row in won], [row["health_left"] for row in won], style.colour(2))
    else:
        panels.nothing(health, "No fight was won.")
    health.set_title("Health left after a win")
    for name, ax in zip(measures, others, strict=True):
        _measure(answer, name, ax)
    return main


def _band(answer: Answer) -> float:
    return (0.9 if answer.details.get("brief") else 1.5) + 0.35 * len(answer.tables["fights"].rows)


def _measures(answer: Answer) -> list[str]:
    table = answer.tables.get("fight_measures")
    return list(dict.fromkeys(table["measure"]))[:MOST_MEASURES] if table else []


def _shares(ax: Axes, names: Sequence[str], shares: Sequence[Estimate], colour: str) -> None:
    panels.share_bars(ax, names, shares, [colour] * len(names))
    style.share_axis(ax, "x", sides=None)


def _measure(answer: Answer, name: str, ax: Axes) -> None:
    rows = [row for row in answer.tables["fight_measures"].records() if row["measure"] == name]
    names = [row["fight"] for row in rows]
    if rows[0]["share"]:
        _shares(ax, names, [row["share"] for row in rows], style.MUTED)
    else:
        ax.barh(range(len(rows)), [row["mean"].value for row in rows], height=0.62, color=style.MUTED)
        style.whiskers(ax, range(len(rows)), [row["mean"] for row in rows], "x")
        style.name_rows(ax, [style.label(it) for it in names])
    ax.set_title(style.label(name, 50, 1))
