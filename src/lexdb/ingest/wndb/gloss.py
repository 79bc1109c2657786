"""Split a WNDB gloss into its definition and its examples."""

import re

# The examples start at a quote after a separator. One in brackets or in mid-phrase is the definition's.
FIRST_EXAMPLE = re.compile(r'(?:^|[;:,)]|(?<!e\.g)\.)\s*+(?=")')
EXAMPLE = re.compile(r'"([^"]*)"')
# Where a quote is missing or astray, an example ends at a separator instead.
UNPAIRED_EXAMPLE = re.compile(r'"(.*?)(?:"(?=\s*+(?:$|[;-]))|;\s*+(?="\w)|$)')


def split_gloss(gloss: str) -> tuple[str, list[str], int]:
    """The definition, the examples, and how many of those had a note, such as their author's name."""
    start = _examples_start(gloss)
    pattern = UNPAIRED_EXAMPLE if gloss.count('"', start) % 2 else EXAMPLE
    _, *parts = pattern.split(gloss[start:])
    definition, notes = [gloss[:start]], 0
    for between in parts[1::2]:
        note, _, more = between.partition(";")
        notes += bool(note.strip(" ,:."))
        definition.append(more)
    stripped = (part.strip(" ;:,") for part in definition)
    return "; ".join(filter(None, stripped)), list(filter(None, map(str.strip, parts[::2]))), notes


def _examples_start(gloss: str) -> int:
    brackets = quotes = seen = 0
    for match in FIRST_EXAMPLE.finditer(gloss) if '"' in gloss else ():
        passed, seen = gloss[seen : match.end()], match.end()
        brackets += passed.count("(") - passed.count(")")
        quotes += passed.count('"')
        if not quotes % 2 and (brackets <= 0 or match[0].startswith(";")):
            return seen
    return len(gloss)
