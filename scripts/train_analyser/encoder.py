"""A vector for each word piece, from the lower layers of a multilingual encoder. They are kept on disk."""

import hashlib
from functools import cache
from pathlib import Path

import numpy as np

NAME, REVISION = "FacebookAI/xlm-roberta-base", "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089"
LAYERS = 6  # the higher ones know no more about parts of speech, and would double the time
BATCH_PIECES, MAX_PIECES = 1024, 256


def pieces(texts: list[str], folder: Path) -> tuple[np.ndarray, np.ndarray]:
    """Each piece's text number, start and end, in reading order; and its vector."""
    name = hashlib.sha256("\n".join([NAME, str(LAYERS), *texts]).encode()).hexdigest()[:16]
    places, vectors = folder / f"{name}.places.npy", folder / f"{name}.vectors.npy"
    if not places.exists():
        folder.mkdir(parents=True, exist_ok=True)
        found = _encode(texts)
        np.save(vectors, found[1])
        np.save(places, found[0])
    return np.load(places), np.load(vectors, mmap_mode="r")


@cache
def _load():
    import torch
    from transformers import AutoModel, AutoTokenizer

    options = {"num_hidden_layers": LAYERS, "add_pooling_layer": False, "attn_implementation": "eager"}
    model = AutoModel.from_pretrained(NAME, revision=REVISION, dtype=torch.bfloat16, **options)
    return AutoTokenizer.from_pretrained(NAME, revision=REVISION), model.eval()


def _encode(texts: list[str]) -> tuple[np.ndarray, np.ndarray]:
    import torch

    tokeniser, model = _load()
    split = tokeniser(texts, truncation=True, max_length=MAX_PIECES, return_offsets_mapping=True)
    ids = split["input_ids"]
    lengths = np.array([len(each) for each in ids])
    vectors = [None] * len(texts)
    for length in np.unique(lengths):  # texts of one length need no padding
        rows = np.flatnonzero(lengths == length)
        for batch in np.array_split(rows, -(-len(rows) * length // BATCH_PIECES)):
            with torch.inference_mode():
                hidden = model(torch.tensor([ids[row] for row in batch])).last_hidden_state
            for row, found in zip(batch, hidden[:, 1:-1].half().numpy(), strict=True):
                vectors[row] = found
    places = [(row, *span) for row, spans in enumerate(split["offset_mapping"]) for span in spans[1:-1]]
    return np.array(places, np.int32), np.concatenate(vectors)
