"""What `gather` writes, and the rest of training reads."""

import lzma
import pickle
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
WORK = ROOT / "build/encoders"
MATERIAL = WORK / "material.pickle.xz"


class Material(NamedTuple):
    described: list[tuple[int, str, str]]  # each English concept, its gloss as encoded, and its supersense
    synsets: dict[int, str]
    neighbours: list[tuple[int, int]]
    ancestors: list[tuple[int, int]]
    words: dict[str, list[tuple[str, str, int, bool]]]  # by language: key, pos, concept, whether a name
    irregular: list[tuple[str, str]]  # key and form
    examples: list[tuple[int, str]]
    definitions: list[tuple[int, str]]
    gloss_tags: list[tuple[int, int]]
    semcor: list[tuple]  # doc, sentence, text, key, upos, pos, concept
    masc: list[str]
    reviews: list[str]
    europarl: list[str]
    translations: dict[str, list[list[tuple]]]  # Europarl by language: text, key, pos
    english_treebank: list[list[tuple[str, str]]]  # text and tag
    treebanks: list[list[tuple[str, str]]]

    @staticmethod
    def read() -> "Material":
        return pickle.loads(lzma.decompress(MATERIAL.read_bytes()))
