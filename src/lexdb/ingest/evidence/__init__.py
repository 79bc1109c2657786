"""Readers of the sources that are not wordnets."""

from lexdb.ingest.source import Format

FORMATS: list[Format] = []
