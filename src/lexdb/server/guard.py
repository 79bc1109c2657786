"""Who may talk to the server, and the headers that keep its page to itself."""

import secrets
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lexdb.errors import OptionError
from lexdb.server.errors import failure
from lexdb.server.limits import Refusal

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
HEADERS = [
    (b"content-security-policy", POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"cache-control", b"no-cache"),
]


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def host_name(authority: str) -> str:
    """`example.org` of `Example.org:80`, and `::1` of `[::1]:80`. Empty if it is not of that shape."""
    try:
        parts = urlsplit(f"//{authority}")
    except ValueError:
        return ""
    return (parts.hostname or "") if parts.netloc == authority and "@" not in authority else ""


@dataclass(frozen=True)
class Access:
    host: str = "127.0.0.1"
    token: str | None = None
    names: tuple[str, ...] = ()  # further names that clients may call the server by

    def __post_init__(self) -> None:
        if self.token and not all("!" <= character <= "~" for character in self.token):
            raise OptionError("The token goes into a header, so it takes printable ASCII without spaces.")
        for name in self.names:
            if not host_name(name):
                raise OptionError(f"--allow-host takes a host name such as lexdb.example.org, not {name!r}.")
        for host in (self.host, *map(host_name, self.names)):
            if not self.token and not is_loopback(host):
                raise OptionError(
                    f"Other machines could reach the server at {host or 'any address'}, so it needs a token. "
                    "Set LEXDB_TOKEN to a long random string, or pass --token."
                )


class Guard:
    def __init__(self, app: ASGIApp, access: Access, body_mb: int) -> None:
        self._app, self._access, self._body_mb = app, access, body_mb
        self._names = {*map(host_name, access.names)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *HEADERS]
            await send(message)

        app, headers = self._app, Headers(scope=scope)
        try:
            self._check_host(headers, scope["server"][0])
            self._check_origin(headers)
            if scope["path"].startswith("/v1"):
                self._check_caller(headers)
            self._check_size(headers)
        except Refusal as refusal:
            app = failure(refusal.status, refusal.message)
        await app(scope, receive, send_with_headers)

    def _check_host(self, headers: Headers, address: str) -> None:
        """Any site can point its own name at this machine, and its scripts then count as the same origin."""
        name = host_name(headers.get("host", ""))
        if not name or not (is_loopback(name) or name in (address, self._access.host.lower(), *self._names)):
            raise Refusal(
                403, "The Host header is not a name of this server. Add the name with --allow-host."
            )

    def _check_origin(self, headers: Headers) -> None:
        if "origin" in headers:
            authority = headers["origin"].partition("://")[2]
            # A proxy may rewrite Host, and it leaves Origin as the browser sent it.
            if authority != headers["host"].lower() and host_name(authority) not in self._names:
                raise Refusal(
                    403, "The Origin header is another site's. Only this server's page may call it."
                )

    def _check_caller(self, headers: Headers) -> None:
        # An image or a link on another site sends no Origin.
        if headers.get("sec-fetch-site") in ("cross-site", "same-site"):
            raise Refusal(403, "The request comes from another site. Only this server's page may call it.")
        if token := self._access.token:
            scheme, _, given = headers.get("authorization", "").partition(" ")
            if scheme.lower() != "bearer" or not secrets.compare_digest(
                given.strip().encode(), token.encode()
            ):
                raise Refusal(401, "The token is missing or wrong. Send it as: Authorization: Bearer TOKEN")

    def _check_size(self, headers: Headers) -> None:
        """FastAPI enforces this limit as well, on bodies of any kind, but its answer does not state it."""
        if int(headers.get("content-length", 0)) > self._body_mb << 20:
            raise Refusal(413, f"The body is larger than the limit of {self._body_mb} MB. Send it in parts.")
