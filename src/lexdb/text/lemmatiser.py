"""Which word a form is, once its part of speech is given, supposed or beyond telling."""

from functools import cache, lru_cache
from itertools import repeat
from operator import attrgetter

from lexdb.text.keys import word_key
from lexdb.text.model import Arrays, Linear, table
from lexdb.text.pos_tagger import has_letters
from lexdb.text.readings import MIN_READING, POS_OF_UPOS, Analysis, Reading
from lexdb.text.stopwords import stop_list
from lexdb.text.vocabulary import CACHED_FORMS, Candidate, Vocabulary

POS_OF_TAG = POS_OF_UPOS | {"COP": "v", "NUM": "a"}
_UPOS_OF_TAG = {"COP": "VERB", "PRT": "ADP"}

# Log odds for a language whose lemmas no treebank has taught.
_UNTAUGHT = {"same": 4, "both": 4, "stem": 2.5, "loose": 2, "small acronym": -9} | {
    f"senses {band}": band / 2 for band in range(5)
}
# The least log odds of a word without its accents. Treebanks are too carefully spelt to teach them.
_LOOSE = Linear.UNIT
# The chance that a word of a stop list is a content word, where the wordnet suggests that it may be.
_STOP_LISTED = 0.6
# The engine looks among English nouns for one that the language's wordnets lack. This is its chance.
_BORROWED = 0.8
# A user who lists a word expects it in the text, so it counts as tagged this often.
_GLOSSARY_COUNT = 10


# All that the model sees of a lemma out of context: see `lemma_features`.
type Traits = tuple[int, str, str, bool, bool, int, int, str, bool]


