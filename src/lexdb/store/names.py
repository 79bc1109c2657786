"""Resolve the names of senses to concepts."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import NamedTuple

from lexdb.store.lineage import Lineages
from lexdb.store.memory import Reader, Row, Shelf
from lexdb.store.pwn30 import pwn30_ili
from lexdb.store.snapshot import Snapshot
from lexdb.store.sql import Connection, sql

OFFSET = re.compile(r"(\d{8})-?([nvars])")
# As BabelNet, the MCR and BalkaNet write offsets, or without zeros. A short one needs a hyphen,.
ANY_OFFSET = re.compile(
    r"(?:wn:|(?:eng|pwn|wn)-?(?P<version>\d\d)[-:])?(?P<offset>\d{7,8}|\d{1,6}(?=-))-?(?P<pos>[nvarsb])",
    re.A,
)
IMAGENET_OFFSET = re.compile(r"(?P<version>)(?P<pos>[nvars])(?P<offset>\d{8})", re.A)
ILI = re.compile(r"i([1-9]\d{0,8})")
NLTK_NAME = re.compile(r"(.+?)\.([nvars])\.(\d{1,4})(?:\.(.+))?")
MARKER = re.compile(r"\((?:a|p|ip)\)(?=:\d*$)")
SATELLITE_AS_HEAD = re.compile(r"%3(?=:\d+:\d+:[^:])")


def plain_sense_key(key: str) -> str:
    """A sense key as index.sense spells it: lower case, no `(a)` on the head word, `%5` for a satellite."""
    key = key.lower().replace(" ", "_")
    return key if key.endswith("::") else SATELLITE_AS_HEAD.sub("%5", MARKER.sub("", key))


def is_name(key: str) -> bool:
    """Whether it is spelt as a standard name of a sense, and so is no word's inflection."""
    return any(pattern.fullmatch(key) for pattern in (OFFSET, ILI, NLTK_NAME)) or ("%" in key and ":" in key)


def concepts_named(cursor: Connection, names: list[str]) -> dict[str, list[int]]:
    """The concepts of each name that has any, likeliest first. It works in the middle of a write too."""
    reader = Reader(cursor)
    named = Names(reader, Lineages(reader)).many(names)
    return {name: [each.concept for each in found] for name, found in named.items()}


class Named(NamedTuple):
    concept: int
    word: str | None = None  # if the name says which of the synset's words it means
    lexicon: str | None = None  # the wordnet in which the name was found
    is_id: bool = False  # whether the name is that wordnet's alone


class _Question(NamedTuple):
    """What to look up for a name, and how to read the rows."""

    shelf: Shelf[str, list[Row]]
    key: str
    read: Callable[[list[Row]], list[Named]]


