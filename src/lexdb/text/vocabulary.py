"""A language's words, and which of them a written form may be."""

from functools import cached_property, lru_cache
from itertools import islice, product

from lexdb.store.snapshot import Snapshot
from lexdb.store.sql import Connection, sql
from lexdb.text.inflection import ANY_POS, stemmer
from lexdb.text.keys import loose_key, word_key
from lexdb.text.stopwords import ENGLISH, stop_list

Word = tuple[str, str]  # key and part of speech

# How many distinct forms each of the analyser's caches keeps.
CACHED_FORMS = 1 << 16
# Beyond these, a form is looked up only as it is written.
MAX_INFLECTED_WORDS = 6
MAX_INFLECTED_LETTERS = 80
SMALL_WORDNET = 10_000  # words


class Vocabulary:
    def __init__(self, connection: Connection, lang: str) -> None:
        self.lang = lang
        # By part of speech, each key's tagged count plus a thousandth for each of its senses.
        self.weights: dict[str, dict[str, float]] = {pos: {} for pos in ANY_POS}
        for pos, keys, weights in connection.execute(sql("text/words"), {"lang": lang}).fetchall():
            if pos in self.weights:
                self.weights[pos] = dict(zip(keys.split("\n"), map(float, weights.split()), strict=True))
        self._listed: dict[str, list[Word]] = {}
        for pos, form, key in connection.execute(sql("text/forms"), {"lang": lang}).fetchall():
            if pos in self.weights:
                self._listed.setdefault(form, []).append((key, pos))
        self._stemmer = stemmer(lang)
        self._word_stems = lru_cache(CACHED_FORMS)(lambda word: self.stems(word)[:4])
        self._exact = lru_cache(CACHED_FORMS)(lambda key: self._words(self.stems(key)))
        self._loose = lru_cache(CACHED_FORMS)(lambda key: self._words(self._respelt(key)))

    @classmethod
    def of(cls, snapshot: Snapshot, lang: str) -> "Vocabulary":
        def load() -> Vocabulary:
            with snapshot.cursor() as cursor:
                return cls(cursor, lang)

        return snapshot.cached(("vocabulary", lang), load)

    def __contains__(self, key: str) -> bool:
        return any(key in words for words in self.weights.values())

    def has_form(self, key: str) -> bool:
        """Whether a key is some word or its inflection, accents and all."""
        return bool(self._words(self.stems(key)))

    def weight(self, word: Word) -> float:
        return self.weights[word[1]][word[0]]

    def lemmas(self, form: str, pos: str | None = None) -> list[Word]:
        """Every word that a form may be, commonest first. Accents and hyphens count unless none matches."""
        key = word_key(form)
        for words in (self._exact, self._loose):
            if found := [word for word in words(key) if pos is None or word[1] == pos]:
                break
        return found

    def is_function_word(self, key: str) -> bool:
        """Whether a form is mostly grammar, judged out of context."""
        if key.endswith("'"):  # an elided article or preposition
            return True
        if key not in self._stop_list:
            return False
        if self.lang == "en":
            return True
        # Published stop lists hold common content words too. Those are longer than articles and
        # prepositions, and have several senses where a function word has at most a stray homograph.
        # A small wordnet has no such strays.
        letters = sum(2 if "\u3400" <= letter <= "\u9fff" else 1 for letter in key)
        senses = sum(round(self.weight(word) % 1 * 1000) for word in self._exact(key))
        is_small = sum(map(len, self.weights.values())) < SMALL_WORDNET
        return letters < 4 or senses < (1 if is_small else 2)

    def stems(self, key: str) -> list[tuple[str, str]]:
        """The key and what it may be inflected from, each with its possible parts of speech."""
        listed = self._listed.get(key, [])
        stems = [(key, ANY_POS), *listed]
        if not 0 < len(key) <= MAX_INFLECTED_LETTERS:
            return stems
        if " " in key:
            return stems + self._phrase_stems(key.split(" "))
        regular = self._stemmer(key)
        if regular and self.lang == "en":
            # A listed form is irregular, "seed" is not the past of "see", and "was" is no plural.
            settled = (
                [pos for _, pos in listed] + ["v"] * (key in self.weights["v"]) + ["n"] * (key in ENGLISH)
            )
            regular = [(stem, pos) for stem, poses in regular for pos in poses if pos not in settled]
        return stems + regular

    def _phrase_stems(self, words: list[str]) -> list[tuple[str, str]]:
        if len(words) > MAX_INFLECTED_WORDS:
            return []
        stems = []
        # The first choice is the phrase as it is written.
        for choice in islice(product(*[self._word_stems(word) for word in words]), 1, None):
            shared = set(ANY_POS).intersection(*(poses for _, poses in choice))
            if shared:
                stems.append((" ".join(stem for stem, _ in choice), "".join(sorted(shared))))
        return stems

    def _words(self, stems: list[tuple[str, str]]) -> list[Word]:
        weights = self.weights
        found = [(key, pos) for key, poses in stems for pos in poses if key in weights[pos]]
        return found if len(found) < 2 else sorted(dict.fromkeys(found), key=self.weight, reverse=True)

    def _respelt(self, key: str) -> list[tuple[str, str]]:
        """Stems that differ only in accents and hyphens."""
        stems = self.stems(key) + (self.stems(key.replace("-", " ")) if "-" in key else [])
        respelt = list(stems)
        for stem, poses in stems:
            loose = loose_key(stem)
            respelt += [(other, poses) for other in (loose, *self._by_loose_key.get(loose, ()))]
        return respelt

    @cached_property
    def _by_loose_key(self) -> dict[str, list[str]]:
        marked = sorted(
            {key for words in self.weights.values() for key in words if "-" in key or not key.isascii()}
        )
        index: dict[str, list[str]] = {}
        for hyphen in ("", " "):
            loose_keys = loose_key("\n".join(marked).replace("-", hyphen)).split("\n")
            for key, loose in zip(marked, loose_keys, strict=False):
                if loose != key:
                    index.setdefault(loose, []).append(key)
        return index

    @cached_property
    def _stop_list(self) -> frozenset[str]:
        return stop_list(self.lang)
