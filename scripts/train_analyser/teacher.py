"""One classifier on the encoder's vectors for all languages. It labels text for the small taggers."""

import zlib
from pathlib import Path

import numpy as np
import torch
from corpus import Corpus
from encoder import pieces
from torch import nn

from lexdb.text.pos_tagger import TAGS, WORDNET_FEATURES, features
from lexdb.text.vocabulary import Vocabulary

BUCKETS, WIDTH, HIDDEN = 1 << 18, 48, 256
EPOCHS, BATCH, RATE = 3, 768, 0.002
ROWS_AT_ONCE = 20_000


class Network(nn.Module):
    def __init__(self, sample: torch.Tensor) -> None:
        super().__init__()
        self.mean, self.deviation = sample.float().mean(0), sample.float().std(0)
        self.features = nn.EmbeddingBag(BUCKETS, WIDTH, mode="sum", sparse=True)
        nn.init.zeros_(self.features.weight)
        inputs = sample.shape[1] + WIDTH
        self.layers = nn.Sequential(nn.Linear(inputs, HIDDEN), nn.ReLU(), nn.Linear(HIDDEN, len(TAGS)))

    def forward(self, vectors: torch.Tensor, rows: torch.Tensor) -> torch.Tensor:
        vectors = (vectors.float() - self.mean) / self.deviation
        kept = None
        if self.training:
            kept = (torch.rand(rows.shape) > 0.25) / 0.75
            vectors *= (torch.rand(vectors.shape[1]) > 0.15) / 0.85
        inputs = torch.cat([vectors, self.features(rows, per_sample_weights=kept)], 1)
        with torch.autocast("cpu", torch.bfloat16):
            return self.layers(inputs).float().log_softmax(1)


class Teacher:
    def __init__(self, lessons: list[tuple[Vocabulary, Corpus]], folder: Path) -> None:
        """It learns from the tags that these corpora allow."""
        torch.manual_seed(0)
        self._folder = folder
        parts = []
        for vocabulary, corpus in lessons:
            tokens = np.flatnonzero(corpus.known & ~corpus.held_out)
            # A treebank's conventions are the ones to learn, so it is not outnumbered by another source.
            is_outnumbered = not corpus.doubt and any(v is vocabulary and c.doubt for v, c in lessons)
            tokens = np.tile(tokens, 4 if is_outnumbered else 1)
            source = corpus.name if corpus.doubt else "treebank"
            parts.append(
                [*self._describe(vocabulary, corpus, tokens, source), torch.tensor(corpus.allowed[tokens])]
            )
        vectors, rows, allowed = map(torch.cat, zip(*parts, strict=True))
        self._network = network = Network(vectors[::50])
        dense = torch.optim.AdamW(network.layers.parameters(), RATE, weight_decay=0.1, fused=True)
        sparse = torch.optim.Adagrad(network.features.parameters(), 0.05)
        batches = [batch for _ in range(EPOCHS) for batch in torch.randperm(len(rows)).split(BATCH)]
        for step, batch in enumerate(batches):
            dense.param_groups[0]["lr"] = RATE * (1 - step / len(batches))
            network.zero_grad()
            logs = network(vectors[batch], rows[batch])
            (-logs.masked_fill(~allowed[batch], -1e4).logsumexp(1).mean()).backward()
            dense.step()
            sparse.step()
        network.eval()

    def probabilities(self, vocabulary: Vocabulary, corpus: Corpus) -> np.ndarray:
        vectors, rows = self._describe(vocabulary, corpus, np.arange(len(corpus.allowed)), "treebank")
        with torch.inference_mode():
            parts = zip(vectors.split(ROWS_AT_ONCE), rows.split(ROWS_AT_ONCE), strict=True)
            return torch.cat([self._network(*part).exp() for part in parts]).numpy()

    def _describe(
        self, vocabulary: Vocabulary, corpus: Corpus, tokens: np.ndarray, source: str
    ) -> list[torch.Tensor]:
        """The mean of each token's first and last piece, and the rows of the small tagger's features."""
        split = corpus.split
        places, vectors = pieces([sentence.text for sentence in corpus.sentences], self._folder)
        row, start, end = places.astype(np.int64).T
        first = (
            (row << 20 | end).searchsorted(split.row << 20 | split.start, side="right").clip(max=len(row) - 1)
        )
        last = ((row << 20 | start).searchsorted(split.row << 20 | split.end) - 1).clip(min=first)
        words = (torch.from_numpy(vectors[first[tokens]]) + torch.from_numpy(vectors[last[tokens]])) / 2
        rows = []
        for form in split.forms:
            names = features(vocabulary, form)
            names = [vocabulary.lang, *(vocabulary.lang + name for name in names), *names[-WORDNET_FEATURES:]]
            # A source's own habits get rows of their own, and are left out when the teacher labels.
            names += [source + name for name in (vocabulary.lang, names[1], names[2], names[9])]
            rows.append([zlib.crc32(name.encode()) % BUCKETS for name in names])
        return [words, torch.tensor(rows)[split.form[tokens]]]
