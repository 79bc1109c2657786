"""Bags of terms for concepts: from glosses in any languages, disambiguated glosses, and tagged sentences."""

from typing import Any

from lexdb.errors import NotLoadedError
from lexdb.languages import language_tag
from lexdb.store.built import Built, schema
from lexdb.wsd.candidates import Candidates
from lexdb.wsd.method import Method
from lexdb.wsd.papers.base import listed, one_of, run, sources

# Without `languages`, glosses are English, as in the papers, or else in the text's own language.
DEFAULTS: dict[str, Any] = {"languages": "", "glosses": "plain"}
TAGGED = "disambiguated glosses"


class Bags:
    """A method's choice of bags. Terms of different kinds never match."""

    def __init__(self, method: Method) -> None:
        self._built = Built.of(method.snapshot)
        glosses = one_of(method, "glosses", "plain", "tagged", "both")
        self.languages = _languages(method)
        method.parameters["languages"] = ",".join(self.languages)
        self.kinds = {} if glosses == "tagged" else {_kind(lang): lang for lang in self.languages}
        if glosses != "plain":
            if all(kind != "gloss-tags" for _, kind, *_ in sources(method)):
                raise NotLoadedError(
                    f"--set glosses={glosses} needs disambiguated glosses. Get the merged XML files of "
                    "the Princeton WordNet Gloss Corpus, and run: lexdb ingest FOLDER"
                )
            self.kinds[TAGGED] = ""

    @property
    def attested(self) -> list[str]:
        """Those of the languages that have a tagged corpus."""
        return [lang for lang in self.languages if self._built.has("attested", lang)]

    def fill(self, candidates: Candidates, concepts: str, sentences: int = 0) -> None:
        """Make the temporary table `bags`, for the concepts in the table named."""
        run(candidates, "bags/table")
        for kind, lang in self.kinds.items():
            run(candidates, "bags/glosses" if lang else "bags/tags", lang, concepts, kind=kind)
        for lang in self.attested if sentences else ():
            run(candidates, "bags/sentences", lang, concepts, kind=_kind(lang), sentences=sentences)


def _kind(lang: str) -> str:
    return f"glosses ({lang})"


def _languages(method: Method) -> list[str]:
    glossed = method.snapshot.cached("glossed languages", lambda: _glossed(method))
    asked = listed(method, "languages") or [
        method.lang if "en" not in glossed and method.lang in glossed else "en"
    ]
    if asked == ["all"]:
        asked = glossed or ["en"]
    languages = sorted({lang if lang in glossed else language_tag(lang) for lang in asked})
    for lang in languages:
        if lang not in glossed:
            loaded = Built.of(method.snapshot).has("words", lang)
            name = "wordnet" if lang == "en" else "FILE" if loaded else f"omw-1.4 --lang {lang}"
            raise NotLoadedError(
                f"No glosses are loaded in {lang} (languages with glosses: {', '.join(glossed) or 'none'}). "
                f"To load a wordnet that has them, run: lexdb ingest {name}"
            )
    return languages


def _glossed(method: Method) -> list[str]:
    with method.snapshot.cursor() as cursor:
        return [
            lang
            for lang in Built.of(method.snapshot).languages("glosses")
            if cursor.execute(f"FROM {schema('glosses', lang)}.gloss_words LIMIT 1").fetchall()
        ]
