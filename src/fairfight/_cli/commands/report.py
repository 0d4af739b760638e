from pathlib import Path
from typing import Annotated

from typer import Option

from fairfight import Game
from fairfight._cli.asking import Sampling, asks, open_game
from fairfight._cli.printing import remark


@asks(Game.report, without=["json", "plot"])
def command(
    game: Game,
    output: Annotated[Path | None, Option("-o", "--output", metavar="FILE.pdf", help="Else GAME-report.pdf.")] = None,
    quick: Annotated[bool, Option("--quick", help="Fewer games and matchups: seconds, and not minutes.")] = False,
    against: Annotated[
        str | None, Option("--against", metavar="OLD", help="Report what has changed since this version.")
    ] = None,
    paper: Annotated[str, Option("--paper", metavar="SIZE", help="a4 or letter.")] = "a4",
    *,
    sampling: Sampling,
) -> None:
    """A PDF for playtesters: verdict, findings, fixes and evidence.

    \b
    fairfight report teddies --quick
    fairfight report mygame.toml --against mygame-old.toml -o changes.pdf
    """
    old = None if against is None else open_game(against, warns=False)
    written = game.report(output, quick=quick, against=old, paper=paper, **sampling)
    print(written, flush=True)
    remark(f"Saved {written.path}")
