"""The teacher labels text: each word's class, which runs are multiwords, and the senses of both."""

from dataclasses import replace

import numpy as np
import torch

from scripts.train_encoder.batches import Reader, ranges
from scripts.train_encoder.corpus import ANSWERS, SENSE, SURE, Corpus
from scripts.train_encoder.network import READING_PIECES, Network, tensor
from scripts.train_encoder.wordnets import CLASSES, NAME, NOUN, English

WINDOW = 128  # pieces. A pupil often sees less, and learns what to expect of the rest.
LEAST_READING = 0.4
# Where even the best sense scores this low, among all labels, the use is often one that WordNet lacks.
STRANGE = 0.02


@torch.no_grad()
def taught(teacher: Network, corpus: Corpus, english: English) -> Corpus:
    """The corpus keeps the senses that it has. A sense's `weight` is the chance of its reading."""
    nothing = [0] * len(CLASSES)
    texts = [*corpus.forms, *(corpus.text(first, end) for first, end, _ in corpus.joins.tolist())]
    readings = tensor(np.array([english.readings.get(text.lower(), nothing) for text in texts], np.int32))
    rivals = tensor(english.rivals.table())
    classes, joins, found, bests = corpus.classes.copy(), corpus.joins.copy(), [], []
    for batch in Reader(corpus, teacher.tokenizer).batches(WINDOW, READING_PIECES):
        words, runs = batch.words.rows, batch.joins.rows
        vectors = teacher.words(
            teacher.read(batch.ids), np.concatenate([batch.words.places, batch.joins.places])
        )
        kinds, joined = (
            teacher.classes(vectors).softmax(dim=1),
            teacher.joined(vectors[len(words) :]).sigmoid(),
        )
        classes[words], joins["chance"][runs] = _bytes(kinds[: len(words)]), joined.cpu().numpy()

        sets = readings[tensor(np.concatenate([corpus.words[words], len(corpus.forms) + runs]))]
        kinds[:, NOUN] += kinds[:, NAME] * (sets[:, NAME] > 0)
        sure, kind = ((kinds + 1e-6) * (sets > 0)).max(dim=1)
        sure[len(words) :] = joined * (sure[len(words) :] > 0)
        kept = (sure >= LEAST_READING).nonzero()[:, 0]
        numbers, rows = sets[kept, kind[kept]], kept.cpu().numpy()
        scores, _ = teacher.scores(vectors[kept], rivals[numbers])
        chances, answers = scores.softmax(dim=1).topk(ANSWERS)
        senses = np.zeros(len(rows), SENSE)
        senses["first"] = np.concatenate([words, joins["first"][runs]])[rows]
        senses["end"] = np.concatenate([words + 1, joins["end"][runs]])[rows]
        senses["rivals"], senses["weight"] = numbers.cpu().numpy(), sure[kept].cpu().numpy()
        senses["answers"], senses["chances"] = answers.cpu().numpy(), _bytes(chances)
        found.append(senses)
        bests.append(scores.amax(dim=1).cpu().numpy())

    best = np.concatenate(bests)
    senses = np.concatenate(found)[best > np.quantile(best, STRANGE)]
    return replace(corpus, classes=classes, senses=_settled(senses, joins, corpus), joins=joins)


def _settled(senses: np.ndarray, joins: np.ndarray, corpus: Corpus) -> np.ndarray:
    """A word's sense gives way to its multiword's, and any to one that the corpus states."""
    inside, run = ranges(joins["first"], joins["end"])
    apart = np.ones(len(corpus.words), np.float32)
    np.minimum.at(apart, inside, 1 - joins["chance"][run])
    senses["weight"] *= np.where(senses["end"] - senses["first"] > 1, 1, apart[senses["first"]])
    stated = corpus.senses.copy()
    stated["weight"] = 1
    is_stated = np.isin(senses["first"], ranges(stated["first"], stated["end"])[0])
    senses = np.concatenate([stated, senses[(senses["weight"] >= LEAST_READING) & ~is_stated]])
    return senses[np.lexsort((-senses["end"], senses["first"]))]


def _bytes(chances: torch.Tensor) -> np.ndarray:
    return (chances * SURE).round().byte().cpu().numpy()
