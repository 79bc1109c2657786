"""The training loop, for the teacher and its pupils alike."""

import time
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch.nn import functional

from scripts.train_encoder.batches import Batch, Reader
from scripts.train_encoder.corpus import SURE, Corpus
from scripts.train_encoder.network import READING_PIECES, Network, tensor

WARM_UP = 0.05  # of the steps
BETWEEN_CHECKPOINTS = 200


class Recipe(NamedTuple):
    base: str
    rank: int
    pieces: int  # in a batch
    rate: float
    passes: int
    dropout: float = 0  # on a word's vector
    shortest: int = 16  # the least room in a window


def loss(
    network: Network, corpus: Corpus, batch: Batch, rivals: torch.Tensor, dropout: float
) -> torch.Tensor:
    """Each part is a sum over the batch's pieces, so that a batch with few labels moves little."""
    sums, senses = network.read(batch.ids), corpus.senses[batch.senses.rows]
    known = corpus.classes[batch.words.rows]
    classes = network.classes(network.words(sums, batch.words.places[known.any(axis=1)]))
    total = 0.15 * functional.cross_entropy(classes, tensor(known[known.any(axis=1)]) / SURE, reduction="sum")
    joined, meant = network.joined(network.words(sums, batch.joins.places)), corpus.joins[batch.joins.rows]
    total += 0.5 * functional.binary_cross_entropy_with_logits(
        joined, tensor(meant["chance"]), reduction="sum"
    )
    if len(senses):
        words = network.words(sums, batch.senses.places, dropout)
        own, everything = network.scores(words, rivals[tensor(senses["rivals"])])
        chances = functional.normalize(tensor(senses["chances"]).float(), p=1)
        right = (own.gather(1, tensor(senses["answers"]).long()) * chances).sum(dim=1)
        losses = own.logsumexp(dim=1) - right + 0.3 * (everything.logsumexp(dim=1) - right)
        total += losses @ tensor(senses["weight"])
    return total / batch.ids.size


@torch.no_grad()
def marks(network: Network, corpus: Corpus, rivals: torch.Tensor) -> str:
    """The shares of the senses, classes and joins that it gets right."""
    right, reader = defaultdict(list), Reader(corpus, network.tokenizer)
    for batch in reader.batches(96, READING_PIECES):
        sums, senses, known = (
            network.read(batch.ids),
            corpus.senses[batch.senses.rows],
            corpus.classes[batch.words.rows],
        )
        words, meant, runs = (network.words(sums, spans.places) for spans in batch[1:])
        own, _ = network.scores(meant, rivals[tensor(senses["rivals"])])
        right["senses"] += (own.argmax(dim=1) == tensor(senses["answers"][:, 0])).tolist()
        right["classes"] += (network.classes(words).argmax(dim=1) == tensor(known.argmax(axis=1)))[
            tensor(known.any(axis=1))
        ].tolist()
        right["joins"] += (
            (network.joined(runs) > 0) == tensor(corpus.joins["chance"][batch.joins.rows])
        ).tolist()
    return ", ".join(f"{name} {np.mean(each):.2%}" for name, each in right.items())


def learn(
    network: Network,
    recipe: Recipe,
    epochs: list[Corpus],
    held_out: Corpus,
    table: np.ndarray,
    checkpoint: Path,
) -> None:
    chance, rivals, started = np.random.default_rng(0), tensor(table), time.time()
    steps = [
        (reader, windows)
        for reader in (Reader(each, network.tokenizer) for each in epochs)
        for windows in reader.grouped(reader.windows(chance, recipe.shortest, 128), recipe.pieces, chance)
    ]
    learnt = network.learnt()
    maps = [learnt[name] for name in ("word_map", "sense_map", "supersenses")]
    optimiser = torch.optim.AdamW(
        [
            {
                "params": [each for name, each in learnt.items() if name.startswith("base.")],
                "lr": recipe.rate,
            },
            {"params": maps, "lr": 0.4 * recipe.rate},
            {"params": [network.log_scale, *network.readings.parameters()], "lr": 2e-3, "weight_decay": 0},
        ],
        fused=True,
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (WARM_UP * len(steps)), 1 - step / len(steps))
    )
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["learnt"], strict=False)
        optimiser.load_state_dict(saved["optimiser"])
        schedule.load_state_dict(saved["schedule"])
    print(f"{len(steps)} steps, {time.time() - started:.0f} s", flush=True)
    network.base.train()  # its own dropout helps, over several passes
    for step in range(schedule.last_epoch + 1, len(steps) + 1):
        reader, windows = steps[step - 1]
        loss(network, reader.corpus, reader.batch(windows), rivals, recipe.dropout).backward()
        torch.nn.utils.clip_grad_norm_(learnt.values(), 1)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        if step % BETWEEN_CHECKPOINTS == 0 or step == len(steps):
            state = {"learnt": learnt, "optimiser": optimiser.state_dict(), "schedule": schedule.state_dict()}
            torch.save(state, checkpoint)
            print(f"{step}: {time.time() - started:.0f} s", flush=True)
    network.base.eval()
    print(f"Held out: {marks(network, held_out, rivals)}")
