"""Fetch a model's files from a folder or the Hugging Face hub."""

import posixpath
from pathlib import Path

from lexdb.errors import DownloadError, InputError, needs_extra

# In order of preference: the 8-bit form is several times quicker, and about as accurate.
MODEL_FILES = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
# Weights may lie in files of their own, which are kept under this prefix and the name that the graph gives.
EXTERNAL = "external/"


def onnx_files(model: str) -> dict[str, bytes]:
    """The files of a user's own model: a folder, or a name on the hub."""
    _, tokenizer = find(model, "tokenizer.json")
    name, graph = find(model, *MODEL_FILES)
    files = {"model": graph, "tokenizer": tokenizer}
    for location in _external_files(model, graph):
        _, files[EXTERNAL + location] = find(model, posixpath.join(posixpath.dirname(name), location))
    return files


def find(model: str, *names: str, revision: str | None = None) -> tuple[str, bytes]:
    """The first of those files that the model has, and its content."""
    folder = Path(model).expanduser()
    for name in names:
        path = folder / name if folder.is_dir() else _download(model, name, revision)
        if path and path.is_file():
            return name, path.read_bytes()
    raise InputError(
        f"--encoder {model}: found no {names[-1]} there. Name an ONNX model, such as Xenova/all-MiniLM-L6-v2."
    )


def _external_files(model: str, graph: bytes) -> list[str]:
    with needs_extra("encoder"):
        import onnx
        from onnx.external_data_helper import ExternalDataInfo, uses_external_data
    try:
        parsed = onnx.load_model_from_string(graph).graph
    except Exception as error:  # protobuf's, which is onnx's dependency and not ours
        raise InputError(
            f"The encoder {model} cannot be loaded: it is not ONNX. Get a fresh copy."
        ) from error
    tensors = [*parsed.initializer, *(value.t for node in parsed.node for value in node.attribute)]
    locations = sorted({ExternalDataInfo(each).location for each in tensors if uses_external_data(each)})
    for location in locations:
        if Path(location).anchor or ".." in Path(location).parts:
            raise InputError(f"The encoder {model} names a file outside its own folder: {location}.")
    return locations


def _download(model: str, name: str, revision: str | None) -> Path | None:
    """None if the hub has the model, but not that file."""
    with needs_extra("encoder"):
        from huggingface_hub import errors, hf_hub_download
    try:
        return Path(hf_hub_download(model, name, revision=revision))
    except errors.RemoteEntryNotFoundError:
        return None
    except errors.GatedRepoError as error:
        raise DownloadError(
            f"{model} is gated. Accept its terms on the Hugging Face hub, and set HF_TOKEN to your token."
        ) from error
    except (errors.RepositoryNotFoundError, errors.HFValidationError) as error:
        raise InputError(
            f"--encoder {model}: there is no such folder, nor such a model on the Hugging Face hub. "
            "For a private model, set HF_TOKEN."
        ) from error
    except Exception as error:  # the client lets its HTTP library's errors through, and that library varies
        if isinstance(error, errors.LocalEntryNotFoundError) and _known_to_lack(model, name):
            return None
        cause = error.__cause__ if isinstance(error, errors.LocalEntryNotFoundError) else None
        reason = str(cause or error).strip().partition("\n")[0].rstrip(".")
        raise DownloadError(
            f"Could not fetch {name} of {model} from the Hugging Face hub: {reason}. Try again later."
        ) from error


def _known_to_lack(model: str, name: str) -> bool:
    """Whether the hub said so before, so that a model in the cache loads without it."""
    from huggingface_hub import _CACHED_NO_EXIST, try_to_load_from_cache

    return try_to_load_from_cache(model, name) is _CACHED_NO_EXIST
