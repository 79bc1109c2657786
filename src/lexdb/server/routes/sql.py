"""SQL from strangers."""

import asyncio
from typing import Any, Literal

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from lexdb.server.service import Served

router = APIRouter(tags=["sql"])
MEDIA_TYPES = {
    "csv": "text/csv",
    "tsv": "text/tab-separated-values",
    "parquet": "application/vnd.apache.parquet",
}


class Statement(BaseModel, extra="forbid"):
    query: str = Field(description="One SELECT.", examples=["FROM lexicons"])
    limit: int | None = Field(None, ge=1, description="Give only the first rows, and say if there are more.")
    format: Literal["csv", "tsv", "json", "parquet"] | None = Field(
        None, description="Answer with the file that `lexdb sql --format` writes."
    )


class Rows(BaseModel):
    columns: list[str]
    rows: list[dict[str, Any]]
    truncated: bool = Field(description="Whether the request's own limit left rows out.")


class Column(BaseModel):
    view: str
    column: str
    type: str
    comment: str | None
    view_comment: str | None


@router.post(
    "/sql",
    response_model=Rows | list[dict[str, Any]],
    responses={200: {"content": {type: {} for type in MEDIA_TYPES.values()}}},
)
async def sql(body: Statement, service: Served, request: Request) -> Response:
    """Run one SELECT, which can reach nothing but the database. Closing the connection stops it."""
    query = asyncio.ensure_future(service.sql(body.query, body.format, body.limit))
    hang_up = asyncio.ensure_future(request.receive())  # the body is read, so only that can follow
    await asyncio.wait([query, hang_up], return_when=asyncio.FIRST_COMPLETED)
    hang_up.cancel()
    if query.cancel():
        return Response(status_code=499)
    return Response(query.result(), media_type=MEDIA_TYPES.get(body.format or "", "application/json"))


@router.get("/schema", response_model=list[Column])
async def schema(service: Served) -> Response:
    """The columns of the views and tables that SQL can read here."""
    return await service.read(lambda database: database.schema().to_dicts())
