import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexdb.text.sentences import MAX_SENTENCE_CHARS, sentence_spans

CLEAN = ["Mr. Smith's dog sat on the bank.", 'He said "stop" twice!', "Did it run?"]


def sentences(text, lang="en"):
    return [" ".join(text[start:end].split()) for start, end in sentence_spans(text, lang)]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("width", [12, 30, 200])
def test_wrapped_lines_are_joined(line_end, width):
    assert sentences(line_end.join(textwrap.wrap(" ".join(CLEAN), width))) == CLEAN


@pytest.mark.parametrize(
    "parts",
    [
        ["A title\n\n", "Its text"],
        ["A title\r\n \r\n", "Its text"],
        ["a minute ' s silence .\n", "( a ) b .\r\n", "one ' s own ."],
        ["Needs:\n", "- a dog\n", "* a cat"],
        ["犬が走る。", "猫も走る。"],
        ["She has an Ed.D. in teaching. ", "He has none."],
        ["😀 It ran. ", "It sat."],
    ],
)
def test_breaks(parts):
    assert sentences("".join(parts)) == [part.strip() for part in parts]


def test_a_long_paragraph_keeps_its_sentences_whole():
    assert sentences(" ".join(CLEAN * 300)) == CLEAN * 300


@pytest.mark.parametrize("unit", ["word ", "x", "( a ", "one line\n"])
def test_text_without_punctuation_is_cut_into_bounded_sentences(unit):
    found = sentences(unit * 20_000)
    assert max(map(len, found)) <= MAX_SENTENCE_CHARS
    assert "".join(found).replace(" ", "") == "".join(unit.split()) * 20_000
    assert unit == "x" or {word for sentence in found for word in sentence.split()} == set(unit.split())


@given(
    st.text(st.sampled_from("ab A.!?\"'“(\n\r\t\u2028。😀"), max_size=80),
    st.sampled_from(["en", "ja", "qqq"]),
)
def test_sentences_hold_every_character_but_spaces_once(text, lang):
    parts = [text[start:end] for start, end in sentence_spans(text, lang)]
    assert all(part and part == part.strip() for part in parts)
    assert "".join("".join(parts).split()) == "".join(text.split())
