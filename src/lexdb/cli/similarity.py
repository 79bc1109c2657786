"""lexdb similarity"""

import sys
from pathlib import Path
from typing import Annotated

import typer

import lexdb
from lexdb.cli.options import Db, Encoding


def command(
    a: Annotated[str | None, typer.Argument(help="A sense name such as dog.n.01, or a word.")] = None,
    b: Annotated[str | None, typer.Argument(help="Another. Of words, the closest senses count.")] = None,
    db: Db = None,
    measure: Annotated[str, typer.Option(help="path, lch, wup, res, jcn, lin or lesk.")] = "path",
    pairs: Annotated[
        Path | None, typer.Option(help="A CSV or TSV file, or -, whose first two columns are pairs to score.")
    ] = None,
    lang: Annotated[str | None, typer.Option(help="The words' language, or one for each: it,en.")] = None,
    pos: Annotated[str | None, typer.Option(help="The words' part of speech: n, v, a or r.")] = None,
    lexicon: Annotated[
        str | None, typer.Option(help="The wordnet whose hierarchy counts. Default: that of the senses.")
    ] = None,
    ic: Annotated[
        str | None, typer.Option(help="The source of information content. Default: SemCor's.")
    ] = None,
    encoding: Encoding = None,
    format: Annotated[
        str | None,
        typer.Option(help="table, csv, tsv, json, jsonl or parquet. Default for one pair: its score."),
    ] = None,
) -> None:
    """Measure how alike two senses or words are, in any languages."""
    if (a or b) if pairs else not (a and b):
        raise lexdb.OptionError(
            "Give either two senses or --pairs FILE, as in: lexdb similarity dog.n.01 cat.n.01"
        )
    database = lexdb.open(db)
    if pairs or format:
        from lexdb.explore.pairs import read_pairs

        asked = read_pairs(pairs, encoding) if pairs else [(str(a), str(b))]
        scores = database.similarity_many(asked, measure, lang, pos, ic, not pairs, lexicon)
        scores.write(sys.stdout.buffer, format or "table")
        if unscored := scores["score"].count(None):
            typer.echo(f"warning: {unscored:,} of {len(scores):,} pairs have no score.", err=True)
        return
    score, *concepts = database.closest(str(a), str(b), measure, lang, pos, ic, lexicon)
    senses = [database.synset(concept) for concept in concepts]
    names = [f"{sense.lemma!r} ({sense.pwn30 or sense.synset})" for sense in senses]
    if score is None:
        need = "a gloss for both" if measure == "lesk" else "two nouns or two verbs that hypernyms join"
        raise lexdb.OptionError(f"{measure} cannot compare {' and '.join(names)}: it needs {need}.")
    print(f"{score:.7g}", flush=True)
    if sys.stdout.isatty():
        typer.echo(f"{measure} of {' and '.join(names)}", err=True)
