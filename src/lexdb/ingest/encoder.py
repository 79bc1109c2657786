"""A sentence encoder as a source. Its files go into the database, so that it stays one file."""

import hashlib
from pathlib import Path

import pyarrow as pa

from lexdb.derive.encoder import Encoder
from lexdb.errors import LexdbError, needs_extra
from lexdb.ingest.source import Source, slug

# In order of preference: the 8-bit form is several times quicker, and about as accurate.
MODEL_FILES = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
TOKENIZER_FILE = "tokenizer.json"


def encoder_source(model: str) -> Source:
    """`model` is a folder, or the name of a model on the Hugging Face hub."""
    folder = Path(model).expanduser()
    tokenizer, onnx = _find(model, (TOKENIZER_FILE,)), _find(model, MODEL_FILES)
    files = {"model": onnx.read_bytes(), "tokenizer": tokenizer.read_bytes()}
    Encoder(files, model).words([["test"]])
    rows = pa.table({"name": list(files), "content": pa.array(list(files.values()), pa.large_binary())})
    name = folder.resolve().name if folder.is_dir() else model.rpartition("/")[2]
    checksum = hashlib.sha256(b"".join(files.values())).hexdigest()
    return Source(
        slug(name), "encoder", name, batches=[("encoder_files", rows)], checksum=checksum, self_named=True
    )


def _find(model: str, names: tuple[str, ...]) -> Path:
    folder = Path(model).expanduser()
    for name in names:
        path = folder / name if folder.is_dir() else _download(model, name)
        if path and path.is_file():
            return path
    raise LexdbError(
        f"--encoder {model}: found no {names[-1]} in such a folder or on the Hugging Face hub. "
        "Name an ONNX model, such as Xenova/all-MiniLM-L6-v2, and check that the hub can be reached."
    )


def _download(model: str, name: str) -> Path | None:
    with needs_extra("encoder"):
        from huggingface_hub import errors, hf_hub_download
    try:
        return Path(hf_hub_download(model, name))
    except (errors.EntryNotFoundError, errors.HfHubHTTPError, errors.HFValidationError):
        return None