@cache
def band(count: int) -> int:
    """0 for none, then one more each time the count is multiplied by four."""
    return min((count.bit_length() + 1) // 2, 4)


def lemma_features(traits: Traits) -> list[str]:
    count, kind, source, is_inflected, has_rivals, ending, senses, record, is_small_acronym = traits
    return [
        source,
        f"{kind} {source} {is_inflected:d}{has_rivals:d}",
        f"{source} ending {ending}",
        f"count {count}",
        f"senses {senses}",
        *[f"seen {record}"] * bool(record),
        *["small acronym"] * is_small_acronym,
    ]


def context_features(lemma: str, before: str, after: str) -> list[str]:
    return [f"{before}<{lemma}", f"{lemma}>{after}"]


class Lemmatiser:
    def __init__(self, vocabulary: Vocabulary, model: Arrays) -> None:
        self._vocabulary = vocabulary
        untaught = Linear({name: round(odds * Linear.UNIT) for name, odds in _UNTAUGHT.items()})
        self._weights = Linear.of(model, "lemmas") or untaught
        self._remembered = table(model, "forms")
        self._score = cache(self._score_of)
        self.tagged = lru_cache(CACHED_FORMS)(self._tagged)
        self.untagged = lru_cache(CACHED_FORMS)(self._untagged)
        self.given = lru_cache(CACHED_FORMS)(self._given)
        self._ambiguous = lru_cache(CACHED_FORMS)(self.rivals)
        self.in_context = lru_cache(CACHED_FORMS)(self._in_context)

    def rivals(self, form: str, pos: str, is_name: bool = False) -> dict[str, Traits]:
        """The keys of the words of one part of speech that a form may be."""
        vocabulary, key = self._vocabulary, word_key(form)
        candidates = [each for each in vocabulary.candidates(key) if each.pos == pos]
        seen = self._seen(key, pos) if pos + key in self._remembered else {}
        for lemma in seen:
            if pos in vocabulary.parts_of_speech(lemma) and all(lemma != each.key for each in candidates):
                candidates.append(Candidate(lemma, pos, "seen", 0, *vocabulary.usage((lemma, pos))))
        stems, total = vocabulary.stems(key), sum(seen.values()) if seen and not is_name else 0
        rivals = {}
        for lemma, _, source, ending, count, senses in candidates:
            rivals[lemma] = (
                band(max(count, _GLOSSARY_COUNT) if (lemma, pos) in vocabulary.glossary else count),
                "name" if is_name else pos,
                source,
                len(stems) > 1 and stems[1][0] != key,
                len(candidates) > 1,
                int(ending * 4.99) + 1 if ending else 0,
                band(senses),
                f"{band(total)} {int(seen.get(lemma, 0) / total * 7.99) + (lemma in seen)}" if total else "",
                (lemma, pos) in vocabulary.acronyms and not form.isupper(),
            )
        return rivals

    def _score_of(self, traits: Traits) -> int:
        score = self._weights.score(lemma_features(traits))
        _, _, source, *_, record, is_small_acronym = traits
        return max(score, _LOOSE) if source == "loose" and not record and not is_small_acronym else score

    def _tagged(self, form: str, tag: str) -> Analysis:
        """A form under one of the tagger's tags."""
        pos, upos = POS_OF_TAG.get(tag), _UPOS_OF_TAG.get(tag, tag)
        if not has_letters(form):
            return self._untagged(form)
        if pos is None:
            verbs = self._readings(form, "v") if tag == "AUX" else ()
            return Analysis(verbs[0].key if verbs else word_key(form), upos, None)
        if readings := self._readings(form, pos, tag == "PROPN"):
            return Analysis(readings[0].key, upos, pos, readings)
        key = word_key(form)
        if self._vocabulary.lang == "en" or tag == "NUM":
            return Analysis(key, upos, pos)
        is_foreign = pos == "n" and (tag == "PROPN" or not self._vocabulary.candidates(key))
        stems = [
            stem for stem, poses in self._vocabulary.stems(key)[1:2] if poses == "nvar" and tag != "PROPN"
        ]
        key = stems[0] if stems else key
        return Analysis(key, upos, pos, (Reading(key, pos, _BORROWED),) * is_foreign)

    def _in_context(self, form: str, tag: str, before: str, after: str) -> Analysis:
        """As `tagged`, for a form that may be several words: its neighbours help to tell which."""
        pos, neighbours = POS_OF_TAG[tag], (word_key(before), word_key(after))
        rivals = self._ambiguous(form, pos, tag == "PROPN")
        scores = [
            self._score(traits) + self._weights.score(context_features(key, *neighbours))
            for key, traits in rivals.items()
        ]
        readings = _likely([*map(Reading, rivals, repeat(pos), Linear.chances(scores))], MIN_READING / 2)
        return Analysis(*self.tagged(form, tag)[:-1], readings)

    def _readings(self, form: str, pos: str, is_name: bool = False) -> tuple[Reading, ...]:
        """Likeliest first."""
        rivals = self.rivals(form, pos, is_name)
        chances = Linear.chances([*map(self._score, rivals.values())])
        return _likely([*map(Reading, rivals, repeat(pos), chances)], MIN_READING / 2)

    def _untagged(self, form: str) -> Analysis:
        """A form in a language without a tagger, where a stop list tells the function words."""
        vocabulary, key = self._vocabulary, word_key(form)
        if not has_letters(key):
            return Analysis(key or form, "NUM" if any(map(str.isdigit, key)) else "PUNCT", None)
        if vocabulary.is_function_word(key):
            return Analysis(next((lemma for lemma, _ in vocabulary.lemmas(key)), key), None, None)
        return self.unclassed(form, _STOP_LISTED if key in stop_list(vocabulary.lang) else 1)

    def unclassed(self, form: str, chance: float = 1) -> Analysis:
        """A content word of any part of speech."""
        rivals = [(key, pos, traits) for pos in "nvar" for key, traits in self.rivals(form, pos).items()]
        shares = Linear.chances([self._score(traits) for *_, traits in rivals])
        found = [
            Reading(key, pos, chance * share) for (key, pos, _), share in zip(rivals, shares, strict=True)
        ]
        readings = _likely(found, MIN_READING)
        # It may be a name. A shorter word is too often spelt like an English acronym.
        if not rivals and form[0].isupper() and len(form) > 2 and self._vocabulary.lang != "en":
            readings = (Reading(word_key(form), "n", _BORROWED),)
        return Analysis(readings[0].key if readings else word_key(form), None, "?", readings)

    def _given(self, form: str, lemma: str | None, upos: str | None) -> Analysis:
        """A token that comes with a lemma, a tag or both. They are trusted if the wordnet has the word."""
        if upos is None:
            return self._untagged(lemma or form)
        if lemma is None:
            analysis = self.tagged(form, upos)
            total = sum(reading.probability for reading in analysis.readings)
            readings = (each._replace(probability=each.probability / total) for each in analysis.readings)
            return analysis._replace(readings=tuple(readings))
        key, pos = word_key(lemma), "v" if upos == "COP" else POS_OF_UPOS.get(upos)
        upos = _UPOS_OF_TAG.get(upos, upos)
        if pos is None:
            return Analysis(key, upos, None)
        if pos not in self._vocabulary.parts_of_speech(key):
            lemmas = self._vocabulary.lemmas(key, pos) or self._vocabulary.lemmas(form, pos)
            key = lemmas[0][0] if lemmas else key
        return Analysis(key, upos, pos, (Reading(key, pos, 1),))

    def _seen(self, key: str, pos: str) -> dict[str, int]:
        """How often the form had each lemma in the training text."""
        fields = self._remembered[pos + key].split("\t")
        return dict(zip(fields[::2], map(int, fields[1::2]), strict=True))


def _likely(readings: list[Reading], least: float) -> tuple[Reading, ...]:
    if len(readings) > 1:
        readings.sort(key=attrgetter("probability"), reverse=True)
    while readings and readings[-1].probability < least:
        readings.pop()
    return tuple(readings)
