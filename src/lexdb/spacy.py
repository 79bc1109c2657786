"""The spaCy component: `nlp.add_pipe("lexdb")` gives words, multiwords and split verbs their senses."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import batched
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc, Span, Token

import lexdb
from lexdb.api.tagger import Tagger
from lexdb.wsd.options import Options

if TYPE_CHECKING:
    from lexdb.corpus import objects
    from lexdb.corpus.piece import Document

SPANS = "lexdb"  # the key in `doc.spans`
NAME_RIVALS = 10  # a name's sense is looked for among this many

_NOT_NAMES = {"DATE", "TIME", "PERCENT", "MONEY", "QUANTITY", "ORDINAL", "CARDINAL"}
_PLACES = ("noun.location", "noun.object")
_KINDS = {
    "PERSON": ("noun.person",),
    "PER": ("noun.person",),
    "ORG": ("noun.group",),
    "GPE": _PLACES,
    "LOC": _PLACES,
}
_OPTIONS = ("method", "weights", "lexicon", "top", "min_confidence")
_DEFAULTS: dict[str, Any] = {"db": None, "lang": None, "settings": {}}
_DEFAULTS |= {name: getattr(Options, name) for name in _OPTIONS}


@Language.factory(
    "lexdb",
    default_config=_DEFAULTS,
    assigns=["token._.sense", "token._.senses", "span._.sense", "doc.spans"],
)
def make_component(
    nlp: Language,
    name: str,
    db: str | None,
    lang: str | None,
    method: str,
    settings: dict[str, Any],
    weights: str | None,
    lexicon: str | None,
    top: int,
    min_confidence: float,
) -> "SenseTagger":
    options = Options.of(
        settings, weights, method=method, lexicon=lexicon, top=top, min_confidence=min_confidence
    )
    return SenseTagger(Tagger(lexdb.open(db), lang or nlp.lang, replace(options, definitions=True)))


@dataclass(frozen=True)
class SenseTagger:
    tagger: Tagger

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 1000) -> Iterator[Doc]:
        from lexdb.tagging.texts import as_objects

        options = self.tagger.options
        for batch in batched(docs, batch_size, strict=False):
            top = max(options.top, NAME_RIVALS) if any(doc.ents for doc in batch) else options.top
            pipeline = self.tagger.pipeline(replace(options, top=top))
            for doc, tagged in zip(
                batch, as_objects(pipeline, map(_document, batch), joining=True), strict=True
            ):
                names = {token.i: entity for entity in doc.ents if _is_name(entity[0]) for token in entity}
                spans = (
                    self._span(doc, each, word, names) for each in tagged.sentences for word in each.tokens
                )
                doc.spans[SPANS] = [span for span in spans if span]
                yield doc

    def _span(
        self, doc: Doc, sentence: "objects.Sentence", word: "objects.Token", names: dict[int, Span]
    ) -> Span | None:
        """Note a word's senses, if it has any, on its span and on its first token."""
        from lexdb.corpus.objects import sense_fields

        span = word.ranked and doc.char_span(word.start, word.end)
        if not span:
            return None
        name = next((names[token.i] for token in span if token.i in names), None)
        senses = [sense for sense in word.ranked if not name or _suits(sense, span, name)]
        if not senses or (senses[0].confidence or 0) < self.tagger.options.min_confidence:
            return None
        best = senses[0]
        end = word.end if best.particle is None else sentence.tokens[best.particle].end
        span = doc.char_span(word.start, end, label=best.pwn30 or best.synset or "")
        assert span
        ranked = [sense_fields(sense) for sense in senses[: self.tagger.options.top]]
        for each in (span, span[0]):
            each._.sense, each._.senses = ranked[0], ranked
        return span


def _document(doc: Doc) -> "Document":
    from lexdb.corpus.piece import Document, Word
    from lexdb.text.spacy_pipeline import tag_of

    has_sentences = doc.has_annotation("SENT_START")
    words = [
        Word(
            token.idx,
            token.idx + len(token),
            token.lemma_ or None,
            tag_of(token) or ("PROPN" if _is_name(token) and token.is_title else None),
            has_sentences and bool(token.is_sent_start),
        )
        for token in doc
    ]
    return Document("text", [doc.text], words=words)


def _is_name(token: Token) -> bool:
    return bool(token.ent_type_) and token.ent_type_ not in _NOT_NAMES


def _suits(sense: "objects.Candidate | objects.Token", span: Span, name: Span) -> bool:
    """Whether a sense is of a name of that kind, and of the whole name. Apple as ORG is no fruit."""
    if span.start < name.start or span.end > name.end:  # as in "French fries"
        return span.start <= name.start and name.end <= span.end
    is_whole = all(token.is_stop or not token.is_alpha or span.start <= token.i < span.end for token in name)
    is_of_kind = not sense.supersense or sense.supersense in _KINDS.get(name.label_, [sense.supersense])
    return is_whole and is_of_kind and not (sense.lemma or "").islower()


for _kind in (Token, Span):
    _kind.set_extension("sense", default=None, force=True)
    _kind.set_extension("senses", default=(), force=True)
