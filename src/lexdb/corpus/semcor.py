"""SemCor, as NLTK distributes it: a zip or folder of XML files, one per document."""

import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
import pyarrow as pa

from lexdb.errors import InputError
from lexdb.text.tokens import BLOCK_SENTENCES

_PENN = {
    "ADJ": "JJ JJR JJS",
    "ADP": "IN RP",
    "ADV": "RB RBR RBS WRB",
    "AUX": "MD",
    "CCONJ": "CC",
    "DET": "DT PDT WDT",
    "INTJ": "UH",
    "NOUN": "NN NNS",
    "NUM": "CD",
    "PART": "POS TO",
    "PRON": "EX PP PR PRP PRP$ WP WP$",
    "PROPN": "NNP NNPS NP NPS",
    "VERB": "VB VBD VBG VBN VBP VBZ",
}
_UPOS_OF_PENN = {penn: upos for upos, tags in _PENN.items() for penn in tags.split()}
_UPOS_OF_SENSE = {"1": "NOUN", "2": "VERB", "3": "ADJ", "4": "ADV", "5": "ADJ"}

GOLD_TOKENS = pa.schema(
    {
        "doc": pa.string(),
        "block": pa.int32(),
        "sentence": pa.int32(),
        "text": pa.string(),
        "lemma": pa.string(),
        "upos": pa.string(),
        "id": pa.string(),
        "target": pa.bool_(),
    }
)


def read_semcor(path: Path) -> tuple[pa.Table, dict[str, list[str]]]:
    """The tokens, and the sense keys of each target. Ids are like `br-a01.s000.t003`."""
    tables: list[pa.Table] = []
    answers: dict[str, list[str]] = {}
    block = sentence = 0
    for name, content in _documents(path):
        try:
            sentences = list(ElementTree.fromstring(content).iter("s"))
        except ElementTree.ParseError as error:
            raise InputError(f"{path}, {name}: {error}. Use NLTK's semcor.zip, which is XML.") from error
        number = np.repeat(np.arange(len(sentences)), list(map(len, sentences)))
        place = [[name] * len(number), block + number // BLOCK_SENTENCES, sentence + number]
        tables.append(pa.table([*place, *_words(name, sentences, answers)], schema=GOLD_TOKENS))
        block += -(-len(sentences) // BLOCK_SENTENCES)
        sentence += len(sentences)
    if not answers:
        raise InputError(f"{path} is not SemCor. For a corpus in Raganato XML, name its key file too.")
    return pa.concat_tables(tables).combine_chunks(), answers


def _words(name: str, sentences: list[ElementTree.Element], answers: dict[str, list[str]]) -> list[list[Any]]:
    """The columns from `text` on. The targets' keys are added to `answers`."""
    texts, lemmas, tags, ids = [], [], [], []
    for number, words in enumerate(sentences):
        for position, word in enumerate(words):
            lemma, upos, keys = _analysis(word)
            instance = f"{name}.s{number:03}.t{position:03}" if keys else None
            if instance:
                answers[instance] = keys
            texts.append((word.text or "").replace("_", " "))
            lemmas.append(lemma)
            tags.append(upos)
            ids.append(instance)
    return [texts, lemmas, tags, ids, list(map(bool, ids))]


def _documents(path: Path) -> Iterator[tuple[str, bytes]]:
    if path.is_dir():
        for file in sorted(path.rglob("br-*.xml")):
            yield file.stem, file.read_bytes()
    elif zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            for member in sorted(archive.namelist()):
                if Path(member).match("br-*.xml"):
                    yield Path(member).stem, archive.read(member)


def _analysis(word: ElementTree.Element) -> tuple[str | None, str, list[str]]:
    """A word's lemma, part of speech and sense keys."""
    if word.tag == "punc":
        return None, "PUNCT", []
    lemma, senses = word.get("lemma"), word.get("lexsn")
    if not lemma or not senses:
        upos = _UPOS_OF_PENN.get(word.get("pos", "").partition("|")[0], "X")
        # The verbs that SemCor declines to tag are auxiliaries.
        return None, "AUX" if upos == "VERB" and word.get("ot") == "notag" else upos, []
    if word.get("pn") == lemma:  # a name, tagged as person, group or location
        return None, "PROPN", []
    # Sense number 0 marks a sense that WordNet 3.0 no longer has.
    numbered = zip(senses.split(";"), word.get("wnsn", "").split(";"), strict=False)
    keys = [f"{lemma}%{sense}" for sense, number in numbered if number != "0"]
    return lemma, _UPOS_OF_SENSE.get(senses[0], "X"), keys
