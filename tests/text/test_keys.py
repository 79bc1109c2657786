import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexdb.text.keys import word_key


@pytest.mark.parametrize(
    ("written", "key"),
    [
        ("Mount_Saint  Helens", "mount saint helens"),
        ("cafe\u0301", "café"),
        ("Adam’s apple", "adam's apple"),
        ("co\u00adoperate", "cooperate"),
        ("可以+的", "可以的"),
        ("完遂+する", "完遂する"),
        ("C++", "c++"),
        ("C++语言", "c++语言"),
    ],
)
def test_word_key(written, key):
    assert word_key(written) == key


@given(st.text(st.characters(categories=["L", "M", "P", "Z"], max_codepoint=0x4FF)))
def test_a_key_is_its_own_key_however_its_accents_are_typed(text):
    assert word_key(word_key(text)) == word_key(text) == word_key(unicodedata.normalize("NFD", text))
