"""Rebuild src/lexdb/wsd/fusion/weights.json. From the checkout, with the data of docs/benchmarks.md:

    python -m scripts.fit_weights [senses] [shipped] [fits]

English is fitted on held-out parts of SemCor, other languages on Japanese SemCor and the Italian development
set. Each batch of examples is used several times, with further kinds of evidence left out at random, so that
one file serves any database.
`senses` leaves the shipped evidence out, and `shipped` then adds its weights and what it changes of the
others. Both need databases with encoders. `fits` follows the analyser, and is quick.
"""

import random
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from benchmarks import databases
from benchmarks.harness import DATA, omw, wordnet
from lexdb.corpus.gold import read_gold
from lexdb.evaluate.raw import analyse_raw
from lexdb.store.snapshot import Snapshot
from lexdb.text.analyser import Analyser
from lexdb.text.vocabulary import Vocabulary
from lexdb.tuning.examples import Examples, fit_examples, sense_examples
from lexdb.tuning.fitting import fit
from lexdb.tuning.holding_out import without_sentences
from lexdb.tuning.labelled import LabelledText
from lexdb.wsd.fusion.kinds import FEATURES, SHIPPED_KINDS
from lexdb.wsd.fusion.weights import Table, Weights
from scripts.train_encoder.texts import HELD_OUT

TARGET = Path(__file__).parents[1] / "src/lexdb/wsd/fusion/weights.json"
ITALIAN, JAPANESE = ("it", "italian/semeval2013-it-dev"), ("ja", "japanese/jsemcor")
# The Italian set is small, but it is the only one that is not a translation of SemCor.
ITALIAN_IMPORTANCE = 10
SURE_READING = 0.95


def semcor(snapshot: Snapshot) -> LabelledText:
    return LabelledText.of(snapshot, "en", read_gold(databases.SEMCOR, None))


def development(snapshot: Snapshot, lang: str, name: str) -> LabelledText:
    return LabelledText.of(
        snapshot, lang, read_gold(DATA / f"eval/{name}.data.xml", DATA / f"eval/{name}.gold.key.txt")
    )


def english_with_everything() -> Iterator[Examples]:
    snapshot = databases.with_encoder().snapshot()
    for fold in semcor(snapshot).folds(6)[:2]:
        with without_sentences(snapshot, fold) as unaware:
            yield from sense_examples(unaware, fold, fold.uses)


def english_among_wordnets() -> Iterator[Examples]:
    snapshot = omw().snapshot()
    for fold in semcor(snapshot).folds(6)[2:4]:
        yield from sense_examples(snapshot, fold, fold.uses)


def held_out(text: LabelledText) -> LabelledText:
    """The documents of SemCor that the shipped evidence has not learnt from, nor the encoder behind it."""
    return text.where(pc.is_in(text.tokens["doc"], pa.array(HELD_OUT)))


def other_languages_unseen() -> Iterator[Examples]:
    snapshot = omw().snapshot()
    japanese, italian = held_out(development(snapshot, *JAPANESE)), development(snapshot, *ITALIAN)
    groups = sense_examples(snapshot, japanese, held_out(semcor(snapshot)).uses)
    return (replace(group, importance=2) for group in [*groups, *sense_examples(snapshot, italian)])


def english_unseen(snapshot: Snapshot) -> Iterator[Examples]:
    text = held_out(semcor(snapshot))
    with without_sentences(snapshot, text) as unaware:
        for fold in text.folds(3):
            yield from sense_examples(unaware, fold, text.uses)


def other_languages() -> Iterator[Examples]:
    snapshot = databases.multilingual().snapshot()
    english = semcor(snapshot)
    for fold in development(snapshot, *JAPANESE).folds(4):
        originals = english.where(pc.is_in(english.tokens["doc"], fold.tokens["doc"].unique()))
        yield from sense_examples(snapshot, fold, originals.uses)
    for fold in development(snapshot, *ITALIAN).folds(3):
        yield from (replace(group, importance=ITALIAN_IMPORTANCE) for group in sense_examples(snapshot, fold))


def whether_any_sense_fits() -> Iterator[Examples]:
    snapshot = wordnet().snapshot()
    for fold in semcor(snapshot).folds(12)[:6]:
        # Only as raw text: in the gold analysis, a name without a sense is no target.
        raw = as_raw(Analyser.of(snapshot, "en"), with_names(snapshot, fold))
        yield from fit_examples(snapshot, raw, fold.uses)
    snapshot = omw().snapshot()
    italian = development(snapshot, *ITALIAN)
    with snapshot.cursor() as cursor:
        untaught = Analyser(Vocabulary(cursor, "it", {}))  # stands for the languages that have no model
    raw = as_raw(Analyser.of(snapshot, "it"), italian)
    # Its unlabelled names may or may not have a sense, so they are counted both ways.
    for text in (italian, raw, with_names(snapshot, raw), as_raw(untaught, italian)):
        yield from fit_examples(snapshot, text)


