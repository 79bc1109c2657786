"""A frozen text encoder with low-rank adapters, and the heads that bring words and senses together."""

from collections.abc import Mapping

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import nn
from torch.nn import functional
from transformers import AutoModel
from transformers.utils import cached_file

from scripts.train_encoder.batches import Reader
from scripts.train_encoder.corpus import Corpus, Sentence
from scripts.train_encoder.material import WORK, Material
from scripts.train_encoder.wordnets import CLASSES, Rivals

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
READING_PIECES = 32768 if DEVICE == "cuda" else 2048  # in a batch that nothing is learnt from
READING_SCALE = 10
torch.set_float32_matmul_precision("high")


def tensor(array: np.ndarray) -> torch.Tensor:
    return torch.from_numpy(np.ascontiguousarray(array)).to(DEVICE, non_blocking=True)


class Adapted(nn.Module):
    def __init__(self, frozen: nn.Linear, rank: int) -> None:
        super().__init__()
        self.frozen = frozen
        self.down = nn.Parameter(torch.randn(rank, frozen.in_features) / (3 * frozen.in_features) ** 0.5)
        self.up = nn.Parameter(torch.zeros(frozen.out_features, rank))

    def forward(self, given: torch.Tensor) -> torch.Tensor:
        rows = given.flatten(0, 1)
        changed = self.frozen(rows).addmm_(rows @ self.down.bfloat16().T, self.up.bfloat16().T)
        return changed.unflatten(0, given.shape[:2])


