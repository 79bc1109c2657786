"""Text to learn from, in any format that `lexdb tag` reads."""

import os
from collections.abc import Iterator
from itertools import batched
from pathlib import PurePosixPath

import pyarrow as pa
import pyarrow.compute as pc

from lexdb.corpus import analysed
from lexdb.corpus.inputs import Input, ReadOptions
from lexdb.corpus.opening import Opened, open_input
from lexdb.corpus.rows import Columns
from lexdb.errors import InputError
from lexdb.ingest.evidence.settings import SAMPLE_CHARACTERS, check_settings, language, settings
from lexdb.ingest.evidence.tagged import token_rows
from lexdb.ingest.source import Batch, File, Format, Request, Source, slug

MAX_BYTES = 2 << 30
BATCH_CHARACTERS = 1 << 24
BATCH_BLOCKS = 256


def read(files: list[File], request: Request) -> Iterator[Source]:
    check_settings(request)
    if sum(file.path.stat().st_size for file in files) > MAX_BYTES:
        raise InputError(
            f"The text is over the limit of {MAX_BYTES >> 30} GB. "
            "Ingest a sample, or train vectors on it yourself and ingest those."
        )
    # A folder or archive gives its own name, and a list of files that of the first.
    is_folder = len(files) > 1 and len(request.named) == 1
    name = (
        PurePosixPath(os.path.commonpath([file.name for file in files])).name if is_folder else files[0].stem
    )
    yield Source(slug(name), "text", name, language(files[0], request), _Reader(request).batches(files))


class _Reader:
    def __init__(self, request: Request) -> None:
        self.request, self.options = request, ReadOptions(None, request.encoding, Columns(request.column))
        self.documents = self.sentences = 0
        self.sample = ""

    def batches(self, files: list[File]) -> Iterator[Batch]:
        passages, size = [], 0
        for file in files:
            with open_input(Input(file.name, file.path), self.options) as opened:
                if opened.is_analysed:
                    yield from self._tokens(opened)
                    continue
                for passage in self._passages(opened):
                    passages.append(passage)
                    if (size := size + len(passage[-1])) > BATCH_CHARACTERS:
                        yield _passage_rows(passages)
                        passages, size = [], 0
        if passages:
            yield _passage_rows(passages)
        yield settings(self.request, self.sample)

    def _passages(self, file: Opened) -> Iterator[tuple[int, int, str]]:
        for document in filter(None, file.documents()):
            self.documents += 1
            for position, text in enumerate(filter(None, document.chunks)):
                self._note(text)
                yield self.documents, position, text

    def _tokens(self, file: Opened) -> Iterator[Batch]:
        parts = file.blocks()
        for batch in batched(parts, BATCH_BLOCKS, strict=False):
            piece = analysed.parse(batch)
            self._note(" ".join(piece.tokens["text"][:1000].to_pylist()))
            numbers = pc.add(piece.tokens["sentence"], self.sentences)
            self.sentences += len(piece.sentences)
            tokens = piece.tokens.select(["text", "lemma", "upos"]).append_column("sentence", numbers)
            yield "tokens", token_rows(tokens)

    def _note(self, text: str) -> None:
        if len(self.sample) < SAMPLE_CHARACTERS:
            self.sample += text + "\n"


def _passage_rows(passages: list[tuple[int, int, str]]) -> Batch:
    return "passages", pa.table(list(zip(*passages, strict=True)), names=["doc", "position", "text"])


FORMAT = Format("text", lambda files, request: [files] if files and request.as_ == "text" else [], read)
