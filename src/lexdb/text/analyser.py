"""The analyser: sentences of raw text, or tokens that someone else has analysed, to the token table."""

from collections.abc import Iterator
from functools import cached_property, lru_cache, partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexdb.errors import LexdbError
from lexdb.store.snapshot import Snapshot
from lexdb.text.multiwords import Multiwords
from lexdb.text.phrases import PhraseReader, phrase_reader, tags_around
from lexdb.text.pos_tagger import TAGS, PosTagger
from lexdb.text.readings import POS_OF_UPOS, UPOS_OF_POS, Reading, read_english, read_given, read_untagged
from lexdb.text.sentences import Span, sentence_spans
from lexdb.text.tokeniser import Ints, Split, Tokeniser, distinct
from lexdb.text.vocabulary import CACHED_FORMS, Vocabulary


class Analyser:
    """For any language. It knows lemmas, function words and multiwords, but no parts of speech."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._tokeniser = Tokeniser(vocabulary)
        self._untagged = lru_cache(CACHED_FORMS)(partial(read_untagged, vocabulary))
        self._given = lru_cache(CACHED_FORMS)(partial(read_given, vocabulary))

    @staticmethod
    def of(snapshot: Snapshot, lang: str, name: str | None = None) -> "Analyser":
        """The built-in analyser for a language, or with `name="spacy:MODEL"` a spaCy pipeline."""

        def build() -> Analyser:
            vocabulary = Vocabulary.of(snapshot, lang)
            if name is None:
                return EnglishAnalyser(vocabulary) if lang == "en" else Analyser(vocabulary)
            if not name.startswith("spacy:"):
                raise LexdbError(f"Unknown analyser {name!r}. Leave --analyser out, or give spacy:MODEL.")
            from lexdb.text.spacy_analyser import SpacyAnalyser

            return SpacyAnalyser(vocabulary, name.removeprefix("spacy:"))

        return snapshot.cached(("analyser", lang, name), build)

    def sentences(self, text: str) -> list[Span]:
        """The start and end of each sentence."""
        return sentence_spans(text, self.vocabulary.lang)

    def analyse(self, sentences: list[str]) -> pa.Table:
        """The token table without `block`, and with `lemma`, and `start` and `end` in the sentence."""
        split, readings, reading, tags = self._tokens(sentences)
        texts, text, end = list(split.forms), split.form.copy(), split.end.copy()
        kept = np.ones(len(text), bool)
        for first, last, phrase, phrase_reading in self._multiwords_in(sentences, split, tags):
            text[first], reading[first], end[first] = len(texts), len(readings), end[last]
            kept[first + 1 : last + 1] = False
            texts.append(phrase)
            readings.append(phrase_reading)
        key, upos, pos, rival_key = _columns(readings, reading[kept])
        return pa.table(
            {
                "sentence": split.row[kept].astype(np.int32),
                "text": pa.array(texts, pa.string()).take(text[kept]),
                "key": key,
                "rival_key": rival_key,
                "upos": upos,
                "pos": pos,
                "target": pos.is_valid(),
                "lemma": key,
                "start": split.start[kept].astype(np.int32),
                "end": end[kept].astype(np.int32),
            }
        )

    def complete(self, tokens: pa.Table) -> pa.Table:
        """Make the token table from `sentence`, `text`, `lemma`, `upos` and, if it is there, `target`."""
        tokens = tokens.set_column(tokens.column_names.index("upos"), "upos", self._with_tags(tokens))
        readings, reading = self._read_given(tokens.select(["text", "lemma", "upos"]))
        key, _, pos, rival_key = _columns(readings, reading)
        if "target" not in tokens.column_names:
            tokens = tokens.append_column("target", pos.is_valid())
        # A word that the corpus asks about gets a sense whatever its tag says.
        pos = pc.if_else(tokens["target"], pos.fill_null("?"), pos)
        return (
            tokens.append_column("key", key).append_column("rival_key", rival_key).append_column("pos", pos)
        )

    def _tokens(self, sentences: list[str]) -> tuple[Split, list[Reading], Ints, Ints]:
        """The tokens, their distinct readings, and each one's reading and tag (0 without a tagger)."""
        split = self._tokeniser.split(sentences)
        return split, [*map(self._untagged, split.forms)], split.form.copy(), np.zeros_like(split.form)

    def _with_tags(self, tokens: pa.Table) -> pa.ChunkedArray:
        return tokens["upos"]

    def _read_given(self, analyses: pa.Table) -> tuple[list[Reading], Ints]:
        joined = pc.binary_join_element_wise(
            *(column.cast(pa.string()) for column in analyses.columns), "\t", null_handling="replace"
        )
        reading = joined.combine_chunks().dictionary_encode().indices.to_numpy().astype(np.int64)
        examples = np.empty(reading.max(initial=-1) + 1, np.int64)
        examples[reading] = np.arange(len(reading))
        return [*map(self._given, *analyses.take(examples).to_pydict().values())], reading

    @cached_property
    def _multiwords(self) -> Multiwords:
        return Multiwords(self.vocabulary)

    @cached_property
    def _read_phrase(self) -> PhraseReader:
        return phrase_reader(self.vocabulary)

    def _multiwords_in(
        self, sentences: list[str], split: Split, tags: Ints
    ) -> Iterator[tuple[int, int, str, Reading]]:
        matches = self._multiwords.matches(split.forms, split.form, split.row)
        firsts, lasts = np.array(matches, np.int64).reshape(-1, 2).T
        places = zip(
            split.row[firsts].tolist(), split.start[firsts].tolist(), split.end[lasts].tolist(), strict=True
        )
        around = tags_around(tags, split.row, matches)
        free = 0
        for (first, last), (row, start, end), context in zip(matches, places, around, strict=True):
            text = sentences[row][start:end]
            if first >= free and (reading := self._read_phrase(text, context)):
                free = last + 1
                yield first, last, text, reading


