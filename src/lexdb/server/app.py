"""Put the server together, and run it."""

import asyncio
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

import uvicorn
from fastapi import Depends, FastAPI, Response
from fastapi.security import HTTPBearer
from pydantic import BaseModel

from lexdb.errors import LexdbError, NotLoadedError, OptionError, RunError
from lexdb.server.errors import Failure, answer_failures
from lexdb.server.guard import Access, Guard
from lexdb.server.limits import Refusal
from lexdb.server.routes import disambiguating, search, sql, tagging, wordnets, words
from lexdb.server.service import Served, Service

MAX_CONNECTIONS = 1000


class Health(BaseModel):
    status: str


async def health(service: Served) -> Response:
    """200 while the server can tag."""
    try:
        return await service.read(lambda _: service.languages() and {"status": "ok"})
    except LexdbError as error:  # its message may name a path, and this endpoint needs no token
        raise Refusal(503, "The database is missing or has no wordnet. Check it with: lexdb list") from error


def create_app(service: Service, access: Access) -> Guard:
    app = FastAPI(
        title="lexdb",
        version=version("lexdb"),
        docs_url=None,  # those pages load scripts from other hosts
        redoc_url=None,
        max_body_size=service.limits.body_mb << 20,
        responses={status: {"model": Failure} for status in ("4XX", 503)},
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.service = service
    answer_failures(app, service.tell)
    app.get("/health", response_model=Health)(health)
    # This only documents the token. The guard checks it, before any body is read.
    bearer = [Depends(HTTPBearer(auto_error=False))] if access.token else []
    for routes in (tagging, disambiguating, search, words, wordnets, sql):
        app.include_router(routes.router, prefix="/v1", dependencies=bearer)
    app.frontend("/", directory=Path(__file__).parent / "page", fallback=None)
    return Guard(app, access, service.limits.body_mb)


def serve(service: Service, access: Access, port: int, log: bool, announce: Callable[[str], None]) -> None:
    """Run until interrupted. `announce` is given the address once the server can tag."""
    # uvicorn raises the signal again once it has stopped, which would leave the service's files behind.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    # A background job starts with SIGINT ignored, and uvicorn listens for it only once it has started.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with closing(service), _listening(access.host, port) as listener:
        try:
            asyncio.run(service.warm_up())
        except NotLoadedError as error:  # the page says so too, and comes alive after the ingest
            announce(error.message)
        except Refusal as refusal:
            raise RunError(refusal.message) from refusal
        config = uvicorn.Config(
            create_app(service, access),
            ws="none",
            lifespan="off",
            log_level="info" if log else "error",
            access_log=log,
            server_header=False,
            limit_concurrency=MAX_CONNECTIONS,
            timeout_graceful_shutdown=int(service.limits.tag_seconds),
        )
        address, port = listener.getsockname()[:2]
        address = f"[{address}]" if ":" in address else address
        announce(f"Serving at http://{address}:{port} (Ctrl-C stops it)")
        uvicorn.Server(config).run([listener])


def _listening(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        raise OptionError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --host or --port."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener
