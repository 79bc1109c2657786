"""Find the senses of words and of sense names."""

from collections.abc import Callable, Sequence
from typing import Any

import orjson

from lexdb.errors import LexdbError
from lexdb.explore.parts_of_speech import pos_code
from lexdb.store.built import schema
from lexdb.store.inventory import chosen_language, default_language, lexicons
from lexdb.store.names import concepts_named
from lexdb.store.snapshot import Snapshot
from lexdb.store.sql import execute, sql
from lexdb.text.inflection import ANY_POS
from lexdb.text.keys import word_key
from lexdb.text.vocabulary import Vocabulary, Word

Columns = dict[str, list[Any]]
Query = tuple[str, dict[str, object]]  # a statement and its parameters
_NO_WORDS: Columns = {"index": [], "key": [], "pos": []}
NOT_UNICODE = "A word is not valid Unicode. Check how it was decoded."


class Finder:
    """Each query is a word in any form or, failing that, the name of a sense."""

    def __init__(
        self,
        snapshot: Callable[[], Snapshot],
        lang: str | None = None,
        pos: str | None = None,
        lexicon: str | None = None,
    ) -> None:
        self.snapshot, self.pos, self.lexicon = snapshot, pos_code(pos), lexicon
        self.chosen_lang = chosen_language(snapshot(), lang, lexicon)
        self.lang = self.chosen_lang or default_language(snapshot())

    def senses(self, query: str) -> list[dict[str, Any]]:
        return self._rows(*self.query(checked([query])))

    def query(self, queries: Sequence[str]) -> Query:
        """What gives the senses of them all."""
        snapshot, is_loaded = self.snapshot(), self.lang in lexicons(self.snapshot()).values()
        words = self._words(queries) if is_loaded else _NO_WORDS
        others = {index: queries[index] for index in sorted({*range(len(queries))} - {*words["index"]})}
        with snapshot.cursor() as cursor:
            named = concepts_named(cursor, list(others.values()))
        if not is_loaded and any(query not in named for query in queries):
            chosen_language(snapshot, self.lang)  # which says that it is not loaded
        return self._query(words, _name_rows(others, named))

    def named(self, name: str | int) -> list[dict[str, Any]]:
        """The senses with this name or concept number, whatever word is spelt alike."""
        if not isinstance(name, str):
            return self.concepts([(int(name), None)] if 0 < name < 2**63 else [])
        with self.snapshot().cursor() as cursor:
            named = concepts_named(cursor, checked([name]))
        return self._rows(*self._query(_NO_WORDS, _name_rows({0: name}, named)))

    def concepts(self, concepts: Sequence[tuple[int, str | None]]) -> list[dict[str, Any]]:
        """A sense for each concept that is loaded, and if possible for the word that comes with it."""
        names = [(index, concept, "", key) for index, (concept, key) in enumerate(concepts)]
        return self._rows(*self._query(_NO_WORDS, names))

    def near_spellings(self, query: str) -> list[str]:
        key = word_key(*checked([query]))
        rows = self.fetch("near_spellings", key=key, lang=self.lang, lexicon=self.lexicon, pos=self.pos)
        return [row["lemma"] for row in rows]

    def languages_of(self, query: str) -> list[str]:
        return [row["lang"] for row in self.fetch("languages_of", key=word_key(*checked([query])))]

    def fetch(self, statement: str, **parameters: object) -> list[dict[str, Any]]:
        return self._rows(sql(f"explore/{statement}"), parameters)

    def _rows(self, statement: str, parameters: dict[str, object]) -> list[dict[str, Any]]:
        """Rows without Arrow, which takes longer to import than a lookup takes."""
        with self.snapshot().cursor() as cursor:
            rows = execute(cursor, statement, parameters).fetchall()
            names = [column[0] for column in cursor.description]
        return [dict(zip(names, row, strict=True)) for row in rows]

    def _words(self, queries: Sequence[str]) -> Columns:
        vocabulary = Vocabulary.of(self.snapshot(), self.lang)
        # Columns, since a tuple for each word would keep the garbage collector busy.
        indexes, keys, poses = [], [], []
        for index, query in enumerate(queries):
            for key, pos in _readings(vocabulary, word_key(query), self.pos):
                indexes.append(index)
                keys.append(key)
                poses.append(pos)
        return {"index": indexes, "key": keys, "pos": poses}

    def _query(self, words: Columns, names: list[tuple[Any, ...]]) -> Query:
        """Planning takes most of a lookup's time, so a part that has no work is left out."""
        if not lexicons(self.snapshot()):
            chosen_language(self.snapshot(), self.lang)  # which says that none is loaded
        parts = []
        parameters: dict[str, object] = {"lang": self.lang, "lexicon": self.lexicon}
        if words["index"]:
            parts.append(sql("explore/senses_of_words"))
            parameters |= {
                "words": as_json(words),
                "word_senses": f"{schema('words', self.lang)}.word_senses",
            }
        if names or not parts:
            parts.append(sql("explore/senses_of_names"))
            named = _by_column(("index", "concept", "name", "key"), names)
            parameters |= {"names": named, "lang_given": self.chosen_lang is not None, "pos": self.pos}
        found = " UNION ALL ".join(f"({part})" for part in parts)
        return f"WITH found AS ({found})\n{sql('explore/senses')}", parameters


def _readings(vocabulary: Vocabulary, written: str, only: str | None) -> list[Word]:
    """The word as it is written comes before those that it is a form of, and nouns before verbs."""
    known = vocabulary.weights
    own = [(written, pos) for pos in only or ANY_POS if written in known[pos]]
    # Most words are a form of no other, and this tells that in half the time.
    for stem, poses in vocabulary.stems(written)[1:]:
        if stem != written and any(stem in known[pos] for pos in poses):
            own = []
    return own or sorted(
        vocabulary.lemmas(written, only), key=lambda word: (word[0] != written, ANY_POS.index(word[1]))
    )


def checked(queries: Sequence[str]) -> list[str]:
    """The distinct queries, which must all be text."""
    for query in queries:
        if not isinstance(query, str):
            raise LexdbError(f"A word or sense name must be a string, not {query!r}.")
    distinct = list(dict.fromkeys(queries))
    try:
        "".join(distinct).encode()
    except UnicodeEncodeError as error:
        raise LexdbError(NOT_UNICODE) from error
    return distinct


def as_json(value: object) -> str:
    """DuckDB parses JSON many times as fast as it converts a Python list."""
    return orjson.dumps(value).decode()


def _by_column(names: tuple[str, ...], rows: list[tuple[Any, ...]]) -> str:
    return as_json({name: [row[place] for row in rows] for place, name in enumerate(names)})


def _name_rows(queries: dict[int, str], named: dict[str, list[int]]) -> list[tuple[Any, ...]]:
    return [
        (index, concept, query.strip(), _word_in(query))
        for index, query in queries.items()
        for concept in named.get(query, ())
    ]


def _word_in(name: str) -> str:
    """The word that a sense key or one of NLTK's names starts with."""
    return word_key(name.partition("%")[0] if "%" in name else name.rsplit(".", 2)[0])
