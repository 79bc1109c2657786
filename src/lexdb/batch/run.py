"""One run over files: read, tag on some workers, and write."""

import hashlib
import os
import shutil
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import IO, Any

import pyarrow as pa

from lexdb.batch import output
from lexdb.batch.cutting import Cutter
from lexdb.batch.job import FileVersion, Job, Results
from lexdb.batch.output import Progress, Sink
from lexdb.batch.pool import available_cores, run_here
from lexdb.corpus.inputs import OTHER_SUFFIXES, Input, ReadOptions
from lexdb.corpus.layout import FORMATS, Layout
from lexdb.corpus.review import RIVALS
from lexdb.errors import InputError, OptionError
from lexdb.files import COMPRESSED, plain_suffix
from lexdb.store.built import Built
from lexdb.store.snapshot import Snapshot
from lexdb.tagging.pipeline import BATCH_WORDS, Pipeline, Task
from lexdb.wsd.options import Options

# An encoder takes seconds over these, so even a short text is worth sharing among the workers.
ENCODED_BATCH_WORDS = 8_000
FEW_TOKENS = 20  # may well have no sense among them
Warn = Callable[[str], None]


def job_for(
    target: Path | IO[bytes], format: str | None, options: Options, carried: pa.Schema, skip_errors: bool
) -> Job:
    """A job that writes what `format` says, else the target's extension, else what suits the target."""
    name = target.name if isinstance(target, Path) else ""
    terminal = not isinstance(target, Path) and target.isatty()
    format = (format or _named_format(name) or ("table" if terminal else "jsonl")).lower()
    suffix = Path(name).suffix.lower()
    if format == "parquet" and (terminal or suffix in COMPRESSED):
        raise OptionError("Parquet is binary and compresses itself. Write it with: -o FILE.parquet")
    if format == "review":
        if suffix in COMPRESSED:
            raise OptionError(
                "A review sheet is for a spreadsheet, so it is not compressed. Use -o FILE.csv."
            )
        options = replace(options, definitions=True, top=options.top if options.top > 1 else RIVALS)
    layout = Layout(format, carried, options.requested)
    if format == "table":
        options = replace(options, definitions=True)
    if format == "table" and terminal:
        layout = replace(
            layout, width=shutil.get_terminal_size().columns, colour=not os.environ.get("NO_COLOR")
        )
    return Job(options, layout, suffix[1:] if suffix in COMPRESSED else None, skip_errors)


def _named_format(name: str) -> str | None:
    suffix = plain_suffix(name)
    format = (
        "key" if suffix == ".txt" and ".key.txt" in name.lower() else OTHER_SUFFIXES.get(suffix, suffix[1:])
    )
    if format and format not in FORMATS:
        raise OptionError(
            f"{name}: lexdb writes no {suffix} files. "
            f"Use the extension of a format, or name one with --format: {', '.join(FORMATS)}."
        )
    return format


@dataclass(frozen=True)
class Run:
    snapshot: Snapshot
    threads: int | None  # that it was opened with
    lang: str | None
    inputs: list[Input]
    reading: ReadOptions
    batch_words: int | None
    job: Job

    def write(
        self,
        target: Path | IO[bytes],
        resume: bool,
        workers: int | None,
        scheduler: str | None,
        report: Callable[[Progress], None],
        warn: Warn,
    ) -> Progress:
        with self._sink(target, resume) as sink:
            results = self._results(sink.progress.batches, workers, scheduler, warn)
            report(sink.progress)
            with closing(results):
                for result in results:
                    for problem in result.skipped:
                        warn(f"skipped: {problem}")
                    sink.add(result)
                    report(sink.progress)
            if sink.progress.skipped and not sink.progress.tokens:
                raise InputError("Every record was bad, so there is nothing to tag.")
        if self.job.tags_all and sink.progress.tokens > FEW_TOKENS and not sink.progress.tagged:
            warn("warning: no word got a sense. Check the language, and that XML marks words as <instance>.")
        return sink.progress

    def _results(self, done: int, workers: int | None, scheduler: str | None, warn: Warn) -> Results:
        """Those of the batches after the first `done`."""
        pipeline = Pipeline(self.snapshot, self.job.options, self.lang, warn, eager=not scheduler)

        def checked(task: Task) -> Task:
            pipeline.engine(task.lang)  # which says, once, what the database lacks for this language
            return task

        cutter = Cutter(pipeline, self.reading, self.job.skip_errors)
        usual = ENCODED_BATCH_WORDS if Built.of(self.snapshot).has("encoded", "en") else BATCH_WORDS
        tasks = map(checked, islice(cutter.tasks(self.inputs, self.batch_words or usual), done, None))
        if not scheduler:
            return run_here(self.job, self.snapshot, tasks, workers or available_cores(), self.threads)
        from lexdb.batch.cluster import run_on_cluster

        return run_on_cluster(self.job, FileVersion.of(self.snapshot.path), tasks, scheduler)

    def _sink(self, target: Path | IO[bytes], resume: bool) -> AbstractContextManager[Sink]:
        sizes = [source.size for source in self.inputs]
        start = Progress(bytes_to_read=None if None in sizes else sum(filter(None, sizes)))
        is_file = isinstance(target, Path) and (target.is_file() or not target.exists())
        if resume and (None in sizes or not is_file):
            raise OptionError("--resume needs files to read and a file to write (-o), not pipes.")
        if not isinstance(target, Path):
            self._refuse_to_read("The output", [target])
            return output.to_stream(target, self.job, start)
        if target.is_dir() or not target.parent.is_dir():
            raise OptionError(f"-o {target}: name a file in a folder that exists.")
        self._refuse_to_read(f"-o {target}", [target, output.partial_path(target.resolve())])
        if is_file:
            return output.to_file(target.resolve(), self.job, start, self._identity(), resume)
        return self._to_device(target, start)

    @contextmanager
    def _to_device(self, path: Path, start: Progress) -> Iterator[Sink]:
        with path.open("wb") as stream, output.to_stream(stream, self.job, start) as sink:
            yield sink

    def _refuse_to_read(self, name: str, written: Iterable[Path | IO[bytes]]) -> None:
        read = [source.path or sys.stdin for source in self.inputs if source.text is None]
        ours = set(_files(written))
        if ours and not ours.isdisjoint(_files([self.snapshot.path, self.job.options.weights, *read])):
            raise OptionError(f"{name} is a file that this run reads. Write to another place.")

    def _identity(self) -> dict[str, str]:
        """What decides the output. Files are known by their path, size and time of change."""
        from importlib.metadata import version

        weights = self.job.options.weights
        parts = {
            "the input": [
                (each, each.path and each.size and FileVersion.of(each.path)) for each in self.inputs
            ],
            "the options": (
                (self.lang, self.reading, self.batch_words),
                replace(self.job, skip_errors=False),
                weights and FileVersion.of(weights),
            ),
            "the database": FileVersion.of(self.snapshot.path),
            "lexdb's version": version("lexdb"),
        }
        return {name: hashlib.sha256(ascii(part).encode()).hexdigest() for name, part in parts.items()}


def _files(places: Iterable[Path | IO[Any] | None]) -> Iterator[tuple[int, int]]:
    """The device and inode of each that is a regular file, by whatever link or redirection."""
    for place in filter(None, places):
        with suppress(OSError):  # no such file yet, or a stream in memory
            status = place.stat() if isinstance(place, Path) else os.fstat(place.fileno())
            if stat.S_ISREG(status.st_mode):
                yield status.st_dev, status.st_ino
