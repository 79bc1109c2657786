"""Sense-tagged corpora: SemCor, and Raganato XML with its key file."""

import re
import shutil
import tempfile
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path, PurePosixPath

import numpy as np
import pyarrow as pa

from lexdb.corpus.gold import Gold, read_gold
from lexdb.errors import InputError
from lexdb.ingest.evidence.settings import language
from lexdb.ingest.source import Batch, File, Format, Request, Source, slug

CORPUS = re.compile(r"<corpus\b")
KEY_LINE = re.compile(r"\s*\S+\s+(?:\S+%\d:\S*|\d{8}-?[nvars]|i\d+|\S+\.[nvars]\.\d+)\s")
SUFFIXES = re.compile(r"(?:\.(?:data|gold|key|txt|xml|gz|bz2|xz|zst))+$", re.IGNORECASE)


def token_rows(tokens: pa.Table) -> pa.Table:
    """Rows for `stored.tokens`, from a table that has `sentence`, `text`, `lemma` and `upos`."""
    sentence = tokens["sentence"].to_numpy()
    kept = [
        name for name in ("doc", "sentence", "text", "lemma", "upos", "target") if name in tokens.column_names
    ]
    return tokens.select(kept).append_column(
        "position", [np.arange(len(tokens)) - sentence.searchsorted(sentence)]
    )


def _tagged_rows(gold: Gold, source: Source) -> Batch:
    ids = gold.tokens["id"].to_pylist()
    senses = pa.array([gold.answers.get(id) or None for id in ids], pa.list_(pa.string()))
    if senses.null_count == len(senses):
        raise InputError(f"{source.label}: no word has a sense. Check that the key file is this corpus's.")
    if strays := len(gold.answers.keys() - set(ids)):
        source.skipped["keys of instances that the corpus lacks"] = strays
    return "tokens", token_rows(gold.tokens).append_column("senses", senses)


def _read_semcor(files: list[File], request: Request) -> Iterator[Source]:
    def batches() -> Iterator[Batch]:
        with tempfile.TemporaryDirectory() as folder:
            for file in files:
                shutil.copyfile(file.path, Path(folder, f"{file.stem}.xml"))
            gold = read_gold(Path(folder), None)
        yield _tagged_rows(gold, source)

    source = Source("semcor", "tagged", "SemCor", "en", batches(), license="WordNet", self_named=True)
    yield source


def _claim_semcor(files: list[File], request: Request) -> list[list[File]]:
    found = [file for file in files if file.stem.startswith("br-") and "<contextfile" in file.head]
    return [found] if found else []


def _read_raganato(files: list[File], request: Request) -> Iterator[Source]:
    if len(files) == 1:  # a key file that was read with the corpus named before it
        return
    data, keys = files

    def batches() -> Iterator[Batch]:
        try:
            gold = read_gold(data.path, keys.path, request.encoding)
        except InputError as error:  # which names the unpacked copies
            message = error.message.replace(str(data.path), data.name).replace(str(keys.path), keys.name)
            raise InputError(message) from error
        yield _tagged_rows(gold, source)

    source = Source(slug(_stem(data.name)), "tagged", data.stem, language(data, request), batches())
    yield source


def _claim_raganato(files: list[File], request: Request) -> list[list[File]]:
    corpora = [file for file in files if file.head.lstrip().startswith("<") and CORPUS.search(file.head)]
    if corpora:
        return [[data, _key_file(data, files, request)] for data in corpora]
    if len(files) != 1 or not KEY_LINE.match(files[0].head + "\n"):
        return []
    if not any(".xml" in data.lower() and keys == files[0].name for data, keys in pairwise(_named(request))):
        raise InputError(f"{files[0].name} is a key file. Name its corpus's XML first, then the key file.")
    return [files]


def _key_file(data: File, files: list[File], request: Request) -> File:
    """The key file that is named next, else the one beside the XML that has its name."""
    named = _named(request)
    following = [Path(name) for name in named[named.index(data.name) + 1 :][:1]] if data.name in named else []
    for path in filter(Path.is_file, following):
        if ".key" in path.name.lower() or KEY_LINE.match(File(path, str(path)).head + "\n"):
            return File(path, path.as_posix())
    beside = [File(path, path.as_posix()) for path in sorted(Path(data.name).parent.glob("*"))]
    for file in [*files, *beside]:
        same = PurePosixPath(file.name).parent == PurePosixPath(data.name).parent
        if same and _stem(file.name) == _stem(data.name) and ".key" in PurePosixPath(file.name).name.lower():
            return file
    raise InputError(
        f"{data.name} has no key file beside it, such as {_stem(data.name)}.gold.key.txt. "
        "Name the key file after the XML. To learn from the text alone, add --as text."
    )


def _named(request: Request) -> list[str]:
    return [Path(location).expanduser().resolve().as_posix() for location in request.named]


def _stem(name: str) -> str:
    return SUFFIXES.sub("", PurePosixPath(name).name)


SEMCOR = Format("semcor", _claim_semcor, _read_semcor)
RAGANATO = Format("raganato", _claim_raganato, _read_raganato)
