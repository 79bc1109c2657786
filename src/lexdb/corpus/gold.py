"""Sense-tagged text, whole in memory: what scoring and tuning read."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa

from lexdb.corpus import analysed
from lexdb.corpus.inputs import Input, ReadOptions
from lexdb.corpus.opening import open_input
from lexdb.corpus.semcor import GOLD_TOKENS, read_semcor
from lexdb.errors import InputError
from lexdb.files import open_bytes, read_lines
from lexdb.languages import language_tag
from lexdb.text.keys import word_key


@dataclass(frozen=True)
class Gold:
    lang: str | None  # None if the XML names none
    tokens: pa.Table  # doc, block, sentence, text, lemma, upos, id, target
    answers: dict[str, list[str]]  # the right senses of each target, by id
    is_of_one_wordnet: bool = True  # as a published set is, and lexdb's corrected output need not be


def read_gold(data: Path, keys: Path | None, encoding: str | None = None) -> Gold:
    """Read Raganato XML with its key file, or without `keys` SemCor."""
    if keys is None:
        data.stat()  # a missing file is reported as missing
        return Gold("en", *read_semcor(data))
    with open_input(Input(str(data), data), ReadOptions("xml", encoding)) as opened:
        parts = list(opened.blocks())
    piece, lang = analysed.parse(parts), parts[-1].lang if parts else None
    docs = pa.array([part.doc for part in parts], pa.string()).take(piece.tokens["block"])
    tokens = piece.tokens.append_column("doc", docs).select(GOLD_TOKENS.names).cast(GOLD_TOKENS)
    return Gold(lang and language_tag(lang), tokens, read_keys(keys, encoding))


def read_keys(path: Path, encoding: str | None = None) -> dict[str, list[str]]:
    """The senses that a key file gives each instance. An id alone on its line has none."""
    answers: dict[str, list[str]] = {}
    with open_bytes(path) as stream:
        for number, line in enumerate(read_lines(stream, str(path), encoding), 1):
            if line.lstrip().startswith("<"):
                raise InputError(
                    f"{path}, line {number}: this is XML. Name the XML first, then its key file."
                )
            if fields := line.split():
                known = answers.setdefault(fields[0], [])
                known += [sense for sense in dict.fromkeys(fields[1:]) if sense not in known]
    return answers


def sentence_digest(words: Iterable[str]) -> int:
    """A 63-bit hash of a sentence, whatever its letter case and its division into tokens."""
    digest = hashlib.blake2b(letters(" ".join(words)).encode(), digest_size=8).digest()
    return int.from_bytes(digest) >> 1


def letters(text: str) -> str:
    return word_key(text).replace(" ", "")
