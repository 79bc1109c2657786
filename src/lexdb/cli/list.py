"""lexdb list"""

import json
from collections.abc import Mapping
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Literal

import typer

import lexdb
from lexdb.cli.options import Db

if TYPE_CHECKING:
    from lexdb.store.catalogue import SourceInfo


def command(
    db: Db = None,
    format: Annotated[Literal["text", "json"], typer.Option(help="json is an array of sources.")] = "text",
) -> None:
    """Show what is loaded, with versions, licences and counts."""
    sources = lexdb.open(db).sources()
    if format == "json":
        print(json.dumps([asdict(source) for source in sources], ensure_ascii=False))
    elif sources:
        print_sources(sources, {})
    else:
        typer.echo("Nothing is loaded. Run: lexdb ingest wordnet", err=True)


def print_sources(sources: "list[SourceInfo]", statuses: Mapping[str, str], details: bool = False) -> None:
    for source in sources:
        title = " ".join(filter(None, [source.label, source.version]))
        facts = ", ".join(filter(None, [source.kind, source.lang, source.license]))
        status = f"{statuses[source.source].capitalize()} " if source.source in statuses else ""
        typer.echo(f"{status}{typer.style(source.source, bold=True)}: {_printable(f'{title} ({facts})')}")
        lines = [_counted(source.counts) or "empty"]
        if details and source.skipped:
            lines.append(f"not modelled: {_counted(source.skipped)}")
        if details:
            lines += [f"{code} ({n:,}): {source.first_problems[code]}" for code, n in source.problems.items()]
        elif source.problems:
            lines.append(f"problems: {_counted(source.problems)}")
        for line in lines:
            typer.echo(f"  {_printable(line)}")


def _counted(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} {name.replace('_', ' ')}" for name, count in counts.items())


def _printable(text: str) -> str:
    """A source's own words must not steer the terminal."""
    return "".join(
        " " if character < " " or "\x7f" <= character <= "\x9f" else character for character in text
    )
