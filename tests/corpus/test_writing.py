import csv
import io
import json

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexdb.corpus.layout import Layout
from lexdb.corpus.piece import Passage, Piece
from lexdb.corpus.spreadsheet import delimited

SENSE = {
    "pos": "n",
    "concept": 1,
    "lexicon": "x",
    "synset": "s",
    "ili": None,
    "pwn30": None,
    "sense_key": None,
}


def written(format, text, **layout):
    """One sentence of two tokens, the second with a sense, and `text` in every place that holds text."""
    token = {"sentence": 0, "text": text, "start": 0, "end": 1, "lemma": text, "upos": "X"}
    sentences = pa.table({"part": [0], "sentence": [0], "text": [text]})
    piece = Piece([Passage(text, text)], sentences, pa.Table.from_pylist([token, token]))
    evidence = [{"kind": "k", "share": -0.5, "words": [text]}, {"kind": "l", "share": 0.5, "words": []}]
    sense = {
        "token": 1,
        "rank": 1,
        "lemma": text,
        **SENSE,
        "confidence": 0.5,
        "particle": None,
        "definition": text,
        "evidence": evidence,
    }
    return Layout(format, **layout).write(piece, pa.Table.from_pylist([sense])).decode()


@given(st.text() | st.text('"\\\n\x01n'))
def test_json_holds_any_text_exactly(text):
    (line,) = written("jsonl", text, requested=("rank",)).split("\n")[:-1]
    sentence = json.loads(line)
    plain, tagged = sentence["tokens"]
    assert plain == {"text": text, "start": 0, "end": 1, "lemma": text, "upos": "X"}
    assert tagged.items() >= (plain | SENSE | {"definition": text}).items()
    assert [kind["words"] for kind in tagged["senses"][0]["evidence"]] == [[text], []]
    assert sentence["doc"] == sentence["text"] == text


@given(st.text('a=+-@\t\r\n,;" ', min_size=1), st.sampled_from(",\t"))
def test_no_cell_runs_as_a_formula(text, delimiter):
    data = delimited(pa.table({text: [text], "number": [-1]}), delimiter).decode()
    (name, _), (cell, number) = csv.reader(io.StringIO(data, newline=""), delimiter=delimiter)
    assert name == cell and cell in (text, f"'{text}") and number == "-1"
    assert not cell.lstrip().startswith(tuple("=+-@")) and cell[0] not in "\t\r"


@pytest.mark.parametrize("text", ["a\tb", "a\n\nb", "a|b"])
def test_conllu_keeps_its_shape_whatever_the_text(text):
    *lines, blank = written("conllu", text).splitlines()
    assert [line[0] for line in lines] == [*"###1234"][: 3 + 2 * len(text.split())] and not blank
    assert {line.count("\t") for line in lines[3:]} == {9}


def test_text_cannot_control_the_terminal():
    table = written("table", "a\x1b[2Jb", requested=("rank",))
    assert "\x1b" not in table and "[2Jb" in table and "k -50%" in table
