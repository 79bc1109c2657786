"""The wordnets' words, and the sets of concepts that they may mean."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import groupby, pairwise

import numpy as np

from scripts.train_encoder.material import Material

# What the network tells of a word. A name is a noun too.
CLASSES = NOUN, VERB, ADJECTIVE, ADVERB, NAME, NO_SENSE = range(6)
CLASS = {"n": NOUN, "v": VERB, "a": ADJECTIVE, "r": ADVERB}
MOST_RIVALS = 64
LONGEST_PHRASE = 5


class Rivals:
    """Numbers each set of concepts. Number 0 is the empty set."""

    def __init__(self) -> None:
        self.sets: list[tuple[int, ...]] = [()]
        self._numbers = {(): 0}

    def number(self, concepts: Iterable[int]) -> int:
        ordered = tuple(sorted(set(concepts)))
        if len(ordered) > MOST_RIVALS:
            return 0
        if ordered not in self._numbers:
            self._numbers[ordered] = len(self.sets)
            self.sets.append(ordered)
        return self._numbers[ordered]

    def table(self) -> np.ndarray:
        """A row for each set, filled up with -1."""
        table = np.full((len(self.sets), MOST_RIVALS), -1, np.int32)
        for row, concepts in zip(table, self.sets, strict=True):
            row[: len(concepts)] = concepts
        return table


class Wordnet:
    def __init__(self, material: Material, lang: str, rivals: Rivals) -> None:
        self.rivals = rivals
        self.senses: dict[tuple[str, str], int] = {}  # a word's set of rivals
        self.words: dict[int, list[tuple[str, str]]] = defaultdict(list)
        for word, rows in groupby(material.words[lang], lambda row: row[:2]):
            self.senses[word] = number = rivals.number(concept for _, _, concept, _ in rows)
            for concept in rivals.sets[number]:
                self.words[concept].append(word)

    def concepts(self, key: str, pos: str | None) -> tuple[int, ...]:
        return self.rivals.sets[self.senses.get((key, pos), 0)]


class English(Wordnet):
    """It also knows inflections. They are more than English has, which does no harm."""

    def __init__(self, material: Material) -> None:
        super().__init__(material, "en", Rivals())
        self.names = {(key, concept) for key, _, concept, is_name in material.words["en"] if is_name}
        self.irregular = grouped(material.irregular)
        meanings, named = defaultdict(lambda: defaultdict(tuple)), {key for key, _ in self.names}
        for key, pos in self.senses:
            for form in sorted(self.forms(key, pos)):
                for kind in (NOUN, NAME) if pos == "n" and key in named else (CLASS[pos],):
                    meanings[form][kind] += self.concepts(key, pos)
        # For each form in lower case, its set of rivals in each class.
        self.readings = {
            form: [self.rivals.number(own[kind]) if kind in own else 0 for kind in CLASSES]
            for form, own in meanings.items()
        }

    def forms(self, key: str, pos: str) -> set[str]:
        head, space, rest = key.partition(" ") if pos == "v" else (key, "", "")
        endings = {"n": ["s", "es"], "v": ["s", "es", "ed", "ing"], "a": ["er", "est"], "r": []}[pos]
        stems = {head, re.sub("y$", "i", head)} | ({head.removesuffix("e")} if pos != "n" else set())
        regular = (stem + end for stem in stems for end in endings if len(head) > 2 or head == stem)
        return {form + space + rest for form in (head, *self.irregular.get(head, ()), *regular)}

    def phrases(self, words: list[str]) -> Iterator[tuple[int, int]]:
        """The first word and the end of each run that spells a multiword."""
        lower = [word.lower() for word in words]
        for first, opening in enumerate(pairwise(lower)):
            if opening in self._openings:
                for end in range(first + 2, min(first + LONGEST_PHRASE, len(words)) + 1):
                    if " ".join(lower[first:end]) in self.readings:
                        yield first, end

    @cached_property
    def _openings(self) -> set[tuple[str, ...]]:
        return {tuple(form.split()[:2]) for form in self.readings if " " in form}


def grouped(rows: Iterable[tuple]) -> dict:
    """Sorted pairs, as a list of the second for each first."""
    return {key: [value for _, value in group] for key, group in groupby(rows, lambda row: row[0])}
