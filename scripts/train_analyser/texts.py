"""Text for the teacher to label. A word's `upos` lists the tags that its source allows."""

import csv
import hashlib
import tarfile
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import regex
from xopen import xopen

from benchmarks.treebanks import Sentence, Word
from lexdb.store.sql import Connection
from lexdb.text.keys import word_key
from lexdb.text.vocabulary import Vocabulary

_WORD = regex.compile(r"\p{Han}+|\p{Hiragana}+|\p{Katakana}+|\w+")
ALLOWED = {"n": "NOUN PROPN", "v": "VERB COP", "a": "ADJ NUM", "r": "ADV"}
_PENN = {
    "NOUN PRON": "NN NNS",
    "PROPN NOUN ADJ": "NNP",
    "VERB COP AUX": "VB VBD VBG VBN VBP VBZ",
    "ADJ DET": "JJ JJR JJS",
    "ADV PART PRT": "RB RBR RBS",
    "PRT ADV": "RP",
    "ADP SCONJ PRT ADV": "IN",
    "AUX": "MD",
}
_OF_PENN = {penn: allowed for allowed, tags in _PENN.items() for penn in tags.split()}
_EXAMPLES = """
    SELECT trim(text), list((key, pos)) FROM examples JOIN senses USING (lexicon, lang, concept)
    WHERE lang = ? GROUP BY ALL
"""


def varied(sentences: Iterable[Sentence], words: int) -> list[Sentence]:
    """A sample of about so many words, which passes over sentences that bring few new ones."""
    seen: Counter[str] = Counter()
    chosen = []
    for sentence in sorted(dict.fromkeys(sentences), key=lambda s: hashlib.md5(s.text.encode()).digest()):
        found = _WORD.findall(sentence.text.lower())
        if 0 < len(found) <= 50 and sum(seen[word] < 3 for word in found) >= len(found) / 10:
            chosen.append(sentence)
            seen.update(found)
            if (words := words - len(found)) <= 0:
                break
    return chosen


def europarl(path: Path) -> list[Sentence]:
    with xopen(path, "rt", encoding="utf-8") as file:
        return [Sentence(line.strip()) for line in file]


def reviews(path: Path) -> list[Sentence]:
    with xopen(path, "rt", encoding="utf-8", newline="") as file:
        return [Sentence(" ".join(row["text"].split())) for row in csv.DictReader(file)]


def masc(path: Path) -> list[Sentence]:
    sentences = []
    with tarfile.open(path) as archive:
        for member in archive:
            if member.isfile() and member.name.count("/") > 1:
                for line in archive.extractfile(member).read().decode(errors="replace").split("\n"):
                    text, words = "", []
                    for form, _, tag in (pair.rpartition("_") for pair in line.split()):
                        text += " " * (bool(text) and not form.startswith(("'", "n't")))
                        words.append(Word(len(text), len(text + form), None, _OF_PENN.get(tag[:3], "")))
                        text += form
                    sentences.append(Sentence(text, tuple(words)))
    return sentences


def wordnet_texts(connection: Connection, vocabulary: Vocabulary) -> list[Sentence]:
    """Examples, each with the word that it shows, and outside English definitions too."""
    lang = vocabulary.lang
    tables = ["examples"] if lang == "en" else ["examples", "glosses"]
    query = " UNION ".join(f"SELECT text FROM {table} WHERE lang = $lang" for table in tables)
    texts = sorted({text.strip() for (text,) in connection.execute(query, {"lang": lang}).fetchall()} - {""})
    shown = dict(connection.execute(_EXAMPLES, [lang]).fetchall()) if lang == "en" else {}
    sentences = []
    for number, text in enumerate(texts):
        words = [
            Word(*match.span(), None, ALLOWED[pos])
            for match in (_WORD.finditer(text) if text in shown else ())
            for key, pos, *_ in vocabulary.candidates(word_key(match[0]))
            if (key, pos) in shown[text]
        ]
        if number % 2:  # every other one is written as a sentence
            text = text[0].upper() + text[1:] + ("。" if lang == "ja" else ".") * text[-1].isalpha()
        sentences.append(Sentence(text, tuple(words[:1])))
    return sentences
