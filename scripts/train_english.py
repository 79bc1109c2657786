"""Rebuild src/lexdb/text/english.npz, the English analyser's models, from SemCor.

    python scripts/train_english.py semcor.zip [--db FILE] [--hold-out] [-o FILE]

The database must hold WordNet 3.0 and no other English wordnet. With --hold-out, every eighth fully tagged
document is left out of training and scored.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import softmax
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

import lexdb
from lexdb.corpus.gold import read_gold
from lexdb.text.keys import word_key
from lexdb.text.multiwords import Multiwords
from lexdb.text.phrases import phrase_features, phrase_lemmas, tags_around
from lexdb.text.pos_tagger import EDGE, REACH, TAGS, PosTagger, features, windows
from lexdb.text.readings import POS_OF_UPOS
from lexdb.text.tokeniser import Split, Tokeniser
from lexdb.text.vocabulary import Vocabulary, Word

WIDTH, HIDDEN, EPOCHS, BATCH = 24, 96, 6, 256
UNKNOWN = -1  # the tag of a word inside a multiword, where SemCor does not say
SUBORDINATORS = {"although", "because", "if", "that", "though", "unless", "whereas", "whether", "while"}
DEFAULT_OUTPUT = Path(__file__).parents[1] / "src" / "lexdb" / "text" / "english.npz"

Model = dict[str, Any]


@dataclass
class Document:
    """A SemCor document, as the analyser would tokenise its text."""

    name: str
    sentences: list[str] = field(default_factory=list)
    words: dict[tuple[int, int], dict[str, Any]] = field(default_factory=dict)  # by sentence and start
    counts: Counter[Word] = field(default_factory=Counter)

    @property
    def fully_tagged(self) -> bool:
        """Half of SemCor has senses for verbs only, and a program's guesses for the rest."""
        return any(pos == "n" for _, pos in self.counts)


def read_documents(semcor: Path) -> Iterator[Document]:
    for name, rows in groupby(read_gold(semcor, None).tokens.to_pylist(), lambda row: row["doc"]):
        document = Document(name)
        for number, (_, words) in enumerate(groupby(rows, lambda row: row["sentence"])):
            text = ""
            for word in words:
                document.words[number, len(text)] = word
                text += word["text"] + " "
                if word["target"]:
                    document.counts[word_key(word["lemma"]), POS_OF_UPOS[word["upos"]]] += 1
            document.sentences.append(text)
        yield document


@contextmanager
def unseen(vocabulary: Vocabulary, document: Document) -> Iterator[None]:
    """Take a document out of WordNet's counts, which come from SemCor and would give its answers away."""
    before = {
        word: vocabulary.weight(word) for word in document.counts if word[0] in vocabulary.weights[word[1]]
    }
    for (key, pos), weight in before.items():
        vocabulary.weights[pos][key] = weight - min(int(weight), document.counts[key, pos])
    yield
    for (key, pos), weight in before.items():
        vocabulary.weights[pos][key] = weight


def gold_tags(document: Document, split: Split) -> list[int]:
    tags = []
    for form, row, start, end in zip(
        split.form, split.row.tolist(), split.start.tolist(), split.end, strict=True
    ):
        if first := (row, start) in document.words:
            word = document.words[row, start]
            word_end = start + len(word["text"])
        tag = gold_tag(split.forms[form], word, first, end == word_end)
        # Where only verbs have senses, the other tags are too often wrong about words like "up" and "only".
        tags.append(TAGS.index(tag) if tag in TAGS else UNKNOWN)
    return tags


def gold_tag(form: str, word: dict[str, Any], first: bool, last: bool) -> str | None:
    """The tag of a token that is all or part of a SemCor word."""
    upos: str = word["upos"]
    if not any(map(str.isalpha, form)):
        return "NUM" if any(map(str.isdigit, form)) else "PUNCT"
    if upos == "NOUN" and form[0].isupper() and not word["id"].__str__().endswith(".t000"):
        return "PROPN" if word["target"] else None
    if first and last:
        if upos == "ADV" and not word["lemma"] and form.lower() not in ADVERBS_WITHOUT_SENSES:
            return None
        return "SCONJ" if upos == "ADP" and form.lower() in SUBORDINATORS else upos
    if upos == "PROPN":
        return upos if form[0].isupper() else None
    return upos if (upos == "NOUN" and last) or (upos in ("VERB", "AUX") and first) else None


