"""The analyser: sentences of raw text, or tokens that someone else has analysed, to the token table."""

from collections.abc import Callable
from functools import cached_property, partial
from itertools import repeat

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc

from lexdb.errors import OptionError
from lexdb.store.snapshot import Snapshot
from lexdb.text.lemmatiser import Lemmatiser
from lexdb.text.model import Linear
from lexdb.text.opinion import Opinion, reweigh_tags
from lexdb.text.phrases import Phrases
from lexdb.text.pos_tagger import ADVERB, TAG, TAGS, VERB, PosTagger, Tagging, without_shouting
from lexdb.text.readings import MIN_READING, Analysis, Reading, Rivals
from lexdb.text.sentences import Span, sentence_spans
from lexdb.text.spacy_pipeline import SpacyPipeline
from lexdb.text.split_verbs import SplitVerbs
from lexdb.text.tokeniser import Ints, Split, Tokeniser, distinct
from lexdb.text.vocabulary import Vocabulary


class Analyser:
    """For any language. One without a model has lemmas and multiwords, but no parts of speech."""

    def __init__(self, vocabulary: Vocabulary, name: str | None = None) -> None:
        """With `name="spacy:MODEL"`, a spaCy pipeline gives the tokens, lemmas and parts of speech."""
        if name is not None and not name.startswith("spacy:"):
            raise OptionError(f"Unknown analyser {name!r}. Leave --analyser out, or give spacy:MODEL.")
        self.vocabulary, self._model = vocabulary, vocabulary.model
        self._spacy = SpacyPipeline(name.removeprefix("spacy:"), vocabulary.lang) if name else None
        self._lemmatiser = Lemmatiser(vocabulary, self._model)

    @classmethod
    def of(cls, snapshot: Snapshot, lang: str, name: str | None = None) -> "Analyser":
        return snapshot.cached(("analyser", lang, name), lambda: cls(Vocabulary.of(snapshot, lang), name))

    def sentences(self, text: str) -> list[Span]:
        """The start and end of each sentence."""
        return sentence_spans(text, self.vocabulary.lang)

    def analyse(
        self,
        sentences: list[str],
        words: pa.Table | None = None,
        read: Callable[[Split], Opinion] | None = None,
    ) -> pa.Table:
        """The token table without `block`, and with `lemma`, and `start` and `end` in the sentence.

        `words` are someone else's tokens: `sentence`, `start`, `end`, and `lemma` and `upos` or nulls.
        Multiwords and split verbs are still looked for. Without `words`, and if the language has a tagger,
        `read` is asked for an encoder's opinion of any tokens, and the table has their `vector`.
        """
        if words is None and self._spacy:
            words = self._spacy.words(sentences)
        if words is None:
            split = self._tokeniser.split(sentences)
            opinion = read(split) if read and self._tagger and len(split.form) else None
            rivals, tagging = self._raw(split, opinion)
        else:
            (split, rivals, tagging), opinion = self._placed(sentences, words), None
        rivals.alone *= split.whole
        texts, text, last = list(split.forms), split.form.copy(), np.arange(len(split.form))
        firsts, lasts, phrases, free = self._join_multiwords(sentences, split, rivals, tagging, opinion)
        text[firsts], last[firsts] = len(texts) + np.arange(len(firsts)), lasts
        self._add_split_verbs(split, rivals, tagging, free)
        free[firsts] = True
        kept = np.flatnonzero(free)
        columns = rivals.columns(kept)
        return pa.table(
            {
                "sentence": split.row[kept].astype(np.int32),
                "text": pa.array(texts + phrases, pa.string()).take(text[kept]),
                **columns,
                "target": columns["pos"].is_valid(),
                "lemma": columns["key"],
                "start": split.start[kept].astype(np.int32),
                "end": split.end[last[kept]].astype(np.int32),
                **({"vector": opinion.vectors(kept, last[kept])} if opinion else {}),
            }
        )

    def complete(self, tokens: pa.Table) -> pa.Table:
        """Make the token table from `sentence`, `text`, `lemma`, `upos` and, if it is there, `target`."""
        (rivals, _), everything = self._given(tokens), np.arange(len(tokens))
        columns = rivals.columns(everything)
        upos = pc.coalesce(tokens["upos"].cast(pa.string()), columns["upos"])
        if "target" in tokens.column_names:
            # A word that the corpus asks about gets a sense whatever it was taken for.
            guessed = pc.and_(tokens["upos"].is_null(), pc.equal(columns["readings"].value_lengths(), 0))
            asked = pc.and_(tokens["target"], pc.or_(columns["pos"].is_null(), guessed))
            if len(rows := np.flatnonzero(asked.fill_null(False))):
                words, word = distinct(
                    pc.coalesce(*_strings(tokens, "lemma", "text"), "_").take(rows).to_pylist()
                )
                rivals.replace(rows, rivals.places([*map(self._lemmatiser.unclassed, words)])[word])
                columns = rivals.columns(everything)
        else:
            tokens = tokens.append_column("target", columns["pos"].is_valid())
        tokens = tokens.set_column(tokens.column_names.index("upos"), "upos", upos)
        for name in ("key", "readings", "pos"):
            tokens = tokens.append_column(name, columns[name])
        return tokens

    def _placed(self, sentences: list[str], words: pa.Table) -> tuple[Split, Rivals, Tagging]:
        row, start, end = (words[name].to_numpy().astype(np.int64) for name in ("sentence", "start", "end"))
        texts = [
            sentences[i][j:k] for i, j, k in zip(row.tolist(), start.tolist(), end.tolist(), strict=True)
        ]
        tokens = words.select(["sentence", "lemma", "upos"]).append_column(
            "text", pa.array(texts, pa.string())
        )
        return Split(*distinct(texts), row, start, end, np.ones(len(row), np.float32)), *self._given(tokens)

    def _raw(self, split: Split, opinion: Opinion | None) -> tuple[Rivals, Tagging]:
        """What each token may be before any are joined, and their tags."""
        if not self._tagger:
            rivals = Rivals.certain([*map(self._lemmatiser.untagged, split.forms)], split.form)
            return rivals, Tagging.certain(np.full(len(split.form), TAG["X"]))
        forms, form = without_shouting(split.forms, split.form, split.row)
        tagging = self._tagger.tag(
            forms, form, split.row, partial(reweigh_tags, opinion) if opinion else None
        )
        return self._competing(forms, form, split.row, tagging), tagging

    def _competing(self, forms: list[str], form: Ints, sentence: Ints, tagging: Tagging) -> Rivals:
        """Each token under each part of speech that it may well have."""
        pos, token = np.nonzero(tagging.chances[: ADVERB + 1] >= MIN_READING)
        tag = 2 * pos + tagging.rarer[np.minimum(pos, ADVERB - 1), token] * (pos < ADVERB)
        pairs = np.append(form * len(TAGS) + tagging.tags, form[token] * len(TAGS) + tag)
        seen = np.flatnonzero(np.bincount(pairs))
        places = np.zeros(len(forms) * len(TAGS), np.int64)
        places[seen] = np.arange(len(seen))
        seen_forms, seen_tags = (each.tolist() for each in np.divmod(seen, len(TAGS)))
        analyses = [
            *map(
                self._lemmatiser.tagged, map(forms.__getitem__, seen_forms), map(TAGS.__getitem__, seen_tags)
            )
        ]
        rivals, analysis = Rivals(analyses, places[pairs[: len(form)]]), places[pairs[len(form) :]]

        is_ambiguous = np.array([len(each.readings) > 1 for each in analyses], bool)
        rows = np.flatnonzero(is_ambiguous[analysis])
        at, row, names = token[rows], np.append(sentence, -1), [*forms, ""]
        before, after = (
            np.where(row[at + step] == row[at], form.take(at + step, mode="clip"), -1) for step in (-1, 1)
        )
        cases = np.array([form[at], tag[rows], before, after]).T.tolist()
        in_context = self._lemmatiser.in_context
        analysis[rows] = rivals.places(
            [in_context(names[a], TAGS[t], names[b], names[c]) for a, t, b, c in cases]
        )
        rivals.add(token, analysis, tagging.chances[pos, token])
        return rivals

    def _join_multiwords(
        self, sentences: list[str], split: Split, rivals: Rivals, tagging: Tagging, opinion: Opinion | None
    ) -> tuple[list[int], list[int], list[str], npt.NDArray[np.bool_]]:
        """The first token, last token and text of each likely multiword, and which tokens are in none."""
        firsts, lasts, texts, analyses = [], [], [], []
        free = np.ones(len(split.form), bool)
        reached = -1
        matches = self._phrases.matches(sentences, split, tagging)
        odds = opinion.joined(*np.array([each[:2] for each in matches]).T) if opinion and matches else None
        for (first, last, match), joined in zip(
            matches, repeat(None) if odds is None else odds.tolist(), strict=False
        ):
            chance, analysis = self._phrases.analyse(match, joined) if first > reached else (0, None)
            if analysis:
                firsts.append(first)
                lasts.append(reached := last)
                texts.append(match.text)
                analyses.append(analysis)
                free[first : last + 1] = False
            elif chance > 0.02:
                rivals.alone[first : last + 1] *= 1 - chance
        rivals.alone[firsts] = 1
        rivals.replace(np.array(firsts, np.int64), rivals.places(analyses))
        return firsts, lasts, texts, free

    def _add_split_verbs(
        self, split: Split, rivals: Rivals, tagging: Tagging, free: npt.NDArray[np.bool_]
    ) -> None:
        found = []
        for each in self._split_verbs.find(split, tagging, free):
            if each.key:
                found.append(each)
            else:
                rivals.alone[each.verb] *= 1 - each.chance
        if found:
            verbs, particles, keys, chances = zip(*found, strict=True)
            verb = np.array(verbs)
            chance = np.array(chances, np.float32) * tagging.chances[VERB, verb]
            alone = np.ones(len(free), np.float32)
            alone[verb] = 1 - chance
            rivals.scale(alone)
            analyses = [Analysis(key, "VERB", "v", (Reading(key, "v", 1),)) for key in keys]
            rivals.add(verb, rivals.places(analyses), chance, np.array(particles))

    def _given(self, tokens: pa.Table) -> tuple[Rivals, Tagging]:
        """Trust the lemmas and tags that are given, and tag the tokens that came without a tag."""
        text, lemma, upos = _strings(tokens, "text", "lemma", "upos")
        given = pc.index_in(upos, pa.array(TAGS)).fill_null(TAG["X"]).to_numpy().astype(np.int64)
        if not upos.null_count or not self._tagger:
            return Rivals.certain(*self._read_given(text, lemma, upos)), Tagging.certain(given)
        sentence = tokens["sentence"].to_numpy().astype(np.int64)
        sentence -= sentence.min()
        forms, form = without_shouting(*distinct([each or "_" for each in text.to_pylist()]), sentence)
        tagging = self._tagger.tag(forms, form, sentence)
        rivals = self._competing(forms, form, sentence, tagging)
        rows = np.flatnonzero(pc.or_(lemma.is_valid(), upos.is_valid()))
        tagged = np.flatnonzero(upos.is_valid())
        tagging.tags[tagged], tagging.chances[:, tagged] = (
            given[tagged],
            Tagging.certain(given[tagged]).chances,
        )
        upos = pc.coalesce(upos, pa.array(TAGS).take(tagging.tags))
        analyses, chosen = self._read_given(text.take(rows), lemma.take(rows), upos.take(rows))
        rivals.replace(rows, rivals.places(analyses)[chosen])
        return rivals, tagging

    def _read_given(self, *columns: pa.Array) -> tuple[list[Analysis], Ints]:
        """The distinct analyses of some texts, lemmas and tags, and each token's place among them."""
        joined = pc.binary_join_element_wise(*columns, "\t", null_handling="replace")
        chosen = joined.dictionary_encode().indices.to_numpy().astype(np.int64)
        examples = np.empty(chosen.max(initial=-1) + 1, np.int64)
        examples[chosen] = np.arange(len(chosen))
        return [
            *map(self._lemmatiser.given, *(column.take(examples).to_pylist() for column in columns))
        ], chosen

    @cached_property
    def _tokeniser(self) -> Tokeniser:
        return Tokeniser(self.vocabulary, Linear.of(self._model, "boundaries"))

    @cached_property
    def _tagger(self) -> PosTagger | None:
        return PosTagger(self.vocabulary, self._model) if "embeddings" in self._model else None

    @cached_property
    def _phrases(self) -> Phrases:
        return Phrases(self.vocabulary, self._model)

    @cached_property
    def _split_verbs(self) -> SplitVerbs:
        return SplitVerbs(self.vocabulary, self._lemmatiser)


def _strings(tokens: pa.Table, *names: str) -> list[pa.Array]:
    return [tokens[name].cast(pa.string()).combine_chunks() for name in names]
