import csv
import io
import json
import re
import shutil

import pytest

import lexdb
from lexdb import LexdbError

TEXT = "A hot dog ran to the bank.\n\nShe deposited money in the bank. The cat barked."
RIVER, MONEY, DOG = "09213565-n", "08420278-n", "02084071-n"


def in_conllu(written):
    """The second bank is a river's, no sense fits the cat, and a hot dog is a dog."""
    first, second = written.split("# text = She")
    first = re.sub(r"(hot_dog.*)Concept=.*", rf"\1PWN30={DOG}", first)
    second = re.sub(r"(\tcat\t.*)", r"\1|Correction=none", second.replace(f"PWN30={MONEY}", f"PWN30={RIVER}"))
    return f"{first}# text = She{second}"


def in_json(written):
    sentences = list(map(json.loads, written.splitlines()))
    sentences[0]["tokens"][1] = {"text": "hot dog", "start": 2, "end": 9, "upos": "NOUN", "pwn30": DOG}
    sentences[1]["tokens"][5]["sense_key"] = "bank%1:17:01::"
    sentences[2]["tokens"][1]["correction"] = "None"
    return "\n".join(map(json.dumps, sentences))


def in_a_sheet(written):
    rows = list(csv.DictReader(io.StringIO(written)))
    assert [float(row["confidence"]) for row in rows] == sorted(float(row["confidence"]) for row in rows)
    for row in rows:
        if (row["word"], row["number"]) == ("bank", "1"):
            row["correction"] = re.search(rf"(\d)\. {RIVER}", row["rivals"])[1]
        row["correction"] = {"hot dog": "dog.n.01", "cat": "none"}.get(row["word"], row["correction"])
    csv.writer(saved := io.StringIO(), delimiter=";").writerows([rows[0], *map(dict.values, reversed(rows))])
    return "\ufeff" + saved.getvalue()


EDITS = {"conllu": ("a.conllu", in_conllu), "jsonl": ("a.jsonl", in_json), "review": ("a.csv", in_a_sheet)}


@pytest.fixture(params=EDITS)
def files(request, tagged, save):
    """The format, the file as lexdb wrote it, and as it was corrected."""
    name, edit = EDITS[request.param]
    written = tagged(text=TEXT, format=request.param).decode()
    return request.param, save(f"untouched/{name}", written), save(name, edit(written))


def senses(tokens):
    found = [(token["text"], token.get("pwn30")) for token in tokens]
    return [pwn30 for text, pwn30 in found if text in ("hot dog", "hot", "cat")] + [dict(found)["bank"]]


def tokens(output):
    return [token for line in output.splitlines() for token in json.loads(line)["tokens"]]


def test_ingested_corrections_hold(tiny_db, files, tmp_path):
    database = lexdb.open(shutil.copy(tiny_db.path, tmp_path))
    with pytest.raises(LexdbError, match="has no corrections"):
        database.ingest(files[1])
    database.ingest(files[2])
    assert database.sql("SELECT text FROM tagged_words WHERE concept IS NOT NULL")["text"] == [
        "hot dog",
        "bank",
    ]
    tagged = database.tag(TEXT.replace("in the", "in\nthe"), top=2)
    assert senses(token for each in tagged.to_dicts() for token in each["tokens"]) == [DOG, None, RIVER]
    bank = tagged.sentences[1].tokens[5]
    assert [(each.pwn30, each.confidence) for each in bank.senses] == [
        (RIVER, 1),
        (MONEY, 0),
    ] and bank.definition
    assert database.tag(TEXT, retag=True).sentences[2].tokens[1].concept
    assert database.disambiguate("She deposited money in the bank.", "bank")[0].pwn30 == RIVER


@pytest.mark.parametrize("format", EDITS)
def test_tagging_again_keeps_them_in_any_format(tagged, files, save, format):
    again = save(f"again/{EDITS[format][0]}", tagged(files[2], format=format))
    assert senses(tokens(tagged(again))) == [DOG, None, RIVER]
    assert senses(tokens(tagged(files[2], retag=True)))[1:] == ["02121620-n", MONEY]


def test_eval_counts_only_corrections_unless_all_was_reviewed(tiny_db, files):
    _, untouched, corrected = files
    only = tiny_db.evaluate(corrected).results[0]
    assert (len(only.instances), only.f1) == (2, 0)
    assert only.to_dict()["supersenses"].keys() == {"noun.animal", "noun.object"}
    everything = tiny_db.evaluate(corrected, answers=untouched, reviewed=True).results[0]
    count = len(everything.instances)
    assert count > 4 and everything.agreement == pytest.approx(100 * (count - 2) / count)
    assert (
        everything.kappa < tiny_db.evaluate(corrected, answers=corrected, reviewed=True).results[0].kappa == 1
    )


def test_a_file_tagged_with_several_wordnets_is_scored_with_them_all(tiny_db, save, tmp_path):
    database = lexdb.open(shutil.copy(tiny_db.path, tmp_path))
    database.ingest(save("terms.csv", f"lemma,pos,hypernym\nzorp,n,{DOG}\n"), lang="en")
    database.tag_files(text="The zorp and the cat sat.", output=(path := tmp_path / "a.conllu"))
    assert database.evaluate(path, reviewed=True).f1 == 100


def test_tune_reads_them(tiny_db, tagged, save, prose):
    assert tiny_db.tune(save("a.jsonl", tagged(text=prose(20))), reviewed=True).before > 90


@pytest.mark.parametrize(
    ("misc", "message"),
    [
        ("PWN30=0208407-n", "no loaded wordnet has the sense 0208407-n"),
        (f"PWN30={DOG}|ILI=i46593", "none stands out"),
    ],
)
def test_an_unclear_correction_is_placed(tagged, save, misc, message):
    with pytest.raises(LexdbError, match=f"a.conllu, 'dog' in the sentence on line 1: .*{message}"):
        tagged(save("a.conllu", f"1\tdog\tdog\tNOUN\t_\t_\t_\t_\t_\t{misc}\n"))


def test_the_commands(cli, tiny_db, tagged, save):
    source = save("a.conllu", in_conllu(tagged(text=TEXT, format="conllu").decode()))
    printed = cli(
        "eval", source, "--answers", source, "--reviewed", "--supersenses", "--db", tiny_db.path
    ).stdout
    assert re.search(r"a.conllu +\d+ +100.0 +1.000", printed) and "noun.object" in printed