# SemCor calls each word of an idiom such as "in which" an adverb, so untagged adverbs are not trusted.
ADVERBS_WITHOUT_SENSES = {"n't", "not", "when", "where", "how", "why", "then", "there", "so", "also", "else"}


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
        from scipy.sparse import csr_array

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


def train_tagger(vocabulary: Vocabulary, documents: list[tuple[Document, Split]]) -> Model:
    ids: dict[str, int] = {"": 0}
    cased, lowered, tags = [], [], []
    for document, split in documents:
        padded, first = windows(split.form, split.row, len(split.forms))
        with unseen(vocabulary, document):
            for table, forms in ((cased, split.forms), (lowered, map(str.lower, split.forms))):
                rows = [
                    [ids.setdefault(name, len(ids)) for name in features(vocabulary, form)]
                    for form in [*forms, EDGE]
                ]
                table.append(np.array(rows, np.int32)[padded])
        tags.append(np.full(len(padded), UNKNOWN))
        tags[-1][first + REACH] = gold_tags(document, split)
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


def phrase_examples(
    vocabulary: Vocabulary, documents: list[tuple[Document, Split]], model: Model
) -> Iterator[tuple[list[str], bool]]:
    """Each match of a multiword, and whether SemCor's annotators took it as that word."""
    multiwords = Multiwords(vocabulary)
    for document, split in documents:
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
                        names = phrase_features(
                            vocabulary, text, (key, pos), around
                        )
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


def pack(names: list[str]) -> np.ndarray:
    return np.frombuffer("\n".join(names).encode(), np.uint8)


def report(vocabulary: Vocabulary, documents: list[tuple[Document, Split]], model: Model) -> None:
    pairs = []
    for document, split in documents:
        with unseen(vocabulary, document):
            tags = PosTagger(vocabulary, model).tag(split.forms, split.form, split.row)
        pairs += [
            (TAGS[gold], TAGS[tag])
            for gold, tag in zip(gold_tags(document, split), tags, strict=True)
            if gold >= 0
        ]
    content = [POS_OF_UPOS[gold] == POS_OF_UPOS.get(tag) for gold, tag in pairs if gold in POS_OF_UPOS]
    weights = dict(
        zip(
            model["phrase_features"].tobytes().decode().split("\n"),
            model["phrase_weights"].tolist(),
            strict=True,
        )
    )
    phrases = [
        (sum(weights.get(name, 0) for name in names) > 0, is_word)
        for names, is_word in phrase_examples(vocabulary, documents, model)
    ]
    print(f"all tags right: {np.mean([gold == tag for gold, tag in pairs]):.2%}")
    print(f"nouns, verbs, adjectives and adverbs right: {np.mean(content):.2%}")
    print(f"multiword matches judged right: {np.mean([said == gold for said, gold in phrases]):.2%}")
    print(f"multiword matches that are multiwords: {np.mean([gold for _, gold in phrases]):.2%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("semcor", type=Path)
    parser.add_argument("--db")
    parser.add_argument("--hold-out", action="store_true")
    parser.add_argument("-o", "--output", type=Path, default=DEFAULT_OUTPUT)
    arguments = parser.parse_args()
    vocabulary = Vocabulary.of(lexdb.open(arguments.db).snapshot(), "en")
    tokeniser = Tokeniser(vocabulary)
    documents = [
        (document, tokeniser.split(document.sentences)) for document in read_documents(arguments.semcor)
    ]
    held_out = [pair for pair in documents if pair[0].fully_tagged][::8] if arguments.hold_out else []
    training = [pair for pair in documents if all(pair is not other for other in held_out)]
    model = train_tagger(vocabulary, training)
    model |= train_phrases(list(phrase_examples(vocabulary, training, model)))
    np.savez_compressed(arguments.output, **model)
    if held_out:
        report(vocabulary, held_out, model)


if __name__ == "__main__":
    main()
