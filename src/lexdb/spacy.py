"""The spaCy component: `nlp.add_pipe("lexdb")` puts each word's sense in `token._.sense`."""

import os
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import groupby, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc, Token

import lexdb
from lexdb.languages import language_tag
from lexdb.wsd.options import Options

if TYPE_CHECKING:
    from lexdb.text.analyser import Analyser

_DEFAULTS: dict[str, Any] = {
    "db": None,
    "lang": None,
    "method": "fusion",
    "settings": {},
    "weights": None,
    "lexicon": None,
    "min_confidence": 0.0,
}


@Language.factory("lexdb", default_config=_DEFAULTS, assigns=["token._.sense"])
def make_component(
    nlp: Language,
    name: str,
    db: str | None,
    lang: str | None,
    method: str,
    settings: dict[str, Any],
    weights: str | None,
    lexicon: str | None,
    min_confidence: float,
) -> "SenseTagger":
    pairs = tuple((parameter, str(value)) for parameter, value in settings.items())
    options = Options(
        method,
        pairs,
        Path(weights) if weights else None,
        lexicon,
        min_confidence=min_confidence,
        definitions=True,
    )
    return SenseTagger(lexdb.open(db).path, language_tag(lang or nlp.lang), options)


@dataclass(frozen=True)
class SenseTagger:
    """Holds no connection, so that spaCy can send it to other processes."""

    path: Path
    lang: str
    options: Options

    def __call__(self, doc: Doc) -> Doc:
        self._tag([doc])
        return doc

    def pipe(self, docs: Iterable[Doc], batch_size: int = 1000) -> Iterator[Doc]:
        docs = iter(docs)
        while batch := list(islice(docs, batch_size)):
            self._tag(batch)
            yield from batch

    def _tag(self, docs: list[Doc]) -> None:
        import pyarrow as pa

        from lexdb.text.analyser import Analyser
        from lexdb.text.tokens import BLOCK_SENTENCES
        from lexdb.wsd.engine import Engine

        snapshot = _database(self.path, os.getpid()).snapshot()
        tagger, analyser = Engine(snapshot, self.lang, self.options), Analyser.of(snapshot, self.lang)
        words, blocks, sentences = [], [], []
        block = sentence = -1
        for doc in docs:
            for number, tokens in enumerate(_sentences(doc, analyser)):
                block, sentence = block + (number % BLOCK_SENTENCES == 0), sentence + 1
                words += tokens
                blocks += [block] * len(tokens)
                sentences += [sentence] * len(tokens)
        table = {
            "block": pa.array(blocks, pa.int32()),
            "sentence": pa.array(sentences, pa.int32()),
            "text": pa.array([word.text for word in words], pa.string()),
            "lemma": pa.array([word.lemma_ or None for word in words], pa.string()),
            "upos": pa.array([word.pos_ or None for word in words], pa.string()),
        }
        for sense in tagger.senses(analyser.complete(pa.table(table))).drop_columns("rank").to_pylist():
            words[sense.pop("token")]._.sense = sense


@cache
def _database(path: Path, process: int) -> lexdb.Database:
    """One per process, since DuckDB's connections do not survive a fork."""
    return lexdb.open(path)


def _sentences(doc: Doc, analyser: "Analyser") -> list[list[Token]]:
    """The tokens of spaCy's sentences, or of lexdb's if the pipeline finds none."""
    if doc.has_annotation("SENT_START"):
        starts = [sentence.start_char for sentence in doc.sents]
    else:
        starts = [start for start, _ in analyser.sentences(doc.text)]
    words = (token for token in doc if not token.is_space)
    return [list(tokens) for _, tokens in groupby(words, lambda token: bisect_right(starts, token.idx))]


Token.set_extension("sense", default=None, force=True)
