"""Rebuild src/lexdb/derive/learnt/ from SemCor, WordNet's own texts, and any model-labelled text.

    python -m scripts.train_shipped build/labelled.parquet

Such a file has a row per token: `source`, `passage`, `sentence`, `text` and, where it has a sense,
`key`, `pos`, `synset` and `confidence`. The script needs Numba.
"""

import sys
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from numpy.typing import NDArray

from benchmarks.harness import DATA, database, wordnet
from lexdb.store import matrices
from lexdb.store.matrices import Matrix, rows_of, unit
from lexdb.store.runs import runs
from scripts.train_shipped import texts
from scripts.train_shipped.descent import STILL, Floats, Model, Senses, descend
from scripts.train_shipped.examples import SENSES, Examples, read

FOLDER = Path(__file__).parents[2] / "src/lexdb/derive/learnt"
DIMENSIONS = 64
COLLOCATIONS = 800_000  # the weights that are kept
EPOCHS = 2  # and one more with only those
# An epoch takes at most this many of a word's uses: of one with several senses, and with one.
USES, USES_OF_ONE_SENSE = 20_000, 1_000
# The fewest uses that earn a weight or a vector.
CUE_USES, TERM_USES, CONCEPT_USES = 2, 5, 3
# What a whole number in the files stands for.
WEIGHT_UNIT, TERM_UNIT, CONCEPT_UNIT = 1 / 16, 1 / 32, 1 / 8


def number_cues(
    cues: pa.Table, word: NDArray[np.int32], chance: Floats, sizes: NDArray[np.int32]
) -> tuple[NDArray[np.int32], pa.Table]:
    """Where each example's cues start among the weights, and a row for each word's cue that has some."""
    starts, tables, total = np.empty((len(word), cues.num_columns), np.int32), [], 0
    for column, name in enumerate(cues.column_names):
        values = cues[name].combine_chunks().dictionary_encode()
        pairs = pa.array(word.astype(np.int64) << 32 | values.indices.to_numpy()).dictionary_encode()
        pair, (words, value) = pairs.indices.to_numpy(), np.divmod(pairs.dictionary.to_numpy(), 1 << 32)
        kept = (np.bincount(pair, chance) >= CUE_USES) & (sizes[words] > 1)
        lengths = sizes[words] * kept
        starts[:, column] = np.where(kept, total + lengths.cumsum() - lengths, -1)[pair]
        total += lengths.sum()
        found = {"cue": pa.repeat(name, kept.sum()), "value": values.dictionary.take(value[kept])}
        tables.append(pa.table({"word": words[kept], **found}))
    return starts, pa.concat_tables(tables)


def untrained(topics: Matrix, concepts: Matrix, weights: int, known: list[NDArray[np.bool_]]) -> Model:
    """The vectors start as the main directions of the glosses' topics. Those that are not `known` stay 0."""
    axes = np.linalg.eigh(concepts.T @ concepts)[1][:, -DIMENSIONS:]
    arrays = [np.zeros(weights), np.full(weights, 0.5)]
    for vectors, is_known, length, square in zip((topics, concepts), known, (1, 2), (10, 1), strict=True):
        arrays += [length * unit(vectors @ axes) * is_known[:, None], np.where(is_known, square, STILL)]
    return Model(*(np.ascontiguousarray(each, np.float32) for each in arrays))


def prune(model: Model) -> None:
    """Keep the weights that the loss would miss most."""
    worth = model.weights**2 * (model.weight_squares - 0.5)
    slight = worth.argsort()[:-COLLOCATIONS]
    model.weights[slight], model.weight_squares[slight] = 0, STILL


def chances(examples: Examples, sizes: NDArray[np.int32]) -> Floats:
    """The chance that an epoch takes each example."""
    uses = np.bincount(examples.word, minlength=len(sizes)).clip(1)
    return (np.where(sizes > 1, USES, USES_OF_ONE_SENSE) / uses).clip(max=1)[examples.word]


def whole(values: Floats, step: float) -> NDArray[np.int8]:
    return (values / step).round().clip(-127, 127).astype(np.int8)


def write_table(name: str, table: pa.Table) -> None:
    table = table.sort_by([(column, "ascending") for column in table.column_names])
    pq.write_table(table, FOLDER / f"{name}.parquet", compression="zstd", compression_level=19)


def main(labelled: list[Path]) -> None:
    snapshot = database("glosstag", DATA / "glosstag", on=wordnet()).snapshot()
    gold, digests = texts.semcor(snapshot)
    text = texts.joined(
        [gold, texts.wordnets_own(snapshot), *(texts.model_labelled(snapshot, each) for each in labelled)]
    )
    with snapshot.cursor() as cursor:
        table, topics = cursor.sql(SENSES).to_arrow_table(), matrices.read(cursor, "spaces", "en")
        keys = cursor.sql("SELECT key FROM glosses_en.terms ORDER BY term").to_arrow_table()["key"]
        examples, context, cues = read(cursor, text, table)
    concepts, concept = np.unique(table["concept"], return_inverse=True)
    sizes = np.bincount(table["word"]).astype(np.int32)
    counts = np.bincount(examples.sense, examples.confidence * examples.counts, len(table)).astype(np.float32)
    senses = Senses(sizes.cumsum(dtype=np.int32) - sizes, sizes, concept.astype(np.int32), counts)

    chance, random = chances(examples, sizes), np.random.default_rng(0)
    starts, cues = number_cues(cues, examples.word, chance, sizes)
    cue, sense = runs(senses.first[cues["word"]], sizes[cues["word"]])
    known_terms = np.bincount(context.term, minlength=len(keys)) >= TERM_USES
    known_concepts = np.bincount(concept[examples.sense], examples.confidence, len(concepts)) >= CONCEPT_USES
    of_concepts = rows_of(concepts, topics["glosses"], topics["topics glosses"]).astype(np.float32)
    model = untrained(
        topics["topics"].astype(np.float32), of_concepts, len(cue), [known_terms, known_concepts]
    )
    for epoch in range(EPOCHS + 1):
        print(f"Epoch {epoch + 1} of {EPOCHS + 1}", flush=True)
        if epoch == EPOCHS:
            prune(model)
        order = random.permutation(np.flatnonzero(random.random(len(chance)) < chance))
        strangers = senses.concept[examples.sense[order]]
        descend(order, examples, starts, context, senses, model, strangers, 0.5 if epoch == EPOCHS else 1.0)

    FOLDER.mkdir(exist_ok=True)
    named, uses = table.select(["key", "concept"]), counts.round().astype(np.int32)
    write_table("counts", named.append_column("uses", [uses]).filter(uses > 0))
    weights = whole(model.weights, WEIGHT_UNIT)
    kept = np.flatnonzero(weights)
    cues, named = cues.take(cue[kept]), named.take(sense[kept])
    columns = {"key": named["key"], "cue": cues["cue"], "value": cues["value"], "concept": named["concept"]}
    write_table("collocations", pa.table(columns | {"weight": weights[kept]}))
    pairs = {
        "keys": np.frombuffer("\n".join(pc.filter(keys, known_terms).to_pylist()).encode(), np.uint8),
        "terms": whole(model.terms[known_terms], TERM_UNIT),
        "concepts": concepts[known_concepts],
        "concept vectors": whole(model.concepts[known_concepts], CONCEPT_UNIT),
    }
    np.savez_compressed(FOLDER / "pairs.npz", **pairs)
    np.savez(FOLDER / "sentences.npz", digests=sorted(digests))


if __name__ == "__main__":
    main([*map(Path, sys.argv[1:])])
