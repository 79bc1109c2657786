"""Tag one text, or many."""

from dataclasses import fields
from typing import Annotated, Any

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field, create_model

from lexdb.server import jobs
from lexdb.server.limits import Refusal
from lexdb.server.routes.fields import Lang, Name, Pos
from lexdb.server.service import Served, Service, json_response
from lexdb.wsd import options
from lexdb.wsd.engine import METHODS

router = APIRouter(tags=["tagging"])
MAX_TEXTS = 100_000
MAX_TOP = 1000
_BOUNDED: dict[Any, Any] = {str: Name, str | None: Name | None}


def _declared(*names: str) -> Any:
    """A model with those of the tagging options."""
    declared: dict[str, Any] = {}
    for option in (each for each in fields(options.Options) if each.name in names):
        kind = _BOUNDED.get(option.type, option.type)
        limits = option.metadata["limits"] | ({"le": MAX_TOP} if option.name == "top" else {})
        declared[option.name] = kind, Field(option.default, description=option.metadata["help"], **limits)
    return create_model("Declared", __config__={"extra": "forbid"}, **declared)


class Choosing(_declared("method", "lexicon", "top", "min_confidence")):  # type: ignore[misc]
    """The options of `lexdb tag`, except those that name a file, a model or an address."""

    lang: Lang | None = None
    set: Annotated[dict[Name, Name | int | float] | list[Name], Field(max_length=50)] = Field(
        {}, description='Parameters of the method, as {"seed": 1} or ["seed=1"].'
    )

    def keywords(self, service: Service, *others: str) -> dict[str, Any]:
        given = options.parse_settings(self.set) if isinstance(self.set, list) else self.set
        return dict(self.model_dump(exclude={"set", *others})) | {
            # As text, since 1 equals 1.0, and requests with equal options share a batch.
            "settings": {name: str(value) for name, value in given.items()},
            "weights": service.weights if self.method == "fusion" else None,
        }


class Options(Choosing, _declared("explain", "definitions")):  # type: ignore[misc]
    pass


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
    supersense: str | None = None
    particle: int | None = Field(None, description="A split verb's, by its index among the tokens.")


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
    tagged = await service.batched(jobs.tag, texts, asked.keywords(service, "text", "texts"))
    return [b'{"sentences":%b}' % sentences for sentences in tagged]
