"""Universal Dependencies files as raw text, with the place of each word in it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from xopen import xopen


@dataclass(frozen=True)
class Word:
    start: int
    end: int
    lemma: str | None
    upos: str
    relation: str = ""
    # One of several words of a token, as in du or didn't. Unless it is spelt out, its place is the token's.
    fused: bool = False


@dataclass(frozen=True)
class Sentence:
    text: str
    words: tuple[Word, ...] = ()


def read_treebank(path: Path) -> list[Sentence]:
    with xopen(path, "rt", encoding="utf-8") as file:
        blocks = [list(lines) for filled, lines in groupby(file.read().split("\n"), bool) if filled]
    texts = (next(line[9:] for line in block if line.startswith("# text = ")) for block in blocks)
    return [Sentence(text, tuple(_words(text, block))) for text, block in zip(texts, blocks, strict=True)]


def _words(text: str, lines: list[str]) -> Iterator[Word]:
    rows = [line.split("\t") for line in lines if line[0] != "#" and "." not in line.partition("\t")[0]]
    place = end = 0
    while place < len(rows):
        first, _, last = rows[place][0].partition("-")
        token = rows[place][1]
        words = rows[place + 1 : place + 2 + int(last) - int(first)] if last else [rows[place]]
        place += len(words) + bool(last)
        start = text.index(token, end)
        end = start + len(token)
        spelt_out = "".join(word[1] for word in words) == token
        for _, form, lemma, upos, _, _, _, relation, *_ in words:
            # Dutch and Finnish mark the parts of a compound.
            lemma = lemma.replace("_", "").replace("#", "") or None
            yield Word(start, start + len(form) if spelt_out else end, lemma, upos, relation, bool(last))
            start += len(form) * spelt_out
