"""lexdb eval"""

import json
from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from typer import Argument, Option

import lexdb
from lexdb.cli.options import Db, Encoding, Lang, Lexicon, Reviewed, Settings, Weights
from lexdb.errors import OptionError
from lexdb.wsd.options import parse_settings

POS_NAMES = {"n": "nouns", "v": "verbs", "a": "adjectives", "r": "adverbs", "?": "other"}


def command(
    data: Annotated[Path, Argument(help="The text: Raganato XML, SemCor or a corrected file.")],
    keys: Annotated[Path | None, Argument(help="The right answers. SemCor has its own.")] = None,
    db: Db = None,
    method: Annotated[
        list[str] | None, Option(help="A method to score. Repeat it, or use commas. Default: fusion.")
    ] = None,
    answers: Annotated[
        list[Path] | None, Option(help="Score this key file or tagged file. Repeat it for more.")
    ] = None,
    settings: Settings = None,
    sweep: Annotated[
        list[str] | None, Option(metavar="NAME=A,B", help="Score each of these values of a parameter.")
    ] = None,
    weights: Weights = None,
    min_confidence: Annotated[float, Option(help="Give no answer below this confidence.")] = 0.0,
    raw: Annotated[bool, Option("--raw", help="Hide the gold tokens, lemmas and parts of speech.")] = False,
    analyser: Annotated[str | None, Option(help="With --raw, such as spacy:en_core_web_sm.")] = None,
    lang: Lang = None,
    lexicon: Lexicon = None,
    without: Annotated[
        list[str] | None, Option(metavar="SOURCE", help="Leave a source out. Repeat it, or use commas.")
    ] = None,
    allow_seen: Annotated[
        bool, Option("--allow-seen", help="Score text that was ingested or tuned on.")
    ] = False,
    reviewed: Reviewed = False,
    supersenses: Annotated[bool, Option("--supersenses", help="Print F1 for each supersense too.")] = False,
    encoding: Encoding = None,
    format: Annotated[
        Literal["text", "json"], Option(help="json has every score and the signatures.")
    ] = "text",
) -> None:
    """Score methods, or other systems' answers, against gold."""
    if any("=" not in assignment for assignment in sweep or ()):
        raise OptionError("--sweep takes a parameter and its values, such as max_senses=2,4,6.")
    evaluation = lexdb.open(db).evaluate(
        data,
        keys,
        _listed(method),
        answers=answers or (),
        settings=parse_settings(settings),
        sweep={name: _listed([values]) for name, values in parse_settings(sweep).items()},
        weights=weights,
        min_confidence=min_confidence,
        raw=raw,
        analyser=analyser,
        lang=lang,
        lexicon=lexicon,
        without=_listed(without),
        allow_seen=allow_seen,
        encoding=encoding,
        reviewed=reviewed,
    )
    for note in evaluation.notes:
        typer.echo(f"warning: {note}", err=True)
    scores = evaluation.to_dict()
    if format == "json":
        print(json.dumps(scores, ensure_ascii=False))
    else:
        has_baseline = any(row["digest"] == scores["baseline"]["digest"] for row in scores["results"])
        rows = scores["results"] if has_baseline else [*scores["results"], scores["baseline"]]
        _print_scores(rows)
        if answers:
            _print_agreement(scores["results"][-len(answers) :])
        if supersenses:
            _print_supersenses(rows)


def _listed(values: list[str] | None) -> list[str]:
    return [part.strip() for value in values or () for part in value.split(",") if part.strip()]


def _print_scores(rows: list[dict[str, Any]]) -> None:
    first = rows[0]
    _print_table(
        [f"{first['instances']:,} instances", "precision", "recall", "F1", "95% interval", "p", "signature"],
        [
            [
                *(row[name] for name in ("name", "precision", "recall", "f1")),
                "{:.1f} to {:.1f}".format(*row["interval"]),
                row["p_value"] and f"{row['p_value']:.4f}",
                row["digest"],
            ]
            for row in rows
        ],
    )
    parts = [("datasets", name, name) for name in first["datasets"] if len(first["datasets"]) > 1]
    parts += [("pos", pos, name) for pos, name in POS_NAMES.items() if pos in first["pos"]]
    print()
    _print_table(
        ["F1", *(name for _, _, name in parts)],
        [[row["name"], *(row[kind][part]["f1"] for kind, part, _ in parts)] for row in rows],
    )
    print()
    _print_table(
        ["", "F1, first sense wrong", "precision, ambiguous", "more confident half", "calibration error"],
        [
            [
                *(row[name] for name in ("name", "f1_where_first_sense_is_wrong", "ambiguous_precision")),
                row["confident_half_precision"],
                None if row["calibration_error"] is None else f"{row['calibration_error']:.3f}",
            ]
            for row in rows
        ],
    )


def _print_agreement(rows: list[dict[str, Any]]) -> None:
    print()
    _print_table(
        ["with the gold", "words that both tag", "agreement", "kappa"],
        [
            [
                row["name"],
                f"{row['answered']:,}",
                row["agreement"],
                row["kappa"] is not None and f"{row['kappa']:.3f}",
            ]
            for row in rows
        ],
    )


def _print_supersenses(rows: list[dict[str, Any]]) -> None:
    counts = {name: part["instances"] for name, part in rows[0]["supersenses"].items()}
    print()
    _print_table(
        ["F1", "instances", *(row["name"] for row in rows)],
        [
            [name, f"{counts[name]:,}", *(row["supersenses"][name]["f1"] for row in rows)]
            for name in sorted(counts, key=lambda name: (-counts[name], name))
        ],
    )


def _print_table(header: list[str], rows: list[list[Any]]) -> None:
    cells = [
        [f"{cell:.1f}" if isinstance(cell, float) else cell or "" for cell in row] for row in [header, *rows]
    ]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for number, (name, *values) in enumerate(cells):
        line = "  ".join([name.ljust(widths[0]), *map(str.rjust, values, widths[1:])])
        typer.secho(line, bold=number == 0)
