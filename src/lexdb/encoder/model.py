"""An ONNX text encoder that gives each word a vector in its sentence."""

import re
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from itertools import accumulate, chain, groupby
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from lexdb.encoder.files import EXTERNAL
from lexdb.errors import InputError, needs_extra
from lexdb.store.matrices import Matrix
from lexdb.store.sql import Connection

# A longer text is encoded in parts of this many word pieces, so nothing is cut off.
MAX_PIECES = 254
# Texts are handed to the threads this many at a time, which bounds the memory for their vectors.
TEXTS_AT_ONCE = 512
# The graphs that lexdb builds name this as their producer.
PRODUCER = "lexdb"
TOGETHER = 8  # texts of one length in a run
# Curly quotes, and those of treebanks, are read as plain ones.
DOUBLE_QUOTE, SINGLE_QUOTE = re.compile("[“”]|``|''"), re.compile("[‘’]")


def form_codes(words: Iterable[str]) -> NDArray[np.uint32]:
    return np.array([crc32(word.lower().encode()) for word in words], np.uint32)


def stored_file(connection: Connection, name: str) -> bytes | None:
    rows = connection.execute("SELECT content FROM stored.encoder_files WHERE name = ?", [name]).fetchall()
    return rows[0][0] if rows else None


class Encoder:
    def __init__(self, files: dict[str, bytes], name: str, threads: int = 1) -> None:
        with needs_extra("encoder"):
            import onnxruntime
            from tokenizers import Tokenizer
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # whole texts run side by side instead
        options.log_severity_level = 4
        self._name, self._threads = name, threads
        external = {key.removeprefix(EXTERNAL): files[key] for key in files if key.startswith(EXTERNAL)}
        if external:
            contents = list(external.values())
            options.add_external_initializers_from_files_in_memory(
                [*external], contents, [*map(len, contents)]
            )
        try:
            self._session = onnxruntime.InferenceSession(files["model"], options, ["CPUExecutionProvider"])
            self._tokenizer = Tokenizer.from_str(files["tokenizer"].decode()).compile()
        except Exception as error:  # onnxruntime's errors have no common class
            raise InputError(f"The encoder {name} cannot be loaded: {error}") from error
        self._inputs = [given.name for given in self._session.get_inputs()]
        # Most 8-bit models scale a run as a whole, so that a text's vectors depend on the others in it.
        self._keeps_apart = self._session.get_modelmeta().producer_name == PRODUCER
        self._marks = self._tokenizer.encode("", padding=None).ids  # such as [CLS] and [SEP]
        self._pieces = lru_cache(1 << 17)(self._split)

    @classmethod
    def stored(cls, connection: Connection, graph: str = "model") -> "Encoder":
        """The database's encoder. Where it has no such `graph`, its `model` does that job too."""
        query = "SELECT min(source), max(source), current_setting('threads') FROM stored.encoder_files"
        [(first, last, threads)] = connection.execute(query).fetchall()
        if first != last:
            raise InputError(
                f"A database holds one encoder, not both {first} and {last}. Run lexdb remove on the old one."
            )
        query = "SELECT name, content FROM stored.encoder_files WHERE name = 'tokenizer' OR name ^@ ?"
        files = dict(connection.execute(query, [EXTERNAL]).fetchall())
        files["model"] = stored_file(connection, graph) or stored_file(connection, "model")
        return cls(files, first, threads)

    def length(self, text: Iterable[str]) -> int:
        """In word pieces."""
        return sum(map(len, map(self._pieces, text)))

    def words(self, texts: Sequence[Sequence[str]], roughly: bool = False) -> list[Matrix]:
        """For each text, a row per word. `roughly` is quicker, and lets the texts affect each other."""
        pieces = [[self._pieces(word) for word in text] for text in texts]
        ids = [list(chain.from_iterable(text)) for text in pieces]
        found: list[Matrix] = []
        for text, whole in zip(pieces, self._whole(ids, roughly), strict=True):
            sizes = np.array([len(word) for word in text], np.float32)
            sums = np.add.reduceat(whole, [0, *accumulate(map(len, text[:-1]))])
            found.append(np.asarray(sums / sizes[:, None], np.float32))
        return found

    def means(self, texts: Sequence[Sequence[str]]) -> Matrix:
        """For each text, the mean of its word pieces."""
        ids = [list(chain.from_iterable(map(self._pieces, text))) for text in texts]
        return np.array([vectors.mean(axis=0) for vectors in self._whole(ids, False)])

    def stream(self, texts: Sequence[Sequence[str]], roughly: bool = False) -> Iterator[Matrix]:
        for start in range(0, len(texts), TEXTS_AT_ONCE):
            yield from self.words(texts[start : start + TEXTS_AT_ONCE], roughly)

    def _split(self, word: str) -> list[int]:
        word = SINGLE_QUOTE.sub("'", DOUBLE_QUOTE.sub('"', word))
        encoding = self._tokenizer.encode(f" {word}", add_special_tokens=False, padding=None, truncation=None)
        return list(encoding.ids) or self._split(".")

    def _whole(self, texts: list[list[int]], roughly: bool) -> Iterator[Matrix]:
        """For each text, a row per word piece."""
        starts = [range(0, len(text), MAX_PIECES) for text in texts]
        parts = [text[at : at + MAX_PIECES] for text, own in zip(texts, starts, strict=True) for at in own]
        vectors = iter(self._encode(parts, TOGETHER if roughly or self._keeps_apart else 1))
        return (np.concatenate([next(vectors) for _ in own]) for own in starts)

    def _encode(self, parts: list[list[int]], together: int) -> list[Matrix]:
        by_length = sorted(range(len(parts)), key=lambda part: len(parts[part]))
        groups = (list(group) for _, group in groupby(by_length, lambda part: len(parts[part])))
        runs = [
            group[start : start + together] for group in groups for start in range(0, len(group), together)
        ]
        with ThreadPoolExecutor(self._threads) as pool:
            results = pool.map(self._run, ([parts[part] for part in run] for run in runs))
            vectors = dict(zip(by_length, chain.from_iterable(results), strict=True))
        return [vectors[part] for part in range(len(parts))]

    def _run(self, parts: list[list[int]]) -> Matrix:
        before, after = self._marks[:-1], self._marks[-1:]
        ids = np.array([[*before, *part, *after] for part in parts], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        if not set(self._inputs) <= set(inputs) or len(self._session.get_outputs()[0].shape) != 3:
            raise InputError(f"{self._name} is not a text encoder that gives a vector for each token.")
        vectors: Matrix = self._session.run(None, {name: inputs[name] for name in self._inputs})[0]
        return vectors[:, len(before) : len(before) + len(parts[0])]
