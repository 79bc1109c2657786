"""Many synsets' fields and relations, read together."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from lexdb.explore.facts import Facts
from lexdb.explore.sense import Described, distinct, read_senses

if TYPE_CHECKING:
    import pyarrow as pa

Record = dict[str, Any]
SUMMARY = (
    *("lemma", "pos", "lang", "lexicon", "synset", "ili", "pwn30", "sense_key"),
    *("concept", "rank", "count", "supersense"),
)


def records(synsets: Sequence[Described]) -> list[Record]:
    """What `lexdb lookup --format json` prints."""
    found: dict[int, Record] = {}
    for facts, together in _by_file(synsets).items():
        _read(facts, together)
        texts = facts.texts().many(each.concept for each in together)
        for synset, related in zip(together, relations(facts, together), strict=True):
            said = texts[synset.concept]
            found[id(synset)] = (
                _summary(synset, synset._definition(said))
                | {
                    kind: {lang: list(each) for lang, each in its.items()}
                    for kind, its in said.by_kind.items()
                }
                | {"frames": synset.frames, "pronunciations": synset._pronunciations(facts)}
                | {"relations": {type: [*map(link, targets)] for type, targets in related.items()}}
            )
    return [found[id(synset)] for synset in synsets]


def summary_table(synsets: Sequence[Described]) -> "pa.Table":
    import pyarrow as pa

    for facts, together in _by_file(synsets).items():
        _read(facts, together)
    numbers = {"concept": pa.int64(), "rank": pa.int32(), "count": pa.int64(), "confidence": pa.float64()}
    names = [*SUMMARY, "definition", "name"]
    names += ["confidence"] * any(synset.confidence is not None for synset in synsets)
    schema = pa.schema([(name, numbers.get(name, pa.string())) for name in names])
    return pa.Table.from_pylist([_summary(synset, synset.definition()) for synset in synsets], schema)


def relations[S: Described](facts: Facts, synsets: Sequence[S]) -> list[dict[str, list[S]]]:
    """For each synset, the targets of its relations by type."""
    for wordnet in {synset._wordnet for synset in synsets}:
        facts.links(wordnet).many(each.concept for each in synsets if each._wordnet == wordnet)
    related = [{type: each._linked(facts, type) for type in each._links(facts).types} for each in synsets]
    read_senses(facts, [target for its in related for targets in its.values() for target in targets])
    return [{type: distinct(targets) for type, targets in its.items() if targets} for its in related]


def _by_file(synsets: Sequence[Described]) -> dict[Facts, list[Described]]:
    facts = {finder: finder.facts() for finder in {synset._finder for synset in synsets}}
    by_file = defaultdict(list)
    for synset in synsets:
        by_file[facts[synset._finder]].append(synset)
    return by_file


def _read(facts: Facts, synsets: list[Described]) -> None:
    concepts = [synset.concept for synset in synsets]
    facts.concepts.many(concepts)
    read_senses(facts, synsets)
    english = facts.senses("en").many(concepts).values()
    facts.names.read_words(
        each.key for senses in english for each in senses[:1] if each.key and each.pos == "a"
    )


def _summary(synset: Described, definition: str | None) -> Record:
    summary = {name: getattr(synset, name) for name in SUMMARY} | {
        "definition": definition,
        "name": synset.name(),
    }
    return summary if synset.confidence is None else summary | {"confidence": synset.confidence}


def link(target: Described) -> Record:
    sense = target._read_sense()
    return {
        "lemma": sense.lemma,
        "pos": sense.pos,
        "lang": sense.lang,
        "concept": target.concept,
        "ili": target.ili,
        "pwn30": sense.pwn30,
        "synset": sense.synset,
    }