class Network(nn.Module):
    def __init__(self, base: str, rank: int, material: Material) -> None:
        super().__init__()
        self.tokenizer = Tokenizer.from_file(cached_file(base, "tokenizer.json"))
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        self.base = AutoModel.from_pretrained(
            base, attn_implementation="eager", add_pooling_layer=False, dtype=torch.bfloat16
        )
        self.base.eval().requires_grad_(False).to(DEVICE)
        self._encode_concepts(material, base.rpartition("/")[2])
        for layer in self.base.encoder.layer:
            for name, module in list(layer.named_modules()):
                if isinstance(module, nn.Linear):
                    layer.set_submodule(name, Adapted(module, rank))
        same = torch.eye(self.base.config.hidden_size)
        self.word_map = nn.Parameter(same.clone())
        # Of a concept's own gloss, its neighbours' and its ancestors'.
        self.sense_map = nn.Parameter(torch.cat([same, 0.7 * same, 0.1 * same]))
        self.supersenses = nn.Parameter(torch.zeros(len(self.supersense_names), len(same)))
        self.log_scale = nn.Parameter(torch.tensor(20.0).log())
        # A word's class, and last whether a run of words is one multiword.
        self.readings = nn.Linear(len(same), len(CLASSES) + 1)
        self.to(DEVICE)

    def read(self, ids: np.ndarray) -> torch.Tensor:
        """The running sums of the pieces' vectors, so that any span's mean is one subtraction away."""
        given = tensor(ids)
        pieces = self.base(input_ids=given.clamp(min=0), attention_mask=given >= 0).last_hidden_state
        return pieces.cumsum(dim=1, dtype=torch.float32).flatten(0, 1)

    def words(self, sums: torch.Tensor, places: np.ndarray, dropout: float = 0) -> torch.Tensor:
        return functional.normalize(functional.dropout(_means(sums, places), dropout) @ self.word_map)

    def classes(self, words: torch.Tensor) -> torch.Tensor:
        return self.readings(words * READING_SCALE)[:, :-1]

    def joined(self, words: torch.Tensor) -> torch.Tensor:
        return self.readings(words * READING_SCALE)[:, -1]

    def scores(self, words: torch.Tensor, rivals: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """Each word's score for its own rivals, and for all the concepts that any of the words may mean."""
        concepts, columns = rivals.clamp(min=0).unique(return_inverse=True)
        senses = (self._glosses[concepts] @ self.sense_map.bfloat16()).float()
        senses = functional.normalize(senses + self.supersenses.index_select(0, self._supersense[concepts]))
        products = (words * self.log_scale.exp()) @ senses.T
        return products.gather(1, columns).masked_fill(rivals < 0, -1e4), products

    @torch.no_grad()
    def _directions(self, texts: list[str]) -> torch.Tensor:
        """The mean of each text's pieces, at length 1."""
        corpus = Corpus.of(([Sentence(text.split())] for text in texts), Rivals())
        vectors = torch.zeros(len(texts), self.base.config.hidden_size, device=DEVICE)
        for ids, words, *_ in Reader(corpus, self.tokenizer).batches(0, READING_PIECES):
            before = np.arange(len(ids)) * ids.shape[1]
            places = np.column_stack([before, before + (ids >= 0).sum(axis=1) - 2])
            rows = corpus.starts.searchsorted(words.rows[np.isin(words.places[:, 0], before)])
            vectors[tensor(rows)] = _means(self.read(ids), places)
        return functional.normalize(vectors)

    def _encode_concepts(self, material: Material, name: str) -> None:
        """As lexdb.encoder.senses does. A concept's number is its row."""
        concepts, texts, supersenses = map(
            np.array, zip(*material.described, strict=True), (int, object, str)
        )
        if not (kept := WORK / f"{name}-glosses.pt").exists():
            torch.save(self._directions(texts).half(), kept)
        glosses = torch.load(kept, DEVICE).float()
        self.centre, size = glosses.mean(dim=0), int(np.max([concepts.max(), np.max(material.ancestors)])) + 1
        own = torch.zeros(size, glosses.shape[1], device=DEVICE)
        own[tensor(concepts)] = functional.normalize(glosses - self.centre)
        parts = [own]
        for links in (material.neighbours, material.ancestors):
            concept, other = tensor(np.array(links).T)
            parts.append(functional.normalize(torch.zeros_like(own).index_add_(0, concept, own[other])))
        self._glosses = torch.cat(parts, dim=1).bfloat16()
        self.supersense_names, numbers = np.unique(supersenses, return_inverse=True)
        self._supersense = torch.zeros(size, dtype=torch.int64, device=DEVICE)
        self._supersense[tensor(concepts)] = tensor(numbers)

    def learnt(self) -> dict[str, nn.Parameter]:
        return {name: weights for name, weights in self.named_parameters() if weights.requires_grad}

    @torch.no_grad()
    def arrays(self) -> dict[str, np.ndarray]:
        """What ships. Adapters are bytes, with a scale for each rank."""
        found = {name: getattr(self, name).half() for name in ("word_map", "sense_map", "supersenses")}
        found |= {"centre": self.centre, "readings": self.readings.weight.T * READING_SCALE}
        found |= {"readings_bias": self.readings.bias, "log_scale": self.log_scale}
        for name, module in self.base.named_modules():
            if isinstance(module, Adapted):
                up, down = module.up.abs().amax(dim=0) / 127, module.down.abs().amax(dim=1) / 127
                found[f"{name}.up"] = (module.up / up).round().char()
                found[f"{name}.down"] = (module.down / down[:, None]).round().char()
                found[f"{name}.scale"] = up * down
        arrays = {name: weights.detach().cpu().numpy() for name, weights in found.items()}
        return arrays | {"supersense_names": self.supersense_names}

    def take(self, arrays: Mapping[str, np.ndarray]) -> None:
        """The reverse of `arrays`."""
        found = {name: arrays[name] for name in ("word_map", "sense_map", "supersenses", "log_scale")}
        found["readings.weight"] = arrays["readings"].T / READING_SCALE
        found["readings.bias"] = arrays["readings_bias"]
        for name in (key.removesuffix(".up") for key in arrays if key.endswith(".up")):
            found[f"base.{name}.up"] = arrays[f"{name}.up"] * arrays[f"{name}.scale"]
            found[f"base.{name}.down"] = arrays[f"{name}.down"]
        self.load_state_dict({name: torch.tensor(each) for name, each in found.items()}, strict=False)


def _means(sums: torch.Tensor, places: np.ndarray) -> torch.Tensor:
    before, last = tensor(places.T)
    return (sums.index_select(0, last) - sums.index_select(0, before)) / (last - before)[:, None]
