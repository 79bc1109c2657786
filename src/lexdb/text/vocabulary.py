"""A language's words, and which of them a written form may be."""

from collections.abc import Callable, Iterator
from functools import cache, cached_property, lru_cache
from itertools import chain, islice, repeat
from operator import itemgetter
from typing import NamedTuple

from lexdb.store.snapshot import Snapshot
from lexdb.store.sql import Connection, sql
from lexdb.text.inflection import ANY_POS, Endings, stemmer
from lexdb.text.keys import word_key
from lexdb.text.model import Arrays, model_of
from lexdb.text.spelling import spelling_of
from lexdb.text.stopwords import ENGLISH, stop_list

Word = tuple[str, str]  # key and part of speech
Stem = tuple[str, str]  # key and possible parts of speech
Usage = tuple[int, int]  # how often a word has been tagged, and how many senses it has

# How many distinct forms each of the analyser's caches keeps.
CACHED_FORMS = 1 << 16
# Beyond these, a form is looked up only as it is written.
MAX_INFLECTED_WORDS = 6
MAX_INFLECTED_LETTERS = 80
MAX_SPELLINGS = 4  # of a word inside a multiword
SMALL_WORDNET = 10_000  # words
LIKELY_ENDING = 0.2


class Candidate(NamedTuple):
    """A word that a form may be, and why."""

    key: str
    pos: str
    # "same": it is spelt so, full stops aside. "stem": the wordnet, a rule or the lemmatiser says so.
    # "both": both. "loose": it is spelt so but for accents or hyphens.
    # "ending": only a learnt ending says so.
    source: str
    ending: float  # its chance by the learnt endings
    tagged: int  # with `senses`, its usage
    senses: int


