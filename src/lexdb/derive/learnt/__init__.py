"""The counts, collocations and pairs that ship with lexdb. scripts/train_shipped/ makes the files here."""

from functools import cache
from importlib.resources import files

import numpy as np

FOLDER = files(__name__)


@cache
def learnt_sentences() -> frozenset[int]:
    """The digests of the sentences whose gold labels they were learnt from: most of SemCor's."""
    with np.load(str(FOLDER / "sentences.npz")) as file:
        return frozenset(file["digests"].tolist())