class Names:
    """A name is an offset, an ILI, a sense key, NLTK's `dog.n.01`, or a synset's or sense's own id.

    WordNet 3.0's offsets and ILIs resolve whether or not a loaded wordnet has the concept.
    """

    def __init__(self, reader: Reader, lineages: Lineages) -> None:
        self._reader, self._lineages = reader, lineages
        self._keys: Shelf[str, list[Row]] = Shelf(reader, sql("names/keys"), sorted)
        self._words: Shelf[str, list[Row]] = Shelf(reader, sql("names/nltk"), lambda rows: sorted(set(rows)))
        self._mapped: Shelf[str, list[Row]] = Shelf(reader, sql("names/mapped"), sorted)

    @classmethod
    def of(cls, snapshot: Snapshot) -> "Names":
        return snapshot.cached("names", lambda: cls(Reader.of(snapshot), Lineages.of(snapshot)))

    def many(self, names: Iterable[str], lexicon: str | None = None) -> dict[str, list[Named]]:
        """What each name names, if anything. `lexicon` decides what a name such as dog.n.01 means."""
        found: dict[str, list[Named]] = {}
        left = list(dict.fromkeys(names))
        for ask in (partial(self._standard, lexicon), self._id, self._other_offset):
            asked = defaultdict(list)
            for name in left:
                if isinstance(question := ask(name.strip()), _Question):
                    asked[id(question.shelf)].append((name, question))
                elif question:
                    found[name] = [question]
            for questions in asked.values():
                rows = questions[0][1].shelf.many([question.key for _, question in questions])
                found |= {name: named for name, (_, key, read) in questions if (named := read(rows[key]))}
            if not (left := [name for name in left if name not in found]):
                break
        return found

    def read_words(self, keys: Iterable[str]) -> None:
        """Get ready to name these words' senses, for the price of one."""
        self._words.many(keys)

    def satellite_number(self, key: str, lexicon: str, concept: int) -> int:
        """The number in a name such as huge.s.01, which counts only the word's satellite adjectives."""
        return _counted(self._words[key], lexicon, "s").index(concept) + 1

    def _standard(self, lexicon: str | None, name: str) -> Named | _Question | None:
        plain = name.lower()
        if (offset := OFFSET.fullmatch(plain)) and (ili := pwn30_ili("-".join(offset.groups()))):
            return Named(ili)
        if number := ILI.fullmatch(plain):
            return Named(int(number[1]))
        if "%" in plain:
            key = plain_sense_key(plain)
            return _Question(self._keys, key, partial(_by_key, self._lineages.edition(lexicon), key))
        if nltk := NLTK_NAME.fullmatch(plain):
            word, pos, rank, member = nltk.groups()
            read = partial(_by_rank, self._lineages.edition(lexicon), pos, int(rank), member or word)
            return _Question(self._words, word.replace("_", " "), read)
        return None

    def _id(self, name: str) -> _Question | None:
        shelf = self._ids.get(name[: name.find("-") + 1])
        return None if shelf is None else _Question(shelf, name, _by_id)

    def _other_offset(self, name: str) -> Named | _Question | None:
        if not (parts := ANY_OFFSET.fullmatch(name.lower()) or IMAGENET_OFFSET.fullmatch(name.lower())):
            return None
        version, pos = parts["version"] or "", {"s": "a", "b": "r"}.get(parts["pos"], parts["pos"])
        offset = f"{parts['offset']:0>8}-{pos}"
        if version in ("", "30") and (ili := pwn30_ili(offset)):
            return Named(ili)
        return _Question(self._mapped, offset, partial(_by_map, version))

    @cached_property
    def _ids(self) -> dict[str, Shelf[str, list[Row]]]:
        """A shelf for each way that ids start, so that a word that is not found searches no ids."""
        prefixes = self._reader.rows(sql("names/id_prefixes"))
        return {prefix: Shelf(self._reader, sql("names/ids"), list, prefix=prefix) for (prefix,) in prefixes}


def _by_key(edition: str | None, key: str, rows: list[Row]) -> list[Named]:
    best = sorted(rows, key=lambda row: row[0] != edition)[:1]
    return [Named(concept, key.partition("%")[0], lexicon) for lexicon, concept in best]


def _by_rank(edition: str | None, pos: str, rank: int, word: str, rows: list[Row]) -> list[Named]:
    """Other English wordnets count only for a word that the edition lacks."""
    plain_pos = pos.replace("s", "a")
    lexicons = [lexicon for _, lexicon, its_pos, *_ in rows if its_pos == plain_pos]
    for lexicon in [edition] if edition in lexicons else lexicons:
        # Older versions of NLTK number a satellite among all the word's adjectives.
        for concepts in (_counted(rows, lexicon, each) for each in (pos, plain_pos)):
            if 0 < rank <= len(concepts):
                return [Named(concepts[rank - 1], word, lexicon)]
    return []


def _counted(rows: list[Row], lexicon: str | None, pos: str) -> list[int]:
    """A word's concepts in the order in which names number them."""
    return [
        concept
        for _, its_lexicon, its_pos, _, concept, satellite in rows
        if its_lexicon == lexicon and (satellite if pos == "s" else its_pos == pos)
    ]


def _by_id(rows: list[Row]) -> list[Named]:
    ordered = sorted(rows, key=lambda row: row[:2], reverse=True)
    return sorted(
        {concept: Named(concept, word, lexicon, True) for concept, lexicon, word in ordered}.values()
    )


def _by_map(version: str, rows: list[Row]) -> list[Named]:
    return [Named(concept) for _, source, concept in rows if source.endswith(version)][:1]
