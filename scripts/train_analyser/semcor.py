"""SemCor as raw text: what it says of each word's tag and lemma, and which multiwords have a sense."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any

from texts import ALLOWED

from benchmarks.treebanks import Sentence, Word
from lexdb.corpus.gold import read_gold
from lexdb.text.keys import word_key
from lexdb.text.readings import POS_OF_UPOS
from lexdb.text.stopwords import ENGLISH, ENGLISH_AUXILIARIES

PARTICLES = {"up", "down", "out", "off"}


@dataclass
class Document:
    sentences: list[Sentence] = field(default_factory=list)
    # By sentence and start: each word's end, and its key and part of speech if it has a sense.
    words: dict[tuple[int, int], tuple[int, tuple[str, str] | None]] = field(default_factory=dict)

    @property
    def counts(self) -> Counter[tuple[str, str]]:
        return Counter(word for _, word in self.words.values() if word)

    @property
    def fully_tagged(self) -> bool:
        """Half of SemCor has senses for verbs only, and a program's guesses for the other tags."""
        return any(word and word[1] == "n" for _, word in self.words.values())


def read_semcor(path: Path) -> Iterator[Document]:
    for _, rows in groupby(read_gold(path, None).tokens.to_pylist(), lambda row: row["doc"]):
        document = Document()
        for number, (_, sentence) in enumerate(groupby(rows, lambda row: row["sentence"])):
            text, words = "", []
            for row in sentence:
                text += " " * (bool(text) and not row["text"].startswith(("'s", "n't", ",", ".")))
                # A multiword such as "go to" has no sense where it was marked but is meant literally.
                sense = (word_key(row["lemma"]), POS_OF_UPOS[row["upos"]]) if row["target"] else None
                document.words[number, len(text)] = len(text + row["text"]), sense
                words += _words(row, len(text))
                text += row["text"]
            document.sentences.append(Sentence(text, tuple(words)))
        yield document


def _words(row: dict[str, Any], start: int) -> list[Word]:
    """What can be trusted of a word, where Universal Dependencies would not decide otherwise."""
    text, lemma, pos = row["text"], row["lemma"], POS_OF_UPOS.get(row["upos"])
    end, (first, *rest) = start + len(text), text.split(" ")
    if row["upos"] == "PROPN":
        return [] if rest or lemma else [Word(start, end, None, "PROPN")]
    if lemma == "be":  # SemCor gives a sense to many that are auxiliaries
        return [Word(start, end, lemma, "VERB COP AUX")]
    if not lemma or not pos or (text.lower() in ENGLISH - ENGLISH_AUXILIARIES):
        return []
    if not rest:
        return [
            Word(
                start,
                end,
                lemma if row["target"] else None,
                "NOUN" if pos == "n" and text.islower() else ALLOWED[pos],
            )
        ]
    if pos == "v":
        particle = [Word(end - len(rest[0]), end, None, "PRT")] * (len(rest) == 1 and rest[0] in PARTICLES)
        return [Word(start, start + len(first), None, ALLOWED["v"]), *particle]
    return []
