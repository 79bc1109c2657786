"""Rank the senses of one word, or of many."""

import json
from typing import Annotated, Self

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field, model_validator

from lexdb.server import jobs
from lexdb.server.routes.fields import Name
from lexdb.server.routes.tagging import Choice, Choosing
from lexdb.server.service import Served, json_response

router = APIRouter(tags=["tagging"])
MAX_QUESTIONS = 10_000


class Question(BaseModel, extra="forbid"):
    text: str | None = Field(None, examples=["He sat on the bank of the river."])
    tokens: list[str] | None = Field(None, description="In place of text.")
    word: Name | int | tuple[int, int] = Field(
        description="A word, a token's index, or a start and an end.", examples=["bank"]
    )
    pos: Name | None = None
    lemma: Name | None = None
    candidates: Annotated[list[Name | int], Field(max_length=1000)] | None = None

    @model_validator(mode="after")
    def _has_one_context(self) -> Self:
        if (self.text is None) == (self.tokens is None):
            raise ValueError("Give either text or tokens.")
        return self

    def as_json(self) -> str:
        return json.dumps(
            self.model_dump(include={*Question.model_fields}, exclude_none=True), ensure_ascii=False
        )


class One(Question, Choosing):
    pass


class Many(Choosing):
    questions: list[Question] = Field(max_length=MAX_QUESTIONS, fail_fast=True)


class Ranked(BaseModel):
    senses: list[Choice] = Field(description="Best first.")


class RankedWords(BaseModel):
    results: list[Ranked]


@router.post("/disambiguate", response_model=Ranked)
async def disambiguate(body: One, service: Served) -> Response:
    """Rank the senses of one word in its context."""
    (ranked,) = await service.batched(
        jobs.disambiguate, [body.as_json()], body.keywords(service, *Question.model_fields)
    )
    return json_response(ranked)


@router.post("/disambiguate/batch", response_model=RankedWords)
async def disambiguate_batch(body: Many, service: Served) -> Response:
    """The same for each question. The results are in the same order."""
    questions = [question.as_json() for question in body.questions]
    ranked = await service.batched(jobs.disambiguate, questions, body.keywords(service, "questions"))
    return json_response(b'{"results":[%b]}' % b",".join(ranked))
