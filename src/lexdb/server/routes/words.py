"""Words, synsets and how alike they are."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel

import lexdb
from lexdb.explore.records import link
from lexdb.explore.synsets import Synset
from lexdb.server.limits import Refusal
from lexdb.server.routes.fields import Lang, Name, Pos
from lexdb.server.service import Served

router = APIRouter(tags=["words"])
Word = Annotated[Name, Query(description="A word in any form, or the name of a sense.", examples=["dog"])]
Measure = Literal["path", "lch", "wup", "res", "jcn", "lin", "lesk"]


class Link(BaseModel):
    lemma: str | None
    pos: str
    lang: str
    concept: int
    ili: str | None
    pwn30: str | None
    synset: str


class Pronunciation(BaseModel):
    text: str | None
    variety: str | None
    notation: str | None
    phonemic: bool | None
    audio: str | None


class Sense(Link):
    lexicon: str
    sense_key: str | None
    rank: int | None
    count: int | None
    supersense: str | None
    definition: str | None
    name: str
    definitions: dict[str, list[str]]
    examples: dict[str, list[str]]
    lemmas: dict[str, list[str]]
    frames: list[str]
    pronunciations: list[Pronunciation]
    relations: dict[str, list[Link]]


class Neighbour(BaseModel):
    source: str
    lemma: str
    pos: str | None
    neighbour: str
    neighbour_pos: str | None
    rank: int
    similarity: float


class Suggestions(BaseModel):
    spellings: list[str]
    languages: list[str]


class Similarity(BaseModel):
    a: str
    b: str
    a_concept: int
    b_concept: int
    score: float | None


@router.get("/lookup", response_model=list[Sense])
async def lookup(
    service: Served, q: Word, lang: Lang | None = None, pos: Pos | None = None, lexicon: Name | None = None
) -> Response:
    """A word's senses in the wordnet's own order, as `lexdb lookup --format json` gives them."""
    return await service.read(lambda database: database.lookup(q, lang, pos, lexicon).to_dicts())


@router.get("/suggestions", response_model=Suggestions)
async def suggestions(service: Served, q: Word, lang: Lang | None = None) -> Response:
    """For a word that was not found: near spellings, and the languages that have it."""
    return await service.read(
        lambda database: {
            "spellings": database.near_spellings(q, lang),
            "languages": database.languages_of(q),
        }
    )


@router.get("/hypernym-paths", response_model=list[list[Link]])
async def hypernym_paths(
    service: Served, name: Name, lang: Lang | None = None, lexicon: Name | None = None
) -> Response:
    """Each way from a root down to a synset, which is named as in `/synsets`."""
    return await service.read(
        lambda database: [
            [*map(link, path)] for path in _named(database, name, lang, lexicon).hypernym_paths()
        ]
    )


@router.get("/synsets/{name:path}", response_model=Sense)
async def synset(
    service: Served, name: Name, lang: Lang | None = None, lexicon: Name | None = None
) -> Response:
    """A synset with its relations, by any name of a sense or by its concept's number."""
    return await service.read(lambda database: _named(database, name, lang, lexicon).to_dict())


def _named(database: lexdb.Database, name: str, lang: str | None, lexicon: str | None) -> Synset:
    try:
        return database.synset(int(name) if name.isdecimal() else name, lang, lexicon)
    except lexdb.LexdbError as error:
        raise Refusal(404, error.message) from error


@router.get("/neighbours", response_model=list[Neighbour])
async def neighbours(
    service: Served,
    q: Word,
    lang: Lang | None = None,
    pos: Pos | None = None,
    top: Annotated[int, Query(ge=1, le=1000)] = 10,
) -> Response:
    """The nearest words in each set of vectors of the language."""
    return await service.read(lambda database: database.neighbours(q, lang, pos, top).to_dicts())


@router.get("/similarity", response_model=Similarity)
async def similarity(
    service: Served,
    a: Word,
    b: Word,
    measure: Measure = "path",
    lang: Lang | None = None,
    b_lang: Annotated[Lang | None, Query(description="The language of b, if not that of a.")] = None,
    pos: Pos | None = None,
    ic: Annotated[Name | None, Query(description="The id of a loaded information content.")] = None,
    lexicon: Annotated[Name | None, Query(description="The wordnet whose hierarchy counts.")] = None,
) -> Response:
    """How alike two senses are, or two words at their closest. A null score: they cannot be compared."""
    langs = f"{lang or ''},{b_lang or ''}"
    return await service.read(
        lambda database: {"a": a, "b": b} | database.closest(a, b, measure, langs, pos, ic, lexicon)._asdict()
    )
