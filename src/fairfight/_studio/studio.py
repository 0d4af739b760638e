"""All that the page can ask for. Each public method is the route of its name, and takes what its annotation says."""

import secrets
import threading
from collections.abc import AsyncIterator, Iterator
from pathlib import Path
from typing import Any

from starlette.concurrency import run_in_threadpool

from fairfight._studio import describing, live, starting
from fairfight._studio import requests as sent
from fairfight._studio.asking.questions import Questions
from fairfight._studio.catalogue import catalogue
from fairfight._studio.editing import maps
from fairfight._studio.editing.edits import edited
from fairfight._studio.folder import file_here
from fairfight._studio.playing.sitting import Sitting, seated, teams_called
from fairfight._studio.workspace import TYPING, Workspace
from fairfight.analysis.matchups.choosing import choose
from fairfight.sim.errors import InputError

MOST_SITTINGS = 8
Json = dict[str, Any]


class Studio:
    def __init__(self, questions: Questions) -> None:
        self._questions, self._lock = questions, threading.Lock()
        self._workspaces: dict[Path, Workspace] = {}
        self._sittings: dict[str, Sitting] = {}

    def catalogue(self, _: sent.Sent) -> Json:
        return catalogue()

    def start(self, _: sent.Sent) -> Json:
        return starting.choices()

    def copy(self, request: sent.Copy) -> Json:
        return {"game": starting.copy(request.source).name}

    def preview(self, request: sent.Upload) -> Json:
        return starting.preview(request.files, request.tab, request.stats)

    def take_in(self, request: sent.Upload) -> Json:
        return {"game": starting.take_in(request.files, request.tab, request.stats).name}

    def state(self, request: sent.Poll) -> Json | None:
        """None if the page has it already."""
        workspace = self._workspace(request)
        known = workspace.now().version, workspace.pinned and workspace.pinned.version
        return None if known == (request.version, request.pinned) else describing.state(workspace)

    def text(self, request: sent.Text) -> Json:
        """It is saved even with a mistake in it, as any editor would."""
        workspace = self._workspace(request)
        workspace.edit(
            request.version, TYPING, lambda it: workspace.tried({it.path.resolve(): it.encoded(request.text)})
        )
        return describing.state(workspace)

    def edit(self, request: sent.Edits) -> Json:
        workspace = self._workspace(request)
        workspace.edit(request.version, request.label, lambda it: edited(workspace, it, request.edits))
        return describing.state(workspace)

    def abilities_after(self, request: sent.Edits) -> Json:
        """As they would read, with nothing written."""
        workspace = self._workspace(request)
        return {"abilities": list(describing.abilities(edited(workspace, workspace.now(), request.edits).game))}

    def undo(self, request: sent.OfAGame) -> Json:
        (workspace := self._workspace(request)).undo(request.version)
        return describing.state(workspace)

    def redo(self, request: sent.OfAGame) -> Json:
        (workspace := self._workspace(request)).undo(request.version, redo=True)
        return describing.state(workspace)

    def pin(self, request: sent.OfAGame) -> Json:
        workspace = self._workspace(request)
        if not (now := workspace.at(request.version)).mistake:
            workspace.pinned = now
        return describing.state(workspace)

    def map(self, request: sent.OfAScenario) -> Json:
        return maps.layout(self._workspace(request).at(request.version).game, request.scenario)

    def odds(self, request: sent.OfAScenario) -> Iterator[Json]:
        workspace = self._workspace(request)
        yield from live.odds(workspace.at(request.version), workspace.pinned, request.scenario)

    async def ask(self, request: sent.Question) -> AsyncIterator[Json]:
        workspace = await run_in_threadpool(self._workspace, request)
        now = await run_in_threadpool(workspace.at, request.version)
        async for news in self._questions.ask(
            now, workspace.pinned or now, request.question, request.values, request.ending
        ):
            yield news

    def sides(self, request: sent.OfAFight) -> list[str]:
        game = self._workspace(request).at(request.version).game
        return teams_called(choose(game, request.sides))

    def sit(self, request: sent.Seat) -> Json:
        game = self._workspace(request).at(request.version).game
        matchup = seated(game, request.sides, request.side, request.player, request.tactic)
        key, sitting = secrets.token_hex(8), Sitting(matchup, request.side, request.seed)
        self._sittings = dict([*self._sittings.items(), (key, sitting)][-MOST_SITTINGS:])
        return sitting.view() | {"sitting": key}

    def move(self, request: sent.Move) -> Json:
        if (sitting := self._sittings.get(request.sitting)) is None:
            raise InputError("this game is no longer kept", "Start another.")
        with sitting.lock:
            match request.choice if request.turn == sitting.turn else None:
                case int(number):
                    sitting.choose(number)
                case tuple(at):
                    sitting.move_to(at)
                case "back":
                    sitting.take_back()
                case str(until):
                    sitting.hand_over(until)
            return sitting.view() | {"sitting": request.sitting}

    def _workspace(self, request: sent.OfAGame) -> Workspace:
        path = file_here(request.game, [".toml"])
        with self._lock:
            if path not in self._workspaces:
                if not path.is_file():
                    raise InputError(f'there is no game "{path}" in the studio\'s folder', "Choose another.")
                self._workspaces[path] = Workspace(path)
            return self._workspaces[path]
