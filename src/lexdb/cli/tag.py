"""lexdb tag"""

import logging
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NoReturn

from typer import Argument, Option

import lexdb
from lexdb.cli.options import Db, Encoding, Lang, with_tagging_options
from lexdb.cli.process import prepare_for_batches

if TYPE_CHECKING:
    from lexdb.batch.output import Progress


@with_tagging_options()
def command(
    inputs: Annotated[
        list[Path] | None, Argument(help="Files or folders. Default, or -: standard input.")
    ] = None,
    text: Annotated[str | None, Option("--text", help="Tag this text.")] = None,
    db: Db = None,
    lang: Lang = None,
    output: Annotated[
        Path | None,
        Option("--output", "-o", help="Write to this file, compressed if it ends in .gz, .bz2, .xz or .zst."),
    ] = None,
    format: Annotated[
        str | None,
        Option(
            help="table, jsonl, conllu, tsv, csv, parquet, key or review. "
            "Default: by the extension of -o, else table on a terminal, else jsonl."
        ),
    ] = None,
    input_format: Annotated[
        str | None,
        Option(
            help="text, html, markdown, jsonl, csv, tsv, parquet, conllu or xml. "
            "Default: by extension, else by content."
        ),
    ] = None,
    encoding: Encoding = None,
    column: Annotated[str, Option(help="The column or field that holds the text.")] = "text",
    id_column: Annotated[
        str | None, Option(help="The one that names each row. Default: id, if there is one.")
    ] = None,
    keep: Annotated[
        list[str] | None,
        Option(metavar="COLUMN", help="Carry a column to the output. Repeat it, or use commas."),
    ] = None,
    workers: Annotated[
        int | None, Option(min=1, metavar="N", help="Processes to use. Default: one per core.")
    ] = None,
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Run on this Dask cluster.")] = None,
    batch_words: Annotated[
        int | None, Option(min=1, metavar="N", help="Words per batch, roughly. Fewer need less memory.")
    ] = None,
    resume: Annotated[bool, Option("--resume", help="Continue a run to -o that was stopped.")] = False,
    skip_errors: Annotated[
        bool, Option("--skip-errors", help="List bad records and go on without them.")
    ] = False,
    **options: Any,
) -> None:
    """Give each word of a text or corpus its sense."""
    prepare_for_batches()
    done = run_over_files(
        lexdb.open(db, threads=1).tag_files,
        inputs,
        text=text,
        output=output,
        format=format,
        lang=lang,
        input_format=input_format,
        encoding=encoding,
        column=column,
        id_column=id_column,
        keep=keep,
        workers=workers,
        scheduler=scheduler,
        batch_words=batch_words,
        resume=resume,
        skip_errors=skip_errors,
        **options,
    )
    output = None if str(output) == "-" else output
    if output:
        say(f"Tagged {done.tagged:,} of {done.tokens:,} tokens, and wrote {output}.")
    if output or done.empty or done.skipped:
        say(
            f"Records read: {done.records:,}, tagged: {done.records_tagged:,}, "
            f"empty: {done.empty:,}, skipped: {done.skipped:,}."
        )


def run_over_files(
    call: Callable[..., Any], inputs: list[Path] | None, output: Any, keep: list[str] | None, **options: Any
) -> "Progress":
    """Call `tag_files`, or one like it, as a command does: with a progress bar, and ready to be stopped."""
    if not inputs and options["text"] is None:
        if sys.stdin.isatty():
            raise lexdb.OptionError(
                'Name files to tag, pipe text in, or try: lexdb tag --text "He sat on the bank."'
            )
        inputs = [Path("-")]
    output = None if str(output) == "-" else output
    if options["scheduler"]:  # a lost cluster is one error, and not pages of Dask's log
        logging.disable(logging.ERROR)
    try:
        with _progress_bar(sys.stderr.isatty() and (output is not None or not sys.stdout.isatty())) as report:
            done: Progress = call(
                *inputs or (),
                output=output or sys.stdout.buffer,
                keep=[name.strip() for names in keep or () for name in names.split(",")],
                report=report,
                warn=say,
                **options,
            )
    except BrokenPipeError:  # the reader has all that it wants
        _exit_now(0)
    except KeyboardInterrupt:
        say("Stopped." + (" To continue, run it again with --resume." if isinstance(output, Path) else ""))
        _exit_now(130)
    return done


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def _exit_now(status: int) -> NoReturn:
    """Do not wait for the workers, which end when this process does."""
    os._exit(status)


@contextmanager
def _progress_bar(shown: bool) -> Iterator[Callable[["Progress"], None]]:
    if not shown:
        yield lambda _: None
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        "{task.description}",
        progress.TimeRemainingColumn(),
    )
    # Without a refresh thread, so that workers can be forked.
    bar = progress.Progress(
        *columns, console=Console(stderr=True), auto_refresh=False, transient=True, redirect_stdout=False
    )
    task = bar.add_task("starting", total=None)
    started: list[tuple[float, int]] = []  # when, and with how many tokens from before --resume

    def report(done: "Progress") -> None:
        description = f"{done.tokens:,} tokens"
        if started:
            ((since, before),) = started
            description += f", {(done.tokens - before) / (time.perf_counter() - since):,.0f} a second"
        else:
            started.append((time.perf_counter(), done.tokens))
        bar.update(task, completed=done.bytes_read, total=done.bytes_to_read, description=description)
        bar.refresh()

    with bar:
        yield report
