import csv
import gzip
import io
import json
import re
import shlex
from pathlib import Path

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from xopen import xopen

from lexdb import LexdbError

ROWS = [
    {"id": "a", "text": "The dog barked. É?", "side": "=pro"},
    {"id": "b", "text": "Big bank", "side": "con"},
]
CSV = "id,text,side\na,The dog barked. É?,=pro\nb,Big bank,con\n"
JSONL = "".join(json.dumps(row) + "\n" for row in ROWS)
XML = """<corpus lang="it"><text id="d"><sentence id="d.s">
<wf lemma="gatto" pos="NOUN">gatti</wf>
<instance id="d.s.t" lemma="cane" pos="NOUN">cani</instance>
</sentence></text></corpus>"""


def parquet(rows):
    pq.write_table(pa.Table.from_pylist(rows), sink := io.BytesIO())
    return sink.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("è una prova.CSV", CSV),
        ("excel.txt", CSV.replace(",", "\t").replace("\n", "\r\n").encode("utf-16")),
        ("a.tsv.gz", gzip.compress(CSV.replace(",", "\t").encode(), mtime=0)),
        ("unnamed", "\ufeff" + JSONL),
        ("a.parquet", parquet(ROWS)),
        ("unnamed", gzip.compress(parquet(ROWS), mtime=0)),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_every_table_gives_the_same_result(tagged, save, name, content):
    expected = tagged(save("clean.jsonl", JSONL))
    assert [json.loads(line)["doc"] for line in expected.splitlines()] == ["a", "a", "b"]
    assert tagged(save(name, content)) == expected


def test_prose_is_not_taken_for_a_table(tagged, save):
    text = "Text, dogs and cats\nare big, good and small."
    assert json.loads(tagged(save("a.txt", text)))["text"] == text


def test_a_pipe(cli, tiny_db, tagged, save):
    assert cli("tag", "--db", tiny_db.path, stdin=CSV).stdout.encode() == tagged(save("a.csv", CSV))


def test_a_folder_is_read_in_order_and_says_what_it_leaves_out(tagged, save, tmp_path):
    for name in ("b.txt", "a/z.txt", ".hidden.txt", "photo.jpg"):
        save(name, "dog")
    warnings = []
    docs = [json.loads(line)["doc"] for line in tagged(tmp_path, warn=warnings.append).splitlines()]
    assert docs == [str(tmp_path / "a/z.txt"), str(tmp_path / "b.txt")]
    assert len(warnings) == 1 and "photo.jpg" in warnings[0]


def test_parquet_keeps_types_and_opens_everywhere(tiny_db, save, tmp_path):
    source = save("in.parquet", parquet([{"n": 7, "body": "The dog", "stars": 4.5}]))
    path = tmp_path / "out.parquet"
    tiny_db.tag_files(source, output=path, column="body", id_column="n", keep=["stars"])
    wanted = ["doc", "sentence", "token", "text", "start", "pwn30", "stars"]
    expected = [(7, 0, 1, "dog", 4, "02084071-n", 4.5)]
    assert list(pd.read_parquet(path)[wanted].itertuples(index=False)) == expected
    assert pl.read_parquet(path)[wanted].rows() == expected
    assert duckdb.connect().read_parquet(str(path)).select(*wanted).fetchall() == expected


@pytest.mark.parametrize(("format", "delimiter"), [("tsv", "\t"), ("csv", ",")])
def test_spreadsheets_hold_the_tagged_words_of_jsonl(tagged, save, format, delimiter):
    source = save("a.csv", CSV)
    rows = csv.DictReader(
        io.StringIO(tagged(source, format=format, keep=["side"]).decode()), delimiter=delimiter
    )
    assert [
        (row["doc"], row["side"].replace("'=", "="), int(row["concept"]))
        for row in rows
        if row["side"][0] != "="
    ] == [
        (sentence["doc"], sentence["side"], token["concept"])
        for sentence in map(json.loads, tagged(source, keep=["side"]).splitlines())
        for token in sentence["tokens"]
        if "concept" in token
    ]


@pytest.mark.parametrize("suffix", ["gz", "bz2", "xz", "zst"])
def test_compressed_output(tiny_db, tagged, save, tmp_path, suffix):
    source, path = save("a.csv", CSV), tmp_path / f"out.tsv.{suffix}"
    tiny_db.tag_files(source, output=path, workers=1, batch_words=1)
    with xopen(path, "rb", threads=0) as stream:
        assert path.read_bytes() != stream.read() == tagged(source, format="tsv")


