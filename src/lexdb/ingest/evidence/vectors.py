"""Word vectors: word2vec's text and binary files, GloVe's, and fastText's .vec and .bin."""

import re
import struct
from collections.abc import Iterator
from itertools import islice

import numpy as np

from lexdb.errors import InputError
from lexdb.ingest.evidence.neighbours import Vectors, Word, require_gensim, vector_rows
from lexdb.ingest.evidence.settings import check_settings, language, settings
from lexdb.ingest.source import Batch, File, Format, Request, Source, each_file, slug
from lexdb.text.readings import POS_OF_UPOS

MAX_DIMENSIONS = 8192
FASTTEXT_MAGIC = struct.pack("<i", 793712314)
HEADER = re.compile(r"\s*(\d{1,10})[ \t]+(\d{1,10})[ \t]*[\r\n]")
TEXT_ROW = re.compile(r"\s*\S+(?:[ \t]+-?\d*\.?\d+(?:[eE][-+]?\d+)?)++[ \t]*(?:[\r\n]|[-.eE+]*\Z)")
ONE_NUMBER_TOO_MANY = re.compile(r" -?\d+\.\d+(?:[eE][-+]?\d+)?$")
# dog_NOUN, dog|NN, dog-n, dog#n
TAGGED = re.compile(r"(.+)[_|/#.:-]([A-Z]+\$?|[nvajrs])")
POS_OF_TAG = POS_OF_UPOS | dict(zip("nvajrs", "nvaara", strict=True))
POS_OF_PENN = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}


def read(files: list[File], request: Request) -> Iterator[Source]:
    [file] = files
    check_settings(request)
    source = Source(slug(file.stem), "vectors", file.stem, language(file, request))
    source.batches = _batches(file, request, source)
    yield source


def _batches(file: File, request: Request, source: Source) -> Iterator[Batch]:
    header = HEADER.match(file.head)
    if header and not (int(header[1]) and 1 <= int(header[2]) <= MAX_DIMENSIONS):
        raise InputError(
            f"{file.name}, line 1: expected a number of words, and 1 to {MAX_DIMENSIONS} dimensions."
        )
    if _is_fasttext(file) or (header and not _is_text(file.head[header.end() :])):
        names, vectors, total = _read_binary(file, request, header)
    else:
        names, vectors, total = _read_text(file, request, header)
    if not np.isfinite(vectors).all():
        word = names[np.isfinite(vectors).all(axis=1).argmin()]
        raise InputError(f"{file.name}: the vector of {word!r} is not all numbers. Get the file again.")
    if total > len(names):
        source.skipped["repeated words, and words beyond --vocabulary"] = total - len(names)
    words = _words(names)
    yield settings(request, " ".join(lemma for lemma, _ in words[:1000]))
    yield from (("vectors", rows) for rows in vector_rows(words, vectors, request.neighbours))


def _read_binary(
    file: File, request: Request, header: re.Match[str] | None
) -> tuple[list[str], Vectors, int]:
    require_gensim(f"Reading the binary vectors of {file.name}")
    from gensim.models import KeyedVectors, fasttext

    limit = request.vocabulary
    try:
        if not header:
            model = fasttext.load_facebook_vectors(str(file.path))
        elif int(header[1]) * int(header[2]) * 4 > file.path.stat().st_size:
            raise EOFError(f"too short for {int(header[1]):,} vectors")
        else:
            # word2vec cuts long words in the middle of a character.
            options = {"encoding": request.encoding or "utf-8", "unicode_errors": "replace"}
            model = KeyedVectors.load_word2vec_format(str(file.path), binary=True, limit=limit, **options)
    except (EOFError, ValueError, AssertionError, LookupError, NotImplementedError, struct.error) as error:
        raise InputError(f"{file.name} cannot be read as vectors ({error}). Get it again.") from error
    names = model.index_to_key[: min(len(model.key_to_index), limit)]
    return names, model.vectors[: len(names)], int(header[1]) if header else len(model)


def _read_text(file: File, request: Request, header: re.Match[str] | None) -> tuple[list[str], Vectors, int]:
    """Not through gensim, which names no bad line, and fails on a byte-order mark or a word with a space."""
    lines = ((number, line) for number, line in file.lines(request.encoding) if not line.isspace())
    lines_below_header = islice(lines, bool(header), None)
    dimensions, total = int(header[2]) if header else 0, 0
    vectors: dict[str, Vectors] = {}
    for total, (number, line) in enumerate(lines_below_header, 1):
        if total > request.vocabulary:
            continue
        dimensions = dimensions or len(line.split()) - 1
        name, *numbers = line.replace("\t", " ").strip(" \r\n").rsplit(" ", dimensions)
        try:
            if ONE_NUMBER_TOO_MANY.search(name):
                raise ValueError(name)
            vectors.setdefault(name, np.array(numbers, np.float32).reshape(max(dimensions, 1)))
        except ValueError:
            raise InputError(
                f"{file.name}, line {number}: expected a word and {dimensions or 'its'} numbers. Mend it."
            ) from None
    if not total or (header and total != int(header[1])):
        stated = f", but its first line says {int(header[1]):,}" if header else ""
        raise InputError(f"{file.name} has {total:,} vectors{stated}. It may be cut short: get it again.")
    return list(vectors), np.stack(list(vectors.values())), total


def _words(names: list[str]) -> list[Word]:
    """Split off the parts of speech, if most names have one."""
    matches = [TAGGED.fullmatch(name) for name in names]
    words: list[Word] = [
        (match[1], POS_OF_TAG.get(match[2]) or POS_OF_PENN.get(match[2][:2])) if match else (name, None)
        for name, match in zip(names, matches, strict=True)
    ]
    return (
        words
        if 2 * sum(pos is not None for _, pos in words) > len(words)
        else [(name, None) for name in names]
    )


def _is_text(body: str) -> bool:
    """Floats in binary soon spell a control character."""
    return bool(TEXT_ROW.match(body)) or not re.search(r"[\x00-\x08\x0e-\x1f]", body)


def _is_fasttext(file: File) -> bool:
    with file.path.open("rb") as stream:
        return stream.read(4) == FASTTEXT_MAGIC


def _recognises(file: File) -> bool:
    if header := HEADER.match(file.head):
        return bool(TEXT_ROW.match(file.head, header.end())) or not _is_text(file.head[header.end() :])
    first = TEXT_ROW.match(file.head)
    return bool(first and len(first[0].split()) > 2 and "." in first[0]) or _is_fasttext(file)


FORMAT = Format("vectors", each_file(_recognises, "vectors"), read)
