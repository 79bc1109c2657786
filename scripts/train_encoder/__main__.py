"""Train one of lexdb's encoders. docs/encoders.md has the method, and the databases that it needs.

python -m scripts.train_encoder english DATABASE
python -m scripts.train_encoder multilingual DATABASE --wordnets DATABASE_WITH_OMW
"""

import argparse
import random
import time
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

import duckdb
import numpy as np
import torch
from huggingface_hub import hf_hub_download
from torch.nn import functional

from lexdb.encoder.relatives import Relatives
from lexdb.store.matrices import unit
from lexdb.store.sql import Connection, sql
from scripts.train_encoder import texts
from scripts.train_encoder.batches import Splitter, Window, batches
from scripts.train_encoder.network import Network

ROOT = Path(__file__).parents[2]
WARM_UP = 60


class Recipe(NamedTuple):
    base: str
    epochs: int
    definitions: bool
    # Half of the texts get their labelled words in one of these languages, whose wordnets are free to use.
    languages: tuple[str, ...] = ()


RECIPES = {
    "english": Recipe("sentence-transformers/all-MiniLM-L6-v2", 3, True),
    "multilingual": Recipe(
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        1,
        False,
        ("ca", "es", "fi", "id", "it", "ja", "pl", "zh"),
    ),
}


class Senses:
    """What the frozen base makes of each concept's gloss, its neighbours' and its ancestors'."""

    def __init__(self, connection: Connection) -> None:
        rows = connection.execute("SELECT lexicon FROM lexicons WHERE lang = 'en'").fetchall()
        english = {"lexicons": [lexicon for (lexicon,) in rows]}
        self._described = connection.execute(sql("encoder/described"), english | {"examples": 2}).fetchnumpy()
        self.neighbours = connection.execute(sql("encoder/neighbours"), english).fetchnumpy()
        self._ancestors = connection.execute(sql("encoder/ancestors")).fetchnumpy()
        self.concepts = self._described["concept"]
        self.supersense_names, numbers = np.unique(
            self._described["supersense"].astype(str), return_inverse=True
        )
        self.supersenses = torch.tensor(numbers)

    def encode(self, network: Network, splitter: Splitter, kept: Path) -> None:
        if not kept.exists():
            glosses = (texts.Sentence(text.split(), []) for text in self._described["text"])
            np.save(kept, network.glosses([splitter.window([gloss]).ids for gloss in glosses]))
        own = unit(np.load(kept))
        self.centre = own.mean(axis=0)
        own = unit(own - self.centre)
        relatives = [
            Relatives(self.concepts, links).mean(own) for links in (self.neighbours, self._ancestors)
        ]
        self.glosses = torch.tensor(np.hstack([own, *relatives])).bfloat16()


def scores(network: Network, senses: Senses, batch: list[Window]) -> tuple[torch.Tensor, ...]:
    """Each labelled word's score for each concept in the batch, which it can mean, and the right one."""
    labels = [label for window in batch for *_, label in window.labels]
    spans = [(text, start, end) for text, window in enumerate(batch) for start, end, _ in window.labels]
    concepts, columns = np.unique([each for label in labels for each in label.rivals], return_inverse=True)
    possible = torch.zeros(len(labels), len(concepts), dtype=torch.bool)
    possible[np.repeat(np.arange(len(labels)), [len(label.rivals) for label in labels]), columns] = True
    rows = torch.tensor(senses.concepts.searchsorted(concepts))
    words = network.words([window.ids for window in batch], spans) * network.log_scale.exp()
    products = words @ network.senses(senses.glosses[rows], senses.supersenses[rows]).T
    return products, possible, torch.tensor(concepts.searchsorted([label.concept for label in labels]))


@torch.no_grad()
def accuracy(network: Network, senses: Senses, unseen: list[list[Window]]) -> float:
    right = []
    for batch in unseen:
        products, possible, answers = scores(network, senses, batch)
        right += (products.masked_fill(~possible, -1e4).argmax(dim=1) == answers).tolist()
    return float(np.mean(right))


