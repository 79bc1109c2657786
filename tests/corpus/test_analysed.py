from xml.sax.saxutils import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexdb import LexdbError
from lexdb.corpus.analysed import blocks, parse
from lexdb.corpus.rows import Columns
from lexdb.files import stop

XML = """<?xml version="1.0" encoding="UTF-8"?>
<corpus lang="en">
<text id="d0">
<sentence id="d0.s0">
<wf lemma="the" pos="DET">The</wf>
<instance id="d0.s0.t0" lemma="r&amp;d" pos="NOUN">R&amp;D</instance>
</sentence>
<sentence id="d0.s1">
<wf lemma="." pos=".">.</wf>
</sentence>
</text>
</corpus>
"""
CONLLU = """# newdoc id = d0
# text = Dogs bark.
1\tDogs\tdog\tNOUN\t_\t_\t_\t_\t_\t_
2-3\tbark.\t_\t_\t_\t_\t_\t_\t_\t_
2\tbark\t_\t_\t_\t_\t_\t_\t_\t_
2.1\tdo\tdo\tVERB\t_\t_\t_\t_\t_\t_
3\t.\t.\tPUNCT\t_\t_\t_\t_\t_\t_

1\tYes\tyes\tINTJ\t_\t_\t_\t_\t_\t_

"""


def chunked(text, size):
    return [text[start : start + size] for start in range(0, len(text), size)]


def read_xml(text, reject=stop, size=1000):
    return parse(list(blocks(chunked(text, size), "f", "xml", Columns())), reject)


def read_conllu(text, reject=stop, size=1000):
    return parse(list(blocks(chunked(text, size), "f", "conllu", Columns())), reject)


def test_xml_tokens():
    piece = read_xml(XML)
    assert piece.sentences["text"].to_pylist() == ["The R&D", "."]
    assert piece.tokens.select(["sentence", "lemma", "upos", "id", "target"]).to_pydict() == {
        "sentence": [0, 0, 1],
        "lemma": ["the", "r&d", "."],
        "upos": ["DET", "NOUN", "PUNCT"],
        "id": [None, "d0.s0.t0", None],
        "target": [False, True, False],
    }


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", "\r\n"),
        ("\n", ""),
        ("\n<", "\n\n    <"),
        ('"', "'"),
        (" lemma=", "\n  lemma="),
        ('id="d0.s0.t0" lemma="r&amp;d"', 'lemma="r&#38;d" id="d0.s0.t0"'),
        ("R&amp;D", "<![CDATA[R&D]]>"),
        ("</sentence>", "<!-- <wf>no</wf> --></sentence >"),
        ("</text>", '<!-- <sentence id="x"><wf>no</wf></sentence> --></text>'),
        ("NOUN", "n"),
    ],
)
def test_the_spelling_of_xml_does_not_matter(old, new):
    assert read_xml(XML.replace(old, new)).tokens == read_xml(XML).tokens


word = st.tuples(st.booleans(), st.lists(st.sampled_from([*"a<&\"'>= é", "&lt;"])).map("".join))


@pytest.mark.parametrize("quote", ['"', "'"], ids=["usual", "unusual"])
@given(st.lists(st.lists(word, max_size=4), max_size=70))
def test_any_words_come_back_in_blocks_of_32_sentences(quote, sentences):
    def element(target, word):
        value = quote + escape(word, {'"': "&quot;", "'": "&apos;"}) + quote
        rest = f'lemma={value} pos="X">{escape(word)}'
        return f"<instance id={value} {rest}</instance>\n" if target else f"<wf {rest}</wf>\n"

    body = "".join(
        f"<sentence>\n{''.join(element(*word) for word in words)}</sentence>" for words in sentences
    )
    tokens = read_xml(f'<corpus><text id="d">{body}</text></corpus>', size=37).tokens
    expected = [
        (n // 32, n, target, word, word, word if target else None)
        for n, words in enumerate(sentences)
        for target, word in words
    ]
    assert [
        tuple(row.values())
        for row in tokens.select(["block", "sentence", "target", "text", "lemma", "id"]).to_pylist()
    ] == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (XML.replace("R&amp;D", "R&D"), "line 6: the XML is malformed"),
        (XML.replace(' id="d0.s0.t0"', ""), "line 4: an <instance>.*no id"),
        (XML.replace("The", "<b>The</b>"), "line 4: a <sentence> may hold only"),
        (XML.replace("</text>", "<wf>a</wf></text>"), "line 11: <wf> is outside"),
        (XML.replace("</sentence>", "", 1), "malformed"),
        (XML[:-40], "line 9: the XML is malformed or cut short"),
        ("<html></html>", "<html> is no part of Raganato XML"),
        ("<corpus>" + " " * 5_000_000, "no sentence ends within the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_xml_is_placed(text, message):
    with pytest.raises(LexdbError, match=message):
        read_xml(text, size=65536)


def test_a_skipped_sentence_keeps_the_others_numbers():
    problems = []
    for piece in (
        read_xml(XML.replace("R&amp;D", "R&D"), problems.append),
        read_conllu(CONLLU.replace("\tPUNCT", " PUNCT"), problems.append),
    ):
        assert piece.sentences["sentence"].to_pylist() == [1]
    assert [problem[:9] for problem in problems] == ["f, line 6", "f, line 7"]


@pytest.mark.parametrize(
    "text",
    [CONLLU, CONLLU.replace("\n", "\r\n"), CONLLU.strip(), "\n\n" + CONLLU.replace("\n\n", "\n \n\n\n")],
)
@pytest.mark.parametrize("size", [1, 1000])
def test_conllu_words(text, size):
    piece = read_conllu(text, size=size)
    assert [part.doc for part in piece.parts] == ["d0"]
    assert piece.sentences["text"].to_pylist() == ["Dogs bark.", "Yes"]
    assert piece.tokens["lemma"].to_pylist() == ["dog", None, ".", "yes"]


@settings(max_examples=300)
@given(st.data())
def test_a_damaged_file_gives_tokens_or_a_message(data):
    read, text = data.draw(st.sampled_from([(read_xml, XML), (read_conllu, CONLLU)]))
    start = data.draw(st.integers(0, len(text)))
    patch = data.draw(
        st.sampled_from(["", "<", ">", "\t", "\n", "\n\n", '"', "</s><s>", "<sentence/>", "<!--"])
    )
    try:
        piece = read(text[:start] + patch + text[start + data.draw(st.integers(0, 30)) :])
        assert piece.bounds[-1] == len(piece.tokens) <= 5
    except LexdbError as error:
        assert str(error).startswith("f, line")
