"""Split a WNDB gloss into its definition and its examples."""

import re

# The examples start at a quote after a separator. One in brackets or in mid-phrase is the definition's.
FIRST_EXAMPLE = re.compile(r'(?:^|[;:,.)]|e\.g\.)\s*+(?=")|\s(?="[^"]*+"(?:;\s*+"|\s*+$))')
# A quote that closes before a separator or an author's name. Inner quotes and unclosed ones both occur.
EXAMPLE = re.compile(r'"(.*?)(?:"(?=\s*+(?:$|[;-]|[,:.]?\s*+"(?=\w)))|;\s*+(?="\w)|$)')


def split_gloss(gloss: str) -> tuple[str, list[str], int]:
    """The definition, the examples, and how many of those had a note, such as their author's name."""
    start = _examples_start(gloss)
    definition, examples, notes = [gloss[:start].strip(" ;:,")], [], 0
    while example := EXAMPLE.match(gloss, start):
        examples.append(example[1].strip())
        start = quote if (quote := gloss.find('"', example.end())) >= 0 else len(gloss)
        note, _, more = gloss[example.end() : start].partition(";")
        notes += bool(note.strip(" ,:."))
        definition.append(more.strip(" ;:,"))
    return "; ".join(filter(None, definition)), list(filter(None, examples)), notes


def _examples_start(gloss: str) -> int:
    if '"' in gloss:
        for match in FIRST_EXAMPLE.finditer(gloss):
            before = gloss[: match.end()]
            bracketed = before.count("(") > before.count(")") and not before.rstrip().endswith(";")
            if not bracketed and not before.count('"') % 2:
                return match.end()
    return len(gloss)
