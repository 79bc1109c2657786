"""Fit the part-of-speech network of lexdb.text.pos_tagger."""

from typing import Any

import numpy as np
from documents import UNKNOWN, Document, unseen
from scipy.sparse import csr_array
from scipy.special import softmax

from lexdb.text.pos_tagger import EDGE, REACH, TAGS, features, windows
from lexdb.text.vocabulary import Vocabulary

WIDTH, HIDDEN = 24, 96  # of an embedding, and of the hidden layer
EPOCHS, RATE, DROPOUT = 8, 0.08, 0.1
BATCH, STRETCH = 256, 32  # tokens in a step, and in each of its stretches of text
MIN_COUNT, RARE = 3, 4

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
        kept = (self._random.random(inputs.shape, np.float32) > DROPOUT) / np.float32(1 - DROPOUT)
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
    names, spellings, gold = encode(vocabulary, documents)
    return fit(len(names), spellings, gold).as_integers() | {"features": pack(names)}


def encode(vocabulary: Vocabulary, documents: list[Document]) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The common features; each token's rows among them, as written and in lower case; and its tag."""
    ids = {"": 0}
    cased: list[np.ndarray] = []
    lowered: list[np.ndarray] = []
    tags = []
    for document in documents:
        forms = [*document.split.forms, EDGE]
        padded, first = windows(document.split.form, document.split.row, len(forms) - 1)
        with unseen(vocabulary, document):
            for table, spelt in ((cased, forms), (lowered, map(str.lower, forms))):
                rows = [
                    [ids.setdefault(name, len(ids)) for name in features(vocabulary, form)] for form in spelt
                ]
                table.append(np.array(rows, np.int32)[padded])
        tags.append(np.full(len(padded), UNKNOWN))
        tags[-1][first + REACH] = document.tags
    spellings = np.array([np.concatenate(cased), np.concatenate(lowered)])
    common = np.bincount(spellings[0].ravel(), minlength=len(ids)) >= MIN_COUNT
    common[0] = True
    renumbered = np.where(common, common.cumsum() - 1, 0).astype(np.int32)
    return [name for name in ids if common[ids[name]]], renumbered[spellings], np.concatenate(tags)


def fit(feature_count: int, spellings: np.ndarray, gold: np.ndarray) -> Network:
    random = np.random.default_rng(0)
    network = Network(feature_count, random)
    # Rare words are often hidden, so that the network learns what to do with words it has never seen.
    hiding = RARE / (RARE + np.bincount(spellings[0].ravel(), minlength=feature_count))
    for epoch in range(EPOCHS):
        starts = random.permutation(
            np.arange(random.integers(STRETCH), len(gold) - STRETCH - 2 * REACH, STRETCH)
        )
        for batch in np.array_split(starts, len(starts) * STRETCH // BATCH):
            places = batch[:, None] + np.arange(STRETCH + 2 * REACH)
            # Some text is seen in lower case, and some as a wordnet without counts would show it.
            rows = spellings[(random.random((len(batch), 1)) < 0.1).astype(int), places]
            rows[random.random(len(batch)) < 0.1, :, -4:] = 0
            rows[..., 0] *= random.random(places.shape) > hiding[rows[..., 0]]
            tags = gold[places]
            tags[:, :REACH] = tags[:, -REACH:] = UNKNOWN
            network.learn(
                rows.reshape(-1, rows.shape[2]), tags.ravel()[REACH:-REACH], RATE * (1 - epoch / EPOCHS)
            )
    return network


def pack(names: list[str]) -> np.ndarray:
    return np.frombuffer("\n".join(names).encode(), np.uint8)
