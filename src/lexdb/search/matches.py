"""What Python callers get for a search."""

import io
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, overload

import orjson
import pyarrow as pa

from lexdb.corpus.layout import Layout
from lexdb.explore.finder import Finder
from lexdb.explore.synsets import Synset, Synsets
from lexdb.explore.table import Table
from lexdb.search.highlighting import Sentence, highlighted

if TYPE_CHECKING:
    import pandas

_SENTENCES_SHOWN = 20


class Matches(Sequence[Sentence]):
    """The sentences that match, each as the object that `lexdb search --format jsonl` writes."""

    def __init__(self, finder: Finder, senses: Synsets, json_lines: bytes) -> None:
        self.senses = senses  # those that the query was taken to mean
        self._finder, self._lines = finder, json_lines.split(b"\n")[:-1]

    def __len__(self) -> int:
        return len(self._lines)

    @overload
    def __getitem__(self, index: int) -> Sentence: ...
    @overload
    def __getitem__(self, index: slice) -> list[Sentence]: ...
    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return [*map(orjson.loads, self._lines[index])]
        return orjson.loads(self._lines[index])

    def to_dicts(self) -> list[Sentence]:
        return self[:]

    def counts(self) -> Table:
        """How many tokens matched each concept, commonest first."""
        return count_table(self._finder, Counter(_matched(self)))

    def to_pandas(self) -> "pandas.DataFrame":
        """A row per matching token."""
        import pandas

        return pandas.DataFrame(
            {name: sentence[name] for name in sentence if name not in ("text", "tokens")}
            | token
            | {"sentence_text": sentence["text"]}
            for sentence in self
            for token in sentence["tokens"]
            if "match" in token
        )

    def __repr__(self) -> str:
        shown = highlighted(self._finder.snapshot(), self[:_SENTENCES_SHOWN], Layout()).decode()
        more = len(self) - _SENTENCES_SHOWN
        return (shown + (f"and {more:,} more sentences" if more > 0 else "")).rstrip() or "(no matches)"


class Tally(io.BytesIO):
    """An output for JSON Lines that keeps only how often each concept matched."""

    def __init__(self) -> None:
        self.counts = Counter[int]()

    def writelines(self, pieces: Iterable[Any]) -> None:
        self.counts.update(_matched(map(orjson.loads, b"".join(pieces).split(b"\n")[:-1])))


def count_table(finder: Finder, counts: Counter[int]) -> Table:
    rows = [
        {"matches": count, "concept": concept, "name": synset.name(), "definition": synset.definition()}
        for concept, count in sorted(counts.items(), key=lambda item: (-item[1], item[0]))
        for synset in [Synset(finder, concept)]
    ]
    types = {"matches": pa.int64(), "concept": pa.int64(), "name": pa.string(), "definition": pa.string()}
    return Table(pa.Table.from_pylist(rows, pa.schema(types)))


def _matched(sentences: Iterable[Sentence]) -> Iterator[int]:
    return (token["matched"] for sentence in sentences for token in sentence["tokens"] if "match" in token)
