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
LICENCE = "MIT, on a base model under Apache 2.0"
HEAD = ("centre", "sense_map", "supersenses", "supersense_names")


def shipped_files(name: str, folder: str = "") -> dict[str, bytes]:
    """The files that a database keeps. The base model comes from `folder`, or else from the hub."""
    with needs_extra("encoder"):
        from safetensors.numpy import load

        from lexdb.encoder.graph import TABLE_FILE, Bert

    tokenizer = _base_file(name, folder, "tokenizer.json")
    base = Bert(load(_base_file(name, folder, "model.safetensors")), SHIPPED[name].heads)
    trained = files("lexdb.encoder") / "trained" / name
    learnt = np.load(io.BytesIO((trained / "learnt.npz").read_bytes()))
    adapted = [key.removesuffix(".up") for key in learnt if key.endswith(".up")]
    changes = {
        f"{each}.weight": _exact_product(learnt[f"{each}.up"], learnt[f"{each}.down"]) for each in adapted
    }
    head = io.BytesIO()
    np.savez(head, **{key: learnt[key] for key in HEAD})
    return {
        "model": base.graph(changes, learnt["word_map"].astype(np.float32)),
        "gloss model": base.graph({}),
        EXTERNAL + TABLE_FILE: base.table.tobytes(),
        "tokenizer": tokenizer,
        "head": head.getvalue(),
        "weights": (trained / "weights.json").read_bytes(),
    }


def _exact_product(up: NDArray[np.float16], down: NDArray[np.float16]) -> Matrix:
    """In double precision, so that every machine rounds to the same graph."""
    return (up.astype(np.float64) @ down.astype(np.float64)).astype(np.float32)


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
