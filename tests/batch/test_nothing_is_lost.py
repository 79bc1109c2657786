"""Every row of a table comes out with its own id and text, or the error says why not."""

import csv
import datetime
import io
import json
import os
import re
import select
import subprocess
import sys
import unicodedata
import uuid

import duckdb
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexdb import LexdbError


def texts(output):
    return [(each["doc"], each["text"]) for each in map(json.loads, output.splitlines())]


@pytest.mark.parametrize(
    "content",
    [
        "n,kind,body\n1,photo,A goose\n2,text,A cat\n3,text,A dog\n",
        "n;kind\n1;plain,text\n2;a,b\n",
        'n,body\n1,"A\n\ntext\nin lines"\n',
        "body\nA goose\ntext\nA cat\n",
    ],
)
def test_a_cell_that_says_text_is_no_header(tagged, save, content):
    with pytest.raises(LexdbError, match=r"no column 'text', only .*'(body|kind)'"):
        tagged(save("a.csv", content))


def test_stray_quotes_do_not_fold_rows(tagged, save):
    rows = [("1", '"Fine dog'), ("2", "A cat"), ("3", 'A screen of 15"'), ("4", '"Stop."')]

    def table(rows):
        return save("a.tsv", "id\ttext\n" + "".join(f"{id}\t{text}\n" for id, text in rows))

    with pytest.raises(LexdbError, match=r"a.tsv, line 2: the quote .* closes on line 4"):
        tagged(table(rows))
    assert [doc for doc, _ in texts(tagged(table(rows[:3]), input_format="csv"))][-1] == "1"
    rows.insert(0, ("0", 'A "bare" quote shows that nothing is quoted'))
    assert texts(tagged(table(rows))) == rows
    assert texts(tagged(table([("1", '"A dog\nand a cat"')]))) == [("1", "A dog\nand a cat")]


@pytest.mark.parametrize(
    ("name", "format"), [("a.tsv", None), ("a.txt", "tsv"), ("a.csv", None), ("a", None)]
)
def test_commas_in_a_header_do_not_hide_its_tabs(tagged, save, name, format):
    source = save(name, "id\ttext\tsource (site, page, date, author)\n1\tA dog\tweb\n")
    assert texts(tagged(source, input_format=format)) == [("1", "A dog")]


def test_tsv_means_tabs(tagged, save):
    with pytest.raises(LexdbError, match="split at tabs"):
        tagged(save("a.tsv", "id,text\n1,A dog\n"))


def test_numbers_stay_as_they_are_written(tagged, save):
    ids = [str(10**30), str(10**30 + 1), "2.50", "2.5", "1e3"]
    source = save("a.jsonl", "".join(f'{{"id": {id}, "text": "dog", "m": [{id}]}}\n' for id in ids))
    assert re.findall(r'"doc":(.*?),"m":\[(.*?)\]', tagged(source, keep="m").decode()) == [
        *zip(ids, ids, strict=True)
    ]
    assert [line.split(",")[0] for line in tagged(source, format="csv").decode().split()[1:]] == ids


@pytest.mark.parametrize("write", [json.dumps, lambda rows: json.dumps(rows, indent=2), None])
def test_what_python_writes_as_json_is_read(tagged, save, write):
    rows = [
        {"id": 1, "text": "goose \ud83d\0 cat", "m": {"\ud83d": float("nan")}},
        {"id": 2, "text": float("nan")},
    ]
    rows += [{"id": number, "text": "dog", "padding": "x" * 50_000} for number in (3, 4, 5)]
    content = write(rows) if write else "\n".join(map(json.dumps, rows))
    output = tagged(save("a.json", content), keep="m")
    assert texts(output) == [(1, "goose \ufffd\0 cat"), (3, "dog"), (4, "dog"), (5, "dog")]
    assert json.loads(output.splitlines()[0])["m"] == {"\ufffd": None}
    with pytest.raises(LexdbError, match=r"a.json, line \d+: "):
        tagged(save("a.json", content[:-1]))


def test_offsets_index_the_cell_with_its_spaces(tagged, save):
    assert json.loads(tagged(save("a.csv", "id,text\n1,   dog\n")))["tokens"][0]["start"] == 3


@pytest.mark.parametrize("format", ["csv", "parquet"])
def test_a_gap_among_numeric_ids_gets_a_name(tagged, tiny_db, tmp_path, format):
    table = pa.table({"id": [5, None], "text": ["dog", "cat"]})
    pq.write_table(table, source := tmp_path / "a.parquet")
    read = pd.read_csv if format == "csv" else pd.read_parquet
    assert list(read(io.BytesIO(tagged(source, format=format)))["doc"]) == ["5", f"{source}:2"]
    assert tiny_db.tag_table(table)["doc"].to_pylist() == ["5", "row:2"]


