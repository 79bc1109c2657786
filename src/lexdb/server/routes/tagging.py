"""Tag one text, or many."""

from typing import Annotated, Any

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from lexdb.server.limits import Refusal
from lexdb.server.routes.fields import Lang, Name, Pos
from lexdb.server.service import Served, Service, json_response
from lexdb.wsd.engine import METHODS
from lexdb.wsd.options import parse_settings

router = APIRouter(tags=["tagging"])
MAX_TEXTS = 100_000


class Options(BaseModel, extra="forbid"):
    """Those of `lexdb tag`, except the ones that name a file, a model or an address."""

    lang: Lang | None = None
    method: Name = Field("fusion", examples=list(METHODS))
    set: Annotated[dict[Name, Name | int | float] | list[Name], Field(max_length=50)] = Field(
        {}, description='Parameters of the method, as {"seed": 1} or ["seed=1"].'
    )
    lexicon: Name | None = None
    top: int = Field(1, ge=1, le=1000)
    min_confidence: float = Field(0, ge=0, le=1)
    explain: bool = False
    definitions: bool = False


class Text(Options):
    text: str = Field(examples=["He sat on the bank of the river."])


class Texts(Options):
    texts: list[str] = Field(
        max_length=MAX_TEXTS, fail_fast=True, examples=[["Dogs bark.", "A tree's bark."]]
    )


class Evidence(BaseModel):
    kind: str
    share: float = Field(description="Negative if it speaks against the sense.")
    words: list[str]


class Choice(BaseModel):
    lemma: str | None
    pos: Pos | None = None
    concept: int | None = None
    lexicon: str | None = None
    synset: str | None = None
    ili: str | None = None
    pwn30: str | None = None
    sense_key: str | None = None
    confidence: float | None = None
    definition: str | None = None


class Candidate(Choice):
    evidence: list[Evidence] = []


class Token(Choice):
    text: str
    start: int = Field(description="In code points, from the start of the text.")
    end: int
    upos: str | None
    senses: list[Candidate] = Field([], description="With top or explain, best first.")


class Sentence(BaseModel):
    doc: str
    sentence: int
    text: str
    tokens: list[Token]


class Tagged(BaseModel):
    sentences: list[Sentence]


class TaggedTexts(BaseModel):
    results: list[Tagged]


@router.post("/tag", response_model=Tagged)
async def tag(body: Text, service: Served) -> Response:
    """Give each noun, verb, adjective and adverb its sense."""
    (tagged,) = await _tagged(service, [body.text], body)
    return json_response(tagged)


@router.post("/tag/batch", response_model=TaggedTexts)
async def tag_batch(body: Texts, service: Served) -> Response:
    """Tag each text as a document of its own. The results are in the same order."""
    return json_response(b'{"results":[%b]}' % b",".join(await _tagged(service, body.texts, body)))


@router.get("/methods")
async def methods() -> list[str]:
    """The tagging methods. The first is the default."""
    return list(METHODS)


async def _tagged(service: Service, texts: list[str], asked: Options) -> list[bytes]:
    limit = service.limits.ranked_chars
    if (asked.explain or asked.top > 1) and sum(map(len, texts)) > limit:
        raise Refusal(413, f"With explain or top, the limit is {limit:,} characters. Send the text in parts.")
    options: dict[str, Any] = asked.model_dump(exclude={"text", "texts", "set"})
    given = parse_settings(asked.set) if isinstance(asked.set, list) else asked.set
    # As text, since 1 equals 1.0, and requests with equal options share a batch.
    options["settings"] = {name: str(value) for name, value in given.items()}
    options["weights"] = service.weights if asked.method == "fusion" else None
    return [b'{"sentences":%b}' % sentences for sentences in await service.tag(texts, options)]