def with_names(snapshot: Snapshot, text: LabelledText) -> LabelledText:
    """Label names as having no right sense. Not places: SemCor often leaves out those that WordNet has."""
    query = """SELECT key FROM senses JOIN concepts USING (concept)
        WHERE supersense IN ('noun.location', 'noun.object') AND lemma != lower(lemma)"""
    with snapshot.cursor() as cursor:
        places = cursor.sql(query).to_arrow_table()["key"].combine_chunks()
    tokens = text.tokens
    name = pc.and_not(pc.equal(tokens["upos"], "PROPN").fill_null(False), pc.is_in(tokens["key"], places))
    # In the documents where only verbs were labelled, Monday is as much a name as Smith.
    with_nouns = tokens.filter(pc.field("target") & (pc.field("pos") == "n"))["doc"].unique()
    name = pc.and_(name, pc.is_in(tokens["doc"], with_nouns))
    right = pc.coalesce(tokens["right"], pc.if_else(name, pa.scalar([], tokens["right"].type), None))
    return replace(text, tokens=tokens.drop_columns("right").append_column("right", right))


def as_raw(analyser: Analyser, text: LabelledText) -> LabelledText:
    """As lexdb's own analyser reads it, with the mistakes that it does not suspect.

    A word that the tagger doubts is left unlabelled, since that doubt already lowers its confidence.
    """
    tokens, rows = analyse_raw(text.tokens, analyser)
    gold_row = {row: gold for gold, row in rows.items()}
    right = text.tokens["right"].take(pa.array(map(gold_row.get, range(len(tokens))), pa.int64()))
    readings = tokens["readings"].combine_chunks()
    chance = np.bincount(
        readings.value_parent_indices(), readings.flatten().field("probability"), len(tokens)
    )
    is_kept = pc.or_(chance >= SURE_READING, pc.equal(tokens["upos"], "PROPN").fill_null(True))
    tokens = tokens.append_column("doc", tokens["block"])
    return replace(text, tokens=tokens.append_column("right", pc.if_else(is_kept, right, None)))


def thinned(groups: Iterable[Examples], copies: int, shipped: bool = False) -> Iterator[Examples]:
    """Each group with all its evidence, with the wordnets' alone, and with random parts of it."""
    chance = random.Random(0)
    for group in groups if shipped else (group.without(SHIPPED_KINDS) for group in groups):
        further = sorted(name.removeprefix("with ") for name in group.conditions if name.startswith("with "))
        mixes = [
            set(),
            set(further) - SHIPPED_KINDS,
            *({kind for kind in further if chance.random() < 0.5} for _ in range(copies - 2)),
        ]
        yield from (replace(group.without(mix), importance=group.importance / copies) for mix in mixes)


def senses() -> Table:
    groups = [
        *thinned(english_with_everything(), 6),
        *thinned(english_among_wordnets(), 2),
        *thinned(other_languages(), 8),
    ]
    return fit(groups, {}, 1, 30)


def is_for_shipped(condition: str, name: str) -> bool:
    """SemCor adds little to what was learnt from it. Only `repeated` may say so: other corpora add more."""
    kinds = next({*feature.kinds} for feature in FEATURES if feature.name == name)
    if kinds & SHIPPED_KINDS:
        return condition != "with usages"
    return condition == "repeated" or (
        condition.removeprefix("with ") in SHIPPED_KINDS and "usages" not in kinds
    )


def shipped() -> Table:
    groups = [
        *thinned(english_unseen(databases.with_encoder().snapshot()), 10, shipped=True),
        *thinned(english_unseen(omw().snapshot()), 2, shipped=True),
        *thinned(other_languages_unseen(), 2, shipped=True),
    ]
    others = {
        condition: {name: weight for name, weight in weights.items() if not is_for_shipped(condition, name)}
        for condition, weights in Weights.shipped().senses.items()
    }
    return fit(groups, others, 1, 30, is_for_shipped)


def fits() -> Table:
    everywhere = [
        replace(group, conditions=group.conditions & {"always", "uncounted"})
        for group in whether_any_sense_fits()
    ]
    return fit(everywhere, {}, 10, 100)


if __name__ == "__main__":
    parts = {"senses": ("senses", senses), "shipped": ("senses", shipped), "fits": ("fits", fits)}
    for table, fitted in map(parts.__getitem__, sys.argv[1:] or parts):
        replace(Weights.shipped(), **{table: fitted()}).write(TARGET)
        Weights.shipped.cache_clear()
