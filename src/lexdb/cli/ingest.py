"""lexdb ingest"""

from typing import TYPE_CHECKING, Annotated

import typer

import lexdb
from lexdb.cli.list import print_sources
from lexdb.cli.options import Db, Encoding
from lexdb.cli.steps import steps

if TYPE_CHECKING:
    from lexdb.store.catalogue import Summary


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
    as_: Annotated[
        str | None, typer.Option("--as", help="The format, where the content does not say: text, for one.")
    ] = None,
    encoding: Encoding = None,
    encoder: Annotated[str | None, typer.Option(metavar="MODEL", help="Add a sentence encoder.")] = None,
    neighbours: Annotated[int, typer.Option(help="Of vectors: the nearest words to keep for each.")] = 50,
    vocabulary: Annotated[int, typer.Option(help="Of vectors: the commonest words to keep.")] = 100_000,
    column: Annotated[str, typer.Option(help="Of a table of text: the column that holds it.")] = "text",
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
            report=report,
        )
    _print_summary(summary)


def _print_summary(summary: "Summary") -> None:
    print_sources(summary.sources, summary.statuses, details=True)
    if summary.passed_over:
        print(f"In other languages, not loaded: {', '.join(summary.passed_over)}")
    if summary.ignored:
        names = sorted({name.rpartition("/")[2] for name in summary.ignored})
        more = ", ..." if len(names) > 12 else ""
        print(f"Other files, not read: {len(summary.ignored):,} ({', '.join(names[:12])}{more})")
    if any(source.problems for source in summary.sources):
        print('To see every problem, run: lexdb sql "FROM problems"')
