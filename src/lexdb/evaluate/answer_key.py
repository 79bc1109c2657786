"""The gold answers as concepts, and the marking of other answers against them."""

import json
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, groupby
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from lexdb.corpus.corrected import is_corrected, read_corrected
from lexdb.corpus.gold import Gold, letters, read_keys
from lexdb.corpus.inputs import Input
from lexdb.errors import InputError, NotLoadedError
from lexdb.store.names import OFFSET, concepts_named
from lexdb.store.snapshot import Snapshot
from lexdb.store.sql import sql
from lexdb.text.readings import POS_OF_UPOS


class Answer(NamedTuple):
    senses: list[int | str]  # concepts, and names that no loaded wordnet knows
    confidence: float | None = None
    ambiguous: bool = False


class AnswerKey:
    def __init__(self, snapshot: Snapshot, gold: Gold, data: Path, keys: Path) -> None:
        self._snapshot, self._gold = snapshot, gold
        self.notes: list[str] = []
        named = {id: names for id, names in gold.answers.items() if names}
        rows = {id: row for row, id in enumerate(gold.tokens["id"].to_pylist()) if id}
        if not named:
            raise InputError(f"{keys} has no answers. Each line is an instance id and its senses.")
        if stray := [id for id in named if id not in rows]:
            raise InputError(
                f"{keys} does not belong to {data}, which lacks {len(stray):,} of its instances, "
                f"such as {stray[0]}. Name the key file that came with it."
            )
        if len(rows) > len(named):
            self.notes.append(
                f"{len(rows) - len(named):,} instances have no answer in {keys} and are not scored."
            )
        self.rows = {
            id: row for id, row in rows.items() if id in named
        }  # each instance's place in the tokens
        self._names = sorted({name for names in named.values() for name in names})
        self._right = self._resolve(named)
        unknown = [id for id, senses in self._right.items() if all(isinstance(each, str) for each in senses)]
        if len(unknown) == len(named):
            raise NotLoadedError(
                f"No loaded wordnet has the senses of {keys}, such as {self._names[0]}. "
                "Ingest the wordnet that it uses."
            )
        if unknown:
            self.notes.append(
                f"No loaded wordnet has the gold sense of {len(unknown):,} instances, such as {unknown[0]}."
            )
        tokens = gold.tokens.take(list(self.rows.values())).to_pydict()
        # A collection such as ALL names its documents after their data sets: senseval2.d000.
        stem = data.name.partition(".")[0]
        right = [next((each for each in self._right[id] if isinstance(each, int)), None) for id in self.rows]
        with snapshot.cursor() as cursor:
            supersenses = dict(cursor.execute(sql("tag/supersenses")).fetchall())
        self._described = {
            "id": tokens["id"],
            "dataset": [doc.partition(".")[0] if "." in (doc or "") else stem for doc in tokens["doc"]],
            "pos": [POS_OF_UPOS.get(upos, "?") for upos in tokens["upos"]],
            "lemma": [
                lemma or text.lower() for lemma, text in zip(tokens["lemma"], tokens["text"], strict=True)
            ],
            "gold": pa.array(right, pa.int64()),
            "supersense": [supersenses.get(concept) or "none" for concept in right],
        }

    @property
    def uses_offsets(self) -> bool:
        return self._gold.is_of_one_wordnet and all(map(OFFSET.fullmatch, self._names))

    def inventory(self, lang: str) -> str | None:
        """The wordnet whose own names the gold uses, if the language has several."""
        if self.uses_offsets or not self._gold.is_of_one_wordnet:
            return None
        with self._snapshot.cursor() as cursor:
            parameters = {"lang": lang, "names": json.dumps(self._names)}
            rows = cursor.execute(sql("text/inventory"), parameters).fetchall()
        return rows[0][0] if len(rows) > 1 and rows[0][1] else None

    def read_answers(self, path: Path, encoding: str | None) -> dict[str, Answer]:
        """The answers in someone's key file, or in a file that lexdb tagged."""
        source = Input(str(path), path)
        named = (
            self._aligned(source, encoding) if is_corrected(source, encoding) else read_keys(path, encoding)
        )
        if self.rows.keys().isdisjoint(named):
            example = next(iter(self.rows))
            raise InputError(f"{path} answers none of the gold's instances, whose ids are like {example}.")
        if stray := [id for id in named if id not in self.rows]:
            self.notes.append(f"{path} has {len(stray):,} instances that the gold lacks, such as {stray[0]}.")
        return {id: Answer(senses) for id, senses in self._resolve(named, likeliest=True).items() if senses}

    def _aligned(self, source: Input, encoding: str | None) -> dict[str, list[str]]:
        """All the senses of a tagged file, under the gold's ids of the same words."""
        with self._snapshot.cursor() as cursor:
            other = read_corrected(cursor, source, encoding, reviewed=True)
        theirs = dict(_places(other))
        named = {
            id: other.answers[theirs[place]]
            for place, id in _places(self._gold)
            if place in theirs and id in self.rows
        }
        if not named:
            raise InputError(f"{source.name} has none of the gold's sentences. Both must be of one text.")
        return named

    def mark(self, answers: dict[str, Answer], first_senses: dict[str, Answer]) -> pa.Table:
        """The instances of a `Result`."""
        none = Answer([])
        given = [answers.get(id, none) for id in self.rows]
        first = [first_senses.get(id, none) for id in self.rows]
        concepts = [next((each for each in answer.senses if isinstance(each, int)), None) for answer in given]
        return pa.table(
            {
                **self._described,
                "ambiguous": [answer.ambiguous for answer in first],
                "first_sense_right": [credit == 1 for credit in map(self._credit, self.rows, first)],
                "answered": [bool(answer.senses) for answer in given],
                "concept": pa.array(concepts, pa.int64()),
                "confidence": pa.array([answer.confidence for answer in given], pa.float64()),
                "credit": list(map(self._credit, self.rows, given)),
            }
        )

    def _credit(self, id: str, answer: Answer) -> float:
        return sum(sense in self._right[id] for sense in answer.senses) / max(len(answer.senses), 1)

    def _resolve(self, named: dict[str, list[str]], likeliest: bool = False) -> dict[str, list[int | str]]:
        with self._snapshot.cursor() as cursor:
            concepts = concepts_named(cursor, [name for names in named.values() for name in names])
        limit = 1 if likeliest else None
        return {
            id: [*dict.fromkeys(each for name in names for each in concepts.get(name, [name])[:limit])]
            for id, names in named.items()
        }


def _places(gold: Gold) -> Iterator[tuple[tuple[str, int, int], str]]:
    """Each instance's place, however the text is cut into tokens, and its id.

    A place is a sentence's letters, how often they came before, and the letters before the word.
    """
    seen: Counter[str] = Counter()
    for _, group in groupby(
        gold.tokens.select(["sentence", "text", "id"]).to_pylist(), itemgetter("sentence")
    ):
        words = list(group)
        spelt = [letters(word["text"]) for word in words]
        seen[text := "".join(spelt)] += 1
        starts = accumulate(map(len, spelt), initial=0)
        yield from (
            ((text, seen[text], start), word["id"])
            for word, start in zip(words, starts, strict=False)
            if word["id"]
        )
