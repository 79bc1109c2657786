"""lexdb's own encoders: what we trained, put together with a base model from its makers."""

import hashlib
import io
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexdb.encoder.files import EXTERNAL, find
from lexdb.errors import DownloadError, InputError, needs_extra
from lexdb.store.matrices import Matrix


class Shipped(NamedTuple):
    base: str  # its name on the hub
    revision: str
    checksums: dict[str, str]  # SHA-256, by file
    lang: str | None  # the only language that it reads, if it is not multilingual
    architecture: str = "Bert"  # its class in graph.py
    heads: int = 12


# Each has a folder in trained/.
SHIPPED = {
    "english": Shipped(
        "sentence-transformers/all-MiniLM-L6-v2",
        "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
        {
            "tokenizer.json": "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
            "model.safetensors": "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
        },
        "en",
    ),
    "english-large": Shipped(
        "sentence-transformers/all-mpnet-base-v2",
        "e8c3b32edf5434bc2275fc9bab85f82640a19130",
        {
            "tokenizer.json": "b8be2c30ba5dd723a6d5ee26d013da103d5408d92ddcb23747622f9e48f1d842",
            "model.safetensors": "78c0197b6159d92658e319bc1d72e4c73a9a03dd03815e70e555c5ef05615658",
        },
        "en",
        "MPNet",
    ),
    "multilingual": Shipped(
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
        {
            "tokenizer.json": "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
            "model.safetensors": "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
        },
        None,
    ),
}
LICENCE = "CC BY-SA 4.0, on a base model under Apache 2.0"
HEAD = ("centre", "sense_map", "supersenses", "supersense_names", "readings", "readings_bias")


def shipped_files(name: str, folder: str = "") -> dict[str, bytes]:
    """The files that a database keeps. The base model comes from `folder`, or else from the hub."""
    with needs_extra("encoder"):
        from safetensors.numpy import load

        from lexdb.encoder import graph

    tokenizer = _base_file(name, folder, "tokenizer.json")
    architecture: type[graph.Bert] = getattr(graph, SHIPPED[name].architecture)
    base = architecture(load(_base_file(name, folder, "model.safetensors")), SHIPPED[name].heads)
    trained = files("lexdb.encoder") / "trained" / name
    learnt = np.load(io.BytesIO((trained / "learnt.npz").read_bytes()))
    adapted = [key.removesuffix(".up") for key in learnt if key.endswith(".up")]
    changes = {
        f"{each}.weight": _exact_product(*(learnt[f"{each}.{part}"] for part in ("up", "scale", "down")))
        for each in adapted
    }
    head = io.BytesIO()
    np.savez(head, **{key: learnt[key] for key in HEAD})
    return {
        "model": base.graph(changes, learnt["word_map"].astype(np.float32)),
        "gloss model": base.graph({}),
        EXTERNAL + graph.TABLE_FILE: base.table.tobytes(),
        "tokenizer": tokenizer,
        "head": head.getvalue(),
        "weights": (trained / "weights.json").read_bytes(),
    }


def _exact_product(up: NDArray[np.int8], scale: Matrix, down: NDArray[np.int8]) -> Matrix:
    """In double precision, so that every machine rounds to the same graph."""
    return np.asarray(up * scale.astype(np.float64) @ down.astype(np.float64), np.float32)


def _base_file(name: str, folder: str, file: str) -> bytes:
    base, revision, checksums, *_ = SHIPPED[name]
    advice = (
        f"Without the hub, put {' and '.join(checksums)} of {base} in a folder, and name it: {name}=FOLDER"
    )
    if folder and not (Path(folder).expanduser() / file).is_file():
        raise InputError(f"{folder} has no {file}. The encoder {name} needs that of {base}.")
    try:
        _, content = find(folder or base, file, revision=revision)
    except (DownloadError, InputError) as error:
        raise DownloadError(f"{error.message} {advice}") from error
    if hashlib.sha256(content).hexdigest() != checksums[file]:
        raise InputError(
            f"{file} of {folder or base} is not the one that {name} was trained on: its checksum differs. "
            f"Get a fresh copy of {base}, at revision {revision}."
        )
    return content
