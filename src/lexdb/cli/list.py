"""lexdb list"""

import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Literal

import typer

import lexdb
from lexdb.cli.advice import on_same_database
from lexdb.cli.options import Db

if TYPE_CHECKING:
    from lexdb.store.catalogue import SourceInfo


def command(
    db: Db = None,
    format: Annotated[Literal["text", "json"], typer.Option(help="json is an array of sources.")] = "text",
) -> None:
    """Show what is loaded, with versions, licences, counts and citations."""
    sources = lexdb.open(db).sources()
    if format == "json":
        print(json.dumps([asdict(source) for source in sources], ensure_ascii=False))
    elif sources:
        print_sources(sources, {})
    else:
        typer.echo(on_same_database("Nothing is loaded. Run: lexdb ingest wordnet"), err=True)


def print_sources(sources: "list[SourceInfo]", statuses: Mapping[str, str], details: bool = False) -> None:
    from lexdb.corpus.readable import printable

    for source in sources:
        title = " ".join(filter(None, [source.label, source.version]))
        facts = ", ".join(filter(None, [source.kind, source.lang, source.license]))
        status = f"{statuses[source.source].capitalize()} " if source.source in statuses else ""
        typer.echo(f"{status}{typer.style(source.source, bold=True)}: {printable(f'{title} ({facts})')}")
        lines = [_counted(source.counts) or "empty"]
        if details and source.counts.get("aligned") == 0:
            lines.append("not aligned with other wordnets: that takes ILIs, or sense keys and WordNet 3.0")
        if details and source.skipped:
            lines.append(f"not modelled: {_counted(source.skipped)}")
        if details:
            lines += [f"{code} ({n:,}): {source.first_problems[code]}" for code, n in source.faults.items()]
        elif source.faults:
            lines.append(f"problems: {_counted(source.faults)}")
        if source.citation and not details:
            lines.append(f"citation: {' '.join(source.citation.split())}")
        for line in lines:
            typer.echo(f"  {printable(line)}")


def print_totals(sources: "list[SourceInfo]", statuses: Mapping[str, str]) -> None:
    """For too many sources to read one by one."""
    from lexdb.corpus.readable import printable
    from lexdb.store.catalogue import listed

    langs = {source.lang for source in sources if source.lang}
    done = _counted(Counter(statuses.values()))
    print(printable(f"{len(sources):,} sources in {len(langs):,} languages ({done}): {listed(statuses)}"))
    for title, part in (("", "counts"), ("not modelled: ", "skipped"), ("problems: ", "faults")):
        if totals := sum((Counter(getattr(source, part)) for source in sources), Counter[str]()):
            print(printable(f"  {title}{_counted(totals)}"))
    print(on_same_database("To see each, run: lexdb list"))


def _counted(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} {name.replace('_', ' ')}" for name, count in counts.items())