def test_kept_values_that_python_cannot_hold(cli, tiny_db, tmp_path):
    kept = {
        "wait": pa.array([7, None], pa.duration("ns")),
        "clock": pa.array([7, 8], pa.time64("ns")),
        "times": pa.array([[7], []], pa.list_(pa.timestamp("ns"))),
        "instant": pa.array([7, 1000], pa.timestamp("ns", "UTC")),
        "day": pa.array([3_000_000, 0], pa.date32()),
        "usual": [datetime.datetime(2020, 1, 2), None],
        "key": pa.array([uuid.UUID(int=1).bytes, None], pa.uuid()),
        "side": ["pro", None],
    }
    pq.write_table(pa.table({"text": ["dog", "cat"], **kept}), source := tmp_path / "a.parquet")
    for name in ("out.parquet", "out.csv", "out.jsonl"):
        cli("tag", source, "--keep", ",".join(kept), "-o", tmp_path / name, "--db", tiny_db.path)
    assert pq.read_table(tmp_path / "out.parquet").select(list(kept)) == pq.read_table(source).select(
        list(kept)
    )
    first = json.loads((tmp_path / "out.jsonl").read_text().splitlines()[0])
    assert (first["wait"], first["clock"], first["usual"]) == (
        "7 ns",
        "00:00:00.000000007",
        "2020-01-02T00:00:00",
    )
    assert "7 ns,00:00:00.000000007," in (tmp_path / "out.csv").read_text()


def test_kept_objects_make_batches_small_and_are_stored_once(tiny_db, save, tmp_path, prose):
    meta = {"notes": [os.urandom(20).hex() for _ in range(2500)]}
    source = save("a.jsonl", (json.dumps({"text": prose(100), "meta": meta}) + "\n") * 4)
    done = tiny_db.tag_files(source, keep=["meta"], output=(path := tmp_path / "out.parquet"), workers=1)
    assert done.batches >= 3 and path.stat().st_size < 1_000_000
    rows = pq.read_table(path)
    assert json.loads(rows["meta"][-1].as_py()) == meta
    assert rows.drop_columns(["doc", "meta"]) == tiny_db.tag_table([prose(100)] * 4).drop_columns("doc")


def test_an_xml_declaration_may_have_spaces(tagged, save):
    xml = "<?xml version = '1.0' encoding = 'ISO-8859-1'?><corpus lang='it'><text id='d'>"
    xml += '<sentence><instance id="t">però</instance>'
    assert texts(tagged(save("a.xml", f"{xml}</sentence></text></corpus>".encode("latin-1")))) == [
        ("d", "però")
    ]


@pytest.mark.parametrize("name", ["out.xlsx", "out.xml.gz", "out.txt"])
def test_an_extension_that_names_no_format_is_refused(tiny_db, tmp_path, name):
    with pytest.raises(LexdbError, match=r"writes no \.\w+ files"):
        tiny_db.tag_files(text="dog", output=tmp_path / name)
    assert not [*tmp_path.iterdir()]
    assert tiny_db.tag_files(text="dog", output=tmp_path / name, format="jsonl").tagged == 1


def test_every_record_is_accounted_for(cli, tiny_db, save, tmp_path, prose):
    save("in/a.csv", f"id,text\n1,dog\n2,\n3,too,many\n4, \n5,{prose(3000)}\n")
    save("in/b.conllu", "1\tdog\tdog\tNOUN\t_\t_\t_\t_\t_\t_\n\n1\tbroken\n\n")
    (tmp_path / "in/c.txt").symlink_to("nowhere")
    arguments = (
        "tag",
        tmp_path / "in",
        "-o",
        tmp_path / "out.key",
        "--db",
        tiny_db.path,
        "--batch-words",
        5000,
    )
    errors = cli(*arguments, "--skip-errors", "--workers", 1).stderr
    assert "c.txt cannot be opened" in errors
    assert "Records read: 8, tagged: 3, empty: 2, skipped: 3." in errors


