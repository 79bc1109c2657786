"""Fit the multiword model of lexdb.text.phrases on SemCor, and on a few sentences of our own."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from linear import Choice, fit_linear, pack_table
from semcor import Document

from lexdb.store.sql import Connection
from lexdb.text.model import Arrays, Linear
from lexdb.text.phrases import Phrases
from lexdb.text.pos_tagger import PosTagger
from lexdb.text.tokeniser import Tokeniser
from lexdb.text.vocabulary import Vocabulary

OWN_SENTENCES, OWN_WEIGHT = Path(__file__).with_name("verbs_of_place.txt"), 3
SUPERSENSES = """
    SELECT key, arg_min(supersense, rank) FROM senses JOIN concepts USING (concept)
    WHERE lang = 'en' AND senses.pos = 'n' AND key NOT LIKE '% %' GROUP BY key HAVING sum(senses.count) > 0
"""


def train_phrases(
    connection: Connection, vocabulary: Vocabulary, model: Arrays, documents: list[Document]
) -> tuple[dict[str, np.ndarray], float]:
    """The model, and its accuracy on every eighth document, which is held out."""
    supersenses = {
        key: name.removeprefix("noun.") for key, name in connection.execute(SUPERSENSES).fetchall()
    }
    learnt = {"supersenses": pack_table(supersenses)}
    tools = Tokeniser(vocabulary), PosTagger(vocabulary, model), Phrases(vocabulary, learnt)
    choices: tuple[list[Choice], list[Choice]] = [], []
    for number, document in enumerate(documents):
        choices[number % 8 == 0].extend(_choices(vocabulary, document, *tools))
    choices[False].extend(_own_choices(vocabulary, *tools))
    learnt |= fit_linear("phrases", choices[False])
    weights, right = Linear.of(learnt, "phrases"), []
    for rivals, answer, _ in choices[True]:
        chances = Linear.chances([*map(weights.score, rivals)])
        right.append(answer == (np.argmax(chances) if sum(chances) > 0.5 else None))
    return learnt, np.mean(right)


def _choices(
    vocabulary: Vocabulary, document: Document, tokeniser: Tokeniser, tagger: PosTagger, phrases: Phrases
) -> Iterator[Choice]:
    texts = [sentence.text for sentence in document.sentences]
    split, counts, fully_tagged = tokeniser.split(texts), document.counts, document.fully_tagged
    for first, last, match in phrases.matches(texts, split, tagger.tag(split.forms, split.form, split.row)):
        end, sense = document.words.get((split.row[first], split.start[first]), (np.inf, None))
        words = phrases.lemmas(match.text)
        if end > split.end[last] or not words or not (fully_tagged or all(pos == "v" for _, pos in words)):
            continue  # part of something longer, or not judged
        if sense is None and end == split.end[last]:  # a name is tagged as a person, group or place
            sense = next((word for word in words if word[1] == "n"), None)
        # WordNet's counts come from SemCor, and would give this document's answers away.
        rivals = [
            phrases.features_alone(match.text, word, max(vocabulary.usage(word)[0] - counts[word], 0))
            + phrases.features_around(match, word)
            for word in words
        ]
        yield Choice(rivals, words.index(sense) if sense in words else None)


def _own_choices(
    vocabulary: Vocabulary, tokeniser: Tokeniser, tagger: PosTagger, phrases: Phrases
) -> Iterator[Choice]:
    marked = OWN_SENTENCES.read_text(encoding="utf-8").splitlines()[1:]
    texts = [line.replace("[", "").replace("]", "") for line in marked]
    split = tokeniser.split(texts)
    for first, _, match in phrases.matches(texts, split, tagger.tag(split.forms, split.form, split.row)):
        for word in (word for word in phrases.lemmas(match.text) if word[1] == "v"):
            features = phrases.features_alone(match.text, word, vocabulary.usage(word)[0])
            is_meant = f"[{match.text}]" in marked[split.row[first]]
            yield Choice(
                [features + phrases.features_around(match, word)], 0 if is_meant else None, OWN_WEIGHT
            )
