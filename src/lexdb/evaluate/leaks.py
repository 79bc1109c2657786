"""Refuse to score a method on text whose answers it has been given."""

from collections import Counter
from collections.abc import Set
from itertools import groupby

import pyarrow as pa

from lexdb.corpus.gold import sentence_digest
from lexdb.errors import InputError
from lexdb.store.snapshot import Snapshot
from lexdb.store.sql import sql

# Unrelated corpora share a few sentences, such as "Thank you.", and those hold far less than this.
MAX_SEEN_SHARE = 0.01


class LeakGuard:
    def __init__(self, tokens: pa.Table, name: str) -> None:
        self._name = name
        self._instances: Counter[int] = Counter()  # by their sentence's digest
        for _, group in groupby(
            tokens.select(["sentence", "text", "target"]).to_pylist(), lambda row: row["sentence"]
        ):
            words = list(group)
            self._instances[sentence_digest(word["text"] for word in words)] += sum(
                word["target"] for word in words
            )

    def refuse_ingested(self, snapshot: Snapshot, lang: str) -> None:
        with snapshot.cursor() as cursor:
            rows = cursor.execute(sql("text/tagged_sentences"), {"lang": lang}).fetchall()
        for source, sentences in groupby(rows, lambda row: row[0]):
            seen = {sentence_digest([text]) for _, text in sentences}
            self._refuse(seen, f"were ingested as {source}", f"Add --without {source}")

    def refuse_tuned(self, tuned_on: Set[int]) -> None:
        self._refuse(tuned_on, "were used to tune these weights", "Score other text")

    def refuse_learnt(self, learnt_from: Set[int]) -> None:
        remedy = "Add --set 'without=shipped usages,shipped pairs,encoder'"
        self._refuse(learnt_from, "went into the evidence that ships with lexdb", remedy)

    def _refuse(self, seen: Set[int], cause: str, remedy: str) -> None:
        count = sum(instances for digest, instances in self._instances.items() if digest in seen)
        if count > MAX_SEEN_SHARE * self._instances.total():
            raise InputError(
                f"{count:,} of the {self._instances.total():,} instances of {self._name} {cause}, "
                f"so the score would be too high. {remedy}, or add --allow-seen."
            )
