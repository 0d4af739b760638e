from pathlib import Path
from typing import Annotated

from typer import Option

from fairfight import Game
from fairfight._cli.asking import Sampling, asks, open_game
from fairfight._cli.printing import remark


@asks(Game.report, without=["json", "plot"])
def command(
    game: Game,
    output: Annotated[
        Path | None, Option("-o", "--output", metavar="FILE", help="A .pdf or an .html. Else GAME-report.pdf.")
    ] = None,
    quick: Annotated[bool, Option("--quick", help="Fewer games and matchups: seconds, and not minutes.")] = False,
    against: Annotated[
        str | None, Option("--against", metavar="OLD", help="Report what has changed since this version.")
    ] = None,
    paper: Annotated[str, Option("--paper", metavar="SIZE", help="a4 or letter.")] = "a4",
    sections: Annotated[
        str | None, Option("--sections", metavar="A,B", help="Those after page one, in order: findings,units,method.")
    ] = None,
    title: Annotated[str | None, Option("--title", metavar="TEXT", help="In place of the game's name.")] = None,
    author: Annotated[str | None, Option("--author", metavar="NAME", help="Who the report is from.")] = None,
    note: Annotated[str | None, Option("--note", metavar="TEXT", help="A word to the reader, on page one.")] = None,
    *,
    sampling: Sampling,
) -> None:
    """A PDF or a web page for a publisher: verdict, findings, fixes and evidence.

    \b
    fairfight report teddies --quick
    fairfight report mygame.toml -o mygame.html --author "A. Designer" --sections findings,replay
    fairfight report mygame.toml --against mygame-old.toml -o changes.pdf
    """
    old = None if against is None else open_game(against, warns=False)
    written = game.report(
        output,
        quick=quick,
        against=old,
        paper=paper,
        sections=sections,
        title=title,
        author=author,
        note=note,
        **sampling,
    )
    print(written, flush=True)
    remark(f"Saved {written.path}")
