"""Evidence from the encoder: the word, its sentence and its block, against each sense's vectors."""

import io
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexdb.encoder.model import Encoder, form_codes, stored_file
from lexdb.encoder.opinion import EncoderOpinion
from lexdb.store import matrices
from lexdb.store.built import schema
from lexdb.store.matrices import Matrix, Pairs, cosines, rows_of, scale, unit
from lexdb.store.snapshot import Snapshot
from lexdb.store.sql import sql
from lexdb.text.tokeniser import Ints, Split

# An encoder knows a language if a word is this often nearer to its own English gloss than to another word's.
# Of OMW's languages, an English model passes only in French, and a multilingual one in nearly all.
KNOWS_LANGUAGE = 0.77
# Ours is known to be multilingual, so a noisy wordnet such as the Indonesian one must not rule it out.
OURS_KNOWS_LANGUAGE = 0.7
# Our encoders were trained to read neighbouring sentences together, up to about this many word pieces.
WINDOW_PIECES = 96

FEATURES = (
    *(f"glosses {part}" for part in ("word", "sentence", "block", "repeats")),
    *(
        f"{uses} {part}"
        for uses in ("examples", "usages")
        for part in ("word", "sentence", "block", "count", "seen")
    ),
)


class Encoded:
    """A database's encoder, for one language. `weights` is the text of its own weights for fusion, if any."""

    def __init__(self, snapshot: Snapshot, lang: str) -> None:
        self._snapshot, self._arrays = snapshot, matrices.load(snapshot, "encoded", "en")
        with snapshot.cursor() as cursor:
            [(only,)] = cursor.execute("SELECT max(lang) FROM sources WHERE kind = 'encoder'").fetchall()
            weights, head = stored_file(cursor, "weights"), stored_file(cursor, "head")
        self._lang, self._head = lang, head and dict(np.load(io.BytesIO(head)))
        self.is_trained = head is not None
        self.usable = bool(self._arrays) and (lang == "en" or (not only and self._knows(lang)))
        self.weights = weights.decode() if weights and self.usable else None

    @property
    def _encoder(self) -> Encoder:
        def load() -> Encoder:
            with self._snapshot.cursor() as cursor:
                return Encoder.stored(cursor)

        return self._snapshot.cached("encoder", load)

    def features(
        self, tokens: pa.Table, targets: Ints, pairs: Pairs, tagged: bool
    ) -> Iterator[tuple[str, NDArray[np.float64]]]:
        arrays, concepts = self._arrays, self._arrays["concepts"]
        word, sentence, block = self._contexts(tokens, targets)
        if self.is_trained:
            words = {"glosses": word}
            yield (
                "glosses repeats",
                cosines(pairs, _repeats(tokens, targets, word), concepts, arrays["glosses"]),
            )
        else:
            words = dict.fromkeys(["glosses", "examples"], unit(word - arrays["centre"]))
        if tagged and "usages forms" in arrays:
            forms = form_codes(tokens["text"].take(targets).to_pylist())
            offsets = rows_of(forms, arrays["usages forms"], arrays["usages offsets"]) / scale(word.shape[1])
            words["usages"] = unit(word - arrays["usages centre"] - offsets)
        for name, own in words.items():
            for part, contexts in (("word", own), ("sentence", sentence), ("block", block)):
                yield f"{name} {part}", cosines(pairs, contexts, concepts, arrays[name])
            if name != "glosses":  # a vector made of many uses is nearer to every use
                chosen = pairs.concepts[pairs.concept]
                counts = rows_of(chosen, concepts, arrays[f"{name} counts"][:, None])[:, 0]
                yield f"{name} count", np.log1p(counts, dtype=np.float64)
                yield f"{name} seen", (counts > 0).astype(np.float64)

    def read(self, blocks: Ints, split: Split) -> EncoderOpinion:
        """For the analyser. `blocks` has each sentence's."""
        assert self._head
        texts = [split.forms[form] for form in split.form.tolist()]
        words = self._words(texts, self._window_starts(texts, split.row, blocks[split.row]))
        return EncoderOpinion(words, self._head, self._lang == "en")

    def _words(self, texts: list[str], starts: list[int]) -> NDArray[np.float16]:
        windows = [texts[start:end] for start, end in pairwise([*starts, len(texts)])]
        return np.concatenate([vectors.astype(np.float16) for vectors in self._encoder.stream(windows)])

    def _contexts(self, tokens: pa.Table, targets: Ints) -> tuple[Matrix, Matrix, Matrix]:
        """For each target, its own vector, its window's and its block's."""
        texts, blocks = tokens["text"].to_pylist(), tokens["block"].to_numpy()
        starts = self._window_starts(texts, tokens["sentence"].to_numpy(), blocks)
        if "vector" in tokens.column_names:
            words = tokens["vector"].combine_chunks().flatten().to_numpy().reshape(len(tokens), -1)
        else:
            words = self._words(texts, starts)
        _, firsts, block_of = np.unique(blocks[starts], return_index=True, return_inverse=True)
        windows = np.array([each.astype(np.float32).mean(axis=0) for each in np.split(words, starts[1:])])
        window_of = np.searchsorted(starts, targets, side="right") - 1
        whole = unit(np.add.reduceat(windows, firsts))
        return unit(words[targets].astype(np.float32)), unit(windows)[window_of], whole[block_of[window_of]]

    def _window_starts(self, texts: list[str], sentences: Ints, blocks: Ints) -> list[int]:
        """A window is read at once. It is a sentence or, for our encoders, a few of the same block."""
        firsts: list[int] = np.unique(sentences, return_index=True)[1].tolist()
        if not self.is_trained:
            return firsts
        starts, room, length = [], 0, self._encoder.length
        for start, end in pairwise([*firsts, len(texts)]):
            size = length(texts[start:end])
            if size > room or blocks[start] != blocks[start - 1]:
                starts.append(start)
                room = WINDOW_PIECES
            room -= size
        return starts

    def _knows(self, lang: str) -> bool:
        concepts, senses = self._arrays["concepts"], f"{schema('words', lang)}.word_senses"
        with self._snapshot.cursor() as cursor:
            sample = cursor.execute(sql("encoder/sample"), {"senses": senses}).fetchall()
        sample = [(lemma, concept) for lemma, concept in sample if concept in concepts]
        if len(sample) < 2:
            return False
        words = unit(self._encoder.means([lemma.split() for lemma, _ in sample]))
        nearness = words @ self._arrays["glosses"][concepts.searchsorted([each for _, each in sample])].T
        wins = (nearness.diagonal()[:, None] > nearness).sum()
        needed = OURS_KNOWS_LANGUAGE if self.is_trained else KNOWS_LANGUAGE
        return bool(wins >= needed * len(sample) * (len(sample) - 1))


def _repeats(tokens: pa.Table, targets: Ints, words: Matrix) -> Matrix:
    """For each target, the mean vector of its lemma in its block: a document tends to keep to one sense."""
    keys = (
        tokens["key"]
        .take(targets)
        .combine_chunks()
        .dictionary_encode(null_encoding="encode")
        .indices.to_numpy()
    )
    blocks = tokens["block"].to_numpy()[targets].astype(np.int64)
    _, group, sizes = np.unique(blocks << 32 | keys, return_inverse=True, return_counts=True)
    sums = np.add.reduceat(words[group.argsort(kind="stable")], sizes.cumsum() - sizes)
    return np.asarray((sums / sizes[:, None].astype(np.float32))[group])
