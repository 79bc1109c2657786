"""The graph that lexdb builds, against BERT written out in NumPy."""

import numpy as np
import onnxruntime
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import erf, softmax

from lexdb.encoder.graph import TABLE_FILE, Bert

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


def bert(weights, ids):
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
        heads = [softmax(q @ k.T / (WIDTH / HEADS) ** 0.5, 1) @ v for q, k, v in zip(*roles, strict=True)]
        x = norm(f"{layer}.attention.output", x + linear(f"{layer}.attention.output.dense", np.hstack(heads)))
        wide = linear(f"{layer}.intermediate.dense", x)
        x = norm(f"{layer}.output", x + linear(f"{layer}.output.dense", wide * (1 + erf(wide / 2**0.5)) / 2))
    return x


@given(st.integers(0, 1000), st.lists(st.integers(0, PIECES - 1), min_size=1, max_size=PIECES))
def test_it_computes_bert_with_the_changes_merged(seed, ids):
    chance, changed = np.random.default_rng(seed), "encoder.layer.0.attention.output.dense.weight"
    weights = random_weights(chance)
    change, last = chance.normal(0, 0.2, (2, WIDTH, WIDTH)).astype(np.float32)
    base, options = Bert(weights, HEADS), onnxruntime.SessionOptions()
    table = base.table.tobytes()
    options.intra_op_num_threads = 1
    options.add_external_initializers_from_files_in_memory([TABLE_FILE], [table], [len(table)])
    session = onnxruntime.InferenceSession(base.graph({changed: change}, last), options)
    [[found]] = session.run(None, {"input_ids": np.array([ids])})
    expected = bert(weights | {changed: weights[changed] + change}, ids) @ last
    assert np.linalg.norm(found - expected) < 0.08 * np.linalg.norm(expected)
