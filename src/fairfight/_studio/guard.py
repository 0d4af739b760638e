"""What every request must pass, and what every response carries.

The token is the first part of every path, so the page needs no cookie, which any other port would be sent too.
"""

from hmac import compare_digest

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_REFUSAL = "This is not the studio's link. Use the one that `fairfight studio` printed when it was last started."
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; object-src 'none';"
        " base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def guarded(app: ASGIApp, host: str, token: str) -> ASGIApp:
    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            for name, value in _HEADERS.items() if message["type"] == "http.response.start" else ():
                MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        headers, given = Headers(scope=scope), scope["path"].removeprefix("/").partition("/")[0]
        is_ours = headers.getlist("host") == [host] and headers.getlist("origin") in ([], [f"http://{host}"])
        is_let_in = is_ours and compare_digest(given.encode(errors="replace"), token.encode())
        await (app if is_let_in else PlainTextResponse(_REFUSAL, 403))(scope, receive, send_with_headers)

    return guard
