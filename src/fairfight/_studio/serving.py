"""Starting the studio, for this computer alone."""

import mimetypes
import os
import secrets
import socket
import sys
import threading
import webbrowser
from pathlib import Path
from urllib.parse import quote

import uvicorn

from fairfight._studio import starting
from fairfight._studio.folder import file_here
from fairfight._studio.guard import guarded
from fairfight._studio.routes import routes
from fairfight.reports.layout import printable
from fairfight.sim.errors import InputError, Place
from fairfight.sim.gamefile.finding import find, shipped

USUAL_PORT = 8642


def serve(game: str | None, port: int | None, opens_browser: bool) -> None:
    """Until Ctrl-C."""
    listener = _listener(port)
    file = _enter(game)
    host, token = f"127.0.0.1:{listener.getsockname()[1]}", secrets.token_urlsafe(24)
    link = f"http://{host}/{token}/" + (f"#{quote(file.name)}" if file else "")
    print(f"The studio is at {link}\nLeave this window open, and press Ctrl-C here when you have finished.", flush=True)
    if opens_browser:
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
    mimetypes.add_type("text/javascript", ".js")  # Windows may have been told otherwise
    sys.setswitchinterval(0.001)  # so that an edit does not queue behind the setting up of a stale skirmish
    app = guarded(routes(token), host, token)
    config = uvicorn.Config(
        app, log_level="critical", lifespan="off", ws="none", proxy_headers=False, timeout_graceful_shutdown=0
    )
    uvicorn.Server(config).run([listener])


def _listener(port: int | None) -> socket.socket:
    """With none given, the usual one if that is free."""
    if port is not None and not 0 <= port <= 65535:
        raise InputError(f"{port} cannot be a port", "Give from 1 to 65535, or 0 for any that is free.")
    try:
        listener = socket.create_server(("127.0.0.1", USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listener(0)
        cause = f"port {port} cannot be used ({os.strerror(error.errno or 0)})"
        raise InputError(cause, "Give another, or 0 for any that is free.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def _enter(game: str | None) -> Path | None:
    """Go to the game's folder, and give its file. A shipped game is copied to the current folder, to be edited."""
    if game is None:
        return None
    if (name := game.casefold()) in shipped():
        if not Path(f"{name}.toml").exists():
            print(f"Copied {name} to {starting.copy(name)}, which is yours to change.")
        return file_here(f"{name}.toml", [".toml"])
    if game and (folder := Path(game).expanduser()).is_dir():
        os.chdir(folder)
        return None
    path = find(game, Path(), Place())[0].resolve()
    if path.suffix.lower() != ".toml":
        fix = "Start the studio with no GAME, and drop this file on its page."
        raise InputError("this is not a game file, whose name ends in .toml", fix, Place(printable(game)))
    os.chdir(path.parent)
    return file_here(path.name, [".toml"])
