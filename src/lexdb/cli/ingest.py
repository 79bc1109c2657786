"""lexdb ingest"""

import re
from typing import TYPE_CHECKING, Annotated

import typer

import lexdb
from lexdb.cli.advice import on_same_database
from lexdb.cli.list import print_sources, print_totals
from lexdb.cli.options import Db, Encoding, Reviewed
from lexdb.cli.steps import steps

if TYPE_CHECKING:
    from lexdb.store.catalogue import Summary

As = Annotated[
    str | None, typer.Option("--as", help="The format, where the content does not say: text, for one.")
]
Columns = Annotated[
    str | None, typer.Option(help="Of a wordnet's table: which is which, as in lemma=Word,definition=Gloss.")
]
_MOST_SOURCES_SHOWN = 40
_FOR_PEOPLE = re.compile(r"(licen[cs]e|readme)(\.md|\.txt)?", re.IGNORECASE)  # no one expects these to load


def command(
    sources: Annotated[
        list[str] | None,
        typer.Argument(metavar="SOURCE...", help="Files, folders, archives, URLs, or names such as wordnet."),
    ] = None,
    db: Db = None,
    lang: Annotated[
        str | None,
        typer.Option(help="The languages to pick, such as it,ro; or that of a source which states none."),
    ] = None,
    id: Annotated[str | None, typer.Option(help="A name for the source.")] = None,
    as_: As = None,
    encoding: Encoding = None,
    encoder: Annotated[
        str | None,
        typer.Option(
            metavar="MODEL",
            help="Add an encoder: english, multilingual or an ONNX model. It replaces a loaded one.",
        ),
    ] = None,
    neighbours: Annotated[int, typer.Option(help="Of vectors: the nearest words to keep for each.")] = 50,
    vocabulary: Annotated[int, typer.Option(help="Of vectors: the commonest words to keep.")] = 100_000,
    column: Annotated[str, typer.Option(help="Of a table of text: the column that holds it.")] = "text",
    columns: Columns = None,
    reviewed: Reviewed = False,
) -> None:
    """Load wordnets and other evidence into the database."""
    with steps() as report:
        summary = lexdb.open(db).ingest(
            *sources or (),
            lang=lang,
            id=id,
            as_=as_,
            encoding=encoding,
            encoder=encoder,
            neighbours=neighbours,
            vocabulary=vocabulary,
            column=column,
            columns=columns,
            reviewed=reviewed,
            report=report,
        )
    _print_summary(summary)


def _print_summary(summary: "Summary") -> None:
    from lexdb.corpus.readable import printable
    from lexdb.store.catalogue import listed

    if len(summary.sources) > _MOST_SOURCES_SHOWN:
        print_totals(summary.sources, summary.statuses)
    else:
        wordnets_first = sorted(summary.sources, key=lambda source: source.kind != "wordnet")
        print_sources(wordnets_first, summary.statuses, details=True)
    if summary.passed_over:
        print(printable(f"In other languages, not loaded: {listed(summary.passed_over)}"))
    names = [name.rpartition("/")[2] for name in summary.ignored]
    if unread := [name for name in names if not _FOR_PEOPLE.fullmatch(name)]:
        print(printable(f"Other files, not read: {len(unread):,} ({listed(set(unread))})"))
    if noted := [source for source in summary.sources if source.problems]:
        is_one = len(noted) == 1 and noted[0].kind == "wordnet"
        command = f"validate {noted[0].source}" if is_one else 'sql "FROM problems"'
        what = (
            "every problem" if any(source.faults for source in noted) else "remarks for the wordnet's editors"
        )
        print(printable(on_same_database(f"To see {what}, run: lexdb {command}")))
