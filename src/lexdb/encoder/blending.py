"""From the encoder's raw vectors to those that tagging compares: each concept helped by its neighbours."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lexdb.store.built import Built
from lexdb.store.matrices import as_bytes, read, save, scale, unit
from lexdb.store.sql import Connection

HELP = 0.7  # what a concept's neighbours, or its gloss, count for beside one use of its own
ENOUGH_USES = 9


def blend(connection: Connection, lang: str) -> None:
    """Save a vector per concept for its `glosses`, its `examples` and, with them, its tagged `usages`."""
    raw = read(connection, "encoded_glosses", lang)
    if "glosses" not in raw:
        return
    concepts, links = raw["glosses"], connection.execute("FROM linked").fetchnumpy()
    known = np.isin(links["concept"], concepts) & np.isin(links["other"], concepts)
    ends = tuple(concepts.searchsorted(links[end][known]) for end in ("concept", "other"))
    neighbours = sparse.csr_array((np.ones(known.sum(), np.float32), ends), (len(concepts), len(concepts)))
    glosses = unit(raw["encoder glosses"].astype(np.float32))
    glosses = unit(glosses + HELP * unit(neighbours @ glosses))
    save(connection, "concepts", concepts)
    save(connection, "centre", raw.get("centre", np.zeros(glosses.shape[1], np.float32)))
    save(connection, "glosses", as_bytes(glosses))

    uses: dict[str, dict[str, NDArray[Any]]] = {"examples": raw}
    if Built(connection).has("encoded_usages", lang):
        uses["usages"] = tagged = read(connection, "encoded_usages", lang)
        for name in tagged.keys() & {"centre", "forms", "offsets"}:
            save(connection, f"usages {name}", tagged[name])
    own, counts = np.zeros_like(glosses), np.zeros(len(concepts), np.int32)
    for name, found in uses.items():
        if "means" in found:
            known = np.isin(found["concepts"], concepts)
            rows, seen = concepts.searchsorted(found["concepts"][known]), found["counts"][known]
            means = found["means"][known] / np.float32(scale(glosses.shape[1])) - found["centre"]
            own[rows] += unit(means) * np.sqrt(seen.clip(max=ENOUGH_USES))[:, None]
            counts[rows] += seen
        save(connection, name, as_bytes(unit(own + HELP * (unit(neighbours @ own) + glosses))))
        save(connection, f"{name} counts", counts)
