"""Fit the multiword model of lexdb.text.phrases."""

from collections.abc import Iterator

import numpy as np
from documents import Document, unseen
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from tagger import Model, pack

from lexdb.text.multiwords import Multiwords
from lexdb.text.phrases import phrase_features, phrase_lemmas, tags_around
from lexdb.text.pos_tagger import PosTagger
from lexdb.text.readings import POS_OF_UPOS
from lexdb.text.vocabulary import Vocabulary


def phrase_examples(
    vocabulary: Vocabulary, documents: list[Document], model: Model
) -> Iterator[tuple[list[str], bool]]:
    """Each match of a multiword, and whether SemCor's annotators took it as that word."""
    multiwords = Multiwords(vocabulary)
    for document in documents:
        split = document.split
        matches = multiwords.matches(split.forms, split.form, split.row)
        tags = PosTagger(vocabulary, model).tag(split.forms, split.form, split.row)
        fully_tagged = document.fully_tagged
        with unseen(vocabulary, document):
            for (first, last), around in zip(matches, tags_around(tags, split.row, matches), strict=True):
                row, start = split.row[first], split.start[first]
                text = document.sentences[row][start : split.end[last]]
                word = document.words.get((row, start))
                if word is None or len(word["text"]) > len(text):
                    continue  # part of something longer
                for key, pos in phrase_lemmas(vocabulary, text):
                    if fully_tagged or pos == "v":
                        names = phrase_features(vocabulary, text, (key, pos), around)
                        yield names, word["text"] == text and POS_OF_UPOS.get(word["upos"]) == pos


def train_phrases(examples: list[tuple[list[str], bool]]) -> Model:
    vectoriser = DictVectorizer()
    matrix = vectoriser.fit_transform(dict.fromkeys(names, 1) for names, _ in examples)
    fitted = LogisticRegression(C=1.0, fit_intercept=False, max_iter=500).fit(
        matrix, [is_word for _, is_word in examples]
    )
    weights = np.rint(fitted.coef_[0] * 16).astype(np.int8)
    kept = np.abs(weights) > 1
    return {
        "phrase_features": pack(vectoriser.get_feature_names_out()[kept].tolist()),
        "phrase_weights": weights[kept],
    }