def lessons(
    recipe: Recipe, connection: Connection, wordnets: Connection, senses: Senses, splitter: Splitter
) -> tuple[list[list[Window]], list[list[Window]], Counter]:
    """The batches to learn from, those held out, and how often each concept is labelled."""
    chance, english = random.Random(0), texts.Wordnet(connection, "en")
    documents, glosses = texts.documents(connection, english), texts.Glosses(connection, english)
    unseen = [documents.pop(name) for name in texts.HELD_OUT]
    examples, definitions, links = glosses.examples(), [], defaultdict(list)
    if recipe.definitions:
        for concept, other in zip(*(ends.tolist() for ends in senses.neighbours.values()), strict=True):
            links[concept].append(other)
        definitions = glosses.definitions(links, chance)
    everything = [*examples, *definitions, *(each for document in documents.values() for each in document)]
    counts = Counter(label.concept for sentence in everything for label in sentence.labels)
    # A document with only its verbs labelled teaches less for its length, so it is read once.
    sparse = [each for each in documents.values() if sum(len(labels) for _, labels in each) < 500]
    dense = [each for each in documents.values() if each not in sparse]
    others, known = (
        [texts.Wordnet(wordnets, lang) for lang in recipe.languages],
        set(senses.concepts.tolist()),
    )
    for wordnet in others:
        wordnet.concepts = {word: tuple(known.intersection(own)) for word, own in wordnet.concepts.items()}

    def window(passage: list[texts.Sentence]) -> Window:
        if others and chance.random() < 0.5:
            wordnet = chance.choice(others)
            passage = [texts.translated(sentence, wordnet, chance) for sentence in passage]
        return splitter.window(passage)

    steps = []
    for epoch in range(recipe.epochs):
        read = dense + sparse[epoch :: recipe.epochs]
        passages = [passage for document in read for passage in splitter.passages(document, chance)]
        passages += [[sentence] for sentence in examples + definitions[epoch :: recipe.epochs]]
        steps += batches(list(map(window, passages)), chance)
    tests = [splitter.window(each) for document in unseen for each in splitter.passages(document, chance)]
    return steps, batches(tests, chance), counts


def train(name: str, connection: Connection, wordnets: Connection, work: Path) -> None:
    torch.manual_seed(0)
    recipe, senses = RECIPES[name], Senses(connection)
    splitter = Splitter(hf_hub_download(recipe.base, "tokenizer.json"))
    network = Network(recipe.base, len(senses.supersense_names))
    steps, unseen, counts = lessons(recipe, connection, wordnets, senses, splitter)
    print(f"{len(steps)} steps, {counts.total()} labels, {time.process_time():.0f} s", flush=True)
    senses.encode(network, splitter, work / f"{name}-glosses.npy")
    network.adapt()
    optimiser = torch.optim.AdamW(
        [
            {"params": [weights for _, weights in network.adapters()], "lr": 1e-3},
            {"params": [network.word_map, network.sense_map, network.supersenses], "lr": 3e-4},
            {"params": [network.log_scale], "lr": 1e-3, "weight_decay": 0},
        ],
        fused=True,
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / WARM_UP, 1 - step / len(steps))
    )
    learnt = {key: weights for key, weights in network.named_parameters() if weights.requires_grad}
    checkpoint = work / f"{name}-checkpoint.pt"
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["learnt"], strict=False)
        optimiser.load_state_dict(saved["optimiser"])
        schedule.load_state_dict(saved["schedule"])
    for step in range(schedule.last_epoch, len(steps)):
        torch.manual_seed(step)  # so that a resumed run ends as an unbroken one
        if step % 400 == 0:
            state = {"learnt": learnt, "optimiser": optimiser.state_dict(), "schedule": schedule.state_dict()}
            torch.save(state, checkpoint)
            print(f"{step}: {accuracy(network, senses, unseen):.2%}, {time.process_time():.0f} s", flush=True)
        products, possible, answers = scores(network, senses, steps[step])
        own = functional.cross_entropy(products.masked_fill(~possible, -1e4), answers, reduction="none")
        among_all = functional.cross_entropy(products, answers, reduction="none")
        rarity = torch.tensor(
            [counts[each.concept] ** -0.25 for text in steps[step] for *_, each in text.labels]
        )
        ((own + 0.3 * among_all) @ rarity / rarity.sum()).backward()
        torch.nn.utils.clip_grad_norm_(learnt.values(), 1)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
    print(f"Held out: {accuracy(network, senses, unseen):.2%}, {time.process_time():.0f} s")
    arrays = {key.removeprefix("base."): weights.detach().half().numpy() for key, weights in learnt.items()}
    folder = ROOT / "src/lexdb/encoder/trained" / name
    folder.mkdir(parents=True, exist_ok=True)
    np.savez(folder / "learnt.npz", **arrays, centre=senses.centre, supersense_names=senses.supersense_names)
    checkpoint.unlink()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=RECIPES)
    parser.add_argument("database", help="with WordNet 3.0, SemCor and the gloss tags")
    parser.add_argument("--wordnets", help="a database with OMW, if the first lacks it")
    parser.add_argument("--work", type=Path, default=ROOT / "build/encoders", help="for checkpoints")
    given = parser.parse_args()
    given.work.mkdir(parents=True, exist_ok=True)
    paths = given.database, given.wordnets or given.database
    train(given.name, *(duckdb.connect(path, read_only=True) for path in paths), given.work)
