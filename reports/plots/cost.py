"""Fair costs beside the file's, and how even they make armies that the fit never saw."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from fairfight.analysis.answer import Answer
from fairfight.analysis.wording import number
from fairfight.reports import style
from fairfight.reports.parts import panels

MOST_SHOWN = 60


def size(answer: Answer) -> tuple[float, float]:
    return 8, _height(answer) + 2.1


def _height(answer: Answer) -> float:
    units = len(_rows(answer))
    return 0.9 + units * (0.36 if units <= 12 else 0.2)


def _every_row(answer: Answer) -> list[dict[str, Any]]:
    upgrades = answer.tables["upgrades"].records() if "upgrades" in answer.tables else []
    return [*answer.table.records(), *(row | {"unit": f"+ {row['upgrade']}"} for row in upgrades)]


def _rows(answer: Answer) -> list[dict[str, Any]]:
    """Of too many, those that are furthest from their costs."""
    rows = _every_row(answer)
    gaps = [(str(it["verdict"]).endswith("priced"), abs(it["fair_cost"].value - (it["cost"] or 0))) for it in rows]
    return [rows[at] for at in sorted(sorted(range(len(rows)), key=gaps.__getitem__, reverse=True)[:MOST_SHOWN])]


def draw(answer: Answer, ax: Axes) -> None:
    rows = _rows(answer)
    places, fair = range(len(rows)), [row["fair_cost"] for row in rows]
    bars = ax.barh(
        places,
        [cost.value for cost in fair],
        0.62,
        color=[style.colour(4) if "upgrade" not in row else style.FAINT for row in rows],
    )
    style.whiskers(ax, places, fair, "x")
    priced = [(row["cost"], place) for place, row in enumerate(rows) if row["cost"]]
    if priced:
        [marks] = ax.plot(*zip(*priced, strict=True), "D", color=style.colour(5), markersize=5, zorder=3)
        names = ["fair cost", "cost in the file"]
        style.legend(ax, [bars, marks], names, loc="lower right", bbox_to_anchor=(1, 1), ncols=2, borderaxespad=0)
    for place, row in enumerate(rows):
        wrong = str(row["verdict"]).endswith("priced")
        words = number(row["fair_cost"], interval=False) + (f", {row['verdict']}" if wrong else "")
        ax.text(
            1.02, place, words, transform=ax.get_yaxis_transform(), va="center", weight="bold" if wrong else "normal"
        )
    ax.set_yticks(places, [style.label(row["unit"], lines=1 + (len(rows) <= 12)) for row in rows])
    most = max(max(min(row["fair_cost"].high, 1.5 * row["fair_cost"].value), row["cost"] or 0) for row in rows)
    ax.set(
        xlim=(min(0, *(max(cost.low, min(cost.value, 0) - most / 5) for cost in fair)), 1.04 * most),
        ylim=(len(rows) - 0.4, -0.6),
        xlabel="points",
    )
    style.say_left_out(ax, len(rows), len(_every_row(answer)), "costs", "the furthest out" if priced else "the highest")
    ax.set_title("" if priced else "Fair costs")  # the key says so, and long names leave no room for both
    ax.tick_params(axis="y", length=0)
    ax.grid(axis="x")


def compose(answer: Answer, figure: Figure) -> Axes:
    top, bottom = panels.bands(figure, _height(answer), 2.1)
    main = top.add_subplot()
    draw(answer, main)
    _unseen(answer, bottom.add_subplot())
    return main


def _unseen(answer: Answer, ax: Axes) -> None:
    rows = [row for row in answer.tables["unseen_fights"].records() if row["win"].value or row["loss"].value]
    ax.set_title("New armies of equal points: each dot is a pair")
    if not rows:
        panels.nothing(ax, "No new armies of equal points could be found.")
        return
    lists = list(dict.fromkeys(row["costs"] for row in rows))
    for place, name in enumerate(lists):
        shares = [row["win"].value / (row["win"].value + row["loss"].value) for row in rows if row["costs"] == name]
        spread = [place + 0.6 * (at / len(shares) - 0.5) for at in range(len(shares))]
        ax.plot(shares, spread, style.MARKERS[place], color=style.colour(5 * place), markersize=4, clip_on=False)
    ax.set_yticks(range(len(lists)), lists)
    ax.set(ylim=(len(lists) - 0.5, -0.5), xlabel="one army's share of the wins, over both seats")
    ax.tick_params(axis="y", length=0)
    style.share_axis(ax, "x")
