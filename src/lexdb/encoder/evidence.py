"""Evidence from the sentence encoder: the word, its sentence and its block, against each sense's vectors."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexdb.encoder.model import Encoder, form_codes
from lexdb.store import matrices
from lexdb.store.built import schema
from lexdb.store.matrices import Matrix, Pairs, cosines, rows_of, scale, unit
from lexdb.store.snapshot import Snapshot
from lexdb.store.sql import sql

# An encoder knows a language if a word is this often nearer to its own English gloss than to another word's.
# Of OMW's languages, an English model passes only in French, and a multilingual one in nearly all.
KNOWS_LANGUAGE = 0.77

FEATURES = (
    *(f"glosses {part}" for part in ("word", "sentence", "block", "repeats")),
    *(
        f"{uses} {part}"
        for uses in ("examples", "usages")
        for part in ("word", "sentence", "block", "count", "seen")
    ),
)


class Encoded:
    def __init__(self, snapshot: Snapshot, lang: str) -> None:
        self._arrays = matrices.load(snapshot, "encoded", "en")
        with snapshot.cursor() as cursor:
            self._encoder = snapshot.cached("encoder", lambda: Encoder.stored(cursor))
            sample = cursor.execute(
                sql("tag/fusion/sample"), {"senses": f"{schema('words', lang)}.word_senses"}
            ).fetchall()
        self.usable = bool(self._arrays) and (lang == "en" or self._agreement(sample) >= KNOWS_LANGUAGE)

    def features(
        self, tokens: pa.Table, targets: NDArray[np.int64], pairs: Pairs, tagged: bool
    ) -> Iterator[tuple[str, NDArray[np.float64]]]:
        arrays, concepts = self._arrays, self._arrays["concepts"]
        word, sentence, block = self._contexts(tokens, targets)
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

    def _contexts(self, tokens: pa.Table, targets: NDArray[np.int64]) -> tuple[Matrix, Matrix, Matrix]:
        """For each target, its own vector, its sentence's and its block's."""
        _, starts, sentence_of = np.unique(
            tokens["sentence"].to_numpy(), return_index=True, return_inverse=True
        )
        texts, spans = tokens["text"].to_pylist(), list(pairwise([*starts, len(tokens)]))
        words, sentences = [], []
        for (start, end), vectors in zip(
            spans, self._encoder.stream([texts[start:end] for start, end in spans]), strict=True
        ):
            words.append(vectors[targets[targets.searchsorted(start) : targets.searchsorted(end)] - start])
            sentences.append(vectors.mean(axis=0))
        _, firsts, block_of = np.unique(
            tokens["block"].to_numpy()[starts], return_index=True, return_inverse=True
        )
        blocks = unit(np.add.reduceat(np.array(sentences), firsts))
        own = unit(np.concatenate(words))
        return own, unit(np.array(sentences))[sentence_of[targets]], blocks[block_of[sentence_of[targets]]]

    def _agreement(self, sample: list[tuple[str, int]]) -> float:
        concepts = self._arrays["concepts"]
        sample = [(lemma, concept) for lemma, concept in sample if concept in concepts]
        if len(sample) < 2:
            return 0
        words = np.array(
            [vectors.mean(axis=0) for vectors in self._encoder.words([lemma.split() for lemma, _ in sample])]
        )
        nearness = (
            unit(words) @ self._arrays["glosses"][concepts.searchsorted([concept for _, concept in sample])].T
        )
        return float((nearness.diagonal()[:, None] > nearness).sum() / (len(sample) * (len(sample) - 1)))
