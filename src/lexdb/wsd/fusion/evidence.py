"""Gather the available evidence on a batch."""

from collections.abc import Iterator
from typing import NamedTuple

from lexdb.store.built import schema
from lexdb.store.matrices import cosines
from lexdb.store.sql import execute, sql
from lexdb.wsd.candidates import Candidates, Scores
from lexdb.wsd.fusion.available import Available
from lexdb.wsd.fusion.similarity import near_terms, pooled


class Feature(NamedTuple):
    kind: str  # what --explain shows it under, and `without` leaves out
    weight: str  # its name in the weights file
    values: Scores


class Evidence:
    def __init__(self, available: Available, candidates: Candidates) -> None:
        self._available, self._candidates = available, candidates
        self._prepare("surroundings", "ambiguous")

    def of_fit(self) -> Iterator[Feature]:
        """What says whether a target has any of its senses: an element per target."""
        columns = execute(self._candidates.cursor, sql("evidence/fit")).fetchnumpy()
        order = columns.pop("token").argsort()
        return (Feature("fit", name, column[order]) for name, column in columns.items())

    def of_senses(self) -> Iterator[Feature]:
        """What says which sense a target has: an element per candidate."""
        yield from self._priors()
        yield from self._local_cues()
        yield from self._encoder()
        for lang in self._available.languages:
            yield from self._context(lang)
        yield from self._domain()

    def _priors(self) -> Iterator[Feature]:
        lang = self._available.lang
        linked = "en" if self._available.built.has("words", "en") else lang
        yield from self._sql("prior", "prior", degrees=f"{schema('glosses', linked)}.degrees")
        yield from self._sql("spread", "spread")
        if lang != linked:
            yield from self._sql("prior", "cognates")
            yield from self._sql("spread", "shared_translations", lang=lang)

    def _local_cues(self) -> Iterator[Feature]:
        yield from self._sql("letter case", "letter_case")
        yield from self._sql("examples", "example_cues")
        self._prepare("verb_cues")
        yield from self._sql("frames", "frames")
        if "usages" in self._available.kinds:
            self._prepare("collocation_cues")
            yield from self._sql("usages", "collocations")

    def _encoder(self) -> Iterator[Feature]:
        encoded, kinds, english = self._available.encoded, self._available.kinds, self._available.lang == "en"
        if encoded and "encoder" in kinds:
            batch, tagged = self._candidates, english and "usages" in kinds
            for name, values in encoded.features(batch.tokens, batch.targets, batch.pairs, tagged):
                yield Feature(
                    "encoder", f"encoder {name}" if english else f"translated encoder {name}", values
                )

    def _context(self, lang: str) -> Iterator[Feature]:
        """The sentence and the document, put into `lang` if that is not their language."""
        own = lang == self._available.lang
        self._available.built.use(self._candidates.cursor, lang)
        self._prepare("own_terms" if own else "translated_terms", "near", "topical")
        # The weights are fitted with English as the only other language, so further ones share one vote.
        main = {self._available.lang, "en"}
        share = 1 if lang in main else 1 / len({*self._available.languages} - main)
        for kind, weight, values in self._compare(lang):
            yield Feature(kind, weight if own else f"translated {weight}", share * values)

    def _domain(self) -> Iterator[Feature]:
        """Each word's average sentence in the domain, read as further sentences with a sentence's weights."""
        if "domain" in self._available.kinds:
            self._available.built.use(self._candidates.cursor, self._available.lang)
            strength = self._candidates.evidence("domain")["strength"]
            self._prepare("domain_near", "domain_topical")
            for _, weight, values in self._compare(self._available.lang, shown_as="domain"):
                yield Feature("domain", weight, strength * values)

    def _compare(self, lang: str, shown_as: str | None = None) -> Iterator[Feature]:
        """Compare the tables `near` and `topical` with each of a concept's profiles in `lang`."""
        candidates, profiles = self._candidates, self._available.profiles(lang)
        for profile in profiles:
            columns = candidates.evidence(
                "overlap", shown_as or profile, profile=f"{schema(profile, lang)}.profile"
            )
            yield from (Feature(profile, f"{profile} {name}", values) for name, values in columns.items())
        arrays = self._available.spaces[lang]
        if spaces := [
            name for name in ("topics", "vectors") if name in self._available.kinds and name in arrays
        ]:
            near = near_terms(candidates, len(arrays[spaces[0]]))
            for space in spaces:
                contexts = pooled(near, arrays[space])
                for profile in dict.fromkeys(["glosses", *profiles]):
                    name = f"{space} {profile}"
                    values = cosines(candidates.pairs, contexts, arrays[profile], arrays[name])
                    yield Feature(space if profile == "glosses" else profile, name, values)

    def _sql(self, kind: str, name: str, **parameters: object) -> Iterator[Feature]:
        if kind in self._available.kinds:
            for column, values in self._candidates.evidence(name, kind, **parameters).items():
                yield Feature(kind, f"{kind} {column}", values)

    def _prepare(self, *names: str) -> None:
        for name in names:
            execute(self._candidates.cursor, sql(f"tag/fusion/{name}"))
