"""The labelled texts that an encoder learns from: SemCor, and WordNet's own examples and definitions."""

import random
import re
from collections import Counter, defaultdict
from itertools import groupby
from typing import NamedTuple

from lexdb.store.sql import Connection

WORD = re.compile(r"\w+(?=n't)|n't|'\w+|\w+(?:-\w+)*|\S")
QUOTES = {"``": '"', "''": '"'}
# Every fourteenth of SemCor's fully tagged documents is kept for choosing, and for fitting fusion's weights.
HELD_OUT = [
    *("br-b13", "br-e23", "br-f15", "br-g01", "br-g31", "br-h21", "br-j13"),
    *("br-j33", "br-j59", "br-k12", "br-k26", "br-l18", "br-p07"),
]
# Definitions say "person" and "act" thousands of times, which teaches no more than this many do.
USES_IN_DEFINITIONS = 8


class Label(NamedTuple):
    place: int
    concept: int
    rivals: tuple[int, ...]  # all the word's concepts


class Sentence(NamedTuple):
    words: list[str]
    labels: list[Label]


class Wordnet:
    """One language's words and concepts."""

    def __init__(self, connection: Connection, lang: str) -> None:
        rows = connection.execute(
            "SELECT DISTINCT key, pos, concept FROM senses WHERE lang = ? ORDER BY ALL", [lang]
        ).fetchall()
        self.concepts: dict[tuple[str, str], tuple[int, ...]] = defaultdict(tuple)
        self.words: dict[int, list[tuple[str, str]]] = defaultdict(list)
        for key, pos, concept in rows:
            self.concepts[key, pos] += (concept,)
            self.words[concept].append((key, pos))


def documents(connection: Connection, english: Wordnet) -> dict[str, list[Sentence]]:
    rows = connection.execute(
        "SELECT doc, sentence, text, key, pos, concept FROM tagged_words ORDER BY source, sentence, position"
    ).fetchall()
    found = defaultdict(list)
    for (doc, _), tokens in groupby(rows, lambda row: row[:2]):
        sentence = Sentence([], [])
        for place, (*_, text, key, pos, concept) in enumerate(tokens):
            sentence.words.append(QUOTES.get(text, text))
            if concept in (rivals := english.concepts.get((key, pos), ())):
                sentence.labels.append(Label(place, concept, rivals))
        found[doc].append(sentence)
    return found


class Glosses:
    """Finds words of known concepts in WordNet's texts."""

    def __init__(self, connection: Connection, english: Wordnet) -> None:
        self._connection, self._english = connection, english
        self._irregular = self._grouped("SELECT key, form_key FROM forms WHERE lang = 'en'")

    def examples(self) -> list[Sentence]:
        rows = self._connection.execute("SELECT concept, text FROM examples WHERE lang = 'en' ORDER BY ALL")
        found = (self._labelled(text, [concept]) for concept, text in rows.fetchall())
        return [sentence for sentence in found if sentence.labels]

    def definitions(self, links: dict[int, list[int]], chance: random.Random) -> list[Sentence]:
        """A word in a definition has the sense that is tagged there, or else the one that is related."""
        tagged = self._grouped("SELECT concept, tagged_concept FROM gloss_tags WHERE NOT in_example")
        rows = self._connection.execute("SELECT concept, text FROM glosses WHERE lang = 'en' ORDER BY ALL")
        rows, uses, found = rows.fetchall(), Counter(), []
        chance.shuffle(rows)
        for concept, text in rows:
            meant = [other for other in tagged.get(concept) or links.get(concept, ()) if other != concept]
            words, labels = self._labelled(text, meant)
            wanted = [each for each in labels if len(each.rivals) > 1]
            if any(uses[each[1:]] < USES_IN_DEFINITIONS for each in wanted):
                uses.update(each[1:] for each in wanted)
                headword, _ = chance.choice(self._english.words[concept])
                labels = [each._replace(place=each.place + 2) for each in labels]
                found.append(Sentence([headword, ":", *words], labels))
        return found

    def _labelled(self, text: str, concepts: list[int]) -> Sentence:
        meanings = defaultdict(set)
        lower = text.lower()
        for concept in concepts:
            for key, pos in self._english.words[concept]:
                if key[:2] in lower or key in self._irregular:
                    for form in self._forms(key, pos):
                        meanings[form].add((concept, self._english.concepts[key, pos]))
        tokens, sentence, start = WORD.findall(text), Sentence([], []), 0
        while start < len(tokens):
            spans = (" ".join(tokens[start : start + length]) for length in (3, 2, 1))
            word = next((span for span in spans if span.lower() in meanings), tokens[start])
            if len(meant := meanings.get(word.lower(), ())) == 1:
                sentence.labels.append(Label(len(sentence.words), *next(iter(meant))))
            sentence.words.append(word)
            start += word.count(" ") + 1
        return sentence

    def _forms(self, key: str, pos: str) -> set[str]:
        """More than English has, which does no harm."""
        head, space, rest = key.partition(" ") if pos == "v" else (key, "", "")
        endings = {"n": ["s", "es"], "v": ["s", "es", "ed", "ing"], "a": ["er", "est"], "r": []}[pos]
        stems = {head, head.removesuffix("e"), re.sub("y$", "i", head)}
        heads = {head, *self._irregular.get(head, ()), *(stem + end for stem in stems for end in endings)}
        return {form + space + rest for form in heads}

    def _grouped(self, query: str) -> dict:
        rows = self._connection.execute(f"{query} ORDER BY ALL").fetchall()
        return {key: [value for _, value in group] for key, group in groupby(rows, lambda row: row[0])}


def translated(sentence: Sentence, wordnet: Wordnet, chance: random.Random) -> Sentence:
    """With each labelled word replaced by another language's word for its concept, where there is one."""
    words, labels = list(sentence.words), []
    for label in sentence.labels:
        if choices := wordnet.words.get(label.concept):
            word = chance.choice(choices)
            words[label.place], label = word[0], label._replace(rivals=wordnet.concepts[word])
        labels.append(label)
    return Sentence(words, labels)
