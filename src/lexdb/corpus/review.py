"""The review sheet: a row per word for a person to correct in a spreadsheet, and reading it back."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import IO, Any

import pyarrow as pa
import pyarrow.compute as pc

from lexdb.corpus import tagged_json
from lexdb.corpus.cells import find_header, position, read_table
from lexdb.corpus.piece import Piece
from lexdb.corpus.rows import Columns
from lexdb.corpus.spreadsheet import delimited
from lexdb.corpus.unparsed import Unparsed
from lexdb.corpus.values import as_json, as_text
from lexdb.errors import InputError, OptionError
from lexdb.files import Lines

RIVALS = 5  # unless --top says otherwise
MAX_ROWS = (1 << 20) - 1  # what a spreadsheet holds below a header
SHEET = pa.schema(
    {name: pa.string() for name in ("word", "sentence", "correction", "sense")}
    | {"confidence": pa.float64(), "rivals": pa.string(), "lemma": pa.string(), "upos": pa.string()}
    | {"doc": pa.string(), "number": pa.int64(), "offset": pa.int64()}
)
_RIVAL = re.compile(r"^(\d+)\. (\S+)", re.MULTILINE)
_FORMULA_GUARD = re.compile(r"^'(?=\s*[=+\-@＝＋－＠])")
_OTHER_WORD = re.compile(r"\w+|\S")

parse, words = tagged_json.parse, tagged_json.words


def rows(piece: Piece, senses: pa.Table, kept: list[str]) -> pa.Table:
    tokens, sentences = (
        piece.tokens.select(["sentence", "text", "lemma", "upos"]).to_pylist(),
        piece.sentences.to_pylist(),
    )
    ranked = {token: list(group) for token, group in groupby(senses.to_pylist(), itemgetter("token"))}
    if "correction" in piece.tokens.column_names:  # those that no sense fits
        ranked |= {
            token: [] for token in pc.indices_nonzero(piece.tokens["correction"].is_valid()).to_pylist()
        }
    texts, offsets = _placed(sentences, tokens)
    found = []
    for token, rivals in sorted(ranked.items()):
        word, best = tokens[token], rivals[0] if rivals else {"confidence": None}
        part, number, _ = sentences[word["sentence"]].values()
        name = _name(best) if rivals else "none"
        row = {
            "word": " ".join(word["text"].split()),
            "sentence": texts[word["sentence"]],
            "offset": offsets[token],
        }
        row |= {
            "correction": name if best["confidence"] is None else None,
            "sense": name,
            "confidence": best["confidence"],
        }
        row |= {
            "rivals": "\n".join(map(_rival, rivals)),
            "lemma": best.get("lemma", word["lemma"]),
            "upos": word["upos"],
        }
        row |= {"doc": as_text(piece.parts[part].doc), "number": number}
        found.append(row | dict(zip(kept, map(as_text, piece.parts[part].kept), strict=True)))
    return pa.Table.from_pylist(found, _schema(kept))


def _placed(
    sentences: list[dict[str, Any]], tokens: list[dict[str, Any]]
) -> tuple[dict[int, str], list[int]]:
    """Each sentence on one line, and each token's offset there. Failing its text, its tokens are joined."""
    texts, offsets = {}, []
    for number, group in groupby(tokens, itemgetter("sentence")):
        forms = [" ".join(token["text"].split()) for token in group]
        for text in (" ".join(sentences[number]["text"].split()), " ".join(forms)):
            starts, end = [], 0
            for form in forms:
                starts.append(text.find(form, end))
                end = starts[-1] + len(form)
            if -1 not in starts:
                break
        texts[number] = text
        offsets += starts
    return texts, offsets


def _name(sense: dict[str, Any]) -> str:
    return str(sense["pwn30"] or sense["synset"])


def _rival(sense: dict[str, Any]) -> str:
    described = (
        f"{sense['lemma']} ({sense['confidence'] or 0:.2f}): {' '.join((sense['definition'] or '').split())}"
    )
    return f"{sense['rank']}. {_name(sense)} {described}"


