"""Matching sentences for people to read."""

from collections.abc import Iterator, Sequence
from typing import Any

from lexdb.corpus.layout import Layout
from lexdb.corpus.readable import printable
from lexdb.explore.finder import Finder
from lexdb.explore.synsets import Synset
from lexdb.store.snapshot import Snapshot

Sentence = dict[str, Any]  # as `lexdb tag` writes it in JSON
_COLOURED = "\x1b[1;31m{}\x1b[0m", "\x1b[2m{}\x1b[0m"
_PLAIN = "[{}]", "{}"


def highlighted(snapshot: Snapshot, sentences: Sequence[Sentence], layout: Layout) -> bytes:
    """For each, a line with its place and text, and one with the sense and score of each match."""
    (marked, dim), finder, lines = _COLOURED if layout.colour else _PLAIN, Finder(lambda: snapshot), []
    for sentence in sentences:
        place = dim.format(printable(f"{sentence['doc']}:{sentence['sentence']}:"))
        lines.append(f"{place} {''.join(_marked(sentence, marked))}\n")
        scores = (
            f"{token['text']}: {Synset(finder, token['matched']).name()} {token['match']:.2f}"
            for token in sentence["tokens"]
            if "match" in token
        )
        lines.append(f"    {dim.format(printable(', '.join(scores)))}\n")
    return "".join(lines).encode()


def _marked(sentence: Sentence, marked: str) -> Iterator[str]:
    words = [printable(token["text"]) for token in sentence["tokens"]]
    text = printable(sentence["text"] or " ".join(words))  # a saved table has only the tagged words
    shown = searched = 0
    for token, word in zip(sentence["tokens"], words, strict=True):
        if (start := text.find(word, searched)) >= 0:
            searched = start + len(word)
            if "match" in token:
                yield text[shown:start] + marked.format(word)
                shown = searched
    yield text[shown:]
