"""Train lexdb's encoders, a step at a time: `python -m scripts.train_encoder STEP`.

The Makefile has the order of the steps, and docs/encoders.md the method.
"""

import argparse
import pickle
from functools import cached_property

import numpy as np
import pyarrow as pa
import torch
from pyarrow import parquet

from scripts.train_encoder import exporting, languages, texts
from scripts.train_encoder.corpus import Corpus
from scripts.train_encoder.learning import Recipe, learn
from scripts.train_encoder.material import ROOT, WORK, Material
from scripts.train_encoder.network import Network
from scripts.train_encoder.teaching import taught
from scripts.train_encoder.wordnets import English, Wordnet

MAKER, TEACHER = "sentence-transformers", "english-large"
RECIPES = {
    TEACHER: Recipe(f"{MAKER}/all-mpnet-base-v2", 32, 4096, 1e-3, 3, dropout=0.1, shortest=40),
    "english": Recipe(f"{MAKER}/all-MiniLM-L6-v2", 96, 8192, 2e-3, 14),
    "multilingual": Recipe(f"{MAKER}/paraphrase-multilingual-MiniLM-L12-v2", 48, 8192, 1.5e-3, 6),
}
TRAINED = ROOT / "src/lexdb/encoder/trained"
TAUGHT = WORK / "taught.pickle"


class Training:
    def __init__(self) -> None:
        torch.manual_seed(0)
        self.material = Material.read()
        self.english = English(self.material)
        self.rivals = self.english.rivals
        self.documents, self.verbs_only = texts.semcor(self.material, self.english)
        self.held_out = Corpus.of(map(self.documents.pop, texts.HELD_OUT), self.rivals)

    def train(self, name: str) -> None:
        network = self._network(name)
        lessons = {TEACHER: self._for_teacher, "english": self._for_english, "multilingual": self._for_all}
        epochs = lessons[name](RECIPES[name].passes)
        learn(network, RECIPES[name], epochs, self.held_out, self.rivals.table(), WORK / f"{name}.pt")
        (TRAINED / name).mkdir(parents=True, exist_ok=True)
        np.savez_compressed(TRAINED / name / "learnt.npz", **network.arrays())

    def label(self) -> None:
        teacher, corpora = self._network(TEACHER), {}
        teacher.take(np.load(TRAINED / TEACHER / "learnt.npz"))
        for source, documents in texts.to_teach(self.material, self.english).items():
            corpora[source] = taught(teacher, Corpus.of(documents, self.rivals), self.english)
        TAUGHT.write_bytes(pickle.dumps(corpora))

    def export(self) -> None:
        tables, before = [], 0
        for source, corpus in self._taught.items():
            tables.append(exporting.table(source, corpus, self.english, self.material.synsets, before))
            before += len(corpus.opens)
        parquet.write_table(pa.concat_tables(tables), ROOT / "build/labelled.parquet", compression="zstd")

    def _for_teacher(self, passes: int) -> list[Corpus]:
        examples, definitions = (
            each(self.material, self.english) for each in (texts.examples, texts.definitions)
        )
        treebank = texts.treebank(self.material.english_treebank)
        documents = [*self.documents.values(), *examples, *treebank, *self.verbs_only, *definitions[::3]]
        return [Corpus.of(documents, self.rivals).weighted(self.rivals.table())] * passes

    def _for_english(self, passes: int) -> list[Corpus]:
        documents = [*self.documents.values(), *texts.treebank(self.material.english_treebank)]
        labelled, table = Corpus.of(documents, self.rivals), self.rivals.table()
        return [Corpus.joined(labelled, *self._taught.values()).weighted(table)] * passes

    def _for_all(self, passes: int) -> list[Corpus]:
        others = {
            lang: Wordnet(self.material, lang, self.rivals) for lang in self.material.words if lang != "en"
        }
        table, semcor = self.rivals.table(), Corpus.of(self.documents.values(), self.rivals)
        english = Corpus.joined(semcor, *self._taught.values())
        translations = languages.projected(self.material, self._taught["europarl"], others, table)
        foreign = Corpus.of([*translations, *texts.treebank(self.material.treebanks)], self.rivals)
        switched = (languages.switched(english, [*others.values()], table, seed) for seed in range(passes))
        return [Corpus.joined(each, foreign).weighted(table) for each in switched]

    def _network(self, name: str) -> Network:
        recipe = RECIPES[name]
        return Network(recipe.base, recipe.rank, self.material)

    @cached_property
    def _taught(self) -> dict[str, Corpus]:
        return pickle.loads(TAUGHT.read_bytes())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=[*RECIPES, "label", "export"])
    step, training = parser.parse_args().step, Training()
    if step in RECIPES:
        training.train(step)
    else:
        getattr(training, step)()
