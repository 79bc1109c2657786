"""The distinct words of a batch. Tokens that may be read in the same ways are one word, and share senses."""

from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexdb.wsd.senses import SEPARATOR, Senses, spelt

POS = pa.array(["n", "v", "a", "r"])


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
        listed = pa.LargeListArray.from_arrays(starts, spelt(key, reading_pos), mask=pa.array(counts == 0))
        words = pc.binary_join_element_wise(
            pos, pc.binary_join(listed, SEPARATOR), SEPARATOR
        ).dictionary_encode()
        self.of_token = words.indices.fill_null(-1).to_numpy().astype(np.int64)  # -1 where it has no reading
        # An element per word, and a last one for -1:
        found = [*map(senses.of_word, words.dictionary.to_pylist())]
        self.sizes = np.array([*(len(rows) for rows, _ in found), 0], np.int64)
        self.first_choice = self.sizes.cumsum() - self.sizes
        # An element per choice, which is a sense of a word: its row in `senses`, and its word's reading
        self.sense = np.fromiter(chain.from_iterable(rows for rows, _ in found), np.int64)
        self.reading = np.fromiter(chain.from_iterable(owners for _, owners in found), np.int64)