class EnglishAnalyser(Analyser):
    """Adds parts of speech."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__(vocabulary)
        self._tagged = lru_cache(CACHED_FORMS)(partial(read_english, vocabulary))

    @cached_property
    def _tagger(self) -> PosTagger:
        return PosTagger(self.vocabulary)

    def _tokens(self, sentences: list[str]) -> tuple[Split, list[Reading], Ints, Ints]:
        split = self._tokeniser.split(sentences)
        forms, form = _without_shouting(split)
        tags = self._tagger.tag(forms, form, split.row)
        # A word alone has no context, so it is what it most often is.
        is_word = np.array([text[0].isalpha() for text in forms], bool)[form]
        for token in np.flatnonzero(is_word & (np.bincount(split.row, is_word) == 1)[split.row]).tolist():
            lemmas = self.vocabulary.lemmas(forms[form[token]])
            if lemmas and POS_OF_UPOS.get(TAGS[tags[token]]) not in (None, lemmas[0][1]):
                tags[token] = TAGS.index(UPOS_OF_POS[lemmas[0][1]])
        pairs = form * len(TAGS) + tags
        seen = np.bincount(pairs) > 0
        readings = [
            self._tagged(forms[pair // len(TAGS)], TAGS[pair % len(TAGS)])
            for pair in np.flatnonzero(seen).tolist()
        ]
        return split, readings, (seen.cumsum() - 1)[pairs], tags

    def _with_tags(self, tokens: pa.Table) -> pa.ChunkedArray:
        """Tag the tokens that came without a tag."""
        if not tokens["upos"].null_count:
            return tokens["upos"]
        forms, form = distinct([text or "_" for text in tokens["text"].to_pylist()])
        tags = self._tagger.tag(forms, form, tokens["sentence"].to_numpy())
        return pc.coalesce(tokens["upos"].cast(pa.string()), pa.array(TAGS).take(tags))


def _without_shouting(split: Split) -> tuple[list[str], Ints]:
    """Lower-case the sentences that are mostly in capitals, where capitals say nothing about names."""
    upper = np.fromiter(map(str.isupper, split.forms), bool)
    mixed = np.array([form != form.upper() for form in split.forms], bool)
    shouted = np.bincount(split.row, upper[split.form]) > 1 + 2 * np.bincount(split.row, mixed[split.form])
    if not shouted.any():
        return split.forms, split.form
    return [*split.forms, *map(str.lower, split.forms)], split.form + len(split.forms) * shouted[split.row]


def _columns(readings: list[Reading], reading: Ints) -> list[pa.Array]:
    columns = zip(*readings, strict=True) if readings else [()] * len(Reading._fields)
    return [pa.array(column, pa.string()).take(reading) for column in columns]
