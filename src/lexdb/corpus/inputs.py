"""Find the inputs: files, folders, standard input and a given text."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa

from lexdb.corpus.cells import position
from lexdb.corpus.rows import Columns
from lexdb.errors import InputError, OptionError
from lexdb.files import plain_suffix

FORMATS = ("text", "html", "markdown", "jsonl", "csv", "tsv", "parquet", "conllu", "xml")
OTHER_SUFFIXES = {".ndjson": "jsonl", ".json": "jsonl", ".tab": "tsv", ".pq": "parquet"}
_BY_SUFFIX = {f".{name}": name for name in FORMATS} | OTHER_SUFFIXES
_BY_SUFFIX |= {".htm": "html", ".xhtml": "html", ".md": "markdown"}
_IN_FOLDERS = {*_BY_SUFFIX, ".txt"}


@dataclass(frozen=True)
class Input:
    name: str
    path: Path | None = None  # with neither path nor text, it is standard input
    text: str | None = None

    @property
    def size(self) -> int | None:
        """Its length in bytes, unless it is a pipe."""
        if self.text is not None:
            return len(self.text.encode())
        if self.path and self.path.is_file():
            return self.path.stat().st_size
        # Opening a dangling link, or a folder that cannot be listed, will say what is wrong.
        return 0 if self.path and (self.path.is_dir() or not self.path.exists()) else None


@dataclass(frozen=True)
class ReadOptions:
    format: str | None = None
    encoding: str | None = None
    columns: Columns = Columns()  # noqa: RUF009

    def __post_init__(self) -> None:
        if self.format and self.format not in FORMATS:
            raise OptionError(f"Unknown --input-format {self.format}. Choose from {', '.join(FORMATS)}.")

    def named_format(self, source: Input) -> str | None:
        """The one that is given, else the one that the extension names."""
        return self.format or _BY_SUFFIX.get(plain_suffix(source.name))

    def carried(self, inputs: Sequence[Input]) -> pa.Schema:
        """The types of `doc` and the kept columns in the output: the inputs' own if all agree, else text."""
        fields = zip(*map(self._types, inputs), strict=True)
        return pa.schema([same[0] if len({*same}) == 1 else (same[0].name, pa.string()) for same in fields])

    def _types(self, source: Input) -> pa.Schema:
        if source.path and source.size and self.named_format(source) == "parquet":
            import pyarrow.parquet

            with (
                suppress(pa.ArrowException, OSError, UnicodeDecodeError),  # reading it will say what is wrong
                pyarrow.parquet.ParquetFile(source.path) as file,
            ):
                names = file.schema_arrow.names
                ids = [names[position(self.columns.id or "id", names) or 0]]
                return self.columns.types(
                    file.schema_arrow, file.iter_batches(columns=ids, use_threads=False)
                )
        return self.columns.types(pa.schema([]))


def find_inputs(paths: Iterable[str | os.PathLike[str]], warn: Callable[[str], None]) -> list[Input]:
    """The files named, or under the folders named, in order."""
    inputs = []
    for path in map(Path, paths):
        if str(path) == "-":
            inputs.append(Input("stdin"))
        elif path.is_dir():
            inputs += [Input(_name(file), file) for file in _known_files(path, warn)]
        elif path.exists() or path.is_symlink():
            inputs.append(Input(_name(path), path))
        else:
            raise InputError(
                f"{_name(path)}: no such file or folder. To tag those words, pass them to --text."
            )
    return inputs


def _known_files(folder: Path, warn: Callable[[str], None]) -> list[Path]:
    files = list(_files_under(folder))
    known = [file for file in files if plain_suffix(file.name) in _IN_FOLDERS or file.is_dir()]
    if not known:
        raise InputError(
            f"{folder} has no file named *{', *'.join(sorted(_IN_FOLDERS))}. Name the files to tag."
        )
    if others := sorted({*files} - {*known}):
        warn(
            f"warning: left out {len(others):,} of the files in {folder}, "
            f"such as {others[0].name}. To tag one, name it."
        )
    return known


def _files_under(folder: Path, above: tuple[Path, ...] = ()) -> Iterator[Path]:
    try:
        paths = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except OSError:
        yield folder  # which is then a bad record like another
        return
    for path in paths:
        if not path.is_dir():
            yield path
        elif path.resolve() not in above:  # links may form a loop
            yield from _files_under(path, (*above, folder.resolve()))


def _name(path: Path) -> str:
    return os.fsencode(path).decode(errors="backslashreplace")
