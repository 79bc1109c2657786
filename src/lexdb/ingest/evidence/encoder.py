"""A sentence encoder as a source. Its files go into the database, so that it stays one file."""

import hashlib
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa

from lexdb.encoder.files import onnx_files
from lexdb.encoder.model import Encoder
from lexdb.encoder.shipped import LICENCE, SHIPPED, shipped_files
from lexdb.errors import DownloadError, InputError
from lexdb.ingest.source import Source, slug
from lexdb.store.catalogue import delete_source

if TYPE_CHECKING:
    from lexdb.ingest.loading import Loader


def add_encoder(loader: "Loader", model: str) -> None:
    """A database holds one encoder, so this one takes the place of any other."""
    loader.report(f"Opening {model}")
    source = encoder_source(model)
    name = loader.request.id or source.id
    query = "SELECT source FROM stored.sources WHERE kind = 'encoder' AND (source, checksum) != (?, ?)"
    for (loaded,) in loader.connection.execute(query, [name, source.checksum]).fetchall():
        delete_source(loader.connection, loaded)
        loader.statuses[name] = "replaced"
    loader.add(source, "onnx", model, model)


def encoder_source(model: str) -> Source:
    """`model` is one of ours, perhaps with `=` and its base model's folder, or else the user's own."""
    name, _, base_folder = model.partition("=")
    if shipped := SHIPPED.get(name := name.lower()):
        files = shipped_files(name, base_folder)
        source = Source(name, "encoder", f"{name}, on {shipped.base}", shipped.lang, license=LICENCE)
    else:
        files, folder = _own_files(model), Path(model).expanduser()
        name = folder.resolve().name if folder.is_dir() else model.rpartition("/")[2]
        source = Source(slug(name), "encoder", name)
    Encoder(files, model).words([["test"]])
    rows = pa.table({"name": list(files), "content": pa.array(list(files.values()), pa.large_binary())})
    checksum = hashlib.sha256(b"".join(files.values())).hexdigest()
    return replace(source, batches=[("encoder_files", rows)], checksum=checksum)


def _own_files(model: str) -> dict[str, bytes]:
    try:
        return onnx_files(model)
    except (DownloadError, InputError) as error:
        if "/" in model or Path(model).is_dir():
            raise
        raise type(error)(f"{error.message} lexdb's own encoders are: {', '.join(SHIPPED)}.") from error
