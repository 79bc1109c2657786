"""What is loaded, and what it lacks."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

import lexdb
from lexdb.server.routes.fields import Lang, Name, Pos
from lexdb.server.service import Served
from lexdb.store.inventory import chosen_language, loaded_language
from lexdb.store.sql import sql
from lexdb.text.stopwords import stop_list

router = APIRouter(tags=["wordnets"])


class Lexicon(BaseModel):
    lexicon: str
    version: str | None
    label: str
    lang: str
    license: str | None
    url: str | None
    citation: str | None
    fingerprint: str = Field(description="Changes whenever the wordnet's rows may have changed.")


class Coverage(BaseModel):
    lexicon: str
    lang: str
    pos: str
    synsets: int
    with_gloss: int
    with_example: int
    with_aligned_gloss: int
    gloss_only: int
    gloss_length: float | None
    example_length: float | None
    aligned_gloss_length: float | None


class Gap(BaseModel):
    lexicon: str
    lacks: str
    pos: str
    concept: int
    pwn30: str | None
    synset: str | None
    lemmas: str | None
    count: int
    wordnets: int
    gloss: str | None
    gloss_lang: str | None
    gloss_langs: str | None


class Problem(BaseModel):
    code: str
    severity: str
    line: int | None
    message: str


class Problems(BaseModel):
    counts: dict[str, int] = Field(description="By code.")
    problems: list[Problem]


@router.get("/lexicons", response_model=list[Lexicon])
async def lexicons(service: Served) -> Response:
    """The loaded wordnets."""
    query = f"SELECT {', '.join(Lexicon.model_fields)} FROM lexicons ORDER BY lang, lexicon"
    return await service.read(lambda database: database.sql(query).to_dicts())


@router.get("/coverage", response_model=list[Coverage])
async def coverage(
    service: Served, lang: Lang | None = None, pos: Pos | None = None, lexicon: Name | None = None
) -> Response:
    """By wordnet and part of speech, how many synsets have a gloss or an example."""
    return await service.read(lambda database: database.coverage(lang, pos, lexicon).to_dicts())


@router.get("/coverage/missing", response_model=list[Gap])
async def missing(
    service: Served,
    lexicon: Name,
    pos: Pos | None = None,
    lacks: Literal["gloss", "aligned gloss", "example", "word"] = "gloss",
    limit: Annotated[int, Query(ge=1, le=10_000)] = 100,
    offset: Annotated[int, Query(ge=0, le=1_000_000)] = 0,
) -> Response:
    """A wordnet's gaps, commonest first, with the best gloss that another has."""
    return await service.read(
        lambda database: (
            database.missing(None, pos, lexicon, lacks, offset + limit).to_arrow().slice(offset).to_pylist()
        )
    )


@router.get("/problems", response_model=Problems)
async def problems(
    service: Served,
    lexicon: Name,
    code: Name | None = None,
    limit: Annotated[int, Query(ge=1, le=10_000)] = 100,
    offset: Annotated[int, Query(ge=0, le=1_000_000)] = 0,
) -> Response:
    """The faults that were found in a wordnet, in the order of its lines."""

    def find(database: lexdb.Database) -> object:
        chosen_language(database.snapshot(), None, lexicon)
        own = f"FROM (\n{sql('shared/problems')}\n) WHERE source = ?"
        counts = database.sql(f"SELECT code, count(*) AS n {own} GROUP BY code ORDER BY code", [lexicon])
        query = f"SELECT line, code, severity, message {own} AND coalesce(code = ?, true)"
        query += " ORDER BY ALL LIMIT ? OFFSET ?"
        found = database.sql(query, [lexicon, code, limit, offset])
        return {"counts": {row["code"]: row["n"] for row in counts}, "problems": found.to_dicts()}

    return await service.read(find)


@router.get("/function-words", response_model=list[str])
async def function_words(service: Served, lang: Lang) -> Response:
    """The words that get no sense in running text, whatever the wordnets have."""
    return await service.read(lambda database: sorted(stop_list(loaded_language(database.snapshot(), lang))))
