"""The one middleware through which every request passes, whatever its route."""

from secrets import compare_digest

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rocwise import text
from rocwise.app.address import Address

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self' blob: data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "Content-Security-Policy": POLICY,
    "Cache-Control": "no-store",  # or the browser would keep results on its disk
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """Lets in only requests with the token, for this host, from this page. Adds `HEADERS`."""

    def __init__(self, app: ASGIApp, address: Address) -> None:
        self.app, self.address = app, address
        self.ticket_is_used = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Pass a request on, or refuse it."""

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        if scope["type"] == "http":
            inner = {**scope, "root_path": f"/{self.address.token}"}
            await self._answerer(scope)(inner, receive, send_with_headers)

    def _answerer(self, scope: Scope) -> ASGIApp:
        if self._is_from_here(Headers(scope=scope)):
            if _begins_with(scope["path"], self.address.token):
                return self.app
            if _begins_with(scope["path"], self.address.ticket) and not self.ticket_is_used:
                self.ticket_is_used = True
                query = scope["query_string"].decode("latin-1")
                return RedirectResponse(f"{self.address.url}?{query}".removesuffix("?"))
        refusals = (text.Message("app.forbidden").text(lang) for lang in text.LANGUAGES)
        return PlainTextResponse("\n\n".join(refusals), 403)

    def _is_from_here(self, headers: Headers) -> bool:
        host = headers.get("host")
        own = f"http://{host}"
        return host in self.address.hosts and headers.get("origin", own) == own


def _begins_with(path: str, secret: str) -> bool:
    first = path.removeprefix("/").partition("/")[0]
    return compare_digest(first.encode(errors="replace"), secret.encode())
