"""Sense-tagged text, whole in memory: what scoring and tuning read."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

import pyarrow as pa

from lexdb.corpus.semcor import GOLD_TOKENS, read_semcor
from lexdb.errors import LexdbError
from lexdb.files import open_bytes, read_lines, read_text
from lexdb.languages import language_tag
from lexdb.text.keys import word_key
from lexdb.text.tokens import BLOCK_SENTENCES


@dataclass(frozen=True)
class Gold:
    lang: str | None  # None if the XML names none
    tokens: pa.Table  # doc, block, sentence, text, lemma, upos, id, target
    answers: dict[str, list[str]]  # the right senses of each target, by id


def read_gold(data: Path, keys: Path | None, encoding: str | None = None) -> Gold:
    """Read Raganato XML with its key file, or without `keys` SemCor."""
    if keys is None:
        data.stat()  # a missing file is reported as missing
        return Gold("en", *read_semcor(data))
    with open_bytes(data) as stream:
        corpus = ElementTree.fromstring("".join(read_text(stream, str(data), encoding)))
    rows, block, sentence = [], -1, 0
    upos = {".": "PUNCT", "PRT": "PART", "CONJ": "CCONJ"}
    for text in corpus:
        for number, words in enumerate(text):
            block += number % BLOCK_SENTENCES == 0
            for word in words:
                tag = word.get("pos", "X")
                analysis = (word.text, word.get("lemma"), upos.get(tag, tag), word.get("id"))
                rows.append((text.get("id"), block, sentence, *analysis, word.tag == "instance"))
            sentence += 1
    lang = corpus.get("lang")
    tokens = pa.table(list(zip(*rows, strict=True)), schema=GOLD_TOKENS)
    return Gold(lang and language_tag(lang), tokens, read_keys(keys, encoding))


def read_keys(path: Path, encoding: str | None = None) -> dict[str, list[str]]:
    """The senses that a key file gives each instance. An id alone on its line has none."""
    answers: dict[str, list[str]] = {}
    with open_bytes(path) as stream:
        for number, line in enumerate(read_lines(stream, str(path), encoding), 1):
            if line.lstrip().startswith("<"):
                raise LexdbError(
                    f"{path}, line {number}: this is XML. Name the XML first, then its key file."
                )
            if fields := line.split():
                known = answers.setdefault(fields[0], [])
                known += [sense for sense in dict.fromkeys(fields[1:]) if sense not in known]
    return answers


def sentence_digest(words: Iterable[str]) -> int:
    """A 63-bit hash of a sentence, whatever its letter case and its division into tokens."""
    letters = word_key(" ".join(words)).replace(" ", "")
    return int.from_bytes(hashlib.blake2b(letters.encode(), digest_size=8).digest()) >> 1
