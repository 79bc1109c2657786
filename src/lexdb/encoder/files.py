"""Find an encoder's files, in a folder or on the Hugging Face hub."""

from pathlib import Path

from lexdb.encoder.model import Encoder
from lexdb.errors import LexdbError, needs_extra

# In order of preference: the 8-bit form is several times quicker, and about as accurate.
MODEL_FILES = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
TOKENIZER_FILE = "tokenizer.json"


def encoder_files(model: str) -> dict[str, bytes]:
    """`model` is a folder, or the name of a model on the Hugging Face hub."""
    tokenizer, onnx = _find(model, (TOKENIZER_FILE,)), _find(model, MODEL_FILES)
    files = {"model": onnx.read_bytes(), "tokenizer": tokenizer.read_bytes()}
    Encoder(files, model).words([["test"]])
    return files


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
