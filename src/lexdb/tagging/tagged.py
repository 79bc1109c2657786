"""What Python callers get for a tagged text."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from lexdb.corpus import readable
from lexdb.corpus.layout import Layout
from lexdb.corpus.objects import Candidate, Sentence, Token

if TYPE_CHECKING:
    import pandas

_SENTENCES_SHOWN = 20
_WORD = ("text", "start", "end", "lemma", "upos")


@dataclass(repr=False, eq=False)
class Tagged:
    """A tagged text. Iterating over it gives its tokens."""

    doc: str
    sentences: list[Sentence]
    _layout: Layout
    _sense_fields: list[str]  # those that the engine gave

    @property
    def tokens(self) -> list[Token]:
        return list(self)

    def __iter__(self) -> Iterator[Token]:
        return (token for sentence in self.sentences for token in sentence.tokens)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tagged) and self.sentences == other.sentences

    def to_dicts(self) -> list[dict[str, Any]]:
        """Its sentences, as `lexdb tag --format jsonl` writes them."""
        return [
            {
                "doc": self.doc,
                "sentence": number,
                "text": each.text,
                "tokens": [*map(self._word, each.tokens)],
            }
            for number, each in enumerate(self.sentences)
        ]

    def to_arrow(self) -> pa.Table:
        """A row per tagged word, as `lexdb tag --format parquet` writes them."""
        rows = [
            {"doc": self.doc, "sentence": number, "token": index, "rank": rank}
            | self._word(token)
            | self._sense(sense)
            for number, sentence in enumerate(self.sentences)
            for index, token in enumerate(sentence.tokens)
            for rank, sense in enumerate(token.ranked, 1)
        ]
        return pa.Table.from_pylist(rows, self._layout.schema)

    def to_pandas(self) -> "pandas.DataFrame":
        return self.to_arrow().to_pandas()

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self.to_arrow().__arrow_c_stream__(requested_schema)

    def __str__(self) -> str:
        return "".join(map(readable.as_table, self.sentences)).rstrip()

    def __repr__(self) -> str:
        shown = "".join(map(readable.as_table, self.sentences[:_SENTENCES_SHOWN]))
        return (shown + self._rest()).rstrip() or "(no sentences)"

    def _repr_html_(self) -> str:
        shown = "".join(map(readable.as_html, self.sentences[:_SENTENCES_SHOWN]))
        # These classes stop Jupyter from reading dollar signs as mathematics.
        return f'<div class="tex2jax_ignore mathjax_ignore">{shown}{self._rest()}</div>'

    def _rest(self) -> str:
        more = len(self.sentences) - _SENTENCES_SHOWN
        return f"and {more:,} more sentences" if more > 0 else ""

    def _word(self, token: Token) -> dict[str, Any]:
        word = {name: getattr(token, name) for name in _WORD}
        if token.concept is not None:
            word |= self._sense(token)
        return word | {"senses": list(map(self._sense, token.senses))} if token.senses else word

    def _sense(self, sense: Token | Candidate) -> dict[str, Any]:
        fields = {name: getattr(sense, name) for name in self._sense_fields if hasattr(sense, name)}
        if sense.particle is None:
            fields.pop("particle", None)
        return (
            fields | {"evidence": list(map(asdict, fields["evidence"]))} if "evidence" in fields else fields
        )
