"""The studio over HTTP. A route answers with JSON, or with lines of it for as long as the page listens."""

import inspect
import json
import traceback
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from typing import Any, get_type_hints

from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.concurrency import iterate_in_threadpool, run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from fairfight._studio import requests as sent
from fairfight._studio.asking.questions import Questions
from fairfight._studio.studio import Studio
from fairfight._studio.troubles import fault, told
from fairfight._studio.workspace import StaleError
from fairfight.sim.errors import InputError

PAGE = Path(__file__).with_name("page")
_SHOWN = {"pdf": "application/pdf", "png": "image/png", "html": "text/html"}
"""The rest are only downloaded."""
_APART = (
    "sandbox allow-scripts; default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline';"
    " img-src data:; font-src data:"
)
"""A report's page may play its replays, and can reach nothing."""


def routes(token: str) -> Starlette:
    questions = Questions()
    methods = inspect.getmembers(Studio(questions), inspect.ismethod)

    async def file(request: Request) -> Response:
        ending = (name := request.path_params["name"]).rpartition(".")[2]
        try:
            data = await run_in_threadpool(questions.file, name)
        except InputError as error:
            return PlainTextResponse(f"{error.cause}. {error.fix}", 404)
        headers = {"Content-Security-Policy": _APART if ending == "html" else "default-src 'self'"}
        return Response(data, headers=headers, media_type=_SHOWN.get(ending, "application/octet-stream"))

    async def warm(_: Request) -> Response:
        await questions.workers.warm()
        return Response("null")

    inside = [
        *(Route(f"/api/{name}", _endpoint(it), methods=["POST"]) for name, it in methods if not name.startswith("_")),
        Route("/api/warm", warm, methods=["POST"]),
        Route("/files/{name}", file),
        Mount("/", StaticFiles(directory=PAGE, html=True)),
    ]
    return Starlette(routes=[Mount(f"/{token}", routes=inside)])


def _endpoint(method: Callable[[Any], Any]) -> Callable[[Request], Any]:
    model: type[sent.Sent] = next(iter(get_type_hints(method).values()))
    most = sent.MOST_UPLOADED if model is sent.Upload else sent.MOST_BYTES

    async def endpoint(request: Request) -> Response:
        try:
            asked = model.model_validate_json(await _body(request, most))
            if inspect.isasyncgenfunction(method):
                return StreamingResponse(_lines(method(asked)), media_type="application/jsonl")
            if inspect.isgeneratorfunction(method):
                return StreamingResponse(_lines(iterate_in_threadpool(method(asked))), media_type="application/jsonl")
            return Response(await run_in_threadpool(lambda: _json(method(asked))), media_type="application/json")
        except Exception as error:
            status, trouble = _trouble(error)
            return Response(_json(trouble), status, media_type="application/json")

    return endpoint


async def _body(request: Request, most: int) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            raise InputError(f"this is over {most * 3 // 4 // 10**6} MB", "That is the limit.")
    return bytes(body)


async def _lines(news: AsyncIterator[Any]) -> AsyncIterator[str]:
    try:
        async for it in news:
            yield f"{_json(it)}\n"
    except Exception as error:
        yield f"{_json(_trouble(error)[1])}\n"


def _trouble(error: Exception) -> tuple[int, dict[str, Any]]:
    if isinstance(error, ValidationError | ClientDisconnect):
        first = error.errors()[0]["msg"] if isinstance(error, ValidationError) else "it was cut short"
        error = InputError(f"the studio cannot take this ({first})", "Try less at once, or reload the page.")
    status = 409 if isinstance(error, StaleError) else 400 if isinstance(error, InputError) else 500
    if not isinstance(error, InputError):
        traceback.print_exception(error)
        error = fault(error)
    return status, {"trouble": told(error) | {"isStale": status == 409}}


def _json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), allow_nan=False, default=str)
