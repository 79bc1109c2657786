"""lexdb serve"""

from typing import Annotated

import typer

import lexdb
from lexdb.cli.advice import on_same_database
from lexdb.cli.options import Db, Weights
from lexdb.cli.process import prepare_for_short_calls
from lexdb.server.limits import Limits

DEFAULT_WORKERS = 4  # at most, since each holds its own copy of the models


def command(
    db: Db = None,
    host: Annotated[str, typer.Option(help="The address. Any but loopback needs a token.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = 8000,
    token: Annotated[
        str | None,
        typer.Option(envvar="LEXDB_TOKEN", help="What clients must send as Authorization: Bearer."),
    ] = None,
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A name that clients call the server by.")
    ] = None,
    share_all: Annotated[
        bool,
        typer.Option("--share-all", help="With a token, show your own tables, text, vectors and paths too."),
    ] = False,
    workers: Annotated[
        int | None,
        typer.Option(min=1, help=f"Tagging processes. Default: one a core, up to {DEFAULT_WORKERS}."),
    ] = None,
    weights: Weights = None,
    max_body_mb: Annotated[int, typer.Option(min=1, help="The size of a request.")] = Limits.body_mb,
    max_queue: Annotated[int, typer.Option(min=1, help="Requests waiting to be tagged.")] = Limits.queue,
    max_tag_seconds: Annotated[float, typer.Option(min=1, help="The time for a text.")] = Limits.tag_seconds,
    max_sql_rows: Annotated[int, typer.Option(min=1, help="The rows of a result.")] = Limits.sql_rows,
    max_sql_seconds: Annotated[float, typer.Option(min=1, help="The time for a query.")] = Limits.sql_seconds,
    max_sql_memory_mb: Annotated[
        int, typer.Option(min=512, help="The memory for a query.")
    ] = Limits.sql_memory_mb,
    log: Annotated[bool, typer.Option("--log", help="Print a line for each request.")] = False,
) -> None:
    """Serve the HTTP API and the web page."""
    from lexdb.batch.pool import available_cores
    from lexdb.server.app import serve
    from lexdb.server.guard import Access
    from lexdb.server.service import Service

    prepare_for_short_calls()
    access = Access(host, token, tuple(allow_host or ()))
    limits = Limits(
        body_mb=max_body_mb,
        queue=max_queue,
        tag_seconds=max_tag_seconds,
        sql_rows=max_sql_rows,
        sql_seconds=max_sql_seconds,
        sql_memory_mb=max_sql_memory_mb,
    )
    workers = workers or min(available_cores(), DEFAULT_WORKERS)
    # Any address or name beyond loopback needs a token, so a token is what makes a server shared.
    service = Service(lexdb.open(db), limits, workers, weights, wordnets_only=bool(token) and not share_all)
    serve(service, access, port, log, lambda line: typer.echo(on_same_database(line), err=True))
