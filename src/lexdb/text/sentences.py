"""Where sentences start and end."""

import re
from collections.abc import Iterator

import sentencex

Span = tuple[int, int]

# A longer stretch without a sentence end is cut at a line end or a space.
MAX_SENTENCE_CHARS = 1000
# sentencex takes quadratic time, so it is given this much at once.
_WINDOW_CHARS = 4 * MAX_SENTENCE_CHARS

# A line end is only a space, as in wrapped text, unless it leaves no doubt:
_SURE_BREAK = re.compile(
    r"""\n (?:
          [^\S\n]* \n                            # a blank line follows
        | (?<=\ [.!?]\n) | (?<=\ [.!?]\r\n)      # it ends a tokenised sentence
        | (?=[\ \t]* (?:[*•]|[-–]|\#+) \ \w)     # a list item or a heading follows
    )""",
    re.VERBOSE,
)
_DOTTED = re.compile(r"\b(?:[A-Za-z]{1,4}\.[A-Za-z]\b|[A-Za-z]\.[A-Za-z]{2,4}(?=\.))\.?")
_LONE_RETURN = re.compile(r"\r(?!\n)")
_PLAIN = {"\r": " ", "\n": " ", "“": '"', "”": '"', "‘": "'", "’": "'"}


def sentence_spans(text: str, lang: str) -> list[Span]:
    """The start and end of each sentence, without the space around it."""
    plain = text = _LONE_RETURN.sub("\n", text)
    for fancy, simple in _PLAIN.items():
        plain = plain.replace(fancy, simple)
    spans = []
    start = 0
    for stop in [*(match.end() for match in _SURE_BREAK.finditer(text)), len(text)]:
        for end in _ends(text, plain, start, stop, lang):
            sentence = text[start:end].lstrip()
            if sentence:
                spans.append((end - len(sentence), end - len(sentence) + len(sentence.rstrip())))
            start = end
    return spans


def _ends(text: str, plain: str, start: int, stop: int, lang: str) -> Iterator[int]:
    while start < stop:
        limit = min(stop, start + _WINDOW_CHARS)
        found = sentencex.get_sentence_boundaries(lang, plain[start:limit])
        ends = [start + sentence["end_index"] for sentence in found[:-1]]
        ends = [end for end in ends if not _is_in_abbreviation(plain, end)]
        for end in [*ends, limit]:
            while end - start > MAX_SENTENCE_CHARS:
                start = _cut(text, start)
                yield start
            # The window's last sentence may go on, so it starts the next window.
            if end < limit or limit == stop:
                start = end
                yield end


def _is_in_abbreviation(text: str, end: int) -> bool:
    """Whether a supposed end is inside a dotted abbreviation, or after one that a small letter follows."""
    return any(
        match.start() < end and (end < match.end() or text[end : end + 2].lstrip()[:1].islower())
        for match in _DOTTED.finditer(text, max(0, end - 12), end + 6)
        if end <= match.end() + 1
    )


def _cut(text: str, start: int) -> int:
    end = start + MAX_SENTENCE_CHARS
    places = (text.rfind(separator, start, end) + 1 for separator in ("\n", ", ", " "))
    return next((place for place in places if place > start + MAX_SENTENCE_CHARS // 2), end)
