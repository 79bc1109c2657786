"""Which kinds of evidence a database offers for a language."""

from lexdb.encoder.evidence import Encoded
from lexdb.errors import LexdbError
from lexdb.store import matrices
from lexdb.store.built import Built, schema
from lexdb.store.inventory import loaded_language
from lexdb.store.snapshot import Snapshot

WORDNET_KINDS = ("prior", "letter case", "examples", "frames", "glosses", "topics")
FURTHER_KINDS = ("spread", "usages", "pairs", "vectors", "encoder", "domain")


class Available:
    """`languages` and `without` are fusion's parameters of those names."""

    def __init__(self, snapshot: Snapshot, lang: str, languages: str, without: str) -> None:
        self.lang, self.built = lang, Built.of(snapshot)
        self.languages = self._gloss_languages(snapshot, languages)
        self.kinds = {*WORDNET_KINDS, *FURTHER_KINDS} - _named_kinds(without)
        self.spaces = {
            other: matrices.load(snapshot, "spaces", other) if self.built.has("spaces", other) else {}
            for other in self.languages
        }
        self.encoded = None
        if "encoder" in self.kinds and self.built.has("encoded", "en"):
            self.encoded = snapshot.cached(("encoded", lang), lambda: Encoded(snapshot, lang))
        profiles = {name for other in self.languages for name in self.profiles(other)}
        loaded = {
            "spread": self.built.has("spread", "mul"),
            "usages": "usages" in profiles,
            "pairs": "pairs" in profiles,
            "vectors": any("vectors" in arrays for arrays in self.spaces.values()),
            "encoder": self.encoded is not None and self.encoded.usable,
            "domain": self.built.has("domain", lang) and lang in self.languages,
        }
        self.kinds -= {kind for kind in FURTHER_KINDS if not loaded[kind]}
        self.conditions = {"always", *(f"with {kind}" for kind in FURTHER_KINDS if kind in self.kinds)}
        if lang != "en" and not snapshot.cached(("counted", lang), lambda: _has_counts(snapshot, lang)):
            self.conditions.add("uncounted")

    def profiles(self, lang: str) -> list[str]:
        """Tagged text serves only its own language: there is none in two to fit other weights on."""
        names = ("glosses", "usages", "pairs") if lang == self.lang else ("glosses", "pairs")
        return [name for name in names if name in self.kinds and self.built.has(name, lang)]

    def _gloss_languages(self, snapshot: Snapshot, named: str) -> list[str]:
        loaded = self.built.languages("glosses")
        if named == "all":
            return loaded
        names = named.split(",") if named else [self.lang, *(["en"] if "en" in loaded else [])]
        return list(dict.fromkeys(loaded_language(snapshot, name) for name in names))


def _named_kinds(names: str) -> set[str]:
    kinds = {kind.strip() for kind in names.split(",")} - {""}
    if unknown := kinds - {*WORDNET_KINDS, *FURTHER_KINDS}:
        known = ", ".join([*WORDNET_KINDS, *FURTHER_KINDS])
        raise LexdbError(f"--set without: there is no evidence {min(unknown)}. Choose from: {known}.")
    return kinds


def _has_counts(snapshot: Snapshot, lang: str) -> bool:
    """Whether the language has sense counts of its own for a fair part of its senses."""
    with snapshot.cursor() as cursor:
        query = f"SELECT count_if(count > 0) > 0.05 * count(*) FROM {schema('words', lang)}.word_senses"
        return bool(cursor.execute(query).fetchall()[0][0])