class Vocabulary:
    def __init__(self, connection: Connection, lang: str, model: Arrays | None = None) -> None:
        self.lang, self.spelling = lang, spelling_of(lang)
        self.model = model_of(lang) if model is None else model
        self._usages: dict[str, dict[str, Usage]] = {pos: {} for pos in ANY_POS}  # by part of speech and key
        self.acronyms: set[Word] = set()
        words = connection.execute(sql("text/words"), {"lang": lang}).fetchall()
        for pos, count, senses, is_acronym, keys in words:
            self._usages[pos].update(zip(keys.split("\n"), repeat((count, senses))))
            if is_acronym:
                self.acronyms.update(zip(keys.split("\n"), repeat(pos)))
        self._listed: dict[str, list[Word]] = {}
        for pos, form, key in connection.execute(sql("text/forms"), {"lang": lang}).fetchall():
            if pos in self._usages:
                self._listed.setdefault(form, []).append((key, pos))
        self.glossary: set[Word] = set()
        if connection.execute("SELECT 1 FROM sources WHERE format = 'table'").fetchall():
            parameters = {"lang": lang, "limit": SMALL_WORDNET}
            self.glossary.update(connection.execute(sql("text/glossary"), parameters).fetchall())
        self._stemmer, self._endings = stemmer(lang), Endings(self.model)
        self.stems = lru_cache(CACHED_FORMS)(self._stems)
        self.spellings = lru_cache(CACHED_FORMS)(self._spellings)
        self.candidates = lru_cache(CACHED_FORMS)(self._candidates)
        self._exact = lru_cache(CACHED_FORMS)(lambda key: self._words(self.stems(key)))
        self._loose = lru_cache(CACHED_FORMS)(lambda key: self._words(self._respelt(key)))

    @classmethod
    def of(cls, snapshot: Snapshot, lang: str) -> "Vocabulary":
        def load() -> Vocabulary:
            with snapshot.cursor() as cursor:
                return cls(cursor, lang)

        return snapshot.cached(("vocabulary", lang), load)

    def __contains__(self, key: str) -> bool:
        return any(key in words for words in self._usages.values())

    def keys(self, poses: str = ANY_POS) -> Iterator[str]:
        """Every key, once for each of these parts of speech that it has."""
        return chain.from_iterable(self._usages[pos] for pos in poses)

    def parts_of_speech(self, key: str) -> str:
        return "".join([pos for pos, words in self._usages.items() if key in words])

    def usage(self, word: Word) -> Usage:
        return self._usages[word[1]][word[0]]

    def has_form(self, key: str) -> bool:
        """Whether a key is some word or its inflection, accents and all."""
        return bool(self._exact(key))

    def lemmas(self, form: str, pos: str | None = None) -> list[Word]:
        """Every word that a form may be: commonest first, and then those that only its ending suggests.

        Accents and hyphens count unless no word matches.
        """
        key = word_key(form)
        for words in (self._exact, self._loose):
            if found := [word for word in words(key) if pos is None or word[1] == pos]:
                break
        if self._endings:
            guessed = (each[:2] for each in self.candidates(key) if each.ending >= LIKELY_ENDING)
            found += [word for word in guessed if pos in (None, word[1]) and word not in found]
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
        senses = sum(senses for _, senses in self._exact(key).values())
        if sum(map(len, self._usages.values())) < SMALL_WORDNET:
            return not senses
        return sum(2 if "\u3400" <= letter <= "\u9fff" else 1 for letter in key) < 4 or senses < 2

    def _candidates(self, key: str) -> list[Candidate]:
        """The words that a key may be: commonest first, and then those that only its ending suggests."""
        chances: dict[Word, float] = {}
        if self._endings and " " not in key and len(key) <= MAX_INFLECTED_LETTERS:
            for stem, pos, chance in self._endings.stems(self.spelling.usual(key)):
                for spelt in self._spelt_as(stem) if self.spelling.varies else (stem,):
                    if spelt in self._usages[pos]:
                        chances[spelt, pos] = chance
        stems = self.stems(key)
        if words := self._words(stems):
            own, other = "both" if key in dict(stems[1:]) else "same", "stem"
        else:
            words = self._loose(key)
            own = other = "same" if "." in key else "loose"
        found = [
            Candidate(stem, pos, own if stem == key else other, chances.pop((stem, pos), 0), count, senses)
            for (stem, pos), (count, senses) in words.items()
        ]
        for word, chance in chances.items():
            found.append(Candidate(*word, "ending", chance, *self.usage(word)))
        return found

    def _stems(self, key: str) -> list[Stem]:
        """The key and what it may be inflected from, in each spelling that makes no difference."""
        stems = self._stems_as_written(key)
        if not self.spelling.varies:
            return stems
        usual = self.spelling.usual(key)
        if len(usual) < len(key) and key in self:  # its vowel marks say which word it is
            return stems
        stems += self._stems_as_written(usual) if usual != key else []
        return stems + [
            (other, poses) for stem, poses in stems for other in self._spelt_as(stem) if other != stem
        ]

    def _stems_as_written(self, key: str) -> list[Stem]:
        listed = self._listed.get(key, ())
        stems = [(key, ANY_POS), *listed]
        if not 0 < len(key) <= MAX_INFLECTED_LETTERS:
            return stems
        if " " in key:
            return stems + self._phrase_stems(key.split(" "))
        regular = self._stemmer(key)
        if regular and self.lang == "en" and (listed or key in self._usages["v"] or key in ENGLISH):
            # A listed form is irregular, "seed" is not the past of "see", and "was" is no plural.
            settled = (
                [pos for _, pos in listed] + ["v"] * (key in self._usages["v"]) + ["n"] * (key in ENGLISH)
            )
            regular = [(stem, pos) for stem, poses in regular for pos in poses if pos not in settled]
        return stems + regular

    def _spellings(self, key: str) -> list[Stem]:
        """How a form may be spelt inside a multiword's lemma, where it need not be a word by itself."""
        if not self._endings:
            return self.stems(key)[:MAX_SPELLINGS]
        likely = [each.key for each in self.candidates(key) if each.ending >= LIKELY_ENDING]
        # An adjective agrees with its noun, so its singular there ends as a noun's would.
        agreeing = [stem for stem, pos, _ in self._endings.stems(key) if pos == "n"]
        spellings = dict.fromkeys([*(stem for stem, _ in self.stems(key)), *likely, *agreeing])
        return [(stem, ANY_POS) for stem in islice(spellings, MAX_SPELLINGS)]

    def _phrase_stems(self, words: list[str]) -> list[Stem]:
        if len(words) > MAX_INFLECTED_WORDS:
            return []
        stems = self.spellings(words[0])
        for word in words[1:]:
            stems = [
                (f"{start} {stem}", shared)
                for start, poses in stems
                for stem, allowed in self.spellings(word)
                if (shared := _shared(poses, allowed))
            ]
        return stems[1:]  # the first is the phrase as it is written

    def _words(self, stems: list[Stem]) -> dict[Word, Usage]:
        """Commonest first."""
        usages = self._usages
        found = {(key, pos): usages[pos][key] for key, poses in stems for pos in poses if key in usages[pos]}
        return found if len(found) < 2 else dict(sorted(found.items(), key=itemgetter(1), reverse=True))

    def _spelt_as(self, key: str) -> list[str]:
        usual = self.spelling.usual(key)
        return [usual, *self._by_usual.get(usual, ())]

    def _respelt(self, key: str) -> list[Stem]:
        """Stems that differ only in accents, hyphens, or an abbreviation's full stops."""
        stems = self.stems(key) + (self.stems(key.replace("-", " ")) if "-" in key else [])
        if "." in key[1:-1] and key.replace(".", "").isalpha():
            stems += [(key + ".", ANY_POS), (key.replace(".", ""), "n")]
        respelt = list(stems)
        for stem, poses in stems:
            loose = self.spelling.loose(stem)
            respelt += [(other, poses) for other in (loose, *self._by_loose.get(loose, ()))]
        return respelt

    @cached_property
    def _by_usual(self) -> dict[str, list[str]]:
        return self._index(self.spelling.usual)

    @cached_property
    def _by_loose(self) -> dict[str, list[str]]:
        return self._index(self.spelling.loose, lambda keys: self.spelling.loose(keys.replace("-", " ")))

    def _index(self, *changes: Callable[[str], str]) -> dict[str, list[str]]:
        """The keys that these changes of spelling alter, by their altered spelling."""
        marked = sorted({key for key in self.keys() if "-" in key or not key.isascii()})
        index: dict[str, list[str]] = {}
        for change in changes:
            for key, changed in zip(marked, change("\n".join(marked)).split("\n"), strict=False):
                if changed != key:
                    index.setdefault(changed, []).append(key)
        return index

    @cached_property
    def _stop_list(self) -> frozenset[str]:
        return stop_list(self.lang)


@cache
def _shared(poses: str, others: str) -> str:
    return "".join(sorted(set(poses) & set(others)))
