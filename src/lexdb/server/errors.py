"""Every failure is answered as {"detail": "its cause and the next step"}."""

import re
from collections.abc import Awaitable, Callable, Mapping

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from lexdb.errors import LexdbError
from lexdb.server.limits import Refusal

_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "1"}}
# An option of the command line is a field here, except in a command that the message suggests.
_OPTION = re.compile(r"(lexdb \w.*)|--(lang|lexicon|pos|measure|method|set|ic)\b")


class Failure(BaseModel):
    detail: str


def failure(status: int, message: str, headers: Mapping[str, str] | None = None) -> JSONResponse:
    detail = message.encode(errors="replace").decode()
    return JSONResponse({"detail": detail}, status, headers or _HEADERS.get(status))


def answer_failures(app: FastAPI, tell: Callable[[str], Awaitable[str]]) -> None:
    """`tell` fits a message to those who may call the server."""

    @app.exception_handler(Refusal)
    async def refused(request: Request, error: Refusal) -> JSONResponse:
        guarded = request.url.path.startswith("/v1")
        return failure(error.status, await tell(error.message) if guarded else error.message)

    @app.exception_handler(LexdbError)
    async def impossible(_: Request, error: LexdbError) -> JSONResponse:
        return failure(400, _OPTION.sub(lambda found: found[1] or found[2], await tell(error.message)))

    @app.exception_handler(HTTPException)
    async def unroutable(_: Request, error: HTTPException) -> JSONResponse:
        return failure(error.status_code, error.detail, error.headers)

    @app.exception_handler(RequestValidationError)
    async def malformed(request: Request, error: RequestValidationError) -> JSONResponse:
        if request.method == "POST" and "json" not in request.headers.get("content-type", "").lower():
            return failure(415, "Send the body as JSON, with the header Content-Type: application/json")
        problems = (
            f"{'.'.join(map(str, problem['loc']))[:80]}: {problem['msg']}." for problem in error.errors()[:5]
        )
        return failure(422, " ".join(problems))
