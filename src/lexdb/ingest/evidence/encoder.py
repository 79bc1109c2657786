"""A sentence encoder as a source. Its files go into the database, so that it stays one file."""

import hashlib
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa

from lexdb.encoder.files import onnx_files
from lexdb.encoder.model import Encoder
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
    files, folder = onnx_files(model), Path(model).expanduser()
    Encoder(files, model).words([["test"]])
    rows = pa.table({"name": list(files), "content": pa.array(list(files.values()), pa.large_binary())})
    name = folder.resolve().name if folder.is_dir() else model.rpartition("/")[2]
    checksum = hashlib.sha256(b"".join(files.values())).hexdigest()
    return Source(
        slug(name), "encoder", name, batches=[("encoder_files", rows)], checksum=checksum, self_named=True
    )
