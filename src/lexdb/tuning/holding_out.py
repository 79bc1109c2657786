"""Keep the database from knowing the answers to the text that weights are fitted on."""

import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow as pa

from lexdb.corpus.gold import sentence_digest
from lexdb.derive.learnt import learnt_sentences
from lexdb.evaluate.leaks import MAX_SEEN_SHARE
from lexdb.ingest.updating import updating
from lexdb.store.snapshot import Snapshot
from lexdb.store.sql import sql
from lexdb.tuning.labelled import LabelledText


def is_counted(snapshot: Snapshot, text: LabelledText) -> bool:
    """Whether the wordnet's own counts come from this text, as WordNet's do from SemCor."""
    with snapshot.cursor() as cursor:
        cursor.register("tagged_senses", text.uses.append_column("source", pa.repeat("", len(text.uses))))
        cursor.execute("SET VARIABLE lang = ?", [text.lang]).execute(sql("derive/new_counts"))
        return not cursor.execute("FROM new_counts LIMIT 1").fetchone()


def is_learnt(text: LabelledText) -> bool:
    """Whether the evidence that ships was learnt from this text, as it was from SemCor."""
    digests = text.digests
    return len(digests & learnt_sentences()) > MAX_SEEN_SHARE * len(digests)


@contextmanager
def without_sentences(snapshot: Snapshot, text: LabelledText) -> Iterator[Snapshot]:
    """The database or, if the text was ingested, a temporary copy whose corpora lack its sentences."""
    digests = text.digests
    with snapshot.cursor() as cursor:
        ingested = cursor.execute(sql("tuning/sentences")).fetchall()
    seen = [(source, number) for source, number, words in ingested if sentence_digest(words) in digests]
    if len(seen) <= MAX_SEEN_SHARE * len(digests):
        yield snapshot
        return
    sources, sentences = map(list, zip(*seen, strict=True))
    with TemporaryDirectory(prefix="lexdb-") as folder:
        path = Path(shutil.copyfile(snapshot.path, Path(folder) / snapshot.path.name))
        with updating(path, lambda _: None) as connection:
            connection.execute(sql("tuning/forget"), {"sources": sources, "sentences": sentences})
            connection.execute(
                "UPDATE stored.sources SET checksum = md5(checksum) WHERE source IN ?", [sources]
            )
        with closing(Snapshot(path)) as copy:
            yield copy
