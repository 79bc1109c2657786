"""Search texts by meaning."""

from typing import Any

import orjson
from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

import lexdb
from lexdb.api.searching import THRESHOLD
from lexdb.explore.records import link
from lexdb.server.limits import Refusal
from lexdb.server.routes import tagging
from lexdb.server.routes.fields import Lang, Name, Pos
from lexdb.server.routes.words import Link
from lexdb.server.service import Served, json_response

router = APIRouter(tags=["tagging"])


class Search(tagging.Texts):
    query: Name = Field(description="A sense name, or a word of any loaded language.", examples=["animal"])
    query_lang: Lang | None = None
    pos: Pos | None = None
    threshold: float = Field(THRESHOLD, ge=0, le=1)
    exact: bool = False


class Token(tagging.Token):
    match: float | None = Field(None, description="The summed confidence of its senses under the query.")
    matched: int | None = Field(None, description="The concept of the likeliest of those.")


class Sentence(BaseModel):
    doc: str = Field(description="The index of its text.")
    sentence: int
    text: str
    tokens: list[Token]


class Found(BaseModel):
    senses: list[Link] = Field(description="Those that the query was taken to mean.")
    sentences: list[Sentence]


@router.post("/search", response_model=Found)
async def search(body: Search, service: Served) -> Response:
    """The sentences of these texts that mention a meaning, or any kind of it."""
    limit = service.limits.ranked_chars
    if (body.explain or body.top > 1) and sum(map(len, body.texts)) > limit:
        raise Refusal(413, f"With explain or top, the limit is {limit:,} characters. Send the text in parts.")

    def meant(database: lexdb.Database) -> object:
        senses = database.query_senses(
            body.query, body.query_lang or body.lang, body.pos, not body.query_lang
        )
        return [*map(link, senses)]

    senses = (await service.read(meant)).body
    options = body.keywords(service, "texts", "query", "query_lang", "pos")
    options["query"] = [sense["concept"] for sense in orjson.loads(senses)]
    of_texts = enumerate(map(orjson.loads, await service.batched(_search, body.texts, options)))
    sentences = [sentence | {"doc": str(index)} for index, its in of_texts for sentence in its]
    return json_response(b'{"senses":%b,"sentences":%b}' % (bytes(senses), orjson.dumps(sentences)))


def _search(
    database: lexdb.Database, /, requests: list[list[str]], query: list[int], **options: Any
) -> list[list[bytes] | Exception]:
    """In a worker: for each request, each text's matching sentences as JSON, or the request's own error."""

    def answer(texts: list[str]) -> list[bytes] | Exception:
        by_text: list[list[object]] = [[] for _ in texts]
        try:
            for sentence in database.search(query, texts, **options):
                by_text[int(sentence["doc"])].append(sentence)
        except lexdb.LexdbError as error:
            return error
        return [*map(orjson.dumps, by_text)]

    return [*map(answer, requests)]
