"""The cookie that keeps a browser's seat. Safari clears a page's own storage after a week, but not this."""

from hashlib import sha256

from aiohttp import web

SOCKET_PATH = "/table"
LIFETIME = 400 * 24 * 3600
"""The longest that browsers allow. It begins again at each visit."""


class SeatCookie:
    """The cookie that holds a link's secret. Each campaign has its own, and it goes to no path but the socket's."""

    def __init__(self, campaign_id: str) -> None:
        self._name = f"seat-{sha256(f'cookie/{campaign_id}'.encode()).hexdigest()[:10]}"

    def read(self, request: web.BaseRequest) -> str:
        secret = request.cookies.get(self._name, "")
        return secret if secret.isascii() else ""

    def write(self, request: web.BaseRequest, response: web.Response, secret: str) -> None:
        """With no secret, the browser forgets it."""
        response.set_cookie(
            self._name,
            secret,
            max_age=LIFETIME if secret else 0,
            path=SOCKET_PATH,
            httponly=True,
            samesite="Strict",
            secure=request.headers["Origin"].lower().startswith("https:"),
        )
