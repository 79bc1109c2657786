"""The XML of Raganato, Camacho-Collados and Navigli (2017): corpus, text, sentence, wf and instance."""

import re
from collections.abc import Iterable, Iterator
from xml.etree import ElementTree
from xml.parsers import expat

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexdb.corpus.piece import Integers, concatenated
from lexdb.corpus.unparsed import BadSentence, Parsed, Unparsed, split_at, universal_tags
from lexdb.errors import InputError

_END = "</sentence>"
_END_PATTERN = re.compile(r"</sentence\s*>")
_START_PATTERN = re.compile(r"""<sentence(?:\s(?:[^<>"']|"[^"]*"|'[^']*')*+)?>""")
_WORDS = ("wf", "instance")
_ENTITIES = {"&apos;": "'", "&quot;": '"', "&lt;": "<", "&gt;": ">", "&amp;": "&"}
_ENTITY = re.compile(rb"&\w+;")
_VALUE = rf'"([^"<&\x00-\x1f]|{"|".join(_ENTITIES)})*"'
_FIELDS = rf" lemma={_VALUE} pos={_VALUE}>([^<>&\x00-\x1f]|{'|'.join(_ENTITIES)})*"
_USUAL = rf"^(\s|<wf{_FIELDS}</wf>|<instance id={_VALUE}{_FIELDS}</instance>)*$"


def sentences(chunks: Iterable[str], name: str, _: object) -> Iterator[Unparsed]:
    return _Outline(name).sentences(chunks)


class _Outline:
    """Cuts the XML into sentences, parsing all but their content, which `parse` reads later."""

    def __init__(self, name: str) -> None:
        self._lang: str | None = None
        self._name = name
        self._root: str | None = None
        self._new_doc: str | None = None
        self._started: list[str | None] = []
        self._parser = expat.ParserCreate()
        self._parser.StartElementHandler = self._start
        if hasattr(self._parser, "SetReparseDeferralEnabled"):
            self._parser.SetReparseDeferralEnabled(False)

    def sentences(self, chunks: Iterable[str]) -> Iterator[Unparsed]:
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
                yield Unparsed(new_doc, line, content if number == len(self._started) else "", self._lang)
            self._started.clear()
            record = following
        self._feed(record, last=True)
        yield from (Unparsed(new_doc, 0, "", self._lang) for new_doc in self._started)

    def _feed(self, text: str, last: bool = False) -> None:
        try:
            self._parser.Parse(text, last)
        except expat.ExpatError as error:
            raise InputError(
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
            self._root, self._lang = tag, attributes.get("lang", self._lang)
        elif tag in _WORDS and self._root:
            # At the end of a file that is cut short, the error to give is that one.
            if not self._started:
                self._refuse(f"<{tag}> is outside any <sentence>")
        elif tag not in ("p", "paragraph") or not self._root:
            self._refuse(f"<{tag}> is no part of Raganato XML (corpus, text, sentence, wf, instance)")

    def _refuse(self, problem: str) -> None:
        raise InputError(f"{self._name}, line {self._parser.CurrentLineNumber}: {problem}.")


def words(contents: list[str]) -> str:
    """Roughly the text of some sentences' content."""
    return re.sub(r"<[^<>]*>", " ", "".join(contents))


def parse(contents: list[str]) -> Parsed:
    """The tokens in the content of <sentence> elements."""
    texts = pa.array(contents, pa.string())
    is_usual = pc.match_substring_regex(texts, _USUAL).true_count == len(texts)
    columns = _cut_usual(texts) if is_usual else _parse_any(contents)
    return Parsed(pa.table(columns | {"upos": universal_tags(columns["upos"])}))


def _parse_any(contents: list[str]) -> dict[str, pa.Array]:
    try:
        sentences = ElementTree.fromstring("<text><s>" + "</s><s>".join(contents) + "</s></text>")
    except ElementTree.ParseError as error:
        problem = f"the XML is malformed ({expat.ErrorString(error.code)})"
        raise BadSentence(problem, error.position[0] - 1) from error
    elements = [word for sentence in sentences for word in sentence]
    if len(sentences) != len(contents) or any(word.tag not in _WORDS or len(word) for word in elements):
        raise BadSentence("a <sentence> may hold only <wf> and <instance>, and they only text", 0)

    def attribute(name: str) -> pa.Array:
        return pa.array([word.get(name) for word in elements], pa.string())

    ids, target = attribute("id"), pa.array([word.tag == "instance" for word in elements], pa.bool_())
    if ids.filter(target).null_count:
        raise BadSentence("an <instance> in this sentence has no id", 0)
    return {
        "sentence": np.repeat(np.arange(len(sentences), dtype=np.int32), list(map(len, sentences))),
        "text": pa.array([word.text or "" for word in elements], pa.string()),
        "lemma": attribute("lemma"),
        "upos": attribute("pos"),
        "id": ids,
        "target": target,
    }


def _cut_usual(texts: pa.Array) -> dict[str, pa.Array]:
    """What `_parse_any` gives, several times as fast: in the usual spelling, quotes mark every field."""
    content = concatenated(texts)
    data = np.frombuffer(content, np.uint8)
    opening, closing = np.flatnonzero(data == ord("<")).reshape(-1, 2).T
    quotes = np.flatnonzero(data == ord('"'))
    target = data[opening + 1] == ord("i")
    first = quotes.searchsorted(opening)
    lemma = first + 2 * target

    def between(starts: Integers, ends: Integers) -> pa.Array:
        edges = pa.py_buffer(np.column_stack([starts, ends]).astype(np.int32))
        with_gaps = pa.StringArray.from_buffers(max(2 * len(starts) - 1, 0), edges, pa.py_buffer(content))
        return _unescaped(with_gaps.take(np.arange(0, len(with_gaps), 2)))

    ends = np.cumsum(pc.binary_length(texts).to_numpy())
    return {
        "sentence": ends.searchsorted(opening, side="right").astype(np.int32),
        "text": between(quotes[lemma + 3] + 2, closing),
        "lemma": between(quotes[lemma] + 1, quotes[lemma + 1]),
        "upos": between(quotes[lemma + 2] + 1, quotes[lemma + 3]),
        "id": pc.if_else(target, between(quotes[first] + 1, quotes[first + 1]), None),
        "target": pa.array(target),
    }


def _unescaped(texts: pa.Array) -> pa.Array:
    present = {*_ENTITY.findall(concatenated(texts))}
    for entity, character in _ENTITIES.items():
        if entity.encode() in present:
            texts = pc.replace_substring(texts, entity, character)
    return texts
