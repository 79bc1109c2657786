"""Sense-tagged text, as the engine and the database see it."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexdb.corpus.gold import Gold, sentence_digest
from lexdb.store.names import concepts_named
from lexdb.store.snapshot import Snapshot
from lexdb.text.analyser import Analyser

ANSWERS = pa.schema([("token", pa.int64()), ("concept", pa.int64())])


@dataclass(frozen=True)
class LabelledText:
    lang: str
    tokens: pa.Table  # the token table, with `doc` and with `right`: the concepts that the gold accepts

    @classmethod
    def of(cls, snapshot: Snapshot, lang: str, gold: Gold) -> "LabelledText":
        with snapshot.cursor() as cursor:
            concepts = concepts_named(cursor, [name for names in gold.answers.values() for name in names])
        right = [
            [concept for name in names for concept in concepts.get(name, ())]
            if (names := gold.answers.get(id))
            else None
            for id in gold.tokens["id"].to_pylist()
        ]
        tokens = Analyser.of(snapshot, lang).complete(gold.tokens)
        return cls(lang, tokens.append_column("right", pa.array(right, pa.list_(pa.int64()))))

    def folds(self, count: int) -> "list[LabelledText]":
        """Split by document or, where there are too few, by block or by sentence."""
        for unit in ("doc", "block", "sentence"):
            numbers = (
                self.tokens[unit]
                .combine_chunks()
                .dictionary_encode(null_encoding="encode")
                .indices.to_numpy()
            )
            if numbers.max() >= count - 1:
                break
        return [self.where(numbers % count == fold) for fold in range(min(count, numbers.max() + 1))]

    def batches(self, blocks: int) -> "list[LabelledText]":
        numbers = self.tokens["block"].combine_chunks().dictionary_encode().indices.to_numpy() // blocks
        return [self.where(numbers == number) for number in np.unique(numbers)]

    def where(self, chosen: NDArray[np.bool_]) -> "LabelledText":
        return LabelledText(self.lang, self.tokens.filter(chosen))

    @property
    def answers(self) -> pa.Table:
        """A row per token and right concept."""
        right = self.tokens["right"].combine_chunks()
        return pa.table([np.asarray(right.value_parent_indices()), right.flatten()], schema=ANSWERS)

    @property
    def uses(self) -> pa.Table:
        """A row per word and right concept."""
        answers = self.answers
        return pa.table({"key": self.tokens["key"].take(answers["token"]), "concept": answers["concept"]})

    @property
    def digests(self) -> frozenset[int]:
        sentences = self.tokens.group_by("sentence", use_threads=False).aggregate([("text", "list")])
        return frozenset(map(sentence_digest, sentences["text_list"].to_pylist()))
