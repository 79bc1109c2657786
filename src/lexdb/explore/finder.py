"""Find the senses of words and of sense names."""

from collections.abc import Callable, Sequence
from typing import Any

import orjson

from lexdb.derive.built import schema
from lexdb.errors import LexdbError
from lexdb.explore.inventory import chosen_language, default_language, lexicons, pos_code
from lexdb.store.names import concepts_named
from lexdb.store.snapshot import Snapshot
from lexdb.store.sql import sql
from lexdb.text.keys import word_key
from lexdb.text.vocabulary import Vocabulary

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

    def senses(self, queries: Sequence[str]) -> list[dict[str, Any]]:
        return self.fetch("senses", **self.parameters(queries))

    def parameters(self, queries: Sequence[str]) -> dict[str, object]:
        """Those of senses.sql."""
        return self._parameters(*self._resolved(queries))

    def named(self, name: str | int) -> list[dict[str, Any]]:
        """The senses with this name or concept number, whatever word is spelt alike."""
        if not isinstance(name, str):
            return self.concepts([(int(name), None)] if 0 < name < 2**63 else [])
        with self.snapshot().cursor() as cursor:
            named = concepts_named(cursor, checked([name]))
        return self.fetch("senses", **self._parameters([], _name_rows([name], named)))

    def concepts(self, concepts: Sequence[tuple[int, str | None]]) -> list[dict[str, Any]]:
        """A sense for each concept that is loaded, and if possible for the word that comes with it."""
        names = [(index, concept, "", key) for index, (concept, key) in enumerate(concepts)]
        return self.fetch("senses", **self._parameters([], names))

    def near_spellings(self, query: str) -> list[str]:
        key = word_key(*checked([query]))
        rows = self.fetch("near_spellings", key=key, lang=self.lang, lexicon=self.lexicon, pos=self.pos)
        return [row["lemma"] for row in rows]

    def languages_of(self, query: str) -> list[str]:
        return [row["lang"] for row in self.fetch("languages_of", key=word_key(*checked([query])))]

    def fetch(self, statement: str, **parameters: object) -> list[dict[str, Any]]:
        """Rows without Arrow, which takes longer to import than a lookup takes."""
        with self.snapshot().cursor() as cursor:
            rows = cursor.execute(sql(f"explore/{statement}"), parameters).fetchall()
            names = [column[0] for column in cursor.description]
        return [dict(zip(names, row, strict=True)) for row in rows]

    def _resolved(self, queries: Sequence[str]) -> tuple[list[tuple[Any, ...]], list[tuple[Any, ...]]]:
        snapshot, distinct = self.snapshot(), checked(queries)
        words = self._words(distinct) if self.lang in lexicons(snapshot).values() else {}
        with snapshot.cursor() as cursor:
            named = concepts_named(cursor, [query for query in distinct if not words.get(query)])
        if not words and len(named) < len(distinct):
            chosen_language(snapshot, self.lang)  # which says that it is not loaded
        rows = [(index, *word) for index, query in enumerate(queries) for word in words.get(query, ())]
        return rows, _name_rows(queries, named)

    def _words(self, queries: list[str]) -> dict[str, list[tuple[str, str]]]:
        """The word as it is written comes before those that it is a form of, and nouns before verbs."""
        lemmas = Vocabulary.of(self.snapshot(), self.lang).lemmas
        words = {query: lemmas(query, self.pos) for query in queries}
        for query, found in words.items():
            if len(found) > 1:
                key = word_key(query)
                words[query] = sorted(found, key=lambda word: (word[0] != key, "nvar".index(word[1])))
        return words

    def _parameters(self, words: list[tuple[Any, ...]], names: list[tuple[Any, ...]]) -> dict[str, object]:
        loaded = list(lexicons(self.snapshot()).values())
        # Names need no language, and then any language's table will do.
        lang = (
            loaded[0] if loaded and self.lang not in loaded else chosen_language(self.snapshot(), self.lang)
        )
        return {
            "words": _by_column(("index", "key", "pos"), words),
            "names": _by_column(("index", "concept", "name", "key"), names),
            "word_senses": f"{schema('words', lang or self.lang)}.word_senses",
            "lang": self.lang,
            "lang_given": self.chosen_lang is not None,
            "lexicon": self.lexicon,
            "pos": self.pos,
        }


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


def _name_rows(queries: Sequence[str], named: dict[str, list[int]]) -> list[tuple[Any, ...]]:
    return [
        (index, concept, query.strip(), _word_in(query))
        for index, query in enumerate(queries)
        for concept in named.get(query, ())
    ]


def _word_in(name: str) -> str:
    """The word that a sense key or one of NLTK's names starts with."""
    return word_key(name.partition("%")[0] if "%" in name else name.rsplit(".", 2)[0])
