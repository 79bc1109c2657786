"""A sentence encoder as a source. Its files go into the database, so that it stays one file."""

import hashlib
from pathlib import Path

import pyarrow as pa

from lexdb.encoder.files import encoder_files
from lexdb.ingest.source import Source, slug


def encoder_source(model: str) -> Source:
    files, folder = encoder_files(model), Path(model).expanduser()
    rows = pa.table({"name": list(files), "content": pa.array(list(files.values()), pa.large_binary())})
    name = folder.resolve().name if folder.is_dir() else model.rpartition("/")[2]
    checksum = hashlib.sha256(b"".join(files.values())).hexdigest()
    return Source(
        slug(name), "encoder", name, batches=[("encoder_files", rows)], checksum=checksum, self_named=True
    )
