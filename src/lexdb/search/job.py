"""What a worker does with one task of a search."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import compress
from typing import ClassVar

import numpy as np
import orjson
import pyarrow as pa
import pyarrow.compute as pc

from lexdb.batch.job import Job, Result, rejecter
from lexdb.corpus.jsonl import OF_SEARCH
from lexdb.corpus.piece import Part, Passage, Piece
from lexdb.errors import OptionError
from lexdb.search.highlighting import highlighted
from lexdb.search.query import Query
from lexdb.search.skipping import with_fewer_targets, worth_tagging
from lexdb.store.snapshot import Snapshot
from lexdb.tagging.pipeline import Pipeline, Task, tasks

_ALL_SENSES = 1 << 20


@dataclass(frozen=True)
class SearchJob(Job):
    """Formats with a sentence each have the sentences that match, and those with a row a word the matches."""

    query: Query = field(kw_only=True)
    tags_all: ClassVar[bool] = False

    @classmethod
    def like(cls, job: Job, query: Query) -> "SearchJob":
        """One that writes as this job of tagging does."""
        if job.layout.format == "review":
            raise OptionError("A search writes no review sheet. For that, run lexdb tag.")
        layout = replace(job.layout, requested=(*job.layout.requested, *OF_SEARCH, "sentence_text"))
        return cls(**vars(replace(job, layout=layout)), query=query)

    def run(self, snapshot: Snapshot, task: Task) -> Result:
        skipped = list(task.skipped)
        reject = rejecter(skipped, self.skip_errors)
        pipeline = Pipeline(snapshot, replace(self.options, top=_ALL_SENSES))
        parts = [
            part
            for batch in _batches(task.lang, task.parts)
            for part in worth_tagging(pipeline, self.query, batch, reject)
        ]
        data, matches = b"", 0
        for batch in _batches(task.lang, parts):
            piece, senses = self._matched(pipeline, batch)
            if found := len(senses) - senses["match"].null_count:
                data, matches = data + self._written(snapshot, piece, senses), matches + found
        # Most of the text is never tokenised, so the progress counts its words roughly.
        words = sum(
            len(part.text.split() if isinstance(part, Passage) else part.sources) for part in task.parts
        )
        counts = {"batches": 1, "tokens": words, "matches": matches, "skipped": len(skipped)}
        return Result(self.compressed(data), counts, skipped, task.bytes_read)

    def _matched(self, pipeline: Pipeline, task: Task) -> tuple[Piece, pa.Table]:
        """What tagging gives, with `match` and `matched`."""
        piece = pipeline.analyse(task, lambda _: None, advised=True)  # bad records have been met before
        senses = pipeline.senses(task.lang, with_fewer_targets(pipeline, self.query, task.lang, piece))
        first, concepts = senses["rank"].to_numpy() == 1, senses["concept"].to_numpy()
        found = self.query.matches(
            pipeline.snapshot, first, concepts, senses["confidence"].fill_null(1).to_numpy()
        )
        senses = senses.append_column("match", found["match"]).append_column("matched", found["matched"])
        if not self.options.explain:
            senses = senses.filter(pc.less_equal(senses["rank"], self.options.top))
        return piece, senses

    def _written(self, snapshot: Snapshot, piece: Piece, senses: pa.Table) -> bytes:
        matching = senses["token"].filter(senses["match"].is_valid()).to_numpy()
        sentence_of = piece.tokens["sentence"].to_numpy()
        if self.layout.format not in ("jsonl", "table", "conllu"):
            senses = senses.filter(np.isin(senses["token"].to_numpy(), matching))
            texts = piece.sentences["text"].take(sentence_of[senses["token"].to_numpy()])
            return self.layout.write(piece, senses.append_column("sentence_text", texts))
        is_found = np.bincount(sentence_of[matching], minlength=len(piece.sentences)) > 0
        # Every sentence is written, which costs least where it has no senses.
        senses = senses.filter(is_found[sentence_of[senses["token"].to_numpy()]])
        format, end = ("conllu", b"\n\n") if self.layout.format == "conllu" else ("jsonl", b"\n")
        found = compress(replace(self.layout, format=format).write(piece, senses).split(end), is_found)
        if self.layout.format == "table":
            return highlighted(snapshot, [*map(orjson.loads, found)], self.layout)
        return b"".join(sentence + end for sentence in found)


def _batches(lang: str, parts: list[Part]) -> Iterator[Task]:
    """Of the engine's usual size, which a search's tasks may exceed."""
    return tasks((lang, part) for part in parts)
