"""Run a user's own model over each concept's examples and tagged uses. Ours learnt those in training."""

import numpy as np
from scipy import sparse

from lexdb.encoder.model import Encoder, form_codes
from lexdb.store.matrices import as_bytes, save, unit
from lexdb.store.sql import Connection


def encode_examples(connection: Connection, lang: str) -> None:
    _encode_uses(connection, by_form=False)


def encode_usages(connection: Connection, lang: str) -> None:
    _encode_uses(connection, by_form=True)


def _encode_uses(connection: Connection, by_form: bool) -> None:
    """Average, for each concept, the vectors of the words that stand for it in the view `uses`.

    Much of a word's vector only says how it is spelled. With `by_form`, each form's offset from the centre
    is saved and taken out, which leaves what tells its senses apart. That needs several uses of a form.
    """
    rows = connection.execute(
        "SELECT words, places, concepts FROM uses ORDER BY len(words), words, places, concepts"
    ).fetchall()
    if not rows:
        return
    concepts, concept_of = np.unique([each for *_, tagged in rows for each in tagged], return_inverse=True)
    spelt = (words[place] if by_form else "" for words, places, _ in rows for place in places)
    forms, form_of = np.unique(form_codes(spelt), return_inverse=True)
    done = 0
    texts = Encoder.stored(connection).stream([words for words, *_ in rows], roughly=True)
    for words, (_, places, _) in zip(texts, rows, strict=True):
        if not done:
            sums, form_sums = (
                np.zeros((len(each), words.shape[1]), np.float32) for each in (concepts, forms)
            )
        vectors, uses, done = unit(words[places]), slice(done, done + len(places)), done + len(places)
        np.add.at(sums, concept_of[uses], vectors)
        np.add.at(form_sums, form_of[uses], vectors)
    counts, form_counts = np.bincount(concept_of), np.bincount(form_of)[:, None]
    centre = sums.sum(axis=0) / done
    offsets = ((form_sums - form_counts * centre) / (form_counts + 1)).astype(np.float32)
    sums -= sparse.csr_array((np.ones(done, np.float32), (concept_of, form_of))) @ offsets
    save(connection, "concepts", concepts)
    save(connection, "counts", counts)
    save(connection, "centre", centre)
    save(connection, "means", as_bytes((sums / counts[:, None]).astype(np.float32)))
    save(connection, "forms", forms)
    save(connection, "offsets", as_bytes(offsets))
