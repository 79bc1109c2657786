"""Fit the part-of-speech network of lexdb.text.pos_tagger."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np
from corpus import Corpus, Text
from english import in_the_present, without_apostrophes
from linear import pack, pack_table
from scipy.sparse import csr_array
from scipy.special import softmax
from swaps import Swaps

from lexdb.text.pos_tagger import (
    EDGE,
    REACH,
    TAG,
    TAGS,
    WORDNET_FEATURES,
    features,
    has_letters,
    letter_case,
    windows,
)
from lexdb.text.vocabulary import Vocabulary

WIDTH, HIDDEN = 32, 96  # of an embedding, and of the hidden layer
MIN_EPOCHS, MAX_EPOCHS, TOKENS_SEEN = 7, 16, 2_000_000
RATE, DROPOUT = 0.08, 0.15
BATCH, STRETCH = 256, 32  # tokens in a step, and in each of its stretches of text
MIN_COUNT, RARE = 2, 4
TREEBANK_REPEATS = 3  # beside text that the teacher labelled
LONE_WORDS = 0.02  # the share of tokens that are also seen as a sentence by themselves
SURE_COUNT = 300
DISPUTED_SHARE = 0.7  # that goes to the wordnet's class, so that the word has a sense but not a sure one

Disputed = tuple[tuple[str, str, str], ...]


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

    def learn(self, rows: np.ndarray, targets: np.ndarray, rate: float) -> None:
        """One step on a stretch of text: its forms' feature rows, and the targets of all but its ends."""
        w, places = self.weights, range(2 * REACH + 1)
        used, column = np.unique(rows, return_inverse=True)
        pointers = np.arange(0, rows.size + 1, rows.shape[1])
        bags = csr_array((np.ones(rows.size, np.float32), column.ravel(), pointers))
        vectors = bags @ w["embeddings"][used]
        inputs = np.hstack([vectors[place : place + len(targets)] for place in places])
        kept = (self._random.random(inputs.shape, np.float32) > DROPOUT) / np.float32(1 - DROPOUT)
        inputs *= kept
        hidden = np.maximum(inputs @ w["hidden"] + w["hidden_bias"], 0)
        error = softmax(hidden @ w["output"] + w["output_bias"], axis=1)
        error = error * targets.sum(axis=1, keepdims=True) - targets
        hidden_error = error @ w["output"].T * (hidden > 0)
        input_error = hidden_error @ w["hidden"].T * kept
        vector_error = np.zeros_like(vectors)
        for place in places:
            vector_error[place : place + len(targets)] += input_error[:, place * WIDTH : (place + 1) * WIDTH]
        for name, part, gradient in (
            ("embeddings", used, bags.T @ vector_error * (used > 0)[:, None]),
            ("hidden", slice(None), inputs.T @ hidden_error),
            ("hidden_bias", slice(None), hidden_error.sum(0)),
            ("output", slice(None), hidden.T @ error),
            ("output_bias", slice(None), error.sum(0)),
        ):
            self._squares[name][part] += gradient**2
            w[name][part] -= rate * gradient / np.sqrt(self._squares[name][part])

    def as_integers(self) -> dict[str, np.ndarray]:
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
            "output_scale": np.float32(1 / (unit * output)),
        }


def train_tagger(vocabulary: Vocabulary, corpora: list[Corpus], disputed: Disputed) -> dict[str, np.ndarray]:
    random = np.random.default_rng(0)
    texts = list(_texts(vocabulary, corpora, disputed, random))
    forms = [EDGE, *sorted({form for text in texts for form in text.forms})]
    number = {form: place for place, form in enumerate(forms)}
    streams, targets = [], []
    for text in texts:
        padded, first = windows(np.array([number[form] for form in text.forms], int), text.sentence, 0)
        streams.append(padded)
        targets.append(np.zeros((len(padded), len(TAGS)), np.float32))
        targets[-1][first + REACH] = text.targets
    stream = np.concatenate(streams)
    seen = Counter(
        each.split.forms[form] for each in corpora for form in each.split.form[~each.held_out].tolist()
    )
    once = np.array([len(stream), *(seen[form] or 1 for form in forms[1:])])  # without the repeats
    names, spellings = _spellings(vocabulary, forms, once)
    is_stop = np.array([form in (".", "!", "?", "。") for form in forms])
    unstopped = np.where(is_stop[stream] & (np.roll(stream, -1) == 0), 0, stream)
    # Rare words are often hidden, so that the network learns what to do with words it has never seen.
    hiding = RARE / (RARE + np.bincount(spellings[0, :, 0], once, len(names)))
    targets = np.concatenate(targets)
    swaps = Swaps(vocabulary, forms, once, stream, targets)
    network = _fit(spellings, np.array([stream, unstopped]), targets, hiding, swaps, random)
    return network.as_integers() | {"features": pack(names), "sure": sure_words(corpora)}


