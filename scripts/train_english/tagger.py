"""Fit the part-of-speech network of lexdb.text.pos_tagger."""

from typing import Any

import numpy as np
from documents import UNKNOWN, Document, gold_tags, unseen
from scipy.sparse import csr_array
from scipy.special import softmax

from lexdb.text.pos_tagger import EDGE, REACH, TAGS, features, windows
from lexdb.text.vocabulary import Vocabulary

WIDTH, HIDDEN, EPOCHS, BATCH = 24, 96, 8, 256

Model = dict[str, Any]


class Network:
    """Summed feature embeddings for each word of the window, one hidden layer, and Adagrad."""

    def __init__(self, feature_count: int, random: np.random.Generator) -> None:
        inputs = (2 * REACH + 1) * WIDTH
        shapes = {
            "embeddings": (feature_count, WIDTH),
            "hidden": (inputs, HIDDEN),
            "output": (HIDDEN, len(TAGS)),
        }
        self.weights = {
            name: random.normal(0, 0.05, shape).astype(np.float32) for name, shape in shapes.items()
        }
        self.weights |= {
            "hidden_bias": np.zeros(HIDDEN, np.float32),
            "output_bias": np.zeros(len(TAGS), np.float32),
        }
        self.weights["embeddings"][0] = 0
        self._squares = {name: np.full_like(weights, 1e-2) for name, weights in self.weights.items()}
        self._random = random

    def learn(self, rows: np.ndarray, tags: np.ndarray, rate: float) -> None:
        """One step on a stretch of text: the feature rows of its forms, and the tags of all but its ends."""
        w, places = self.weights, range(2 * REACH + 1)
        used, column = np.unique(rows, return_inverse=True)
        pointers = np.arange(0, rows.size + 1, rows.shape[1])
        bags = csr_array((np.ones(rows.size, np.float32), column.ravel(), pointers))
        vectors = bags @ w["embeddings"][used]
        inputs = np.hstack([vectors[place : place + len(tags)] for place in places])
        kept = (self._random.random(inputs.shape, np.float32) > 0.1) / np.float32(0.9)
        inputs *= kept
        hidden = np.maximum(inputs @ w["hidden"] + w["hidden_bias"], 0)
        error = softmax(hidden @ w["output"] + w["output_bias"], axis=1)
        error[np.arange(len(tags)), tags] -= 1
        error[tags == UNKNOWN] = 0
        hidden_error = error @ w["output"].T * (hidden > 0)
        input_error = hidden_error @ w["hidden"].T * kept
        vector_error = np.zeros_like(vectors)
        for place in places:
            vector_error[place : place + len(tags)] += input_error[:, place * WIDTH : (place + 1) * WIDTH]
        for name, part, gradient in (
            ("embeddings", used, bags.T @ vector_error * (used > 0)[:, None]),
            ("hidden", slice(None), inputs.T @ hidden_error),
            ("hidden_bias", slice(None), hidden_error.sum(0)),
            ("output", slice(None), hidden.T @ error),
            ("output_bias", slice(None), error.sum(0)),
        ):
            self._squares[name][part] += gradient**2
            w[name][part] -= rate * gradient / np.sqrt(self._squares[name][part])

    def as_integers(self) -> Model:
        """Scaled so that the hidden layer fits 16 bits and every sum is exact in a 32-bit float."""
        w = self.weights
        embedding, hidden, output = (
            127 / np.abs(w[name]).max() for name in ("embeddings", "hidden", "output")
        )
        divisor = 2 ** int(np.log2(embedding * hidden / 32))
        unit = embedding * hidden / divisor
        return {
            "embeddings": np.rint(w["embeddings"] * embedding).astype(np.int8),
            "hidden": np.rint(w["hidden"] * hidden).astype(np.int8).reshape(-1, WIDTH, HIDDEN),
            "hidden_divisor": np.float32(divisor),
            "hidden_bias": np.rint(w["hidden_bias"] * unit).astype(np.int16),
            "output": np.rint(w["output"] * output).astype(np.int8),
            "output_bias": np.rint(w["output_bias"] * unit * output).astype(np.float32),
        }


def train_tagger(vocabulary: Vocabulary, documents: list[Document]) -> Model:
    ids: dict[str, int] = {"": 0}
    cased, lowered, tags = [], [], []
    for document in documents:
        split = document.split
        padded, first = windows(split.form, split.row, len(split.forms))
        with unseen(vocabulary, document):
            for table, forms in ((cased, split.forms), (lowered, map(str.lower, split.forms))):
                rows = [
                    [ids.setdefault(name, len(ids)) for name in features(vocabulary, form)]
                    for form in [*forms, EDGE]
                ]
                table.append(np.array(rows, np.int32)[padded])
        tags.append(np.full(len(padded), UNKNOWN))
        tags[-1][first + REACH] = gold_tags(vocabulary, document)
    spellings, gold = np.array([np.concatenate(cased), np.concatenate(lowered)]), np.concatenate(tags)
    counts = np.bincount(spellings[0].ravel(), minlength=len(ids))
    common = counts >= 3
    common[0] = True
    spellings = np.where(common, common.cumsum() - 1, 0).astype(np.int32)[spellings]
    # Rare words are often hidden, so that the network learns what to do with words it has never seen.
    hiding = 4 / (4 + counts[common])
    random = np.random.default_rng(0)
    network = Network(common.sum(), random)
    stretch = 32
    for epoch in range(EPOCHS):
        starts = random.permutation(
            np.arange(random.integers(stretch), len(gold) - stretch - 2 * REACH, stretch)
        )
        for batch in np.array_split(starts, len(starts) * stretch // BATCH):
            places = batch[:, None] + np.arange(stretch + 2 * REACH)
            # Some text is seen in lower case, and some as a wordnet without counts would show it.
            rows = spellings[(random.random((len(batch), 1)) < 0.1).astype(int), places]
            rows[random.random(len(batch)) < 0.1, :, -4:] = 0
            rows[..., 0] *= random.random(places.shape) > hiding[rows[..., 0]]
            answers = gold[places]
            answers[:, :REACH] = answers[:, -REACH:] = UNKNOWN
            network.learn(
                rows.reshape(-1, rows.shape[2]), answers.ravel()[REACH:-REACH], 0.08 * (1 - epoch / EPOCHS)
            )
    return network.as_integers() | {"features": pack([name for name in ids if common[ids[name]]])}


def pack(names: list[str]) -> np.ndarray:
    return np.frombuffer("\n".join(names).encode(), np.uint8)
