"""Coverage for people to read. Bars are drawn only on a terminal."""

from itertools import groupby
from typing import IO, Any

import pyarrow as pa

from lexdb.corpus.readable import printable
from lexdb.explore.table import Table

_BAR = 8
_KINDS = {"own gloss": "gloss", "example": "example", "any gloss": "aligned_gloss"}
_LISTS = {"gloss": "synsets without a gloss", "word": "concepts without a word"}


def write_coverage(counts: Table, stream: IO[bytes]) -> None:
    for lexicon, group in groupby(counts, lambda row: row["lexicon"]):
        rows = list(group)
        wordless = sum(row["gloss_only"] for row in rows)
        apart = f", without {wordless:,} synsets that have a gloss but no word" if wordless else ""
        stream.write(f"{printable(lexicon)} ({rows[0]['lang']}){apart}\n".encode())
        _write([_gloss_shares(row, stream.isatty()) for row in rows], stream)
        stream.write(b"\n")
    stream.write(b"In brackets: the texts' mean length in characters. --missing lists the gaps.\n")


def _gloss_shares(row: dict[str, Any], bars: bool) -> dict[str, Any]:
    return {"pos": row["pos"], "synsets": row["synsets"]} | {
        heading: _share(row[f"with_{kind}"], row["synsets"], bars, row[f"{kind}_length"])
        for heading, kind in _KINDS.items()
    }


def write_missing(gaps: Table, limit: int | None, stream: IO[bytes]) -> None:
    for (lexicon, lacks), group in groupby(gaps, lambda row: (row["lexicon"], row["lacks"])):
        rows = [
            {
                "synset": row["pwn30"] or row["synset"] or str(row["concept"]),
                "words" if lacks == "gloss" else "elsewhere": row["lemmas"],
                "count": row["count"],
                "aligned gloss": row["gloss"] and f"[{row['gloss_lang']}] {row['gloss']}",
            }
            for row in group
        ]
        cut = f" (the first {limit}; --limit shows more)" if len(rows) == limit else ""
        stream.write(f"{printable(lexicon)}: {_LISTS[lacks]}{cut}\n".encode())
        _write(rows, stream)
        stream.write(b"\n")
    if not gaps:
        stream.write(b"Every synset has a gloss, and every loaded concept has a word.\n")


def write_corpus(shares: Table, words: Table, limit: int | None, stream: IO[bytes]) -> None:
    if not shares:
        stream.write(b"The corpus has no content words.\n")
        return
    rows = [
        {
            "lexicon": row["lexicon"],
            "content words": row["tokens"],
            "covered": _share(row["covered_tokens"], row["tokens"], stream.isatty()),
            "distinct words": row["words"],
            "of those, covered": _share(row["covered_words"], row["words"], stream.isatty()),
        }
        for row in shares
    ]
    _write(rows, stream)
    if words:
        commonest = words.head(limit)
        stream.write(f"\nThe commonest {len(commonest):,} of the {len(words):,} missing words\n".encode())
        commonest.write(stream, "table")


def _share(part: int, whole: int, bar: bool, length: float | None = None) -> str:
    share = part / whole if whole else 0
    # Rounding must not turn nearly all into all, or a few into none.
    percent = min(max(share, 0.001), 0.999) if 0 < part < whole else share
    drawn = ("█" * round(share * _BAR)).ljust(_BAR, "░") + " " if bar else ""
    return f"{drawn}{percent:.1%}" + (f" ({length:.0f})" if length else "")


def _write(rows: list[dict[str, Any]], stream: IO[bytes]) -> None:
    Table(pa.Table.from_pylist(rows)).write(stream, "table")
