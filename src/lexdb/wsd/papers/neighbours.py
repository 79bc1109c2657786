"""A method's choice of embedding neighbours."""

from typing import Any

from lexdb.errors import NotLoadedError, OptionError
from lexdb.wsd.candidates import Candidates
from lexdb.wsd.method import Method
from lexdb.wsd.papers.base import between, listed, run, sources

DEFAULTS: dict[str, Any] = {"neighbours": 50, "vectors": ""}


class Neighbours:
    def __init__(self, method: Method, prefer_text: bool = False) -> None:
        """Without `vectors`, use all that the language has, or with `prefer_text` those trained on text."""
        own = [row for row in sources(method) if row[2] == method.lang and row[3]]
        kept = {source: count or 0 for source, _, _, count in own}
        if not kept:
            raise NotLoadedError(
                f"The method {method.options.method} needs word vectors for {method.lang}. To train them on "
                f"your own text, run: lexdb ingest FILE --as text --lang {method.lang}\n"
                f"To load word2vec, GloVe or fastText vectors, run: lexdb ingest FILE --lang {method.lang}"
            )
        texts = [source for source, kind, *_ in own if kind == "text" and prefer_text]
        given = str(method.parameters["vectors"])
        self.sources = [given] if given in kept else listed(method, "vectors") or texts or list(kept)
        method.parameters["vectors"] = ",".join(self.sources)
        if unknown := set(self.sources) - set(kept):
            raise OptionError(
                f"There are no vectors {min(unknown)} for {method.lang}. Choose from: {', '.join(kept)}."
            )
        self.count = between(method, "neighbours", 1, 1000)
        most = max(kept[source] for source in self.sources)
        if self.count > most and "neighbours" in dict(method.options.settings):
            raise NotLoadedError(
                f"Only {most} neighbours are kept for a word. Ingest {self.sources[0]} again, "
                f"with --neighbours {self.count}."
            )

    def fill(self, candidates: Candidates) -> None:
        """Make the temporary table `neighbour_senses`."""
        run(candidates, "neighbour_senses", neighbours=self.count, sources=self.sources)
