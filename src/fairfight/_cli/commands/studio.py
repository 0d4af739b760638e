from typing import Annotated

from typer import Argument, Option

_GAME = Argument(metavar="[GAME]", help="A game file, a folder of them, or a shipped game to copy. Else this folder.")


def command(
    game: Annotated[str | None, _GAME] = None,
    port: Annotated[int | None, Option("--port", metavar="N", help="0 picks any that is free.")] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the link to open.")] = False,
) -> None:
    """Balance a game in your browser: edit it, see who wins and why, and take a fix.

    \b
    fairfight studio
    fairfight studio mygame.toml
    """
    from fairfight._studio.serving import serve

    serve(game, port, opens_browser=not no_browser)