def _schema(kept: list[str]) -> pa.Schema:
    return pa.schema([*SHEET, *((name, pa.string()) for name in kept)])


def write(tables: Iterable[pa.Table], kept: list[str], sink: IO[bytes]) -> None:
    """The least confident words first, and last those that are corrected already."""
    sheet = _schema(kept).empty_table()
    for table in tables:
        if len(sheet := pa.concat_tables([sheet, table])) > MAX_ROWS:
            raise OptionError(f"A spreadsheet holds at most {MAX_ROWS:,} words. Review a part of the text.")
    order = pc.sort_indices(sheet["confidence"].fill_null(2))
    for start in range(0, len(sheet) or 1, 10_000):
        sink.write(delimited(sheet.take(order[start : start + 10_000]), ",", header=not start))


def is_sheet(start: str) -> bool:
    header = find_header(Lines([start], ""), "correction")
    return header is not None and position("rivals", header.names) is not None


def sentences(chunks: Iterator[str], name: str, columns: Columns) -> Iterator[Unparsed]:
    """The rows may be in any order, and any may have been deleted."""
    names, cells = read_table(Lines(chunks, name), "correction")
    places = {each: position(each, names) for each in (*SHEET.names, *columns.keep)}
    if lacking := [each for each in ("word", "sentence", *columns.keep) if places[each] is None]:
        raise InputError(f"{name} has no column {lacking[0]!r}. Keep the columns that lexdb wrote.")
    by_sentence: dict[tuple[str, int, str], list[tuple[int, dict[str, str]]]] = defaultdict(list)
    for line, row in cells:
        given = {
            each: "" if at is None else _FORMULA_GUARD.sub("", row[at]).strip() for each, at in places.items()
        }
        by_sentence[given["doc"] or name, _whole(given["number"]), given["sentence"]].append((line, given))
    last = None
    for (doc, _, text), found in sorted(by_sentence.items()):
        tokens = {
            token["at"]: token for token in (_token(row, f"{name}, line {line}") for line, row in found)
        }
        source = as_json({"text": text, "tokens": list(_with_the_rest(text, tokens))}).decode()
        kept = tuple(found[0][1][each] for each in columns.keep)
        yield Unparsed(None if doc == last else doc, found[0][0], source, kept=kept)
        last = doc


def _whole(cell: str) -> int:
    return int(found[0]) if (found := re.match(r"\d{1,9}", cell)) else 0


def _token(row: dict[str, str], place: str) -> dict[str, Any]:
    """A spreadsheet may have changed a word's letter case, as with TRUE."""
    uses = [found.span() for found in re.finditer(re.escape(row["word"]), row["sentence"], re.IGNORECASE)]
    if not (row["word"] and uses):
        raise InputError(f"{place}: {row['word']!r} is not in its sentence. Type it again as it is there.")
    start, end = min(uses, key=lambda span: abs(span[0] - _whole(row["offset"])))
    rivals, said = dict(_RIVAL.findall(row["rivals"])), row["correction"].removesuffix(".0")
    if not said and row["sense"] != rivals.get("1", row["sense"]):
        said = row["sense"]
    said = row["sense"] if said.lower() in ("ok", "yes") else rivals.get(said, said)
    if said.isdigit() and len(said) < 3:
        raise InputError(
            f"{place}: there is no rival {said}. Give another number, a sense's name, ok or none."
        )
    token = {
        "at": start,
        "text": row["sentence"][start:end],
        "lemma": row["lemma"] or None,
        "upos": row["upos"] or None,
    }
    return token | {
        "correction": (_RIVAL.findall(said) or [("", said)])[0][1],
        "synset": row["sense"],
        "confidence": 1,
    }


def _with_the_rest(text: str, tokens: dict[int, dict[str, Any]]) -> Iterator[dict[str, Any]]:
    done = 0
    for start in [*sorted(tokens), len(text)]:
        yield from ({"text": word} for word in _OTHER_WORD.findall(text, done, start))
        if start in tokens:
            yield tokens[start]
            done = start + len(tokens[start]["text"])
