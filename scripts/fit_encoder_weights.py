"""Fit fusion's weights for one of lexdb's encoders: `python -m scripts.fit_encoder_weights english`.

They are fitted on the SemCor documents that its training left out, with their uses taken out of WordNet's
counts. `multilingual` adds those of them that Japanese SemCor has, and the Italian development set.
"""

import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from benchmarks import databases
from benchmarks.harness import DATA, database
from lexdb.corpus.gold import read_gold
from lexdb.store.snapshot import Snapshot
from lexdb.tuning.examples import Examples, sense_examples
from lexdb.tuning.fitting import fit
from lexdb.tuning.holding_out import without_sentences
from lexdb.tuning.labelled import LabelledText
from lexdb.wsd.fusion.evidence import Feature
from lexdb.wsd.fusion.kinds import SHIPPED_KINDS
from lexdb.wsd.fusion.weights import Table, Weights
from scripts.train_encoder.texts import HELD_OUT

TRAINED = Path(__file__).parents[1] / "src/lexdb/encoder/trained"
# The English encoders have learnt these. Weighing counts again gains little, and costs rare senses 6 points.
LEARNT = {"prior", *SHIPPED_KINDS}


def held_out(snapshot: Snapshot, lang: str, *files: Path | None) -> LabelledText:
    text = LabelledText.of(snapshot, lang, read_gold(*files))
    return text.where(pc.is_in(text.tokens["doc"], pa.array(HELD_OUT)))


def gold(name: str) -> tuple[Path, Path]:
    return DATA / f"eval/{name}.data.xml", DATA / f"eval/{name}.gold.key.txt"


def for_english(name: str) -> Iterator[Examples]:
    """With a tagged corpus loaded and without one."""
    snapshot = database(f"{name}-semcor", databases.SEMCOR, on=databases.with_english(name)).snapshot()
    text = held_out(snapshot, "en", databases.SEMCOR, None)
    with without_sentences(snapshot, text) as unaware:
        for group in (each.without(LEARNT) for each in sense_examples(unaware, text, text.uses)):
            yield from (replace(each, importance=0.5) for each in (group, group.without({"usages"})))


def for_multilingual() -> Iterator[Examples]:
    snapshot = databases.with_multilingual().snapshot()
    english = held_out(snapshot, "en", databases.SEMCOR, None)
    yield from (
        group.without({"spread", "shipped usages"})
        for group in sense_examples(snapshot, english, english.uses)
    )
    japanese = held_out(snapshot, "ja", *gold("japanese/jsemcor"))
    italian = LabelledText.of(snapshot, "it", read_gold(*gold("italian/semeval2013-it-dev")))
    for group in (*sense_examples(snapshot, japanese, english.uses), *sense_examples(snapshot, italian)):
        yield from (replace(each, importance=2) for each in (group, group.without({"spread"})))


def whether_any_fits(groups: list[Examples]) -> Table:
    """What the nearest sense's cosine adds to the odds that a word has one of the wordnet's senses.

    No corpus labels new uses. In their place, each word is tried as if it had only one of its wrong senses.
    """
    chance, choices, source = np.random.default_rng(0), [], "encoder glosses word"
    for group in (group for group in groups if source in group.names):
        ends = group.sizes.cumsum()[:-1]
        cosines = np.split(group.values[:, group.names.index(source)], ends)
        for own, right in zip(cosines, np.split(group.right, ends), strict=True):
            if not right.all():
                choices += [(1, own.max()), (0, 0), (1, chance.choice(own[~right])), (0, 0)]
    features = [Feature(name, ("fit",)) for name in ("bias", "encoder nearest")]
    right, sizes = np.resize([True, False, False, True], len(choices)), np.full(len(choices) // 2, 2)
    return fit(
        [Examples(frozenset({"always"}), features, np.array(choices, np.float32), right, sizes)], {}, 1, 1
    )


if __name__ == "__main__":
    name = sys.argv[1]
    groups = list(for_multilingual() if name == "multilingual" else for_english(name))
    # Only English has that feature, and its bias alone would silence every other language.
    fits = {} if name == "multilingual" else whether_any_fits(groups)
    Weights(fit(groups, {}, 1, 100), fits).write(TRAINED / name / "weights.json")