@pytest.mark.parametrize(("header", "row"), [("", '{"text": "%s"}\n\n'), ("id,text\n", "1,%s\n")])
def test_rows_that_come_slowly_are_answered_as_they_come(tiny_db, header, row):
    command = [sys.executable, "-m", "lexdb", "tag", "--db", tiny_db.path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        process.stdin.write(header)
        for word in ("dog", "cat", "goose"):
            process.stdin.write(row % word)
            process.stdin.flush()
            assert select.select([process.stdout], [], [], 60)[0]
            assert json.loads(process.stdout.readline())["text"] == word


def test_conllu_from_raw_text_passes_the_ud_validator(tagged, save):
    text = unicodedata.normalize("NFD", "My hot\ndog.The hot\xa0dog ran!Café  cats\tsat. ") + "A b!" * 40
    output = tagged(save("my dogs.txt", text), format="conllu").decode()
    assert re.search(r"\thot\thot_dog\tNOUN\t.*TokenRange=3:6\|Concept=.*\n.*PartOf=2\n", output)

    def with_a_flat_parse(word):
        return f"{word[1]}{word[2]}" + ("0\troot" if word[1] == "1" else "1\tdep")

    parsed = save("a.conllu", re.sub(r"(?m)^(\d+)((?:\t[^\t]*){5}\t)_\t_", with_a_flat_parse, output))
    command = [
        sys.executable,
        "-c",
        "import udtools.cli; udtools.cli.main()",
        "--lang",
        "en",
        "--level",
        "2",
        parsed,
    ]
    assert "*** PASSED ***" in (report := subprocess.run(command, capture_output=True, text=True).stderr), (
        report
    )


def with_csv(frame, path, **dialect):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, **dialect).writerows([frame.columns, *frame.to_numpy().tolist()])


def with_duckdb(frame, path, options):
    duckdb.connect().register("frame", frame).execute(f"COPY frame TO '{path}' ({options})")


def with_tabs(frame, path):
    path.write_text(
        "".join("\t".join(map(str, row)) + "\n" for row in [frame.columns, *frame.to_numpy()]), "utf-8"
    )


WRITERS = {
    "csv.csv": with_csv,
    "all quoted.csv": lambda *given: with_csv(*given, quoting=csv.QUOTE_ALL, delimiter=";"),
    "tabs.csv": lambda *given: with_csv(*given, delimiter="\t"),
    "csv.tsv": lambda *given: with_csv(*given, delimiter="\t"),
    "json.jsonl": lambda frame, path: path.write_text("\n".join(map(json.dumps, frame.to_dict("records")))),
    "json.json": lambda frame, path: path.write_text(json.dumps(frame.to_dict("records"), indent=1)),
    "pandas.csv": lambda frame, path: frame.to_csv(path),
    "pandas.tsv": lambda frame, path: frame.to_csv(path, sep="\t", index=False),
    "pandas.json": lambda frame, path: frame.to_json(path),
    "pandas.jsonl": lambda frame, path: frame.to_json(path, orient="records", lines=True),
    "duckdb.csv": lambda *given: with_duckdb(*given, "DELIMITER '|'"),
    "duckdb.tsv": lambda *given: with_duckdb(*given, "DELIMITER '\t'"),
    "duckdb.json": lambda *given: with_duckdb(*given, "ARRAY true"),
    "joined.tsv": with_tabs,
}
TEXT = st.lists(
    st.sampled_from([*"\"',;|\t\n\r \\#é😀", '""', "\r\n", "text", "id", "dog", "7"]), max_size=8
).map("".join)


@pytest.mark.parametrize("name", WRITERS)
@settings(max_examples=15)
@given(st.lists(TEXT, min_size=1, max_size=25), st.permutations(["id", "text", "note"]))
def test_any_table_that_a_library_writes(tagged, tmp_path_factory, name, cells, columns):
    if name == "joined.tsv":
        cells = [re.sub('[\t\r\n]|^[\t\r\n"]+', "x", cell) for cell in cells]
    rows = {str(10**25 + number): cell for number, cell in enumerate(cells)}
    frame = pd.DataFrame({"id": list(rows), "text": cells, "note": cells[::-1]})[list(columns)]
    WRITERS[name](frame, path := tmp_path_factory.getbasetemp() / name)
    try:
        output = tagged(path, lang="en", method="first-sense")
    except LexdbError as error:
        assert name in ("csv.tsv", "pandas.tsv", "duckdb.tsv")
        assert re.search(r"line \d+: the quote that opens here", str(error))
        return
    found = dict.fromkeys(rows, "")
    for sentence in map(json.loads, output.splitlines()):
        for token in sentence["tokens"]:
            assert rows[sentence["doc"]][token["start"] : token["end"]] == token["text"]
            found[sentence["doc"]] += "".join(token["text"].split())
    assert found == {id: "".join(text.split()) for id, text in rows.items()}
