"""The vectors that tagging compares a word with: one for each concept, made from the loaded glosses."""

import io
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexdb.encoder.glosses import encode_glosses, gloss_vectors
from lexdb.encoder.model import stored_file
from lexdb.encoder.relatives import Relatives
from lexdb.store.built import Built
from lexdb.store.matrices import Matrix, as_bytes, centred, read, save, scale, unit
from lexdb.store.sql import Connection, sql

HELP = 0.7  # what a concept's neighbours, or its gloss, count for beside one use of its own
ENOUGH_USES = 9


def encode_senses(connection: Connection, lang: str) -> Iterator[str]:
    head = stored_file(connection, "head")
    lexicons = {"lexicons": [lexicon for (lexicon,) in connection.execute("FROM read_lexicons").fetchall()]}
    if not lexicons["lexicons"]:
        return
    described = connection.execute(
        sql("encoder/described"), lexicons | {"examples": 2 if head else 0}
    ).fetchall()
    if not described:
        return
    numbers, texts, supersenses = map(list, zip(*described, strict=True))
    yield from encode_glosses(connection, texts)
    concepts, glosses = np.array(numbers), gloss_vectors(connection)
    neighbours = Relatives(concepts, connection.execute(sql("encoder/neighbours"), lexicons).fetchnumpy())
    save(connection, "concepts", concepts)
    if head:
        ancestors = Relatives(concepts, connection.execute(sql("encoder/ancestors")).fetchnumpy())
        vectors = _through_head(np.load(io.BytesIO(head)), glosses, [neighbours, ancestors], supersenses)
        save(connection, "glosses", as_bytes(vectors))
    else:
        _blend(connection, lang, concepts, centred(glosses), neighbours)


def _through_head(
    head: Mapping[str, Any], glosses: Matrix, relatives: list[Relatives], supersenses: list[str | None]
) -> Matrix:
    """A learnt map of a concept's gloss and its relatives' glosses, plus a vector for its supersense."""
    own = unit(glosses - head["centre"])
    own_map, *maps = np.split(head["sense_map"].astype(np.float32), 1 + len(relatives))
    vectors = own @ own_map
    for kin, kin_map in zip(relatives, maps, strict=True):
        vectors += kin.mean(own) @ kin_map
    named = np.array(supersenses, object)
    for name, vector in zip(head["supersense_names"].tolist(), head["supersenses"], strict=True):
        vectors[named == name] += vector
    return unit(vectors)


def _blend(
    connection: Connection, lang: str, concepts: NDArray[np.int64], glosses: Matrix, neighbours: Relatives
) -> None:
    """Without a head: a vector for a concept's `glosses`, its `examples` and, with them, its `usages`."""
    glosses = unit(glosses + HELP * neighbours.mean(glosses))
    save(connection, "glosses", as_bytes(glosses))
    uses = {"examples": read(connection, "encoded_examples", lang)}
    save(connection, "centre", uses["examples"].get("centre", np.zeros(glosses.shape[1], np.float32)))
    if Built(connection).has("encoded_usages", lang):
        uses["usages"] = tagged = read(connection, "encoded_usages", lang)
        for name in sorted(tagged.keys() & {"centre", "forms", "offsets"}):
            save(connection, f"usages {name}", tagged[name])
    own, counts = np.zeros_like(glosses), np.zeros(len(concepts), np.int32)
    for name, found in uses.items():
        if "means" in found:
            known = np.isin(found["concepts"], concepts)
            rows, seen = concepts.searchsorted(found["concepts"][known]), found["counts"][known]
            means = found["means"][known] / np.float32(scale(glosses.shape[1])) - found["centre"]
            own[rows] += unit(means) * np.sqrt(seen.clip(max=ENOUGH_USES))[:, None]
            counts[rows] += seen
        save(connection, name, as_bytes(unit(own + HELP * (neighbours.mean(own) + glosses))))
        save(connection, f"{name} counts", counts)
