"""A gold set as raw text: its tokens joined with spaces, and its sentences with blank lines."""

from functools import partial
from itertools import groupby

import numpy as np
import pyarrow as pa

from lexdb.text.analyser import Analyser
from lexdb.text.opinion import Reader
from lexdb.text.tokens import BLOCK_SENTENCES


def analyse_raw(
    gold: pa.Table, analyser: Analyser, reader: Reader | None = None
) -> tuple[pa.Table, dict[int, int]]:
    """The analyser's own tokens, and for each gold token the one that starts where it starts, if any."""
    sentences: list[str] = []
    blocks: list[int] = []
    places: list[tuple[int, int]] = []  # of each sentence: its document, and its start there
    gold_rows: dict[tuple[int, int], int] = {}
    rows = enumerate(gold.select(["doc", "sentence", "text"]).to_pylist())
    for doc, (_, words) in enumerate(groupby(rows, lambda row: row[1]["doc"])):
        parts, length, previous = [], 0, None
        for row, word in words:
            gap = " " if word["sentence"] == previous else "\n\n"
            gold_rows[doc, length + len(gap)] = row
            parts.append(gap + word["text"])
            length, previous = length + len(parts[-1]), word["sentence"]
        text, first_block = "".join(parts), blocks[-1] + 1 if blocks else 0
        for number, (start, end) in enumerate(analyser.sentences(text)):
            sentences.append(text[start:end])
            blocks.append(first_block + number // BLOCK_SENTENCES)
            places.append((doc, start))
    tokens = analyser.analyse(sentences, read=reader and partial(reader, np.array(blocks)))
    found = zip(tokens["sentence"].to_pylist(), tokens["start"].to_pylist(), strict=True)
    starts = ((places[sentence][0], places[sentence][1] + start) for sentence, start in found)
    return (
        tokens.append_column("block", pa.array(blocks, pa.int32()).take(tokens["sentence"])),
        {gold_rows[start]: row for row, start in enumerate(starts) if start in gold_rows},
    )
