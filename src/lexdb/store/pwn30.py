"""WordNet 3.0's offsets, which convert to and from the ILI with no wordnet loaded.

A synset's ILI number is its rank by part of speech (a, r, v, n) and then offset.
`scripts/pwn30_offsets.py` writes the list: a line per part of speech, of the gaps between its offsets.
"""

import gzip
from bisect import bisect_left
from functools import cache
from importlib.resources import files
from itertools import accumulate


@cache
def _offsets() -> dict[str, list[int]]:
    lines = gzip.decompress((files("lexdb.store") / "pwn30.txt.gz").read_bytes()).decode().splitlines()
    return {pos: list(accumulate(map(int, gaps))) for pos, *gaps in map(str.split, lines)}


@cache
def pwn30_names() -> list[str]:
    """Every synset's name, such as `02084071-n`, in the order of the ILI."""
    return [f"{offset:08}-{pos}" for pos, offsets in _offsets().items() for offset in offsets]


@cache
def pwn30_ilis() -> dict[str, int]:
    """The ILI number of every name. For a few names `pwn30_ili` is quicker."""
    return {name: ili for ili, name in enumerate(pwn30_names(), 1)}


def pwn30_ili(name: str) -> int | None:
    """The ILI number of a name such as `02084071-n`, if WordNet 3.0 has that synset."""
    wanted, earlier = int(name[:-2]), 0
    for pos, offsets in _offsets().items():
        if pos == name[-1].replace("s", "a"):
            place = bisect_left(offsets, wanted)
            return earlier + place + 1 if offsets[place : place + 1] == [wanted] else None
        earlier += len(offsets)
    return None
