"""`disambiguate`: the caller's arguments go in as questions, and the answers come out as synsets."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from itertools import tee
from typing import Any

from lexdb.api.base import Base
from lexdb.corpus.objects import sense_fields
from lexdb.errors import OptionError
from lexdb.explore.finder import Finder
from lexdb.explore.parts_of_speech import pos_code
from lexdb.explore.synsets import Synset, Synsets
from lexdb.tagging.disambiguating import Question, answers
from lexdb.tagging.pipeline import Pipeline
from lexdb.tagging.texts import checked, document
from lexdb.wsd.options import Options

_ALL = 1 << 30
_CONTEXTS = {"text", "tokens", "text_or_tokens"}
_OTHERS = {"word", "pos", "lemma", "candidates"}


def disambiguate(
    database: Base,
    options: Options,
    pipeline_for: Callable[[Options], Pipeline],
    asked: Iterable[Mapping[str, Any]],
) -> list[Synsets]:
    pipeline = pipeline_for(replace(options, top=_ALL, min_confidence=0, explain=False, definitions=False))
    finder = Finder(database.snapshot, pipeline.language(), None, options.lexicon)
    questions, again = tee(_question(finder, each) for each in asked)
    results = []
    for senses, question in zip(answers(pipeline, questions), again, strict=True):
        found = [
            Synset(finder, each["concept"], each["lemma"], round(each["confidence"], 4)) for each in senses
        ]
        # A candidate that is no sense of the word comes last.
        others = [each for each in dict.fromkeys(question.candidates or ()) if each not in found]
        found += [Synset(finder, each.concept, None, 0.0) for each in others]
        sure = [each for each in found if (each.confidence or 0) >= options.min_confidence]
        results.append(Synsets(sure[: options.top] if options.top > 1 else sure))
    return results


def _question(finder: Finder, asked: Mapping[str, Any]) -> Question:
    names = set(asked) if isinstance(asked, Mapping) else set()
    if len(names & _CONTEXTS) != 1 or "word" not in names or names - _CONTEXTS - _OTHERS:
        raise OptionError(
            "Each question is a dict of text or tokens, word, and perhaps pos, lemma and candidates, "
            f"not {asked!r:.100}."
        )
    [context], lemma, named = names & _CONTEXTS, asked.get("lemma"), asked.get("candidates")
    named = [named] if isinstance(named, str) else named
    candidates = None if named is None else [Synset(finder, finder.concept_of(each)) for each in named]
    return Question(
        document("text", asked[context]),
        asked["word"],
        pos_code(asked.get("pos")),
        lemma and checked(lemma),
        candidates,
    )


def as_rows(senses: Synsets) -> list[dict[str, Any]]:
    """With the fields that tagging gives a sense."""
    return [sense_fields(each) | {"definition": each.definition()} for each in senses]
