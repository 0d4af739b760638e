"""The ladder of players, over who wins at each rung of it."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from fairfight.analysis.answer import Answer
from fairfight.analysis.tables.fight import win_column
from fairfight.reports import style
from fairfight.reports.parts import panels


def size(answer: Answer) -> tuple[float, float]:
    return 8, sum(_heights(answer))


def _heights(answer: Answer) -> list[float]:
    return [0.9 + 0.45 * len(answer.tables[name].rows) for name in ("ladder", "levels")]


def draw(answer: Answer, ax: Axes) -> None:
    table = answer.table
    pairs = [
        f"{player} against {opponent}" for player, opponent in zip(table["player"], table["opponent"], strict=True)
    ]
    panels.split_bars(
        ax, pairs, [table["win"], table["loss"]], ["the first wins", "it loses"], [style.INK, style.MUTED]
    )
    ax.set_title("The ladder")


def compose(answer: Answer, figure: Figure) -> Axes:
    top, bottom = (band.add_subplot() for band in panels.bands(figure, *_heights(answer)))
    draw(answer, top)
    table, sides = answer.tables["levels"], answer.details["sides"]
    shares = [table[win_column(side)] for side in range(len(sides))]
    panels.split_bars(bottom, [f"all {it}" for it in table["players"]], shares, sides, style.side_colours(sides))
    bottom.set_title("Who wins as play improves")
    return top
