"""Tag the tokens that have no reliable tag with a larger, slower model, for the small one to learn from."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from documents import UNKNOWN, Document, unseen
from sklearn.feature_extraction import FeatureHasher
from sklearn.neural_network import MLPClassifier

from lexdb.batch.pool import available_cores
from lexdb.encoder.encoding import TOGETHER
from lexdb.encoder.model import Encoder
from lexdb.text.pos_tagger import features
from lexdb.text.vocabulary import Vocabulary

SPELLING_FEATURES = 3  # the first of the tagger's features, which the encoder makes needless
ROWS_AT_ONCE = 50_000


def taught(vocabulary: Vocabulary, documents: list[Document], folder: Path) -> list[Document]:
    """The documents with a tag for every token. The teacher learns from the fully tagged ones."""
    files = {"model": "model.onnx", "tokenizer": "tokenizer.json"}
    contents = {name: (folder / file).read_bytes() for name, file in files.items()}
    encoder = Encoder(contents, folder.name, available_cores())
    rows = [_describe(vocabulary, document, encoder) for document in documents]
    lessons = [
        (described, np.array(document.tags))
        for described, document in zip(rows, documents, strict=True)
        if document.fully_tagged
    ]
    teacher = MLPClassifier((128,), max_iter=4, batch_size=256, alpha=1e-3, random_state=0).fit(
        np.concatenate([described[tags != UNKNOWN] for described, tags in lessons], dtype=np.float32),
        np.concatenate([tags[tags != UNKNOWN] for _, tags in lessons]),
    )

    def fill(document: Document, described: np.ndarray) -> Document:
        parts = np.split(described, range(ROWS_AT_ONCE, len(described), ROWS_AT_ONCE))
        guesses = np.concatenate([teacher.predict(part.astype(np.float32)) for part in parts])
        tags = np.array(document.tags)
        return replace(document, tags=np.where(tags == UNKNOWN, guesses, tags).tolist())

    return [
        document if document.fully_tagged else fill(document, described)
        for document, described in zip(documents, rows, strict=True)
    ]


def _describe(vocabulary: Vocabulary, document: Document, encoder: Encoder) -> np.ndarray:
    """A row per token: its vector in its sentence, and what the wordnet says of its form."""
    split = document.split
    sentences = np.split(np.array(split.forms, object)[split.form], np.flatnonzero(np.diff(split.row)) + 1)
    vectors = np.concatenate([words.astype(np.float16) for words in encoder.stream(sentences, TOGETHER)])
    with unseen(vocabulary, document):
        names = [features(vocabulary, form)[SPELLING_FEATURES:] for form in split.forms]
    known = FeatureHasher(256, input_type="string").transform(names).toarray().astype(np.float16)
    return np.hstack([vectors, known[split.form]])
