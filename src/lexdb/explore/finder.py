"""Find the senses of words and of sense names."""

from collections.abc import Callable, Iterator, Sequence
from numbers import Real
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from lexdb.errors import NotFoundError, OptionError
from lexdb.explore.facts import Facts, Word
from lexdb.explore.parts_of_speech import POS_ORDER, pos_code
from lexdb.store.inventory import chosen_language, default_language, lexicons
from lexdb.store.memory import Row
from lexdb.store.names import Named, is_name
from lexdb.store.snapshot import Snapshot
from lexdb.store.sql import sql
from lexdb.text.keys import word_key

if TYPE_CHECKING:
    from lexdb.text.vocabulary import Vocabulary

NOT_UNICODE = "A word is not valid Unicode. Check how it was decoded."


class Tagged(Protocol):
    """A synset, a token or one of its rivals."""

    @property
    def concept(self) -> int | None: ...


Name = str | int | Tagged


class Found(NamedTuple):
    """A concept, and what is known of the sense that was meant."""

    concept: int
    word: str | None = None
    confidence: float | None = None
    lexicon: str | None = None
    rank: int | None = None


class Finder:
    """The file, language and wordnet that a question is about. It follows later ingests."""

    def __init__(
        self,
        snapshot: Callable[[], Snapshot],
        lang: str | None = None,
        pos: str | None = None,
        lexicon: str | None = None,
    ) -> None:
        self.snapshot, self.pos, self.lexicon = snapshot, pos_code(pos), lexicon
        now = snapshot()
        self.chosen_lang = chosen_language(now, lang, lexicon) if lang or lexicon else None
        self.lang = self.chosen_lang or now.cached(default_language, lambda: default_language(now))

    def facts(self) -> Facts:
        return Facts.of(self.snapshot())

    def senses(self, query: str) -> list[Found]:
        """Those of a word in any form or, failing that, the one that a name names."""
        facts, found = self.facts(), dict[int, Found]()
        if readings := self.readings(facts, word_key(check(query))):
            words = facts.words(self.lang, self.lexicon)
            if readings[0][0] != readings[-1][0]:
                words.many(key for key, _ in readings)
            for key, wanted in readings:
                for pos, rank, concept, lexicon in words[key]:
                    if pos == wanted and concept not in found:
                        found[concept] = Found(concept, key, None, lexicon, rank)
        return list(found.values()) or self.senses_named([query]).get(query, [])

    def readings(self, facts: Facts, written: str) -> list[Word]:
        """The word as it is written comes before those that it is a form of, and nouns before verbs."""
        if (inflected := facts.inflected(self.lang)) is not None:
            poses = {pos for pos, *_ in facts.words(self.lang, self.lexicon)[written]}
            if own := [(written, pos) for pos in self.pos or POS_ORDER if pos in poses]:
                return own + [word for word in inflected.get(written, ()) if self.pos in (None, word[1])]
        return [] if inflected is not None and is_name(written) else next(self.lemmatised([written]))

    def lemmatised(self, forms: Sequence[str]) -> Iterator[list[Word]]:
        """The readings of each by the language's lemmatiser; none if the default language is not loaded."""
        snapshot = self.snapshot()
        if not forms or self.lang not in lexicons(snapshot).values():
            return ([] for _ in forms)
        lemmas = (self._first_vocabulary(forms) or self._vocabulary(self.lang)).lemmas
        return (
            sorted(lemmas(form, self.pos), key=lambda word: (word[0] != form, POS_ORDER.index(word[1])))
            for form in forms
        )

    def lemma_of(self, form: str) -> str | None:
        readings = self.readings(self.facts(), word_key(check(form)))
        return readings[0][0] if readings else None

    def senses_named(self, names: Sequence[str]) -> dict[str, list[Found]]:
        """Of the names that name any, the senses that have the part of speech and are in the wordnet."""
        named = self.named(names)
        if len(named) < len(names):
            chosen_language(self.snapshot(), self.lang)  # the others were words of it, so it must be loaded
        if not (self.pos or self.lexicon):
            return named
        synsets = self.facts().synsets.many(each.concept for found in named.values() for each in found)

        def fits(found: Found) -> bool:
            return any(
                self.pos in (None, synset.pos) and self.lexicon in (None, synset.lexicon)
                for synset in synsets[found.concept]
            )

        return {name: fitting for name, found in named.items() if (fitting := [*filter(fits, found)])}

    def named(self, names: Sequence[str]) -> dict[str, list[Found]]:
        """The loaded concepts of the names that have any."""
        facts = self.facts()
        if not facts.lineages.languages:
            chosen_language(self.snapshot(), self.lang)  # which says that no wordnet is loaded
        named = facts.names.many(names, self.lexicon)
        # A name that was found in a wordnet is known to be loaded.
        loaded = facts.concepts.many(
            each.concept for them in named.values() for each in them if not each.lexicon
        )
        return {
            name: found
            for name, them in named.items()
            if (found := [self._found(each) for each in them if each.lexicon or loaded[each.concept]])
        }

    def one(self, name: Any) -> Found:
        """What a name, a concept's number, a synset or a tagged token stands for."""
        if isinstance(name, str):
            if found := self.named([check(name)]).get(name):
                return found[0]
        elif hasattr(name, "concept"):
            if name.concept is None:
                raise NotFoundError(f"{getattr(name, 'text', name)!r} was given no sense.")
            word, confidence, lexicon = (
                getattr(name, each, None) for each in ("lemma", "confidence", "lexicon")
            )
            return Found(self.concept_of(name.concept), word, confidence, self.lexicon or lexicon)
        elif not isinstance(name, Real):
            raise OptionError(
                f"{name!r} is not the name of a sense, a concept's number, a synset or a token."
            )
        # A column of numbers with gaps is one of floats in pandas.
        elif 0 < float(name) < 2**53 and name % 1 == 0 and self.facts().concepts[concept := int(float(name))]:
            return Found(concept, lexicon=self.lexicon)
        raise NotFoundError(f"No loaded synset is called {name!r}. For a word's synsets, use lookup.")

    def concept_of(self, name: Any) -> int:
        return self.one(name).concept

    def near_spellings(self, query: str) -> list[str]:
        return [lemma for (lemma,) in self.rows("near_spellings", key=word_key(check(query)))]

    def languages_of(self, query: str, inflected: bool) -> list[str]:
        """Those that have the word or else, of the likeliest few, those in which it is a form of one."""
        key, reader = word_key(check(query)), self.facts().reader
        if (rows := reader.rows(sql("explore/languages_of"), key=key)) or not inflected:
            return [lang for (lang,) in rows]
        likely = sorted(lang for (lang,) in reader.rows(sql("explore/languages_of_stem"), key=key))
        return [lang for lang in likely if self._vocabulary(lang).lemmas(key)]

    def rows(self, statement: str, **parameters: object) -> list[Row]:
        """The rows of a statement that takes the language, part of speech and wordnet."""
        chosen = {"lang": self.lang, "pos": self.pos, "lexicon": self.lexicon}
        return self.facts().reader.rows(sql(f"explore/{statement}"), **chosen, **parameters)

    def _vocabulary(self, lang: str) -> "Vocabulary":
        from lexdb.text.vocabulary import Vocabulary  # which many lookups never need

        return Vocabulary.of(self.snapshot(), lang)

    def _first_vocabulary(self, forms: Sequence[str]) -> "Vocabulary | None":
        """A process's first English form may be its only one, and needs only a tenth of the words."""
        facts, form = self.facts(), forms[0]
        if facts.has_lemmatised or self.lang != "en" or len(forms) > 1 or not "a" <= form[:1] <= "z":
            return None
        from lexdb.text.vocabulary import Vocabulary

        facts.has_lemmatised = True
        with self.snapshot().cursor() as cursor:
            return Vocabulary(cursor.execute(sql("explore/same_initial"), {"form": form}), "en")

    def _found(self, named: Named) -> Found:
        own = named.lexicon if named.is_id or self.lang == "en" else None
        return Found(named.concept, named.word, None, self.lexicon or own)


def check(query: object) -> str:
    """The query, which must be text."""
    if not isinstance(query, str):
        raise OptionError(f"A word or sense name must be a string, not {query!r}.")
    try:
        query.encode()
    except UnicodeEncodeError as error:
        raise OptionError(NOT_UNICODE) from error
    return query
