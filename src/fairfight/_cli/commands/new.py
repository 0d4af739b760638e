from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from fairfight import new


def command(
    file: Annotated[Path, Argument(metavar="FILE", help="Such as mygame.toml. It is never overwritten.")],
    from_: Annotated[str | None, Option("--from", metavar="GAME", help="Copy this game.")] = None,
) -> None:
    """Start a game file: a commented starter, or a copy of a game."""
    from fairfight.reports.layout import printable

    game = new(file, from_=from_)._inner
    named = next((matchup.sides for matchup in game.file.matchups.values() if matchup.sides), None)
    first, second = named or 2 * [f"1 {game.label(next(iter(game.file.units)))}"]
    path = f'"{game.id}"' if " " in game.id else game.id
    print(
        printable(
            f'Wrote {game.id}. Open it in any text editor, and try:\n  fairfight bout {path} "{first}" "{second}"'
        )
    )