def sure_words(corpora: list[Corpus]) -> np.ndarray:
    """The common forms that are never anything but one kind of function word."""
    totals: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(len(TAGS)))
    for corpus in corpora:
        targets = corpus.allowed * corpus.known[:, None] if corpus.targets is None else corpus.targets
        for form in np.flatnonzero(np.bincount(corpus.split.form) >= SURE_COUNT):
            totals[corpus.split.forms[form]] += targets[(corpus.split.form == form) & ~corpus.held_out].sum(
                axis=0
            )
    return pack_table(
        {
            form: TAGS[total.argmax()]
            for form, total in totals.items()
            if has_letters(form)
            and total[TAG["AUX"] :].sum() > 0.997 * total.sum()
            and total.max() > 0.96 * total.sum()
        }
    )


def _texts(
    vocabulary: Vocabulary, corpora: list[Corpus], disputed: Disputed, random: np.random.Generator
) -> Iterator[Text]:
    """The corpora, and more made from them: single words, and today's English."""
    for corpus in corpora:
        split, kept = corpus.split, ~corpus.held_out
        is_word = np.array([*map(has_letters, split.forms)])[split.form]
        targets = corpus.allowed * corpus.known[:, None] if corpus.targets is None else corpus.targets
        text = Text(
            np.array(split.forms, object)[split.form][kept],
            split.row[kept],
            (targets * is_word[:, None])[kept].astype(np.float32),
        )
        for form, tag, other in disputed:
            rows = np.flatnonzero((text.forms == form) | (text.forms == form.title()))
            moved = text.targets[rows, TAG[tag]] * DISPUTED_SHARE
            text.targets[rows, TAG[tag]] -= moved
            text.targets[rows, TAG[other]] += moved
        is_outnumbered = not corpus.doubt and any(other.doubt for other in corpora)
        yield from [text] * (TREEBANK_REPEATS if is_outnumbered else 1)

        lone = np.flatnonzero(random.random(len(text.forms)) < LONE_WORDS).repeat(2)
        is_stop = np.arange(len(lone)) % 2 == 1
        forms = np.where(is_stop, ".", text.forms[lone])
        forms[::4] = [form[0].upper() + form[1:] for form in forms[::4]]
        yield Text(forms, np.arange(len(lone)) // 2, text.targets[lone] * ~is_stop[:, None])

        if vocabulary.lang == "en":
            yield without_apostrophes(text)
            yield in_the_present(text, vocabulary)


def _spellings(vocabulary: Vocabulary, forms: list[str], counts: np.ndarray) -> tuple[list[str], np.ndarray]:
    """The common features, and each form's rows: as written, in lower case, in a title, and unlisted."""
    ids = {"": 0}
    rows = []
    for form in forms:
        names = features(vocabulary, form)
        case = letter_case(form) + "-" * ("-" in form)
        title = form[0].upper() + form[1:] if len(form) > 2 else form
        respelt = [names if other == form else features(vocabulary, other) for other in (form.lower(), title)]
        unlisted = [*names[:-WORDNET_FEATURES], f"+{case}", *"nvar"]
        rows.append(
            [[ids.setdefault(name, len(ids)) for name in each] for each in (names, *respelt, unlisted)]
        )
    spellings = np.array(rows, np.int32).swapaxes(0, 1)
    common = np.bincount(spellings[0].ravel(), counts.repeat(spellings.shape[2]), len(ids)) >= MIN_COUNT
    common[spellings[:, :, -WORDNET_FEATURES:]] = common[0] = True
    renumbered = np.where(common, common.cumsum() - 1, 0).astype(np.int32)
    return [name for name in ids if common[ids[name]]], renumbered[spellings]


def _fit(
    spellings: np.ndarray,
    streams: np.ndarray,
    targets: np.ndarray,
    hiding: np.ndarray,
    swaps: Swaps,
    random: np.random.Generator,
) -> Network:
    network = Network(len(hiding), random)
    epochs = min(max(TOKENS_SEEN // len(targets), MIN_EPOCHS), MAX_EPOCHS)
    for epoch in range(epochs):
        swapped, is_name = swaps.drawn(streams, random)
        starts = random.permutation(
            np.arange(random.integers(STRETCH), len(targets) - STRETCH - 2 * REACH, STRETCH)
        )
        for batch in np.array_split(starts, len(starts) * STRETCH // BATCH):
            places = batch[:, None] + np.arange(STRETCH + 2 * REACH)
            # Some text is seen in lower case, as a title, without its full stops, or with a smaller wordnet.
            spelt = np.searchsorted([0.78, 0.86, 0.89], random.random((len(batch), 1)))
            spelt = np.where((spelt == 3) & (random.random(places.shape) < 0.3), 0, spelt)
            spelt[is_name[places]] = 2
            rows = spellings[spelt, swapped[(random.random((len(batch), 1)) < 0.15).astype(int), places]]
            rows[..., 0] *= random.random(places.shape) > hiding[rows[..., 0]]
            wanted = targets[places]
            wanted[:, :REACH] = wanted[:, -REACH:] = 0
            wanted = wanted.reshape(-1, len(TAGS))[REACH:-REACH]
            network.learn(rows.reshape(-1, rows.shape[2]), wanted, RATE * (1 - epoch / epochs))
    return network