@pytest.mark.parametrize("text", ["", " ", "of the"])
def test_nothing_to_tag_is_no_error(tagged, text):
    assert tagged(text=text, format="key") == b""
    assert tagged(text=text, format="tsv").count(b"\n") == 1
    assert pq.read_table(io.BytesIO(tagged(text=text, format="parquet"))).num_rows == 0
    assert all(
        bool(tagged(text=text, format=name)) == bool(text.strip()) for name in ("table", "conllu", "jsonl")
    )


def test_xml_brings_its_language_and_targets(tagged, save):
    source = save("a.xml", XML)
    assert tagged(source, format="key") == b"d.s.t 02084071-n\n"
    assert [(token.get("id"), token.get("pos")) for token in json.loads(tagged(source))["tokens"]] == [
        (None, None),
        ("d.s.t", "n"),
    ]


def test_xml_that_asks_about_no_word_is_not_passed_in_silence(tagged, save):
    warnings = []
    tagged(
        save(
            "a.xml",
            XML.replace("instance", "wf").replace("</sentence>", "<wf>cane</wf>" * 20 + "</sentence>"),
        ),
        warn=warnings.append,
    )
    assert len(warnings) == 1 and "<instance>" in warnings[0]


def test_conllu_from_text_can_be_tagged_again(tagged, save):
    first = tagged(text="The dog barked.\n\nGeese took\nplace.", format="conllu")
    assert b"2\tdog\tdog\tNOUN\t_\t_\t_\t_\t_\tTokenRange=4:7|Concept=46360|" in first
    again = tagged(save("a.conllu", first), format="conllu")  # now with no doubt about the analysis
    assert re.sub(rb"Confidence=.*", b"", again) == re.sub(rb"Confidence=.*", b"", first)


@pytest.mark.parametrize("name", ["en_ewt", "it_isdt"])
def test_conllu_comes_back_line_for_line(tagged, shared, name):
    path = shared / f"conllu/{name}-ud-test.conllu"
    output = tagged(path, lang=name[:2], format="conllu", batch_words=10_000).decode()
    assert output.count("Concept=") > 10
    assert re.sub(r"\|Concept=.*", "", re.sub(r"\tConcept=.*", "\t_", output)) == path.read_text()


@pytest.mark.parametrize(
    ("name", "content", "options", "message"),
    [
        ("a.txt", "perché".encode("cp1252"), {}, "a.txt, line 1.*encoding="),
        ("a.xlsx", b"PK\3\4", {}, "save it as text or CSV"),
        ("a.parquet", parquet(ROWS)[:-9], {}, "a.parquet is not Parquet, or is damaged"),
        ("a.parquet", parquet([{"text": 1}]), {}, "not text"),
        ("a.csv.gz", CSV, {}, "damaged"),
        ("a.csv", CSV, {"keep": ["text"]}, "has a field of that name"),
        ("a.csv", CSV, {"format": "yaml"}, "Choose from"),
        ("a.xml", XML, {"keep": ["side"]}, "has no columns"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_bad_input_names_its_cause(tagged, save, name, content, options, message):
    with pytest.raises(LexdbError, match=message):
        tagged(save(name, content), **options)


def test_the_reviews_recipe(cli, wordnet_db, shared, tmp_path, monkeypatch):
    page = (Path(__file__).parents[2] / "docs/scaling.md").read_text()
    commands = re.search(r"## Recipe.*?```sh\n(.*?)\n(.*?)```", page, re.DOTALL).groups()
    (tmp_path / "reviews.csv.gz").symlink_to(shared / "text/reviews.csv.gz")
    monkeypatch.chdir(tmp_path)
    cli(*shlex.split(commands[0])[1:], "--db", wordnet_db.path)
    counts = json.loads(
        cli(*shlex.split(commands[1])[1:], "--db", wordnet_db.path, "--format", "json").stdout
    )
    assert len(counts) == 20 and all(row["pros"] + row["cons"] > 500 for row in counts)
    assert any(row["pros"] > 2 * row["cons"] for row in counts) and any(
        row["cons"] > 2 * row["pros"] for row in counts
    )
