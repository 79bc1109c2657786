"""Comparing two editions, and filling in what one lacks."""

import csv
import io

import pytest

from lexdb import OptionError

OLD = """synset,lemma,definition,hypernym
02084071-n,hundo,dombesto,
02121620-n,kato,,
own-n,krokodilo,komencanto,00007846-n
own-n,aligatoro,,
"""
NEW = """synset,lemma,definition,hypernym
02084071-n,hundo,dombesto kiu bojas,
01855672-n,ansero,,
own-n,krokodilo,komencanto,00015388-n
"""


def test_diff_by_concept(db, write, cli):
    db.ingest(write("old.csv", OLD), write("new.csv", NEW), lang="eo")
    summary, rows = db.diff("old-eo", "new-eo")
    assert [tuple(row.values()) for row in summary] == [
        ("concept", 3, 3, 1, 1, 2),
        ("word", 4, 3, 1, 2, 0),
        ("gloss", 2, 2, 0, 0, 1),
        ("relation", 1, 1, 1, 1, 0),
    ]
    changes = [
        (row["change"], row["synset"], row["old"], row["new"]) for row in rows if row["kind"] != "concept"
    ]
    assert changes == [
        ("added", "01855672-n", None, "ansero"),
        ("changed", "02084071-n", "dombesto", "dombesto kiu bojas"),
        ("removed", "02121620-n", "kato", None),
        ("removed", "old-eo-own-n", "aligatoro", None),
        ("removed", "old-eo-own-n", "hypernym 00007846-n (person)", None),
        ("added", "old-eo-own-n", None, "hypernym 00015388-n (animal)"),
    ]
    assert len(db.diff("old-eo", "old-eo").rows) == 0
    said = cli("diff", "old-eo", "new-eo", "--format", "markdown", "--db", db.path).stdout
    assert said.splitlines()[1:3] == [
        "| --- | --: | --: | --: | --: | --: |",
        "| concept | 3 | 3 | 1 | 1 | 2 |",
    ]


def test_markdown_shows_a_cell_as_text(tiny_db):
    stream = io.BytesIO()
    tiny_db.sql("SELECT 'a|b <i>*c*</i>' || chr(10) || '[d](e) f_g' AS a_b").write(stream, "markdown")
    header, _, row = stream.getvalue().decode().splitlines()
    assert header == "| a_b |"
    assert row.startswith(r"| a\|b \<i\>\*c\*\</i\>") and row.endswith(r"\[d\](e) f_g |")


def test_a_worksheet_that_is_filled_in_closes_its_gaps(db, write, cli):
    def gaps():
        return {(row["lacks"], row["pwn30"]) for row in db.missing(lexicon="tiny-italian-it")}

    with pytest.raises(OptionError, match="for one wordnet"):
        db.worksheet()
    sheet = cli("coverage", "--missing", "--lang", "it", "--format", "worksheet", "--db", db.path).stdout
    rows, before = list(csv.DictReader(io.StringIO(sheet))), gaps()
    assert len(rows) == len(before)
    gloss, word = (
        next(row for row in rows if row["hint_fill_in"] == name) for name in ("definition", "lemma")
    )
    gloss["definition"], word["lemma"] = "una cosa", "parola"
    filled = io.StringIO()
    csv.writer(filled).writerows([list(rows[0]), *(row.values() for row in rows)])
    [source] = db.ingest(write("todo.csv", filled.getvalue())).sources
    assert (source.lang, source.problems, source.skipped) == ("it", {}, {"rows not filled in": len(rows) - 2})
    assert before - gaps() == {("gloss", gloss["synset"]), ("word", word["synset"])}
    assert len(db.worksheet("it")) == len(rows) - 2
