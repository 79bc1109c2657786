"""A frozen text encoder with low-rank adapters, and the heads that bring words and senses together."""

from collections.abc import Iterable
from itertools import groupby

import numpy as np
import torch
from torch import nn
from torch.nn import functional
from transformers import AutoModel

RANK = 32


class Adapted(nn.Module):
    def __init__(self, frozen: nn.Linear) -> None:
        super().__init__()
        self.frozen = frozen
        self.down = nn.Parameter(torch.randn(RANK, frozen.in_features) / (3 * frozen.in_features) ** 0.5)
        self.up = nn.Parameter(torch.zeros(frozen.out_features, RANK))

    def forward(self, given: torch.Tensor) -> torch.Tensor:
        rows = given.flatten(0, 1)
        changed = self.frozen(rows).addmm_(rows @ self.down.bfloat16().T, self.up.bfloat16().T)
        return changed.unflatten(0, given.shape[:2])


class Network(nn.Module):
    def __init__(self, base: str, supersenses: int) -> None:
        super().__init__()
        self.base = AutoModel.from_pretrained(
            base, attn_implementation="eager", add_pooling_layer=False, dtype=torch.bfloat16
        )
        self.base.eval().requires_grad_(False)
        same = torch.eye(self.base.config.hidden_size)
        self.word_map = nn.Parameter(same.clone())
        # Of a concept's own gloss, its neighbours' and its ancestors'.
        self.sense_map = nn.Parameter(torch.cat([same, 0.7 * same, 0.1 * same]))
        self.supersenses = nn.Parameter(torch.zeros(supersenses, len(same)))
        self.log_scale = nn.Parameter(torch.tensor(20.0).log())

    def adapt(self) -> None:
        for name, module in list(self.base.named_modules()):
            if isinstance(module, nn.Linear):
                self.base.set_submodule(name, Adapted(module))

    def pieces(self, texts: list[list[int]]) -> torch.Tensor:
        ids = nn.utils.rnn.pad_sequence(list(map(torch.tensor, texts)), batch_first=True, padding_value=-1)
        return self.base(input_ids=ids.clamp(min=0), attention_mask=ids >= 0).last_hidden_state

    @torch.no_grad()
    def glosses(self, texts: list[list[int]]) -> np.ndarray:
        """The mean of each text's pieces, without the marks at its ends."""
        vectors = np.zeros((len(texts), len(self.word_map)), np.float32)
        for rows in runs(range(len(texts)), lambda row: len(texts[row])):
            vectors[rows] = self.pieces([texts[row] for row in rows])[:, 1:-1].float().mean(dim=1)
        return vectors

    def words(self, texts: list[list[int]], spans: list[tuple[int, int, int]]) -> torch.Tensor:
        """A span is a text's number, and the start and end of a word's pieces in it."""
        pieces = self.pieces(texts)
        rows = [text * pieces.shape[1] + place for text, start, end in spans for place in range(start, end)]
        firsts = torch.tensor([0, *(end - start for _, start, end in spans[:-1])]).cumsum(0)
        means = functional.embedding_bag(torch.tensor(rows), pieces.flatten(0, 1).float(), firsts)
        means = functional.dropout(means, 0.1, torch.is_grad_enabled())
        return functional.normalize(means @ self.word_map)

    def senses(self, glosses: torch.Tensor, supersenses: torch.Tensor) -> torch.Tensor:
        return functional.normalize(
            (glosses @ self.sense_map.bfloat16()).float() + self.supersenses[supersenses]
        )

    def adapters(self) -> Iterable[tuple[str, nn.Parameter]]:
        return ((name, weights) for name, weights in self.base.named_parameters() if weights.requires_grad)


def runs(items: Iterable, length, pieces: int = 1536) -> Iterable[list]:
    """Items of one length, as many together as fill a batch."""
    for size, alike in groupby(sorted(items, key=length), length):
        group, step = list(alike), max(pieces // size, 1)
        yield from (group[start : start + step] for start in range(0, len(group), step))
