"""The XML of Raganato, Camacho-Collados and Navigli (2017): corpus, text, sentence, wf and instance."""

import re
from collections.abc import Iterable, Iterator
from xml.etree import ElementTree
from xml.parsers import expat

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexdb.corpus.blocks import BadSentence, Parsed, Source, split_at, universal_tags
from lexdb.errors import LexdbError

_END = "</sentence>"
_END_PATTERN = re.compile(r"</sentence\s*>")
_START_PATTERN = re.compile(r"""<sentence(?:\s(?:[^<>"']|"[^"]*"|'[^']*')*+)?>""")
_WORDS = ("wf", "instance")


class Outline:
    """Cuts the XML into sentences, parsing all but their content, which `parse` reads later."""

    def __init__(self, name: str) -> None:
        self.lang: str | None = None  # known once the first sentence has been read
        self._name = name
        self._root: str | None = None
        self._new_doc: str | None = None
        self._started: list[str | None] = []
        self._parser = expat.ParserCreate()
        self._parser.StartElementHandler = self._start
        if hasattr(self._parser, "SetReparseDeferralEnabled"):
            self._parser.SetReparseDeferralEnabled(False)

    def sentences(self, chunks: Iterable[str]) -> Iterator[Source]:
        records = split_at(chunks, _END_PATTERN, self._name)
        record = next(records)
        for following in records:
            opening = _START_PATTERN.match(record, max(record.rfind("<sentence"), 0))
            cut = opening.end() if opening else len(record)
            content = record[cut:]
            self._feed(record[:cut])
            line = self._parser.CurrentLineNumber
            self._feed("\n" * content.count("\n") + _END)
            # None has started if this sentence is in a comment, and several if <sentence/> came before it.
            for number, new_doc in enumerate(self._started, 1):
                yield Source(new_doc, line, content if number == len(self._started) else "")
            self._started.clear()
            record = following
        self._feed(record, last=True)
        yield from (Source(new_doc, 0, "") for new_doc in self._started)

    def _feed(self, text: str, last: bool = False) -> None:
        try:
            self._parser.Parse(text, last)
        except expat.ExpatError as error:
            raise LexdbError(
                f"{self._name}, line {error.lineno}: the XML is malformed or cut short "
                f"({expat.ErrorString(error.code)}). Mend it there."
            ) from error

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "sentence" and self._root:
            self._started.append(self._new_doc)
            self._new_doc = None
        elif tag == "text" and self._root:
            self._new_doc = attributes.get("id", f"{self._name}:{self._parser.CurrentLineNumber}")
        elif tag == "corpus":
            self._root, self.lang = tag, attributes.get("lang", self.lang)
        elif tag in _WORDS and self._root:
            # At the end of a file that is cut short, the error to give is that one.
            if not self._started:
                self._refuse(f"<{tag}> is outside any <sentence>")
        elif tag not in ("p", "paragraph") or not self._root:
            self._refuse(f"<{tag}> is no part of Raganato XML (corpus, text, sentence, wf, instance)")

    def _refuse(self, problem: str) -> None:
        raise LexdbError(f"{self._name}, line {self._parser.CurrentLineNumber}: {problem}.")


def words(content: str) -> str:
    """Roughly the text of some sentences' content."""
    return re.sub(r"<[^<>]*>", " ", content)


def parse(contents: list[str]) -> Parsed:
    """The tokens in the content of <sentence> elements."""
    try:
        sentences = ElementTree.fromstring("<text><s>" + "</s><s>".join(contents) + "</s></text>")
    except ElementTree.ParseError as error:
        problem = f"the XML is malformed ({expat.ErrorString(error.code)})"
        raise BadSentence(problem, error.position[0] - 1) from error
    elements = [word for sentence in sentences for word in sentence]
    tags = pa.array([word.tag for word in elements], pa.string())
    if (
        len(sentences) != max(len(contents), 1)
        or {*tags.unique().to_pylist()} - {*_WORDS}
        or any(map(len, elements))
    ):
        raise BadSentence("a <sentence> may hold only <wf> and <instance>, and they only text", 0)

    def attribute(name: str) -> pa.Array:
        return pa.array([word.get(name) for word in elements], pa.string())

    ids, target = attribute("id"), pc.equal(tags, "instance")
    if ids.filter(target).null_count:
        raise BadSentence("an <instance> in this sentence has no id", 0)
    columns = {
        "sentence": np.repeat(np.arange(len(sentences), dtype=np.int32), list(map(len, sentences))),
        "text": pa.array([word.text or "" for word in elements], pa.string()),
        "lemma": attribute("lemma"),
        "upos": universal_tags(attribute("pos")),
    }
    return Parsed(pa.table(columns | {"id": ids, "target": target}))
