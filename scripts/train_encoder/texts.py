"""The English texts: SemCor and WordNet's own with their labels, and those for the teacher to label."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby

from scripts.train_encoder.corpus import Label, Sentence
from scripts.train_encoder.material import Material
from scripts.train_encoder.wordnets import CLASS, NAME, NO_SENSE, VERB, English, grouped

WORD = re.compile(r"\w+(?=n't)|n't|'(?:s|d|m|re|ve|ll)\b|\d+(?:[.,]\d+)+|\w+(?:-\w+)*|\S")
QUOTES = {"``": '"', "''": '"', "“": '"', "”": '"', "‘": "'", "’": "'"}
# Every fourteenth of SemCor's fully tagged documents is kept for choosing, and for fitting fusion's weights.
HELD_OUT = [
    *("br-b13", "br-e23", "br-f15", "br-g01", "br-g31", "br-h21", "br-j13"),
    *("br-j33", "br-j59", "br-k12", "br-k26", "br-l18", "br-p07"),
]
# Definitions say "person" and "act" thousands of times, which teaches no more than this many do.
USES_IN_DEFINITIONS = 8
_QUOTE = re.compile("|".join(QUOTES))
_CLASS_OF_TAG = {"NOUN": CLASS["n"], "VERB": VERB, "ADJ": CLASS["a"], "ADV": CLASS["r"], "PROPN": NAME}


def split(text: str) -> list[str]:
    return WORD.findall(_QUOTE.sub(lambda quote: QUOTES[quote[0]], text))


def semcor(material: Material, english: English) -> tuple[dict[str, list[Sentence]], list[list[Sentence]]]:
    """The fully tagged documents by name, and those in which only verbs are."""
    full = {doc for doc, *_, pos, concept in material.semcor if pos == "n" and concept is not None}
    found = defaultdict(list)
    for (doc, _), tokens in groupby(material.semcor, lambda row: row[:2]):
        found[doc].append(_semcor_sentence([row[2:] for row in tokens], english, doc in full))
    return {doc: found.pop(doc) for doc in sorted(full)}, list(found.values())


def _semcor_sentence(tokens: list[tuple], english: English, is_full: bool) -> Sentence:
    words, labels, classes, whole = [], [], [], {}
    for text, key, upos, pos, concept in tokens:
        first = len(words)
        words += QUOTES.get(text, text).split()
        is_tagged = concept in english.concepts(key, pos)
        if is_tagged:
            labels.append(Label(first, len(words), concept, english.senses[key, pos]))
        is_name = upos == "PROPN" or (pos == "n" and (key, concept) in english.names)
        if is_name:
            classes += [(place, NAME) for place in range(first, len(words)) if words[place].istitle()]
        elif (is_tagged or not pos) and (len(words) == first + 1 or pos == "v"):
            classes.append((first, CLASS.get(pos, NO_SENSE)))
        whole |= dict.fromkeys(range(first, len(words)), (first, len(words), is_tagged or is_name))
    joins = []
    for first, end in english.phrases(words):
        readings = english.readings[" ".join(words[first:end]).lower()]
        start, stop, is_meant = whole[first]
        is_part = stop >= end and (start, stop) != (first, end)
        if not is_part and (is_full or readings[VERB] == sum(readings)):
            joins.append((first, end, is_meant and (start, stop) == (first, end)))
    return Sentence(words, labels, classes * is_full, joins)


def treebank(sentences: Iterable[list[tuple[str, str]]]) -> Iterator[list[Sentence]]:
    for words in sentences:
        known = [(place, tag) for place, (_, tag) in enumerate(words) if tag not in ("", "NUM", "X")]
        classes = [(place, _CLASS_OF_TAG.get(tag, NO_SENSE)) for place, tag in known]
        yield [Sentence([text for text, _ in words], (), classes)]


def examples(material: Material, english: English) -> list[list[Sentence]]:
    found = []
    for concept, text in material.examples:
        if (sentence := _labelled(text, [concept], english)).labels:
            kind = CLASS[english.words[concept][0][1]]
            shown = [first for first, end, *_ in sentence.labels if end == first + 1]
            found.append(
                [sentence._replace(classes=[(at, kind) for at in shown if sentence.words[at].islower()])]
            )
    return found


def definitions(material: Material, english: English) -> list[list[Sentence]]:
    """A word in a definition has the sense that is tagged there, or else the one that is related."""
    chance, tagged, links = random.Random(0), grouped(material.gloss_tags), grouped(material.neighbours)
    uses, found = Counter(), []
    for concept, text in chance.sample(material.definitions, len(material.definitions)):
        meant = [other for other in tagged.get(concept) or links.get(concept, ()) if other != concept]
        words, labels, *_ = _labelled(text, meant, english)
        wanted = [each[2:] for each in labels if len(english.rivals.sets[each.rivals]) > 1]
        if any(uses[each] < USES_IN_DEFINITIONS for each in wanted):
            uses.update(wanted)
            headword, _ = chance.choice(english.words[concept])
            labels = [Label(first + 2, end + 2, *rest) for first, end, *rest in labels]
            found.append([Sentence([headword, ":", *words], labels)])
    return found


def _labelled(text: str, concepts: list[int], english: English) -> Sentence:
    """With a label on each word of one of those concepts."""
    meanings, lower = defaultdict(set), text.lower()
    for concept in concepts:
        for key, pos in english.words[concept]:
            if key[:2] in lower or key in english.irregular:
                for form in english.forms(key, pos):
                    meanings[form].add((concept, english.senses[key, pos]))
    words, labels, first = split(text), [], 0
    while first < len(words):
        spans = {" ".join(words[first:end]).lower(): end for end in range(first + 3, first, -1)}
        span = next((span for span in spans if span in meanings), words[first].lower())
        if len(meant := meanings.get(span, ())) == 1:
            labels.append(Label(first, spans[span], *next(iter(meant))))
        first = spans[span]
    return Sentence(words, labels)


def to_teach(material: Material, english: English) -> dict[str, list[list[Sentence]]]:
    """Documents with few labels or none, by source. Their `joins` are the runs that may be multiwords."""

    def plain(texts: list[str]) -> list[Sentence]:
        return [Sentence(words) for words in map(split, texts) if words]

    def with_runs(sentence: Sentence) -> Sentence:
        return sentence._replace(joins=[(*run, 0) for run in english.phrases(sentence.words)])

    # The Japanese wordnet repeats WordNet's texts. The teacher learns from both copies, and labels one.
    once = material._replace(
        examples=sorted(set(material.examples)), definitions=[*dict(material.definitions).items()]
    )
    sources = {
        "europarl": [plain(material.europarl)],
        "masc": [plain(material.masc)],
        "reviews": [plain([text]) for text in material.reviews],
        "examples": examples(once, english),
        "definitions": definitions(once, english),
        "semcor": semcor(material, english)[1],
    }
    return {name: [[*map(with_runs, each)] for each in documents] for name, documents in sources.items()}
