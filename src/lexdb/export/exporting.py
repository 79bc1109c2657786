"""Choose the writer by the file's name, and say what the file lacks."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import batched
from pathlib import Path

from xopen import xopen

from lexdb.collector import collector_paused
from lexdb.errors import OptionError
from lexdb.export.lmf import write_lmf
from lexdb.export.rows import write_tab, write_table
from lexdb.export.wordnet import Wordnet
from lexdb.files import COMPRESSED, plain_suffix, replacing
from lexdb.ingest.words import Attributes
from lexdb.store.sql import Connection

SEPARATORS = {".csv": ",", ".tsv": "\t"}


@collector_paused()
def export(
    cursor: Connection, lexicon: str, path: Path, metadata: Attributes, warn: Callable[[str], None]
) -> None:
    suffix = plain_suffix(path.name)
    if suffix not in (".xml", ".tab", *SEPARATORS):
        raise OptionError(
            f"{path.name} names no format. End it in .xml for WN-LMF, .tab for a tab file, or .csv or .tsv "
            f"for a table, and then in one of {', '.join(COMPRESSED)} to compress it."
        )
    wordnets = [wordnet := Wordnet(cursor, lexicon)]
    if path.resolve().as_posix() == wordnet.origin:
        raise OptionError(f"{path} is the file that {lexicon} was read from. Name another with -o.")
    if suffix == ".xml":
        for each in wordnets:
            wordnets += [Wordnet(cursor, id) for id in sorted(each.needs - {other.id for other in wordnets})]
        text = write_lmf(wordnets, metadata)
    else:
        text = write_tab(wordnet, metadata) if suffix == ".tab" else write_table(wordnet, SEPARATORS[suffix])
    _write(path, text)
    for warning in _warnings(cursor, wordnets, metadata if suffix == ".xml" else None):
        warn(warning)


def _write(path: Path, text: Iterator[str]) -> None:
    compression = path.suffix[1:].lower() if path.suffix.lower() in COMPRESSED else None
    with replacing(path) as file:
        # xopen closes a plain file that it is given.
        stream = xopen(file, "wb", format=compression, threads=0) if compression else file
        for pieces in batched(text, 1000, strict=False):
            stream.write("".join(pieces).encode())
        if compression:
            stream.close()


def _warnings(cursor: Connection, wordnets: list[Wordnet], metadata: Attributes | None) -> Iterator[str]:
    wordnet, *others = wordnets
    if not wordnet.is_whole:
        yield (
            f"{wordnet.id} was loaded by an older lexdb, which did not keep pronunciations, tags, "
            f"metadata or exact spellings. To have them, ingest {wordnet.origin} again."
        )
    if others:
        yield f"The file also has {', '.join(other.id for other in others)}, whose synsets {wordnet.id} uses."
    if left_out := sum((each.left_out for each in wordnets), Counter[str]()):
        yield f"Not in the file: {', '.join(f'{count:,} {what}' for what, count in left_out.items())}."
    if metadata is not None:
        stated = wordnet.attributes | {"license": wordnet.metadata["license"]} | metadata
        if lacking := [f"--{name}" for name in ("license", "email") if not stated.get(name)]:
            yield f"Before you publish it, state {' and '.join(lacking)}, which WN-LMF asks for."
    query = "SELECT count(*) FROM problems WHERE source = ? AND severity = 'error'"
    [(errors,)] = cursor.execute(query, [wordnet.id]).fetchall()
    if errors:
        yield f"Errors in {wordnet.id}: {errors:,}. To see them, run: lexdb validate {wordnet.id}"
