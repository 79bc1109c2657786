"""Which evidence a database offers for a language, and gathering it for a batch."""

from collections.abc import Iterator
from typing import NamedTuple

from lexdb.derive import matrices
from lexdb.derive.built import Built, schema
from lexdb.errors import LexdbError
from lexdb.languages import language_tag
from lexdb.store.snapshot import Snapshot
from lexdb.store.sql import sql
from lexdb.wsd.candidates import Candidates, Scores
from lexdb.wsd.fusion.encoded import Encoded
from lexdb.wsd.fusion.similarity import cosines, near_terms, pooled

PROFILES = ("glosses", "usages", "pairs")
SPACES = ("topics", "vectors")
WORDNET_KINDS = ("prior", "letter case", "examples", "frames", "glosses", "topics")
FURTHER_KINDS = ("spread", "usages", "pairs", "vectors", "encoder", "domain")


class Feature(NamedTuple):
    kind: str  # what --explain shows it under, and `without` leaves out
    weight: str  # its name in the weights file
    values: Scores


class Evidence:
    def __init__(self, snapshot: Snapshot, lang: str, languages: str, without: str) -> None:
        self.lang, self._built = lang, Built.of(snapshot)
        self._languages = self._gloss_languages(languages)
        self._spaces = {
            other: matrices.load(snapshot, "spaces", other)
            for other in self._languages
            if self._built.has("spaces", other)
        }
        further = {name for other in self._languages for name in self._profiles(other)} - {"glosses"}
        further |= {"vectors" for arrays in self._spaces.values() if "vectors" in arrays}
        further |= {"spread" for _ in self._built.languages("spread")}
        further |= {"domain"} if self._built.has("domain", lang) else set()
        left_out = _left_out(without)
        if self._built.has("encoded", "en") and "encoder" not in left_out:
            self._encoded = snapshot.cached(("encoded", lang), lambda: Encoded(snapshot, lang))
            further |= {"encoder"} if self._encoded.usable else set()
        self.kinds = {*WORDNET_KINDS, *further} - left_out
        self.conditions = {"always", *(f"with {kind}" for kind in further & self.kinds)}
        if lang != "en" and not snapshot.cached(("counted", lang), lambda: _is_counted(snapshot, lang)):
            self.conditions.add("uncounted")

    def prepare(self, candidates: Candidates) -> None:
        _run(candidates, "surroundings", "ambiguous")

    def of_fit(self, candidates: Candidates) -> Iterator[Feature]:
        """What says whether a target has any of its senses: an element per target."""
        columns = candidates.cursor.execute(sql("evidence/fit")).fetchnumpy()
        order = columns.pop("token").argsort()
        return (Feature("fit", name, column[order]) for name, column in columns.items())

    def of_senses(self, candidates: Candidates) -> Iterator[Feature]:
        """What says which sense a target has: an element per candidate."""
        linked = "en" if self._built.has("glosses", "en") else self.lang
        yield from self._sql(candidates, "prior", "prior", degrees=f"{schema('glosses', linked)}.degrees")
        yield from self._sql(candidates, "spread", "spread")
        if self.lang != "en":
            yield from self._sql(candidates, "spread", "shared_translations", lang=self.lang)
        if self.lang != linked:
            yield from self._sql(candidates, "prior", "cognates")
        yield from self._sql(candidates, "letter case", "letter_case")
        yield from self._sql(candidates, "examples", "example_cues")
        _run(candidates, "verb_cues")
        yield from self._sql(candidates, "frames", "frames")
        if self._built.has("usages", self.lang):
            _run(candidates, "collocation_cues")
            yield from self._sql(candidates, "usages", "collocations")
        if "encoder" in self.kinds:
            side = "" if self.lang == "en" else "translated "
            for name, values in self._encoded.features(
                candidates, tagged=not side and "usages" in self.kinds
            ):
                yield Feature("encoder", f"{side}encoder {name}", values)
        for lang in self._languages:
            self._built.use(candidates.cursor, lang)
            _run(
                candidates,
                "own_terms" if lang == self.lang else "translated_terms",
                "near",
                "topical",
            )
            for kind, weight, values in self._compare(candidates, lang):
                yield Feature(kind, weight if lang == self.lang else f"translated {weight}", values)
        if "domain" in self.kinds:
            yield from self._of_domain(candidates)

    def _of_domain(self, candidates: Candidates) -> Iterator[Feature]:
        """Read each word's average sentence in the domain as a further sentence, with a sentence's weights."""
        self._built.use(candidates.cursor, self.lang)
        strength = candidates.evidence("domain")["strength"]
        _run(candidates, "domain_near", "domain_topical")
        for _, weight, values in self._compare(candidates, self.lang):
            yield Feature("domain", weight, strength * values)

    def _compare(self, candidates: Candidates, lang: str) -> Iterator[Feature]:
        """Compare the tables `near` and `topical` with what is known of each concept in `lang`."""
        profiles = [name for name in self._profiles(lang) if name in self.kinds]
        for profile in profiles:
            yield from self._sql(candidates, profile, "overlap", profile=f"{schema(profile, lang)}.profile")
        arrays = self._spaces.get(lang, {})
        if spaces := [name for name in SPACES if name in self.kinds and name in arrays]:
            near = near_terms(candidates, len(arrays[spaces[0]]))
            for space in spaces:
                contexts = pooled(near, arrays[space])
                for profile in profiles:
                    name = f"{space} {profile}"
                    kind = space if profile == "glosses" else profile
                    yield Feature(kind, name, cosines(candidates, contexts, arrays[profile], arrays[name]))

    def _sql(self, candidates: Candidates, kind: str, name: str, **parameters: object) -> Iterator[Feature]:
        if kind in self.kinds:
            for column, values in candidates.evidence(name, kind, **parameters).items():
                yield Feature(kind, f"{kind} {column}", values)

    def _profiles(self, lang: str) -> list[str]:
        """Tagged text is used only in its own language: there is none in two to fit other weights on."""
        return [
            name
            for name in PROFILES
            if self._built.has(name, lang) and (lang == self.lang or name != "usages")
        ]

    def _gloss_languages(self, named: str) -> list[str]:
        loaded = self._built.languages("glosses")
        if not named:
            return [lang for lang in dict.fromkeys([self.lang, "en"]) if lang in loaded]
        languages = loaded if named == "all" else list(dict.fromkeys(map(language_tag, named.split(","))))
        if missing := [lang for lang in languages if lang not in loaded]:
            raise LexdbError(
                f"No wordnet is loaded for {missing[0]}. Run: lexdb ingest omw-1.4 --lang {missing[0]}"
            )
        return languages


def _left_out(without: str) -> set[str]:
    kinds = {kind.strip() for kind in without.split(",")} - {""}
    if unknown := kinds - {*WORDNET_KINDS, *FURTHER_KINDS}:
        known = ", ".join([*WORDNET_KINDS, *FURTHER_KINDS])
        raise LexdbError(f"--set without: there is no evidence {min(unknown)}. Choose from: {known}.")
    return kinds


def _is_counted(snapshot: Snapshot, lang: str) -> bool:
    """Whether the language has sense counts of its own for a fair part of its words."""
    with snapshot.cursor() as cursor:
        query = f"SELECT count_if(count > 0) > 0.05 * count(*) FROM {schema('words', lang)}.word_senses"
        return bool(cursor.execute(query).fetchall()[0][0])


def _run(candidates: Candidates, *names: str) -> None:
    for name in names:
        candidates.cursor.execute(sql(f"tag/fusion/{name}"))
