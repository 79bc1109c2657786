"""The graph that lexdb builds, against BERT and MPNet written out in NumPy."""

import re

import numpy as np
import onnxruntime
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import erf, softmax

from lexdb.encoder.graph import TABLE_FILE, Bert, MPNet

WIDTH, HEADS, LAYERS, PIECES = 32, 4, 2, 50
LINEAR = {
    **dict.fromkeys(["attention.self.query", "attention.self.key", "attention.self.value"], (WIDTH, WIDTH)),
    "attention.output.dense": (WIDTH, WIDTH),
    "intermediate.dense": (2 * WIDTH, WIDTH),
    "output.dense": (WIDTH, 2 * WIDTH),
    **dict.fromkeys(["attention.output.LayerNorm", "output.LayerNorm"], (WIDTH,)),
}


def random_weights(chance):
    shapes = {f"encoder.layer.{n}.{name}": shape for n in range(LAYERS) for name, shape in LINEAR.items()}
    shapes |= {f"embeddings.{of}_embeddings": (PIECES, WIDTH) for of in ("word", "position", "token_type")}
    weights = {}
    for name, shape in (shapes | {"embeddings.LayerNorm": (WIDTH,)}).items():
        weights[f"{name}.weight"] = chance.normal(len(shape) == 1, 0.2, shape).astype(np.float32)
        weights[f"{name}.bias"] = chance.normal(0, 0.2, shape[0]).astype(np.float32)
    return weights


def as_mpnet(weights, distances):
    """The same network under MPNet's names, with a bias for each class of distance."""
    names = dict(zip(Bert.ATTENTION, MPNet.ATTENTION, strict=True))
    pattern = re.compile(rf"(?<=attention\.)({'|'.join(names)})")
    renamed = {pattern.sub(lambda old: names[old[0]], name): each for name, each in weights.items()}
    places = (
        weights["embeddings.position_embeddings.weight"]
        + weights["embeddings.token_type_embeddings.weight"][0]
    )
    renamed["embeddings.position_embeddings.weight"] = np.pad(places, [(2, 0), (0, 0)])
    return renamed | {"encoder.relative_attention_bias.weight": distances}


def distance_class(ahead):
    far = min(8 + int(2 * np.log2(max(abs(ahead), 8) / 8)), 15)
    return 16 * (ahead > 0) + (abs(ahead) if abs(ahead) < 8 else far)


def run(base, texts, *changes):
    options, table = onnxruntime.SessionOptions(), base.table.tobytes()
    options.intra_op_num_threads = 1
    options.add_external_initializers_from_files_in_memory([TABLE_FILE], [table], [len(table)])
    session = onnxruntime.InferenceSession(base.graph(*changes or [{}]), options)
    return session.run(None, {"input_ids": np.array(texts)})[0]


def is_near(found, expected):
    return np.linalg.norm(found - expected) < 0.08 * np.linalg.norm(expected)


def bert(weights, ids, biases=(0,) * HEADS):
    def linear(name, x):
        return x @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def norm(name, x):
        x = (x - x.mean(1, keepdims=True)) / x.std(1, keepdims=True)
        return x * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    rows = {"word": ids, "position": slice(len(ids)), "token_type": 0}
    x = norm("embeddings", sum(weights[f"embeddings.{of}_embeddings.weight"][at] for of, at in rows.items()))
    for layer in (f"encoder.layer.{n}" for n in range(LAYERS)):
        roles = (
            np.hsplit(linear(f"{layer}.attention.self.{r}", x), HEADS) for r in ("query", "key", "value")
        )
        heads = [
            softmax(q @ k.T / (WIDTH / HEADS) ** 0.5 + bias, 1) @ v
            for q, k, v, bias in zip(*roles, biases, strict=True)
        ]
        x = norm(f"{layer}.attention.output", x + linear(f"{layer}.attention.output.dense", np.hstack(heads)))
        wide = linear(f"{layer}.intermediate.dense", x)
        x = norm(f"{layer}.output", x + linear(f"{layer}.output.dense", wide * (1 + erf(wide / 2**0.5)) / 2))
    return x


seeds, texts = st.integers(0, 1000), st.lists(st.integers(0, PIECES - 1), min_size=1, max_size=PIECES)


@given(seeds, texts)
def test_it_computes_bert_with_the_changes_merged(seed, ids):
    chance, changed = np.random.default_rng(seed), "encoder.layer.0.attention.output.dense.weight"
    weights = random_weights(chance)
    change, last = chance.normal(0, 0.2, (2, WIDTH, WIDTH)).astype(np.float32)
    [found] = run(Bert(weights, HEADS), [ids], {changed: change}, last)
    assert is_near(found, bert(weights | {changed: weights[changed] + change}, ids) @ last)


@given(seeds, st.permutations(range(PIECES)))
def test_it_computes_mpnet(seed, ids):
    chance = np.random.default_rng(seed)
    weights, distances = random_weights(chance), chance.normal(0, 2, (32, HEADS)).astype(np.float32)
    classes = [[distance_class(other - own) for other in range(PIECES)] for own in range(PIECES)]
    [found] = run(MPNet(as_mpnet(weights, distances), HEADS), [ids])
    assert is_near(found, bert(weights, ids, distances.T[:, classes]))


@given(seeds, texts)
def test_a_text_has_the_same_vectors_beside_others(seed, ids):
    chance = np.random.default_rng(seed)
    base = Bert(random_weights(chance), HEADS)
    assert (run(base, [ids, *chance.integers(PIECES, size=(3, len(ids)))])[0] == run(base, [ids])[0]).all()
