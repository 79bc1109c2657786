"""Evidence that compares a token's context with each sense's profiles: by overlap, and by vectors."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module

import numpy as np
from numpy.typing import NDArray

from lexdb.store import matrices
from lexdb.store.matrices import Matrix
from lexdb.wsd import queries
from lexdb.wsd.candidates import Candidates
from lexdb.wsd.fusion.evidence import Evidence, Feature, Measure, Setting, Values
from lexdb.wsd.queries import Query

PROFILES = ("glosses", "usages", "pairs")


@dataclass(frozen=True)
class Context:
    """One way to read what is around a token: as it is, in another language, or as in the domain text."""

    lang: str
    profiles: list[str]
    tables: dict[str, str] = field(default_factory=dict)  # what stands in for the usual tables of db/tag/
    translated: bool = False
    share: float = 1
    is_domain: bool = False


def contexts(setting: Setting) -> Iterator[Context]:
    # The weights are fitted with English as the only other language, so further ones share one vote.
    further = {*setting.languages} - {setting.lang, "en"}
    for lang in setting.languages:
        profiles = [name for name in PROFILES if name in setting.kinds and setting.has(name, lang)]
        if lang != setting.lang:
            # Tagged text serves only its own language: there is none in two to fit other weights on.
            profiles = [name for name in profiles if name != "usages"]
            share = 1 / len(further) if lang in further else 1
            yield Context(lang, profiles, {"context": "{translated_context}"}, translated=True, share=share)
            continue
        yield Context(lang, profiles)
        if "domain" in setting.kinds and setting.has("domain", lang):
            tables = {"context": "{domain_near}", "near": "{domain_near}", "topical": "{domain_topical}"}
            yield Context(lang, profiles, tables, is_domain=True)


class Comparison(Evidence):
    """It is made for each context. A translated one has weights of its own, and the domain a sentence's."""

    def __init__(self, features: list[Feature]) -> None:
        self.features = [*features, *map(_translated, features)]

    @abstractmethod
    def measure(self, setting: Setting, context: Context) -> Measure | None: ...

    def measures(self, setting: Setting) -> Iterator[Measure]:
        for context in contexts(setting):
            if measure := self.measure(setting, context):
                kinds, fetched = measure.kinds, measure.queries
                if context.is_domain:
                    kinds, fetched = kinds | {"domain"}, (*fetched, _strength(context))
                yield Measure(kinds, partial(_in_context, context, measure), fetched)


def _strength(context: Context) -> Query:
    return queries.query("domain", context.lang, ("choice", "strength"))


def _in_context(context: Context, measure: Measure, candidates: Candidates) -> Values:
    for feature, values in measure.compute(candidates):
        if context.is_domain:
            strength = candidates.scores(candidates.fetch(_strength(context)), "domain")["strength"]
            yield Feature(feature.name, ("domain", *feature.kinds)), strength * values
        elif context.translated:
            yield _translated(feature), context.share * values
        else:
            yield feature, values


def _translated(feature: Feature) -> Feature:
    return Feature(f"translated {feature.name}", feature.kinds)


class Overlap(Comparison):
    """db/evidence/overlap.sql, which reads the context once for all the profiles."""

    def __init__(self) -> None:
        super().__init__([_overlap(profile, wide) for profile in PROFILES for wide in (False, True)])

    def measure(self, setting: Setting, context: Context) -> Measure | None:
        if not context.profiles:
            return None
        tables = (
            f"SELECT {number}::TINYINT AS profile, * FROM {{{profile}.profile}}"
            for number, profile in enumerate(context.profiles)
        )
        profiles = f"({' UNION ALL '.join(tables)})"
        columns = ("token", "slot", "profile", "wide", "overlap")
        query = queries.query("overlap", context.lang, columns, profiles=profiles, **context.tables)

        def compute(candidates: Candidates) -> Values:
            rows = candidates.fetch(query)
            feature_of_row = 2 * rows.pop("profile") + rows.pop("wide")
            for number, (profile, wide) in enumerate((p, w) for p in context.profiles for w in (False, True)):
                own = np.flatnonzero(feature_of_row == number)
                kind = "domain" if context.is_domain else profile
                scores = candidates.scores({name: column[own] for name, column in rows.items()}, kind, wide)
                yield _overlap(profile, wide), scores["overlap"]

        return Measure({*context.profiles}, compute, (query,))


def _overlap(profile: str, wide: bool) -> Feature:
    return Feature(f"{profile} {'document' if wide else 'sentence'}", (profile,))


class Cosines(Comparison):
    """The cosine of the sentence and each profile, in a space of the stage `spaces`."""

    def __init__(self, space: str) -> None:
        self._space = space
        self._of_profile = {
            profile: Feature(f"{space} {profile}", (space,) if profile == "glosses" else (profile, space))
            for profile in PROFILES
        }
        super().__init__([*self._of_profile.values()])

    def measure(self, setting: Setting, context: Context) -> Measure | None:
        if self._space not in setting.kinds or not setting.has("spaces", context.lang):
            return None
        arrays = matrices.load(setting.snapshot, "spaces", context.lang)
        if self._space not in arrays:
            return None
        import_module("scipy.sparse")  # now, so that workers inherit it
        profiles = list(dict.fromkeys(["glosses", *context.profiles]))
        query = queries.query("near_terms", context.lang, ("token", "term", "weight"), **context.tables)

        def compute(candidates: Candidates) -> Values:
            sentences = sentence_vectors(candidates, query, arrays[self._space])
            senses = [(arrays[profile], arrays[f"{self._space} {profile}"]) for profile in profiles]
            cosines = matrices.cosines_with_each(candidates.pairs, sentences, senses)
            return zip(map(self._of_profile.__getitem__, profiles), cosines, strict=True)

        return Measure({self._space}, compute, (query,))


def sentence_vectors(candidates: Candidates, query: Query, term_vectors: NDArray[np.int8]) -> Matrix:
    """Each target's sentence as the weighted sum of its terms' vectors."""
    from scipy import sparse

    def near() -> tuple[NDArray[np.int64], sparse.csr_array]:
        rows = candidates.fetch(query)
        is_used = np.bincount(rows["term"]) > 0
        places = candidates.target_of_token[rows["token"]], (is_used.cumsum() - 1)[rows["term"]]
        shape = len(candidates.targets), is_used.sum()
        return np.flatnonzero(is_used), sparse.csr_array((rows["weight"].astype(np.float32), places), shape)

    terms, weights = candidates.cached((query, "matrix"), near)
    return matrices.unit(weights @ term_vectors[terms].astype(np.float32))
