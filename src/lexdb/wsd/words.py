"""The distinct words of a batch. Tokens that may be read in the same ways are one word, and share senses."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexdb.store.runs import Numbers, firsts, runs
from lexdb.wsd.senses import SEPARATOR, Senses, spelt

POS = pa.array(["n", "v", "a", "r"])
_NOUN = 0


class Words:
    def __init__(self, tokens: pa.Table, senses: Senses, all_readings: bool) -> None:
        """Without `all_readings`, a token whose part of speech is known has only its likeliest."""
        readings, pos = tokens["readings"].combine_chunks(), tokens["pos"].combine_chunks()
        is_unclassed = pc.equal(pos, "?").fill_null(False)
        if not all_readings:
            readings = pc.if_else(is_unclassed, readings, pc.list_slice(readings, 0, 1))
        key, reading_pos, probability, particle = readings.flatten().flatten()
        counts = readings.value_lengths().to_numpy()
        starts = np.append(0, counts.cumsum())
        # An element per reading:
        self.probability = probability.to_numpy().astype(np.float64)
        self.pos = pc.index_in(reading_pos, POS).to_numpy()
        self.particle = particle.fill_null(0).to_numpy()
        # An element per token:
        self.first_reading = starts[:-1]
        self.is_unclassed = np.asarray(is_unclassed)
        spellings = spelt(key, reading_pos)
        listed = pa.LargeListArray.from_arrays(starts, spellings, mask=pa.array(counts == 0))
        words = pc.binary_join_element_wise(
            pos, pc.binary_join(listed, SEPARATOR), SEPARATOR
        ).dictionary_encode()
        self.of_token = words.indices.fill_null(-1).to_numpy().astype(np.int64)  # -1 where it has no reading
        example = np.empty(len(words.dictionary) + 1, np.int64)
        example[self.of_token] = np.arange(len(tokens))
        example = example[:-1]  # for each word, a token of it
        owner, read = runs(starts[example], counts[example])
        which, rows, is_borrowed = senses.find(spellings.take(read))
        token, read = example[owner[which]], read[which]
        # English senses serve only for the names and loan words that a language's wordnets lack. Other words
        # that are spelled like English ones are too often false friends.
        may_borrow = (np.bincount(token, ~is_borrowed)[token] == 0) & (read == starts[token])
        may_borrow &= (self.pos[read] == _NOUN) & (
            senses.column("capitalised", rows) | ~self.is_unclassed[token]
        )
        kept = np.flatnonzero(~is_borrowed | may_borrow)
        word = self.of_token[token]
        kept = kept[_in_order(senses, word[kept], read[kept], rows[kept], self.is_unclassed[token[kept]])]
        # An element per choice, which is a sense of a word: its row in `senses`, and its word's reading
        self.sense, self.reading = rows[kept], (read - starts[token])[kept]
        # An element per word, and a last one for -1:
        self.sizes = np.bincount(word[kept], minlength=len(example) + 1)
        self.first_choice = self.sizes.cumsum() - self.sizes


def _in_order(
    senses: Senses, word: Numbers, reading: Numbers, rows: Numbers, is_unclassed: Numbers
) -> Numbers:
    """The places of each word's senses, in order and with each concept once."""
    order = np.arange(len(rows))
    if is_unclassed.any():  # no reading is known to be likelier, so each one's first sense comes first
        place = order - np.maximum.accumulate(order * firsts(reading))
        order = np.lexsort((-senses.column("familiarity", rows) * is_unclassed, place * is_unclassed, word))
    concept = senses.column("concept", rows[order])
    alike = np.lexsort((concept, word))
    return order[np.sort(alike[firsts(word[alike]) | firsts(concept[alike])])]
