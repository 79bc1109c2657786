"""Readers of the sources that are not wordnets."""

from lexdb.ingest.evidence import gloss_tags, offsets, tagged, text, vectors
from lexdb.ingest.source import Format

FORMATS: list[Format] = [
    tagged.SEMCOR,
    gloss_tags.FORMAT,
    offsets.INFORMATION_CONTENT,
    offsets.PAIRS,
    tagged.RAGANATO,
    vectors.FORMAT,
    text.FORMAT,
]
