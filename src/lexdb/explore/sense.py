"""What a synset says of itself. Each part is read when it is first asked for."""

from collections import defaultdict
from collections.abc import Iterable
from functools import total_ordering
from typing import Any, Self, overload

from lexdb.errors import NotFoundError
from lexdb.explore.facts import Concept, Facts, Sense, Texts
from lexdb.explore.finder import Finder
from lexdb.explore.links import Links
from lexdb.explore.parts_of_speech import POS_NAMES
from lexdb.languages import among
from lexdb.text.keys import word_key

_PRONUNCIATION = ("text", "variety", "notation", "phonemic", "audio")
FIRST_UNALIGNED = 1 << 32  # the concepts below this are numbered by their ILI


class _OfSense[T]:
    """An attribute that is the field of that name of the synset's sense."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._field = Sense._fields.index(name)

    @overload
    def __get__(self, synset: None, owner: type) -> Self: ...
    @overload
    def __get__(self, synset: "Described", owner: type) -> T: ...
    def __get__(self, synset: "Described | None", owner: type) -> Any:
        return self if synset is None else (synset._sense or synset._read_sense())[self._field]


@total_ordering
class Described:
    __slots__ = (
        "_about",
        "_finder",
        "_lexicon",
        "_name",
        "_rank",
        "_sense",
        "_word",
        "concept",
        "confidence",
    )

    lemma = _OfSense[str | None]()  # None if no wordnet has a word for it
    pos = _OfSense[str]()
    lang = _OfSense[str]()
    lexicon = _OfSense[str]()
    synset = _OfSense[str]()
    pwn30 = _OfSense[str | None]()
    sense_key = _OfSense[str | None]()

    def __init__(
        self,
        finder: Finder,
        concept: int,
        word: str | None = None,
        confidence: float | None = None,
        lexicon: str | None = None,
        rank: int | None = None,
    ) -> None:
        """It is that `word` of that `lexicon` if it can be, and has that wordnet's relations in any case."""
        self._finder, self.concept, self._word = finder, concept, word
        self.confidence, self._lexicon, self._rank = confidence, lexicon, rank
        self._sense: Sense | None = None
        self._about: Concept | None = None
        self._name: str | None = None

    @property
    def ili(self) -> str | None:
        return f"i{self.concept}" if self.concept < FIRST_UNALIGNED else None

    @property
    def rank(self) -> int | None:
        return self._rank or self._read_sense().rank

    @property
    def count(self) -> int | None:
        return self._read_sense().seen

    @property
    def frames(self) -> list[str]:
        return list(self._read_sense().frames or ())

    @property
    def supersense(self) -> str | None:
        return self._read_concept().supersense

    def name(self) -> str:
        """NLTK's name for it, or its id if WordNet 3.0 lacks it. `db.synset` takes either.

        >>> db.lookup("cane", "it")[0].name()
        'dog.n.01'
        """
        if self._name is None:
            facts = self._finder.facts()
            edition = facts.lineages.edition(self._finder.lexicon)
            first = next((each for each in facts.senses("en")[self.concept] if each.lexicon == edition), None)
            if not (first and first.key and first.pos in POS_NAMES):
                self._name = self.synset
            else:
                pos, number = first.pos, first.rank
                if "%5" in (first.sense_key or ""):
                    pos, number = "s", facts.names.satellite_number(first.key, first.lexicon, self.concept)
                self._name = f"{first.key.replace(' ', '_')}.{pos}.{number:02}"
        return self._name

    def offset(self) -> int | None:
        """Its offset in WordNet 3.0, as a number."""
        return int(self.pwn30[:-2]) if self.pwn30 else None

    def lexname(self) -> str | None:
        return self.supersense

    def definition(self, lang: str | None = None) -> str | None:
        """Its first definition in `lang`. By default its wordnet's, else its language's, else English's."""
        if lang:
            return next(iter(self.definitions(lang)), None)
        if self._own_lexicon() == "wordnet":  # whose definitions are the concepts'
            return self._read_concept().definition
        return self._definition(self._finder.facts().texts("definitions", self.lang)[self.concept])

    def definitions(self, lang: str | None = None) -> list[str]:
        return self._texts("definitions", lang)

    def examples(self, lang: str | None = None) -> list[str]:
        return self._texts("examples", lang)

    def lemmas(self, lang: str | None = None) -> list[str]:
        """
        >>> dog = db.synset("dog.n.01")
        >>> dog.lemmas(), dog.lemmas("it")
        (['dog', 'domestic dog'], ['cane'])
        """
        return self._texts("lemmas", lang)

    def lemma_names(self, lang: str | None = None) -> list[str]:
        """`lemmas` with NLTK's underscores."""
        return [lemma.replace(" ", "_") for lemma in self.lemmas(lang)]

    def pronunciations(self) -> list[dict[str, Any]]:
        """Its word's, as its wordnet gives them, or else as another of its language does."""
        return self._pronunciations(self._finder.facts())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Described) and self.concept == other.concept

    def __lt__(self, other: "Described") -> bool:
        if not isinstance(other, Described):
            return NotImplemented
        return self.concept != other.concept and (self.name(), self.concept) < (other.name(), other.concept)

    def __hash__(self) -> int:
        return self.concept

    def __repr__(self) -> str:
        confidence = "" if self.confidence is None else f", confidence={self.confidence:.3g}"
        return f"Synset({self.lemma!r}, {self.pwn30 or self.synset!r}{confidence})"

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy knows its attributes and name even where the file is missing."""
        known = {"_sense": self._read_sense(), "_about": self._read_concept(), "_name": self.name()}
        arguments = self._finder, self.concept, self._word, self.confidence, self._lexicon, self._rank
        return type(self), arguments, (None, known)

    @property
    def _wordnet(self) -> str:
        """The one whose relations it has."""
        return self._lexicon or self._finder.lexicon or self.lexicon

    def _pronunciations(self, facts: Facts) -> list[dict[str, Any]]:
        sense = self._read_sense()
        said = [row for row in facts.pronunciations(sense.lang)[sense.key or ""] if row[2] == sense.pos]
        said = [row for row in said if row[1] == sense.lexicon] or said
        return [dict(zip(_PRONUNCIATION, row, strict=True)) for row in dict.fromkeys(row[3:] for row in said)]

    def _links(self, facts: Facts) -> Links:
        return facts.links(self._wordnet)[self.concept]

    def _linked(self, facts: Facts, type: str) -> list[Self]:
        links, finder, wordnet = self._links(facts), self._finder, self._wordnet
        if type in links.of_words:
            targets = links.of_sense(type, self.lexicon, self._read_sense().key)
        else:
            targets = links.of_concept.get(type, [])
        return [self.__class__(finder, concept, word, None, wordnet) for concept, word in targets]

    # What a word's lookup found has a rank, and is known to be of its wordnet without reading the sense.
    def _own_lexicon(self) -> str | None:
        return self._lexicon if self._rank else self.lexicon

    def _own_language(self) -> str:
        return self._finder.lang if self._rank else self.lang

    def _definition(self, texts: Texts) -> str | None:
        in_language = next(iter(texts.by_kind["definitions"].get(self.lang, ())), None)
        return texts.first_definitions.get(self.lexicon) or in_language or self._read_concept().definition

    def _texts(self, kind: str, lang: str | None) -> list[str]:
        facts, lang = self._finder.facts(), self._language(lang)
        return list(facts.texts(kind, lang)[self.concept].by_kind[kind].get(lang, ()))

    def _language(self, lang: str | None) -> str:
        if not lang:
            return self._own_language()
        loaded = self._finder.facts().lineages.languages.values()
        return lang if lang in loaded else among(lang, {*loaded})

    def _read_concept(self) -> Concept:
        self._about = self._about or self._finder.facts().concepts[self.concept]
        if not self._about:
            raise self._gone()
        return self._about

    def _read_sense(self) -> Sense:
        if not self._sense:
            facts = self._finder.facts()
            languages = self._languages(facts)
            senses = facts.senses(languages[0])[self.concept]
            return self._choose(senses or facts.worded([self.concept], languages)[self.concept])
        return self._sense

    def _languages(self, facts: Facts) -> tuple[str, ...]:
        """Those in which to show it, the most wanted first."""
        finder = self._finder
        first = finder.chosen_lang or facts.lineages.languages.get(self._lexicon or "", finder.lang)
        return ("en",) if first == "en" else (first, "en")

    def _choose(self, senses: list[Sense]) -> Sense:
        if not senses:
            raise self._gone()
        lexicon = self._lexicon or self._finder.lexicon
        if len(senses) > 1 and (self._word or senses[0].lexicon != lexicon):
            senses = [each for each in senses if each.lexicon == lexicon] or senses
            if word := self._word:
                key = word_key(word)
                senses = [each for each in senses if each.key == key] or senses
                if word != key:  # Earth rather than earth
                    senses = [each for each in senses if each.lemma == word] or senses
        self._sense = senses[0]
        return senses[0]

    def _gone(self) -> NotFoundError:
        return NotFoundError(f"No loaded wordnet has the concept {self.concept} any more.")


def distinct[D: Described](synsets: list[D]) -> list[D]:
    """Links to two English words of a concept may come to one word of another language."""
    if len({synset.concept for synset in synsets}) == len(synsets):
        return synsets
    return list({(synset.concept, synset.lemma): synset for synset in synsets}.values())


def read_senses(facts: Facts, synsets: Iterable[Described]) -> None:
    """Read many synsets' senses for the price of one."""
    alike = defaultdict(list)
    for synset in synsets:
        if not synset._sense:
            alike[synset._finder.chosen_lang, synset._finder.lang, synset._lexicon].append(synset)
    for unread in alike.values():
        senses = facts.worded([synset.concept for synset in unread], unread[0]._languages(facts))
        for synset in unread:
            synset._choose(senses[synset.concept])
