"""Which evidence a database offers for a language, and gathering it for a batch."""

from collections.abc import Iterator

from lexdb.derive import matrices
from lexdb.derive.built import Built, schema
from lexdb.store.snapshot import Snapshot
from lexdb.store.sql import sql
from lexdb.wsd.candidates import Candidates, Scores
from lexdb.wsd.fusion.similarity import cosines, near_terms, pooled

PROFILES = ("glosses", "usages", "pairs")
SPACES = ("topics", "vectors")

# The kind of evidence, the name of one of its columns, and the column.
Feature = tuple[str, str, Scores]


class Evidence:
    def __init__(self, snapshot: Snapshot, lang: str, languages: list[str], without: set[str]) -> None:
        self.snapshot, self.lang, self.without = snapshot, lang, without
        self.stages = Built.of(snapshot)
        self.languages = [other for other in languages if self.stages.has("glosses", other)]
        self.spaces = {
            other: matrices.load(snapshot, "spaces", other)
            for other in self.languages
            if self.stages.has("spaces", other)
        }

    def gather(self, candidates: Candidates) -> Iterator[Feature]:
        candidates.cursor.execute(sql("tag/fusion/surroundings"))
        candidates.cursor.execute(sql("tag/fusion/ambiguous"))
        linked = "en" if self.stages.has("glosses", "en") else self.lang
        yield from self._sql(candidates, "prior", "prior", degrees=f"{schema('glosses', linked)}.degrees")
        yield from self._sql(candidates, "letter case", "letter_case")
        yield from self._sql(candidates, "examples", "example_cues")
        candidates.cursor.execute(sql("tag/fusion/verb_cues"))
        yield from self._sql(candidates, "frames", "frames")
        for lang in self.languages:
            yield from self._in_language(candidates, lang)

    def _sql(self, candidates: Candidates, kind: str, name: str, **parameters: object) -> Iterator[Feature]:
        if kind not in self.without:
            yield from ((kind, *column) for column in candidates.evidence(name, kind, **parameters).items())

    def _in_language(self, candidates: Candidates, lang: str) -> Iterator[Feature]:
        """Compare the context, put into `lang` if need be, with what is known of each concept in `lang`."""
        self.stages.use(candidates.cursor, lang)
        for name in ("own_terms" if lang == self.lang else "translated_terms", "context", "near", "topical"):
            candidates.cursor.execute(sql(f"tag/fusion/{name}"))
        side = "" if lang == self.lang else "translated "
        profiles = [name for name in PROFILES if self.stages.has(name, lang) and name not in self.without]
        for profile in profiles:
            table = f"{schema(profile, lang)}.profile"
            for kind, column, scores in self._sql(candidates, profile, "overlap", profile=table):
                yield kind, side + column, scores
        arrays = self.spaces.get(lang, {})
        near = None
        for space in (name for name in SPACES if name in arrays and name not in self.without):
            near = near_terms(candidates, len(arrays[space])) if near is None else near
            contexts = pooled(near, arrays[space])
            for profile in profiles:
                yield space, side + profile, cosines(candidates, contexts, arrays[profile], arrays[f"{space} {profile}"])
