"""Rebuild src/lexdb/store/pwn30.txt.gz: python scripts/pwn30_offsets.py NLTK_DATA/corpora/wordnet.zip"""

import gzip
import sys
import zipfile
from itertools import pairwise
from pathlib import Path

TARGET = Path(__file__).parents[1] / "src" / "lexdb" / "store" / "pwn30.txt.gz"
ILI_ORDER = {"a": "adj", "r": "adv", "v": "verb", "n": "noun"}


def offset_list(wordnet: Path) -> bytes:
    lines = []
    with zipfile.ZipFile(wordnet) as archive:
        for pos, name in ILI_ORDER.items():
            rows = archive.read(f"wordnet/data.{name}").splitlines()
            offsets = sorted(int(row[:8]) for row in rows if not row.startswith(b" "))
            lines.append(" ".join([pos, *(str(b - a) for a, b in pairwise([0, *offsets]))]))
    return "\n".join(lines).encode()


if __name__ == "__main__":
    TARGET.write_bytes(gzip.compress(offset_list(Path(sys.argv[1])), mtime=0))
