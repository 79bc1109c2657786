"""Commands that a message suggests act on the database that this one was given."""

import sys
from itertools import pairwise
from pathlib import Path

from lexdb.store.location import for_database


def on_same_database(message: str) -> str:
    words = [part for word in sys.argv for part in (word.split("=", 1) if word[:5] == "--db=" else [word])]
    named = [value for option, value in pairwise(words) if option == "--db"]
    return for_database(message, Path(named[-1])) if named else message
